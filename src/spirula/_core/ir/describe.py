"""The IR in the user's words, for messages."""

from __future__ import annotations

from spirula._core.errors import Diagnostic, InputError, printable
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.grammar.specs import (
    find_instruction,
)
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import source_position
from spirula._core.ir.nodes import NOTHING, Annotation, Inst
from spirula._core.ir.printing import Printer
from spirula._core.ir.problem import NO_OPERAND, RESULT_TYPE, Problem

_PRINTER: Final = Printer(for_messages=True)
_PASSING_ON: Final[OpSet] = ACCESS_CHAINS.plus(op.Load, op.CopyObject, op.CompositeExtract, op.SampledImage, op.Image)
_MAX_STEPS: Final = 12
_MAX_PATH: Final = 100


def name_of(inst: Inst) -> str:
    """The user's name for a value, type or function; else one made from what it is or where it comes from; else its
    id, as `%12`."""
    name = _PRINTER.name(inst)
    if name.isdigit() or name == "new":
        return _path_name(inst, _MAX_STEPS) or (f"%{name}" if name.isdigit() else name)
    return name


def _path_name(value: Inst, steps: int) -> str:
    """As the source would write what a value is loaded from, such as `lights[i].map`. Empty if that has no name."""
    suffix = ""
    while not value.name and value.op in _PASSING_ON and value.args and steps > 0:
        steps -= 1
        if value.op in ACCESS_CHAINS or value.op == op.CompositeExtract:
            suffix = _selectors(value, steps) + suffix
        value = value.args[0]
    is_anonymous_block = value.op == op.Variable and suffix.startswith(".") and not suffix[1].isdigit()
    if not value.name and not is_anonymous_block:
        return ""
    name = (_PRINTER.name(value) + suffix) if value.name else suffix[1:]
    return name if len(name) <= _MAX_PATH else name[:_MAX_PATH] + "..."


def _selectors(inst: Inst, steps: int) -> str:
    """The module may be invalid, so an index may lead nowhere."""
    holder = inst.args[0].type
    holder = holder.pointee if holder.is_pointer else holder
    text = ""
    for index in inst.indices[:_MAX_STEPS]:
        is_known = index.is_literal or index.is_known_scalar
        if holder.op == op.TypeStruct and is_known and index.value < len(holder.members):
            text += f".{printable(holder.member_name(index.value)) or index.value}"
            holder = holder.members[index.value]
        else:
            text += f"[{index.value if is_known else _path_name(index, steps // 4) or '...'}]"
            holder = holder.element if holder.is_array or holder.op == op.TypeMatrix else NOTHING
    return text


def short_name(inst: Inst) -> str:
    """A function's name without the types of its parameters, which glslang appends."""
    name = name_of(inst)
    is_mangled = inst.op == op.Function and inst.name.endswith((";", "("))
    return (name.partition("(")[0] or name) if is_mangled else name


def quoted(inst: Inst) -> str:
    return f"`{short_name(inst)}`"


def opcode_name(opcode: int) -> str:
    spec = find_instruction(opcode)
    return "an undefined id" if spec is None else spec.name


def format_inst(inst: Inst) -> str:
    return " ".join(_PRINTER.tokens(inst))


def explain(problem: Problem) -> Diagnostic:
    inst = problem.inst
    listing: list[str] = []
    span: tuple[int, int] | None = None
    file, line, column, function = "", 0, 0, ""
    if inst is not None:
        place = problem.place or inst
        file, line, column = source_position(place.loc)
        function = "" if place.block is None else short_name(place.block.function.inst)
        listing = [format_inst(other) for other in _context(problem, inst)]
        if problem.annotation is not None:
            listing.append(_format_annotation(inst, problem.annotation))
        elif find_instruction(inst.op) is not None:
            tokens = _PRINTER.tokens(inst)
            first_arg = len(tokens) - len(inst.args)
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


def _format_annotation(target: Inst, annotation: Annotation) -> str:
    return f"{opcode_name(annotation.op)} {_PRINTER.operand(target)} {_PRINTER.annotation(annotation)}"
