"""The host side of blocks: compilers check the emitted structs, and lavapipe the dtype."""

import shutil
import subprocess

import numpy as np
import pytest

import spirula
from support import corpus, oracles
from support.vkrun import STORAGE_BUFFER, UNIFORM_BUFFER

SCENE = """#version 450
    struct Light { vec3 colour; float falloff[2]; mat2x3 turn; int id; };
    struct Group { uint flags; Light lights[2]; };
    layout(set = 1, binding = 2, row_major) uniform Scene { float first; Group group; mat3x2 skew; } scene;
    layout(set = 0, binding = 5) buffer Results { uint count; vec3 values[]; } results;
    layout(push_constant) uniform Push { layout(offset = 8) vec2 bias; float scale; } push;
    layout(local_size_x = 2) in;
    void main() {
        uint n = gl_GlobalInvocationID.x;
        Light light = scene.group.lights[n];
        results.values[3 * n] = light.colour * push.scale + push.bias.y;
        results.values[3 * n + 1] = vec3(light.falloff[1], light.turn[1][2], light.id);
        results.values[3 * n + 2] = vec3(scene.first, scene.skew[2][n], scene.group.flags);
        atomicAdd(results.count, 1);
    }"""
# DirectX's packing puts members inside the last stride of an array or a matrix, and scalar layout after a bare struct.
AWKWARD = """OpCapability Shader
    OpCapability Float64
    OpMemoryModel Logical GLSL450
    OpName %Block "struct"
    OpName %Inner "struct"
    OpMemberName %Block 0 "a b"
    OpMemberName %Block 1 "a.b"
    OpMemberName %Block 2 "*/ #error\\""
    OpMemberName %Block 3 "self"
    OpMemberName %Block 4 "uint32_t"
    OpMemberName %Block 5 "_pad4"
    OpMemberName %Block 6 "9é"
    OpMemberName %Inner 0 "INT8_MAX"
    OpDecorate %floats ArrayStride 16
    OpDecorate %Inners ArrayStride 20
    OpDecorate %Block Block
    OpMemberDecorate %Inner 0 Offset 0
    OpMemberDecorate %Inner 1 Offset 8
    OpMemberDecorate %Block 0 Offset 16
    OpMemberDecorate %Block 1 Offset 52
    OpMemberDecorate %Block 2 Offset 64
    OpMemberDecorate %Block 2 MatrixStride 16
    OpMemberDecorate %Block 3 Offset 88
    OpMemberDecorate %Block 4 Offset 100
    OpMemberDecorate %Block 5 Offset 0
    OpMemberDecorate %Block 6 Offset 104
    %float = OpTypeFloat 32
    %double = OpTypeFloat 64
    %uint = OpTypeInt 32 0
    %three = OpConstant %uint 3
    %floats = OpTypeArray %float %three
    %vec2 = OpTypeVector %float 2
    %mat2 = OpTypeMatrix %vec2 2
    %Inner = OpTypeStruct %double %float
    %Inners = OpTypeRuntimeArray %Inner
    %Block = OpTypeStruct %floats %float %mat2 %Inner %uint %uint %Inners
    %pointer = OpTypePointer StorageBuffer %Block
    %block = OpVariable %pointer StorageBuffer"""


def words(array):
    return np.frombuffer(array.tobytes(), "<u4").tolist()


def test_a_pipeline_built_from_the_reflection_alone(runner):
    binary = oracles.glslang(SCENE)
    (entry,) = spirula.reflect(binary).entry_points
    layout = spirula.reflect_pipeline([binary])
    rows = {row.name: row for row in entry.bindings}

    scene = np.zeros((), rows["scene"].variables[0].data_type.dtype())
    scene["first"], scene["group"]["flags"] = 0.5, 7
    scene["skew"]["value"] = [[1, 2, 3], [4, 5, 6]]
    lights = scene["group"]["lights"]
    lights["colour"], lights["id"] = [[1, 2, 3], [4, 5, 6]], [-1, -2]
    lights["falloff"]["value"] = [[10, 11], [12, 13]]
    lights["turn"]["value"] = np.arange(20, 32).reshape(2, 3, 2)
    push = np.zeros((), entry.push_constants.data_type.dtype())
    push["bias"], push["scale"] = [0, 100], 2
    results = np.zeros((), rows["results"].variables[0].data_type.dtype(3 * entry.local_size[0]))

    kinds = {"UNIFORM_BUFFER": UNIFORM_BUFFER, "STORAGE_BUFFER": STORAGE_BUFFER}
    bindings = [(b.set, b.binding, kinds[b.type], b.count) for each in layout.descriptor_sets for b in each.bindings]
    (span,) = layout.push_constant_ranges
    keys = {name: f"{row.set}.{row.binding}" for name, row in rows.items()}
    after = runner.run(
        binary,
        entry.name,
        push=words(push)[span.offset // 4 : (span.offset + span.size) // 4],
        buffers={keys["scene"]: words(scene), keys["results"]: words(results)},
        layout={"bindings": bindings, "push_offset": span.offset},
    )
    (found,) = np.array(after[keys["results"]], "<u4").view(results.dtype)
    assert found["count"] == 2
    assert found["values"]["value"].tolist() == [
        [102, 104, 106], [11, 25, -1], [0.5, 3, 7], [108, 110, 112], [13, 31, -2], [0.5, 6, 7],
    ]  # fmt: skip


def test_a_member_inside_the_last_stride_splits_the_array():
    (row,) = spirula.reflect(AWKWARD).unused_bindings
    dtype = row.variables[0].data_type.dtype(2)
    assert {name: offset for name, (_, offset) in dtype.fields.items()} == {
        "pad4": 0, "a_b": 16, "a_b_last": 48, "a_b_2": 52, "error": 64, "error_last": 80, "self": 88, "uint32_t": 100,
        "n9": 104,
    }  # fmt: skip
    assert (dtype.itemsize, dtype["self"].itemsize, dtype["n9"].base.itemsize) == (144, 12, 20)


def compile_c(tmp_path, reflections, *command):
    """Each header gets a scope and guards of its own, in one file."""
    headers = dict.fromkeys(reflection.emit("c") for reflection in reflections)
    apart = [header.replace("SPIRULA_", f"SCOPE{index}_") for index, header in enumerate(headers)]
    scopes = [f"void scope{index}(void) {{\n{header}}}\n" for index, header in enumerate(apart)]
    (tmp_path / "all.c").write_text(next(iter(headers)) + "".join(scopes))
    flags = ["-Wall", "-Wextra", "-pedantic", "-Wno-unused-local-typedefs", "-Werror", "-fsyntax-only"]
    subprocess.run([*command, *flags, tmp_path / "all.c"], check=True)


def compile_rust(tmp_path, reflections):
    """Rust is not among the test tools, so this only checks where it happens to be installed."""
    if shutil.which("rustc"):
        texts = dict.fromkeys(reflection.emit("rust") for reflection in reflections)
        (tmp_path / "all.rs").write_text(
            "".join(f"pub mod m{index} {{\n{text}}}\n" for index, text in enumerate(texts))
        )
        flags = ["--edition=2021", "--crate-type=lib", "--emit=metadata", "-Dwarnings"]
        subprocess.run(["rustc", *flags, "all.rs"], check=True, cwd=tmp_path)


def test_awkward_names_and_layouts_compile(tmp_path):
    reflections = [spirula.reflect(AWKWARD), spirula.reflect(oracles.glslang(SCENE))]
    assert "#pragma pack" in reflections[0].emit("c") and "#pragma pack" not in reflections[1].emit("c")
    assert "pub skew: [Scene_skew; 2],  // row-major" in reflections[1].emit("rust")
    compile_c(tmp_path, reflections, "cc", "-std=c11")
    compile_rust(tmp_path, reflections)
    with pytest.raises(spirula.UsageError, match="rust"):
        reflections[0].emit("go")


def test_every_block_in_the_corpus_compiles_and_has_a_dtype(shared, tmp_path):
    reflections = [spirula.reflect(binary) for _, binary in corpus.valid_modules(shared)]
    compile_c(tmp_path, reflections, "cc", "-std=c11")
    compile_rust(tmp_path, reflections)
    blocks = 0
    for reflection in reflections:
        header = reflection.emit("c")
        for row in [row for entry in reflection.entry_points for row in entry.bindings]:
            block = row.variables[0].data_type
            if block and block.size is not None:
                offsets = {offset for _, offset in block.dtype().fields.values()}
                for member in [member for member in block.members if member.size]:
                    assert member.offset in offsets and f") == {member.offset}, " in header
                blocks += 1
    assert blocks > 500
