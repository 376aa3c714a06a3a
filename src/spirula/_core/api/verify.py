"""`spirula.verify`, and the check behind `--verify`."""

from __future__ import annotations

import json
import shlex
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from itertools import count, groupby
from typing import Any, Unpack

from spirula._core.errors import DifferenceError, UnsupportedError, UsageError, printable
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target, source_path
from spirula._core.pipeline.executable import blaming_invalid, read_executable
from spirula._core.pipeline.record import Record
from spirula._core.pipeline.steps import work_on
from spirula._core.semantics.specialization import resolve_spec
from spirula._core.verify.driver import Verifier
from spirula._core.verify.search import DEFAULT_TRIALS, Settings

Replay = Callable[[Callable[[str, Module], None]], object]
"""Does a transformation again, and calls its argument with the name of each pass and the module after it."""


class Difference(Record):
    """The first place where two modules differ on the plainest input found. `str()` explains it.

    `spirula.run(module, **inputs)` shows it for either module, and so does `command(path)` in a shell.
    """

    entry: str
    location: str
    before: str
    after: str
    inputs: dict[str, Any]
    notes: tuple[str, ...]

    def command(self, path: str) -> str:
        return shlex.join(["spirula", "run", path, *_flags(self.inputs)])

    def explain(self, before: str = "BEFORE", after: str = "AFTER") -> str:
        given = [f"    {flag} {value}" for flag, value in _options(self.inputs) if flag != "--entry"]
        lines = [
            f"the modules differ in `{self.entry}`, at {self.location}",
            f"  BEFORE {self.before}",
            f"  AFTER  {self.after}",
            *(["  smallest input found (what isn't listed is zero):", *given] if given else []),
            *[f"  note: {note}" for note in self.notes],
            "  to reproduce:",
            *[f"    {self.command(path)}" for path in (before, after)],
        ]
        return "\n".join(map(printable, lines))

    def __str__(self) -> str:
        return self.explain()


class Verification(Record):
    """A verdict, which is true if no difference was found. That is a test and not a proof.

    `inputs` were compared, and `discarded` more were not, mostly because BEFORE is undefined on them. `blocks` counts
    those of BEFORE's functions that the entries call. `notes` name what couldn't be tested.
    """

    difference: Difference | None
    inputs: int
    discarded: int
    blocks_reached: int
    blocks: int
    notes: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.difference is None

    def __str__(self) -> str:
        if self.difference is not None:
            return str(self.difference)
        discarded = f" ({self.discarded:,} more were discarded)" if self.discarded else ""
        share = 100 * self.blocks_reached // max(self.blocks, 1)
        summary = (
            f"No difference on {self.inputs:,} input{'s' * (self.inputs != 1)}{discarded}, which reached "
            f"{self.blocks_reached:,} of {self.blocks:,} blocks ({share}%). This is a test, not a proof."
        )
        return "\n".join([summary, *[f"note: {note}" for note in self.notes]])


def verify(
    before: Source,
    after: Source,
    *,
    entry: str | Iterable[str] = (),
    spec: Mapping[Any, Any] | None = None,
    exact: bool = False,
    seed: int = 0,
    trials: int = DEFAULT_TRIALS,
    skip_validation: bool = False,
    **target_options: Unpack[TargetOptions],
) -> Verification:
    """Test on made-up inputs whether `after` behaves as `before` does, wherever that is defined.

    All entry points and exports are tested, or those in `entry`. Specialization constants vary, except those in
    `spec`. Floats get Vulkan's tolerance unless `exact`. `trials` is how many inputs to aim for, and scales the effort.
    If no input is usable, UnsupportedError says why.
    """
    if not isinstance(seed, int) or not isinstance(trials, int) or trials < 1:
        raise UsageError("seed takes a whole number, and trials a positive one")
    with ApiCall():
        target = make_target(target_options)
        modules = [
            _read(source, target, role, skip_validation=skip_validation)
            for role, source in (("BEFORE", before), ("AFTER", after))
        ]
        settings = Settings(resolve_spec(modules[0], spec), int(seed), int(trials), exact=bool(exact))
        verifier = Verifier(modules[0], modules[1], settings)
        with blaming_invalid(modules, target):
            return _verdict(verifier, [entry] if isinstance(entry, str) else list(entry))


def _verdict(verifier: Verifier, entries: list[str]) -> Verification:
    found = verifier.find_difference(entries)
    difference = None
    if found is not None:
        difference = Difference(found.entry, found.location, found.before, found.after, found.keywords, (*found.notes,))
    reached = len(verifier.reached)
    return Verification(difference, verifier.usable, verifier.discarded, reached, verifier.blocks, (*verifier.notes,))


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
        try:
            verdict = _verdict(Verifier(original, read_module(after), settings), [] if entry is None else [entry])
        except UnsupportedError as error:
            raise UnsupportedError(f"can't verify the output, so none is written: {error}") from None
    if verdict.difference is not None:
        culprit = _first_pass_to_differ(original, replay, settings, verdict.difference.entry)
        explanation = verdict.difference.explain("INPUT", "OUTPUT")
        advice = "  nothing was written; to get OUTPUT, run again without --verify"
        raise DifferenceError(f"the pass `{culprit}` changed the behaviour: {explanation}\n{advice}")


def _first_pass_to_differ(original: Module, replay: Replay, settings: Settings, entry: str) -> str:
    """By bisection. Each probe replays the passes, since keeping the module after every one could fill the memory."""
    names: list[str] = []
    replay(lambda name, _: names.append(name))

    def differs(position: int) -> bool:
        numbers = count()
        snapshots: list[bytes] = []
        replay(lambda _, module: snapshots.append(write_module(module)) if next(numbers) == position else None)
        try:
            return (
                Verifier(original, read_module(snapshots[0]), settings).find_difference([entry], shrink=False)
                is not None
            )
        except UnsupportedError:
            return False

    return names[bisect_left(range(len(names) - 1), x=True, key=differs)] if names else "specialization"


def _options(keywords: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The flags of `spirula run` for keywords of `spirula.run`."""
    options = []
    for keyword, value in keywords.items():
        flag = "--" + {"buffers": "buffer", "inputs": "input"}.get(keyword, keyword).replace("_", "-")
        if keyword == "inputs":
            options += [(flag, f"{key}={json.dumps(each, separators=(',', ':'))}") for key, each in value.items()]
        elif isinstance(value, dict):
            options += [(flag, f"{key}={_listed(each)}") for key, each in value.items()]
        else:
            options.append(
                (flag, ",".join(map(str, value)) if keyword != "push" and isinstance(value, list) else _listed(value))
            )
    return options


def _flags(keywords: Mapping[str, Any]) -> list[str]:
    return [word for option in _options(keywords) for word in option]


def _listed(value: object) -> str:
    if not isinstance(value, list):
        return str(value)
    items = []
    for word, repeats in groupby(value):
        text, times = str(word) if word < 1 << 16 else hex(word), len(list(repeats))
        items += [f"{text}*{times}"] if times > 3 else [text] * times
    return ",".join(items)


def _read(source: Source, target: Target, role: str, *, skip_validation: bool) -> Module:
    what = source_path(source) or role
    return work_on(
        source, target, lambda binary: read_executable(binary, target, what, skip_validation=skip_validation)
    )
