"""Rewritten shaders draw the pixels of their originals on lavapipe, with the bindings moved to match."""

import re

import pytest

import spirula
from support import oracles
from support.commands import spirula as command
from support.scenes.__main__ import JOBS, compare
from support.scenes.declarations import tagged
from support.scenes.painter import Painter, share_that_differs, variety

ENV = "vulkan1.2"
VERTEX = """layout(location = 0) in vec4 position; layout(location = 1) in vec4 weights[4];
    layout(location = 0) out vec2 uv; layout(location = 1) flat out int which;
    layout(binding = 1) uniform Camera { mat4 view; int layer; };
    void main() { gl_Position = view * position; uv = position.xy + weights[1].xy; which = gl_VertexIndex / 3 % 3; }"""
FRAGMENT = """layout(location = 0) in vec2 uv; layout(location = 1) flat in int which;
    layout(location = 0) out vec4 color; layout(binding = 1) uniform Camera { mat4 view; int layer; };
    %s
    void main() { color = %s; }"""
COMBINED = """layout(binding = 0) uniform sampler2D albedo; layout(binding = 2) uniform sampler2D layers[3];
    layout(set = 1, binding = 0) uniform sampler2D all[];
    vec4 tap(sampler2D map, vec2 at) { return texture(map, at) + texelFetch(map, ivec2(1), 0); }
    vec4 pick(sampler2D maps[3], int at) { return tap(maps[at], uv) * 2; }
    vec4 next(int at) { return pick(layers, at + 1) + 1; }
    vec4 sum() { vec4 all = vec4(0); for (int i = 0; i < 3; i++) all = all * 2 + tap(layers[i], uv); return all; }"""
SEPARATE = """layout(binding = 0) uniform texture2D map; layout(binding = 0) uniform sampler mode;
    layout(binding = 2) uniform texture2D maps[3]; layout(binding = 2) uniform sampler modes[3];
    layout(set = 1, binding = 0) uniform texture2D all[];
    vec4 tap(texture2D t, sampler s) { return texture(sampler2D(t, s), uv) + texelFetch(t, ivec2(1), 0); }
    vec4 twice(sampler s, texture2D t) { return tap(t, s) * tap(map, mode); }"""
SPLIT, RESOLVE, ELEMENTS = (
    "--split-combined-image-sampler",
    "--resolve-binding-conflicts",
    "--descriptor-scalar-replacement",
)
SWITCH, COMBINE = "--replace-desc-array-access-using-var-index", "--convert-to-sampled-image=0:0,0:2"


def shader(stage, source, *flags):
    extensions = ["nonuniform_qualifier", "samplerless_texture_functions", *["mesh_shader"] * (stage == "mesh")]
    preamble = "".join(f"#extension GL_EXT_{name} : require\n" for name in extensions)
    return tagged(oracles.glslang(f"#version 460\n{preamble}{source}", stage, ENV, *flags))


def rewritten(module, flags):
    done = command("opt", *[flag.replace(",", " ") for flag in flags.split()], "-o", "-", stdin=module)
    assert (done.status, done.err) == (0, "")
    assert oracles.validate(done.data, ENV) is None
    return done.data


def rows(module):
    return [(row.set, row.binding, row.type, row.count) for row in spirula.reflect(module).entry_points[0].bindings]


@pytest.fixture(scope="module")
def painter():
    with Painter() as lavapipe:
        yield lavapipe


@pytest.fixture(scope="module")
def vertex():
    return shader("vert", VERTEX)


def test_the_painter_tells_descriptors_apart(painter, vertex):
    fragment = shader("frag", FRAGMENT % (SEPARATE, "tap(maps[1], modes[2])"))
    picture = painter.paint([vertex, fragment])
    for other in ("tap(maps[0], modes[2])", "tap(maps[1], mode)"):
        assert share_that_differs(picture, painter.paint([vertex, shader("frag", FRAGMENT % (SEPARATE, other))])) > 0.2


@pytest.mark.parametrize(
    ("declarations", "value"),
    [(COMBINED, "tap(albedo, uv) * texture(layers[2], uv)"), (SEPARATE, "texture(sampler2D(map, mode), uv) * view")],
    ids=["combined", "separate"],
)
def test_each_rewrite_is_the_peer_s(painter, vertex, declarations, value):
    declarations = re.sub(r"layout.set = 1.*", "", declarations)  # spirv-opt doesn't combine an array
    outcomes = list(compare(painter, [vertex, shader("frag", FRAGMENT % (declarations, value))], JOBS))
    assert [each for each in outcomes if each[2].isupper() or each[0] == "the original"] == []
    assert sum(each[1] == "values" for each in outcomes) >= 6


@pytest.mark.parametrize("others", ["", "-O --inline=none", "-gVS -O --inline=none"])
@pytest.mark.parametrize(
    ("declarations", "value", "flags"),
    [
        (COMBINED, "next(layer % 2) + tap(all[nonuniformEXT(which)], uv) + tap(albedo, uv)", f"{SPLIT} {RESOLVE}"),
        (COMBINED, "next(0) * next(1) + sum()", ELEMENTS),
        (COMBINED, "next(layer % 2) + sum()", f"{SWITCH} {ELEMENTS} {SPLIT} {RESOLVE}"),
        (COMBINED, "textureLod(layers[nonuniformEXT(which)], uv, 0)", f"{SWITCH} {ELEMENTS}"),
        (SEPARATE, "texture(sampler2D(all[nonuniformEXT(which)], modes[layer % 3]), uv)", f"{SWITCH} {ELEMENTS}"),
        (SEPARATE, "twice(modes[1], maps[1]) + twice(mode, map) + tap(maps[2], modes[2])", COMBINE),
        (SEPARATE, "twice(modes[layer % 3], maps[layer % 3])", f"{COMBINE} -O"),
        (
            SEPARATE,
            "tap(maps[0], modes[2]) + tap(maps[1], mode) * tap(map, mode)",
            "--convert-to-sampled-image=0:2,0:0",
        ),
        (SEPARATE, "tap(all[nonuniformEXT(which)], modes[1])", "--convert-to-sampled-image=1:0"),
    ],
    ids=lambda text: text if "\n" not in text else "",
)
def test_handles_go_through_kept_functions(painter, vertex, declarations, value, flags, others):
    fragment = shader("frag", FRAGMENT % (declarations, value), *re.findall("-gVS", others))
    result = rewritten(fragment, f"{flags} {others.removeprefix('-gVS')} --inline=none")
    listing = oracles.disassemble(result)
    assert result != rewritten(fragment, f"-O0 {others.removeprefix('-gVS')}")
    assert "OpFunctionCall" in listing or "(all[" in value or "textureLod" in value
    assert ("OpVariable %_ptr_UniformConstant__arr" in listing) != (ELEMENTS in flags) or SPLIT in flags
    assert COMBINE not in flags or not re.search(r"= OpSampledImage", listing)
    if "(all[nonuniform" in value and "-O" in others:
        handles = re.findall(r"OpImageSampleImplicitLod \S+ (\S+)", listing)
        marks = [f"OpDecorate {handle} NonUniform" in listing for handle in handles]
        assert any(marks) if "next(" in value else all(marks)
    if "-gVS" not in others:
        picture = painter.paint([vertex, fragment], own_sets=True)
        assert variety(picture) > 100
        assert share_that_differs(picture, painter.paint([vertex, result], own_sets=True), 1e-6) == 0


def test_a_pipeline_s_bindings_move_together(painter, vertex):
    stages = [vertex, shader("frag", FRAGMENT % (COMBINED, "tap(albedo, uv) * view"))]
    built = spirula.build_pipeline(stages, passes=[SPLIT[2:], RESOLVE[2:]])
    assert [each.warnings for each in built] == [(), ()]
    assert rows(built[0].binary) == [(0, 2, "UNIFORM_BUFFER", 1)] == rows(built[1].binary)[2:]
    assert share_that_differs(painter.paint(stages), painter.paint([each.binary for each in built], stages), 1e-6) == 0


BLOCK = "Data { vec4 kept; vec4 idle; float more[2]; }"
PACKED = "layout(location = 5) %s vec2 low%s; layout(location = 5, component = 2) %s vec2 high%s;"
STAGES = {
    "vert": f"""layout(location = 0) in vec4 position; layout(location = 0) out {BLOCK} o; {PACKED % (("out", "") * 2)}
        void main() {{ gl_Position = position; o.kept = position; o.idle = sin(position); o.more[0] = position.x;
        o.more[1] = 2; low = cos(position.xy); high = position.zy; }}""",
    "tesc": f"""layout(vertices = 3) out; layout(location = 0) in {BLOCK} i[]; {PACKED % (("in", "[]") * 2)}
        layout(location = 0) out {BLOCK} o[]; layout(location = 6) patch out vec4 bend;
        layout(location = 7) patch out vec4 no; layout(location = 8) out float own[];
        void main() {{ const int at = gl_InvocationID; gl_out[gl_InvocationID].gl_Position = gl_in[at].gl_Position;
        o[gl_InvocationID].kept = i[at].kept + high[at].xyxy; o[gl_InvocationID].idle = tan(i[at].idle + low[at].x);
        own[gl_InvocationID] = i[at].more[0]; barrier(); o[gl_InvocationID].more[1] = own[(at + 1) % 3];
        bend = i[0].kept; no = exp(i[0].idle); gl_TessLevelOuter = float[](2, 2, 2, 2); gl_TessLevelInner[0] = 2; }}""",
    "tese": f"""layout(triangles) in; layout(location = 0) in {BLOCK} i[]; layout(location = 6) patch in vec4 bend;
        layout(location = 7) patch in vec4 no; layout(location = 0) out {BLOCK} o;
        void main() {{ vec3 w = gl_TessCoord;
        gl_Position = w.x * gl_in[0].gl_Position + w.y * gl_in[1].gl_Position + w.z * gl_in[2].gl_Position;
        o.kept = w.x * i[0].kept + bend + i[1].more[1]; o.idle = log(i[0].idle + no); }}""",
    "geom": f"""layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        layout(location = 0) in {BLOCK} i[]; layout(location = 0) out {BLOCK} o;
        void main() {{ for (int at = 0; at < 3; at++) {{ gl_Position = gl_in[at].gl_Position; o.kept = i[at].kept;
        o.idle = sqrt(i[at].idle); EmitVertex(); }} }}""",
    "frag": f"layout(location = 0) in {BLOCK} i; layout(location = 0) out vec4 o; void main() {{ o = i.kept; }}",
}


@pytest.mark.parametrize("kinds", ["vert frag", "vert geom frag", "vert tesc tese geom frag"])
def test_unread_members_and_components_go_from_every_stage(painter, kinds):
    stages = [shader(kind, STAGES[kind]) for kind in kinds.split()]
    built = [each.binary for each in spirula.build_pipeline(stages, target_env=ENV)]
    assert [oracles.validate(each, ENV) for each in built] == [None] * len(built)
    assert not spirula.reflect_pipeline(built).conflicts
    assert re.findall(" (Sin|Cos|Tan|Exp|Log|Sqrt) ", "".join(map(oracles.disassemble, built))) == []
    picture = painter.paint(stages)
    assert variety(picture) > 100 and share_that_differs(picture, painter.paint(built, stages), 1e-6) == 0


def test_a_mesh_shader_keeps_what_it_shares():
    mesh = f"""layout(local_size_x = 3) in; layout(triangles, max_vertices = 3, max_primitives = 1) out;
        layout(location = 0) out {BLOCK} o[]; layout(location = 6) perprimitiveEXT out vec4 face[];
        void main() {{ uint at = gl_LocalInvocationIndex; SetMeshOutputsEXT(3, 1);
        gl_MeshVerticesEXT[at].gl_Position = vec4(tan(at)); gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
        o[at].kept = vec4(exp(at)); o[at].idle = vec4(sin(at)); face[0] = vec4(cos(at)); }}"""
    built, _ = spirula.build_pipeline([shader("mesh", mesh), shader("frag", STAGES["frag"])], target_env=ENV)
    assert oracles.validate(built.binary, ENV) is None
    assert re.findall(" (Sin|Cos|Tan|Exp) ", oracles.disassemble(built.binary)) == ["Tan", "Exp"]
    assert [row.location for row in built.reflection.entry_points[0].outputs] == [0, 1, 2, 3]
