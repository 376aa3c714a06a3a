"""What stands next to each barrier, atomic and volatile access, whatever the values are.

    tile[i] = a;  barrier();  b = tile[j];      a barrier after a write to `tile`, and a read of it after a barrier

A failed proof names one difference. If these neighbours differ too, there is another, which a test is likely to miss.
"""

from __future__ import annotations

from spirula._core.verify.proof.budget import Budget
from spirula._core.verify.proof.execution.trace import Carried, Trace
from spirula._core.verify.proof.matching.leads import is_ordered
from spirula._core.verify.proof.matching.translation import live_terms
from spirula._core.verify.proof.terms.memory import root_of
from spirula._core.verify.proof.terms.table import CHOICE, EVENT, READ, WRITE, Term


def neighbours(trace: Trace) -> set[tuple[int, int]]:
    """The family of each access or event, with that of one just before it, if either is ordered."""
    budget = Budget()
    terms = [each for each in live_terms(trace, budget) if each.kind in (READ, WRITE, EVENT)]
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
    """An access goes by its variable."""
    if term.kind == EVENT:
        return term.head.family
    return root_of(term.args[1]).head.family * (1 if term.kind == READ else -1)
