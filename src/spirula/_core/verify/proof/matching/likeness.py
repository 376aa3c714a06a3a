"""Guessing which of a loop's symbols are which of its twin's. A wrong guess only costs the proof.

Each symbol gets a colour from how it starts, then one from that and from how it changes, and so on, as in partition
refinement. Fine colours count the conditions; coarse ones overlook them, since those are what optimizers reshape most.
"""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.verify.proof.budget import Budget
from spirula._core.verify.proof.execution.trace import Carried, Loop
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.substitution import subterms
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    COMMUTES,
    CONTROL,
    ROUNDED,
    SEALED,
    SKETCH_MASK,
    SUM,
    SYMBOL,
    Term,
    mixed,
)

_ROUNDS: Final = 4
_MAX_INGREDIENTS: Final = 300
_PRIME: Final = 268435399


def colours(loop: Loop, loops: list[Loop], budget: Budget) -> dict[Term, list[int]]:
    """For each symbol of the loop. The more of them two symbols share, the more alike they are."""
    carried = [each for inner in loops if loop.holds(inner) for each in inner.carried]
    roots = [term for each in carried for term in (each.symbol, each.initial, each.next)]
    terms = subterms(roots, loop.trip.id, budget)
    budget.spend(2 * _ROUNDS * len(terms))
    by_symbol = {each.symbol: each for each in carried}
    found: dict[Term, list[int]] = {each.symbol: [] for each in loop.carried}
    for detail in range(2):
        hashes: dict[Term, int] = {}
        for _ in range(_ROUNDS):
            hashes = _next_round(terms, by_symbol, hashes, detail)
            for each in loop.carried:
                found[each.symbol].append(hashes.get(each.next, each.next.sketch))
    return found


def ingredients(carried: Carried, loop: Loop, nexts: dict[Term, Term], budget: Budget) -> set[int]:
    """The sketches of the first terms that its next value is made of. Twins share most, even if no colour.

    `nexts` are those of the loops inside it, by symbol. Conditions are left out, since most symbols share them.
    """
    terms = [carried.next]
    seen = {carried.next}
    for term in terms:
        sources = (
            [nexts[term]] if term in nexts else term.args[1:] if term.kind == CHOICE and not term.is_flag else term.args
        )
        for arg in sources if len(terms) < _MAX_INGREDIENTS and term.newest >= loop.trip.id else []:
            if arg not in seen:
                seen.add(arg)
                terms.append(arg)
    budget.spend(len(terms))
    return {term.sketch for term in terms} | {-term.head.family for term in terms}


def inner_nexts(loop: Loop, loops: list[Loop]) -> dict[Term, Term]:
    return {
        each.symbol: each.next for inner in loops if inner is not loop and loop.holds(inner) for each in inner.carried
    }


def sketch_of_condition(condition: Term, choices: Choices) -> int:
    hashes: dict[Term, int] = {}
    for node in choices.nodes(condition):
        is_leaf = node.kind != CHOICE
        hashes[node] = (
            node.sketch if is_leaf else _mean(node.args[0].sketch, hashes[node.args[1]], hashes[node.args[2]])
        )
    return hashes[condition]


def _mean(test: int, yes: int, no: int) -> int:
    """A weighted mean doesn't depend on the order of the atoms."""
    return (test * yes + (_PRIME + 1 - test % _PRIME) * no) % _PRIME


def _next_round(terms: list[Term], carried: dict[Term, Carried], last: dict[Term, int], detail: int) -> dict[Term, int]:
    hashes: dict[Term, int] = {}
    for term in terms:
        colour = 0
        if term in carried:
            initial, following = carried[term].initial, carried[term].next
            colour = mixed(hashes.get(initial, initial.sketch) if detail else 0, last.get(following, 0)) >> 8
        elif term.kind == CHOICE:
            test, yes, no = [hashes.get(arg, arg.sketch) for arg in term.args]
            colour = _mean(test, yes, no) if detail else max(yes, no)
        elif term.kind == ROUNDED or term.kind == SEALED:
            colour = hashes.get(term.args[0], term.sketch)
        elif term.kind != CONTROL and term.kind != SYMBOL:
            is_unordered = term.head.traits & COMMUTES != 0 or term.kind == SUM
            for arg in term.args:
                part = hashes.get(arg, arg.sketch)
                colour = (colour + part) & SKETCH_MASK if is_unordered else mixed(colour, part)
            colour = mixed(colour, term.head.family)
        hashes[term] = colour
    return hashes
