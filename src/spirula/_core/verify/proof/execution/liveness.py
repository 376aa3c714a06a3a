"""Where a function's variables stop mattering.

A front end's raw output has a temporary for every argument and expression. Joining those at every merge would be most
of the work. A mistake here can't prove anything, since reading a variable that was dropped gives up.
"""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import final
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.verify.proof.budget import Budget


def can_keep_pointers(module: Module) -> bool:
    """Whether a callee could store or return a pointer to a local variable."""
    for each in module.globals:
        if each.is_type:
            for part in each.args[:1] if each.op == op.TypeFunction else each.args:
                if part.is_pointer and part.storage_class == StorageClass.Function:
                    return True
    return False


@final
class Liveness:
    """Sets of variables are bits, in the order of their declarations."""

    def __init__(self, order: list[Block], budget: Budget) -> None:
        self._variables = [inst for inst in order[0].insts if inst.op == op.Variable]
        self._live: dict[Block, int] = dict.fromkeys(order, 0)
        self._touched: dict[Block, int] = {}
        self._escaped = 0
        self._dying: dict[tuple[Block, Block], list[Inst]] = {}
        bits = {variable: 1 << number for number, variable in enumerate(self._variables)}
        overwritten = {block: self._scan(block, bits) for block in order}
        self._touched[order[0]] = (1 << len(self._variables)) - 1
        is_changed = True
        while is_changed:
            budget.spend(len(order) * (2 + len(self._variables) // 256))
            is_changed = False
            for block in reversed(order):
                live = self._live[block]
                for successor in block.successors:
                    live |= self._live[successor] & ~overwritten[block]
                is_changed = is_changed or live != self._live[block]
                self._live[block] = live

    def _scan(self, block: Block, bits: dict[Inst, int]) -> int:
        """Notes what the block reads before overwriting it, and returns what it overwrites."""
        overwritten = read = 0
        for inst in block.insts:
            if inst.op == op.Store and inst.pointer.op == op.Variable:
                overwritten |= bits.get(inst.pointer, 0)
            elif inst.op in ACCESS_CHAINS and inst.base in bits:
                bits[inst] = bits[inst.base]
            elif not is_debug(inst):
                for arg in inst.args:
                    if arg in bits:
                        read |= bits[arg] & ~overwritten
                        self._escaped |= bits[arg] if inst.type.is_pointer and inst.op != op.Load else 0
        self._live[block] = read
        self._touched[block] = read | overwritten
        return overwritten

    def dying(self, source: Block, target: Block) -> list[Inst]:
        found = self._dying.get((source, target))
        if found is None:
            found = self._dying[source, target] = []
            dead = (self._live[source] | self._touched[source]) & ~self._live[target] & ~self._escaped
            while dead:
                number = dead.bit_length() - 1
                found.append(self._variables[number])
                dead ^= 1 << number
        return found
