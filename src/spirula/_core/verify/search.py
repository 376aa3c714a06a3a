"""The search for an input on which two versions of one entry differ.

Inputs start out empty and are filled as the shader reads them, so each value has the type that it is read as. An input
that reaches a new block is kept, and later ones are often small changes to it.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.choosing import Chooser, Hints
from spirula._core.interpret.faults import STEP_LIMIT, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import DEFAULT_SUBGROUP_SIZE, Inputs
from spirula._core.interpret.noise import Noise
from spirula._core.ir.blocks import Block
from spirula._core.semantics.specialization import spec_constants
from spirula._core.semantics.values import mask
from spirula._core.verify.comparison import Comparison, Trial
from spirula._core.verify.steering import Steering

DEFAULT_TRIALS: Final = 64

_WORK_PER_TRIAL: Final = 8_000
_WORK_PER_INSTRUCTION: Final = 4
_MAX_TRIALS_FACTOR: Final = 6
_FIRST_STEP_LIMIT: Final = 40_000
_LAST_STEP_LIMIT: Final = 2_560_000
_WORK_FOR_FIRST_INPUT: Final = 8_000_000
_TRIALS_PER_SPECIALIZATION: Final = 3
_SMALL_WORKGROUP: Final = 4
_FEW_INPUTS: Final = 4
_UNSUPPORTED_PATIENCE: Final = 24


@final
class Settings:
    """`trials` is how many usable inputs to aim for. `pinned` are specialization constants that keep these bits."""

    def __init__(self, pinned: dict[int, int], seed: int = 0, trials: int = DEFAULT_TRIALS, *, exact: bool) -> None:
        self.exact = exact
        self.pinned = pinned
        self.seed = seed
        self.trials = trials
        self.varies_spec = True


@final
class Search:
    """The effort is counted in steps and not in seconds, so the result is reproducible."""

    def __init__(self, comparison: Comparison, hints: Hints, settings: Settings) -> None:
        self.usable = 0
        self.discarded = 0
        self.reached: dict[Block, None] = {}
        self.blocks = sum([len(function.blocks) for function in comparison.before.entry.functions()])
        self.obstacles: dict[str, Fault] = {}  # the latest reason of each kind for discarding an input
        self._comparison = comparison
        self._hints = hints
        self._pinned = settings.pinned
        self._trials = settings.trials
        self._budget = settings.trials * (_WORK_PER_TRIAL + _WORK_PER_INSTRUCTION * comparison.before.size)
        self._noise = Noise(settings.seed)
        self._cooperates = comparison.before.entry.cooperates() or comparison.after.entry.cooperates()
        self._constants = spec_constants(comparison.before.module) if settings.varies_spec else {}
        self._spec = dict(settings.pinned)
        self._kept: list[Inputs] = []
        self._glimpsed: dict[Block, None] = {}  # by discarded inputs too
        self._steering = Steering(self._noise)
        self._aimed: Inputs | None = None
        self._last_news = 0
        self._unsupported = 0
        self._max_steps = _FIRST_STEP_LIMIT

    def find_difference(self) -> Trial | None:
        while not self._is_done():
            trial = self._comparison.attempt(self._next_inputs(), self._max_steps)
            if trial.differs:
                self.usable += 1
                return trial
            self._learn(trial)
        return None

    def _is_done(self) -> bool:
        tried, work = self.usable + self.discarded, self._comparison.work
        if tried >= _MAX_TRIALS_FACTOR * max(self._trials, DEFAULT_TRIALS):
            return True
        if self.usable == 0:
            return work > _WORK_FOR_FIRST_INPUT or self._unsupported > _UNSUPPORTED_PATIENCE
        is_exhausted = len(self.reached) == self.blocks or tried - self._last_news >= self._trials
        return work > self._budget or (self.usable >= self._trials and is_exhausted)

    def _learn(self, trial: Trial) -> None:
        known = len(self.reached) + len(self._glimpsed)
        if trial.before.steps:
            self._glimpsed.update(trial.before.run.reached)
            if trial.is_usable and self._noise.chance(60):
                self._aimed = self._steering.aimed(trial.inputs, trial.before.run.compared)
        if trial.is_usable:
            self.usable += 1
            self.reached.update(trial.before.run.reached)
        else:
            self.discarded += 1
        obstacle = trial.obstacle
        if obstacle is not None:
            self.obstacles[obstacle.rule] = obstacle
            self._unsupported += 1 if obstacle.rule == UNSUPPORTED else 0
            if obstacle.rule == STEP_LIMIT and self.usable < _FEW_INPUTS:
                self._max_steps = min(2 * self._max_steps, _LAST_STEP_LIMIT)
                return
        if len(self.reached) + len(self._glimpsed) > known:
            self._last_news = self.usable + self.discarded
            self._kept.extend([trial.inputs] * (3 if trial.is_usable else 1))

    def _next_inputs(self) -> Inputs:
        noise = self._noise
        tried = self.usable + self.discarded
        is_tame = noise.chance(70 if self.discarded > self.usable or tried == 0 else 15)
        chooser = Chooser(noise, self._hints, is_tame=is_tame)
        if tried % _TRIALS_PER_SPECIALIZATION == _TRIALS_PER_SPECIALIZATION - 1:
            self._spec = self._specialization(chooser)
        is_hard = len(self.reached) < self.blocks or self.discarded > self.usable
        if self._aimed is not None:
            inputs = self._aimed
            self._aimed = None
        elif self._kept and noise.chance(55 if is_hard else 20):
            count = len(self._kept)
            inputs = self._changed(self._kept[max(noise.below(count), noise.below(count))])
        else:
            inputs = Inputs()
            inputs.spec = self._spec
            inputs.world = noise.below(1000)
            self._choose_dispatch(inputs)
        inputs.chooser = chooser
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
        if noise.chance(30):
            self._choose_dispatch(inputs)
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

    def _choose_dispatch(self, inputs: Inputs) -> None:
        """One workgroup, and unless its invocations cooperate only a few of them."""
        noise = self._noise
        before = self._comparison.before
        if not before.entry.has_workgroups:
            return
        spread = noise.pick([1, 1, 2, 3])
        inputs.groups = [1 + noise.below(spread) for _ in range(3)]
        inputs.only_group = [noise.below(count) for count in inputs.groups] if max(inputs.groups) > 1 else []
        inputs.only_invocations = []
        try:
            size = before.interface(inputs.spec).group_size
        except Fault:
            return
        if self._cooperates:
            inputs.subgroup_size = noise.pick([DEFAULT_SUBGROUP_SIZE, DEFAULT_SUBGROUP_SIZE, 8, 4])
        elif size > _SMALL_WORKGROUP:
            inputs.only_invocations = sorted(
                {0, noise.below(_SMALL_WORKGROUP), noise.below(size if noise.chance(60) else 2)}
            )
