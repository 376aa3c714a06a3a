"""Which blocks a test has to reach, and which it has."""

from __future__ import annotations

import sys

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.entries import Entry
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst
from spirula._core.verify.proof.outcome import Leads, Proof

ENOUGH_PERCENT: Final = 80


@final
class Coverage:
    """`reached` has the blocks of both modules that inputs have run which could be compared.

    `blocks` are those of BEFORE that can run.
    """

    def __init__(self, before: Entry, after: Entry, proof: Proof) -> None:
        self.reached: dict[Block, None] = {}
        self.conditions = set(proof.before.conditions + proof.after.conditions)
        self.blocks = runnable_blocks(before, proof)
        self._unproved = [_blocks_of(proof.before), _blocks_of(proof.after)]
        self.towards_unproved = _dominating(before, self._unproved[0]) | _dominating(after, self._unproved[1])

    def count(self) -> int:
        return len([block for block in self.blocks if block in self.reached])

    def is_enough(self) -> bool:
        return 100 * self.count() >= ENOUGH_PERCENT * len(self.blocks)

    def unreached_behind(self, block: Block, most: int) -> int:
        return len(_blocks_from(block, self.reached, most))

    def misses_what_is_unproved(self) -> bool:
        return any(blocks and not any(block in self.reached for block in blocks) for blocks in self._unproved)

    def touches_what_is_unproved(self, reached: dict[Block, None]) -> bool:
        return any(blocks and blocks[0] in reached for blocks in self._unproved)


def runnable_blocks(entry: Entry, proof: Proof) -> list[Block]:
    """Without those behind a constant condition, and those that it is undefined to reach."""
    found = _blocks_from(entry.function.entry, {}, sys.maxsize)
    live = proof.live
    return [block for block in found if block.terminator.op != op.Unreachable and (live is None or block in live)]


def _blocks_from(start: Block, avoided: dict[Block, None], most: int) -> list[Block]:
    """Through branches and calls."""
    found = [start]
    seen = set(found)
    for block in found:
        callees = [inst.callee for inst in block.insts if inst.op == op.FunctionCall and inst.callee.blocks]
        for following in possible_targets(block) + [callee.entry for callee in callees]:
            if following not in seen and following not in avoided and len(found) < most:
                seen.add(following)
                found.append(following)
    return found


def possible_targets(block: Block) -> list[Block]:
    branch = block.terminator
    targets = [arg.parent for arg in branch.args if arg.op == op.Label]
    if len(targets) < 2 or not branch.condition.is_known_scalar:
        return targets
    if branch.op == op.BranchConditional:
        return [targets[0 if branch.condition.value else 1]]
    cases = [arg.value for arg in branch.args if arg.is_literal]
    return [targets[1 + cases.index(branch.condition.value) if branch.condition.value in cases else 0]]


def _blocks_of(leads: Leads) -> list[Block]:
    blocks = [inst.block for inst in leads.unproved if inst.block is not None]
    return [block for block in dict.fromkeys(blocks) if block is not block.function.header]


def _dominating(entry: Entry, blocks: list[Block]) -> set[Block]:
    """The blocks on the way to these, within their functions and in those that call them."""
    calls: dict[Function, list[Inst]] = {}
    for function in entry.functions() if blocks else []:
        for inst in [inst for block in function.blocks for inst in block.insts if inst.op == op.FunctionCall]:
            calls.setdefault(inst.callee, []).append(inst)
    trees: dict[Function, Dominators] = {}
    found: set[Block] = set()
    pending = blocks[:]
    while pending:
        block = pending.pop()
        if block not in found:
            found.add(block)
            if block.function not in trees:
                trees[block.function] = Dominators(Cfg(block.function))
            above = trees[block.function].immediate(block)
            pending += [call.parent for call in calls.get(block.function, [])] if above is None else [above]
    return found
