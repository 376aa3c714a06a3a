"""Finding AFTER's twin of a term whose operands have been put into AFTER's words.

    BEFORE   if (p) { y = f(a); }            AFTER   y = f(p ? a : b);          the twins differ where p is false

Operands that went through other branches, seals or roundings are other terms, and so would be all that is computed from
them. Replacing each term by its twin as soon as it is met keeps every comparison one operation deep.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.verify.proof.matching.differences import Differences, only_holds
from spirula._core.verify.proof.terms.table import CHOICE, CONSTANT, CONTROL, FALSE, ROOT, TRUE, Term, in_order

_MAX_ANCHORS: Final = 4
_MAX_CANDIDATES: Final = 24
_MAX_DEEP_CANDIDATES: Final = 4
_SHALLOW_WORK: Final = 400_000
_DEEP_WORK: Final = 20_000
_MAX_SEARCH: Final = 200
Twin = tuple[Term, Term]  # the condition under which it may differ, and the term


def is_computed(term: Term) -> bool:
    if term.is_undefined or term.kind == CONTROL or term.kind == ROOT:
        return False
    return len(term.args) > 0 and not only_holds(term)


def _held(term: Term) -> list[Term]:
    """A choice between constants holds nothing but its conditions."""
    return term.args[1:] if term.kind == CHOICE and not term.is_flag else term.args


@final
class Twins:
    """`shallow` compares no deeper than the operands."""

    def __init__(self, shallow: Differences, deep: Differences, live: set[Term]) -> None:
        self._shallow = shallow
        self._deep = deep
        self._choices = shallow.choices
        self._live = live
        self._users: dict[Term, list[Term]] = {}
        self._consumers: dict[Term, dict[int, list[Term]]] = {}

    def find(self, term: Term, path: Term) -> list[Twin]:
        """`path` is where BEFORE computes it. That only guides the search."""
        tried: dict[Term, None] = {}
        for anchor in self._anchors(term):
            candidates = [each for each in self._candidates(anchor, term) if each not in tried]
            tried.update(dict.fromkeys(candidates))
            found = self._among(candidates, term, path, self._shallow)
            if found:
                return found
        return self._among(list(tried)[:_MAX_DEEP_CANDIDATES], term, path, self._deep)

    def _among(self, candidates: list[Term], term: Term, path: Term, differences: Differences) -> list[Twin]:
        """One that is equal wherever BEFORE computes it, or else those that are equal wherever AFTER computes them.

        Failing that, a look-alike that is equal under some condition, since what is known of a loop may imply it.
        """
        choices = self._choices
        partial: list[Twin] = []
        for candidate in candidates:
            unequal = differences.between(term, candidate, _SHALLOW_WORK if differences.is_shallow else _DEEP_WORK)
            if unequal is not TRUE and choices.both(unequal, path) is FALSE:
                return [(unequal, candidate)]
            if unequal is not TRUE:
                partial.append((unequal, candidate))
        found = [each for each in partial if choices.both(each[0], each[1].path or TRUE) is FALSE]
        if found or differences.is_shallow:
            return found
        return [each for each in partial if each[1].sketch == term.sketch][:1]

    def _anchors(self, term: Term) -> list[Term]:
        """Some of AFTER's terms that its operands hold. The latest have the fewest other users."""
        found: dict[int, Term] = {}
        seen: set[Term] = set()
        pending = term.args[:]
        for each in pending:
            if each not in seen and len(seen) < _MAX_SEARCH:
                seen.add(each)
                if each not in self._live:
                    if is_computed(each) and each in term.args:
                        return []  # An operand has no twin.
                elif each.kind != CONSTANT and each.kind != CONTROL and not each.is_undefined:
                    if not only_holds(each) or each in term.args:
                        found[each.id] = each
                if only_holds(each):
                    pending += _held(each)
        self._shallow.budget.spend(len(seen))
        return in_order(found)[::-1][:_MAX_ANCHORS]

    def _candidates(self, anchor: Term, term: Term) -> list[Term]:
        by_family = self._consumers.get(anchor)
        if by_family is None:
            by_family = self._consumers[anchor] = self._consumers_of(anchor)
        alike = by_family.get(term.head.family, [])
        self._shallow.budget.spend(len(alike) // 4)
        likely = [each for each in alike if each.sketch == term.sketch]
        return (likely + [each for each in alike if each.sketch != term.sketch])[:_MAX_CANDIDATES]

    def _consumers_of(self, anchor: Term) -> dict[int, list[Term]]:
        """The terms that are computed from it, however it is held on the way."""
        if not self._users:
            for term in in_order({each.id: each for each in self._live}):
                for arg in _held(term):
                    self._users.setdefault(arg, []).append(term)
        found: dict[int, list[Term]] = {}
        seen = {anchor}
        holders = [anchor]
        for holder in holders:
            for user in self._users.get(holder, []):
                if user not in seen:
                    seen.add(user)
                    if is_computed(user):
                        found.setdefault(user.head.family, []).append(user)
                    elif only_holds(user) and len(holders) < _MAX_SEARCH:
                        holders.append(user)
        self._shallow.budget.spend(len(seen))
        return found
