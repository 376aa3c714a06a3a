"""Loops: one that doesn't repeat is plain code, one with a constant count can be unrolled, and any other is summarized.

    s = 0;  for (i = 0; i < n; i++) s += a[i];  use(s);

    carries I from 0 to I + 1, and S from 0 to S + a[I];  repeats if I < n;  then use(S)

The summary is one trip from a state in which all that changes is a symbol. After the loop, the symbols stand for the
start of the last trip. What changes is found by running trips: at first nothing is taken to change, and what does is
taken to be equal wherever it has been so far. The last run confirms those assumptions, which makes it an induction.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.state import WORLD, Edge, State
from spirula._core.verify.proof.execution.trace import Carried, Fact, Loop
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.memory import EarlierTrips
from spirula._core.verify.proof.terms.shapes import ARRAY
from spirula._core.verify.proof.terms.substitution import Substitution
from spirula._core.verify.proof.terms.table import CHOICE, FALSE, PACK, READ, TRUE, UPDATE, Term, in_order

_MAX_ENTRY_TESTS: Final = 4
_MAX_CARRIED_SCALARS: Final = 32


@final
class Change:
    """How one part of the state changes: not at all, in its `parts`, or as a whole, like the others of its `group`."""

    def __init__(self) -> None:
        self.group = 0
        self.parts: list[Change] | None = None


@final
class Guess:
    """What a loop is known to change. It outlives one summary, since an outer loop only ever gets more general."""

    def __init__(self) -> None:
        self.changes: dict[int, Change] = {}  # by cell; phis count down from -1
        self.writes: dict[Term, None] = {}
        self.groups = 0
        self.repeats = False


@final
class Trial:
    """One run of a trip, under a guess."""

    def __init__(self, state: State, header: Block, entry: Edge, guess: Guess) -> None:
        self.state = state
        self.guess = guess
        self.entry = entry
        self.loop = Loop(header, state.loop, entry.path, state.table.symbol())
        self.loop.facts_before = state.facts
        self.loop.hazards_before = len(state.trace.hazards)
        self.fact = Fact(TRUE, state.facts)  # of every trip; known once the summary is
        self._first_write = len(state.trace.writes)
        self._carried: dict[tuple[int, Term], Carried] = {}
        self._carrier_of: dict[Change, Carried] = {}
        self._regrouped: dict[tuple[int, Term, Term], int] = {}
        self._is_confirmed = True
        self._earlier: EarlierTrips | None = None
        self.start = Edge(entry.target, entry.path, entry.cells[:], entry.values[:])
        for slot, change in guess.changes.items():
            terms, index = (self.start.cells, slot) if slot >= 0 else (self.start.values, -1 - slot)
            terms[index] = state.as_stored(slot, self._generalized(terms[index], change))
        if self.start.cells[WORLD] is not entry.cells[WORLD]:
            self._earlier = EarlierTrips(entry.cells[WORLD], self.loop.trip.id, guess.writes.copy())
            state.memory.loops[self.start.cells[WORLD]] = self._earlier

    def _generalized(self, initial: Term, change: Change) -> Term:
        state, parts = self.state, change.parts
        if change.group:
            initial = state.narrowed(initial, self.entry.path)
            carried = self._carried.get((change.group, initial))
            if carried is None:
                carried = self._carried[change.group, initial] = Carried(state.table.symbol(), initial)
                self.loop.carried.append(carried)
            self._carrier_of[change] = carried
            return state.choices.truth(carried.symbol) if initial.is_bool else carried.symbol
        if parts is None:
            return initial
        composites = state.composites
        return composites.pack([self._generalized(composites.at(initial, n), part) for n, part in enumerate(parts)])

    def is_only_in_phis(self, carried: Carried) -> bool:
        """Whether nothing but whole phis hold it."""
        holders = [change for change, each in self._carrier_of.items() if each is carried]
        return len(holders) == self.start.values.count(carried.symbol)

    def confirms(self, back: Edge) -> bool:
        """Whether the trip that ended with this edge bears the guess out. The guess is mended if not."""
        state, changes = self.state, self.guess.changes
        self.loop.repeats = back.path
        self.loop.facts_inside = state.facts
        state.table.budget.spend(len(back.cells) // 4)
        for slot in range(-len(back.values), len(back.cells)):
            first = self.start.cells[slot] if slot >= 0 else self.start.values[-1 - slot]
            last = back.cells[slot] if slot >= 0 else back.values[-1 - slot]
            if (first is state.dropped) != (last is state.dropped):
                raise GiveUpError("a variable is reached in a way that isn't modelled")
            if first is not last or slot in changes:
                self._compare(first, last, changes.setdefault(slot, Change()))
        writes = dict.fromkeys(state.trace.writes[self._first_write :])
        self.guess.writes.update(writes)
        earlier = self._earlier
        if earlier is not None:
            earlier.writes = writes
            state.table.budget.spend(len(writes) * len(earlier.passed))
            if not all(earlier.spare(pointer) for pointer in earlier.passed):
                return False
        return self._is_confirmed and len(self._regrouped) == len(self._carried)

    def _compare(self, first: Term, last: Term, change: Change) -> None:
        state, path = self.state, self.loop.repeats
        state.table.budget.spend(2)
        if not change.group and first is not last:
            last = self._by_elements(last)
        if not change.group and last.kind == PACK:
            if change.parts is None:
                if first is last:
                    return
                change.parts = [Change() for _ in last.args]
            for number, part in enumerate(change.parts):
                self._compare(state.composites.at(first, number), last.args[number], part)
            return
        carried = self._carrier_of.get(change)
        following = state.narrowed(last, path)
        if carried is not None:
            carried.next = following
        elif first is last or following is state.narrowed(state.choices.truth(first) if last.is_bool else first, path):
            return
        else:
            self._is_confirmed = False
            change.parts = None
        key = change.group, first, following
        if key not in self._regrouped:
            self.guess.groups += 1
            self._regrouped[key] = self.guess.groups
        change.group = self._regrouped[key]

    def _by_elements(self, term: Term) -> Term:
        """A small array that is only ever loaded whole. The other module may have a variable for each element."""
        composites, leaves = self.state.composites, self.state.choices.leaves(term)
        shapes = [pointee(leaf.args[1]) for leaf in leaves if leaf.kind == READ]
        if not shapes or shapes[0].kind != ARRAY or shapes[0].scalars > _MAX_CARRIED_SCALARS:
            return term
        is_updated = any(leaf.kind == UPDATE for leaf in leaves)
        return term if is_updated else composites.pack(composites.spread(term, shapes[0]))


def settle_exits(state: State, loop: Loop, exits: list[Edge]) -> None:
    """The last trip doesn't repeat, so some exit is taken: the paths after the loop need only say which."""
    choices = state.choices
    leaves = choices.without(loop.path, loop.repeats)
    state.facts = Fact(choices.negation(loop.repeats), state.facts)
    rest = loop.path
    for edge in exits:
        edge.path = rest if edge is exits[-1] else choices.both(rest, choices.restrict(edge.path, leaves))
        rest = choices.without(rest, edge.path)


def first_trip_fact(state: State, loop: Loop) -> Term:
    """If a test that a repeat needs passes on some trip, it passed on the first. A hoisted load's guard relies on that.

    Either this trip is the first, or the first one repeated.
    """
    choices, first = state.choices, loop.trip.id
    repeats = choices.restrict(loop.repeats, loop.path)
    atoms = in_order({node.args[0].id: node.args[0] for node in choices.nodes(repeats) if node.kind == CHOICE})
    starts = {each.symbol: each.initial for each in loop.carried}
    broken = FALSE
    for atom in [each for each in atoms if each.newest >= first][:_MAX_ENTRY_TESTS]:
        for test in [choices.truth(atom), choices.negation(choices.truth(atom))]:
            if choices.without(repeats, test) is FALSE:
                at_first = Substitution(state.values.algebra, [test], first).apply(starts)[0]
                broken = choices.either(broken, choices.without(test, at_first)) if at_first.newest < first else broken
    return choices.negation(choices.both(broken, loop.path))
