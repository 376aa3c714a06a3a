"""What `--verify` has found out about an output that may be written. Importing this loads nothing of the verifier."""

from __future__ import annotations

from spirula._core.pipeline.record import Record


class Assurance(Record):
    """The worst `verdict` of the entry points, or None without `--verify`, and a warning for each unknown one."""

    verdict: str | None
    warnings: tuple[str, ...] = ()

    def then(self, later: Assurance) -> Assurance:
        """Of two steps in a row."""
        if self.verdict is None or later.verdict is None:
            return later if self.verdict is None else self
        from spirula._core.verify.settings import VERDICTS

        return Assurance(max(self.verdict, later.verdict, key=VERDICTS.index), self.warnings + later.warnings)


UNCHECKED = Assurance(None, ())
