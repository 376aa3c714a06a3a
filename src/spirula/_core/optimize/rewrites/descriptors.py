"""What the rewrites of descriptors share."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import input_error
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import Problem
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.clone import clone_function, remap_args, update_signature

_MAX_CLONED_INSTRUCTIONS: Final = 1_000_000


def refusal(flag: str, message: str, inst: Inst, advice: str) -> InputError:
    return input_error(f"{flag} can't be done", [Problem("rewrite", message, inst, help=advice)])


def replace_variables(module: Module, replacements: dict[Inst, list[Inst]]) -> None:
    """In the declarations and the interface lists. Debug info goes to the first replacement."""
    declarations: list[Inst] = []
    for inst in module.globals:
        if is_debug(inst) and any(replacements.get(arg) == [] for arg in inst.args):
            continue
        declarations += replacements.get(inst, [inst])
        if is_debug(inst):
            inst.args = [replacements.get(arg, [arg])[0] for arg in inst.args]
    module.set_globals(declarations)
    for entry in module.entry_points:
        entry.set_interface([new for old in entry.interface for new in replacements.get(old, [old])])


def with_element(module: Module, data_type: Inst, element: Inst, made: dict[tuple[Inst, Inst], Inst]) -> Inst:
    """A type with the same dimensions around another element. `made` keeps the arrays, so that equal ones are one."""
    arrays: list[Inst] = []
    while data_type.is_array:
        arrays.append(data_type)
        data_type = data_type.element
    for array in reversed(arrays):
        key = (element, array.length if array.op == op.TypeArray else NOTHING)
        if key not in made:
            made[key] = Inst(array.op, NOTHING, [element, *array.args[1:]])
            module.globals.append(made[key])
        element = made[key]
    return element


def name_in_callees(work: ModuleWork, variables: set[Inst], flag: str) -> None:
    """Where one of these variables is an argument, call a clone that names it itself. Callers come first."""
    module, program = work.module, work.program
    clones: dict[tuple[Inst, ...], Function] = {}
    pending, size = module.functions[:], 0
    while pending:
        for call in [inst for block in pending.pop().blocks for inst in block.insts if inst.op == op.FunctionCall]:
            given = [argument if argument in variables else NOTHING for argument in call.arguments]
            if variables.isdisjoint(given) or call.callee in program.opaque:
                continue
            key = (call.callee.inst, *given)
            if key not in clones:
                clones[key] = _clone_naming(module, call.callee, given)
                pending.append(clones[key])
                size += clones[key].instruction_count()
                if size > _MAX_CLONED_INSTRUCTIONS:
                    message = f"the clones of its callees would pass {_MAX_CLONED_INSTRUCTIONS:,} instructions"
                    raise refusal(flag, message, call, "pass fewer combinations of resources")
            call.args = [clones[key].inst, *[argument for argument in call.arguments if argument not in variables]]
    if clones:
        program.refresh(module.functions)
        program.remove_unused_functions()


def _clone_naming(module: Module, function: Function, given: list[Inst]) -> Function:
    clone = clone_function(function, {})
    named = {parameter: each for parameter, each in zip(clone.parameters, given, strict=True) if each is not NOTHING}
    for block in clone.blocks:
        for inst in block.insts:
            remap_args(inst, named)
    clone.header.insts = [parameter for parameter in clone.parameters if parameter not in named]
    update_signature(module, clone)
    module.functions.append(clone)
    return clone
