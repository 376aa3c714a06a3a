"""What feeds an Invariant output or a precise operation reaches the driver as it was written."""

import re
from pathlib import Path

import pytest

import spirula
from spirula._core.formats.writer import write_module
from spirula._core.pipeline.optimization import Optimization
from support import oracles, sketches
from support.generators import invariantgen
from support.sketches import glsl

INPUTS = Path(__file__).with_name("inputs")
WAYS = [{}, {"level": "Os"}, {"fast_math": True}, {"inline": "all"}, {"inline": "none"}]
# glslang folds what it can see, so constants go through a variable.
HEAD = """
layout(binding = 0) buffer Data { float given; float data[]; };
float carried;
float doubled(float x) { return x * 2.0; }
void tangent(float x, out float y) { y = tan(x); }
void keep(float x) { carried = tan(x); }
float early(float x) { if (tan(x) > 1.0) return given; return data[1]; }
"""


def optimized(module, **options):
    output = spirula.optimize(module, target_env="vulkan1.2", **options)
    assert oracles.validate(output, "vulkan1.2") is None
    return oracles.disassemble(output)


def vertex(body, qualifier="invariant"):
    output = f"layout(location = 0) {qualifier} out float o; layout(location = 1) out float other;"
    return glsl(f"{HEAD}{output}\nvoid main() {{ float k = 1.1, one = 1.0; {body} }}", "vert")


def test_depth_and_colour_pass_draw_the_same():
    sources = [(INPUTS / f"invariant.{stage}").read_text() for stage in ("vert", "frag")]
    assert invariantgen.disagreements(*sources) == []


@pytest.mark.parametrize("seed", range(4))
def test_generated_pair_draws_the_same(seed):
    assert invariantgen.disagreements(*invariantgen.sources(seed)) == []


@pytest.mark.parametrize(
    "body",
    [
        "o = doubled(tan(k));",
        "float y; tangent(k, y); o = y;",
        "keep(k); o = carried;",
        "o = early(k);",
        "data[gl_VertexIndex] = tan(k); o = data[3];",
        "other = tan(k); o = other;",
        "o = 0.0; if (tan(k) > given) o = 1.0;",
        "o = 0.0; if (tan(k) > given) return; o = 1.0;",
        "o = tan(k) > 1.0 ? data[0] : data[1];",
        "o = data[int(tan(k))];",
        "int n = 0; while (true) { if (data[n] > 0.0) { if (tan(k) > data[n]) break; } n++; } o = float(n);",
        "int n = 0; for (int i = 0; i < gl_VertexIndex; i++) { if (tan(k) > data[i]) continue; n++; } o = float(n);",
        "o = 0.0; switch (int(tan(k) + given)) { case 1: o = 2.0; }",
    ],
)
@pytest.mark.parametrize("way", WAYS, ids=str)
def test_inexact_operation_stays_on_every_path_to_the_output(body, way):
    assert " Tan " not in optimized(vertex(body, ""), inline="all")
    text = optimized(vertex(body), **way)
    assert " Tan " in text
    assert text.count("Invariant") == 1


@pytest.mark.parametrize(
    "body",
    [
        "o = given; other = tan(k);",
        "if (tan(k) > given) other = 1.0; o = given;",
        "for (int i = 0; i < 2; i++) other += tan(k); o = given;",
    ],
)
def test_what_feeds_another_output_is_folded(body):
    assert " Tan " not in optimized(vertex(body))


@pytest.mark.parametrize(
    ("stage", "declarations", "kept", "folded"),
    [
        ("vert", "invariant gl_Position;", "gl_Position.x", "gl_PointSize"),
        ("frag", "invariant gl_FragDepth; layout(location = 0) out float c;", "gl_FragDepth", "c"),
        (
            "tesc",
            "layout(vertices = 3) out; layout(location = 0) out B { float a; invariant float b[2]; } o[];",
            "o[gl_InvocationID].b[1]",
            "o[gl_InvocationID].a",
        ),
        (
            "mesh",
            "#extension GL_EXT_mesh_shader : require\nlayout(triangles, max_vertices = 3, max_primitives = 1) out;"
            "out gl_MeshPerVertexEXT { invariant vec4 gl_Position; float gl_PointSize; } gl_MeshVerticesEXT[];",
            "gl_MeshVerticesEXT[0].gl_Position.y",
            "gl_MeshVerticesEXT[0].gl_PointSize",
        ),
    ],
)
def test_only_the_invariant_member_counts(stage, declarations, kept, folded):
    text = optimized(
        glsl(f"{declarations}\nvoid main() {{ float k = 1.1; {kept} = tan(k); {folded} = sin(k); }}", stage)
    )
    assert " Tan " in text
    assert " Sin " not in text


def test_choice_of_the_emitted_vertex_stays():
    source = """layout(points) in; layout(points, max_vertices = 2) out; invariant gl_Position;
    void main() { float k = 1.1; gl_Position = vec4(1); if (tan(k) > 1.0) EmitVertex(); }"""
    assert " Tan " in optimized(glsl(source, "geom"))


@pytest.mark.parametrize(
    ("expression", "opcode"),
    [
        ("k * k", "OpFMul"),
        ("k + 1000.0", "OpFAdd"),
        ("one / 2.0", "OpFDiv"),
        ("sqrt(one)", "Sqrt"),
        ("round(one + 1.5)", "Round"),
        ("(one - 1.0) * -2.0", "OpFMul"),
        ("one * 1e-40", "OpFMul"),
        ("float(int(one) + 16777216)", "OpConvertSToF"),
        ("given * data[0] * one + data[1]", r"(?s)OpFMul.*OpFMul"),
        ("given / one", "OpFDiv"),
        ("given + -(data[0] * k)", "OpFNegate"),
        ("(given + k) - k", "OpFSub"),
    ],
)
def test_what_a_device_may_compute_otherwise_stays(expression, opcode):
    assert not re.search(opcode, optimized(vertex(f"o = {expression};", ""), fast_math=True))
    assert re.search(opcode, optimized(vertex(f"o = {expression};"), fast_math=True))


def test_exact_arithmetic_is_folded():
    text = optimized(vertex("o = max(floor(k) * 3.0 + 0.5, -one) - float(int(k) * 2);"))
    assert "OpStore %o %float_1_5" in text


def test_relaxed_arithmetic_is_exact_only_if_a_half_holds_it():
    def sum_with(number):
        return optimized(vertex(f"mediump float a = 1.0, b = a + {number}; o = b;"))

    assert "OpFAdd" not in sum_with(1024.0)
    assert "OpFAdd" in sum_with(4096.0)


def test_equal_value_that_is_not_invariant_does_not_take_its_place():
    text = optimized(vertex("float x = given; other = x * 3.0 * 5.0; o = x * 3.0 * 5.0;"), fast_math=True)
    assert sorted(re.findall(r"OpFMul .* %float_(\d+)", text)) == ["15", "3", "5"]


def test_loop_is_not_unrolled():
    body = "float x = given; for (int i = 0; i < 2; i++) x += sin(float(i)); o = x;"
    assert "OpLoopMerge" not in optimized(vertex(body, ""))
    assert "OpLoopMerge" in optimized(vertex(body))


def test_frozen_conversion_that_rounds_stays():
    def frozen(decoration):
        sketch = f"""OpCapability Float16
        OpDecorate %o Location 0
        OpDecorate %k SpecId 0
        {decoration}
        %half = OpTypeFloat 16
        %k = OpSpecConstant %float 1
        %narrow = OpSpecConstantOp %half FConvert %k
        %o = OpVariable %Output_float Output
        %main = function %void ()
        %wide = OpFConvert %float %narrow
        OpStore %o %wide
        OpReturn
        end"""
        module = sketches.assemble(sketch, model="Vertex")
        return ["FConvert" in optimized(module, spec={0: value}) for value in (0.5, 0.1)]

    assert frozen("") == [False, False]
    assert frozen("OpDecorate %o Invariant") == [False, True]


def test_modules_shown_between_sweeps_are_valid():

    shown = []
    output = Optimization({}).run(vertex("o = doubled(tan(k));"), lambda _, module: shown.append(write_module(module)))
    assert {oracles.validate(module, "vulkan1.2") for module in shown} == {None}
    assert " Tan " in oracles.disassemble(output)


def test_library_leaves_its_results_to_the_module_that_links_it():
    sketch = """OpCapability Linkage
    OpDecorate %third LinkageAttributes "third" Export
    %third = function %float ()
    %x = OpFDiv %float %f1 %f3
    OpReturnValue %x
    end"""
    assert "OpFDiv" in oracles.disassemble(spirula.optimize(sketches.assemble(sketch, "spv1.5")))


@pytest.mark.parametrize("way", WAYS, ids=str)
@pytest.mark.parametrize(
    "code",
    [
        "precise float f(float x) { return (x + BIG) - BIG; } void main() { data[0] = f(given); }",
        "void f(float x, precise out float y) { y = (x + BIG) - BIG; } void main() { f(given, data[0]); }",
        "float f(float x) { return (x + BIG) - BIG; } void main() { precise float y = f(given) * 3.0; data[0] = y; }",
        "precise float f(float x) { return x - BIG; } void main() { data[0] = f(given + BIG); }",
    ],
)
def test_precise_holds_across_calls(code, way):
    head = "layout(binding = 0) buffer Data { float given; float data[]; }; const float BIG = 12582912.0;"
    module = glsl(f"{head}\n{code}")
    text = optimized(module, **{"fast_math": True, **way})
    assert "OpFAdd" in text
    assert "OpFSub" in text
    assert text.count("NoContraction") == oracles.disassemble(module).count("NoContraction")
    assert "Invariant" not in text


def test_copies_lose_relaxed_precision_but_arithmetic_keeps_it():
    source = """layout(location = 0) in mediump float i; layout(location = 0) invariant out float o;
    mediump float f(mediump float x) { return x * x; }
    void main() { o = f(i); }"""
    text = optimized(glsl(source, "vert"), inline="none")
    relaxed = re.findall(r"OpDecorate (\S+) RelaxedPrecision", text)
    assert sorted(re.search(rf"{name} = (\w+)", text)[1] for name in relaxed) == ["OpFMul", "OpLoad", "OpVariable"]
