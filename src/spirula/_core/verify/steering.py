"""Aiming inputs at comparisons. Chance alone would seldom make `mode == 1234` true, or hit the boundary of `x < 0.5`.

Where one side of a comparison has the very bits of an input, that input is set to the other side, or just beside it.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.inputs import Inputs
from spirula._core.interpret.noise import Noise
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.values import mask

_ATTEMPTS: Final = 8  # tries and hits for each goal: matching bits may be a coincidence, and one hit may not show


@final
class Steering:
    def __init__(self, noise: Noise) -> None:
        self._noise = noise
        self._attempts: dict[tuple[Inst, int], int] = {}  # by goal: a comparison's order, or a switch's case

    def aimed(self, parent: Inputs, compared: dict[Inst, tuple[int, int]]) -> Inputs | None:
        """`parent`, changed to give one of the comparisons that its run made an outcome that has been rare so far."""
        cells: dict[int, list[tuple[str, int]]] = {}
        for key, values in parent.cells.items():
            for index, bits in values.items():
                cells.setdefault(bits, []).append((key, index))
        goals: list[tuple[Inst, int, int, int]] = []  # and the bits to look for, and those to put in their place
        for inst, (left, right) in compared.items():
            if inst.op == op.Switch:
                self._count(inst, left)
                goals.extend([(inst, arg.value, left, arg.value) for arg in inst.args if arg.is_literal])
                continue
            self._count(inst, max(-1, min(left - right, 1)))
            for order in (0, 1, -1):
                if not inst.args[0].is_constant:
                    goals.append((inst, order, left, right + order))
                if not inst.args[1].is_constant:
                    goals.append((inst, order, right, left - order))
        goals = [goal for goal in goals if goal[2] in cells and self._attempts.get((goal[0], goal[1]), 0) < _ATTEMPTS]
        if not goals:
            return None
        inst, outcome, old, new = goals[self._noise.below(len(goals))]
        self._count(inst, outcome)
        key, index = cells[old][self._noise.below(len(cells[old]))]
        inputs = parent.copy()
        scalar = inputs.chosen_types.get((key, index))
        inputs.cells[key][index] = new & mask(32 if scalar is None else _width(scalar))
        return inputs

    def _count(self, inst: Inst, outcome: int) -> None:
        self._attempts[inst, outcome] = self._attempts.get((inst, outcome), 0) + 1


def _width(scalar: Inst) -> int:
    return 1 if scalar.op == op.TypeBool else 64 if scalar.is_pointer else scalar.width
