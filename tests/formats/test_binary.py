import struct
from array import array

import pytest

from spirula import InputError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.ir.module import Module
from support import cases, corpus, oracles

SAMPLE = "legalize/debug-declare-in-dont-inline-callee"


def test_corpus_survives_the_ir_unchanged(shared):
    modules = corpus.valid_modules(shared)
    assert len(modules) > 600
    for name, binary in modules:
        before = corpus.renumbered(binary)
        written = write_module(read_module(binary), as_read=True)
        if any("OpDecorationGroup" in line for line in before):
            assert oracles.validate(written, "spv1.6") is None, name
        else:
            assert corpus.renumbered(written) == before, name
        assert written[4:12] == binary[4:12]


def test_big_endian_reads_the_same():
    binary = cases.named(SAMPLE).module
    swapped = array("I", binary)
    swapped.byteswap()
    assert write_module(read_module(swapped.tobytes())) == write_module(read_module(binary))


def test_every_truncation_is_refused_or_a_prefix():
    binary = cases.named(SAMPLE).module
    for size in range(len(binary)):
        try:
            module = read_module(binary[:size])
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert module.problems or not module.entry_points


def test_huge_ids_need_no_huge_table():
    words = [0x07230203, 0x10000, 0, 0xFFFFFFFF, 0, 2 << 16 | 19, 0xFFFFFFFE]
    module = read_module(struct.pack("<7I", *words))
    assert [inst.id for inst in module.globals] == [0xFFFFFFFE]


def test_unknown_opcode_is_refused_by_number():
    with pytest.raises(InputError, match="opcode 8205"):
        read_module(struct.pack("<6I", 0x07230203, 0x10000, 0, 1, 0, 1 << 16 | 8205))


def test_decoration_groups_land_on_their_targets():
    binary = oracles.assemble("""
        OpCapability Shader
        OpCapability Linkage
        OpMemoryModel Logical GLSL450
        OpDecorate %group RelaxedPrecision
        %group = OpDecorationGroup
        OpGroupMemberDecorate %group %pair 1
        %float = OpTypeFloat 32
        %pair = OpTypeStruct %float %float""")
    text = oracles.disassemble(write_module(read_module(binary)))
    assert "OpMemberDecorate %_struct_2 1 RelaxedPrecision" in text
    assert "Group" not in text


def test_two_modules_never_share_a_mark():
    """Or one that a broken module leaves on a shared node would mislead the work on the next."""
    first, second = Module(0x10000), Module(0x10000)
    assert {first.fresh_mark() for _ in range(100)}.isdisjoint(second.fresh_mark() for _ in range(100))
