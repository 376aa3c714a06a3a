"""The test in `verify` finds real differences, lets allowed ones pass, and its reports can be replayed."""

import json
import random
import shlex
import subprocess

import pytest

import spirula
from spirula._core.grammar import op
from spirula._core.pipeline import optimization as optimizing
from support import cases, commands, differences, oracles, sketches
from support.differences import by_test

FRAGMENT = """#version 460
layout(location = 0) in vec4 v; layout(location = 1) flat in int n; layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D textures[2]; layout(binding = 1) buffer B { int counts[4]; float tail[]; };
layout(binding = 2, r32f) uniform image2D picture; layout(constant_id = 0) const int mode = 0;
void main() { %s }"""
RAYS = """#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene; layout(binding = 1) buffer B { vec3 result; };
layout(location = 0) rayPayloadEXT vec3 payload;
void main() { payload = vec3(1); traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 9, 0); result = payload; }"""
POINTS = """layout(points) in; layout(points, max_vertices = 1) out;
void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }"""
NEIGHBOURS = """layout(local_size_x = 8) in; layout(binding = 0) buffer B { uint words[]; }; shared uint seen[8];
void main() { uint me = gl_LocalInvocationIndex; seen[me] = words[me]; barrier(); words[me] = seen[me ^ 1]; }"""


def pair(before, after):
    return [oracles.glslang(FRAGMENT % body, "frag") for body in (before, after)]


@pytest.mark.parametrize(
    ("before", "after", "location"),
    [
        ("color = v;", "color = v * 1.0001;", "output `color"),
        ("color = v;", "color.xyz = v.xyz;", "output `color[3]`"),
        ("color = vec4(0);", "color = vec4(sqrt(-1 - v.x * v.x));", "output `color"),
        ("counts[n] = 0;", "", "buffer 0.1"),
        ("", "counts[2] = 0;", "word 2 (`B.counts[2]`)"),
        ("counts[0] = n / 2;", "counts[0] = n >> 1;", "word 0"),
        ("counts[0] = tail.length();", "counts[0] = 3;", "word 0"),
        ("counts[0] = n == 1234 && v.x > 0 ? 1 : 0;", "counts[0] = 0;", "word 0"),
        ("counts[0] = mode;", "counts[0] = 0;", "word 0"),
        ("if (v.x < 0.5) discard;", "if (v.x <= 0.5) discard;", "the invocation"),
        ("if (n == 2) counts[0] = 1;", "if (n == 2) counts[n + 2] = 1;", "the invocation"),
        ("color = texture(textures[0], v.xy);", "color = texture(textures[1], v.xy);", "output"),
        ("color = texture(textures[0], v.xy);", "color = texture(textures[0], v.yx);", "output"),
        ("color = dFdx(v);", "color = dFdy(v);", "output"),
        ("color = dFdx(v) * float(v.x > 0);", "color = v.x > 0 ? dFdx(v) : dFdx(v * 0);", "output"),
        ("color = v;", "color = v; gl_SampleMask[0] = 1;", "output `gl_SampleMask[0]`"),
        ("counts[0] = n;", "counts[0] = (n >> 8 & 255) == 77 && n * 3 + counts[1] == -5000 ? 0 : n;", "word 0"),
        ("if (exp2(v.x) * 3 < 7.3) discard;", "if (exp2(v.x) * 3 <= 7.3) discard;", "the invocation"),
        ("counts[0] = 1;", "counts[0] = mode * 5 == 4005 ? 2 : 1;", "word 0"),
        ("imageStore(picture, ivec2(n, 0), v);", "imageStore(picture, ivec2(0, n), v);", "image 0.2"),
    ],
)
def test_a_difference_is_found_and_its_commands_show_it(before, after, location):
    modules = pair(before, after)
    difference = by_test(*modules).difference
    assert location in difference.location
    replays = [commands.spirula(*shlex.split(difference.command("-"))[1:], stdin=module) for module in modules]
    assert replays[0].status == 0
    assert replays[1].status == (1 if difference.after.startswith("fails") else 0)
    assert replays[0].out != replays[1].out


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("float x; color = vec4(x);", "color = v;"),
        ("counts[0] = 7 / n;", "counts[0] = n == 0 ? 3 : 7 / n;"),
        ("color = vec4(counts[n]);", "color = vec4(counts[n & 3]);"),
        ("counts[1] = counts[1];", ""),
        ("color = textureOffset(textures[0], v.xy, ivec2(0));", "color = texture(textures[0], v.xy);"),
    ],
)
def test_refinement_passes(before, after):
    verdict = by_test(*pair(before, after), exact=True)
    assert verdict, str(verdict)
    assert verdict.inputs >= 64
    assert verdict.blocks_reached == verdict.blocks


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("color = (v + 1000) - 1000;", "color = v;"),
        ("color = v * 0;", "color = vec4(0);"),
        ("color = texture(textures[0], v.xy / 3);", "color = texture(textures[0], v.xy * (1.0 / 3));"),
        ("color = normalize(v);", "color = v * inversesqrt(dot(v, v));"),
        ("counts[0] = int(n / 41.0 * 41);", "counts[0] = int(n * (1.0 / 41) * 41);"),
        ("if (n > 0 && v.x + 0.1 - 0.1 == v.x) discard;", "if (n > 0) discard;"),
    ],
)
def test_floats_get_their_tolerance_unless_exact(before, after):
    modules = pair(before, after)
    verdict = spirula.verify(*modules)
    assert verdict, str(verdict)
    assert spirula.verify(*modules, exact=True).difference


@pytest.mark.parametrize(
    ("stage", "source", "old", "new"),
    [
        ("rgen", RAYS, "traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 9, 0);", "payload = vec3(0.5);"),
        ("rgen", RAYS, "payload = vec3(1);", "payload = vec3(2);"),
        ("rgen", RAYS, "result = payload;", "result = payload.zyx;"),
        ("geom", POINTS, "gl_Position = gl_in[0].gl_Position; EmitVertex();", "EmitVertex(); gl_Position = vec4(0);"),
        ("comp", NEIGHBOURS, "barrier();", ""),
    ],
    ids=["no-ray", "payload-sent", "payload-returned", "emitted-vertex", "no-barrier"],
)
def test_effects_beyond_one_invocation_are_compared(stage, source, old, new):
    before, after = (oracles.glslang("#version 460\n" + text, stage) for text in (source, source.replace(old, new)))
    assert by_test(before, oracles.optimize(before, "vulkan1.2", "-O"), trials=8)
    assert by_test(before, after).difference


GROUP = """#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 16, local_size_y = 8) in; shared uint cells[128];
layout(binding = 0) buffer B { uint words[]; }; layout(binding = 1, r32ui) uniform uimage1D counts;
void main() { uint me = gl_LocalInvocationIndex; uvec3 at = gl_GlobalInvocationID; %s }"""


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        ("words[me] = 1;", "words[me] = me == 77 ? 2 : 1;", "--only-invocations 77"),
        ("words[me] = 1;", "words[me] = at.y == 40001 ? 2 : 1;", "--only-group"),
        ("words[me] = gl_WorkGroupID.x;", "words[me] = gl_WorkGroupID.x & 255;", "--only-group"),
        ("atomicMax(words[0], me);", "words[0] = max(words[0], me);", "race on buffer 0.0"),
        ("imageAtomicAdd(counts, 0, 1);", "imageStore(counts, 0, imageLoad(counts, 0) + 1);", "race on image 0.1"),
        (
            "cells[me] = me; barrier(); words[me] = cells[max(me, 1) - 1];",
            "cells[me] = me; words[me] = cells[max(me, 1) - 1];",
            "race on shared memory",
        ),
        (
            "cells[me] = me; barrier(); words[me] = cells[min(me + 1, 127)]; barrier(); cells[me] = 0;",
            "cells[me] = me; barrier(); words[me] = cells[min(me + 1, 127)]; cells[me] = 0;",
            "race on shared memory",
        ),
    ],
)
def test_many_invocations_are_tried(before, after, shown):
    difference = by_test(*(oracles.glslang(GROUP % body) for body in (before, after)), trials=16).difference
    assert shown in str(difference)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("words[0] += me;", "words[0] = me + words[0];"),
        ("words[me] = me == 0 ? words[0] : me;", "uint first = words[0]; words[me] = me == 0 ? first + 0 : me;"),
        ("uint n = atomicAdd(words[0], 1); subgroupAdd(n); words[me + 1] = atomicAdd(words[0], 1);",
         "atomicAdd(words[0], 1); words[me + 1] = atomicAdd(words[0], 1);"),
    ],
    ids=["race-on-both-sides", "racing-read-is-unused", "another-schedule"],
)  # fmt: skip
def test_the_order_of_invocations_raises_no_alarm(before, after):
    verification = by_test(*(oracles.glslang(GROUP.replace("16", "1") % body) for body in (before, after)), trials=8)
    assert verification.difference is None, str(verification)


@pytest.mark.parametrize("derivative", ["", "color = dFdx(v);"])
def test_an_index_that_differs_between_primitives_needs_its_mark(derivative):
    source = FRAGMENT.replace("\n", "\n#extension GL_EXT_nonuniform_qualifier : require\n", 1)
    bodies = [f"{derivative} color = textureLod(textures[{index}(n)], v.xy, 0);" for index in ("nonuniformEXT", "")]
    marked, unmarked = (oracles.glslang(source % body, "frag") for body in bodies)
    difference = by_test(marked, unmarked).difference
    assert "index image 0.0 differently" in difference.after
    assert [warning.rule for warning in spirula.run(unmarked, **difference.inputs).warnings] == ["divergent-index"]
    assert not spirula.run(marked, **difference.inputs).warnings
    assert by_test(unmarked, unmarked)
    assert by_test(unmarked, marked)


def test_an_equality_within_the_rounding_error_is_no_alarm():
    modules = pair("if (n > 0 && v.x / 1000 + 0.1 - 0.1 == v.x / 1000) discard;", "if (n > 0) discard;")
    assert spirula.verify(*modules)


def test_the_input_is_made_small():
    modules = pair("counts[0] = n > 0 ? counts[1] + counts[2] : int(v.x);", "counts[0] = n > 0 ? counts[1] : int(v.x);")
    inputs = spirula.verify(*modules).difference.inputs
    assert (inputs["inputs"], inputs["buffers"]) == ({"location1": 1}, {"0.1": [0, 0, 1]})


def test_a_frozen_constant_can_be_held():
    before, after = pair("counts[0] = mode;", "counts[0] = 5;")
    assert spirula.verify(before, after, spec={"mode": 5})


def test_the_peers_copying_of_overlapping_arguments_is_caught(tmp_path):
    before, after, stored = tmp_path / "before.spv", tmp_path / "after.spv", tmp_path / "inputs.json"
    before.write_bytes(cases.named("legalize/overlapping-arguments-to-dont-inline").module)
    flags = ["--skip-validation", "--legalize-hlsl", "--fix-func-call-param"]
    subprocess.run([oracles.tool("spirv-opt"), *flags, before, "-o", after], check=True)
    done = commands.spirula("verify", before, after)
    assert done.status == 4
    assert f"spirula run {after} " in done.out
    stored.write_text(
        json.dumps(json.loads(commands.spirula("verify", "--json", before, after).out)["difference"]["inputs"])
    )
    first, second = (commands.spirula("run", path, "--inputs", stored) for path in (before, after))
    assert first.status == second.status == 0
    assert first.out != second.out


def test_mutants_that_change_lavapipes_result_are_caught(runner):
    changed = caught = 0
    for seed in range(3):
        case = cases.generated(0, seed, size=12)
        job = {key: value for key, value in case.expected["run"].items() if key != "expect"}
        for mutant, _ in differences.mutants(case.module, case.env, 8, random.Random(seed)):
            try:
                spirula.run(mutant, max_steps=100_000, **job)
            except spirula.InputError:
                continue  # A driver may do anything with it.
            if runner.run(mutant, **job) != runner.run(case.module, **job):
                changed += 1
                caught += by_test(case.module, mutant).verdict == "differs"
    assert changed >= 5
    assert caught >= 0.9 * changed


@pytest.mark.parametrize("case", cases.load("legalize"), ids=str)
def test_legalizing_verifies(case):
    if case.says.all("verdict"):
        with pytest.raises(spirula.UnsupportedError, match="is unknown"):
            spirula.legalize(case.module, target_env=case.env, verify=True, **case.options)
    else:
        assert spirula.legalize(case.module, target_env=case.env, verify=True, **case.options)


def test_the_pass_at_fault_is_named(monkeypatch, tmp_path):
    def faulty(module, options, after_pass):
        for name in ("first", "second", "third", "fourth"):
            for inst in module.instructions():
                if name == "third" and inst.op == op.IAdd:
                    inst.op = op.ISub
            if after_pass:
                after_pass(name, module)
        return ()

    binary = pair("counts[0] += n;", "")[0]
    assert spirula.optimize(binary, verify=True, spec={"mode": 2})
    monkeypatch.setattr(optimizing, "optimize_module", faulty)
    with pytest.raises(spirula.DifferenceError, match="the pass `third`") as caught:
        spirula.optimize(binary, verify=True)
    assert caught.value.exit_status == 4
    (tmp_path / "in.spv").write_bytes(binary)
    for command in ("opt", "build"):
        done = commands.spirula(command, "--verify", tmp_path / "in.spv", "-o", tmp_path / "out")
        assert done.status == 4
        assert "the pass `third`" in done.err
    assert not (tmp_path / "out").is_file()
    assert not (tmp_path / "out" / "in.spv").exists()


def kernel_with_arrays(count, length):
    """A kernel that stores into the first of `count` arguments, each of which points to an array."""
    parameters = "".join(f"%argument{n} = OpFunctionParameter %Pointer\n" for n in range(count))
    return oracles.assemble(f"""
        OpCapability Addresses
        OpCapability Kernel
        OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "main"
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %zero = OpConstant %uint 0
        %length = OpConstant %uint {length}
        %Array = OpTypeArray %uint %length
        %Pointer = OpTypePointer CrossWorkgroup %Array
        %WordPointer = OpTypePointer CrossWorkgroup %uint
        %signature = OpTypeFunction %void {"%Pointer " * count}
        %main = OpFunction %void None %signature
        {parameters}
        %entry = OpLabel
        %first = OpAccessChain %WordPointer %argument0 %zero
        OpStore %first %length
        OpReturn
        OpFunctionEnd""")


def test_arguments_are_limited_together():
    within = kernel_with_arrays(2, 100)
    assert by_test(within, within, trials=1)
    for past in (kernel_with_arrays(1, 4_000_000), kernel_with_arrays(200, 2_000)):
        assert "arguments of `main` have more than 262,144 scalars" in by_test(past, past, trials=1).verdicts[0].reason


def test_variables_that_lost_their_only_identity_are_no_difference():
    placed = oracles.glslang(FRAGMENT % "color = v;", "frag")
    lines = oracles.disassemble(placed).splitlines()
    unplaced = oracles.assemble("\n".join(line for line in lines if "%v Location" not in line))
    assert spirula.verify(placed, spirula.optimize(placed, strip_debug=True))
    assert spirula.verify(unplaced, spirula.optimize(unplaced))
    (verdict,) = by_test(unplaced, spirula.optimize(unplaced, strip_debug=True)).verdicts
    assert "`v` has no location or binding" in verdict.reason


def test_a_word_that_is_loaded_straight_from_an_untyped_block_is_followed_to_its_branch():
    sketch = """OpCapability UntypedPointersKHR
        OpExtension "SPV_KHR_untyped_pointers"
        OpDecorate %Block Block
        OpMemberDecorate %Block 0 Offset 0
        OpDecorate %block DescriptorSet 0
        OpDecorate %block Binding 1
        %Block = OpTypeStruct %uint
        %Untyped = OpTypeUntypedPointerKHR StorageBuffer
        %block = OpUntypedVariableKHR %Untyped StorageBuffer %Block
        %main = function %void ()
        %word = OpLoad %uint %block
        write 0 %word
        %scaled = OpIMul %uint %word %u12345
        %is_rare = OpIEqual %bool %scaled %u987600
        OpSelectionMerge %end None
        OpBranchConditional %is_rare %rare %end
        %rare = OpLabel
        write 1 {}
        OpBranch %end
        %end = OpLabel
        OpReturn
        end"""
    assert spirula.verify(*[sketches.assemble(sketch.format(value)) for value in ("%u1", "%u2")]).difference


def test_a_length_of_zero_is_no_difference_where_only_one_side_comes_to_its_array():
    sketch = """OpDecorate %count SpecId 0
        %count = OpSpecConstant %uint 3
        %Some = OpTypeArray %uint %count
        %main = function %void ()
        {}
        %x = read 0
        %twice = {}
        write 0 %twice
        OpReturn
        end"""
    # The prover doesn't know that these two are equal, so inputs are tried.
    before = sketch.format("", "OpIAdd %uint %x %x")
    after = sketch.format("%some = OpVariable %Function_Some Function", "OpBitFieldInsert %uint %u0 %x %u1 %u31")
    assert spirula.verify(sketches.assemble(before), sketches.assemble(after), trials=200).verdict == "tested"
