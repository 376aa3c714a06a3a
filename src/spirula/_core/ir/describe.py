"""The IR in the user's words, for messages."""

from __future__ import annotations

from spirula._core.errors import Diagnostic, InputError, printable
from spirula._core.grammar import FPEncoding, op
from spirula._core.grammar.specs import (
    BIT_ENUM,
    SPEC_OPCODE,
    VALUE_ENUM,
    Operand,
    extended_set_of,
    find_instruction,
    instruction,
    is_extended,
    spell,
)
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import source_position
from spirula._core.ir.nodes import NOTHING, STRING, WHOLE, Annotation, Inst
from spirula._core.ir.operands import operands_of, operands_of_annotation
from spirula._core.ir.problem import NO_OPERAND, RESULT_TYPE, Problem

_MAX_DEPTH: Final = 4
_MAX_TEXT: Final = 80
_INTEGER_NAMES: Final = {8: "char", 16: "short", 32: "int", 64: "long"}
_FLOAT_NAMES: Final = {16: "half", 32: "float", 64: "double"}
_ENCODED_NAMES: Final = {
    FPEncoding.BFloat16KHR: "bfloat16",
    FPEncoding.Float8E4M3EXT: "fp8e4m3",
    FPEncoding.Float8E5M2EXT: "fp8e5m2",
    FPEncoding.Float6E2M3EXT: "fp6e2m3",
    FPEncoding.Float6E3M2EXT: "fp6e3m2",
    FPEncoding.Float4E2M1EXT: "fp4e2m1",
    FPEncoding.Float8UnsignedE8M0EXT: "fp8e8m0",
    FPEncoding.MXInt8EXT: "mxint8",
}


def name_of(inst: Inst) -> str:
    """The user's name for a value, type or function; else one made from what it is; else its id, as `%12`."""
    name = _friendly_name(inst, _MAX_DEPTH)
    return f"%{name}" if name.isdigit() else name


def quoted(inst: Inst) -> str:
    return f"`{name_of(inst)}`"


def opcode_name(opcode: int) -> str:
    spec = find_instruction(opcode)
    return "an undefined id" if spec is None else spec.name


def format_inst(inst: Inst) -> str:
    return " ".join(_tokens(inst)[0])


def explain(problem: Problem) -> Diagnostic:
    inst = problem.inst
    listing: list[str] = []
    span: tuple[int, int] | None = None
    file, line, column, function = "", 0, 0, ""
    if inst is not None:
        place = problem.place or inst
        file, line, column = source_position(place.loc)
        function = "" if place.block is None else name_of(place.block.function.inst)
        listing = [format_inst(other) for other in _context(problem, inst)]
        if problem.annotation is not None:
            listing.append(_format_annotation(inst, problem.annotation))
        elif find_instruction(inst.op) is not None:
            tokens, first_arg = _tokens(inst)
            listing.append(" ".join(tokens))
            marked = 3 if problem.operand == RESULT_TYPE and inst.type is not NOTHING else first_arg + problem.operand
            if problem.operand != NO_OPERAND and 0 < marked < len(tokens):
                span = len(" ".join(tokens[:marked])) + 1, len(tokens[marked])
    return Diagnostic(
        problem.rule,
        problem.message,
        severity="warning" if problem.is_warning else "error",
        vuid=problem.vuid or None,
        file=file or None,
        line=line or None,
        column=column or None,
        function=function or None,
        listing=tuple(listing),
        span=span,
        notes=tuple(problem.notes),
        help=problem.help or None,
    )


def input_error(summary: str, problems: list[Problem]) -> InputError:
    told = [problem for problem in problems if not problem.is_echo] or problems
    return InputError(summary, tuple([explain(problem) for problem in told]))


def _context(problem: Problem, inst: Inst) -> list[Inst]:
    context = problem.context
    if problem.annotation is not None:
        context = context + [inst]
    elif not context and 0 <= problem.operand < len(inst.args) and inst.args[problem.operand] is not inst:
        context = [inst.args[problem.operand]]
    return [other for other in context if find_instruction(other.op) is not None and other.op != op.Label]


def _friendly_name(inst: Inst, depth: int) -> str:
    name = inst.name
    if name:
        return _shortened(printable(name))
    return (_derived_name(inst, depth - 1) if depth else "") or (str(inst.id) if inst.id else "new")


def _derived_name(inst: Inst, depth: int) -> str:
    code = inst.op
    if code == op.TypeVoid or code == op.TypeBool:
        return "void" if code == op.TypeVoid else "bool"
    if code == op.TypeInt:
        return ("" if inst.is_signed else "u") + _INTEGER_NAMES.get(inst.width, f"int{inst.width}")
    if code == op.TypeFloat:
        if len(inst.args) > 1:
            return _ENCODED_NAMES.get(inst.args[1].value, f"fp{inst.width}")
        return _FLOAT_NAMES.get(inst.width, f"fp{inst.width}")
    if code == op.TypeVector or code == op.TypeMatrix:
        return f"{'v' if code == op.TypeVector else 'mat'}{inst.part_count}{_friendly_name(inst.element, depth)}"
    if code == op.TypeArray:
        return f"_arr_{_friendly_name(inst.element, depth)}_{_friendly_name(inst.length, depth)}"
    if code == op.TypeRuntimeArray:
        return f"_runtimearr_{_friendly_name(inst.element, depth)}"
    if code == op.TypePointer:
        return f"_ptr_{spell('StorageClass', inst.storage_class)}_{_friendly_name(inst.pointee, depth)}"
    if code == op.TypeStruct:
        return f"_struct_{inst.id}"
    if code == op.ConstantTrue or code == op.ConstantFalse:
        return "true" if inst.value else "false"
    if code == op.Constant and inst.type.op == op.TypeInt:
        return f"{_friendly_name(inst.type, depth)}_{_number(inst).replace('-', 'n')}"
    return ""


def _number(constant: Inst) -> str:
    if constant.type.op != op.TypeInt or constant.type.width > 64:
        return _shortened(hex(constant.value))
    negative = constant.type.is_signed and constant.value >> (constant.type.width - 1) != 0
    return str(constant.value - (1 << constant.type.width) if negative else constant.value)


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + "..."


def _reference(inst: Inst) -> str:
    return "%" + _friendly_name(inst, _MAX_DEPTH)


def _operand_tokens(args: list[Inst], operands: list[Operand]) -> list[str]:
    tokens: list[str] = []
    for arg, operand in zip(args, operands, strict=True):
        category = operand.kind.category
        if not arg.is_literal:
            tokens.append(_reference(arg))
        elif arg.op == STRING:
            tokens.append(f'"{_shortened(printable(arg.text))}"')
        elif category == VALUE_ENUM or category == BIT_ENUM:
            tokens.append(operand.kind.spell(arg.value))
        else:
            tokens.append(opcode_name(arg.value)[2:] if category == SPEC_OPCODE else str(arg.value))
    return tokens


def _tokens(inst: Inst) -> tuple[list[str], int]:
    """The instruction as assembly, and the index of the token for `args[0]`."""
    spec = instruction(inst.op)
    tokens = [_reference(inst), "="] if spec.has_result else []
    tokens.append("OpExtInst" if is_extended(inst.op) else spec.name)
    if spec.has_type:
        tokens.append(_reference(inst.type))
    if is_extended(inst.op):
        tokens += ["%" + extended_set_of(inst.op).name.rstrip("."), spec.name]
    if inst.op == op.Constant or inst.op == op.SpecConstant:
        tokens.append(_number(inst))
    return tokens + _operand_tokens(inst.args, operands_of(inst)), len(tokens)


def _format_annotation(target: Inst, annotation: Annotation) -> str:
    tokens = [opcode_name(annotation.op), _reference(target)]
    if annotation.member != WHOLE:
        tokens.append(str(annotation.member))
    tokens.append(spell("Decoration", annotation.kind))
    return " ".join(tokens + _operand_tokens(annotation.args, operands_of_annotation(annotation)))
