"""Debug info stays valid and true through every pass, and changes no code."""

import functools
import re

import pytest

import spirula
from spirula._core.formats.writer import write_module
from spirula._core.pipeline.optimization import Optimization
from support import debuginfo, optfuzz, oracles
from support.generators import glslgen

ENV = "vulkan1.2"
SOURCE = """#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Io { uint io[]; };
struct Pair { uint a; uint b[2]; };
uint inner(uint n) {
    uint doubled = n * 2;
    io[8] = doubled;
    if (n > 5) return doubled;
    return n + io[1];
}
uint outer(uint m) {
    return inner(m + 1) + 3;
}
void main() {
    uint x = io[0];
    io[9] = x;
    if (x > 2) x = x + 7;
    io[10] = x;
    Pair pair = Pair(x, uint[](1, 2));
    for (uint i = 0; i < io[2]; i++) {
        x += pair.b[i & 1];
        io[11+i] = x;
    }
    [[unroll]] for (uint j = 0; j < 2; j++) {
        io[20+j] = j;
    }
    uint y = outer(x + pair.a);
    io[16] = y;
}
"""


@functools.cache
def module():
    return oracles.glslang(SOURCE, "comp", ENV, "-gVS")


@pytest.mark.parametrize("mode", optfuzz.MODES)
def test_valid_after_every_pass(mode):
    verdicts = []

    def validate(name, so_far):
        verdicts.append((name, oracles.validate(write_module(so_far), ENV)))

    Optimization({"target_env": ENV, **optfuzz.MODES[mode]}).run(module(), validate)
    assert {"inliner", "mem2reg", "gvn+dead-branches", "adce"} <= {name for name, _ in verdicts}
    assert not [verdict for verdict in verdicts if verdict[1]]


@pytest.mark.parametrize("mode", optfuzz.MODES)
def test_code_is_that_of_the_stripped_module(mode):
    debuginfo.check_same_code(module(), target_env=ENV, **optfuzz.MODES[mode])


def test_promoted_variables_have_their_values():
    verdicts = debuginfo.described_stores(spirula.optimize(module(), target_env=ENV), SOURCE)
    assert sorted(verdicts) == [(line, "true") for line in (7, 16, 18, 22, 25, 25, 28)]


def test_inlined_code_names_each_call_that_led_to_it():
    text = oracles.disassemble(spirula.optimize(module(), target_env=ENV), indent=False)
    definitions = {name: words.split() for name, words in re.findall(r"(%\w+) = OpExtInst %void \S+ (Debug.*)", text)}
    names = dict(re.findall(r'(%\w+) = OpString "(\w+)"', text))

    def function_of(scope):
        words = definitions[scope]
        return names[words[1]] if words[0] == "DebugFunction" else function_of(words[4])

    scope, link = re.findall(r"DebugScope (\S+) ?(\S*)", text[: text.index("OpIMul")])[-1]
    stack = [function_of(scope)]
    while link:
        _, line, scope, link = [*definitions[link], None][:4]
        stack.append((function_of(scope), line))
    assert stack == ["inner", ("outer", "%uint_12"), ("main", "%uint_27")]


@pytest.mark.parametrize("seed", range(3))
def test_generated_program(seed):
    described = glslgen.program(seed, "-gVS")
    output = spirula.optimize(described, target_env=ENV)
    assert oracles.validate(output, ENV) is None
    assert "false" not in [verdict for _, verdict in debuginfo.described_stores(output, glslgen.source(seed))]
    debuginfo.check_same_code(described, target_env=ENV)


@pytest.mark.parametrize(
    "decoration", ["OpDecorateId %Images ArrayStrideIdEXT %four", 'OpDecorateString %four MemoryINTEL "a"']
)
def test_stripping_keeps_an_extension_that_a_decoration_needs(decoration):
    source = oracles.assemble(
        f"""OpCapability Shader
        OpCapability Linkage
        OpCapability DescriptorHeapEXT
        OpCapability FPGAMemoryAttributesINTEL
        OpExtension "SPV_EXT_descriptor_heap"
        OpExtension "SPV_KHR_untyped_pointers"
        OpExtension "SPV_INTEL_fpga_memory_attributes"
        OpExtension "SPV_GOOGLE_hlsl_functionality1"
        OpMemoryModel Logical GLSL450
        {decoration}
        %uint = OpTypeInt 32 0
        %four = OpConstant %uint 4
        %Image = OpTypeImage %uint 2D 0 0 0 1 Unknown
        %Images = OpTypeArray %Image %four""",
        "spv1.0",
    )
    output = spirula.optimize(source, level="O0", strip_nonsemantic=True, target_env="spv1.6")
    assert "SPV_GOOGLE_hlsl_functionality1" in oracles.disassemble(output)
