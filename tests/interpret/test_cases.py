"""`run` gives the words that the cases expect, before any legalization."""

import pytest

from support import cases, differences
from support.running import assert_expected_words

CASES = [case for case in cases.load("legalize") if not case.says.all("runs")]
CASES += [case for case in cases.load("opt") if case.says.all("expect")]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(case):
    if "run" not in case.expected:
        assert differences.by_test(case.module, case.module, trials=2).inputs
    else:
        assert_expected_words(case)


def test_conformance(shared):
    for case in cases.load_pairs(shared / "corpus" / "conformance"):
        assert_expected_words(case)


@pytest.mark.parametrize("level", range(4))
def test_pointer_programs(level):
    for seed in range(8):
        assert_expected_words(cases.generated(level, seed))
