"""Deciding which blocks belong to each loop.

A loop with a valid merge has all that comes before that merge. Any other is the smallest that holds its cycle: that
decides which invocations run a subgroup operation, a barrier or a derivative together. Code without those can't tell
which side of the merge it is on, so it is taken into the loop where that leaves one way out, and spares a flag:

    loop { if (a) goto x; if (b) goto end; }        →        loop { if (a) { f(); break; } if (b) break; }
    x: f();  end:
"""

from __future__ import annotations

from heapq import heappop, heappush

from spirula._core.analysis.cfg import Dominators
from spirula._core.analysis.descriptors import needs_agreement
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.structure.cycles import Cycle, Cycles
from spirula._core.legalize.structure.declared import Declaration, Declared

# More blocks than this stay after a loop, or a row of loops with a common exit would nest as deep as it is long.
_MOST_TAKEN: Final = 200


@final
class LoopExtent:
    """`exits` counts the edges that leave the loop, by target. `declaration` is the input's, if it is valid.

    A loop that is declared but never repeats has no `cycle`.
    """

    def __init__(self, header: Block, cycle: Cycle | None, declaration: Declaration | None) -> None:
        self.header: Final = header
        self.cycle: Final = cycle
        self.declaration: Final = declaration
        self.parent: LoopExtent | None = None
        self.exits: dict[Block, int] = {}
        self.size = 0
        self.is_convergent = False


@final
class LoopExtents:
    """For a graph whose cycles have no side entries. `loops` has outer ones first."""

    def __init__(self, cycles: Cycles, declared: Declared, convergent: dict[Block, Inst]) -> None:
        self.cycles: Final = cycles
        self.cfg: Final = cycles.cfg
        self.dominators: Final = Dominators(cycles.cfg)
        self.loops: Final[dict[Block, LoopExtent]] = {}
        self.innermost: Final[dict[Block, LoopExtent]] = {}
        self.convergent: Final = convergent
        self.owners: Final[dict[Block, Block]] = {}  # the header that declares a block as its merge or continue target
        count = len(self.cfg.blocks)
        # By block index. The last three describe all that the block dominates.
        self.rank: Final = [0] * count
        self.entry_count: Final = [0] * count
        self.size: Final = [1] * count
        self.is_convergent: Final = [False] * count
        self.is_closed: Final = [False] * count  # no edge leads out
        for rank, block in enumerate(self.cfg.order):
            self.rank[block.index] = rank
            self._find_loop(block, declared.loops.get(block))
        self._summarize()
        for loop in reversed(list(self.loops.values())):
            _Growth(self, loop).run()
        self._place_blocks()

    def _find_loop(self, header: Block, declaration: Declaration | None) -> None:
        cycle = self.cycles.headed_by.get(header)
        if declaration is not None and not self._is_valid(header, cycle, declaration):
            declaration = None
        if cycle is None and declaration is None:
            return
        self.loops[header] = LoopExtent(header, cycle, declaration)
        for named in [] if declaration is None else [declaration.end, declaration.continuing]:
            if named is not None and named is not header and self.dominators.dominates(header, named):
                self.owners.setdefault(named, header)

    def _is_valid(self, header: Block, cycle: Cycle | None, declaration: Declaration) -> bool:
        end = declaration.end
        if cycle is None and declaration.continuing is not None:
            return False
        if end is None:
            return True
        if end is header or (cycle is not None and self.cycles.holds(cycle, end)):
            return False
        return self.dominators.dominates(header, end) and self.cycles.holds(self.cycles.around(end), header)

    def _summarize(self) -> None:
        dominators = self.dominators
        highest = [len(self.rank)] * len(self.rank)  # the least depth of a block that dominates both ends of an edge
        for block in reversed(dominators.order):
            index = block.index
            for target in block.successors:
                is_forward = self.rank[target.index] > self.rank[index]
                self.entry_count[target.index] += 1 if is_forward else 0
                highest[index] = min(highest[index], dominators.depth(target) - (1 if is_forward else 0))
            if block in self.owners:
                highest[index] = min(highest[index], dominators.depth(self.owners[block]))
            self.is_closed[index] = highest[index] >= dominators.depth(block)
            self.is_convergent[index] = self.is_convergent[index] or block in self.convergent
            above = dominators.immediate(block)
            if above is not None:
                self.size[above.index] += self.size[index]
                self.is_convergent[above.index] = self.is_convergent[above.index] or self.is_convergent[index]
                highest[above.index] = min(highest[above.index], highest[index])

    def _place_blocks(self) -> None:
        for block in self.cfg.order[1:]:
            loop = self.innermost.get(self.cfg.preorder[self.cfg.search_parent[self.cfg.preorder_index[block.index]]])
            while loop is not None and block in loop.exits:
                loop = loop.parent
            if block in self.loops:
                self.loops[block].parent = loop
                loop = self.loops[block]
            if loop is not None:
                self.innermost[block] = loop


@final
class _Growth:
    """Grows one loop from its header. Inner and later loops are complete, and are taken whole or not at all.

    A block is *ready* when all the edges that enter it come from the loop.
    """

    def __init__(self, extents: LoopExtents, loop: LoopExtent) -> None:
        self.extents: Final = extents
        self.loop: Final = loop
        self.ready: list[Block] = []

    def run(self) -> None:
        loop = self.loop
        self._take_block(loop.header)
        candidates: list[Block] = []
        while self.ready:
            block = self.ready.pop()
            if self._belongs(block):
                self._take(block)
            elif not self._is_reserved(block):
                candidates.append(block)
        if loop.declaration is None:
            self._narrow(self._without_dead_ends(candidates))
            self._take_waterfall_access()

    def _belongs(self, block: Block) -> bool:
        cycle, declaration = self.loop.cycle, self.loop.declaration
        if cycle is not None and self.extents.cycles.holds(cycle, block):
            return True
        return declaration is not None and block is not declaration.end and not self._is_reserved(block)

    def _is_reserved(self, block: Block) -> bool:
        """Whether a loop around this one names the block."""
        owner, rank = self.extents.owners.get(block), self.extents.rank
        return owner is not None and rank[owner.index] < rank[self.loop.header.index]

    def _without_dead_ends(self, candidates: list[Block]) -> list[Block]:
        """Take the ways out that only return. If they all do, the likeliest to be the code after the loop is left."""
        dead_ends = sorted([(_returns(block), block.index) for block in candidates if self._is_dead_end(block)])
        for _, index in dead_ends:
            if len(self.loop.exits) > 1:
                self._take_dead_end(self.extents.cfg.blocks[index])
        return [block for block in candidates if block in self.loop.exits]

    def _is_dead_end(self, block: Block) -> bool:
        extents, index = self.extents, block.index
        return extents.is_closed[index] and not extents.is_convergent[index] and extents.size[index] <= _MOST_TAKEN

    def _take_dead_end(self, block: Block) -> None:
        del self.loop.exits[block]
        self.loop.size += self.extents.size[block.index]

    def _narrow(self, candidates: list[Block]) -> None:
        """Take more blocks until one way out is left, or else none."""
        loop, extents = self.loop, self.extents
        if len(loop.exits) < 2:
            return
        exits, size = loop.exits.copy(), loop.size
        self.ready = candidates
        waiting: list[int] = []
        while len(loop.exits) > 1 and loop.size <= size + _MOST_TAKEN:
            while self.ready:
                block = self.ready.pop()
                if self._may_take(block):
                    heappush(waiting, block.index)
            if not waiting:
                break
            block = extents.cfg.blocks[heappop(waiting)]
            if self._is_dead_end(block):
                self._take_dead_end(block)
            else:
                self._take(block)
        if len(loop.exits) > 1 or loop.size > size + _MOST_TAKEN:
            loop.exits, loop.size = exits, size

    def _may_take(self, block: Block) -> bool:
        inner = self.extents.loops.get(block)
        is_convergent = block in self.extents.convergent if inner is None else inner.is_convergent
        return not is_convergent and not self._is_reserved(block)

    def _take_waterfall_access(self) -> None:
        """A descriptor's index may only be uniform among the invocations that leave on one trip."""
        loop, extents = self.loop, self.extents
        if not loop.is_convergent or len(loop.exits) != 1:
            return
        block = next(iter(loop.exits))
        is_alone = loop.exits[block] == 1 and extents.entry_count[block.index] == 1 and block not in extents.loops
        if is_alone and len(block.successors) < 2 and self._may_take(block) and any(map(needs_agreement, block.insts)):
            self._take(block)

    def _take(self, block: Block) -> None:
        loop, inner = self.loop, self.extents.loops.get(block)
        del loop.exits[block]
        if inner is None:
            self._take_block(block)
            return
        loop.size += inner.size
        loop.is_convergent = loop.is_convergent or inner.is_convergent
        for target, count in inner.exits.items():
            self._arrive(target, count)

    def _take_block(self, block: Block) -> None:
        self.loop.size += 1
        self.loop.is_convergent = self.loop.is_convergent or block in self.extents.convergent
        for target in block.successors:
            self._arrive(target, 1)

    def _arrive(self, target: Block, count: int) -> None:
        loop, extents = self.loop, self.extents
        if target is loop.header:
            return
        arrived = loop.exits[target] = loop.exits.get(target, 0) + count
        is_forward = extents.rank[target.index] > extents.rank[loop.header.index]
        if is_forward and arrived == extents.entry_count[target.index]:
            self.ready.append(target)


def _returns(block: Block) -> bool:
    """False for a block that plainly gives up, as a panic or a discard does."""
    return bool(block.successors) or block.terminator.op == op.Return or block.terminator.op == op.ReturnValue
