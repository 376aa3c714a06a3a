"""A guess at how often a GPU must compute a value: once for a subgroup or for each invocation, and in which loops.

It only says what pays. What is safe follows from `analysis/uniformity`, which is certain, and takes longer.
"""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY
from spirula._core.analysis.loops import Loop, LoopForest
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.semantics.built_ins import SUBGROUP_UNIFORM_BUILT_INS
from spirula._core.semantics.effects import is_always_pure
from spirula._core.semantics.storage import RESOURCE_CLASSES

BY_INVOCATION: Final = 1
_MAX_LOOPS: Final = 16
_MAX_DEPTH: Final = 24


@final
class Variation:
    """A value's variation is a mask: BY_INVOCATION, and a further bit for each loop that changes it, from outside."""

    def __init__(self, context: Context, loops: LoopForest) -> None:
        self._context: Final = context
        self._loops: Final = loops
        self._known: Final[dict[Inst, int]] = {}
        self._most: Final[dict[Loop | None, int]] = {None: BY_INVOCATION}
        for loop in loops.loops:
            self._most[loop] = (self._most[loop.parent] << 1 | 1) & ((2 << _MAX_LOOPS) - 1)

    def of(self, value: Inst, user: Block) -> int:
        return self._find(value, _MAX_DEPTH) & self._most[self._loops.innermost(user)]

    def _find(self, value: Inst, depth: int) -> int:
        if value.op == op.Variable:
            return 0 if _is_seen_alike(value) else BY_INVOCATION
        block = value.block
        if block is None or value.op == op.Label or value.op == op.Function:
            return 0
        if value.op == op.FunctionParameter:
            return BY_INVOCATION
        found = self._known.get(value)
        if found is None:
            found = most = self._known[value] = self._most[self._loops.innermost(block)]
            if depth > 0 and (value.op == op.Load or is_always_pure(value.op)):
                found = self._known[value] = self._from_operands(value, most, depth - 1) & most
        return found

    def _from_operands(self, inst: Inst, most: int, depth: int) -> int:
        if inst.op == op.Phi and not inst.parent.is_loop_header:
            return most
        found = 0
        if inst.op == op.Phi or (inst.op == op.Load and self._context.regions.of(inst.pointer).kind != READ_ONLY):
            found = self._known[inst] = most & ~BY_INVOCATION  # for a counter, which is among its own sources
        for arg in inst.args:
            found |= self._find(arg, depth)
        return found


def _is_seen_alike(variable: Inst) -> bool:
    if variable.storage_class == StorageClass.Input:
        return variable.decoration_value(Decoration.BuiltIn) in SUBGROUP_UNIFORM_BUILT_INS
    return variable.storage_class in RESOURCE_CLASSES
