"""Atomic instructions. Invocations take turns, so each is a load, a pure operation and a store."""

from __future__ import annotations

from spirula._core.grammar import glsl, op
from spirula._core.hints import Final
from spirula._core.interpret.faults import UNSUPPORTED, Fault
from spirula._core.interpret.state import Invocation
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.operations import evaluate_operation
from spirula._core.semantics.values import Value

_COMBINES_WITH: Final = {
    op.AtomicIAdd: op.IAdd, op.AtomicISub: op.ISub, op.AtomicIIncrement: op.IAdd, op.AtomicIDecrement: op.ISub,
    op.AtomicSMin: glsl.SMin, op.AtomicUMin: glsl.UMin, op.AtomicSMax: glsl.SMax, op.AtomicUMax: glsl.UMax,
    op.AtomicAnd: op.BitwiseAnd, op.AtomicOr: op.BitwiseOr, op.AtomicXor: op.BitwiseXor, op.AtomicFAddEXT: op.FAdd,
    op.AtomicFMinEXT: glsl.NMin, op.AtomicFMaxEXT: glsl.NMax,
}  # fmt: skip
OPCODES: Final = [
    *_COMBINES_WITH, op.AtomicLoad, op.AtomicStore, op.AtomicExchange, op.AtomicCompareExchange,
    op.AtomicCompareExchangeWeak,
]  # fmt: skip


def combine(opcode: int, operand: Inst, left: Value, right: Value) -> Value:
    """A binary operation on two values of `operand`'s type."""
    result = evaluate_operation(opcode, operand.type, [operand, operand], [left, right])
    if result is None:
        raise Fault(UNSUPPORTED, "can't execute arithmetic on this type")
    return result


def atomic(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    opcode = inst.op
    pointer = invocation.pointer(
        values[0], inst.pointer.type, (inst.args[-1] if opcode == op.AtomicStore else inst).type
    )
    if opcode == op.AtomicStore:
        invocation.store(pointer, values[-1])
        return 0
    old = invocation.load(pointer)
    if opcode == op.AtomicExchange:
        invocation.store(pointer, values[-1])
    elif opcode == op.AtomicCompareExchange or opcode == op.AtomicCompareExchangeWeak:
        if invocation.defined(old, "the value in memory") == invocation.defined(values[-1], "the comparator"):
            invocation.store(pointer, values[-2])
    elif opcode != op.AtomicLoad:
        operand = 1 if opcode == op.AtomicIIncrement or opcode == op.AtomicIDecrement else values[-1]
        invocation.store(pointer, combine(_COMBINES_WITH[opcode], inst, old, operand))
    return invocation.run.program.undefined(inst) if invocation.is_demoted and opcode != op.AtomicLoad else old
