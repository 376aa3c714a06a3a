"""Merging stages, from Python and from the command line."""

import json

import pytest

import spirula
from support import oracles
from support.commands import spirula as command


def stage(kind, declarations, body):
    return oracles.glslang(f"#version 450\n{declarations}\nvoid main() {{ {body} }}", kind)


def vertex(declarations="layout(location = 0) out vec4 v;", body="v = vec4(1);"):
    return stage("vert", declarations, body)


def fragment(declarations, value):
    return stage("frag", f"{declarations} layout(location = 0) out vec4 o;", f"o = vec4({value});")


def test_sets_and_push_ranges_are_merged():
    camera = "layout(binding = 0) uniform Camera { vec4 eye; };"
    first = vertex(
        f"""{camera} layout(set = 2, binding = 1) uniform sampler2D maps[2];
        layout(push_constant) uniform P {{ mat4 place; }};""",
        "gl_Position = place * eye * textureLod(maps[0], vec2(0), 0);",
    )
    second = fragment(
        f"""{camera} layout(set = 2, binding = 1) uniform texture2D maps[4];
        layout(set = 2, binding = 0) uniform sampler s;
        layout(push_constant) uniform P {{ layout(offset = 64) vec3 tint; }};""",
        "eye * tint.x * texture(sampler2D(maps[0], s), vec2(0))",
    )
    layout = spirula.reflect_pipeline([second, first])
    both = ("vertex", "fragment")
    assert [[(row.binding, row.type, row.count, row.stages) for row in s.bindings] for s in layout.descriptor_sets] == [
        [(0, "UNIFORM_BUFFER", 1, both)],
        [],
        [(0, "SAMPLER", 1, ("fragment",)), (1, "COMBINED_IMAGE_SAMPLER", 4, both)],
    ]
    ranges = [(row.offset, row.size, row.stages) for row in layout.push_constant_ranges]
    assert ranges == [(0, 64, ("vertex",)), (64, 12, ("fragment",))]
    assert not layout.conflicts and not layout.warnings


def test_a_stage_is_in_only_one_push_range():
    modules = [
        fragment(f"layout(push_constant) uniform P {{ layout(offset = {offset}) float x; }};", "x")
        for offset in (4, 16)
    ]
    layout = spirula.reflect_pipeline([vertex(), *modules])
    assert [(row.offset, row.size) for row in layout.push_constant_ranges] == [(4, 16)]
    assert [row.kind for row in layout.warnings] == ["ambiguous_stage"]


@pytest.mark.parametrize(
    ("written", "taken", "env", "kinds"),
    [
        (True, "layout(location = 0) flat in vec4 v;", None, []),
        (True, "layout(location = 1) in vec4 v;", None, ["input_not_written"]),
        (False, "layout(location = 0) in vec4 v;", None, ["input_not_written"]),
        (True, "layout(location = 0) flat in ivec4 v;", None, ["input_type"]),
        (True, "layout(location = 0) in float v;", None, ["input_type"]),
        (True, "layout(location = 0) in vec2 v;", "vulkan1.2", ["input_type"]),
        (True, "layout(location = 0) in vec2 v;", "vulkan1.3", []),
    ],
)
def test_inputs_must_match_the_stage_before(written, taken, env, kinds):
    modules = [vertex(body="v = vec4(1);" if written else ""), fragment(taken, "v.x")]
    assert [row.kind for row in spirula.reflect_pipeline(modules, target_env=env).conflicts] == kinds


def test_a_stage_in_between_takes_over():
    geometry = stage(
        "geom",
        """layout(points) in; layout(points, max_vertices = 1) out;
        layout(location = 0) in vec4 v[]; layout(location = 3) out float w;""",
        "w = v[0].x; EmitVertex();",
    )
    assert not spirula.reflect_pipeline(
        [vertex(), geometry, fragment("layout(location = 3) in float w;", "w")]
    ).conflicts
    assert spirula.reflect_pipeline([vertex(), geometry, fragment("layout(location = 0) in vec4 v;", "v")]).conflicts


def test_a_constant_goes_to_the_modules_that_have_it():
    declarations = "layout(constant_id = 5) const int n = 1; layout(binding = 0) uniform sampler2D maps[n];"
    modules = [vertex(), fragment(declarations, "texture(maps[0], vec2(0))")]
    assert spirula.reflect_pipeline(modules, spec={"n": 6}).descriptor_sets[0].bindings[0].count == 6
    with pytest.raises(spirula.UsageError, match="'m'"):
        spirula.reflect_pipeline(modules, spec={"m": 6})
    with pytest.raises(spirula.UsageError, match="'other'"):
        spirula.reflect_pipeline(modules, entry_points=["other"])


def test_the_command(tmp_path):
    first, second, broken = tmp_path / "a.spv", tmp_path / "b.spv", tmp_path / "c.spv"
    first.write_bytes(vertex("layout(binding = 0) uniform U { vec4 eye; } camera;", "gl_Position = camera.eye;"))
    second.write_bytes(fragment("layout(binding = 0) uniform sampler2D map;", "texture(map, vec2(0))"))
    broken.write_bytes(first.read_bytes()[:50])
    assert command("reflect", first).out == f"{spirula.reflect(first)}\n"
    assert command("reflect", "--json", "-", stdin=first.read_bytes()).out == spirula.reflect(first).to_json()
    assert "float eye[4];" in command("reflect", "--emit", "c", first).out

    merged = command("reflect", "--pipeline", "--json", first, second)
    (conflict,) = json.loads(merged.out)["conflicts"]
    assert (merged.status, conflict["kind"]) == (1, "binding_type")
    assert all(word in conflict["message"] for word in ("`camera`", "`map`", "a.spv", "UNIFORM_BUFFER"))
    assert conflict["message"] in command("reflect", "--pipeline", first, second).out

    refused = command("reflect", "--pipeline", first, broken)
    assert refused.status == 1 and "c.spv" in refused.err and not refused.out
    for words in ([first, second], ["--json", "--emit", "c", first], ["--spec", "9=1", first]):
        assert command("reflect", *words).status == 2


def test_an_output_without_a_type_is_a_conflict():
    listing = oracles.disassemble(vertex()).replace("OpVariable %_ptr_Output_v4float", "OpVariable %v4float")
    stages = [oracles.assemble(listing), fragment("layout(location = 0) in vec4 v;", "v")]
    assert [conflict.kind for conflict in spirula.reflect_pipeline(stages).conflicts] == ["input_type"]
