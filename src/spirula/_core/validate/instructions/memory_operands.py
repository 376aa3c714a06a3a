"""The memory operands of loads, stores and copies."""

from __future__ import annotations

from spirula._core.grammar import MemoryAccess, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import largest_scalar
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.instructions.scopes import check_memory_scope

FAMILY: Final[Family] = Family("Memory operands")
OPERANDS: Final[Rule] = FAMILY.rule(
    "memory-operands",
    "Only writes are made available and only reads visible, both through non-private pointers to shared memory.",
)
_ALIGNMENT: Final = FAMILY.rule(
    "memory-alignment",
    "An alignment is a power of two. An access through a PhysicalStorageBuffer pointer has one, at least as large as "
    "its largest scalar.",
    "PhysicalStorageBuffer64-04708 PhysicalStorageBuffer64-06314",
    help="give the access `Aligned N`, with a power of two that is at least its largest scalar's size",
)
_ALIAS_LIST: Final = FAMILY.rule(
    "memory-alias-list",
    "The memory operands AliasScopeINTELMask and NoAliasINTELMask each name a list of alias scopes.",
    spec_only=True,
    spoils=False,
    stops_passes=True,
)

READ: Final = 1
WRITE: Final = 2
_WITH_PARAMETER: Final = [
    MemoryAccess.Aligned, MemoryAccess.MakePointerAvailable, MemoryAccess.MakePointerVisible,
    MemoryAccess.AliasScopeINTELMask, MemoryAccess.NoAliasINTELMask,
]  # fmt: skip
_ORDERED: Final = MemoryAccess.MakePointerAvailable | MemoryAccess.MakePointerVisible
_ALIASING: Final = MemoryAccess.AliasScopeINTELMask | MemoryAccess.NoAliasINTELMask
_SHARED_MEMORY: Final = [
    StorageClass.Uniform, StorageClass.Workgroup, StorageClass.CrossWorkgroup, StorageClass.Generic, StorageClass.Image,
    StorageClass.StorageBuffer, StorageClass.PhysicalStorageBuffer,
]  # fmt: skip


def after_memory_operands(inst: Inst, first: int) -> int:
    """The index of what follows the mask at `first` and its parameters."""
    if first >= len(inst.args):
        return first
    return first + 1 + len([bit for bit in _WITH_PARAMETER if inst.args[first].value & bit])


def check_memory_operands(context: Context, inst: Inst, first: int, pointer: Inst, accessed: Inst, access: int) -> None:
    """`first` indexes the mask, which may be absent. `pointer` and `accessed` are types."""
    mask = inst.args[first].value if first < len(inst.args) else 0
    if mask & MemoryAccess.Aligned:
        _check_alignment(context, inst, first + 1, pointer, accessed)
    elif pointer.storage_class == StorageClass.PhysicalStorageBuffer:
        message = f"{opcode_name(inst.op)} through a PhysicalStorageBuffer pointer needs the memory operand Aligned"
        context.report(_ALIGNMENT, inst, message)
    if mask & _ALIASING:
        _check_alias_lists(context, inst, after_memory_operands(inst, first), (mask & _ALIASING).bit_count())
    if mask & MemoryAccess.MakePointerAvailable and not access & WRITE:
        context.report(OPERANDS, inst, "MakePointerAvailable is for writes", first, help="use MakePointerVisible")
    elif mask & MemoryAccess.MakePointerVisible and not access & READ:
        context.report(OPERANDS, inst, "MakePointerVisible is for reads", first, help="use MakePointerAvailable")
    elif not mask & MemoryAccess.NonPrivatePointer:
        if mask & _ORDERED:
            context.report(OPERANDS, inst, f"{spell('MemoryAccess', mask & _ORDERED)} needs NonPrivatePointer", first)
    elif pointer.storage_class not in _SHARED_MEMORY:
        message = (
            f"NonPrivatePointer is for memory that is shared, not for {spell('StorageClass', pointer.storage_class)}"
        )
        context.report(OPERANDS, inst, message, first)
    else:
        scope = first + (2 if mask & MemoryAccess.Aligned else 1)
        for bit in (MemoryAccess.MakePointerAvailable, MemoryAccess.MakePointerVisible):
            if mask & bit:
                check_memory_scope(context, inst, scope)
                scope += 1


def _check_alias_lists(context: Context, inst: Inst, end: int, count: int) -> None:
    for index in range(end - count, end):
        if inst.args[index].op != op.AliasScopeListDeclINTEL:
            context.report(_ALIAS_LIST, inst, f"{quoted(inst.args[index])} is not a list of alias scopes", index)


def _check_alignment(context: Context, inst: Inst, operand: int, pointer: Inst, accessed: Inst) -> None:
    alignment = inst.args[operand].value
    is_physical = pointer.storage_class == StorageClass.PhysicalStorageBuffer
    if alignment == 0 or alignment & (alignment - 1):
        context.report(_ALIGNMENT, inst, f"the alignment {alignment} is not a power of two", operand, vuid=NO_VUID)
    elif is_physical and alignment < largest_scalar(context.contents(accessed)):
        message = f"the alignment {alignment} is less than the size of the largest scalar in {quoted(accessed)}"
        context.report(_ALIGNMENT, inst, message, operand, vuid="PhysicalStorageBuffer64-06314")
