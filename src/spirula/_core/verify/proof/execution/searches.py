"""Loops that only count up to a value, so that invocations which choose different descriptors take turns.

    for (c = start; ; c += 256) { if (chosen - c < 256) work(c);  if (chosen < c + 256) break; }

If `start` is `chosen` rounded down to a multiple of the step, and nothing overflows, then the trips before the last
don't find `chosen`. If they do nothing, the loop is just its last trip, where `c` is `chosen` rounded down to 256.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.verify.proof.execution.state import State
from spirula._core.verify.proof.execution.trace import Carried, Loop, Position
from spirula._core.verify.proof.terms.integers import is_operation, upper_bound
from spirula._core.verify.proof.terms.table import CHOICE, FALSE, SUM, TRUE, Term

_WIDTH: Final = 32
_ALL_BITS: Final = (1 << _WIDTH) - 1


@final
class Search:
    """On the last trip the counter is `last`, and `finds` is true."""

    def __init__(self, counter: Carried, last: Term, finds: Term) -> None:
        self.counter = counter
        self.last = last
        self.finds = finds


def as_search(state: State, loop: Loop, position: Position) -> Search | None:
    """`position` is the trace's before the loop."""
    choices = state.choices
    repeats = choices.restrict(loop.repeats, loop.path)
    if repeats.kind != CHOICE or repeats.args[1] is not FALSE or repeats.args[2] is not TRUE:
        return None
    test = repeats.args[0]
    if not is_operation(test, op.ULessThan) or test.head.width != _WIDTH:
        return None
    chosen, following = test.args
    counters = [each for each in loop.carried if each.next is following and _counts_up(each)]
    if len(counters) != 1 or chosen.newest >= loop.trip.id or not 0 <= upper_bound(chosen) <= _ALL_BITS >> 1:
        return None
    counter, step = counters[0], following.args[0]
    if not any(counter.initial is _rounded(state, chosen, step.value << bits) for bits in range(_WIDTH + 1)):
        return None
    misses = choices.without(loop.path, _finds(state, chosen, counter.symbol, step))
    trace = state.trace
    busy = [each.path for each in trace.loops[position[0] + 1 :]] + [each.path for each in trace.hazards[position[1] :]]
    if len(trace.controls) > position[2] or any(choices.both(path, misses) is not FALSE for path in busy):
        return None
    for each in loop.carried:
        kept = choices.truth(each.symbol) if each.next.is_bool else each.symbol
        if each is not counter and choices.restrict(each.next, misses) is not kept:
            return None
    last = _rounded(state, chosen, step.value)
    return Search(counter, last, _finds(state, chosen, last, step))


def _finds(state: State, chosen: Term, counter: Term, step: Term) -> Term:
    integers = state.composites.integers
    return integers.relation(op.ULessThan, _WIDTH, integers.add(_WIDTH, chosen, counter, -1), step)


def _counts_up(counter: Carried) -> bool:
    """By a power of two."""
    total = counter.next
    if total.kind != SUM or len(total.args) != 3 or total.args[1].value != 1 or total.args[2] is not counter.symbol:
        return False
    return total.args[0].value.bit_count() == 1 and total.args[0].value <= _ALL_BITS >> 1


def _rounded(state: State, chosen: Term, multiple: int) -> Term:
    bits = state.table.constant(_WIDTH, -multiple & _ALL_BITS)
    return state.composites.integers.bitwise(op.BitwiseAnd, _WIDTH, [chosen, bits])
