"""Float operations under the entry point's float controls, and under the latitude that Vulkan gives an implementation.

To learn how far a result may stray, `verify` runs a module again with `noise`: each inexact operation is then off by
a random amount within its allowed error, zeros lose their sign, denormals may flush, and infinities and NaNs make
undefined results. The spread of a few such runs is the tolerance, however the errors grow or cancel on the way.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, ExecutionMode, FPFastMathMode, glsl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.interpret.entries import Entry
from spirula._core.interpret.faults import UNSUPPORTED, Fault
from spirula._core.interpret.noise import Noise
from spirula._core.interpret.program import Program
from spirula._core.ir.nodes import Inst
from spirula._core.semantics import linear, packing
from spirula._core.semantics.floats import (
    exponent_bias,
    flushed,
    fraction_bits,
    from_float,
    is_finite,
    is_nan,
    magnitude,
    sign_bit,
    to_float,
)
from spirula._core.semantics.operations import evaluate
from spirula._core.semantics.rounding import FLOAT_OPERATIONS, TO_FLOAT, float_width
from spirula._core.semantics.values import UNDEF, Value

_NEVER_ROUNDS: Final = OpSet(
    op.FNegate, op.QuantizeToF16, glsl.FAbs, glsl.FSign, glsl.Floor, glsl.Ceil, glsl.Trunc, glsl.Round, glsl.RoundEven,
    glsl.FMin, glsl.FMax, glsl.FClamp, glsl.NMin, glsl.NMax, glsl.NClamp, glsl.Step, glsl.FaceForward, glsl.Ldexp,
    glsl.UnpackHalf2x16,
)  # fmt: skip
_CORRECTLY_ROUNDED: Final = OpSet(op.FAdd, op.FSub, op.FMul, op.VectorTimesScalar, op.MatrixTimesScalar, op.FmaKHR)
_CAN_BE_REORDERED: Final = _CORRECTLY_ROUNDED.plus(op.FDiv, glsl.Fma, glsl.FMix, *linear.OPERATIONS)
_TESTS_FOR_SPECIALS: Final = OpSet(op.IsNan, op.IsInf, op.IsFinite, glsl.NMin, glsl.NMax, glsl.NClamp)
# These inherit their error from a formula, whose terms may be far larger than its result.
_FORMULAS: Final = OpSet(
    *linear.OPERATIONS, *packing.PACKS, op.FRem, op.FMod, glsl.FMix, glsl.SmoothStep, glsl.Fma, glsl.Pow, glsl.Exp,
    glsl.Exp2, glsl.Round, op.QuantizeToF16,
)  # fmt: skip
_SINES: Final = OpSet(glsl.Sin, glsl.Cos, glsl.Tan)
_ARCS: Final = OpSet(glsl.Asin, glsl.Acos, glsl.Atan, glsl.Atan2)
_LOGARITHMS: Final = OpSet(glsl.Log, glsl.Log2, glsl.Sinh, glsl.Tanh, glsl.Asinh, glsl.Acosh, glsl.Atanh)
_TIE_DIGITS: Final = 7  # the leading bits of its fraction that a side must share with a tie
_IGNORES_SPECIALS: Final = FPFastMathMode.NotNaN | FPFastMathMode.NotInf | FPFastMathMode.Fast


def _widths(entry: Entry, mode: int) -> list[int]:
    return [operands[0].value for operands in entry.mode_operands(mode)]


@final
class Latitude:
    """Without a `seed` for the errors, only the bits of a NaN become undefined, which not even IEEE fixes.

    `ties` are the widths and bits of floats that a comparison is to meet exactly, as it could on some device. Otherwise
    the errors would hide the difference between `<` and `<=`.
    """

    def __init__(self, seed: int | None, ties: list[tuple[int, int]]) -> None:
        self.seed = seed
        self.ties = ties


@final
class Precision:
    def __init__(self, entry: Entry, program: Program) -> None:
        self._rounding = program.rounding
        self._keeps_denormals = _widths(entry, ExecutionMode.DenormPreserve)
        self.keeps_specials = _widths(entry, ExecutionMode.SignedZeroInfNanPreserve)
        defaults = entry.mode_operands(ExecutionMode.FPFastMathDefault)
        if defaults:  # A type that has no default of its own then has no flags.
            loose = [each[0].width for each in defaults if program.constants.integer(each[1]) & _IGNORES_SPECIALS]
            self.keeps_specials = [width for width in (16, 32, 64) if width not in loose]
        self._noise: Noise | None = None
        self._ties: list[tuple[int, int]] = []
        self._forgets_nan_bits = False
        self.is_plain = not self._rounding.flushes and not self._rounding.truncates

    def loosen(self, latitude: Latitude) -> None:
        self._noise = None if latitude.seed is None else Noise(latitude.seed)
        self._ties = [] if latitude.seed is None else latitude.ties
        self._forgets_nan_bits = True
        self.is_plain = False

    def evaluate(self, inst: Inst, values: list[Value]) -> Value | None:
        if inst.op == op.Bitcast and self._forgets_nan_bits:
            return evaluate(inst, [_without_nans(values[0], float_width(inst.args[0].type))])
        if inst.op not in FLOAT_OPERATIONS:
            return evaluate(inst, values)
        operands = [
            self._adjusted(inst, values[index], float_width(inst.args[index].type), is_result=False)
            for index in range(len(values))
        ]
        if self._ties and inst.type.op == op.TypeBool and len(operands) == 2:
            operands = self._tied(operands, inst.args[0].type.width)
        width = float_width(inst.type)
        if inst.has_decoration(Decoration.FPRoundingMode) or inst.has_decoration(Decoration.SaturatedConversion):
            result = evaluate(inst, operands)
        else:
            result = self._rounding.evaluate(inst.op, inst.type, inst.args, operands)
            if result is None and width in self._rounding.truncates:
                raise Fault(UNSUPPORTED, "can't execute float arithmetic that rounds under RoundingModeRTZ")
        return None if result is None else self._adjusted(inst, result, width, is_result=True)

    def _tied(self, sides: list[Value], width: int) -> list[Value]:
        reach = 1 << (fraction_bits(width) - _TIE_DIGITS)
        for tie_width, bits in self._ties:
            if tie_width == width and abs(sides[0] - bits) <= reach and abs(sides[1] - bits) <= reach:
                return [bits, bits]
        return sides

    def _adjusted(self, inst: Inst, value: Value, width: int, *, is_result: bool) -> Value:
        if width == 0:
            return value
        if isinstance(value, list):
            return [self._adjusted(inst, part, width, is_result=is_result) for part in value]
        bits: int = value
        noise = self._noise
        if bits < 0:
            return bits
        is_flushed = width in self._rounding.flushes
        if is_flushed or (noise is not None and width not in self._keeps_denormals and noise.chance(50)):
            bits = flushed(bits, width)
        if noise is None:
            return bits
        keeps_specials = self._honours_specials(inst, width)
        if not is_finite(bits, width):
            return bits if keeps_specials or inst.op in _TESTS_FOR_SPECIALS else UNDEF
        if not keeps_specials and width > 16 and _may_overflow(inst, bits, width):
            return UNDEF
        if magnitude(bits, width) == 0 and not keeps_specials:
            bits = sign_bit(width) * noise.below(2)
        number = to_float(bits, width)
        error = _result_error(inst, abs(number), width) if is_result else _operand_error(inst, abs(number), width)
        return from_float(number + error * noise.between(-1.0, 1.0), width) if error else bits

    def _honours_specials(self, inst: Inst, width: int) -> bool:
        flags = inst.decoration_value(Decoration.FPFastMathMode)
        return width in self.keeps_specials if flags < 0 else not flags & _IGNORES_SPECIALS


def _may_overflow(inst: Inst, bits: int, width: int) -> bool:
    """Whether a number is so large that reordering the arithmetic around it could give an infinity."""
    exponent = (magnitude(bits, width) >> fraction_bits(width)) - exponent_bias(width)
    return 2 * exponent > exponent_bias(width) and inst.op in _CAN_BE_REORDERED


def _without_nans(value: Value, width: int) -> Value:
    if isinstance(value, list):
        return [_without_nans(part, width) for part in value]
    return UNDEF if width and value >= 0 and is_nan(value, width) else value


def _last_place(inst: Inst, width: int) -> float:
    """One unit in the last place, at most, as a share of the number."""
    is_relaxed = width == 32 and inst.has_decoration(Decoration.RelaxedPrecision)
    return 1.0 / float(1 << fraction_bits(16 if is_relaxed else width))


def _operand_error(inst: Inst, size: float, width: int) -> float:
    is_loose = inst.op in _FORMULAS or inst.has_decoration(Decoration.RelaxedPrecision)
    return 1.5 * size * _last_place(inst, width) if is_loose else 0.0


def _result_error(inst: Inst, size: float, width: int) -> float:
    opcode = inst.op
    unit = _last_place(inst, width)
    if opcode in _NEVER_ROUNDS or inst.has_decoration(Decoration.FPRoundingMode):
        return 0.0
    if opcode in TO_FLOAT:
        is_exact = opcode != op.FConvert and size * unit < 1.0
        return 0.0 if is_exact or inst.args[0].type.scalar.width < width else size * unit
    if opcode in _CORRECTLY_ROUNDED:
        return 0.0 if inst.has_decoration(Decoration.NoContraction) else 1.5 * size * unit
    if opcode in _SINES:
        return (1.0 + size * size if opcode == glsl.Tan else 1.0) / (128.0 if width == 16 else 2048.0)
    if opcode in _ARCS:
        return size * max(5.0 * unit, 1.0 / 2048.0)
    return 3.0 * unit * (max(size, 1.0) if opcode in _LOGARITHMS else size)
