"""Many small edits to a function's blocks, each of which must know what the earlier ones left."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function, number_blocks
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.phis import values_of
from spirula._core.rewrite.values import substitute

_NOBODY: Final[list[Block | None]] = [None]


@final
class FlowEditor:
    """Counts each block's predecessors and knows its part in the structure. Unlike a `Cfg`, it follows its own edits.

    A block that an edit removes has a dead label, and stays listed until `finish`.
    """

    def __init__(self, function: Function) -> None:
        blocks = function.blocks
        self.function: Final = function
        self._source_count: Final = [0] * len(blocks)
        self._last_source: Final = blocks[:]
        self._merged_by: Final = _NOBODY * len(blocks)
        self._continued_by: Final = _NOBODY * len(blocks)
        self._has_removed = False
        self._has_replaced_phis = False
        number_blocks(blocks)
        for block in blocks:
            for successor in block.successors:
                self._source_count[successor.index] += 1
                self._last_source[successor.index] = block
            if block.merge is not None:
                self._merged_by[block.merge_block.index] = block
                if block.is_loop_header and block.continue_block is not block:
                    self._continued_by[block.continue_block.index] = block

    def predecessor_count(self, block: Block) -> int:
        return self._source_count[block.index]

    def entry_count(self, block: Block) -> int:
        """The number of predecessors, less a loop header's back edge."""
        return self._source_count[block.index] - (1 if block.is_loop_header else 0)

    def only_predecessor(self, block: Block) -> Block:
        return self._last_source[block.index].label.resolved().parent

    def merged_by(self, block: Block) -> Block | None:
        """The header whose merge block this is."""
        return self._merged_by[block.index]

    def continued_by(self, block: Block) -> Block | None:
        """The header whose continue target this is, unless that is the block itself."""
        return self._continued_by[block.index]

    def ends_construct(self, block: Block) -> bool:
        return self._merged_by[block.index] is not None or self._continued_by[block.index] is not None

    def is_ordinary(self, block: Block) -> bool:
        """A block with one predecessor and no part in the structure."""
        return self._source_count[block.index] == 1 and not self.ends_construct(block)

    def drop_merge(self, header: Block) -> None:
        self._merged_by[header.merge_block.index] = None
        header.drop_merge()

    def merge_at(self, header: Block, end: Block) -> None:
        """Make a block that branches the header of a selection that ends there."""
        if header.merge is None:
            merge = Inst(op.SelectionMerge, NOTHING, [end.label, literal(0)])
            merge.loc = header.terminator.loc
            header.set_merge(merge)
        else:
            self._merged_by[header.merge_block.index] = None
            header.set_merge_block(end)
        self._merged_by[end.index] = header

    def skip_selection(self, header: Block, arms: list[Block]) -> None:
        """Go straight to the merge block, which must have no phis left. `arms` are all the blocks in between."""
        end = header.merge_block
        self.drop_merge(header)
        header.jump_to(end)
        self._source_count[end.index], self._last_source[end.index] = 1, header
        for block in arms:
            block.label.delete()
        self._has_removed = True

    def join(self, block: Block, following: Block) -> None:
        """Append a block to its only predecessor, which takes over its part in the structure."""
        merge = block.merge
        block.take_ending()
        for inst in following.insts:
            if inst.op == op.Phi:
                substitute(inst, values_of(inst)[0].resolved())
                self._has_replaced_phis = True
            else:
                block.append(inst)
        if merge is not None:
            block.set_merge(merge)
        following.label.replace_with(block.label)
        self._has_removed = True
        self._merged_by[block.index] = self.merged_by(block) or self.merged_by(following)
        self._continued_by[block.index] = self.continued_by(block) or self.continued_by(following)

    def bypass(self, source: Block, empty_blocks: list[Block]) -> None:
        """Branch straight to where these successors, which have no other predecessor, only pass control on."""
        reached = dict.fromkeys(source.successors)
        for empty in empty_blocks:
            target = empty.terminator.target
            self._source_count[target.index] -= target in reached
            reached[target] = None
            empty.label.replace_with(source.label)
        source.redirect({empty: empty.terminator.target for empty in empty_blocks})
        self._has_removed = True

    def finish(self) -> bool:
        """Unlist the blocks that were removed, and say whether there were any. If so, the editor is used up."""
        function = self.function
        if not self._has_removed:
            return False
        function.set_blocks([block for block in function.blocks if not block.label.is_dead])
        if self._has_replaced_phis:
            function.sweep()
            return True
        # Only phis and merges can still name a block that has gone.
        for block in function.blocks:
            if block.has_phis:
                for phi in block.phis():
                    phi.resolve_args()
            if block.merge is not None:
                block.declaration.resolve_args()
        return True
