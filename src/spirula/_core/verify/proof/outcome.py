"""What an attempt at a proof reports."""

from __future__ import annotations

from spirula._core.hints import final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst


@final
class Mismatch:
    """A difference that is certain without running anything. `before` and `after` are phrases such as "has Flat"."""

    def __init__(self, place: str, before: str, after: str) -> None:
        self.place = place
        self.before = before
        self.after = after


@final
class Leads:
    """What one module contributes to the terms that differ, nearest to the difference first.

    `unproved` are the instructions at which the terms part, and the effects that they feed. `conditions` are the
    comparisons in those terms, and `inputs` the global variables that they read.
    """

    def __init__(self) -> None:
        self.unproved: list[Inst] = []
        self.conditions: list[Inst] = []
        self.inputs: list[Inst] = []


@final
class Proof:
    """Either `is_proved`, or `reason` says why not. Text from the modules is in it as it stands.

    `mismatch` is set if the modules certainly differ. `is_beyond_testing` says that what is unproved concerns several
    invocations or the device (convergence, NonUniform, ordered events, precision), so that a test which finds nothing
    means nothing. Empty leads mean that all the code is unproved. `constants` are widths and bits from both sides.
    `live` has the blocks of BEFORE that may run, if it was followed to its end. Only then can `needs_precise` be false:
    no effect of BEFORE depends on a NoContraction operation.
    """

    def __init__(self, reason: str) -> None:
        self.reason = reason
        self.mismatch: Mismatch | None = None
        self.is_beyond_testing = False
        self.before = Leads()
        self.after = Leads()
        self.constants: list[tuple[int, int]] = []
        self.live: set[Block] | None = None
        self.needs_precise = True

    @property
    def is_proved(self) -> bool:
        return not self.reason
