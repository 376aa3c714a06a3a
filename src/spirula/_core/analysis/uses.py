"""Who uses each value. The IR keeps no use lists, so this is worked out on demand and describes that moment."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst


@final
class Uses:
    """Of local values, parameters, functions and module-scope variables, by the instructions of these functions.

    With `only_marked`, just of the values that have this mark, which is much cheaper if they are few.
    """

    def __init__(self, functions: list[Function], only_marked: int | None = None) -> None:
        self._users: Final[dict[Inst, list[Inst]]] = {}
        for function in functions:
            for block in function.blocks:
                for inst in block.insts:
                    for arg in inst.args:
                        if only_marked is None or arg.mark == only_marked:
                            self._add(arg, inst)

    def of(self, value: Inst) -> list[Inst]:
        """Each user once, in the order of the blocks. Debug instructions are among them."""
        users = self._users.get(value)
        return [] if users is None else users

    def _add(self, value: Inst, user: Inst) -> None:
        if (value.block is not None and value.op != op.Label) or value.op in VARIABLES:
            users = self._users.get(value)
            if users is None:
                self._users[value] = [user]
            elif users[-1] is not user:
                users.append(user)
