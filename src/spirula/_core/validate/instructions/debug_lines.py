"""Lines and columns of debug information, against the source text that the module carries."""

from __future__ import annotations

from spirula._core.grammar import debug
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import debug_kind
from spirula._core.ir.nodes import Inst
from spirula._core.ir.strings import encode_text
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.debug_info import in_both_sets
from spirula._core.validate.instructions.faults import wrong_operand

FAMILY: Final[Family] = Family("Debug lines")
_POSITION: Final = FAMILY.rule(
    "debug-position",
    "Lines and columns lie within the source text, and a range starts at line 1 or later and doesn't run backwards.",
    help="this is a fault of the front end; compile without embedded source, or pass --skip-validation",
    spoils=False,
)

# Which operand is the source; the line and the column follow it.
_SOURCE_OPERAND: Final = {
    debug.DebugLexicalBlock: 0,
    debug.DebugTypeTemplateParameter: 3,
    **dict.fromkeys([debug.DebugTypedef, debug.DebugTypeEnum, debug.DebugTypeComposite, debug.DebugTypeMember], 2),
    **dict.fromkeys([debug.DebugGlobalVariable, debug.DebugLocalVariable], 2),
    **dict.fromkeys([debug.DebugFunction, debug.DebugFunctionDeclaration], 2),
}


def _note_source(context: Context, source: Inst) -> None:
    lengths = context.source_lines[source] = [0]
    if len(source.args) > 1:
        _add_text(lengths, source.args[1])


def _note_continuation(context: Context, continued: Inst) -> None:
    if context.source_lines:
        _add_text(next(reversed(context.source_lines.values())), continued.args[0])


def _add_text(lengths: list[int], string: Inst) -> None:
    # The added break ends the last line, and makes an empty one after a break of the text's own.
    text = encode_text(string.text)
    first, *others = [len(line) for line in (text + b"\r").splitlines()]
    lengths[-1] += first
    lengths.extend(others)


def _check_position(context: Context, inst: Inst, source: Inst, line_operand: int, column_operand: int) -> bool:
    lengths = context.source_lines.get(source)
    line = inst.args[line_operand].value
    if lengths is None or line == 0:
        return True
    count = len(lengths) if lengths[-1] else len(lengths) - 1
    if count == 0:
        return True
    if line > count:
        wrong_operand(context, _POSITION, inst, line_operand, f"be within the {count} lines of the source, not {line}")
        return False
    column = inst.args[column_operand].value
    if column > lengths[line - 1] + 1:
        demand = f"be within line {line}, which has {lengths[line - 1]} characters, not {column}"
        wrong_operand(context, _POSITION, inst, column_operand, demand)
        return False
    return True


def _check_declaration(context: Context, inst: Inst) -> None:
    source = _SOURCE_OPERAND[debug_kind(inst)]
    _check_position(context, inst, inst.args[source], source + 1, source + 2)


def _check_line(context: Context, marker: Inst) -> None:
    source, first_line, last_line = marker.args[0], marker.args[1].value, marker.args[2].value
    if first_line == 0:
        wrong_operand(context, _POSITION, marker, 1, "not be 0; lines start at 1")
    elif last_line < first_line:
        wrong_operand(context, _POSITION, marker, 2, "not be less than Line Start")
    elif last_line == first_line and marker.args[4].value < marker.args[3].value:
        wrong_operand(context, _POSITION, marker, 4, "not be less than Column Start on a single line")
    elif _check_position(context, marker, source, 2, 4) and last_line != first_line:
        _check_position(context, marker, source, 1, 3)


FAMILY.on(_note_source, *in_both_sets(debug.DebugSource))
FAMILY.on(_note_continuation, debug.DebugSourceContinued)
FAMILY.on(_check_declaration, *in_both_sets(*_SOURCE_OPERAND))
FAMILY.on(_check_line, debug.DebugLine)
