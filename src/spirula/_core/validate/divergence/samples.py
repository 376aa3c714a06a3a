"""Works a value out for a few invocations, to show that they don't all agree on it.

Whatever else goes into the value must be uniform, and is tried both as zero and as a large number. So `id < 4` splits
a workgroup of 64, and `id < count` may not.
"""

from __future__ import annotations

from spirula._core.analysis.uniformity.program import Uniformity
from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, Scope, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.floats import from_float
from spirula._core.semantics.operations import evaluate
from spirula._core.semantics.values import Value, filled, is_defined, mask, part_of, width_of
from spirula._core.validate.divergence.origins import ARITHMETIC, MAX_STEPS, Origins
from spirula._core.validate.engine.context import Context, Entry

_NEIGHBOURS: Final = 4  # which share a subgroup on every device
_LARGE: Final = 1 << 20
_SCREEN: Final = 4096


@final
class Samples:
    def __init__(self, context: Context, entry: Entry, origins: Origins) -> None:
        self._context = context
        self._origins = origins
        self._size = _workgroup_size(context, entry)
        self._count = self._size[0] * self._size[1] * self._size[2] if self._size else _SCREEN
        self._constants = ConstantValues()
        self._uniformity: Uniformity | None = None
        self._others: list[Inst] = []  # what has been taken for uniform
        self._numbers: list[int] = []  # the constants that have been met, each of which may single an invocation out
        self._steps = 0

    def splits(self, condition: Inst) -> bool:
        """Whether some invocations of the workgroup or the draw pass the test, and some don't."""
        self._numbers = []
        self._of(condition, 0, 0)
        lanes = [*range(_NEIGHBOURS), self._count // 2, self._count - 1, *self._numbers]
        return self._differs(condition, lanes)

    def differs_among_neighbours(self, value: Inst, at: Block) -> bool:
        """Under a branch that may diverge, as in a waterfall loop, those who are left may agree."""
        return self._differs(value, list(range(_NEIGHBOURS))) and self._analysis().has_uniform_control(at)

    def _differs(self, value: Inst, lanes: list[int]) -> bool:
        self._others = []
        for other in (0, _LARGE):
            results = [self._of(value, lane, other) for lane in lanes if lane < self._count]
            if not all(isinstance(each, int) and is_defined(each) for each in results) or len(set(results)) < 2:
                return False
        return all(each.block is None or self._analysis().is_uniform(each, each.parent) for each in self._others)

    def _analysis(self) -> Uniformity:
        if self._uniformity is None:
            self._uniformity = Uniformity(self._context.module, self._context.call_graph, Scope.Workgroup)
        return self._uniformity

    def _of(self, value: Inst, lane: int, other: int) -> Value | None:
        self._steps = MAX_STEPS
        return self._work_out(value, lane, other)

    def _work_out(self, value: Inst, lane: int, other: int) -> Value | None:
        """For a pointer, what it points to."""
        self._steps -= 1
        if self._steps < 0:
            return None
        if self._origins.is_coordinate(value):
            return self._coordinate(value, lane)
        known = self._constants.of(value)
        if known is not None:
            self._numbers += [value.value] if value.type.op == op.TypeInt and not lane and not other else []
            return known
        if value.op in ARITHMETIC:
            operands = [self._work_out(arg, lane, other) for arg in value.args if not arg.is_literal]
            return None if None in operands else evaluate(value, operands)
        source = self._origins.source(value)
        found = None if source is NOTHING else self._work_out(source, lane, other)
        if found is not None and value.op in ACCESS_CHAINS:
            return _selected(found, value)
        if found is not None or value.type.is_pointer:
            return found
        self._others.append(value)
        return _number(value.type, float(other))

    def _coordinate(self, variable: Inst, lane: int) -> Value | None:
        kind, of_type, size = variable.decoration_value(Decoration.BuiltIn), variable.data_type, self._size
        if kind == BuiltIn.FragCoord:  # Its depth may be the same everywhere.
            return [from_float(number, 32) for number in (lane + 0.5, lane + 0.5, 0.5, 1.0)]
        if kind == BuiltIn.VertexIndex:
            return lane
        if kind == BuiltIn.LaunchIdKHR:
            return [lane, 0, 0]
        if kind < 0:
            return _number(of_type, (lane + 0.5) / _SCREEN)
        if not size:
            return None
        if kind == BuiltIn.LocalInvocationIndex:
            return lane
        return [lane % size[0], lane // size[0] % size[1], lane // (size[0] * size[1])]


def _selected(whole: Value, chain: Inst) -> Value | None:
    of_type = chain.base.type.pointee
    for index in chain.indices:
        if not index.is_known_scalar or index.value >= of_type.part_count:
            return None
        whole, of_type = part_of(whole, of_type, index.value), of_type.part(index.value)
    return whole


def _number(of_type: Inst, number: float) -> Value | None:
    """A scalar or a vector with this number throughout."""
    width = width_of(of_type.scalar)
    if not width:
        return None
    if of_type.scalar.op == op.TypeFloat:
        return filled(of_type, from_float(number, width))
    return filled(of_type, min(int(number), mask(width) >> 1 or 1))


def _workgroup_size(context: Context, entry: Entry) -> list[int]:
    """Empty if it can be specialized, or isn't given."""
    mode = entry.modes.get(ExecutionMode.LocalSize) or entry.modes.get(ExecutionMode.LocalSizeId)
    sizes = [] if mode is None else mode.mode_operands
    for inst in context.decorated:
        if inst.is_constant and inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize:
            sizes = inst.args
    is_fixed = len(sizes) == 3 and all(size.is_literal or size.is_known_scalar for size in sizes)
    return [size.value for size in sizes] if is_fixed else []
