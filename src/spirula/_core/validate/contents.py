"""What a type holds at any depth, short of going through a pointer. `Context.contents` gives it as a mask."""

from __future__ import annotations

from typing import Final

from spirula._core.grammar import Decoration, FPEncoding, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.ir.nodes import Inst

BOOLEAN: Final = 1
OPAQUE: Final = 2
NO_NULL: Final = 4  # something that OpConstantNull can't make
RUNTIME_ARRAY: Final = 8
PHYSICAL_POINTER: Final = 16  # to PhysicalStorageBuffer
BLOCK: Final = 32  # a struct decorated Block or BufferBlock
EXPLICIT_LAYOUT: Final = 64  # Offset, ArrayStride or MatrixStride
BUILT_IN: Final = 128  # a struct with built-in members
INVARIANT: Final = 256  # a struct with an Invariant member
NOT_INTERPOLATED: Final = 512  # an integer or a double
SMALL_FLOAT: Final = 1024  # with an 8-bit encoding
BRAIN_FLOAT: Final = 2048

_OPAQUE_TYPES: Final = OpSet(
    op.TypeImage, op.TypeSampler, op.TypeSampledImage, op.TypeOpaque, op.TypePipe, op.TypeForwardPointer,
    op.TypePipeStorage, op.TypeNamedBarrier, op.TypeAccelerationStructureKHR, op.TypeRayQueryKHR, op.TypeHitObjectNV,
    op.TypeHitObjectEXT, op.TypeBufferEXT,
)  # fmt: skip
_OPAQUE_WITH_NULL: Final = OpSet(op.TypeEvent, op.TypeDeviceEvent, op.TypeReserveId, op.TypeQueue)
_OF_ONE_ELEMENT: Final = OpSet(
    op.TypeVector, op.TypeMatrix, op.TypeArray, op.TypeRuntimeArray, op.TypeVectorIdEXT, op.TypeCooperativeMatrixKHR,
    op.TypeCooperativeMatrixNV, op.TypeTensorARM,
)  # fmt: skip


def find_contents(data_type: Inst, known: dict[Inst, int]) -> int:
    """`known` has the types declared before this one. A part that it lacks is a pointer declared later."""
    code = data_type.op
    found = _from_decorations(data_type) if data_type.annotations else 0
    if code == op.TypeStruct:
        for member in data_type.members:
            found |= _of_part(member, known)
    elif code in _OF_ONE_ELEMENT:
        is_unsized = code == op.TypeTensorARM and len(data_type.args) < 3
        found |= _of_part(data_type.element, known) | (NO_NULL if is_unsized else 0)
        if code == op.TypeRuntimeArray:
            found |= RUNTIME_ARRAY | NO_NULL
    else:
        return _of_leaf(data_type)
    return found


def _of_part(part: Inst, known: dict[Inst, int]) -> int:
    found = known.get(part, -1)
    return _of_leaf(part) if found < 0 else found


def _of_leaf(leaf: Inst) -> int:
    code = leaf.op
    if leaf.is_pointer:
        return PHYSICAL_POINTER | NO_NULL if leaf.storage_class == StorageClass.PhysicalStorageBuffer else 0
    if code == op.TypeFloat:
        if len(leaf.args) > 1:
            return BRAIN_FLOAT if leaf.args[1].value == FPEncoding.BFloat16KHR else SMALL_FLOAT
        return NOT_INTERPOLATED if leaf.width == 64 else 0
    if code == op.TypeInt or code == op.TypeBool:
        return NOT_INTERPOLATED if code == op.TypeInt else BOOLEAN
    return OPAQUE if code in _OPAQUE_WITH_NULL else OPAQUE | NO_NULL if code in _OPAQUE_TYPES else NO_NULL


def _from_decorations(data_type: Inst) -> int:
    found = 0
    for annotation in data_type.annotations:
        kind = annotation.kind
        if kind == Decoration.Offset or kind == Decoration.ArrayStride or kind == Decoration.MatrixStride:
            found |= EXPLICIT_LAYOUT
        elif kind == Decoration.Block or kind == Decoration.BufferBlock:
            found |= BLOCK
        elif kind == Decoration.BuiltIn:
            found |= BUILT_IN
        elif kind == Decoration.Invariant:
            found |= INVARIANT
    return found


def is_block(data_type: Inst) -> bool:
    for annotation in data_type.annotations:
        if annotation.kind == Decoration.Block or annotation.kind == Decoration.BufferBlock:
            return True
    return False


def has_built_in_members(data_type: Inst) -> bool:
    for annotation in data_type.annotations:
        if annotation.kind == Decoration.BuiltIn:
            return data_type.op == op.TypeStruct
    return False


def without_arrays(data_type: Inst) -> Inst:
    while data_type.is_array:
        data_type = data_type.element
    return data_type
