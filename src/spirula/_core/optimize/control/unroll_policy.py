"""Unroll the loops that ask for it, and those so small that it costs nothing."""

from __future__ import annotations

from spirula._core.analysis.loops import Loop
from spirula._core.analysis.trip_counts import UNKNOWN_TRIPS, ExitTest, exit_test, test_inputs
from spirula._core.grammar import Decoration, LoopControl, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import values_of
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import prune
from spirula._core.optimize.control.unrolling import unroll
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.edges import put_before

_MAX_REQUESTED_SIZE: Final = 16384  # instructions, for one loop
_MAX_FUNCTION_SIZE: Final = 8 * _MAX_REQUESTED_SIZE
_MAX_MODULE_GROWTH = 32 * _MAX_REQUESTED_SIZE  # not Final, so that a test can lower it in the compiled build
_MAX_GROWTH_FOR_SPEED: Final = 16


def unroll_loops(work: FunctionWork) -> int:
    """Innermost loops first; the next round gets to those around them."""
    context, function = work.context, work.function
    # A quick look spares most functions the control-flow graph.
    if not context.is_structured or not any(_may_be_counted(context, block) for block in function.blocks):
        return DONE
    budget = min(_MAX_FUNCTION_SIZE - function.instruction_count(), _MAX_MODULE_GROWTH - context.unrolled)
    trips_before: dict[Block, list[Block]] = {}
    limit = len(function.blocks)  # the loops that reach this far hold one that was just unrolled, or end in it
    for loop in reversed(work.loops().loops):
        is_free = loop.merge_block.index < limit and not _must_stay(context, loop.header.declaration)
        test = exit_test(loop, context.values) if is_free else None
        if test is None:
            continue
        size = _size(loop)
        trips = test.count_trips(context.values, context.floats, _most_trips(context, test, size, budget))
        if trips != UNKNOWN_TRIPS:
            trips_before[loop.header] = unroll(context.module, test, trips)
            budget -= trips * size
            context.unrolled += trips * size
            limit = loop.header.index
    if not trips_before:
        return DONE
    put_before(function, trips_before)
    function.sweep()
    prune(context, function, work.cfg())
    return work.after_removing_edges()


def _may_be_counted(context: Context, header: Block) -> bool:
    if not header.is_loop_header or _must_stay(context, header.declaration) or not _starts_from_constant(header):
        return False
    first = header.terminator.target if header.terminator.op == op.Branch else header
    opens_with_test = first.terminator.op == op.BranchConditional and header.merge_block in first.successors
    return not opens_with_test or test_inputs(header, first.terminator.condition, context.values) is not None


def _must_stay(context: Context, merge: Inst) -> bool:
    is_pinned = merge.has_decoration(Decoration.Invariant) and not context.options.needs_constants
    return is_pinned or merge.control & LoopControl.DontUnroll != 0


def _starts_from_constant(header: Block) -> bool:
    return any(value.block is None for phi in header.phis() for value in values_of(phi))


def _size(loop: Loop) -> int:
    return sum(1 + len([inst for inst in block.insts if not is_debug(inst)]) for block in loop.blocks())


def _most_trips(context: Context, test: ExitTest, size: int, budget: int) -> int:
    header = test.loop.header
    if header.declaration.control & LoopControl.Unroll and not context.options.for_size:
        return min(budget, _MAX_REQUESTED_SIZE) // size
    # What each copy sheds: the test, the phis, and the labels and branches of the header, body and continue target.
    overhead = len(test.steps) + len(header.phis()) + 2 * min(len(test.loop.blocks()), 3) + 1
    growth = 0 if context.options.for_size else _MAX_GROWTH_FOR_SPEED
    return (size + 1 + growth) // max(1, size - overhead)
