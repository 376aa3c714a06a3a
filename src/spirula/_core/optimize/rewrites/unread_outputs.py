"""Remove the outputs that the next stage doesn't read. Dead code elimination then takes what fed them.

    layout(location = 2) out vec4 fog;  fog = exp(depth);        →        (nothing)

What the next stage declares must stay declared, so there only the stores go. Built-ins stay for the fixed functions,
and so does whatever transform feedback captures. An output that the shader reads back becomes Private, except where
invocations share their outputs.
"""

from __future__ import annotations

from bisect import bisect_left

from spirula._core.analysis.layout import UNKNOWN, Layout
from spirula._core.analysis.locations import Locations, component_count, interface_type
from spirula._core.analysis.uses import Uses
from spirula._core.grammar import Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import VERSION_1_4, EntryPoint, Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.rewrites.descriptors import derivation
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.unknown import has_unknown_decoration

_WITH_OWN_OUTPUTS: Final = [ExecutionModel.Vertex, ExecutionModel.TessellationEvaluation, ExecutionModel.Geometry]
_WITH_SHARED_OUTPUTS: Final = [ExecutionModel.TessellationControl, ExecutionModel.MeshEXT, ExecutionModel.MeshNV]
_USED_ELSEWHERE: Final = [Decoration.BuiltIn, Decoration.Offset, Decoration.LinkageAttributes]


def remove_unread_outputs(work: ModuleWork) -> None:
    module, options = work.module, work.options
    if len(module.entry_points) != 1 or module.entry_points[0].model not in _WITH_OWN_OUTPUTS + _WITH_SHARED_OUTPUTS:
        return
    entry, uses = module.entry_points[0], Uses(module.functions)
    locations = _fixed_locations()
    declared = sorted([4 * location + lane for location in options.keep_outputs or [] for lane in range(4)])
    read = declared if options.read_components is None else sorted(options.read_components)
    unlisted: set[Inst] = set()
    for variable in entry.interface:
        is_output = variable.op == op.Variable and variable.storage_class == StorageClass.Output
        if is_output and not _is_used_elsewhere(variable):
            output = _Output(entry, variable, uses, locations)
            if output.is_traced and not options.preserve_interface and not output.overlaps(variable, declared):
                unlisted.update([variable] if output.remove(module) else [])
            elif output.is_traced and not output.is_read:
                for store in [store for store in output.stores if not output.overlaps(store.pointer, read)]:
                    store.delete()
    entry.set_interface([variable for variable in entry.interface if variable not in unlisted])
    for function in module.functions:
        function.sweep()


def has_fixed_inputs(module: Module) -> bool:
    """Whether its inputs take the same locations for any values of the specialization constants."""
    entry, locations = module.entry_points[0], _fixed_locations()
    inputs = [each for each in entry.interface if each.storage_class == StorageClass.Input]
    located = [each for each in inputs if not each.has_decoration(Decoration.BuiltIn)]
    return all(locations.count(interface_type(entry.model, each)) != UNKNOWN for each in located)


def _fixed_locations() -> Locations:
    return Locations(Layout(lambda length: length.value if length.is_known_scalar else UNKNOWN))


def _is_used_elsewhere(variable: Inst) -> bool:
    annotations = variable.annotations + without_arrays(variable.data_type).annotations
    return any(each.kind in _USED_ELSEWHERE for each in annotations) or has_unknown_decoration(variable)


@final
class _Output:
    """It `is_traced` if it is only loaded and stored."""

    def __init__(self, entry: EntryPoint, variable: Inst, uses: Uses, locations: Locations) -> None:
        self.model: Final = entry.model
        self.variable: Final = variable
        self.locations: Final = locations
        self.pointers: Final = [variable]
        self.stores: Final[list[Inst]] = []
        self.descriptions: Final[list[Inst]] = []
        self.is_read = False
        self.is_traced = True
        index = 0
        while index < len(self.pointers):
            for user in uses.of(self.pointers[index]):
                if user.op in ACCESS_CHAINS:
                    self.pointers.append(user)
                elif user.op == op.Store and user.pointer is self.pointers[index]:
                    self.stores.append(user)
                elif is_debug(user):
                    self.descriptions.append(user)
                elif user.op == op.Load:
                    self.is_read = True
                else:
                    self.is_traced = False
            index += 1

    def overlaps(self, pointer: Inst, components: list[int]) -> bool:
        """Whether what the pointer reaches may have one of these, which are sorted."""
        variable, locations = self.variable, self.locations
        data_type = interface_type(self.model, variable)
        indices = [index for step in derivation(pointer)[1:] for index in step.indices]
        indices = indices if data_type is variable.data_type else indices[1:]
        if any(each.kind == Decoration.PerViewNV for each in variable.annotations + data_type.annotations):
            return True  # Its array over the views takes no locations.
        first, lane = variable.decoration_value(Decoration.Location), variable.decoration_value(Decoration.Component)
        for index in indices:
            if data_type.op == op.TypeStruct:
                first = locations.member_locations(data_type, first)[index.value]
                lane = data_type.decoration_value(Decoration.Component, index.value)
            elif index.is_known_scalar and data_type.op != op.TypeVector and not _has_placed_members(data_type):
                each = locations.count(data_type.element)
                first = UNKNOWN if UNKNOWN in (first, each) else first + index.value * each
            else:
                break
            data_type = data_type.part(index.value)
        for start, end in self.spans(data_type, first, max(lane, 0)):
            following = bisect_left(components, start)
            if start < 0 or end < start or (following < len(components) and components[following] < end):
                return True
        return False

    def spans(self, data_type: Inst, first: int, lane: int) -> list[tuple[int, int]]:
        """In components. One that isn't known starts below 0, or ends before it starts."""
        if data_type.scalar.is_scalar:
            return [(4 * first + lane, 4 * first + lane + component_count(data_type))]
        if data_type.op == op.TypeStruct:
            starts, parts = self.locations.member_locations(data_type, first), data_type.members
        else:
            starts, parts = [UNKNOWN if _has_placed_members(data_type) else first], [data_type]
        return [(4 * at, 4 * (at + self.locations.count(part))) for at, part in zip(starts, parts, strict=True)]

    def remove(self, module: Module) -> bool:
        """Whether the variable leaves the interface list."""
        variable = self.variable
        if not self.is_read:
            for inst in self.stores + self.descriptions + self.pointers[1:]:
                inst.delete()
            return True
        if self.model in _WITH_SHARED_OUTPUTS or without_arrays(variable.data_type).annotations:
            return False
        for pointer in self.pointers:
            pointer.type = module.types.pointer(StorageClass.Private, pointer.type.pointee)
        variable.args[0] = variable.type.args[0]
        for kind in [each.kind for each in variable.annotations if each.kind != Decoration.RelaxedPrecision]:
            variable.undecorate(kind)
        return module.version < VERSION_1_4


def _has_placed_members(data_type: Inst) -> bool:
    return any(each.kind == Decoration.Location for each in without_arrays(data_type).annotations)
