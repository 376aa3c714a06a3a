"""Rebuilding a value in another type of the same shape, such as a struct in a buffer as its plain twin."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import op
from spirula._core.hints import Callable, final
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import Inst


@final
class _Partial:
    """A composite whose parts are being converted."""

    def __init__(self, value: Inst, wanted: Inst) -> None:
        self.value = value
        self.wanted = wanted
        self.parts: list[Inst] = []


def convert_by_parts(
    out: Builder,
    value: Inst,
    wanted: Inst,
    check_size: Callable[[Inst, int], None] | None = None,
    *,
    may_copy_logically: bool,
) -> Inst | None:
    """None if it would take the elements of an array whose length isn't known.

    `check_size` is told how many parts the wanted type has needed so far, and may raise.
    """
    stack = [_Partial(value, wanted)]
    part_count = 0
    while True:
        top = stack[-1]
        done = None if top.parts else _convert_whole(out, top.value, top.wanted, logically=may_copy_logically)
        if done is None:
            count = len(top.parts)
            if top.wanted.part_count < 0:
                return None
            if count == 0 and check_size is not None:
                part_count += top.wanted.part_count
                check_size(wanted, part_count)
            if count < top.wanted.part_count:
                stack.append(_Partial(out.extract(top.value, [count]), top.wanted.part(count)))
                continue
            done = out.construct(top.wanted, top.parts)
        stack.pop()
        if not stack:
            return done
        stack[-1].parts.append(done)


def _convert_whole(out: Builder, value: Inst, wanted: Inst, *, logically: bool) -> Inst | None:
    given, constants = value.type, out.module.constants
    if given is wanted:
        return value
    if wanted.op == op.TypeStruct or wanted.op == op.TypeArray or wanted.op == op.TypeMatrix:
        is_logical = logically and out.module.version >= VERSION_1_4 and are_twins(given, wanted)
        return out.emit(op.CopyLogical, wanted, [value]) if is_logical else None
    if wanted.scalar.op == op.TypeBool:
        return out.emit(op.INotEqual, wanted, [value, constants.splat(given, 0)])
    if given.scalar.op == op.TypeBool:
        return out.select(value, constants.splat(wanted, 1), constants.splat(wanted, 0))
    return out.emit(op.Bitcast, wanted, [value])
