"""How values are held.

- A scalar is an `int` with its bits, never sign-extended; a boolean is 0 or 1, and a null pointer 0.
- A negative `int` is an undefined scalar. Operations hand it on unchanged, so the number can tell where it came from.
- A composite is a list of its parts. Lists are shared, so nothing may change one in place.
- Vectors and matrices are always lists. An array or struct may instead be a bare `int`, which then is every scalar in
  it: a null array costs nothing whatever its length. `part_of` reads both forms.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Any, Final, TypeAlias
from spirula._core.ir.nodes import Inst

Value: TypeAlias = Any

UNDEF: Final = -1


def filled(of_type: Inst, scalar: int) -> Value:
    """The value that is zero, or undefined, throughout."""
    if of_type.op == op.TypeVector:
        return [scalar] * of_type.lanes
    if of_type.op == op.TypeMatrix:
        return [[scalar] * of_type.element.lanes] * of_type.part_count
    return scalar


def part_of(value: Value, of_type: Inst, index: int) -> Value:
    """A part of a composite of `of_type`."""
    return value[index] if isinstance(value, list) else filled(of_type.part(index), value)


def has_uncounted_operand(args: list[Inst]) -> bool:
    """Whether a shuffle or a construct takes a vector whose length is an id, so that its lanes can't be numbered."""
    for arg in args:
        if arg.type.op == op.TypeVectorIdEXT:
            return True
    return False


def lanes_of(value: Value) -> list[int]:
    """The components of a vector, or a scalar alone."""
    return value if isinstance(value, list) else [value]


def first_undefined(value: Value) -> int:
    """An undefined scalar in the value, or 0 if there is none."""
    if not isinstance(value, list):
        return value if isinstance(value, int) and value < 0 else 0
    pending = [value]
    seen: set[int] | None = None
    while pending:
        for part in pending.pop():
            if isinstance(part, int):
                if part < 0:
                    return part
            elif isinstance(part, list):
                if seen is None:
                    seen = set()
                if id(part) not in seen:
                    seen.add(id(part))
                    pending.append(part)
    return 0


def is_defined(value: Value) -> bool:
    return first_undefined(value) == 0


def mask(width: int) -> int:
    return 0xFFFFFFFF if width == 32 else (1 << width) - 1


def signed(bits: int, width: int) -> int:
    return bits - (1 << width) if bits >> (width - 1) else bits


def width_of(scalar: Inst) -> int:
    """The bits in a boolean, an integer or an IEEE float; 0 for any type that arithmetic here doesn't cover."""
    if scalar.op == op.TypeInt:
        return scalar.width if scalar.width <= 64 else 0
    if scalar.op == op.TypeFloat:
        width = scalar.width
        return width if len(scalar.args) == 1 and (width == 32 or width == 16 or width == 64) else 0
    return 1 if scalar.op == op.TypeBool else 0
