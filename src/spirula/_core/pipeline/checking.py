"""The check behind `--verify`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from itertools import count

from spirula._core.errors import DifferenceError, UnsupportedError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.pipeline.executable import blaming_invalid
from spirula._core.pipeline.verdicts import verification_of
from spirula._core.verify.driver import Verifier
from spirula._core.verify.settings import DIFFERS, Settings

Replay = Callable[[Callable[[str, Module], None]], object]
"""Does a transformation again, and calls its argument with the name of each pass and the module after it."""


def require_same_behaviour(
    before: bytes,
    after: bytes,
    target: Target,
    replay: Replay,
    settings: Settings | None = None,
    entry: str | None = None,
) -> None:
    """Raise DifferenceError, naming the pass at fault, if our output `after` doesn't behave as our input `before`."""
    if after == before:
        return
    original = read_module(before)
    settings = settings or Settings({}, exact=True)
    with blaming_invalid([original], target):
        verdict = verification_of(
            Verifier(original, read_module(after), settings).judge([] if entry is None else [entry])
        )
    if verdict.difference is not None:
        culprit = _first_pass_to_differ(original, replay, settings, verdict.difference.entry)
        explanation = verdict.difference.explain("INPUT", "OUTPUT")
        advice = "  nothing was written; to get OUTPUT, run again without --verify"
        raise DifferenceError(f"the pass `{culprit}` changed the behaviour: {explanation}\n{advice}")
    if not verdict:
        raise UnsupportedError(f"can't verify the output, so none is written: {verdict}")


def _first_pass_to_differ(original: Module, replay: Replay, settings: Settings, entry: str) -> str:
    """By bisection. Each probe replays the passes, since keeping the module after every one could fill the memory."""
    names: list[str] = []
    replay(lambda name, _: names.append(name))

    def differs(position: int) -> bool:
        numbers = count()
        snapshots: list[bytes] = []
        replay(lambda _, module: snapshots.append(write_module(module)) if next(numbers) == position else None)
        verifier = Verifier(original, read_module(snapshots[0]), settings)
        verifier.shrinks = False
        return any(each.verdict == DIFFERS for each in verifier.judge([entry]))

    return names[bisect_left(range(len(names) - 1), x=True, key=differs)] if names else "specialization"
