"""The sign of a float, which is kept outside products, quotients and rounding."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.semantics.floats import sign_bit
from spirula._core.verify.proof.terms.integers import is_operation
from spirula._core.verify.proof.terms.table import CONSTANT, LANEWISE, Table, Term


def is_negation(term: Term) -> bool:
    """One that a float mode or NoContraction keeps in place isn't."""
    return is_operation(term, op.FNegate) and term.head.traits == 0


def is_negative(term: Term, width: int) -> bool:
    return term.value >= sign_bit(width) if term.kind == CONSTANT else is_negation(term)


def negated(table: Table, width: int, term: Term) -> Term:
    if term.kind == CONSTANT:
        return table.constant(width, term.value ^ sign_bit(width))
    return term.args[0] if is_negation(term) else table.make(table.plain(LANEWISE, op.FNegate, width), [term])
