"""The instructions that care where invocations meet again, and telling the user where that was chosen for them."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.options import Change
from spirula._core.semantics.effects import CONVERGENT, DERIVATIVE, effects

_RULE: Final = "the input has no valid merge for it, and invocations then meet again as early as they can"


@final
class Convergence:
    """`first` has a block's first subgroup operation, barrier or derivative, or call that may reach one."""

    def __init__(self, module: Module) -> None:
        self.first: Final[dict[Block, Inst]] = {}
        plain: set[Inst] = set()
        for function in CallGraph(module).bottom_up:
            known = len(self.first)
            for block in function.blocks:
                self._search(block, plain)
            if function.blocks and len(self.first) == known:
                plain.add(function.inst)

    def _search(self, block: Block, plain: set[Inst]) -> None:
        for inst in block.insts:
            if inst.args[0] not in plain if inst.op == op.FunctionCall else effects(inst) & (CONVERGENT | DERIVATIVE):
                self.first[block] = inst
                return

    def explain(self, function: Function, kept: set[Inst], changes: list[Change]) -> None:
        """Name the first such instruction inside each construct that was chosen, and the first after it."""
        ends: dict[Block, Block] = {}
        place = ""
        for block in function.blocks:
            if block in ends:
                place = _closer(place, "after", ends[block])
            is_chosen = block.merge is not None and block.merge not in kept
            if is_chosen:
                ends[block.merge_block] = block
            if is_chosen and block.is_loop_header:
                place = _closer(place, "inside", block)
            inst = self.first.get(block)
            if inst is not None and place:
                what = f"the call to {quoted(inst.args[0])}" if inst.op == op.FunctionCall else opcode_name(inst.op)
                changes.append(Change("convergence", f"put {what} in {quoted(block.label)} {place}", _RULE, inst))
                place = ""
            if is_chosen and not block.is_loop_header:
                place = _closer(place, "inside", block)


def _closer(place: str, side: str, header: Block) -> str:
    """A loop says more than the selections that follow it."""
    if not header.is_loop_header and " the loop" in place:
        return place
    where = f" at {quoted(header.label)}" if header.label.id else ""
    return f"{side} the {'loop' if header.is_loop_header else 'selection'}{where}"
