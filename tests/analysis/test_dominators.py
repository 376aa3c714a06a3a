import random

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.grammar import op
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import NOTHING, Inst


def reachable(edges, without):
    seen, pending = set(), [0]
    while pending:
        if (node := pending.pop()) not in seen and node != without:
            seen.add(node)
            pending += edges[node]
    return seen


def test_dominance_matches_its_definition_on_random_graphs():
    rng = random.Random(1)
    for _ in range(400):
        count = rng.randint(2, 14)
        edges = [rng.choices(range(1, count), k=rng.randint(0, 3)) for _ in range(count)]
        function = Function(Inst(op.Function, NOTHING, []))
        function.blocks = blocks = [function.new_block() for _ in range(count)]
        for block, targets in zip(blocks, edges, strict=True):
            block.append(Inst(op.Switch, NOTHING, [blocks[target].label for target in targets]))
        dominators = Dominators(Cfg(function))
        live = reachable(edges, None)
        assert {block.index for block in dominators.order} == live
        for above in live:
            cut_off = live - reachable(edges, above)
            assert {below for below in live if dominators.dominates(blocks[above], blocks[below])} == cut_off
