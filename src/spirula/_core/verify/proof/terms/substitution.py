"""Walking terms, and rebuilding them with other terms in place of their symbols."""

from __future__ import annotations

from spirula._core.hints import final
from spirula._core.verify.proof.budget import Budget
from spirula._core.verify.proof.terms.algebra import Algebra
from spirula._core.verify.proof.terms.table import Term, in_order


def subterms(roots: list[Term], first_symbol: int, budget: Budget) -> list[Term]:
    """Those that hold a symbol from this id on, or with 0 all. Operands come first."""
    found: dict[int, Term] = {}
    pending = roots[:]
    while pending:
        term = pending.pop()
        if term.newest >= first_symbol and term.id not in found:
            found[term.id] = term
            pending += term.args
    budget.spend(2 * len(found))
    return in_order(found)


@final
class Substitution:
    """It can be applied again and again, with other values."""

    def __init__(self, algebra: Algebra, roots: list[Term], first_symbol: int) -> None:
        self._algebra = algebra
        self._roots = roots
        self._terms = [term for term in subterms(roots, first_symbol, algebra.table.budget) if term.args]

    def apply(self, values: dict[Term, Term]) -> list[Term]:
        self._algebra.table.budget.spend(3 * len(self._terms))
        results = values.copy()
        for term in self._terms:
            results[term] = self._algebra.rebuild(term, [results.get(arg, arg) for arg in term.args])
        return [results.get(root, root) for root in self._roots]
