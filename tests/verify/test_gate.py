"""`--verify` and `--allow-unverified` on `build`, `opt` and `legalize`."""

import pytest

import spirula
from spirula._core.grammar import op
from spirula._core.pipeline import optimization
from support import commands, oracles, sketches

COMPUTE = """#version 460
layout(binding = 0) buffer B { uint words[4]; float numbers[4]; };
void main() { %s }"""
BRANCHES = "".join(f"if (words[1] == {n}) numbers[0] += numbers[1] / {n + 3}.0;" for n in range(8))
LOCK = "uint key = words[0]; for (int i = 0; i < 3; i++) key = (key ^ key >> 15) * 0x2c1b3c6du + 1;"
# Under --fast-math a division becomes a product, which no proof covers.
BODIES = {
    "proved": "words[0] = words[1] * 1 + 0;",
    "tested": BRANCHES,
    "unknown": f"{LOCK} if (key == 0x12345678u) {{ {BRANCHES} }}",
}
FLAGS = ["--verify", "--fast-math", "--target-env", "vulkan1.2"]


@pytest.fixture
def shaders(tmp_path):
    folder = tmp_path / "shaders"
    folder.mkdir()
    for name, body in BODIES.items():
        (folder / f"{name}.spv").write_bytes(oracles.glslang(COMPUTE % body))
    return folder


def test_an_unknown_output_is_written_only_if_allowed(shaders, tmp_path):
    source, output = shaders / "unknown.spv", tmp_path / "out.spv"
    refused = commands.spirula("opt", source, "-o", output, *FLAGS)
    assert (refused.status, output.exists()) == (3, False)
    assert "under 80%" in refused.err
    assert "--allow-unverified" in refused.err
    allowed = commands.spirula("opt", source, "-o", output, *FLAGS, "--allow-unverified")
    assert allowed.status == 0
    assert "not verified: `main` is unknown" in allowed.err
    assert output.read_bytes() == spirula.optimize(source, fast_math=True, target_env="vulkan1.2")


def test_the_keyword(shaders):
    with pytest.raises(spirula.UnsupportedError):
        spirula.build(shaders / "unknown.spv", verify=True, fast_math=True)
    for name in BODIES:
        built = spirula.build(shaders / f"{name}.spv", verify=True, allow_unverified=True, fast_math=True)
        assert (built.verdict, len(built.warnings)) == (name, name == "unknown")
    assert spirula.build(shaders / "proved.spv").verdict is None


def test_a_batch_counts_its_verdicts_also_when_it_skips(shaders, tmp_path):
    out = tmp_path / "out"
    strict = commands.spirula("build", shaders, "-o", out, *FLAGS)
    assert strict.status == 3
    assert "2 built, 1 failed" in strict.err
    assert sorted(path.name for path in out.glob("*.spv")) == ["proved.spv", "tested.spv"]
    first, second = (commands.spirula("build", shaders, "-o", out, *FLAGS, "--allow-unverified") for _ in range(2))
    assert ("3 built" in first.err, "3 unchanged" in second.err) == (True, True)
    for done in (strict, first, second):
        assert "; 1 proved, 1 tested, 1 unknown" in done.err
    assert "not verified" in second.err
    assert commands.spirula("build", shaders, "-o", out, *FLAGS).status == 3
    assert "proved" not in commands.spirula("build", shaders, "-o", out, *FLAGS[1:]).err


def test_a_difference_is_never_allowed(shaders, tmp_path, monkeypatch):
    def faulty(module, options, after_pass):
        for inst in module.instructions():
            if inst.op == op.IMul:
                inst.op = op.IAdd
        return ()

    monkeypatch.setattr(optimization, "optimize_module", faulty)
    (result,) = spirula.build_all([shaders / "proved.spv"], tmp_path / "out", verify=True, allow_unverified=True)
    assert (result.status, result.verdict, result.error.exit_status) == ("failed", "differs", 4)


def test_a_module_with_nothing_to_run_is_unknown():
    library = sketches.assemble("%main = function %void ()\nOpReturn\nend")
    lines = [line for line in oracles.disassemble(library).splitlines() if "OpEntryPoint" not in line]
    text = "\n".join(["OpCapability Linkage", *[line for line in lines if "OpExecutionMode" not in line]])
    with pytest.raises(spirula.UnsupportedError, match="nothing to run"):
        spirula.optimize(oracles.assemble(text), verify=True)
    assert spirula.optimize(oracles.assemble(text), verify=True, allow_unverified=True)
