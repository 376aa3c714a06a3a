"""Aiming inputs. Chance alone would seldom make `mode == 1234` true, or hit the boundary of `x < 0.5`.

A run that found something new is studied: each branch that it didn't take, and each outcome that one of its
comparisons didn't have, becomes a goal. So does mending whatever made it undefined. What the proof left comes first.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import STEP_LIMIT, Fault
from spirula._core.interpret.inputs import Inputs
from spirula._core.interpret.noise import Noise
from spirula._core.interpret.program import BRANCH
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.values import mask, width_of
from spirula._core.verify.comparison import Subject
from spirula._core.verify.coverage import Coverage
from spirula._core.verify.dispatches import Dispatches
from spirula._core.verify.origins import PORT, POSITION, SPECIALIZATION, Decision, Origins, Source
from spirula._core.verify.solving import SMALL, TIE, UNORDERED, Solver

# How soon a goal is tried. Each attempt puts it back by one, or by less if many blocks lie behind it.
_UNPROVED: Final = 0
_NEW_BLOCK: Final = 1
_NEW_OUTCOME: Final = 3

_ATTEMPTS: Final = {_UNPROVED: 16, _NEW_BLOCK: 6, _NEW_OUTCOME: 3}
_BLOCKS_PER_ROUND: Final = 12  # behind a goal, which earn it as many attempts again
_MAX_ROUNDS: Final = 8
_MAX_RETRIES: Final = 3
_MAX_HELD: Final = 400_000  # numbers, in the studies that goals still refer to


@final
class _Study:
    def __init__(self, inputs: Inputs, origins: Origins) -> None:
        self.inputs = inputs
        self.origins = origins


@final
class _Goal:
    """`block` is where it leads, if it is a branch. `numbers` are the conditions in `study` that could be changed."""

    def __init__(self, urgency: int, wanted: int, block: Block | None) -> None:
        self.urgency = urgency
        self.wanted = wanted
        self.block = block
        self.attempts = 0
        self.rounds = 1
        self.study: _Study | None = None
        self.numbers: list[int] = []
        self.previous = 0

    @property
    def turn(self) -> int:
        return self.urgency + self.attempts // self.rounds


@final
class Steering:
    def __init__(self, noise: Noise, coverage: Coverage, dispatches: Dispatches, free: list[int]) -> None:
        """`free` are the SpecIds whose values may change."""
        self.work = 0
        self.detour: Inputs | None = None  # only a step towards its goal, and so worth studying whatever it reaches
        self._free = set(free)
        self._noise = noise
        self._coverage = coverage
        self._dispatches = dispatches
        self._goals: dict[tuple[Inst, int], _Goal] = {}
        self._operations: dict[Inst, Inst] = {}
        self._held: list[_Study] = []
        self._held_numbers = 0
        self._retries = 0

    def study(self, subject: Subject, inputs: Inputs, max_steps: int) -> None:
        study = _Study(inputs, self._recorded(subject, inputs, max_steps, self._dispatches.followed(inputs)))
        study.origins.finish()
        for decision in study.origins.decisions.values():
            if decision.step.kind == BRANCH:
                self._add_branches(study, decision)
            elif decision.numbers:
                self._add_outcomes(study, decision)
        self._held.append(study)
        self._held_numbers += len(study.origins.bits)
        while self._held_numbers > _MAX_HELD:
            oldest = self._held.pop(0)
            self._held_numbers -= len(oldest.origins.bits)
            oldest.origins = Origins([], {})

    def mended(self, subject: Subject, inputs: Inputs, max_steps: int, fault: Fault) -> Inputs | None:
        """`inputs`, changed so that the run may get past its fault."""
        origins = self._recorded(subject, inputs, max_steps, [fault.invocation])
        number, wanted = origins.wildest(origins.last_operands(fault.invocation)), SMALL
        if fault.rule == STEP_LIMIT:
            # The loop is taken to be the branch that went one way most often.
            loops = [each for each in origins.decisions.values() if each.step.inst.op == op.BranchConditional]
            loops = [each for each in loops if each.numbers and len(each.selectors) == 1] or loops
            numbers = max(loops, key=lambda each: each.count).numbers if loops else []
            number = numbers[0] if numbers else 0
            wanted = 1 - origins.bits[number]
        origins.finish()
        return self._solved(_Study(inputs, origins), number, wanted, 1 + self._noise.below(2)) if number else None

    def persist(self) -> None:
        """Try again for every block that hasn't been reached, unless that has been done often."""
        self._retries += 1
        for goal in self._goals.values() if self._retries <= _MAX_RETRIES else []:
            if goal.block is not None:
                goal.rounds += 1

    def has_goals(self) -> bool:
        return any(self._is_open(goal) for goal in self._goals.values())

    def aimed(self) -> Inputs | None:
        goals = [goal for goal in self._goals.values() if self._is_open(goal)]
        if not goals:
            return None
        soonest = min([goal.turn for goal in goals])
        goals = [goal for goal in goals if goal.turn == soonest]
        goal = goals[self._noise.below(len(goals))]
        study = goal.study
        assert study is not None
        goal.attempts += 1
        inputs = self._towards(goal, study) if len(study.origins.bits) > 1 else None
        if inputs is None and goal.block is not None:
            # The branch may hang on a sample, a texel or a ray's payload.
            inputs = study.inputs.copy()
            inputs.world = self._noise.below(1000)
        if inputs is not None and self._noise.chance(50):
            self._dispatches.thin(inputs)
        return inputs

    def _towards(self, goal: _Goal, study: _Study) -> Inputs | None:
        if goal.numbers:
            return self._solved(
                study, goal.numbers[(goal.attempts - 1) % len(goal.numbers)], goal.wanted, goal.attempts
            )
        if not goal.previous or goal.attempts % 3 == 0:
            return None
        self.detour = self._solved(study, goal.previous, 1 - study.origins.bits[goal.previous], goal.attempts)
        return self.detour

    def _recorded(self, subject: Subject, inputs: Inputs, max_steps: int, followed: list[int]) -> Origins:
        origins = Origins(followed, self._operations)
        subject.run(inputs, max_steps, watchers=[origins])
        self.work += len(origins.bits)
        return origins

    def _is_open(self, goal: _Goal) -> bool:
        return goal.attempts < goal.rounds * _ATTEMPTS[goal.urgency] and (
            goal.block is None or goal.block not in self._coverage.reached
        )

    def _add_branches(self, study: _Study, decision: Decision) -> None:
        step, coverage = decision.step, self._coverage
        selectors = [0, 1] if step.cases is None else [*step.cases, max([*step.cases, -1]) + 1]
        for selector in selectors:
            block = step.edge_for(selector).block
            if block not in coverage.reached:
                urgency = _UNPROVED if block in coverage.towards_unproved else _NEW_BLOCK
                self._offer(study, decision, _Goal(urgency, selector, block))

    def _add_outcomes(self, study: _Study, decision: Decision) -> None:
        inst = decision.step.inst
        is_unproved = inst in self._coverage.conditions
        had = [study.origins.bits[number] for number in decision.numbers]
        outcomes = [outcome for outcome in [0, 1] if outcome not in had or is_unproved]
        scalar = inst.args[0].type.scalar
        if len(inst.args) == 2 and scalar.op != op.TypeBool:
            outcomes += [TIE, UNORDERED] if is_unproved and scalar.op == op.TypeFloat else [TIE]
        for outcome in outcomes:
            self._offer(study, decision, _Goal(_UNPROVED if is_unproved else _NEW_OUTCOME, outcome, None))

    def _offer(self, study: _Study, decision: Decision, fresh: _Goal) -> None:
        goal = self._goals.setdefault((decision.step.inst, fresh.wanted), fresh)
        if goal is fresh and goal.block is not None:
            goal.rounds += (
                self._coverage.unreached_behind(goal.block, _BLOCKS_PER_ROUND * _MAX_ROUNDS) // _BLOCKS_PER_ROUND
            )
        if decision.numbers or not goal.numbers:
            goal.study, goal.numbers, goal.previous = study, decision.numbers, decision.previous

    def _solved(self, study: _Study, number: int, wanted: int, attempt: int) -> Inputs | None:
        solver = Solver(study.origins, number, wanted, self._noise)
        solver.varies = attempt > 1
        changes = solver.solve(self._can_change)
        self.work += solver.work
        if not changes:
            return None
        inputs = study.inputs.copy()
        for source, bits in changes:
            self._set(inputs, source, bits)
        return inputs

    def _can_change(self, source: Source) -> bool:
        return source.kind != SPECIALIZATION or source.index in self._free

    def _set(self, inputs: Inputs, source: Source, bits: int) -> None:
        if source.kind == SPECIALIZATION:
            inputs.spec[source.index] = bits
        elif source.kind == POSITION:
            self._dispatches.move(inputs, source.built_in, source.index, bits)
        elif source.kind == PORT:
            inputs.cells_of(source.key)[source.index] = bits
        else:
            words = inputs.cells_of(source.key)
            for byte in range(width_of(source.scalar) // 8):
                index, shift = (source.index + byte) >> 2, 8 * ((source.index + byte) & 3)
                words[index] = words.get(index, 0) & ~(0xFF << shift) | (bits >> 8 * byte & mask(8)) << shift
