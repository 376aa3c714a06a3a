"""One component of each integer and boolean operation. The opcode decides signedness, never the type."""

from __future__ import annotations

from spirula._core.grammar import glsl, op
from spirula._core.hints import Final
from spirula._core.semantics.values import UNDEF, mask, signed

ARITHMETIC: Final = [
    op.IAdd, op.ISub, op.IMul, op.SNegate, op.UDiv, op.UMod, op.SDiv, op.SRem, op.SMod, op.Not, op.BitwiseAnd,
    op.BitwiseOr, op.BitwiseXor, op.ShiftLeftLogical, op.ShiftRightLogical, op.ShiftRightArithmetic, op.LogicalAnd,
    op.LogicalOr, op.LogicalNot,
]  # fmt: skip
COMPARISONS: Final = [
    op.IEqual, op.INotEqual, op.LogicalEqual, op.LogicalNotEqual, op.ULessThan, op.ULessThanEqual, op.UGreaterThan,
    op.UGreaterThanEqual, op.SLessThan, op.SLessThanEqual, op.SGreaterThan, op.SGreaterThanEqual,
]  # fmt: skip
FUNCTIONS: Final = [
    op.BitCount, op.BitReverse, op.BitFieldUExtract, op.BitFieldSExtract, op.BitFieldInsert, glsl.SAbs, glsl.SSign,
    glsl.UMin, glsl.UMax, glsl.SMin, glsl.SMax, glsl.UClamp, glsl.SClamp, glsl.FindILsb, glsl.FindUMsb, glsl.FindSMsb,
]  # fmt: skip


def arithmetic(opcode: int, a: int, b: int, width: int) -> int:
    if opcode == op.IAdd:
        return (a + b) & mask(width)
    if opcode == op.IMul:
        return (a * b) & mask(width)
    if opcode == op.ISub:
        return (a - b) & mask(width)
    if opcode == op.BitwiseAnd or opcode == op.LogicalAnd:
        return a & b
    if opcode == op.BitwiseOr or opcode == op.LogicalOr:
        return a | b
    if opcode == op.BitwiseXor:
        return a ^ b
    if opcode == op.Not or opcode == op.LogicalNot:
        return a ^ mask(width)
    if opcode == op.SNegate:
        return -a & mask(width)
    if opcode == op.ShiftLeftLogical:
        return (a << b) & mask(width) if b < width else UNDEF
    if opcode == op.ShiftRightLogical:
        return a >> b if b < width else UNDEF
    if opcode == op.ShiftRightArithmetic:
        return (signed(a, width) >> b) & mask(width) if b < width else UNDEF
    return _divide(opcode, a, b, width) if b else UNDEF


def _divide(opcode: int, a: int, b: int, width: int) -> int:
    if opcode == op.UDiv:
        return a // b
    if opcode == op.UMod:
        return a % b
    x, y = signed(a, width), signed(b, width)
    if y == -1 and a == 1 << (width - 1):
        return UNDEF
    if opcode == op.SMod:
        return (x % y) & mask(width)
    quotient = abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)
    return (quotient if opcode == op.SDiv else x - quotient * y) & mask(width)


def despite_undefined(opcode: int, known: int, undefined: int, width: int) -> int:
    """The result if one operand decides it whatever the other is, as in `false && x`; else `undefined`."""
    if opcode == op.LogicalAnd or opcode == op.BitwiseAnd or opcode == op.IMul:
        return 0 if known == 0 else undefined
    if opcode == op.LogicalOr or opcode == op.BitwiseOr:
        return known if known == mask(width) else undefined
    return undefined


def compare(opcode: int, a: int, b: int, width: int) -> bool:
    if opcode == op.IEqual or opcode == op.LogicalEqual:
        return a == b
    if opcode == op.INotEqual or opcode == op.LogicalNotEqual:
        return a != b
    if opcode == op.ULessThan:
        return a < b
    if opcode == op.ULessThanEqual:
        return a <= b
    if opcode == op.UGreaterThan:
        return a > b
    if opcode == op.UGreaterThanEqual:
        return a >= b
    x, y = signed(a, width), signed(b, width)
    if opcode == op.SLessThan:
        return x < y
    if opcode == op.SLessThanEqual:
        return x <= y
    return x > y if opcode == op.SGreaterThan else x >= y


def function(opcode: int, a: int, b: int, c: int, d: int, width: int) -> int:
    """The result may be negative, so the caller masks it. `is_in_domain` must hold."""
    if opcode == glsl.UMin:
        return min(a, b)
    if opcode == glsl.UMax:
        return max(a, b)
    if opcode == glsl.UClamp:
        return min(max(a, b), c)
    if opcode == op.BitFieldUExtract:
        return (a >> b) & mask(c)
    if opcode == op.BitFieldSExtract:
        return signed((a >> b) & mask(c), c) if c else 0
    if opcode == op.BitFieldInsert:
        field = mask(d) << c
        return a & ~field | (b << c) & field
    if opcode == op.BitCount:
        return a.bit_count()
    if opcode == op.BitReverse:
        return int(format(a, f"0{width}b")[::-1], 2)
    if opcode == glsl.FindILsb:
        return (a & -a).bit_length() - 1
    if opcode == glsl.FindUMsb:
        return a.bit_length() - 1
    x = signed(a, width)
    if opcode == glsl.FindSMsb:
        return (~x if x < 0 else x).bit_length() - 1
    if opcode == glsl.SAbs:
        return abs(x)
    if opcode == glsl.SSign:
        return max(-1, min(x, 1))
    if opcode == glsl.SMin:
        return min(x, signed(b, width))
    at_least = max(x, signed(b, width))
    return at_least if opcode == glsl.SMax else min(at_least, signed(c, width))


def is_in_domain(opcode: int, b: int, c: int, d: int, width: int) -> bool:
    if opcode == op.BitFieldUExtract or opcode == op.BitFieldSExtract:
        return b + c <= width
    if opcode == op.BitFieldInsert:
        return c + d <= width
    if opcode == glsl.UClamp:
        return b <= c
    return opcode != glsl.SClamp or signed(b, width) <= signed(c, width)


def with_carry(opcode: int, a: int, b: int, width: int) -> tuple[int, int]:
    """The low and the high half of OpIAddCarry, OpISubBorrow and the extended multiplications."""
    if opcode == op.ISubBorrow:
        return (a - b) & mask(width), 1 if a < b else 0
    if opcode == op.IAddCarry:
        full = a + b
    else:
        full = a * b if opcode == op.UMulExtended else signed(a, width) * signed(b, width)
    return full & mask(width), (full >> width) & mask(width)


def fitted(number: int, width: int, *, is_signed: bool, saturate: bool) -> int:
    """The bits of a number; if it is out of range, those of the nearest one or else undefined."""
    highest = mask(width - 1) if is_signed else mask(width)
    clamped = max(-highest - 1 if is_signed else 0, min(number, highest))
    return clamped & mask(width) if saturate or clamped == number else UNDEF


def dot(opcode: int, left: list[int], right: list[int], accumulator: int, width: int, result_width: int) -> int:
    """The integer dot products. `accumulator` only counts in the saturating ones."""
    is_unsigned = opcode == op.UDot or opcode == op.UDotAccSat
    both_signed = opcode == op.SDot or opcode == op.SDotAccSat
    total = 0
    overflowed = False
    for a, b in zip(left, right, strict=True):
        product = (a if is_unsigned else signed(a, width)) * (signed(b, width) if both_signed else b)
        total += product
        if (
            min(
                fitted(product, result_width, is_signed=not is_unsigned, saturate=False),
                fitted(total, result_width, is_signed=not is_unsigned, saturate=False),
            )
            < 0
        ):
            overflowed = True
    if opcode == op.UDot or opcode == op.SDot or opcode == op.SUDot:
        return total & mask(result_width)
    total += accumulator if is_unsigned else signed(accumulator, result_width)
    return UNDEF if overflowed else fitted(total, result_width, is_signed=not is_unsigned, saturate=True)
