"""What the user asks of the legalizer, and what it reports back."""

from __future__ import annotations

from spirula._core.errors import printable
from spirula._core.hints import final
from spirula._core.ir.debuginfo import source_position
from spirula._core.ir.describe import short_name
from spirula._core.ir.nodes import Inst


@final
class CloneLimits:
    """How many clones one function may have.

    More than `before_copying` for members of structs, and such arguments are copied where that is exact. It can always
    have `free`, and never more than `beyond_calls` above the number of calls in the module.
    """

    def __init__(self, before_copying: int = 16, free: int = 16, beyond_calls: int = 64) -> None:
        self.before_copying = before_copying
        self.free = free
        self.beyond_calls = beyond_calls


@final
class Options:
    """`opaque` names functions whose signatures must stay. `debug_values` describes values, not addresses.

    With `preserves_resources`, those that nothing uses stay too.
    """

    def __init__(
        self,
        opaque: list[str] | None = None,
        *,
        allow_copies: bool = False,
        debug_values: bool = True,
        preserves_resources: bool = False,
    ) -> None:
        self.opaque = opaque or []
        self.allow_copies = allow_copies
        self.debug_values = debug_values
        self.preserves_resources = preserves_resources
        self.limits = CloneLimits()


@final
class Change:
    """One thing that was done, and why, in the user's names. `function`, `file` and `line` are empty if unknown."""

    def __init__(self, kind: str, message: str, reason: str, at: Inst | None = None) -> None:
        file, line, _ = source_position(None if at is None else at.loc)
        self.kind = kind
        self.message = message
        self.reason = reason
        self.function = "" if at is None or at.block is None else short_name(at.block.function.inst)
        self.file = file
        self.line = line
        # For a member of a struct of resources: the struct's names, its own, and how many bindings lie between them.
        self.split_member: tuple[list[str], str, int] | None = None

    @property
    def is_warning(self) -> bool:
        """Whether the change may alter what the shader does."""
        return self.kind == "inexact-copy"

    def __str__(self) -> str:
        position = f"{self.file}:{self.line}" if self.file else ""
        place = ", ".join([part for part in (position, self.function and f"in {self.function}") if part])
        return printable(f"{place}{': ' if place else ''}{self.message}, because {self.reason}")
