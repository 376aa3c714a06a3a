"""Drop the parameters that a function doesn't need and the results that nobody uses.

    float f(float x, int unused, bool b) {...}      →     void f(float x) { b = true; ... }
    f(p, i, true);  f(q, j, true);                        f(p);  f(q);

Every call is known, since the function is neither an entry point nor exported nor named by anything else.
"""

from __future__ import annotations

from spirula._core.grammar import debug, op
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import debug_kind, is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.exits import returning_blocks
from spirula._core.optimize.work import DONE, FunctionWork, ModuleWork
from spirula._core.rewrite.clone import set_return_type, update_signature
from spirula._core.rewrite.debug_variables import drop_lost_declarations


def drop_unused_parameters(work: FunctionWork) -> int:
    function, program = work.function, work.whole.program
    if function.parameters and program.can_change_signature(function):
        calls = program.graph.call_sites[function]
        if _drop_parameters(work.context, function, calls):
            work.whole.revisit([call.parent.function for call in calls])
    return DONE


def _drop_parameters(context: Context, function: Function, calls: list[Inst]) -> bool:
    used = context.module.fresh_mark()
    described: list[Inst] = []
    for block in function.blocks:
        for inst in block.insts:
            for arg in inst.args:
                if arg.op == op.FunctionParameter and is_debug(inst):
                    described.append(inst)
                elif arg.op == op.FunctionParameter:
                    arg.mark = used
    kept = [index for index, parameter in enumerate(function.parameters) if parameter.mark == used]
    if len(kept) == len(function.parameters):
        return False
    for inst in described:
        if any(arg.op == op.FunctionParameter and arg.mark != used for arg in inst.args):
            _forget_value(context, inst)
    function.header.insts = [function.parameters[index] for index in kept]
    function.sweep()
    update_signature(context.module, function)
    for call in calls:
        call.args = [call.args[0]] + [call.args[1 + index] for index in kept]
    return True


def _forget_value(context: Context, inst: Inst) -> None:
    value_type = inst.args[1].type
    if debug_kind(inst) == debug.DebugValue and not value_type.is_pointer and context.is_plain_data(value_type):
        inst.args[1] = context.module.constants.undef(value_type)
    else:
        inst.delete()


def propagate_constant_arguments(work: ModuleWork) -> None:
    """Use a constant or a global in place of a parameter that is never anything else."""
    for function, calls in work.program.graph.call_sites.items():
        if calls and work.program.can_change_signature(function) and _substitute_constants(function, calls):
            work.revisit([function])


def _substitute_constants(function: Function, calls: list[Inst]) -> bool:
    constants: dict[Inst, Inst] = {}
    for index, parameter in enumerate(function.parameters):
        value = calls[0].args[1 + index]
        is_global = value.block is None and value.type is parameter.type and not parameter.annotations
        if is_global and all(call.args[1 + index] is value for call in calls):
            constants[parameter] = value
    if constants:
        for block in function.blocks:
            for inst in block.insts:
                inst.args = [constants.get(arg, arg) for arg in inst.args]
        drop_lost_declarations(function)
    return len(constants) > 0


def _return_nothing(context: Context, function: Function, calls: list[Inst]) -> None:
    void = context.module.types.void()
    set_return_type(function, void)
    for block in returning_blocks(function):
        block.terminator.op, block.terminator.args = op.Return, []  # no edge changes
    update_signature(context.module, function)
    for call in calls:
        call.type, call.annotations = void, ()


def _undefine_members(context: Context, function: Function, members: int) -> bool:
    changed = False
    if function.return_type.op == op.TypeStruct and context.is_plain_data(function.return_type):
        for block in returning_blocks(function):
            value = block.terminator.returned
            if value.op != op.CompositeConstruct:
                continue
            parts = [
                part if members >> index & 1 else context.module.constants.undef(part.type)
                for index, part in enumerate(value.args)
            ]
            if parts != value.args:
                # Something else may use the whole value, so the return gets a copy.
                copy = block.terminator.args[0] = Inst(op.CompositeConstruct, value.type, parts)
                copy.loc = block.terminator.loc
                block.insert_at_end([copy])
                changed = True
    return changed


def drop_unused_results(work: ModuleWork) -> None:
    if len(work.module.functions) < 2:
        return
    context, program = work.context, work.program
    used: dict[Inst, int] = {}  # by call: a bit for each member of its result that is used, or -1 for the whole
    described: dict[Inst, list[Inst]] = {}
    for function in context.module.functions:
        for block in function.blocks if program.graph.calls[function] else []:
            for inst in block.insts:
                for arg in inst.args:
                    if arg.op == op.FunctionCall and is_debug(inst):
                        described.setdefault(arg, []).append(inst)
                    elif arg.op == op.FunctionCall:
                        is_member = inst.op == op.CompositeExtract and arg.type.op == op.TypeStruct
                        is_member = is_member and inst.args[1].value < len(arg.type.members)
                        used[arg] = used.get(arg, 0) | (1 << inst.args[1].value if is_member else -1)
    for function, calls in program.graph.call_sites.items():
        members = 0
        for call in calls:
            members |= used.get(call, 0)
        if members < 0 or function.return_type.op == op.TypeVoid or not program.can_change_signature(function):
            continue
        if members == 0 or _undefine_members(context, function, members):
            for inst in [inst for call in calls for inst in described.get(call, [])]:
                _forget_value(context, inst)
                if inst.is_dead:
                    inst.parent.sweep()
            work.revisit([function])
        if members == 0:
            _return_nothing(context, function, calls)
