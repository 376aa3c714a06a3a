"""Where a branch goes once it is known which way control came. A *flag* is a phi or a select of constants."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import target_for
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.values import Value

_UNKNOWN: Final = -1
_MAX_DEPTH: Final = 3


def has_constant_edge(block: Block) -> bool:
    """Whether some phi of the block takes a constant integer or boolean."""
    for phi in block.insts:
        if phi.op != op.Phi:
            break
        if phi.type.op != op.TypeFloat and any(value.is_known_scalar for value in phi.args):
            return True
    return False


def decided_target(context: Context, block: Block, values: dict[Inst, Inst]) -> Block | None:
    """The one successor that the block goes to, if these instructions have these values."""
    branch = block.terminator
    if len(block.successors) < 2:
        return block.successors[0] if block.successors else None
    bits = _bits(context, branch.condition, values, _MAX_DEPTH)
    return None if bits == _UNKNOWN else target_for(branch, bits)


def _bits(context: Context, inst: Inst, values: dict[Inst, Inst], depth: int) -> int:
    known = values.get(inst, inst)
    if known.is_known_scalar:
        return known.value
    if depth == 0 or inst.block is None or not is_evaluable(inst.op) or not inst.type.is_scalar:
        return _UNKNOWN
    operands: list[Value] = []
    for arg in inst.args:
        bits = _bits(context, arg, values, depth - 1)
        if bits == _UNKNOWN:
            return _UNKNOWN
        operands.append(bits)
    result = context.floats.evaluate(inst, operands)
    return result if isinstance(result, int) and result >= 0 else _UNKNOWN
