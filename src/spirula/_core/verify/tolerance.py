"""Whether rounding accounts for two runs' different results. `interpret.precision` makes the rounding errors."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.semantics.floats import is_finite, magnitude, sign_bit, to_float
from spirula._core.semantics.values import width_of
from spirula._core.verify.outcomes import Outcome, Spot

_MARGIN: Final = 4.0  # Random errors seldom all point the same way, as an implementation's may.
_FAR_OFF: Final = 1 / 64  # as a share of the value
_NEAR_ZERO: Final = 1 / 64
_FLOAT_EQUALITIES: Final = OpSet(op.FOrdEqual, op.FUnordEqual, op.FOrdNotEqual, op.FUnordNotEqual)


@final
class Suspect:
    """A spot whose two values differ, with how far rounding errors have been seen to move them."""

    def __init__(self, spot: Spot, before: int, after: int) -> None:
        self.spot = spot
        self.before = before
        self.after = after
        self.width = width_of(spot.leaf.type) if spot.leaf.type.op == op.TypeFloat else 0
        self._sign = sign_bit(width_of(spot.leaf.type)) if width_of(spot.leaf.type) > 1 else 0
        self.before_spread = 0.0
        self.after_spread = 0.0

    def is_excused(self, loose_before: int, loose_after: int) -> bool:
        if loose_before < 0 or loose_before == self.after or loose_after == self.before:
            return True
        if self.after < 0 or not self._is_number(self.before) or not self._is_number(self.after):
            # An integer that rounding can change may be anything, unless it only holds the bits of a zero.
            is_unsteady = loose_before != self.before and loose_before | self.before != self._sign
            return is_unsteady and not self._is_number(self.before)
        if self._is_number(loose_before):
            self.before_spread = max(self.before_spread, self._distance(loose_before, self.before))
        if self._is_number(loose_after):
            self.after_spread = max(self.after_spread, self._distance(loose_after, self.after))
        return self._distance(self.before, self.after) < _MARGIN * (self.before_spread + self.after_spread)

    def is_far_off(self) -> bool:
        if not self._is_number(self.before) or not self._is_number(self.after):
            return False
        size = max(abs(to_float(self.before, self.width)), _NEAR_ZERO)
        return self._distance(self.before, self.after) > _FAR_OFF * size

    def differs_in_sign_of_zero(self) -> bool:
        return (
            self._is_number(self.before) and self._is_number(self.after) and not self._distance(self.before, self.after)
        )

    def _is_number(self, bits: int) -> bool:
        return self.width != 0 and bits >= 0 and is_finite(bits, self.width)

    def _distance(self, left: int, right: int) -> float:
        return abs(to_float(left, self.width) - to_float(right, self.width))


def steps_over_equality(strict: Outcome, loose: Outcome) -> bool:
    """Whether rounding errors put the sides of a float `==` in the other order: some rounding then makes them equal."""
    for inst, (left, right) in strict.run.compared.items():
        if inst.op in _FLOAT_EQUALITIES and inst in loose.run.compared:
            loose_left, loose_right = loose.run.compared[inst]
            if min(left, right, loose_left, loose_right) >= 0:
                width = inst.args[0].type.width
                gap = to_float(left, width) - to_float(right, width)
                if gap * (to_float(loose_left, width) - to_float(loose_right, width)) < 0.0:
                    return True
    return False


def common_ties(before: Outcome, after: Outcome) -> list[tuple[int, int]]:
    """The widths and bits of the floats at which a comparison had equal sides in both runs."""
    theirs = _ties(after)
    return [tie for tie in _ties(before) if tie in theirs]


def _ties(outcome: Outcome) -> dict[tuple[int, int], None]:
    ties: dict[tuple[int, int], None] = {}
    for inst, (left, right) in outcome.run.compared.items():
        scalar = inst.args[0].type
        if left == right and left > 0 and scalar.op == op.TypeFloat and magnitude(left, scalar.width):
            ties[scalar.width, left] = None
    return ties
