"""A few of the programs for many invocations. `make test-lanes` runs thousands."""

import re

import pytest

from support import oracles
from support.generators.lanegen import glsl, reducer
from support.generators.lanegen import program as tree
from support.generators.lanegen.check import Trial
from support.generators.lanegen.evaluator import Undefined, evaluate
from support.generators.lanegen.generator import generate

# Spirula 0.1.0 gets each of these wrong, for the reason that names it. A change to the generator needs new ones.
SEEDS = {
    "waterfall": (10, 19, 58),
    "copied-array": (52, 179, 205),
    "non-uniform": (8, 18, 44),
    "choice-among-many": (0, 46),
    "float-mode": (25, 175),
}


@pytest.mark.parametrize("seed", [pytest.param(n, id=f"{kind}-{n}") for kind, seeds in SEEDS.items() for n in seeds])
def test_build_keeps_the_values(seed, runner):
    trial = Trial(generate(seed), runner)
    assert trial.driver_is_right
    assert not [str(failure) for failure in trial.failures()]


def test_a_lost_mark_is_noticed(runner):
    trial = Trial(generate(SEEDS["non-uniform"][0]), runner)
    unmarked = re.sub(r"OpDecorate \S+ NonUniform\n", "", trial.texts["glsl"])
    assert trial.judge("glsl", oracles.assemble(unmarked, glsl.ENV)).startswith("values:")


def test_programs_have_defined_results():
    programs = [generate(seed) for seed in range(100)]
    assert sum(evaluate(program) != program.buffers for program in programs) >= 95  # A few return at once.


def test_a_divergent_index_without_a_mark_is_undefined():
    program = generate(0)
    read = tree.Word(tree.Descriptor("pages", tree.Input("lane")), tree.Constant(0))
    program.functions[-1].body.insert(0, tree.Assign(tree.Word(tree.IO, tree.OWN_WORD), read))
    with pytest.raises(Undefined, match="no mark"):
        evaluate(program)


def test_reducing_keeps_the_fault():
    program = generate(SEEDS["waterfall"][0])
    before = glsl.source(program)
    reducer.reduce(program, lambda smaller: "subgroupBroadcastFirst" in glsl.source(smaller))
    after = glsl.source(program)
    assert after.count("subgroupBroadcastFirst") == 1
    assert len(after) < len(before)
