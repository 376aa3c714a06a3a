"""Unroll the loops that ask for it, and those so small that it costs nothing.

The number of trips is found by running the loop's test on constants, so any pure computation of it will do.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.grammar import Decoration, LoopControl, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.idle_constructs import last_on_spine
from spirula._core.optimize.control.unrolling import SimpleLoop, unroll
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.values import Value, is_defined

_MAX_REQUESTED_SIZE: Final = 16384  # instructions, for one loop
_MAX_FUNCTION_SIZE: Final = 8 * _MAX_REQUESTED_SIZE
_MAX_MODULE_GROWTH = 32 * _MAX_REQUESTED_SIZE  # not Final, so that a test can lower it in the compiled build
_MAX_GROWTH_FOR_SPEED: Final = 16
_MAX_TEST_SIZE: Final = 32


def may_unroll(context: Context, function: Function) -> bool:
    """A quick look, which spares most functions the control-flow graph."""
    return any(block.is_loop_header and _may_be_counted(context, block) for block in function.blocks)


def _may_be_counted(context: Context, header: Block) -> bool:
    if _must_stay(context, header.insts[-2]) or not _starts_from_constant(header):
        return False
    branch = header.terminator
    if branch.op == op.Branch:
        branch = branch.args[0].parent.terminator
    end = header.insts[-2].args[0]
    opens_with_test = branch.op == op.BranchConditional and (branch.args[1] is end or branch.args[2] is end)
    return not opens_with_test or _test_inputs(context, header, branch.condition) is not None


def _must_stay(context: Context, merge: Inst) -> bool:
    is_pinned = merge.has_decoration(Decoration.Invariant) and not context.options.needs_constants
    return is_pinned or merge.args[2].value & LoopControl.DontUnroll != 0


def _starts_from_constant(header: Block) -> bool:
    for phi in header.insts:
        if phi.op != op.Phi:
            break
        if any(arg.block is None for arg in phi.args):
            return True
    return False


def unroll_loops(context: Context, function: Function, cfg: Cfg) -> bool:
    """Innermost loops first; call it again for the ones around them. The caller prunes afterwards."""
    budget = min(_MAX_FUNCTION_SIZE - function.instruction_count(), _MAX_MODULE_GROWTH - context.unrolled)
    before: dict[Block, list[Block]] = {}
    limit = len(cfg.blocks)  # the loops that reach this far hold one that was just unrolled, or end in it
    for index in range(len(cfg.blocks) - 1, -1, -1):
        header = cfg.blocks[index]
        if not header.is_loop_header or header.insts[-2].merge_block.index >= limit:
            continue
        loop = _simple_loop(context, header, cfg)
        steps = None if loop is None else _test_steps(context, loop)
        if loop is None or steps is None:
            continue
        size = _size(loop)
        trips = _count_trips(context, loop, steps, _most_trips(context, loop, size, len(steps), budget))
        if trips >= 0:
            before[header] = unroll(context.module, loop, trips)
            budget -= trips * size
            context.unrolled += trips * size
            limit = index
    if before:
        function.blocks = [block for old in cfg.blocks for block in before.get(old, []) + [old]]
        for block in cfg.blocks:
            _follow_header(block, before)
        function.sweep()
    return len(before) > 0


def _follow_header(block: Block, before: dict[Block, list[Block]]) -> None:
    """Where an unrolled loop's header was another construct's merge block or continue target, its first trip now is."""
    merge = block.merge
    if merge is not None:
        for index in range(2 if merge.op == op.LoopMerge else 1):
            trips = before.get(merge.args[index].parent)
            if trips and merge.args[index] is not block.label:
                merge.args[index] = trips[0].label


def _simple_loop(context: Context, header: Block, cfg: Cfg) -> SimpleLoop | None:
    merge = header.insts[-2]
    sources, exits = cfg.predecessors(header), cfg.predecessors(merge.merge_block)
    if _must_stay(context, merge) or len(sources) != 2 or len(exits) != 1:
        return None
    entering, latch, test = sources[0], sources[1], exits[0]
    if test.terminator.op != op.BranchConditional or (test is not header and test.merge is not None):
        return None
    if not cfg.is_reachable(latch) or (test is not header and header.terminator.op != op.Branch):
        return None
    target = merge.continue_block
    if target is not header:
        continuing = cfg.predecessors(target)
        if len(continuing) != 1 or continuing[0] is not last_on_spine(header, target):
            return None
    onward = [block for block in test.targets() if block is not merge.merge_block]
    if len(onward) != 1 or (test is not latch and last_on_spine(header, onward[0]) is not test):
        return None
    return SimpleLoop(cfg.blocks[header.index : merge.merge_block.index], entering, test, latch)


def _size(loop: SimpleLoop) -> int:
    return sum(1 + len([inst for inst in block.insts if not is_debug(inst)]) for block in loop.blocks)


def _most_trips(context: Context, loop: SimpleLoop, size: int, test_size: int, budget: int) -> int:
    if loop.header.insts[-2].args[2].value & LoopControl.Unroll and not context.options.for_size:
        return min(budget, _MAX_REQUESTED_SIZE) // size
    # What each copy sheds: the test, the phis, and the labels and branches of the header, body and continue target.
    overhead = test_size + len(loop.header.phis()) + 2 * min(len(loop.blocks), 3) + 1
    growth = 0 if context.options.for_size else _MAX_GROWTH_FOR_SPEED
    return (size + 1 + growth) // max(1, size - overhead)


def _test_steps(context: Context, loop: SimpleLoop) -> list[Inst] | None:
    found = _test_inputs(context, loop.header, loop.test.terminator.condition)
    return None if found is None else [inst for block in loop.blocks for inst in block.insts if inst in found]


def _test_inputs(context: Context, header: Block, condition: Inst) -> dict[Inst, None] | None:
    """The instructions that a loop's test depends on over all trips; None unless they start from constants."""
    found: dict[Inst, None] = {}
    pending = [condition]
    while pending:
        inst = pending.pop()
        if inst.is_literal or inst.op == op.Label or inst in found:
            continue
        if inst.block is None:
            if context.values.of(inst) is None:
                return None
            continue
        if len(found) == _MAX_TEST_SIZE or inst.block.index < header.index:
            return None
        is_counter = inst.op == op.Phi and inst.block is header
        if not is_counter and not is_evaluable(inst.op):
            return None
        found[inst] = None
        for arg in inst.args:
            pending.append(arg)
    return found


def _count_trips(context: Context, loop: SimpleLoop, steps: list[Inst], most: int) -> int:
    """How often the back edge is taken; -1 if that is unknown or more than `most`."""
    phis = [inst for inst in steps if inst.op == op.Phi]
    known: dict[Inst, Value] = {}
    source = loop.entering
    for trip in range(most + 1):
        known = {phi: _value(context, phi.incoming(source), known) for phi in phis}
        for inst in steps[len(phis) :]:
            operands = [_value(context, arg, known) for arg in inst.args if not arg.is_literal]
            value = context.floats.evaluate(inst, operands)
            if value is None or not is_defined(value):
                return -1
            known[inst] = value
        condition = _value(context, loop.test.terminator.condition, known)
        if not is_defined(condition):
            return -1
        if bool(condition) == loop.leaves_if:
            return trip
        source = loop.latch
    return -1


def _value(context: Context, inst: Inst, known: dict[Inst, Value]) -> Value:
    return context.values.of(inst) if inst.block is None else known[inst]
