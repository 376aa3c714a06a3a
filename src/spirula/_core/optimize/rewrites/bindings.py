"""Move resources to other sets and bindings. Only decorations change."""

from __future__ import annotations

from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import Decoration, op
from spirula._core.hints import TypeAlias
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.contents import without_arrays

Binding: TypeAlias = tuple[int, int]  # a set, and a binding in it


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


def rebind(work: ModuleWork) -> None:
    """All at once, so that two can swap. A name is a variable's or its block's, and wins over a binding."""
    moves = work.options.rebind
    for variable in bound_variables(work.module):
        keys = [variable.name, without_arrays(variable.data_type).name, "{}.{}".format(*binding_of(variable))]
        found = [moves[key] for key in keys if key in moves]
        if found:
            bind(variable, found[0])


def switch_sets(work: ModuleWork) -> None:
    for old, new in work.options.switch_descriptorset:
        for variable in bound_variables(work.module):
            if binding_of(variable)[0] == old:
                bind(variable, (new, binding_of(variable)[1]))


def resolve_conflicts(work: ModuleWork) -> None:
    """A sampler that shares its binding with anything else takes the next one, which pushes on what was there."""
    static_use = StaticUse(work.program.graph)
    for entry in work.module.entry_points:
        used = [each for each in static_use.variables(entry.function) if each.has_decoration(Decoration.Binding)]
        groups: dict[tuple[int, int, bool], list[Inst]] = {}
        for variable in used:
            group, number = binding_of(variable)
            is_sampler = without_arrays(variable.data_type).op == op.TypeSampler
            groups.setdefault((group, number, is_sampler), []).append(variable)
        next_free: dict[int, int] = {}  # by set
        for key in sorted(groups):
            number = max(key[1], next_free.get(key[0], 0))
            next_free[key[0]] = number + 1
            for variable in groups[key] if number != key[1] else []:
                bind(variable, (key[0], number))
