"""RelaxedPrecision. Each place where a value may lose bits is a term, so one use can be relaxed and another not.

    mediump float v = x;  a = v * y + x;            is     ROUNDED(x) * y + x
    mediump float v = x;  mediump float b = v * y;  is     x * y, with a RELAXED head
    mediump int i = j;    mediump int k = i + 1;    is     ROUNDED(j + 1), with a RELAXED head

An operation that is relaxed may round its operands itself, so it absorbs their rounding. For sums and bitwise
operations, that is the same as rounding the result.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.semantics.floats import from_float, to_float
from spirula._core.semantics.rounding import component_type
from spirula._core.semantics.values import signed
from spirula._core.verify.proof.terms.composites import Composites, pointee
from spirula._core.verify.proof.terms.integers import upper_bound
from spirula._core.verify.proof.terms.shapes import ARRAY, ATOM, Shape
from spirula._core.verify.proof.terms.signs import is_negation, negated
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    CONSTANT,
    LANEWISE,
    OPERATION,
    PACK,
    PART,
    READ,
    RELAXED,
    ROUNDED,
    Head,
    Term,
)

_SMALL: Final = 1 << 15
_FLOAT_RANGE: Final = 16384.0


@final
class Precision:
    """BEFORE need never round. While `is_sparing`, it leaves out the kinds and constants that AFTER didn't round."""

    def __init__(self, composites: Composites) -> None:
        self.table = composites.table
        self.composites = composites
        self.is_sparing = False
        self.of_floats = self.head(op.TypeFloat, 0)
        self._of_arrays = self.head(op.TypeArray, 0)
        self._wanted: set[object] = set()
        self._rounded: dict[tuple[Term, Head], Term] = {}
        self._exact: dict[tuple[Term, int], Term] = {}

    def head(self, opcode: int, traits: int) -> Head:
        """The opcode is TypeFloat, or the conversion that widens an integer again."""
        return self.table.head(ROUNDED, opcode, 32, traits, None)

    def stop_sparing(self) -> None:
        self.is_sparing = False
        self._rounded.clear()

    def held(self, value: Term, shape: Shape, traits: int) -> Term:
        """As a variable or a result of this shape holds it. Without RELAXED in `traits`, only members count."""
        if (traits & RELAXED == 0 and not shape.has_relaxed) or value.is_undefined:
            return value
        if shape.kind == ATOM:
            return self.rounded(value, self.head(shape.rounding, 0)) if shape.rounding else value
        if shape.kind == ARRAY and value.kind != PACK:
            return self.rounded(value, self._of_arrays)
        return self._parts_held(value, shape, traits)

    def stored(self, value: Term, shape: Shape, traits: int) -> Term:
        """The same, except for the arrays that are kept whole. Their elements are rounded as they are read."""
        if shape.kind == ATOM:
            return self.held(value, shape, traits)
        if value.kind != PACK or (traits & RELAXED == 0 and not shape.has_relaxed):
            return value
        parts = [self.stored(part, shape.part(n), traits | shape.traits_of(n)) for n, part in enumerate(value.args)]
        return self.composites.pack(parts)

    def extracted(self, part: Term, whole: Shape, indices: list[Term]) -> Term:
        """A struct's member is rounded as it leaves the struct, and not as it enters."""
        if not whole.has_relaxed:
            return part
        traits = 0
        for index in indices:
            traits |= whole.traits_of(index.value)
            whole = whole.part(index.value)
        return self.held(part, whole, traits) if traits & RELAXED else part

    def _parts_held(self, value: Term, shape: Shape, traits: int) -> Term:
        parts = self.composites.spread(value, shape)
        return self.composites.pack(
            [self.held(part, shape.part(n), traits | shape.traits_of(n)) for n, part in enumerate(parts)]
        )

    def rounded(self, term: Term, head: Head) -> Term:
        if self.is_sparing and head.family not in self._wanted:
            return term
        if term.kind != CHOICE:
            return self._rounded_leaf(term, head)
        found = self._rounded.get((term, head))
        if found is None:
            choices = self.composites.choices
            found = choices.replaced(term, {leaf: self._rounded_leaf(leaf, head) for leaf in choices.leaves(term)})
            self._rounded[term, head] = self._rounded[found, head] = found
        return found

    def _rounded_leaf(self, term: Term, head: Head) -> Term:
        if term.is_undefined or _fits(term, head):
            return term
        if head is self.of_floats and is_negation(term):
            return negated(self.table, 32, self.rounded(term.args[0], head))
        if term.kind == ROUNDED and term.head.family == head.family:
            return term if term.head.traits >= head.traits else self.table.make(head, term.args)
        return self.blurred(term, head)

    def blurred(self, term: Term, head: Head) -> Term:
        """Rounded even if it fits."""
        if term.kind == CONSTANT or head is self._of_arrays:
            if self.is_sparing and term not in self._wanted:
                return term
            self._wanted.add(term)
        self._wanted.add(head.family)
        return self.table.make(head, [term])

    def exact(self, term: Term, of_type: int) -> Term:
        """Without the rounding of its components. The type is TypeFloat or TypeInt."""
        if term.kind == ROUNDED:
            is_same_type = (term.head is self.of_floats) == (of_type == op.TypeFloat)
            return term.args[0] if is_same_type else term
        if of_type == op.TypeFloat and is_negation(term) and term.args[0].head is self.of_floats:
            return negated(self.table, 32, term.args[0].args[0])
        if term.kind == PACK:
            return self.composites.pack([self.exact(part, of_type) for part in term.args])
        if term.kind != CHOICE or not self._wanted:
            return term
        found = self._exact.get((term, of_type))
        if found is None:
            choices = self.composites.choices
            found = choices.replaced(term, {leaf: self.exact(leaf, of_type) for leaf in choices.leaves(term)})
            self._exact[term, of_type] = found
        return found

    def unrounded(self, term: Term) -> Term:
        return self.exact(self.exact(term, op.TypeInt), op.TypeFloat)

    def absorbed(self, head: Head, args: list[Term]) -> list[Term]:
        """The operands of a relaxed float operation."""
        return [self.exact(arg, component_type(head.example.args[n].type).op) for n, arg in enumerate(args)]

    def stays_open(self, head: Head, args: list[Term]) -> bool:
        """Whether a relaxed operation on constants stays unfolded. Only a float result can carry their rounding."""
        if component_type(head.example.type).op == op.TypeFloat or self.all_fit(head, args):
            return False
        key = head.family, frozenset(args)
        if not self.is_sparing:
            self._wanted.add(key)
        return key in self._wanted

    def all_fit(self, head: Head, args: list[Term]) -> bool:
        """Whether a relaxed float operation gets these constants as they are."""
        for number, arg in enumerate(args):
            is_float = component_type(head.example.args[number].type).op == op.TypeFloat
            if not _fits(arg, self.of_floats if is_float else self.head(op.SConvert, 0)):
                return False
        return True


def is_relaxed_float(term: Term) -> bool:
    """Whether it is the result of a relaxed operation, or a component of one."""
    while term.kind == PART:
        term = term.args[0]
    if term.head.traits & RELAXED == 0 or (term.kind != LANEWISE and term.kind != OPERATION):
        return False
    return component_type(term.head.example.type).op == op.TypeFloat


def _fits(term: Term, head: Head) -> bool:
    """Whether it has no precision to lose."""
    opcode = head.opcode
    if term.kind == PACK:
        return all(_fits(part, head) for part in term.args)
    if term.kind == READ and head.traits == 0 and term.args[1].head.traits & RELAXED:
        return opcode == op.TypeArray or pointee(term.args[1]).rounding == opcode
    if opcode == op.TypeFloat:
        return _is_half(term.value) if term.kind == CONSTANT else is_relaxed_float(term)
    if term.kind == CONSTANT and opcode == op.SConvert:
        return -_SMALL <= signed(term.value, 32) < _SMALL
    return 0 <= upper_bound(term) < (2 * _SMALL if opcode == op.UConvert else _SMALL)


def _is_half(bits: int) -> bool:
    number = abs(to_float(bits, 32))
    is_in_range = 1.0 / _FLOAT_RANGE <= number < _FLOAT_RANGE
    return number == 0.0 or (is_in_range and to_float(from_float(number, 16), 16) == number)
