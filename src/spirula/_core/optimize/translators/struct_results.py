"""Return a struct through a pointer, if a caller computes precise values.

    %s = OpFunctionCall %Pair %f %x    →    OpFunctionCall %void %f %x %result
                                            %s = OpLoad %Pair %result

SPIRV-Cross writes NoContraction as `precise`, which glslang follows backwards. It takes a member of a call's result
for that member of each argument, and then crashes or never ends. It doesn't follow an `out` parameter.
The variable is new, and is read right after the callee has written it, so the value is the same.
"""

from __future__ import annotations

from spirula._core.analysis.contents import ADDRESS, LAID_OUT, LOGICAL, STORAGE_ONLY
from spirula._core.grammar import Decoration, FunctionControl, StorageClass, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.builder import Builder, new_local
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.optimize.control.exits import returning_blocks
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.clone import set_return_type, update_signature
from spirula._core.semantics.contents import without_arrays

_UNFIT_FOR_VARIABLES: Final = LOGICAL | ADDRESS | STORAGE_ONLY | LAID_OUT
_MAX_PARAMETERS: Final = 255


def return_through_pointers(work: ModuleWork) -> None:
    module = work.module
    functions = [function for function in module.functions if _can_convert(work, function)]
    if not functions:
        return
    work.program.refresh(module.functions)
    callers = {call.parent.function for function in functions for call in work.program.graph.call_sites[function]}
    precise = {caller for caller in callers if _has_precise_value(caller)}
    converted: dict[Function, None] = {}
    for function in functions:
        if any(call.parent.function in precise for call in work.program.graph.call_sites[function]):
            _store_result(module, function)
            converted[function] = None
    if converted:
        for function in module.functions:
            if function in callers:
                _load_results(module, function, converted)
        work.program.refresh(module.functions)


def _can_convert(work: ModuleWork, function: Function) -> bool:
    result = function.return_type
    if without_arrays(result).op != op.TypeStruct or not 0 < len(function.parameters) < _MAX_PARAMETERS:
        return False
    context = work.context
    is_fit = context.is_structured and context.contents.of(result) & _UNFIT_FOR_VARIABLES == 0
    return is_fit and work.program.can_change_signature(function)


def _has_precise_value(function: Function) -> bool:
    return any(inst.has_decoration(Decoration.NoContraction) for block in function.blocks for inst in block.insts)


def _store_result(module: Module, function: Function) -> None:
    result = Inst(op.FunctionParameter, module.types.pointer(StorageClass.Function, function.return_type), [])
    function.header.append(result)
    for block in returning_blocks(function):
        last = block.take_terminator()
        builder = Builder(module, block, last.loc)
        builder.store(result, last.returned)
        builder.emit(op.Return, NOTHING, [])
    set_return_type(function, module.types.void())
    function.inst.args[0] = literal(function.control & ~(FunctionControl.Pure | FunctionControl.Const))
    update_signature(module, function)


def _load_results(module: Module, caller: Function, converted: dict[Function, None]) -> None:
    variables: dict[Inst, Inst] = {}
    for block in caller.blocks:
        for inst in block.take():
            if inst.op == op.FunctionCall and inst.callee in converted:
                if inst.type not in variables:
                    variables[inst.type] = new_local(module, inst.type)
                variable = variables[inst.type]
                Builder(module, block, inst.loc).emit(op.FunctionCall, module.types.void(), [*inst.args, variable])
                inst.op, inst.args = op.Load, [variable]
            block.append(inst)
    caller.entry.insert(0, list(variables.values()))
