"""Taking the merges off a function, and remembering what they said. Later stages put back those that hold."""

from __future__ import annotations

from spirula._core.analysis.cfg import reachable_order
from spirula._core.grammar import debug, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.phis import edges_of, set_edges


@final
class Declaration:
    """A merge instruction of the input. `end` and `continuing` are None where no branch reaches them."""

    def __init__(self, inst: Inst, reached: dict[Block, None]) -> None:
        self.inst: Final = inst
        self.end: Final = inst.merge_block if inst.merge_block in reached else None
        is_continued = inst.op == op.LoopMerge and inst.continue_block in reached
        self.continuing: Final = inst.continue_block if is_continued else None


@final
class Declared:
    """Loops are known by their headers, and selections by their branches, which may move to another block.

    `kept` has the merge instructions that have been put back with the meaning that they had.
    """

    def __init__(self, module: Module, function: Function) -> None:
        self.loops: Final[dict[Block, Declaration]] = {}
        self.selections: Final[dict[Inst, Declaration]] = {}
        self.kept: Final[set[Inst]] = set()
        _free_entry(module, function)
        reached = dict.fromkeys(reachable_order(function))
        for block in reached:
            self._take_merge(block, reached)
        keep_only(function, reached)

    def _take_merge(self, block: Block, reached: dict[Block, None]) -> None:
        merge = block.merge
        block.drop_merge()
        if len(block.successors) == 1 and block.terminator.op != op.Branch:
            is_breakable = block.terminator.op == op.Switch and merge is not None and merge.op == op.SelectionMerge
            if not is_breakable:
                block.jump_to(block.successors[0])
        if merge is not None and merge.op == op.LoopMerge:
            self.loops[block] = Declaration(merge, reached)
        elif merge is not None and block.successors and block.terminator.op != op.Branch:
            self.selections[block.terminator] = Declaration(merge, reached)

    def end_selection(self, header: Block, end: Block) -> None:
        """Declare a merge, with the hints that the branch had."""
        declaration = self.selections.get(header.terminator)
        hints = [literal(0)] if declaration is None else declaration.inst.args[1:]
        merge = _set_merge(header, op.SelectionMerge, [end.label, *hints])
        if declaration is not None and (declaration.end is None or declaration.end is end):
            self.kept.add(merge)

    def end_loop(self, header: Block, end: Block, continuing: Block) -> None:
        declaration = self.loops.get(header)
        hints = [literal(0)] if declaration is None else declaration.inst.args[2:]
        _set_merge(header, op.LoopMerge, [end.label, continuing.label, *hints])


def keep_only(function: Function, reached: dict[Block, None]) -> None:
    """Drop the other blocks, in their order, with the merges and the edges of phis that name them."""
    if len(reached) == len(function.blocks):
        return
    for block in reached:
        for phi in block.phis():
            set_edges(phi, [edge for edge in edges_of(phi) if edge[1] in reached])
        merge = block.merge
        if merge is not None and any(arg.op == op.Label and arg.parent not in reached for arg in merge.args):
            block.drop_merge()
    function.set_blocks([block for block in function.blocks if block in reached])


def _set_merge(header: Block, opcode: int, args: list[Inst]) -> Inst:
    merge = Inst(opcode, NOTHING, args)
    merge.loc = header.terminator.loc
    header.set_merge(merge)
    return merge


def _free_entry(module: Module, function: Function) -> None:
    """Nothing may branch to the first block, so it can't head a loop."""
    old = function.entry
    if not old.is_loop_header and not any(old in block.successors for block in function.blocks):
        return
    entry = function.new_block()
    Builder(module, entry).branch(old)
    entry.move_to_end(function.variables() + [inst for inst in old.insts if inst.op == debug.DebugFunctionDefinition])
    function.set_blocks([entry, *function.blocks])
