"""The loop forest of a function whose blocks are in structural order.

    preheader → header → body ⋯→ continue target ⋯→ latch ─┐         An *exit* is a block that
                  ↑        ┊                                │         branches to the merge block.
                  └────────┊────────────────────────────────┘
                           └→ merge block

A loop is all that lies between its header and its merge block, so a block that breaks or returns is inside it. That is
wider than a natural loop, and it is what decides which invocations run together.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst


@final
class Loop:
    """It describes the function as it was when `cfg` was made."""

    def __init__(self, cfg: Cfg, header: Block, parent: Loop | None) -> None:
        self.cfg: Final = cfg
        self.header: Final = header
        self.parent: Final = parent
        self.merge_block: Final = header.merge_block
        self.continue_block: Final = header.continue_block
        self.follows_construct = False  # its header is the merge block of a selection or of another loop

    def blocks(self) -> list[Block]:
        """The header first, and those of inner loops too."""
        return self.cfg.blocks[self.header.index : self.merge_block.index]

    def holds(self, block: Block) -> bool:
        return self.header.index <= block.index < self.merge_block.index

    def defines(self, value: Inst) -> bool:
        block = value.block
        return block is not None and block is not block.function.header and self.holds(block)

    def entries(self) -> list[Block]:
        """The blocks that branch to the header from outside."""
        return self.cfg.entries(self.header)

    @property
    def preheader(self) -> Block | None:
        """The block that runs just when the loop is entered, if there is one. `rewrite.edges` can make one.

        The last block of an earlier construct is none, since invocations only come together again after it.
        """
        entries = self.entries()
        if (
            self.follows_construct
            or len(entries) != 1
            or entries[0].merge is not None
            or len(entries[0].successors) != 1
        ):
            return None
        return entries[0]

    @property
    def latch(self) -> Block:
        """The block with the back edge, which may be unreachable."""
        return self.cfg.predecessors(self.header)[-1]

    def exits(self) -> list[Block]:
        return self.cfg.predecessors(self.merge_block)

    def skips(self) -> list[Block]:
        """The blocks that go to the continue target early."""
        if self.continue_block is self.header:
            return []
        last = last_on_spine(self.header, self.continue_block)
        return [block for block in self.cfg.predecessors(self.continue_block) if block is not last]


@final
class LoopForest:
    """`loops` are in the order of their headers, so each comes before those inside it."""

    def __init__(self, cfg: Cfg) -> None:
        self.loops: Final[list[Loop]] = []
        self._innermost: Final[list[Loop | None]] = []
        current: Loop | None = None
        merging_headers: set[Block] = set()
        for block in cfg.blocks:
            if block.merge is not None and block.merge_block.is_loop_header:
                merging_headers.add(block.merge_block)
            if current is not None and current.merge_block is block:
                current = current.parent
            if block.is_loop_header:
                current = Loop(cfg, block, current)
                current.follows_construct = block in merging_headers
                self.loops.append(current)
            self._innermost.append(current)

    def innermost(self, block: Block) -> Loop | None:
        """For a header, its own loop."""
        return self._innermost[block.index]

    def headed_by(self, header: Block) -> Loop:
        loop = self._innermost[header.index]
        assert loop is not None and loop.header is header
        return loop

    def leaves_loop(self, start: Block, end: Block) -> bool:
        """Whether a block that `start` dominates is past the end of a loop around `start`."""
        loop = self.innermost(start)
        return loop is not None and end.index >= loop.merge_block.index


def last_on_spine(header: Block, goal: Block) -> Block | None:
    """The block that branches to `goal`, among those that are in the loop and in no construct inside it."""
    exit_block = header.merge_block
    block = header
    while True:
        onward = [target for target in block.successors if target is not exit_block]
        if block.merge is not None and block is not header:
            onward = [block.merge_block]
        elif onward == [goal]:
            return block
        if len(onward) != 1 or onward[0].index <= block.index:
            return None
        block = onward[0]
