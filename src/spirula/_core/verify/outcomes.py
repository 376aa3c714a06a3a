"""All that can be observed of a run, scalar by scalar, under names that two modules share."""

from __future__ import annotations

from spirula._core.errors import printable
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import Fault
from spirula._core.interpret.inputs import MEMORY
from spirula._core.interpret.memory import Buffer, Handle, Pointer
from spirula._core.interpret.noise import mix_text
from spirula._core.interpret.shapes import LEAF, MemoryShape, flattened, leaves, path_to
from spirula._core.interpret.state import Datum, Run
from spirula._core.interpret.texels import CHANNELS, Image
from spirula._core.ir.describe import name_of
from spirula._core.semantics.values import UNDEF, Value

_DISCARDS: Final = ["OpKill", "OpTerminateInvocation", "OpDemoteToHelperInvocation"]
_OUTPUT: Final = -1  # in place of an event's number
_MAX_EVENTS_NAMED: Final = 12


@final
class Spot:
    """One observable scalar, in a buffer, an image, an output or an event. `owner` is where it was seen."""

    def __init__(self, owner: Buffer | Image | Datum, event: int, index: int, leaf: MemoryShape) -> None:
        self.owner = owner
        self.event = event
        self.index = index
        self.leaf = leaf

    def describe(self, run: Run) -> str:
        owner = self.owner
        if isinstance(owner, Image):
            return f"image {owner.key}, texel {owner.coordinates_of(self.index)}, channel {self.index % CHANNELS}"
        if isinstance(owner, Datum):
            name = printable(owner.name + path_to(owner.shape, leaves(owner.shape)[self.index][0]))
            if self.event == _OUTPUT:
                return f"output `{name}`"
            return f"`{name}` of event {self.event} ({printable(run.events[self.event].name)})"
        shape = owner.shape
        if owner.key == MEMORY or shape is None:
            return f"address {self.index:#x}"
        name = printable((owner.variable.name or name_of(shape.type)) + path_to(shape, self.index))
        return f"buffer {printable(owner.key)}, word {self.index // 4} (`{name}`)"


@final
class Outcome:
    """`run` is None if the module can't even start under this specialization."""

    def __init__(self, run: Run | None, fault: Fault | None) -> None:
        self._run = run
        self.fault = fault
        self.steps = 0 if run is None else run.steps
        self._data: dict[tuple[int, str], tuple[Datum, list[Value]]] = {}
        if run is not None and fault is None:
            for datum in run.outputs:
                self._data[_OUTPUT, datum.key] = datum, flattened(datum.shape, datum.value)
            for number, event in enumerate(run.events):
                for datum in event.data:
                    self._data[number, datum.key] = datum, flattened(datum.shape, datum.value)

    @property
    def run(self) -> Run:
        assert self._run is not None
        return self._run

    def course(self) -> list[str]:
        """The events in order, and how the run ended."""
        if self.fault is not None:
            return [self.fault.rule]
        ending = "is discarded" if self.run.ending in _DISCARDS else f"ends with {self.run.ending or 'a return'}"
        return [event.name for event in self.run.events] + [ending]

    def describe_course(self) -> str:
        if self.fault is not None:
            return f"fails: {self.fault.message}"
        course = self.course()
        events = course[:-1]
        if len(events) > _MAX_EVENTS_NAMED:
            events = events[:_MAX_EVENTS_NAMED] + [f"{len(events) - _MAX_EVENTS_NAMED} more"]
        return printable(f"{course[-1]} after {', '.join(events)}" if events else course[-1])

    def memory_spots(self) -> list[Spot]:
        """What this run wrote to buffers and images."""
        spots: list[Spot] = []
        for buffer in self.run.resources.buffers.values():
            spots.extend([Spot(buffer, _OUTPUT, offset, buffer.written[offset]) for offset in sorted(buffer.written)])
        for image in self.run.resources.images.values():
            leaf = MemoryShape(LEAF, image.scalar, 1)
            spots.extend([Spot(image, _OUTPUT, offset, leaf) for offset in sorted(image.written)])
        return spots

    def data_spots(self) -> list[Spot]:
        """Its outputs, and what its events carry."""
        spots: list[Spot] = []
        for (event, _), (datum, _) in self._data.items():
            spots.extend([Spot(datum, event, index, leaf) for index, (_, leaf) in enumerate(leaves(datum.shape))])
        return spots

    def added_to(self, other: Outcome) -> Spot | None:
        """A scalar that this run gives, of an output that the other's module doesn't have."""
        if all(key in other._data for key in self._data):
            return None
        added = [spot for spot in self.data_spots() if not other.has(spot) and 0 <= self.at(spot) != other.at(spot)]
        return added[0] if added else None

    def has(self, spot: Spot) -> bool:
        return not isinstance(spot.owner, Datum) or (spot.event, spot.owner.key) in self._data

    def at(self, spot: Spot) -> int:
        """What this run left at a spot, which may be one that another run wrote."""
        owner, run = spot.owner, self.run
        if isinstance(owner, Buffer):
            buffer = run.resources.buffers.get(owner.key)
            if buffer is None:
                buffer = Buffer(owner.key, owner.variable, None, owner.size, run.inputs, 0)
            return _bits(buffer.read(spot.index, spot.leaf))
        if isinstance(owner, Image):
            return run.resources.view(owner.key, owner.variable).channel(spot.index)
        found = self._data.get((spot.event, owner.key))
        if found is None:
            return run.inputs.cells.get(owner.key, {}).get(
                spot.index, UNDEF
            )  # A payload that it lacks stays as it was.
        return _bits(found[1][spot.index]) if spot.index < len(found[1]) else UNDEF


def _bits(value: Value) -> int:
    if isinstance(value, Handle):
        return mix_text(mix_text(0, value.key), value.sampler)
    if isinstance(value, Pointer):
        return abs(value.offset)
    return value if isinstance(value, int) else UNDEF
