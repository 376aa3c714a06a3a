"""Running two modules on one input, and deciding whether the second does what the first allows."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.interpret.dispatch import execute
from spirula._core.interpret.faults import MISSING_INPUT, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import Inputs
from spirula._core.interpret.interface import MAX_PORT_SCALARS, Entry, Interface
from spirula._core.interpret.noise import Noise
from spirula._core.interpret.program import Program
from spirula._core.interpret.state import Run
from spirula._core.ir.module import Module
from spirula._core.semantics.floats import is_finite, is_nan, to_float
from spirula._core.semantics.values import width_of
from spirula._core.verify.outcomes import Outcome, Spot

STRICT: Final = -1  # in place of the seed of a run's rounding errors
_ANY_NAN: Final = -2

FULL_ROUNDS: Final = 24
_MARGIN: Final = 4.0  # Random errors seldom all point the same way, as an implementation's may.
_SLOWDOWN: Final = 30  # AFTER is taken not to end if it needs this many times the steps.
_SPARE_STEPS: Final = 100_000
_FLOAT_EQUALITIES: Final = OpSet(op.FOrdEqual, op.FUnordEqual, op.FOrdNotEqual, op.FUnordNotEqual)
_KEPT_SPECIALIZATIONS: Final = 16
_STEPS_PER_RUN: Final = 30  # about what setting one up costs
_PORT_SCALARS_PER_STEP: Final = 16


@final
class Subject:
    """One side of the comparison. `work` counts all the steps spent on it."""

    def __init__(self, module: Module, entry: Entry) -> None:
        self.module = module
        self.entry = entry
        self.work = 0
        self._interfaces: dict[tuple[tuple[int, int], ...], Interface] = {}
        self.size = len(module.globals) + sum([function.instruction_count() for function in entry.functions()])

    def interface(self, spec: dict[int, int]) -> Interface:
        key = tuple(sorted(spec.items()))
        interface = self._interfaces.get(key)
        if interface is None:
            kept_scalars = sum([kept.scalars for kept in self._interfaces.values()])
            if len(self._interfaces) == _KEPT_SPECIALIZATIONS or 2 * kept_scalars > MAX_PORT_SCALARS:
                self._interfaces.clear()
            self.work += self.size
            interface = self._interfaces[key] = Interface(
                Program(self.module, dict(spec), self.entry.modes), self.entry
            )
        return interface

    def run(self, inputs: Inputs, max_steps: int, rounding: int = STRICT) -> Outcome:
        self.work += _STEPS_PER_RUN
        try:
            interface = self.interface(inputs.spec)
            self.work += interface.scalars // _PORT_SCALARS_PER_STEP
            run = Run(interface, inputs, max_steps)
        except Fault as fault:
            return Outcome(None, fault)
        if rounding != STRICT:
            run.precision.loosen(None if rounding == _ANY_NAN else Noise(rounding))
        execute(run)
        self.work += run.steps
        return Outcome(run, run.fault)


@final
class Trial:
    """The modules differ on `inputs` if `differs`: at `spot`, or else in their course. `is_usable` if they agree."""

    def __init__(self, inputs: Inputs, before: Outcome) -> None:
        self.inputs = inputs
        self.before = before
        self.after = before
        self.is_usable = False
        self.differs = False
        self.spot: Spot | None = None
        self.obstacle = before.fault


@final
class _Suspect:
    """A spot whose two values differ, with how far rounding errors have been seen to move them."""

    def __init__(self, spot: Spot, before: int, after: int) -> None:
        self.spot = spot
        self.before = before
        self.after = after
        self.width = width_of(spot.leaf.type) if spot.leaf.type.op == op.TypeFloat else 0
        self.before_spread = 0.0
        self.after_spread = 0.0

    def is_excused(self, loose_before: int, loose_after: int) -> bool:
        if loose_before < 0 or loose_before == self.after or loose_after == self.before:
            return True
        if self.after < 0 or not self._is_number(self.before) or not self._is_number(self.after):
            return loose_before != self.before and not self._is_number(self.before)
        if self._is_number(loose_before):
            self.before_spread = max(self.before_spread, self._distance(loose_before, self.before))
        if self._is_number(loose_after):
            self.after_spread = max(self.after_spread, self._distance(loose_after, self.after))
        return self._distance(self.before, self.after) < _MARGIN * (self.before_spread + self.after_spread)

    def differs_in_sign_of_zero(self) -> bool:
        return (
            self._is_number(self.before) and self._is_number(self.after) and not self._distance(self.before, self.after)
        )

    def _is_number(self, bits: int) -> bool:
        return self.width != 0 and bits >= 0 and is_finite(bits, self.width)

    def _distance(self, left: int, right: int) -> float:
        return abs(to_float(left, self.width) - to_float(right, self.width))


@final
class Comparison:
    def __init__(self, before: Subject, after: Subject, *, exact: bool) -> None:
        self.before = before
        self.after = after
        self.exact = exact

    @property
    def work(self) -> int:
        return self.before.work + self.after.work

    def attempt(self, inputs: Inputs, max_steps: int, rounds: int = FULL_ROUNDS) -> Trial:
        """A mismatch only counts if `rounds` runs with rounding errors don't account for it."""
        before = self.before.run(inputs, max_steps)
        trial = Trial(inputs, before)
        if before.fault is not None:
            return trial
        max_steps = _SLOWDOWN * before.steps + _SPARE_STEPS
        after = trial.after = self.after.run(inputs, max_steps)
        fault = after.fault
        if fault is not None and (fault.rule == UNSUPPORTED or fault.rule == MISSING_INPUT):
            trial.obstacle = fault
            return trial
        course = before.course()
        same_course = course == after.course()
        suspects = self._suspects(before, after) if same_course else []
        for round_number in range(1 if self.exact else rounds):
            if same_course and not suspects:
                break
            rounding = _ANY_NAN if self.exact else round_number
            loose_before = self.before.run(inputs, max_steps, rounding)
            if loose_before.course() != course or _steps_over_equality(before, loose_before):
                return trial
            loose_after = after if self.exact else self.after.run(inputs, max_steps, rounding)
            if loose_after.course() != course:
                loose_after = after
            elif not same_course:
                return trial
            suspects = [
                each for each in suspects if not each.is_excused(loose_before.at(each.spot), loose_after.at(each.spot))
            ]
        trial.differs = not same_course or len(suspects) > 0
        trial.is_usable = not trial.differs
        trial.spot = suspects[0].spot if suspects else None
        return trial

    def _suspects(self, before: Outcome, after: Outcome) -> list[_Suspect]:
        suspects: list[_Suspect] = []
        for spot in before.spots(with_data=True) + after.spots(with_data=False):
            expected, found = before.at(spot), after.at(spot)
            if expected >= 0 and expected != found:
                suspect = _Suspect(spot, expected, found)
                width = suspect.width
                if width and found >= 0 and is_nan(expected, width) and is_nan(found, width):
                    continue
                if self.exact or width in before.run.precision.keeps_specials or not suspect.differs_in_sign_of_zero():
                    suspects.append(suspect)
        return suspects


def _steps_over_equality(strict: Outcome, loose: Outcome) -> bool:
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
