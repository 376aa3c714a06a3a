"""Faults that assembly can't express."""

import struct

import pytest

import spirula
from support import oracles

MODULE = oracles.assemble("OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n%v = OpTypeVoid")


def with_header_word(index, value):
    return MODULE[: 4 * index] + struct.pack("<I", value) + MODULE[4 * index + 4 :]


@pytest.mark.parametrize(
    ("binary", "rules"),
    [
        (MODULE, []),
        (with_header_word(1, 0x10700), ["module-version"]),
        (with_header_word(1, 0x10001), ["module-version"]),
        (with_header_word(3, 1), ["id-bound"]),
        (with_header_word(3, 0x3FFFFF), []),
        (with_header_word(3, 0x400000), ["id-bound-limit"]),
        (MODULE[:-4], ["unreadable-input"]),
    ],
)
def test_header(binary, rules):
    assert (oracles.validate(binary) is None) == (not rules)
    assert [error.rule for error in spirula.validate(binary).errors] == rules
