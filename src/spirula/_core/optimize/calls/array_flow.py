"""Which calls stand between the place where an array is copied out of memory and the place where it is indexed.

    Skin skin = skins[i];                 The callee can only index a local copy. With its body in the caller,
    x = look_up(skin, j);                 `memory/copies.py` reads `skins[i].joints[j]` and nothing is copied.

Values and variables that hold arrays fall into groups, by which flows into which. This only guides the inliner, so it
may be rough: it tells apart neither the members of a struct nor the arguments of a call.
"""

from __future__ import annotations

from spirula._core.analysis.contents import ARRAY
from spirula._core.grammar import StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.memory.origins import Origins, can_be_indexed, indexes_at_run_time

# What happens to a group.
_COPIED: Final = 1  # out of memory that isn't local
_INDEXED: Final = 2  # at run time
_CHANGED: Final = 4  # through such an index, so that it is more than a copy


def holds_array(context: Context, of_type: Inst) -> bool:
    """A value that does, or a pointer to a local variable that does."""
    if of_type.op == op.TypePointer:
        return of_type.storage_class == StorageClass.Function and context.contents.of(of_type.pointee) & ARRAY != 0
    return (of_type.op == op.TypeStruct or of_type.op == op.TypeArray) and context.contents.of(of_type) & ARRAY != 0


def passes_arrays(context: Context, function: Function) -> bool:
    return any(holds_array(context, of_type) for of_type in function.signature.args)


def copying_size(function: Function) -> int:
    """How many instructions only load something, take it apart and put it together again."""
    origins = Origins()
    return sum(origins.of(inst).whole.op == op.Load for block in function.blocks for inst in block.insts)


@final
class ArrayFlow:
    """`summaries` says what happens to the arrays that each callee takes or returns."""

    def __init__(self, context: Context, function: Function, summaries: dict[Function, int]) -> None:
        self.context: Final = context
        self.function: Final = function
        self.summaries: Final = summaries
        self.origins: Final = Origins()
        self.leaders: Final[dict[Inst, Inst]] = {}
        self.facts: Final[dict[Inst, int]] = {}  # by leader
        for block in function.blocks:
            for inst in block.insts:
                if not is_debug(inst):
                    self.visit(inst)

    def summary(self) -> int:
        found = 0
        for inst in self.function.parameters + [block.terminator for block in self.function.blocks]:
            found |= self.facts_of(inst)
        return found

    def hides_copy(self, call: Inst) -> bool:
        return self.facts_of(call) == _COPIED | _INDEXED

    def facts_of(self, inst: Inst) -> int:
        return self.facts.get(self.leader(inst), 0)

    def visit(self, inst: Inst) -> None:
        context = self.context
        if inst.op == op.Store and inst.pointer.op in ACCESS_CHAINS and self.is_indexed(inst.pointer):
            self.note(inst.pointer.base, _CHANGED)
        if inst.op in ACCESS_CHAINS and self.is_indexed(inst):
            self.note(inst.base, _INDEXED)
        is_whole = holds_array(context, inst.type)
        if is_whole and not inst.type.is_pointer and self.is_copy(inst):
            self.note(inst, _COPIED)
        if inst.op == op.FunctionCall:
            self.note(inst, self.summaries.get(inst.callee, 0))
        if is_whole or inst.op == op.Store or inst.op == op.FunctionCall or inst.op == op.ReturnValue:
            for arg in inst.args:
                if arg.block is not None and arg.op != op.Function and holds_array(context, arg.type):
                    self.join(inst, arg)

    def is_indexed(self, chain: Inst) -> bool:
        return holds_array(self.context, chain.base.type) and indexes_at_run_time(chain)

    def is_copy(self, value: Inst) -> bool:
        load = self.origins.of(value).whole
        return can_be_indexed(load) and load.pointer.type.storage_class != StorageClass.Function

    def note(self, inst: Inst, facts: int) -> None:
        if facts:
            self.facts[self.leader(inst)] = self.facts_of(inst) | facts

    def join(self, first: Inst, second: Inst) -> None:
        one, other = self.leader(first), self.leader(second)
        if one is not other:
            self.note(other, self.facts_of(one))
            self.leaders[one] = other

    def leader(self, inst: Inst) -> Inst:
        while inst in self.leaders:
            above = self.leaders[inst]
            self.leaders[inst] = self.leaders.get(above, above)
            inst = self.leaders[inst]
        return inst
