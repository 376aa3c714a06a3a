"""How often a loop goes round, found by running its test on constants. Any pure computation of the test will do."""

from __future__ import annotations

from spirula._core.analysis.float_modes import FloatRules
from spirula._core.analysis.loops import Loop, last_on_spine
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import value_from
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.values import Value, is_defined

UNKNOWN_TRIPS: Final = -1
_MAX_TEST_SIZE: Final = 32
_MAX_EXITS_TRIED: Final = 4


@final
class ExitTest:
    """A way out of a loop: the branch at the end of `block`, which every trip reaches unless it has left by another.

    `steps` are the header's phis and the other instructions that its condition depends on, in order.
    """

    def __init__(self, loop: Loop, block: Block, steps: list[Inst]) -> None:
        self.loop: Final = loop
        self.block: Final = block
        self.steps: Final = steps
        self.leaves_if: Final = block.terminator.true_target is loop.merge_block

    def count_trips(self, values: ConstantValues, floats: FloatRules, most: int) -> int:
        """How often the back edge is taken at most, or UNKNOWN_TRIPS if that is undefined or more than `most`."""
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
    """A way out that every trip reaches, and that depends only on constants. The loop may have others."""
    header = loop.header
    if len(loop.entries()) != 1 or not loop.cfg.is_reachable(loop.latch):
        return None
    if header.terminator.op != op.Branch and loop.merge_block not in header.successors:
        return None
    for block in loop.exits()[:_MAX_EXITS_TRIED]:
        inputs = test_inputs(header, block.terminator.condition, values) if _tests_every_trip(loop, block) else None
        if inputs is not None:
            return ExitTest(loop, block, in_order(inputs))
    return None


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
