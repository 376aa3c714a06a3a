"""The algebraic rewrite rules. The tests prove each one with a solver.

In a pattern, `x` is any value, `#a` any constant, and a number that constant in every component. The operands of a
commutative operation match in either order. A replacement is at most one new instruction: any operation nested in it
has constant operands, and is folded. `RULES` gives each group its assumptions about floats.
"""

from __future__ import annotations

from spirula._core.analysis.float_modes import (
    EXACT,
    NO_INFINITY,
    NO_NAN,
    NO_SIGNED_ZERO,
    REASSOCIATE,
    RECIPROCAL,
)
from spirula._core.hints import Final

_FINITE: Final = NO_NAN | NO_INFINITY
_REAL: Final = REASSOCIATE | NO_SIGNED_ZERO

# None makes an SNegate, which naga refuses for unsigned numbers.
_INTEGERS: Final = """
IAdd(x, 0) = x
IAdd(IAdd(x, #a), #b) = IAdd(x, IAdd(#a, #b))
IAdd(ISub(x, #a), #b) = IAdd(x, ISub(#b, #a))
IAdd(ISub(#a, x), #b) = ISub(IAdd(#a, #b), x)
IAdd(ISub(x, y), y) = x
IAdd(x, SNegate(y)) = ISub(x, y)
IAdd(x, ISub(0, y)) = ISub(x, y)
IAdd(IMul(x, #a), x) = IMul(x, IAdd(#a, 1))
IAdd(IMul(x, #a), IMul(x, #b)) = IMul(x, IAdd(#a, #b))
ISub(x, 0) = x
ISub(x, x) = 0
ISub(IAdd(x, y), y) = x
ISub(x, IAdd(x, y)) = ISub(0, y)
ISub(x, ISub(x, y)) = y
ISub(IAdd(x, #a), #b) = IAdd(x, ISub(#a, #b))
ISub(ISub(x, #a), #b) = ISub(x, IAdd(#a, #b))
ISub(ISub(#a, x), #b) = ISub(ISub(#a, #b), x)
ISub(#a, IAdd(x, #b)) = ISub(ISub(#a, #b), x)
ISub(#a, ISub(x, #b)) = ISub(IAdd(#a, #b), x)
ISub(#a, ISub(#b, x)) = IAdd(x, ISub(#a, #b))
ISub(x, SNegate(y)) = IAdd(x, y)
ISub(x, ISub(0, y)) = IAdd(x, y)
IMul(x, 0) = 0
IMul(x, 1) = x
IMul(x, -1) = ISub(0, x)
IMul(IMul(x, #a), #b) = IMul(x, IMul(#a, #b))
IMul(SNegate(x), #a) = IMul(x, SNegate(#a))
SNegate(SNegate(x)) = x
SNegate(ISub(x, y)) = ISub(y, x)
SNegate(IMul(x, #a)) = IMul(x, SNegate(#a))
SNegate(IAdd(x, #a)) = ISub(SNegate(#a), x)
UDiv(x, 1) = x
SDiv(x, 1) = x
UMod(x, 1) = 0
UMod(0, x) = 0
SRem(x, 1) = 0
SMod(x, 1) = 0
BitwiseAnd(x, 0) = 0
BitwiseAnd(x, -1) = x
BitwiseAnd(x, x) = x
BitwiseAnd(BitwiseAnd(x, #a), #b) = BitwiseAnd(x, BitwiseAnd(#a, #b))
BitwiseAnd(BitwiseOr(x, y), x) = x
BitwiseOr(x, 0) = x
BitwiseOr(x, -1) = -1
BitwiseOr(x, x) = x
BitwiseOr(BitwiseOr(x, #a), #b) = BitwiseOr(x, BitwiseOr(#a, #b))
BitwiseOr(BitwiseAnd(x, y), x) = x
BitwiseOr(BitwiseAnd(x, #a), BitwiseAnd(x, #b)) = BitwiseAnd(x, BitwiseOr(#a, #b))
BitwiseXor(x, 0) = x
BitwiseXor(x, x) = 0
BitwiseXor(x, -1) = Not(x)
BitwiseXor(BitwiseXor(x, #a), #b) = BitwiseXor(x, BitwiseXor(#a, #b))
BitwiseXor(BitwiseXor(x, y), y) = x
Not(Not(x)) = x
ShiftLeftLogical(x, 0) = x
ShiftLeftLogical(0, x) = 0
ShiftRightLogical(x, 0) = x
ShiftRightLogical(0, x) = 0
ShiftRightArithmetic(x, 0) = x
IEqual(x, x) = true
IEqual(IAdd(x, #a), #b) = IEqual(x, ISub(#b, #a))
IEqual(ISub(x, y), 0) = IEqual(x, y)
IEqual(Select(c, #a, #b), #k) = Select(c, IEqual(#a, #k), IEqual(#b, #k))
INotEqual(x, x) = false
INotEqual(IAdd(x, #a), #b) = INotEqual(x, ISub(#b, #a))
INotEqual(ISub(x, y), 0) = INotEqual(x, y)
INotEqual(Select(c, #a, #b), #k) = Select(c, INotEqual(#a, #k), INotEqual(#b, #k))
ULessThan(x, x) = false
ULessThan(x, 0) = false
UGreaterThan(x, x) = false
UGreaterThan(0, x) = false
ULessThanEqual(x, x) = true
ULessThanEqual(0, x) = true
UGreaterThanEqual(x, x) = true
UGreaterThanEqual(x, 0) = true
SLessThan(x, x) = false
SGreaterThan(x, x) = false
SLessThanEqual(x, x) = true
SGreaterThanEqual(x, x) = true
UMin(x, x) = x
UMin(x, 0) = 0
UMax(x, x) = x
UMax(x, 0) = x
SMin(x, x) = x
SMax(x, x) = x
SAbs(SAbs(x)) = SAbs(x)
SAbs(SNegate(x)) = SAbs(x)
LogicalNot(IEqual(x, y)) = INotEqual(x, y)
LogicalNot(INotEqual(x, y)) = IEqual(x, y)
LogicalNot(ULessThan(x, y)) = UGreaterThanEqual(x, y)
LogicalNot(UGreaterThan(x, y)) = ULessThanEqual(x, y)
LogicalNot(ULessThanEqual(x, y)) = UGreaterThan(x, y)
LogicalNot(UGreaterThanEqual(x, y)) = ULessThan(x, y)
LogicalNot(SLessThan(x, y)) = SGreaterThanEqual(x, y)
LogicalNot(SGreaterThan(x, y)) = SLessThanEqual(x, y)
LogicalNot(SLessThanEqual(x, y)) = SGreaterThan(x, y)
LogicalNot(SGreaterThanEqual(x, y)) = SLessThan(x, y)
"""

_LOGIC: Final = """
LogicalNot(LogicalNot(c)) = c
LogicalNot(LogicalEqual(c, d)) = LogicalNotEqual(c, d)
LogicalNot(LogicalNotEqual(c, d)) = LogicalEqual(c, d)
LogicalAnd(c, true) = c
LogicalAnd(c, false) = false
LogicalAnd(c, c) = c
LogicalAnd(c, LogicalNot(c)) = false
LogicalOr(c, true) = true
LogicalOr(c, false) = c
LogicalOr(c, c) = c
LogicalOr(c, LogicalNot(c)) = true
LogicalEqual(c, true) = c
LogicalEqual(c, false) = LogicalNot(c)
LogicalEqual(c, c) = true
LogicalNotEqual(c, true) = LogicalNot(c)
LogicalNotEqual(c, false) = c
LogicalNotEqual(c, c) = false
Select(true, x, y) = x
Select(false, x, y) = y
Select(c, x, x) = x
Select(c, true, false) = c
Select(c, false, true) = LogicalNot(c)
Select(LogicalNot(c), x, y) = Select(c, y, x)
Select(c, Select(c, x, y), z) = Select(c, x, z)
Select(c, x, Select(c, y, z)) = Select(c, x, z)
"""

# A NaN may become another NaN, as with any IEEE operation.
_FLOATS: Final = """
FAdd(x, -0.0) = x
FAdd(x, FNegate(y)) = FSub(x, y)
FSub(x, 0.0) = x
FSub(-0.0, x) = FNegate(x)
FSub(x, FNegate(y)) = FAdd(x, y)
FSub(FNegate(x), #a) = FSub(FNegate(#a), x)
FMul(x, 1.0) = x
FMul(x, -1.0) = FNegate(x)
FMul(FNegate(x), FNegate(y)) = FMul(x, y)
FMul(FNegate(x), #a) = FMul(x, FNegate(#a))
FDiv(x, 1.0) = x
FDiv(x, -1.0) = FNegate(x)
FDiv(FNegate(x), FNegate(y)) = FDiv(x, y)
FDiv(FNegate(x), #a) = FDiv(x, FNegate(#a))
FDiv(#a, FNegate(x)) = FDiv(FNegate(#a), x)
FNegate(FNegate(x)) = x
FNegate(FMul(x, #a)) = FMul(x, FNegate(#a))
FNegate(FDiv(x, #a)) = FDiv(x, FNegate(#a))
FNegate(FDiv(#a, x)) = FDiv(FNegate(#a), x)
VectorTimesScalar(x, 1.0) = x
VectorTimesScalar(x, -1.0) = FNegate(x)
VectorTimesScalar(FNegate(x), #a) = VectorTimesScalar(x, FNegate(#a))
MatrixTimesScalar(x, 1.0) = x
FAbs(FAbs(x)) = FAbs(x)
FAbs(FNegate(x)) = FAbs(x)
Floor(Floor(x)) = Floor(x)
Ceil(Ceil(x)) = Ceil(x)
Trunc(Trunc(x)) = Trunc(x)
FMin(x, x) = x
FMax(x, x) = x
LogicalNot(FOrdEqual(x, y)) = FUnordNotEqual(x, y)
LogicalNot(FUnordNotEqual(x, y)) = FOrdEqual(x, y)
LogicalNot(FOrdNotEqual(x, y)) = FUnordEqual(x, y)
LogicalNot(FOrdLessThan(x, y)) = FUnordGreaterThanEqual(x, y)
LogicalNot(FOrdGreaterThan(x, y)) = FUnordLessThanEqual(x, y)
LogicalNot(FOrdLessThanEqual(x, y)) = FUnordGreaterThan(x, y)
LogicalNot(FOrdGreaterThanEqual(x, y)) = FUnordLessThan(x, y)
LogicalNot(FUnordLessThan(x, y)) = FOrdGreaterThanEqual(x, y)
LogicalNot(FUnordGreaterThan(x, y)) = FOrdLessThanEqual(x, y)
LogicalNot(FUnordLessThanEqual(x, y)) = FOrdGreaterThan(x, y)
LogicalNot(FUnordGreaterThanEqual(x, y)) = FOrdLessThan(x, y)
"""

_WITHOUT_SIGNED_ZERO: Final = """
FAdd(x, 0.0) = x
FSub(0.0, x) = FNegate(x)
FNegate(FSub(x, y)) = FSub(y, x)
FNegate(FAdd(x, #a)) = FSub(FNegate(#a), x)
"""

_WITH_PLAIN_NUMBERS: Final = """
FMul(x, 0.0) = 0.0
VectorTimesScalar(x, 0.0) = 0.0
FSub(x, x) = 0.0
FDiv(0.0, x) = 0.0
"""

_REASSOCIATED: Final = """
FAdd(FAdd(x, #a), #b) = FAdd(x, FAdd(#a, #b))
FAdd(FSub(x, #a), #b) = FAdd(x, FSub(#b, #a))
FAdd(FSub(#a, x), #b) = FSub(FAdd(#a, #b), x)
FSub(FAdd(x, #a), #b) = FAdd(x, FSub(#a, #b))
FSub(FSub(x, #a), #b) = FSub(x, FAdd(#a, #b))
FSub(FSub(#a, x), #b) = FSub(FSub(#a, #b), x)
FSub(#a, FAdd(x, #b)) = FSub(FSub(#a, #b), x)
FSub(#a, FSub(x, #b)) = FSub(FAdd(#a, #b), x)
FSub(#a, FSub(#b, x)) = FAdd(x, FSub(#a, #b))
FMul(FMul(x, #a), #b) = FMul(x, FMul(#a, #b))
FMul(FDiv(#a, x), #b) = FDiv(FMul(#a, #b), x)
VectorTimesScalar(VectorTimesScalar(x, #a), #b) = VectorTimesScalar(x, FMul(#a, #b))
"""

_REASSOCIATED_PLAIN_NUMBERS: Final = """
FAdd(FSub(x, y), y) = x
FSub(FAdd(x, y), y) = x
FMix(x, y, 0.0) = x
FMix(x, y, 1.0) = y
"""

_WITH_RECIPROCALS: Final = """
FDiv(x, #a) = FMul(x, FDiv(1.0, #a))
FMul(x, FDiv(1.0, y)) = FDiv(x, y)
"""

RULES: Final = [
    (EXACT, _INTEGERS),
    (EXACT, _LOGIC),
    (EXACT, _FLOATS),
    (NO_SIGNED_ZERO, _WITHOUT_SIGNED_ZERO),
    (NO_SIGNED_ZERO | _FINITE, _WITH_PLAIN_NUMBERS),
    (_REAL, _REASSOCIATED),
    (_REAL | _FINITE, _REASSOCIATED_PLAIN_NUMBERS),
    (RECIPROCAL, _WITH_RECIPROCALS),
]
