"""The capabilities that depend on a type, which the grammar can't record."""

from __future__ import annotations

from spirula._core.grammar import Capability, StorageClass, op
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst

NO_CAPABILITY: Final = -1  # No module has it.
# Vulkan asks for one of these beside the decoration FPRoundingMode.
FOR_ROUNDING_MODES: Final[list[int]] = [
    Capability.StorageBuffer16BitAccess,
    Capability.UniformAndStorageBuffer16BitAccess,
    Capability.StoragePushConstant16,
    Capability.StorageInputOutput16,
]

_FOR_STORAGE: Final = {
    StorageClass.StorageBuffer: (Capability.StorageBuffer8BitAccess, Capability.StorageBuffer16BitAccess),
    StorageClass.PhysicalStorageBuffer: (Capability.StorageBuffer8BitAccess, Capability.StorageBuffer16BitAccess),
    StorageClass.Uniform: (Capability.UniformAndStorageBuffer8BitAccess, Capability.UniformAndStorageBuffer16BitAccess),
    StorageClass.PushConstant: (Capability.StoragePushConstant8, Capability.StoragePushConstant16),
    StorageClass.Input: (NO_CAPABILITY, Capability.StorageInputOutput16),
    StorageClass.Output: (NO_CAPABILITY, Capability.StorageInputOutput16),
    StorageClass.Workgroup: (
        Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR,
        Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR,
    ),
}
_FOR_FLOAT_ATOMICS: Final = {
    16: (Capability.AtomicFloat16AddEXT, Capability.AtomicFloat16MinMaxEXT),
    32: (Capability.AtomicFloat32AddEXT, Capability.AtomicFloat32MinMaxEXT),
    64: (Capability.AtomicFloat64AddEXT, Capability.AtomicFloat64MinMaxEXT),
}


def storage_capability(storage_class: int, width: int) -> int:
    """The capability that puts 8- or 16-bit types in this storage class, or NO_CAPABILITY."""
    narrower, wider = _FOR_STORAGE.get(storage_class, (NO_CAPABILITY, NO_CAPABILITY))
    return narrower if width <= 8 else wider


def atomic_capability(opcode: int, value_type: Inst) -> int:
    """What an atomic needs for values of this type, or NO_CAPABILITY."""
    if value_type.op == op.TypeVector or value_type.op == op.TypeVectorIdEXT:
        return Capability.AtomicFloat16VectorNV
    if value_type.op == op.TypeFloat and opcode in (op.AtomicFAddEXT, op.AtomicFMinEXT, op.AtomicFMaxEXT):
        adding, ordering = _FOR_FLOAT_ATOMICS.get(value_type.width, (NO_CAPABILITY, NO_CAPABILITY))
        return adding if opcode == op.AtomicFAddEXT else ordering
    return Capability.Int64Atomics if value_type.op == op.TypeInt and value_type.width == 64 else NO_CAPABILITY
