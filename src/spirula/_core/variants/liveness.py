"""Find the groups that a variant needs: those with effects in the blocks that it reaches, and all that they use."""

from __future__ import annotations

from spirula._core.formats.words import WordBuffer
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.variants.encoding import add_composite, add_scalar
from spirula._core.variants.folding import UNREACHED, Folding
from spirula._core.variants.plan import FIXED, FOLD, UNKNOWN_SLOT, Group, Node, Plan, Routine


@final
class Liveness:
    """A choice that has a value gives way to a constant. Those that the ubershader lacks are made, with new ids."""

    def __init__(self, plan: Plan, folding: Folding) -> None:
        self.plan: Final = plan
        self.folding: Final = folding
        self.is_live: Final = bytearray(plan.group_count)
        self.new_constants: Final = WordBuffer()
        self.bound = plan.bound
        self._made: Final[dict[tuple[int, ...], Node]] = {}
        self._pending: Final[list[Group]] = []
        self._need(plan.roots)
        while self._pending:
            self._visit(self._pending.pop())

    def stand_in(self, node: Node) -> Node:
        """What the users of a node name in its place."""
        folding = self.folding
        found = folding.chosen(node)
        if found.kind < FOLD:
            return found
        value = folding.values[found.slot]
        if value is None:
            return found
        of_type = found.inst.type
        if isinstance(value, list):
            constant = self._vector(of_type, found.type_group, value)
        else:
            constant = self._scalar(of_type, found.type_group, value)
        folding.sources[node.slot] = constant
        return constant

    def is_frozen_scalar(self, spec: Node) -> bool:
        return self.folding.values[spec.slot] is not None and spec.inst.type.is_scalar

    def _need(self, group: Group) -> None:
        if not self.is_live[group.index]:
            self.is_live[group.index] = 1
            self._pending.append(group)

    def _visit(self, group: Group) -> None:
        for other in group.needs:
            self._need(other)
        for node in group.choices:
            self._need(self.stand_in(node).group)
        phi, spec, routine = group.phi, group.spec, group.routine
        if phi is not None:
            for edge in phi.edges:
                if self.folding.is_taken(edge, phi.stretch):
                    self._need(self.stand_in(edge.value).group)
        elif spec is not None and not self.is_frozen_scalar(spec):
            for operand in spec.operands:
                self._need(operand.group)
            if spec.spec_id_group is not None:
                self._need(spec.spec_id_group)
        elif routine is not None:
            self._visit_function(routine)

    def _visit_function(self, routine: Routine) -> None:
        folding = self.folding
        folding.fold(routine)
        for stretch in routine.stretches:
            if folding.entered[stretch.index] != UNREACHED:
                self._need(stretch.roots)
                branch = stretch.branch
                if branch is not None and (folding.only_target[stretch.index] is None or folding.keeps_switch(stretch)):
                    self._need(branch.group)

    def _scalar(self, of_type: Inst, type_group: Group, bits: int) -> Node:
        key: tuple[int, ...] = (of_type.id, bits)
        constant = self.plan.constants.get(key) or self._made.get(key)
        if constant is None:
            constant = self._new(key, type_group)
            add_scalar(self.new_constants, of_type, constant.id, bits)
        return constant

    def _vector(self, of_type: Inst, type_group: Group, lanes: list[int]) -> Node:
        parts = [self._scalar(of_type.element, type_group, bits) for bits in lanes]
        numbers = [part.id for part in parts]
        key = tuple([of_type.id] + numbers)
        constant = self.plan.constants.get(key) or self._made.get(key)
        if constant is None:
            constant = self._new(key, type_group)
            add_composite(self.new_constants, of_type, constant.id, numbers)
            for part in parts:
                self._need(part.group)
        return constant

    def _new(self, key: tuple[int, ...], type_group: Group) -> Node:
        self._need(type_group)
        constant = self._made[key] = Node(FIXED, self.bound, type_group, UNKNOWN_SLOT)
        self.bound += 1
        return constant
