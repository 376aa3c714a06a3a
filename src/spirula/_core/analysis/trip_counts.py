"""How often a loop goes round, found by running its test on constants. Any pure computation of the test will do."""

from __future__ import annotations

from spirula._core.analysis.float_modes import FloatRules
from spirula._core.analysis.loops import Loop, last_on_spine
from spirula._core.grammar import Decoration, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import edges_of, value_from
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.values import Value, is_defined

UNKNOWN_TRIPS: Final = -1
_MAX_TEST_SIZE: Final = 32
_MAX_EXITS_TRIED: Final = 4
_RELAXED_WIDTH: Final = 16


@final
class ExitTest:
    """A way out of a loop: the branch at the end of `block`, which every trip reaches unless it has left by another.

    `steps` are the header's phis and the other instructions that its condition depends on, in order. Unless the
    loop `is_counted`, all that is known is that it can't go round twice.
    """

    def __init__(self, loop: Loop, block: Block, steps: list[Inst], *, is_counted: bool) -> None:
        self.loop: Final = loop
        self.block: Final = block
        self.steps: Final = steps
        self.leaves_if: Final = block.terminator.true_target is loop.merge_block
        self.is_counted: Final = is_counted

    def count_trips(self, values: ConstantValues, floats: FloatRules, most: int) -> int:
        """How often the back edge is taken at most, or UNKNOWN_TRIPS if that is undefined or more than `most`."""
        if not self.is_counted:
            return 1 if most > 0 else UNKNOWN_TRIPS
        phis = [inst for inst in self.steps if inst.op == op.Phi]
        known: dict[Inst, Value] = {}
        source, latch = self.loop.entries()[0], self.loop.latch
        for trip in range(most + 1):
            known = {phi: _value(values, value_from(phi, source), known) for phi in phis}
            for inst in self.steps[len(phis) :]:
                value = floats.evaluate(inst, [_value(values, arg, known) for arg in inst.args if not arg.is_literal])
                if value is None or not is_defined(value):
                    return UNKNOWN_TRIPS
                known[inst] = value
            condition = _value(values, self.block.terminator.condition, known)
            if not is_defined(condition):
                return UNKNOWN_TRIPS
            if bool(condition) == self.leaves_if:
                return trip
            source = latch
        return UNKNOWN_TRIPS


def exit_test(loop: Loop, values: ConstantValues) -> ExitTest | None:
    """A way out that every trip reaches, and that depends only on constants or allows one trip. There may be others."""
    header = loop.header
    if len(loop.entries()) != 1 or not loop.cfg.is_reachable(loop.latch):
        return None
    if header.terminator.op != op.Branch and loop.merge_block not in header.successors:
        return None
    for block in loop.exits()[:_MAX_EXITS_TRIED]:
        if not _tests_every_trip(loop, block):
            continue
        inputs = test_inputs(header, block.terminator.condition, values)
        if inputs is not None:
            return ExitTest(loop, block, in_order(inputs), is_counted=True)
        if steps_past_its_limit(header, block.terminator):
            return ExitTest(loop, block, [], is_counted=False)
    return None


def steps_past_its_limit(header: Block, branch: Inst) -> bool:
    """Whether the test is `i < limit`, and a trip adds at least `limit` to `i`, but too little to wrap it round."""
    condition = branch.condition
    if condition.op != op.ULessThan or branch.false_target is not header.merge_block:
        return False
    counter, limit = condition.args
    if counter.op != op.Phi or counter.block is not header or not limit.is_known_scalar:
        return False
    following = [value for value, source in edges_of(counter) if source.index >= header.index]
    if len(following) != 1 or following[0].op != op.IAdd or counter not in following[0].args:
        return False
    step = following[0].args[1 if following[0].args[0] is counter else 0]
    is_relaxed = any(each.has_decoration(Decoration.RelaxedPrecision) for each in (counter, following[0]))
    width = min(counter.type.width, _RELAXED_WIDTH) if is_relaxed else counter.type.width
    return step.is_known_scalar and limit.value <= step.value <= (1 << width) - limit.value


def in_order(insts: dict[Inst, None]) -> list[Inst]:
    """As their function lists them, whose blocks must be numbered."""
    blocks = {inst.parent.index: inst.parent for inst in insts}
    return [inst for index in sorted(blocks) for inst in blocks[index].insts if inst in insts]


def _tests_every_trip(loop: Loop, test: Block) -> bool:
    header = loop.header
    if test.terminator.op != op.BranchConditional or (test is not header and test.merge is not None):
        return False
    onward = [block for block in test.successors if block is not loop.merge_block]
    if len(onward) != 1 or test is loop.latch:
        return len(onward) == 1
    continuing = loop.cfg.predecessors(loop.continue_block) if loop.continue_block is not header else []
    return last_on_spine(header, onward[0]) is test and all(block.index >= test.index for block in continuing)


def test_inputs(header: Block, condition: Inst, values: ConstantValues) -> dict[Inst, None] | None:
    """The instructions that a loop's test depends on over all trips; None unless they start from constants."""
    found: dict[Inst, None] = {}
    pending = [condition]
    while pending:
        inst = pending.pop()
        if inst.is_literal or inst.op == op.Label or inst in found:
            continue
        if inst.block is None:
            if values.of(inst) is None:
                return None
            continue
        if len(found) == _MAX_TEST_SIZE or inst.block.index < header.index:
            return None
        is_counter = inst.op == op.Phi and inst.block is header
        if not is_counter and not is_evaluable(inst.op):
            return None
        found[inst] = None
        for arg in inst.args:
            pending.append(arg)
    return found


def _value(values: ConstantValues, inst: Inst, known: dict[Inst, Value]) -> Value:
    return values.of(inst) if inst.block is None else known[inst]
