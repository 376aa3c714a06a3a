"""The standard, relaxed and scalar rules for offsets and strides."""

from __future__ import annotations

from spirula._core.analysis.layout import EXTENDED, SCALAR, UNKNOWN, Layout, Member, limited, matrix_vectors, round_up
from spirula._core.grammar import Decoration, op
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING, WHOLE, Inst
from spirula._core.ir.target import Target
from spirula._core.semantics import contents
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.instructions.shapes import is_vector, lanes_of

FAMILY: Final[Family] = Family("Vulkan: block layout")
MISSING: Final[Rule] = FAMILY.rule(
    "layout-missing",
    "In a buffer, members have offsets, arrays have strides, and matrices a stride and an order.",
    spoils=False,
    help="add the decoration; front ends only write it for a type that they see in a buffer",
)
_ALIGNMENT: Final = FAMILY.rule(
    "layout-alignment",
    "Offsets and strides are multiples of their alignment; vectors don't straddle.",
    spoils=False,
    help="move the member, or pass the layout flag that the application enables, such as `--scalar-block-layout`",
)
_OVERLAP: Final = FAMILY.rule(
    "layout-overlap",
    "Members and elements overlap neither each other nor the padding after aggregates.",
    spoils=False,
    help="move the member, or pass the layout flag that the application enables, such as `--scalar-block-layout`",
)
_MISALIGNED_DESCRIPTOR: Final = {
    op.TypeSampler: "VUID-RuntimeSpirv-samplerDescriptorAlignment-11476",
    op.TypeImage: "VUID-RuntimeSpirv-imageDescriptorAlignment-11477",
    op.TypeSampledImage: "VUID-RuntimeSpirv-imageDescriptorAlignment-11477",
    op.TypeBufferEXT: "VUID-RuntimeSpirv-bufferDescriptorAlignment-11478",
    op.TypeAccelerationStructureKHR: "VUID-RuntimeSpirv-bufferDescriptorAlignment-11479",
    op.TypeTensorARM: "VUID-RuntimeSpirv-tensorDescriptorAlignment-11480",
}
_DESCRIPTOR: Final = FAMILY.rule(
    "layout-descriptor",
    "A descriptor's offset is a multiple of the alignment that its `--*-descriptor-layout` flag gives.",
    " ".join({vuid: None for code, vuid in _MISALIGNED_DESCRIPTOR.items() if code != op.TypeTensorARM}),
    spoils=False,
    help="move the member to a multiple of the descriptor's alignment",
)

DETAIL: Final[Rule] = FAMILY.rule(
    "layout-detail",
    "The layout rules also hold for tensors, and around a length, offset or stride that can be specialized.",
    _MISALIGNED_DESCRIPTOR[op.TypeTensorARM],
    spec_only=True,
)
_RANGE: Final = FAMILY.rule("layout-range", "A layout fits in 32-bit offsets.", spec_only=True)
_STRUCT_ALIGNMENT: Final = FAMILY.rule(
    "layout-struct-alignment",
    "The relaxed rules relax only a vector's own offset: a struct keeps the base alignment of its vectors.",
    spec_only=True,
)
BOOLEAN: Final[Rule] = FAMILY.rule(
    "layout-boolean", "A Boolean has no size, but where one is laid out it is given room for 32 bits.", spec_only=True
)

_LAST_WORD: Final = 0xFFFFFFFF  # as an offset or a stride, spirv-val passes over it
_NO_MEMBERS: Final[set[int]] = set()
_STRADDLE: Final = 16
_UNSIZED: Final = -1
_NO_LAYOUT: Final = "holds 4- or 6-bit floats, which have no layout"


@final
class Device:
    """What the target says of descriptors. One that it doesn't describe takes no room, and may be anywhere."""

    def __init__(self, target: Target, handle_size: int, *, has_heaps: bool) -> None:
        """`handle_size` is that of bindless images and samplers, or 0."""
        self.has_heaps = has_heaps
        self.sizes: dict[int, int] = {}  # by the type's opcode
        self.alignments: dict[int, int] = {}
        self._describe(op.TypeBufferEXT, target.buffer_descriptor_layout)
        self._describe(op.TypeAccelerationStructureKHR, target.buffer_descriptor_layout)
        self._describe(op.TypeImage, target.image_descriptor_layout)
        self._describe(op.TypeSampler, target.sampler_descriptor_layout)
        self._describe(op.TypeTensorARM, target.tensor_descriptor_layout)
        for code in [op.TypeImage, op.TypeSampler, op.TypeSampledImage] if handle_size and not has_heaps else []:
            self._describe(code, (handle_size, handle_size))

    def _describe(self, code: int, layout: tuple[int, int] | None) -> None:
        if layout is not None:
            self.sizes[code], self.alignments[code] = layout

    def value(self, constant: Inst) -> int:
        """UNKNOWN if only the pipeline knows it."""
        if constant.op == op.ConstantSizeOfEXT and constant.args[0].op in self.sizes:
            return round_up(self.sizes[constant.args[0].op], self.alignments[constant.args[0].op])
        return constant.value if constant.is_known_scalar else UNKNOWN

    def least_value(self, constant: Inst) -> int:
        """A length or stride that can be specialized counts as 1, the least that it can become."""
        value = self.value(constant)
        return 1 if value == UNKNOWN else value


@final
class Fault:
    def __init__(self, rule: Rule, inst: Inst, message: str, member: int = WHOLE) -> None:
        self.rule = rule
        self.inst = inst
        self.message = message
        self.member = member
        self.vuid = NO_VUID


@final
class Judge:
    """Finds the first fault of each type under one set of rules. `structs` come after those that they contain.

    One that isn't exact passes over what spirv-val does: see the rule `layout-detail`.
    """

    def __init__(
        self, layout: Layout, device: Device, structs: list[Inst], rules: int, *, is_relaxed: bool, is_exact: bool
    ) -> None:
        self.layout = layout
        self.device = device
        self.is_exact = is_exact
        self.rules = rules
        self.is_relaxed = is_relaxed and rules != SCALAR
        self.seen: dict[Inst, int] = {}  # for each struct, a mask of the offsets modulo 16 where it has been placed
        self.pending: list[tuple[Inst, int]] = []
        self.warning: Fault | None = None
        self.sizes: dict[Inst, int] = {}
        self.alignments: dict[Inst, int] = {}
        self.last_elements: dict[Inst, int] = {}
        self.unmeasured = structs

    def measure_structs(self) -> None:
        """Only a struct inside another type needs it, and most shaders have none."""
        if self.unmeasured:
            structs, self.unmeasured = self.unmeasured, []
            for struct in structs:
                if struct.annotations and struct.members:
                    self.measure(struct)

    def measure(self, struct: Inst) -> None:
        size, alignment = 0, 16 if self.rules == EXTENDED else 1
        unplaced, is_sized = self.unplaced(struct), True
        for member in self.layout.members(struct):
            if member.offset == _LAST_WORD or (unplaced and member.index in unplaced):
                is_sized = self.is_exact
            else:
                size = max(size, member.offset + self.size(member.type, member))
            alignment = max(alignment, self.alignment(member.type, member))
        self.sizes[struct] = size if is_sized else 0
        self.alignments[struct] = alignment

    def unplaced(self, data_type: Inst) -> set[int]:
        """The members whose offsets only the pipeline knows, or WHOLE for such a stride."""
        if not self.device.has_heaps:
            return _NO_MEMBERS
        found: set[int] = set()
        for annotation in data_type.annotations:
            is_by_id = annotation.kind == Decoration.OffsetIdEXT or annotation.kind == Decoration.ArrayStrideIdEXT
            if is_by_id and self.device.value(annotation.args[0]) == UNKNOWN:
                found.add(annotation.member)
        return found

    def is_specialized(self, array: Inst) -> bool:
        return self.device.value(array.length) == UNKNOWN or not self.knows_stride(array)

    def knows_stride(self, array: Inst) -> bool:
        stride = self.layout.array_stride(array)
        if stride == 0:
            return array.has_decoration(Decoration.ArrayStride)  # an id that is 0 is the decoration's fault
        return stride != _LAST_WORD and WHOLE not in self.unplaced(array)

    def is_described(self, data_type: Inst) -> bool:
        sizes = self.device.sizes
        return len(sizes) > 0 and data_type.op in sizes and (self.is_exact or data_type.op != op.TypeTensorARM)

    def size(self, data_type: Inst, member: Member) -> int:
        """Up to the last byte, except that a column-major matrix takes its last stride in full."""
        before_last = 0
        if data_type.is_array:
            before_last = self.last_element(data_type)
            if before_last == _UNSIZED:
                return 0
            data_type = self.layout.innermost(data_type)
        if data_type.op == op.TypeStruct:
            self.measure_structs()
            return limited(before_last + self.sizes.get(data_type, 0))
        if self.is_described(data_type):
            return before_last + self.device.sizes[data_type.op]
        if _is_sub_byte(data_type):
            return before_last
        last = self.layout.extent(data_type, member) if member.row_major else self.layout.size(data_type, member)
        return before_last + max(last, 0)

    def last_element(self, data_type: Inst) -> int:
        """Where an array's last innermost element starts. Each dimension is measured once, however deep they go."""
        arrays: list[Inst] = []
        while data_type.is_array and data_type not in self.last_elements:
            arrays.append(data_type)
            data_type = data_type.element
        start = self.last_elements.get(data_type, 0)
        for array in reversed(arrays):
            if array.op == op.TypeRuntimeArray or (not self.is_exact and self.is_specialized(array)):
                start = _UNSIZED
            elif start != _UNSIZED:
                start += max(self.layout.length(array) - 1, 0) * max(self.layout.array_stride(array), 0)
            self.last_elements[array] = start
        return start

    def alignment(self, data_type: Inst, member: Member) -> int:
        """As spirv-val has it: under the relaxed rules, vectors pass their scalar alignment on to their struct."""
        inner = self.layout.innermost(data_type)
        if inner.op == op.TypeStruct:
            self.measure_structs()
            # An empty struct may be anywhere.
            return self.alignments.get(inner, 16 if self.rules == EXTENDED and inner is not data_type else 1)
        if self.is_described(inner):
            return round_up(
                self.device.alignments[inner.op], 16 if self.rules == EXTENDED and data_type.is_array else 1
            )
        is_relaxed = self.is_relaxed and (data_type.op == op.TypeVector or data_type.op == op.TypeVectorIdEXT)
        return self.layout.alignment(data_type, SCALAR if is_relaxed else self.rules, member)

    def first_fault(self, data_type: Inst) -> Fault | None:
        fault = self.place(data_type, Member(WHOLE, data_type), NOTHING, 0)
        while self.pending and fault is None:
            struct, start = self.pending.pop()
            fault = self.check_struct(struct, start)
        if fault is not None:
            self.pending, self.seen = [], {}
        warning, self.warning = self.warning, None
        return fault or warning

    def check_struct(self, struct: Inst, start: int) -> Fault | None:
        members = self.layout.members(struct)
        is_ordered = True
        for index, member in enumerate(members):
            if member.offset == UNKNOWN:
                return Fault(MISSING, struct, "has no Offset", member.index)
            if member.offset == _LAST_WORD:
                self.warn(Fault(_RANGE, struct, "is at the last offset that there is, so it doesn't fit", member.index))
            is_ordered = is_ordered and (index == 0 or members[index - 1].offset <= member.offset)
        free, unplaced = 0, self.unplaced(struct)
        for member in members if is_ordered else sorted(members, key=_offset_of):
            if (member.offset == _LAST_WORD and free != UNKNOWN) or (unplaced and member.index in unplaced):
                fault = self.place(member.type, member, struct, 0) if self.is_exact else None
                if (
                    fault is None
                    and member.index in unplaced
                    and self.layout.innermost(member.type).op == op.TypeMatrix
                ):
                    fault = _undecorated_matrix(member, struct)
                if fault is not None:
                    return fault
                continue
            if free == UNKNOWN or member.offset < free:
                before = "a runtime array" if free == UNKNOWN else f"the member before it, which takes up to {free}"
                rule = _RANGE if free != UNKNOWN and member.offset >= free & _LAST_WORD else _OVERLAP
                return Fault(rule, struct, f"is at offset {member.offset}, inside {before}", member.index)
            fault = self.place(member.type, member, struct, start + member.offset)
            if fault is not None:
                return fault
            alignment = self.alignment(member.type, member)
            fault = self.check_offset(struct, member, start, alignment)
            if fault is not None:
                return fault
            free = member.offset + self.size(member.type, member)
            if member.type.op == op.TypeRuntimeArray:
                free = UNKNOWN
            elif self.rules != SCALAR and (member.type.op == op.TypeArray or member.type.op == op.TypeStruct):
                free = round_up(free, alignment)
        return None

    def check_offset(self, struct: Inst, member: Member, start: int, alignment: int) -> Fault | None:
        if _is_sub_byte(member.type) and (member.offset or (self.is_relaxed and member.type.op == op.TypeVector)):
            return Fault(_ALIGNMENT, struct, _NO_LAYOUT, member.index)
        if self.is_relaxed and is_vector(member.type):
            into_row = (start + member.offset) % _STRADDLE
            if into_row and into_row + alignment * lanes_of(member.type) > _STRADDLE and member.offset % alignment == 0:
                message = f"is a vector at offset {member.offset}, where it straddles a 16-byte boundary"
                return Fault(_ALIGNMENT, struct, message, member.index)
        if member.offset % alignment:
            fault = Fault(_ALIGNMENT, struct, f"is at offset {member.offset}, no multiple of {alignment}", member.index)
            if self.is_described(member.type):
                fault.rule, fault.vuid = _DESCRIPTOR, _MISALIGNED_DESCRIPTOR[member.type.op]
            return fault
        if member.type.op == op.TypeStruct:
            self.check_base_alignment(struct, member.index, member.type, member.offset, "is at offset")
        return None

    def warn(self, fault: Fault) -> None:
        self.warning = self.warning or fault

    def check_base_alignment(self, owner: Inst, index: int, struct: Inst, number: int, verb: str) -> None:
        if self.is_relaxed and self.warning is None and number % 16 and struct.members:
            alignment = self.layout.alignment(struct, self.rules)
            if number % alignment:
                self.warning = Fault(_STRUCT_ALIGNMENT, owner, f"{verb} {number}, no multiple of {alignment}", index)

    def place(self, data_type: Inst, member: Member, struct: Inst, start: int) -> Fault | None:
        """Check the arrays and the matrix of a type, and queue the struct inside them."""
        starts = 1 << start % _STRADDLE
        while data_type.is_array:
            stride = self.layout.array_stride(data_type)
            if not contents.is_block(self.layout.innermost(data_type)):
                if stride == UNKNOWN:
                    return Fault(MISSING, data_type, "has no ArrayStride")
                if stride == _LAST_WORD:
                    self.warn(
                        Fault(_RANGE, data_type, "has the largest stride that there is, so its elements don't fit")
                    )
                if self.knows_stride(data_type):
                    fault = self.check_stride(data_type, member, stride)
                    if fault is not None:
                        return fault
                    starts = _spread(starts, stride, self.layout.length(data_type))
                elif not self.is_exact:
                    return None
            data_type = data_type.element
        if data_type.op == op.TypeStruct:
            known = self.seen.get(data_type, 0)
            self.seen[data_type] = known | starts
            new, offset = starts & ~known, 0
            while new:
                if new & 1:
                    self.pending.append((data_type, offset))
                new, offset = new >> 1, offset + 1
        elif data_type.op == op.TypeMatrix and struct is not NOTHING:
            return self.check_matrix(data_type, member, struct)
        return None

    def check_stride(self, array: Inst, member: Member, stride: int) -> Fault | None:
        alignment, size = self.alignment(array, member), self.size(array.element, member)
        if stride and self.rules != EXTENDED and _is_sub_byte(array.element):
            return Fault(_ALIGNMENT, array, _NO_LAYOUT)
        if stride % alignment:
            return Fault(_ALIGNMENT, array, f"has a stride of {stride}, no multiple of {alignment}")
        if stride < size or stride == 0:
            rule = _RANGE if stride >= max(size & _LAST_WORD, 1) else _OVERLAP
            return Fault(rule, array, f"has a stride of {stride}, but elements of {size} bytes")
        if array.element.op == op.TypeStruct:
            self.check_base_alignment(array, WHOLE, array.element, stride, "has a stride of")
        return None

    def check_matrix(self, matrix: Inst, member: Member, struct: Inst) -> Fault | None:
        stride = member.matrix_stride
        if fault := _undecorated_matrix(member, struct):
            return fault
        if stride and self.rules != EXTENDED and _is_sub_byte(matrix.element):
            return Fault(_ALIGNMENT, struct, _NO_LAYOUT, member.index)
        alignment = self.layout.alignment(matrix, self.rules, member)
        if stride % alignment:
            return Fault(
                _ALIGNMENT, struct, f"has a matrix stride of {stride}, no multiple of {alignment}", member.index
            )
        size = matrix_vectors(matrix, row_major=not member.row_major) * self.layout.alignment(matrix, SCALAR)
        if stride < size:
            return Fault(
                _OVERLAP, struct, f"has a matrix stride of {stride}, but vectors of {size} bytes", member.index
            )
        return None


def _undecorated_matrix(member: Member, struct: Inst) -> Fault | None:
    if member.matrix_stride != UNKNOWN and (member.row_major or member.column_major):
        return None
    lacking = "MatrixStride" if member.matrix_stride == UNKNOWN else "RowMajor or ColMajor"
    return Fault(MISSING, struct, f"is a matrix without {lacking}", member.index)


def _is_sub_byte(data_type: Inst) -> bool:
    """spirv-val gives these a size and an alignment of 0, so it lets one pass at the start of a struct."""
    scalar = data_type.element if data_type.op == op.TypeVector else data_type
    return scalar.op == op.TypeFloat and scalar.width < 8


def _offset_of(member: Member) -> int:
    return member.offset


def _spread(starts: int, stride: int, length: int) -> int:
    """The offsets modulo 16, as a mask, at which the elements start of arrays that start at `starts`."""
    step = stride % _STRADDLE
    spread = starts
    for _ in range(min(length, _STRADDLE) - 1 if step else 0):
        starts = (starts << step | starts >> _STRADDLE - step) & 0xFFFF
        spread |= starts
    return spread
