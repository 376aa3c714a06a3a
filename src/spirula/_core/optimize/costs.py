"""What an instruction costs a GPU, and whether it may run where the source didn't ask for it.

A GPU computes one component at a time, so the unit of cost is one scalar operation.
"""

from __future__ import annotations

from spirula._core.analysis.alias import has_constant_path
from spirula._core.analysis.contents import COOPERATIVE, LOGICAL
from spirula._core.analysis.descriptors import needs_agreement
from spirula._core.grammar import glsl, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.semantics.effects import READS, TEXEL_ACCESSES
from spirula._core.semantics.storage import ALWAYS_PRESENT_CLASSES
from spirula._core.semantics.traits import FREE, GEOMETRIC, INTEGER_DIVISIONS, SLOW, is_speculatable

MEMORY_COST: Final = 16  # of reading a buffer or a texture


def components(of_type: Inst) -> int:
    """Of a scalar, a vector or a matrix."""
    return of_type.part_count * of_type.element.lanes if of_type.op == op.TypeMatrix else of_type.lanes


def cost(inst: Inst) -> int:
    code, size = inst.op, components(inst.type)
    if code in FREE:
        return 0
    if code == op.Load:
        return 0 if inst.type.is_handle else 1 if _is_always_there(inst.pointer) else MEMORY_COST
    if code in TEXEL_ACCESSES or code == op.FunctionCall:
        return MEMORY_COST
    if code == op.MatrixTimesMatrix:
        return size * inst.args[0].type.part_count
    if code == op.MatrixTimesVector or code == op.Dot:
        return components(inst.args[0].type)
    if code == op.VectorTimesMatrix:
        return components(inst.args[1].type)
    if code == glsl.MatrixInverse or code == glsl.Determinant:
        return components(inst.args[0].type) * (8 if code == glsl.MatrixInverse else 2)
    if code in GEOMETRIC:
        return 2 * inst.args[0].type.lanes + 4
    if code in INTEGER_DIVISIONS:
        divisor = inst.args[1]
        is_shift = divisor.is_known_scalar and divisor.value & (divisor.value - 1) == 0
        return size * (1 if is_shift else 4 if divisor.is_constant else 16)
    is_wide_product = code == op.IMul and not inst.args[0].is_constant and not inst.args[1].is_constant
    return 4 * size if code in SLOW or is_wide_product else size


def can_speculate(context: Context, inst: Inst) -> bool:
    """Whether it has no effect, can't fail with any operands, and doesn't care who else runs it."""
    code = inst.op
    if inst.annotations and needs_agreement(inst):
        return False
    if code in ACCESS_CHAINS:
        return _is_always_there(inst)
    if code == op.Load:
        return context.effects(inst) == READS and _is_always_there(inst.pointer)
    return is_speculatable(inst) and not context.contents.of(inst.type) & (LOGICAL | COOPERATIVE)


def _is_always_there(pointer: Inst) -> bool:
    """A descriptor may be unbound where the shader doesn't use it, so buffers don't count."""
    if pointer.op in ACCESS_CHAINS and has_constant_path(pointer):
        pointer = pointer.base
    return pointer.op == op.Variable and pointer.storage_class in ALWAYS_PRESENT_CLASSES
