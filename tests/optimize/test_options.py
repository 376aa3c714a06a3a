"""Each option of `spirula.optimize` does what it says, and no more."""

import functools
import pickle
import re

import pytest

import spirula
from spirula._core.ir.nodes import NOTHING, literal, unmark_shared_nodes
from spirula._core.optimize.options import SWEEPS
from support import cases, debuginfo, optfuzz, oracles, sketches
from support.commands import spirula as command
from support.generators import cfggen

ENV = "vulkan1.2"
BUFFERS = {"0.0": cases.WORDS}
UBERSHADER = """
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x_id = 4) in;
layout(constant_id = 0) const bool DOUBLES = false;
layout(constant_id = 1) const int COUNT = 3;
layout(constant_id = 2) const float SCALE = 1.0;
layout(constant_id = 3) const uint UNUSED = 9;
layout(binding = 1) uniform sampler2D idle;
shared uint cells[COUNT];
uint scaled(uint n) {
    for (uint i = 0; i < n; i++) io[8 + i] += io[i] * io[i + 1] + (io[i + 2] ^ n) / (io[i + 4] | 1);
    return uint(float(n) * SCALE);
}
void main() {
    uint dead = gl_WorkGroupID.x + UNUSED;
    [[unroll]] for (int i = 0; i < COUNT; i++) cells[i] = io[i];
    [[unroll]] for (int i = 0; i < 9; i++) io[15] = io[15] * 3 + io[i];
    if (DOUBLES) io[1] <<= 1;
    io[0] = scaled(cells[io[3]]) + scaled(io[0]) + scaled(io[2]);
}
"""
TWO_ENTRIES = f"""
OpEntryPoint GLCompute %first "first" %io %other
OpEntryPoint GLCompute %second "second" %io %other
OpExecutionMode %first LocalSize 1 1 1
OpExecutionMode %second LocalSize 2 1 1
{sketches.bound("%other")}
%other = OpVariable %StorageBuffer_Io StorageBuffer
%first = function %void ()
write 0 %u11
OpReturn
end
%second = function %void ()
%word = OpAccessChain %StorageBuffer_uint %other %u0 %u0
OpStore %word %u22
OpReturn
end
"""


@functools.cache
def ubershader(*flags):
    return sketches.glsl(UBERSHADER, "comp", ENV, *flags)


def optimized(module=None, **options):
    output = spirula.optimize(module or ubershader(), target_env=ENV, **options)
    assert oracles.validate(output, ENV) is None
    return output


def text(module=None, **options):
    return oracles.disassemble(optimized(module, **options), header=False, indent=False)


def spec_ids(**options):
    return sorted(int(number) for number in re.findall(r"SpecId (\d+)", text(**options)))


def test_levels():
    assert debuginfo.code_of(optimized(level="O0")) == debuginfo.code_of(ubershader())
    assert len(optimized(level="Os")) < len(optimized(level="O")) < len(optimized(inline="all"))
    assert optimized() == optimized(level="O")


def test_inline_modes():
    assert [text(inline=mode).count("OpFunctionCall") for mode in ("auto", "none", "all")] == [3, 3, 0]
    assert "OpFunctionCall" not in text(level="O0", inline="all")


def test_opaque_function_is_left_alone():
    output = text(inline="all", opaque=["scaled"])
    assert output.count("OpFunctionCall") == 3
    assert "OpFunctionParameter %_ptr_Function_uint" in output


def test_what_an_opaque_function_uses_stays_as_it_is():
    source = """
        int row;
        void choose(uint unused) { row = -1; }
        uint doubled(uint n) { return 2 * n; }
        void kept() { if (io[0] > 9) io[row] = doubled(3); }
        void main() { choose(1); kept(); }
    """
    binary = sketches.glsl(source)

    def opcodes_of_kept(module):
        return re.findall(r"Op\w+", re.search(r"%kept_ = .*?OpFunctionEnd", oracles.disassemble(module), re.S)[0])

    output = spirula.optimize(binary, opaque=["kept"])
    assert oracles.validate(output, ENV) is None
    assert opcodes_of_kept(output) == opcodes_of_kept(binary)


@pytest.mark.parametrize("name", SWEEPS)
def test_each_pass_works_alone_and_can_be_left_out(name, runner):
    modes = {"alone": [name], "left out": [other for other in SWEEPS if other != name]}
    modes = {mode: {"level": "O0", "passes": passes} for mode, passes in modes.items()}
    optfuzz.check_module(ubershader(), ENV, BUFFERS, runner, modes)
    for seed in range(6):
        optfuzz.check_module(cfggen.program(seed), ENV, None, None, modes)


def test_strip_debug():
    assert re.search("OpName|OpString|DebugLine", text(ubershader("-gVS")))
    assert not re.search(
        "OpName|OpMemberName|OpString|OpSource|Debug|non_semantic", text(ubershader("-gVS"), strip_debug=True)
    )
    assert "OpLine" in text(ubershader("-g"))
    assert "OpLine" not in text(ubershader("-g"), strip_debug=True)


def test_strip_nonsemantic_takes_printing_and_leaves_names():
    module = sketches.glsl('#extension GL_EXT_debug_printf : require\nvoid main() { debugPrintfEXT("%u", io[0]); }')
    assert "NonSemantic.DebugPrintf" in text(module, strip_debug=True)
    output = text(module, strip_nonsemantic=True)
    assert not re.search("NonSemantic|non_semantic|OpLoad", output)
    assert "OpName" in output


def test_each_entry_point_lists_what_it_uses():
    assert re.findall('OpEntryPoint .*" (.*)', text(sketches.assemble(TWO_ENTRIES))) == ["%io", "%other"]
    kept = text(sketches.assemble(TWO_ENTRIES), preserve_interface=True)
    assert re.findall('OpEntryPoint .*" (.*)', kept) == ["%io %other"] * 2


def test_entry_keeps_one_entry_point():
    output = text(sketches.assemble(TWO_ENTRIES), entry="second")
    assert not re.search("%first|LocalSize 1|%io\\b", output)
    assert "LocalSize 2" in output
    with pytest.raises(spirula.UsageError, match="first, second"):
        optimized(sketches.assemble(TWO_ENTRIES), entry="third")


def test_spec_freezes_only_those_constants(runner):
    by_name = {"DOUBLES": True, "SCALE": 2.0}
    assert optimized(spec=by_name) == optimized(spec={0: True, 2: 2.0})
    assert spec_ids(spec=by_name) == [1, 4]
    expected = runner.run(ubershader(), buffers=BUFFERS, spec={"0": 1, "1": 5, "2": 0x40000000})
    assert runner.run(optimized(spec=by_name), buffers=BUFFERS, spec={"1": 5}) == expected
    assert expected != runner.run(ubershader(), buffers=BUFFERS)


@pytest.mark.parametrize("seed", range(8))
def test_pruning_right_after_specializing_keeps_behaviour(seed, runner):
    """These programs branch on constants in every kind of construct."""
    modes = {"frozen": {"freeze_spec_constants": True}}
    optfuzz.check_module(cfggen.program(seed), ENV, cfggen.buffers(seed), runner, modes)


def test_call_that_specializing_switches_off_is_not_counted(runner):
    module = sketches.glsl("""
        layout(constant_id = 0) const bool TWICE = true;
        void work() { for (uint i = 0; i < io[0]; i++) io[8 + i] += io[i] * io[i + 1] / (io[i + 4] | 1); }
        void main() { work(); if (TWICE) work(); }
    """)
    assert [text(module, spec={0: twice}).count("OpFunctionCall") for twice in (True, False)] == [2, 0]
    once = optimized(module, spec={0: False})
    assert runner.run(once, buffers=BUFFERS) == runner.run(module, buffers=BUFFERS, spec={"0": 0})


def test_frozen_count_unrolls_and_sizes():
    output = text(spec={"COUNT": 5, 4: 2})
    assert "OpTypeArray %uint %COUNT" in output or "OpTypeArray %uint %int_5" in output
    assert "Unroll" not in output
    assert spirula.reflect(optimized(spec={4: 2})).entry_points[0].local_size == (2, 1, 1)


def test_spec_defaults_and_freezing_all(runner):
    assert "%SCALE = OpSpecConstant %float 3" in text(spec_defaults={"SCALE": 3.0})
    frozen = optimized(spec_defaults={"SCALE": 3.0}, freeze_spec_constants=True)
    assert "Spec" not in oracles.disassemble(frozen)
    assert runner.run(frozen, buffers=BUFFERS) == runner.run(ubershader(), buffers=BUFFERS, spec={"2": 0x40400000})


def test_value_that_breaks_the_module_is_blamed():
    with pytest.raises(spirula.InputError, match="specialization constants"):
        optimized(spec={"COUNT": 0})


def test_preserve_options():
    assert 3 not in spec_ids()
    assert 3 in spec_ids(preserve_spec_constants=True)
    assert not re.search("%idle|WorkgroupId", text())
    assert re.findall("Binding 1|WorkgroupId", text(preserve_bindings=True)) == ["Binding 1"]
    assert "WorkgroupId" in text(preserve_interface=True)


def test_specializer_agrees_with_optimize(runner):
    specializer = pickle.loads(pickle.dumps(spirula.Specializer(ubershader(), target_env=ENV)))
    for spec in ({"COUNT": 2, "UNUSED": 1}, {"DOUBLES": True}):
        output = specializer.specialize(spec)
        assert oracles.validate(output, ENV) is None
        assert runner.run(output, buffers=BUFFERS) == runner.run(optimized(spec=spec), buffers=BUFFERS)


@pytest.mark.parametrize(
    "options", [{"level": "O3"}, {"inline": "some"}, {"passes": ["magic"]}, {"spec": {"MISSING": 1}}, {"spec": {77: 1}}]
)
def test_wrong_value_is_a_usage_error(options):
    with pytest.raises(spirula.UsageError):
        optimized(**options)


def test_invalid_input_is_refused():
    with pytest.raises(spirula.InputError):
        optimized(sketches.assemble("%main = function %void ()\nwrite 0 %f1\nOpReturn\nend"))


@pytest.mark.parametrize(
    ("flag", "shown"), [("--validate-after-all", ""), ("--print-all", "OpFunctionEnd"), ("--time-report", "adce")]
)
def test_diagnostic_flags_do_not_change_the_output(flag, shown):
    outcome = command("opt", "-O", flag, "--target-env", ENV, "-", "-o", "-", stdin=ubershader())
    assert (outcome.status, outcome.data) == (0, optimized())
    assert shown in outcome.err


def test_nodes_that_modules_share_are_left_unmarked():
    """A mark left on one would mean something else to the next module."""
    unmark_shared_nodes()
    optimized(ubershader("-gVS"), inline="all")
    assert not any(node.mark for node in [NOTHING, *map(literal, range(512))])


@pytest.mark.parametrize("env", ["vulkan1.1", "vulkan1.2"])
def test_a_struct_that_is_stored_as_its_twin(runner, env):
    sketch = """
        %Mine = OpTypeArray %uint %u2
        %Yours = OpTypeArray %uint %u2
        %Held = OpTypeStruct %Mine
        %Stored = OpTypeStruct %Yours
        %main = function %void ()
        %local = OpVariable %Function_Held Function
        %x = read 1
        %pair = OpCompositeConstruct %Yours %u3 %x
        %twin = OpCompositeConstruct %Stored %pair
        OpStore %local %twin
        %whole = OpLoad %Held %local
        %y = OpCompositeExtract %uint %whole 0 1
        write 0 %y
        OpReturn
        end"""
    optimized = spirula.optimize(sketches.assemble(sketch, env), target_env=env, relax_struct_store=True)
    assert oracles.validate(optimized, env) is None
    assert runner.run(optimized, buffers={"0.0": [0, 9]})["0.0"] == [9, 9]


def test_a_misread_array_of_blocks_that_folding_reveals_is_the_fault_of_the_input():
    sketch = """OpCapability UntypedPointersKHR
        OpCapability VariablePointers
        OpExtension "SPV_KHR_untyped_pointers"
        OpDecorate %blocks DescriptorSet 0
        OpDecorate %blocks Binding 1
        %Untyped = OpTypeUntypedPointerKHR StorageBuffer
        %Blocks = OpTypeArray %Io %u2
        %blocks = OpUntypedVariableKHR %Untyped StorageBuffer %Blocks
        %set = function %void (%given: %Untyped)
        %word = OpUntypedAccessChainKHR %Untyped %Io %given %u0 %u1
        OpStore %word %u7
        OpReturn
        end
        %main = function %void ()
        %call = OpFunctionCall %void %set %blocks
        OpReturn
        end"""
    binary = sketches.assemble(sketch, "spv1.6")
    assert oracles.validate(binary, "spv1.6") is None
    with pytest.raises(spirula.InputError, match="once its operands are worked out"):
        spirula.optimize(binary)


@pytest.mark.parametrize("making", ["OpLoad %Private_uint %holder", "OpCompositeExtract %Private_uint %pair 0"])
def test_a_relaxed_pointer_is_not_used_directly_once_its_call_is_inlined(making):
    module = sketches.assemble(
        f"""%Pair = OpTypeStruct %Private_uint %Private_uint
        %pair = OpUndef %Pair
        %holder = OpVariable %Private_Private_uint Private
        %get = function %uint (%given: %Private_uint)
        %value = OpLoad %uint %given
        OpReturnValue %value
        end
        %main = function %void ()
        %pointer = {making}
        %result = OpFunctionCall %uint %get %pointer
        write 0 %result
        OpReturn
        end"""
    )
    optimized = spirula.optimize(module, target_env="spv1.6", relax_logical_pointer=True)
    assert oracles.validate(optimized, "spv1.6", "--relax-logical-pointer") is None


def relaxed_call(declarations, pointer_type, body, pointer):
    """The pointer goes to a function with this body by way of a variable."""
    return sketches.assemble(
        f"""{declarations}
        %holder = OpVariable %Private_{pointer_type} Private
        %use = function %void (%given: %{pointer_type})
        {body}
        OpReturn
        end
        %main = function %void ()
        {pointer}
        %loaded = OpLoad %{pointer_type} %holder
        %call = OpFunctionCall %void %use %loaded
        OpReturn
        end"""
    )


def test_a_relaxed_pointer_to_a_ray_query_goes_through_an_access_chain():
    head = 'OpCapability RayQueryKHR\nOpExtension "SPV_KHR_ray_query"\n%Query = OpTypeRayQueryKHR'
    module = relaxed_call(head, "Private_Query", "OpRayQueryTerminateKHR %given", "")
    optimized = spirula.optimize(module, target_env="spv1.6", relax_logical_pointer=True)
    assert oracles.validate(optimized, "spv1.6", "--relax-logical-pointer") is None


def test_a_store_that_turns_out_to_reach_a_uniform_block_is_the_fault_of_the_input():
    head = """OpDecorate %Block Block
        OpMemberDecorate %Block 0 Offset 0
        OpDecorate %block DescriptorSet 0
        OpDecorate %block Binding 1
        %Block = OpTypeStruct %uint
        %block = OpVariable %Uniform_Block Uniform"""
    pointer = "%member = OpAccessChain %Uniform_uint %block %u0\nOpStore %holder %member"
    module = relaxed_call(head, "Uniform_uint", "OpStore %given %u7", pointer)
    with pytest.raises(spirula.InputError, match="once its operands are worked out"):
        spirula.optimize(module, target_env="vulkan1.2", relax_logical_pointer=True)


def test_returns_are_not_merged_through_a_variable_that_would_have_a_layout():
    sketch = """OpCapability UntypedPointersKHR
        OpCapability VariablePointers
        OpExtension "SPV_KHR_untyped_pointers"
        OpDecorate %Strided ArrayStride 4
        %Strided = OpTypeUntypedPointerKHR StorageBuffer
        %pick = function %Strided (%is_first: %bool)
        %first = OpUntypedAccessChainKHR %Strided %Io %io %u0 %u1
        %second = OpUntypedAccessChainKHR %Strided %Io %io %u0 %u2
        OpSelectionMerge %late None
        OpBranchConditional %is_first %early %late
        %early = OpLabel
        OpReturnValue %first
        %late = OpLabel
        OpReturnValue %second
        end
        %main = function %void ()
        %picked = OpFunctionCall %Strided %pick %true
        OpStore %picked %u7
        OpReturn
        end"""
    binary = sketches.assemble(sketch, "vulkan1.2")
    with pytest.raises(spirula.InputError, match="can't be merged"):
        spirula.optimize(binary, target_env="vulkan1.2", level="O0", passes=["merge-returns"])


def test_relaxed_pointers_are_no_leave_to_merge_returns_through_a_stored_image():
    sketch = """OpDecorate %texture DescriptorSet 0
        OpDecorate %texture Binding 1
        %texture = OpVariable %UniformConstant_Texture UniformConstant
        %pick = function %Texture (%given: %Texture)
        OpSelectionMerge %late None
        OpBranchConditional %true %early %late
        %early = OpLabel
        OpReturnValue %given
        %late = OpLabel
        OpReturnValue %given
        end
        %main = function %void ()
        %image = OpLoad %Texture %texture
        %picked = OpFunctionCall %Texture %pick %image
        OpReturn
        end"""
    binary = sketches.assemble(sketch, "vulkan1.2")
    with pytest.raises(spirula.InputError, match="can't be merged"):
        spirula.optimize(
            binary, target_env="vulkan1.2", level="O0", passes=["merge-returns"], relax_logical_pointer=True
        )


def test_a_null_pointer_stays_behind_its_copy():
    module = sketches.assemble(
        """%null = OpConstantNull %Private_uint
        %main = function %void ()
        %copy = OpCopyObject %Private_uint %null
        %value = OpLoad %uint %copy
        write 0 %value
        OpReturn
        end"""
    )
    optimized = spirula.optimize(module, target_env="spv1.6", relax_logical_pointer=True)
    assert oracles.validate(optimized, "spv1.6", "--relax-logical-pointer") is None


def test_a_constant_that_only_decorates_a_label_stays():
    kernel = """OpCapability Kernel
        OpCapability SpecConditionalINTEL
        OpExtension "SPV_INTEL_function_variants"
        OpMemoryModel Logical OpenCL
        OpEntryPoint Kernel %main "main"
        OpDecorate %entry ConditionalINTEL %wanted
        %bool = OpTypeBool
        %wanted = OpSpecConstantTrue %bool
        %void = OpTypeVoid
        %Main = OpTypeFunction %void
        %main = OpFunction %void None %Main
        %entry = OpLabel
        OpReturn
        OpFunctionEnd"""
    binary = oracles.assemble(kernel, "spv1.6")
    assert oracles.validate(spirula.optimize(binary), "spv1.6") is None
    for prune_only in (False, True):
        assert oracles.validate(spirula.Specializer(binary).specialize({}, prune_only=prune_only), "spv1.6") is None


def test_an_interpolant_may_become_a_loaded_pointer_before_hlsl_legalization():
    module = sketches.assemble(
        """OpCapability InterpolationFunction
        %glsl = OpExtInstImport "GLSL.std.450"
        OpDecorate %given Location 0
        OpDecorate %colour Location 0
        %given = OpVariable %Input_float Input
        %colour = OpVariable %Output_float Output
        %Holder = OpTypePointer Function %Input_float
        %main = function %void ()
        %holder = OpVariable %Holder Function
        OpStore %holder %given
        %held = OpLoad %Input_float %holder Volatile
        %copy = OpCopyObject %Input_float %held
        %value = OpExtInst %float %glsl InterpolateAtCentroid %copy
        OpStore %colour %value
        OpReturn
        end""",
        model="Fragment",
    )
    optimized = spirula.optimize(module, target_env=ENV, before_hlsl_legalization=True)
    assert "OpCopyObject" not in oracles.disassemble(optimized)
    assert oracles.validate(spirula.legalize(optimized, target_env=ENV), ENV) is None


@pytest.mark.parametrize(
    "options", [{"level": "O0", "inline": "all"}, {"disable": ["dead-globals"], "inline": "all"}, {}]
)
def test_a_block_of_built_ins_is_never_kept_in_a_local(options):
    module = sketches.assemble(
        """OpDecorate %Vertex Block
        OpMemberDecorate %Vertex 0 BuiltIn Position
        OpDecorate %index BuiltIn VertexIndex
        %Vertex = OpTypeStruct %v4float
        %vertex = OpVariable %Output_Vertex Output
        %index = OpVariable %Input_uint Input
        %origin = OpConstantNull %Vertex
        %choose = function %Vertex ()
        %number = OpLoad %uint %index
        %is_first = OpIEqual %bool %number %u0
        OpSelectionMerge %other None
        OpBranchConditional %is_first %first %other
        %first = OpLabel
        OpReturnValue %origin
        %other = OpLabel
        %old = OpLoad %Vertex %vertex
        OpReturnValue %old
        end
        %main = function %void ()
        %chosen = OpFunctionCall %Vertex %choose
        OpStore %vertex %chosen
        OpReturn
        end""",
        model="Vertex",
    )
    assert oracles.validate(spirula.optimize(module, target_env=ENV, **options), ENV) is None


def test_a_void_variable_gives_debug_info_no_value():
    module = sketches.assemble(
        """%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
        %name = OpString "a"
        %source = OpExtInst %void %debug DebugSource %name
        %unit = OpExtInst %void %debug DebugCompilationUnit %u4 %u4 %source %u4
        %basic = OpExtInst %void %debug DebugTypeBasic %name %u32 %u4 %u0
        %local = OpExtInst %void %debug DebugLocalVariable %name %basic %source %u1 %u1 %unit %u0
        %plain = OpExtInst %void %debug DebugExpression
        %inner = function %void (%given: %Function_void)
        %declared = OpExtInst %void %debug DebugDeclare %local %given %plain
        OpReturn
        end
        %outer = function %void DontInline (%passed: %Function_void)
        %inlined = OpFunctionCall %void %inner %passed
        OpReturn
        end
        %main = function %void ()
        %nothing = OpVariable %Function_void Function
        %done = OpFunctionCall %void %outer %nothing
        OpReturn
        end""",
        "vulkan1.3",
    )
    assert oracles.validate(spirula.optimize(module, target_env="vulkan1.3"), "vulkan1.3") is None


@pytest.mark.parametrize("name", ["by-value", "inliner"])
def test_a_void_variable_is_never_loaded_or_stored(name):
    module = sketches.assemble(
        """%inner = function %void DontInline (%given: %Function_void)
        OpReturn
        end
        %outer = function %void Inline ()
        %nothing = OpVariable %Function_void Function
        %passed = OpFunctionCall %void %inner %nothing
        OpReturn
        end
        %main = function %void ()
        OpBranch %loop
        %loop = OpLabel
        %inlined = OpFunctionCall %void %outer
        OpLoopMerge %done %loop None
        OpBranchConditional %false %loop %done
        %done = OpLabel
        OpReturn
        end""",
        ENV,
    )
    assert oracles.validate(spirula.optimize(module, level="O0", passes=[name], target_env=ENV), ENV) is None


def test_a_cooperative_vector_is_never_accumulated_straight_into_an_undefined_pointer():
    sketch = """OpCapability CooperativeVectorNV
        OpCapability CooperativeVectorTrainingNV
        OpCapability VariablePointersStorageBuffer
        OpExtension "SPV_NV_cooperative_vector"
        OpDecorate %Floats ArrayStride 4
        %Floats = OpTypeRuntimeArray %float
        %Vector = OpTypeVectorIdEXT %float %u4
        %vector = OpConstantNull %Vector
        %nowhere = OpUndef %StorageBuffer_Floats
        %main = function %void ()
        %copy = OpCopyObject %StorageBuffer_Floats %nowhere
        OpCooperativeVectorReduceSumAccumulateNV %copy %u0 %vector
        OpReturn
        end"""
    binary = sketches.assemble(sketch, "spv1.6")
    assert oracles.validate(binary, "spv1.6") is None
    assert oracles.validate(spirula.optimize(binary), "spv1.6") is None
