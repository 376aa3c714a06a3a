"""Reports that name the operand as the specification does."""

from __future__ import annotations

from spirula._core.grammar.specs import spell
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.operands import operands_of
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.rule import Rule
from spirula._core.validate.engine.wording import any_of
from spirula._core.validate.instructions.shapes import width_of


def type_at(inst: Inst, operand: int) -> Inst:
    return inst.type if operand == RESULT_TYPE else inst.args[operand].type


def operand_name(inst: Inst, operand: int) -> str:
    """As in "the Coordinate of OpImageFetch"."""
    if operand == RESULT_TYPE:
        return f"the result type of {opcode_name(inst.op)}"
    name = operands_of(inst)[operand].name.replace("~", "")
    if not name or name.endswith(("...", "Constituents", "Indexes")) or name[-1].isdigit():
        return f"operand {operand + 1} of {opcode_name(inst.op)}"
    return f"the {name.removesuffix(' Operand')} operand of {opcode_name(inst.op)}".replace(
        "Operand operand", "operand"
    )


def wrong_type(
    context: Context, rule: Rule, inst: Inst, operand: int, wanted: str, *, vuid: str = "", fixable: bool = False
) -> None:
    """`wanted` follows "must be"."""
    if operand == RESULT_TYPE:
        found = f"not {quoted(inst.type)}"
    elif inst.args[operand].type is NOTHING or (wanted.endswith("a constant") and not inst.args[operand].is_constant):
        found = f"but {quoted(inst.args[operand])} is an {opcode_name(inst.args[operand].op)}"
    else:
        found = f"but {quoted(inst.args[operand])} has type {quoted(inst.args[operand].type)}"
    message = f"{operand_name(inst, operand)} must be {wanted}, {found}"
    context.report(rule, inst, message, operand, vuid=vuid, fixable=fixable)


def expect_type(context: Context, rule: Rule, inst: Inst, operand: int, wanted: Inst, *, fixable: bool = False) -> bool:
    if type_at(inst, operand) is wanted:
        return True
    text = quoted(wanted) if operand == RESULT_TYPE else f"of type {quoted(wanted)}"
    wrong_type(context, rule, inst, operand, text, fixable=fixable)
    return False


def check_half_float(context: Context, rule: Rule, inst: Inst, operand: int) -> None:
    """For the floats of derivatives and interpolation, which only an extension lets be 16 bits wide."""
    if width_of(type_at(inst, operand)) == 16 and not context.has_extension("SPV_AMD_gpu_shader_half_float"):
        wrong_type(context, rule, inst, operand, "of 32-bit floats without SPV_AMD_gpu_shader_half_float")


def wrong_operand(context: Context, rule: Rule, inst: Inst, operand: int, demand: str, *, vuid: str = "") -> None:
    """`demand` follows "must"."""
    context.report(rule, inst, f"{operand_name(inst, operand)} must {demand}", operand, vuid=vuid)


def expect_storage_class(
    context: Context, rule: Rule, inst: Inst, operand: int, allowed: list[int], *, vuid: str = "", fixable: bool = False
) -> bool:
    found = type_at(inst, operand).storage_class
    if found in allowed:
        return True
    demand = f"point into {any_of('StorageClass', allowed)}, not {spell('StorageClass', found)}"
    context.report(rule, inst, f"{operand_name(inst, operand)} must {demand}", operand, vuid=vuid, fixable=fixable)
    return False
