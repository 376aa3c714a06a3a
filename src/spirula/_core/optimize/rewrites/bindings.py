"""Move resources to other sets and bindings. Only decorations change."""

from __future__ import annotations

from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import Decoration, Dim, op
from spirula._core.hints import TypeAlias
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.options import Options
from spirula._core.optimize.rewrites.descriptors import MAX_BINDING, refusal
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.images import ImageType

Binding: TypeAlias = tuple[int, int]  # a set, and a binding in it
Slot: TypeAlias = tuple[int, int, bool]  # and whether it is the sampler there


def bound_variables(module: Module) -> list[Inst]:
    return [variable for variable in module.variables() if variable.has_decoration(Decoration.Binding)]


def binding_of(variable: Inst) -> Binding:
    return max(0, variable.decoration_value(Decoration.DescriptorSet)), variable.decoration_value(Decoration.Binding)


def bind(variable: Inst, binding: Binding) -> None:
    if binding[0] or variable.has_decoration(Decoration.DescriptorSet):  # OpenGL has no sets.
        variable.undecorate(Decoration.DescriptorSet)
        variable.decorate(Decoration.DescriptorSet, binding[0])
    variable.undecorate(Decoration.Binding)
    variable.decorate(Decoration.Binding, binding[1])


def origin_of(work: ModuleWork, variable: Inst) -> str:
    """Equal for the variables that the input had at one binding."""
    return work.origins.get(variable) or _written(binding_of(variable))


def destination(variable: Inst, options: Options) -> Binding:
    """A name is a variable's or its block's, and wins over a binding. Sets are switched after that."""
    keys = [variable.name, without_arrays(variable.data_type).name, _written(binding_of(variable))]
    found = [options.rebind[key] for key in keys if key in options.rebind]
    group, number = found[0] if found else binding_of(variable)
    return options.switch_descriptorset.get(group, group), number


def move_resources(work: ModuleWork) -> None:
    """All at once, so that two can swap."""
    for variable in bound_variables(work.module):
        _move(work, variable, destination(variable, work.options))


def _move(work: ModuleWork, variable: Inst, place: Binding) -> None:
    if place != binding_of(variable):
        work.origins[variable] = origin_of(work, variable)
        bind(variable, place)


def warn_of_collisions(work: ModuleWork) -> None:
    """Two resources may share a binding on purpose, as when it is mutable, so this is no error.

    What an entry point only lists counts, as it does for Vulkan. A sampler and a texture make one combined descriptor.
    """
    if not work.origins:
        return
    warnings: dict[str, None] = {}
    for entry, used in zip(work.module.entry_points, _used_by_entry(work), strict=True):
        first: dict[tuple[Binding, int], Inst] = {}
        for variable in used + [each for each in entry.interface if each.has_decoration(Decoration.Binding)]:
            for half in _halves_taken(without_arrays(variable.data_type)):
                other = first.setdefault((binding_of(variable), half), variable)
                if origin_of(work, other) != origin_of(work, variable):
                    place = _written(binding_of(variable))
                    message = f"{quoted(other)} and {quoted(variable)} now share binding {place}"
                    warnings[f"{message}; move one of them with --rebind"] = None
    work.warnings.extend(warnings)


def _halves_taken(resource: Inst) -> list[int]:
    """A binding has room for a texture and a sampler. Anything else fills it."""
    if resource.op == op.TypeSampler:
        return [op.TypeSampler]
    image = resource.element if resource.op == op.TypeSampledImage else resource
    is_texture = image.op == op.TypeImage and not ImageType(image).is_storage and ImageType(image).dim != Dim.Buffer
    return [op.TypeImage] if is_texture else [op.TypeImage, op.TypeSampler]


def resolve_conflicts(work: ModuleWork) -> None:
    """A sampler that shares its binding with anything else takes the next one, which pushes on what was there.

    Only the resources of one entry point, or of one pipeline, push each other.
    """
    users: dict[Slot, list[int]] = {}  # the entry points that use each
    variables: dict[Inst, None] = {}
    if work.options.pipeline_slots:
        users = {slot: [0] for slot in work.options.pipeline_slots}
        variables = dict.fromkeys([each for each in bound_variables(work.module) if _slot(each) in users])
    else:
        for entry, used in enumerate(_used_by_entry(work)):
            for variable in used:
                users.setdefault(_slot(variable), []).append(entry)
                variables[variable] = None
    numbers: dict[Slot, int] = {}
    next_free: dict[tuple[int, int], int] = {}  # by entry point and set
    for slot in sorted(users):
        number = numbers[slot] = max(slot[1], max([next_free.get((entry, slot[0]), 0) for entry in users[slot]]))
        for entry in users[slot]:
            next_free[entry, slot[0]] = number + 1
    for variable in variables:
        slot = _slot(variable)
        if numbers[slot] > MAX_BINDING:
            message = f"no binding is left for {quoted(variable)}"
            raise refusal("--resolve-binding-conflicts", message, variable, "move it lower with --rebind")
        _move(work, variable, (slot[0], numbers[slot]))


def _used_by_entry(work: ModuleWork) -> list[list[Inst]]:
    static_use = StaticUse(work.program.graph)
    return [
        [each for each in static_use.variables(entry.function) if each.has_decoration(Decoration.Binding)]
        for entry in work.module.entry_points
    ]


def _slot(variable: Inst) -> Slot:
    group, number = binding_of(variable)
    return group, number, without_arrays(variable.data_type).op == op.TypeSampler


def _written(binding: Binding) -> str:
    return f"{binding[0]}.{binding[1]}"
