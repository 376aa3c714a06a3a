"""Pointers, loads and stores, and what each access takes for granted.

A pointer is a ROOT with STEPs on it, or a choice between such, so it means the same whether or not SPIR-V allows it to
be stored, returned or chosen. Its type follows from its root.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, MemoryAccess, Scope, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.state import ASIDE, WORLD, State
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
from spirula._core.verify.proof.execution.values import is_address
from spirula._core.verify.proof.execution.variables import Roots, is_ordered_anywhere
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.integers import upper_bound
from spirula._core.verify.proof.terms.memory import indices_of, region_of, root_of
from spirula._core.verify.proof.terms.shapes import ANYWHERE, ARRAY, CELL, IGNORED, STRUCT, Region, Shape
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    CLOBBERS,
    CONSTANT,
    EVENT,
    OPERATION,
    ORDERED,
    PACK,
    READ,
    RELAXED,
    ROOT,
    STEP,
    TRUE,
    Head,
    Term,
)

_SAME_RESOURCE: Final = OpSet(op.SampledImage, op.Image, op.ImageTexelPointer)
_LEADS_TO_INDEX: Final = _SAME_RESOURCE.plus(op.Load, op.CopyObject, op.Bitcast, *ACCESS_CHAINS.opcodes)
# An unknown pointer into these could lead to a cell, or to a variable that is ignored.
_NEVER_UNKNOWN: Final = (
    StorageClass.Function, StorageClass.Private, StorageClass.Output, StorageClass.Generic, StorageClass.Workgroup
)  # fmt: skip
_HINTS: Final = MemoryAccess.Aligned | MemoryAccess.Nontemporal
_SYNCHRONIZING: Final = MemoryAccess.MakePointerAvailable | MemoryAccess.MakePointerVisible
_MARKED: Final = -1
_MAX_MARK_DISTANCE: Final = 12


def is_pointer(term: Term) -> bool:
    return term.kind == ROOT or term.kind == STEP


@final
class Operands:
    """The memory operands of an access."""

    def __init__(self, state: State, args: list[Inst]) -> None:
        self.mask = args[0].value & ~_HINTS if args else 0
        self.alignment = args[1].value if args and args[0].value & MemoryAccess.Aligned else 0
        self.details = state.values.spelling([each for each in args if not each.is_literal]) if self.mask else None

    @property
    def is_ordered(self) -> bool:
        return self.mask & ~MemoryAccess.NonPrivatePointer != 0


@final
class Accesses:
    def __init__(self, state: State, roots: Roots) -> None:
        self.state = state
        self.table = state.table
        self.choices = state.choices
        self.composites = state.composites
        self.precision = state.values.precision
        self.marked: set[Term] = set()  # what is NonUniform, or computed from that
        regions = {each: root.head.region for each, root in roots.of.items() if root.head.region is not None}
        self._has_ignored = any(region.kind == IGNORED for region in regions.values())
        self._unmarked_built_ins = [
            region
            for each, region in regions.items()
            if region.is_changing and not roots.subject.is_marked_enough(each)
        ]
        self.model = roots.subject.model
        # A pointer of which nothing is known may lead into any variable of its class.
        self._ordered_classes = [each.storage_class for each in roots.of if is_ordered_anywhere(each, state.values)]
        self._subjects: dict[Term, list[Term]] = {}
        self._plain = Operands(state, [])

    # Pointers

    def pointers(self, term: Term, of_type: Inst, data_type: Inst) -> list[tuple[Term, Term]]:
        """Each place that it may lead to, after its condition. `data_type` counts only if the place is unknown."""
        if is_pointer(term):
            return [(TRUE, term)]
        return [
            (condition, self._place(leaf, of_type, data_type))
            for condition, leaf in self.choices.cases(term, self.state.path)
        ]

    def _place(self, term: Term, of_type: Inst, data_type: Inst, traits: int = 0) -> Term:
        if is_pointer(term) or term.is_undefined:
            return term
        storage = of_type.storage_class
        if storage in _NEVER_UNKNOWN:
            raise GiveUpError("it isn't known which variable a pointer leads to")
        shape = self.state.values.shape(data_type)
        traits |= ORDERED if storage in self._ordered_classes else 0
        head = self.table.head(ROOT, 0, 0, traits, (storage, self.state.values.layout(data_type)))
        if head.region is None:
            head.shape, head.region = shape, Region(ANYWHERE, storage)
        return self.table.make(head, [term])

    def chain(self, inst: Inst, first_index: int) -> Term:
        """`first_index` is 2 if the chain first moves along an array."""
        state, base = self.state, inst.base
        indices = [state.values.as_index(state.operand(each), each.type) for each in inst.args[1:]]
        result: Term | None = None
        for condition, pointer in self.pointers(state.term(base), base.type, base.type.pointee):
            if not pointer.is_undefined:
                pointer = self._moved(pointer, indices[0], base.type) if first_index == 2 else pointer
                for index in indices[first_index - 1 :]:
                    if pointee(pointer).kind == STRUCT and index.kind != CONSTANT:
                        raise GiveUpError("a pointer is used with another type than its variable's")
                    pointer = self.composites.step(pointer, index)
                    if inst.op == op.InBoundsAccessChain:
                        self._note_in_bounds(pointer, condition)
            result = pointer if result is None else self.choices.choose(condition, pointer, result)
        assert result is not None
        return result

    def _moved(self, pointer: Term, distance: Term, of_type: Inst) -> Term:
        if distance.kind == CONSTANT and distance.value == 0:
            return pointer
        storage = of_type.storage_class
        if pointer.kind == STEP and pointee(pointer.args[0]).kind == ARRAY and storage in _NEVER_UNKNOWN:
            return self.composites.step(pointer.args[0], self.composites.integers.add(32, pointer.args[1], distance, 1))
        if region_of(pointer).kind == CELL:
            raise GiveUpError("a pointer is moved out of its variable")
        address = self.state.claim(op.PtrAccessChain, [pointer, distance, self.state.values.layout(of_type)])
        return self._place(address, of_type, of_type.pointee, pointer.head.traits & (ORDERED | RELAXED))

    def relaxed(self, term: Term) -> Term:
        """The pointer that a relaxed parameter or access chain makes of this one."""
        leaves = self.choices.leaves(term)
        return self.choices.replaced(term, {leaf: self._relaxed_place(leaf) for leaf in leaves})

    def _relaxed_place(self, pointer: Term) -> Term:
        if pointer.head.traits & RELAXED or pointer.is_undefined:
            return pointer
        if is_pointer(pointer) and region_of(pointer).storage == StorageClass.UniformConstant:
            return pointer
        if not is_pointer(pointer) or region_of(pointer).kind != CELL:
            if self.state.is_after:
                raise GiveUpError("a pointer has less precision than what it leads to")
            return pointer
        root = root_of(pointer).head
        head = self.table.head(ROOT, root.opcode, 0, root.traits | RELAXED, root.details)
        head.shape, head.region = root.shape, root.region
        place = self.table.make(head, [])
        for index in indices_of(pointer):
            place = self.composites.step(place, index)
        return place

    def address(self, term: Term, of_type: Inst) -> Term:
        """The number that a pointer is, so that it can be given another type."""
        if not is_address(of_type) and of_type.storage_class in _NEVER_UNKNOWN:
            raise GiveUpError("a pointer to a variable is reinterpreted")
        numbers = {
            leaf: self.state.claim(op.ConvertPtrToU, [leaf]) if is_pointer(leaf) else leaf
            for leaf in self.choices.leaves(term)
        }
        return self.choices.replaced(term, numbers)

    # Loads and stores

    def operands(self, args: list[Inst]) -> Operands:
        return Operands(self.state, args) if args else self._plain

    def load(self, source: Inst, data_type: Inst, operands: Operands) -> Term:
        state = self.state
        term = state.term(source)
        if is_pointer(term):
            return self._load(term, source, TRUE, operands)
        result: Term | None = None
        for condition, pointer in self.pointers(term, source.type, data_type):
            value = self._load(pointer, source, condition, operands) if is_pointer(pointer) else self._lost(condition)
            value = self.composites.expanded(value, state.values.shape(data_type))
            result = value if result is None else self.composites.select(condition, value, result)
        assert result is not None
        return result

    def _lost(self, condition: Term) -> Term:
        """An access through an undefined pointer. No hazard of the other module can match this one."""
        path = self.choices.both(self.state.path, condition)
        self.state.assume(self.state.claim(ACCESSIBLE, [self.table.unknown()]), path)
        return self.table.undefined()

    def _load(self, pointer: Term, source: Inst, condition: Term, operands: Operands) -> Term:
        state, region = self.state, region_of(pointer)
        if region.storage == StorageClass.UniformConstant and not _holds_data(pointee(pointer)):
            return state.memory.read(state.memory.start, pointer, None)  # The access is where the handle is used.
        self._note_access(pointer, source, condition, operands)
        if region.kind == CELL:
            value = self.read_cell(pointer)
            if pointer.head.traits & ORDERED or operands.mask & MemoryAccess.Volatile:
                self._event(op.Load, 0, None, [value], condition)
            return value
        if region.kind == IGNORED:
            is_plain = not _is_ordered(pointer, operands)
            return state.memory.read(state.cells[ASIDE] if is_plain else self.table.unknown(), pointer, None)
        if region.is_changing:
            if region in self._unmarked_built_ins and not operands.mask & MemoryAccess.Volatile:
                state.trace.missing_volatile = state.inst
            return state.memory.read(state.cells[WORLD], pointer, None)
        if not _is_ordered(pointer, operands):
            return self._as_loaded(state.memory.read(state.cells[WORLD], pointer, operands.details), pointer)
        traits = CLOBBERS if operands.mask & _SYNCHRONIZING else 0
        event = self._event(op.Load, traits, (operands.mask, operands.details), [pointer], condition)
        return self._as_loaded(self.composites.expanded(state.claim(op.Load, [event]), pointee(pointer)), pointer)

    def store(self, target: Inst, data_type: Inst, value: Term, operands: Operands) -> None:
        for condition, pointer in self.pointers(self.state.term(target), target.type, data_type):
            if is_pointer(pointer):
                self._note_access(pointer, target, condition, operands)
                self._store(pointer, value, condition, operands)
            else:
                self._lost(condition)

    def _store(self, pointer: Term, value: Term, condition: Term, operands: Operands) -> None:
        region = region_of(pointer)
        value = self.precision.stored(value, pointee(pointer), pointer.head.traits)
        if region.kind == CELL:
            if pointer.head.traits & ORDERED or operands.mask & MemoryAccess.Volatile:
                self._event(op.Store, 0, None, [value], condition)
            self.write_cell(pointer, value, condition)
        elif region.storage == StorageClass.UniformConstant:
            raise GiveUpError("a descriptor is assigned to")
        elif region.kind == IGNORED:
            cells = self.state.cells
            written = self.state.memory.write(cells[ASIDE], pointer, value, 0, None)
            cells[ASIDE] = self.choices.choose(condition, written, cells[ASIDE])
        elif operands.mask & _SYNCHRONIZING:
            self._event(op.Store, CLOBBERS, (operands.mask, operands.details), [pointer, value], condition)
        else:
            traits = ORDERED if _is_ordered(pointer, operands) else 0
            self.write(pointer, value, condition, traits, (operands.mask, operands.details))

    def write(self, pointer: Term, value: Term, condition: Term, traits: int, details: object) -> None:
        state = self.state
        world = state.memory.write(state.cells[WORLD], pointer, value, traits, details)
        state.credit(world)
        state.trace.writes.append(pointer)
        state.cells[WORLD] = self.choices.choose(condition, world, state.cells[WORLD])

    def read_cell(self, pointer: Term) -> Term:
        whole = self.state.cell(region_of(pointer).cell)
        if pointer.kind == ROOT:
            value = self.composites.expanded(whole, pointee(pointer))
        else:
            value = self.composites.extract(whole, pointee(root_of(pointer)), indices_of(pointer))
        return self._as_loaded(value, pointer)

    def _as_loaded(self, value: Term, pointer: Term) -> Term:
        traits = pointer.head.traits
        return self.precision.held(value, pointee(pointer), traits) if traits & RELAXED else value

    def write_cell(self, pointer: Term, value: Term, condition: Term) -> None:
        state, cell = self.state, region_of(pointer).cell
        if region_of(pointer).is_constant:
            raise GiveUpError("a variable that is NonWritable is written")
        if pointer.kind != ROOT:
            value = self.composites.insert(state.cell(cell), pointee(root_of(pointer)), indices_of(pointer), value)
        state.cells[cell] = value if condition is TRUE else self.composites.select(condition, value, state.cell(cell))

    def _event(self, opcode: int, traits: int, details: object, args: list[Term], condition: Term) -> Term:
        world = self.state.cells[WORLD]
        event = self.add_event(self.table.head(EVENT, opcode, 0, traits, details), args)
        self.state.cells[WORLD] = self.choices.choose(condition, event, world)
        return event

    def add_event(self, head: Head, args: list[Term]) -> Term:
        state = self.state
        event = state.cells[WORLD] = self.table.make(head, [state.cells[WORLD], *args])
        state.credit(event)
        if head.traits & CLOBBERS:
            state.trace.writes.append(event)
            state.cells[ASIDE] = self.table.unknown() if self._has_ignored else state.cells[ASIDE]
        return event

    # Hazards

    def _note_in_bounds(self, step: Term, condition: Term) -> None:
        """The promise of OpInBoundsAccessChain. Only in a buffer does it take away what a robust device would do."""
        state, whole = self.state, step.args[0]
        if region_of(step).is_descriptor and not is_sure_to_fit(step.args[1], pointee(whole), self.choices):
            what = state.values.leaf(op.InBoundsAccessChain, None)
            state.assume(state.claim(DECORATED, [what, step]), self.choices.both(state.path, condition))

    def _note_access(self, pointer: Term, operand: Inst, condition: Term, operands: Operands) -> None:
        if pointer.kind == ROOT and region_of(pointer).kind == CELL:
            return
        path = self.choices.both(self.state.path, condition)
        self._note_pointer(pointer, operand, path, is_marked=pointer in self.marked)
        if operands.alignment:
            self.state.assume(self.state.claim(ALIGNED, [pointer, self.table.index(operands.alignment)]), path)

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
        parts = term.args if term.kind == PACK else self.choices.leaves(term)
        return any(part in self.marked for part in parts)

    def mark(self, term: Term) -> None:
        for part in term.args if term.kind == PACK else [term]:
            if part.kind != CONSTANT:
                self.marked.add(part)


def is_sure_to_fit(index: Term, whole: Shape, choices: Choices) -> bool:
    return all(0 <= upper_bound(each) < whole.count for each in choices.leaves(index))


def _holds_data(shape: Shape) -> bool:
    while shape.kind == ARRAY:
        shape = shape.parts[0]
    return shape.width > 0 or len(shape.parts) > 0


def _is_ordered(pointer: Term, operands: Operands) -> bool:
    return pointer.head.traits & ORDERED != 0 or pointee(pointer).is_ordered or operands.is_ordered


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
