"""One variable for each thing outside the shader that several modules declare.

    a.spv  %out  = OpVariable ... ; DescriptorSet 0, Binding 1
    b.spv  %data = OpVariable ... ; DescriptorSet 0, Binding 1        every use of %data becomes a use of %out

Both name the same memory, so one variable is what the two meant. Declarations of a descriptor or of the push constants
that agree in everything are always merged. Any other two, such as a vertex and a fragment input at one location, have
nothing to do with each other unless a single entry point uses both.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import Decoration, StorageClass, op, specs
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import EntryPoint
from spirula._core.ir.nodes import Inst
from spirula._core.link.decorations import holds_throughout, innermost, reconcile, restore_access, shared_access
from spirula._core.link.joined import Joined, merge
from spirula._core.link.matching import Match
from spirula._core.semantics.images import ImageType
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES, RESOURCE_CLASSES

_ONE_PER_ENTRY_POINT: Final = (
    StorageClass.PushConstant,
    StorageClass.IncomingRayPayloadKHR,
    StorageClass.IncomingCallableDataKHR,
    StorageClass.HitAttributeKHR,
    StorageClass.ShaderRecordBufferKHR,
    StorageClass.TaskPayloadWorkgroupEXT,
)
_STORAGE_BUFFER: Final = "a storage buffer"
_HANDLE: Final = "an image, sampler or other handle"


def merge_resources(joined: Joined) -> None:
    places = {variable: _place(variable) for variable in joined.module.variables()}
    shared = [v for v in places if v.storage_class in RESOURCE_CLASSES]
    mixed = _mixed_entry_points(joined)
    for group in _by_place(shared, places):
        _merge_identical(joined, group)
    for entry, used in mixed.items():
        for group in _by_place(list(dict.fromkeys([variable.resolved() for variable in used])), places):
            _merge_within(joined, entry, group, places[group[0]])


def merge_library_descriptors(joined: Joined) -> None:
    """A later link may use any two of them together, and would take them for one author's choice."""
    descriptors = [v for v in joined.module.variables() if v.storage_class in DESCRIPTOR_CLASSES and not v.is_dead]
    for group in _by_place(descriptors, {variable: _place(variable) for variable in descriptors}):
        if any(joined.origin(variable) is not joined.origin(group[0]) for variable in group):
            kept: list[Inst] = []
            for variable in group:
                _merge_into_any(joined, variable, kept)
            _join_views(kept)


def _mixed_entry_points(joined: Joined) -> dict[EntryPoint, list[Inst]]:
    """The entry points that now use another input's variables, each with all the variables that it uses."""
    static_use = StaticUse(CallGraph(joined.module))
    mixed: dict[EntryPoint, list[Inst]] = {}
    for entry in joined.module.entry_points:
        used = entry.interface + list(static_use.variables(entry.function))
        home = joined.origin(entry.target)
        if any(joined.origin(variable) is not home for variable in used):
            mixed[entry] = used
    return mixed


def _place(variable: Inst) -> str:
    """What the variable stands for outside the shader, in the words of a message; empty if nothing."""
    storage = variable.storage_class
    name = specs.spell("StorageClass", storage)
    if storage in DESCRIPTOR_CLASSES:
        binding = variable.decoration_value(Decoration.Binding)
        descriptor_set = max(variable.decoration_value(Decoration.DescriptorSet), 0)
        return f"set {descriptor_set}, binding {binding}" if binding >= 0 else ""
    if storage != StorageClass.Input and storage != StorageClass.Output:
        return f"the {name} variable" if storage in _ONE_PER_ENTRY_POINT else ""
    block = innermost(variable.data_type)
    for kind in (Decoration.BuiltIn, Decoration.Location):
        value = variable.decoration_value(kind)
        value = block.decoration_value(kind, 0) if value < 0 else value
        if value >= 0 and kind == Decoration.BuiltIn:
            return f"the built-in {name} {specs.spell('BuiltIn', value)}"
        if value >= 0:
            place = f"{'patch ' if variable.has_decoration(Decoration.Patch) else ''}{name} location {value}"
            for part, part_name in ((Decoration.Component, "component"), (Decoration.Index, "index")):
                if variable.decoration_value(part) > 0:
                    place += f", {part_name} {variable.decoration_value(part)}"
            return place
    return ""


def _by_place(variables: list[Inst], places: dict[Inst, str]) -> list[list[Inst]]:
    groups: dict[str, list[Inst]] = {}
    for variable in variables:
        if places.get(variable):
            groups.setdefault(places[variable], []).append(variable)
    return [group for group in groups.values() if len(group) > 1]


def _merge_identical(joined: Joined, group: list[Inst]) -> None:
    kept: list[Inst] = []
    for variable in group:
        for other in kept:
            # Two views of one binding in one module are its author's choice.
            if joined.origin(other) is not joined.origin(variable) and not _merge(joined, variable, other, exact=True):
                break
        if not variable.is_dead:
            kept.append(variable)


def _merge_within(joined: Joined, entry: EntryPoint, group: list[Inst], place: str) -> None:
    kept: list[Inst] = []
    for variable in group:
        is_descriptor = variable.storage_class in DESCRIPTOR_CLASSES
        for other, difference in _merge_into_any(joined, variable, kept):
            if is_descriptor and _descriptor_kind(other) == _descriptor_kind(variable):
                continue
            if is_descriptor:
                difference = f"{_descriptor_kind(other)} against {_descriptor_kind(variable)}"
            both = [f"{quoted(inst)} of {joined.origin(inst).label}" for inst in (other, variable)]
            message = f"entry point `{entry.name}` uses {place} both as {both[0]} and as {both[1]}: {difference}"
            joined.report("link-resource-conflict", message, variable, "declare it the same way in both modules")
    _join_views(kept)


def _merge_into_any(joined: Joined, variable: Inst, kept: list[Inst]) -> list[tuple[Inst, str]]:
    """If it is like none of `kept`, it joins them. Then the result has those of other inputs, each with the reason."""
    unlike: list[tuple[Inst, str]] = []
    for other in kept:
        is_own = joined.origin(other) is joined.origin(variable)
        if not (is_own and variable.storage_class in DESCRIPTOR_CLASSES):
            difference = _merge(joined, variable, other, exact=False)
            if not difference:
                return []
            if not is_own:
                unlike.append((other, difference))
    kept.append(variable)
    return unlike


def _merge(joined: Joined, variable: Inst, survivor: Inst, *, exact: bool) -> str:
    """Merge the two, or say what stands against it."""
    match = Match(joined, exact=exact)
    if not (
        match.types(survivor.type, variable.type)
        and match.types(survivor.data_type, variable.data_type)
        and match.decorations(survivor, variable)
    ):
        return match.difference
    if variable.initializer is not survivor.initializer:
        return "their initial values differ"
    access = shared_access(survivor, variable)
    match.commit()
    reconcile(survivor, variable)
    restore_access(survivor, access)
    merge(variable, survivor)
    return ""


def _descriptor_kind(variable: Inst) -> str:
    if variable.storage_class == StorageClass.UniformConstant:
        return _HANDLE
    is_uniform = variable.storage_class == StorageClass.Uniform
    if is_uniform and not innermost(variable.data_type).has_decoration(Decoration.BufferBlock):
        return "a uniform buffer"
    return _STORAGE_BUFFER


def _join_views(variables: list[Inst]) -> None:
    """Several variables now view one descriptor, so a write through any may change what the others read."""
    views = [variable for variable in variables if _is_storage(variable)]
    if len(views) < 2:
        return
    demands = [kind for kind in (Decoration.Coherent, Decoration.Volatile) if any(_mentions(v, kind) for v in views)]
    is_written = not all(holds_throughout(view, Decoration.NonWritable) for view in views)
    for view in views:
        # An image without a format needs a feature of the device unless it is NonWritable.
        is_buffer = view.storage_class != StorageClass.UniformConstant
        for kind in (
            [Decoration.Restrict, Decoration.NonWritable] if is_written and is_buffer else [Decoration.Restrict]
        ):
            view.undecorate(kind)
            innermost(view.data_type).undecorate(kind)
        for kind in [Decoration.Aliased, *demands]:
            view.decorate(kind)


def _is_storage(variable: Inst) -> bool:
    if variable.storage_class not in DESCRIPTOR_CLASSES:
        return False
    held = innermost(variable.data_type)
    return (held.op == op.TypeImage and ImageType(held).is_storage) or _descriptor_kind(variable) == _STORAGE_BUFFER


def _mentions(variable: Inst, kind: int) -> bool:
    return any(each.kind == kind for each in variable.annotations + innermost(variable.data_type).annotations)
