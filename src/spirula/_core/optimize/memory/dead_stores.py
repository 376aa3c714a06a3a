"""Remove a store that another one in its block overwrites before anything can see it.

    OpStore %p %a
    OpStore %p %b       →     OpStore %p %b

A call, a barrier, an atomic, OpEmitVertex and whatever else the effects table doesn't clear may see all of memory.

A store of an undefined value does nothing either. But it keeps what one inlined call left in a local from going round
a loop to the next, so it stays for as long as the variable may yet be promoted.
"""

from __future__ import annotations

from spirula._core.analysis.alias import LOCAL, READ_ONLY, UNTRACKED, are_disjoint
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.work import DONE, FunctionWork, ModuleWork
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


def ends_a_lifetime(store: Inst) -> bool:
    return store.stored.op == op.Undef and store.pointer.op == op.Variable


def remove_undefined_stores(work: ModuleWork) -> None:
    for function in work.open_functions():
        for block in function.blocks if function.entry.body_start > 0 else []:
            needless = [inst for inst in block.insts if inst.op == op.Store and _is_needless(work.context, inst)]
            for store in needless:
                store.delete()
            if needless:
                block.sweep()


def _is_needless(context: Context, store: Inst) -> bool:
    if not ends_a_lifetime(store) or not is_plain_access(store):
        return False
    return context.effects(store) == WRITES and context.regions.of(store.pointer).kind == LOCAL
