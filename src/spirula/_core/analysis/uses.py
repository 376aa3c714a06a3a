"""Who uses each value. The IR keeps no use lists, so this is worked out on demand and describes that moment."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst


@final
class Uses:
    """Of local values, parameters, functions and module-scope variables, by the instructions of these functions."""

    def __init__(self, functions: list[Function]) -> None:
        self._users: Final[dict[Inst, list[Inst]]] = {}
        for function in functions:
            for block in function.blocks:
                for inst in block.insts:
                    self._add(inst)

    def of(self, value: Inst) -> list[Inst]:
        """Each user once, in the order of the blocks. Debug instructions are among them."""
        users = self._users.get(value)
        return [] if users is None else users

    def _add(self, user: Inst) -> None:
        for arg in user.args:
            if (arg.block is not None and arg.op != op.Label) or arg.op in VARIABLES:
                users = self._users.setdefault(arg, [])
                if not users or users[-1] is not user:
                    users.append(user)
