"""Wrong pairs that look right to one invocation on an exact device. None may be proved, or pass the test.

In each, `«old|new»` is what BEFORE and AFTER have in that place.
"""

import re

import pytest

import spirula
from support import oracles, sketches
from support.proving import proof_of

ENV = "vulkan1.3"
MAIN = """%main = function %void ()
%n = read 0
%m = read 1
%x = OpBitcast %float %n
%y = OpBitcast %float %m
"""


def sketch(head, body):
    return f"{head}\n{MAIN}{body}\n%bits = OpBitcast %uint %result\nwrite 2 %bits\nOpReturn\nend"


def relaxed(name):
    return f"«|OpDecorate {name} RelaxedPrecision»"


PRECISION = {
    "another use of a value that is relaxed somewhere": sketch(
        "OpDecorate %low RelaxedPrecision",
        "%low = OpCopyObject %float %x\n%a = OpFMul %float %low %y\n%result = OpFAdd %float %a «%x|%low»",
    ),
    "two uses that swap their precision": sketch(
        "OpDecorate %low RelaxedPrecision",
        "%low = OpCopyObject %float %x\n%a = OpFMul %float «%low|%x» %y\n%result = OpFAdd %float %a «%x|%low»",
    ),
    "a comparison of integers": sketch(
        relaxed("%less"), "%less = OpULessThan %bool %n %m\n%result = OpSelect %float %less %f1 %f2"
    ),
    "the operand of a shift": sketch(
        f"OpDecorate %low RelaxedPrecision\n{relaxed('%high')}",
        "%high = OpShiftRightLogical %uint %n %u20\n%low = OpCopyObject %uint %high\n"
        "%result = OpConvertUToF %float %low",
    ),
    "a constant that doesn't fit": sketch(
        relaxed("%result"), "%less = OpULessThan %bool %n %m\n%result = OpSelect %float %less %f100001 %f2"
    ),
    "operands that don't fit": sketch(relaxed("%result"), "%result = OpFSub %float %f100001 %f100000"),
    "a comparison of constants that don't fit": sketch(
        relaxed("%less"), "%less = OpFOrdLessThan %bool %f100000 %f100001\n%result = OpSelect %float %less %f1 %f2"
    ),
    "a conversion of a constant that doesn't fit": sketch(
        f"OpDecorate %result RelaxedPrecision\n{relaxed('%whole')}",
        "%whole = OpConvertFToU %uint %f2049\nwrite 3 %whole\n%result = OpFMul %float %x %y",
    ),
    "the bits of a float, held as an integer": sketch(
        f"OpDecorate %sum RelaxedPrecision\n{relaxed('%bits')}",
        "%sum = OpFAdd %float %x %y\n%result = OpCopyObject %float %sum",
    ),
    "a member of a local struct": sketch(
        "%Pair = OpTypeStruct %float %float\n«|OpMemberDecorate %Pair 0 RelaxedPrecision»",
        "%pair = OpCompositeConstruct %Pair %x %y\n%result = OpCompositeExtract %float %pair 0",
    ),
    "a pointer parameter": sketch(
        f"""{relaxed("%p")}
        %own = OpVariable %Private_float Private
        %get = function %float (%p: %Private_float)
        %value = OpLoad %float %p
        OpReturnValue %value
        end""",
        "OpStore %own %x\n%result = OpFunctionCall %float %get %own",
    ),
    "a specialization constant": sketch(
        f"%size = OpSpecConstant %uint 3\nOpDecorate %size SpecId 0\n%twice = OpSpecConstantOp %uint IAdd %size %size\n"
        f"{relaxed('%twice')}",
        "%result = OpConvertUToF %float %twice",
    ),
}
DECLARATIONS = {
    "a promise of no NaNs on what folds away": sketch(
        'OpCapability FloatControls2\nOpExtension "SPV_KHR_float_controls2"\n'
        "«|OpDecorate %result FPFastMathMode NotNaN»",
        "%result = OpFMul %float %x %f1",
    ),
    "a promise to stay in a buffer": sketch(
        "", "%p = Op«|InBounds»AccessChain %StorageBuffer_uint %io %u0 %n\n%w = OpLoad %uint %p\n"
        "%result = OpConvertUToF %float %w"
    ),
    "volatile loads through a moved pointer": sketch(
        """OpCapability VariablePointersStorageBuffer
        OpDecorate %io Volatile
        OpDecorate %StorageBuffer_uint ArrayStride 4""",
        """%first = OpAccessChain %StorageBuffer_uint %io %u0 %u4
        %p = OpPtrAccessChain %StorageBuffer_uint %first %u1
        %a = OpLoad %uint %p
        %b = «OpLoad %uint %p|OpCopyObject %uint %a»
        %sum = OpIAdd %uint %a %b
        %result = OpConvertUToF %float %sum""",
    ),
}  # fmt: skip
# The prover stops at this difference, which changes nothing.
HARMLESS = "%half = «OpUDiv %uint %n %u2|OpShiftRightLogical %uint %n %u1»\nwrite 3 %half\n"
HIDDEN = {
    "a promise not to wrap behind a harmless change": sketch(
        "OpDecorate %kept NoSignedWrap\n«|OpDecorate %sum NoSignedWrap»",
        HARMLESS + "%kept = OpIAdd %uint %n %u1\n%sum = OpIAdd %uint %kept %m\n%result = OpBitcast %float %sum",
    ),
    "a promise of no NaNs": sketch(
        'OpCapability FloatControls2\nOpExtension "SPV_KHR_float_controls2"\n'
        "«|OpDecorate %result FPFastMathMode NotNaN»",
        "%result = OpFMul %float %x %y",
    ),
    "one lost NoContraction behind a harmless change": sketch(
        "OpDecorate %kept NoContraction\n«OpDecorate %result NoContraction|»",
        HARMLESS + "%kept = OpFMul %float %x %y\n%product = OpFMul %float %kept %y\n"
        "%result = OpFAdd %float %product %x",
    ),
}
EXTENSIONS = """#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_memory_scope_semantics : require
"""
PIXEL = "layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;\n"
GROUP = "layout(local_size_x = 8) in;\n#define t gl_LocalInvocationIndex\n"
TABLES = "layout(binding = 1) buffer Table { uint v; } tables[8];\n"
SCENE = "layout(binding = 1) uniform accelerationStructureEXT scene;\n"
# The stage and the source.
SHADERS = {
    "a derivative after a loop that neighbours leave on different trips": (
        "frag",
        PIXEL + "void main() { float v = uv.x, d; for (;; v += uv.y) { «d = dFdx(v);|» if (v > 3.0) break; }"
        "color = vec4(«d|dFdx(v)»); }",
    ),
    "a reduction under a switch, which may keep its cases apart": (
        "comp",
        GROUP + "void main() { «if (t == 1u || t == 2u)|switch (t)» { «|case 1u: case 2u:» io[t] = subgroupAdd(t); } }",
    ),
    "a reduction after a call that may repack the subgroup": (
        "rgen",
        "#extension GL_EXT_ray_tracing : require\nlayout(location = 0) callableDataEXT uint data;\n"
        "void main() { uint v; «v = subgroupAdd(gl_LaunchIDEXT.x);|» executeCallableEXT(0u, 0);"
        "«|v = subgroupAdd(gl_LaunchIDEXT.x);» io[gl_LaunchIDEXT.x] = v; }",
    ),
    "a question about a hit that there may not be": (
        "comp",
        SCENE + "void main() { rayQueryEXT q; rayQueryInitializeEXT(q, scene, 0u, 1u, vec3(0), 0.0, vec3(1), 9.0);"
        "bool hit = rayQueryProceedEXT(q); «|int i = rayQueryGetIntersectionPrimitiveIndexEXT(q, false);»"
        "if (hit) io[0] = «rayQueryGetIntersectionPrimitiveIndexEXT(q, false)|i»; }",
    ),
    "a lost NonUniform on a choice that a later branch settles": (
        "comp",
        GROUP
        + TABLES
        + "void main() { uint i = «nonuniformEXT|»(t > 2u ? t : 0u); if (t > 2u) io[t] = tables[i & 3u].v; }",
    ),
    "a lost NonUniform on a value that is then held at less precision": (
        "comp",
        GROUP + TABLES + "void main() { mediump uint i = «nonuniformEXT|»(t); io[t] = tables[i].v; }",
    ),
    "a lost NonUniform on what a loop carries": (
        "comp",
        GROUP + TABLES + "void main() { uint i = 0u; for (uint k = 0u; k < io[9]; k++) {"
        "io[t] = tables[i & 7u].v; i += «nonuniformEXT|»(t); } }",
    ),
    "another input attachment": (
        "frag",
        PIXEL + "layout(input_attachment_index = «0|1», binding = 1) uniform subpassInput below;"
        "void main() { color = subpassLoad(below); }",
    ),
    "another place in the transform feedback": (
        "vert",
        "layout(location = 0, xfb_buffer = 0, xfb_stride = 16, xfb_offset = «0|4») out float v;"
        "void main() { v = 1.0; }",
    ),
    "a lost barrier behind a harmless change": (
        "comp",
        GROUP + "void main() { io[t] = «t * 2u / 2u|t & 0x7fffffffu»; «memoryBarrierBuffer();|» io[8u + t] = 1u; }",
    ),
    "a moved barrier behind a harmless change": (
        "comp",
        GROUP + "void main() { «memoryBarrierBuffer();|» io[8u + t] = 1u; «|memoryBarrierBuffer();»"
        "io[t] = 5u ^ («t * 2u / 2u|t & 0x7fffffffu»); }",
    ),
    "a narrower atomic behind a harmless change": (
        "comp",
        "#extension GL_KHR_memory_scope_semantics : require\n"
        + GROUP
        + "void main() { io[t] = «t * 2u / 2u|t & 0x7fffffffu»;"
        "atomicAdd(io[9], 1u, «gl_ScopeDevice|gl_ScopeWorkgroup», 0, 0); }",
    ),
    "more lost precision behind a harmless change": (
        "frag",
        PIXEL + "void main() { color.x = «uv.x * 2.0|uv.x + uv.x»; «|mediump» float v = uv.y; color.y = v;"
        "mediump float w = uv.x * uv.y; color.z = w; }",
    ),
    "lost precision behind a harmless change": (
        "frag",
        PIXEL + "void main() { color.x = «uv.x * 2.0|uv.x + uv.x»; «|mediump» float v = uv.y; color.y = v; }",
    ),
    "a lost NoContraction behind shared memory that AFTER lacks": (
        "comp",
        GROUP + "«shared float tile[8];|» void main() { «precise|» float v = float(io[t]) * 0.7 + float(t);"
        "«tile[t] = v;|» barrier(); io[t] = uint(«tile[t]|v»); }",
    ),
    "a read of a buffer that is then made undefined": (
        "frag",
        PIXEL + "void main() { uint unset; «io[0] = 5u;|» color = vec4(io[0]); «io[0] = unset;|» }",
    ),
    "a lost volatile store of an undefined value": (
        "comp",
        "layout(binding = 1) volatile buffer V { uint v; }; void main() { uint unset; io[0] = v; «v = unset;|» }",
    ),
    "a folded Invariant output of a geometry shader, on its first vertex": (
        "geom",
        "layout(points) in; layout(points, max_vertices = 2) out; layout(location = 0) invariant out float v;"
        "void main() { float k = 0.7; v = «sin(k)|0.64421767»; EmitVertex(); v = 1.0; EmitVertex(); }",
    ),
    "a folded Invariant member of a mesh shader's output": (
        "mesh",
        "#extension GL_EXT_mesh_shader : require\nlayout(points, max_vertices = 1, max_primitives = 1) out;"
        "out gl_MeshPerVertexEXT { invariant vec4 gl_Position; } gl_MeshVerticesEXT[]; void main() { float k = 0.7;"
        "SetMeshOutputsEXT(1u, 1u); gl_MeshVerticesEXT[0].gl_Position = vec4(«sin(k)|0.64421767»); }",
    ),
    "a read after a write through another address": (
        "comp",
        "#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer Link { uint v; };"
        "layout(push_constant) uniform P { Link p; Link q; };"
        "void main() { «uint v = q.v;|» p.v = 1u; io[0] = «v|q.v»; }",
    ),
    "a read before a write to another image": (
        "comp",
        "layout(binding = 1, r32ui) uniform uimage2D a; layout(binding = 2, r32ui) uniform uimage2D b;"
        "void main() { «|uint v = imageLoad(b, ivec2(0)).x;» imageStore(a, ivec2(0), uvec4(1));"
        "io[0] = «imageLoad(b, ivec2(0)).x|v»; }",
    ),
    "writes to two buffers in another order": (
        "comp",
        "layout(binding = 1) buffer Other { uint v; }; void main() { «v = 2u;|» io[0] = 1u; «|v = 2u;» }",
    ),
    "a lost output that nothing writes": (
        "vert",
        "layout(location = 0) out float a; «layout(location = 1) out float b;|» void main() { a = 1.0; }",
    ),
    "a rewritten Invariant output": (
        "vert",
        "layout(location = 0) in float x; layout(location = 0) invariant out float v;"
        "void main() { v = «x * 2.0|x + x»; }",
    ),
    "a barrier under another condition": (
        "comp",
        GROUP + "void main() { io[8u + t] = 1u; if (t «<|>» 3u) memoryBarrierBuffer(); io[t] = 1u; }",
    ),
    "one of two barriers lost behind a harmless change": (
        "comp",
        GROUP + "void main() { io[8u + t] = 1u; memoryBarrierBuffer(); io[8u + t] = 2u; «memoryBarrierBuffer();|»"
        "io[8u + t] = 3u; io[t] = «t * 2u / 2u|t & 0x7fffffffu»; }",
    ),
    "a reduction under a switch behind a harmless change": (
        "comp",
        GROUP + "void main() { io[8u + t] = «t * 2u / 2u|t & 0x7fffffffu»;"
        "«if (t == 1u || t == 2u)|switch (t)» { «|case 1u: case 2u:» io[t] = subgroupAdd(t); } }",
    ),
    "a lost NonUniform behind a harmless change": (
        "comp",
        GROUP + TABLES + "void main() { io[8u + t] = «t * 2u / 2u|t & 0x7fffffffu»;"
        "io[t] = tables[«nonuniformEXT|»(t / 8u)].v; }",
    ),
}
# The prover gives up on calls that nest this deep, before it has run either module.
DEEP = "uint f0(uint x) { return x; }" + "".join(
    f"uint f{n + 1}(uint x) {{ return f{n}(x) + 1u; }}" for n in range(101)
)
BEYOND_PROOF = {
    "a barrier after the write that it preceded": "«memoryBarrierBuffer();|» io[t] = v; «|memoryBarrierBuffer();»",
    "a read before its barrier": "io[t] = v; «memoryBarrierBuffer();|» v = io[t]; «|memoryBarrierBuffer();» io[t] = v;",
    "a barrier that left its loop": "for (uint i = 0u; i < 3u; i++) { io[t] += v; «memoryBarrierBuffer();|» }"
    "«|memoryBarrierBuffer();»",
    "a barrier between two alike": "io[t] = v; publish(); io[8u + t] = io[t]; «publish();|» v = io[8u + t];"
    "«|publish();» io[t] = v; publish(); io[t] += 1u;",
    "an atomic before its barrier": "io[t] = v; «publish();|» atomicAdd(io[9], 1u); «|publish();»",
    "a barrier under a new condition": "io[t] = v; «|if (t > 2u)» publish();",
    "a write to shared memory": "«publish();|» put(tile[t], v); «|publish();» io[t] = 1u; io[8u + t] = tile[t];",
}
TRAPS = {name: (None, text) for name, text in (PRECISION | DECLARATIONS | HIDDEN).items()} | SHADERS


def sides(stage, text):
    texts = [re.sub(r"«(.*?)\|(?!\|)(?<!\|\|)(.*?)»", side, text) for side in (r"\1", r"\2")]
    modules = [
        sketches.glsl(EXTENSIONS + each, stage, ENV) if stage else sketches.assemble(each, ENV) for each in texts
    ]
    assert [oracles.validate(each, ENV) for each in modules] == [None, None]
    return modules


def verdict(before, after):
    try:
        return spirula.verify(before, after, target_env=ENV).verdict
    except spirula.UnsupportedError as error:
        return error.verification.verdict


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_never_passes(name):
    before, after = sides(*TRAPS[name])
    assert verdict(before, after) in ("unknown", "differs")
    for module in (before, after):
        assert proof_of(module, spirula.optimize(module, target_env=ENV)).reason == ""


@pytest.mark.parametrize("name", BEYOND_PROOF)
def test_a_moved_event_never_passes_where_the_prover_gives_up(name):
    helpers = "shared uint tile[8]; void publish() { memoryBarrier(); } void put(out uint to, uint v) { to = v; }"
    before, after = sides("comp", f"{GROUP}{DEEP}{helpers} void main() {{ uint v = f101(t); {BEYOND_PROOF[name]} }}")
    (moved,) = spirula.verify(before, after, target_env=ENV, trials=2).verdicts
    assert "nest more than" in moved.unproved
    assert "may have moved" in moved.reason
    assert spirula.verify(after, spirula.optimize(after, target_env=ENV), target_env=ENV, trials=2).verdict == "tested"


def test_a_precise_value_that_nothing_uses_may_go():
    body = HARMLESS + "«%unused = OpFMul %float %x %x|»\n%result = OpFAdd %float %x %y"
    assert verdict(*sides(None, sketch("«OpDecorate %unused NoContraction|»", body))) == "tested"


@pytest.mark.parametrize("name", PRECISION)
def test_precision_may_be_gained(name):
    before, after = sides(None, PRECISION[name])
    assert proof_of(after, before).is_proved == ("swap" not in name)
