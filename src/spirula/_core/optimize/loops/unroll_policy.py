"""Unroll the loops that ask for it, those that keep an array in memory, and those so small that it costs nothing."""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.loops import Loop
from spirula._core.analysis.trip_counts import UNKNOWN_TRIPS, ExitTest, exit_test, steps_past_its_limit, test_inputs
from spirula._core.grammar import Decoration, LoopControl, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import values_of
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import prune, remove_unreachable
from spirula._core.optimize.loops.unrolling import peel_trips, repeat_inside
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.edges import ValueCloser, put_before
from spirula._core.semantics.operations import is_evaluable

_MAX_REQUESTED_SIZE: Final = 16384  # instructions, for one loop
_MAX_FUNCTION_SIZE: Final = 8 * _MAX_REQUESTED_SIZE
_MAX_MODULE_GROWTH = 32 * _MAX_REQUESTED_SIZE  # not Final, so that a test can lower it in the compiled build
_MAX_GROWTH_FOR_SPEED: Final = 16
_MAX_SIZE_TO_FREE_AN_ARRAY: Final = 2048
_MAX_TRIP_TO_FREE_AN_ARRAY: Final = 64  # In a longer one, the indexing is a small part of the work.
_MAX_REPEATED_FOR_ONE_TRIP: Final = 8  # What stands before the test runs twice.
_MAX_INDEX_STEPS: Final = 32


def unroll_loops(work: FunctionWork) -> int:
    """Innermost loops first; the next round gets to those around them."""
    context, function = work.context, work.function
    # A quick look spares most functions the control-flow graph.
    if not context.is_structured or not any(_may_be_counted(context, block) for block in function.blocks):
        return DONE
    loops = work.loops().loops
    tests = {
        loop: exit_test(loop, context.values) for loop in loops if not _must_stay(context, loop.header.declaration)
    }
    freeing = set() if context.options.for_size else _loops_that_free_arrays(work, tests)
    budget = min(_MAX_FUNCTION_SIZE - function.instruction_count(), _MAX_MODULE_GROWTH - context.unrolled)
    chosen: list[tuple[ExitTest, int]] = []
    limit = len(function.blocks)  # the loops that reach this far hold one that is to be unrolled, or end in it
    for loop in reversed(loops):
        test = tests.get(loop) if loop.merge_block.index < limit else None
        if test is None:
            continue
        size = _size(loop.blocks())
        most = min(_most_trips(context, test, size, frees_array=loop in freeing), budget // size)
        trips = test.count_trips(context.values, context.floats, most)
        if trips != UNKNOWN_TRIPS and (_is_simple(test) or _prepare_exits(work, loop)):
            chosen.append((test, trips))
            budget -= trips * size
            context.unrolled += trips * size
            limit = loop.header.index
    if not chosen:
        return DONE
    _unroll(work, chosen)
    return work.after_removing_edges()


def _unroll(work: FunctionWork, chosen: list[tuple[ExitTest, int]]) -> None:
    function = work.function
    peeled: dict[Block, list[Block]] = {}
    repeated: list[Block] = []
    for test, trips in chosen:
        if _is_simple(test):
            peeled[test.loop.header] = peel_trips(work.module, test, trips)
        else:
            repeated += repeat_inside(work.module, test, trips)
    put_before(function, peeled)
    function.blocks += repeated
    if repeated:
        remove_unreachable(work.context, function, edges_changed=True)
    function.sweep()
    prune(work.context, function, work.cfg())


def _is_simple(test: ExitTest) -> bool:
    return test.is_counted and len(test.loop.exits()) == 1 and not test.loop.skips()


def _prepare_exits(work: FunctionWork, loop: Loop) -> bool:
    """Close the loop's values, if its trips can be copied inside it."""
    constructs, skips = work.constructs(), loop.skips()
    if any(constructs.around(block).breakable is not loop.header for block in skips if block is not loop.header):
        return False
    # A break out of a loop from inside a switch is valid, but translators do badly with it.
    is_awkward = (skips and len(loop.exits()) > 1) or any(
        block is not loop.header and constructs.around(block).breakable is not loop.header for block in loop.exits()
    )
    if (is_awkward and not work.context.options.needs_constants) or loop.merge_block.is_loop_header:
        return False
    closer = ValueCloser(loop.merge_block, work.cfg(), work.uses())
    lasting = [inst for block in loop.blocks() for inst in block.insts if closer.is_used_after(inst)]
    if not all(work.context.is_plain_data(value.type) for value in lasting):
        return False
    for value in lasting:
        closer.close(value)
    return True


def _loops_that_free_arrays(work: FunctionWork, tests: dict[Loop, ExitTest | None]) -> set[Loop]:
    """Those whose counters are all that keeps some local from being promoted. A table of constants costs nothing."""
    if not work.dynamic_chains:
        return set()
    stores = [inst for block in work.function.blocks for inst in block.insts if inst.op == op.Store]
    written = {root_of(store.pointer) for store in stores if store.stored.block is not None}
    counting: dict[Inst, set[Loop]] = {}  # by variable
    pinned: set[Inst] = set()
    for chain in work.dynamic_chains:
        variable = root_of(chain)
        loops = _counting_loops(work, chain, tests)
        counting.setdefault(variable, set()).update(loops or [])
        if loops is None or variable not in written:
            pinned.add(variable)
    return {loop for variable, loops in counting.items() if variable not in pinned for loop in loops}


def _counting_loops(work: FunctionWork, chain: Inst, tests: dict[Loop, ExitTest | None]) -> list[Loop] | None:
    """None unless the chain's indices follow from constants and the counters of loops that can be unrolled."""
    context = work.context
    loops: list[Loop] = []
    seen: set[Inst] = set()
    pending = chain.indices
    while pending:
        inst = pending.pop().resolved()
        if inst in seen or inst.is_literal or (inst.block is None and context.values.of(inst) is not None):
            continue
        seen.add(inst)
        if inst.op == op.Phi and inst.parent.is_loop_header:
            loops.append(work.loops().headed_by(inst.parent))
            test = tests.get(loops[-1])
            if test is None or not test.is_counted:
                return None
            pending += values_of(inst)
        elif inst.block is not None and is_evaluable(inst.op) and len(seen) < _MAX_INDEX_STEPS:
            pending += inst.args
        else:
            return None
    return loops


def _may_be_counted(context: Context, header: Block) -> bool:
    if not header.is_loop_header or _must_stay(context, header.declaration):
        return False
    first = header.terminator.target if header.terminator.op == op.Branch else header
    opens_with_test = first.terminator.op == op.BranchConditional and header.merge_block in first.successors
    if opens_with_test and steps_past_its_limit(header, first.terminator):
        return True
    if not _starts_from_constant(header):
        return False
    return not opens_with_test or test_inputs(header, first.terminator.condition, context.values) is not None


def _must_stay(context: Context, merge: Inst) -> bool:
    is_pinned = merge.has_decoration(Decoration.Invariant) and not context.options.needs_constants
    return is_pinned or merge.control & LoopControl.DontUnroll != 0


def _starts_from_constant(header: Block) -> bool:
    return any(value.block is None for phi in header.phis() for value in values_of(phi))


def _size(blocks: list[Block]) -> int:
    return sum(1 + len([inst for inst in block.insts if not is_debug(inst)]) for block in blocks)


def _has_call(loop: Loop) -> bool:
    return any(inst.op == op.FunctionCall for block in loop.blocks() for inst in block.insts)


def _most_trips(context: Context, test: ExitTest, size: int, *, frees_array: bool) -> int:
    header = test.loop.header
    if not test.is_counted:
        repeated = test.loop.blocks()[: 1 + test.block.index - header.index]
        is_short = _size(repeated) - len(header.phis()) <= _MAX_REPEATED_FOR_ONE_TRIP
        return 1 if is_short and not test.loop.skips() else 0
    if header.declaration.control & LoopControl.Unroll and not context.options.for_size:
        return _MAX_REQUESTED_SIZE // size
    if frees_array and size <= _MAX_TRIP_TO_FREE_AN_ARRAY:
        return _MAX_SIZE_TO_FREE_AN_ARRAY // size
    if not _is_simple(test):
        return 0
    if not context.options.for_size and _has_call(test.loop):
        return 1  # A driver inlines each copy of the call.
    # What each copy sheds: the test, the phis, and the labels and branches of the header, body and continue target.
    overhead = len(test.steps) + len(header.phis()) + 2 * min(len(test.loop.blocks()), 3) + 1
    growth = 0 if context.options.for_size else _MAX_GROWTH_FOR_SPEED
    return (size + 1 + growth) // max(1, size - overhead)
