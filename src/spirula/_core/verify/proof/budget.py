"""The limits of a proof. They count work and not time, so that a verdict is the same on every machine."""

from __future__ import annotations

from spirula._core.hints import Final, final

MAX_WORK: Final = 10_000_000
MAX_NESTING: Final = 100  # of calls, loops, types and constants together; only these are followed by recursion


TOO_LONG: Final = "a proof would take too long"


class GiveUpError(Exception):
    """The modules use something that isn't modelled, or take too much work. The argument says which."""


@final
class Budget:
    def __init__(self) -> None:
        self.left = MAX_WORK
        self._nesting = 0

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise GiveUpError(TOO_LONG)

    def descend(self) -> None:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise GiveUpError(f"calls, loops or declarations nest more than {MAX_NESTING} deep")

    def ascend(self) -> None:
        self._nesting -= 1
