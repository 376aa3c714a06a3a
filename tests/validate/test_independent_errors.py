"""Mistakes that look alike, or that involve one definition, are each reported."""

import pytest

import spirula
from support import oracles

SHADER = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" %in0 %in1 %in2 %out0 %out1 %out2 %buffer0 %buffer1 %buffer2 %kept
OpDecorate %in0 Location 0
OpDecorate %in1 Location 1
OpDecorate %in2 Location 2
OpDecorate %out0 Location 0
OpDecorate %out1 Location 1
OpDecorate %out2 Location 2
OpDecorate %buffer0 DescriptorSet 0
OpDecorate %buffer1 DescriptorSet 0
OpDecorate %buffer2 DescriptorSet 0
OpDecorate %buffer0 Binding 0
OpDecorate %buffer1 Binding 1
OpDecorate %buffer2 Binding 2
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpDecorate %pair Block
OpMemberDecorate %pair 0 Offset 0
OpMemberDecorate %pair 1 Offset 4
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%vec2 = OpTypeVector %float 2
%zero = OpConstant %uint 0
%half = OpConstant %float 0.5
%block = OpTypeStruct %float
%pair = OpTypeStruct %float %float
%in_float = OpTypePointer Input %float
%out_float = OpTypePointer Output %float
%private_float = OpTypePointer Private %float
%uniform_float = OpTypePointer Uniform %float
%uniform_block = OpTypePointer Uniform %block
%uniform_pair = OpTypePointer Uniform %pair
%in0 = OpVariable %in_float Input
%in1 = OpVariable %in_float Input
%in2 = OpVariable %in_float Input
%out0 = OpVariable %out_float Output
%out1 = OpVariable %out_float Output
%out2 = OpVariable %out_float Output
%buffer0 = OpVariable %uniform_block Uniform
%buffer1 = OpVariable %uniform_block Uniform
%buffer2 = OpVariable %uniform_pair Uniform
%kept = OpVariable %private_float Private
%fn = OpTypeFunction %void
%takes_float = OpTypeFunction %void %float
%main = OpFunction %void None %fn
%entry = OpLabel
%x = OpLoad %float %in0
%twice = OpFAdd %float %x %x
%both = OpCompositeConstruct %vec2 %x %half
%first = OpCompositeExtract %float %both 0
%field0 = OpAccessChain %uniform_float %buffer0 %zero
%field1 = OpAccessChain %uniform_float %buffer1 %zero
%field2 = OpAccessChain %uniform_float %buffer2 %zero
OpStore %out0 %twice
OpStore %kept %half
%good = OpFunctionCall %void %show %half
; body
OpReturn
OpFunctionEnd
%show = OpFunction %void None %takes_float
%shown = OpFunctionParameter %float
%show_start = OpLabel
OpReturn
OpFunctionEnd
%hide = OpFunction %void None %takes_float
%hidden = OpFunctionParameter %float
%hide_start = OpLabel
OpReturn
OpFunctionEnd
"""


def added(*lines):
    return [("; body", f"{line}\n; body") for line in lines]


def thrice(line):
    return added(*[line.format(n=n) for n in range(3)])


def without(*lines):
    return [(f"{line}\n", "") for line in lines]


def decorated(*lines):
    return [("%void = ", f"{line}\n%void = ") for line in lines]


NAMES = ["show", "hide"]
# A mistake for each of the later phases.
ELSEWHERE = [
    *added("%sum = OpIAdd %float %zero %zero"),
    *decorated("OpDecorate %zero Block"),
    *without("OpDecorate %out2 Location 2", "OpDecorate %buffer1 Binding 1"),
    ("%pair 1 Offset 4", "%pair 1 Offset 2"),
    *added("%slope = OpDPdx %float %x"),
]
MISTAKES = {
    "result type": thrice("%a{n} = OpIAdd %float %zero %zero"),
    "vector result type": thrice("%a{n} = OpFAdd %vec2 %half %half"),
    "constant operand": thrice("%a{n} = OpFAdd %float %half %zero"),
    "value operand": thrice("%a{n} = OpIAdd %uint %zero %x"),
    "misused value": added("%a = OpIAdd %uint %zero %both", "OpStore %out1 %both", "%b = OpLoad %float %both"),
    "unloaded variable": thrice("%a{n} = OpFAdd %float %half %kept"),
    "unloaded variables": thrice("%a{n} = OpFAdd %float %half %in{n}"),
    "loads": thrice("%a{n} = OpLoad %uint %in{n}"),
    "stored constant": thrice("OpStore %out{n} %zero"),
    "stores to inputs": thrice("OpStore %in{n} %half"),
    "stores to uniforms": thrice("OpStore %field{n} %half"),
    "indices": thrice("%a{n} = OpAccessChain %uniform_float %buffer{n} %half"),
    "too few arguments": thrice("%a{n} = OpFunctionCall %void %show"),
    "arguments": thrice("%a{n} = OpFunctionCall %void %show %zero"),
    "every call": added(
        "%a = OpFunctionCall %void %hide",
        "%b = OpFunctionCall %void %hide %half %half",
        "%c = OpFunctionCall %uint %hide %half",
    ),
    "calls of two functions": added("%a = OpFunctionCall %void %show", "%b = OpFunctionCall %void %hide"),
    "undefined ids": thrice("%a{n} = OpFNegate %float %nowhere{n}"),
    "locations": without(*[f"OpDecorate %out{n} Location {n}" for n in range(3)]),
    "bindings": without(*[f"OpDecorate %buffer{n} Binding {n}" for n in range(3)]),
    "shared locations": [("%in1 Location 1", "%in1 Location 0"), ("%out1 Location 1", "%out1 Location 0")],
    "bound outputs": decorated(*[f"OpDecorate %out{n} Binding 0" for n in range(3)]),
    "flat inputs": decorated(*[f"OpDecorate %in{n} Flat" for n in range(3)]),
    "layouts": [*without("OpMemberDecorate %block 0 Offset 0"), ("%pair 1 Offset 4", "%pair 1 Offset 0")],
    "unlisted": [(f" %buffer{n} %", " %") for n in range(3)],
    "stage": [
        *added("%a = OpDPdx %float %x"),
        *without("OpDecorate %out2 Location 2"),
    ],
    "every use of another stage's instruction": [
        *thrice("%a{n} = OpDPdx %float %x"),
        ("%show_start = OpLabel", "%show_start = OpLabel\n%b = OpFwidth %float %shown"),
    ],
    "a bad type": [("%fn = ", "%long = OpTypeVector %float 7\n%fn = "), *ELSEWHERE],
    "a bad constant": [("%fn = ", "%short = OpConstantComposite %vec2 %half\n%fn = "), *ELSEWHERE],
    "a bad type in the interface": [("%kept = OpVariable %private_float", "%kept = OpVariable %half"), *ELSEWHERE],
    "an undefined id in the interface": [(" %kept\n", " %kept %nowhere\n"), *ELSEWHERE],
    "a bad entry function": [("%main = OpFunction %void None %fn", "%main = OpFunction %void None %vec2"), *ELSEWHERE],
    "a block without an end": [("; body\nOpReturn", "; body"), *ELSEWHERE],
    "blocks without ends": [(f"%{name}_start = OpLabel\nOpReturn", f"%{name}_start = OpLabel") for name in NAMES],
    "a block without a label": [*without("%show_start = OpLabel"), *ELSEWHERE],
    "a stray terminator": [("%fn = ", "OpReturn\n%fn = "), *ELSEWHERE],
    "a function without an end": [("OpFunctionEnd\n%hide =", "%hide ="), *ELSEWHERE],
    "a function without a start": [*without("%show = OpFunction %void None %takes_float"), *ELSEWHERE],
    "a value defined twice": [*added("%x = OpNot %uint %zero\n%y = OpNot %uint %x"), *ELSEWHERE[:-1]],
    "a variable defined twice": [("%fn = ", "%in1 = OpVariable %out_float Output\n%fn = "), *ELSEWHERE],
    "a bad group": [("%void = ", "OpGroupDecorate %kept %half\n%void = "), *ELSEWHERE],
    "late annotations": [
        ("%vec2 = ", 'OpName %x "x"\n%vec2 = '),
        ("%fn = ", "OpDecorate %x RelaxedPrecision\n%fn = "),
        *added("OpDecorate %twice RelaxedPrecision", "%a = OpFNegate %float %nowhere", "%b = OpNot %uint %x"),
    ],
}


def edited(edits):
    text = SHADER
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def errors_after(edits):
    return spirula.validate(oracles.assemble(edited(edits), "vulkan1.2"), target_env="vulkan1.2").errors


def test_the_shader_is_valid():
    assert oracles.validate(oracles.assemble(SHADER, "vulkan1.2"), "vulkan1.2") is None
    assert errors_after([]) == ()


@pytest.mark.parametrize("name", MISTAKES)
def test_mistakes_are_reported_together_as_they_are_alone(name):
    alone = [[error.rule for error in errors_after([edit])] for edit in MISTAKES[name]]
    assert all(len(rules) == 1 for rules in alone), alone
    assert sorted(error.rule for error in errors_after(MISTAKES[name])) == sorted(rules[0] for rules in alone)


def test_a_late_string_or_source_is_one_error():
    source = ("OpDecorate %in0", "OpSource GLSL 450\nOpDecorate %in0")
    for edits in ([source, *added('OpSourceContinued "more"')], added("OpLine %file 1 1", '%file = OpString "a.vert"')):
        assert [error.rule for error in errors_after(edits)] == ["module-layout"]


def test_a_definition_that_suits_no_use_is_blamed_once():
    edits = [("%half = ", "%three = OpConstant %uint 3\n%half = "), *thrice("%a{n} = OpFAdd %float %half %three")]
    [error] = errors_after(edits)
    assert "2 more errors have the same likely cause" in error.notes


def test_an_early_declaration_is_one_error():
    line = "%vec2 = OpTypeVector %float 2"
    edits = [*without(line), ("OpDecorate %pair Block", f"{line}\nOpDecorate %pair Block")]
    assert [error.rule for error in errors_after(edits)] == ["forward-reference"]
