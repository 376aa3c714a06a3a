"""Comparing two traces in outline: what stands next to each barrier or atomic, who meets there, which values may be
rounded or fused, and what is promised of them.

    tile[i] = a;  barrier();  b = tile[j];      a barrier after a write to `tile`, and a read of it after a barrier

A failed proof names one difference. If the outlines differ too, there is another, which a test is likely to miss.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.verify.proof.budget import MAX_WORK, Budget, GiveUpError
from spirula._core.verify.proof.execution.trace import AGREED, MARKED_NEARBY, TESTABLE, UNMARKED, Carried, Trace
from spirula._core.verify.proof.matching.leads import is_ordered
from spirula._core.verify.proof.matching.likeness import sketch_of_condition
from spirula._core.verify.proof.matching.translation import live_terms
from spirula._core.verify.proof.matching.uniformity import is_uniform
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.memory import root_of
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    CONSTANT,
    EVENT,
    FALSE,
    LANEWISE,
    READ,
    RELAXED,
    ROUNDED,
    UNFUSED,
    WRITE,
    Term,
    is_unknown,
    mixed,
)

_LAST_ORDERING_OPERAND: Final = 3  # after the world
_BARRIERS: Final = (op.ControlBarrier, op.MemoryBarrier)


def outlines_differ(before: Trace, after: Trace, choices: Choices) -> bool:
    budget = choices.budget
    budget.left = MAX_WORK  # The proof's may be spent.
    try:
        olds, news = live_terms(before, budget), live_terms(after, budget)
        return (
            after.missing_volatile is not None
            or _neighbours(before, olds, budget) != _neighbours(after, news, budget)
            or _loses_precision(olds, news)
            or _promises_more(before, after, {each.sketch for each in olds}, choices)
            or _meets_otherwise(before, after, choices)
        )
    except GiveUpError:
        return True


def depends_on_precise_value(trace: Trace) -> bool:
    """Or may, through shared memory that AFTER lacks: what is read there after a barrier is unknown."""
    return any(each.head.traits & UNFUSED or is_unknown(each) for each in live_terms(trace, Budget()))


def _loses_precision(olds: set[Term], news: set[Term]) -> bool:
    """Terms that differ only in precision have the same sketch."""
    if any(each.head.traits & RELAXED and _is_unfolded(each) for each in news - olds):
        return True
    exact = {each.sketch for each in olds} - _relaxed(olds)
    unfused = {each.sketch for each in olds} - _fusable(olds)
    return not exact.isdisjoint(_relaxed(news)) or not unfused.isdisjoint(_fusable(news))


def _is_unfolded(term: Term) -> bool:
    return term.kind == LANEWISE and all(arg.kind == CONSTANT for arg in term.args)


def _relaxed(terms: set[Term]) -> set[int]:
    return {each.sketch for each in terms if each.kind == ROUNDED or each.head.traits & RELAXED}


def _fusable(terms: set[Term]) -> set[int]:
    return {each.sketch for each in terms if each.head.traits & UNFUSED == 0}


def _promises_more(before: Trace, after: Trace, known: set[int], choices: Choices) -> bool:
    """Whether AFTER makes a promise that no test checks, about values that BEFORE has too and doesn't make it about."""
    promised = {(each.subject.sketch, each.marking) for each in before.hazards}
    for hazard in after.hazards:
        subject = hazard.subject
        if subject.head.opcode in TESTABLE or (subject.sketch, UNMARKED) in promised:
            continue
        if (subject.sketch, hazard.marking) in promised and hazard.marking == MARKED_NEARBY:
            continue
        if all(arg.in_before is not None or arg.sketch in known for arg in subject.args if arg.args):
            if subject.head.opcode != AGREED or not is_uniform(
                subject.args[0], hazard.path, hazard.loop, after, choices
            ):
                return True
    return False


def _meets_otherwise(before: Trace, after: Trace, choices: Choices) -> bool:
    """Whether a barrier is under other conditions, or some operation is no longer run by all who are on its path."""
    if _barriers(before, choices) != _barriers(after, choices):
        return True
    return not ({each.head.opcode for each in before.meetings} - _loose(before)).isdisjoint(_loose(after))


def _barriers(trace: Trace, choices: Choices) -> set[tuple[int, int]]:
    barriers = [each for each in trace.meetings if each.head.opcode in _BARRIERS]
    return {(each.head.opcode, sketch_of_condition(each.args[0].args[0], choices)) for each in barriers}


def _loose(trace: Trace) -> set[int]:
    return {each.head.opcode for each in trace.meetings if each.args[0].args[2] is FALSE}


def _neighbours(trace: Trace, live: set[Term], budget: Budget) -> set[tuple[int, int]]:
    """The kind of each access or event, with that of one just before it, if either is ordered."""
    terms = [each for each in live if each.kind in (READ, WRITE, EVENT)]
    if not any(is_ordered(each) for each in terms):
        return set()
    carried = {each.symbol: each for loop in trace.loops for each in loop.carried}
    latest: dict[Term, list[Term]] = {}
    found: set[tuple[int, int]] = set()
    for term in terms:
        world = term.args[0]
        if world not in latest:
            latest[world] = _latest(world, carried, budget)
        found.update(
            [(_kind_of(term), _kind_of(each)) for each in latest[world] if is_ordered(term) or is_ordered(each)]
        )
    return found


def _latest(world: Term, carried: dict[Term, Carried], budget: Budget) -> list[Term]:
    """The writes and events with which it may end."""
    seen = {world}
    pending = [world]
    for term in pending:
        earlier = term.args[1:] if term.kind == CHOICE else []
        for each in [carried[term].initial, carried[term].next] if term in carried else earlier:
            if each not in seen:
                seen.add(each)
                pending.append(each)
    budget.spend(len(pending))
    return [term for term in pending if term.kind == WRITE or term.kind == EVENT]


def _kind_of(term: Term) -> int:
    """An access goes by its variable, and an event by its scopes and semantics too."""
    if term.kind != EVENT:
        return root_of(term.args[1]).head.family * (1 if term.kind == READ else -1)
    kind = term.head.family
    for arg in term.args[1 : _LAST_ORDERING_OPERAND + 1] if is_ordered(term) else []:
        kind = mixed(kind, arg.value if arg.kind == CONSTANT else 0)
    return kind
