"""How the selections and loops of a function nest.

A *construct* is what lies between a header and its merge block. In structural order its blocks are contiguous, and a
loop's continue construct is the last of them, so one walk finds the nesting without dominators.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import structural_order
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function, number_blocks


@final
class Nesting:
    """The headers of the innermost constructs around a block. A header is not inside its own construct."""

    def __init__(self) -> None:
        self.header: Block | None = None
        self.loop: Block | None = None
        self.breakable: Block | None = None  # a loop or a switch
        self.in_continue = False  # of `loop`
        self.under_continue = False  # of any loop
        self.depth = 0


_OUTERMOST: Final = Nesting()


@final
class Constructs:
    """`blocks` are in structural order, unless `order` gives that."""

    def __init__(self, blocks: list[Block], order: list[Block] | None = None) -> None:
        number_blocks(blocks)
        self.order: Final = blocks if order is None else order
        self.depth = 0  # of the deepest block
        self._around: Final = [_OUTERMOST] * len(blocks)
        current = _OUTERMOST
        for block in self.order:
            header = current.header
            if header is not None:
                if header.merge_block is block:
                    current = self.around(header)
                elif header.is_loop_header and header.continue_block is block:
                    current = _inside(header, self.around(header), in_continue=True)
            self._around[block.index] = current
            if current.depth > self.depth:
                self.depth = current.depth
            if block.merge is not None:
                current = _inside(block, current, in_continue=block.is_loop_header and block.continue_block is block)

    def around(self, block: Block) -> Nesting:
        return self._around[block.index]

    def innermost_loop(self, block: Block) -> Block | None:
        """Its header, which may be the block itself."""
        return block if block.is_loop_header else self.around(block).loop

    def is_under_continue(self, block: Block) -> bool:
        return self.around(block).under_continue or (block.is_loop_header and block.continue_block is block)


def constructs_of(function: Function) -> Constructs:
    """For a function whose blocks may be in any order."""
    return Constructs(function.blocks, structural_order(function))


def _inside(header: Block, outer: Nesting, *, in_continue: bool) -> Nesting:
    is_loop = header.is_loop_header
    inner = Nesting()
    inner.header = header
    inner.loop = header if is_loop else outer.loop
    inner.breakable = header if is_loop or header.terminator.op == op.Switch else outer.breakable
    inner.in_continue = in_continue if is_loop else outer.in_continue
    inner.under_continue = inner.in_continue or outer.under_continue
    inner.depth = outer.depth + 1
    return inner
