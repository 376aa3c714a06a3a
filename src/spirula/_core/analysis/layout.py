"""Where the bytes of a type lie, by its Offset, ArrayStride, MatrixStride and RowMajor decorations.

    struct { float a; /* Offset 0 */  vec3 b[2]; /* Offset 16, ArrayStride 16 */ }

    b: extent 28 (to its last byte), size 32 (whole strides), base alignment 16.  The struct: extent 44, size 48.

Each type is measured once, after its parts, so every question takes constant time whatever the depth or the lengths.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.hints import Callable, Final, final
from spirula._core.ir.nodes import NOTHING, WHOLE, Inst

UNKNOWN: Final = -1  # a decoration is missing, a length can't be evaluated, or the type has no bytes
LIMIT: Final = 1 << 64  # sizes stop growing here, so nested arrays can't make numbers of any length


# Vulkan's three alignments.
SCALAR: Final = 0
BASE: Final = 1  # std430
EXTENDED: Final = 2  # std140


@final
class Member:
    """A struct member's layout decorations. Those of a matrix also hold for the matrices in an array."""

    def __init__(self, index: int, member_type: Inst) -> None:
        self.index = index
        self.type = member_type
        self.offset = UNKNOWN
        self.matrix_stride = UNKNOWN
        self.row_major = False
        self.column_major = False


NO_MEMBER: Final = Member(WHOLE, NOTHING)
"""For a type that is asked about outside any struct."""


@final
class _Measure:
    """What is known of a struct or an array."""

    def __init__(self, innermost: Inst) -> None:
        self.innermost = innermost
        self.last_element = UNKNOWN  # of an array: where its last innermost element starts
        self.is_empty = False  # of an array: one of its dimensions has no fixed elements
        self.extent = UNKNOWN
        self.size = UNKNOWN
        self.scalar_alignment = 1
        self.base_alignment = 1
        self.implicit_size = UNKNOWN
        self.packed_size = UNKNOWN


def default_value(constant: Inst) -> int:
    """The value of a scalar constant, or the default of a specialization constant."""
    return constant.value if constant.op == op.SpecConstant or constant.is_known_scalar else UNKNOWN


def limited(size: int) -> int:
    """Comparing with LIMIT is slow, since it is no machine integer."""
    return size if size <= 0xFFFFFFFF else min(size, LIMIT)


def round_up(value: int, multiple: int) -> int:
    return (value + multiple - 1) // multiple * multiple


@final
class Layout:
    """`value_of` gives an integer constant's value, or UNKNOWN. `pointer_size` is in bytes.

    In each method, `member` is the struct member that holds the type, directly or through arrays.
    """

    def __init__(self, value_of: Callable[[Inst], int] = default_value, pointer_size: int = 8) -> None:
        self.value_of = value_of
        self.pointer_size = pointer_size
        self._members: dict[Inst, list[Member]] = {}
        self._measures: dict[Inst, _Measure] = {}

    def members(self, struct: Inst) -> list[Member]:
        """In declaration order, which need not be that of the offsets. Don't change the list."""
        found = self._members.get(struct)
        if found is None:
            found = self._members[struct] = self._read_members(struct)
        return found

    def length(self, composite: Inst) -> int:
        """How many parts a type has; UNKNOWN for a runtime array."""
        if composite.op == op.TypeArray or composite.op == op.TypeVectorIdEXT:
            return self.value_of(composite.length)
        return composite.part_count

    def array_stride(self, array: Inst) -> int:
        """Of an array or a pointer type."""
        for annotation in array.annotations:
            if annotation.kind == Decoration.ArrayStride:
                return annotation.value
            if annotation.kind == Decoration.ArrayStrideIdEXT:
                return self.value_of(annotation.args[0])
        return UNKNOWN

    def innermost(self, data_type: Inst) -> Inst:
        """The type with all its array dimensions taken off."""
        if not data_type.is_array:
            return data_type
        return self._measure(data_type).innermost if data_type.element.is_array else data_type.element

    def extent(self, data_type: Inst, member: Member = NO_MEMBER) -> int:
        """The bytes from the type's start to the end of its last scalar. A runtime array has none."""
        if data_type.op == op.TypeStruct:
            return self._measure(data_type).extent
        if data_type.is_array:
            array = self._measure(data_type)
            if array.is_empty:
                return 0
            last = self.extent(array.innermost, member)
            return UNKNOWN if last == UNKNOWN or array.last_element == UNKNOWN else array.last_element + last
        if data_type.op == op.TypeMatrix:
            scalar = self._leaf_size(data_type.element.scalar)
            if member.matrix_stride == UNKNOWN or scalar == UNKNOWN:
                return UNKNOWN
            vectors = matrix_vectors(data_type, row_major=member.row_major)
            return (
                max(vectors - 1, 0) * member.matrix_stride
                + matrix_vectors(data_type, row_major=not member.row_major) * scalar
            )
        return self._leaf_size(data_type)

    def size(self, data_type: Inst, member: Member = NO_MEMBER) -> int:
        """Like `extent`, but an array or a matrix takes its last stride in full."""
        if data_type.op == op.TypeStruct or data_type.is_array:
            return self._measure(data_type).size
        if data_type.op == op.TypeMatrix:
            stride = member.matrix_stride
            return UNKNOWN if stride == UNKNOWN else matrix_vectors(data_type, row_major=member.row_major) * stride
        return self._leaf_size(data_type)

    def alignment(self, data_type: Inst, rule: int, member: Member = NO_MEMBER) -> int:
        """The SCALAR, BASE or EXTENDED alignment; at least 1."""
        inner = self.innermost(data_type)
        if inner.op == op.TypeStruct:
            struct = self._measure(inner)
            found = struct.scalar_alignment if rule == SCALAR else struct.base_alignment
        else:
            scalar = inner.element.scalar if inner.op == op.TypeMatrix else inner
            lanes = matrix_vectors(inner, row_major=not member.row_major) if inner.op == op.TypeMatrix else 1
            if inner.op == op.TypeVector or inner.op == op.TypeVectorIdEXT:
                scalar, lanes = inner.element, self.length(inner)
            found = max(self._scalar_size(scalar), 1) * (1 if rule == SCALAR or lanes < 2 else 2 if lanes == 2 else 4)
        if rule == EXTENDED and (data_type.is_array or inner.op == op.TypeStruct or inner.op == op.TypeMatrix):
            return round_up(found, 16)
        return found

    def implicit_size(self, data_type: Inst, rule: int = BASE) -> int:
        """The size under BASE or SCALAR alignment, ignoring decorations. A Boolean takes 4 bytes.

        This is how Vulkan counts shared memory and ray payloads.
        """
        if data_type.op == op.TypeStruct or data_type.is_array:
            measure = self._measure(data_type)
            return measure.packed_size if rule == SCALAR else measure.implicit_size
        if data_type.op == op.TypeMatrix:
            column = self._leaf_size(data_type.element)
            return _product(data_type.part_count, column if rule == SCALAR else self.alignment(data_type, BASE))
        return self._leaf_size(data_type)

    def _scalar_size(self, scalar: Inst) -> int:
        if scalar.op == op.TypeInt or scalar.op == op.TypeFloat:
            return (scalar.width + 7) // 8
        if scalar.op == op.TypeBool:
            return 4
        return self.pointer_size if scalar.is_pointer else UNKNOWN

    def _leaf_size(self, leaf: Inst) -> int:
        if leaf.op == op.TypeVector or leaf.op == op.TypeVectorIdEXT:
            return _product(self.length(leaf), self._scalar_size(leaf.element))
        return self._scalar_size(leaf)

    def _read_members(self, struct: Inst) -> list[Member]:
        members = [Member(index, member_type) for index, member_type in enumerate(struct.members)]
        for annotation in struct.annotations:
            if 0 <= annotation.member < len(members):
                member = members[annotation.member]
                if annotation.kind == Decoration.Offset:
                    member.offset = annotation.value
                elif annotation.kind == Decoration.MatrixStride:
                    member.matrix_stride = annotation.value
                elif annotation.kind == Decoration.RowMajor:
                    member.row_major = True
                elif annotation.kind == Decoration.ColMajor:
                    member.column_major = True
                elif annotation.kind == Decoration.OffsetIdEXT:
                    member.offset = self.value_of(annotation.args[0])
        return members

    def _measure(self, aggregate: Inst) -> _Measure:
        found = self._measures.get(aggregate)
        if found is not None:
            return found
        # A type has a blank measure from the moment it is met, which is what one that contains itself sees.
        found = self._measures[aggregate] = _Measure(NOTHING)
        stack, progress = [aggregate], [0]
        while stack:
            top = stack[-1]
            if progress[-1] < (len(top.members) if top.op == op.TypeStruct else 1):
                part = top.part(progress[-1])
                progress[-1] += 1
                if (part.op == op.TypeStruct or part.is_array) and part not in self._measures:
                    self._measures[part] = _Measure(NOTHING)
                    stack.append(part)
                    progress.append(0)
                continue
            if top.op == op.TypeStruct:
                self._measure_struct(top, self._measures[top])
            else:
                self._measure_array(top, self._measures[top])
            stack.pop()
            progress.pop()
        return found

    def _measure_struct(self, struct: Inst, measure: _Measure) -> None:
        extent = size = implicit = packed = 0
        for member in self.members(struct):
            alignment, scalar = self.alignment(member.type, BASE, member), self.alignment(member.type, SCALAR, member)
            measure.base_alignment = max(measure.base_alignment, alignment)
            measure.scalar_alignment = max(measure.scalar_alignment, scalar)
            extent = _furthest(extent, _sum(member.offset, self.extent(member.type, member)))
            size = _furthest(size, _sum(member.offset, self.size(member.type, member)))
            implicit = _sum(_aligned(implicit, alignment), self.implicit_size(member.type))
            packed = _sum(_aligned(packed, scalar), self.implicit_size(member.type, SCALAR))
        measure.extent = extent
        measure.size = size
        measure.implicit_size = _aligned(implicit, measure.base_alignment)
        measure.packed_size = _aligned(packed, measure.scalar_alignment)

    def _measure_array(self, array: Inst, measure: _Measure) -> None:
        element = array.element
        length = 0 if array.op == op.TypeRuntimeArray else self.length(array)
        stride = self.array_stride(array)
        measure.innermost = self.innermost(element)
        measure.is_empty = length == 0
        measure.size = 0 if length == 0 else _product(length, stride)
        measure.last_element = UNKNOWN if length <= 0 else _product(length - 1, stride)
        if element.is_array:
            inner = self._measures[element]
            measure.is_empty = measure.is_empty or inner.is_empty
            measure.last_element = _sum(measure.last_element, inner.last_element)
        measure.implicit_size = _product(length, _aligned(self.implicit_size(element), self.alignment(element, BASE)))
        measure.packed_size = _product(length, self.implicit_size(element, SCALAR))


def matrix_vectors(matrix: Inst, *, row_major: bool) -> int:
    """How many vectors lie a MatrixStride apart: the rows or the columns."""
    return matrix.element.lanes if row_major else matrix.part_count


def _aligned(size: int, alignment: int) -> int:
    return UNKNOWN if size < 0 else round_up(size, alignment)


def _sum(left: int, right: int) -> int:
    return UNKNOWN if left < 0 or right < 0 else limited(left + right)


def _product(left: int, right: int) -> int:
    return UNKNOWN if left < 0 or right < 0 else limited(left * right)


def _furthest(left: int, right: int) -> int:
    return UNKNOWN if left < 0 or right < 0 else max(left, right)
