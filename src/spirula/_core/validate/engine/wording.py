"""Phrases that messages share."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import spell
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import Inst


def alternatives(names: list[str]) -> str:
    """As in "a, b or c"."""
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} or {names[-1]}"


def any_of(kind: str, values: list[int]) -> str:
    """Enumerants as alternatives, as in "Input or Output"."""
    return alternatives([spell(kind, value) for value in values])


def version_text(version: int) -> str:
    return f"{version >> 16 & 0xFF}.{version >> 8 & 0xFF}"


def kind_of(inst: Inst) -> str:
    """What an id stands for, as in "a label"."""
    if inst.is_type:
        return "a function type" if inst.op == op.TypeFunction else "a type"
    if inst.op == op.Label or inst.op == op.Function or inst.op == op.Variable or inst.op == op.String:
        return "a " + opcode_name(inst.op)[2:].lower()
    return "a constant" if inst.is_constant else f"the result of {opcode_name(inst.op)}"
