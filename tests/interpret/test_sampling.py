"""Sampling and derivatives in `run`: against lavapipe, and as a user tests a fragment shader."""

import json
import math
import random
import struct

import numpy as np
import pytest

import spirula
from support import commands, oracles
from support.vktexture import ADDRESS_MODES, COMPARISONS, Texturer, axes_of

WIDTH = 32
# Each quad has its own place and its own scale, from several pixels a texel to several texels a pixel.
SCATTERED = """#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer B { vec4 found[64]; vec4 places[16]; vec4 scales[16]; };
layout(binding = 1) uniform %s t;
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 s = scales[pixel.x / 2], dx = vec4(s.x, 0, 0, 0), dy = vec4(0, s.y, 0, 0);
    vec4 p = places[pixel.x / 2] + (pixel.x & 1) * dx + pixel.y * dy;
    float lod = s.z, depth = s.w;
    %s
    found[pixel.y * 32 + pixel.x] = vec4(%s);
}"""
SIZES = {"1D": [8], "2D": [8, 4], "3D": [4, 2, 4], "Cube": [4, 4, 6], "1DArray": [8, 3], "2DArray": [8, 4, 3]}
SIZES["CubeArray"] = [4, 4, 12]
LINEAR = {"filter": "linear"}
TRILINEAR = {"filter": "linear", "mipmap": "linear"}
# Texels lie between 0 and 1. Vulkan asks for four bits of each weight, and lavapipe has eight between texels.
BETWEEN_TEXELS, BETWEEN_LEVELS = 3 / 256, 1 / 16


@pytest.fixture(scope="module")
def texturer():
    with Texturer() as worker:
        yield worker


def random_texture(kind, sampler, rng):
    size, axes = SIZES[kind.partition("sampler")[2].removesuffix("Shadow")], axes_of(kind)
    count = 1 if sampler.get("unnormalized") else max(size[:axes]).bit_length()
    levels = []
    for level in range(count):
        texels = math.prod([max(each >> level, 1) for each in size[:axes]] + size[axes:])
        number = (lambda: rng.getrandbits(20)) if kind[0] == "u" else rng.random
        levels.append([[number() for _ in range(1 if "Shadow" in kind else 4)] for _ in range(texels)])
    return {"size": size, "texels": levels[0], "levels": levels[1:], "sampler": sampler}


def both_results(texturer, kind, expression, sampler, statements=""):
    rng = random.Random(expression + str(sampler))
    binary = oracles.glslang(SCATTERED % (kind, statements, expression), "frag")
    texture = random_texture(kind, sampler, rng)
    places = [rng.uniform(-1.5, 2.5) for _ in range(64)]
    scales = [[2 ** rng.uniform(-6, 0), 2 ** rng.uniform(-6, 0), rng.uniform(-1, 3.5), rng.random()] for _ in range(16)]
    data = struct.pack("384f", *[0] * 256, *places, *[each for scale in scales for each in scale])
    words = list(struct.unpack("384I", data))
    theirs = texturer.draw(binary, [WIDTH, 2], words, kind, texture)
    ours = spirula.run(
        binary, inputs={"t": texture}, buffers={"0.0": words}, subgroup_size=64, only_invocations=range(2 * WIDTH)
    ).buffers["0.0"]
    return [np.array(each[:256], "u4").view("f4") for each in (ours, theirs)]


@pytest.mark.parametrize(
    ("kind", "expression", "sampler"),
    [
        *[("sampler2D", "textureLod(t, p.xy, 0)", {"address": mode}) for mode in ADDRESS_MODES],
        *[("sampler2D", "textureLod(t, p.xy, 0)", {**LINEAR, "address": mode}) for mode in ADDRESS_MODES],
        ("sampler2D", "textureLod(t, p.xy, 1)", {**LINEAR, "address": ADDRESS_MODES[3:0:-2], "border": [1, 1, 1, 1]}),
        ("sampler2D", "textureLod(t, p.xy, lod)", {"mag_filter": "linear"}),
        ("sampler2D", "textureLod(t, p.xy, lod)", {"min_filter": "linear", "min_lod": 0.7, "max_lod": 2.2}),
        ("sampler2D", "textureLod(t, p.xy * 4, 0)", {**LINEAR, "unnormalized": True, "address": "clamp-to-edge"}),
        ("sampler2D", "textureLodOffset(t, p.xy, lod, ivec2(-3, 2))", LINEAR),
        ("sampler2D", "textureProjLod(t, p.xyz, 0)", {}),
        ("sampler2D", "texelFetch(t, pixel & 1, pixel.x % 2) + textureSize(t, 2).xyxy * textureQueryLevels(t)", {}),
        ("sampler2D", "textureGather(t, p.xy, 2)", {"address": "mirrored-repeat"}),
        ("sampler2D", "textureGatherOffset(t, p.xy, pixel % 3 - 1)", {}),
        ("sampler2D", "textureGatherOffsets(t, p.xy, ivec2[](ivec2(0), ivec2(1, 2), ivec2(-2, 1), ivec2(3)), 1)", {}),
        ("usampler2D", "textureLod(t, p.xy, lod) + textureGather(t, p.yx, 3)", {}),
        ("sampler1D", "textureLod(t, p.x, lod)", LINEAR),
        ("sampler1DArray", "textureLod(t, p.xy, lod)", LINEAR),
        ("sampler2DArray", "textureLod(t, p.xyz, lod)", LINEAR),
        ("sampler3D", "textureLodOffset(t, p.xyz, lod, ivec3(1, 0, -1))", LINEAR),
        ("samplerCube", "textureLod(t, p.xyz - 0.5, lod)", {}),
        ("samplerCube", "textureLod(t, p.xyz - 0.5, lod)", LINEAR),
        ("samplerCube", "textureGather(t, p.xyz - 0.5, 1)", LINEAR),
        ("samplerCubeArray", "textureLod(t, p - 0.5, lod)", LINEAR),
        *[("sampler2DShadow", "textureLod(t, vec3(p.xy, depth), 0)", {"compare": each}) for each in COMPARISONS],
        ("sampler2DShadow", "textureLod(t, vec3(p.xy, depth), lod)", LINEAR),
        ("sampler2DShadow", "textureProjLod(t, vec4(p.xy, depth, 1) * (2 + p.w), 0)", LINEAR),
        ("sampler2DArrayShadow", "textureGather(t, p.xyz, depth)", {"compare": "greater"}),
        ("samplerCubeShadow", "texture(t, vec4(p.xyz - 0.5, depth))", {**LINEAR, "max_lod": 0}),
    ],
    ids=str,
)
def test_one_level_agrees_with_lavapipe(texturer, kind, expression, sampler):
    ours, theirs = both_results(texturer, kind, expression, sampler)
    assert ours == pytest.approx(theirs, abs=BETWEEN_TEXELS)


@pytest.mark.parametrize(
    ("kind", "expression", "sampler"),
    [
        ("sampler2D", "textureLod(t, p.xy, lod)", TRILINEAR),
        ("sampler2D", "textureLod(t, p.xy, lod)", {"mipmap": "linear", "bias": -0.75}),
        ("sampler2D", "texture(t, p.xy)", TRILINEAR),
        ("sampler2D", "texture(t, p.xy, lod - 1)", {**TRILINEAR, "bias": 0.5, "max_lod": 2.5}),
        ("sampler2D", "textureGrad(t, p.xy, dy.xy, dx.xy * 2)", TRILINEAR),
        ("sampler2D", "textureGrad(t, p.xy, s.xy, s.yx * vec2(-0.5, 2))", TRILINEAR),
        ("sampler2D", "textureGrad(t, p.xy, dFdx(p.xy), dFdy(p.xy))", {**TRILINEAR, "bias": 0.5, "min_lod": 0.75}),
        ("sampler2D", "textureProjGradOffset(t, vec3(p.xy, 0.5), dx.xy, dy.xy, ivec2(1, -2))", TRILINEAR),
        ("sampler1D", "textureGrad(t, p.x, s.x, -s.y)", TRILINEAR),
        ("sampler3D", "textureGrad(t, p.xyz, dx.zyx, dy.xyz)", TRILINEAR),
        ("sampler2DArray", "textureGrad(t, p.xyz, dx.xy, dy.xy)", TRILINEAR),
        ("sampler2DShadow", "textureGrad(t, vec3(p.xy, depth), dx.xy, dy.xy)", TRILINEAR),
        ("samplerCubeArray", "textureGrad(t, p - 0.5, dx.xyz * 4, dy.xyz * 4)", TRILINEAR),
        ("sampler2D", "textureProj(t, vec3(p.xy, 0.5))", TRILINEAR),
        ("sampler1D", "texture(t, p.x)", TRILINEAR),
        ("sampler2DArray", "textureOffset(t, p.xyz, ivec2(1, -1))", TRILINEAR),
        ("sampler3D", "texture(t, p.zyx)", TRILINEAR),
        ("samplerCube", "textureGrad(t, p.xyz - 0.5, dx.xyz * 4, dy.xyz * 4)", TRILINEAR),
        ("sampler2DShadow", "texture(t, vec3(p.xy, depth))", TRILINEAR),
        ("sampler2D", "textureQueryLod(t, p.xy).xyxy / 2", TRILINEAR),
    ],
    ids=str,
)
def test_blended_levels_agree_with_lavapipe(texturer, kind, expression, sampler):
    ours, theirs = both_results(texturer, kind, expression, sampler)
    assert ours == pytest.approx(theirs, abs=BETWEEN_TEXELS + BETWEEN_LEVELS)


@pytest.mark.parametrize(
    ("statements", "expression"),
    [
        ("", "dFdxFine(p.x * p.y), dFdyFine(p.x * p.y), fwidthFine(p.xy * p.yy)"),
        ("", "dFdxCoarse(p.x - p.y), dFdyCoarse(p.x - p.y), dFdx(p.x * p.x), fwidth(p.x - p.y)"),
        ("if (pixel.x % 4 == 1) demote;", "dFdxFine(p.xy * p.x), dFdxFine(float(helperInvocationEXT())), 1"),
        ("for (int i = 0; i < pixel.x / 8; i++) p += dFdxFine(p * p.x);", "p"),
    ],
)
def test_derivatives_agree_with_lavapipe(texturer, statements, expression):
    ours, theirs = both_results(texturer, "sampler2D", expression, {}, statements)
    assert ours == pytest.approx(theirs, abs=1e-4)


def fragment(body, functions=""):
    head = """#version 460
    #extension GL_EXT_demote_to_helper_invocation : require
    layout(location = 0) in vec2 uv; layout(location = 1) flat in float id; layout(location = 0) out vec4 color;
    layout(binding = 0) uniform sampler2D albedo; layout(binding = 1) buffer B { uint count; };
    layout(binding = 2) uniform texture2D plain; layout(binding = 3) uniform sampler smoothly;"""
    return oracles.glslang(f"{head}{functions} void main() {{ {body} }}", "frag")


RAMP = {"size": [2, 2], "texels": [0, 1, 0, 1], "levels": [[0.25]]}
STEPS = [[0, 0], [0.5, 0], [0, 0.25], [0.75, 0.25]]


def test_the_quad_chooses_the_level(tmp_path):
    binary = fragment("color = texture(albedo, uv);")
    assert spirula.run(binary, inputs={"albedo": RAMP, "uv": [0.75, 0]}).outputs["color"] == [1, 0, 0, 1]
    stored = tmp_path / "inputs.json"
    stored.write_text(json.dumps({"version": 1, "inputs": {"albedo": RAMP}}))
    done = commands.spirula("run", "-", "--inputs", stored, "--quad", "uv=[[0,0],[1,0],[0,1],[1,1]]", stdin=binary)
    assert done.out.startswith("color = [0.25, 0.0, 0.0, 1.0]\n")


def test_a_separate_sampler():
    binary = fragment("color = textureLod(sampler2D(plain, smoothly), uv, 0);")
    inputs = {"plain": RAMP, "uv": [0.375, 0.5]}
    assert spirula.run(binary, inputs={**inputs, "smoothly": LINEAR}).outputs["color"][0] == 0.25
    with pytest.raises(spirula.UsageError, match=r"sampler 0\.3 was not given"):
        spirula.run(binary, inputs=inputs)


def test_helpers_write_nothing_and_any_pixel_can_be_the_one():
    binary = fragment("count++; color = vec4(dFdxFine(uv.x), dFdy(id), dFdy(gl_FragCoord.y), gl_FragCoord.x);")
    job = {"quad": {"uv": STEPS, "id": [1, 2, 3, 4]}, "buffers": {"0.1": [0]}}
    first, last = spirula.run(binary, **job), spirula.run(binary, only_invocations=[3], **job)
    assert (first.outputs["color"], last.outputs["color"]) == ([0.5, 0, 1, 0.5], [0.75, 0, 1, 1.5])
    assert first.buffers == last.buffers == {"0.1": [1]}


def test_an_input_is_interpolated_across_its_quad():
    binary = fragment("color = vec4(interpolateAtOffset(uv, vec2(0.25, -0.5)), interpolateAtCentroid(uv));")
    assert spirula.run(binary, quad={"uv": STEPS}).outputs["color"] == [0.125, -0.125, 0, 0]


@pytest.mark.parametrize("leaving", ["discard;", "return;"])
def test_a_derivative_without_its_neighbour_is_undefined(leaving):
    binary = fragment(f"if (uv.x > 0.6) {leaving} color = vec4(dFdx(uv.x));")
    assert spirula.run(binary, inputs={"uv": [0, 0]}).outputs["color"] == [0] * 4
    with pytest.raises(spirula.InputError, match="OpDPdx"):
        spirula.run(binary, quad={"uv": STEPS})


@pytest.mark.parametrize(("mode", "expected"), [("quads", [1, 8]), ("linear", [1, 2])])
def test_derivatives_in_a_workgroup(mode, expected):
    binary = oracles.glslang(f"""#version 460
    #extension GL_NV_compute_shader_derivatives : require
    layout(local_size_x = 8, local_size_y = 2, derivative_group_{mode}NV) in;
    layout(binding = 0) buffer B {{ vec2 d[]; }};
    void main() {{ float n = gl_LocalInvocationIndex; d[int(n)] = vec2(dFdx(n), dFdy(n)); }}""")
    assert spirula.run(binary, subgroup_size=4, inputs={"B": {"d": [[0, 0]] * 16}}).outputs["B"]["d"] == [expected] * 16


def test_a_function_is_called_by_name():
    functions = """float gain = 2; float total;
    float edge(sampler2D map, vec2 at, out float red) {
        red = texture(map, at).r; total += red; return gain * dFdx(at.x);
    }
    float twice(float x) { return 2 * x; } int twice(int x) { return 2 * x; }"""
    binary = fragment("color = vec4(edge(albedo, uv, color.x), twice(1), twice(1.5), 0);", functions)
    inputs = {"map": {"size": [1, 1], "texels": [0.5]}, "gain": 3, "total": 1}
    outputs = spirula.run(binary, entry="edge", inputs=inputs, quad={"at": STEPS}).outputs
    assert (outputs["return"], outputs["red"], outputs["total"]) == (1.5, 0.5, 1.5)
    assert spirula.run(binary, entry="twice(i1;", inputs={"x": -4}).outputs["return"] == -8
    with pytest.raises(spirula.UsageError, match=r"choose %(\d+) for twice\(f1;") as caught:
        spirula.run(binary, entry="twice")
    by_id = str(caught.value).partition("choose ")[2].split()[0]
    assert spirula.run(binary, entry=by_id, inputs={"x": 0.25}).outputs["return"] == 0.5


@pytest.mark.parametrize(
    ("job", "complaint"),
    [
        ({"inputs": {"albedo": {**RAMP, "levels": [[0], [0]]}}}, "there are 1"),
        ({"inputs": {"albedo": {**RAMP, "levels": [[0, 0]]}}}, "level 1 of `albedo` takes a list of 1 texels"),
        ({"inputs": {"albedo": {**RAMP, "sampler": {"filter": "cubic"}}}}, "one of nearest, linear"),
        ({"inputs": {"albedo": {**RAMP, "sampler": {"wrap": "repeat"}}}}, "any of filter"),
        ({"inputs": {"smoothly": {"address": []}}}, "one of repeat"),
        ({"inputs": {"smoothly": {"bias": "high"}}}, "finite number"),
        ({"inputs": {"smoothly": {"min_lod": 2, "max_lod": 1}}}, "above"),
        ({"inputs": {"plain": {**RAMP, "sampler": {}}}}, "no sampler of its own"),
        ({"quad": {"uv": STEPS[:3]}}, "each of 4 pixels"),
        ({"quad": {"vu": STEPS}}, "no input `vu`"),
        ({"quad": {"uv": STEPS}, "inputs": {"uv": [0, 0]}}, "given twice"),
        ({"quad": {"uv": STEPS}, "subgroup_size": 2}, "doesn't fit"),
        ({"inputs": {"uv": [0, 0]}}, "image 0.0 was not given"),
    ],
)
def test_wrong_usage(job, complaint):
    with pytest.raises(spirula.UsageError, match=complaint):
        spirula.run(fragment("color = texture(albedo, uv);"), **job)
