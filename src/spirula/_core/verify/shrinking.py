"""Making an input on which two modules differ as plain as it can be: few invocations, zeros, ones, short buffers."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.inputs import DEFAULT_SUBGROUP_SIZE, Inputs
from spirula._core.semantics.floats import from_float
from spirula._core.semantics.values import width_of
from spirula._core.verify.comparison import Comparison, Trial

_WORK: Final = 2_000_000
_QUICK_ROUNDS: Final = 4


@final
class Shrinker:
    def __init__(self, comparison: Comparison, found: Trial, pinned: dict[int, int]) -> None:
        self._pinned = pinned
        self._comparison = comparison
        self._found = found
        self._best = found
        self._max_steps = 2 * found.before.steps + 1000
        self._deadline = comparison.work + _WORK

    def shrink(self) -> Trial:
        self._simplify_dispatch()
        for spec_id in [each for each in self._best.inputs.spec if each not in self._pinned]:
            candidate = self._best.inputs.copy()
            del candidate.spec[spec_id]
            self._try(candidate)
        self._drop_cells()
        self._set_cells_to_one()
        confirmed = self._comparison.attempt(self._best.inputs, self._max_steps)
        self._best = confirmed if confirmed.differs else self._found
        self._trim_buffers()
        return self._best

    def _try(self, candidate: Inputs) -> None:
        if self._comparison.work < self._deadline:
            trial = self._comparison.attempt(candidate, self._max_steps, _QUICK_ROUNDS)
            if trial.differs:
                self._best = trial

    def _simplify_dispatch(self) -> None:
        candidate = self._best.inputs.copy()
        if candidate.lanes > 1:
            candidate.lanes, candidate.only_invocations = 1, []
            self._try(candidate)
            return
        candidate.groups = [1, 1, 1]
        candidate.only_group = []
        candidate.subgroup_size = DEFAULT_SUBGROUP_SIZE
        self._try(candidate)
        for index in sorted(self._best.inputs.only_invocations, reverse=True):
            candidate = self._best.inputs.copy()
            candidate.only_invocations = [index]
            self._try(candidate)

    def _cells(self) -> list[tuple[str, int]]:
        return [(key, index) for key, cells in self._best.inputs.cells.items() for index in cells if cells[index]]

    def _drop_cells(self) -> None:
        """A missing cell is zero. Try all at once, then halves, and so on."""
        size = len(self._cells())
        while size:
            cells = self._cells()
            for start in range(0, len(cells), size):
                if self._comparison.work >= self._deadline:
                    return
                candidate = self._best.inputs.copy()
                for key, index in cells[start : start + size]:
                    del candidate.cells[key][index]
                self._try(candidate)
            size //= 2

    def _set_cells_to_one(self) -> None:
        for key, index in self._cells():
            scalar = self._best.inputs.chosen_types.get((key, index))
            if scalar is not None and width_of(scalar) and self._comparison.work < self._deadline:
                candidate = self._best.inputs.copy()
                candidate.cells[key][index] = from_float(1.0, scalar.width) if scalar.op == op.TypeFloat else 1
                self._try(candidate)

    def _trim_buffers(self) -> None:
        """Cut each after the last byte that either module touched, which changes neither run."""
        best = self._best
        sizes: dict[str, int] = {}
        for outcome in (best.before, best.after):
            if outcome.steps:
                for key, buffer in outcome.run.resources.buffers.items():
                    if key in best.inputs.sizes:
                        sizes[key] = min(max(sizes.get(key, 4), (buffer.reach + 3) & ~3), buffer.size)
        best.inputs.sizes = sizes
