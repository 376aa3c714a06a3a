"""Remove the outputs that the next stage doesn't declare. Dead code elimination then takes what fed them.

    layout(location = 2) out vec4 fog;  fog = exp(depth);        →        (nothing)

Built-ins stay for the fixed functions, and so does whatever transform feedback captures. An output that the shader
reads back becomes Private, except where invocations share their outputs.
"""

from __future__ import annotations

from spirula._core.analysis.layout import UNKNOWN, Layout
from spirula._core.analysis.locations import Locations, interface_type
from spirula._core.analysis.uses import Uses
from spirula._core.grammar import Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import EntryPoint, Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.unknown import has_unknown_decoration

_WITH_OWN_OUTPUTS: Final = [ExecutionModel.Vertex, ExecutionModel.TessellationEvaluation, ExecutionModel.Geometry]
_WITH_SHARED_OUTPUTS: Final = [ExecutionModel.TessellationControl, ExecutionModel.MeshEXT, ExecutionModel.MeshNV]
_USED_ELSEWHERE: Final = [Decoration.BuiltIn, Decoration.Offset, Decoration.LinkageAttributes]
_LISTS_ALL_VARIABLES: Final = 0x10400


def remove_unread_outputs(work: ModuleWork) -> None:
    module, wanted = work.module, work.options.keep_outputs or []
    if len(module.entry_points) != 1 or module.entry_points[0].model not in _WITH_OWN_OUTPUTS + _WITH_SHARED_OUTPUTS:
        return
    entry, uses = module.entry_points[0], Uses(module.functions)
    locations = Locations(Layout(lambda length: length.value if length.is_known_scalar else UNKNOWN))
    unlisted: set[Inst] = set()
    for variable in entry.interface:
        is_output = variable.op == op.Variable and variable.storage_class == StorageClass.Output
        if is_output and not _is_used_elsewhere(variable):
            spans = _spans(locations, interface_type(entry.model, variable), variable)
            if spans and not any(start <= place < end for start, end in spans for place in wanted):
                if _remove(module, entry, variable, uses):
                    unlisted.add(variable)
    entry.set_interface([variable for variable in entry.interface if variable not in unlisted])
    for function in module.functions:
        function.sweep()


def _is_used_elsewhere(variable: Inst) -> bool:
    annotations = variable.annotations + without_arrays(variable.data_type).annotations
    return any(each.kind in _USED_ELSEWHERE for each in annotations) or has_unknown_decoration(variable)


def _spans(locations: Locations, data_type: Inst, variable: Inst) -> list[tuple[int, int]]:
    """Empty if any location isn't known."""
    first = variable.decoration_value(Decoration.Location)
    if data_type.op == op.TypeStruct:
        starts, parts = locations.member_locations(data_type, first), data_type.members
    elif any(each.kind == Decoration.Location for each in without_arrays(data_type).annotations):
        return []
    else:
        starts, parts = [first], [data_type]
    counts = [locations.count(part) for part in parts]
    is_known = UNKNOWN not in starts and UNKNOWN not in counts
    return [(start, start + count) for start, count in zip(starts, counts, strict=True)] if is_known else []


def _remove(module: Module, entry: EntryPoint, variable: Inst, uses: Uses) -> bool:
    """Whether the variable leaves the interface list."""
    pointers = [variable]
    writes: list[Inst] = []
    is_read = False
    index = 0
    while index < len(pointers):
        for user in uses.of(pointers[index]):
            if user.op in ACCESS_CHAINS:
                pointers.append(user)
            elif (user.op == op.Store and user.pointer is pointers[index]) or is_debug(user):
                writes.append(user)
            elif user.op == op.Load:
                is_read = True
            else:
                return False
        index += 1
    if not is_read:
        for inst in writes + pointers[1:]:
            inst.delete()
        return True
    if entry.model in _WITH_SHARED_OUTPUTS or without_arrays(variable.data_type).annotations:
        return False
    for pointer in pointers:
        pointer.type = module.types.pointer(StorageClass.Private, pointer.type.pointee)
    variable.args[0] = variable.type.args[0]
    for kind in [each.kind for each in variable.annotations if each.kind != Decoration.RelaxedPrecision]:
        variable.undecorate(kind)
    return module.version < _LISTS_ALL_VARIABLES
