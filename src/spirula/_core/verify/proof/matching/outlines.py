"""Comparing two traces in outline: what stands next to each barrier or atomic, and which values may be rounded.

    tile[i] = a;  barrier();  b = tile[j];      a barrier after a write to `tile`, and a read of it after a barrier

A failed proof names one difference. If the outlines differ too, there is another, which a test is likely to miss.
"""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.verify.proof.budget import Budget, GiveUpError
from spirula._core.verify.proof.execution.trace import Carried, Trace
from spirula._core.verify.proof.matching.leads import is_ordered
from spirula._core.verify.proof.matching.translation import live_terms
from spirula._core.verify.proof.terms.memory import root_of
from spirula._core.verify.proof.terms.table import CHOICE, CONSTANT, EVENT, READ, RELAXED, ROUNDED, WRITE, Term, mixed

_LAST_ORDERING_OPERAND: Final = 3  # after the world


def outlines_differ(before: Trace, after: Trace) -> bool:
    budget = Budget()  # The proof's may be spent.
    try:
        olds, news = live_terms(before, budget), live_terms(after, budget)
        if _neighbours(before, olds, budget) != _neighbours(after, news, budget):
            return True
    except GiveUpError:
        return True
    exact = {each.sketch for each in olds} - _relaxed(olds)
    return not exact.isdisjoint(_relaxed(news))


def _relaxed(terms: set[Term]) -> set[int]:
    """Their sketches."""
    return {each.sketch for each in terms if each.kind == ROUNDED or each.head.traits & RELAXED}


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
