"""What build files get that name no environment, ask for debug info, or preserve what is unused."""

import re
from pathlib import Path

import pytest

import spirula
from support import oracles, sketches
from support.commands import spirula as command

ENV = "vulkan1.2"
INPUTS = Path(__file__).parent / "inputs"


def from_dxc(name):
    return oracles.assemble((INPUTS / f"{name}.spvasm").read_text(encoding="utf-8"), ENV)


def through_opt(module, *flags):
    done = command("opt", "--legalize-hlsl", *flags, "-", "-o", "-", stdin=module)
    assert (done.status, done.err) == (0, "")
    assert oracles.validate(done.data, ENV) is None
    return oracles.disassemble(done.data)


def from_glslang(source):
    return oracles.glslang(source, "frag", "vulkan1.0", "-D", "-Od", "-e", "main")


@pytest.mark.parametrize("flags", [[], ["-O"]])
def test_handles_in_structs_are_lowered_with_no_environment(flags):
    raw = from_glslang((INPUTS / "wrapped-sampler.hlsl").read_text(encoding="utf-8"))
    assert oracles.validate(raw, "spv1.6") is None
    assert oracles.validate(raw, ENV)
    through_opt(raw, *flags)


@pytest.mark.parametrize(
    "source",
    [
        "Texture2D t[2][3]; float4 main() : SV_Target { return t[1][2].Load(0); }",
        "Texture2D t; SamplerState s; float4 main() : SV_Target { int2 o = 1; return t.Sample(s, 0, o); }",
    ],
    ids=["nested-array", "offset"],
)
def test_hlsl_gets_vulkans_rules_with_no_environment(source):
    raw = from_glslang(source)
    assert oracles.validate(raw, ENV)
    assert oracles.validate(spirula.legalize(raw), ENV) is None


@pytest.mark.parametrize("options", [{}, {"target_env": ENV}])
def test_no_function_returns_a_texture(options):
    # Without the capabilities that tell DXC's raw output, nothing but the result calls for legalizing.
    text = re.sub(".*nterlock.*", "", oracles.disassemble(from_dxc("returns-one-of-two-textures")))
    after = spirula.legalize(oracles.assemble(text, ENV), **options)
    assert oracles.validate(after, ENV) is None
    assert "%layer = OpFunction %uint" in oracles.disassemble(after)


def test_uniforms_that_opengl_finds_by_location_stay_whole():
    sketch = """OpDecorate %material Location 0
        %Material = OpTypeStruct %Combined %float
        %material = OpVariable %UniformConstant_Material UniformConstant
        %main = function %void ()
        %at = OpAccessChain %UniformConstant_Combined %material %u0
        %map = OpLoad %Combined %at
        OpReturn
        end"""
    before = sketches.assemble(sketch, "spv1.3", "Fragment")
    assert spirula.legalize(before) == before


def test_an_optional_texture_is_sampled_only_if_chosen():
    text = through_opt(from_dxc("optional-texture"), "-O")
    blocks = [block for block in text.split("OpLabel")[2:] if "OpImageSampleImplicitLod" in block]
    assert sorted(re.findall(r"%textures (%\w+)", block) for block in blocks) == [["%uint_0"], ["%uint_5"]]


def test_debug_info_gives_values_by_default(runner):
    raw = from_dxc("debug-info-on-a-member")
    legal = spirula.legalize(raw, target_env=ENV)
    assert "DebugValue" in oracles.disassemble(legal)
    assert "DebugOperation" not in oracles.disassemble(legal)
    assert runner.run(oracles.optimize(legal, ENV, "-O"), buffers={"0.0": [2, 0, 0]})["0.0"] == [2, 0, 10]
    assert "DebugOperation" in oracles.disassemble(spirula.legalize(raw, target_env=ENV, debug_values=False))


def test_build_tells_the_two_forms_of_debug_info_apart(tmp_path):
    source = tmp_path / "tally.spv"
    source.write_bytes(from_dxc("debug-info-on-a-member"))
    has_addresses = []
    for flags in ([], ["--no-debug-values"], ["--debug-values"]):
        assert command("build", source, "-O0", "-o", tmp_path / "out", *flags).status == 0
        has_addresses.append("DebugOperation" in oracles.disassemble((tmp_path / "out" / "tally.spv").read_bytes()))
    assert has_addresses == [False, True, False]


# The numbers are those that DXC 1.8 leaves with -fspv-preserve-bindings.
@pytest.mark.parametrize(
    ("name", "used", "declared"),
    [("unused-member-of-resource-struct", [0, 1, 4], 6), ("unused-bindings-beside-dead-derivative", [], 2)],
)
def test_bindings_are_preserved(name, used, declared):
    def bindings(text):
        return sorted(map(int, re.findall(r" Binding (\d+)", text)))

    raw, everything = from_dxc(name), list(range(declared))
    assert bindings(through_opt(raw, "-O")) == used
    for flag in ("preserve_bindings", "preserve_interface"):
        assert bindings(through_opt(raw, "-O", "--" + flag.replace("_", "-"))) == everything
        assert bindings(oracles.disassemble(spirula.build(raw, target_env=ENV, **{flag: True}).binary)) == everything
    assert bindings(oracles.disassemble(spirula.legalize(raw, target_env=ENV, preserve_bindings=True))) == everything


def test_specialization_constants_are_preserved():
    assert "SpecId 3" in through_opt(from_dxc("unused-member-of-resource-struct"), "-O", "--preserve-spec-constants")
