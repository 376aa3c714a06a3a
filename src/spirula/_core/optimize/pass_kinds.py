"""The two kinds of row in the pass table."""

from __future__ import annotations

from spirula._core.hints import Callable, Final, final
from spirula._core.optimize.options import Options
from spirula._core.optimize.work import FunctionWork, ModuleWork

# In which of a function's rounds a pass runs.
EVERY_ROUND: Final = 0
FIRST_ROUND: Final = 1
MEMORY_ROUNDS: Final = 2  # the first, and those after a pass has returned MORE_MEMORY


class Pass:
    """It runs if its `name` or one of its `sweeps` is asked for, or `when` says so. -O and -Os ask for every sweep.

    `summary` starts with the textbook name. Of spirv-opt's flags, `flags` ask for the pass's first sweep, and
    `own_flags` for the pass alone. So do `rewrite_flags`, which `build` takes too.
    """

    def __init__(
        self,
        name: str,
        summary: str,
        sweeps: list[str] | None,
        when: Callable[[Options], bool] | None,
        flags: str,
        own_flags: str,
    ) -> None:
        self.name: Final = name
        self.summary: Final = summary
        self.sweeps: Final = sweeps or []
        self.when: Final = when
        self.flags: Final = flags
        self.own_flags: Final = own_flags
        self.rewrite_flags = ""

    @property
    def can_be_asked_for(self) -> bool:
        return self.when is None or len(self.sweeps) > 0

    def is_wanted(self, options: Options) -> bool:
        if options.disabled and self.name in options.disabled:
            return False
        for sweep in self.sweeps:
            if sweep in options.sweeps:
                return True
        return self.name in options.sweeps or (self.when is not None and self.when(options))


@final
class ModulePass(Pass):
    def __init__(
        self,
        name: str,
        run: Callable[[ModuleWork], object],
        summary: str,
        *,
        sweeps: list[str] | None = None,
        when: Callable[[Options], bool] | None = None,
        flags: str = "",
        own_flags: str = "",
        rewrite_flags: str = "",
    ) -> None:
        super().__init__(name, summary, sweeps, when, flags, own_flags)
        self.rewrite_flags = rewrite_flags
        self.run: Final = run


@final
class FunctionPass(Pass):
    """`needs` are the analyses that it may ask for, and `keeps` those that are still true after it. Both are checked.

    Only a pass that `is_complete` leaves a valid module; any other counts on the next row, and is reported with it.
    """

    def __init__(
        self,
        name: str,
        run: Callable[[FunctionWork], int],
        summary: str,
        *,
        sweeps: list[str] | None = None,
        when: Callable[[Options], bool] | None = None,
        flags: str = "",
        own_flags: str = "",
        needs: int = 0,
        keeps: int = 0,
        rounds: int = EVERY_ROUND,
        is_complete: bool = True,
    ) -> None:
        super().__init__(name, summary, sweeps, when, flags, own_flags)
        self.run: Final = run
        self.needs: Final = needs
        self.keeps: Final = keeps
        self.rounds: Final = rounds
        self.is_complete: Final = is_complete
