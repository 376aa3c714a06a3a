"""Modules with features that are newer than the grammar."""

import spirula

MODULE = """
    OpCapability Shader
    OpCapability Int64
    OpCapability !7900
    OpExtension "SPV_NEW_thing"
    %new = OpExtInstImport "New.Set.1"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %buffer {interface}
    OpExecutionMode %main LocalSize 1 1 1
    {mode}
    %text = OpString "text"
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
    {decoration}
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %zero = OpConstant %uint 0
    %one = OpConstant %float 1
    %block = OpTypeStruct %float
    %to_block = OpTypePointer StorageBuffer %block
    %to_float = OpTypePointer StorageBuffer %float
    %to_local = OpTypePointer Function %float
    %buffer = OpVariable %to_block StorageBuffer
    {declaration}
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %local = OpVariable %to_local Function
    %cell = OpAccessChain %to_float %buffer %zero
    {body}
    OpReturn
    OpFunctionEnd
    {function}
"""
HELPER = "%f = OpFunction %void {} %fn\n%start = OpLabel\nOpReturn\nOpFunctionEnd"
TWO_LOADS = "%a = OpLoad %float {0}\n%b = OpLoad %float {0}\n%sum = OpFAdd %float %a %b\nOpStore %cell %sum"
CALL = "%r = OpFunctionCall %void %f"
SUM = "%sum = OpFAdd %float %one %one\nOpStore %cell %sum"
# The parts of the module, and how often some words are in its optimized listing.
CASES = {
    "instruction": (
        {"body": "OpStore %cell %one\n%r = OpExtInst %float %new 3 %one %text\n%a = OpLoad %float %cell\n"
                 "%b = OpFAdd %float %a %a\nOpStore %cell %b"},
        {"OpExtInst ": 1, "OpLoad": 1, "OpStore": 2},
    ),
    "pointer-operand": (
        {"body": "OpStore %local %one\n%r = OpExtInst %void %new 0 %local\n" + TWO_LOADS.format("%local")},
        {"OpExtInst ": 1, "OpLoad": 1},
    ),
    "decorated-value": (
        {"decoration": "OpDecorate %sum !7901 5", "body": SUM}, {"OpFAdd": 1, "!0x00001edd !0x00000005": 1}
    ),
    "decorated-variable": (
        {"decoration": "OpDecorateId %local !7901 %zero", "body": "OpStore %local %one\n" + TWO_LOADS.format("%local")},
        {"OpLoad": 2, "!0x00001edd %uint_0": 1},
    ),
    "decorated-member": (
        {"decoration": 'OpMemberDecorateString %block 0 !7901 "x"', "body": TWO_LOADS.format("%cell")},
        {"OpLoad": 2},
    ),
    "decorated-function": (
        {"decoration": "OpDecorate %f !7901", "body": CALL, "function": HELPER.format("None")},
        {"OpFunctionCall": 1},
    ),
    "function-control": (
        {"body": CALL, "function": HELPER.format("!0x100000")}, {"OpFunctionCall": 1}
    ),
    "mode": ({"mode": "OpExecutionMode %main !7902 32", "body": SUM}, {"OpFAdd": 1, "!0x00001ede": 1}),
    "built-in": (
        {"interface": "%in", "decoration": "OpDecorate %in BuiltIn !7903", "body": TWO_LOADS.format("%in"),
         "declaration": "%to_in = OpTypePointer Input %float\n%in = OpVariable %to_in Input"},
        {"OpLoad": 2},
    ),
    "storage-class": (
        {"interface": "%odd", "body": TWO_LOADS.format("%odd"),
         "declaration": "%to_odd = OpTypePointer !7904 %float\n%odd = OpVariable %to_odd !7904"},
        {"OpLoad": 2},
    ),
}  # fmt: skip


def module(**parts):
    blanks = dict.fromkeys(["interface", "mode", "decoration", "declaration", "body", "function"], "")
    return MODULE.format(**blanks | parts)


def assemble(text):
    return spirula.assemble(text, target_env="vulkan1.2")
