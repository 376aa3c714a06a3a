"""Regroup integer sums and products, so that the operands which vary least meet first.

    i * width * height        →        i * (width * height)

A loop that only changes `i` can then have the inner product made before it. And if all invocations have the same
`width` and `height`, a GPU makes it once for them all. Integers wrap round, so the result is the same. An operation
with a decoration stays, since that may promise that it doesn't wrap, or allow it fewer bits.
"""

from __future__ import annotations

from spirula._core.analysis.uses import Uses
from spirula._core.grammar import op
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.variation import Variation
from spirula._core.optimize.work import DONE, FunctionWork


def regroup_integers(work: FunctionWork) -> int:
    context, function = work.context, work.function
    if context.options.for_size or not context.is_structured:
        return DONE
    chained = [inst for block in function.blocks for inst in block.insts if _is_chained(inst)]
    if not chained:
        return DONE
    variation = Variation(context, work.loops())
    if all(_better_grouping(variation, inst, None) is None for inst in chained):
        return DONE
    uses = _uses_of_operands(work, chained)
    inner_ones: dict[Inst, Inst] = {}
    for inst in chained:
        grouping = _better_grouping(variation, inst, uses)
        if grouping is not None:
            old, first, second, third = grouping
            old.replace_with(work.module.constants.undef(old.type))  # for debug instructions
            inner = inner_ones[inst] = Inst(inst.op, inst.type, [second, third])
            inner.block, inner.loc = inst.block, inst.loc
            inst.args = [first, inner]
    for block in dict.fromkeys([inst.parent for inst in inner_ones]):
        _place(block, inner_ones)
    if inner_ones:
        function.sweep()
    return DONE


def _is_chained(inst: Inst) -> bool:
    if (inst.op != op.IAdd and inst.op != op.IMul) or inst.annotations or not inst.type.scalar.is_scalar:
        return False
    return inst.args[0].op == inst.op or inst.args[1].op == inst.op


def _uses_of_operands(work: FunctionWork, chained: list[Inst]) -> Uses:
    wanted = work.module.fresh_mark()
    for inst in chained:
        for arg in inst.args:
            arg.mark = wanted
    return Uses([work.function], wanted)


def _better_grouping(variation: Variation, outer: Inst, uses: Uses | None) -> list[Inst] | None:
    """The inner operation, then the three operands; the last two are to meet first. With `uses`, only if it dies."""
    block = outer.parent
    for side in range(2):
        inner, third = outer.args[side], outer.args[1 - side]
        if inner.op != outer.op or inner.annotations or inner is third:
            continue
        # A constant is best added last: it is free in an address, and lets a driver merge the loads.
        if outer.op == op.IAdd and any(each.is_known_scalar for each in [third, *inner.args]):
            continue
        if uses is not None and len([user for user in uses.of(inner) if not is_debug(user)]) != 1:
            continue
        before = variation.of(inner, block)
        for first, second in (inner.args, inner.args[::-1]):
            after = variation.of(second, block) | variation.of(third, block)
            if after != before and after | before == before:
                return [inner, first, second, third]
    return None


def _place(block: Block, inner_ones: dict[Inst, Inst]) -> None:
    for inst in block.take():
        if inst in inner_ones:
            block.keep(inner_ones[inst])
        block.keep(inst)
