"""Testing whether AFTER refines BEFORE: wherever BEFORE's behaviour is defined, AFTER's is the same."""

from __future__ import annotations

from spirula._core.errors import UnsupportedError, printable
from spirula._core.grammar import LinkageType
from spirula._core.hints import final
from spirula._core.interpret.choosing import Hints
from spirula._core.interpret.faults import UNSUPPORTED
from spirula._core.interpret.interface import Entry, entries_of, entry_label, find_entry, goes_by_name
from spirula._core.interpret.typed import describe, scalar_to_user
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.semantics.specialization import spec_constants
from spirula._core.verify.comparison import Comparison, Subject, Trial
from spirula._core.verify.repetition import run_keywords
from spirula._core.verify.search import Search, Settings
from spirula._core.verify.shrinking import Shrinker


@final
class Finding:
    """A difference. `keywords` are those with which `spirula.run` shows it."""

    def __init__(self, entry: str, location: str, before: str, after: str) -> None:
        self.entry = entry
        self.location = location
        self.before = before
        self.after = after
        self.keywords: dict[str, object] = {"entry": entry}
        self.notes: list[str] = []


@final
class Verifier:
    def __init__(self, before: Module, after: Module, settings: Settings) -> None:
        self.usable = 0
        self.discarded = 0
        self.reached: dict[Block, None] = {}
        self.blocks = 0
        self.notes: list[str] = []
        self._before = before
        self._after = after
        self._settings = settings

    def find_difference(self, names: list[str], *, shrink: bool = True) -> Finding | None:
        """In the named entry points and exports, or in all."""
        entries = entries_of(self._before)
        twins = {(entry.name, entry.model): entry for entry in entries_of(self._after)}
        chosen = [find_entry(entries, name) for name in names] or entries
        if not chosen:
            raise UnsupportedError("there is nothing to run: the module has no entry point and exports no function")
        hints = Hints(self._before)
        self.blocks = sum([len(function.blocks) for function in {f: 0 for entry in chosen for f in entry.functions()}])
        obstacle = ""
        for entry in chosen:
            label = entry_label(entries, entry)
            twin = twins.get((entry.name, entry.model))
            if twin is None:
                if entry.function.inst.linkage == LinkageType.LinkOnceODR:
                    continue
                finding = Finding(label, "the module", "has it", "lacks it")
                finding.notes.append("if it was removed on purpose, name the others with --entry")
                return finding
            comparison = Comparison(
                Subject(self._before, entry), Subject(self._after, twin), exact=self._settings.exact
            )
            search = Search(comparison, hints, self._settings)
            trial = search.find_difference()
            self.usable += search.usable
            self.discarded += search.discarded
            self.reached.update(search.reached)
            if trial is not None:
                _require_names(entry, twin)
                return self._finding(
                    label, comparison, Shrinker(comparison, trial, self._settings.pinned).shrink() if shrink else trial
                )
            if search.usable == 0:
                obstacle = obstacle or _why_unusable(label, search)
            elif UNSUPPORTED in search.obstacles:
                self.notes.append(
                    f"part of `{printable(label)}` wasn't tested: {search.obstacles[UNSUPPORTED].message}"
                )
        if obstacle:
            raise UnsupportedError(obstacle)
        return None

    def _finding(self, label: str, comparison: Comparison, trial: Trial) -> Finding:
        spot = trial.spot
        if spot is None:
            finding = Finding(label, "the invocation", trial.before.describe_course(), trial.after.describe_course())
        else:
            before, after = [
                describe(scalar_to_user(spot.leaf.type, each.at(spot))) for each in (trial.before, trial.after)
            ]
            finding = Finding(label, spot.describe(trial.before.run), f"has {before}", f"has {after}")
        finding.keywords.update(run_keywords(comparison, trial))
        remaining = spec_constants(self._after)
        for spec_id in trial.inputs.spec:
            if spec_id not in remaining and spec_id not in self._settings.pinned:
                finding.notes.append(
                    f"AFTER lacks specialization constant {spec_id}; if it was frozen, give it with --spec"
                )
        return finding


def _require_names(before: Entry, after: Entry) -> None:
    """A difference means nothing if the two sides' variables couldn't be paired."""
    kept = [variable.name for variable in after.variables() if goes_by_name(variable)]
    if "" in kept:
        for variable in before.variables():
            if goes_by_name(variable) and variable.name not in kept:
                problem = f"`{printable(variable.name)}` has no location or binding, and AFTER lacks its name"
                raise UnsupportedError(f"{problem}; give it one, or compare before names are stripped")


def _why_unusable(label: str, search: Search) -> str:
    summary = f"none of {search.discarded} inputs to `{printable(label)}` could be compared"
    obstacles = list(search.obstacles.values())
    if not obstacles:
        return f"{summary}: rounding decides what it does"
    fault = search.obstacles.get(UNSUPPORTED, obstacles[0])
    fault.help = ""  # It names flags of `run`.
    return f"{summary}\n{fault.diagnostic()}"
