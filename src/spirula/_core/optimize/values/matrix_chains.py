"""With fast math, apply matrices to a vector one after the other instead of multiplying them first.

    (A * B) * v      →      A * (B * v)          32 multiplications in place of 80

The result may differ in its last bits, so both instructions must allow regrouping.
"""

from __future__ import annotations

from spirula._core.analysis.float_modes import NO_SIGNED_ZERO, REASSOCIATE, UNTOUCHABLE
from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.costs import components, cost
from spirula._core.optimize.work import DONE, MORE_VALUES, FunctionWork

_REGROUPING: Final = REASSOCIATE | NO_SIGNED_ZERO


def regroup_matrix_chains(work: FunctionWork) -> int:
    function = work.function
    if not work.context.options.fast_math:
        return DONE
    products = [inst for block in function.blocks for inst in block.insts if inst.op == op.MatrixTimesMatrix]
    chosen = {product for product in products if _pays(work, product)}
    for block in function.blocks if chosen else []:
        for inst in block.take():
            if inst.op == op.MatrixTimesVector or inst.op == op.VectorTimesMatrix:
                _apply_factors(work, inst, chosen)
            block.keep(inst)
    return MORE_VALUES if chosen else DONE


def _pays(work: FunctionWork, product: Inst) -> bool:
    """The product must die, so every use has to be with a vector, and on no more trips of a loop than itself."""
    users = [user for user in work.uses().of(product) if not is_debug(user)]
    loop = work.loops().innermost(product.parent)
    for user in users:
        is_applied = user.op == op.MatrixTimesVector or user.op == op.VectorTimesMatrix
        if not is_applied or not _may_regroup(work.context, user) or work.loops().innermost(user.parent) is not loop:
            return False
    extra = components(product.args[0].type) + components(product.args[1].type) - components(product.type)
    return len(users) > 0 and _may_regroup(work.context, product) and len(users) * extra < cost(product)


def _may_regroup(context: Context, inst: Inst) -> bool:
    allowed = context.floats.allowed(inst)
    return allowed != UNTOUCHABLE and allowed & _REGROUPING == _REGROUPING


def _apply_factors(work: FunctionWork, inst: Inst, chosen: set[Inst]) -> None:
    is_on_right = inst.op == op.MatrixTimesVector
    product, vector = inst.args if is_on_right else inst.args[::-1]
    if product in chosen:
        left, right = product.args
        first = inst.copy()
        first.type = work.module.types.vector(vector.type.element, left.type.part_count)
        first.args = [right, vector] if is_on_right else [vector, left]
        inst.args = [left, first] if is_on_right else [first, right]
        inst.parent.append(first)
