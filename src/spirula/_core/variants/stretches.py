"""Join a function's blocks into stretches, so that a variant need only look at the branches that it may decide.

A construct is *sealed* if nothing in it is a choice and it is only left by its merge block. In structural order its
blocks stand together, so it is one run of bytes, from its header's last instructions to its merge block's last phi.
Like an instruction, that run can be kept or dropped, and what is around it remains a valid block.
"""

from __future__ import annotations

from itertools import accumulate

from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.variants.choices import Choices


@final
class Extent:
    """The blocks of one stretch. `sealed` has the block in which each sealed construct starts, and its merge block."""

    def __init__(self, blocks: list[Block], sealed: list[tuple[Block, Block]]) -> None:
        self.blocks: Final = blocks
        self.sealed: Final = sealed


def find_extents(blocks: list[Block], choices: Choices) -> list[Extent]:
    if not choices.is_regular:
        return [Extent(blocks, [])] if blocks else []
    seals = _Seals(blocks, choices)
    extents: list[Extent] = []
    start = 0
    while start < len(blocks):
        last = blocks[start]
        sealed: list[tuple[Block, Block]] = []
        if choices.is_left_alone(last):
            loop = continued_loop(last, choices) or last
            last = blocks[loop.merge_block.index - 1]
        else:
            while (merge := seals.end_of_sealed(last)) is not None:
                sealed.append((last, merge))
                last = merge
        extents.append(Extent(blocks[start : last.index + 1], sealed))
        start = last.index + 1
    return extents


def continued_loop(block: Block, choices: Choices) -> Block | None:
    """The header of the loop whose continue construct has the block, if that is another block."""
    nesting = choices.constructs.around(block)
    return nesting.loop if nesting.in_continue else None


@final
class _Seals:
    """Sums by block index answer for any construct at once, however deep the nesting."""

    def __init__(self, blocks: list[Block], choices: Choices) -> None:
        self.blocks: Final = blocks
        self.choices: Final = choices
        self.entries: Final = [0] * len(blocks)
        for block in blocks:
            for target in block.successors:
                self.entries[target.index] += 1
        undecided = [
            block in choices.branches or any(inst in choices.kinds for inst in block.insts) for block in blocks
        ]
        self.undecided_before: Final = _sums([1 if each else 0 for each in undecided])
        self.entries_before: Final = _sums(self.entries)
        self.exits_before: Final = _sums([len(block.successors) for block in blocks])

    def end_of_sealed(self, block: Block) -> Block | None:
        """The merge block of the sealed selection that this block heads, or of the sealed loop that it leads into."""
        header = self.loop_after(block) if block.merge is None else None if block.is_loop_header else block
        if header is None or header.merge_block.is_loop_header or block in self.choices.branches:
            return None
        first, end = block.index, header.merge_block.index
        if self.undecided_before[end] > self.undecided_before[first + 1]:
            return None
        # A construct is only entered at its header, so any edges that are left over are breaks and continues.
        exits = self.exits_before[end] - self.exits_before[first]
        return header.merge_block if exits == self.entries_before[end + 1] - self.entries_before[first + 1] else None

    def loop_after(self, block: Block) -> Block | None:
        if len(block.successors) != 1:
            return None
        header = block.successors[0]
        if header.index != block.index + 1 or not header.is_loop_header or self.entries[header.index] != 2:
            return None
        is_named = header in self.choices.header_of or continued_loop(header, self.choices) is not None
        return None if is_named else header


def _sums(numbers: list[int]) -> list[int]:
    return [0, *accumulate(numbers)]
