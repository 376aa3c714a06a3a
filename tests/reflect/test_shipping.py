"""What an engine ships: stages that fit each other, headers for many modules, and names beside a stripped binary."""

import json
import subprocess
import typing

import pytest

import spirula
from support import oracles, vkdraw
from support.commands import spirula as command


def stage(kind, declarations, body, env="vulkan1.2", *flags):
    return oracles.glslang(f"#version 460\n{declarations}\nvoid main() {{ {body} }}", kind, env, *flags)


def fragment(declarations, value):
    return stage("frag", f"{declarations} layout(location = 0) out vec4 o;", f"o = vec4({value});")


def findings(*modules, **options):
    layout = spirula.reflect_pipeline(modules, **options)
    return [[row.kind for row in rows] for rows in (layout.conflicts, layout.warnings)]


@pytest.mark.parametrize("place", ["binding = 0", "push_constant"])
@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("mat4 m; float t; uint id; vec4 v[2];", [[], []]),
        ("layout(offset = 64) float t;", [[], []]),
        ("mat4 m; float t; uint id; vec4 v[1];", [[], []]),
        ("layout(offset = 112) float t;", [[], []]),
        ("mat4 m; uint id; float t;", [["block_layout"], []]),
        ("layout(row_major) mat4 m; float t;", [["block_layout"], []]),
        ("vec4 rows[4]; float t;", [[], ["block_layout"]]),
    ],
)
def test_blocks_must_agree(place, members, expected):
    block = f"layout({place}) uniform B {{ %s }};"
    first = stage("vert", block % "mat4 m; float t; uint id; vec4 v[2];", "gl_Position = m[0] * t;")
    assert findings(first, fragment(block % members, "t")) == expected


def test_passthrough_inputs_are_outputs():
    geometry = """#extension GL_NV_geometry_shader_passthrough : require
        layout(triangles) in; layout(passthrough, location = 0) in vec2 uv[];"""
    others = stage("geom", geometry, "gl_Layer = 1;"), fragment("layout(location = 0) in vec2 uv;", "uv.x")
    assert findings(stage("vert", "layout(location = 0) out vec2 uv;", "uv = vec2(1);"), *others) == [[], []]
    assert findings(stage("vert", "layout(location = 0) out vec2 uv;", ""), *others)[0] == ["input_not_written"]


def edited(module, old, new):
    assert old in oracles.disassemble(module)
    return oracles.assemble(oracles.disassemble(module).replace(old, new), "vulkan1.2")


def test_patches_have_their_own_locations():
    shared = "layout(location = 0) %s vec4 corner[]; layout(location = 9) patch %s float bend;"
    control = stage(
        "tesc", "layout(vertices = 3) out;" + shared % ("out", "out"), "corner[gl_InvocationID].x = bend = 1;"
    )
    evaluation = stage("tese", "layout(triangles) in;" + shared % ("in", "in"), "gl_Position = corner[0] * bend;")
    assert findings(*(edited(each, "Location 9", "Location 0") for each in (control, evaluation))) == [[], []]


def test_an_initializer_is_a_write():
    vertex = stage("vert", "layout(location = 0) out float x; const float one = 1;", "")
    vertex = edited(
        vertex,
        "%x = OpVariable %_ptr_Output_float Output",
        "%zero = OpConstantNull %float\n%x = OpVariable %_ptr_Output_float Output %zero",
    )
    assert findings(vertex, fragment("layout(location = 0) in float x;", "x")) == [[], []]


def test_opengl_numbers_each_kind_apart():
    vertex = stage("vert", "layout(binding = 0) uniform U { vec4 u; };", "gl_Position = u;")
    sampling = fragment("layout(binding = 0) uniform sampler2D map;", "texture(map, vec2(0))")
    assert findings(vertex, sampling)[0] == ["binding_type"]
    assert findings(vertex, edited(sampling, "OriginUpperLeft", "OriginLowerLeft")) == [[], []]


def test_a_spec_id_is_listed_once():
    module = stage(
        "comp", "layout(local_size_x_id = 7) in; shared uint a[gl_WorkGroupSize.x];", "a[0] = 1;", "vulkan1.3"
    )
    assert oracles.disassemble(module).count("SpecId 7") == 2
    assert [row.id for row in spirula.reflect(module).spec_constants] == [7]


def test_banks_are_apart():
    blocks = """#extension GL_NV_push_constant_bank : require
        layout(push_constant, bank = 0) uniform A { float a; };
        layout(push_constant, bank = 1, member_offset = 64) uniform B { vec4 b; };"""
    (entry,) = spirula.reflect(fragment(blocks, "a * b")).entry_points
    assert (entry.push_constants.size, entry.caveats) == (4, ())
    assert "struct B " in spirula.reflect(fragment(blocks, "a * b")).emit("c")
    assert [(row.bank, row.member_offset, row.size) for row in entry.push_constant_banks] == [(1, 64, 16)]


def test_kernel_arguments():
    kernel = """OpCapability Addresses\nOpCapability Kernel\nOpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "main"\nOpName %data "data"
        %void = OpTypeVoid\n%float = OpTypeFloat 32\n%pointer = OpTypePointer CrossWorkgroup %float
        %type = OpTypeFunction %void %pointer %float\n%main = OpFunction %void None %type
        %data = OpFunctionParameter %pointer\n%scale = OpFunctionParameter %float
        %start = OpLabel\nOpReturn\nOpFunctionEnd"""
    (entry,) = spirula.reflect(oracles.assemble(kernel)).entry_points
    assert [(row.name, row.data_type.kind) for row in entry.arguments] == [("data", "pointer"), (None, "float")]


def test_headers_go_together(tmp_path):
    shared = "struct Light { vec3 p; }; layout(binding = 0) uniform Frame { Light lights[2]; };"
    for name, own in ("a", "float"), ("b", "vec4"):
        module = fragment(f"{shared} layout(binding = 1) uniform {name.upper()} {{ {own} x; }};", "lights[0].p.x * x")
        (tmp_path / f"{name}.spv").write_bytes(module)
    paths = [str(tmp_path / f"{name}.spv") for name in "ab"]
    jobs = [paths, [paths[1], "--prefix=Sky_"]]
    headers = [command("reflect", "--emit=c", *job).out for job in jobs]
    assert headers[0].count("typedef struct") == 4
    source = "".join(headers) + "Frame frame; A a; B b; Sky_Light light; Sky_B sky;"
    subprocess.run(["cc", "-std=c11", "-xc", "-fsyntax-only", "-"], input=source, text=True, check=True)
    assert command("reflect", "--emit=c", paths[0], "--prefix=*/").status == 2


def test_headers_that_were_made_apart_share_their_equal_structs():
    def header(light, own):
        blocks = (
            f"layout(binding = 0) buffer Lights {{ Light all[]; }}; layout(binding = 1) uniform {own} {{ int n; }};"
        )
        return spirula.reflect(fragment(f"struct Light {{ {light} p; }}; {blocks}", "all[n].p.x")).emit("c")

    def complaints(*headers):
        source = "".join(headers) + "Lights_all_element light; A a; B b;"
        compiler = ["cc", "-std=c11", "-pedantic", "-xc", "-fsyntax-only", "-"]
        return subprocess.run(compiler, input=source, text=True, capture_output=True).stderr

    first = header("vec3", "A")
    assert complaints(first, header("vec3", "B"), first) == ""
    assert "redefinition" in complaints(first, header("ivec3", "B"))


def test_a_stripped_build_is_reflected_with_names():
    module = fragment("layout(binding = 0) uniform Frame { float fog; } frame;", "frame.fog")
    built = spirula.build(module, strip_debug=True)
    assert built.binary == spirula.optimize(module, strip_debug=True)
    assert built.reflection == spirula.build(module).reflection


def test_names_need_only_be_in_one_module(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.spv").write_bytes(fragment("", "1"))
    (tmp_path / "in/b.spv").write_bytes(fragment("layout(constant_id = 0) const float FOG = 1;", "FOG"))
    words = "build", str(tmp_path / "in"), "-o", str(tmp_path / "out")
    assert command(*words, "--spec=FOG=2.5", "--entry=main").status == 0
    assert "OpConstant %float 2.5" in oracles.disassemble((tmp_path / "out/b.spv").read_bytes())
    for flag in ("--spec=MIST=1", "--entry=other"):
        done = command(*words, flag)
        assert done.status == 2 and "no module has" in done.err


OUTPUTS = """layout(location = 0) out vec4 tint; layout(location = 1) out float back;
    layout(location = 2) out mat2 unread;
    layout(location = 4) out Pair { float first; float second; }; layout(location = 6) out Idle { float idle; };
    layout(location = 7) out float later; layout(location = 8, xfb_buffer = 0, xfb_offset = 0) out float captured;"""
BODY = """gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
    back = gl_VertexIndex; unread[1] = sin(gl_Position.xy); first = 1; second = back * 2; idle = later = captured = 3;
    tint = gl_Position + back;"""
INPUTS = """layout(location = 0) in vec4 tint; layout(location = 4) in Pair { float first; float second; };
    layout(location = 7) in float later;"""


@pytest.mark.parametrize("env", ["vulkan1.1", "vulkan1.2"])
@pytest.mark.parametrize("debug", [[], ["-gVS"]])
def test_a_pipeline_loses_only_unread_outputs(env, debug):
    stages = [
        stage("frag", f"{INPUTS} layout(location = 0) out vec4 o;", "o = tint * second + 0 * (false ? later : 1);", env)
    ]
    stages.append(stage("vert", OUTPUTS, BODY, env, *debug))
    for level in ("O0", "O"):
        last, first = spirula.build_pipeline(stages, target_env=env, level=level)
        assert oracles.validate(first.binary, env) is None
        taken = [row.location for row in last.reflection.entry_points[0].inputs]
        assert [row.location for row in first.reflection.entry_points[0].outputs] == [*taken, 8]
    assert taken == [0, 4, 5] and " Sin " not in oracles.disassemble(first.binary)
    if not debug:
        plain = [edited(each, "OpExecutionMode %main Xfb", "") for each in (stages[1], first.binary)]
        before, after = vkdraw.pictures(plain, last.binary, [0])
        assert before == after and len(set(after)) > 4


@pytest.mark.parametrize("declared", ["vec4 taps[N]", "Taps { vec4 taps[N]; }"])
def test_outputs_stay_for_inputs_that_may_be_specialized_longer(declared):
    outputs = f"layout(location = 0) out {declared.replace('N', '4')};"
    first = stage("vert", outputs, "taps[0] = vec4(1); taps[3] = vec4(7);")
    last = fragment(f"layout(constant_id = 0) const int N = 2; layout(location = 0) in {declared};", "taps[N - 1]")
    assert "%float_7" in oracles.disassemble(spirula.build_pipeline([first, last])[0].binary)
    assert "%float_7" not in oracles.disassemble(spirula.build_pipeline([first, last], spec={"N": 2})[0].binary)


def test_a_preserved_interface_loses_only_its_stores():
    stages = [stage("vert", OUTPUTS, BODY), fragment(INPUTS, "tint")]
    first = spirula.build_pipeline(stages, preserve_interface=True)[0]
    assert [row.location for row in first.reflection.entry_points[0].outputs] == list(range(9))
    assert " Sin " not in oracles.disassemble(first.binary)


def test_a_stage_is_rebuilt_when_the_next_changes(tmp_path):
    (tmp_path / "a.spv").write_bytes(stage("vert", OUTPUTS, BODY))
    words = "build", "--pipeline", str(tmp_path / "a.spv"), str(tmp_path / "b.spv"), "-o", str(tmp_path / "out")
    for value, expected in ("1", [8]), ("later", [7, 8]):
        (tmp_path / "b.spv").write_bytes(fragment(INPUTS, value))
        assert "2 built" in command(*words).err
        (entry,) = json.loads((tmp_path / "out/a.json").read_text())["entry_points"]
        assert [row["location"] for row in entry["outputs"]] == expected
    assert "2 unchanged" in command(*words).err
    (tmp_path / "b.spv").write_bytes(stage("vert", "", ""))
    assert "both vertex stages" in command(*words).err


@pytest.mark.parametrize("name", spirula.__all__)
def test_type_hints_resolve(name):
    assert "_fields" not in typing.get_type_hints(getattr(spirula, name))


def test_messages_are_short():
    unused = "OpCapability Shader\nOpCapability MinLod\nOpCapability RayQueryKHR\nOpCapability ImageQuery"
    (line,) = spirula.build(edited(fragment("", "1"), "OpCapability Shader", unused)).changes
    assert "MinLod, RayQueryKHR, ImageQuery" in line
    module = fragment("float tap(float x) { return x * x; }", "tap(1)")
    (problem,) = spirula.validate(edited(module, "OpFMul", "OpIMul")).errors
    assert problem.function == "tap"


@pytest.mark.parametrize(("length", "declared"), [(2, "float d[2][4];"), (5, "float d[3][4];")])
def test_a_specialized_length_is_typed_as_far_as_it_fits(length, declared):
    block = "layout(constant_id = 0) const int N = 3; struct V { vec4 d[N]; }; layout(binding = 0) buffer B { V v[]; };"
    assert declared in spirula.reflect(fragment(block, "v[0].d[0]"), spec={"N": length}).emit("c")


def test_what_is_taken_from_heaps():
    heaps = """#extension GL_EXT_descriptor_heap : require
        layout(descriptor_heap) uniform texture2D maps[]; layout(descriptor_heap) uniform sampler modes[];
        layout(descriptor_heap, r32ui) uniform uimage2D counts[]; layout(descriptor_heap) uniform texture3D idle[];
        layout(descriptor_heap) uniform Tint { vec4 tint; } tints[];
        layout(descriptor_heap) buffer Log { uint n; } logs[]; layout(binding = 0) uniform samplerCube sky;
        uint count() { return logs[4].n + imageAtomicAdd(counts[5], ivec2(0), 1); }"""
    value = "texture(sampler2D(maps[1], modes[2]), vec2(0)) * tints[3].tint * count() + texture(sky, vec3(1))"
    reflection = spirula.reflect(fragment(heaps, value))
    rows = reflection.entry_points[0].heap_descriptors
    assert {
        (row.heap, row.type, row.image and row.image.dim, row.data_type and row.data_type.name) for row in rows
    } == {
        ("ResourceHeapEXT", "SAMPLED_IMAGE", "2D", None),
        ("SamplerHeapEXT", "SAMPLER", None, None),
        ("ResourceHeapEXT", "UNIFORM_BUFFER", None, "Tint"),
        ("ResourceHeapEXT", "STORAGE_BUFFER", None, "Log"),
        ("ResourceHeapEXT", "STORAGE_IMAGE", "2D", None),
    }
    assert "R32_UINT" in str(reflection) and "struct Tint" in reflection.emit("c")


def test_a_loaded_value_is_named_after_its_variable():
    declarations = "layout(binding = 0) uniform Frame { int layer; }; layout(binding = 1) uniform sampler2D maps[2];"
    module = fragment(declarations, "texture(maps[layer], vec2(0))")
    (problem,) = spirula.validate(edited(module, "OpImageSampleImplicitLod", "OpImageFetch")).errors[:1]
    assert "`maps[layer]`" in problem.message


def test_building_a_pipeline_warns_of_its_conflicts():
    vertex = stage("vert", "layout(binding = 0) uniform B { float a; float b; };", "gl_Position = vec4(a);")
    first, last = spirula.build_pipeline([vertex, fragment("layout(binding = 0) uniform B { float b; };", "b")])
    assert first.warnings == () and "differently" in last.warnings[0]
