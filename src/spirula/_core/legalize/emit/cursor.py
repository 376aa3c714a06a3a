"""Where the rewritten instructions of a function go, and the branches that are added between them."""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import VERSION_1_4, Module
from spirula._core.ir.nodes import NOTHING, Inst, literal


@final
class Cursor:
    """Spare instructions are made in case they are needed, and `drop_spares` removes those that weren't.

    A loop's merge must stay in the block that the back edge leads to. So while a loop header is written its merge
    waits in `loop_merge`, and is put in place early if a switch has to be added.
    """

    def __init__(self, module: Module, function: Function) -> None:
        self.module = module
        self.function = function
        self.out = Builder(module, function.header)
        self.uint = module.types.integer()
        self.loop_merge: Inst | None = None
        self.variables: list[Inst] = []
        self._spares: dict[Inst, None] = {}

    def start(self, block: Block) -> Block:
        self.function.blocks.append(block)
        self.out.block = block
        return block

    def spare(self, inst: Inst) -> Inst:
        self._spares[inst] = None
        return inst

    def compute(self, opcode: int, result_type: Inst, args: list[Inst]) -> Inst:
        return self.spare(self.out.emit(opcode, result_type, args))

    def constant(self, value: int) -> Inst:
        return self.module.constants.scalar(self.uint, value)

    def equals(self, first: Inst, second: Inst) -> Inst:
        if first is second or (first.is_known_scalar and second.is_known_scalar):
            return self.module.constants.boolean(holds=first.value == second.value)
        return self.compute(op.IEqual, self.module.types.boolean(), [first, second])

    def add(self, first: Inst, second: Inst) -> Inst:
        if first.is_known_scalar and second.is_known_scalar:
            return self.constant(first.value + second.value)
        if first.is_known_scalar and first.value == 0:
            return second
        if second.is_known_scalar and second.value == 0:
            return first
        return self.compute(op.IAdd, self.uint, [first, second])

    def as_uint(self, index: Inst) -> Inst:
        """Indices count as signed, whatever their type."""
        if index.type is self.uint:
            return index
        width = index.type.width
        if index.is_known_scalar:
            return self.constant(index.value - (1 << width) if index.value >> (width - 1) else index.value)
        return self.compute(op.Bitcast if width == 32 else op.SConvert, self.uint, [index])

    def select(self, condition: Inst, if_true: Inst, if_false: Inst) -> Inst:
        """Of any type. Before SPIR-V 1.4, OpSelect takes only scalars, and vectors with a vector of conditions."""
        if if_true is if_false or condition.is_known_scalar:
            return if_true if condition.value else if_false
        of_type = if_true.type
        if self.module.version < VERSION_1_4 and of_type.op == op.TypeVector:
            conditions = self.module.types.shaped_like(of_type, condition.type)
            condition = self.compute(op.CompositeConstruct, conditions, [condition] * of_type.lanes)
        elif self.module.version < VERSION_1_4 and not of_type.is_scalar:
            arms = self.open_switch(self.select(condition, self.constant(1), self.constant(0)), [1, 0])
            for arm in arms[:2]:
                self.start(arm)
                self.out.branch(arms[2])
            self.start(arms[2])
            return self.compute(op.Phi, of_type, [if_true, arms[0].label, if_false, arms[1].label])
        return self.compute(op.Select, of_type, [condition, if_true, if_false])

    def pick(self, selector: Inst, cases: list[int], values: list[Inst]) -> Inst:
        """The value whose case the selector equals, or else the last."""
        picked = values[-1]
        for index in range(len(values) - 2, -1, -1):
            if values[index] is not values[-1]:
                picked = self.select(self.equals(selector, self.constant(cases[index])), values[index], picked)
        return picked

    def open_switch(self, selector: Inst, cases: list[int]) -> list[Block]:
        """Ends the block. Returns a block for each case, the last being the default too, and then the merge block."""
        self.leave_loop_header()
        blocks = [self.function.new_block() for _ in range(len(cases) + 1)]
        targets = [selector, blocks[-2].label]
        for index in range(len(cases) - 1):
            targets += [literal(cases[index]), blocks[index].label]
        self.out.selection_merge(blocks[-1])
        self.out.emit(op.Switch, NOTHING, targets)
        return blocks

    def leave_loop_header(self) -> None:
        if self.loop_merge is not None:
            self.out.block.append(self.loop_merge)
            self.loop_merge = None
            self.continue_in_new_block()

    def close_loop_header(self, merge: Inst) -> None:
        """A loop of one block that a branch has split needs a continue target of its own."""
        if self.loop_merge is not None:
            self.out.block.append(merge)
            self.loop_merge = None
        elif merge.continue_block is merge.block:
            merge.args[1] = self.continue_in_new_block().label

    def stand_for(self, access: Inst, merged: Inst) -> Inst:
        """The phi that joins the copies of an access gets what was said of its result."""
        for kind in (Decoration.NonUniform, Decoration.RelaxedPrecision):
            if access.has_decoration(kind):
                merged.decorate(kind)
        return merged

    def continue_in_new_block(self) -> Block:
        block = self.function.new_block()
        self.out.branch(block)
        return self.start(block)

    def finish(self) -> None:
        """Put the variables in place, and drop the spare instructions that nothing needs."""
        spares = self._spares
        pending = [inst for block in self.function.blocks for inst in block.insts if inst not in spares]
        while pending:
            for arg in pending.pop().args:
                if arg in spares:
                    del spares[arg]
                    pending.append(arg)
        for block in self.function.blocks:
            block.insts = [inst for inst in block.insts if inst not in spares]
        self.function.entry.insert(0, self.variables)
