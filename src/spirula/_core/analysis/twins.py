"""Comparing the shapes of types. Twins are still two types: one never stands in for the other without a conversion."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.ir.nodes import Inst


def differing_parts(first: Inst, second: Inst) -> list[tuple[Inst, Inst]]:
    """The pairs of types that are left over after going into the structs and arrays that the two have in common."""
    differing: list[tuple[Inst, Inst]] = []
    pending = [(first, second)]
    seen: set[tuple[Inst, Inst]] = set()
    while pending:
        pair = pending.pop()
        one, other = pair
        if one is other or pair in seen:
            continue
        seen.add(pair)
        if one.op == op.TypeStruct and other.op == op.TypeStruct and len(one.members) == len(other.members):
            pending.extend(zip(one.members, other.members, strict=True))
        elif one.op == op.TypeArray and other.op == op.TypeArray and one.length is other.length:
            pending.append((one.element, other.element))
        else:
            differing.append(pair)
    return differing


def are_twins(first: Inst, second: Inst) -> bool:
    """Whether two types differ only in their decorations, which is what OpCopyLogical asks."""
    return not differing_parts(first, second)
