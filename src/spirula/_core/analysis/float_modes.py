"""How much freedom the module and the user give with each floating-point instruction."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, ExecutionMode, FPFastMathMode, op
from spirula._core.grammar.specs import is_unknown
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.decorations import FLOAT_NEUTRAL_DECORATIONS
from spirula._core.semantics.operations import evaluate
from spirula._core.semantics.rounding import HIDDEN_HALVES, component_type, fits_halves, is_exact
from spirula._core.semantics.values import Value

# What a rewrite may assume. The numbers are FPFastMathMode's.
EXACT: Final = 0
NO_NAN: Final = FPFastMathMode.NotNaN
NO_INFINITY: Final = FPFastMathMode.NotInf
NO_SIGNED_ZERO: Final = FPFastMathMode.NSZ
RECIPROCAL: Final = FPFastMathMode.AllowRecip
REASSOCIATE: Final = FPFastMathMode.AllowReassoc
_SPECIAL_VALUES: Final = NO_NAN | NO_INFINITY | NO_SIGNED_ZERO
_EVERYTHING: Final = _SPECIAL_VALUES | RECIPROCAL | REASSOCIATE
UNTOUCHABLE: Final = -1  # not rewritten, and only `FloatRules.evaluate` knows whether it is folded
_PINNED: Final = -2  # folded only where every device agrees

_VENDOR_MODES: Final = (
    ExecutionMode.RoundingModeRTPINTEL,
    ExecutionMode.RoundingModeRTNINTEL,
    ExecutionMode.FloatingPointModeALTINTEL,
)


def needs_pins(module: Module) -> bool:
    """Whether `invariance.pin_invariants` has anything to start from."""
    for capability in module.capabilities:
        if capability.capability == Capability.Linkage and Capability.Shader in module.enabled_capabilities():
            return True
    for function in module.functions:
        for block in function.blocks:
            for inst in block.insts:
                if inst.annotations and inst.has_decoration(Decoration.NoContraction):
                    return True
    for inst in module.globals:
        for annotation in inst.annotations:
            if annotation.kind == Decoration.Invariant:
                return True
    return False


@final
class FloatRules:
    """Functions are shared between entry points, so the strictest mode of any of them holds for all."""

    def __init__(self, module: Module, *, fast_math: bool) -> None:
        self._default = _EVERYTHING if fast_math else EXACT
        self._by_width: dict[int, int] = {}
        # For each entry point that has any FPFastMathDefault, the flags by type. The other types have none.
        self._default_flags: dict[Inst, dict[Inst, int]] = {}
        for inst in module.execution_modes:
            mode = inst.mode_kind
            if mode == ExecutionMode.DenormFlushToZero or mode == ExecutionMode.RoundingModeRTZ:
                self._by_width[inst.mode_operands[0].value] = UNTOUCHABLE
            elif mode == ExecutionMode.SignedZeroInfNanPreserve:
                self._restrict(inst.mode_operands[0].value, ~_SPECIAL_VALUES)
            elif mode == ExecutionMode.DenormPreserve or mode == ExecutionMode.RoundingModeRTE:
                self._restrict(inst.mode_operands[0].value, _SPECIAL_VALUES)
            elif mode == ExecutionMode.FPFastMathDefault:
                flags = inst.mode_operands[1].value if inst.mode_operands[1].is_known_scalar else EXACT
                self._default_flags.setdefault(inst.mode_target, {})[inst.mode_operands[0]] = flags
            elif mode == ExecutionMode.ContractionOff:
                self._default = EXACT
        if any(_may_change_any_result(inst.mode_kind) for inst in module.execution_modes):
            self._by_width = {16: UNTOUCHABLE, 32: UNTOUCHABLE, 64: UNTOUCHABLE}
        self._has_modes = len(self._by_width) + len(self._default_flags) > 0

    def _restrict(self, width: int, allowed: int) -> None:
        current = self._by_width.get(width, _EVERYTHING)
        if current != UNTOUCHABLE:
            self._by_width[width] = current & allowed

    def allowed(self, inst: Inst) -> int:
        """The assumptions that a rewrite of this instruction may make, or UNTOUCHABLE."""
        allowed = self._freedom(inst)
        return UNTOUCHABLE if allowed == _PINNED else allowed

    def evaluate(self, inst: Inst, values: list[Value]) -> Value | None:
        """The result that may stand for the instruction, if there is one. Every pass computes constants by this."""
        freedom = self._freedom(inst)
        result = None if freedom == UNTOUCHABLE else evaluate(inst, values)
        if freedom != _PINNED or result is None:
            return result
        if not is_exact(inst.op, inst.type, inst.args, values, result):
            return None
        is_relaxed = inst.has_decoration(Decoration.RelaxedPrecision)
        return result if not is_relaxed or fits_halves(inst.type, inst.args, values, result) else None

    def _freedom(self, inst: Inst) -> int:
        allowed = self._under_modes(inst) if self._has_modes else self._default
        if allowed == UNTOUCHABLE:
            return UNTOUCHABLE
        is_pinned = False
        for annotation in inst.annotations:
            if annotation.kind == Decoration.Invariant:
                is_pinned = True
            elif annotation.kind == Decoration.FPFastMathMode:
                # No flags at all is the newer spelling of NoContraction: even `x * 1.0` keeps its neighbours apart.
                is_pinned = is_pinned or annotation.value == 0
                allowed &= _EVERYTHING if annotation.value & FPFastMathMode.Fast else annotation.value
            elif annotation.kind not in FLOAT_NEUTRAL_DECORATIONS:
                return UNTOUCHABLE
        return _PINNED if is_pinned else allowed

    def _under_modes(self, inst: Inst) -> int:
        scalars = [component_type(of_type) for of_type in [inst.type] + [arg.type for arg in inst.args]]
        floats = [scalar for scalar in scalars if scalar.op == op.TypeFloat]
        widths = [scalar.width for scalar in floats]
        if (inst.args[0].value if inst.op == op.SpecConstantOp else inst.op) in HIDDEN_HALVES:
            widths.append(16)
        allowed = self._default
        for width in widths:
            own = self._by_width.get(width, _EVERYTHING)
            if own == UNTOUCHABLE:
                return UNTOUCHABLE
            allowed &= own
        if not inst.has_decoration(Decoration.FPFastMathMode):
            for flags in self._default_flags.values():
                for scalar in floats:
                    allowed &= flags.get(scalar, EXACT)
        return allowed


def _may_change_any_result(mode: int) -> bool:
    return mode in _VENDOR_MODES or is_unknown("ExecutionMode", mode)
