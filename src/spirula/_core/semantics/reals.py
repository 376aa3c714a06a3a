"""One component of each floating-point operation and conversion.

Where the specification lets the implementation choose, Round takes ties to even, FMin and FMax prefer a number to a
NaN, and Fma rounds once.
"""

from __future__ import annotations

import math

from spirula._core.grammar import FPRoundingMode, glsl, op
from spirula._core.hints import Final
from spirula._core.semantics import elementary
from spirula._core.semantics.floats import (
    NAN,
    divide,
    exponent_bias,
    flushed,
    from_exact,
    from_float,
    fused_multiply_add,
    is_finite,
    magnitude,
    maximum,
    minimum,
    round_whole,
    sign_bit,
    square_root,
    to_exact,
    to_float,
)
from spirula._core.semantics.integers import fitted
from spirula._core.semantics.values import UNDEF, mask, signed

DEFAULT_ROUNDING: Final = -1

ARITHMETIC: Final[list[int]] = [op.FAdd, op.FSub, op.FMul, op.FDiv, op.FRem, op.FMod, op.FNegate, op.VectorTimesScalar]
COMPARISONS: Final[list[int]] = [
    op.FOrdEqual, op.FOrdNotEqual, op.FOrdLessThan, op.FOrdGreaterThan, op.FOrdLessThanEqual, op.FOrdGreaterThanEqual,
    op.FUnordEqual, op.FUnordNotEqual, op.FUnordLessThan, op.FUnordGreaterThan, op.FUnordLessThanEqual,
    op.FUnordGreaterThanEqual, op.LessOrGreater, op.Ordered, op.Unordered, op.IsNan, op.IsInf, op.IsFinite,
    op.IsNormal, op.SignBitSet,
]  # fmt: skip
CONVERSIONS: Final = [
    op.ConvertFToU, op.ConvertFToS, op.ConvertSToF, op.ConvertUToF, op.UConvert, op.SConvert, op.FConvert,
    op.SatConvertSToU, op.SatConvertUToS, op.QuantizeToF16,
]  # fmt: skip
FUNCTIONS: Final[list[int]] = [
    glsl.Round, glsl.RoundEven, glsl.Trunc, glsl.Floor, glsl.Ceil, glsl.Fract, glsl.FAbs, glsl.FSign, glsl.Radians,
    glsl.Degrees, glsl.Sin, glsl.Cos, glsl.Tan, glsl.Asin, glsl.Acos, glsl.Atan, glsl.Sinh, glsl.Cosh, glsl.Tanh,
    glsl.Asinh, glsl.Acosh, glsl.Atanh, glsl.Atan2, glsl.Pow, glsl.Exp, glsl.Log, glsl.Exp2, glsl.Log2, glsl.Sqrt,
    glsl.InverseSqrt, glsl.FMin, glsl.FMax, glsl.FClamp, glsl.NMin, glsl.NMax, glsl.NClamp, glsl.FMix, glsl.Step,
    glsl.SmoothStep, glsl.Fma, op.FmaKHR,
]  # fmt: skip


def arithmetic(opcode: int, a: int, b: int, width: int) -> int:
    if opcode == op.FNegate:
        return a ^ sign_bit(width)
    x, y = to_float(a, width), to_float(b, width)
    if opcode == op.FMul or opcode == op.VectorTimesScalar:
        return from_float(x * y, width)
    if opcode == op.FAdd:
        return from_float(x + y, width)
    if opcode == op.FSub:
        return from_float(x - y, width)
    if opcode == op.FDiv:
        return from_float(divide(x, y), width)
    if y == 0.0:
        return UNDEF
    remainder = NAN if math.isinf(x) else math.fmod(x, y)  # which is exact everywhere
    if opcode == op.FMod:
        remainder += y if remainder != 0.0 and (remainder < 0.0) != (y < 0.0) else 0.0
    return from_float(remainder, width)


def compare(opcode: int, a: int, b: int, width: int) -> bool:
    x, y = to_float(a, width), to_float(b, width)
    if opcode == op.FOrdLessThan or opcode == op.FUnordGreaterThanEqual:
        return (x < y) == (opcode == op.FOrdLessThan)
    if opcode == op.FOrdGreaterThan or opcode == op.FUnordLessThanEqual:
        return (x > y) == (opcode == op.FOrdGreaterThan)
    if opcode == op.FOrdLessThanEqual or opcode == op.FUnordGreaterThan:
        return (x <= y) == (opcode == op.FOrdLessThanEqual)
    if opcode == op.FOrdGreaterThanEqual or opcode == op.FUnordLessThan:
        return (x >= y) == (opcode == op.FOrdGreaterThanEqual)
    if opcode == op.FOrdEqual or opcode == op.FUnordNotEqual:
        return (x == y) == (opcode == op.FOrdEqual)
    if opcode == op.FOrdNotEqual or opcode == op.LessOrGreater or opcode == op.FUnordEqual:
        return (x < y or x > y) != (opcode == op.FUnordEqual)
    if opcode == op.IsInf:
        return math.isinf(x)
    if opcode == op.IsFinite:
        return is_finite(a, width)
    if opcode == op.IsNormal:
        return is_finite(a, width) and magnitude(flushed(a, width), width) != 0
    if opcode == op.SignBitSet:
        return a >= sign_bit(width)
    return (math.isnan(x) or math.isnan(y)) != (opcode == op.Ordered)


def convert(opcode: int, a: int, width: int, result_width: int, rounding: int, *, saturate: bool) -> int:
    if opcode == op.ConvertFToS or opcode == op.ConvertFToU:
        whole = round_whole(to_float(a, width), FPRoundingMode.RTZ if rounding == DEFAULT_ROUNDING else rounding)
        if math.isnan(whole):
            return 0 if saturate else UNDEF
        return fitted(
            int(maximum(-1e30, minimum(whole, 1e30))),
            result_width,
            is_signed=opcode == op.ConvertFToS,
            saturate=saturate,
        )
    mode = FPRoundingMode.RTE if rounding == DEFAULT_ROUNDING else rounding
    if opcode == op.ConvertSToF or opcode == op.ConvertUToF:
        return from_exact(signed(a, width) if opcode == op.ConvertSToF else a, 0, result_width, mode)
    if opcode == op.FConvert:
        if mode == FPRoundingMode.RTE or not is_finite(a, width) or magnitude(a, width) == 0:
            return from_float(to_float(a, width), result_width)
        numerator, exponent = to_exact(a, width)
        return from_exact(numerator, exponent, result_width, mode)
    if opcode == op.QuantizeToF16:
        return from_float(to_float(flushed(from_float(to_float(a, width), 16), 16), 16), width)
    number = signed(a, width) if opcode == op.SConvert or opcode == op.SatConvertSToU else a
    if saturate or opcode == op.SatConvertSToU or opcode == op.SatConvertUToS:
        return fitted(
            number, result_width, is_signed=opcode == op.SConvert or opcode == op.SatConvertUToS, saturate=True
        )
    return number & mask(result_width)


def function(opcode: int, a: int, b: int, c: int, width: int) -> int:
    if opcode == glsl.FAbs:
        return magnitude(a, width)
    if opcode == glsl.Fma or opcode == op.FmaKHR:
        return fused_multiply_add(a, b, c, width)
    x, y = to_float(a, width), to_float(b, width)
    if opcode == glsl.FMax or opcode == glsl.NMax:
        return from_float(maximum(x, y), width)
    if opcode == glsl.FMin or opcode == glsl.NMin:
        return from_float(minimum(x, y), width)
    if opcode == glsl.FClamp or opcode == glsl.NClamp:
        highest = to_float(c, width)
        return UNDEF if y > highest else from_float(minimum(maximum(x, y), highest), width)
    if opcode == glsl.FMix:
        weight = to_float(c, width)
        return from_float(x * (1.0 - weight) + y * weight, width)
    if opcode == glsl.Pow:
        return UNDEF if x < 0.0 or (x == 0.0 and y <= 0.0) else from_float(elementary.power(abs(x), y), width)
    if opcode == glsl.Step:
        return from_float(0.0 if y < x else 1.0, width)
    if opcode == glsl.SmoothStep:
        t = minimum(maximum(divide(to_float(c, width) - x, y - x), 0.0), 1.0)
        return UNDEF if x >= y else from_float(t * t * (3.0 - 2.0 * t), width)
    if opcode == glsl.Atan2:
        return UNDEF if x == 0.0 and y == 0.0 else from_float(elementary.atan2(x, y), width)
    return from_float(_unary(opcode, x), width)


def _unary(opcode: int, x: float) -> float:
    if opcode == glsl.Sqrt:
        return square_root(x)
    if opcode == glsl.InverseSqrt:
        return divide(1.0, square_root(x))
    if opcode == glsl.Floor:
        return round_whole(x, FPRoundingMode.RTN)
    if opcode == glsl.Fract:
        return x - round_whole(x, FPRoundingMode.RTN)
    if opcode == glsl.Ceil:
        return round_whole(x, FPRoundingMode.RTP)
    if opcode == glsl.Trunc:
        return round_whole(x, FPRoundingMode.RTZ)
    if opcode == glsl.Round or opcode == glsl.RoundEven:
        return round_whole(x, FPRoundingMode.RTE)
    if opcode == glsl.FSign:
        return 1.0 if x > 0.0 else -1.0 if x < 0.0 else 0.0
    if opcode == glsl.Radians:
        return x * (elementary.PI / 180.0)
    if opcode == glsl.Degrees:
        return x * (180.0 / elementary.PI)
    return _transcendental(opcode, x)


def _transcendental(opcode: int, x: float) -> float:
    if opcode == glsl.Sin:
        return elementary.sin(x)
    if opcode == glsl.Cos:
        return elementary.cos(x)
    if opcode == glsl.Exp:
        return elementary.exp(x)
    if opcode == glsl.Exp2:
        return elementary.exp2(x)
    if opcode == glsl.Log:
        return elementary.log(x)
    if opcode == glsl.Log2:
        return elementary.log2(x)
    if opcode == glsl.Tan:
        return elementary.tan(x)
    if opcode == glsl.Asin:
        return elementary.asin(x)
    if opcode == glsl.Acos:
        return elementary.acos(x)
    if opcode == glsl.Atan:
        return elementary.atan(x)
    if opcode == glsl.Sinh:
        return elementary.sinh(x)
    if opcode == glsl.Cosh:
        return elementary.cosh(x)
    if opcode == glsl.Tanh:
        return elementary.tanh(x)
    if opcode == glsl.Asinh:
        return elementary.asinh(x)
    return elementary.acosh(x) if opcode == glsl.Acosh else elementary.atanh(x)


def load_exponent(a: int, exponent: int, width: int) -> int:
    if exponent > exponent_bias(width) + 1:
        return UNDEF
    if not is_finite(a, width) or magnitude(a, width) == 0:
        return from_float(to_float(a, width), width)
    numerator, own_exponent = to_exact(a, width)
    bits = from_exact(numerator, own_exponent + exponent, width)
    return bits if is_finite(bits, width) else UNDEF


def split(opcode: int, a: int, width: int) -> tuple[int, int]:
    """The two members of ModfStruct or FrexpStruct."""
    x = to_float(a, width)
    if opcode == glsl.ModfStruct:
        whole = round_whole(x, FPRoundingMode.RTZ)
        return from_float(math.copysign(0.0 if math.isinf(x) else x - whole, x), width), from_float(whole, width)
    if not is_finite(a, width):
        return UNDEF, UNDEF
    fraction, exponent = math.frexp(x)
    return from_float(fraction, width), exponent & mask(32)
