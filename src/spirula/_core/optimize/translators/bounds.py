"""Remove the accesses whose constant index is past the end of an invocation's own array.

    %p = OpAccessChain %pair %int_2
    %x = OpLoad %p                      →    (uses of %x become uses of zero)
    OpStore %p %y

Unrolling `if (i < n) pair[i]` leaves these under a guard. They may never run, since their behaviour is undefined, but
naga and GLSL refuse them all the same. Buffers are left alone: shaders do index past a declared length there.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.semantics.storage import LOCAL_CLASSES


def remove_stray_accesses(work: FunctionWork) -> int:
    context, function = work.context, work.function
    strays: dict[Inst, None] = {}
    for block in function.blocks if context.is_structured else []:
        for inst in block.insts:
            if inst.op in ACCESS_CHAINS and (inst.base in strays or _is_past_the_end(inst)):
                strays[inst] = None
    if not strays:
        return DONE
    uses = work.uses()
    for chain in reversed(strays):
        for user in uses.of(chain):
            _remove_access(context, user, chain)
        if all(user.is_dead for user in uses.of(chain)):
            chain.delete()
    function.sweep()
    return DONE


def _is_past_the_end(chain: Inst) -> bool:
    if chain.type.storage_class not in LOCAL_CLASSES:
        return False
    whole = chain.base.type.pointee
    for index in chain.indices:
        if index.is_known_scalar and 0 < whole.part_count <= index.value:
            return True
        whole = whole.part(index.value)
    return False


def _remove_access(context: Context, user: Inst, chain: Inst) -> None:
    if user.op == op.Store and user.pointer is chain:
        user.delete()
    elif user.op == op.Load and user.type.scalar.is_scalar and context.is_plain_data(user.type):
        user.replace_with(context.module.constants.splat(user.type, 0))
    elif user.op == op.Load and context.is_plain_data(user.type):
        user.replace_with(context.module.constants.undef(user.type))
