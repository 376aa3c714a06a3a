"""Blocks and functions."""

from __future__ import annotations

from spirula._core.grammar import LinkageType, op
from spirula._core.grammar.opset import TERMINATORS
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING, Inst, debugging_printer

_KEPT: Final = -1  # in place of a block's index


@final
class Block:
    """A label and its instructions: phis or variables, the body, a merge instruction if it is a header, a terminator.

    `terminator`, `merge` and `successors` are kept, so change them only through the methods here; the writer checks
    that. `index` is the block's place in its function when that was last numbered.
    """

    def __init__(self, function: Function, label: Inst) -> None:
        self.index = 0
        self.terminator = NOTHING
        self.merge: Inst | None = None  # the OpSelectionMerge or OpLoopMerge
        self._successors: tuple[Block, ...] | None = None
        self.label = label
        self.insts: list[Inst] = []
        self.function = function
        label.block = self
        function.made.append(self)

    def __repr__(self) -> str:
        return f"<Block {debugging_printer().operand(self.label)}>"

    def __str__(self) -> str:
        return debugging_printer().block(self)

    # Reading

    @property
    def successors(self) -> tuple[Block, ...]:
        """Where the terminator can go, each once, in the order of their last mention."""
        found = self._successors
        if found is None:
            found = self._successors = _distinct_targets(self.terminator)
        return found

    @property
    def is_loop_header(self) -> bool:
        merge = self.merge
        return merge is not None and merge.op == op.LoopMerge

    @property
    def is_if_header(self) -> bool:
        merge = self.merge
        return merge is not None and merge.op == op.SelectionMerge and self.terminator.op == op.BranchConditional

    @property
    def declaration(self) -> Inst:
        """The merge instruction of a block that is known to be a header."""
        merge = self.merge
        assert merge is not None
        return merge

    @property
    def merge_block(self) -> Block:
        """Where the construct that this block heads ends."""
        return self.declaration.merge_block

    @property
    def continue_block(self) -> Block:
        return self.declaration.continue_block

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

    @property
    def has_phis(self) -> bool:
        return len(self.insts) > 0 and self.insts[0].op == op.Phi  # It may be empty while a pass refills it.

    def phis(self) -> list[Inst]:
        count = 0
        while count < len(self.insts) and self.insts[count].op == op.Phi:
            count += 1
        return self.insts[:count]

    def body(self) -> list[Inst]:
        return self.insts[self.body_start : self.body_end]

    def is_consistent(self) -> bool:
        """Whether what is kept agrees with the instructions."""
        if self.terminator is not self.insts[-1] or self.merge is not self._listed_merge():
            return False
        return self._successors is None or self._successors == _distinct_targets(self.terminator)

    # Instructions

    def append(self, inst: Inst) -> Inst:
        inst.block = self
        self.insts.append(inst)
        if inst.type is NOTHING and inst.op in TERMINATORS:
            self.note_ending()
        return inst

    def extend(self, insts: list[Inst]) -> None:
        for inst in insts:
            self.append(inst)

    def insert(self, index: int, insts: list[Inst]) -> None:
        for inst in insts:
            inst.block = self
        self.insts[index:index] = insts

    def insert_at_start(self, insts: list[Inst]) -> None:
        """After the phis or variables."""
        self.insert(self.body_start, insts)

    def insert_at_end(self, insts: list[Inst]) -> None:
        """Before the merge and the terminator."""
        self.insert(self.body_end, insts)

    def move_to_end(self, insts: list[Inst]) -> None:
        """Take the instructions out of their blocks, and put them before the merge and terminator of this one."""
        homes = dict.fromkeys([inst.parent for inst in insts])
        for inst in insts:
            inst.block = None
        for home in homes:
            home.insts = [inst for inst in home.insts if inst.block is not None]
        self.insert_at_end(insts)

    def take(self) -> list[Inst]:
        """Empty the block, to fill it again in one pass: `keep` each instruction that stays, and `append` new ones."""
        insts = self.insts
        self.insts = []
        return insts

    def keep(self, inst: Inst) -> None:
        self.insts.append(inst)

    def take_phis(self) -> list[Inst]:
        phis = self.phis()
        del self.insts[: len(phis)]
        return phis

    def sweep(self) -> None:
        any_dead = False
        for inst in self.insts:
            if inst.forward is None:
                inst.resolve_args()
            else:
                any_dead = True
        if any_dead:
            self.insts = [inst for inst in self.insts if inst.forward is None]

    def clear(self) -> None:
        self.insts = []
        self.terminator, self.merge, self._successors = NOTHING, None, None

    # Edges. These leave the phis of the targets to the caller; `rewrite/edges.py` has edits that mend them too.

    def note_ending(self) -> None:
        """The last instruction is the terminator."""
        terminator, merge = self.insts[-1], self._listed_merge()
        if terminator is not self.terminator or merge is not self.merge:
            self.terminator, self.merge = terminator, merge
            self._edges_changed()

    def take_ending(self) -> list[Inst]:
        """Remove the merge, if any, and the terminator, so that more can be appended."""
        end = self.body_end
        ending = self.insts[end:]
        del self.insts[end:]
        self.terminator, self.merge = NOTHING, None
        self._edges_changed()
        return ending

    def take_terminator(self) -> Inst:
        """Of a block that is no header."""
        assert self.merge is None
        return self.take_ending()[0]

    def set_terminator(self, opcode: int, args: list[Inst]) -> None:
        self.terminator.op, self.terminator.args = opcode, args
        self._edges_changed()

    def jump_to(self, target: Block) -> None:
        self.set_terminator(op.Branch, [target.label])

    def redirect(self, targets: dict[Block, Block]) -> None:
        """Branch to each value instead of its key."""
        args = self.terminator.args
        args = [targets.get(arg.parent, arg.parent).label if arg.op == op.Label else arg for arg in args]
        self.set_terminator(self.terminator.op, args)

    def branch_on_opposite(self, condition: Inst) -> None:
        """Test the negation of the condition, with targets and weights swapped. The edges are the same."""
        branch = self.terminator
        branch.args = [condition, branch.false_target.label, branch.true_target.label] + branch.args[:2:-1]
        self._successors = None

    def set_merge(self, merge: Inst) -> None:
        self.drop_merge()
        self.insert_at_end([merge])
        self.merge = merge
        self._edges_changed()

    def drop_merge(self) -> None:
        if self.merge is not None:
            del self.insts[self.body_end]
            self.merge = None
            self._edges_changed()

    def set_merge_block(self, block: Block) -> None:
        self.declaration.args[0] = block.label
        self._edges_changed()

    def set_continue_block(self, block: Block) -> None:
        assert self.is_loop_header
        self.declaration.args[1] = block.label
        self._edges_changed()

    def _edges_changed(self) -> None:
        self._successors = None
        self.function.flow_edits += 1

    def _listed_merge(self) -> Inst | None:
        if len(self.insts) > 1:
            inst = self.insts[-2]
            if inst.op == op.SelectionMerge or inst.op == op.LoopMerge:
                return inst
        return None


def _distinct_targets(terminator: Inst) -> tuple[Block, ...]:
    if terminator.op == op.Branch:
        return (terminator.target,)
    if terminator.op == op.BranchConditional:
        if_true, if_false = terminator.true_target, terminator.false_target
        return (if_true,) if if_true is if_false else (if_true, if_false)
    return tuple(dict.fromkeys(terminator.targets()[::-1]))[::-1] if terminator.op == op.Switch else ()


@final
class Function:
    """An OpFunction with its parameters and blocks. A declaration has no blocks.

    `header` is a stand-in block that gives the OpFunction and the parameters a way back to their function.
    """

    def __init__(self, inst: Inst) -> None:
        self.inst = inst
        self.blocks: list[Block] = []
        self.flow_edits = 0  # grows with each change to an edge, a merge or the order of the blocks
        # For `Module.release`: every block that began here, and the phis of dropped blocks, which may form cycles.
        self.made: list[Block] = []
        self.dropped_phis: list[Inst] = []
        self.end = Inst(op.FunctionEnd, NOTHING, [])
        self.header = Block(self, inst)

    def __repr__(self) -> str:
        return f"<Function {debugging_printer().operand(self.inst)}>"

    def __str__(self) -> str:
        return debugging_printer().function(self)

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
                    block.clear()
        self.blocks = blocks
        self.flow_edits += 1
        number_blocks(blocks)

    def variables(self) -> list[Inst]:
        return self.entry.insts[: self.entry.body_start]

    def instruction_count(self) -> int:
        count = 0
        for block in self.blocks:
            count += len(block.insts)
        return count

    def sweep(self) -> None:
        """Update the operands that were replaced, and drop the instructions that were replaced or deleted."""
        for block in self.blocks:
            block.sweep()


def number_blocks(blocks: list[Block]) -> None:
    for index in range(len(blocks)):
        blocks[index].index = index
