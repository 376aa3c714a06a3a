"""Each file in `tests/cases/opt` shows that one optimization happens, or doesn't, and that the result is right."""

import pytest

import spirula
from support import cases, optfuzz, oracles


@pytest.mark.parametrize("case", cases.load("opt"), ids=str)
def test_case(case, runner):
    def optimized(**mode):
        return spirula.optimize(case.module, target_env=case.env, **{**case.options, **mode})

    assert oracles.validate(case.module, case.env) is None
    modes = optfuzz.MODES if case.says.all("modes") else {"its options": {}}
    for output, mode in {optimized(**options): mode for mode, options in modes.items()}.items():
        failures = case.failures(output, runner)
        assert not failures, f"under {mode}: " + "; ".join(failures)
        case.check_same_behaviour(output, runner)
    assert oracles.validate(optimized(level="Os", inline="all"), case.env) is None
