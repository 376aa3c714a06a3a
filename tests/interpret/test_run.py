"""`run` on shaders from glslang: stages, cooperation, images, typed values, and what it reports."""

import json
import struct

import numpy as np
import pytest

import spirula
from support import commands, oracles, sketches
from support.generators import extremes

SUBGROUPS = "".join(
    f"#extension GL_KHR_shader_subgroup_{name} : require\n"
    for name in ("vote", "ballot", "arithmetic", "shuffle", "shuffle_relative", "clustered", "quad")
)
WORDS = "layout(binding = 0) buffer Words { uint words[]; };\n"


def compiled(source, stage="comp", *flags):
    return oracles.glslang(f"#version 460\n{source}", stage, "vulkan1.2", *flags)


def same_as_lavapipe(binary, runner, size, **job):
    job["buffers"] = {"0.0": [(7 * n + 3) % 23 for n in range(size)]}
    subgroup = compiled(f"{SUBGROUPS}{WORDS}void main() {{ words[0] = gl_SubgroupSize; }}")
    subgroup_size = runner.run(subgroup, buffers={"0.0": [0]})["0.0"][0]
    assert spirula.run(binary, subgroup_size=subgroup_size, **job).buffers == runner.run(binary, **job)


def test_shared_memory_barriers_and_atomics(runner):
    source = """layout(local_size_x = 16) in; shared uint sums[16]; shared uint highest;
    void main() {
        uint me = gl_LocalInvocationIndex;
        sums[me] = words[8 + gl_GlobalInvocationID.x];
        if (me == 0) highest = 0;
        barrier();
        atomicMax(highest, sums[me]);
        for (uint half_ = 8; half_ > 0; half_ /= 2) { if (me < half_) sums[me] += sums[me + half_]; barrier(); }
        if (me == 0) { atomicAdd(words[0], sums[0]); atomicXor(words[1], highest); atomicCompSwap(words[2], 17, 5); }
        atomicMin(words[3], me + 1); atomicOr(words[4], 1 << me); atomicAnd(words[5], ~me);
    }"""
    same_as_lavapipe(compiled(WORDS + source), runner, 56, groups=[3, 1, 1])


def test_subgroup_operations_under_divergence(runner):
    expressions = [
        "subgroupAdd(x)", "subgroupInclusiveMul(x)", "subgroupExclusiveMin(x)", "subgroupExclusiveMax(int(x) - 9)",
        "subgroupXor(x)", "subgroupExclusiveAnd(x)", "subgroupClusteredOr(x, 4)", "subgroupAdd(float(x))",
        "subgroupBallot(x > 9).x", "subgroupBallotExclusiveBitCount(subgroupBallot(x > 9))",
        "subgroupBallotFindMSB(subgroupBallot(true))", "subgroupBroadcastFirst(x)", "subgroupElect()",
        "subgroupAll(x > 2)", "subgroupAny(x > 20)", "subgroupAllEqual(x / 30)",
    ]  # fmt: skip
    whole = ["subgroupShuffle(x, 3)", "subgroupShuffleXor(x, 2)", "subgroupQuadSwapDiagonal(x)", "gl_SubgroupLtMask.x"]
    whole += ["subgroupQuadBroadcast(x, 1)", "subgroupShuffleUp(x, 0) + gl_SubgroupID", "subgroupAdd(x)"]

    def hashed(each):
        return "".join(f"h = h * 31 + uint({expression});" for expression in each)

    source = f"""layout(local_size_x = 32) in;
    uint within(uint x) {{ uint h = 0; {hashed(expressions)} return h; }}
    void main() {{
        uint x = words[gl_LocalInvocationIndex], h = 0;
        for (uint i = 0; i < x % 4; i++) {{
            if ((x + i) % 3 == 0) {{ h += within(x + i); continue; }}
            h ^= within(x);
        }}
        {hashed(whole)}
        words[gl_LocalInvocationIndex] = h;
    }}"""
    same_as_lavapipe(compiled(SUBGROUPS + WORDS + source), runner, 32)


def test_layouts_and_narrow_members(runner):
    source = """#extension GL_EXT_shader_explicit_arithmetic_types : require
    #extension GL_EXT_scalar_block_layout : require
    struct Item { uint8_t a; int16_t b; u8vec3 c; uint64_t d; };
    layout(binding = 0, scalar) buffer B { layout(row_major) mat2x3 m; Item items[]; };
    layout(push_constant) uniform P { layout(offset = 4) float scale; }; layout(constant_id = 3) const int shift = 1;
    void main() {
        m = mat2x3(1, 2, 3, 4, 5, 6) * scale; m[1].zx = m[0].xy;
        Item item = items[0]; item.b -= int16_t(9); item.c.y = uint8_t(items.length()); item.d <<= shift;
        items[1].a = item.c.y; items[1].b = item.b; items[1].c.zy = item.c.xy; items[1].d = item.d;
    }"""
    job = {"push": [0, 0x40200000], "spec": {"3": 35}, "buffers": {"0.0": list(range(0x01020304, 0x01020304 + 18))}}
    binary = compiled(source)
    assert spirula.run(binary, scalar_block_layout=True, **job).buffers == runner.run(binary, **job)


def test_vertex_stage_by_name():
    binary = compiled(
        """layout(location = 0) in vec3 position; layout(location = 0) out Varying { float depth; flat int id; } v;
        layout(binding = 0) uniform Camera { mat4 view; float unused; } camera;
        void main() { gl_Position = camera.view * vec4(position, 1); v.depth = 0.1; v.id = gl_VertexIndex - 5; }""",
        "vert",
    )
    view = np.diag([2.0, 3.0, 4.0, 1.0])
    outputs = spirula.run(binary, inputs={"position": [1, 1, 0.5], "camera": {"view": view}, "VertexIndex": 2}).outputs
    assert outputs["gl_Position"] == [2, 3, 2, 1]
    assert outputs["v"] == {"depth": 0.1, "id": -3}
    assert outputs["gl_PointSize"] is None
    with pytest.raises(spirula.UsageError, match="`position` was not given"):
        spirula.run(binary, inputs={"camera": {}})
    with pytest.raises(spirula.UsageError, match=r"no input `positon`.*position"):
        spirula.run(binary, inputs={"positon": [0, 0, 0]})


@pytest.mark.parametrize("ending", ["discard", "demote"])
def test_a_discarded_fragment_writes_nothing_more(ending):
    binary = compiled(
        f"""#extension GL_EXT_demote_to_helper_invocation : require
        {WORDS} layout(location = 0) out vec4 color;
        void main() {{ words[0] = 1; if (words[2] > 0) {ending}; words[1] = 1; color = gl_FragCoord; }}""",
        "frag",
    )
    ended, lasted = (spirula.run(binary, buffers={"0.0": [0, 0, flag]}) for flag in (1, 0))
    assert (ended.buffers, ended.outputs, ended.terminated) == ({"0.0": [1, 0, 1]}, {}, True)
    assert (lasted.buffers, lasted.outputs, lasted.terminated) == (
        {"0.0": [1, 1, 0]},
        {"color": [0.5, 0.5, 0, 1]},
        False,
    )


def test_geometry_stage_emits_events():
    binary = compiled(
        """layout(lines) in; layout(points, max_vertices = 2) out;
        void main() { for (int i = 0; i < 2; i++) { gl_Position = -gl_in[i].gl_Position; EmitVertex(); } }""",
        "geom",
    )
    events = spirula.run(binary, inputs={"gl_in.gl_Position": [[1, 2, 3, 4], [5, 6, 7, 8]]}).events
    assert [event["values"]["gl_Position"] for event in events] == [[-1, -2, -3, -4], [-5, -6, -7, -8]]


def test_images():
    binary = compiled("""layout(binding = 0) uniform sampler2D source;
    layout(binding = 1, rgba8) uniform image2D target;
    layout(binding = 2, r32ui) uniform uimage1D counts[2];
    void main() {
        ivec2 at = ivec2(gl_GlobalInvocationID);
        imageStore(target, at, texelFetch(source, textureSize(source, 0) - 1 - at, 0) * 0.5);
        imageAtomicAdd(counts[1], at.y, 2);
    }""")
    inputs = {
        "source": {"size": [2, 2], "texels": [0, 0.4, [1, 2, 4], -1]},
        "target": {"size": [2, 2]},
        "counts": [{"size": [1]}, {"size": [2], "texels": np.array([10, 20])}],
    }
    outputs = spirula.run(binary, groups=[2, 2], inputs=inputs).outputs
    levels = [[round(255 * channel, 3) for channel in texel] for texel in outputs["target"]["texels"]]
    assert levels == [[0, 0, 0, 128], [128, 255, 255, 128], [51, 0, 0, 128], [0, 0, 0, 128]]
    assert outputs["counts"][1]["texels"] == [14, 24]
    with pytest.raises(spirula.InputError, match=r"texel \[-1, 1\] is outside"):
        spirula.run(binary, groups=[3, 1], inputs=inputs)


@pytest.mark.parametrize("use", ["texelFetch(second, ivec2(0), 0).x", "textureSize(second, 0).x"])
def test_images_of_two_kinds_on_one_binding(use):
    binary = compiled(f"""layout(binding = 0) uniform sampler2DMS first; layout(binding = 0) uniform sampler2D second;
    shared float sum; void main() {{ sum = texelFetch(first, ivec2(0), 0).x + {use}; }}""")
    with pytest.raises(spirula.InputError, match="but is used as a"):
        spirula.run(binary, inputs={"first": {"size": [1, 1, 1]}})
    assert not spirula.run(binary, simulate=1).warnings


def test_physical_addresses_and_descriptor_arrays():
    binary = compiled("""#extension GL_EXT_buffer_reference2 : require
    layout(buffer_reference) buffer Node; layout(buffer_reference, std430) buffer Node { Node next; uint value; };
    layout(push_constant) uniform P { Node first; }; layout(binding = 0) buffer B { uint total; } sums[2];
    void main() { first.next.value += first.value; sums[1].total = first.next.value; }""")
    job = {"push": struct.pack("<Q", 0x100), "buffers": {"0.0.1": np.zeros(1, "u4")}}
    result = spirula.run(binary, memory={0x100: [0, 2, 5], 2 << 32: [0, 0, 6]}, **job)
    assert (result.buffers, result.memory["0x200000000"]) == ({"0.0.1": [11]}, [0, 0, 11])
    with pytest.raises(spirula.InputError, match="no memory was given at address 0x200000008"):
        spirula.run(binary, memory={0x100: [0, 2, 5]}, **job)


LIBRARY = """OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\nOpName %total "total"
OpDecorate %add LinkageAttributes "add" Export
%int = OpTypeInt 32 1\n%pointer = OpTypePointer Function %int\n%signature = OpTypeFunction %int %pointer %int
%add = OpFunction %int None %signature\n%total = OpFunctionParameter %pointer\n%amount = OpFunctionParameter %int
%start = OpLabel\n%old = OpLoad %int %total\n%new = OpIAdd %int %old %amount\nOpStore %total %new\nOpReturnValue %old
OpFunctionEnd"""


def test_an_exported_function():
    assert spirula.run(LIBRARY, inputs={"total": 4, "argument1": -7}).outputs == {"total": -3, "return": 4}


@pytest.mark.parametrize(
    ("body", "rule", "detail"),
    [
        ("words[4] = 1;", "out-of-bounds", "bytes 16 to 19"),
        ("uint a[2] = uint[](1, 2); words[0] = a[words[0] + 2];", "out-of-bounds", "index 2"),
        ("uint unset; if (unset > 1) words[0] = 1;", "undefined-value", "`unset`"),
        ("uint unset; words[0] = unset + 1;", "undefined-value", "`unset`"),
        ("words[1] = 1 / words[0];", "undefined-value", "OpUDiv"),
        ("while (words[0] == 0) {}", "step-limit", "1,000 steps"),
    ],
)
def test_faults_have_their_line_and_call_stack(body, rule, detail):
    binary = compiled(f"{WORDS}void inner() {{ {body} }}\nvoid main() {{ inner(); }}", "comp", "-g")
    with pytest.raises(spirula.InputError) as caught:
        spirula.run(binary, buffers={"0.0": [0] * 4}, max_steps=1000)
    (diagnostic,) = caught.value.diagnostics
    assert (diagnostic.rule, diagnostic.line, diagnostic.function) == (rule, 3, "inner")
    assert detail in str(diagnostic)
    assert any(note.startswith("called from `main`") and note.endswith(":4") for note in diagnostic.notes)


def test_a_partly_undefined_copy_is_a_warning():
    binary = compiled("layout(binding = 0) buffer B { uvec2 pair; }; void main() { uvec2 v; v.x = 1; pair = v; }")
    result = spirula.run(binary, buffers={"0.0": [9, 9]})
    assert result.buffers == {"0.0": [1, None]}
    assert [warning.rule for warning in result.warnings] == ["undefined-value"]


def test_an_image_is_made_up_only_if_simulated():
    source = "layout(binding = 0) uniform sampler2D t; layout(location = 0) out vec4 c;"
    binary = compiled(source + "void main() { c = texture(t, vec2(0.5)); }", "frag")
    refused = commands.spirula("run", "-", stdin=binary)
    assert refused.status == 2
    assert "OpImageSampleImplicitLod" in refused.err
    assert spirula.run(binary, simulate=1) == spirula.run(binary, simulate=1) != spirula.run(binary, simulate=2)


def test_simulating_demands_no_buffers():
    binary = compiled(f"""{WORDS} layout(push_constant) uniform P {{ uint step; }};
    layout(binding = 1) uniform U {{ uint base; }};
    void main() {{ words[gl_GlobalInvocationID.x] += base + step + gl_GlobalInvocationID.x + 1; }}""")
    assert spirula.run(binary, groups=[3], simulate=0).buffers == {"0.0": [1, 2, 3]}
    assert spirula.run(binary, simulate=0, push=[5]).buffers == {"0.0": [6]}


@pytest.mark.parametrize("built_in", ["HelperInvocation", "FragCoord"])
def test_a_built_in_of_too_large_a_type_is_refused(built_in):
    sketch = f"""OpDecorate %given BuiltIn {built_in}
        %Matrix = OpTypeMatrix %v3float 4
        %given = OpVariable %Input_Matrix Input
        %main = function %void ()
        %all = OpLoad %Matrix %given
        OpReturn
        end"""
    with pytest.raises(spirula.UnsupportedError, match="more components than its built-in"):
        spirula.run(sketches.assemble(sketch, model="Fragment"), target_env="spv1.5")


def test_a_simulated_buffer_that_is_written_very_far_out_is_refused():
    binary = compiled(
        "layout(binding = 0) buffer B { layout(offset = 1073741824) uint far; }; void main() { far = 1; }"
    )
    with pytest.raises(spirula.UnsupportedError, match="written at word 268,435,456"):
        spirula.run(binary, simulate=0)


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        ("words[0] += me;", ["data-race"]),
        ("cells[me] = me; words[me] = cells[me ^ 1];", ["data-race"]),
        ("words[me] = tables[me & 1].first;", ["divergent-index"]),
        ("atomicAdd(words[0], me); words[1] = 7;", []),
        ("cells[me] = me; barrier(); words[me] = cells[me ^ 1];", []),
        ("words[me] = tables[nonuniformEXT(me & 1)].first;", []),
        ("for (uint i = 0; i < 2; i++) if (i == me) words[me] = tables[i].first;", []),
    ],
)
def test_simulating_warns_of_what_one_schedule_hides(body, rules):
    binary = compiled(f"""#extension GL_EXT_nonuniform_qualifier : require
    layout(local_size_x = 4) in; {WORDS} layout(binding = 1) buffer T {{ uint first; }} tables[2]; shared uint cells[4];
    void main() {{ uint me = gl_LocalInvocationIndex; {body} }}""")
    assert [warning.rule for warning in spirula.run(binary, simulate=0).warnings] == rules


def test_command(tmp_path):
    binary = compiled(f"""{WORDS} layout(constant_id = 1) const float scale = 1;
    layout(binding = 1) buffer Out {{ float values[]; }} results;
    void main() {{ uint i = gl_GlobalInvocationID.x; results.values[i] = scale / words[i]; words[i]++; }}""")
    stored = tmp_path / "inputs.json"
    stored.write_text(json.dumps({"version": 1, "groups": [3], "inputs": {"results": {"values": [0, 0, 0]}}}))
    flags = ["--inputs", stored, "--buffer", "0.0=0x4*2,0", "--spec", "1=1073741824"]
    done = commands.spirula("run", "-", *flags, "--json", "--trace", stdin=binary)
    printed = json.loads(done.out)
    assert (printed["version"], printed["buffers"], printed["terminated"]) == (1, {"0.0": [5, 5, 1]}, False)
    assert printed["outputs"] == {"results": {"values": [0.5, 0.5, "inf"]}}
    assert any(line.startswith("[2,0,0] main:") and line.endswith("; inf") for line in done.err.splitlines())
    assert (
        commands.spirula("run", "-", *flags, stdin=binary).out
        == "0.0 = [5, 5, 1]\nresults = {values: [0.5, 0.5, inf]}\n"
    )
    stored.write_text('{"version": 2}')
    assert "version 2" in commands.spirula("run", "-", *flags, stdin=binary).err


@pytest.mark.parametrize(
    "flags",
    ["", "--buffer 0=1", "--buffer 0.0=x", "--buffer 0.0=4294967296", "--groups 0", "--groups 1,1,1,1", "--entry no",
     "--spec 9=1", "--input Words=3", "--input Words={", "--subgroup-size 3", "--only-group 1", "--memory x=1"],
)  # fmt: skip
def test_wrong_usage(flags):
    module = """OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "main" %b
    OpExecutionMode %main LocalSize 1 1 1\nOpName %Words "Words"\nOpDecorate %Words Block
    OpMemberDecorate %Words 0 Offset 0\nOpDecorate %b DescriptorSet 0\nOpDecorate %b Binding 0
    %uint = OpTypeInt 32 0\n%Words = OpTypeStruct %uint\n%pointer = OpTypePointer StorageBuffer %Words
    %b = OpVariable %pointer StorageBuffer\n%void = OpTypeVoid\n%signature = OpTypeFunction %void
    %main = OpFunction %void None %signature\n%start = OpLabel\n%all = OpLoad %Words %b\nOpReturn\nOpFunctionEnd"""
    given = ["--buffer", "0.0=1"] if flags and "Words" not in flags else []
    assert commands.spirula("run", "-", *given, *flags.split(), stdin=module.encode()).status == 2


def test_ill_typed_operand_that_spirv_val_lets_pass_is_blamed():
    module = sketches.assemble(
        """
        OpCapability SubgroupBallotKHR
        OpExtension "SPV_KHR_shader_ballot"
        %pair = OpConstantComposite %v2uint %u1 %u2
        %main = function %void ()
        %ballot = OpSubgroupBallotKHR %v4uint %pair
        OpReturn
        end
        """,
        "vulkan1.2",
    )
    assert oracles.validate(module, "vulkan1.2") is None
    with pytest.raises(spirula.InputError, match=r"error\[strict-operand\]"):
        spirula.run(module)


def test_pointer_argument_to_other_data_is_blamed():
    module = sketches.assemble(
        """
        OpCapability RayQueryKHR
        OpExtension "SPV_KHR_ray_query"
        %Query = OpTypeRayQueryKHR
        %number = OpVariable %Private_uint Private %u1
        %advance = function %void (%query: %Private_Query)
        %more = OpRayQueryProceedKHR %bool %query
        OpReturn
        end
        %main = function %void ()
        %done = OpFunctionCall %void %advance %number
        OpReturn
        end
        """
    )
    with pytest.raises(spirula.InputError, match=r"error\[pointer-argument-type\]"):
        spirula.run(module, simulate=1)


def test_a_large_access_is_counted_before_it_is_made():
    module = extremes.module("long_array", 50_000)
    assert spirula.run(module, buffers={"0.0": [0, 7]}, allow_undefined=True).buffers["0.0"][0] == 7
    with pytest.raises(spirula.InputError, match="hasn't ended after 1,000 steps"):
        spirula.run(module, buffers={"0.0": [0, 7]}, allow_undefined=True, max_steps=1_000)


def test_a_returned_pointer_of_another_type_is_the_modules_fault():
    sketch = """
        %held = OpVariable %Private_StorageBuffer_uint Private
        %get = function %Private_uint ()
        OpReturnValue %held
        end
        %main = function %void ()
        %word = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        OpStore %held %word
        %p = OpFunctionCall %Private_uint %get
        %x = OpLoad %uint %p
        %y = OpIAdd %uint %x %x
        write 0 %y
        OpReturn
        end"""
    with pytest.raises(spirula.InputError, match="return-type"):
        spirula.run(sketches.assemble(sketch, "vulkan1.2"), buffers={"0.0": [0]})


def test_a_vector_of_two_billion_components_is_refused():
    sketch = """OpCapability LongVectorEXT
        OpExtension "SPV_EXT_long_vector"
        OpDecorate %Block Block
        OpMemberDecorate %Block 0 Offset 0
        OpDecorate %given DescriptorSet 0
        OpDecorate %given Binding 1
        %count = OpSpecConstant %uint 2147483648
        %Long = OpTypeVectorIdEXT %float %count
        %Block = OpTypeStruct %Long
        %given = OpVariable %StorageBuffer_Block StorageBuffer
        %main = function %void ()
        %all = OpLoad %Block %given
        OpReturn
        end"""
    with pytest.raises(spirula.UnsupportedError, match="limit of 2,048 bytes"):
        spirula.run(sketches.assemble(sketch), target_env="spv1.5", simulate=1)


def test_a_vector_whose_length_is_an_id_is_made_up_like_any_input():
    sketch = """OpCapability LongVectorEXT
        OpExtension "SPV_EXT_long_vector"
        OpDecorate %Block Block
        OpMemberDecorate %Block 0 Offset 0
        OpMemberDecorate %Block 1 Offset 32
        OpDecorate %given DescriptorSet 0
        OpDecorate %given Binding 1
        %Long = OpTypeVectorIdEXT %float %u5
        %Block = OpTypeStruct %Long %Long
        %given = OpVariable %StorageBuffer_Block StorageBuffer
        %main = function %void ()
        %from = OpAccessChain %StorageBuffer_Long %given %u0
        %to = OpAccessChain %StorageBuffer_Long %given %u1
        %all = OpLoad %Long %from
        OpStore {} %all
        OpReturn
        end"""
    assert spirula.verify(*[sketches.assemble(sketch.format(to)) for to in ("%to", "%from")]).difference


def test_two_incoming_payloads_are_not_taken_for_one():
    text = """OpCapability RayTracingNV
        OpExtension "SPV_NV_ray_tracing"
        OpMemoryModel Logical GLSL450
        OpEntryPoint MissKHR %main "main"
        %void = OpTypeVoid
        %Main = OpTypeFunction %void
        %float = OpTypeFloat 32
        %Payload = OpTypePointer IncomingRayPayloadKHR %float
        %one = OpVariable %Payload IncomingRayPayloadKHR
        %other = OpVariable %Payload IncomingRayPayloadKHR
        %main = OpFunction %void None %Main
        %entry = OpLabel
        OpCopyMemory %one %other
        OpReturn
        OpFunctionEnd"""
    with pytest.raises(spirula.UnsupportedError, match="a stage has one IncomingRayPayloadKHR variable"):
        spirula.run(text, target_env="vulkan1.1", simulate=1)


def test_a_store_that_reaches_the_push_constants_is_undefined():
    module = sketches.assemble(
        """OpDecorate %Push Block
        OpMemberDecorate %Push 0 Offset 0
        %Push = OpTypeStruct %uint
        %push = OpVariable %PushConstant_Push PushConstant
        %set = function %void (%place: %Function_uint)
        OpStore %place %u7
        OpReturn
        end
        %main = function %void ()
        %member = OpAccessChain %PushConstant_uint %push %u0
        %done = OpFunctionCall %void %set %member
        OpReturn
        end"""
    )
    with pytest.raises(spirula.SpirulaError, match="can't be written"):
        spirula.run(module, push=[1])


def test_a_ray_into_an_undefined_structure_is_undefined():
    sketch = """OpCapability RayTracingKHR
        OpExtension "SPV_KHR_ray_tracing"
        %Scene = OpTypeAccelerationStructureKHR
        %unset = OpUndef %Scene
        %zero = OpConstantNull %v3float
        %payload = OpVariable %RayPayloadKHR_uint RayPayloadKHR
        %main = function %void ()
        OpTraceRayKHR %unset %u0 %u0 %u0 %u0 %u0 %zero %f0 %zero %f1 %payload
        OpReturn
        end"""
    with pytest.raises(spirula.SpirulaError, match="was never set"):
        spirula.run(sketches.assemble(sketch, model="RayGenerationKHR"), simulate=1)


def test_an_image_from_a_null_struct_is_undefined():
    sketch = """%Holder = OpTypeStruct %Texture
        %null = OpConstantNull %Holder
        %corner = OpConstantNull %v2uint
        %main = function %void ()
        %image = OpCompositeExtract %Texture %null 0
        %texel = OpImageFetch %v4float %image %corner Lod %u0
        OpReturn
        end"""
    with pytest.raises(spirula.SpirulaError, match="the image is null"):
        spirula.run(sketches.assemble(sketch), simulate=1, skip_validation=True)


def test_an_offset_that_is_a_pointer_is_the_fault_of_the_input():
    sketch = f"""{sketches.bound("%map")}
        %map = OpVariable %UniformConstant_Texture UniformConstant
        %corner = OpConstantNull %v2int
        %main = function %void ()
        %offset = OpVariable %Function_v2int Function
        %image = OpLoad %Texture %map
        %texel = OpImageFetch %v4float %image %corner Lod|ConstOffset %u0 %offset
        OpReturn
        end"""
    with pytest.raises(spirula.InputError, match="image-operand-type"):
        spirula.run(sketches.assemble(sketch), simulate=1)


def test_a_trace_refuses_a_value_that_is_too_large_to_list():
    sketch = """%Huge = OpTypeArray %uint %u20000000
        %nothing = OpUndef %Huge
        %main = function %void ()
        %copy = OpCopyObject %Huge %nothing
        OpReturn
        end"""
    with pytest.raises(spirula.UnsupportedError, match="scalars"):
        spirula.run(sketches.assemble(sketch), trace=len)
