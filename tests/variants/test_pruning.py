"""Variants that are only pruned: valid for spirv-val, right on lavapipe, and without the dead code."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import spirula
from support import cases, oracles, sketches
from support.generators import variantgen

ENV = "vulkan1.2"
BUFFERS = {"0.0": cases.WORDS}
UBERSHADER = """
layout(local_size_x_id = 9) in;
layout(constant_id = 0) const uint FLAGS = 0;
layout(constant_id = 1) const int COUNT = 3;
layout(constant_id = 2) const float SCALE = 1.0;
layout(binding = 1) buffer Spare { uint spare[]; };
shared uint cells[COUNT];
uint mixed(uint n) {
    for (uint i = 0; i < (n & 3u); i++) io[8 + i] += io[i] * io[i + 1] + (io[i + 2] ^ n) / (io[i + 4] | 1);
    return n * n;
}
void main() {
    uint value = io[0];
    if ((FLAGS & 1u) != 0) value = mixed(value) + mixed(io[1]) + spare[0];
    switch (FLAGS >> 1) {
        case 1: value += 5u;
        case 2: if (io[2] > 1u) break; value *= 7u; break;
        default: value ^= uint(SCALE * 2.5 + 1.0);
    }
    cells[COUNT - 1] = value;
    io[0] = cells[max(io[3] & 1u, uint(COUNT - 1))];
}
"""
PLAIN = {"FLAGS": 0, "COUNT": 2, "SCALE": 2.0, 9: 1}


def specializer(source=UBERSHADER, *flags, **options):
    return spirula.Specializer(sketches.glsl(source, "comp", ENV, *flags), target_env=ENV, **options)


def pruned(specializer, spec):
    output = specializer.specialize(spec, prune_only=True)
    assert oracles.validate(output, ENV) is None
    return oracles.disassemble(output)


def sketched(sketch, **options):
    return spirula.Specializer(sketches.assemble(sketch), target_env=ENV, level="O0", **options)


@pytest.mark.parametrize("seed", range(42))
def test_generated_variants_are_valid_and_right(seed, runner):
    whole, variant = variantgen.check(seed, runner)
    assert variant < whole


def test_what_the_constants_decide_is_gone():
    text = pruned(specializer(), PLAIN)
    assert text.count("OpLabel") == text.count("OpFunction ") == 1
    assert not re.search("Spec|OpPhi|OpFMul|OpSwitch|spare|mixed", text)
    assert re.search(r"OpBitwiseXor %uint %\w+ %uint_6", text)


@pytest.mark.parametrize("flags", [0, 2, 4])
def test_other_constants_stay_free(flags, runner):
    output = specializer().specialize({"FLAGS": flags}, prune_only=True)
    assert set(re.findall(r"SpecId (\d+)", oracles.disassemble(output))) >= {"1", "9"}
    rest = {"1": 4, "2": 0x40400000}
    whole = sketches.glsl(UBERSHADER)
    expected = runner.run(whole, buffers=BUFFERS | {"0.1": [0]}, spec=rest | {"0": flags})["0.0"]
    assert runner.run(output, buffers=BUFFERS, spec=rest)["0.0"] == expected


def test_keywords_hold_for_pruned_variants():
    assert "spare" in pruned(specializer(preserve_bindings=True), PLAIN)
    assert "OpName" not in pruned(specializer(strip_debug=True), PLAIN)
    assert "Spec" not in pruned(specializer(freeze_spec_constants=True), {})
    assert "OpFunctionCall" not in pruned(specializer(opaque=["mixed"], strip_debug=True, verify=True), PLAIN)
    assert oracles.validate(specializer(opaque=["mixed"], strip_debug=True).specialize(PLAIN), ENV) is None


@pytest.mark.parametrize("flag", ["-g", "-gV"])
def test_instructions_keep_their_lines(flag):
    def line_of_xor(text):
        before = text[: text.rindex("OpBitwiseXor")]
        return re.findall(r"(?:OpLine %\w+ |DebugLine %\w+ %uint_)(\d+)", before)[-1]

    whole = oracles.disassemble(sketches.glsl(UBERSHADER.replace("^ n", "+ n"), "comp", ENV, flag))
    assert line_of_xor(pruned(specializer(UBERSHADER, flag), PLAIN)) == line_of_xor(whole)


@pytest.mark.parametrize("spec", [{"COUNT": 0}, {"COUNT": -1}, {9: 0}])
@pytest.mark.parametrize("prune_only", [False, True])
def test_value_that_breaks_the_module_is_blamed(spec, prune_only):
    with pytest.raises(spirula.InputError, match="specialization constants"):
        specializer().specialize(PLAIN | spec, prune_only=prune_only)


def test_length_that_overlaps_the_next_member_is_blamed():
    laid_out = specializer("""layout(constant_id = 0) const int N = 2;
    layout(binding = 0) buffer B { uint first[N]; uint next; };
    void main() { first[0] = next; }""")
    assert "OpTypeArray" in pruned(laid_out, {"N": 1})
    with pytest.raises(spirula.InputError, match="specialization constants"):
        laid_out.specialize({"N": 3}, prune_only=True)


@pytest.mark.parametrize("width", [8, 16, 64])
def test_negative_length_of_any_width_is_blamed(width):
    shared = sketched(f"""OpCapability Int{width}
    OpDecorate %count SpecId 0
    %signed = OpTypeInt {width} 1
    %count = OpSpecConstant %signed 2
    %Cells = OpTypeArray %uint %count
    %cells = OpVariable %Workgroup_Cells Workgroup
    %main = function %void ()
    %cell = OpAccessChain %Workgroup_uint %cells %u0
    OpStore %cell %u1
    OpReturn
    end""")
    assert "_127" in pruned(shared, {0: 127})
    for count in (-1, -128):
        with pytest.raises(spirula.InputError, match="specialization constants"):
            shared.specialize({0: count}, prune_only=True)


@pytest.mark.parametrize("prune_only", [False, True])
def test_length_that_follows_a_division_by_zero_is_blamed(prune_only):
    tiled = specializer("""layout(constant_id = 0) const uint TILE = 2;
    shared uint cells[64 / TILE * TILE];
    void main() { cells[io[0]] = 1; io[0] = cells[io[1]]; }""")
    with pytest.raises(spirula.InputError, match="specialization constants"):
        tiled.specialize({"TILE": 0}, prune_only=prune_only)


KERNEL = """OpCapability Kernel
    OpCapability Addresses
    OpMemoryModel Physical32 OpenCL
    OpEntryPoint Kernel %main "main"
    OpDecorate %given SpecId 0
    %void = OpTypeVoid
    %uint = OpTypeInt 32 0
    %pointer = OpTypePointer CrossWorkgroup %uint
    %signature = OpTypeFunction %void %pointer
    %given = OpSpecConstant %uint 1
    %one = OpConstant %uint 1
    %none = OpConstant %uint 0
    %main = OpFunction %void None %signature
    %counter = OpFunctionParameter %pointer
    %entry = OpLabel
    %computed = OpIAdd %uint %given %one
    %old = OpAtomicIAdd %uint %counter {} %one
    OpReturn
    OpFunctionEnd"""


@pytest.mark.parametrize("scope_and_semantics", ["%computed %none", "%one %computed"])
def test_operand_that_a_kernel_computes_is_checked(scope_and_semantics):
    kernel = spirula.Specializer(oracles.assemble(KERNEL.format(scope_and_semantics), "spv1.2"), level="O0")
    assert oracles.validate(kernel.specialize({0: 1}, prune_only=True), "spv1.2") is None
    with pytest.raises(spirula.InputError):
        kernel.specialize({0: 13}, prune_only=True)


@pytest.mark.parametrize("spec", [[("FLAGS", 1)], "FLAGS=1", 1])
def test_values_must_be_in_a_mapping(spec):
    for use in (specializer().specialize, lambda spec: spirula.optimize(sketches.glsl(UBERSHADER), spec=spec)):
        with pytest.raises(spirula.UsageError, match="mapping"):
            use(spec)


def test_unknown_constant_is_a_usage_error():
    with pytest.raises(spirula.UsageError, match="no specialization constant 'MISSING'"):
        specializer().specialize({"MISSING": 1}, prune_only=True)


def test_index_that_never_runs_may_be_negative():
    guarded = specializer("""layout(constant_id = 0) const int AT = 2;
    void main() { if (int(io[0]) + AT > 5) io[1] = io[AT] + io[clamp(AT, -3, 3)]; }""")
    assert "%int_n1" in pruned(guarded, {"AT": -1})


FLOATS = """{modes}
    OpDecorate %k SpecId 0
    {decorations}
    %k = OpSpecConstant %float 1
    %main = function %void ()
    %third = OpFDiv %float %k %f3
    %bits = OpBitcast %uint %third
    write 0 %bits
    OpReturn
    end"""
TOWARD_ZERO = """OpCapability RoundingModeRTZ
    OpEntryPoint GLCompute %main "main" %io
    OpExecutionMode %main LocalSize 1 1 1
    OpExecutionMode %main RoundingModeRTZ 32"""


def test_floats_fold_only_where_the_optimizer_folds_them():
    assert "%uint_1051372203" in pruned(sketched(FLOATS.format(modes="", decorations="")), {0: 1.0})
    assert "OpFDiv" in pruned(sketched(FLOATS.format(modes=TOWARD_ZERO, decorations="")), {0: 1.0})
    precise = FLOATS.format(modes="", decorations="OpDecorate %third NoContraction")
    assert "OpFDiv" in pruned(sketched(precise), {0: 1.0})


def test_what_feeds_an_invariant_output_is_left_as_written():
    def tangents(qualifier):
        source = f"layout(constant_id = 0) const float FOV = 1.0;\n{qualifier}\n"
        module = sketches.glsl(source + "void main() { gl_Position = vec4(tan(FOV)); }", "vert")
        return pruned(spirula.Specializer(module, target_env=ENV), {0: 0.7}).count(" Tan ")

    assert (tangents(""), tangents("invariant gl_Position;")) == (0, 1)


def test_module_with_an_unknown_extension_is_still_specialized():
    module = sketches.assemble('OpExtension "SPV_XYZ_future"\n' + FLOATS.format(modes="", decorations=""))
    assert "Spec" not in pruned(spirula.Specializer(module, target_env=ENV), {0: 1.0})


def test_copies_and_threads_make_the_same_bytes():
    original = specializer()
    jobs = [(PLAIN | {"FLAGS": flags}, prune_only) for flags in range(8) for prune_only in (False, True)]
    expected = [original.specialize(spec, prune_only=prune_only) for spec, prune_only in jobs]
    copy = pickle.loads(pickle.dumps(original))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: copy.specialize(job[0], prune_only=job[1]), jobs)) == expected
    assert len(set(expected)) > 6


EARLY_EXITS = {
    # The branch in the first case needs no merge instruction only because its target is a case.
    "conditional fallthrough": """OpSwitch %case %end 0 %first 1 %second
    %first = OpLabel
    OpBranchConditional %small %second %rest
    %rest = OpLabel
    write 0 %u77
    OpBranch %end""",
    "exit from an if": """OpBranchConditional %is_first %first %second
    %first = OpLabel
    OpBranchConditional %small %end %rest
    %rest = OpLabel
    write 0 %u77
    OpBranch %end""",
    "only break is nested": """OpSwitch %case %second 0 %first
    %first = OpLabel
    OpSelectionMerge %rest None
    OpBranchConditional %small %leave %rest
    %leave = OpLabel
    write 0 %u77
    OpBranch %end
    %rest = OpLabel
    OpReturn""",
}


@pytest.mark.parametrize("shape", EARLY_EXITS)
@pytest.mark.parametrize("case", [0, 1])
def test_early_exit_keeps_a_construct_to_leave(shape, case, runner):
    sketch = f"""OpDecorate %case SpecId 0
    %case = OpSpecConstant %uint 0
    %main = function %void ()
    %x = read 2
    %small = OpULessThan %bool %x %u2
    %is_first = OpIEqual %bool %case %u0
    %enters = OpINotEqual %bool %x %u4
    OpSelectionMerge %after None
    OpBranchConditional %enters %inside %after
    %inside = OpLabel
    OpSelectionMerge %end None
    {EARLY_EXITS[shape]}
    %second = OpLabel
    write 1 %u88
    OpBranch %end
    %end = OpLabel
    write 3 %u99
    OpBranch %after
    %after = OpLabel
    OpReturn
    end"""
    output = sketched(sketch).specialize({0: case}, prune_only=True)
    assert oracles.validate(output, ENV) is None
    for buffers in ({"0.0": [0, 0, 0, 0]}, {"0.0": [0, 0, 5, 0]}):
        expected = runner.run(sketches.assemble(sketch), buffers=buffers, spec={"0": case})
        assert runner.run(output, buffers=buffers) == expected


@pytest.mark.parametrize("prune_only", [False, True])
def test_access_through_a_chosen_index_stays_non_uniform(prune_only):
    source = """#extension GL_EXT_nonuniform_qualifier : require
    layout(constant_id = 0) const bool BINDLESS = false;
    layout(binding = 1) uniform sampler2D textures[];
    void main() {
        uint index = 0;
        if (BINDLESS) index = nonuniformEXT(io[gl_LocalInvocationIndex]);
        io[0] = uint(textureLod(textures[index], vec2(0), 0).x);
    }"""
    text = oracles.disassemble(specializer(source).specialize({0: True}, prune_only=prune_only))
    sampled = re.search(r"OpImageSampleExplicitLod %v4float (%\w+)", text)[1]
    assert f"OpDecorate {sampled} NonUniform" in text
