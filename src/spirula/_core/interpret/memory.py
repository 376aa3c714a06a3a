"""Variables and buffers, and the pointers into them."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import final
from spirula._core.interpret.faults import OUT_OF_BOUNDS, UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import MEMORY, PUSH, RECORD, Inputs
from spirula._core.interpret.shapes import LEAF, SEQUENCE, STRUCT, UNBOUNDED, MemoryShape, check_size
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.values import Value, mask


class Region:
    """Memory that is read and written a scalar at a time. `is_visible` says that it outlives the invocations."""

    def __init__(self, variable: Inst, *, is_visible: bool) -> None:
        self.variable = variable
        self.is_visible = is_visible

    def read(self, offset: int, leaf: MemoryShape) -> Value:
        raise Fault(UNSUPPORTED, f"{quoted(self.variable)} can't be read")

    def write(self, offset: int, leaf: MemoryShape, value: Value) -> None:
        raise Fault(UNDEFINED_BEHAVIOUR, f"{quoted(self.variable)} can't be written")


@final
class Slots(Region):
    """A variable without a layout."""

    def __init__(self, variable: Inst, shape: MemoryShape, fill: int) -> None:
        super().__init__(variable, is_visible=False)
        check_size(shape)
        self.cells: list[Value] = [fill] * shape.size

    def read(self, offset: int, leaf: MemoryShape) -> Value:
        if not 0 <= offset < len(self.cells):
            raise Fault(OUT_OF_BOUNDS, f"the pointer is outside {quoted(self.variable)}")
        return self.cells[offset]

    def write(self, offset: int, leaf: MemoryShape, value: Value) -> None:
        self.read(offset, leaf)
        self.cells[offset] = value


@final
class Buffer(Region):
    """Bytes, held sparsely as 32-bit words over those of the inputs.

    `fill` is what a word holds that has no input: 0, or an undefined value in shared memory.
    """

    def __init__(
        self, key: str, variable: Inst, shape: MemoryShape | None, size: int, inputs: Inputs, fill: int
    ) -> None:
        super().__init__(variable, is_visible=fill == 0)
        self.key = key
        self.shape = shape
        self.size = size
        self.words: dict[int, int] = {}
        self.holes: dict[int, int] = {}  # the undefined bytes
        self.written: dict[int, MemoryShape] = {}
        self.reach = 0
        self._inputs = inputs
        self._given = inputs.cells_of(key) if fill == 0 else {}
        self._fill = fill

    def read(self, offset: int, leaf: MemoryShape) -> Value:
        size = leaf.size
        self._check(offset, size)
        bits = self._word(offset >> 2, leaf)
        if size != 4 or offset & 3:
            for extra in range(1, ((offset & 3) + size + 3) >> 2):
                bits |= self._word((offset >> 2) + extra, leaf) << 32 * extra
            bits = (bits >> 8 * (offset & 3)) & mask(8 * size)
        if self.holes:
            for at in range(offset, offset + size):
                if at in self.holes:
                    return self.holes[at]
        return bits

    def write(self, offset: int, leaf: MemoryShape, value: Value) -> None:
        if not self.written and self.key in (PUSH, RECORD):
            super().write(offset, leaf, value)
        size = leaf.size
        self._check(offset, size)
        bits = address_of(value)
        self.written[offset] = leaf
        if size == 4 and offset & 3 == 0:
            self.words[offset >> 2] = max(bits, 0)
        else:
            for byte in range(size):
                index, shift = (offset + byte) >> 2, 8 * ((offset + byte) & 3)
                kept = self._word(index, leaf) & ~(0xFF << shift)
                self.words[index] = kept | ((max(bits, 0) >> 8 * byte) & 0xFF) << shift
        if bits < 0:
            for at in range(offset, offset + size):
                self.holes[at] = bits
        elif self.holes:
            for at in range(offset, offset + size):
                self.holes.pop(at, 0)

    def _check(self, offset: int, size: int) -> None:
        if self.key == MEMORY:
            if not self._inputs.is_simulated and not self._is_mapped(offset, size):
                raise Fault(OUT_OF_BOUNDS, f"no memory was given at address {offset:#x}")
        elif offset < 0 or offset + size > self.size:
            span = f"bytes {offset} to {offset + size - 1}"
            raise Fault(
                OUT_OF_BOUNDS, f"{span} are outside {quoted(self.variable)} ({self.key}), which has {self.size}"
            )
        elif offset + size > self.reach:
            self.reach = offset + size

    def _is_mapped(self, address: int, size: int) -> bool:
        return any(start <= address and address + size <= end for start, end in self._inputs.address_ranges)

    def _word(self, index: int, leaf: MemoryShape) -> int:
        word = self.words.get(index, -1)
        if word >= 0:
            return word
        if self._fill:
            self.words[index] = 0
            for at in range(4 * index, 4 * index + 4):
                self.holes[at] = self._fill
            return 0
        word = self._given.get(index, -1)
        chooser = self._inputs.chooser
        if word >= 0 or chooser is None:
            return max(word, 0)
        bits = 0
        for shift in range(0, 32, 8 * leaf.size):
            bits |= chooser.scalar(leaf.type) << shift
        if leaf.size == 4:
            self._inputs.chosen_types[self.key, index] = leaf.type
        if leaf.size == 8 and index & 1 == 0:
            self._given.setdefault(index + 1, bits >> 32)
        word = self._given[index] = bits & 0xFFFFFFFF
        return word


@final
class Pointer:
    """`array` and `index` say which element it points to, if any. `trouble` is why it must not be used.

    Forming a pointer out of bounds is harmless here: only using it faults. An optimizer may hoist an access chain.
    """

    def __init__(self, region: Region, offset: int, shape: MemoryShape) -> None:
        self.region = region
        self.offset = offset
        self.shape = shape
        self.array: MemoryShape | None = None
        self.index = 0
        self.trouble = ""

    def complaint(self) -> str:
        array = self.array
        if (
            self.trouble
            or array is None
            or (self.index >= 0 and (self.index < array.count or array.count == UNBOUNDED))
        ):
            return self.trouble
        extent = "a runtime array" if array.count == UNBOUNDED else f"the {array.count} elements"
        return f"index {self.index} is outside {extent} in {quoted(self.region.variable)}"

    def check(self) -> None:
        complaint = self.complaint()
        if complaint:
            raise Fault(OUT_OF_BOUNDS, complaint)

    def load(self) -> Value:
        self.check()
        check_size(self.shape)
        return read_value(self.region, self.offset, self.shape)

    def store(self, value: Value) -> None:
        self.check()
        check_size(self.shape)
        write_value(self.region, self.offset, self.shape, value)


@final
class Handle:
    """An image, sampler or acceleration structure, or an image with a sampler, by their descriptors' keys.

    `image_type` is that of the variable that it came from, whatever a front end's raw code says on the way.
    """

    def __init__(self, key: str, sampler: str, image_type: Inst) -> None:
        self.key = key
        self.sampler = sampler
        self.image_type = image_type


def handle_to(key: str, declared: Inst) -> Handle:
    return Handle(key, key, declared.element) if declared.op == op.TypeSampledImage else Handle(key, "", declared)


def address_of(value: Value) -> int:
    """A physical pointer is its address until an access chain gives it a shape. Other scalars stay as they are."""
    if isinstance(value, int):
        return value
    if isinstance(value, Pointer) and isinstance(value.region, Buffer) and value.region.key == MEMORY:
        return value.offset & mask(64)
    raise Fault(UNSUPPORTED, "a logical pointer or a handle has no bits")


def read_value(region: Region, offset: int, shape: MemoryShape) -> Value:
    if shape.kind != SEQUENCE and shape.kind != STRUCT:
        return region.read(offset, shape)
    if shape.count == UNBOUNDED:
        raise Fault(UNSUPPORTED, f"the runtime array in {quoted(region.variable)} can't be loaded whole")
    return [read_value(region, offset + shape.offset(index), shape.part(index)) for index in range(shape.count)]


def write_value(region: Region, offset: int, shape: MemoryShape, value: Value) -> None:
    if shape.kind == LEAF:
        region.write(offset, shape, value)
    elif isinstance(value, list):
        for index in range(len(value)):
            write_value(region, offset + shape.offset(index), shape.part(index), value[index])
    else:
        for index in range(shape.count):
            write_value(region, offset + shape.offset(index), shape.part(index), value)
