"""Pointers, loads and stores.

A pointer is a ROOT with STEPs on it, or a choice between such, so it means the same whether or not SPIR-V allows it to
be stored, returned or chosen. Its type follows from its root.
"""

from __future__ import annotations

from spirula._core.grammar import MemoryAccess, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.nodes import Inst
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.claims import Claims
from spirula._core.verify.proof.execution.invariance import Invariance
from spirula._core.verify.proof.execution.state import ASIDE, WORLD, State
from spirula._core.verify.proof.execution.trace import (
    ACCESSIBLE,
)
from spirula._core.verify.proof.execution.types import is_address
from spirula._core.verify.proof.execution.variables import Roots, is_ordered_anywhere
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.memory import indices_of, is_pointer, region_of, root_of
from spirula._core.verify.proof.terms.shapes import ANYWHERE, ARRAY, CELL, IGNORED, STRUCT, Region, Shape
from spirula._core.verify.proof.terms.table import (
    CLOBBERS,
    CONSTANT,
    EVENT,
    ORDERED,
    RELAXED,
    ROOT,
    STEP,
    TRUE,
    Head,
    Term,
)

# An unknown pointer into these could lead to a cell, or to a variable that is ignored.
_NEVER_UNKNOWN: Final = (
    StorageClass.Function, StorageClass.Private, StorageClass.Output, StorageClass.Generic, StorageClass.Workgroup
)  # fmt: skip
_HINTS: Final = MemoryAccess.Aligned | MemoryAccess.Nontemporal
_SYNCHRONIZING: Final = MemoryAccess.MakePointerAvailable | MemoryAccess.MakePointerVisible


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
        self.claims = Claims(state)
        regions = {each: root.head.region for each, root in roots.of.items() if root.head.region is not None}
        self._has_ignored = any(region.kind == IGNORED for region in regions.values())
        self._unmarked_built_ins = [
            region
            for each, region in regions.items()
            if region.is_changing and not roots.subject.is_marked_enough(each)
        ]
        self._shares_queries = is_from_hlsl(roots.subject.module)
        self.model = roots.subject.model
        # A pointer of which nothing is known may lead into any variable of its class.
        self._ordered_classes = [each.storage_class for each in roots.of if is_ordered_anywhere(each, state.values)]
        self._plain = Operands(state, [])
        self.invariance = Invariance(state, roots)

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
                        self.claims.note_in_bounds(pointer, condition)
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
        if self._shares_queries and state.values.shape(data_type).has_query:
            raise GiveUpError("a ray query is copied, which in HLSL gives it a second name")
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
        """An access through an undefined pointer, which in AFTER only such an access of BEFORE can cover."""
        path = self.choices.both(self.state.path, condition)
        self.state.assume(self.state.claim(ACCESSIBLE, [self.table.undefined()]), path)
        return self.table.undefined()

    def _load(self, pointer: Term, source: Inst, condition: Term, operands: Operands) -> Term:
        state, region = self.state, region_of(pointer)
        if region.storage == StorageClass.UniformConstant and not _holds_data(pointee(pointer)):
            return state.memory.read(state.memory.start, pointer, None)  # The access is where the handle is used.
        self.claims.note_access(pointer, source, condition, operands.alignment)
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
                self.claims.note_access(pointer, target, condition, operands.alignment)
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
        self.invariance.note_store(pointer, value, condition)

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
        self.invariance.note_event()
        if head.traits & CLOBBERS:
            state.trace.writes.append(event)
            state.cells[ASIDE] = self.table.unknown() if self._has_ignored else state.cells[ASIDE]
        return event


def _holds_data(shape: Shape) -> bool:
    while shape.kind == ARRAY:
        shape = shape.parts[0]
    return shape.width > 0 or len(shape.parts) > 0


def _is_ordered(pointer: Term, operands: Operands) -> bool:
    return pointer.head.traits & ORDERED != 0 or pointee(pointer).is_ordered or operands.is_ordered
