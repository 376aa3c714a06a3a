"""What a type holds at any depth, short of going through a pointer. A mask of the flags here says it."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, FPEncoding, StorageClass, op
from spirula._core.grammar.opset import HANDLE_TYPES, OpSet
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.decorations import LAYOUT_BY_ID, LAYOUT_DECORATIONS
from spirula._core.semantics.unknown import may_mean_volatile

BOOLEAN: Final = 1
OPAQUE: Final = 2
NO_NULL: Final = 4  # something that OpConstantNull can't make
RUNTIME_ARRAY: Final = 8
PHYSICAL_POINTER: Final = 16  # to PhysicalStorageBuffer
BLOCK: Final = 32  # a struct decorated Block or BufferBlock
EXPLICIT_LAYOUT: Final = 64  # an offset, a stride or a matrix order
BUILT_IN: Final = 128  # a struct with built-in members
INVARIANT: Final = 256  # a struct with an Invariant member
NOT_INTERPOLATED: Final = 512  # an integer or a double
SMALL_FLOAT: Final = 1024  # with an encoding of at most 8 bits
BRAIN_FLOAT: Final = 2048
INT8: Final = 1 << 12
INT16: Final = 1 << 13
FLOAT16: Final = 1 << 14
MATRIX: Final = 1 << 15
COOPERATIVE_MATRIX: Final = 1 << 16
VECTOR_ID: Final = 1 << 17
BUFFER_POINTER: Final = 1 << 18  # to StorageBuffer
WORKGROUP_POINTER: Final = 1 << 19
OTHER_POINTER: Final = 1 << 20
TENSOR: Final = 1 << 21
SPECIALIZED_VECTOR: Final = 1 << 22  # whose size is a specialization constant
LONG_VECTOR: Final = 1 << 23  # of more than four components
MICROSCALING: Final = 1 << 24  # a SMALL_FLOAT of SPV_EXT_ocp_microscaling_types
SUB_BYTE_FLOAT: Final = 1 << 25
DESCRIPTOR: Final = 1 << 26
_SIZES_SHIFT: Final = 27  # four bits: whether it has scalars of 1, 2, 4 and 8 bytes

ARRAY: Final = 1 << 40
VOLATILE: Final = 1 << 41  # a struct with a Volatile member
COHERENT: Final = 1 << 42
ODD_INTEGER: Final = 1 << 43  # of fewer than 32 bits, but not 8 or 16
UNKNOWN_TYPE: Final = 1 << 44  # any that this file doesn't name, but for void
SPECIALIZED_ARRAY: Final = 1 << 45  # whose length is a specialization constant

HEAPS: Final[list[int]] = [BuiltIn.SamplerHeapEXT, BuiltIn.ResourceHeapEXT]
_OPAQUE_TYPES: Final = OpSet(
    op.TypeOpaque, op.TypePipe, op.TypeForwardPointer, op.TypePipeStorage, op.TypeNamedBarrier, op.TypeRayQueryKHR,
    op.TypeHitObjectNV, op.TypeHitObjectEXT,
)  # fmt: skip
_OPAQUE_WITH_NULL: Final = OpSet(op.TypeEvent, op.TypeDeviceEvent, op.TypeReserveId, op.TypeQueue)
_OF_ONE_ELEMENT: Final = OpSet(
    op.TypeVector, op.TypeMatrix, op.TypeArray, op.TypeRuntimeArray, op.TypeVectorIdEXT, op.TypeCooperativeMatrixKHR,
    op.TypeCooperativeMatrixNV, op.TypeTensorARM,
)  # fmt: skip
_OF_CONTAINER: Final = {
    op.TypeArray: ARRAY,
    op.TypeRuntimeArray: ARRAY | RUNTIME_ARRAY | NO_NULL,
    op.TypeMatrix: MATRIX,
    op.TypeCooperativeMatrixKHR: COOPERATIVE_MATRIX,
    op.TypeCooperativeMatrixNV: COOPERATIVE_MATRIX,
    op.TypeVectorIdEXT: VECTOR_ID,
    op.TypeTensorARM: TENSOR | DESCRIPTOR,
}


def find_contents(data_type: Inst, known: int) -> int:
    """The types declared before this one have the mark `known`. A part without it is a pointer declared later."""
    found = own_contents(data_type)
    if data_type.op == op.TypeStruct:
        for member in data_type.members:
            found |= _of_part(member, known)
    elif data_type.op in _OF_ONE_ELEMENT:
        # As in spirv-val, a stray Offset on a component or column doesn't count for the whole.
        found |= _of_part(data_type.element, known) & (-1 if data_type.is_array else ~EXPLICIT_LAYOUT)
    return found


def own_contents(data_type: Inst) -> int:
    """Without what its members or elements hold."""
    code = data_type.op
    found = _from_decorations(data_type) if data_type.annotations else 0
    if code in _OF_ONE_ELEMENT:
        is_unsized = code == op.TypeTensorARM and len(data_type.args) < 3
        found |= NO_NULL if is_unsized else 0
        found |= _OF_CONTAINER.get(code, 0) | (LONG_VECTOR if data_type.lanes > 4 else 0)
        if code == op.TypeArray and not data_type.length.is_known_scalar:
            found |= SPECIALIZED_ARRAY
        elif code == op.TypeVectorIdEXT:
            length = data_type.length
            found |= SPECIALIZED_VECTOR if not length.is_known_scalar else LONG_VECTOR if length.value > 4 else 0
    elif code != op.TypeStruct:
        # As in spirv-val, the stride of a typed pointer is no part of the memory that holds the pointer.
        has_layout = found != 0 and (data_type.is_scalar or code == op.TypeUntypedPointerKHR)
        return _of_leaf(data_type) | (found & EXPLICIT_LAYOUT if has_layout else 0)
    return found


def _of_part(part: Inst, known: int) -> int:
    return part.slot if part.mark == known else _of_leaf(part)


def _of_leaf(leaf: Inst) -> int:
    code = leaf.op
    if leaf.is_pointer:
        return _of_pointer(leaf.storage_class)
    if code == op.TypeFloat or code == op.TypeInt:
        return _of_number(leaf) | (leaf.width >> 3 & 15) << _SIZES_SHIFT
    if code == op.TypeBool:
        return BOOLEAN
    if code in HANDLE_TYPES or code == op.TypeBufferEXT:
        return OPAQUE | NO_NULL | DESCRIPTOR
    if code == op.TypeVoid:
        return NO_NULL
    return OPAQUE if code in _OPAQUE_WITH_NULL else NO_NULL | (OPAQUE if code in _OPAQUE_TYPES else UNKNOWN_TYPE)


def _of_pointer(storage_class: int) -> int:
    if storage_class == StorageClass.PhysicalStorageBuffer:
        return PHYSICAL_POINTER | NO_NULL | 8 << _SIZES_SHIFT
    if storage_class == StorageClass.StorageBuffer:
        return BUFFER_POINTER
    return WORKGROUP_POINTER if storage_class == StorageClass.Workgroup else OTHER_POINTER


def _of_number(number: Inst) -> int:
    width = number.width
    if number.op == op.TypeInt:
        return NOT_INTERPOLATED | (INT8 if width == 8 else INT16 if width == 16 else ODD_INTEGER if width < 32 else 0)
    if len(number.args) > 1:
        encoding = number.args[1].value
        if FPEncoding.Float6E2M3EXT <= encoding <= FPEncoding.MXInt8EXT:
            return SMALL_FLOAT | MICROSCALING | (SUB_BYTE_FLOAT if width < 8 else 0)
        return BRAIN_FLOAT if encoding == FPEncoding.BFloat16KHR else SMALL_FLOAT
    return NOT_INTERPOLATED if width == 64 else FLOAT16 if width == 16 else 0


def largest_scalar(contents: int) -> int:
    """In bytes."""
    return 1 << (contents >> _SIZES_SHIFT & 15).bit_length() >> 1


def _from_decorations(data_type: Inst) -> int:
    found = 0
    for annotation in data_type.annotations:
        kind = annotation.kind
        if kind == Decoration.Offset or kind in LAYOUT_DECORATIONS or kind in LAYOUT_BY_ID:
            found |= EXPLICIT_LAYOUT
        elif kind == Decoration.Block or kind == Decoration.BufferBlock:
            found |= BLOCK
        elif kind == Decoration.BuiltIn:
            found |= BUILT_IN
        elif kind == Decoration.Invariant:
            found |= INVARIANT
        elif may_mean_volatile(kind):
            found |= VOLATILE
        elif kind == Decoration.Coherent:
            found |= COHERENT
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


def is_heap(variable: Inst) -> bool:
    return variable.op == op.UntypedVariableKHR and variable.decoration_value(Decoration.BuiltIn) in HEAPS


def without_arrays(data_type: Inst) -> Inst:
    while data_type.is_array:
        data_type = data_type.element
    return data_type


def array_depth(data_type: Inst) -> int:
    depth = 0
    while data_type.is_array:
        depth, data_type = depth + 1, data_type.element
    return depth
