"""Trimming capabilities and updating interface lists."""

import re

import pytest

from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.rewrite.capabilities import trim_capabilities
from spirula._core.rewrite.interfaces import update_interfaces
from support import judge, oracles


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
        ("Shader RuntimeDescriptorArray", "", "", "Shader RuntimeDescriptorArray"),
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
