"""What a reference can point to: a root, and a path into it whose array indices are left open."""

from __future__ import annotations

from spirula._core.analysis.descriptors import non_uniform_capability
from spirula._core.errors import InputError
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.trace.carriers import ANY_ELEMENT, CarrierTypes, is_aggregate, is_untyped
from spirula._core.legalize.types.sizes import check_part_count
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES

# Kinds of root.
GLOBAL: Final = 0  # a module-scope variable, which any function can name
NULL: Final = 1
FORGED: Final = 2  # a pointer that comes from no variable, such as one made from an integer
ADDRESSED: Final = 3  # the acceleration structures that are made from device addresses
HEAP: Final = 4  # the buffers of one type that come from one place in a descriptor heap
LOCAL: Final = 5
VALUE: Final = 6  # a reference that is legal as it stands: a parameter of an export, a variable pointer
STAND_IN: Final = 7  # in a clone, whichever local or value the caller passes

# Steps other than a constant index.
INDEXED: Final = ANY_ELEMENT
TEXEL: Final = -2
VIEW: Final = -3  # the same address, read as another type

_ELEMENT_TYPES: Final = [op.TypeVector, op.TypeMatrix, op.TypeCooperativeMatrixKHR, op.TypeCooperativeMatrixNV]
_TAG_LIMIT: Final = 1 << 32


@final
class Root:
    """`type` is that of a pointer to it or, for a handle that is only a value, of the handle.

    A foreign root belongs to code that we can't see, so it can be neither retyped nor moved. `slot` is where in a heap
    a buffer's descriptor is.
    """

    def __init__(self, kind: int, value: Inst, of_type: Inst, cells: int, *, is_foreign: bool) -> None:
        self.kind = kind
        self.value = value
        self.type = of_type
        self.is_foreign = is_foreign
        self.cells = cells  # not 0 for a holder
        self.storage_class = of_type.storage_class if of_type.is_pointer else -1
        self.slot: TracedPlace | None = None

    @property
    def is_real(self) -> bool:
        return self.kind != NULL and self.kind != FORGED

    @property
    def is_passed(self) -> bool:
        """Whether another function can only reach it through a parameter."""
        return self.kind >= LOCAL


@final
class TracedPlace:
    """`type` is what is really there, whatever a pointer's type claims. `slots` counts the run-time indices.

    `site` keeps apart run-time indices that must not be merged. It is the instruction of a `TEXEL` step, and the type
    of a `VIEW`. `has_descriptor_index` also counts an index into push constants, which must be uniform too.
    `uniform_steps` are those of these run-time indices for which the module lacks non-uniform indexing.
    """

    def __init__(
        self, number: int, root: Root, parent: TracedPlace | None, step: int, site: Inst, of_type: Inst
    ) -> None:
        self.number = number
        self.root = root
        self.parent = parent
        self.step = step
        self.site = site
        self.type = of_type
        self.slots = 0
        self.views = 0
        self.cells = [0]  # where its cells may start among the root's
        self.tag = -1
        self.has_constant_step = False
        self.has_descriptor_index = False
        self.uniform_steps: list[TracedPlace] = []
        self.is_among_descriptors = root.storage_class in DESCRIPTOR_CLASSES and root.kind != HEAP

    def path(self) -> list[TracedPlace]:
        """The places from just below the root down to this one."""
        steps: list[TracedPlace] = []
        place = self
        while place.parent is not None:
            steps.append(place)
            place = place.parent
        steps.reverse()
        return steps

    def describe(self) -> str:
        """The path as source code writes it, such as `.lights[].colour`."""
        text = ""
        for place in self.path():
            parent = place.parent
            if place.step == VIEW:
                continue
            if parent is not None and parent.type.op == op.TypeStruct:
                text += "." + (parent.type.member_name(place.step) or str(place.step))
            else:
                text += f"[{place.step}]" if place.step >= 0 else "[]"
        return text


@final
class Targets:
    """The places that one reference may point to. It only grows. `slots` is the most that any of them has."""

    def __init__(self) -> None:
        self.places: dict[TracedPlace, None] = {}
        self.slots = 0
        self.is_non_uniform = False

    def add(self, place: TracedPlace) -> bool:
        if place in self.places:
            return False
        self.places[place] = None
        self.slots = max(self.slots, place.slots)
        return True

    def mark_non_uniform(self) -> bool:
        was_uniform = not self.is_non_uniform
        self.is_non_uniform = True
        return was_uniform

    def absorb(self, other: Targets) -> bool:
        grew = other.is_non_uniform and self.mark_non_uniform()
        if other is not self:
            for place in other.places:
                grew = self.add(place) or grew
        return grew

    @property
    def only(self) -> TracedPlace | None:
        return next(iter(self.places)) if len(self.places) == 1 else None

    @property
    def word_count(self) -> int:
        """How many integers tell at run time where the reference points: a tag if there is a choice, and indices."""
        return self.slots + (1 if len(self.places) > 1 else 0)


Fact = list[Targets]
"""What is known of a carrier, cell by cell."""


def empty_fact(cells: int) -> Fact:
    return [Targets() for _ in range(cells)]


def pointing_to(place: TracedPlace) -> Targets:
    targets = Targets()
    targets.add(place)
    return targets


@final
class Places:
    """Makes each root and place once. With `keeps_constants`, every constant index is part of the path."""

    def __init__(self, carriers: CarrierTypes, indexable: set[int], *, keeps_constants: bool) -> None:
        self._indexable = indexable
        self.carriers = carriers
        self._keeps_constants = keeps_constants
        self._count = 0
        self._split_count = 0
        self._next_tag = 1
        self._roots: dict[Inst, Root] = {}
        self._wholes: dict[Root, TracedPlace] = {}
        self._stand_ins: dict[tuple[Inst, bool, int], Root] = {}
        self._children: dict[tuple[TracedPlace, int, Inst], TracedPlace] = {}
        self._in_heaps: dict[tuple[object, ...], Root] = {}
        self._sizes: dict[Inst, int] = {}
        self._member_tags: dict[Inst, list[int]] = {}
        self.null = self.whole(Root(NULL, NOTHING, NOTHING, 0, is_foreign=False))
        self.null.tag = 0

    def root(self, value: Inst, kind: int = VALUE) -> Root:
        """The root that a variable is, or that stands for any other value."""
        root = self._roots.get(value)
        if root is None:
            cells = 0
            if value.op == op.Variable:
                kind = GLOBAL if value.block is None else LOCAL
                cells = self._held_cells(value.type)
            elif value.op == op.UntypedVariableKHR and value.block is None:
                kind = GLOBAL
            root = self._roots[value] = Root(kind, value, value.type, cells, is_foreign=kind == VALUE)
        return root

    def stand_in(self, of_type: Inst, number: int, *, is_foreign: bool) -> Root:
        root = self._stand_ins.get((of_type, is_foreign, number))
        if root is None:
            root = Root(
                STAND_IN, NOTHING, of_type, 0 if is_foreign else self._held_cells(of_type), is_foreign=is_foreign
            )
            self._stand_ins[of_type, is_foreign, number] = root
        return root

    def addressed(self, conversion: Inst) -> TracedPlace:
        """Where an OpConvertUToAccelerationStructureKHR points. Its two indices are the halves of the address."""
        place = self.whole(self.root(conversion, ADDRESSED))
        place.slots = 2
        return place

    def in_heap(self, slot: TracedPlace, access: Inst) -> Root:
        """The root of an OpBufferPointerEXT. No variable stands behind it, but it can be made again from its slot."""
        marks = [(each.kind, each.value) for each in access.annotations if each.kind != Decoration.NonUniform]
        root = self._in_heaps.setdefault(
            (slot, access.type, *marks), Root(HEAP, access, access.type, 0, is_foreign=False)
        )
        root.slot, self.whole(root).slots = slot, slot.slots
        return root

    def whole(self, root: Root) -> TracedPlace:
        place = self._wholes.get(root)
        if place is None:
            self._count += 1
            of_type = root.type.pointee if root.type.is_pointer else root.type
            if root.value.op == op.UntypedVariableKHR:
                of_type = root.value.data_type
            place = self._wholes[root] = TracedPlace(self._count, root, None, 0, NOTHING, of_type)
        return place

    def is_split(self, place: TracedPlace) -> bool:
        """Whether this is a struct of resources, or an array of them, which becomes one variable for each member."""
        root = place.root
        is_resource = root.kind == GLOBAL and root.storage_class == StorageClass.UniformConstant
        return is_resource and self.carriers.has_struct(place.type) and not is_untyped(root.type)

    def steps(self, place: TracedPlace, index: Inst, site: Inst) -> list[TracedPlace]:
        """Where an access chain's index leads: nowhere if it doesn't fit, to every element of an array that's split."""
        of_type = place.type
        if not place.root.is_real:
            return [place]
        if of_type.op == op.TypeStruct:
            fits = index.is_known_scalar and index.value < len(of_type.members)
            return [self.child(place, index.value)] if fits else []
        if not of_type.is_array and of_type.op not in _ELEMENT_TYPES and of_type.op != op.TypeVectorIdEXT:
            return []
        if index.is_known_scalar and self._keeps_constant(place):
            return [self.child(place, index.value)]
        if self.is_split(place):
            return [self.child(place, element) for element in range(of_type.part_count)]
        return [self.child(place, INDEXED, site if self._keeps_sites(place) else NOTHING)]

    def element_of_loaded(self, array: TracedPlace, element: int, site: Inst) -> TracedPlace:
        """A part of an aggregate of handles that is loaded whole."""
        if array.type.op == op.TypeStruct or self.carriers.is_spread(array.type) or self.is_split(array):
            return self.child(array, element)
        return self.child(array, INDEXED, site if self._keeps_sites(array) else NOTHING)

    def child(self, parent: TracedPlace, step: int, site: Inst = NOTHING) -> TracedPlace:
        place = self._children.get((parent, step, site))
        if place is not None:
            return place
        if self.is_split(parent):
            self._split_count += 1
            check_part_count(parent.root.value, self._split_count)
        self._count += 1
        of_type = site if step == VIEW else site.type.pointee if step == TEXEL else parent.type.part(step)
        place = self._children[parent, step, site] = TracedPlace(self._count, parent.root, parent, step, site, of_type)
        place.slots = parent.slots + (site.args[-2].type.lanes + 1 if step == TEXEL else 1 if step == INDEXED else 0)
        place.views = parent.views + int(step == VIEW)
        place.has_constant_step = parent.has_constant_step or step >= 0
        is_descriptor = parent.is_among_descriptors and parent.type.is_array
        place.is_among_descriptors = is_descriptor or self.is_split(parent)
        must_be_uniform = step == INDEXED and self._needs_uniform_index(parent)
        place.has_descriptor_index = parent.has_descriptor_index or must_be_uniform
        place.uniform_steps = parent.uniform_steps
        if must_be_uniform and self._keeps_sites(parent):
            place.uniform_steps = [*parent.uniform_steps, place]
        if parent.root.cells:
            offsets = self.carriers.offsets(parent.type, step)
            place.cells = [start + offset for start in parent.cells for offset in offsets]
        return place

    def moved(self, place: TracedPlace, root: Root) -> TracedPlace:
        """The same path in another root of the same type."""
        moved = self.whole(root)
        for step in place.path():
            moved = self.child(moved, step.step, step.site)
        return moved

    def tag(self, place: TracedPlace) -> int:
        """The number that stands for the place at run time.

        A root's places are numbered like the nodes of its type in preorder. So one step adds the same amount to the
        tags of all places of one type, and an access chain on a tagged pointer costs one addition.
        """
        if place.tag >= 0:
            return place.tag
        for step in [self.whole(place.root), *place.path()]:
            parent = step.parent
            if step.tag >= 0:
                continue
            if parent is not None and parent.type.op == op.TypeStruct and step.step != VIEW:
                step.tag = parent.tag + self._member_tags[parent.type][step.step]
            elif parent is not None and step.step == INDEXED and step.site is NOTHING:
                step.tag = parent.tag + 1
            else:
                step.tag = self._next_tag
                self._next_tag += self._size(step.type)
                if self._next_tag > _TAG_LIMIT:
                    raise InputError(
                        f"the type {quoted(step.type)} has too many members to tell pointers to them apart; split it"
                    )
        return place.tag

    def _held_cells(self, pointer_type: Inst) -> int:
        return self.carriers.cells(pointer_type.pointee) if self.carriers.is_holder(pointer_type) else 0

    def _needs_uniform_index(self, array: TracedPlace) -> bool:
        is_push_constant = array.root.storage_class == StorageClass.PushConstant
        return array.type.is_array and (array.is_among_descriptors or is_push_constant)

    def _keeps_sites(self, array: TracedPlace) -> bool:
        if not array.is_among_descriptors or not array.type.is_array:
            return self._needs_uniform_index(array)
        return non_uniform_capability(array.root.storage_class, array.type) not in self._indexable

    def _keeps_constant(self, array: TracedPlace) -> bool:
        is_spread_holder = array.root.cells > 0 and self.carriers.is_spread(array.type)
        return self._keeps_constants or is_spread_holder or self._needs_uniform_index(array)

    def _size(self, of_type: Inst) -> int:
        """The number of nodes in a type, with one element for each array."""
        stack = [of_type]
        while stack:
            top = stack[-1]
            if top in self._sizes:
                stack.pop()
                continue
            has_element = is_aggregate(top) or top.op in _ELEMENT_TYPES or top.op == op.TypeVectorIdEXT
            parts = top.members if top.op == op.TypeStruct else top.args[:1] if has_element else []
            missing = [part for part in parts if part not in self._sizes]
            if missing:
                stack.extend(missing)
                continue
            starts = [1]
            for part in parts:
                starts.append(starts[-1] + self._sizes[part])
            self._sizes[top] = starts[-1]
            self._member_tags[top] = starts
        return self._sizes[of_type]


def may_overlap(first: TracedPlace, second: TracedPlace) -> bool:
    """Outside callers pass whole variables, so two foreign roots are either the same variable or disjoint."""
    one, other = first.root, second.root
    if one is not other and not (one.is_foreign and other.is_foreign and one.type is other.type):
        return False
    if first.views or second.views:
        return True
    for left, right in zip(first.path(), second.path(), strict=False):
        if left.step >= 0 and right.step >= 0 and left.step != right.step:
            return False
    return True
