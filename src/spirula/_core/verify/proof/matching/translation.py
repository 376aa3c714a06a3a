"""Putting BEFORE's terms into AFTER's words.

The symbols of a paired loop become its twin's. A value or a condition that AFTER spells otherwise becomes AFTER's,
wherever the two are shown to be equal. Only what the effects and hazards depend on is translated, so dead code costs
nothing.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.verify.proof.budget import Budget
from spirula._core.verify.proof.execution.trace import Trace
from spirula._core.verify.proof.matching.differences import Differences
from spirula._core.verify.proof.matching.twins import Twin, Twins, is_computed
from spirula._core.verify.proof.terms.table import CHOICE, FALSE, TRUE, Term, in_order

_MAX_CANDIDATES: Final = 40


def live_terms(trace: Trace, budget: Budget) -> set[Term]:
    """Those that the effects, the loops' conditions and the hazards depend on."""
    carried = {each.symbol: each for loop in trace.loops for each in loop.carried}
    pending = [trace.world] + [loop.repeats for loop in trace.loops]
    pending += trace.invariants + [loop.path for loop in trace.loops]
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
        self._results: dict[Term, Term] = {}
        self._log: list[Term] = []
        self._conditions: dict[Term, Term] = {}  # by translated atom
        self._atoms: dict[int, list[Term]] | None = None  # AFTER's, by family
        shallow = Differences(self.algebra, after, differences.first_of_before)
        shallow.is_shallow = True
        self._twins = Twins(shallow, differences, self.live)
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
        results = self._results
        pending = [root] if self._is_foreign(root) else []
        while pending:
            term = pending[-1]
            self.differences.budget.spend(2 + len(term.args) // 4)
            if term in results:
                pending.pop()
                continue
            size = len(pending)
            for index in range(len(term.args) - 1, -1, -1):
                arg = term.args[index]
                if arg not in results and self._is_foreign(arg):
                    pending.append(arg)
            path = term.path or TRUE
            if path not in results and is_computed(term) and self._is_foreign(path):
                pending.append(path)
            if len(pending) == size:
                self.rename(term, self._rebuilt(term, [results.get(arg, arg) for arg in term.args]))
        return results.get(root, root)

    def _is_foreign(self, term: Term) -> bool:
        """AFTER may have made it too, in code that is dead or on a trial trip."""
        return len(term.args) > 0 and term not in self.live

    def _rebuilt(self, term: Term, args: list[Term]) -> Term:
        if term.kind == CHOICE:
            args[0] = self._condition(self.choices.truth(args[0]), self._path_of(term.args[0]))
        result = term if args == term.args else self.algebra.rebuild(term, args)
        if is_computed(result) and result not in self.live:
            result = self._as_twins(result, self._twins.find(result, self._path_of(term)))
        if result.args and result.in_before is None:
            result.in_before = term.in_before
        return result

    def _path_of(self, term: Term) -> Term:
        path = term.path or TRUE
        return self._results.get(path, TRUE) if self._is_foreign(path) else path

    def _as_twins(self, term: Term, twins: list[Twin]) -> Term:
        for unequal, twin in reversed(twins):
            term = self.choices.choose(unequal, term, twin)
        return term

    def _condition(self, condition: Term, path: Term) -> Term:
        if not self._is_foreign(condition):
            return condition
        choices = self.choices
        results = {TRUE: TRUE, FALSE: FALSE}
        for node in choices.nodes(condition):
            if node.kind == CHOICE:
                results[node] = choices.choose(
                    self._atom(node.args[0], path), results[node.args[1]], results[node.args[2]]
                )
        return results[condition]

    def _atom(self, atom: Term, path: Term) -> Term:
        if not self._is_foreign(atom):
            self._claimed.add(atom)
            return self.choices.truth(atom)
        found = self._conditions.get(atom)
        if found is None:
            found = self._conditions[atom] = self._matched(atom, path)
        return found

    def _matched(self, atom: Term, path: Term) -> Term:
        """AFTER may have one twin of it, or one on each of several paths."""
        choices = self.choices
        twins = self._twins.find(atom, path) or self._distant_twins(atom)
        self._claimed.update([twin for _, twin in twins])
        return self._as_twins(choices.truth(atom), [(unequal, choices.truth(twin)) for unequal, twin in twins])

    def _distant_twins(self, atom: Term) -> list[Twin]:
        """Those that are equal by more than their operands' being held in another way."""
        choices = self.choices
        twins: list[Twin] = []
        partial: list[Twin] = []
        for candidate in self._candidates(atom):
            unequal = self.differences.at_a_glance(atom, candidate)
            if unequal is FALSE:
                twins.insert(0, (unequal, candidate))
                break
            if unequal is not TRUE:
                is_twin = choices.both(unequal, candidate.path or TRUE) is FALSE
                (twins if is_twin else partial).append((unequal, candidate))
        return twins or partial[:1]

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
