"""IEEE floats of 16, 32 and 64 bits, between their bits and Python's doubles.

A double holds every narrower float exactly, and has enough digits that adding, subtracting, multiplying, dividing or
taking a root in it and then rounding gives the correctly rounded narrow result. Every NaN that an operation makes is
the positive quiet one.
"""

from __future__ import annotations

import math

from spirula._core.grammar import FPRoundingMode
from spirula._core.hints import Final

INFINITY: Final = math.inf
NAN: Final = math.nan
_WHOLE_FROM: Final = 4503599627370496.0  # 2^52: adding it to a smaller number rounds that to a whole one
_POWER_BIAS: Final = 160
_POWERS_OF_TWO: Final = [math.ldexp(1.0, exponent) for exponent in range(-_POWER_BIAS, _POWER_BIAS)]


def fraction_bits(width: int) -> int:
    return 23 if width == 32 else 10 if width == 16 else 52


def exponent_bias(width: int) -> int:
    return 127 if width == 32 else 15 if width == 16 else 1023


def sign_bit(width: int) -> int:
    return 1 << (width - 1)


def infinity_bits(width: int) -> int:
    return (2 * exponent_bias(width) + 1) << fraction_bits(width)


def nan_bits(width: int) -> int:
    return infinity_bits(width) | 1 << (fraction_bits(width) - 1)


def magnitude(bits: int, width: int) -> int:
    return bits & (sign_bit(width) - 1)


def is_finite(bits: int, width: int) -> bool:
    return magnitude(bits, width) < infinity_bits(width)


def is_nan(bits: int, width: int) -> bool:
    return magnitude(bits, width) > infinity_bits(width)


def flushed(bits: int, width: int) -> int:
    """A denormal as the zero of its sign; any other float as it is."""
    return bits if magnitude(bits, width) >> fraction_bits(width) else bits & sign_bit(width)


def to_float(bits: int, width: int) -> float:
    if width == 64:
        import struct  # Few shaders have doubles, and the others start sooner.

        wide: float = struct.unpack("<d", bits.to_bytes(8, "little"))[0]
        return wide
    digits = fraction_bits(width)
    bias = exponent_bias(width)
    exponent = magnitude(bits, width) >> digits
    fraction = bits & ((1 << digits) - 1)
    if exponent == 0:
        number = float(fraction) * _POWERS_OF_TWO[_POWER_BIAS + 1 - bias - digits]
    elif exponent <= 2 * bias:
        number = float(fraction + (1 << digits)) * _POWERS_OF_TWO[_POWER_BIAS + exponent - bias - digits]
    else:
        number = NAN if fraction else INFINITY
    return -number if bits >> (width - 1) else number


def from_float(number: float, width: int) -> int:
    """The bits of the nearest float, ties to even."""
    if math.isnan(number):
        return nan_bits(width)
    if width == 64:
        import struct

        return int.from_bytes(struct.pack("<d", number), "little")
    sign = sign_bit(width) if math.copysign(1.0, number) < 0.0 else 0
    size = abs(number)
    bias = exponent_bias(width)
    if size >= _POWERS_OF_TWO[_POWER_BIAS + bias + 1]:
        return sign | infinity_bits(width)
    exponent = 1 - bias
    if size > _POWERS_OF_TWO[_POWER_BIAS + exponent]:
        exponent = math.frexp(size)[1] - 1
    digits = fraction_bits(width)
    scaled = size * _POWERS_OF_TWO[_POWER_BIAS + digits - exponent]
    # The leading one lands in the exponent field, and so does a carry out of the rounding.
    return sign | (((exponent + bias - 1) << digits) + int((scaled + _WHOLE_FROM) - _WHOLE_FROM))


def from_exact(numerator: int, exponent: int, width: int, mode: int = FPRoundingMode.RTE) -> int:
    """The bits of numerator * 2^exponent, rounded once."""
    if numerator == 0:
        return 0
    negative = numerator < 0
    size = abs(numerator)
    digits = fraction_bits(width)
    bias = exponent_bias(width)
    leading = max(size.bit_length() - 1 + exponent, 1 - bias)
    dropped = min(leading - digits - exponent, size.bit_length() + 2)
    outward = mode == (FPRoundingMode.RTN if negative else FPRoundingMode.RTP)
    if dropped <= 0:
        kept = size << -dropped
    else:
        kept = size >> dropped
        rest = size - (kept << dropped)
        if mode == FPRoundingMode.RTE:
            kept += 1 if rest + (kept & 1) > 1 << (dropped - 1) else 0
        elif outward and rest:
            kept += 1
    limit = infinity_bits(width) - (0 if outward or mode == FPRoundingMode.RTE else 1)
    return min(((leading + bias - 1) << digits) + kept, limit) | (sign_bit(width) if negative else 0)


def from_ratio(numerator: int, denominator: int, width: int) -> int:
    """The bits of the float nearest to a fraction with a positive denominator."""
    shift = max(0, 66 + denominator.bit_length() - numerator.bit_length())
    quotient, remainder = divmod(abs(numerator) << shift, denominator)
    sticky = quotient | (1 if remainder else 0)
    return from_exact(-sticky if numerator < 0 else sticky, -shift, width)


def to_exact(bits: int, width: int) -> tuple[int, int]:
    """A finite float as n and e of n * 2^e."""
    digits = fraction_bits(width)
    exponent = magnitude(bits, width) >> digits
    size = bits & ((1 << digits) - 1) | (1 << digits if exponent else 0)
    return -size if bits >> (width - 1) else size, max(exponent, 1) - exponent_bias(width) - digits


def fused_multiply_add(a: int, b: int, c: int, width: int) -> int:
    if not (is_finite(a, width) and is_finite(b, width)):
        return from_float(to_float(a, width) * to_float(b, width) + to_float(c, width), width)
    if not is_finite(c, width):
        return nan_bits(width) if is_nan(c, width) else c
    left, left_exponent = to_exact(a, width)
    right, right_exponent = to_exact(b, width)
    addend, addend_exponent = to_exact(c, width)
    if addend == 0 and left * right == 0:
        return (a ^ b) & c & sign_bit(width)
    product_exponent = left_exponent + right_exponent
    lowest = min(product_exponent, addend_exponent)
    total = (left * right << (product_exponent - lowest)) + (addend << (addend_exponent - lowest))
    return from_exact(total, lowest, width)


def divide(x: float, y: float) -> float:
    """IEEE division, where Python's would raise."""
    if y != 0.0:
        return x / y
    return NAN if x == 0.0 or math.isnan(x) else math.copysign(INFINITY, x) * math.copysign(1.0, y)


def square_root(x: float) -> float:
    return math.sqrt(x) if x >= 0.0 else NAN


def round_whole(x: float, mode: int) -> float:
    """A whole number next to x, with x's sign even if it is zero."""
    size = abs(x)
    if not size < _WHOLE_FROM:
        return x
    whole = (size + _WHOLE_FROM) - _WHOLE_FROM
    if mode == (FPRoundingMode.RTN if x < 0.0 else FPRoundingMode.RTP):
        whole += 1.0 if whole < size else 0.0
    elif mode != FPRoundingMode.RTE and whole > size:
        whole -= 1.0
    return math.copysign(whole, x)


def minimum(x: float, y: float) -> float:
    """-0 is less than +0, and a NaN loses to a number."""
    return y if y < x or math.isnan(x) or (x == y and math.copysign(1.0, y) < 0.0) else x


def maximum(x: float, y: float) -> float:
    return -minimum(-x, -y)
