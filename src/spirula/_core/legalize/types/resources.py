"""Splitting a module-scope struct of resources into one variable for each member that is used.

    struct { Texture2D maps[2]; SamplerState linear; } material;       // binding 4
    ->  Texture2D "material.maps"[2];                                  // binding 4
        SamplerState "material.linear";                                // binding 6

The numbers are those that DXC reserves: members follow each other, and an array takes one number for each element.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import final
from spirula._core.ir.describe import name_of, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.legalize.options import Change
from spirula._core.legalize.trace.places import TracedPlace
from spirula._core.legalize.types.sizes import check_descriptor_number
from spirula._core.semantics.contents import without_arrays


@final
class SplitResources:
    def __init__(self, module: Module, aggregates: list[Inst], changes: list[Change]) -> None:
        self._module = module
        self._changes = changes
        self._variables: dict[TracedPlace, Inst] = {}
        self._binding_counts: dict[Inst, int] = {}
        for aggregate in aggregates:
            if aggregate.op == op.TypeStruct:
                count = sum([self._binding_count(member) for member in aggregate.members])
            else:
                count = max(1, aggregate.part_count) * self._binding_count(aggregate.element)
            self._binding_counts[aggregate] = count

    def variable(self, member: TracedPlace) -> Inst:
        """The variable for a member that has no struct inside."""
        found = self._variables.get(member)
        if found is None:
            found = self._variables[member] = self._declare(member)
        return found

    def _binding_count(self, of_type: Inst) -> int:
        return self._binding_counts.get(of_type, 1)

    def _declare(self, member: TracedPlace) -> Inst:
        whole = member.root.value
        variable = whole.copy()
        variable.type = self._module.types.pointer(StorageClass.UniformConstant, member.type)
        variable.rename((whole.name or name_of(whole)) + member.describe())
        binding, outer = whole.decoration_value(Decoration.Binding), whole.data_type
        for place in member.path():
            if outer.op == op.TypeStruct:
                binding += sum([self._binding_count(earlier) for earlier in outer.members[: place.step]])
                for each in outer.annotations:
                    if each.member == place.step and each.op == op.MemberDecorate and each.kind != Decoration.Offset:
                        variable.annotate(Annotation(op.Decorate, each.kind, WHOLE, each.args, each.position))
            else:
                binding += place.step * self._binding_count(place.type)
            outer = place.type
        message = f"made {quoted(variable)} a variable of its own"
        if whole.has_decoration(Decoration.Binding):
            check_descriptor_number(whole, binding)
            variable.undecorate(Decoration.Binding)
            variable.decorate(Decoration.Binding, binding)
            message += f" at binding {binding}"
        self._module.globals.append(variable)
        change = Change("split-resource", message, "a struct can't hold images or samplers")
        names = [whole.name, without_arrays(whole.data_type).name]
        change.split_member = names, variable.name, binding - whole.decoration_value(Decoration.Binding)
        self._changes.append(change)
        return variable
