"""The plan's nodes, one for each instruction that a variant asks about."""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import SPEC_CONSTANTS
from spirula._core.hints import Final, final
from spirula._core.ir.interning import is_interned_constant
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.semantics.constants import ConstantValues
from spirula._core.variants.grouping import Grouping
from spirula._core.variants.plan import FIXED, FOLD, PHI, SPEC, UNKNOWN_SLOT, Node, Plan


@final
class Nodes:
    """Every instruction must have its group before its node is asked for."""

    def __init__(self, plan: Plan, groups: Grouping) -> None:
        self.groups: Final = groups
        self.kinds: Final[dict[Inst, int]] = {}  # of the choices
        self._plan: Final = plan
        self._values: Final = ConstantValues()
        self._nodes: Final[dict[Inst, Node]] = {}
        self._fold_slots: Final[dict[tuple[int, ...], int]] = {}

    def add_all(self, insts: list[Inst]) -> None:
        """In the module's order, so that each finds its operands done."""
        for inst in insts:
            if inst.op in SPEC_CONSTANTS:
                self._add_spec(inst)
            elif inst in self.kinds:
                self._add(inst, self.kinds[inst])
            elif is_interned_constant(inst) and inst.is_known_scalar:
                self._plan.constants.setdefault((inst.type.id, inst.value), self.of(inst))
            elif is_interned_constant(inst) and inst.op == op.ConstantComposite:
                self._plan.constants.setdefault((inst.type.id, *[arg.id for arg in inst.args]), self.of(inst))

    def of(self, inst: Inst) -> Node:
        node = self._nodes.get(inst)
        if node is None:
            slot = self._new_slot(inst) if inst.op in KNOWN_CONSTANTS else UNKNOWN_SLOT
            node = self._nodes[inst] = Node(FIXED, inst.id, self.groups.of(inst), slot)
            node.inst = inst
        return node

    def _add_spec(self, inst: Inst) -> None:
        node = self._add(inst, SPEC)
        spec_id = inst.decoration(Decoration.SpecId)
        if spec_id is not None:
            node.spec_id_group = self.groups.owners[spec_id.position]
        node.group.spec = node
        self._plan.specs.append(node)

    def _add(self, inst: Inst, kind: int) -> Node:
        operands = [] if kind == PHI else [self.of(arg) for arg in inst.args if not arg.is_literal]
        slot = self._fold_slot(inst) if kind == FOLD else self._new_slot(inst)
        node = self._nodes[inst] = Node(kind, inst.id, self.groups.of(inst), slot)
        node.inst, node.operands, node.type_group = inst, operands, self.groups.of(inst.type)
        return node

    def _new_slot(self, inst: Inst) -> int:
        self._plan.values.append(self._values.of(inst) if inst.op in KNOWN_CONSTANTS else None)
        return len(self._plan.values) - 1

    def _fold_slot(self, inst: Inst) -> int:
        """An inlined ubershader takes the same flags apart in many places."""
        notes = [number for annotation in inst.annotations for number in (annotation.kind, annotation.value)]
        operands = [arg.value if arg.is_literal else self.of(arg).slot for arg in inst.args]
        key: tuple[int, ...] = (inst.op, inst.type.id, len(notes), *notes, *operands)
        if key not in self._fold_slots:
            self._fold_slots[key] = self._new_slot(inst)
        return self._fold_slots[key]
