"""What the passes assume of a decoration that the grammar lacks: the worst, where it stands.

A variable or a member with one counts as Volatile, a function as opaque, and any other instruction as a barrier.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration
from spirula._core.grammar.specs import is_unknown
from spirula._core.ir.nodes import WHOLE, Inst


def _is_unknown(kind: int) -> bool:
    return kind > Decoration.MaxByteOffsetId and is_unknown("Decoration", kind)


def has_unknown_decoration(inst: Inst) -> bool:
    for annotation in inst.annotations:
        if _is_unknown(annotation.kind):
            return True
    return False


def may_mean_volatile(kind: int) -> bool:
    return kind == Decoration.Volatile or _is_unknown(kind)


def may_be_volatile(pointer: Inst) -> bool:
    for annotation in pointer.annotations:
        if annotation.member == WHOLE and may_mean_volatile(annotation.kind):
            return True
    return False
