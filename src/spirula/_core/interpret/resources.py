"""The buffers and images of one run, each opened when the shader first reaches it."""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.interpret.choosing import COUNTED_ARRAY, LONG_ARRAY, asks_length
from spirula._core.interpret.faults import MISSING_INPUT, OUT_OF_BOUNDS, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import MEMORY, PUSH, RECORD, Inputs, descriptor_key, level_key
from spirula._core.interpret.interface import Interface, binding_of
from spirula._core.interpret.memory import Buffer, Handle, Pointer, Region, handle_to, read_value
from spirula._core.interpret.shapes import BLOCK, SEQUENCE, STRUCT, MemoryShape
from spirula._core.interpret.texels import Image, kind_of
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.values import Value

BUFFER_CLASSES: Final = [
    StorageClass.Uniform, StorageClass.StorageBuffer, StorageClass.PushConstant, StorageClass.ShaderRecordBufferKHR,
]  # fmt: skip
_UNTYPED_SIZE: Final = 1 << 16
_MAX_TAIL: Final = 1 << 25  # bytes; the command that shows a difference lists them


def buffer_binding(variable: Inst) -> str:
    if variable.storage_class == StorageClass.PushConstant:
        return PUSH
    return RECORD if variable.storage_class == StorageClass.ShaderRecordBufferKHR else binding_of(variable)


@final
class Resources:
    def __init__(self, interface: Interface, inputs: Inputs) -> None:
        self.interface = interface
        self.inputs = inputs
        self.memory = Buffer(MEMORY, NOTHING, None, 0, inputs, 0)
        self.buffers: dict[str, Buffer] = {MEMORY: self.memory}
        self.images: dict[str, Image] = {}
        self._views: dict[tuple[str, Inst], Image] = {}

    def pointer_to(self, variable: Inst) -> Pointer:
        shapes = self.interface.program.shapes
        if variable.storage_class == StorageClass.UniformConstant:
            if variable.data_type is NOTHING:
                raise Fault(UNSUPPORTED, f"can't execute descriptor heaps, such as {quoted(variable)}")
            shape = shapes.in_slots(variable.data_type)
        else:
            shape = shapes.of_buffers(variable.data_type)
        descriptors = Descriptors(variable, shape, self)
        return descriptors.enter(0, shape) if shape.kind == BLOCK else Pointer(descriptors, 0, shape)

    def buffer(self, variable: Inst, element: int, shape: MemoryShape) -> Buffer:
        key = descriptor_key(buffer_binding(variable), element)
        buffer = self.buffers.get(key)
        if buffer is None:
            chooser = self.inputs.chooser
            if key not in self.inputs.sizes and chooser is not None:
                self.inputs.sizes[key] = self._size_for(buffer_binding(variable), chooser.array_length)
            size = self.inputs.sizes.get(key, 0)
            if key not in self.inputs.sizes and self.inputs.is_simulated:
                length = COUNTED_ARRAY if self.interface.entry.uses(asks_length) else LONG_ARRAY
                size = self._size_for(buffer_binding(variable), length)
            buffer = self.buffers[key] = Buffer(key, variable, shape, size, self.inputs, 0)
        return buffer

    def image(self, handle: Handle, level: int) -> Image:
        key = level_key(handle.key, level)
        if key not in self.inputs.pictures:
            if handle.key in self.inputs.pictures:
                raise Fault(OUT_OF_BOUNDS, f"image {handle.key} has no level {level}")
            if not self.inputs.is_simulated:
                raise Fault(MISSING_INPUT, f"image {handle.key} was not given", "give it as an input, with its size")
        return self.view(key, handle.image_type)

    def view(self, key: str, image_type: Inst) -> Image:
        """A given image is what it was given as. A made-up one is whatever the variable that names it declares."""
        picture = self.inputs.pictures.get(key)
        declared = image_type if picture is None else picture.type
        image = self._views.get((key, declared))
        if image is None:
            image = self._views[key, declared] = Image(key, declared, picture, self.inputs.world)
            image.written = self.images.setdefault(f"{key} {kind_of(declared)}", image).written
        return image

    def _size_for(self, binding: str, array_length: int) -> int:
        """Room for every variable on the binding."""
        size = 0
        for variable in self.interface.variables:
            if variable.storage_class in BUFFER_CLASSES and buffer_binding(variable) == binding:
                shape = contents_of(self.interface.program.shapes.of_buffers(variable.data_type))
                size = max(size, shape.size + min(array_length * shape.tail_stride, _MAX_TAIL))
                if variable.op == op.UntypedVariableKHR:
                    size = max(size, _UNTYPED_SIZE)
        return (size + 3) & ~3


def contents_of(buffers: MemoryShape) -> MemoryShape:
    """The shape of one buffer of a buffer variable."""
    while buffers.kind != BLOCK:
        buffers = buffers.parts[0]
    return buffers.parts[0]


@final
class Descriptors(Region):
    """A variable whose slots are buffers or handles."""

    def __init__(self, variable: Inst, shape: MemoryShape, resources: Resources) -> None:
        super().__init__(variable, is_visible=False)
        self._shape = shape
        self._resources = resources

    def enter(self, element: int, block: MemoryShape) -> Pointer:
        return Pointer(self._resources.buffer(self.variable, element, block.parts[0]), 0, block.parts[0])

    def read(self, offset: int, leaf: MemoryShape) -> Value:
        if leaf.kind == BLOCK:
            pointer = self.enter(offset, leaf)
            return read_value(pointer.region, 0, pointer.shape)
        if not leaf.type.is_handle:
            raise Fault(UNSUPPORTED, f"can't execute a resource of type {quoted(leaf.type)}")
        element = self._element_in_member(offset)
        key = descriptor_key(binding_of(self.variable, offset - element), element)
        return handle_to(key, leaf.type)

    def _element_in_member(self, offset: int) -> int:
        """A struct of resources has a binding for each innermost member, and an array there uses up one an element."""
        shape = self._shape
        element = offset
        while shape.kind == SEQUENCE or shape.kind == STRUCT:
            if shape.kind == SEQUENCE:
                offset %= max(shape.stride, 1)
                shape = shape.parts[0]
            else:
                index = len([start for start in shape.offsets if start <= offset]) - 1
                element = offset = offset - shape.offsets[index]
                shape = shape.parts[index]
        return element
