"""The public results of a verification, and their wording."""

from __future__ import annotations

import json
import shlex
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from spirula._core.errors import printable
from spirula._core.pipeline.record import Record
from spirula._core.verify.driver import Verifier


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


def verification_of(verifier: Verifier, entries: list[str]) -> Verification:
    found = verifier.find_difference(entries)
    difference = None
    if found is not None:
        difference = Difference(found.entry, found.location, found.before, found.after, found.keywords, (*found.notes,))
    reached = len(verifier.reached)
    return Verification(difference, verifier.usable, verifier.discarded, reached, verifier.blocks, (*verifier.notes,))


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
