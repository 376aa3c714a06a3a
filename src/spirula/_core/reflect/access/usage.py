"""What a call tree does with the variables outside it."""

from __future__ import annotations

from spirula._core.hints import final
from spirula._core.ir.nodes import Inst
from spirula._core.reflect.access.places import AccessedPlace


@final
class Usage:
    """`variables` are those that an instruction names, and `samplings` pair an image's variable with a sampler's.

    Unless `is_exact`, some pointer was lost, and any of the variables may be accessed in any way.
    """

    def __init__(self) -> None:
        self.variables: dict[Inst, None] = {}
        self.accesses: dict[AccessedPlace, int] = {}
        self.samplings: dict[tuple[Inst, Inst], None] = {}
        self.is_exact = True

    def absorb(self, other: Usage) -> None:
        self.variables.update(other.variables)
        self.samplings.update(other.samplings)
        for place, access in other.accesses.items():
            self.accesses[place] = self.accesses.get(place, 0) | access
        self.is_exact = self.is_exact and other.is_exact
