"""Numbers as assembly writes them, both ways. A value is its bits throughout, so that every NaN keeps its payload.

A text means the same module here as in the Khronos assembler. So decimals of 32 and 64 bits are rounded once, to
nearest; narrower ones are the 32-bit value cut toward zero; and a hex float loses the digits that don't fit.
E8M0 and MXINT8 take only the values that they hold exactly.
"""

from __future__ import annotations

import math

from spirula._core.grammar import FPEncoding
from spirula._core.hints import Final, final

_DIGITS: Final = "0123456789"
_HEX_DIGITS: Final = "0123456789abcdefABCDEF"
_MAX_WIDTH: Final = 4096
_MAX_DECIMAL_DIGITS: Final = 1300  # enough for the widest integer, and less than int() refuses


@final
class NumberType:
    """An integer type, or a float type if it has `exponent_bits`. `name` is what a listing calls it."""

    def __init__(self, name: str, width: int, exponent_bits: int = 0, *, is_signed: bool = False) -> None:
        self.name = name
        self.width = width
        self.words = (width + 31) // 32
        self.is_signed = is_signed
        self.exponent_bits = exponent_bits
        self.fraction_bits = width - 1 - exponent_bits
        self.bias = (1 << exponent_bits) // 2 - 1

    def describe(self) -> str:
        if self.exponent_bits or self is _MXINT8:
            return f"{self.width}-bit float"
        return f"{self.width}-bit {'signed' if self.is_signed else 'unsigned'} integer"

    def lacks_infinity(self) -> bool:
        return self is _E4M3 or self.width < 8

    def largest_finite(self) -> int:
        if self is _E4M3:  # It has no infinity, and only one NaN.
            return 0x7E
        if self.width < 8:  # These have no NaN either.
            return (1 << (self.width - 1)) - 1
        return (((1 << self.exponent_bits) - 1) << self.fraction_bits) - 1

    def padded(self, bits: int) -> int:
        """The bits, filled up to whole words with the sign if the type is a signed integer."""
        if self.is_signed and bits >> (self.width - 1):
            return bits + (1 << 32 * self.words) - (1 << self.width)
        return bits


UINT32: Final = NumberType("uint", 32)
INT32: Final = NumberType("int", 32, is_signed=True)
FLOAT32: Final = NumberType("float", 32, 8)
_FLOAT64: Final = NumberType("double", 64, 11)
_E4M3: Final = NumberType("fp8e4m3", 8, 4)
_E8M0: Final = NumberType("fp8e8m0", 8, 8)  # a power of two, without a sign
_MXINT8: Final = NumberType("mxint8", 8)  # a number of 64ths, in two's complement
_IEEE: Final = -1
_FLOATS: Final[dict[tuple[int, int], NumberType]] = {
    (16, _IEEE): NumberType("half", 16, 5),
    (32, _IEEE): FLOAT32,
    (64, _IEEE): _FLOAT64,
    (16, FPEncoding.BFloat16KHR): NumberType("bfloat16", 16, 8),
    (8, FPEncoding.Float8E4M3EXT): _E4M3,
    (8, FPEncoding.Float8E5M2EXT): NumberType("fp8e5m2", 8, 5),
    (6, FPEncoding.Float6E2M3EXT): NumberType("fp6e2m3", 6, 2),
    (6, FPEncoding.Float6E3M2EXT): NumberType("fp6e3m2", 6, 3),
    (4, FPEncoding.Float4E2M1EXT): NumberType("fp4e2m1", 4, 2),
    (8, FPEncoding.Float8UnsignedE8M0EXT): _E8M0,
    (8, FPEncoding.MXInt8EXT): _MXINT8,
}
_INTEGER_NAMES: Final = {8: "char", 16: "short", 32: "int", 64: "long"}


def integer_type(operands: list[int]) -> NumberType | None:
    """The type that OpTypeInt declares with these words after its result, if it can have literals."""
    if len(operands) != 2 or not 0 < operands[0] <= _MAX_WIDTH:
        return None
    width, is_signed = operands[0], operands[1] != 0
    if width in _INTEGER_NAMES:
        return NumberType(("" if is_signed else "u") + _INTEGER_NAMES[width], width, is_signed=is_signed)
    return NumberType(f"{'i' if is_signed else 'u'}{width}", width, is_signed=is_signed)


def float_type(operands: list[int]) -> NumberType | None:
    """The same for OpTypeFloat."""
    return _FLOATS.get((operands[0], operands[1] if len(operands) > 1 else _IEEE)) if operands else None


def parse_unsigned(text: str) -> int:
    """A decimal, hex or octal number written as in C, or -1."""
    if len(text) == 1:
        return ord(text) - 0x30 if 0x30 <= ord(text) <= 0x39 else -1
    if not text or len(text) > _MAX_DECIMAL_DIGITS:
        return -1
    if not text.strip(_DIGITS):
        if text[0] != "0":
            return int(text)
        return -1 if "8" in text or "9" in text else int(text, 8)
    if len(text) > 2 and text.startswith(("0x", "0X")) and not text[2:].strip(_HEX_DIGITS):
        return int(text, 16)
    return -1


def parse_number(text: str, of_type: NumberType) -> int:
    """The bits of a literal. A ValueError's message goes on from the literal's text."""
    is_negative = text.startswith("-")
    digits = text[1:] if is_negative or text.startswith("+") else text
    if of_type is _E8M0 or of_type is _MXINT8:
        return _parse_exact(digits, of_type, is_negative=is_negative)
    if of_type.exponent_bits:
        bits = _parse_float(digits, of_type)
        return bits | 1 << (of_type.width - 1) if is_negative else bits
    value = parse_unsigned(digits)
    if value < 0:
        raise ValueError("is not an integer")
    limit = 1 << of_type.width
    if is_negative:
        fits = of_type.is_signed and value <= limit // 2
    else:  # Hex gives the bits themselves, the sign among them.
        fits = value < (limit // 2 if of_type.is_signed and not digits.startswith(("0x", "0X")) else limit)
    if not fits:
        raise ValueError(f"doesn't fit its type, {of_type.describe()}")
    return limit - value if is_negative and value else value


def _parse_exact(text: str, of_type: NumberType, *, is_negative: bool) -> int:
    significand, exponent = _split(_parse_float(text, _FLOAT64), _FLOAT64)
    size = math.ldexp(float(significand), min(exponent, 256))  # a larger one is as far out of range
    value = -size if is_negative else size
    if of_type is _MXINT8:
        if -2 <= value < 2 and value * 64 == int(value * 64):
            return int(value * 64) & 0xFF
        raise ValueError("is not a multiple of 1/64 from -2 to 1.984375, as MXInt8EXT needs")
    fraction, power = math.frexp(value)
    bits = power - 1 + of_type.bias
    if fraction == 0.5 and 0 <= bits <= 0xFF:  # The NaN is written as if its exponent were ordinary.
        return bits
    raise ValueError("is not a power of two from 0x1p-127 to 0x1p+127, as Float8UnsignedE8M0EXT needs")


def _parse_float(text: str, of_type: NumberType) -> int:
    return _parse_hex_float(text, of_type) if text.startswith(("0x", "0X")) else _parse_decimal(text, of_type)


def _parse_hex_float(text: str, of_type: NumberType) -> int:
    significand, _, power = text[2:].lower().partition("p")
    whole, _, fraction = significand.partition(".")
    power_digits = power[1:] if power.startswith(("+", "-")) else power
    digits = whole + fraction
    if not digits or digits.strip(_HEX_DIGITS) or not 0 < len(power_digits) < 20 or power_digits.strip(_DIGITS):
        raise ValueError("is not a hex float, such as 0x1.8p+3")
    bits = _toward_zero(int(digits, 16), int(power) - 4 * len(fraction), of_type)
    if bits < 1 << (of_type.width - 1):  # Infinity and the NaNs are written as if their exponent were ordinary.
        return bits
    if of_type.lacks_infinity():
        raise ValueError(f"doesn't fit its type, {of_type.describe()}")
    return of_type.largest_finite() + 1


def _parse_decimal(text: str, of_type: NumberType) -> int:
    try:
        value = -1.0 if text.strip("0123456789.eE+-") or text.startswith(("+", "-")) else float(text)
    except ValueError:
        value = -1.0
    if value < 0:
        raise ValueError("is not a float, such as 1.5, 2e-3, or 0x1p+128 for a 32-bit infinity")
    if math.isinf(value):
        bits = of_type.largest_finite() + 1
    elif of_type.width == 64:
        bits = _double_toward_zero(value, of_type)
    else:
        bits = _nearest_single(text, value)
        if of_type is not FLOAT32:
            single = _magnitude(bits, FLOAT32)
            is_past_range = of_type.lacks_infinity() and single > _magnitude(of_type.largest_finite(), of_type)
            bits = of_type.largest_finite() + 1 if is_past_range else _double_toward_zero(single, of_type)
    if bits > of_type.largest_finite():
        raise ValueError(f"doesn't fit its type, {of_type.describe()}")
    return bits


def _nearest_single(text: str, value: float) -> int:
    """`value` is the double nearest to `text`. Only if it lies halfway between two singles does the text decide."""
    below = _double_toward_zero(value, FLOAT32)
    if below > FLOAT32.largest_finite():
        return FLOAT32.largest_finite() + 1
    halfway = (_magnitude(below, FLOAT32) + _magnitude(below + 1, FLOAT32)) / 2
    if value != halfway:
        return below + int(value > halfway)
    from decimal import Decimal

    exact, tie = Decimal(text), Decimal.from_float(halfway)
    return below + (below & 1 if exact == tie else int(exact > tie))


def _double_toward_zero(value: float, of_type: NumberType) -> int:
    fraction, exponent = math.frexp(value)
    return _toward_zero(int(math.ldexp(fraction, 53)), exponent - 53, of_type)


def _toward_zero(significand: int, exponent: int, of_type: NumberType) -> int:
    """The bits of significand * 2 ** exponent. Past the type's range, the exponent field just goes on growing."""
    if not significand:
        return 0
    lowest = 1 - of_type.bias
    leading = max(significand.bit_length() - 1 + exponent, lowest)
    excess = leading - of_type.fraction_bits - exponent
    kept = significand >> min(excess, significand.bit_length()) if excess >= 0 else significand << -excess
    return ((leading - lowest) << of_type.fraction_bits) + kept


def _split(bits: int, of_type: NumberType) -> tuple[int, int]:
    """The significand and exponent of bits without a sign."""
    field = bits >> of_type.fraction_bits
    significand = bits - (max(field - 1, 0) << of_type.fraction_bits)
    return significand, max(field, 1) - of_type.bias - of_type.fraction_bits


def _magnitude(bits: int, of_type: NumberType) -> float:
    significand, exponent = _split(bits, of_type)
    return math.ldexp(float(significand), exponent)


def spell_number(bits: int, of_type: NumberType) -> str:
    if of_type is _E8M0:
        return f"0x1p{bits - of_type.bias:+d}"
    if of_type is _MXINT8:
        return _spell_hex("-", 256 - bits, -6) if bits >= 128 else _spell_hex("", bits, -6)
    sign_bit = 1 << (of_type.width - 1)
    if not of_type.exponent_bits:
        return str(bits - 2 * sign_bit if of_type.is_signed and bits >= sign_bit else bits)
    sign = "-" if bits >= sign_bit else ""
    bits &= sign_bit - 1
    is_ordinary = bits == 0 or 1 << of_type.fraction_bits <= bits <= of_type.largest_finite()
    if is_ordinary and of_type.width >= 32:
        return sign + format(_magnitude(bits, of_type), ".9g" if of_type.width == 32 else ".17g")
    significand, exponent = _split(bits, of_type)
    return _spell_hex(sign, significand, exponent)


def _spell_hex(sign: str, significand: int, exponent: int) -> str:
    if significand == 0:
        return sign + "0x0p+0"
    after_point = significand.bit_length() - 1
    fraction = format(significand << (-after_point % 4), "x")[1:].rstrip("0")
    return f"{sign}0x1{'.' if fraction else ''}{fraction}p{exponent + after_point:+d}"
