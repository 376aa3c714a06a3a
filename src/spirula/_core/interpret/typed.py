"""Values as users write and read them: numbers, booleans, lists, and dicts by member name."""

from __future__ import annotations

import math
from collections.abc import Mapping

from spirula._core.errors import UsageError, printable
from spirula._core.grammar import op
from spirula._core.hints import Any
from spirula._core.interpret.memory import Handle, Pointer
from spirula._core.interpret.shapes import LEAF, STRUCT, UNBOUNDED, MemoryShape, check_size
from spirula._core.ir.describe import name_of
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.semantics.floats import from_float, to_float
from spirula._core.semantics.specialization import scalar_bits
from spirula._core.semantics.values import Value, signed, width_of

_ADDRESS = Inst(op.TypeInt, NOTHING, [literal(64), literal(0)])


def member_names(struct: Inst) -> list[str]:
    """A member without a name of its own goes by its number."""
    names = [struct.member_name(index) for index in range(len(struct.members))]
    return [name if name and names.count(name) == 1 else str(index) for index, name in enumerate(names)]


def from_user(shape: MemoryShape, given: Any, what: str) -> Value:
    """Members and trailing array elements that are left out are zero."""
    if hasattr(given, "tolist"):
        given = given.tolist()
    if shape.kind == LEAF:
        if not shape.type.is_scalar and not shape.type.is_pointer:
            raise UsageError(f"{what} is of type {name_of(shape.type)}, which can't be given")
        return scalar_bits(given, _ADDRESS if shape.type.is_pointer else shape.type, what)
    if shape.kind == STRUCT and isinstance(given, Mapping):
        names = member_names(shape.type)
        parts: list[Value] = [0] * shape.count
        for key, part in given.items():
            numbers = [index for index, name in enumerate(names) if str(key) == name or str(key) == str(index)]
            if not numbers:
                raise UsageError(f"{what} has no member {key!r}; it has {printable(', '.join(names))}")
            parts[numbers[0]] = from_user(shape.parts[numbers[0]], part, f"{what}.{printable(str(key))}")
        return parts
    if not isinstance(given, list | tuple):
        raise UsageError(f"{what} takes {'an object by member name' if shape.kind == STRUCT else 'a list'}")
    if shape.count != UNBOUNDED and (
        len(given) > shape.count or (len(given) < shape.count and not shape.type.is_array)
    ):
        raise UsageError(f"{what} takes {shape.count} values, not {len(given)}")
    parts = [from_user(shape.part(index), part, f"{what}[{index}]") for index, part in enumerate(given)]
    return parts + [0] * (shape.count - len(parts))


def to_user(shape: MemoryShape, value: Value) -> object:
    """What is undefined is None."""
    if shape.kind == LEAF:
        return scalar_to_user(shape.type, value)
    if not isinstance(value, list):  # One scalar stands for all of them.
        check_size(shape)
    parts = [
        to_user(shape.part(index), value[index] if isinstance(value, list) else value)
        for index in range(len(value) if isinstance(value, list) else shape.count)
    ]
    return dict(zip(member_names(shape.type), parts, strict=True)) if shape.kind == STRUCT else parts


def scalar_to_user(scalar: Inst, value: Value) -> object:
    if isinstance(value, Handle):
        return value.key
    if isinstance(value, Pointer):
        region = value.region
        return value.offset if region.variable is NOTHING else f"&{name_of(region.variable)}+{value.offset}"
    if not isinstance(value, int) or value < 0:
        return None
    if scalar.op == op.TypeBool:
        return value != 0
    if scalar.op == op.TypeFloat:
        return _shortest(value, scalar.width) if width_of(scalar) else hex(value)
    return signed(value, scalar.width) if scalar.is_signed else value


def _shortest(bits: int, width: int) -> float:
    """The double with the fewest digits that gives these bits back, so that 0.1 stays 0.1."""
    number = to_float(bits, width)
    if width < 64 and not math.isinf(number) and not math.isnan(number):
        for digits in range(1, 10):
            short = float(format(number, f".{digits}g"))
            if from_float(short, width) == bits:
                return short
    return number


def describe_value(shape: MemoryShape, value: Value) -> str:
    return describe(to_user(shape, value))


def describe(value: object) -> str:
    if isinstance(value, list):
        return "[" + ", ".join([describe(part) for part in value]) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join([f"{printable(name)}: {describe(part)}" for name, part in value.items()]) + "}"
    if isinstance(value, bool):
        return "true" if value else "false"
    return "undefined" if value is None else printable(str(value))
