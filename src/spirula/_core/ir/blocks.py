"""Blocks and functions."""

from __future__ import annotations

from spirula._core.grammar import LinkageType, op
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING, Inst

_KEPT: Final = -1  # in place of a block's index


@final
class Block:
    """A label and its instructions. `index` is its place in the function when a `Cfg` was last made."""

    def __init__(self, function: Function, label: Inst) -> None:
        self.function = function
        self.label = label
        self.insts: list[Inst] = []
        self.index = 0
        label.block = self
        function.made.append(self)

    @property
    def terminator(self) -> Inst:
        return self.insts[-1]

    @property
    def merge(self) -> Inst | None:
        """The OpSelectionMerge or OpLoopMerge, if this block is a header."""
        if len(self.insts) > 1:
            inst = self.insts[-2]
            if inst.op == op.SelectionMerge or inst.op == op.LoopMerge:
                return inst
        return None

    @property
    def is_loop_header(self) -> bool:
        return len(self.insts) > 1 and self.insts[-2].op == op.LoopMerge

    @property
    def body_start(self) -> int:
        """The index after the leading phis or variables."""
        index = 0
        for inst in self.insts:
            if inst.op != op.Phi and inst.op != op.Variable and inst.op != op.UntypedVariableKHR:
                break
            index += 1
        return index

    @property
    def body_end(self) -> int:
        """The index of the merge or, without one, of the terminator."""
        return len(self.insts) - (1 if self.merge is None else 2)

    def phis(self) -> list[Inst]:
        count = 0
        while count < len(self.insts) and self.insts[count].op == op.Phi:
            count += 1
        return self.insts[:count]

    def targets(self) -> list[Block]:
        """Where the terminator can go, in operand order and with repeats."""
        return [arg.parent for arg in self.terminator.args if arg.op == op.Label]

    def append(self, inst: Inst) -> Inst:
        inst.block = self
        self.insts.append(inst)
        return inst

    def insert(self, index: int, insts: list[Inst]) -> None:
        for inst in insts:
            inst.block = self
        self.insts[index:index] = insts

    def sweep(self) -> None:
        any_dead = False
        for inst in self.insts:
            if inst.forward is None:
                inst.resolve_args()
            else:
                any_dead = True
        if any_dead:
            self.insts = [inst for inst in self.insts if inst.forward is None]


@final
class Function:
    """An OpFunction with its parameters and blocks. A declaration has no blocks.

    `header` is a stand-in block that gives the OpFunction and the parameters a way back to their function.
    """

    def __init__(self, inst: Inst) -> None:
        self.inst = inst
        self.blocks: list[Block] = []
        # For `Module.release`: every block that began here, and the phis of dropped blocks, which may form cycles.
        self.made: list[Block] = []
        self.dropped_phis: list[Inst] = []
        self.end = Inst(op.FunctionEnd, NOTHING, [])
        self.header = Block(self, inst)

    @property
    def name(self) -> str:
        return self.inst.name

    @property
    def parameters(self) -> list[Inst]:
        return self.header.insts

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    @property
    def control(self) -> int:
        """The `FunctionControl` mask."""
        return self.inst.args[0].value

    @property
    def signature(self) -> Inst:
        return self.inst.args[1]

    @property
    def return_type(self) -> Inst:
        return self.inst.type

    @property
    def is_exported(self) -> bool:
        linkage = self.inst.linkage
        return linkage >= 0 and linkage != LinkageType.Import

    def new_block(self) -> Block:
        """An empty block, which the caller puts into `blocks` where it belongs."""
        return Block(self, Inst(op.Label, NOTHING, NOTHING.args))

    def set_blocks(self, blocks: list[Block]) -> None:
        """Keep these of its blocks. The others are emptied, or their cycles would hold on to the whole function."""
        if len(blocks) < len(self.blocks):
            for block in blocks:
                block.index = _KEPT
            for block in self.blocks:
                if block.index != _KEPT:
                    if block.is_loop_header:
                        self.dropped_phis += block.phis()
                    block.insts = []
        for index in range(len(blocks)):
            blocks[index].index = index
        self.blocks = blocks

    def instruction_count(self) -> int:
        count = 0
        for block in self.blocks:
            count += len(block.insts)
        return count

    def sweep(self) -> None:
        """Update the operands that were replaced, and drop the instructions that were replaced or deleted."""
        for block in self.blocks:
            block.sweep()
