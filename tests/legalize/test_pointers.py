"""Pointers in every place that they may not be, checked by running the result."""

import re

import pytest

import spirula
from support import sketches, vkdraw

BOTH_VERSIONS = pytest.mark.parametrize("env", ["vulkan1.1", "vulkan1.2"])
FLAG = "%word = read 0\n%flag = OpINotEqual %bool %word %u0"


def either(ending):
    """A main in which `%p` points to `%a` (10) if word 0 is set, else to `%b` (20)."""
    return f"""
        %main = function %void ()
        %a = OpVariable %Function_uint Function %u10
        %b = OpVariable %Function_uint Function %u20
        {FLAG}
        %p = OpSelect %Function_uint %flag %a %b
        {ending}
        %a_now = OpLoad %uint %a
        %b_now = OpLoad %uint %b
        write 1 %a_now
        write 2 %b_now
        OpReturn
        end"""


INCREMENT = "%old = OpLoad %uint %p\n%new = OpIAdd %uint %old %u1\nOpStore %p %new"
COUNT = "%next = OpIAdd %uint %i %u1\n%more = OpULessThan %bool %next %u3"
LOOPS = {
    "one-block": f"""%i = OpPhi %uint %u0 %main_entry %next %loop
        {INCREMENT}\n{COUNT}
        OpLoopMerge %done %loop None
        OpBranchConditional %more %loop %done""",
    "continue": f"""%i = OpPhi %uint %u0 %main_entry %next %latch
        OpLoopMerge %done %latch None
        OpBranch %latch
        %latch = OpLabel
        {INCREMENT}\n{COUNT}
        OpBranchConditional %more %loop %done""",
    "header": f"""%i = OpPhi %uint %u0 %main_entry %next %latch
        {INCREMENT}\n{COUNT}
        OpLoopMerge %done %latch None
        OpBranchConditional %more %body %done
        %body = OpLabel
        OpBranch %latch
        %latch = OpLabel
        OpBranch %loop""",
}


@pytest.mark.parametrize("loop", LOOPS)
def test_branches_fit_into_any_part_of_a_loop(legalized, loop):
    result = legalized(either(f"OpBranch %loop\n%loop = OpLabel\n{LOOPS[loop]}\n%done = OpLabel"))
    assert result.run([1, 0, 0]) == [1, 13, 20]
    assert result.run([0, 0, 0]) == [0, 10, 23]


def test_copy_between_two_chosen_pointers(legalized):
    result = legalized(either("%q = OpSelect %Function_uint %flag %b %a\nOpCopyMemory %p %q Aligned 4"))
    assert result.run([1, 0, 0]) == [1, 20, 20]
    assert result.run([0, 0, 0]) == [0, 10, 10]


def test_atomic_in_a_callee_that_gets_a_local_and_a_buffer(legalized):
    callee = """%count = function %uint DontInline (%at: %Function_uint)
        %was = OpAtomicIAdd %uint %at %u1 %u0 %u5
        %swapped = OpAtomicCompareExchange %uint %at %u1 %u0 %u0 %u99 %u25
        OpReturnValue %was
        end"""
    calls = """%shared = OpAccessChain %StorageBuffer_uint %io %u0 %u3
        %x = OpFunctionCall %uint %count %p
        %y = OpFunctionCall %uint %count %shared"""
    result = legalized(callee + either(calls))
    assert result.run([1, 0, 0, 7]) == [1, 15, 20, 12]
    assert result.run([0, 0, 0, 20]) == [0, 10, 99, 99]
    assert result.text.count("OpAtomicIAdd") == 1


def test_float_atomic_on_a_local_fuses_with_nothing(legalized):
    result = legalized("""OpCapability AtomicFloat32AddEXT
        OpExtension "SPV_EXT_shader_atomic_float_add"
        %add = function %void (%at: %StorageBuffer_float, %factor: %float)
        %square = OpFMul %float %factor %factor
        %was = OpAtomicFAddEXT %float %at %u1 %u0 %square
        OpReturn
        end
        %main = function %void ()
        %sum = OpVariable %Function_float Function %f1
        %call = OpFunctionCall %void %add %sum %f3
        %total = OpLoad %float %sum
        %whole = OpConvertFToU %uint %total
        write 0 %whole
        OpReturn
        end""")
    assert result.run([0]) == [10]
    assert re.search(r"OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFAdd", result.text)


def test_a_volatile_load_is_volatile_for_every_choice(legalized):
    result = legalized(either("%seen = OpLoad %uint %p Volatile"))
    assert len(re.findall(r"OpLoad %uint %\w+ Volatile", result.text)) == 2


@pytest.mark.parametrize("missing", ["OpConstantNull", "OpUndef"])
def test_missing_pointer_on_a_path_that_never_uses_it(legalized, missing):
    guarded = """%q = OpSelect %Function_uint %flag %a %none
        OpSelectionMerge %after None
        OpBranchConditional %flag %use %after
        %use = OpLabel
        OpStore %q %u1
        OpBranch %after
        %after = OpLabel"""
    result = legalized(f"%none = {missing} %Function_uint" + either(guarded))
    assert result.run([1, 0, 0]) == [1, 1, 20]
    assert result.run([0, 0, 0]) == [0, 10, 20]
    assert "OpSwitch" not in result.text


def test_pointer_walks_an_array_until_it_equals_the_end(legalized):
    result = legalized("""%Row = OpTypeArray %uint %u4
        %row_values = OpConstantComposite %Row %u1 %u20 %u300 %u4000
        %null = OpConstantNull %Function_uint
        %main = function %void ()
        %row = OpVariable %Function_Row Function %row_values
        %count = read 0
        %first = OpAccessChain %Function_uint %row %i0
        %last = OpPtrAccessChain %Function_uint %first %count
        OpBranch %loop
        %loop = OpLabel
        %p = OpPhi %Function_uint %first %main_entry %q %body
        %seen = OpPhi %Function_uint %null %main_entry %p %body
        %sum = OpPhi %uint %u0 %main_entry %total %body
        %more = OpPtrNotEqual %bool %p %last
        OpLoopMerge %done %body None
        OpBranchConditional %more %body %done
        %body = OpLabel
        %value = OpLoad %uint %p
        %total = OpIAdd %uint %sum %value
        %q = OpPtrAccessChain %Function_uint %p %i1
        OpBranch %loop
        %done = OpLabel
        %is_empty = OpPtrEqual %bool %seen %null
        %empty = OpSelect %uint %is_empty %u1 %u0
        %distance = OpPtrDiff %uint %p %first
        write 0 %sum
        write 1 %empty
        write 2 %distance
        OpReturn
        end""")
    assert result.run([3, 9, 9]) == [321, 0, 3]
    assert result.run([0, 9, 9]) == [0, 1, 0]


def test_pointer_to_a_local_kept_in_a_private_variable(legalized):
    callees = """%kept = OpVariable %Private_Function_uint Private
        %keep = function %void DontInline (%what: %Function_uint)
        OpStore %kept %what
        OpReturn
        end
        %clear = function %void DontInline ()
        %where = OpLoad %Function_uint %kept
        OpStore %where %u0
        OpReturn
        end"""
    result = legalized(callees + either("%x = OpFunctionCall %void %keep %p\n%y = OpFunctionCall %void %clear"))
    assert result.run([1, 0, 0]) == [1, 0, 20]
    assert result.run([0, 0, 0]) == [0, 10, 0]


def test_callee_stores_a_pointer_through_a_parameter(legalized):
    result = legalized(f"""
        %aim = function %void DontInline (%out: %Function_Function_uint, %at: %Function_uint)
        OpStore %out %at
        OpReturn
        end
        %main = function %void ()
        %a = OpVariable %Function_uint Function %u10
        %b = OpVariable %Function_uint Function %u20
        %h = OpVariable %Function_Function_uint Function
        {FLAG}
        %x = OpFunctionCall %void %aim %h %a
        OpSelectionMerge %after None
        OpBranchConditional %flag %again %after
        %again = OpLabel
        %y = OpFunctionCall %void %aim %h %b
        OpBranch %after
        %after = OpLabel
        %p = OpLoad %Function_uint %h
        %value = OpLoad %uint %p
        write 0 %value
        OpReturn
        end""")
    assert [result.run([0]), result.run([1])] == [[10], [20]]
    assert " Private" not in result.text


def test_tags_never_have_relaxed_precision(legalized):
    decorations = "OpDecorate %held RelaxedPrecision\nOpDecorate %q RelaxedPrecision"
    holder = "%held = OpVariable %Private_Function_uint Private"
    ending = "OpStore %held %p\n%q = OpLoad %Function_uint %held\nOpStore %q %u1"
    result = legalized(f"{decorations}\n{holder}{either(ending)}")
    assert "RelaxedPrecision" not in result.text
    assert result.run([0, 0, 0]) == [0, 10, 1]


def test_function_returns_a_pointer_to_its_own_local(legalized):
    result = legalized("""
        %make = function %Function_uint DontInline ()
        %own = OpVariable %Function_uint Function %u7
        %old = OpLoad %uint %own
        %new = OpIAdd %uint %old %u1
        OpStore %own %new
        OpReturnValue %own
        end
        %main = function %void ()
        %first = OpFunctionCall %Function_uint %make
        %second = OpFunctionCall %Function_uint %make
        %value = OpLoad %uint %second
        write 0 %value
        OpReturn
        end""")
    assert result.run([0]) == [8]


def test_linked_list_of_locals(legalized):
    result = legalized("""OpTypeForwardPointer %Link Function
        %Node = OpTypeStruct %uint %Link
        %Link = OpTypePointer Function %Node
        %second_value = function %uint DontInline (%head: %Link)
        %next_at = OpAccessChain %Function_Link %head %u1
        %next = OpLoad %Link %next_at
        %value_at = OpAccessChain %Function_uint %next %u0
        %value = OpLoad %uint %value_at
        OpReturnValue %value
        end
        %main = function %void ()
        %one = OpVariable %Link Function
        %two = OpVariable %Link Function
        %first = OpCompositeConstruct %Node %u1 %two
        %second = OpCompositeConstruct %Node %u2 %one
        OpStore %one %first
        OpStore %two %second
        %x = OpFunctionCall %uint %second_value %one
        %y = OpFunctionCall %uint %second_value %two
        write 0 %x
        write 1 %y
        OpReturn
        end""")
    assert result.run([0, 0]) == [2, 1]


@BOTH_VERSIONS
@pytest.mark.parametrize("length", [3, 40])
def test_array_of_pointers_indexed_at_run_time(legalized, env, length):
    pointers = " ".join(["%a", "%b", "%in_buffer"][n % 3] for n in range(length))
    result = legalized(
        f"""%Table = OpTypeArray %Function_uint %u{length}
        %main = function %void ()
        %a = OpVariable %Function_uint Function %u10
        %b = OpVariable %Function_uint Function %u20
        %table = OpVariable %Function_Table Function
        %in_buffer = OpAccessChain %Function_uint %io %u0 %u1
        %all = OpCompositeConstruct %Table {pointers}
        OpStore %table %all
        %n = read 0
        %slot = OpAccessChain %Function_Function_uint %table %n
        %p = OpLoad %Function_uint %slot
        %value = OpLoad %uint %p
        write 0 %value
        OpReturn
        end""",
        env,
    )
    assert [result.run([n, 30])[0] for n in range(3)] == [10, 20, 30]


@BOTH_VERSIONS
def test_whole_struct_moves_between_a_buffer_and_its_plain_twin(legalized, env):
    result = legalized(
        f"""{sketches.bound("%data")}
        OpDecorate %StoredPair ArrayStride 8
        OpDecorate %Stored Block
        OpMemberDecorate %Stored 0 Offset 0
        OpMemberDecorate %Stored 1 Offset 16
        %StoredPair = OpTypeArray %uint %u2
        %Stored = OpTypeStruct %StoredPair %uint
        %Pair = OpTypeArray %uint %u2
        %Plain = OpTypeStruct %Pair %bool
        %data = OpVariable %StorageBuffer_Stored StorageBuffer
        %flip = function %uint DontInline (%it: %Function_Plain)
        %old = OpLoad %Plain %it
        %was = OpCompositeExtract %bool %old 1
        %now = OpLogicalNot %bool %was
        %new = OpCompositeInsert %Plain %now %old 1
        OpStore %it %new
        %second = OpCompositeExtract %uint %old 0 1
        OpReturnValue %second
        end
        %main = function %void ()
        %got = OpFunctionCall %uint %flip %data
        %flag_at = OpAccessChain %StorageBuffer_uint %data %u1
        %flag = OpLoad %uint %flag_at
        write 0 %got
        write 1 %flag
        OpReturn
        end""",
        env,
    )
    assert result.run([0, 0], b1=[5, 0, 6, 0, 0]) == [6, 1]
    assert result.run([0, 9], b1=[5, 0, 7, 0, 44]) == [7, 0]


def test_cast_to_the_first_member_and_to_another_scalar(legalized):
    result = legalized("""%Inner = OpTypeStruct %float %uint
        %Outer = OpTypeStruct %Inner
        %main = function %void ()
        %outer = OpVariable %Function_Outer Function
        %first = OpBitcast %Function_float %outer
        OpStore %first %f1
        %bits_at = OpBitcast %Function_uint %first
        %bits = OpLoad %uint %bits_at
        write 0 %bits
        OpReturn
        end""")
    assert result.run([0]) == [0x3F800000]


def test_local_with_a_buffers_layout_gets_a_plain_type(legalized):
    result = legalized(
        f"""{sketches.bound("%data")}
        OpMemberDecorate %Pair 0 Offset 0
        OpMemberDecorate %Pair 1 Offset 8
        OpMemberDecorate %Data 0 Offset 0
        OpDecorate %Data Block
        OpDecorate %Row ArrayStride 4
        %Pair = OpTypeStruct %uint %uint
        %Data = OpTypeStruct %Pair
        %Row = OpTypeArray %uint %u2
        %start = OpConstantComposite %Pair %u3 %u4
        %data = OpVariable %StorageBuffer_Data StorageBuffer
        %kept = OpVariable %Private_Pair Private %start
        %row = OpVariable %Workgroup_Row Workgroup
        %second = function %uint DontInline (%pair: %Function_Pair)
        %at = OpAccessChain %Function_uint %pair %u1
        %value = OpLoad %uint %at
        OpReturnValue %value
        end
        %main = function %void ()
        %local = OpVariable %Function_Pair Function
        %stored = OpAccessChain %StorageBuffer_Pair %data %u0
        OpCopyMemory %local %stored
        %x = OpFunctionCall %uint %second %local
        %whole = OpLoad %Pair %kept
        OpStore %local %whole
        %y = OpFunctionCall %uint %second %local
        %cell = OpAccessChain %Workgroup_uint %row %u0
        OpStore %cell %y
        write 0 %x
        write 1 %y
        OpReturn
        end""",
    )
    assert result.run([0, 0], b1=[1, 0, 2]) == [2, 4]


def test_read_only_choice_gets_no_store(legalized):
    result = legalized("""OpDecorate %Push Block
        OpMemberDecorate %Push 0 Offset 0
        %Push = OpTypeStruct %uint
        %push = OpVariable %PushConstant_Push PushConstant
        %main = function %void ()
        %h = OpVariable %Function_Function_uint Function
        %constant = OpAccessChain %Function_uint %push %u0
        %result = OpAccessChain %Function_uint %io %u0 %u0
        OpStore %h %constant
        %from = OpLoad %Function_uint %h
        %value = OpLoad %uint %from
        OpStore %h %result
        %to = OpLoad %Function_uint %h
        OpStore %to %value
        OpReturn
        end""")
    assert result.run([0], push=[77]) == [77]


def test_variable_pointers_stay_while_others_are_fixed(legalized):
    callee = """OpCapability VariablePointers
        %set = function %void DontInline (%target: %StorageBuffer_uint)
        OpStore %target %u5
        OpReturn
        end"""
    ending = """%x = OpAccessChain %StorageBuffer_uint %io %u0 %u3
        %y = OpAccessChain %StorageBuffer_uint %io %u0 %u4
        %z = OpSelect %StorageBuffer_uint %flag %x %y
        %call = OpFunctionCall %void %set %z
        OpStore %p %u1"""
    result = legalized(callee + either(ending))
    assert result.run([0, 0, 0, 0, 0]) == [0, 10, 1, 0, 5]
    assert "OpSelect %_ptr_StorageBuffer_uint" in result.text
    assert "OpFunctionParameter %_ptr_StorageBuffer_uint" in result.text


def test_variable_pointer_merged_with_a_local(legalized):
    ending = """%x = OpAccessChain %StorageBuffer_uint %io %u0 %u3
        %y = OpAccessChain %StorageBuffer_uint %io %u0 %u4
        %z = OpSelect %StorageBuffer_uint %flag %x %y
        OpSelectionMerge %after None
        OpBranchConditional %flag %other %after
        %other = OpLabel
        OpBranch %after
        %after = OpLabel
        %q = OpPhi %Function_uint %p %main_entry %z %other
        OpStore %q %u1"""
    result = legalized("OpCapability VariablePointers" + either(ending))
    assert result.run([0, 0, 0, 0, 0]) == [0, 10, 1, 0, 0]
    assert result.run([1, 0, 0, 0, 0]) == [1, 10, 20, 1, 0]


def test_physical_pointer_given_to_a_function_parameter(legalized):
    result = legalized("""OpCapability PhysicalStorageBufferAddresses
        OpMemoryModel PhysicalStorageBuffer64 GLSL450
        %set = function %void DontInline (%target: %Function_uint)
        OpStore %target %u5
        OpReturn
        end
        %main = function %void ()
        %low = read 0
        %address = OpCompositeConstruct %v2uint %low %low
        %far = OpBitcast %PhysicalStorageBuffer_uint %address
        %call = OpFunctionCall %void %set %far
        OpReturn
        end""")
    assert "OpStore %target %uint_5 Aligned 4" in result.text


def test_entry_points_that_share_a_holder_keep_their_own_resources(legalized):
    def entry(name, buffer):
        return f"""%{name} = function %void ()
            OpStore %current {buffer}
            %{name}_call = OpFunctionCall %void %fill
            OpReturn
            end"""

    result = legalized(f"""OpEntryPoint GLCompute %main "main" %io %current
        OpEntryPoint GLCompute %other "other" %extra %current
        OpExecutionMode %main LocalSize 1 1 1
        OpExecutionMode %other LocalSize 1 1 1
        {sketches.bound("%extra")}
        %extra = OpVariable %StorageBuffer_Io StorageBuffer
        %current = OpVariable %Private_StorageBuffer_Io Private
        %fill = function %void ()
        %buffer = OpLoad %StorageBuffer_Io %current
        %first = OpAccessChain %StorageBuffer_uint %buffer %u0 %u0
        OpStore %first %u5
        OpReturn
        end
        {entry("main", "%io")}
        {entry("other", "%extra")}""")
    assert re.findall(r'OpEntryPoint .*" (.*)', result.text) == ["%io", "%extra"]
    assert result.run([0]) == [5]


@pytest.mark.parametrize("ending", ["OpTerminateInvocation", "OpKill", "OpDemoteToHelperInvocation\nOpReturn"])
def test_fragment_keeps_the_store_before_it_ends(legalized, ending):
    result = legalized(
        f"""OpCapability DemoteToHelperInvocation
        OpDecorate %position BuiltIn FragCoord
        %position = OpVariable %Input_v4float Input
        %stop_if_odd = function %void DontInline (%mark: %Function_uint, %n: %uint)
        OpStore %mark %u77
        %bit = OpBitwiseAnd %uint %n %u1
        %is_odd = OpINotEqual %bool %bit %u0
        OpSelectionMerge %even None
        OpBranchConditional %is_odd %odd %even
        %odd = OpLabel
        {ending}
        %even = OpLabel
        OpReturn
        end
        %main = function %void ()
        %xyzw = OpLoad %v4float %position
        %x = OpCompositeExtract %float %xyzw 0
        %pixel = OpConvertFToU %uint %x
        %mine = OpAccessChain %StorageBuffer_uint %io %u0 %pixel
        %call = OpFunctionCall %void %stop_if_odd %mine %pixel
        OpStore %mine %u1
        OpReturn
        end""",
        "vulkan1.3",
        "Fragment",
    )
    assert vkdraw.draw(result.binary, 4, [0] * 5) == [1, 77, 1, 77, 0]


def test_an_atomic_on_an_output_that_invocations_share_is_not_made_plain():
    sketch = """OpCapability Tessellation
        OpDecorate %total Location 0
        OpDecorate %total Patch
        %total = OpVariable %Output_uint Output
        %count = function %uint DontInline (%p: %Workgroup_uint)
        %old = OpAtomicIAdd %uint %p %u1 %u0 %u1
        OpReturnValue %old
        end
        %main = function %void ()
        %was = OpFunctionCall %uint %count %total
        OpReturn
        end"""
    with pytest.raises(spirula.InputError, match="OpAtomicIAdd"):
        spirula.legalize(sketches.assemble(sketch, model="TessellationControl"), target_env="vulkan1.2")


def test_a_logical_pointer_passed_as_an_address_is_the_fault_of_the_input():
    module = sketches.assemble(
        """OpCapability PhysicalStorageBufferAddresses
        OpMemoryModel PhysicalStorageBuffer64 GLSL450
        %somewhere = OpConstantNull %v2uint
        %either = function %uint (%which: %bool, %a: %PhysicalStorageBuffer_uint, %b: %PhysicalStorageBuffer_uint)
        %chosen = OpSelect %PhysicalStorageBuffer_uint %which %a %b
        %value = OpLoad %uint %chosen Aligned 4
        OpReturnValue %value
        end
        %main = function %void ()
        %flag = read 0
        %is_set = OpINotEqual %bool %flag %u0
        %word = OpAccessChain %StorageBuffer_uint %io %u0 %u1
        %address = OpBitcast %PhysicalStorageBuffer_uint %somewhere
        %result = OpFunctionCall %uint %either %is_set %word %address
        write 2 %result
        OpReturn
        end"""
    )
    with pytest.raises(spirula.InputError, match="call-signature"):
        spirula.build(module, target_env="vulkan1.2", inline="all")


WAYS_TO_HAND_ON = {
    "pointer-argument-type": "%p = OpFunctionCall %Private_uint %same %whole",
    "return-type": "%p = OpFunctionCall %Private_uint %wrong",
    "phi-type": "OpBranch %next\n%next = OpLabel\n%p = OpPhi %Private_uint %whole %first",
    "store-type": "OpStore %holder %whole\n%p = OpLoad %Private_uint %holder",
    "load-type": "OpStore %pair_holder %whole\n%p = OpLoad %Private_uint %pair_holder",
}


@pytest.mark.parametrize("rule", WAYS_TO_HAND_ON)
def test_a_pointer_to_a_struct_cant_pass_for_one_to_a_number(rule):
    returned = "%whole" if rule == "return-type" else "%number"
    module = sketches.assemble(
        f"""%Pair = OpTypeStruct %uint %uint
        %whole = OpVariable %Private_Pair Private
        %number = OpVariable %Private_uint Private
        %same = function %Private_uint (%given: %Private_uint)
        OpReturnValue %given
        end
        %wrong = function %Private_uint ()
        OpReturnValue {returned}
        end
        %main = function %void ()
        %holder = OpVariable %Function_Private_uint Function
        %pair_holder = OpVariable %Function_Private_Pair Function
        OpBranch %first
        %first = OpLabel
        {WAYS_TO_HAND_ON[rule]}
        OpReturn
        end"""
    )
    with pytest.raises(spirula.InputError, match=rf"error\[{rule}\]"):
        spirula.legalize(module)
