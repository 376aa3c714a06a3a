"""Pairs of modules that an earlier `verify` misjudged."""

import shlex
from pathlib import Path

import pytest

import spirula
from support import cases, commands, oracles, sketches
from support.differences import by_test

HERE = Path(__file__).parent
PAIRS = sorted(path for path in (HERE / "pairs").iterdir() if path.suffix in (".comp", ".frag"))
MISCOMPILED = sorted((HERE / "miscompiled").iterdir())


def compiled(path):
    return [oracles.glslang(path.read_text(), path.suffix[1:], "vulkan1.2", *flags) for flags in ([], ["-DAFTER"])]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("path", PAIRS, ids=lambda path: path.stem)
def test_each_pair_differs(path, exact):
    modules = compiled(path)
    difference = spirula.verify(*modules, exact=exact).difference
    assert difference is not None
    if difference.has_input:
        replays = [commands.spirula(*shlex.split(difference.command("-"))[1:], stdin=module) for module in modules]
        assert replays[0].status == 0
        assert not replays[0].err
        assert replays[0] != replays[1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("path", [path for path in PAIRS if path.stem != "input-made-flat"], ids=lambda path: path.stem)
def test_the_test_alone_finds_what_isnt_merely_declared(path, seed):
    assert by_test(*compiled(path), seed=seed).verdict == "differs"


def test_views_of_one_binding_have_their_own_formats():
    raw = oracles.assemble((HERE / "pairs" / "false-alarm.spvasm").read_text(), "vulkan1.2")
    built = spirula.build(raw, target_env="vulkan1.2").binary
    assert oracles.disassemble(built).count("OpImageFetch") == 1
    assert by_test(raw, built, exact=True).verdict == "tested"
    assert spirula.verify(raw, built, target_env="vulkan1.2")


def test_an_image_has_the_format_of_its_variable():
    """DXC gives the format of `vk::image_format` to the variable, and not to its loads."""

    def module(declared, loaded):
        types = [f"%{each} = OpTypeImage %float 1D 0 0 0 2 {each}" for each in dict.fromkeys([declared, loaded])]
        types = [each.replace("1D 0 0 0 2 Texels", "Buffer 0 0 0 2 Rgba8") for each in types]
        head = ["OpCapability Image1D", "OpCapability ImageBuffer", sketches.bound("%target"), *types]
        return sketches.assemble(
            "\n".join(head)
            + f"""
            %target = OpVariable %UniformConstant_{declared} UniformConstant
            %white = OpConstantComposite %v4float %f1 %f1 %f1 %f1
            %main = function %void ()
            %image = OpLoad %{loaded} %target
            OpImageWrite %image %u0 %white
            OpReturn
            end"""
        )

    raw = module("Rgba8", "Rgba32f")
    assert spirula.verify(raw, spirula.build(raw, target_env="vulkan1.2").binary).verdict == "proved"
    assert spirula.verify(raw, module("Rgba32f", "Rgba32f")).verdict == "unknown"
    with pytest.raises(spirula.InputError, match="not valid"):
        spirula.verify(raw, module("Texels", "Rgba8"))


@pytest.mark.parametrize("path", MISCOMPILED, ids=lambda path: path.stem)
def test_our_old_miscompiles_never_pass(path):
    (source,) = cases.CASES.rglob(path.name)
    case = cases.CaseFile(source)
    verification = spirula.verify(case.module, oracles.assemble(path.read_text(), case.env), target_env=case.env)
    assert verification.verdict in (["differs"] if "run" in case.expected else ["differs", "unknown"])


@pytest.mark.parametrize(
    ("use", "verdict"), [("%v = OpLoad %uint %payload", "tested"), ("OpStore %payload %u7", "differs")]
)
def test_a_payload_that_one_side_lacks_stays_as_it_was(use, verdict):
    head = """OpCapability RayTracingKHR
        OpExtension "SPV_KHR_ray_tracing"
        %Payload = OpTypePointer IncomingRayPayloadKHR %uint
        """
    main = "%main = function %void ()\n{}\nOpReturn\nend"
    having = f"{head}%payload = OpVariable %Payload IncomingRayPayloadKHR\n{main.format(use)}"
    modules = [sketches.assemble(each, model="MissKHR") for each in (having, head + main.format(""))]
    assert by_test(*modules).verdict == by_test(*reversed(modules)).verdict == verdict


def test_an_input_that_is_too_large_to_list_still_differs():
    source = """#version 450
        layout(binding = 0) buffer Far {{ layout(offset = 0x8000000) uint word; }};
        void main() {{ word = {}; }}"""
    difference = spirula.verify(*[oracles.glslang(source.format(value), "comp") for value in (1, 2)]).difference
    assert (difference.has_input, "buffers" in difference.inputs) == (False, False)
    assert "isn't listed" in str(difference)
