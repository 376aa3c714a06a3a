"""Stage inputs and outputs, workgroups, specialization, and modules at the edges."""

import json
import pickle
import random
import struct

import pytest

import spirula
from support import cases, oracles


def entry_of(source, stage, *flags, **options):
    binary = oracles.glslang(f"#version 460\n{source}", stage, "vulkan1.2", *flags)
    return spirula.reflect(binary, **options).entry_points[0]


def test_blocks_structs_and_wide_types_are_expanded():
    entry = entry_of(
        """struct S { dvec3 wide; mat2 turn; };
        layout(location = 1) in B {
            flat S s; layout(location = 9) centroid noperspective vec2 uv[2]; sample float z;
        } b;
        layout(location = 0, component = 2) flat in ivec2 late;
        layout(location = 0, index = 1) out vec4 blend;
        void main() { blend = vec4(b.uv[1], gl_FragCoord.xy); }""",
        "frag",
    )
    assert [(r.location, r.component, r.name, r.format, r.interpolation, r.sampling, r.used) for r in entry.inputs] == [
        (0, 2, "late", "R32G32_SINT", "flat", "center", False),
        (1, 0, "b.s.wide", "R64G64B64_SFLOAT", "flat", "center", False),
        (3, 0, "b.s.turn[0]", "R32G32_SFLOAT", "flat", "center", False),
        (4, 0, "b.s.turn[1]", "R32G32_SFLOAT", "flat", "center", False),
        (9, 0, "b.uv[0]", "R32G32_SFLOAT", "no_perspective", "centroid", True),
        (10, 0, "b.uv[1]", "R32G32_SFLOAT", "no_perspective", "centroid", True),
        (11, 0, "b.z", "R32_SFLOAT", "smooth", "sample", False),
    ]
    assert [row.built_in for row in entry.built_in_inputs] == ["FragCoord"]
    assert [(row.location, row.index) for row in entry.outputs] == [(0, 1)]


def test_the_array_over_vertices_takes_no_locations():
    entry = entry_of(
        """layout(vertices = 3) out;
        layout(location = 0) out vec3 normal[];
        layout(location = 1) patch out float weights[2];
        void main() { gl_out[gl_InvocationID].gl_Position = vec4(1); gl_TessLevelOuter[0] = 1; }""",
        "tesc",
    )
    assert [(row.location, row.vertices, row.patch) for row in entry.outputs] == [
        (0, 3, False),
        (1, None, True),
        (2, None, True),
    ]
    used = {row.built_in: row.vertices for row in entry.built_in_outputs if row.used}
    assert used == {"Position": 3, "TessLevelOuter": None}
    assert [(mode.name, mode.operands) for mode in entry.execution_modes] == [("OutputVertices", (3,))]


def test_mesh_outputs_and_the_task_payload():
    entry = entry_of(
        """#extension GL_EXT_mesh_shader : require
        layout(triangles, max_vertices = 6, max_primitives = 2) out;
        layout(location = 0) out vec2 uv[];
        layout(location = 1) perprimitiveEXT out uint id[];
        struct Work { float a; vec3 b; }; taskPayloadSharedEXT Work work;
        void main() { uv[0] = vec2(work.a); id[0] = 1; }""",
        "mesh",
    )
    assert [(row.vertices, row.per_primitive) for row in entry.outputs] == [(6, False), (2, True)]
    assert [(row.kind, row.size) for row in entry.payloads] == [("task_payload", 32)]


def test_ray_payloads_and_the_shader_record():
    entry = entry_of(
        """#extension GL_EXT_ray_tracing : require
        struct Hit { float t; vec3 colour; };
        layout(location = 2) rayPayloadInEXT Hit hit;
        hitAttributeEXT vec2 weights;
        layout(shaderRecordEXT) buffer Record { uint id; vec3 tint; };
        void main() { hit.colour = tint * weights.x; }""",
        "rchit",
    )
    assert [(row.kind, row.size) for row in entry.payloads] == [("incoming_ray_payload", 16), ("hit_attribute", 8)]
    assert (entry.stage, entry.shader_record.size, entry.shader_record.used_members) == ("closest_hit", 28, ((1,),))


SPECIALIZED = """#version 460
    layout(local_size_x_id = 0, local_size_x = 8, local_size_y = 2) in;
    layout(constant_id = 1) const int lights = 3;
    layout(constant_id = 2) const float limit = 1.0 / 0.0;
    layout(constant_id = 3) const bool fast = true;
    layout(binding = 0) uniform sampler2D maps[lights * 2 + 1];
    shared bool done; shared vec3 tile[gl_WorkGroupSize.x];
    void main() { done = fast; tile[0] = textureLod(maps[0], vec2(limit), 0).rgb; }"""


@pytest.mark.parametrize("env", ["vulkan1.1", "vulkan1.3"])
@pytest.mark.parametrize(("spec", "width", "maps"), [(None, 8, 7), ({0: 32, "lights": 10}, 32, 21)])
def test_sizes_follow_specialization(env, spec, width, maps):
    reflection = spirula.reflect(oracles.glslang(SPECIALIZED, "comp", env), spec=spec)
    (entry,) = reflection.entry_points
    assert (entry.local_size, entry.local_size_spec_ids) == ((width, 2, 1), (0, None, None))
    assert entry.bindings[0].count == maps
    assert entry.shared_memory_size == 16 + 16 * width
    constants = {row.id: (row.default, row.value) for row in reflection.spec_constants}
    assert constants == {0: (8, width), 1: (3, maps // 2), 2: ("inf", "inf"), 3: (True, True)}


def test_workgroup_blocks_lie_over_each_other():
    source = """#extension GL_EXT_shared_memory_block : require
        shared A { uint words[10]; }; shared B { vec4 pair[2]; float last; };
        void main() { words[0] = 1; last = 2; }"""
    assert entry_of(source, "comp").shared_memory_size == 40


def test_a_mix_of_types_at_one_binding_is_mutable():
    source = """layout(binding = 0) uniform textureBuffer texels[3]; layout(binding = 0) buffer B { int n; } b[5];
        #extension GL_EXT_samplerless_texture_functions : require
        void main() { b[0].n = textureSize(texels[0]); }"""
    (row,) = entry_of(source, "comp").bindings
    assert (row.type, row.types, row.count) == ("MUTABLE_EXT", ("STORAGE_BUFFER", "UNIFORM_TEXEL_BUFFER"), 5)
    assert sorted(variable.name for variable in row.variables) == ["b", "texels"]


def vertex_module(declarations, storage="Input", annotations="OpDecorate %v Location 0"):
    return oracles.assemble(f"""OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main "main" %v
        {annotations}
        %void = OpTypeVoid
        %action = OpTypeFunction %void
        %t0 = OpTypeInt 32 0
        %one = OpConstant %t0 1
        %huge = OpConstant %t0 4000000000
        {declarations}
        %pointer = OpTypePointer {storage} %top
        %v = OpVariable %pointer {storage}
        %main = OpFunction %void None %action
        %start = OpLabel
        OpReturn
        OpFunctionEnd""")


def nested(pattern, depth):
    lines = [f"%t{n + 1} = " + pattern.format(f"%t{n}") for n in range(depth)]
    return "\n".join([*lines, f"%top = OpTypeStruct %t{depth}"])


@pytest.mark.parametrize("storage", ["Input", "Uniform", "PushConstant", "Workgroup"])
@pytest.mark.parametrize(
    ("pattern", "depth"), [("OpTypeStruct {0} {0}", 200), ("OpTypeArray {} %huge", 50), ("OpTypeArray {} %one", 3000)]
)
def test_absurd_types_give_bounded_output(pattern, depth, storage):
    offsets = "".join(f"OpMemberDecorate %t{n + 1} {k} Offset {4 * k}\n" for n in range(depth) for k in (0, 1))
    strides = "".join(f"OpDecorate %t{n + 1} ArrayStride 4\n" for n in range(depth))
    annotations = (offsets if "Struct" in pattern else strides) + "OpMemberDecorate %top 0 Offset 0"
    reflection = spirula.reflect(vertex_module(nested(pattern, depth), storage, annotations))
    assert len(reflection.to_json() + str(reflection) + reflection.emit("c")) < 4_000_000
    is_cut = storage == "Input" and "%one" not in pattern
    assert reflection.entry_points[0].caveats == (("locations_cut_short",) if is_cut else ())


def test_what_is_missing_is_null():
    binary = vertex_module("%top = OpTypeStruct %t0", "Uniform", "OpDecorate %top Block")
    (row,) = spirula.reflect(binary).entry_points[0].bindings
    assert (row.set, row.binding, row.type, row.name) == (None, None, "UNIFORM_BUFFER", None)
    assert (row.variables[0].data_type.size, row.variables[0].data_type.members[0].offset) == (None, None)
    with pytest.raises(spirula.UsageError, match="offsets"):
        row.variables[0].data_type.dtype()
    push = spirula.reflect(vertex_module("%top = OpTypeStruct %t0", "PushConstant", "")).entry_points[0].push_constants
    assert (push.offset, push.size, push.accessed) == (None, None, None)


def test_a_kernel_has_no_bindings():
    text = """OpCapability Kernel
        OpCapability Addresses
        OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "k" %table %scratch
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %one = OpConstant %uint 1
        %Table = OpTypePointer UniformConstant %uint
        %Local = OpTypePointer Workgroup %uint
        %table = OpVariable %Table UniformConstant %one
        %scratch = OpVariable %Local Workgroup
        %action = OpTypeFunction %void
        %main = OpFunction %void None %action
        %start = OpLabel
        OpReturn
        OpFunctionEnd"""
    (entry,) = spirula.reflect(text).entry_points
    assert (entry.stage, entry.bindings, entry.local_size, entry.shared_memory_size) == ("kernel", (), None, 4)


def test_any_name_stays_text():
    binary = vertex_module("%top = OpTypeVector %t0 2", annotations='OpName %v "a\x1b[1m\\"\\\\é😀Z"').replace(
        b"Z", b"\xff"
    )
    reflection = spirula.reflect(binary)
    assert (
        json.loads(reflection.to_json().encode("ascii"))["entry_points"][0]["inputs"][0]["name"]
        == 'a\x1b[1m"\\é😀\ufffd'
    )
    assert "\x1b" not in str(reflection)


def test_results_are_immutable_values():
    module = cases.named("reflect/push-buffer-references").module
    reflection = spirula.reflect(module)
    assert reflection == spirula.reflect(module) == pickle.loads(pickle.dumps(reflection))
    assert len({reflection, spirula.reflect(module)}) == 1
    assert isinstance(reflection, spirula.Reflection) and isinstance(reflection.entry_points, tuple)
    with pytest.raises(AttributeError):
        reflection.entry_points[0].name = "other"
    assert not hasattr(reflection, "entry_point")


def test_a_damaged_module_is_reflected_or_refused():
    rng = random.Random(1)
    modules = [case.module for case in cases.load("reflect") + cases.load("legalize")]
    outcomes = set()
    for _ in range(1500):
        binary = rng.choice(modules)
        words = list(struct.unpack(f"<{len(binary) // 4}I", binary))
        words[rng.choice([at for at in range(5, len(words)) if words[at] < 1 << 16])] = rng.randrange(words[3])
        try:
            reflection = spirula.reflect(struct.pack(f"<{len(words)}I", *words))
        except spirula.InputError:
            outcomes.add("refused")
        else:
            assert json.loads(reflection.to_json()) and str(reflection) and reflection.emit("c")
            outcomes.add("reflected")
    assert outcomes == {"refused", "reflected"}
