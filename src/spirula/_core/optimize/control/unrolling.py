"""Copy the trips of a loop whose count is known.

    for (i = 0; i < 2; i++) f(i);       →     f(0); f(1); for (i = 2; false; i++) f(i);

The loop itself stays as the last, unfinished trip, so whatever uses its values afterwards is still right; pruning then
takes it away. A trip's phis all take their values at once, from the copies of the trip before.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.rewrite.clone import clone_blocks


@final
class SimpleLoop:
    """A loop with one way in, one way to its continue target, and one way out: the branch at the end of `test`."""

    def __init__(self, blocks: list[Block], entering: Block, test: Block, latch: Block) -> None:
        self.blocks = blocks
        self.header = blocks[0]
        self.entering = entering
        self.test = test
        self.latch = latch
        self.leaves_if = test.terminator.args[1] is blocks[0].insts[-2].args[0]


def unroll(module: Module, loop: SimpleLoop, trips: int) -> list[Block]:
    """The blocks of the finished trips, which the caller puts before the loop's."""
    header, function = loop.header, loop.header.function
    phis = header.phis()
    values = [phi.incoming(loop.entering) for phi in phis]
    carried = [phi.incoming(loop.latch) for phi in phis]
    unrolled: list[Block] = []
    source = loop.entering
    way_in = header.label  # what `source` branches to until it is told better
    first = header
    for trip in range(trips):
        copies: dict[Inst, Inst] = {}
        blocks = clone_blocks(loop.blocks, function, copies)
        for phi, value in zip(phis, values, strict=True):
            copies[phi].replace_with(value)
        values = [copies.get(value, value).resolved() for value in carried]
        del blocks[0].insts[-2]
        test = copies[loop.test.terminator]
        test.op, test.args = op.Branch, [test.args[2 if loop.leaves_if else 1]]
        if trip == 0:
            first = blocks[0]
        else:
            _redirect(source, way_in, blocks[0].label)
        source, way_in = copies[loop.latch.label].parent, blocks[0].label
        unrolled += blocks
    if trips:
        _redirect(source, way_in, header.label)
        _redirect(loop.entering, header.label, first.label)
        for phi, value, next_value in zip(phis, values, carried, strict=True):
            phi.args = [value, source.label, next_value, loop.latch.label]
    loop.test.terminator.args[0] = module.constants.boolean(loop.leaves_if)
    return unrolled


def _redirect(source: Block, old: Inst, new: Inst) -> None:
    branch = source.terminator
    branch.args = [new if arg is old else arg for arg in branch.args]
