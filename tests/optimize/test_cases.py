"""Each file in `cases/` shows that one optimization happens, or doesn't, and that the result is right."""

from pathlib import Path

import pytest

from support.optcases import OptCase

CASES = [OptCase(path) for path in sorted(Path(__file__).with_name("cases").iterdir())]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(case, runner):
    output = case.optimized()
    case.check_text(output)
    case.check_behaviour(output, runner)
    case.optimized(level="Os", inline="all")
