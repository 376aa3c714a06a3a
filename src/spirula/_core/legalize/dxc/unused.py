"""Dropping the code and resources that can't affect a shader's results.

DXC's raw output may have faults there, such as a buffer with an impossible layout that nothing reads. The optimizer
as a whole takes only valid modules, but its removal of dead code can do with less. This runs only if such faults are
all that is left.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import Decoration, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.emit.leftovers import drop_unless_used, redirect
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_code import remove_dead_instructions
from spirula._core.optimize.options import Options as OptimizerOptions
from spirula._core.semantics.storage import RESOURCE_CLASSES

_REASON: Final = "the module has faults in parts that nothing uses"


def drop_unused(module: Module, options: Options, changes: list[Change]) -> None:
    opaque = opaque_functions(module, options)
    context = Context(module, OptimizerOptions())
    for function in CallGraph(module).bottom_up:
        count = 0 if function in opaque or not function.blocks else _drop_dead_code(context, function)
        if count:
            changes.append(Change("unused-code", f"dropped {count} unused instructions", _REASON, function.inst))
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


def _drop_dead_code(context: Context, function: Function) -> int:
    before, variables = function.instruction_count(), function.variables()
    for block in function.blocks:
        if not block.successors:
            _drop_last_stores(block)
    remove_dead_instructions(context, function)
    function.entry.insts[: function.entry.body_start] = variables  # Unused variables are for the optimizer to remove.
    context.summarize(function)
    return before - function.instruction_count()


def _drop_last_stores(block: Block) -> None:
    """The function ends here, so a store to a local matters only if the rest of the block may read that."""
    read_later: set[Inst] = set()
    for inst in reversed(block.insts):
        local = _local_of(inst.pointer) if inst.op == op.Store else NOTHING
        if local is NOTHING:
            read_later.update([_local_of(arg) for arg in inst.args])
        elif local not in read_later:
            inst.delete()
    block.sweep()


def _local_of(pointer: Inst) -> Inst:
    variable = root_of(pointer)
    return variable if variable.is_local_variable else NOTHING
