"""The search for an input on which two versions of one entry differ.

Inputs start out empty and are filled as the shader reads them, so each value has the type that it is read as. An input
that reaches a new block is kept. Later ones are aimed from it, or are small changes to it.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.choosing import Chooser, Hints
from spirula._core.interpret.faults import STEP_LIMIT, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import Inputs
from spirula._core.interpret.noise import Noise
from spirula._core.ir.blocks import Block
from spirula._core.semantics.specialization import spec_constants
from spirula._core.semantics.values import mask
from spirula._core.verify.comparison import Comparison, Trial
from spirula._core.verify.coverage import Coverage
from spirula._core.verify.dispatches import Dispatches
from spirula._core.verify.settings import DEFAULT_TRIALS, Settings
from spirula._core.verify.steering import Steering

_WORK_PER_TRIAL: Final = 8_000
_WORK_PER_INSTRUCTION: Final = 8
_MAX_EXTENSIONS: Final = 12  # of the budget, while new blocks keep coming or there is too little for a verdict
_MAX_WORK_PER_TRIAL: Final = 400_000
_MAX_TRIALS_FACTOR: Final = 6
_TRIALS_PER_BLOCK: Final = 4
_FIRST_STEP_LIMIT: Final = 4_000  # for each invocation
_STEPS_PER_INSTRUCTION: Final = 1
_FEW_INVOCATIONS: Final = 4
_OVERRUNS_PER_RAISE: Final = 4  # of the step limit
_LAST_STEP_LIMIT: Final = 2_560_000
_WORK_FOR_FIRST_INPUT: Final = 8_000_000
_TRIALS_PER_SPECIALIZATION: Final = 3
_UNSUPPORTED_PATIENCE: Final = 24
_UNCONFIRMED: Final = "unconfirmed"
_FEW_VAGUE: Final = 3
_MAX_MENDS: Final = 12  # of one input


@final
class Search:
    """The effort is counted in steps and not in seconds, so the result is reproducible."""

    def __init__(self, comparison: Comparison, coverage: Coverage, hints: Hints, settings: Settings) -> None:
        self.usable = 0
        self.discarded = 0
        self.has_doubt = False  # a difference could be neither confirmed nor refuted
        self.discards: dict[str, int] = {}  # by rule
        self.obstacles: dict[str, Fault] = {}  # the latest of each rule
        self._comparison = comparison
        self._coverage = coverage
        self._hints = hints
        self._pinned = settings.pinned
        self._trials = settings.trials
        self._budget = settings.trials * (_WORK_PER_TRIAL + _WORK_PER_INSTRUCTION * comparison.before.size)
        self._most_work = min(_MAX_EXTENSIONS * self._budget, settings.trials * _MAX_WORK_PER_TRIAL)
        self._deadline = min(self._budget, self._most_work)
        self._noise = Noise(settings.seed)
        self._constants = spec_constants(comparison.before.module) if settings.varies_spec else {}
        self._spec = dict(settings.pinned)
        self._dispatches = Dispatches(comparison.before, comparison.after, self._noise)
        free = [spec_id for spec_id in self._constants if spec_id not in settings.pinned]
        self._steering = Steering(self._noise, coverage, self._dispatches, free)
        self._kept: list[Inputs] = []
        self._glimpsed: dict[Block, None] = {}  # by discarded inputs too
        self._mended: Inputs | None = None
        self._mends = 0
        self._last_news = 0
        self._overruns = 0
        self._is_aimed = False
        self._inexact = 0
        self._vague = 0
        self._step_limit = max(_FIRST_STEP_LIMIT, _STEPS_PER_INSTRUCTION * comparison.before.size)

    def find_difference(self) -> Trial | None:
        while not self._is_done():
            inputs = self._next_inputs()
            trial = self._comparison.attempt(inputs, self._max_steps(inputs))
            if trial.differs and inputs.is_thinned:
                trial = self._confirmed(trial)
            self._count(trial)
            if trial.differs:
                return trial
            if trial.obstacle is None:
                self._learn(trial)
            else:
                self._recover(trial, trial.obstacle)
        return None

    @property
    def is_vague(self) -> bool:
        """Whether most results that the tolerance excused were far apart. At an aimed boundary they always are."""
        return self._vague >= _FEW_VAGUE and 2 * self._vague > self._inexact

    def _confirmed(self, thinned: Trial) -> Trial:
        """The whole workgroup on the same input. Unless that shows the difference too, neither run counts."""
        inputs = thinned.inputs.copy()
        inputs.only_invocations, inputs.is_thinned, inputs.chooser = [], False, thinned.inputs.chooser
        trial = self._comparison.attempt(inputs, _LAST_STEP_LIMIT)
        if trial.obstacle is not None:
            self.has_doubt = True
        elif not trial.differs:
            trial.obstacle = Fault(_UNCONFIRMED, "only a part of its workgroup shows a difference")
        return trial

    @property
    def _work(self) -> int:
        return self._comparison.work + self._steering.work

    def _max_steps(self, inputs: Inputs) -> int:
        return min(self._step_limit * max(self._dispatches.count(inputs), _FEW_INVOCATIONS), _LAST_STEP_LIMIT)

    def _is_done(self) -> bool:
        tried, blocks = self.usable + self.discarded, len(self._coverage.blocks)
        if tried >= _MAX_TRIALS_FACTOR * max(self._trials, DEFAULT_TRIALS) + _TRIALS_PER_BLOCK * blocks:
            return True
        if self.usable == 0:
            return self._work > _WORK_FOR_FIRST_INPUT or self.discards.get(UNSUPPORTED, 0) > _UNSUPPORTED_PATIENCE
        is_thin = 4 * self.usable < self._trials or not self._coverage.is_enough()
        if self._work > (self._most_work if is_thin else self._deadline):
            return True
        if self.usable < self._trials or self._steering.has_goals():
            return False
        patience = self._trials * (1 if self._coverage.is_enough() else _MAX_TRIALS_FACTOR)
        return self._coverage.count() == blocks or tried - self._last_news >= patience

    def _count(self, trial: Trial) -> None:
        obstacle = trial.obstacle
        if trial.is_inexact and not self._is_aimed:
            self._inexact += 1
            self._vague += 1 if trial.is_vague else 0
        if obstacle is None:
            self.usable += 1
        else:
            self.discarded += 1
            self.discards[obstacle.rule] = self.discards.get(obstacle.rule, 0) + 1
            self.obstacles[obstacle.rule] = obstacle

    def _learn(self, trial: Trial) -> None:
        coverage, comparison = self._coverage, self._comparison
        is_lead = coverage.touches_what_is_unproved(trial.before.run.reached)
        for subject, outcome in [(comparison.before, trial.before), (comparison.after, trial.after)]:
            known = len(coverage.reached)
            coverage.reached.update(outcome.run.reached)
            is_new = len(coverage.reached) > known
            if is_new or trial.inputs is self._steering.detour or self._noise.chance(10 if is_lead else 3):
                self._steering.study(subject, trial.inputs, outcome.steps)
            if is_new:
                self._last_news, self._overruns = self.usable + self.discarded, 0
                self._deadline = min(self._work + self._budget, self._most_work)
                self._kept.extend([trial.inputs] * (6 if is_lead else 2))

    def _recover(self, trial: Trial, obstacle: Fault) -> None:
        """An input that was on its way to something new is worth mending."""
        if obstacle is not trial.before.fault or not trial.before.steps:
            return
        run = trial.before.run
        is_promising = any(block not in self._coverage.reached for block in run.reached)
        if is_promising and self._mends < _MAX_MENDS:
            self._mended = self._steering.mended(
                self._comparison.before, trial.inputs, self._max_steps(trial.inputs), obstacle
            )
        if obstacle.rule == STEP_LIMIT:
            # A loop that no input shortens must be sat out.
            self._overruns += 1 if is_promising else 0
            self._mends += _MAX_MENDS // 2  # Such runs are the dearest.
            if self._overruns >= (_OVERRUNS_PER_RAISE if self.usable else _OVERRUNS_PER_RAISE // 2):
                self._step_limit, self._overruns = min(2 * self._step_limit, _LAST_STEP_LIMIT), 0
            return
        known = len(self._glimpsed)
        self._glimpsed.update({block: None for block in run.reached if block not in self._coverage.reached})
        if len(self._glimpsed) > known:
            self._kept.append(trial.inputs)

    def _next_inputs(self) -> Inputs:
        noise = self._noise
        tried = self.usable + self.discarded
        inputs = self._mended
        self._mended = None
        self._mends = 0 if inputs is None else self._mends + 1
        if not self._steering.has_goals() and not self._coverage.is_enough():
            self._steering.persist()
        while inputs is None and self._steering.has_goals() and noise.chance(80):
            inputs = self._steering.aimed()
        self._is_aimed = inputs is not None
        is_tame = self._is_aimed or noise.chance(70 if self.discarded > self.usable or tried == 0 else 15)
        chooser = Chooser(noise, self._hints, is_tame=is_tame)
        if inputs is None:
            if noise.below(_TRIALS_PER_SPECIALIZATION) == 0 and tried:
                self._spec = self._specialization(chooser)
            inputs = self._unaimed()
        inputs.chooser = chooser
        return inputs

    def _unaimed(self) -> Inputs:
        noise, count = self._noise, len(self._kept)
        is_hard = self._coverage.count() < len(self._coverage.blocks) or self.discarded > self.usable
        if count and noise.chance(55 if is_hard else 30):
            return self._changed(self._kept[max(noise.below(count), noise.below(count))])
        inputs = Inputs()
        inputs.spec = self._spec
        inputs.world = noise.below(1000)
        self._dispatches.choose(inputs)
        return inputs

    def _changed(self, parent: Inputs) -> Inputs:
        noise = self._noise
        inputs = parent.copy()
        count = sum([len(cells) for cells in inputs.cells.values()])
        percent = max(noise.pick([2, 10, 30]), 150 // max(count, 2))
        for cells in inputs.cells.values():
            for index in list(cells):
                if noise.chance(percent):
                    del cells[index]
        if noise.chance(30):
            inputs.world = noise.below(1000)
        if noise.chance(15):
            inputs.spec = self._spec
        if noise.chance(40):
            self._dispatches.choose(inputs)
        return inputs

    def _specialization(self, chooser: Chooser) -> dict[int, int]:
        noise = self._noise
        spec: dict[int, int] = {}
        percent = noise.pick([0, 30, 60, 100])
        for spec_id, (constant, *_) in self._constants.items():
            if noise.chance(percent):
                is_near = constant.type.op == op.TypeInt and noise.chance(25)
                near = noise.pick([constant.value + 1, constant.value * 2, constant.value // 2])
                spec[spec_id] = near & mask(constant.type.width) if is_near else chooser.scalar(constant.type)
        spec.update(self._pinned)
        return spec
