"""The result of a pure instruction, given the values of its operands.

A result of None means that the operation or one of its types is not covered. A result that the specification leaves
undefined (division by zero, an oversized shift, a conversion out of range, Pow of a negative number) has `UNDEF` in
the components concerned. Floats round to nearest and keep denormals: execution modes are the caller's business.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, glsl, op
from spirula._core.grammar.generated import tables
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics import composites, integers, linear, packing, reals
from spirula._core.semantics.values import UNDEF, Value, first_undefined, lanes_of, mask, signed, width_of

_NOT_EVALUABLE: Final = 0
_INTEGER_ARITHMETIC: Final = 1
_INTEGER_COMPARISON: Final = 2
_INTEGER_FUNCTION: Final = 3
_REAL_ARITHMETIC: Final = 4
_REAL_COMPARISON: Final = 5
_REAL_FUNCTION: Final = 6
_CONVERSION: Final = 7
_LOAD_EXPONENT: Final = 8  # the last of those that work component by component
_COMPOSITE: Final = 9
_LINEAR: Final = 10
_REGROUP: Final = 11
_PACK: Final = 12
_UNPACK: Final = 13
_PAIR: Final = 14
_INTEGER_DOT: Final = 15


def _families() -> bytes:
    table = bytearray(tables.OP_LIMIT)
    for family, opcodes in [
        (_INTEGER_ARITHMETIC, integers.ARITHMETIC),
        (_INTEGER_COMPARISON, integers.COMPARISONS),
        (_INTEGER_FUNCTION, integers.FUNCTIONS),
        (_REAL_ARITHMETIC, reals.ARITHMETIC),
        (_REAL_COMPARISON, reals.COMPARISONS),
        (_REAL_FUNCTION, reals.FUNCTIONS),
        (_CONVERSION, reals.CONVERSIONS),
        (_LOAD_EXPONENT, [glsl.Ldexp]),
        (_COMPOSITE, composites.OPERATIONS),
        (_LINEAR, linear.OPERATIONS),
        (_REGROUP, packing.REGROUPS),
        (_PACK, packing.PACKS),
        (_UNPACK, packing.UNPACKS),
        (_PAIR, [op.IAddCarry, op.ISubBorrow, op.UMulExtended, op.SMulExtended, glsl.ModfStruct, glsl.FrexpStruct]),
        (_INTEGER_DOT, [op.SDot, op.UDot, op.SUDot, op.SDotAccSat, op.UDotAccSat, op.SUDotAccSat]),
    ]:
        for opcode in opcodes:
            table[opcode] = family
    return bytes(table)


_FAMILY: Final = _families()


def is_evaluable(opcode: int) -> bool:
    return _FAMILY[opcode] != _NOT_EVALUABLE


def evaluate(inst: Inst, values: list[Value]) -> Value | None:
    """`values` belong to `inst.args` in order. Literal operands always come last, and need none."""
    if inst.annotations and _FAMILY[inst.op] == _CONVERSION:
        rounding = inst.decoration_value(Decoration.FPRoundingMode)
        saturate = inst.has_decoration(Decoration.SaturatedConversion)
        return _componentwise(inst.op, inst.type, inst.args, values, rounding, saturate=saturate)
    return evaluate_operation(inst.op, inst.type, inst.args, values)


def evaluate_operation(opcode: int, result_type: Inst, args: list[Inst], values: list[Value]) -> Value | None:
    """Of `args`, only the types and the literals matter. The operation must be well typed."""
    family = _FAMILY[opcode]
    if family == _NOT_EVALUABLE:
        return None
    if family == _COMPOSITE:
        return composites.rearrange(opcode, result_type, args, values)
    if family <= _LOAD_EXPONENT:
        return _componentwise(opcode, result_type, args, values, reals.DEFAULT_ROUNDING, saturate=False)
    width = _component_width(args[0].type)
    if width == 0:
        return None
    if family == _PAIR:
        return _pair(opcode, values, width)
    result_width = _component_width(result_type)
    if result_width == 0:
        return None
    if family == _LINEAR:
        return linear.linear(opcode, result_type, args, values, width) if width == result_width else None
    if family == _REGROUP:
        if width % result_width and result_width % width:
            return None
        lanes = packing.regroup(lanes_of(values[0]), width, result_width)
        return lanes if result_type.op == op.TypeVector else lanes[0]
    if family == _PACK:
        return packing.pack(opcode, values[0])
    if family == _UNPACK:
        return packing.unpack(opcode, values[0], result_type.lanes)
    return _integer_dot(opcode, args, values, width, result_width)


def _component_width(of_type: Inst) -> int:
    return width_of((of_type.element if of_type.op == op.TypeMatrix else of_type).scalar)


def _lane(values: list[Value], operand: int, lane: int) -> int:
    """A scalar operand serves every component, and a missing one is 0."""
    if operand >= len(values):
        return 0
    value = values[operand]
    bits: int = value[lane] if isinstance(value, list) else value
    return bits


def _componentwise(
    opcode: int, result_type: Inst, args: list[Inst], values: list[Value], rounding: int, *, saturate: bool
) -> Value | None:
    width = width_of(args[0].type.scalar)
    result_width = width_of(result_type.scalar)
    if width == 0 or result_width == 0:
        return None
    if result_type.op != op.TypeVector:
        return _component(opcode, args, values, 0, width, result_width, rounding, saturate=saturate)
    return [
        _component(opcode, args, values, lane, width, result_width, rounding, saturate=saturate)
        for lane in range(result_type.lanes)
    ]


def _component(
    opcode: int, args: list[Inst], values: list[Value], lane: int, width: int, to: int, rounding: int, *, saturate: bool
) -> int:
    family = _FAMILY[opcode]
    a, b = _lane(values, 0, lane), _lane(values, 1, lane)
    if a < 0 or b < 0:
        return integers.despite_undefined(opcode, max(a, b), min(a, b), width)
    if family == _REAL_ARITHMETIC:
        return reals.arithmetic(opcode, a, b, width)
    if family == _INTEGER_ARITHMETIC:
        return integers.arithmetic(opcode, a, b, width)
    if family == _INTEGER_COMPARISON:
        return 1 if integers.compare(opcode, a, b, width) else 0
    if family == _REAL_COMPARISON:
        return 1 if reals.compare(opcode, a, b, width) else 0
    if family == _CONVERSION:
        return reals.convert(opcode, a, width, to, rounding, saturate=saturate)
    if family == _LOAD_EXPONENT:
        return reals.load_exponent(a, signed(b, args[1].type.scalar.width), width)
    c, d = _lane(values, 2, lane), _lane(values, 3, lane)
    if c < 0 or d < 0:
        return min(c, d)
    if family == _REAL_FUNCTION:
        return reals.function(opcode, a, b, c, width)
    if not integers.is_in_domain(opcode, b, c, d, width):
        return UNDEF
    return integers.function(opcode, a, b, c, d, width) & mask(to)


def _pair(opcode: int, values: list[Value], width: int) -> Value:
    firsts: list[int] = []
    seconds: list[int] = []
    for lane in range(len(lanes_of(values[0]))):
        a, b = _lane(values, 0, lane), _lane(values, 1, lane)
        if a < 0 or b < 0:
            first = second = min(a, b)
        elif opcode == glsl.ModfStruct or opcode == glsl.FrexpStruct:
            first, second = reals.split(opcode, a, width)
        else:
            first, second = integers.with_carry(opcode, a, b, width)
        firsts.append(first)
        seconds.append(second)
    return [firsts, seconds] if isinstance(values[0], list) else [firsts[0], seconds[0]]


def _integer_dot(opcode: int, args: list[Inst], values: list[Value], width: int, result_width: int) -> int:
    accumulator = _lane(values, 2, 0) if len(args) > 2 and not args[2].is_literal else 0
    undefined = first_undefined([values[0], values[1], accumulator])
    if undefined:
        return undefined
    field = width if args[0].type.op == op.TypeVector else 8
    left = packing.regroup(lanes_of(values[0]), width, field)
    right = packing.regroup(lanes_of(values[1]), width, field)
    return integers.dot(opcode, left, right, accumulator, field, result_width)
