"""Reflection passes over arithmetic and debug info. That must change neither its answers nor its complaints."""

import random
import struct

import pytest

import spirula
from spirula._core.formats.reader import read_module, skim_module
from spirula._core.grammar import debug, op
from spirula._core.reflect.reflector import reflect_module
from support import cases, oracles

SHADER = """#version 450
layout(binding = 0) buffer Data { float read_only, untouched, written; } data;
layout(location = 0) in vec4 position;
void main() {
    vec2 local[2] = vec2[](position.xy, vec2(sin(data.read_only)));
    data.written = dot(local[0], local[1]) * 2.0;
}
"""


def test_arithmetic_and_local_numbers_are_left_out():
    module = skim_module(oracles.glslang(SHADER, "vert"))
    kept = [inst.op for inst in module.functions[0].entry.insts]
    assert kept == [op.Nop, op.Load, op.AccessChain, op.Load, op.AccessChain, op.Store, op.Return]


def test_lines_and_debug_info_are_left_out():
    for flag in ("-g", "-gVS"):
        binary = oracles.glslang(SHADER, "vert", "vulkan1.3", flag)
        whole, skimmed = read_module(binary), skim_module(binary)
        assert any(inst.loc for inst in whole.instructions())
        assert not any(inst.loc or inst.op == debug.DebugTypeBasic for inst in skimmed.instructions())
        assert reflect_module(skimmed) == reflect_module(whole)


@pytest.mark.parametrize("job", ["opt", "legalize", "reflect"])
def test_the_answers_are_those_of_the_whole_module(job):
    for case in cases.load(job):
        assert reflect_module(skim_module(case.module)) == reflect_module(read_module(case.module)), case


def test_a_library_function_that_only_computes_is_no_stub():
    text = """
        OpCapability Shader
        OpCapability Linkage
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main "main" %out
        OpDecorate %out Location 0
        %void = OpTypeVoid
        %float = OpTypeFloat 32
        %one = OpConstant %float 1
        %pointer = OpTypePointer Output %float
        %out = OpVariable %pointer Output
        %entry_type = OpTypeFunction %void
        %callee_type = OpTypeFunction %void %pointer
        %callee = OpFunction %void DontInline %callee_type
        %ignored = OpFunctionParameter %pointer
        %start = OpLabel
        %two = OpFAdd %float %one %one
        OpReturn
        OpFunctionEnd
        %main = OpFunction %void None %entry_type
        %entry = OpLabel
        %call = OpFunctionCall %void %callee %out
        OpReturn
        OpFunctionEnd
    """
    assert not spirula.reflect(text).entry_points[0].outputs[0].used


@pytest.mark.parametrize("flags", [[], ["-g"], ["-gV"]])
def test_exactly_the_modules_that_reading_finds_fault_with_are_refused(flags):
    binary, rng = oracles.glslang(SHADER, "vert", "vulkan1.3", *flags), random.Random(0)
    words = struct.unpack(f"<{len(binary) // 4}I", binary)
    verdicts = []
    for _ in range(600):
        changed = list(words)
        changed[rng.randrange(len(words) // 2, len(words))] ^= 1 << rng.choice([0, 1, 2, 3, 4, 5, 6, 16, 17, 31])
        damaged = struct.pack(f"<{len(words)}I", *changed)
        try:
            is_well_formed = not read_module(damaged).problems
        except spirula.InputError:
            is_well_formed = False
        assert (skim_module(damaged) is not None) == is_well_formed
        verdicts.append(is_well_formed)
    assert 100 < sum(verdicts) < 500
