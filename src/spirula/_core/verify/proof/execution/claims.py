"""What each access takes for granted: indices in bounds, a bound descriptor, alignment, and agreement on its index."""

from __future__ import annotations

from spirula._core.grammar import Decoration, Scope, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.rounding import FLOAT_OPERATIONS
from spirula._core.verify.proof.execution.state import State
from spirula._core.verify.proof.execution.trace import (
    ACCESSIBLE,
    AGREED,
    ALIGNED,
    DECORATED,
    IN_BOUNDS,
    MARKED_AFAR,
    MARKED_NEARBY,
    UNMARKED,
)
from spirula._core.verify.proof.execution.types import is_address
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.integers import upper_bound
from spirula._core.verify.proof.terms.memory import indices_of, is_pointer, region_of, root_of
from spirula._core.verify.proof.terms.shapes import CELL, Shape
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    CONSTANT,
    LANEWISE,
    OPERATION,
    PACK,
    READ,
    ROOT,
    ROUNDED,
    SEALED,
    SUM,
    Term,
)

_SAME_RESOURCE: Final = OpSet(op.SampledImage, op.Image, op.ImageTexelPointer)
_LEADS_TO_INDEX: Final = _SAME_RESOURCE.plus(op.Load, op.CopyObject, op.Bitcast, *ACCESS_CHAINS.opcodes)
_MARKED: Final = -1
_MAX_MARK_DISTANCE: Final = 12


@final
class Claims:
    def __init__(self, state: State) -> None:
        self.state = state
        self.table = state.table
        self.choices = state.choices
        self.composites = state.composites
        self.marked: set[Term] = set()  # what is NonUniform, or computed from that
        self._subjects: dict[Term, list[Term]] = {}

    def note_in_bounds(self, step: Term, condition: Term) -> None:
        """The promise of OpInBoundsAccessChain. Only in a buffer does it take away what a robust device would do."""
        state, whole = self.state, step.args[0]
        if region_of(step).is_descriptor and not is_sure_to_fit(step.args[1], pointee(whole), self.choices):
            what = state.values.leaf(op.InBoundsAccessChain, None)
            state.assume(state.claim(DECORATED, [what, step]), self.choices.both(state.path, condition))

    def note_access(self, pointer: Term, operand: Inst, condition: Term, alignment: int) -> None:
        if pointer.kind == ROOT and region_of(pointer).kind == CELL:
            return
        path = self.choices.both(self.state.path, condition)
        self._note_pointer(pointer, operand, path, is_marked=pointer in self.marked)
        natural = _natural_alignment(pointee(pointer))
        given = 1 if self.state.memory.may_be_unaligned else natural
        # Where a variable of the invocation lies is the compiler's choice.
        if (alignment or natural) > given and region_of(pointer).kind != CELL:
            self.state.assume(self.state.claim(ALIGNED, [pointer, self.table.index(alignment or natural)]), path)

    def note_use(self, term: Term, operand: Inst) -> list[Term]:
        """An instruction uses this pointer or handle. Returns the pointers to what it may reach."""
        state = self.state
        reached: list[Term] = []
        pending = [(term, state.path, False)]
        while pending:
            self.table.budget.spend(2)
            term, path, was_marked = pending.pop()
            is_marked = was_marked or term in self.marked
            if term.kind == CHOICE:
                cases = self.choices.cases(term, path)
                pending += [(leaf, self.choices.both(path, condition), is_marked) for condition, leaf in cases]
            elif is_pointer(term) or (term.kind == READ and term.args[0] is state.memory.start):
                reached.append(term if is_pointer(term) else term.args[1])
                self._note_pointer(reached[-1], operand, path, is_marked=is_marked)
            elif term.kind == OPERATION and term.head.opcode in _SAME_RESOURCE:
                resources = term.args if term.head.opcode == op.SampledImage else term.args[:1]
                pending += [(resource, path, is_marked) for resource in resources]
            else:
                reached.append(term)
                self._note_subject(state.claim(ACCESSIBLE, [term]), operand, path, is_marked=is_marked)
                if not is_address(operand.type):
                    self._note_subject(self.agreement(term, Scope.Subgroup), operand, path, is_marked=is_marked)
        return reached

    def _note_pointer(self, pointer: Term, operand: Inst, path: Term, *, is_marked: bool) -> None:
        subjects = self._subjects.get(pointer)
        if subjects is None:
            subjects = self._subjects[pointer] = self._subjects_of(pointer)
        for subject in subjects:
            self._note_subject(subject, operand, path, is_marked=is_marked)

    def _note_subject(self, subject: Term, operand: Inst, path: Term, *, is_marked: bool) -> None:
        if subject.head.opcode != AGREED:
            self.state.assume(subject, path)
            return
        marking = _marking(operand)
        if marking == UNMARKED and (is_marked or self.is_marked(subject.args[0])):
            marking = MARKED_AFAR
        if marking != _MARKED and subject.args[0] not in self.state.turns:
            self.state.assume(subject, path).marking = marking

    def _subjects_of(self, pointer: Term) -> list[Term]:
        state, region, whole = self.state, region_of(pointer), root_of(pointer)
        subjects: list[Term] = []
        if whole.args:
            subjects.append(state.claim(ACCESSIBLE, [pointer]))
            if region.storage != StorageClass.PhysicalStorageBuffer and region.storage != StorageClass.CrossWorkgroup:
                subjects.append(self.agreement(whole.args[0], Scope.Subgroup))
            return subjects
        descriptor = whole
        for depth, index in enumerate(indices_of(pointer)):
            shape = pointee(whole)
            is_choice = depth < region.descriptor_depth
            if index.kind != CONSTANT and (is_choice or region.storage == StorageClass.PushConstant):
                subjects.append(self.agreement(index, Scope.Subgroup))
            if not is_choice and not is_sure_to_fit(index, shape, self.choices):
                subjects.append(state.claim(IN_BOUNDS, [index, shape.length or whole]))
            whole = self.composites.step(whole, index)
            descriptor = whole if is_choice else descriptor
        if region.is_descriptor:
            subjects.append(state.claim(ACCESSIBLE, [descriptor]))
        return subjects

    def agreement(self, value: Term, scope: int) -> Term:
        return self.state.claim(AGREED, [value, self.table.index(scope)])

    def is_marked(self, term: Term) -> bool:
        if not self.marked or term in self.marked:
            return term in self.marked
        return any(each in self.marked for each in self._held_in(term))

    def mark(self, term: Term) -> None:
        """A path may settle a choice, so the mark goes to all that it holds."""
        self.marked.update([each for each in self._held_in(term) if each.kind != CONSTANT])

    def _held_in(self, term: Term) -> list[Term]:
        found = [term]
        for each in found:
            if each.kind == CHOICE:
                found += self.choices.leaves(each)
            elif each.kind == PACK or each.kind == ROUNDED or each.kind == SEALED:
                found += each.args
            self.table.budget.spend(1)
        return found

    def mark_through_loops(self) -> None:
        """Only now is it known what the loops carry. An index that is made of a marked one is marked from afar."""
        trace = self.state.trace
        carried = [each for loop in trace.loops for each in loop.carried] if self.marked else []
        sources = {each: self._sources_of([each.initial, each.next]) for each in carried}
        symbols = {each.symbol for each in carried if not self.marked.isdisjoint(sources[each])}
        count = 0
        while len(symbols) > count:
            count = len(symbols)
            self.table.budget.spend(len(carried))
            symbols.update([each.symbol for each in carried if not symbols.isdisjoint(sources[each])])
        for hazard in trace.hazards if symbols else []:
            if hazard.subject.head.opcode == AGREED and hazard.marking == UNMARKED:
                if not symbols.isdisjoint(self._sources_of(hazard.subject.args[:1])):
                    hazard.marking = MARKED_AFAR

    def _sources_of(self, terms: list[Term]) -> set[Term]:
        """These, and what integer arithmetic makes them of."""
        found = set(terms)
        pending = terms[:]
        for term in pending:
            is_arithmetic = term.kind == SUM or (term.kind == LANEWISE and term.head.opcode not in FLOAT_OPERATIONS)
            for each in term.args if is_arithmetic else self._held_in(term):
                if each not in found:
                    found.add(each)
                    pending.append(each)
        self.table.budget.spend(len(found))
        return found


def is_sure_to_fit(index: Term, whole: Shape, choices: Choices) -> bool:
    return all(0 <= upper_bound(each) < whole.count for each in choices.leaves(index))


def _natural_alignment(shape: Shape) -> int:
    """That of its first scalar, which an access has unless it states less."""
    while shape.parts:
        shape = shape.parts[0]
    return shape.width // 8


def _marking(operand: Inst) -> int:
    if operand.has_decoration(Decoration.NonUniform):
        return _MARKED
    nearby = [operand]
    for inst in nearby:
        if inst.has_decoration(Decoration.NonUniform):
            return MARKED_NEARBY
        if inst.op in _LEADS_TO_INDEX and len(nearby) < _MAX_MARK_DISTANCE:
            nearby += inst.args
    return UNMARKED
