"""Judging whether AFTER refines BEFORE: wherever BEFORE's behaviour is defined, AFTER's is the same.

Each entry is proved if it can be. The others are tested, and pass only if the test can have seen a fault.
"""

from __future__ import annotations

from spirula._core.errors import UnsupportedError, printable
from spirula._core.grammar import Decoration, LinkageType, op
from spirula._core.hints import Final, final
from spirula._core.interpret.choosing import Hints
from spirula._core.interpret.entries import Entry, entries_of, entry_label, find_entry
from spirula._core.interpret.exchange import MAX_LISTED_WORDS
from spirula._core.interpret.faults import UNSUPPORTED, place_of
from spirula._core.interpret.interface import goes_by_name
from spirula._core.interpret.typed import describe, scalar_to_user
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.rewrite.non_uniform import lacking_non_uniform
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.effects import VOLATILE, effects
from spirula._core.semantics.specialization import spec_constants
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES
from spirula._core.verify.census import Census, unseen_change
from spirula._core.verify.comparison import Comparison, Subject, Trial
from spirula._core.verify.coverage import ENOUGH_PERCENT, Coverage, runnable_blocks
from spirula._core.verify.outcomes import Outcome, Spot
from spirula._core.verify.phases import has_new_phases
from spirula._core.verify.proof.driver import prove
from spirula._core.verify.proof.outcome import Leads, Proof
from spirula._core.verify.repetition import run_keywords
from spirula._core.verify.search import Search
from spirula._core.verify.settings import DIFFERS, PROVED, TESTED, UNKNOWN, Settings
from spirula._core.verify.shrinking import Shrinker

_READS: Final = [op.Load, op.ImageRead, op.ImageFetch]


@final
class Finding:
    """A difference. `keywords` are those with which `spirula.run` shows it, if it `has_input`."""

    def __init__(self, entry: str, location: str, before: str, after: str) -> None:
        self.entry = entry
        self.location = location
        self.before = before
        self.after = after
        self.keywords: dict[str, object] = {"entry": entry}
        self.has_input = False
        self.notes: list[str] = []


@final
class Judgement:
    """The verdict on one entry. `reason` says why it is unknown, and `unproved` why there is no proof."""

    def __init__(self, entry: str) -> None:
        self.entry = entry
        self.verdict = PROVED
        self.reason = ""
        self.unproved = ""
        self.finding: Finding | None = None
        self.usable = 0
        self.discards: dict[str, int] = {}
        self.blocks: list[Block] = []
        self.reached: list[Block] = []
        self.notes: list[str] = []

    def differ(self, finding: Finding) -> None:
        self.verdict, self.finding = DIFFERS, finding


@final
class Verifier:
    def __init__(self, before: Module, after: Module, settings: Settings) -> None:
        self.shrinks = True
        self._before = before
        self._after = after
        self._settings = settings
        self._hints: Hints | None = None

    def judge(self, names: list[str]) -> list[Judgement]:
        """The named entry points and exports, or all."""
        entries = entries_of(self._before)
        twins = {(entry.name, entry.model): entry for entry in entries_of(self._after)}
        chosen = [find_entry(entries, name) for name in names] or entries
        if not chosen:
            raise UnsupportedError("there is nothing to run: the module has no entry point and exports no function")
        judgements: list[Judgement] = []
        for entry in chosen:
            judgement = Judgement(entry_label(entries, entry))
            twin = twins.get((entry.name, entry.model))
            if twin is not None:
                self._judge(judgement, entry, twin)
            elif entry.function.inst.linkage == LinkageType.LinkOnceODR:
                continue
            else:
                finding = Finding(judgement.entry, "the module", "has it", "lacks it")
                finding.notes.append("if it was removed on purpose, name the others with --entry")
                judgement.differ(finding)
            judgements.append(judgement)
        return judgements

    def _judge(self, judgement: Judgement, entry: Entry, twin: Entry) -> None:
        proof = Proof("" if self._settings.proves else "none was tried")
        if self._settings.proves and self._before is not self._after:
            proof = prove(self._before, self._after, entry.function, twin.function, entry.model, self._fixed())
        judgement.unproved = printable(proof.reason)
        judgement.blocks = runnable_blocks(entry, proof)
        if proof.is_proved:
            judgement.reached = judgement.blocks
            return
        nameless = _lost_name(entry, twin)
        mismatch = proof.mismatch
        if mismatch is not None:
            sides = [printable(text) for text in [mismatch.place, mismatch.before, mismatch.after]]
            judgement.differ(Finding(judgement.entry, sides[0], sides[1], sides[2]))
        else:
            self._test(judgement, entry, twin, proof)
        if nameless and judgement.verdict == DIFFERS:
            judgement.verdict, judgement.reason, judgement.finding, judgement.usable = UNKNOWN, nameless, None, 0

    def _fixed(self) -> dict[int, int]:
        settings = self._settings
        constants = {} if settings.varies_spec else spec_constants(self._before)
        return {**{spec_id: each[0].value for spec_id, each in constants.items()}, **settings.pinned}

    def _test(self, judgement: Judgement, entry: Entry, twin: Entry, proof: Proof) -> None:
        settings = self._settings
        if self._hints is None:
            self._hints = Hints([self._before, self._after])
        self._hints.favourites = proof.constants
        stated = set(lacking_non_uniform(self._before)) if settings.is_legalizing else None
        comparison = Comparison(Subject(self._before, entry), Subject(self._after, twin), stated, exact=settings.exact)
        coverage = Coverage(entry, twin, proof)
        search = Search(comparison, coverage, self._hints, settings)
        trial = search.find_difference()
        judgement.usable, judgement.discards = search.usable, search.discards
        judgement.reached = [block for block in judgement.blocks if block in coverage.reached]
        if trial is not None:
            trial = Shrinker(comparison, trial, settings.pinned).shrink() if self.shrinks else trial
            judgement.differ(self._finding(judgement.entry, comparison, trial))
            return
        judgement.reason = _why_unknown(judgement, search, coverage, proof)
        if not judgement.reason and settings.proves:
            judgement.reason = self._unseen_change(entry, twin, judgement.blocks, proof)
        judgement.verdict = UNKNOWN if judgement.reason else TESTED
        if search.usable and UNSUPPORTED in search.obstacles:
            obstacle = search.obstacles[UNSUPPORTED].message
            judgement.notes.append(f"part of `{printable(judgement.entry)}` wasn't tested: {obstacle}")

    def _unseen_change(self, entry: Entry, twin: Entry, blocks: list[Block], proof: Proof) -> str:
        census = Census(blocks)
        census.has_precise = census.has_precise and proof.needs_precise
        change = unseen_change(census, Census(runnable_blocks(twin, Proof(""))))
        if not change and census.events and has_new_phases(self._before, entry.function, self._after, twin.function):
            return "a barrier, an atomic or a volatile access may have moved"
        return change

    def _finding(self, label: str, comparison: Comparison, trial: Trial) -> Finding:
        spot, hazard = trial.spot, trial.hazard
        if hazard is not None:
            assert hazard.inst is not None
            finding = Finding(label, f"an access in {place_of(hazard.inst)}", "is safe", f"is not: {hazard.message}")
        elif spot is None:
            finding = Finding(label, "the invocation", trial.before.describe_course(), trial.after.describe_course())
        else:
            finding = Finding(
                label, spot.describe(trial.after.run), _held(trial.before, spot), _held(trial.after, spot)
            )
        finding.has_input = max(trial.inputs.sizes.values(), default=0) <= 4 * MAX_LISTED_WORDS
        if finding.has_input:
            finding.keywords.update(run_keywords(comparison, trial))
        else:
            finding.notes.append(f"the input isn't listed, since a buffer in it has over {MAX_LISTED_WORDS:,} words")
        remaining = spec_constants(self._after)
        for spec_id in trial.inputs.spec:
            if spec_id not in remaining and spec_id not in self._settings.pinned:
                finding.notes.append(
                    f"AFTER lacks specialization constant {spec_id}; if it was frozen, give it with --spec"
                )
        return finding


def _held(outcome: Outcome, spot: Spot) -> str:
    return f"has {describe(scalar_to_user(spot.leaf.type, outcome.at(spot)))}" if outcome.has(spot) else "lacks it"


def _lost_name(before: Entry, after: Entry) -> str:
    """A difference means nothing if the two sides' variables couldn't be paired."""
    kept = [variable.name for variable in after.variables() if goes_by_name(variable)]
    if "" in kept:
        for variable in before.variables():
            if goes_by_name(variable) and variable.name not in kept:
                problem = f"`{printable(variable.name)}` has no location or binding, and AFTER lacks its name"
                return f"{problem}; give it one, or compare before names are stripped"
    return ""


def _why_unknown(judgement: Judgement, search: Search, coverage: Coverage, proof: Proof) -> str:
    """Empty if the test, which found nothing, counts."""
    if search.usable == 0:
        commonest = max(search.discards, key=lambda rule: search.discards[rule])
        fault = search.obstacles.get(UNSUPPORTED, search.obstacles[commonest])
        fault.help = ""  # It names flags of `run`.
        summary = f"none of {search.discarded} inputs to `{printable(judgement.entry)}` could be compared"
        return f"{summary}\n{fault.diagnostic()}"
    if search.has_doubt:
        return "a part of a workgroup differs, on an input that leaves the whole undefined"
    if search.is_vague:
        return "the results are often far apart, but the shader magnifies rounding errors enough to excuse that"
    if not coverage.is_enough():
        return f"the test reached under {ENOUGH_PERCENT}% of the blocks that can run"
    if coverage.misses_what_is_unproved():
        return "the test reached none of the code that couldn't be proved"
    is_beyond_testing = proof.is_beyond_testing or any(_may_change_unseen(each) for each in [proof.before, proof.after])
    return "what couldn't be proved is more than a test can show" if is_beyond_testing else ""


def _may_change_unseen(leads: Leads) -> bool:
    """In a test, no two bindings share memory, and nothing but the shader changes it."""
    if any(inst.op in _READS and effects(inst) & VOLATILE for inst in leads.unproved):
        return True
    for variable in leads.inputs:
        annotations = variable.annotations + without_arrays(variable.data_type).annotations
        if any(each.kind == Decoration.Aliased or each.kind == Decoration.Volatile for each in annotations):
            return variable.storage_class in DESCRIPTOR_CLASSES
    return False
