"""Running two modules on one input, and deciding whether the second does what the first allows."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.dispatch import execute
from spirula._core.interpret.entries import Entry
from spirula._core.interpret.faults import DATA_RACE, MISSING_INPUT, UNSUPPORTED, Fault
from spirula._core.interpret.hazards import Agreement, Races
from spirula._core.interpret.inputs import Inputs
from spirula._core.interpret.interface import MAX_PORT_SCALARS, Interface
from spirula._core.interpret.precision import Latitude
from spirula._core.interpret.program import Program
from spirula._core.interpret.state import Run, Watcher
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import is_nan
from spirula._core.verify.outcomes import Outcome, Spot
from spirula._core.verify.tolerance import Suspect, common_ties, steps_over_equality

ROUNDING: Final = "rounding"  # like the rules of faults, a reason to discard an input
FULL_ROUNDS: Final = 24
_SLOWDOWN: Final = 30  # AFTER is taken not to end if it needs this many times the steps.
_SPARE_STEPS: Final = 100_000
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

    def has_empty_array(self, spec: dict[int, int]) -> bool:
        """Such values make the module invalid, which a run only notices where it comes to use the type."""
        layout = self.interface(spec).program.shapes.layout
        return any(inst.op == op.TypeArray and layout.length(inst) == 0 for inst in self.module.globals)

    def run(
        self, inputs: Inputs, max_steps: int, latitude: Latitude | None = None, watchers: list[Watcher] | None = None
    ) -> Outcome:
        self.work += _STEPS_PER_RUN
        try:
            interface = self.interface(inputs.spec)
            self.work += interface.scalars // _PORT_SCALARS_PER_STEP
            run = Run(interface, inputs, max_steps)
        except Fault as fault:
            return Outcome(None, fault)
        if latitude is not None:
            run.precision.loosen(latitude)
        run.watchers = watchers or []
        execute(run)
        self.work += run.steps
        return Outcome(run, run.fault)


@final
class Trial:
    """The modules differ on `inputs` if `differs`: in a `hazard`, at a `spot`, or else in their course.

    If there is an `obstacle`, the input says nothing either way.
    """

    def __init__(self, inputs: Inputs, before: Outcome) -> None:
        self.inputs = inputs
        self.before = before
        self.after = before
        self.differs = False
        self.is_inexact = False  # the results needed the tolerance
        self.is_vague = False  # and are far apart
        self.hazard: Fault | None = None
        self.spot: Spot | None = None
        self.obstacle = before.fault


@final
class Comparison:
    """`stated` is what `Agreement` takes for BEFORE."""

    def __init__(self, before: Subject, after: Subject, stated: set[Inst] | None, *, exact: bool) -> None:
        self.before = before
        self.after = after
        self.exact = exact
        self._stated = stated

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
        agreement, races = Agreement(), Races(set())
        watchers: list[Watcher] = [agreement, races] if before.run.has_company else []
        after = trial.after = self.after.run(inputs, max_steps, watchers=watchers)
        fault = after.fault
        if fault is not None and (
            fault.rule == UNSUPPORTED or fault.rule == MISSING_INPUT or self.before.has_empty_array(inputs.spec)
        ):
            trial.obstacle = fault
            return trial
        same_course = before.course() == after.course()
        suspects = self._suspects(before, after) if same_course else []
        if suspects or not same_course:
            self._judge_mismatch(trial, suspects, max_steps, rounds)
        if same_course and not trial.differs:
            trial.spot = after.added_to(before)
            trial.differs = trial.spot is not None
        if watchers and trial.obstacle is None and (trial.differs or agreement.found or races.found):
            self._judge_hazards(trial, agreement, races, max_steps)
        return trial

    def _judge_mismatch(self, trial: Trial, suspects: list[Suspect], max_steps: int, rounds: int) -> None:
        before, after = trial.before, trial.after
        course = before.course()
        same_course = course == after.course()
        trial.is_inexact = len(suspects) > 0
        trial.is_vague = any(each.is_far_off() for each in suspects)
        ties = common_ties(before, after) if after.steps else []
        for round_number in range(1 if self.exact else rounds):
            if same_course and not suspects:
                return
            rounding = Latitude(None if self.exact else round_number, ties)
            loose_before = self.before.run(trial.inputs, max_steps, rounding)
            is_unsteady = loose_before.course() != course or steps_over_equality(before, loose_before)
            loose_after = after if self.exact or is_unsteady else self.after.run(trial.inputs, max_steps, rounding)
            if is_unsteady or (not same_course and loose_after.course() == course):
                trial.obstacle = Fault(ROUNDING, "rounding decides what it does")
                return
            if loose_after.course() != course:
                loose_after = after
            suspects = [
                each for each in suspects if not each.is_excused(loose_before.at(each.spot), loose_after.at(each.spot))
            ]
        trial.differs = not same_course or len(suspects) > 0
        trial.spot = suspects[0].spot if suspects else None

    def _judge_hazards(self, trial: Trial, agreement: Agreement, races: Races, max_steps: int) -> None:
        """AFTER may have the hazards that BEFORE has. Those also excuse results that hang on who runs when."""
        old_agreement, old_races = Agreement(self._stated), Races(set())
        self.before.run(trial.inputs, max_steps, watchers=[old_agreement, old_races])
        hazards = [fault for subject, fault in agreement.found.items() if subject not in old_agreement.found]
        for subject, fault in races.found.items():
            if subject not in old_races.found and self._race_shows(trial, races, subject, max_steps):
                hazards.append(fault)
        if hazards:
            trial.hazard, trial.differs = hazards[0], True
        elif trial.differs and trial.after.steps:
            waits = trial.before.run.waits
            if (old_races.found and waits) or (old_races.is_contended and waits != trial.after.run.waits):
                trial.obstacle = Fault(DATA_RACE, "the order of its invocations decides what it does")
                trial.differs = False

    def _race_shows(self, trial: Trial, races: Races, subject: str, max_steps: int) -> bool:
        if subject in races.racing_writes:
            return True
        spoiled = self.after.run(trial.inputs, max_steps, watchers=[Races(races.racing_reads[subject])])
        if spoiled.course() != trial.after.course():
            return True
        return any(each.after < 0 for each in self._suspects(trial.before, spoiled))

    def _suspects(self, before: Outcome, after: Outcome) -> list[Suspect]:
        suspects: list[Suspect] = []
        for spot in before.memory_spots() + before.data_spots() + after.memory_spots():
            expected, found = before.at(spot), after.at(spot)
            if expected >= 0 and expected != found:
                suspect = Suspect(spot, expected, found)
                width = suspect.width
                if width and found >= 0 and is_nan(expected, width) and is_nan(found, width):
                    continue
                if self.exact or width in before.run.precision.keeps_specials or not suspect.differs_in_sign_of_zero():
                    suspects.append(suspect)
        return suspects
