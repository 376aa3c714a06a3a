"""Converting a value between two types of the same shape, such as a struct in a buffer and its plain twin."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins, differing_parts
from spirula._core.grammar import op
from spirula._core.hints import final
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.trace.carriers import is_aggregate
from spirula._core.legalize.types.sizes import check_part_count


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


@final
class _Partial:
    """A composite whose parts are being converted."""

    def __init__(self, value: Inst, wanted: Inst) -> None:
        self.value = value
        self.wanted = wanted
        self.parts: list[Inst] = []


def convert(out: Builder, value: Inst, wanted: Inst) -> Inst | None:
    """For types that `can_convert`. None if it would take the elements of an array whose length isn't known."""
    stack = [_Partial(value, wanted)]
    part_count = 0
    while True:
        top = stack[-1]
        done = None if top.parts else _convert_whole(out, top.value, top.wanted)
        if done is None:
            count = len(top.parts)
            if top.wanted.part_count < 0:
                return None
            if count == 0:
                part_count += top.wanted.part_count
                check_part_count(wanted, part_count)
            if count < top.wanted.part_count:
                stack.append(_Partial(out.extract(top.value, [count]), top.wanted.part(count)))
                continue
            done = out.construct(top.wanted, top.parts)
        stack.pop()
        if not stack:
            return done
        stack[-1].parts.append(done)


def _convert_whole(out: Builder, value: Inst, wanted: Inst) -> Inst | None:
    given, constants = value.type, out.module.constants
    if given is wanted:
        return value
    if is_aggregate(wanted) or wanted.op == op.TypeMatrix:
        is_logical = out.module.version >= VERSION_1_4 and are_twins(given, wanted)
        return out.emit(op.CopyLogical, wanted, [value]) if is_logical else None
    if wanted.scalar.op == op.TypeBool:
        return out.emit(op.INotEqual, wanted, [value, constants.splat(given, 0)])
    if given.scalar.op == op.TypeBool:
        return out.select(value, constants.splat(wanted, 1), constants.splat(wanted, 0))
    return out.emit(op.Bitcast, wanted, [value])
