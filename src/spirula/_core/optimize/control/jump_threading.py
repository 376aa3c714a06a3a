"""Leave a loop or a switch where that is decided, instead of setting a flag that a later branch tests.

    for (...) { if (c) { a; done = true; }                 for (...) { if (c) { a; break; }
                else { b; done = false; }          →                   else b;
                if (done) break;  d; }                                 d; }

The blocks on the way to the exit only compute, so skipping them loses nothing. The invocations leave on the same trip
as before, and meet the others at the same merge block.

A flag that a loop's continue construct tests stays. Without it RADV unrolls rust-gpu's range loops, to as much as
eight times the instructions and twice the registers.
"""

from __future__ import annotations

from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import add_edge, edges_of, value_from
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.control.flags import decided_target, has_constant_edge
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.edges import ValueCloser
from spirula._core.semantics.effects import PURE

_MAX_SKIPPED_BLOCKS: Final = 6
_MAX_SKIPPED_SIZE: Final = 48


def thread_jumps(work: FunctionWork) -> int:
    context, function = work.context, work.function
    joins = [block for block in function.blocks if not block.is_loop_header and has_constant_edge(block)]
    if not joins or context.options.for_size or not context.is_structured or work.whole.has_pins:
        return DONE
    constructs = work.constructs()
    found = [_find_way_out(context, constructs, source, join) for join in joins for source in _sources(join)]
    ways = [way for way in found if way is not None and _can_take(work, way)]
    # The new phis of one exit would be unknown to a way that passes through it, which has to wait for the next round.
    exits = {way.exit_block for way in ways}
    ways = [way for way in ways if exits.isdisjoint(way.skipped)]
    # The exit's phis couldn't tell two edges from one source apart.
    ways = list({way.source: way for way in ways}.values())
    if not ways:
        return DONE
    closers = {way.exit_block: ValueCloser(way.exit_block, work.cfg(), work.uses()) for way in ways}
    for way in ways:
        for block in way.skipped:
            for phi in block.phis():
                closers[way.exit_block].close(phi)
    for way in ways:
        way.take()
    remove_unreachable(context, function, edges_changed=True)
    return work.after_removing_edges()


@final
class _WayOut:
    """From `source`, control is sure to go through the `skipped` blocks, whose phis have `values`, to `exit_block`."""

    def __init__(self, source: Block, skipped: list[Block], values: dict[Inst, Inst], exit_block: Block) -> None:
        self.source: Final = source
        self.skipped: Final = skipped
        self.values: Final = values
        self.exit_block: Final = exit_block

    def take(self) -> None:
        values: dict[Inst, Inst] = {}  # again, since an earlier exit may have been given a phi for one of them
        for previous, block in zip([self.source, *self.skipped], self.skipped, strict=False):
            _enter(block, previous, values)
        for phi in self.exit_block.phis():
            value = value_from(phi, self.skipped[-1])
            add_edge(phi, values.get(value, value), self.source)
        self.source.redirect({self.skipped[0]: self.exit_block})


def _enter(block: Block, previous: Block, values: dict[Inst, Inst]) -> None:
    incoming = {phi: value_from(phi, previous) for phi in block.phis()}
    values.update({phi: values.get(value, value) for phi, value in incoming.items()})


def _sources(join: Block) -> list[Block]:
    return [source for _, source in edges_of(join.insts[0])]


def _find_way_out(context: Context, constructs: Constructs, source: Block, join: Block) -> _WayOut | None:
    nesting = constructs.around(source)
    header = source if source.is_loop_header else nesting.breakable
    if header is None or nesting.in_continue or source.terminator.op == op.Switch:
        return None
    exit_block = header.merge_block
    end = header.continue_block if header.is_loop_header else exit_block
    skipped: list[Block] = []
    values: dict[Inst, Inst] = {}
    previous, block, has_decided = source, join, False
    while block is not exit_block:
        is_inside = previous.index < block.index < end.index and not block.is_loop_header
        if not is_inside or len(skipped) == _MAX_SKIPPED_BLOCKS or not _only_computes(context, block):
            return None
        _enter(block, previous, values)
        skipped.append(block)
        following = decided_target(context, block, values)
        if following is None:
            return None
        previous, block, has_decided = block, following, has_decided or len(block.successors) > 1
    is_new = has_decided and exit_block not in source.successors and not exit_block.is_loop_header
    return _WayOut(source, skipped, values, exit_block) if is_new else None


def _only_computes(context: Context, block: Block) -> bool:
    return len(block.insts) <= _MAX_SKIPPED_SIZE and all(context.effects(inst) == PURE for inst in block.body())


def _can_take(work: FunctionWork, way: _WayOut) -> bool:
    """What the skipped blocks compute isn't known on the new edge, apart from their phis."""
    dominators, exit_block = work.dominators(), way.exit_block
    for block in way.skipped:
        for inst in block.insts:
            for user in work.uses().of(inst):
                places = [source for value, source in edges_of(user) if value is inst] if user.op == op.Phi else []
                if user.block is exit_block and way.skipped[-1] in places and inst.op != op.Phi:
                    return False
                for place in places or [user.parent]:
                    is_after = place.index >= exit_block.index
                    if is_after and not (_can_close(work, inst) and dominators.dominates(exit_block, place)):
                        return False
    is_known = all(value.op == op.Phi or value.block not in way.skipped for value in way.values.values())
    return is_known and not _would_break_with_placed_work(work, way)


def _can_close(work: FunctionWork, value: Inst) -> bool:
    return value.op == op.Phi and work.context.is_plain_data(value.type)


def _would_break_with_placed_work(work: FunctionWork, way: _WayOut) -> bool:
    """Authors set a flag on purpose, for drivers that run a break block after its loop."""
    dominators, stop = work.dominators(), work.dominators().immediate(way.skipped[0])
    block: Block | None = way.source
    while block is not None and block is not stop:
        if any(work.context.depends_on_place(inst) for inst in block.insts):
            return True
        block = dominators.immediate(block)
    return False
