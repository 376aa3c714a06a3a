"""Decision diagrams: conditions, and values that depend on conditions.

    x = a;  if (p) { if (q) x = b; }     and     x = p && q ? b : a     are both     CHOICE(q, CHOICE(p, b, a), a)

Atoms have a fixed order, so each choice has one form, however the code branched. A new atom goes just below those of
the path on which it is met. So a branch is above all that it holds, and above the branches before it: in that order a
diagram is about as large as the code, where either "oldest on top" or "newest on top" can make it exponential.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.verify.proof.terms.table import CHOICE, FALSE, ID_BITS, TRUE, UNRANKED, Rank, Table, Term, in_order

_STEP_COST: Final = 2
_MAX_SIZE: Final = 1 << 20
_TOP_LEVEL: Final = 1 << 60


def if_true(term: Term, rank: Rank) -> Term:
    return term.args[1] if term.rank is rank else term


def if_false(term: Term, rank: Rank) -> Term:
    return term.args[2] if term.rank is rank else term


@final
class Choices:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.budget = table.budget
        self._top = Rank(_TOP_LEVEL, None)
        self._ranks: dict[Term, Rank] = {}
        self._nodes: dict[int, Term] = {}
        self._chosen: dict[int, Term] = {}
        self._restricted: dict[int, Term] = {}

    def truth(self, term: Term) -> Term:
        """A boolean value as a diagram."""
        if term.is_bool:
            return term
        if term.kind == CHOICE:
            return self.replaced(term, {leaf: self.truth(leaf) for leaf in self.leaves(term)})
        rank = self._ranks.get(term)
        if rank is None:
            path = self.table.path
            rank = self._ranks[term] = self._rank_below(path.lowest if path.kind == CHOICE else self._top)
        return self._node(term, rank, TRUE, FALSE)

    def _rank_below(self, above: Rank) -> Rank:
        below = above.below or UNRANKED
        if above.level - below.level < 2:
            self._renumber()
        rank = above.below = Rank((above.level + below.level) // 2, above.below)
        return rank

    def _renumber(self) -> None:
        self.budget.spend(len(self._ranks) // 8)
        gap = _TOP_LEVEL // (len(self._ranks) + 1)
        rank = self._top
        while rank.below is not None:
            rank.below.level = rank.level - gap
            rank = rank.below

    def is_atom(self, term: Term) -> bool:
        return term in self._ranks

    def _node(self, atom: Term, rank: Rank, yes: Term, no: Term) -> Term:
        if yes is no or (yes.is_undefined and no.is_undefined):
            return yes
        key = (atom.id << ID_BITS | yes.id) << ID_BITS | no.id
        found = self._nodes.get(key)
        if found is None:
            found = self._nodes[key] = self.table.fresh(self.table.choice_head, [atom, yes, no])
            found.rank = found.lowest = rank
            if yes.kind == CHOICE:
                found.lowest = yes.lowest
            if no.kind == CHOICE and no.lowest.level < found.lowest.level:
                found.lowest = no.lowest
            found.size = min(1 + yes.size + no.size, _MAX_SIZE)
            found.is_flag = yes.is_flag and no.is_flag
            found.is_bool = yes.is_bool and no.is_bool
        return found

    def negation(self, condition: Term) -> Term:
        return self.choose(condition, FALSE, TRUE)

    def both(self, first: Term, second: Term) -> Term:
        return self.choose(first, second, FALSE)

    def either(self, first: Term, second: Term) -> Term:
        return self.choose(first, TRUE, second)

    def without(self, first: Term, second: Term) -> Term:
        return self.choose(second, FALSE, first)

    def unequal(self, first: Term, second: Term) -> Term:
        return FALSE if first is second else self.choose(first, self.negation(second), second)

    def choose(self, condition: Term, yes: Term, no: Term) -> Term:
        found = self._known_choice(condition, yes, no)
        if found is not None:
            return found
        pending = [condition, yes, no]
        while True:
            self.budget.spend(_STEP_COST)
            test, one, other = pending[-3], pending[-2], pending[-1]
            top = test if test.rank.level >= one.rank.level else one
            top = top if top.rank.level >= other.rank.level else other
            rank = top.rank
            high = self._known_choice(if_true(test, rank), if_true(one, rank), if_true(other, rank))
            if high is None:
                pending += [if_true(test, rank), if_true(one, rank), if_true(other, rank)]
                continue
            low = self._known_choice(if_false(test, rank), if_false(one, rank), if_false(other, rank))
            if low is None:
                pending += [if_false(test, rank), if_false(one, rank), if_false(other, rank)]
                continue
            found = self._node(top.args[0], rank, high, low)
            self._chosen[(test.id << ID_BITS | one.id) << ID_BITS | other.id] = found
            if len(pending) == 3:
                return found
            pending.pop()
            pending.pop()
            pending.pop()

    def _known_choice(self, condition: Term, yes: Term, no: Term) -> Term | None:
        if condition is TRUE or yes is no:
            return yes
        if condition is FALSE:
            return no
        if (yes is TRUE or yes is condition) and (no is FALSE or no is condition):
            return condition
        return self._chosen.get((condition.id << ID_BITS | yes.id) << ID_BITS | no.id)

    def restrict(self, term: Term, care: Term) -> Term:
        """A term that equals this one wherever `care` holds, without the choices that `care` settles."""
        found = self._known_restriction(term, care)
        if found is not None:
            return found
        pending = [term, care]
        while True:
            self.budget.spend(_STEP_COST)
            value, where = pending[-2], pending[-1]
            rank = value.rank
            if where.rank.level > rank.level:
                found = self._restriction_or_later(value, self.either(where.args[1], where.args[2]), pending)
            elif if_true(where, rank) is FALSE:
                found = self._restriction_or_later(value.args[2], if_false(where, rank), pending)
            else:
                found = self._restriction_or_later(value.args[1], if_true(where, rank), pending)
                if found is not None and if_false(where, rank) is not FALSE:
                    low = self._restriction_or_later(value.args[2], if_false(where, rank), pending)
                    found = None if low is None else self._node(value.args[0], rank, found, low)
            if found is not None:
                self._restricted[value.id << ID_BITS | where.id] = found
                if len(pending) == 2:
                    return found
                pending.pop()
                pending.pop()

    def _known_restriction(self, term: Term, care: Term) -> Term | None:
        if term.kind != CHOICE or care.kind != CHOICE:
            return term
        return TRUE if term is care else self._restricted.get(term.id << ID_BITS | care.id)

    def _restriction_or_later(self, term: Term, care: Term, pending: list[Term]) -> Term | None:
        found = self._known_restriction(term, care)
        if found is None:
            pending.append(term)
            pending.append(care)
        return found

    def nodes(self, term: Term) -> list[Term]:
        """The choices of a diagram and its leaves, each after those below it."""
        found = {term.id: term}
        pending = [term]
        while pending:
            node = pending.pop()
            if node.kind == CHOICE:
                for position in range(1, 3):
                    arm = node.args[position]
                    if arm.id not in found:
                        found[arm.id] = arm
                        pending.append(arm)
        self.budget.spend(_STEP_COST * len(found))
        return in_order(found)

    def leaves(self, term: Term) -> list[Term]:
        return [node for node in self.nodes(term) if node.kind != CHOICE] if term.kind == CHOICE else [term]

    def replaced(self, term: Term, results: dict[Term, Term]) -> Term:
        """The same choice between the `results` of its leaves. Those of its inner choices are added."""
        for node in self.nodes(term):
            if node.kind == CHOICE:
                results[node] = self.like(node, results[node.args[1]], results[node.args[2]])
        return results[term]

    def like(self, choice: Term, yes: Term, no: Term) -> Term:
        """A choice by the top atom of another."""
        if yes.rank.level < choice.rank.level and no.rank.level < choice.rank.level:
            return self._node(choice.args[0], choice.rank, yes, no)
        return self.choose(self._node(choice.args[0], choice.rank, TRUE, FALSE), yes, no)

    def cases(self, term: Term, path: Term) -> list[tuple[Term, Term]]:
        """Each leaf that can be chosen on this path, after the condition that chooses it there."""
        term = self.restrict(term, path)
        leaves = self.leaves(term)
        return [
            (self.replaced(term, {other: TRUE if other is leaf else FALSE for other in leaves}), leaf)
            for leaf in leaves
        ]
