"""What the user chooses about a verification, and the verdicts that it can have."""

from __future__ import annotations

from spirula._core.hints import Final, final

DEFAULT_TRIALS: Final = 64

PROVED: Final = "proved"
TESTED: Final = "tested"
UNKNOWN: Final = "unknown"
DIFFERS: Final = "differs"
VERDICTS: Final = [PROVED, TESTED, UNKNOWN, DIFFERS]  # from best to worst


@final
class Settings:
    """`trials` is how many usable inputs to aim for. `pinned` are specialization constants that keep these bits."""

    def __init__(self, pinned: dict[int, int], seed: int = 0, trials: int = DEFAULT_TRIALS, *, exact: bool) -> None:
        self.exact = exact
        self.pinned = pinned
        self.seed = seed
        self.trials = trials
        self.varies_spec = True
        self.allows_unknown = False
        self.proves = True  # off, the test can be measured alone, or be used to check the prover
        self.is_legalizing = False  # BEFORE is a front end's raw output, and AFTER is meant for a driver
