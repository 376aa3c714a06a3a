"""The rig must tell right from wrong, or no other test means anything."""

import json
import subprocess

import pytest

from support import cases, directives, oracles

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


def case_file(folder, *lines):
    (folder / "case.comp").write_text("".join(f"// {line}\n" for line in lines) + "void main() { io[0] = io[1] * 2; }")
    return cases.CaseFile(folder / "case.comp")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("contains: OpIMul", "contains: OpISub"),
        ("never: OpISub", "never: OpIMul"),
        ("never: OpISub", "lacks: OpISub"),
        ("never: OpISub", "lacks: OpIMul"),
        ("count: 1 OpIMul", "count: 2 OpIMul"),
        ("keeps: main", "keeps: main other"),
        ("expect 0.1: _", "expect 0.1: 8"),
    ],
)
def test_each_directive_can_fail(tmp_path, runner, right, wrong):
    run = ["buffer 0.0: 0", "buffer 0.0: 0x15", "buffer 0.1: 7", "expect 0.0: 42 _"]
    case = case_file(tmp_path, right, *run)
    assert not case.failures(case.module, runner)
    assert case_file(tmp_path, wrong, *run).failures(case.module, runner)


@pytest.mark.parametrize("line", ["contians: OpIMul", "expect: 1 2", "buffer 0.0: 1 2"])
def test_a_directive_that_would_check_nothing_is_refused(tmp_path, line):
    with pytest.raises(ValueError, match=r"no directive|needs an `expect`"):
        _ = case_file(tmp_path, line).expected


def test_a_converted_pair_expects_the_same(tmp_path):
    pair = cases.generated(level=1, seed=1)
    (tmp_path / "a.spvasm").write_text(oracles.disassemble(pair.module))
    (tmp_path / "a.json").write_text(json.dumps(pair.expected))
    converted = cases.CaseFile(directives.convert(tmp_path / "a.spvasm", tmp_path / "legalize"))
    assert converted.expected["run"].items() >= pair.expected["run"].items()
    assert converted.expected["keeps"] == pair.expected.get("keeps", [])
