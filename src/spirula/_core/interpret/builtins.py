"""The built-in inputs that follow from the dispatch, and the defaults of the others."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, ExecutionModel
from spirula._core.hints import Final, final
from spirula._core.interpret.inputs import QUAD, Inputs
from spirula._core.interpret.interface import Interface
from spirula._core.semantics.floats import from_float, to_float
from spirula._core.semantics.packing import regroup
from spirula._core.semantics.values import mask

_FIRST_PIXEL: Final = [0.5, 0.5, 0.0, 1.0]


@final
class DispatchPosition:
    """Where an invocation stands in the dispatch, or among the lanes of a stage without workgroups."""

    def __init__(self, interface: Interface, inputs: Inputs, group: list[int], index: int) -> None:
        size = interface.local_size
        self.group = group
        self.index = index
        self.local = [index % size[0], index // size[0] % size[1], index // (size[0] * size[1])]
        self.overall = [group[axis] * size[axis] + self.local[axis] for axis in range(3)]
        rank = index
        if interface.has_square_quads:  # A quad is four neighbouring lanes of a subgroup.
            x, row = self.local[0], index // size[0]
            rank = QUAD * (row // 2 * (size[0] // 2) + x // 2) + 2 * (row % 2) + x % 2
        self.subgroup = rank // inputs.subgroup_size
        self.lane = rank % inputs.subgroup_size
        # Of several lanes, the first that counts gives the outputs and the events.
        counted = inputs.only_invocations or [0]
        self.is_helper = inputs.lanes > 1 and index not in counted
        self.is_observed = inputs.lanes == 1 or index == counted[0]


def ballot_words(bits: int) -> list[int]:
    return regroup([bits], 128, 32)


def derived(built_in: int, place: DispatchPosition, interface: Interface, inputs: Inputs) -> list[int]:
    """The scalars of a built-in that the dispatch decides; none for any other."""
    if built_in == BuiltIn.GlobalInvocationId:
        return place.overall
    if built_in == BuiltIn.LocalInvocationId:
        return place.local
    if built_in == BuiltIn.WorkgroupId:
        return place.group
    if built_in == BuiltIn.NumWorkgroups:
        return inputs.groups
    if built_in == BuiltIn.WorkgroupSize or built_in == BuiltIn.EnqueuedWorkgroupSize:
        return interface.local_size
    if built_in == BuiltIn.GlobalSize:
        return [inputs.groups[axis] * interface.local_size[axis] for axis in range(3)]
    is_control = interface.entry.model == ExecutionModel.TessellationControl
    if built_in == BuiltIn.LocalInvocationIndex or (built_in == BuiltIn.InvocationId and is_control):
        return [place.index]
    if built_in == BuiltIn.HelperInvocation:
        return [1 if place.is_helper else 0]
    return _of_subgroup(built_in, place, interface.group_size, inputs.subgroup_size)


def _of_subgroup(built_in: int, place: DispatchPosition, group_size: int, size: int) -> list[int]:
    if built_in == BuiltIn.SubgroupSize or built_in == BuiltIn.SubgroupMaxSize:
        return [size]
    if built_in == BuiltIn.NumSubgroups:
        return [(group_size + size - 1) // size]
    if built_in == BuiltIn.SubgroupId:
        return [place.subgroup]
    if built_in == BuiltIn.SubgroupLocalInvocationId:
        return [place.lane]
    if built_in == BuiltIn.SubgroupEqMask:
        return ballot_words(1 << place.lane)
    if built_in == BuiltIn.SubgroupLtMask or built_in == BuiltIn.SubgroupLeMask:
        return ballot_words(mask(place.lane + (1 if built_in == BuiltIn.SubgroupLeMask else 0)))
    if built_in == BuiltIn.SubgroupGtMask or built_in == BuiltIn.SubgroupGeMask:
        return ballot_words(mask(size) - mask(place.lane + (1 if built_in == BuiltIn.SubgroupGtMask else 0)))
    return []


def has_component(built_in: int, derived_scalars: list[int], component: int) -> bool:
    """Only Vulkan's rules keep a built-in from having any type at all."""
    if built_in == BuiltIn.FragCoord:
        return component < len(_FIRST_PIXEL)
    return not derived_scalars or component < len(derived_scalars)


def pixel_coordinate(first: int, component: int, lane: int) -> int:
    """FragCoord in a row of quads, from that of the first pixel."""
    steps = [lane % 2 + lane // QUAD * 2, lane // 2 % 2, 0, 0][component]
    return from_float(to_float(first, 32) + steps, 32) if steps else first


def default(built_in: int, component: int) -> int:
    """A built-in that wasn't given is that of the first vertex, or of the first pixel of a front face; -1 if none."""
    if built_in == BuiltIn.FragCoord:
        return from_float(_FIRST_PIXEL[component], 32)
    if built_in == BuiltIn.FrontFacing:
        return 1
    counters = [
        BuiltIn.VertexIndex, BuiltIn.InstanceIndex, BuiltIn.VertexId, BuiltIn.InstanceId, BuiltIn.BaseVertex,
        BuiltIn.BaseInstance, BuiltIn.DrawIndex, BuiltIn.PrimitiveId, BuiltIn.InvocationId, BuiltIn.SampleId,
        BuiltIn.ViewIndex, BuiltIn.DeviceIndex, BuiltIn.Layer, BuiltIn.ViewportIndex,
    ]  # fmt: skip
    return 0 if built_in in counters else -1
