"""Copy the trips of a loop whose count is known.

    for (i = 0; i < 2; i++) f(i);       →     f(0); f(1); for (i = 2; false; i++) f(i);

The loop itself stays as the last, unfinished trip, so whatever uses its values afterwards is still right; pruning then
takes it away. A trip's phis all take their values at once, from the copies of the trip before.

A loop with more ways out keeps them, since the trips are copied inside it, and it then runs once:

    for (i = 0; i < 2; i++) if (f(i)) break;      →     do { if (f(0)) break; if (f(1)) break; } while (false);

There a trip with a `continue` becomes a switch with only a default, which that leaves. A loop that can't go round
twice is copied in the same way, and keeps its first test:

    for (i = lane; i < 16; i += 64) f(i);         →     if (lane < 16) f(lane);
"""

from __future__ import annotations

from spirula._core.analysis.trip_counts import ExitTest
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import add_edge, set_edges, value_from
from spirula._core.rewrite.clone import clone_blocks


def peel_trips(module: Module, test: ExitTest, trips: int) -> list[Block]:
    """For a loop with one way out and no `continue`. Returns the finished trips, which go before its blocks."""
    loop = test.loop
    header, latch = loop.header, loop.latch
    copier = _Copier(test, loop.entries()[0])
    for _ in range(trips):
        copier.add_trip(is_last=False)
    if trips:
        copier.lead_to(header)
        for phi, value in zip(copier.phis, copier.values, strict=True):
            set_edges(phi, [(value, copier.source), (value_from(phi, latch), latch)])
    test.block.terminator.args[0] = module.constants.boolean(holds=test.leaves_if)
    return copier.blocks


def repeat_inside(module: Module, test: ExitTest, trips: int) -> list[Block]:
    """The values that are used after the loop must be closed. Returns the new blocks; the old ones are cut off."""
    loop = test.loop
    header, function = loop.header, loop.header.function
    start, never = function.new_block(), function.new_block()
    Builder(module, start, header.terminator.loc).branch(header)
    copier = _Copier(test, start)
    exits, has_skips = loop.exits(), len(loop.skips()) > 0
    leaving = [(phi, [(value_from(phi, block), block) for block in exits]) for phi in loop.merge_block.phis()]
    for trip in range(trips + 1):
        copies = copier.add_trip(is_last=trip == trips)
        for phi, edges in leaving:
            for value, block in edges:
                add_edge(phi, copies.get(value, value), copies[block.label].parent)
        if has_skips and (trip < trips or test.block.index >= loop.continue_block.index):
            _open_switch(module, copies[header.label].parent, copies[loop.continue_block.label].parent)
    ending = header.take_ending()
    header.take()
    header.extend(ending)
    header.jump_to(start)
    header.set_continue_block(never)
    Builder(module, never, header.terminator.loc).branch(header)
    return [start, *copier.blocks, never]


def _open_switch(module: Module, first: Block, end: Block) -> None:
    builder = Builder(module, first, first.terminator.loc)
    target = first.take_terminator().target
    builder.selection_merge(end)
    builder.emit(op.Switch, NOTHING, [module.constants.uint(0), target.label])


@final
class _Copier:
    """`source` is the block with the last edge so far, which is told where to go once that exists."""

    def __init__(self, test: ExitTest, source: Block) -> None:
        loop = test.loop
        self.test: Final = test
        self.phis: Final = loop.header.phis()
        self.values = [value_from(phi, loop.entries()[0]) for phi in self.phis]
        self.source = source
        self.way_in = loop.header
        self.blocks: Final[list[Block]] = []

    def lead_to(self, block: Block) -> None:
        self.source.redirect({self.way_in: block})

    def add_trip(self, *, is_last: bool) -> dict[Inst, Inst]:
        test, loop = self.test, self.test.loop
        copies: dict[Inst, Inst] = {}
        blocks = clone_blocks(loop.blocks(), loop.header.function, copies)
        for phi, value in zip(self.phis, self.values, strict=True):
            copies[phi].replace_with(value)
        carried = [value_from(phi, loop.latch) for phi in self.phis]
        self.values = [copies.get(value, value).resolved() for value in carried]
        blocks[0].drop_merge()
        if is_last or test.is_counted:
            decided = copies[test.block.label].parent
            takes_true = test.leaves_if == is_last
            decided.jump_to(decided.terminator.true_target if takes_true else decided.terminator.false_target)
        self.lead_to(blocks[0])
        self.source, self.way_in = copies[loop.latch.label].parent, blocks[0]
        self.blocks.extend(blocks)
        return copies
