"""The benchmark must measure what it says. Nothing here depends on how long anything takes."""

import sys

import pytest

from bench import commands, inputs, measure, quality, shapes, variants
from bench.__main__ import SECTIONS
from bench.inputs import Module, ModuleSet, body_instructions, load_folder
from support import cases, oracles


@pytest.mark.parametrize("name", shapes.SHAPES)
def test_shape_is_valid_and_grows_in_proportion(name):
    small, middle, big = (shapes.SHAPES[name].at(scale) for scale in (0.1, 0.2, 0.3))
    if name == "pointer-calls":
        assert "memory object declaration" in oracles.validate(small.code, small.env)
        assert oracles.validate(small.code, small.env, "--relax-logical-pointer") is None
    else:
        assert oracles.validate(small.code, small.env) is None
    first_step = middle.instructions - small.instructions
    assert first_step > 100
    assert big.instructions - middle.instructions == pytest.approx(first_step, rel=0.05)


def test_body_instructions_are_those_within_functions():
    code = oracles.glslang("#version 450\nvoid idle() {}\nvoid main() { idle(); }")
    assert body_instructions(code) == 5  # two labels, two returns and the call


def test_folder_keeps_valid_modules_under_their_own_environment(tmp_path):
    code = shapes.layered_shader(1)
    (tmp_path / "new.spv").write_bytes(code)
    (tmp_path / "too-new.spv").write_bytes(code)
    (tmp_path / "illegal.spv").write_bytes(cases.named("legalize/entry-argument-member-mutated").module)
    (tmp_path / "index.json").write_text('{"new.spv": {"env": "vulkan1.2"}, "illegal.spv": {"env": "vulkan1.3"}}')
    assert load_folder(tmp_path, "vulkan1.0", None).modules == [Module("new.spv", code, "vulkan1.2")]


def test_peak_memory_is_the_command_s_own():
    ballast = b"x" * 100_000_000
    idle = measure.run_once([sys.executable, "-c", "pass"])
    hungry = measure.run_once([sys.executable, "-c", "b'x' * 50_000_000"])
    assert idle.peak < 50_000_000 < hungry.peak < len(ballast)


def test_failed_command_is_no_measurement():
    with pytest.raises(measure.CommandError, match="exit 1: broken"):
        measure.run_once([sys.executable, "-c", "raise SystemExit('broken')"])


@pytest.mark.parametrize("section", SECTIONS)
def test_section_gives_rows(section, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "STARTS", 1)
    monkeypatch.setattr(inputs, "LARGE", 300)
    monkeypatch.setattr(variants, "VARIANTS", 2)
    monkeypatch.setattr(quality, "ROUNDS", 1_000_000)
    monkeypatch.setattr(quality, "kernels", lambda kernels=quality.kernels: kernels()[-1:])
    sets = [ModuleSet(f"{n}-layers", [Module("layers.spv", shapes.layered_shader(n))]) for n in (1, 3)]
    bench = measure.Bench(sets, tmp_path, repeat=1, scale=0.001, shapes=["pointer-calls"], skip_validation=False)
    assert list(SECTIONS[section](bench))
    assert bench.failures == bench.notes == []
