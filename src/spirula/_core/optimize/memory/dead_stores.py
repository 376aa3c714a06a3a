"""Remove a store that another one in its block overwrites before anything can see it.

    OpStore %p %a
    OpStore %p %b       →     OpStore %p %b

A call, a barrier, an atomic, OpEmitVertex and whatever else the effects table doesn't clear may see all of memory.
"""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY, UNTRACKED, are_disjoint
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.semantics.effects import DERIVATIVE, PURE, READS, WRITES

_MAX_REMEMBERED: Final = 16


def remove_dead_stores(work: FunctionWork) -> int:
    for block in work.function.blocks:
        if _has_two_stores(block) and _mark_dead_stores(work.context, block):
            block.sweep()
    return DONE


def _has_two_stores(block: Block) -> bool:
    count = 0
    for inst in block.insts:
        if inst.op == op.Store:
            count += 1
    return count > 1


def _mark_dead_stores(context: Context, block: Block) -> bool:
    overwritten: list[Inst] = []
    found = False
    for inst in reversed(block.insts):
        if inst.op != op.Store and not overwritten:
            continue
        effects = context.effects(inst)
        if effects == PURE or effects == DERIVATIVE:
            continue
        is_access = (inst.op == op.Store and effects == WRITES) or (inst.op == op.Load and effects == READS)
        region = context.regions.of(inst.pointer) if is_access and is_plain_access(inst) else None
        if region is None or region.kind == UNTRACKED:
            overwritten = []
        elif inst.op == op.Load:
            if region.kind != READ_ONLY:
                overwritten = [
                    pointer
                    for pointer in overwritten
                    if context.regions.of(pointer) is not region or are_disjoint(pointer, inst.pointer)
                ]
        elif inst.pointer in overwritten or (inst.pointer.op in ACCESS_CHAINS and inst.pointer.base in overwritten):
            inst.delete()
            found = True
        elif inst.stored.type is inst.pointer.type.pointee:
            overwritten = overwritten[1 - _MAX_REMEMBERED :] + [inst.pointer]
    return found
