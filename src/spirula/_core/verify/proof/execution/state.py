"""Where a run has got to: the condition of its path, what its variables hold there, and the loop that it is in."""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.trace import Fact, Hazard, Loop, Trace
from spirula._core.verify.proof.execution.values import Values
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.memory import Memory
from spirula._core.verify.proof.terms.table import CHOICE, CONTROL, FALSE, OPERATION, PACK, TRUE, Term

# The first cells.
WORLD: Final = 0
DEMOTED: Final = 1
ASIDE: Final = 2  # a second chain, for the writes to shared memory that AFTER lacks

# In place of the block that an edge leads to. They lie after every loop.
RETURN: Final = 1 << 30
END: Final = RETURN + 1


@final
class Edge:
    """Control on its way to the block at `target`, with the values of that block's phis or of a return."""

    def __init__(self, target: int, path: Term, cells: list[Term], values: list[Term]) -> None:
        self.target = target
        self.path = path
        self.cells = cells
        self.values = values


@final
class State:
    def __init__(self, values: Values, memory: Memory) -> None:
        self.values = values
        self.memory = memory
        self.table = values.table
        self.choices = values.algebra.choices
        self.composites = values.composites
        self.trace = Trace()
        self.path = TRUE
        self.cells = [memory.start, FALSE, self.table.unknown()]
        self.dropped = self.table.unknown()  # in a cell that nothing will read
        self.holders: dict[int, Term] = {}  # the pointer to each cell that is a variable
        self.locals: dict[Inst, Term] = {}  # of the running function
        self.inst = NOTHING
        self.loop: Loop | None = None
        self.facts: Fact | None = None
        self.turns: list[Term] = []  # the counters of the searches around, which those who are here agree on
        self.is_loose = False
        self.is_after = False

    def term(self, inst: Inst) -> Term:
        if inst.block is None:
            return self.values.constant(inst)
        found = self.locals.get(inst)
        return self.values.constant(inst) if found is None else found

    def operand(self, inst: Inst) -> Term:
        """For computing with. What a path rules out is often junk, which the other module needn't have."""
        return self.narrowed(self.term(inst), self.path)

    def cell(self, number: int) -> Term:
        if self.cells[number] is self.dropped:
            raise GiveUpError("a variable is reached in a way that isn't modelled")
        return self.cells[number]

    def as_stored(self, number: int, value: Term) -> Term:
        pointer = self.holders.get(number)
        return value if pointer is None else self.values.precision.stored(value, pointee(pointer), pointer.head.traits)

    def enter(self, block: Block, edge: Edge) -> None:
        self.path = self.table.path = edge.path
        self.cells = edge.cells
        self.trace.live.add(block)

    def credit(self, term: Term) -> None:
        """Remember the running instruction as the term's source, for messages."""
        if term.kind == PACK:
            for part in term.args:
                if part.kind != PACK:
                    self.credit(part)
            return
        if term.kind == CHOICE and term.is_bool:
            term = term.args[0]
        if term.args and self.is_after and term.in_after is None:
            term.in_after = self.inst
        elif term.args and not self.is_after and term.in_before is None:
            term.in_before = self.inst

    def control(self) -> Term:
        """The invocations that are here together are those on the same path, and on the same trip."""
        trip = FALSE if self.loop is None else self.loop.trip
        term = self.table.make(self.table.plain(CONTROL, 0, 0), [self.path, trip, FALSE if self.is_loose else TRUE])
        self.trace.controls.append((term, self.facts))
        return term

    def claim(self, kind: int, args: list[Term]) -> Term:
        return self.table.make(self.table.plain(OPERATION, kind, 0), args)

    def assume(self, subject: Term, path: Term) -> Hazard:
        hazard = Hazard(subject, path, self.loop, self.facts, self.inst)
        self.table.budget.spend(2)
        self.trace.hazards.append(hazard)
        return hazard

    def join(self, into: Edge, other: Edge) -> None:
        """Make one edge of two that have the same target."""
        path = self.choices.either(into.path, other.path)
        condition = self.choices.restrict(into.path, path)
        into.path = path
        self._join_terms(into.cells, other.cells, condition, path, ASIDE + 1)
        self._join_terms(into.values, other.values, condition, path, 0)

    def _join_terms(self, into: list[Term], other: list[Term], condition: Term, path: Term, first_value: int) -> None:
        """The terms before `first_value` are chains of effects, which reads must be able to follow."""
        composites = self.composites
        self.table.budget.spend(2 + len(into) // 16)
        for index in range(len(into)):
            yes, no = into[index], other[index]
            if yes is no or yes is self.dropped:
                continue
            if no is self.dropped:
                into[index] = self.dropped
            elif index < first_value:
                into[index] = self.narrowed(composites.select(condition, yes, no), path)
            else:
                into[index] = self.narrowed(composites.joined(condition, yes, no), path)

    def narrowed(self, term: Term, path: Term) -> Term:
        """Without the choices that the path settles."""
        if term.kind != PACK or path is TRUE:
            return self.choices.restrict(term, path)
        parts = [self.narrowed(part, path) for part in term.args]
        return term if parts == term.args else self.composites.pack(parts)
