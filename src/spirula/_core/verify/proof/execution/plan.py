"""The order in which a function's blocks are run: each after all that lead to it, and each loop in one stretch.

A loop with a merge instruction is its whole construct, break blocks included, since invocations don't reconverge before
the merge block. A loop without one is the smallest that holds its cycle.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst
from spirula._core.verify.proof.budget import Budget, GiveUpError
from spirula._core.verify.proof.execution.liveness import Liveness

_IRREDUCIBLE: Final = "a loop has several entries, or overlaps another"


def _entered_on_several_values(branch: Inst) -> list[Block]:
    """A switch need only keep together the invocations that have the same selector."""
    if branch.op != op.Switch or branch.condition.is_constant:
        return []
    seen: set[Block] = set()
    found = [branch.default_target]
    for _, target in branch.cases():
        found += [target] if target in seen else []
        seen.add(target)
    return found


@final
class Plan:
    """Blocks are known by their positions in `order`."""

    def __init__(self, function: Function, budget: Budget) -> None:
        budget.spend(10 * len(function.blocks))
        self._budget = budget
        self._cfg = Cfg(function, structural=True)
        self.order = self._cfg.order[:]
        self.position = {block: index for index, block in enumerate(self.order)}
        self.loop_end = [0] * len(self.order)  # for a loop's header, the position after the loop
        # Whether invocations come here by several ways without having to wait for each other.
        self.is_loose = [False] * len(self.order)
        # For a block of a switch, the selectors that those who reach it may disagree on, and where each switch ends.
        self.selectors: dict[int, dict[Inst, int]] = {}
        self._escaping: dict[int, dict[Inst, None]] | None = None
        self._find_loops()
        self._enclosing = self._nest_loops()
        self._find_loose_blocks()
        self.liveness: Liveness | None = None

    def _find_loops(self) -> None:
        last_blocks: dict[Block, Block] = {}
        for header in self._cfg.order:
            start = self.position[header]
            latches = [each for each in self._cfg.predecessors(header) if self.position.get(each, -1) >= start]
            if latches and not header.is_loop_header:
                last_blocks[header] = self._gather(header, latches)
        for start, header in enumerate(self.order):
            if header.is_loop_header:
                self.loop_end[start] = self.position[header.merge_block]
            elif header in last_blocks:
                self.loop_end[start] = self.position[last_blocks[header]] + 1

    def _gather(self, header: Block, latches: list[Block]) -> Block:
        """Move the blocks that aren't on the cycle to after it. Returns the last that is."""
        start = self.position[header]
        members = {header}
        while latches:
            block = latches.pop()
            if block not in members and block in self.position:
                if self.position[block] < start:
                    raise GiveUpError(_IRREDUCIBLE)
                members.add(block)
                latches += self._cfg.predecessors(block)
        stretch = self.order[start : max([self.position[block] for block in members]) + 1]
        self._budget.spend(4 * len(stretch))
        inside = [block for block in stretch if block in members]
        for offset, block in enumerate(inside + [block for block in stretch if block not in members]):
            self.order[start + offset] = block
            self.position[block] = start + offset
        return inside[-1]

    def _nest_loops(self) -> list[int]:
        """For each block, the innermost loop that holds it and that it doesn't head, or -1."""
        enclosing: list[int] = []
        around: list[int] = []
        for position in range(len(self.order)):
            while around and self.loop_end[around[-1]] <= position:
                around.pop()
            enclosing.append(around[-1] if around else -1)
            end = self.loop_end[position]
            if end:
                if end <= position or (around and end > self.loop_end[around[-1]]):
                    raise GiveUpError(_IRREDUCIBLE)
                around.append(position)
        for source, block in enumerate(self.order):
            for target in [self.position[each] for each in block.successors]:
                if enclosing[target] > source or (target <= source and self.loop_end[target] <= source):
                    raise GiveUpError(_IRREDUCIBLE)
        return enclosing

    def _find_loose_blocks(self) -> None:
        ends: list[int] = []  # of the open constructs
        loose_until = [0] * len(self.order)
        entered = [-1] * len(self.order)
        for position, block in enumerate(self.order):
            is_meeting = self.loop_end[position] > 0
            while ends and ends[-1] <= position:
                is_meeting = ends.pop() == position or is_meeting
            if entered[position] == position and not is_meeting:
                loose_until[position] = max(loose_until[position], ends[-1] if ends else len(self.order))
            self.is_loose[position] = loose_until[position] > position
            merge = block.merge
            if merge is not None:
                ends += [self.position[arg.parent] for arg in merge.args if arg.op == op.Label]
            self._pass_selectors_on(position)
            for target in [self.position[each] for each in block.successors]:
                # A block's own position stands for "from several".
                entered[target] = position if entered[target] in (-1, position) else target
                loose_until[target] = max(loose_until[target], loose_until[position])

    def _pass_selectors_on(self, position: int) -> None:
        block = self.order[position]
        branch = block.terminator
        end = (
            self.position[block.merge_block] if branch.op == op.Switch and block.merge is not None else len(self.order)
        )
        for target in _entered_on_several_values(branch):
            if self.position[target] < end:
                self.selectors.setdefault(self.position[target], {})[branch.condition] = end
        for selector, until in self.selectors.get(position, {}).items():
            self._budget.spend(len(block.successors))
            for successor in [self.position[each] for each in block.successors]:
                if position < successor < until:
                    self.selectors.setdefault(successor, {})[selector] = until

    def escaping(self, header: int) -> list[Inst]:
        """The values of a loop that are used after it."""
        if self._escaping is None:
            self._escaping = {}
            for position, block in enumerate(self.order):
                self._budget.spend(len(block.insts))
                for inst in block.insts:
                    for index, arg in enumerate(inst.args):
                        if arg.block is not None and arg.block is not block and arg.op != op.Label:
                            user = self.position.get(inst.args[index + 1].parent, 0) if inst.op == op.Phi else position
                            self._note_use(self._escaping, arg, user)
        return list(self._escaping.get(header, {}))

    def _note_use(self, escaping: dict[int, dict[Inst, None]], value: Inst, user: int) -> None:
        loop = self.position.get(value.parent, -1)
        if loop >= 0 and not self.loop_end[loop]:
            loop = self._enclosing[loop]
        while loop >= 0 and self.loop_end[loop] <= user:
            escaping.setdefault(loop, {})[value] = None
            loop = self._enclosing[loop]
