"""The public results of a verification, and their wording."""

from __future__ import annotations

import json
import shlex
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from spirula._core.errors import printable
from spirula._core.pipeline.record import Record
from spirula._core.verify.driver import Judgement
from spirula._core.verify.settings import PROVED, TESTED, VERDICTS


class Difference(Record):
    """The first place where two modules differ on the plainest input found. `str()` explains it.

    `spirula.run(module, **inputs)` shows it for either module, and so does `command(path)` in a shell. Unless it
    `has_input`, it lies in what the modules declare, or a note says that its input is too large to list.
    """

    entry: str
    location: str
    before: str
    after: str
    inputs: dict[str, Any]
    notes: tuple[str, ...]
    has_input: bool = True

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
        ]
        if self.has_input:
            lines += ["  to reproduce:", *[f"    {self.command(path)}" for path in (before, after)]]
        return "\n".join(map(printable, lines))

    def __str__(self) -> str:
        return self.explain()


class Verdict(Record):
    """What is known of one entry point or export: its `verdict` is "proved", "tested", "unknown" or "differs".

    `reason` says why it is unknown, and `unproved` why there is no proof. A test compared `inputs`, and `discards`
    counts the others by cause. It reached `blocks_reached` of the `blocks` of BEFORE that can run; a proof covers all.
    """

    entry: str
    verdict: str
    reason: str | None
    unproved: str | None
    difference: Difference | None
    inputs: int
    discards: dict[str, int]
    blocks_reached: int
    blocks: int

    def explain(self, before: str = "BEFORE", after: str = "AFTER") -> str:
        if self.difference is not None:
            return self.difference.explain(before, after)
        name = f"`{printable(self.entry)}`"
        if self.verdict == PROVED:
            return f"{name} is proved: AFTER does what BEFORE does, on every input"
        causes = ", ".join(f"{count:,} {cause}" for cause, count in self.discards.items())
        coverage = (
            f"no difference on {self.inputs:,} input{'s' * (self.inputs != 1)}, which reached {self.blocks_reached:,} "
            f"of {self.blocks:,} blocks ({100 * self.blocks_reached // max(self.blocks, 1)}%)"
        )
        if self.verdict == TESTED:
            lines = [f"{name} is tested: {coverage}. This is a test, not a proof."]
        else:
            lines = [f"{name} is unknown: {self.reason}", *[f"  {coverage}"] * (self.inputs > 0)]
        return "\n".join([*lines, *[f"  discarded: {causes}"] * bool(causes), f"  no proof: {self.unproved}"])

    def __str__(self) -> str:
        return self.explain()


class Verification(Record):
    """The `verdicts` on the entry points and exports. It is true if each is proved or tested.

    `verdict` is the worst of them, and `difference` the first. The counts are their totals, in which a shared block
    counts once. `notes` name what couldn't be tested.
    """

    difference: Difference | None
    inputs: int
    discarded: int
    blocks_reached: int
    blocks: int
    notes: tuple[str, ...]
    proved: bool
    verdict: str
    verdicts: tuple[Verdict, ...]

    def __bool__(self) -> bool:
        return self.verdict in (PROVED, TESTED)

    def explain(self, before: str = "BEFORE", after: str = "AFTER") -> str:
        lines = [each.explain(before, after) for each in self.verdicts]
        return "\n".join([*lines, *[f"note: {note}" for note in self.notes]])

    def __str__(self) -> str:
        return self.explain()


def verification_of(judgements: list[Judgement]) -> Verification:
    verdicts = tuple(map(_verdict_of, judgements))
    worst = max((each.verdict for each in verdicts), key=VERDICTS.index, default=PROVED)
    return Verification(
        next((each.difference for each in verdicts if each.difference is not None), None),
        sum(each.inputs for each in verdicts),
        sum(sum(each.discards.values()) for each in verdicts),
        len({block for each in judgements for block in each.reached}),
        len({block for each in judgements for block in each.blocks}),
        tuple(note for each in judgements for note in each.notes),
        worst == PROVED,
        worst,
        verdicts,
    )


def _verdict_of(judgement: Judgement) -> Verdict:
    difference = None
    if (found := judgement.finding) is not None:
        sides = found.entry, found.location, found.before, found.after
        difference = Difference(*sides, found.keywords, tuple(found.notes), found.has_input)
    return Verdict(
        judgement.entry,
        judgement.verdict,
        judgement.reason or None,
        judgement.unproved or None,
        difference,
        judgement.usable,
        dict(sorted(judgement.discards.items(), key=lambda pair: -pair[1])),
        len(judgement.reached),
        len(judgement.blocks),
    )


def _options(keywords: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The flags of `spirula run` for keywords of `spirula.run`."""
    options = []
    for keyword, value in keywords.items():
        flag = "--" + {"buffers": "buffer", "inputs": "input"}.get(keyword, keyword).replace("_", "-")
        if keyword in ("inputs", "quad"):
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
