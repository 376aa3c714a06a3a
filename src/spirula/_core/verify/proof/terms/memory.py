"""The world: all memory that others can see, and the events so far, as one chain.

    a.x = 1;  if (p) tile[i] = 2;  v = a.y;        WRITE(start, a.x, 1) and, if p, a WRITE to tile[i] on top of that
                                                   v is READ(start, a.y)

A read looks back past the writes that can't overlap it, so it has one spelling wherever it could have been moved.
That assumes no data races: what others write is seen only after an event that synchronizes, or by an ordered access.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.verify.proof.terms.composites import Composites, pointee
from spirula._core.verify.proof.terms.integers import are_distinct
from spirula._core.verify.proof.terms.lookups import Lookup
from spirula._core.verify.proof.terms.shapes import (
    ANYWHERE,
    ARRAY,
    ATOM,
    BUFFER,
    IGNORED,
    READ_ONLY,
    SEPARATE,
    Region,
)
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    CLOBBERS,
    EVENT,
    OPERATION,
    ORDERED,
    READ,
    ROOT,
    STEP,
    WRITE,
    Term,
)

_MAX_OVERWRITE_DISTANCE: Final = 64


def is_pointer(term: Term) -> bool:
    return term.kind == ROOT or term.kind == STEP


def region_of(pointer: Term) -> Region:
    region = pointer.head.region
    assert region is not None
    return region


def root_of(pointer: Term) -> Term:
    while pointer.kind == STEP:
        pointer = pointer.args[0]
    return pointer


def indices_of(pointer: Term) -> list[Term]:
    indices: list[Term] = []
    while pointer.kind == STEP:
        indices.append(pointer.args[1])
        pointer = pointer.args[0]
    indices.reverse()
    return indices


def _lies_in(inner: Term, outer: Term) -> bool:
    while inner is not outer and inner.kind == STEP:
        inner = inner.args[0]
    return inner is outer


def _supplies(world: Term, pointer: Term) -> bool:
    return world.kind == WRITE and world.head.traits & ORDERED == 0 and _lies_in(pointer, world.args[1])


def are_disjoint(first: Term, second: Term, varying_from: int) -> bool:
    """Symbols from the id `varying_from` on may have other values in the second pointer than in the first."""
    one, other = region_of(first), region_of(second)
    if one is not other:
        if one.kind == ANYWHERE or other.kind == ANYWHERE:
            return False
        if one.kind == BUFFER and other.kind == BUFFER:
            # An address may be derived from a Restrict variable, or lead into it.
            return (one.is_restrict or other.is_restrict) and one.is_descriptor and other.is_descriptor
        return one.kind != other.kind or one.kind == SEPARATE or one.kind == IGNORED
    root = root_of(second)
    if root_of(first) is not root or root.newest >= varying_from:
        return False
    left, right = indices_of(first), indices_of(second)
    for position in range(min(len(left), len(right))):
        if position < one.descriptor_depth:
            # Two descriptors may be views of one buffer.
            if left[position] is not right[position] or right[position].newest >= varying_from:
                return False
        elif right[position].newest < varying_from and are_distinct(left[position], right[position]):
            return True
    return False


@final
class EarlierTrips:
    """What the world's symbol in a loop stands for: the world before the loop, and then only writes like these."""

    def __init__(self, before: Term, first_symbol: int, writes: dict[Term, None]) -> None:
        self.before = before
        self.first_symbol = first_symbol
        self.writes = writes  # pointers, and events that clobber
        self.passed: dict[Term, None] = {}  # the pointers whose reads have relied on that

    def spare(self, pointer: Term) -> bool:
        return all(each.kind != EVENT and are_disjoint(pointer, each, self.first_symbol) for each in self.writes)


@final
class Memory(Lookup):
    def __init__(self, composites: Composites) -> None:
        super().__init__(composites.table)
        self.composites = composites
        self.start = self.table.make(self.table.plain(OPERATION, op.Function, 0), [])
        self.buffers_may_change = True
        self.may_be_unaligned = False  # so that even a type's own alignment is a promise
        self.loops: dict[Term, EarlierTrips] = {}
        self._written: set[Region] = set()

    def write(self, world: Term, pointer: Term, value: Term, traits: int, details: object) -> Term:
        """A plain write also drops an earlier one that it covers, unless an event or a branch lies between."""
        head = self.table.head(WRITE, 0, 0, traits, details)
        self._written.add(region_of(pointer))
        # BEFORE may read back what it later makes undefined, even if AFTER writes no buffer.
        self.buffers_may_change = self.buffers_may_change or region_of(pointer).kind in (BUFFER, ANYWHERE)
        later: list[Term] = []
        earlier = world
        drops = 0
        while traits == 0 and earlier.kind == WRITE and earlier.head is head and len(later) < _MAX_OVERWRITE_DISTANCE:
            if _lies_in(earlier.args[1], pointer):
                world, drops = earlier.args[0], len(later)
            else:
                later.append(earlier)
            earlier = earlier.args[0]
        self.table.budget.spend(len(later) // 4)
        for kept in reversed(later[:drops]):
            world = self.table.make(head, [world, kept.args[1], kept.args[2]])
        return self.table.make(head, [world, pointer, value])

    def read(self, world: Term, pointer: Term, details: object) -> Term:
        shape, composites = pointee(pointer), self.composites
        world = self.latest(world, pointer)
        if shape.kind != ATOM and shape.kind != ARRAY:
            parts = [composites.step(pointer, self.table.index(number)) for number in range(shape.count)]
            return composites.pack([self.read(world, part, details) for part in parts])
        if world.kind == CHOICE and (_supplies(world.args[1], pointer) or _supplies(world.args[2], pointer)):
            yes, no = self._read_from(world.args[1], pointer, details), self._read_from(world.args[2], pointer, details)
            return composites.choices.like(world, yes, no)
        return self._read_from(world, pointer, details)

    def _read_from(self, world: Term, pointer: Term, details: object) -> Term:
        if _supplies(world, pointer):
            written = world.args[1]
            below = indices_of(pointer)[len(indices_of(written)) :]
            return self.composites.extract(world.args[2], pointee(written), below)
        head = self.table.plain(READ, 0, 0) if details is None else self.table.head(READ, 0, 0, 0, details)
        return self.composites.expanded(self.table.make(head, [world, pointer]), pointee(pointer))

    def latest(self, world: Term, pointer: Term) -> Term:
        """The world as it was after the last thing that may have changed what the pointer leads to."""
        kind = region_of(pointer).kind
        if world is self.start or kind == READ_ONLY or (kind == BUFFER and not self.buffers_may_change):
            return self.start
        if region_of(pointer) not in self._written:
            pointer = root_of(pointer)  # Its indices can't matter, so all its reads share one search.
        return self.look_up(world, pointer)

    def answer_or_later(self, world: Term, pointer: Term, pending: list[Term], /) -> Term | None:
        if world.kind == CHOICE:
            yes = self.known_or_later(world.args[1], pointer, pending)
            no = None if yes is None else self.known_or_later(world.args[2], pointer, pending)
            return None if yes is None or no is None else self.composites.choices.like(world, yes, no)
        if world.kind == WRITE:
            is_spared = are_disjoint(pointer, world.args[1], self.table.count)
            return self.known_or_later(world.args[0], pointer, pending) if is_spared else world
        if world.kind == EVENT:
            return world if world.head.traits & CLOBBERS else self.known_or_later(world.args[0], pointer, pending)
        trips = self.loops.get(world)
        if trips is None:
            return world
        self.table.budget.spend(len(trips.writes))
        if not trips.spare(pointer):
            return world
        trips.passed[pointer] = None
        return self.known_or_later(trips.before, pointer, pending)
