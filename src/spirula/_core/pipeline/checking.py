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
from spirula._core.pipeline.assurance import Assurance
from spirula._core.pipeline.executable import blaming_invalid
from spirula._core.pipeline.verdicts import verification_of
from spirula._core.verify.driver import Verifier
from spirula._core.verify.settings import DIFFERS, PROVED, UNKNOWN, Settings

Replay = Callable[[Callable[[str, Module], None]], object]
"""Does a transformation again, and calls its argument with the name of each pass and the module after it."""


def require_same_behaviour(
    before: bytes, after: bytes, target: Target, replay: Replay, settings: Settings, entry: str | None = None
) -> Assurance:
    """Raise DifferenceError, naming the pass at fault, if our output `after` doesn't behave as our input `before`.

    An unknown verdict raises UnsupportedError, unless the settings allow it.
    """
    if after == before:
        return Assurance(PROVED)
    original = read_module(before)
    verifier = Verifier(original, read_module(after), settings)
    with blaming_invalid([original], target):
        try:
            verification = verification_of(verifier.judge([] if entry is None else [entry]))
        except UnsupportedError as error:
            return _unknown([str(error)], settings)
    if verification.difference is not None:
        culprit = _first_pass_to_differ(original, replay, settings, verification.difference.entry)
        explanation = verification.difference.explain("INPUT", "OUTPUT")
        advice = "  nothing was written; to get OUTPUT, run again without --verify"
        raise DifferenceError(f"the pass `{culprit}` changed the behaviour: {explanation}\n{advice}")
    doubts = [str(each) for each in verification.verdicts if each.verdict == UNKNOWN]
    return _unknown(doubts, settings) if doubts else Assurance(verification.verdict)


def _unknown(doubts: list[str], settings: Settings) -> Assurance:
    if not settings.allows_unknown:
        advice = "  to write it all the same, add --allow-unverified"
        raise UnsupportedError(
            "\n".join([f"can't verify the output, so none is written: {doubts[0]}", *doubts[1:], advice])
        )
    return Assurance(UNKNOWN, tuple(f"the output is not verified: {doubt.splitlines()[0]}" for doubt in doubts))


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
