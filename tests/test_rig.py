"""The rig must tell right from wrong, or no other test means anything."""

import subprocess

import pytest

from support import cases, oracles

DOUBLER = """#version 450
layout(binding = 0) buffer Data { uint words[]; };
uint twice(uint x) { return 2 * x; }
void main() { words[0] = twice(words[1]); }
"""


def test_oracles_in_process_agree_with_their_commands():
    module = oracles.glslang(DOUBLER)

    def command(name, *flags, given=module):
        return subprocess.run([oracles.tool(name), *flags, "-", "-o", "-"], input=given, capture_output=True).stdout

    text = oracles.disassemble(module)
    assert text == command("spirv-dis").decode()
    assert oracles.assemble(text, "vulkan1.2") == command("spirv-as", "--target-env=vulkan1.2", given=text.encode())
    assert oracles.optimize(module, "vulkan1.2", "-O") == command("spirv-opt", "--target-env=vulkan1.2", "-O")


def test_validator_takes_flags():
    case = cases.named("legalize/entry-argument-member-mutated")
    assert "memory object declaration" in oracles.validate(case.module, case.env)
    assert oracles.validate(case.module, case.env, "--before-hlsl-legalization") is None
    assert "bound" in oracles.validate(oracles.glslang(DOUBLER), "vulkan1.2", "--max-id-bound=5")


def test_refusals_carry_the_message():
    with pytest.raises(oracles.OracleError, match="OpNonsense"):
        oracles.assemble("OpNonsense")
    with pytest.raises(oracles.OracleError, match="memory object declaration"):
        oracles.optimize(cases.named("legalize/entry-argument-member-mutated").module, "spv1.6", "-O")


def test_lavapipe_computes(runner):
    assert runner.run(oracles.glslang(DOUBLER), buffers={"0.0": [0, 21]}) == {"0.0": [42, 21]}


def test_judge_passes_a_right_module_and_fails_wrong_ones(runner):
    case = cases.generated(level=0, seed=1)
    case.check(lambda module: module, runner)
    miscompiled = oracles.assemble(oracles.disassemble(case.module).replace("OpIMul", "OpISub"), case.env)
    assert case.failures(miscompiled, runner)[0].startswith("values:")
    illegal = cases.generated(level=1, seed=1)
    assert illegal.failures(illegal.module, runner)[0].startswith("invalid:")
