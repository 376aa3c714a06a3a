"""The loops of a function, structured or not, which decide where invocations meet again.

A loop with a merge instruction is its whole construct, break blocks included. Any other is the smallest that holds its
cycles. A cycle with several ways in is headed by the block that comes first in reverse postorder.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.analysis.constructs import constructs_of
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function


@final
class Loops:
    """`ranks` number the blocks that can be reached, so that only an edge that repeats a loop goes down."""

    def __init__(self, function: Function) -> None:
        cfg = Cfg(function)
        self.ranks = {block: rank for rank, block in enumerate(cfg.order)}
        self.headers = {block for block in cfg.order if block.is_loop_header}
        self.around: dict[Block, Block] = {}  # the innermost loop's header; a header is not inside its own loop
        self._outermost: dict[Block, Block] = {}
        constructs = constructs_of(function) if self.headers else None
        for block in reversed(cfg.order):
            self._collect_cycles(cfg, block)
        if constructs is not None:
            for block in cfg.order:
                self._widen(block, constructs.around(block).loop)

    def repeats(self, source: Block, target: Block) -> bool:
        return self.ranks.get(target, 0) <= self.ranks.get(source, -1)

    def _collect_cycles(self, cfg: Cfg, header: Block) -> None:
        """Inner loops have been collected by now, and each is stepped over as one block."""
        pending = [source for source in cfg.predecessors(header) if self.repeats(source, header)]
        if pending:
            self.headers.add(header)
        while pending:
            block = self._representative(pending.pop())
            if self.ranks.get(block, -1) > self.ranks[header]:
                self.around[block] = self._outermost[block] = header
                pending += cfg.predecessors(block)

    def _representative(self, block: Block) -> Block:
        passed: list[Block] = []
        while block in self._outermost:
            passed.append(block)
            block = self._outermost[block]
        for each in passed:
            self._outermost[each] = block
        return block

    def _widen(self, block: Block, header: Block | None) -> None:
        found = self.around.get(block)
        lowest = -1 if found is None else self.ranks[found]
        if header is not None and lowest < self.ranks.get(header, -1) < self.ranks[block]:
            self.around[block] = header
