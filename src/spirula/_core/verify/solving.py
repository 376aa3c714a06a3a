"""Finding new values for a few inputs, under which one value of a recorded run comes out as wanted.

Only the operations behind that value are computed again, so a guess costs far less than a run. Plain values are tried
first. After that an input is moved by powers of two for as long as a comparison's two sides come closer.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.noise import Noise
from spirula._core.ir.nodes import Inst
from spirula._core.semantics import linear
from spirula._core.semantics.floats import fraction_bits, from_float, infinity_bits, is_finite, nan_bits, to_float
from spirula._core.semantics.operations import evaluate
from spirula._core.semantics.values import UNDEF, Value, mask, signed, width_of
from spirula._core.verify.origins import COMPARISONS, POSITION, Operation, Origins, Source, scalars_of

# What can be wanted of a value, besides its bits.
TIE: Final = -1  # the comparison that gives it has equal sides
UNORDERED: Final = -2  # or a side that is NaN
SMALL: Final = -3  # it is defined, and as an index fits almost anything

_UNSIGNED: Final = [op.ULessThan, op.ULessThanEqual, op.UGreaterThan, op.UGreaterThanEqual]
_MAX_SLICE: Final = 400
_MAX_SOURCES: Final = 12
_MAX_DEPTH: Final = 10  # of logical operations
_MAX_WORK: Final = 12_000
_PASSES: Final = 4
_WIGGLE: Final = 16
_FARTHEST: Final = 1.01  # the distance of a condition that is false whatever its inputs do
_LAST_GROUP: Final = 65534


@final
class Solver:
    """A distance has a whole 1 for each comparison that is still wrong, and a little more the more wrong it is."""

    def __init__(self, origins: Origins, number: int, wanted: int, noise: Noise) -> None:
        self.work = 0
        self.varies = False  # whether to take any value that will do, and not the plainest
        self._origins = origins
        self._number = number
        self._wanted = wanted
        self._noise = noise
        self._bits: dict[int, int] = {}  # by number, where they differ from those recorded
        self._operations: list[Operation] = []
        self._sources: list[int] = []
        self._find_slice()

    def solve(self, can_change: Callable[[Source], bool]) -> list[tuple[Source, int]]:
        """New bits for some inputs; none if that got no nearer."""
        chosen: dict[int, int] = {}
        sources = [number for number in self._sources if can_change(self._source(number))][: 2 * _MAX_SOURCES]
        # The nearest come first, but not always the same.
        ranked = sorted([(rank + self._noise.below(_MAX_SOURCES), number) for rank, number in enumerate(sources)])
        sensitive: list[int] = []
        for _, number in ranked[:_MAX_SOURCES]:
            if self._guess(number, chosen):
                sensitive.append(number)
        for number in sensitive:
            if self._wanted == TIE:
                self._bisect(number, chosen)
            self._approach(number, chosen)
        if self._wanted == TIE:
            for number in sensitive:
                self._wiggle(number, chosen)
        return [(self._source(number), bits) for number, bits in chosen.items()]

    def _find_slice(self) -> None:
        pending = {self._number: None}
        operations: dict[Operation, None] = {}
        queue = [self._number]
        for number in queue:
            maker = self._origins.makers[number]
            if isinstance(maker, Source):
                self._sources.append(number)
            elif maker is not None and len(operations) < _MAX_SLICE:
                operations[maker] = None
                for operand in _feeding(maker, number - maker.first):
                    if operand not in pending:
                        pending[operand] = None
                        queue.append(operand)
        self._operations = sorted(operations, key=lambda operation: operation.first)
        self.work += len(queue)

    def _source(self, number: int) -> Source:
        source = self._origins.makers[number]
        assert isinstance(source, Source)
        return source

    def _value(self, number: int) -> int:
        return self._bits.get(number, self._origins.bits[number])

    # Searching

    def _guess(self, number: int, chosen: dict[int, int]) -> bool:
        """Returns whether the input moves the distance without any guess having settled a comparison."""
        start, old = self._goal_distance(), self._value(number)
        if start == 0.0 or self.work > _MAX_WORK:
            return False
        dependents = self._dependents(number)
        is_sensitive = False
        values = self._plain_values(number)
        first = self._noise.below(len(values)) if self.varies and values else 0
        for bits in values[first:] + values[:first]:
            distance = self._distance_with(number, bits, dependents)
            if int(distance) < int(start):
                chosen[number] = bits
                return False
            is_sensitive = is_sensitive or distance != start
        self._distance_with(number, old, dependents)
        return is_sensitive

    def _approach(self, number: int, chosen: dict[int, int]) -> None:
        start, old = self._goal_distance(), self._value(number)
        source, dependents = self._source(number), self._dependents(number)
        width = width_of(source.scalar)
        # A float that only just crosses a bound is at the mercy of rounding.
        finest = fraction_bits(width) - 6 if source.scalar.op == op.TypeFloat and self._wanted != TIE else 0
        powers = list(range(finest, width))
        best, nearest = old, start
        for _ in range(_PASSES):
            before = nearest
            for power in powers:
                for bits in [(best + (1 << power)) & mask(width), (best - (1 << power)) & mask(width)]:
                    if int(nearest) >= int(start) > 0 and self.work <= _MAX_WORK and _is_ordinary(source, bits):
                        distance = self._distance_with(number, bits, dependents)
                        if distance < nearest:
                            best, nearest = bits, distance
            if nearest == before:
                break
            powers.reverse()
        if int(nearest) < int(start) or (self._wanted < 0 and nearest < start):
            chosen[number] = best
        self._distance_with(number, chosen.get(number, old), dependents)

    def _bisect(self, number: int, chosen: dict[int, int]) -> None:
        """Between the input's value and a plain one that puts the comparison's sides in the other order."""
        scalar, dependents, near = self._source(number).scalar, self._dependents(number), self._value(number)
        if scalar.op != op.TypeFloat or self._goal_distance() == 0.0 or self.work > _MAX_WORK:
            return
        start = self._gap_with(number, near, dependents)
        across = [bits for bits in self._plain_values(number) if start * self._gap_with(number, bits, dependents) < 0.0]
        if across:
            far = across[self._noise.below(len(across))]
            for _ in range(scalar.width + _WIGGLE):
                middle = from_float(to_float(near, scalar.width) / 2 + to_float(far, scalar.width) / 2, scalar.width)
                if start * self._gap_with(number, middle, dependents) >= 0.0:
                    near = middle
                else:
                    far = middle
            chosen[number] = near
        self._distance_with(number, near, dependents)

    def _gap_with(self, number: int, bits: int, dependents: list[Operation]) -> float:
        self._distance_with(number, bits, dependents)
        comparison = self._origins.makers[self._number]
        assert isinstance(comparison, Operation)
        left, right = self._current(comparison.values, comparison.numbers)
        lane = self._number - comparison.first
        return _gap(comparison.inst, _lane(left, lane), _lane(right, lane))

    def _wiggle(self, number: int, chosen: dict[int, int]) -> None:
        """Rounding makes the last bits of a result erratic, so a tie that was just missed may lie a few steps away."""
        old, source, dependents = self._value(number), self._source(number), self._dependents(number)
        if source.scalar.op != op.TypeFloat or self._goal_distance() == 0.0 or self.work > _MAX_WORK:
            return
        for bits in range(max(old - _WIGGLE, 0), min(old + _WIGGLE, mask(source.scalar.width))):
            if self._distance_with(number, bits, dependents) == 0.0:
                chosen[number] = bits
                return
        self._distance_with(number, old, dependents)

    def _plain_values(self, number: int) -> list[int]:
        source, old, noise = self._source(number), self._value(number), self._noise
        scalar, width = source.scalar, width_of(source.scalar)
        if scalar.op == op.TypeBool:
            return [1 - old]
        others = self._compared_values(scalar)
        if scalar.op == op.TypeInt:
            values = [each + step for each in others for step in [0, 1, -1]] + [old + 1, 0, 1, 2, 3, old - 1]
            values += [old ^ 1 << bit for bit in range(min(width, 32))] + [-1] + [noise.bits(width) for _ in range(4)]
            return [bits & mask(width) for bits in values if _is_ordinary(source, bits & mask(width))]
        now = to_float(old, width)
        numbers = [noise.between(0.0, 1.0), -now, now * 4.0, now / 4.0, noise.between(-4.0, 4.0), 1.0, 0.0]
        numbers += [to_float(each, width) * factor for each in others for factor in [0.75, 1.5, 1.0]]
        numbers += [noise.between(-1.0, 1.0) * scale for scale in [1e-3, 1e2, 1e4]]
        values = [from_float(each, width) for each in numbers]
        specials = [nan_bits(width), infinity_bits(width)] if self._seeks_specials() else []
        return [bits for bits in values if is_finite(bits, width)] + specials

    def _compared_values(self, scalar: Inst) -> list[int]:
        values = [self._wanted] if self._wanted > 1 and scalar.op == op.TypeInt else []
        for operation in self._operations[-_MAX_DEPTH:]:
            operand = operation.inst.args[0].type.scalar
            if operation.inst.op in COMPARISONS and operand.op == scalar.op and width_of(operand) == scalar.width:
                values += [bits for bits in _flat(operation.values) if bits >= 0]
        return list(dict.fromkeys(values))[:6]

    def _seeks_specials(self) -> bool:
        tests = [each for each in self._operations if each.inst.op == op.IsNan or each.inst.op == op.IsInf]
        return self._wanted == UNORDERED or len(tests) > 0

    # Computing again

    def _dependents(self, number: int) -> list[Operation]:
        reached: set[Source | Operation | None] = {self._origins.makers[number]}
        dependents: list[Operation] = []
        for operation in self._operations:
            if any(self._origins.makers[operand] in reached for operand in scalars_of(operation.numbers)):
                reached.add(operation)
                dependents.append(operation)
        return dependents

    def _distance_with(self, number: int, bits: int, dependents: list[Operation]) -> float:
        self._bits[number] = bits
        for operation in dependents:
            result = evaluate(operation.inst, self._current(operation.values, operation.numbers))
            for index, scalar in enumerate(_flat(UNDEF if result is None else result)):
                self._bits[operation.first + index] = scalar
        self.work += 1 + len(dependents)
        return self._goal_distance()

    def _current(self, value: Value, numbers: Value) -> Value:
        if isinstance(numbers, list) and isinstance(value, list):
            return [self._current(value[index], numbers[index]) for index in range(len(value))]
        return value if isinstance(numbers, list) else self._bits.get(numbers, value)

    # Distances

    def _goal_distance(self) -> float:
        bits = self._value(self._number)
        if self._wanted != SMALL:
            return self._distance(self._number, bits, self._wanted, 0)
        if bits < 0:
            return 2.0
        return 0.0 if bits <= 1 or self._origins.bits[self._number] < 0 else _missed_by(float(bits))

    def _distance(self, number: int, bits: int, wanted: int, depth: int) -> float:
        if bits == wanted and wanted >= 0:
            return 0.0
        operation = self._origins.makers[max(number, 0)]
        if not isinstance(operation, Operation) or depth > _MAX_DEPTH:
            return _FARTHEST if number <= 0 or bits < 0 else _missed_by(float(abs(bits - wanted)))
        inst, lane = operation.inst, number - operation.first
        values = self._current(operation.values, operation.numbers)
        if inst.op in COMPARISONS and len(values) == 2 and inst.args[0].type.scalar.op != op.TypeBool:
            gap = _gap(inst, _lane(values[0], lane), _lane(values[1], lane))
            is_met = math.isnan(gap) if wanted == UNORDERED else wanted == TIE and gap == 0.0
            return 0.0 if is_met else _missed_by(abs(gap))
        if inst.op == op.Any or inst.op == op.All:
            numbers, scalars = operation.numbers[0], values[0]
        elif inst.op == op.LogicalAnd or inst.op == op.LogicalOr or inst.op == op.LogicalNot:
            numbers, scalars = [_lane(each, lane) for each in operation.numbers], [_lane(each, lane) for each in values]
        else:
            return _FARTHEST if bits < 0 else _missed_by(float(abs(bits - wanted)))
        each_wanted = 1 - wanted if inst.op == op.LogicalNot else wanted
        self.work += len(scalars)
        parts = [self._distance(numbers[at], scalars[at], each_wanted, depth + 1) for at in range(len(scalars))]
        return sum(parts) if (inst.op == op.LogicalAnd or inst.op == op.All) == (wanted == 1) else min(parts)


def _feeding(operation: Operation, lane: int) -> list[int]:
    inst = operation.inst
    if inst.op in linear.OPERATIONS or inst.type.op != op.TypeVector:
        return scalars_of(operation.numbers)
    lanes = inst.type.lanes
    return scalars_of(
        [each[lane] if isinstance(each, list) and len(each) == lanes else each for each in operation.numbers]
    )


def _lane(value: Value, lane: int) -> int:
    bits: int = value[lane] if isinstance(value, list) else value
    return bits


def _flat(value: Value) -> list[int]:
    return [scalar for part in value for scalar in _flat(part)] if isinstance(value, list) else [value]


def _is_ordinary(source: Source, bits: int) -> bool:
    if source.kind == POSITION:
        return bits <= _LAST_GROUP
    return source.scalar.op != op.TypeFloat or is_finite(bits, source.scalar.width)


def _gap(comparison: Inst, left: int, right: int) -> float:
    scalar = comparison.args[0].type.scalar
    width = scalar.width
    if left < 0 or right < 0:
        return math.inf
    if scalar.op == op.TypeFloat:
        return to_float(left, width) - to_float(right, width)
    return float(left - right if comparison.op in _UNSIGNED else signed(left, width) - signed(right, width))


def _missed_by(gap: float) -> float:
    """Roots keep both tiny and huge gaps apart, and are the same on every platform."""
    return 1.0 + math.sqrt(math.sqrt(gap)) * 1e-8 if gap < 1e24 else _FARTHEST
