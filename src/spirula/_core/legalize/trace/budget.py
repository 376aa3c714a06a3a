"""Bounds on choices among many places, whose total can grow as the square of a module's size."""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.refusals import plain_refusal

FEW_CHOICES: Final = 64  # A choice among no more places isn't counted.
MAX_TRACED_CHOICES: Final = 2_000_000  # places, summed over the references that may have them
MAX_WRITTEN_CHOICES: Final = 250_000  # branches, summed over the accesses


def check_choice_count(at: Inst, count: int, limit: int) -> None:
    if count > limit:
        message = f"with this one, the module's pointers and handles choose among more than {limit:,} places in all"
        raise plain_refusal(at, "too-many-places", message, "put the places in an array, and choose by index")
