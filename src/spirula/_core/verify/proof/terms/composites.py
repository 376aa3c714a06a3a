"""Taking composites apart and putting them together.

Vectors, matrices and structs are always a PACK of their parts, so the instructions that only move parts leave no trace.
An array may also be opaque: what a run-time index has updated, or what was read whole from memory.
Every index has 32 bits.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.integers import Integers, are_distinct
from spirula._core.verify.proof.terms.lookups import Lookup
from spirula._core.verify.proof.terms.shapes import ARRAY, ATOM, MAX_SPREAD, VECTOR, Shape
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    CONSTANT,
    FALSE,
    ID_BITS,
    OPERATION,
    ORDERED,
    PACK,
    PART,
    READ,
    RELAXED,
    ROOT,
    SEALED,
    STEP,
    SUM,
    TRUE,
    UPDATE,
    Term,
)

_MAX_TAGS: Final = 4
_MAX_OPEN_SIZE: Final = 30
REPEATED: Final = op.CompositeConstructReplicateEXT  # an array whose elements are all its operand


def _is_tag(term: Term) -> bool:
    """Pointers, and the constants that a legalizer puts in their place, must stay choices that can be followed."""
    while term.kind == CHOICE:
        term = term.args[1]
    return term.kind == CONSTANT or term.kind == ROOT or term.kind == STEP


def pointee(pointer: Term) -> Shape:
    shape = pointer.head.shape
    assert shape is not None
    return shape


@final
class Composites(Lookup):
    def __init__(self, choices: Choices, integers: Integers) -> None:
        super().__init__(choices.table)
        self.choices = choices
        self.integers = integers
        self._steps: dict[int, Term] = {}
        self._origins: dict[Term, Term] = {}
        self._part_head = self.table.plain(PART, 0, 0)

    def pack(self, parts: list[Term]) -> Term:
        return self.table.make(self.table.pack_head, parts)

    def repeated(self, element: Term, shape: Shape) -> Term:
        if shape.count >= 0 and shape.scalars <= MAX_SPREAD:
            return self.pack([element] * shape.count)
        return self.table.make(self.table.plain(OPERATION, REPEATED, 0), [element])

    def expanded(self, term: Term, shape: Shape) -> Term:
        """The value in the form that its shape calls for."""
        if shape.kind == ATOM:
            return self.choices.truth(term) if shape.opcode == op.TypeBool else term
        if term.kind == PACK or shape.kind == ARRAY:
            return term
        return self.pack(self.spread(term, shape))

    def spread(self, term: Term, shape: Shape) -> list[Term]:
        if term.kind == PACK:
            return term.args[:]
        return [self.expanded(self.at(term, index), shape.part(index)) for index in range(shape.count)]

    def select(self, condition: Term, yes: Term, no: Term) -> Term:
        if yes is no or condition is TRUE:
            return yes
        if condition is FALSE:
            return no
        if (yes.kind == PACK or yes.is_undefined) and (no.kind == PACK or no.is_undefined):
            count = max(len(yes.args) if yes.kind == PACK else 0, len(no.args) if no.kind == PACK else 0)
            if count:
                return self.pack([self.select(condition, self.at(yes, n), self.at(no, n)) for n in range(count)])
        if yes.is_bool or no.is_bool:
            yes, no = self.choices.truth(yes), self.choices.truth(no)
        return self.choices.choose(condition, yes, no)

    def joined(self, condition: Term, yes: Term, no: Term) -> Term:
        """As `select`. Two large choices above the condition's atoms would multiply, so they are sealed."""
        if yes is no or condition.kind != CHOICE:
            return self.select(condition, yes, no)
        if yes.kind == PACK and no.kind == PACK:
            return self.pack([self.joined(condition, part, no.args[n]) for n, part in enumerate(yes.args)])
        if (yes.kind == SUM and no.is_flag) or (no.kind == SUM and yes.is_flag):
            # What `if (p) count++` leaves is a flag again, so a test of it is a matter of the conditions.
            yes, no = self.integers.as_flag(yes), self.integers.as_flag(no)
        if min(yes.size, no.size) > _MAX_OPEN_SIZE and not (yes.is_flag and no.is_flag):
            if min(yes.rank.level, no.rank.level) > condition.lowest.level:
                head = self.table.plain(SEALED, 0, 0)
                yes, no = self.table.make(head, [yes]), self.table.make(head, [no])
        return self.select(condition, yes, no)

    def step(self, pointer: Term, index: Term) -> Term:
        """A pointer to a part of what a ROOT or a STEP points to."""
        key = pointer.id << ID_BITS | index.id
        found = self._steps.get(key)
        if found is None:
            whole, region = pointee(pointer), pointer.head.region
            traits = pointer.head.traits & (ORDERED | RELAXED) | whole.traits_of(index.value)
            shape = whole.part(index.value)
            head = self.table.head(STEP, 0, 0, traits, (region, shape))
            head.shape, head.region = shape, region
            found = self._steps[key] = self.table.make(head, [pointer, index])
        return found

    def at(self, whole: Term, number: int) -> Term:
        return whole.args[number] if whole.kind == PACK else self.part(whole, self.table.index(number))

    def part(self, whole: Term, index: Term) -> Term:
        if whole.kind == PACK and index.kind == CONSTANT and index.value < len(whole.args):
            return whole.args[index.value]
        return self.look_up(whole, index)

    def answer_or_later(self, whole: Term, index: Term, pending: list[Term], /) -> Term | None:
        kind = whole.kind
        if kind == PACK:
            if index.kind != CONSTANT:
                return self._element(whole, index)
            return whole.args[index.value] if index.value < len(whole.args) else self.table.undefined()
        if kind == READ:
            return self.table.make(whole.head, [whole.args[0], self.step(whole.args[1], index)])
        if kind == OPERATION and whole.head.opcode == REPEATED:
            return whole.args[0]
        if kind == UPDATE and whole.args[1] is index:
            return whole.args[2]
        if kind == UPDATE and are_distinct(whole.args[1], index):
            return self.known_or_later(whole.args[0], index, pending)
        if kind == PART and index.kind == CONSTANT and self._keeps_member(whole.args[0], index):
            return self.known_or_later(self.part(whole.args[0].args[0], whole.args[1]), index, pending)
        if kind == CHOICE and index.kind == CONSTANT:
            yes = self.known_or_later(whole.args[1], index, pending)
            no = None if yes is None else self.known_or_later(whole.args[2], index, pending)
            return None if yes is None or no is None else self.select(self.choices.like(whole, TRUE, FALSE), yes, no)
        return self.table.make(self._part_head, [whole, index])

    def _keeps_member(self, array: Term, member: Term) -> bool:
        """Whether it is an update that gives its element's member the value that it had."""
        if array.kind != UPDATE or array.args[2].kind != PACK or member.value >= len(array.args[2].args):
            return False
        element = self.known(array.args[0], array.args[1])
        kept = None if element is None else self.known(element, member)
        return self.origin(array.args[2].args[member.value]) is kept

    def _element(self, array: Term, index: Term) -> Term:
        """At a run-time index. Each scalar is picked from its own column, so that it doesn't depend on the others."""
        elements = array.args
        self.table.budget.spend(len(elements))
        first = elements[0]
        if all(element is first for element in elements):
            return first
        origin = self.origin(array)
        if origin is not array:
            return self.part(origin, index)
        if len(elements) <= _MAX_TAGS and all(_is_tag(element) for element in elements):
            result = elements[-1]
            for number in range(len(elements) - 1):
                result = self.select(self.integers.equals(index, number), elements[number], result)
            return result
        if not any(element.kind == PACK for element in elements):
            return self.table.make(self._part_head, [array, index])
        count = max([len(element.args) for element in elements if element.kind == PACK])
        return self.pack([self.part(self.pack([self.at(each, n) for each in elements]), index) for n in range(count)])

    def origin(self, term: Term) -> Term:
        """The opaque value whose first parts a PACK repeats, or else the term itself."""
        if term.kind != PACK or not term.args:
            return term
        found = self._origins.get(term)
        if found is None:
            found = self._origins[term] = self._common_whole(term)
        return found

    def _common_whole(self, pack: Term) -> Term:
        first = self.origin(pack.args[0])
        if first.kind == PART and first.args[0].kind != PACK:
            whole = first.args[0]
        elif first.kind == READ and first.args[1].kind == STEP:
            whole = self.table.make(first.head, [first.args[0], first.args[1].args[0]])
            if 0 <= pointee(whole.args[1]).count < len(pack.args):
                return pack
        else:
            return pack
        for number, part in enumerate(pack.args):
            if self.origin(part) is not self.at(whole, number):
                return pack
        return whole

    def extract(self, whole: Term, shape: Shape, indices: list[Term]) -> Term:
        for index in indices:
            whole, shape = self.part(whole, index), shape.part(index.value)
        return self.expanded(whole, shape)

    def insert(self, whole: Term, shape: Shape, indices: list[Term], value: Term) -> Term:
        if not indices:
            return value
        index, rest = indices[0], indices[1:]
        inner = shape.part(index.value)
        is_spread = shape.kind != ARRAY or whole.kind == PACK or shape.scalars <= MAX_SPREAD
        if index.kind == CONSTANT and index.value < shape.count and is_spread:
            parts = self.spread(whole, shape)
            parts[index.value] = self.insert(parts[index.value], inner, rest, value)
            return self.pack(parts)
        if rest:
            value = self.insert(self.part(whole, index), inner, rest, value)
        if shape.kind == VECTOR and index.kind != CONSTANT:
            parts = self.spread(whole, shape)
            hits = [self.integers.equals(index, number) for number in range(shape.count)]
            return self.pack([self.select(hits[number], value, parts[number]) for number in range(shape.count)])
        if whole.kind == UPDATE and whole.args[1] is index:
            whole = whole.args[0]
        updated = self.table.make(self.table.plain(UPDATE, 0, 0), [self.origin(whole), index, value])
        return self.expanded(updated, shape)
