"""What `--verify` has found out about an output that may be written. Importing this loads nothing of the verifier."""

from __future__ import annotations

from spirula._core.pipeline.record import Record

BEFORE_REWRITES = " before rewrites"


class Assurance(Record):
    """The worst `verdict` of the entry points, or None without `--verify`, and a warning for each unknown one.

    If a rewrite changed the output, the verdict is only on what the output would be without it.
    """

    verdict: str | None
    warnings: tuple[str, ...] = ()
    is_before_rewrites: bool = False

    @property
    def wording(self) -> str | None:
        return f"{self.verdict}{BEFORE_REWRITES}" if self.is_before_rewrites else self.verdict

    def then(self, later: Assurance) -> Assurance:
        """Of two steps in a row."""
        if self.verdict is None or later.verdict is None:
            return later if self.verdict is None else self
        from spirula._core.verify.settings import VERDICTS

        worst = max(self.verdict, later.verdict, key=VERDICTS.index)
        return Assurance(worst, self.warnings + later.warnings, self.is_before_rewrites or later.is_before_rewrites)


UNCHECKED = Assurance(None, ())
