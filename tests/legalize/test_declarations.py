"""Capabilities, interface lists, decorations and types."""

import re

import pytest

import spirula
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.rewrite.capabilities.trimming import trim_capabilities
from spirula._core.rewrite.interfaces import update_interfaces
from support import judge, oracles, sketches


def module_text(declarations, types="", body="", interface="", model="GLCompute"):
    return f"""{declarations}
        OpMemoryModel Logical GLSL450
        OpEntryPoint {model} %main "main" {interface}
        OpExecutionMode %main LocalSize 1 1 1
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %three = OpConstant %uint 3
        %signature = OpTypeFunction %void
        {types}
        %main = OpFunction %void None %signature
        %entry = OpLabel
        {body}
        OpReturn
        OpFunctionEnd"""


def changed_by(change, text):
    module = read_module(oracles.assemble(text, "vulkan1.2"))
    change(module)
    binary = write_module(module)
    assert oracles.validate(binary, "vulkan1.2") is None
    return oracles.disassemble(binary)


@pytest.mark.parametrize(
    ("declared", "types", "body", "kept"),
    [
        ("Shader MinLod Int64 Float64 RayQueryKHR", "", "", "Shader"),
        ("Shader Int64 Float64", "%long = OpTypeInt 64 0", "", "Shader Int64"),
        ("Shader RayQueryKHR", "%query = OpTypeRayQueryKHR", "", "Shader RayQueryKHR"),
        ("MinLod", "", "", "MinLod"),  # the only source of Shader
        (
            "Shader GroupNonUniform GroupNonUniformVote GroupNonUniformArithmetic",
            "",
            "%sum = OpGroupNonUniformIAdd %uint %three Reduce %three",
            "Shader GroupNonUniform GroupNonUniformArithmetic",
        ),
    ],
)
def test_only_unused_capabilities_go(declared, types, body, kept):
    lines = [f"OpCapability {name}" for name in declared.split()]
    lines += ['OpExtension "SPV_KHR_ray_query"', '%std = OpExtInstImport "GLSL.std.450"']
    text = changed_by(trim_capabilities, module_text("\n".join(lines), types, body))
    expected = {f"OpCapability {name}" for name in kept.split()}
    if "RayQueryKHR" in kept:
        expected.add('OpExtension "SPV_KHR_ray_query"')
    assert judge.declarations(text) == expected
    assert "OpExtInstImport" not in text


@pytest.mark.parametrize(("drop_unused", "count"), [(False, 2), (True, 1)])
def test_interface_gains_used_variables(drop_unused, count):
    types = """%pointer = OpTypePointer Private %uint
        %used = OpVariable %pointer Private
        %idle = OpVariable %pointer Private"""
    text = module_text("OpCapability Shader", types, "OpStore %used %three", "%idle")
    after = changed_by(lambda module: update_interfaces(module, drop_unused=drop_unused), text)
    assert re.search(r'"main"(.*)', after)[1].count("%") == count


@pytest.mark.parametrize("qualifier", ["Volatile", "Coherent", "Aliased"])
def test_qualifier_of_a_parameter_goes_to_its_buffer(legalized, qualifier):
    result = legalized(f"""OpDecorate %p {qualifier}
        %bump = function %void DontInline (%p: %StorageBuffer_uint)
        OpStore %p %u7
        OpReturn
        end
        %main = function %void ()
        %at = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        %call = OpFunctionCall %void %bump %at
        OpReturn
        end""")
    assert f"OpDecorate %io {qualifier}" in result.text
    assert result.run([0]) == [7]


def test_qualifier_of_any_parameter_goes_to_a_shared_root(legalized):
    result = legalized("""OpDecorate %q Volatile
        %Pair = OpTypeStruct %uint %uint
        %set = function %void DontInline (%p: %Function_uint, %q: %Function_uint)
        OpStore %p %u1
        OpStore %q %u2
        OpReturn
        end
        %main = function %void ()
        %pair = OpVariable %Function_Pair Function
        %a = OpAccessChain %Function_uint %pair %u0
        %b = OpAccessChain %Function_uint %pair %u1
        %call = OpFunctionCall %void %set %a %b
        OpReturn
        end""")
    assert "OpDecorate %p_root Volatile" in result.text


def test_chain_to_the_plain_twin_of_a_member(legalized):
    result = legalized("""%Row = OpTypeArray %uint %u2
        %Twin = OpTypeArray %uint %u2
        %Table = OpTypeStruct %Row
        %main = function %void ()
        %table = OpVariable %Function_Table Function
        %row = OpAccessChain %Function_Twin %table %u0
        %cell = OpAccessChain %Function_uint %row %u1
        OpStore %cell %u7
        %value = OpLoad %uint %cell
        write 0 %value
        OpReturn
        end""")
    assert result.run([0]) == [7]


def test_valid_raw_dxc_output_loses_its_speculative_capabilities(runner):
    kinds = [f"OpCapability FragmentShader{kind}InterlockEXT" for kind in ("Sample", "Pixel", "ShadingRate")]
    lines = [*kinds, 'OpExtension "SPV_EXT_fragment_shader_interlock"', "OpSource HLSL 600"]
    raw = sketches.assemble("\n".join([*lines, "%main = function %void ()", "write 0 %u7", "OpReturn", "end"]))
    assert oracles.validate(raw, "vulkan1.2") is None
    output = spirula.legalize(raw, target_env="vulkan1.2")
    assert "nterlock" not in oracles.disassemble(output)
    assert runner.run(output, buffers={"0.0": [0]})["0.0"] == [7]


def test_copy_to_a_local_loses_its_ordering(legalized):
    result = legalized("""OpCapability VulkanMemoryModel
        OpMemoryModel Logical Vulkan
        %copy = function %void DontInline (%p: %StorageBuffer_uint, %q: %StorageBuffer_uint)
        OpCopyMemory %p %q MakePointerAvailable|NonPrivatePointer %u5 MakePointerVisible|NonPrivatePointer %u5
        OpReturn
        end
        %main = function %void ()
        %local = OpVariable %Function_uint Function
        %from = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        %to = OpAccessChain %StorageBuffer_uint %io %u0 %u1
        %in = OpFunctionCall %void %copy %local %from
        %out = OpFunctionCall %void %copy %to %local
        OpReturn
        end""")
    assert re.search("OpLoad .* MakePointerVisible", result.text)
    assert re.search("OpStore .* MakePointerAvailable", result.text)
    assert result.run([7, 0]) == [7, 7]
