"""The little that the block-level tidying needs to know of a function's control flow."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function


@final
class BlockRoles:
    """Lists by `Block.index`, which their users keep up to date. `source` is the only predecessor, if there is one."""

    def __init__(self, function: Function) -> None:
        blocks = function.blocks
        nobody: list[Block | None] = [None]
        self.source_count = [0] * len(blocks)
        self.source = blocks[:]
        self.merged_by = nobody * len(blocks)
        self.continued_by = nobody * len(blocks)
        for index in range(len(blocks)):
            blocks[index].index = index
        for block in blocks:
            for arg in block.terminator.args:
                if arg.op == op.Label:
                    index = arg.parent.index
                    if self.source_count[index] == 0 or self.source[index] is not block:
                        self.source_count[index] = self.source_count[index] + 1
                        self.source[index] = block
            merge = block.merge
            if merge is not None:
                self.merged_by[merge.merge_block.index] = block
                if merge.op == op.LoopMerge and merge.continue_block is not block:
                    self.continued_by[merge.continue_block.index] = block

    def entries(self, block: Block) -> int:
        """The number of predecessors, less a loop header's back edge."""
        return self.source_count[block.index] - (1 if block.is_loop_header else 0)

    def is_exit(self, block: Block) -> bool:
        """A merge block, or the continue target of a loop that it doesn't head."""
        return self.merged_by[block.index] is not None or self.continued_by[block.index] is not None

    def is_ordinary(self, block: Block) -> bool:
        """A block with one predecessor and no part in the structure."""
        return self.source_count[block.index] == 1 and not self.is_exit(block)
