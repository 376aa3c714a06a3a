"""The rewrite rules as trees, parsed when their opcode is first met."""

from __future__ import annotations

from spirula._core.grammar import glsl
from spirula._core.grammar.generated import tables
from spirula._core.grammar.specs import extended_set_of, instruction, is_extended, opcode_named
from spirula._core.hints import Final, final, i32
from spirula._core.optimize.values.rules import RULES
from spirula._core.semantics.floats import from_float

OPERATION: Final = 0
ANY_VALUE: Final = 1
ANY_CONSTANT: Final = 2
INTEGER: Final = 3
REAL: Final = 4
BOOLEAN: Final = 5


@final
class Term:
    """`number` is an operation's opcode, a variable's place among the bindings, or an integer's or boolean's value."""

    def __init__(self, kind: int, text: str, number: int) -> None:
        self.kind = kind
        self.text = text
        self.number = number
        self.real = float(text) if kind == REAL else 0.0
        self.operands: list[Term] = []
        self.bits_by_width: dict[int, int] = {}


@final
class Rule:
    def __init__(self, text: str, assumes: int) -> None:
        pattern, _, replacement = text.partition(" = ")
        variables: list[str] = []
        self.text = text
        self.assumes = assumes
        self.pattern = _parse(pattern, variables)
        self.replacement = _parse(replacement, variables)
        # What the operands must offer, in any order. That rules out nearly every instruction at a glance.
        operands = self.pattern.operands
        self.needs_opcode: i32 = max([term.number if term.kind == OPERATION else 0 for term in operands])
        self.needs_constant = any(term.kind != OPERATION and term.kind != ANY_VALUE for term in operands)
        # A small integer has the same bits at every width.
        self.needs_bits = max([term.number if term.kind == INTEGER and term.number < 128 else -1 for term in operands])
        self.needs_single = max([from_float(term.real, 32) if term.kind == REAL else -1 for term in operands])
        names = [term.text for term in operands if term.kind == ANY_VALUE]
        self.needs_repeat = len(set(names)) < len(names)


def _opcode(name: str) -> int:
    opcode = extended_set_of(glsl.BASE).opcode_named(name)
    return opcode if opcode >= 0 else opcode_named("Op" + name)


def _parse(text: str, variables: list[str]) -> Term:
    top = Term(OPERATION, "", 0)
    open_terms = [top]
    for token in text.replace("(", "( ").replace(")", " )").replace(",", " ").split():
        if token == ")":
            open_terms.pop()
            continue
        term = Term(OPERATION, token[:-1], _opcode(token[:-1])) if token.endswith("(") else _leaf(token, variables)
        open_terms[-1].operands.append(term)
        if term.kind == OPERATION:
            open_terms.append(term)
    return top.operands[0]


def _leaf(token: str, variables: list[str]) -> Term:
    if token == "true" or token == "false":
        return Term(BOOLEAN, token, 1 if token == "true" else 0)
    if token[-1].isdigit():
        return Term(REAL, token, 0) if "." in token else Term(INTEGER, token, int(token))
    if token not in variables:
        variables.append(token)
    return Term(ANY_CONSTANT if token.startswith("#") else ANY_VALUE, token, variables.index(token))


_UNPARSED: Final[list[list[Rule] | None]] = [None]
_by_opcode: Final = _UNPARSED * tables.OP_LIMIT


def all_rules() -> list[Rule]:
    return [Rule(line, assumes) for assumes, group in RULES for line in group.strip().split("\n")]


def rules_for(opcode: i32) -> list[Rule]:
    found = _by_opcode[opcode]
    if found is None:
        found = _by_opcode[opcode] = _rules_of(opcode)
    return found


def _rules_of(opcode: int) -> list[Rule]:
    if is_extended(opcode) and extended_set_of(opcode).base != glsl.BASE:
        return []
    start = "\n" + instruction(opcode).name.removeprefix("Op") + "("
    lines = [(rest.partition("\n")[0], assumes) for assumes, group in RULES for rest in group.split(start)[1:]]
    return [Rule(start[1:] + line, assumes) for line, assumes in lines]
