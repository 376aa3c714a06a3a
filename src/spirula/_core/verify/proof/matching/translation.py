"""Putting BEFORE's terms into AFTER's words.

The symbols of a paired loop become its twin's. A condition that AFTER spells otherwise becomes AFTER's, wherever the
two are shown to be equal. Only what the effects and hazards depend on is ever translated, so dead code costs nothing.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.verify.proof.budget import Budget
from spirula._core.verify.proof.execution.trace import Trace
from spirula._core.verify.proof.matching.differences import Differences
from spirula._core.verify.proof.terms.table import CHOICE, FALSE, TRUE, Term, in_order

_MAX_CANDIDATES: Final = 40


def live_terms(trace: Trace, budget: Budget) -> set[Term]:
    """Those that the effects, the loops' conditions and the hazards depend on."""
    carried = {each.symbol: each for loop in trace.loops for each in loop.carried}
    pending = [trace.world] + [loop.repeats for loop in trace.loops]
    for hazard in trace.hazards:
        pending += [hazard.subject, hazard.path]
    seen: set[Term] = set()
    while pending:
        term = pending.pop()
        if term not in seen:
            seen.add(term)
            pending += [carried[term].initial, carried[term].next] if term in carried else term.args
    budget.spend(2 * len(seen))
    return seen


@final
class Translation:
    def __init__(self, differences: Differences, after: Trace) -> None:
        self.differences = differences
        self.algebra = differences.algebra
        self.choices = differences.choices
        self.live = live_terms(after, differences.budget)
        self._first = differences.first_of_before
        self._results: dict[Term, Term] = {}
        self._log: list[Term] = []
        self._conditions: dict[Term, Term] = {}  # by translated atom
        self._atoms: dict[int, list[Term]] | None = None  # AFTER's, by family
        self._claimed: set[Term] = set()

    def rename(self, symbol: Term, twin: Term) -> None:
        self._results[symbol] = twin
        self._log.append(symbol)

    def position(self) -> int:
        return len(self._log)

    def rewind(self, position: int) -> None:
        """Forget the names that were given since then, and all that was made of them."""
        for term in self._log[position:]:
            self._results.pop(term, None)
        del self._log[position:]

    def of(self, root: Term) -> Term:
        if root.id < self._first:
            return root
        results, first = self._results, self._first
        pending = [root]
        while pending:
            term = pending[-1]
            self.differences.budget.spend(2 + len(term.args) // 4)
            if term in results:
                pending.pop()
                continue
            size = len(pending)
            for index in range(len(term.args) - 1, -1, -1):
                arg = term.args[index]
                if arg.id >= first and arg not in results:
                    pending.append(arg)
            if len(pending) == size:
                self.rename(term, self._rebuilt(term, [arg if arg.id < first else results[arg] for arg in term.args]))
        return results[root]

    def _rebuilt(self, term: Term, args: list[Term]) -> Term:
        if term.kind == CHOICE:
            args[0] = self._condition(self.choices.truth(args[0]))
        result = term if args == term.args else self.algebra.rebuild(term, args)
        if result.args and result.in_before is None:
            result.in_before = term.in_before
        return result

    def _condition(self, condition: Term) -> Term:
        if condition.id < self._first:
            return condition
        choices = self.choices
        results = {TRUE: TRUE, FALSE: FALSE}
        for node in choices.nodes(condition):
            if node.kind == CHOICE:
                results[node] = choices.choose(self._atom(node.args[0]), results[node.args[1]], results[node.args[2]])
        return results[condition]

    def _atom(self, atom: Term) -> Term:
        if atom.id < self._first or not atom.args:
            self._claimed.add(atom)
            return self.choices.truth(atom)
        found = self._conditions.get(atom)
        if found is None:
            found = self._conditions[atom] = self._matched(atom)
        return found

    def _matched(self, atom: Term) -> Term:
        """AFTER may have one twin of it, or one on each of several paths."""
        choices = self.choices
        twins: list[tuple[Term, Term]] = []
        partial: list[tuple[Term, Term]] = []
        for candidate in self._candidates(atom):
            unequal = self.differences.at_a_glance(atom, candidate)
            if unequal is FALSE:
                twins.insert(0, (unequal, candidate))
                break
            if unequal is not TRUE:
                is_twin = choices.both(unequal, choices.first_paths[candidate]) is FALSE
                (twins if is_twin else partial).append((unequal, candidate))
        result = choices.truth(atom)
        for unequal, twin in reversed(twins or partial[:1]):
            self._claimed.add(twin)
            result = choices.choose(unequal, result, choices.truth(twin))
        return result

    def _candidates(self, atom: Term) -> list[Term]:
        if self._atoms is None:
            self._atoms = {}
            for term in in_order({each.id: each for each in self.live if self.choices.is_atom(each)}):
                self._atoms.setdefault(term.head.family, []).append(term)
        alike = self._atoms.get(atom.head.family, [])
        self.differences.budget.spend(len(alike) // 4)
        likely = [each for each in alike if each.sketch == atom.sketch]
        unclaimed = [each for each in alike if each.sketch != atom.sketch and each not in self._claimed]
        ranked = [each for each in likely if each not in self._claimed] + [e for e in likely if e in self._claimed]
        return ranked[:_MAX_CANDIDATES] + unclaimed[:_MAX_CANDIDATES]
