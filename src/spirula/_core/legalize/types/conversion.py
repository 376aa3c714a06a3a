"""Converting a value between two types of the same shape, such as a struct in a buffer and its plain twin."""

from __future__ import annotations

from spirula._core.analysis.twins import differing_parts
from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.trace.carriers import is_aggregate
from spirula._core.legalize.types.sizes import check_part_count
from spirula._core.rewrite.conversion import convert_by_parts

_MAX_PARTS_FOR_TRANSLATORS: Final = 256


def can_convert(first: Inst, second: Inst) -> bool:
    """Whether two types differ only in decorations and in how a scalar is read: signed, as a float, as a boolean."""
    pending = differing_parts(first, second)
    seen: set[tuple[Inst, Inst]] = set()
    while pending:
        pair = pending.pop()
        one, other = pair
        if one.op == other.op and one.op != op.TypeVector and one.part_count == other.part_count > 0:
            if pair not in seen:
                seen.add(pair)
                pending += differing_parts(one.element, other.element)
        elif not _scalars_convert(one, other):
            return False
    return True


def is_stored_as(plain: Inst, stored: Inst) -> bool:
    """Whether a buffer may have the second type for the first: it has a layout, and integers for booleans."""
    if plain is stored or not (is_aggregate(plain) or plain.scalar.op == op.TypeBool):
        return False
    return can_convert(plain, stored)


def _scalars_convert(one: Inst, other: Inst) -> bool:
    first, second = one.scalar, other.scalar
    if not (first.is_scalar and second.is_scalar and one.lanes == other.lanes):
        return False
    if first.op == op.TypeBool or second.op == op.TypeBool:
        return first.op == op.TypeInt or second.op == op.TypeInt
    return first.width == second.width


def convert(out: Builder, value: Inst, wanted: Inst) -> Inst | None:
    """For types that `can_convert`. None if it would take the elements of an array whose length isn't known."""
    return convert_by_parts(out, value, wanted, check_part_count, may_copy_logically=_is_large(wanted))


def _is_large(of_type: Inst) -> bool:
    """naga refuses OpCopyLogical, so that is kept for what would take many instructions by parts."""
    count, pending = 0, [of_type]
    while pending:
        whole = pending.pop()
        if is_aggregate(whole):
            count += whole.part_count
            if whole.part_count < 0 or count > _MAX_PARTS_FOR_TRANSLATORS:
                return True
            pending += [whole.part(index) for index in range(whole.part_count)]
    return False
