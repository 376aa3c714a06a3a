"""Put the instructions that live and die together into groups, so that liveness is settled a group at a time.

An instruction joins the group of its users, if they all have one. So a long computation with a single result is one
group. Every member dominates the group's last, or is in the same stretch; so if a variant needs a group, it has all
the blocks of its members.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.variants.plan import Group


def markers_of(inst: Inst) -> tuple[Inst, ...]:
    """The line and scope markers that stand just before an instruction that was read."""
    loc = inst.loc
    return loc.markers if loc is not None and loc.anchor == inst.position else ()


def operands_of(inst: Inst) -> list[Inst]:
    """All that must be declared for the instruction's sake, but for labels."""
    operands = [inst.type, *inst.args]
    for annotation in inst.annotations:
        operands += annotation.args
    return [each for each in operands if each is not NOTHING and not each.is_literal and each.op != op.Label]


@final
class Grouping:
    def __init__(self, instruction_count: int) -> None:
        self.count = 1
        self.roots: Final = Group(0)
        self.owners: Final = [self.roots] * (instruction_count + 1)  # by position
        self._several: Final = Group(-1)
        self._users: Final[dict[Inst, Group]] = {}

    def new(self) -> Group:
        self.count += 1
        return Group(self.count - 1)

    def of(self, inst: Inst) -> Group:
        return self.owners[inst.position]

    def put(self, inst: Inst, group: Group) -> None:
        self.owners[inst.position] = group
        for name in inst.names:
            self.owners[name.position] = group
        for annotation in inst.annotations:
            self.owners[annotation.position] = group

    def keep_operands_apart(self, inst: Inst) -> None:
        """For a user that comes before its operands, or that may need just one of them."""
        for operand in inst.args:
            self._users[operand] = self._several

    def divide(self, insts: list[Inst], given: dict[Inst, Group], roots: Group) -> None:
        """The instructions of one stretch, after those of all later ones. Some have been `given` their groups."""
        for_effects: set[Inst] = set()
        for inst in reversed(insts):
            group = given.get(inst)
            if group is None:
                group = roots if inst in for_effects else self._users.get(inst, self._several)
                if group is self._several:
                    group = self.new()
            self.put(inst, group)
            for operand in inst.args:
                if self._users.setdefault(operand, group) is not group:
                    self._users[operand] = self._several
            if group is roots and inst.op != op.Phi:
                for_effects.update(inst.args)
