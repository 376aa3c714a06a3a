"""Which loops to unroll. Any choice is sound, but a proof needs both modules to end up with the same loops.

So AFTER keeps its loops, and BEFORE unrolls those with a constant count for which AFTER has none like it. If that
leaves them uneven, likeness is judged less strictly, and at last both unroll all the loops of the counts concerned.
"""

from __future__ import annotations

from spirula._core.grammar import LoopControl, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.verify.proof.execution.state import State
from spirula._core.verify.proof.execution.trace import NO_COUNT, Carried, Loop
from spirula._core.verify.proof.terms.integers import is_operation
from spirula._core.verify.proof.terms.substitution import Substitution
from spirula._core.verify.proof.terms.table import CHOICE, CONSTANT, FALSE, TRUE, Term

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


@final
class Unrolling:
    def __init__(self, forced: set[int], *, minds_guards: bool) -> None:
        self._forced = forced
        self._minds_guards = minds_guards
        self._kept: set[tuple[int, int]] | None = None

    def _likeness(self, loop: Loop) -> tuple[int, int]:
        return _signature(loop), _guard(loop) if self._minds_guards else 0

    def wants(self, loop: Loop) -> bool:
        if loop.count == NO_COUNT:
            return False
        return _signature(loop) in self._forced or (self._kept is not None and self._likeness(loop) not in self._kept)

    def following(self, kept: list[Loop]) -> Unrolling:
        """For BEFORE, given AFTER's loops."""
        follower = Unrolling(self._forced, minds_guards=self._minds_guards)
        follower._kept = {self._likeness(loop) for loop in kept}
        return follower

    def next_to_try(self, before: list[Loop], after: list[Loop]) -> Unrolling | None:
        surplus: dict[int, int] = {_signature(loop): 0 for loop in after if loop.count != NO_COUNT}
        for weight, loops in [(1, after), (-1, before)]:
            for signature in [_signature(loop) for loop in loops if _signature(loop) in surplus]:
                surplus[signature] += weight
        uneven = {signature for signature, count in surplus.items() if count}
        if self._minds_guards and any(count > 0 for count in surplus.values()):
            return Unrolling(self._forced, minds_guards=False)
        return Unrolling(uneven, minds_guards=False) if uneven and not self._forced else None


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
