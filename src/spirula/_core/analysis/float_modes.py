"""How much freedom the module and the user give with each floating-point instruction."""

from __future__ import annotations

from spirula._core.grammar import Decoration, ExecutionMode, FPFastMathMode, op
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst

# What a rewrite may assume. The numbers are FPFastMathMode's.
EXACT: Final = 0
NO_NAN: Final = FPFastMathMode.NotNaN
NO_INFINITY: Final = FPFastMathMode.NotInf
NO_SIGNED_ZERO: Final = FPFastMathMode.NSZ
RECIPROCAL: Final = FPFastMathMode.AllowRecip
REASSOCIATE: Final = FPFastMathMode.AllowReassoc
_SPECIAL_VALUES: Final = NO_NAN | NO_INFINITY | NO_SIGNED_ZERO
_EVERYTHING: Final = _SPECIAL_VALUES | RECIPROCAL | REASSOCIATE
UNTOUCHABLE: Final = -1  # neither folded nor rewritten

_HARMLESS_DECORATIONS: Final = (
    Decoration.RelaxedPrecision,
    Decoration.NonUniform,
    Decoration.NoSignedWrap,
    Decoration.NoUnsignedWrap,
    Decoration.Uniform,
    Decoration.UniformId,
)
_VENDOR_MODES: Final = (
    ExecutionMode.RoundingModeRTPINTEL,
    ExecutionMode.RoundingModeRTNINTEL,
    ExecutionMode.FloatingPointModeALTINTEL,
)


@final
class FloatRules:
    """Functions are shared between entry points, so the strictest mode of any of them holds for all."""

    def __init__(self, module: Module, fast_math: bool) -> None:
        self._default = _EVERYTHING if fast_math else EXACT
        self._by_width: dict[int, int] = {}
        for inst in module.execution_modes:
            mode = inst.args[1].value
            if mode == ExecutionMode.DenormFlushToZero or mode == ExecutionMode.RoundingModeRTZ:
                self._by_width[inst.args[2].value] = UNTOUCHABLE
            elif mode == ExecutionMode.SignedZeroInfNanPreserve:
                self._restrict(inst.args[2].value, ~_SPECIAL_VALUES)
            elif mode == ExecutionMode.DenormPreserve or mode == ExecutionMode.RoundingModeRTE:
                self._restrict(inst.args[2].value, _SPECIAL_VALUES)
            elif mode == ExecutionMode.FPFastMathDefault:
                self._restrict(inst.args[2].width, inst.args[3].value if inst.args[3].is_known_scalar else EXACT)
            elif mode == ExecutionMode.ContractionOff:
                self._default = EXACT
        if any(inst.args[1].value in _VENDOR_MODES for inst in module.execution_modes):
            self._by_width = {16: UNTOUCHABLE, 32: UNTOUCHABLE, 64: UNTOUCHABLE}

    def _restrict(self, width: int, allowed: int) -> None:
        current = self._by_width.get(width, _EVERYTHING)
        if current != UNTOUCHABLE:
            self._by_width[width] = current & allowed

    def allowed(self, inst: Inst) -> int:
        """The assumptions that a rewrite of this instruction may make, or UNTOUCHABLE."""
        allowed = self._default
        if self._by_width:
            for of_type in [inst.type] + [arg.type for arg in inst.args]:
                scalar = (of_type.element if of_type.op == op.TypeMatrix else of_type).scalar
                own = self._by_width.get(scalar.width, _EVERYTHING) if scalar.op == op.TypeFloat else _EVERYTHING
                if own == UNTOUCHABLE:
                    return UNTOUCHABLE
                allowed &= own
        for annotation in inst.annotations:
            if annotation.kind == Decoration.FPFastMathMode:
                allowed &= _EVERYTHING if annotation.value & FPFastMathMode.Fast else annotation.value
            elif annotation.kind not in _HARMLESS_DECORATIONS:
                return UNTOUCHABLE
        return allowed
