"""The regular rules, as tables of signatures.

    "bool scalar/vector <- float scalar/vector lanes=result, type=operand0"

A signature is a result, an arrow and the operands, each a pattern (see `patterns`). Optional operands that are absent,
and literals, are skipped; a final `...` repeats the last pattern. A second pattern, as in `(strictly int32)`, is
what the specification demands and spirv-val doesn't. A signature is parsed when its instruction is first met.
"""

from __future__ import annotations

from spirula._core.grammar.generated import tables
from spirula._core.hints import Final, final, i64
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.instructions.faults import wrong_type
from spirula._core.validate.instructions.patterns import Pattern, pattern_of

FAMILY: Final[Family] = Family("Operands in general")
STRICT_OPERAND: Final[Rule] = FAMILY.rule(
    "strict-operand",
    "Operands and results are exactly as the instruction's description has them, where spirv-val takes more: signed "
    "types for unsigned ones, other widths, and the instructions that it doesn't check.",
    spec_only=True,
)


@final
class _Demand:
    def __init__(self, operand: int, pattern: Pattern, rule: Rule, *, repeats: bool) -> None:
        self.operand = operand
        self.pattern = pattern
        self.rule = rule
        self.repeats = repeats


_declared: Final[dict[int, tuple[Rule, str]]] = {}
_NOT_PARSED: Final[list[list[_Demand] | None]] = [None]
_parsed: Final = _NOT_PARSED * tables.OP_LIMIT


def declare(family: Family, rule: Rule, table: list[tuple[str, list[int]]]) -> None:
    """Have the family check these signatures. The checks that it registers afterwards can rely on them."""
    for text, opcodes in table:
        for opcode in opcodes:
            assert opcode not in _declared, text
            _declared[opcode] = rule, text
        family.on(_check_signature, *opcodes)


def expect(context: Context, rule: Rule, inst: Inst, operand: int, text: str) -> bool:
    pattern = pattern_of(text)
    if pattern.accepts(inst, inst if operand == RESULT_TYPE else inst.args[operand]):
        return True
    wrong_type(context, rule, inst, operand, pattern.describe(inst), vuid=NO_VUID)
    return False


def is_only_advised(opcode: int) -> bool:
    """Whether spirv-val lets the instruction have any operands, as it does most of Intel's and AMD's."""
    if opcode in _declared:
        return all(demand.rule.spec_only for demand in _parse(opcode))
    return opcode_name(opcode).endswith(("INTEL", "ALTERA", "AMDX"))


def _check_signature(context: Context, inst: Inst) -> None:
    demands = _parsed[inst.op]
    if demands is None:
        demands = _parsed[inst.op] = _parse(inst.op)
    args = inst.args
    for demand in demands:
        first: i64 = demand.operand
        for operand in range(first, i64(len(args)) if demand.repeats else min(first + 1, i64(len(args)))):
            value = inst if operand == RESULT_TYPE else args[operand]
            if not demand.pattern.accepts(inst, value) and not value.is_literal:
                wrong_type(context, demand.rule, inst, operand, demand.pattern.describe(inst), vuid=NO_VUID)
                return


def _parse(opcode: int) -> list[_Demand]:
    """The errors come before the warnings, since only the first fault is reported."""
    rule, text = _declared[opcode]
    result, _, operands = text.partition("<-")
    known: Pattern | None = None
    errors: list[_Demand] = []
    warnings: list[_Demand] = []
    for operand, item in [(RESULT_TYPE, result), *enumerate(operands.split(","))]:
        repeats = item.endswith("...")
        required, _, strict = item.rstrip(".) ").partition("(strictly ")
        if required.strip(" _"):
            errors.append(_Demand(operand, Pattern(required, known), rule, repeats=repeats))
            if operand == RESULT_TYPE:
                known = errors[0].pattern
        if strict:
            warnings.append(_Demand(operand, Pattern(strict, known), STRICT_OPERAND, repeats=repeats))
    return errors + warnings
