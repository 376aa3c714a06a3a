"""The conformance tests, and a few generated programs. `make fuzz-optimizer` runs many more."""

import pytest

import spirula
from support import cases, optfuzz


def check_every_mode(case, runner):
    outputs = {spirula.optimize(case.module, target_env=case.env, **each): mode for mode, each in optfuzz.MODES.items()}
    for output, mode in outputs.items():
        assert not case.failures(output, runner), f"{case} under {mode}"


def test_conformance(shared, runner):
    for case in cases.load_pairs(shared / "corpus" / "conformance"):
        check_every_mode(case, runner)


@pytest.mark.parametrize(("level", "seed"), [(0, 1), (0, 2), (0, 3), (1, 1), (2, 1), (3, 1)])
def test_pointer_program(level, seed, runner):
    optfuzz.check_pointer_program(level, seed, runner)


@pytest.mark.parametrize("seed", range(6))
def test_generated_glsl(seed, runner):
    optfuzz.check_generated("glsl", seed, runner, through_peer=seed >= 4)


@pytest.mark.parametrize("seed", range(24))
def test_generated_control_flow(seed, runner):
    optfuzz.check_generated("cfg", seed, runner, through_peer=seed >= 18)


@pytest.mark.parametrize("seed", range(12))
def test_generated_loops_and_flags(seed, runner):
    optfuzz.check_generated("loops", seed, runner)


@pytest.mark.parametrize("seed", range(6))
def test_generated_copies_and_calls(seed, runner):
    optfuzz.check_generated("calls", seed, runner)


def test_generated_control_flow_stays_valid():
    for seed in range(24, 100):
        optfuzz.check_generated("cfg", seed, None)


@pytest.mark.parametrize("kind", optfuzz.INTERPRETED)
def test_generated_programs_in_the_interpreter(kind):
    for seed in range(30):
        optfuzz.check_interpreted(kind, seed)


def test_a_wrong_output_is_noticed(runner, monkeypatch):
    other = optfuzz.cfggen.program(3)
    monkeypatch.setattr(spirula, "optimize", lambda *_, **__: other)
    with pytest.raises(AssertionError, match="other words"):
        optfuzz.check_generated("cfg", 2, runner)
