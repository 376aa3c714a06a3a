"""Atomics on memory that only one invocation can see, which a function that takes a pointer may turn out to get.

%old = OpAtomicIAdd %uint %local %scope %relaxed %one    ->    %old = OpLoad %uint %local
                                                               %new = OpIAdd %uint %old %one
                                                               OpStore %local %new
"""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, ExecutionModel, StorageClass, op
from spirula._core.hints import Final
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.trace.knowledge import Knowledge

_ARITHMETIC: Final = {
    op.AtomicIAdd: op.IAdd,
    op.AtomicISub: op.ISub,
    op.AtomicIIncrement: op.IAdd,
    op.AtomicIDecrement: op.ISub,
    op.AtomicAnd: op.BitwiseAnd,
    op.AtomicOr: op.BitwiseOr,
    op.AtomicXor: op.BitwiseXor,
    op.AtomicFAddEXT: op.FAdd,
}
# The comparison under which the operand replaces the old value.
_EXTREMES: Final = {
    op.AtomicSMin: op.SLessThan,
    op.AtomicUMin: op.ULessThan,
    op.AtomicSMax: op.SGreaterThan,
    op.AtomicUMax: op.UGreaterThan,
}
_SHARING_OUTPUTS: Final = [
    ExecutionModel.TessellationControl,
    ExecutionModel.MeshEXT,
    ExecutionModel.MeshNV,
    ExecutionModel.TaskNV,
]
_MOVES: Final = [op.AtomicLoad, op.AtomicStore, op.AtomicExchange, op.AtomicCompareExchange]


def can_be_plain(known: Knowledge, atomic: Inst, pointer: Inst) -> bool:
    """Only shaders need this: kernels may use atomics on any memory."""
    code = atomic.op
    shares_outputs = any(entry.model in _SHARING_OUTPUTS for entry in known.module.entry_points)
    if shares_outputs and pointer.type.storage_class == StorageClass.Output:
        return False
    if pointer.type.pointee is not (atomic.args[-1].type if code == op.AtomicStore else atomic.type):
        return False
    return Capability.Shader in known.capabilities and (code in _ARITHMETIC or code in _EXTREMES or code in _MOVES)


def emit_plain(out: Builder, atomic: Inst, args: list[Inst]) -> Inst:
    code, pointer, operand = atomic.op, args[0], args[-1]
    if code == op.AtomicStore:
        return out.emit(op.Store, atomic.type, [pointer, operand])
    old = out.emit(op.Load, atomic.type, [pointer])
    if code == op.AtomicLoad:
        return old
    boolean = out.module.types.boolean()
    if code == op.AtomicIIncrement or code == op.AtomicIDecrement:
        operand = out.module.constants.scalar(old.type, 1)
    if code in _ARITHMETIC:
        operand = out.emit(_ARITHMETIC[code], old.type, [old, operand])
        if code == op.AtomicFAddEXT:
            operand.decorate(Decoration.NoContraction)  # The atomic could never fuse with a multiplication.
    elif code in _EXTREMES:
        operand = out.select(out.emit(_EXTREMES[code], boolean, [operand, old]), operand, old)
    elif code == op.AtomicCompareExchange:
        operand = out.select(out.emit(op.IEqual, boolean, [old, operand]), args[-2], old)
    out.emit(op.Store, NOTHING, [pointer, operand])
    return old
