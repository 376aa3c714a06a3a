"""What is only legal once it is folded: instructions of other stages, image offsets and interpolants."""

import re

import pytest

import spirula
from support import oracles, sketches

ENV = "vulkan1.1"
HELPERS = "Texture2D t : register(t0); SamplerState s : register(s1); int next(int n) { return n + 1; }"


def from_hlsl(source, stage):
    raw = oracles.glslang(source, stage, ENV, "-D", "-Od", "-e", "main")
    assert oracles.validate(raw, ENV)
    return raw


def with_calls_kept(binary):
    return oracles.assemble(re.sub(r"(= OpFunction \S+) None", r"\1 DontInline", oracles.disassemble(binary)), ENV)


def checked(raw, env=ENV):
    """The text of what legalizing makes, which is verified too."""
    output = spirula.legalize(raw, target_env=env, verify=True)
    assert oracles.validate(output, env) is None
    return oracles.disassemble(output)


DEAD = {
    "result": (
        "bool is(int k) { return k == 7; } float f(float x, int k) { if (is(k)) return ddx(x); return x; }",
        "return f(p.x, 1) + f(p.y, 2) + is(p.z);",
    ),
    "member": (
        "struct C { bool is; float sum; }; void add(inout C c, float x) { if (c.is) x = ddx(x); c.sum += x; }",
        "C c; c.is = false; c.sum = 0; for (int i = 0; i < p.w; ++i) { add(c, p.x); add(c, p.y); } return c.sum;",
    ),
    "deep": (
        "float f0(float x, bool is) { if (is) x = ddx(x); return x; }"
        + "".join(f"float f{n + 1}(float x, bool is) {{ return x > 0 ? f{n}(x, is) : 1; }}" for n in range(30)),
        "return f30(p.x, false) + f30(p.y, false);",
    ),
}


@pytest.mark.parametrize("way", DEAD)
def test_a_dead_derivative_needs_no_inlining(way):
    helpers, body = DEAD[way]
    raw = from_hlsl(f"{helpers} float4 main(float4 p : P) : SV_Position {{ {body} }}", "vert")
    assert "OpDPdx" not in checked(with_calls_kept(raw))


def guarded(statement, declarations="", flag="%false"):
    return f"""{declarations}
        %main = function %void ()
        %call = OpFunctionCall %void %helper {flag}
        OpReturn
        end
        %helper = function %void DontInline (%is: %bool)
        OpSelectionMerge %done None
        OpBranchConditional %is %then %done
        %then = OpLabel
        {statement}
        OpBranch %done
        %done = OpLabel
        OpReturn
        end"""


STRAYS = {
    "built-in-stage": (
        "vulkan1.1",
        "Vertex",
        "%x = OpLoad %bool %helping\n%n = OpSelect %uint %x %u1 %u0\nwrite 0 %n",
        "OpDecorate %helping BuiltIn HelperInvocation\n%helping = OpVariable %Input_bool Input",
    ),
    "barrier": (
        "vulkan1.0",
        "Fragment",
        "OpControlBarrier %u3 %u1 %u72",
        "",
    ),
    "workgroup-size": (
        "vulkan1.1",
        "GLCompute",
        "%w = read 0\n%x = OpBitcast %float %w\n%d = OpDPdx %float %x\n%n = OpBitcast %uint %d\nwrite 0 %n",
        "OpSource HLSL 600\nOpCapability ComputeDerivativeGroupQuadsKHR\n"
        'OpExtension "SPV_KHR_compute_shader_derivatives"\nOpExecutionMode %main DerivativeGroupQuadsKHR',
    ),
}


@pytest.mark.parametrize("rule", STRAYS)
def test_only_what_is_dead_goes(rule):
    env, model, statement, declarations = STRAYS[rule]
    dead, live = (sketches.assemble(guarded(statement, declarations, flag), env, model) for flag in ("%false", "%true"))
    assert oracles.validate(dead, env)
    checked(dead, env)
    with pytest.raises(spirula.InputError) as caught:
        spirula.legalize(live, target_env=env)
    assert rule in [each.rule for each in caught.value.diagnostics]


def test_two_stages_get_a_callee_each_and_no_more():
    entries = 'OpEntryPoint Vertex %main "main"\nOpEntryPoint Fragment %pixel "pixel"\n'
    calls = "".join(f"%c{n} = OpFunctionCall %void %helper {flag}\n" for n, flag in enumerate(["%true", "%false"] * 2))
    sketch = guarded("OpKill\n%never = OpLabel", entries + "OpExecutionMode %pixel OriginUpperLeft")
    text = checked(sketches.assemble(f"{sketch}\n%pixel = function %void ()\n{calls}OpReturn\nend"), "vulkan1.2")
    assert text.count("DontInline") == 2


LOOPS = {
    "continue first": "int x = 0; do { if (r.y > 2) continue; SAMPLE if (r.x > 1) break; } while (++x < 3);",
    "in a switch": "for (int x = 0; x < 3; ++x) { switch (int(r.x)) { case 0: continue; case 1: r *= 2; } SAMPLE }",
    "results": "int x; x = next(-1); SAMPLE x = next(x); SAMPLE x = next(x); SAMPLE",
}


@pytest.mark.parametrize("loop", LOOPS)
def test_offsets_become_constants(loop):
    body = LOOPS[loop].replace("SAMPLE", "r += t.SampleLevel(s, r.zw, 0, int2(x, 7));")
    source = f"{HELPERS} float4 main(float4 r : R) : SV_Target {{ {body} return r; }}"
    text = checked(with_calls_kept(from_hlsl(source, "frag")))
    offsets = re.findall(r"ConstOffset %\w+ (%\w+)", text)
    assert [re.search(rf"{name} = OpConstantComposite %v2int %int_(\d)", text)[1] for name in offsets] == list("012")


def test_a_component_of_an_interpolant_is_chosen_at_run_time():
    sketch = """OpSource HLSL 600
        OpCapability InterpolationFunction
        %std = OpExtInstImport "GLSL.std.450"
        OpDecorate %colour Location 0
        OpDecorate %target Location 0
        %colour = OpVariable %Input_v4float Input
        %target = OpVariable %Output_float Output
        %main = function %void ()
        %i = read 0
        %copy = OpLoad %v4float %colour
        %lane = OpVectorExtractDynamic %float %copy %i
        %value = OpExtInst %float %std InterpolateAtCentroid %lane
        OpStore %target %value
        OpReturn
        end"""
    text = checked(sketches.assemble(sketch, ENV, "Fragment"))
    [whole] = re.findall(r"(%\w+) = OpExtInst %v4float %\w+ InterpolateAtCentroid %colour", text)
    assert f"OpVectorExtractDynamic %float {whole} " in text


CHOICES = """
struct In { float4 a : A; float4 b : B; float2 c : C; nointerpolation uint k : K; };
float2 pick(bool is_first, float2 x, float2 y) { if (is_first) return x; return y; }
float2 either(bool is_first, float2 x, float2 y) { return EvaluateAttributeAtCentroid(is_first ? x : y); }
float4 main(In i) : SV_Target { bool odd = (i.k & 1) != 0, high = (i.k & 2) != 0; BODY }
"""


@pytest.mark.parametrize(
    "body",
    [
        "return EvaluateAttributeAtCentroid(odd ? i.a : i.b);",
        "return EvaluateAttributeAtCentroid(bool4(odd, high, true, !odd) ? i.a : i.b);",
        "float2 v = i.c; if (odd) v = i.a.wz; else if (high) v.y = i.b.x; return EvaluateAttributeAtSample(v, 1).xyxy;",
        "float x; if (odd) x = i.a.y; else x = i.c.x; return EvaluateAttributeAtSample(x, i.k);",
        "return EvaluateAttributeAtCentroid(pick(odd, i.c, i.a.xy)).xyxy + pick(high, i.b.zw, i.c).xyxy;",
        "return float4(either(odd, i.c, i.a.xy), either(high, i.b.xy, i.c));",
        "float4 p = i.a, q = i.b, sum = 0; for (uint n = 0; n < (i.k & 7); n++) {"
        " sum = sum * 2 + EvaluateAttributeAtCentroid(p); float4 old = p; p = q; q = old.yzwx; } return sum;",
    ],
)
def test_a_choice_of_inputs_is_interpolated(body):
    raw = from_hlsl(CHOICES.replace("BODY", body), "frag")
    output = spirula.legalize(raw, target_env=ENV)
    assert oracles.validate(output, ENV) is None
    verdict = spirula.verify(raw, output, target_env=ENV)
    assert verdict, str(verdict)


def test_a_choice_between_an_input_and_a_computed_value_is_refused():
    raw = from_hlsl(CHOICES.replace("BODY", "return EvaluateAttributeAtCentroid(odd ? i.a : i.b * 2);"), "frag")
    with pytest.raises(spirula.InputError, match="nterpola"):
        spirula.legalize(raw, target_env=ENV)
