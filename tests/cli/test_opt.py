import re
import subprocess

import pytest

import spirula as api
from spirula._core.cli.commands import load_command
from spirula._core.optimize import driver
from spirula._core.pipeline import optimization as optimizing
from support import oracles
from support.commands import spirula


def opt(module, *flags):
    done = spirula("opt", *flags, "--target-env=vulkan1.2", "-o", "-", stdin=module)
    assert done.status == 0, done.err
    assert oracles.validate(done.data, "vulkan1.2") is None
    return done.data


def listing(module, *flags):
    return oracles.disassemble(opt(module, *flags))


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("-O -Os", {"level": "Os"}),
        ("--inline none", {"inline": "none"}),
        ("-O --strip-debug --fast-math", {"strip_debug": True, "fast_math": True}),
        ("--spec scale=3 --entry main", {"spec": {7: 3}, "entry": "main"}),
        ("--ssa-rewrite --ccp", {"level": "O0", "passes": ["memory", "values"]}),
    ],
)
def test_flags_are_the_keywords(shader, flags, keywords):
    assert opt(shader, *flags.split()) == api.optimize(shader, target_env="vulkan1.2", **keywords)


def test_every_pass_in_the_lists_of_the_peer(shader, runner):
    usage = subprocess.run([oracles.tool("spirv-opt"), "--help"], capture_output=True, text=True).stdout
    names = sorted(set(re.findall(r"^\t\t(\S+)$", usage, re.M)))
    assert len(names) > 25
    for binary in {opt(shader, f"--{name}") for name in names} | {opt(shader, *(f"--{name}" for name in names))}:
        assert runner.run(binary, buffers={"0.1": [20]})["0.1"] == [41]


@pytest.mark.parametrize(
    ("flag", "gone", "stays"),
    [
        ("--strip-debug", "OpName", "OpFunctionCall"),
        ("--freeze-spec-const", "OpSpecConstant", "OpFunctionCall"),
        ("--ssa-rewrite", "%copy = OpVariable", "OpFunctionCall"),
        ("--inline-entry-points-exhaustive", "OpFunctionCall", "OpSpecConstant"),
    ],
)
def test_a_pass_flag_does_only_its_job(shader, flag, gone, stays):
    assert gone in oracles.disassemble(shader)
    text = listing(shader, flag)
    assert gone not in text
    assert stays in text


def test_compact_ids(shader):
    sparse = re.sub(r"%(\d+)", r"%\g<1>00", oracles.disassemble(shader, raw_id=True))
    module = oracles.assemble(sparse, "vulkan1.2", preserve_numeric_ids=True)
    ids = re.findall(r"%(\d+) =", oracles.disassemble(opt(module, "--compact-ids"), raw_id=True))
    assert sorted(map(int, ids)) == list(range(1, len(ids) + 1))


def test_trim_capabilities(shader):
    text = oracles.disassemble(shader).replace("OpCapability Shader", "OpCapability Shader\nOpCapability Float64")
    assert "Float64" not in listing(oracles.assemble(text, "vulkan1.2"), "--trim-capabilities")


@pytest.mark.parametrize(
    ("flag", "edits", "fewer"),
    [
        (
            "--strip-reflect",
            {"OpDecorate %data Binding 1": '\\g<0>\nOpDecorateString %data UserSemantic "A"'},
            "Semantic",
        ),
        ("--unify-const", {"%uint_1 = OpConstant %uint 1": r"\g<0> %again = OpConstant %uint 1"}, "OpConstant %uint 1"),
        (
            "--remove-unused-interface-variables",
            {
                '"main" %': '"main" %spare %',
                "%main = OpFunction": r"%Spare = OpTypePointer Private %uint %spare = OpVariable %Spare Private \g<0>",
            },
            r'(?<="main") %\w+ %',
        ),
    ],
)
def test_tidying_flags(shader, runner, flag, edits, fewer):
    text = oracles.disassemble(shader)
    for pattern, replacement in edits.items():
        text = re.sub(pattern, replacement, text, count=1)
    untidy = oracles.assemble(text, "vulkan1.2")
    before, after = (len(re.findall(fewer, listing(untidy, each))) for each in ("-O0", flag))
    assert after == before - 1
    assert runner.run(opt(untidy, flag), buffers={"0.1": [20]})["0.1"] == [41]


def test_max_id_bound(shader):
    assert opt(shader, "--max-id-bound", "100") == opt(shader)
    done = spirula("opt", "--max-id-bound=10", "-o", "-", stdin=shader)
    assert (done.status, done.data) == (1, b"") and "id-bound-limit" in done.err


def test_one_pass_may_be_given_as_a_string(shader):
    assert api.optimize(shader, level="O0", passes="memory") == api.optimize(shader, level="O0", passes=["memory"])


@pytest.mark.parametrize("flags", [["7:5 99:1"], ["7:5", "--freeze-spec-const", "-O"]])
def test_new_defaults(shader, runner, flags):
    binary = opt(shader, "--set-spec-const-default-value", *flags)
    assert runner.run(binary, buffers={"0.1": [20]})["0.1"] == [101]


def test_config_file(folder, shader):
    folder({"flags": '\ufeff# comment\r\n--set-spec-const-default-value "7:5 8:1"\r\n\t-Os --strip-debug\r\n'})
    assert opt(shader, "-Oconfig=flags") == opt(shader, "--set-spec-const-default-value=7:5", "-Os", "--strip-debug")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--struct-packing=a:std140", "--struct-packing is not supported"),
        ("-O3", "unknown flag -O3"),
        ("-Oconfig=absent", "can't read -Oconfig=absent"),
        ("-Oconfig=nested", "can't be nested"),
        ("--set-spec-const-default-value 7=5", "takes pairs"),
        ("--inline=none --inline-entry-points-exhaustive", "contradicts"),
        ("--allow-copies", "need --legalize-hlsl"),
        ("--spec nothing=1", "nothing"),
    ],
)
def test_wrong_usage(folder, shader, flags, message):
    root = folder({"nested": "-Oconfig=nested"})
    done = spirula("opt", *flags.split(), "-o", "out.spv", stdin=shader)
    assert done.status == 2
    assert message in done.err
    assert not (root / "out.spv").exists()


def test_refused_flags_are_not_also_taken():
    command = load_command("opt")
    assert not command.refusals.keys() & command.by_name.keys()


def test_illegal_input_needs_legalize_hlsl(illegal, runner):
    words = ["opt", "--target-env", illegal.env, "-o", "-"]
    refused = spirula(*words, "-O", stdin=illegal.module)
    assert (refused.status, refused.data) == (1, b"")
    assert "spirula legalize" in refused.err
    for flags in (["--legalize-hlsl"], ["--legalize-hlsl", "--before-hlsl-legalization", "-O"]):
        assert illegal.failures(spirula(*words, *flags, stdin=illegal.module).data, runner) == []


def test_watching_changes_nothing(shader):
    done = spirula("opt", "--print-all", "--validate-after-all", "--time-report", "-o", "-", stdin=shader)
    assert done.status == 0, done.err
    assert done.data == api.optimize(shader)
    assert "; After inliner\n" in done.err
    assert {"reading", "inliner", "writing", "total"} <= set(re.findall(r"^(\S+) +[\d.]+ ms", done.err, re.M))


def test_validate_after_all_names_the_sweep(shader, monkeypatch):
    def faulty(module, options, after_pass):
        driver.optimize_module(module, options, after_pass)
        if after_pass:  # Not when the constants alone are folded, to see whether the input is to blame.
            module.capabilities.clear()
            after_pass("careless", module)

    monkeypatch.setattr(optimizing, "optimize_module", faulty)
    done = spirula("opt", "--validate-after-all", "-o", "-", stdin=shader)
    assert (done.status, done.data) == (70, b"")
    assert "invalid after careless" in done.err


@pytest.mark.parametrize("flags", [[], ["--validate-after-all"]])
def test_a_wrong_scope_that_folding_reveals_is_the_fault_of_the_input(flags):
    kernel = """OpCapability Addresses
        OpCapability Kernel
        OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "main"
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %none = OpConstant %uint 0
        %sixteen = OpConstant %uint 16
        %Main = OpTypeFunction %void
        %main = OpFunction %void None %Main
        %entry = OpLabel
        %scope = OpIAdd %uint %sixteen %sixteen
        OpMemoryBarrier %scope %none
        OpReturn
        OpFunctionEnd"""
    done = spirula("opt", "-O", *flags, "-o", "-", stdin=oracles.assemble(kernel, "spv1.2"))
    assert (done.status, done.data) == (1, b"")
    assert "once its operands are worked out" in done.err
