"""Compute once, before an `if`, what both of its arms start by computing.

    if (c) a = sin(x) + 1; else b = sin(x) * 2;       →      s = sin(x);  if (c) a = s + 1; else b = s * 2;

Every invocation ran it anyway, so it may even be something that can fail. A subgroup that takes both arms now runs it
once. What depends on which invocations run it together stays.
"""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY
from spirula._core.analysis.float_modes import UNTOUCHABLE
from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.costs import components, cost
from spirula._core.optimize.values.value_table import ValueTable
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.repair import localize_sampled_images
from spirula._core.semantics.effects import ENDS, PURE, READS, SYNCHRONIZES

_MIN_COST_FOR_SPEED: Final = 4


def hoist_from_both_arms(work: FunctionWork) -> int:
    changed = False
    for header in reversed(work.function.blocks):
        if header.is_if_header and len(header.successors) == 2 and header.merge_block not in header.successors:
            if not any(work.cfg().has_more_predecessors(arm, 1) for arm in header.successors):
                changed = _hoist(work.context, header) or changed
    if changed:
        work.function.sweep()
        localize_sampled_images(work.function)
    return DONE


def _hoist(context: Context, header: Block) -> bool:
    first, second = header.terminator.true_target, header.terminator.false_target
    table = ValueTable(context.module.fresh_mark(), len(first.insts))
    for inst in _movable(context, first):
        table.exchange(inst)
    twins: dict[Inst, Inst] = {}  # in the first arm, by instruction of the second
    for inst in _movable(context, second):
        probe = inst
        if any(arg in twins for arg in inst.args):
            probe = inst.copy()
            probe.args = [twins.get(arg, arg) for arg in inst.args]
        twin = table.find(probe)
        if twin is not NOTHING:
            twins[inst] = twin
    common = set(twins.values())
    moved = [inst for inst in first.insts if inst in common]
    if not moved or not (context.options.for_size or _pays(moved)):
        return False
    header.move_to_end(moved)
    for inst, twin in twins.items():
        inst.replace_with(twin)
    second.sweep()
    return True


def _movable(context: Context, arm: Block) -> list[Inst]:
    """Up to the first instruction that some invocations may never get past."""
    found: list[Inst] = []
    for inst in arm.insts:
        inst.resolve_args()
        effects = context.effects(inst)
        if effects & (ENDS | SYNCHRONIZES):
            break
        is_constant_load = (
            inst.op == op.Load and effects == READS and context.regions.of(inst.pointer).kind == READ_ONLY
        )
        if (effects == PURE or is_constant_load) and inst.op != op.Phi and not is_debug(inst):
            is_free = inst.op != op.FunctionCall and context.floats.allowed(inst) != UNTOUCHABLE
            if is_free and not context.depends_on_place(inst):
                found.append(inst)
    return found


def _pays(moved: list[Inst]) -> bool:
    """The results hold registers through the arm that runs first, which cheap ones aren't worth."""
    operands = {arg for inst in moved for arg in inst.args}
    held = sum([components(inst.type) for inst in moved if inst not in operands and not inst.type.is_pointer])
    return sum([cost(inst) for inst in moved]) >= max(_MIN_COST_FOR_SPEED, 2 * held)
