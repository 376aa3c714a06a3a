"""One run as the user sees it: inputs by name, type or raw word going in, and results coming out the same way."""

from __future__ import annotations

from spirula._core.errors import UnsupportedError, UsageError, printable
from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Any, Final, final
from spirula._core.interpret.faults import Fault
from spirula._core.interpret.inputs import MEMORY, PUSH, QUAD, RECORD, Inputs, descriptor_key, lane_key, runs_of_words
from spirula._core.interpret.interface import Interface, Port, binding_of
from spirula._core.interpret.memory import Buffer, read_value, write_value
from spirula._core.interpret.pictures import can_be_given, give_handle
from spirula._core.interpret.resources import BUFFER_CLASSES, buffer_binding
from spirula._core.interpret.shapes import BLOCK, STRUCT, UNBOUNDED, MemoryShape, check_size, flattened
from spirula._core.interpret.state import Datum, Run
from spirula._core.interpret.texels import CHANNELS, Image
from spirula._core.interpret.typed import from_user, scalar_to_user, to_user
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.values import Value, first_undefined

_ROOMY: Final = 1 << 62

MAX_LISTED_WORDS: Final = 1 << 24


@final
class Exchange:
    def __init__(self, interface: Interface, inputs: Inputs) -> None:
        self._interface = interface
        self._shapes = interface.program.shapes
        self._inputs = inputs
        self._variables = list(dict.fromkeys(interface.variables + interface.program.module.variables()))
        self._raw: dict[str, str] = {}  # each buffer's key by the user's spelling
        self._named: dict[str, tuple[Inst, int]] = {}  # a variable, and how many of its descriptors were given

    # Inputs

    def give_words(self, name: str, words: list[int], size: int) -> None:
        parts = name.split(".")
        if 2 <= len(parts) <= 3 and all(part.isascii() and part.isdigit() and len(part) <= 10 for part in parts):
            key = descriptor_key(f"{int(parts[0])}.{int(parts[1])}", int(parts[2]) if len(parts) == 3 else 0)
        elif name in (PUSH, RECORD) or any(buffer_binding(each) == parts[0] for each in self._variables):
            key = name
        else:
            raise UsageError(f"a buffer is named SET.BINDING or SET.BINDING.ELEMENT, not {name!r}")
        self._set_buffer(key, {index: word for index, word in enumerate(words) if word}, size)
        if key != PUSH:
            self._raw[name] = key

    def give_memory(self, address: int, words: list[int]) -> None:
        if (address <= 0 and not self._inputs.is_simulated) or address < 0 or address % 4:
            raise UsageError(f"an address must be a positive multiple of 4, not {address:#x}")
        self._inputs.address_ranges.append((address, address + 4 * len(words)))
        self._inputs.cells_of(MEMORY).update({address // 4 + index: word for index, word in enumerate(words)})

    def give(self, name: str, given: Any) -> None:
        """A port, a buffer, an image or a sampler, typed."""
        what = f"`{printable(name)}`"
        port = self._port_named(name)
        if port is not None:
            self._give_port(port, 0, given, what)
            return
        for variable in self._variables:
            if name in self._names_of(variable):
                self._named[name] = variable, self._give_descriptors(variable, self._shape_of(variable), 0, given, what)
                return
        self._refuse(f"input {what}", [each for variable in self._variables for each in self._names_of(variable)[:1]])

    def give_quad(self, name: str, given: Any) -> None:
        """A port's value in each lane."""
        what = f"`{printable(name)}`"
        if not self._interface.entry.has_lanes:
            raise UsageError("a quad is for stages without workgroups; elsewhere the workgroup has the neighbours")
        values = given.tolist() if hasattr(given, "tolist") else given
        if not isinstance(values, list | tuple) or not values or len(values) % QUAD:
            raise UsageError(f"the quad of {what} is a list with a value for each of {QUAD} pixels")
        if self._inputs.lanes not in (1, len(values)):
            raise UsageError(
                f"the quad of {what} has {len(values)} values, and another has {self._inputs.lanes}; make them alike"
            )
        self._inputs.lanes = len(values)
        port = self._port_named(name)
        if port is None or port.shape.type.is_handle:
            self._refuse(f"input {what} that can differ within a quad", [])
        elif port.key in self._inputs.cells:
            raise UsageError(f"{what} is given twice")
        else:
            for lane, value in enumerate(values):
                self._give_port(port, lane, value, f"{what} in pixel {lane}")

    def _port_named(self, name: str) -> Port | None:
        ports = [port for port in self._interface.ports if port.is_input]
        found = [port for port in ports if port.name == name] or [port for port in ports if port.key == name]
        return found[0] if found else None

    def _give_port(self, port: Port, lane: int, given: Any, what: str) -> None:
        if can_be_given(port.shape.type):
            give_handle(self._inputs, f"{port.key}.0", port.shape.type, given, what)
        else:
            scalars = flattened(port.shape, from_user(port.shape, given, what))
            self._inputs.cells[lane_key(port.key, lane)] = dict(enumerate(scalars))

    def _refuse(self, what: str, resources: list[str]) -> None:
        if not self._inputs.is_simulated:
            known = [port.name for port in self._interface.ports if port.is_input] + resources
            raise UsageError(f"there is no {what}; the inputs are {printable(', '.join(known)) or 'none'}")

    def _shape_of(self, variable: Inst) -> MemoryShape:
        is_buffer = variable.storage_class in BUFFER_CLASSES
        return (self._shapes.of_buffers if is_buffer else self._shapes.in_slots)(variable.data_type)

    def _names_of(self, variable: Inst) -> list[str]:
        inner = self._shapes.layout.innermost(variable.data_type)
        if variable.storage_class in BUFFER_CLASSES:
            return [name for name in (variable.name, inner.name, buffer_binding(variable)) if name]
        if can_be_given(inner) and variable.storage_class == StorageClass.UniformConstant:
            return [name for name in (variable.name, binding_of(variable)) if name]
        return []

    def _give_descriptors(self, variable: Inst, shape: MemoryShape, element: int, given: Any, what: str) -> int:
        """Returns the element after the last one given."""
        if shape.kind == BLOCK:
            key = descriptor_key(buffer_binding(variable), element)
            contents = shape.parts[0]
            check_size(contents)
            value = from_user(contents, given, what)
            staging = Buffer(key, variable, contents, _ROOMY, Inputs(), 0)
            write_value(staging, 0, contents, value)
            self._set_buffer(key, staging.words, max(staging.reach, _size_with_tail(contents, value)))
        elif shape.type.is_handle:
            give_handle(self._inputs, descriptor_key(binding_of(variable), element), shape.type, given, what)
        elif not isinstance(given, list | tuple) or 0 <= shape.count < len(given):
            raise UsageError(f"{what} is an array of descriptors, and takes a list with a value for each")
        else:
            end = element
            for index, part in enumerate(given):
                end = self._give_descriptors(
                    variable, shape.parts[0], element + shape.offset(index), part, f"{what}[{index}]"
                )
            return end
        return element + 1

    def _set_buffer(self, key: str, words: dict[int, int], size: int) -> None:
        if key in self._inputs.sizes:
            raise UsageError(f"buffer {printable(key)} is given twice")
        self._inputs.sizes[key] = size
        self._inputs.cells[key] = words

    # Results

    def buffers(self, run: Run) -> dict[str, list[int | None]]:
        found: dict[str, list[int | None]] = {}
        for name, key in self._raw.items():
            found[name] = self._words(run, key, 0, (self._inputs.sizes[key] + 3) // 4)
        for key, buffer in run.resources.buffers.items():
            if buffer.written and key != MEMORY and key not in self._inputs.sizes:
                count = max(buffer.words) + 1
                if count > MAX_LISTED_WORDS:
                    problem = f"buffer {printable(key)} wasn't given, and is written at word {count - 1:,}"
                    raise UnsupportedError(f"{problem}; at most {MAX_LISTED_WORDS:,} of its words can be listed")
                found[key] = self._words(run, key, 0, count)
        return found

    def memory(self, run: Run) -> dict[str, list[int | None]]:
        touched = {**self._inputs.cells_of(MEMORY), **run.resources.memory.words}
        starts = [(start, (end - start) // 4) for start, end in self._inputs.address_ranges]
        if self._inputs.is_simulated:
            starts = [(int(address, 16), len(words)) for address, words in runs_of_words(touched).items()]
        return {hex(start): self._words(run, MEMORY, start // 4, count) for start, count in starts}

    def _words(self, run: Run, key: str, first: int, count: int) -> list[int | None]:
        given = self._inputs.cells_of(key)
        words: list[int | None] = [given.get(first + index, 0) for index in range(count)]
        buffer = run.resources.buffers.get(key)
        if buffer is not None:
            for index, word in buffer.words.items():
                if first <= index < first + count:
                    words[index - first] = word
            for offset in buffer.holes:
                if first <= offset // 4 < first + count:
                    words[offset // 4 - first] = None
        return words

    def outputs(self, run: Run) -> dict[str, object]:
        found = by_name(run.outputs)
        for name, (variable, count) in self._named.items():
            if self._shapes.layout.innermost(variable.data_type).op != op.TypeSampler:
                found[name] = self._descriptors(run, variable, self._shape_of(variable), 0, count)
        for image in run.resources.images.values():
            if image.picture is None and image.written:
                starts = sorted({offset - offset % CHANNELS for offset in image.written})
                found[f"image {image.key}"] = {
                    str(image.coordinates_of(start)): _texel_to_user(image, start) for start in starts
                }
        return found

    def _descriptors(self, run: Run, variable: Inst, shape: MemoryShape, element: int, end: int) -> object:
        if shape.kind == BLOCK:
            buffer = run.resources.buffer(variable, element, shape.parts[0])
            return to_user(shape.parts[0], _read_with_tail(buffer, 0, shape.parts[0])) if buffer.size else None
        if not shape.type.is_handle:
            count = (end - element + shape.stride - 1) // shape.stride
            indices = range(count if shape.count == UNBOUNDED else min(count, shape.count))
            return [self._descriptors(run, variable, shape.parts[0], element + shape.offset(at), end) for at in indices]
        key = descriptor_key(binding_of(variable), element)
        picture = self._inputs.pictures.get(key)
        if picture is None:
            return None
        image = run.resources.view(key, picture.type)
        places: list[list[int]] = [[]]
        for extent in picture.size:
            places = [place + [coordinate] for coordinate in range(extent) for place in places]
        return {"size": picture.size, "texels": [_texel_to_user(image, image.offset_of(place)) for place in places]}


def by_name(data: list[Datum]) -> dict[str, object]:
    found: dict[str, object] = {}
    for datum in data:
        found[datum.key if datum.name in found else datum.name] = to_user(datum.shape, datum.value)
    return found


def undefined_results(run: Run) -> list[Fault]:
    """The stores of undefined values that are still in the results. An output never written doesn't count."""
    stores = run.undefined_stores or {}
    if not stores:
        return []
    remaining: list[int] = []
    for buffer in run.resources.buffers.values():
        remaining.extend(buffer.holes.values())
    for image in run.resources.images.values():
        remaining.extend([bits for bits in image.written.values() if bits < 0])
    for datum in run.outputs + [datum for event in run.events for datum in event.data]:
        remaining.extend([first_undefined(scalar) for scalar in flattened(datum.shape, datum.value)])
    return [stores[tag] for tag in dict.fromkeys(remaining) if tag in stores]


def _size_with_tail(shape: MemoryShape, value: Value) -> int:
    if shape.count == UNBOUNDED:
        return len(value) * shape.stride if isinstance(value, list) else 0
    if shape.kind == STRUCT and shape.tail_stride and isinstance(value, list):
        return max([shape.offsets[at] + _size_with_tail(shape.parts[at], value[at]) for at in range(shape.count)])
    return shape.size


def _read_with_tail(buffer: Buffer, offset: int, shape: MemoryShape) -> Value:
    if not shape.tail_stride:
        return read_value(buffer, offset, shape)
    count = (buffer.size - offset) // shape.stride if shape.count == UNBOUNDED else shape.count
    return [_read_with_tail(buffer, offset + shape.offset(index), shape.part(index)) for index in range(count)]


def _texel_to_user(image: Image, offset: int) -> object:
    count = len(image.widths) or CHANNELS
    channels = [scalar_to_user(image.scalar, image.channel(offset + index)) for index in range(count)]
    return channels if count > 1 else channels[0]
