"""Which loops to unroll. Any choice is sound, but a proof needs both modules to end up with the same loops.

So AFTER keeps its loops, and BEFORE unrolls those with a constant count for which AFTER has none like it. If that
leaves them uneven, likeness is judged in another way, and at last both unroll all the loops of the counts concerned.
"""

from __future__ import annotations

from spirula._core.grammar import LoopControl, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.verify.proof.budget import Budget
from spirula._core.verify.proof.execution.state import State
from spirula._core.verify.proof.execution.trace import NO_COUNT, Carried, Loop, Trace
from spirula._core.verify.proof.terms.integers import is_operation
from spirula._core.verify.proof.terms.substitution import Substitution, subterms
from spirula._core.verify.proof.terms.table import CHOICE, CONSTANT, FALSE, TRUE, Term

# What a loop of AFTER must share with one of BEFORE, besides its count, for that to stay.
BY_GUARD: Final = 0  # the condition around it
BY_COUNT: Final = 1  # nothing
BY_PLACE: Final = 2  # its place among the loops, and its kinds of operation

_MAX_COUNT: Final = 260
_MAX_COUNT_ON_REQUEST: Final = 4100
_MAX_COUNTER_TERMS: Final = 40


def asks_to_unroll(header: Block) -> bool:
    return header.is_loop_header and header.declaration.args[2].value & LoopControl.Unroll != 0


def _signature(loop: Loop) -> int:
    return 2 * loop.count + (1 if asks_to_unroll(loop.header) else 0)


def _guard(loop: Loop) -> int:
    """The sketch of the innermost condition around it."""
    path = loop.path
    while path.kind == CHOICE and path.rank is not path.lowest:
        path = path.args[1] if path.args[1].lowest is path.lowest else path.args[2]
    return path.args[0].sketch if path.kind == CHOICE else 0


def _operations(loop: Loop, budget: Budget) -> set[int]:
    """The kinds of those that its trips repeat."""
    return {term.head.family for term in subterms([each.next for each in loop.carried], loop.trip.id, budget)}


@final
class Unrolling:
    """`likeness` is one of the ways to judge it. `after` is AFTER's trace, if this is for BEFORE."""

    def __init__(self, likeness: int, forced: set[int], after: Trace | None = None) -> None:
        self._likeness = likeness
        self._forced = forced
        self._after = after
        self._fallback: Unrolling | None = None
        self._kept = set() if after is None else {self._key(loop) for loop in after.loops}

    def _key(self, loop: Loop) -> tuple[int, int]:
        return _signature(loop), _guard(loop) if self._likeness == BY_GUARD else 0

    def wants(self, loop: Loop, place: int, budget: Budget) -> bool:
        """`place` is how many loops have been kept before it."""
        if loop.count == NO_COUNT or (self._after is None and _signature(loop) not in self._forced):
            return False
        if self._after is None or _signature(loop) in self._forced or self._key(loop) not in self._kept:
            return True
        return self._likeness == BY_PLACE and not any(
            _signature(twin) == _signature(loop) and _operations(twin, budget) == _operations(loop, budget)
            for twin in self._after.loops[place : place + 1]
        )

    def skips_searches(self) -> bool:
        """Whether a search is taken for its last trip. In BEFORE it is only if one of AFTER was."""
        return self._after is None or self._after.has_search

    def following(self, after: Trace) -> Unrolling:
        """For BEFORE."""
        return Unrolling(self._likeness, self._forced, after)

    def next_to_try(self, before: list[Loop], after: list[Loop]) -> Unrolling | None:
        surplus: dict[int, int] = {_signature(loop): 0 for loop in after if loop.count != NO_COUNT}
        for weight, loops in [(1, after), (-1, before)]:
            for signature in [_signature(loop) for loop in loops if _signature(loop) in surplus]:
                surplus[signature] += weight
        uneven = {signature for signature, count in surplus.items() if count}
        if self._likeness == BY_GUARD and any(count > 0 for count in surplus.values()):
            return Unrolling(BY_COUNT, set())
        if self._likeness == BY_PLACE or self._forced or not uneven:
            return self._fallback
        by_place = Unrolling(BY_PLACE, set())
        by_place._fallback = Unrolling(BY_COUNT, uneven)
        return by_place


def count_of(state: State, loop: Loop) -> int:
    """After how many repeats the loop must end, going by the counters that start as constants."""
    first, choices = loop.trip.id, state.choices
    repeats = choices.restrict(loop.repeats, loop.path)
    counters = {each.symbol: each for each in loop.carried if each.initial.kind == CONSTANT}
    tests: dict[Term, None] = {}
    needed: dict[Term, Carried] = {}
    for atom in dict.fromkeys([node.args[0] for node in choices.nodes(repeats) if node.kind == CHOICE]):
        found = _counters_behind(atom, counters) if atom.newest >= first else None
        if found is not None:
            tests[atom] = None
            needed.update(found)
    if not tests:
        return 1 if _overshoots(state, loop, repeats) else NO_COUNT
    step = Substitution(state.values.algebra, [each.next for each in needed.values()] + list(tests), first)
    values = {symbol: each.initial for symbol, each in needed.items()}
    outcomes: list[Term] = []
    for count in range(_MAX_COUNT_ON_REQUEST if asks_to_unroll(loop.header) else _MAX_COUNT):
        results = step.apply(values)
        if results[len(needed) :] != outcomes:
            outcomes = results[len(needed) :]
            if _given(state, repeats, dict(zip(tests, outcomes, strict=True))) is FALSE:
                return count
        values = dict(zip(needed, results[: len(needed)], strict=True))
    return NO_COUNT


def _overshoots(state: State, loop: Loop, repeats: Term) -> bool:
    """Whether a counter's step takes it past a constant limit from wherever it starts, so that it repeats only once."""
    choices, algebra = state.choices, state.values.algebra
    for atom in dict.fromkeys([node.args[0] for node in choices.nodes(repeats) if node.kind == CHOICE]):
        if is_operation(atom, op.ULessThan) and atom.args[1].kind == CONSTANT and atom.newest >= loop.trip.id:
            test = choices.truth(atom)
            if choices.without(repeats, test) is FALSE:
                following = {each.symbol: each.next for each in loop.carried}
                if choices.both(test, Substitution(algebra, [test], loop.trip.id).apply(following)[0]) is FALSE:
                    return True
    return False


def _counters_behind(atom: Term, counters: dict[Term, Carried]) -> dict[Term, Carried] | None:
    """None unless counters and constants are all that the atom depends on, on any trip."""
    found: dict[Term, Carried] = {}
    seen: set[Term] = set()
    pending = [atom]
    while pending:
        term = pending.pop()
        if term.kind == CONSTANT or term in seen:
            continue
        seen.add(term)
        if term in counters:
            found[term] = counters[term]
            pending.append(counters[term].next)
        elif not term.args or len(seen) > _MAX_COUNTER_TERMS:
            return None
        pending += term.args
    return found


def _given(state: State, condition: Term, outcomes: dict[Term, Term]) -> Term:
    results = {TRUE: TRUE, FALSE: FALSE}
    for node in state.choices.nodes(condition):
        if node.kind == CHOICE:
            outcome, yes, no = outcomes.get(node.args[0]), results[node.args[1]], results[node.args[2]]
            results[node] = yes if outcome is TRUE else no if outcome is FALSE else state.choices.like(node, yes, no)
    return results[condition]
