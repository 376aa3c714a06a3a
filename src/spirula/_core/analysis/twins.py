"""Comparing the shapes of types. Twins are still two types: one never stands in for the other without a conversion."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Callable
from spirula._core.ir.nodes import Inst


def have_same_shape(one: Inst, other: Inst) -> bool:
    """Whether both are structs with as many members, or arrays of one length."""
    if one.op == op.TypeStruct and other.op == op.TypeStruct:
        return len(one.members) == len(other.members)
    return one.op == op.TypeArray and other.op == op.TypeArray and one.length is other.length


def differing_parts(
    first: Inst, second: Inst, are_alike: Callable[[Inst, Inst], bool] = have_same_shape
) -> list[tuple[Inst, Inst]]:
    """The pairs of types that are left over after going into the structs and arrays that the two have in common.

    `are_alike` may ask for more than `have_same_shape` does.
    """
    differing: list[tuple[Inst, Inst]] = []
    pending = [(first, second)]
    seen: set[tuple[Inst, Inst]] = set()
    while pending:
        pair = pending.pop()
        one, other = pair
        if one is other or pair in seen:
            continue
        seen.add(pair)
        if not are_alike(one, other):
            differing.append(pair)
        elif one.op == op.TypeStruct:
            pending.extend(zip(one.members, other.members, strict=True))
        else:
            pending.append((one.element, other.element))
    return differing


def are_twins(first: Inst, second: Inst) -> bool:
    """Whether two types differ only in their decorations, which is what OpCopyLogical asks."""
    return not differing_parts(first, second)
