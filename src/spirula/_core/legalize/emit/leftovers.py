"""Tidying the module's declarations once every function has been rewritten."""

from __future__ import annotations

from spirula._core.grammar import debug, op
from spirula._core.grammar.opset import UNDEFINED_VALUES
from spirula._core.ir.debuginfo import is_debug, is_non_semantic, same_set
from spirula._core.ir.describe import input_error, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import Problem
from spirula._core.legalize.trace.carriers import CarrierTypes, is_aggregate


def drop_leftovers(module: Module, carriers: CarrierTypes, renewed: dict[Inst, Inst], first_new: int) -> None:
    """`renewed` has the successor, or NOTHING, of each function and variable that was replaced.

    Unused types and constants go if they are illegal in themselves, or were made from `first_new` on, in case.
    """
    redirect(module, renewed)
    doubtful: list[Inst] = []
    for position, inst in enumerate(module.globals):
        is_value = inst.is_constant or inst.op in UNDEFINED_VALUES
        is_made_in_case = position >= first_new and (inst.is_type or is_value)
        is_indirect = inst.op == op.TypePointer or inst.op == op.TypeFunction
        is_carrier = carriers.cells(inst.type) > 0 if is_value else is_aggregate(inst) and carriers.cells(inst) > 0
        if is_made_in_case or is_indirect or is_carrier or inst in renewed:
            doubtful.append(inst)
    drop_unless_used(module, doubtful)
    _refuse_lost_variables(module, renewed)


def _refuse_lost_variables(module: Module, renewed: dict[Inst, Inst]) -> None:
    for inst in module.execution_modes + module.globals:
        if NOTHING in inst.args or any(arg in renewed for each in inst.annotations for arg in each.args):
            message = f"{quoted(inst)} refers to a variable that holds pointers or handles, or to an unused function"
            problem = Problem("pointer-use", message, help="remove that reference from the module")
            raise input_error("the module can't be legalized", [problem])


def drop_unless_used(module: Module, declarations: list[Inst]) -> None:
    doubtful = dict.fromkeys(declarations + [inst for inst in module.globals if inst.op == op.TypeForwardPointer])
    pending = [inst for inst in module.instructions() if inst not in doubtful]
    while pending:
        inst = pending.pop()
        for used in [inst.type, *inst.args, *[arg for each in inst.annotations for arg in each.args]]:
            if used in doubtful:
                del doubtful[used]
                pending.append(used)
    for inst in module.globals:
        if inst.op == op.TypeForwardPointer and inst.args[0] not in doubtful:
            del doubtful[inst]
    module.set_globals([inst for inst in module.globals if inst not in doubtful])


def redirect(module: Module, renewed: dict[Inst, Inst]) -> None:
    """Point entry points and debug info at the new functions, and away from the variables that have gone."""
    for entry in module.entry_points:
        entry.set_interface([variable for variable in entry.interface if variable not in renewed])
        entry.inst.args = [renewed.get(arg, arg) for arg in entry.inst.args]
    unknown: dict[int, Inst] = {}
    for inst in module.execution_modes + module.globals:
        for position, arg in enumerate(inst.args):
            if arg not in renewed:
                continue
            inst.args[position] = renewed[arg] if arg.op == op.Function else NOTHING
            if inst.args[position] is NOTHING and is_debug(inst):
                code = same_set(inst, debug.DebugInfoNone)
                if code not in unknown:
                    unknown[code] = Inst(code, inst.type, [])
                    module.globals.append(unknown[code])
                inst.args[position] = unknown[code]
            elif inst.args[position] is NOTHING and is_non_semantic(inst):
                inst.args[position] = module.constants.undef(module.types.integer())
