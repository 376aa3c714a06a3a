"""Restructuring. `many_graphs.py` runs many more of the generated programs."""

import random
import re
from pathlib import Path

import pytest

import spirula
from spirula._core.analysis.constructs import constructs_of
from spirula._core.formats.reader import read_module
from support import cases, oracles, sketches
from support.generators import cfggen, growth, merges

ENV = "vulkan1.2"
INPUTS = Path(__file__).parent / "inputs"


def legalize(module, env=ENV):
    output = spirula.legalize(module, target_env=env)
    assert oracles.validate(output, env) is None
    return output


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("level", [1, 2, 3, 4])
@pytest.mark.parametrize("has_merges", [False, True])
def test_any_graph(runner, level, seed, has_merges):
    case = cases.graph(level, seed, has_merges=has_merges)
    case.check(legalize, runner)
    case.check(lambda module: spirula.build(module, target_env=ENV).binary, runner)


@pytest.mark.parametrize(
    "case", [cases.graph(3, 0), cases.graph(4, 1, has_merges=True), cases.generated(0, 0)], ids=str
)
def test_blocks_in_any_order(runner, case):
    shuffled = merges.shuffled(case.module, ENV, 0)
    case.check(lambda _: legalize(shuffled), runner)
    assert spirula.verify(shuffled, legalize(case.module), target_env=ENV, trials=2)


def test_flag_that_passes_two_gates_is_threaded(runner):
    """The second jump carries a value that threading the first has given a new phi."""
    cases.graph(1, 194, 120).check(lambda module: spirula.build(module, target_env=ENV).binary, runner)


@pytest.mark.parametrize("seed", range(12))
def test_odd_structure_with_some_merges_missing(runner, seed):
    module, rng = cfggen.program(seed), random.Random(seed)
    output = legalize(merges.without(module, ENV, keeps=lambda: rng.random() < 0.6))
    buffers = cfggen.buffers(seed)
    assert spirula.run(output, buffers=buffers).buffers == spirula.run(module, buffers=buffers).buffers


@pytest.mark.parametrize("seed", range(3))
def test_illegal_pointers_without_merges(runner, seed):
    cases.generated(3, seed).check(lambda module: legalize(merges.without(module, ENV)), runner)


SUBGROUPS = "#extension GL_KHR_shader_subgroup_arithmetic : require\nlayout(local_size_x = 4) in;\n"
SUM = "io[id] = subgroupAdd(1u);"
LOOP = """uint sum() {{ return subgroupAdd(1u); }}
    void main() {{ uint id = gl_LocalInvocationID.x;
    for (uint i = 0; i < 9; i++) {{ if (i >= id / 2) {{ {inside} break; }} }} {after} }}"""


@pytest.mark.parametrize(
    ("inside", "after", "removed", "expected"),
    [
        (SUM, "", "Selection", 2),
        ("", SUM, "Selection", 4),
        (SUM, "", "Loop|Selection", 4),
        ("io[id] = sum();", "", "Loop", 4),
        ("", SUM, "Loop|Selection", 4),
    ],
)
def test_a_loop_keeps_its_merge_and_is_else_the_smallest(runner, inside, after, removed, expected):
    source = sketches.glsl(SUBGROUPS + LOOP.format(inside=inside, after=after))
    built = spirula.build(merges.without(source, ENV, removed), target_env=ENV)
    assert runner.run(built.binary, buffers={"0.0": [0] * 4})["0.0"] == [expected] * 4
    assert any("after the loop" in change for change in built.changes) == ("Loop" in removed)


@pytest.mark.parametrize("removed", ["Loop", "Selection"])
def test_hints_stay(removed):
    source = """#extension GL_EXT_control_flow_attributes : require
        void main() { [[dont_unroll]] for (uint i = 0; i < io[0]; i++) {
            [[flatten]] if (io[i] > 3) { io[1] += 2; } } }"""
    text = oracles.disassemble(legalize(merges.without(sketches.glsl(source), ENV, removed)))
    assert ("DontUnroll" in text, "Flatten" in text) == (removed != "Loop", removed != "Selection")


@pytest.mark.parametrize(
    "body",
    [
        "for (uint i = 0; i < io[0]; i++) { if (io[i] == 1) { io[1] = i; break; } if (io[i] == 2) continue; io[2]++; }",
        "for (uint i = 0; i < io[0]; i++) { for (uint j = 0; j < i; j++) { if (io[j] == i) { io[1] = j; return; } } }",
        "switch (io[0]) { case 1: io[1]++; default: io[2]++; case 3: if (io[3] > 1) break; io[4]++; }",
        "do { if (io[0] > 2) { if (io[1] > 0) break; io[2]++; } io[3]++; } while (false);",
    ],
)
def test_what_spirv_can_express_gets_no_flag_and_no_copy(runner, body):
    source = sketches.glsl(f"void main() {{ {body} }}")
    output = legalize(merges.without(source, ENV))
    before, after = oracles.disassemble(source), oracles.disassemble(output)
    for opcode in ("OpVariable", "OpPhi", "OpStore"):
        assert after.count(opcode) == before.count(opcode)
    job = {"buffers": {"0.0": cases.WORDS}}
    assert runner.run(output, **job) == runner.run(source, **job)


LEAVING = """%main = function %void ()
    OpBranch %loop
    %loop = OpLabel
    %i = OpPhi %uint %u0 %main_entry %next %odd %next %on
    %next = OpIAdd %uint %i %u1
    %last = read 0
    %left = OpISub %uint %last %i
    OpSwitch %left %on 0 %done {cases}
    %odd = OpLabel
    write 1 %i
    %is_early = OpULessThan %bool %i %u2
    OpBranchConditional %is_early %on %loop
    %on = OpLabel
    write 2 %i
    OpBranch %loop
    %done = OpLabel
    write 0 %next
    OpReturn
    end"""


@pytest.mark.parametrize(("count", "flags"), [(3, 0), (9, 1)])
def test_no_switch_is_left_for_the_end_of_its_loop(runner, count, flags):
    """naga would take that for a break out of the switch."""
    output = legalize(sketches.assemble(LEAVING.format(cases=" ".join(f"{2 * n + 1} %odd" for n in range(count)))))
    assert runner.run(output, buffers={"0.0": [6, 0, 0]})["0.0"] == [7, 5, 4]
    function = read_module(output).functions[0]
    [loop] = [block for block in function.blocks if block.is_loop_header]
    for block in [block for block in function.blocks if loop.merge_block in block.successors]:
        assert constructs_of(function).around(block).breakable is loop and len(block.terminator.args) <= 3
    assert len(function.variables()) == flags


def test_waterfall_access_stays_in_its_loop():
    source = """#extension GL_KHR_shader_subgroup_ballot : require
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) buffer B { uint word; } all_of[4];
        void main() { uint i = gl_LocalInvocationID.x;
            for (;;) { uint first = subgroupBroadcastFirst(i); if (first == i) { all_of[first].word = 1; break; } } }"""
    module = sketches.glsl(re.sub(r"(?m)^ +#", "#", source))
    text = oracles.disassemble(legalize(merges.without(module, ENV)))
    merge = re.search(r"OpLoopMerge (%\w+)", text)[1]
    assert text.rindex("OpStore") < text.index(f"{merge} = OpLabel")


def test_wrong_merges_from_clang():
    module = oracles.assemble((INPUTS / "clang-fallthrough.spvasm").read_text(), "vulkan1.3")
    assert oracles.validate(module, "vulkan1.3")
    assert spirula.verify(module, legalize(module, "vulkan1.3"), exact=True, target_env="vulkan1.3")


def test_a_kernel_gets_no_merges():
    text = """OpCapability Addresses\nOpCapability Kernel\nOpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %main "main"\n%void = OpTypeVoid\n%bool = OpTypeBool\n%fn = OpTypeFunction %void %bool
        %main = OpFunction %void None %fn\n%c = OpFunctionParameter %bool\n%entry = OpLabel
        OpBranchConditional %c %a %b\n%a = OpLabel\nOpBranch %b\n%b = OpLabel\nOpBranchConditional %c %a %end
        %end = OpLabel\nOpReturn\nOpFunctionEnd"""
    output = spirula.legalize(oracles.assemble(text, "spv1.3"), skip_validation=True)
    assert "Merge" not in oracles.disassemble(output)


@pytest.mark.parametrize("far", [lambda n: n + 2, lambda n: n + 50, lambda n: 1 << 20])
def test_long_rows_of_jumps_stay_shallow(far):
    output = spirula.legalize(sketches.assemble(growth.jumps(400, far)), target_env=ENV)
    assert oracles.validate(output, ENV) is None
    assert constructs_of(read_module(output).functions[0]).depth < 80
    for word in (0, 0x90, 0x100):
        block, total = 0, 0
        while block < 400:
            block, total = far(block) if word & block else block + 1, total + block
        assert list(spirula.run(output, buffers={"0.0": [word, 0]}).buffers["0.0"]) == [word, total]


def test_nested_loops_up_to_the_limit():
    output = spirula.build(sketches.assemble(growth.nested_loops(200, has_merges=False)), target_env=ENV).binary
    assert list(spirula.run(output, buffers={"0.0": [120, 0]}).buffers["0.0"]) == [120, 2]
    with pytest.raises(spirula.InputError, match="nested more than 1023 deep"):
        legalize(sketches.assemble(growth.nested_loops(1030, has_merges=False)))


@pytest.mark.parametrize("link", ["select", "phi", "local"])
def test_long_chain_of_choices(link):
    """A fact for each link would pass the bound on places."""
    output = spirula.legalize(sketches.assemble(growth.choices(2100, link)), target_env=ENV)
    for word in (0, 1300, 2100):
        assert list(spirula.run(output, buffers={"0.0": [word, 0]}).buffers["0.0"]) == [word, word + 100]


def test_chain_that_is_used_at_every_link_is_refused(refused):
    assert refused(growth.choices(2100, uses_each=True)).rule == "too-many-places"
