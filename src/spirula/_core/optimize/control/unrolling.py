"""Copy the trips of a loop whose count is known.

    for (i = 0; i < 2; i++) f(i);       →     f(0); f(1); for (i = 2; false; i++) f(i);

The loop itself stays as the last, unfinished trip, so whatever uses its values afterwards is still right; pruning then
takes it away. A trip's phis all take their values at once, from the copies of the trip before.
"""

from __future__ import annotations

from spirula._core.analysis.trip_counts import ExitTest
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import set_edges, value_from
from spirula._core.rewrite.clone import clone_blocks


def unroll(module: Module, test: ExitTest, trips: int) -> list[Block]:
    """The blocks of the finished trips, which the caller puts before the loop's."""
    loop = test.loop
    header, entering, latch = loop.header, loop.entries()[0], loop.latch
    phis = header.phis()
    values = [value_from(phi, entering) for phi in phis]
    carried = [value_from(phi, latch) for phi in phis]
    branch = test.block.terminator
    onward = branch.false_target if test.leaves_if else branch.true_target
    unrolled: list[Block] = []
    source, way_in = entering, header  # the last edge so far, which is told where to go once that exists
    for _ in range(trips):
        copies: dict[Inst, Inst] = {}
        blocks = clone_blocks(loop.blocks(), header.function, copies)
        for phi, value in zip(phis, values, strict=True):
            copies[phi].replace_with(value)
        values = [copies.get(value, value).resolved() for value in carried]
        blocks[0].drop_merge()
        copies[test.block.label].parent.jump_to(copies[onward.label].parent)
        source.redirect({way_in: blocks[0]})
        source, way_in = copies[latch.label].parent, blocks[0]
        unrolled += blocks
    if trips:
        source.redirect({way_in: header})
        for phi, value, next_value in zip(phis, values, carried, strict=True):
            set_edges(phi, [(value, source), (next_value, latch)])
    branch.args[0] = module.constants.boolean(holds=test.leaves_if)
    return unrolled
