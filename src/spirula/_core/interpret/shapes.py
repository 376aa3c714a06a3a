"""Where the scalars of a type lie in memory.

A buffer's shapes count bytes, by the layout decorations. Any other variable's count slots, one for each scalar, pointer
or handle. A pointer carries the shape of what it points to, taken from its variable and not from its declared type, so
an illegal pointer into a buffer still finds the right bytes.
"""

from __future__ import annotations

from spirula._core.analysis.layout import NO_MEMBER, UNKNOWN, Layout, Member
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.values import Value

LEAF: Final = 0
SEQUENCE: Final = 1  # a vector, matrix or array
STRUCT: Final = 2
BLOCK: Final = 3  # one slot of a descriptor array; its only part is the buffer's contents

UNBOUNDED: Final = -1
MAX_SCALARS: Final = 1 << 22
# Everything that walks a shape recurses, so this also bounds the stack. Structs may nest 255 deep.
_MAX_DEPTH: Final = 300
_MAX_LEAF_BYTES: Final = 2048  # A leaf is held as one number, even a vector whose length is an id.


@final
class MemoryShape:
    def __init__(self, kind: int, of_type: Inst, size: int) -> None:
        self.kind = kind
        self.type = of_type
        self.size = size
        self.count = 0
        self.stride = 0
        self.parts: list[MemoryShape] = []
        self.offsets: list[int] = []
        self.scalars = 1
        self.depth = 0
        self.tail_stride = 0  # of the runtime array that it ends with, if any

    def part(self, index: int) -> MemoryShape:
        return self.parts[index if self.kind == STRUCT else 0]

    def offset(self, index: int) -> int:
        return self.offsets[index] if self.kind == STRUCT else index * self.stride


def sequence(of_type: Inst, element: MemoryShape, count: int, stride: int) -> MemoryShape:
    shape = MemoryShape(SEQUENCE, of_type, max(count, 0) * stride)
    shape.count = count
    shape.stride = stride
    shape.parts = [element]
    shape.scalars = max(count, 0) * max(element.scalars, 1)
    shape.depth = element.depth + 1
    shape.tail_stride = stride if count == UNBOUNDED else 0
    return shape


def _struct(of_type: Inst, parts: list[MemoryShape], offsets: list[int]) -> MemoryShape:
    shape = MemoryShape(STRUCT, of_type, 0)
    shape.count = len(parts)
    shape.parts = parts
    shape.offsets = offsets
    for index, part in enumerate(parts):
        shape.size = max(shape.size, offsets[index] + part.size)
        shape.scalars += part.scalars
        shape.depth = max(shape.depth, part.depth + 1)
        shape.tail_stride = part.tail_stride or shape.tail_stride
    return shape


@final
class Shapes:
    def __init__(self, constants: ConstantValues) -> None:
        self.layout = Layout(constants.integer)
        self._in_slots: dict[Inst, MemoryShape] = {}
        self._in_bytes: dict[Inst, MemoryShape] = {}

    def in_slots(self, of_type: Inst, depth: int = 0) -> MemoryShape:
        shape = self._in_slots.get(of_type)
        _check_depth(of_type, depth if shape is None else depth + shape.depth)
        if shape is not None:
            return shape
        if of_type.op == op.TypeStruct:
            shape = _packed(of_type, [self.in_slots(member, depth + 1) for member in of_type.members])
        elif of_type.is_array or of_type.op == op.TypeVector or of_type.op == op.TypeMatrix:
            element = self.in_slots(of_type.element, depth + 1)
            shape = sequence(of_type, element, self._count(of_type), element.size)
        else:
            shape = MemoryShape(LEAF, of_type, 1)
        self._in_slots[of_type] = shape
        return shape

    def in_bytes(self, of_type: Inst, member: Member = NO_MEMBER, depth: int = 0) -> MemoryShape:
        shape = self._in_bytes.get(of_type)
        _check_depth(of_type, depth if shape is None else depth + shape.depth)
        if shape is not None:
            return shape
        if of_type.is_array:
            stride = _required(self.layout.array_stride(of_type), of_type, "an ArrayStride")
            return sequence(of_type, self.in_bytes(of_type.element, member, depth + 1), self._count(of_type), stride)
        if of_type.op == op.TypeMatrix:
            stride = _required(member.matrix_stride, of_type, "a MatrixStride")
            scalar = self.in_bytes(of_type.element.scalar)
            column = sequence(
                of_type.element, scalar, of_type.element.lanes, stride if member.row_major else scalar.size
            )
            shape = sequence(of_type, column, of_type.part_count, scalar.size if member.row_major else stride)
            shape.size = self.layout.extent(of_type, member)
            return shape
        if of_type.op == op.TypeStruct:
            members = self.layout.members(of_type)
            offsets = [_required(each.offset, of_type, "an Offset for each member") for each in members]
            shape = _struct(of_type, [self.in_bytes(each.type, each, depth + 1) for each in members], offsets)
        elif of_type.op == op.TypeVector:
            scalar = self.in_bytes(of_type.element)
            shape = sequence(of_type, scalar, of_type.lanes, scalar.size)
        else:
            shape = MemoryShape(LEAF, of_type, _required(self.layout.size(of_type), of_type, "a size"))
            if shape.size > _MAX_LEAF_BYTES:
                raise Fault(UNSUPPORTED, f"{quoted(of_type)} is over the limit of {_MAX_LEAF_BYTES:,} bytes")
        self._in_bytes[of_type] = shape
        return shape

    def of_buffers(self, of_type: Inst, depth: int = 0) -> MemoryShape:
        """A buffer variable: one slot for each descriptor."""
        _check_depth(of_type, depth)
        if of_type.is_array and self.layout.innermost(of_type).op == op.TypeStruct:
            element = self.of_buffers(of_type.element, depth + 1)
            return sequence(of_type, element, self._count(of_type), element.size)
        shape = MemoryShape(BLOCK, of_type, 1)
        shape.parts = [self.in_bytes(of_type)]
        return shape

    def _count(self, of_type: Inst) -> int:
        if of_type.op == op.TypeRuntimeArray:
            return UNBOUNDED
        count = self.layout.length(of_type)
        if count <= 0:
            raise Fault(UNDEFINED_BEHAVIOUR, f"{quoted(of_type)} has no positive length under this specialization")
        return count


def _packed(of_type: Inst, parts: list[MemoryShape]) -> MemoryShape:
    offsets: list[int] = []
    end = 0
    for part in parts:
        offsets.append(end)
        end += part.size
    return _struct(of_type, parts, offsets)


def _check_depth(of_type: Inst, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise Fault(UNSUPPORTED, f"{quoted(of_type)} is in a type that nests more than {_MAX_DEPTH} deep")


def _required(number: int, of_type: Inst, what: str) -> int:
    if number == UNKNOWN:
        raise Fault(UNSUPPORTED, f"{quoted(of_type)} is in a buffer but lacks {what}")
    return number


def check_size(shape: MemoryShape) -> None:
    if shape.scalars > MAX_SCALARS:
        raise Fault(UNSUPPORTED, f"{quoted(shape.type)} has more than {MAX_SCALARS:,} scalars")


def leaves(shape: MemoryShape, offset: int = 0) -> list[tuple[int, MemoryShape]]:
    """The offset and shape of each scalar, in order."""
    check_size(shape)
    found: list[tuple[int, MemoryShape]] = []
    _add_leaves(shape, offset, found)
    return found


def _add_leaves(shape: MemoryShape, offset: int, found: list[tuple[int, MemoryShape]]) -> None:
    if shape.kind == LEAF:
        found.append((offset, shape))
    for index in range(shape.count):
        _add_leaves(shape.part(index), offset + shape.offset(index), found)


def flattened(shape: MemoryShape, value: Value) -> list[Value]:
    """The scalars of a value, in the order of `leaves`."""
    if shape.kind == LEAF:
        return [value]
    found: list[Value] = []
    for index in range(shape.count):
        found.extend(flattened(shape.part(index), value[index] if isinstance(value, list) else value))
    return found


def path_to(shape: MemoryShape, offset: int) -> str:
    """How source code would go from the whole to the scalar at an offset, as in `.lights[2].color[0]`."""
    path = ""
    while shape.kind == SEQUENCE or shape.kind == STRUCT:
        if shape.kind == STRUCT:
            starts = [start for start in shape.offsets if start <= offset]
            if not starts:
                break
            index = shape.offsets.index(max(starts))
            path += "." + (shape.type.member_name(index) or str(index))
        else:
            element = shape.parts[0]
            is_row_major = element.kind == SEQUENCE and element.stride > shape.stride
            index = (offset % element.stride if is_row_major else offset) // max(shape.stride, 1)
            path += f"[{index}]"
        offset -= shape.offset(index)
        shape = shape.part(index)
    return path
