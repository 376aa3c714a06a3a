"""Where a float result depends on more than the operands: on the entry point's modes, or on the device."""

from __future__ import annotations

from spirula._core.grammar import ExecutionMode, FPRoundingMode, glsl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics import linear, packing, reals
from spirula._core.semantics.floats import flushed, from_float, is_finite, sign_bit, to_exact, to_float
from spirula._core.semantics.operations import evaluate_operation
from spirula._core.semantics.values import Value, is_defined, lanes_of, signed, width_of

FLOAT_OPERATIONS: Final[OpSet] = OpSet(
    *reals.ARITHMETIC, *reals.COMPARISONS, *reals.FUNCTIONS, *linear.OPERATIONS, *packing.PACKS, *packing.UNPACKS,
    op.ConvertFToU, op.ConvertFToS, op.ConvertSToF, op.ConvertUToF, op.FConvert, op.QuantizeToF16, glsl.Ldexp,
    glsl.ModfStruct, glsl.FrexpStruct,
)  # fmt: skip
# These work on halves, though none of their types has 16 bits.
HIDDEN_HALVES: Final[OpSet] = OpSet(op.QuantizeToF16, glsl.PackHalf2x16, glsl.UnpackHalf2x16)
TO_FLOAT: Final[OpSet] = OpSet(op.FConvert, op.ConvertSToF, op.ConvertUToF)
_HAVE_ONE_RESULT: Final = OpSet(
    *reals.COMPARISONS, op.FNegate, op.ConvertFToU, op.ConvertFToS, glsl.FAbs, glsl.FSign, glsl.Floor, glsl.Ceil,
    glsl.Trunc, glsl.RoundEven, glsl.FMin, glsl.FMax, glsl.FClamp, glsl.NMin, glsl.NMax, glsl.NClamp, glsl.Step,
    glsl.UnpackHalf2x16,
)  # fmt: skip
# Every device gives the true result of these, if the type can hold it. A quotient may be a few places off even then.
_CORRECTLY_ROUNDED: Final = OpSet(
    op.FAdd, op.FSub, op.FMul, op.VectorTimesScalar, op.FConvert, op.ConvertSToF, op.ConvertUToF, op.QuantizeToF16
)
_OF_ELEMENTS: Final = OpSet(
    op.TypeVector, op.TypeMatrix, op.TypeVectorIdEXT, op.TypeCooperativeMatrixKHR, op.TypeCooperativeMatrixNV
)
_UNIT: Final = 1074  # every finite float is a whole multiple of 2^-1074


def component_type(of_type: Inst) -> Inst:
    """The scalar in any kind of vector or matrix; any other type itself."""
    while of_type.op in _OF_ELEMENTS:
        of_type = of_type.element
    return of_type


def float_width(of_type: Inst) -> int:
    """The bits in a component that is an IEEE float, or else 0."""
    scalar = component_type(of_type)
    return width_of(scalar) if scalar.op == op.TypeFloat else 0


def _widths_under(modes: list[Inst], kind: int) -> list[int]:
    """A mode may name any number, and one that no IEEE float has applies to nothing."""
    widths = [mode.mode_operands[0].value for mode in modes if mode.mode_kind == kind]
    return [width for width in widths if width in (16, 32, 64)]


@final
class Rounding:
    """The widths at which these execution modes flush denormals, and round toward zero."""

    def __init__(self, modes: list[Inst]) -> None:
        self.flushes = _widths_under(modes, ExecutionMode.DenormFlushToZero)
        self.truncates = _widths_under(modes, ExecutionMode.RoundingModeRTZ)

    def evaluate(self, opcode: int, result_type: Inst, args: list[Inst], values: list[Value]) -> Value | None:
        """`evaluate_operation` under the modes. It is None for arithmetic that would have to round toward zero."""
        if opcode not in FLOAT_OPERATIONS or not (self.flushes or self.truncates):
            return evaluate_operation(opcode, result_type, args, values)
        operands = [self._flushed(values[index], float_width(args[index].type)) for index in range(len(values))]
        if opcode == glsl.UnpackHalf2x16:
            operands = [self._flushed_halves(operands[0])]
        result = evaluate_operation(opcode, result_type, args, operands)
        if result is None or opcode == glsl.PackHalf2x16:
            return None if result is None else self._flushed_halves(result)
        width = float_width(result_type)
        if width in self.truncates and opcode in TO_FLOAT:
            result = _toward_zero(opcode, operands[0], width_of(args[0].type.scalar), width)
        elif width in self.truncates and opcode not in _HAVE_ONE_RESULT and opcode != op.QuantizeToF16:
            return result if is_exact(opcode, result_type, args, operands, result) else None
        return self._flushed(result, width)

    def _flushed(self, value: Value, width: int) -> Value:
        if isinstance(value, list):
            return [self._flushed(part, width) for part in value]
        return flushed(value, width) if width in self.flushes and value >= 0 else value

    def _flushed_halves(self, word: int) -> int:
        return packing.regroup(self._flushed(packing.regroup([word], 32, 16), 16), 16, 32)[0]


def _toward_zero(opcode: int, value: Value, width: int, result_width: int) -> Value:
    if isinstance(value, list):
        return [_toward_zero(opcode, part, width, result_width) for part in value]
    return value if value < 0 else reals.convert(opcode, value, width, result_width, FPRoundingMode.RTZ, saturate=False)


def is_exact(opcode: int, result_type: Inst, args: list[Inst], values: list[Value], result: Value) -> bool:
    """Whether every device gives this very result, under any modes, and whatever it fuses the operation with."""
    if opcode not in FLOAT_OPERATIONS:
        return True
    if (opcode not in _HAVE_ONE_RESULT and opcode not in _CORRECTLY_ROUNDED) or not is_defined([*values, result]):
        return False
    floats = _floats_among(result_type, args, values, result)
    if opcode == glsl.UnpackHalf2x16:
        floats += [(half, 16) for half in packing.regroup([values[0]], 32, 16)]
    if not all(_is_ordinary(bits, width) for bits, width in floats):
        return False
    if opcode in _HAVE_ONE_RESULT:
        return True
    left, right = (
        _multiples(opcode, args[0].type, values[0]),
        _multiples(opcode, args[len(values) - 1].type, values[-1]),
    )
    for lane, found in enumerate(_multiples(opcode, result_type, result)):
        if found != _true_result(opcode, left[lane], right[lane % len(right)]):
            return False
    return True


def fits_halves(result_type: Inst, args: list[Inst], values: list[Value], result: Value) -> bool:
    """Whether an exact operation is still exact on a device that takes RelaxedPrecision at its word."""
    for bits, width in _floats_among(result_type, args, values, result):
        half = from_float(to_float(bits, width), 16)
        if not _is_ordinary(half, 16) or to_float(half, 16) != to_float(bits, width):
            return False
    return True


def _floats_among(result_type: Inst, args: list[Inst], values: list[Value], result: Value) -> list[tuple[int, int]]:
    typed = [(result, result_type)] + [(values[index], args[index].type) for index in range(len(values))]
    return [
        (bits, float_width(of_type)) for value, of_type in typed if float_width(of_type) for bits in lanes_of(value)
    ]


def _is_ordinary(bits: int, width: int) -> bool:
    """A device may flush a denormal, drop a zero's sign, and assume that it meets no infinity or NaN."""
    return is_finite(bits, width) and flushed(bits, width) == bits and bits != sign_bit(width)


def _multiples(opcode: int, of_type: Inst, value: Value) -> list[int]:
    """Each component as a multiple of 2^-_UNIT."""
    width = of_type.scalar.width
    if of_type.scalar.op == op.TypeInt:
        return [(signed(bits, width) if opcode == op.ConvertSToF else bits) << _UNIT for bits in lanes_of(value)]
    exact = [to_exact(bits, width) for bits in lanes_of(value)]
    return [numerator << (exponent + _UNIT) for numerator, exponent in exact]


def _true_result(opcode: int, left: int, right: int) -> int | None:
    if opcode == op.FMul or opcode == op.VectorTimesScalar:
        product = left * right
        return product >> _UNIT if product >> _UNIT << _UNIT == product else None
    return left + right if opcode == op.FAdd else left - right if opcode == op.FSub else left
