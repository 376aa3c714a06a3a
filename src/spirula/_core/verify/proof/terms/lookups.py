"""Looking for something back along a chain of terms, which may be far longer than the stack is deep."""

from __future__ import annotations

from spirula._core.verify.proof.terms.table import ID_BITS, Table, Term


class Lookup:
    """Finds what a term has at a key, such as an array's element at an index. Every answer is kept."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._answers: dict[int, Term] = {}

    def answer_or_later(self, term: Term, key: Term, pending: list[Term], /) -> Term | None:
        """None if `known_or_later` gave None. It is then asked again."""
        raise NotImplementedError

    def look_up(self, root: Term, key: Term) -> Term:
        pending = [root]
        while True:
            self.table.budget.spend(2)
            term = pending[-1]
            found = self.known(term, key) or self.answer_or_later(term, key, pending)
            if found is not None:
                self._answers[term.id << ID_BITS | key.id] = found
                pending.pop()
                if not pending:
                    return found

    def known(self, term: Term, key: Term) -> Term | None:
        return self._answers.get(term.id << ID_BITS | key.id)

    def known_or_later(self, term: Term, key: Term, pending: list[Term]) -> Term | None:
        found = self.known(term, key)
        if found is None:
            pending.append(term)
        return found
