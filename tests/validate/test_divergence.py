"""The warnings about divergence, on what glslang makes of shaders, before and after optimizing."""

import pytest

import spirula
from support import oracles, sketches

PRELUDE = """#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) uniform sampler2D textures[8];
layout(binding = 1) uniform Settings { uint count; float split; };
layout(binding = 2) buffer Results { vec4 results[]; };
"""
HEADS = {
    "comp": "layout(local_size_x = 16, local_size_y = 4) in;\n#define id gl_LocalInvocationIndex\n",
    "frag": "layout(location = 0) in vec2 uv;\nlayout(location = 1) flat in int material;\n",
}
HELPERS = {
    "comp": "void wait() { barrier(); }\nvoid lead(uint who) { if (who == 0) wait(); }\n",
    "frag": "vec4 shade() { return texture(textures[0], uv); }\n",
}
BARRIER, DERIVATIVE, INDEX = "divergent-barrier", "divergent-derivative", "divergent-index"
CASES = [
    ("comp", "if (id >= 5) return; results[id] = vec4(1); barrier();", BARRIER),
    ("comp", "if (id == 37) { if (count > 0) wait(); }", BARRIER),
    ("comp", "lead(gl_LocalInvocationID.y);", BARRIER),
    ("comp", "uint odd = gl_GlobalInvocationID.x % 2; if (odd == 1) barrier();", BARRIER),
    ("comp", "for (uint i = 0; i < count; i++) { if (id > 8) break; barrier(); }", BARRIER),
    ("comp", "if (id < 5) results[id] = vec4(1); barrier();", None),
    ("comp", "if (id >= 64) return; barrier();", None),
    ("comp", "if (id < count) barrier();", None),
    ("comp", "lead(gl_LocalInvocationID.z);", None),
    ("comp", "lead(gl_WorkGroupID.x);", None),
    ("comp", "uint who = id; who = count; if (who == 0) barrier();", None),
    ("comp", "for (uint i = 0; i < count; i++) { if (id > 8) break; results[id] += 1; } barrier();", None),
    ("comp", "if (count > 0) results[id] = textureLod(textures[(count + id) % 8], vec2(0), 0);", INDEX),
    ("comp", "results[id] = textureLod(textures[nonuniformEXT(id % 8)], vec2(0), 0);", None),
    ("comp", "results[id] = textureLod(textures[id / 64], vec2(0), 0);", None),
    ("comp", "if (id == 0) results[id] = textureLod(textures[id], vec2(0), 0);", None),
    ("comp", "for (;;) if (subgroupBroadcastFirst(id) == id) { textureLod(textures[id], vec2(0), 0); break; }", None),
    ("frag", "if (gl_FragCoord.x < 100) results[0] = shade();", DERIVATIVE),
    ("frag", "if ((int(gl_FragCoord.y) & 1) == 0) return; results[0] = vec4(fwidth(uv.x));", DERIVATIVE),
    ("frag", "if (uv.x > 0.5) results[0] = shade();", DERIVATIVE),
    ("frag", "vec4 colour = shade(); if (uv.x > 0.5) results[0] = colour;", None),
    ("frag", "if (uv.x > 0.5) results[0] = textureLod(textures[0], uv, 0); results[1] = shade();", None),
    ("frag", "if (material == 1 || split > 0.5) results[0] = shade();", None),
    ("frag", "if (gl_FragCoord.z > 0.25) results[0] = shade();", None),
    ("frag", "results[0] = texture(textures[int(gl_FragCoord.x) % 8], uv);", INDEX),
    ("frag", "results[0] = texture(textures[material], uv);", None),
]  # fmt: skip


@pytest.mark.parametrize(("stage", "body", "rule"), CASES)
def test_warning(stage, body, rule):
    binary = oracles.glslang(f"{PRELUDE}{HEADS[stage]}{HELPERS[stage]}void main() {{ {body} }}", stage)
    for module in (binary, oracles.optimize(binary, "vulkan1.2", "--ssa-rewrite")):
        warnings = spirula.validate(module, target_env="vulkan1.2").warnings
        assert [each.rule for each in warnings if each.rule.startswith("divergent")] == [rule] * bool(rule)


def test_a_capability_that_front_ends_leave_out_is_asked_for_only_when_strict():
    source = "layout(binding = 1) buffer Page { uint count; } pages[4]; void main() { io[0] = pages[io[1]].count; }"
    binary = sketches.glsl(source)
    assert not spirula.validate(binary, target_env="vulkan1.2").warnings
    [error] = spirula.validate(binary, target_env="vulkan1.2", strict=True).errors
    assert error.rule == "dynamic-descriptor-index"
