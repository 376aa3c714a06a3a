"""Untyped pointers, into buffers and into descriptor heaps."""

import re

import pytest

import spirula
from support import cases, oracles, sketches

UNTYPED = f"""
OpCapability UntypedPointersKHR
OpExtension "SPV_KHR_untyped_pointers"
{sketches.bound("%other")}
OpDecorate %Any ArrayStride 4
%Any = OpTypeUntypedPointerKHR StorageBuffer
%other = OpUntypedVariableKHR %Any StorageBuffer %Io
"""
HEAP = """
OpCapability DescriptorHeapEXT
OpCapability UntypedPointersKHR
OpExtension "SPV_EXT_descriptor_heap"
OpExtension "SPV_KHR_untyped_pointers"
OpDecorate %heap BuiltIn ResourceHeapEXT
OpDecorate %Buffers ArrayStride 16
OpDecorate %Images ArrayStride 32
%Slot = OpTypeUntypedPointerKHR UniformConstant
%Any = OpTypeUntypedPointerKHR StorageBuffer
%Texel = OpTypeUntypedPointerKHR Image
%Buffer = OpTypeBufferEXT StorageBuffer
%Buffers = OpTypeRuntimeArray %Buffer
%Counts = OpTypeImage %uint 2D 0 0 0 2 R32ui
%Images = OpTypeRuntimeArray %Counts
%origin = OpConstantNull %v2uint
%heap = OpUntypedVariableKHR %Slot UniformConstant
"""
CHOOSING = """
%main = function %void ()
%local = OpVariable %Function_{of_type} Function
%i = read 0
%c = OpIEqual %bool %i %u1
{made}
{way}
{used}
OpReturn
end
%pick = function %{of_type} (%pc: %bool, %pa: %{of_type}, %pb: %{of_type})
%picked = OpSelect %{of_type} %pc %pa %pb
OpReturnValue %picked
end
"""
BRANCHES = "OpSelectionMerge %join None\nOpBranchConditional %c %then %join\n%then = OpLabel\n"
JOIN = "OpBranch %join\n%join = OpLabel\n"
WAYS = {
    "select": "%p = OpSelect %{0} %c %a %b",
    "phi": BRANCHES + JOIN + "%p = OpPhi %{0} %a %then %b %main_entry",
    "local": f"OpStore %local %b\n{BRANCHES}OpStore %local %a\n{JOIN}%p = OpLoad %{{0}} %local",
    "call": "%p = OpFunctionCall %{0} %pick %c %a %b",
}
each_way = pytest.mark.parametrize("way", WAYS)


def choosing(way, of_type, made, used):
    return CHOOSING.format(of_type=of_type, made=made, way=WAYS[way].format(of_type), used=used)


@pytest.mark.parametrize("case", [cases.with_untyped_pointers(level, 2) for level in (1, 2, 3)], ids=str)
def test_generated_program(case, runner):
    case.check(lambda module: spirula.build(module, target_env=case.env).binary, runner)


@each_way
def test_a_choice_is_read_as_other_types(legalized, way):
    made = """
        %a = OpUntypedAccessChainKHR %Any %Io %io %u0 %u2
        %b = OpUntypedAccessChainKHR %Any %Io %other %u0 %i
    """
    used = """
        %pair = OpLoad %v2uint %p
        %second = OpUntypedAccessChainKHR %Any %v2float %p %u1
        OpStore %second %f1
        %sum = OpAtomicIAdd %uint %second %u1 %u0 %u1
        %old = OpCompositeExtract %uint %pair 1
        write 0 %old
        write 1 %sum
    """
    outcome = legalized(UNTYPED + choosing(way, "Any", made, used))
    assert outcome.run([1, 0, 5, 6], b1=[7, 8, 9, 10]) == [6, 0x3F800000, 5, 0x3F800001]
    assert outcome.run([2, 0, 5, 6], b1=[7, 8, 9, 10]) == [10, 0x3F800000, 5, 6]


WALK = """
%main = function %void ()
%n = read 0
%first = OpUntypedAccessChainKHR %Any %Io %other %u0 %u1
OpBranch %loop
%loop = OpLabel
%p = OpPhi %Any %first %main_entry %next %loop
%trip = OpPhi %uint %u0 %main_entry %trips %loop
%next = {step}
%trips = OpIAdd %uint %trip %u1
%again = OpULessThan %bool %trips %n
OpLoopMerge %done %loop None
OpBranchConditional %again %loop %done
%done = OpLabel
%found = OpLoad %uint %next
write 0 %found
OpReturn
end
"""


@pytest.mark.parametrize("step", ["AccessChainKHR %Any %Words", "PtrAccessChainKHR %Any %uint"])
def test_a_loop_walks_along_an_array(legalized, step):
    outcome = legalized(UNTYPED + WALK.format(step=f"OpUntyped{step} %p %u2"))
    assert outcome.run([3], b1=list(range(10, 20))) == [17]


def test_a_loop_that_takes_a_new_view_on_each_trip_is_refused(refused):
    sketch = UNTYPED + WALK.format(step="OpUntypedAccessChainKHR %Any %v2uint %p %u1")
    assert refused(sketch).rule == "too-many-places"


def test_a_typed_parameter_gets_an_untyped_buffer(legalized):
    outcome = legalized(f"""{UNTYPED}
        %main = function %void ()
        %r = OpFunctionCall %void %last %other
        %s = OpFunctionCall %void %last %io
        OpReturn
        end
        %last = function %void DontInline (%buffer: %StorageBuffer_Io)
        %length = OpArrayLength %uint %buffer 0
        %index = OpISub %uint %length %u1
        %from = OpAccessChain %StorageBuffer_uint %buffer %u0 %index
        %to = OpAccessChain %StorageBuffer_uint %io %u0 %length
        %is_other = OpIEqual %bool %length %u2
        %either = OpSelect %StorageBuffer_uint %is_other %to %from
        OpCopyMemory %either %from
        OpReturn
        end
    """)
    assert outcome.run([1, 2, 3, 4], b1=[7, 8]) == [1, 2, 8, 4]


def test_comparing_two_views_of_one_buffer_is_refused(refused):
    made = "%a = OpUntypedAccessChainKHR %Any %Io %other %u0 %i\n%b = OpUntypedAccessChainKHR %Any %Io %other %u0"
    used = "%same = OpPtrEqual %bool %p %a\n%n = OpSelect %uint %same %u1 %u0\nwrite 0 %n"
    assert refused(UNTYPED + choosing("select", "Any", made, used)).rule == "pointer-use"


def slots(array):
    return f"""
        %a = OpUntypedAccessChainKHR %Slot {array} %heap %u7
        %b = OpUntypedAccessChainKHR %Slot {array} %heap %u9
    """


IN_HEAPS = {
    "slot of an image": (
        "Slot",
        slots("%Images"),
        "%image = OpLoad %Counts %p\n%texel = OpImageRead %v4uint %image %origin\nOpImageWrite %image %origin %texel",
    ),
    "slot of an atomic": (
        "Slot",
        slots("%Images"),
        "%t = OpUntypedImageTexelPointerEXT %Texel %Counts %p %origin %u0\n%x = OpAtomicIAdd %uint %t %u1 %u0 %u1",
    ),
    "slot of a buffer": (
        "Slot",
        slots("%Buffers"),
        "%data = OpBufferPointerEXT %Any %p\n%w = OpUntypedAccessChainKHR %Any %Io %data %u0 %u1\nOpStore %w %u1",
    ),
    "buffer": (
        "Any",
        re.sub(r"%([ab]) = (.*)", r"%slot_\1 = \2\n%\1 = OpBufferPointerEXT %Any %slot_\1", slots("%Buffers")),
        "%n = OpUntypedArrayLengthKHR %uint %Io %p 0\n%w = OpUntypedAccessChainKHR %Any %Words %p %u1\nOpStore %w %n",
    ),
    "texel": (
        "Texel",
        re.sub(
            r"%([ab]) = (.*)",
            r"%slot_\1 = \2\n%\1 = OpUntypedImageTexelPointerEXT %Texel %Counts %slot_\1 %origin %u0",
            slots("%Images"),
        ),
        "%x = OpAtomicIAdd %uint %p %u1 %u0 %u1",
    ),
}


@each_way
@pytest.mark.parametrize("what", IN_HEAPS)
def test_a_choice_in_a_heap_is_a_choice_of_index(legalized, way, what):
    sketch = HEAP + choosing(way, *IN_HEAPS[what])
    assert what == "texel" or "OpSwitch" not in legalized(sketch, "vulkan1.3").text
    for word, index in [("%u1", "%uint_7"), ("%u2", "%uint_9")]:
        legal = legalized(sketch.replace("read 0", f"OpCopyObject %uint {word}"), "vulkan1.3").binary
        text = oracles.disassemble(spirula.optimize(legal, target_env="vulkan1.3", inline="all"))
        assert set(re.findall(r"OpUntypedAccessChainKHR %\w+UniformConstant %\w+ %\w+ (%\w+)", text)) == {index}
