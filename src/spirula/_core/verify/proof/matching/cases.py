"""Splitting a comparison into cases, in each of which the terms may simplify to the same form.

(p ? 1 : y) * x      against   p ? x : y * x          by a small choice among the operands
{f(0), f(1)}[i]      against   f(i)                   by the index into an array that is known element by element
"""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.verify.proof.terms.algebra import SHIFTS, Algebra
from spirula._core.verify.proof.terms.integers import upper_bound
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    CONSTANT,
    EVENT,
    LANEWISE,
    NEEDS_GROUP,
    NEEDS_QUAD,
    PACK,
    PART,
    ROUNDED,
    SUM,
    WRITE,
    Term,
    in_order,
)

_MAX_CHOICE_NODES: Final = 12
_MAX_USERS: Final = 200
_SPLIT_KINDS: Final = (LANEWISE, SUM, PART, ROUNDED)


def arm_of(term: Term, choice: Term, arm: int) -> Term:
    return term.args[arm] if term.rank is choice.rank else term


def choice_in(algebra: Algebra, term: Term, depth: int) -> Term | None:
    if term.kind == CHOICE:
        is_small = term.args[1].kind != CHOICE or term.args[2].kind != CHOICE
        return term if is_small and len(algebra.choices.nodes(term)) <= _MAX_CHOICE_NODES else None
    if depth > 0 and term.kind in _SPLIT_KINDS:
        algebra.table.budget.spend(len(term.args))
        for arg in term.args:
            found = choice_in(algebra, arg, depth - 1)
            if found is not None:
                return found
    return None


def assuming(algebra: Algebra, term: Term, choice: Term, arm: int, depth: int) -> Term:
    if term.kind == CHOICE:
        return arm_of(term, choice, arm)
    if depth > 0 and term.kind in _SPLIT_KINDS:
        return _rebuilt(algebra, term, [assuming(algebra, arg, choice, arm, depth - 1) for arg in term.args])
    return term


def _rebuilt(algebra: Algebra, term: Term, args: list[Term]) -> Term:
    """A shift of zero isn't taken for zero here, since no hazard says that its amount may be too large."""
    if term.kind == LANEWISE and term.head.opcode in SHIFTS and args[0].kind == CONSTANT and args[0].value == 0:
        if not 0 <= upper_bound(args[1]) < term.head.width:
            return algebra.table.make(term.head, args)
    return algebra.rebuild(term, args)


def lookup_in(term: Term) -> Term | None:
    """The term or one of its summands, if that is an element of a PACK at a run-time index."""
    for each in term.args if term.kind == SUM else [term]:
        if each.kind == PART and each.args[0].kind == PACK and each.args[1].kind != CONSTANT:
            return each
    return None


def at_each_index(algebra: Algebra, term: Term, lookup: Term) -> list[Term]:
    """The term with each valid index in place of the lookup's. Some uses may be left, which only costs the proof."""
    index, users = lookup.args[1], _users_of(lookup.args[1], term)
    algebra.table.budget.spend(3 * (1 + len(users)) * len(lookup.args[0].args))
    found: list[Term] = []
    for number in range(len(lookup.args[0].args)):
        results = {index: algebra.table.index(number)}
        for user in users:
            args = [results.get(arg, arg) for arg in user.args]
            if args != user.args:
                results[user] = _rebuilt(algebra, user, args)
        found.append(results.get(term, term))
    return found


def _users_of(index: Term, root: Term) -> list[Term]:
    """The terms near the root that may depend on it, operands first. Other invocations have other indices."""
    found: dict[int, Term] = {}
    pending = [root]
    for term in pending:
        is_own = term.head.traits & (NEEDS_GROUP | NEEDS_QUAD) == 0 and term.kind != EVENT and term.kind != WRITE
        if term.id > index.id and term.id not in found and is_own and len(found) < _MAX_USERS:
            found[term.id] = term
            pending += term.args[1:] if term.kind == PART and term.args[0].kind == PACK else term.args
    return in_order(found)
