"""What the analysis must look at again because something that it read has grown."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.trace.instances import Instance
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import GLOBAL, Fact, Root


@final
class Agenda:
    """`waiting` are the instances that have had a step woken."""

    def __init__(self, known: Knowledge) -> None:
        self.waiting: dict[Instance, None] = {}
        self._known = known
        self._users: dict[Function, dict[Inst, list[Inst]]] = {}
        self._readers: dict[tuple[object, Root], dict[tuple[Instance, Inst], None]] = {}

    def read(self, instance: Instance, step: Inst, holder: Root) -> Fact:
        """A holder's contents. The step is woken whenever they grow."""
        self._readers.setdefault(_holder_key(instance, holder), {})[instance, step] = None
        return self._known.contents(instance, holder)

    def contents_grew(self, instance: Instance, holder: Root) -> None:
        # Each reader signs up again when it runs.
        for reader, step in self._readers.pop(_holder_key(instance, holder), {}):
            self.wake(reader, step)

    def value_grew(self, instance: Instance, value: Inst) -> None:
        # In the first pass, every user but a phi is still to come.
        if instance.is_first_pass and instance.function not in self._known.with_phis:
            return
        for user in self._users_in(instance.function).get(value, []):
            if user.op == op.Phi or not instance.is_first_pass:
                self.wake(instance, user)

    def wake(self, instance: Instance, step: Inst) -> None:
        instance.woken[step] = None
        self.waiting[instance] = None

    def _users_in(self, function: Function) -> dict[Inst, list[Inst]]:
        users = self._users.get(function)
        if users is None:
            users = self._users[function] = {}
            for step in self._known.steps[function]:
                for arg in step.args:
                    if arg.block is not None:
                        users.setdefault(arg, []).append(step)
        return users


def _holder_key(instance: Instance, holder: Root) -> tuple[object, Root]:
    return (instance.domain if holder.kind == GLOBAL else instance), holder
