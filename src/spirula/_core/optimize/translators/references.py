"""Make each pointer and handle in the lexical scope that uses it.

    loop { %p = OpAccessChain %a %i; ... }    →    loop { %p = OpAccessChain %a %i; ... }
    OpStore %p %x                                  %q = OpAccessChain %a %i;  OpStore %q %x

naga turns constructs into nested statements, and carries a value out of one in a variable, which can't hold these.
An access chain has no effect, and a descriptor never changes, so either can be had again from the same operands.
A chain whose operands are there from the start moves to the entry block instead, which adds no instruction.
"""

from __future__ import annotations

from spirula._core.analysis.descriptors import needs_agreement
from spirula._core.grammar import StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.work import ModuleWork

_MAKE_REFERENCES: Final[OpSet] = ACCESS_CHAINS.plus(op.Load, op.Image)


def localize_references(work: ModuleWork) -> None:
    for function in work.open_functions() if work.context.is_structured else []:
        localize_in(function)


def localize_in(function: Function) -> None:
    """Its blocks must be in structural order."""
    if len(function.blocks) > 2:
        _Localizer(function).run()


@final
class _Scopes:
    """The statements that are open at each block, in structural order. A conditional branch opens one for each arm."""

    def __init__(self) -> None:
        self._stack = [0]
        self._is_open = [True]
        self._of_block: dict[Block, int] = {}
        self._around: dict[Block, int] = {}
        self._arms: set[Block] = set()

    def enter(self, block: Block) -> None:
        around = self._around.get(block, 0)
        while self._stack[-1] > around:
            self._is_open[self._stack.pop()] = False
        if block in self._arms:
            self._open()
        if block.merge is not None:
            self._around[block.merge_block] = self._stack[-1]
        if block.is_loop_header:
            self._open()
            self._lead_to(block.continue_block, is_arm=True)
        self._of_block[block] = self._stack[-1]
        for target in block.successors:
            self._lead_to(target, is_arm=block.terminator.op != op.Branch)

    def has_left(self, block: Block) -> bool:
        return not self._is_open[self._of_block.get(block, 0)]

    def _open(self) -> None:
        self._stack.append(len(self._is_open))
        self._is_open.append(True)

    def _lead_to(self, target: Block, *, is_arm: bool) -> None:
        if target not in self._around:
            self._around[target] = self._stack[-1]
            if is_arm:
                self._arms.add(target)


@final
class _Localizer:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.scopes = _Scopes()
        self.moved: list[Inst] = []

    def run(self) -> None:
        for block in self.function.blocks:
            self.scopes.enter(block)
            if self.uses_lost_reference(block):
                self.mend(block)
        if self.moved:
            self.function.entry.insert_at_start(self.moved)
            self.function.sweep()

    def uses_lost_reference(self, block: Block) -> bool:
        for inst in block.insts:
            for arg in inst.args:
                if arg.block is not block and self.is_lost(arg):
                    return True
        return False

    def is_lost(self, value: Inst) -> bool:
        if value.op not in _MAKE_REFERENCES or not (value.op in ACCESS_CHAINS or value.type.is_handle):
            return False
        if value.is_dead or not self.scopes.has_left(value.parent) or needs_agreement(value):
            return False
        return value.op != op.Load or value.pointer.type.storage_class == StorageClass.UniformConstant

    def mend(self, block: Block) -> None:
        copies: dict[Inst, Inst] = {}
        for inst in block.take():
            stack = [inst]
            while stack:
                if lost := self.first_lost(stack[-1], copies):
                    copies[lost] = lost.copy()
                    stack.append(copies[lost])
                else:
                    block.append(stack.pop())

    def first_lost(self, user: Inst, copies: dict[Inst, Inst]) -> Inst | None:
        """An operand that has to be copied, after seeing to those before it."""
        if user.op == op.Phi or is_non_semantic(user):
            return None
        for position, arg in enumerate(user.args):
            if arg in copies:
                user.args[position] = copies[arg]
            elif self.is_lost(arg):
                if arg.op not in ACCESS_CHAINS or not all(map(_is_there_from_start, arg.args)):
                    return arg
                self.moved.append(arg.copy())
                self.moved[-1].block = self.function.entry
                arg.replace_with(self.moved[-1])
        return None


def _is_there_from_start(value: Inst) -> bool:
    return value.block is None or value.op == op.Variable or value.op == op.FunctionParameter
