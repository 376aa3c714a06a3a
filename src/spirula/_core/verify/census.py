"""What an entry point asks of the device that no test can see, wherever in its code it asks.

This needs no proof, which may have given up before it had followed both modules. It only counts kinds, and `phases`
looks at their order.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.specs import find_instruction, spell
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.effects import SYNCHRONIZES, TEXEL_ACCESSES, VOLATILE, effects
from spirula._core.semantics.rounding import FLOAT_OPERATIONS
from spirula._core.semantics.storage import LOCAL_CLASSES

_ACCESSES: Final = TEXEL_ACCESSES.plus(op.Load, op.Store)
_PROMISES_OF_VALUES: Final = (
    Decoration.NoSignedWrap, Decoration.NoUnsignedWrap, Decoration.FPFastMathMode, Decoration.Uniform,
    Decoration.UniformId,
)  # fmt: skip


@final
class Census:
    def __init__(self, blocks: list[Block]) -> None:
        self.events: dict[tuple[int, ...], None] = {}
        self.promises: dict[int, int] = {}  # the flags of each decoration, or 1
        self.has_relaxed = False
        self.has_precise = False
        for block in blocks:
            for inst in block.insts:
                self._count(inst)

    def _count(self, inst: Inst) -> None:
        if inst.annotations:
            self.has_relaxed = self.has_relaxed or inst.has_decoration(Decoration.RelaxedPrecision)
            if inst.op in FLOAT_OPERATIONS and inst.has_decoration(Decoration.NoContraction):
                self.has_precise = True
            for annotation in inst.annotations:
                if annotation.kind in _PROMISES_OF_VALUES:
                    flags = annotation.value if annotation.kind == Decoration.FPFastMathMode else 1
                    self.promises[annotation.kind] = self.promises.get(annotation.kind, 0) | flags
        event = event_of(inst)
        if event:
            self.events[event] = None


def event_of(inst: Inst) -> tuple[int, ...]:
    """The opcode, scopes and semantics of a barrier, an atomic or an ordered access. Otherwise nothing."""
    spec = find_instruction(inst.op) if effects(inst) & (VOLATILE | SYNCHRONIZES) else None
    if spec is None or (inst.args and _is_local(inst.args[0])):
        return ()
    if spec.group != "Barrier" and spec.group != "Atomic" and inst.op not in _ACCESSES:
        return ()
    orders = inst.args if spec.group == "Barrier" else inst.args[1:3] if spec.group == "Atomic" else []
    return inst.op, *[each.value if each.is_known_scalar else -1 for each in orders]


def _is_local(operand: Inst) -> bool:
    return operand.type.is_pointer and operand.type.storage_class in LOCAL_CLASSES


def unseen_change(before: Census, after: Census) -> str:
    """Or nothing."""
    for event in before.events:
        if event not in after.events:
            return f"AFTER has no {opcode_name(event[0])} with the same scope and ordering as one of BEFORE"
    for kind, flags in after.promises.items():
        if flags & ~before.promises.get(kind, 0):
            return f"AFTER promises more with {spell('Decoration', kind)}"
    if before.has_precise and not after.has_precise:
        return "AFTER has lost NoContraction"
    return "only AFTER has RelaxedPrecision" if after.has_relaxed and not before.has_relaxed else ""
