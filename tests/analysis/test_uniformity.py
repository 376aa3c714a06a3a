"""The analysis against what a subgroup really does. Each `probe(x)` asks both whether `x` is the same in all lanes."""

import pytest

import spirula
from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.uniformity.program import Uniformity
from spirula._core.formats.reader import read_module
from spirula._core.grammar import op
from support.sketches import glsl

HEAD = """
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_maximal_reconvergence : require
layout(local_size_x = 4) in;
#define lane gl_LocalInvocationIndex
#define probe(x) atomicOr(io[0], subgroupAllEqual(x) ? 1u : 2u)
#define together() atomicOr(io[0], subgroupBallot(true).x == 15u ? 1u : 2u)
#define three io[1]
uint kept;
uint twice(uint x) { return 2 * x; }
uint pick(uint x) { if (x == 1) return 5; return 6; }
void set(out uint x, uint y) { x = y; }
void set_in_lane(inout uint x) { if (lane == 1) x = 9; }
void both(uint a, inout uint b) { b += lane; PARAMETER }
void inner() { CONTROL }
"""
UNIFORM = {
    "buffer": "probe(three + gl_WorkGroupID.x);",
    "counter in a loop left unevenly": "for (uint i = 0; ; i++) { probe(i); if (i == lane) break; }",
    "counter in the break block": "for (uint i = 0; ; i++) if (i == lane) { probe(i); break; }",
    "counter past an uneven continue": "uint i = 0; for (; i < three; i++) { if (i == lane) continue; } probe(i);",
    "even choice": "uint x = 1; if (three > 2) x = 2; probe(x);",
    "within an uneven arm": "uint x = three; if (lane > 1) { x += 2; probe(x); }",
    "first lane": "probe(subgroupBroadcastFirst(lane));",
    "reduction": "probe(subgroupAdd(lane));",
    "after an uneven return": "if (lane == 0) return; uint x = 1; if (three > 2) x = 2; probe(x);",
    "result": "io[2 + lane] = twice(lane); probe(twice(three));",
    "result of a choice": "io[2 + lane] = pick(lane); probe(pick(three));",
    "out parameter": "uint x; set(x, three); probe(x);",
    "parameter beside a divergent one": ("uint x = 0; both(three, x); io[2 + lane] = x;", "probe(a);", ""),
    "private": "kept = three; probe(kept);",
    "control after a merge": "if (lane == 1) io[2] = 1; together();",
    "control in a callee": ("if (three > 2) inner();", "", "together();"),
}
DIVERGENT = {
    "lane": "probe(lane + three);",
    "counter after an uneven exit": "uint i = 0; for (; i != lane; i++); probe(i);",
    "value from the last trip": "uint x; for (uint i = 0; ; i++) { x = 2 * i; if (i == lane) break; } probe(x);",
    "first lane after its loop": "uint x; do { x = subgroupBroadcastFirst(lane); } while (x != lane); probe(x);",
    "even break past an uneven continue": "uint i = 0; for (; ; i++) { if (i < lane) continue; break; } probe(i);",
    "sum with uneven continues": "uint x = 0; for (uint i = 0; i < 4; i++) { probe(x); if (i < lane) continue; x++; }",
    "uneven choice": "uint x = 1; if (lane > 1) x = 2; probe(x);",
    "uneven arm on an earlier trip": "uint x = 0; for (uint i = 0; i < 4; i++) if (lane <= i) { x++; probe(x); }",
    "uneven break from a switch": "uint x = 1; switch (three) { default: if (lane > 1) break; x = 2; } probe(x);",
    "element at an uneven index": "uint a[4] = {0, 0, 0, 0}; a[lane] = 1; probe(a[three]);",
    "scan": "probe(subgroupInclusiveAdd(three));",
    "atomic": "probe(atomicAdd(io[2], 1));",
    "result": "probe(twice(lane));",
    "result of a choice": "probe(pick(lane));",
    "out parameter": "uint x; set(x, lane); probe(x);",
    "parameter written unevenly": "uint x = 0; set_in_lane(x); probe(x);",
    "parameter of one call in two": ("uint x = 0; both(three, x); both(lane, x); io[2] = x;", "probe(a);", ""),
    "private written unevenly": "kept = 0; if (lane == 1) kept = three; probe(kept);",
    "control after an uneven return": "if (lane == 1) return; together();",
    "control on a later trip": "for (uint i = 0; i < three; i++) { together(); if (lane == i) return; }",
    "control in a callee": ("inner(); if (lane > 1) inner();", "", "together();"),
}


def compiled(program):
    body, parameter, control = program if isinstance(program, tuple) else (program, "", "")
    head = HEAD.replace("PARAMETER", parameter).replace("CONTROL", control)
    return glsl(f"{head} void main() [[maximally_reconverges]] {{ {body} }}", env="vulkan1.3")


def says_uniform(binary):
    module = read_module(binary)
    uniformity = Uniformity(module, CallGraph(module))
    answers = []
    for inst in module.instructions():
        if inst.op == op.GroupNonUniformAllEqual:
            answers.append(uniformity.is_uniform(inst.args[1], inst.parent))
        elif inst.op == op.GroupNonUniformBallot:
            answers.append(uniformity.has_uniform_control(inst.parent))
    assert answers
    return all(answers)


@pytest.mark.parametrize(
    ("program", "expected"),
    [pytest.param(program, True, id=f"uniform {name}") for name, program in UNIFORM.items()]
    + [pytest.param(program, False, id=f"divergent {name}") for name, program in DIVERGENT.items()],
)
def test_agrees_with_a_subgroup(program, expected, runner):
    binary = compiled(program)
    seen = runner.run(binary, buffers={"0.0": [0, 3, 0, 0, 0, 0]})["0.0"][0]
    assert seen and (seen == 1) == expected
    assert says_uniform(binary) == expected
    for inline in ("none", "all"):
        assert says_uniform(spirula.optimize(binary, inline=inline)) == expected
