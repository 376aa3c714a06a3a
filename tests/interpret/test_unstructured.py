"""`run` and `verify` follow the branches, whatever the merge instructions say or lack."""

import random
import re

import pytest

import spirula
from support import oracles, sketches
from support.differences import by_test
from support.generators import cfggen

ENV = "vulkan1.2"
# Each invocation enters the cycle at another block, and leaves it after its own number of trips.
IRREDUCIBLE = """
%main = function %void ()
%start = read 0
%odd = OpBitwiseAnd %uint %start %u1
%which = OpIEqual %bool %odd %u1
OpBranch %top
%top = OpLabel
OpBranchConditional %which %left %right
%left = OpLabel
%a = OpPhi %uint %start %top %b2 %right
%a2 = OpIMul %uint %a %u3
OpBranch %right
%right = OpLabel
%b = OpPhi %uint %start %top %a2 %left
%b2 = OpIAdd %uint %b STEP
%more = OpULessThan %bool %b2 %u20
OpBranchConditional %more %left %done
%done = OpLabel
write 1 %b2
OpReturn
end"""


def without(module, pattern):
    lines = oracles.disassemble(module).splitlines()
    return oracles.assemble("\n".join(line for line in lines if not re.search(pattern, line)), ENV)


def with_shuffled_merges(module, rng):
    def moved(function):
        labels = re.findall(r"(%\w+) = OpLabel", function[0])
        return re.sub(r"(Op\w+Merge) %\w+", lambda merge: f"{merge[1]} {rng.choice(labels)}", function[0])

    return oracles.assemble(re.sub(r"(?s)= OpFunction .*?OpFunctionEnd", moved, oracles.disassemble(module)), ENV)


@pytest.mark.parametrize("seed", [1, 3, 4, 5, 6, 7])
def test_missing_and_wrong_merges_change_nothing(seed, runner):
    module = cfggen.program(seed)
    buffers = cfggen.buffers(seed)
    expected = runner.run(module, buffers=buffers)
    variants = [without(module, pattern) for pattern in ("Merge ", "OpLoopMerge", "OpSelectionMerge")]
    assert oracles.validate(variants[0], ENV) is not None
    for variant in [*variants, with_shuffled_merges(module, random.Random(seed))]:
        assert spirula.run(variant, buffers=buffers, target_env=ENV).buffers == expected
        assert spirula.verify(variant, module, exact=True, trials=8, target_env=ENV).difference is None


def test_an_irreducible_loop():
    module, other = (sketches.assemble(IRREDUCIBLE.replace("STEP", step), ENV) for step in ("%u1", "%u2"))
    results = [spirula.run(module, buffers={"0.0": [start, 0]}).buffers["0.0"][1] for start in (1, 2, 30)]
    assert results == [40, 31, 31]
    assert spirula.verify(module, other).verdict == "differs"
    assert by_test(module, module).verdict == "tested"


def test_without_its_merge_a_loop_is_the_smallest(runner):
    source = """#version 460
    #extension GL_KHR_shader_subgroup_arithmetic : require
    layout(local_size_x = 4) in; layout(binding = 0) buffer B { uint words[]; };
    void main() {
        uint me = gl_LocalInvocationIndex, trips = 0, inside = 0, last = 0;
        while (true) {
            if ((trips + me) % 2 == 0) inside += subgroupAdd(1);
            if (trips++ == me) { BREAKING break; }
        }
        AFTERWARDS words[me] = 10 * inside + last;
    }"""
    within, after = (
        oracles.glslang(source.replace(kept, "last = subgroupAdd(1);").replace(dropped, ""))
        for kept, dropped in (("BREAKING", "AFTERWARDS"), ("AFTERWARDS", "BREAKING"))
    )
    job = {"buffers": {"0.0": [0] * 4}}
    assert runner.run(within, **job) != runner.run(after, **job)
    assert spirula.run(without(within, "OpSelectionMerge"), **job).buffers == runner.run(within, **job)
    assert spirula.run(without(within, "Merge "), **job).buffers == runner.run(after, **job)


def test_a_first_block_may_claim_to_head_a_loop():
    sketch = """OpCapability GroupNonUniformArithmetic
        %main = function %void ()
        %sum = OpGroupNonUniformIAdd %uint %u3 Reduce %u7
        OpLoopMerge %next %next None
        OpBranch %next
        %next = OpLabel
        write 0 %sum
        OpReturn
        end"""
    module = oracles.assemble(sketches.assembly(sketch).replace("LocalSize 1", "LocalSize 2"), ENV)
    assert spirula.run(module, buffers={"0.0": [0]}, target_env=ENV).buffers["0.0"] == [14]
