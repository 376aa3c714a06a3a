import json
import re
import subprocess

import pytest

from spirula._core.cli.commands import load_command
from support import oracles
from support.commands import spirula

HEAP = """
OpCapability Shader
OpCapability DescriptorHeapEXT
OpCapability TensorsARM
OpExtension "SPV_KHR_untyped_pointers"
OpExtension "SPV_EXT_descriptor_heap"
OpExtension "SPV_ARM_tensors"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %resources
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %resources BuiltIn ResourceHeapEXT
OpMemberDecorate %record 0 Offset 0
OpMemberDecorateIdEXT %record 1 OffsetIdEXT %size
%void = OpTypeVoid
%fn = OpTypeFunction %void
%float = OpTypeFloat 32
%vec4 = OpTypeVector %float 4
%uint = OpTypeInt 32 0
%one = OpConstant %uint 1
%buffer = OpTypeBufferEXT StorageBuffer
%image = OpTypeImage %float 2D 0 0 0 1 Unknown
%sampler = OpTypeSampler
%tensor = OpTypeTensorARM %float %one
%size = OpConstantSizeOfEXT %uint %{kind}
%record = OpTypeStruct %{kind} %vec4
%heap = OpTypeUntypedPointerKHR UniformConstant
%resources = OpUntypedVariableKHR %heap UniformConstant
%main = OpFunction %void None %fn
%entry = OpLabel
%tint = OpUntypedAccessChainKHR %heap %record %resources %one
OpReturn
OpFunctionEnd
"""
SCALAR_LAYOUT = """#version 450
#extension GL_EXT_scalar_block_layout : require
layout(scalar, binding = 0) buffer Data { vec3 points[]; };
void main() { points[1] = points[0]; }
"""


def test_valid_is_silent(shader):
    assert spirula("val", stdin=shader) == (0, b"", "")


def test_batch_goes_on_after_bad_files(folder, shader, invalid):
    folder({"in/a.spv": invalid, "in/b.spv": b"junk", "in/deep/c.spv": shader, "in/notes.txt": "hello"})
    done = spirula("val", "in", "absent.spv")
    assert (done.status, done.out) == (1, "")
    assert re.findall(r"^(\S+): error", done.err, re.M) == ["in/a.spv", "in/b.spv", "absent.spv"]
    assert done.err.endswith("Checked 4 modules for spv1.6: 1 valid, 3 invalid.\n")


def test_json(folder, shader, invalid):
    folder({"good.spv": shader, "bad.spv": invalid})
    done = spirula("val", "--json", "good.spv", "bad.spv", "absent.spv")
    assert (done.status, done.err) == (1, "")
    good, bad, absent = json.loads(done.out)
    assert good == {"version": 1, "file": "good.spv", "valid": True, "errors": [], "warnings": []}
    assert (bad["file"], bad["valid"], absent["valid"]) == ("bad.spv", False, False)
    assert bad["errors"][0]["rule"]
    assert "OpFMul" in bad["errors"][0]["listing"][-1]


def test_gnu_format_points_at_the_source(folder, invalid):
    text = oracles.disassemble(invalid).replace("OpSource", '%file = OpString "scale.comp"\nOpSource', 1)
    located = re.sub(r"(%\w+ = OpFMul)", r"OpLine %file 12 5\n\1", text)
    folder({"located.spv": oracles.assemble(located, "vulkan1.2"), "plain.spv": invalid})
    first, second = spirula("val", "--format=gnu", "located.spv", "plain.spv").err.splitlines()
    assert first.startswith("scale.comp:12:5: error: ")
    assert "located.spv" in first
    assert second.startswith("plain.spv:1:1: error: ")


@pytest.mark.parametrize(
    "flags", ["", "--scalar-block-layout", "--relax-block-layout", "--skip-block-layout --max-id-bound 9"]
)
def test_flags_give_the_verdict_of_spirv_val(flags):
    module = oracles.glslang(SCALAR_LAYOUT)
    words = ["--target-env", "vulkan1.2", *flags.split(), "-"]
    peer = subprocess.run([oracles.tool("spirv-val"), *words], input=module, capture_output=True)
    assert spirula("val", *words, stdin=module).status == peer.returncode


@pytest.mark.parametrize("name", ["val", "opt", "as", "dis", "link"])
def test_each_flag_of_the_peer_is_taken_or_refused_with_a_reason(name):
    usage = subprocess.run([oracles.tool(f"spirv-{name}"), "--help"], capture_output=True, text=True).stdout
    flags = set(re.findall(r"^  (?:-h, )?(--?[A-Za-z][\w-]*)", usage, re.M))
    command = load_command(name)
    assert len(flags) > 3
    assert flags - command.by_name.keys() - command.refusals.keys() == set()
    assert name != "val" or not command.refusals


@pytest.mark.parametrize("kind", ["buffer", "image", "sampler", "tensor"])
@pytest.mark.parametrize(("layout", "status"), [("16:16", 0), ("8:8", 1)])
def test_descriptor_layouts_give_the_peers_verdict(kind, layout, status):
    module = oracles.assemble(HEAP.format(kind=kind), "vulkan1.3")
    words = ["--target-env", "vulkan1.3", f"--{kind}-descriptor-layout", layout]
    peer = subprocess.run([oracles.tool("spirv-val"), *words, "-"], input=module, capture_output=True)
    assert spirula("val", *words, "-", stdin=module).status == peer.returncode == status


def test_a_build_is_redone_for_another_descriptor_layout(folder):
    folder({"in/heap.spv": oracles.assemble(HEAP.format(kind="image"), "vulkan1.3")})
    words = ["build", "in", "-o", "out", "--target-env", "vulkan1.3", "--image-descriptor-layout"]
    assert spirula(*words, "16:16").status == 0
    assert spirula(*words, "8:8").status == 1


@pytest.mark.parametrize("layout", ["32", "32:", "0:8", "8:0", "-8:8", "8:8:8", "4294967296:8", "big:8"])
def test_a_bad_descriptor_layout_is_explained(layout):
    result = spirula("val", f"--image-descriptor-layout={layout}", "-")
    assert result.status == 2
    assert "--image-descriptor-layout takes SIZE:ALIGN" in result.err


def test_workers_give_the_same_report(folder, shader, invalid):
    folder({f"in/{number:02}.spv": invalid if number % 9 == 0 else shader for number in range(70)})
    assert spirula("val", "in", "-j2") == spirula("val", "in", "-j1")


@pytest.mark.parametrize("command", ["as", "dis", "cfg", "reflect", "opt", "legalize", "link"])
def test_commands_share_the_validators_flags(shader, command):
    done = spirula(command, "-", "-o", "-", "--skip-validation", "--max-struct_depth", "9", stdin=shader)
    assert done.status == 0, done.err
