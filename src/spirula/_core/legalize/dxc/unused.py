"""Dropping the code and resources that can't affect a shader's results, without looking at their types.

DXC's raw output may have faults there, such as a buffer with an impossible layout that nothing reads. The optimizer
takes only valid modules, so this plain pass removes them. It runs only if such faults are all that is left.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS, ENDS_INVOCATION
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.emit.leftovers import drop_unless_used, redirect
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions
from spirula._core.semantics.effects import CONVERGENT, DERIVATIVE, READS, effects
from spirula._core.semantics.storage import RESOURCE_CLASSES

_HARMLESS: Final = READS | DERIVATIVE | CONVERGENT
_REASON: Final = "the module has faults in parts that nothing uses"


def drop_unused(module: Module, options: Options, changes: list[Change]) -> None:
    opaque = opaque_functions(module, options)
    harmless: dict[Function, None] = {}
    for function in CallGraph(module).bottom_up:
        count = 0 if function in opaque else _drop_dead_code(function, harmless)
        if count:
            changes.append(Change("unused-code", f"dropped {count} unused instructions", _REASON, function.inst))
        if function not in opaque and _is_harmless(function, harmless):
            harmless[function] = None
    reachable = dict.fromkeys(CallGraph(module).reachable_from(fixed_functions(module, opaque)))
    gone = {function.inst: NOTHING for function in module.functions if function not in reachable}
    module.set_functions([function for function in module.functions if function in reachable])
    used = {arg for inst in module.instructions() if inst.block is not None and not is_debug(inst) for arg in inst.args}
    resources = [variable for variable in module.variables() if variable.storage_class in RESOURCE_CLASSES]
    counters = [each.decoration(Decoration.CounterBuffer) for each in resources if each in used]
    used.update([counter.args[0] for counter in counters if counter is not None])
    if not options.preserves_resources:
        gone.update({variable: NOTHING for variable in resources if variable not in used})
    for inst in gone:
        changes.append(Change("unused-code", f"dropped {quoted(inst)}", _REASON))
    for function in module.functions:
        for block in function.blocks:
            block.insts = [inst for inst in block.insts if not any(arg in gone for arg in inst.args)]
    redirect(module, gone)
    drop_unless_used(module, [inst for inst in module.globals if inst.is_type or inst in gone])


def _has_effect(inst: Inst, harmless: dict[Function, None]) -> bool:
    if inst.op == op.Load and root_of(inst.pointer).has_decoration(Decoration.Volatile):
        return True
    return inst.callee not in harmless if inst.op == op.FunctionCall else effects(inst) & ~_HARMLESS != 0


def _is_harmless(function: Function, harmless: dict[Function, None]) -> bool:
    """Whether a call whose result is unused does nothing."""
    for block in function.blocks:
        if block.is_loop_header or block.terminator.op in ENDS_INVOCATION:
            return False
        for inst in block.insts[: block.body_end]:
            if _has_effect(inst, harmless) and not (inst.op == op.Store and _local_of(inst.pointer) is not NOTHING):
                return False
    return True


def _drop_dead_code(function: Function, harmless: dict[Function, None]) -> int:
    """A store to a local is needed only if something that is needed may read the local afterwards."""
    stores: dict[Inst, list[Inst]] = {}
    pending: list[Inst] = []
    for block in function.blocks:
        is_last = not block.successors
        read_later: dict[Inst, None] = {}
        for inst in reversed(block.insts):
            local = _local_of(inst.pointer) if inst.op == op.Store else NOTHING
            if local is not NOTHING:
                if not is_last or local in read_later:
                    stores.setdefault(local, []).append(inst)
                continue
            if _has_effect(inst, harmless) or inst.op == op.Variable:
                pending.append(inst)
            read_later.update({_local_of(arg): None for arg in inst.args})
    live = dict.fromkeys(pending)
    while pending:
        inst = pending.pop()
        only_addresses = inst.op == op.Store or inst.op in ACCESS_CHAINS
        for arg in inst.args:
            for needed in [arg] if only_addresses else [arg, *stores.pop(_local_of(arg), [])]:
                if needed.block is not None and needed not in live:
                    live[needed] = None
                    pending.append(needed)
    before = function.instruction_count()
    for block in function.blocks:
        block.insts = [inst for inst in block.insts if inst in live or _describes_live(inst, live)]
    return before - function.instruction_count()


def _describes_live(inst: Inst, live: dict[Inst, None]) -> bool:
    kept = [arg for arg in inst.args if arg in live or arg.block is None or arg.block is arg.block.function.header]
    return is_debug(inst) and len(kept) == len(inst.args)


def _local_of(pointer: Inst) -> Inst:
    variable = root_of(pointer)
    return variable if variable.is_local_variable else NOTHING
