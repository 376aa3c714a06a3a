"""Transcendental functions on doubles, from additions, multiplications, divisions and square roots alone.

IEEE fixes each of those steps, so every platform gives the same bits, which its libm would not. The error is a few
units in a double's last place: GLSL.std.450 has these functions only at 16 and 32 bits, where that all but never shows.
"""

from __future__ import annotations

import math

from spirula._core.grammar import FPRoundingMode
from spirula._core.hints import Final
from spirula._core.semantics.floats import INFINITY, NAN, divide, round_whole, square_root

PI: Final = 3.141592653589793
_LN2: Final = 0.6931471805599453
_LN2_HIGH: Final = 0.6931471803691238  # its low bits are zero, so small multiples are exact
_LN2_LOW: Final = 1.9082149292705877e-10
_ROOT_HALF: Final = 0.7071067811865476
_HALF_PI_HIGH: Final = 1.5707963267341256  # likewise 33 bits
_HALF_PI_MIDDLE: Final = 6.077100506303966e-11
_HALF_PI_LOW: Final = 2.0222662487959506e-21
_PI_BITS: Final = 256
_HALF_PI_FIXED: Final = 0x1921FB54442D18469898CC51701B839A252049C1114CF98E804177D4C76273644  # pi/2 * 2^256
_HUGE: Final = 1e150  # its square is still finite


def _exp_minus_one_near_zero(x: float) -> float:
    total = 0.0
    for term in range(16, 0, -1):
        total = (total + 1.0) * x / float(term)
    return total


def _scaled_exp(x: float, power: float) -> float:
    if power > 1023.0:
        return INFINITY
    return math.ldexp(1.0 + _exp_minus_one_near_zero(x), int(power))


def exp(x: float) -> float:
    if not abs(x) < 800.0:
        return 0.0 if x < 0.0 else x * INFINITY
    power = round_whole(x / _LN2, FPRoundingMode.RTE)
    return _scaled_exp((x - power * _LN2_HIGH) - power * _LN2_LOW, power)


def exp2(x: float) -> float:
    if not abs(x) < 1200.0:
        return 0.0 if x < 0.0 else x * INFINITY
    power = round_whole(x, FPRoundingMode.RTE)
    return _scaled_exp((x - power) * _LN2, power)


def _exp_minus_one(x: float) -> float:
    return _exp_minus_one_near_zero(x) if abs(x) < 0.4 else exp(x) - 1.0


def _odd_series(x: float, square: float) -> float:
    """x (1 + s/3 + s^2/5 + ...): atanh for s = x^2 and atan for s = -x^2, while |x| < 0.2."""
    total = 0.0
    for term in range(25, 0, -2):
        total = total * square + 1.0 / float(term)
    return x * total


def _split_log(x: float) -> tuple[float, float]:
    """e and ln(m) for x = m 2^e, with m near 1."""
    if not 0.0 < x < INFINITY:
        return 0.0, -INFINITY if x == 0.0 else x if x > 0.0 else NAN
    fraction, exponent = math.frexp(x)
    if fraction < _ROOT_HALF:
        fraction *= 2.0
        exponent -= 1
    ratio = (fraction - 1.0) / (fraction + 1.0)
    return float(exponent), 2.0 * _odd_series(ratio, ratio * ratio)


def log(x: float) -> float:
    exponent, rest = _split_log(x)
    return exponent * _LN2 + rest


def log2(x: float) -> float:
    exponent, rest = _split_log(x)
    return exponent + rest / _LN2


def _log_one_plus(x: float) -> float:
    if not abs(x) < 0.25:
        return log(1.0 + x)
    ratio = x / (2.0 + x)
    return 2.0 * _odd_series(ratio, ratio * ratio)


def power(x: float, y: float) -> float:
    """For x >= 0."""
    if x == 1.0 or y == 0.0:
        return 1.0
    if 0.0 < y <= 16.0 and y == float(int(y)):
        # These can be exactly halfway between two floats, where the least error would decide the rounding.
        product = x
        for _ in range(int(y) - 1):
            product *= x
        return product
    return exp2(y * log2(x))


def _quarter_turns(x: float) -> tuple[int, float]:
    """n mod 4 and r for x = n pi/2 + r, with |r| about pi/4 at most."""
    if abs(x) < 1e5:
        turns = round_whole(x / (PI / 2.0), FPRoundingMode.RTE)
        return int(turns) & 3, ((x - turns * _HALF_PI_HIGH) - turns * _HALF_PI_MIDDLE) - turns * _HALF_PI_LOW
    numerator, denominator = x.as_integer_ratio()
    half = _HALF_PI_FIXED >> 1
    count, rest = divmod((numerator << _PI_BITS) // denominator + half, _HALF_PI_FIXED)
    return count & 3, math.ldexp(float(rest - half), -_PI_BITS)


def _sine(x: float, extra_turns: int) -> float:
    if math.isinf(x) or math.isnan(x):
        return NAN
    turns, rest = _quarter_turns(x)
    turns += extra_turns
    total = 1.0
    for term in range(19 - (turns & 1), 1, -2):
        total = 1.0 - total * rest * rest / float(term * (term - 1))
    if turns & 1 == 0:
        total *= rest
    return -total if turns & 2 else total


def sin(x: float) -> float:
    return x if x == 0.0 else _sine(x, 0)


def cos(x: float) -> float:
    return _sine(x, 1)


def tan(x: float) -> float:
    return divide(sin(x), cos(x))


def atan(x: float) -> float:
    size = abs(x)
    small = 1.0 / size if size > 1.0 else size
    for _ in range(2):  # each round halves the angle
        small = small / (1.0 + square_root(1.0 + small * small))
    angle = 4.0 * _odd_series(small, -small * small)
    return math.copysign(PI / 2.0 - angle if size > 1.0 else angle, x)


def atan2(y: float, x: float) -> float:
    angle = PI / 4.0 if math.isinf(x) and math.isinf(y) else atan(divide(abs(y), abs(x)))
    return math.copysign(PI - angle if x < 0.0 else angle, y)


def asin(x: float) -> float:
    return atan2(x, square_root((1.0 - x) * (1.0 + x)))


def acos(x: float) -> float:
    return atan2(square_root((1.0 - x) * (1.0 + x)), x)


def sinh(x: float) -> float:
    return math.copysign((_exp_minus_one(abs(x)) - _exp_minus_one(-abs(x))) / 2.0, x)


def cosh(x: float) -> float:
    return (exp(x) + exp(-x)) / 2.0


def tanh(x: float) -> float:
    shrunk = _exp_minus_one(-2.0 * abs(x))
    return math.copysign(shrunk / (shrunk + 2.0), x)


def asinh(x: float) -> float:
    size = abs(x)
    if size > _HUGE:
        return math.copysign(log(size) + _LN2, x)
    return math.copysign(_log_one_plus(size + size * size / (1.0 + square_root(1.0 + size * size))), x)


def acosh(x: float) -> float:
    if x > _HUGE:
        return log(x) + _LN2
    return _log_one_plus(x - 1.0 + square_root((x - 1.0) * (x + 1.0))) if x >= 1.0 else NAN


def atanh(x: float) -> float:
    size = abs(x)
    return math.copysign(_log_one_plus(divide(2.0 * size, 1.0 - size)) / 2.0, x) if size <= 1.0 else NAN
