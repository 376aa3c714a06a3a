"""What can be made of an enumerant that the grammar lacks.

Ids are renumbered, so an instruction can be carried through only if each of its words is known to be an id or not.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import MANY, Operand, OperandKind, operand_kind
from spirula._core.hints import Final

# None of their values has parameters, and the passes leave alone what has a value that they don't know.
_PLAIN_KINDS: Final = ["Capability", "SourceLanguage", "BuiltIn", "StorageClass", "ExecutionModel", "ImageFormat"]
_HINT_KINDS: Final = ["SelectionControl", "LoopControl", "FunctionControl"]


def unknown_parameters(opcode: int) -> list[Operand]:
    """Of a decoration or an execution mode, for which the instruction's form says what they are."""
    if opcode == op.DecorateId or opcode == op.MemberDecorateIdEXT or opcode == op.ExecutionModeId:
        kind = "IdRef"
    else:
        kind = "LiteralString" if opcode == op.DecorateString or opcode == op.MemberDecorateString else "LiteralInteger"
    return [Operand(operand_kind(kind), MANY, "")]


def parameters_if_plain(kind: OperandKind, opcode: int, words_left: int) -> list[Operand] | None:
    """What an unknown value of this kind brings, or None if nobody can tell."""
    if kind.name == "Decoration" or kind.name == "ExecutionMode":
        return unknown_parameters(opcode)
    has_no_room = words_left == (1 if opcode == op.Function else 0)
    return [] if kind.name in _PLAIN_KINDS or (kind.name in _HINT_KINDS and has_no_room) else None


def unreadable(kind: str, value: int) -> str:
    """Follows the name of the instruction."""
    return f"has the {kind} {value}, which Spirula doesn't know, so it can't tell which words are ids or what they do"
