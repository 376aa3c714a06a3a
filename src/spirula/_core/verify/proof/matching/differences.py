"""Where two terms may differ, as a condition.

    f(p ? a : undefined)   and   f(a)      never: AFTER may define what BEFORE leaves undefined
    f(p ? a : b)           and   f(a)      where p is false, which is harmless if only paths with p use the value

An answer may be too wide, and at worst is TRUE; it is never too narrow. An operation that looks at other invocations
gets all or nothing, since its result in one of them depends on its operands in all.
"""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.semantics.rounding import FLOAT_OPERATIONS
from spirula._core.verify.proof.budget import MAX_WORK
from spirula._core.verify.proof.execution.trace import Fact, Loop, Trace
from spirula._core.verify.proof.matching.cases import arm_of, assuming, at_each_index, choice_in, lookup_in
from spirula._core.verify.proof.matching.uniformity import is_uniform
from spirula._core.verify.proof.terms.algebra import Algebra
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.integers import is_operation
from spirula._core.verify.proof.terms.memory import region_of
from spirula._core.verify.proof.terms.precision import is_relaxed_float
from spirula._core.verify.proof.terms.shapes import ARRAY
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    COMMUTES,
    CONSTANT,
    EVENT,
    FALSE,
    ID_BITS,
    LANEWISE,
    NEEDS_GROUP,
    NEEDS_QUAD,
    OPERATION,
    ORDERED,
    PACK,
    READ,
    RELAXED,
    ROOT,
    ROUNDED,
    SEALED,
    STEP,
    SUM,
    TRUE,
    UNFUSED,
    WRITE,
    Head,
    Term,
    in_order,
)

_STEP_COST: Final = 4
_MAX_RELATED_ATOMS: Final = 48
_MAX_CASES: Final = 64
_GLANCE_WORK: Final = 1_000
_TWIN_WORK: Final = 50_000
_FEW_OPERANDS: Final = 6
_MAX_SPLIT_DEPTH: Final = 3


def only_holds(term: Term) -> bool:
    """Whether it just passes its operands on."""
    return term.kind == CHOICE or term.kind == PACK or term.kind == SEALED or term.kind == ROUNDED or term.kind == STEP


def is_refined(old: Head, new: Head) -> bool:
    """AFTER may be more precise, and never less."""
    if old.family != new.family:
        return False
    return new.traits & ~old.traits & RELAXED == 0 and old.traits & ~new.traits & UNFUSED == 0


@final
class Differences:
    """Terms with ids from `first_of_before` on were made after AFTER had been run."""

    def __init__(self, algebra: Algebra, after: Trace, first_of_before: int) -> None:
        self.algebra = algebra
        self.choices = algebra.choices
        self.budget = algebra.table.budget
        self.first_of_before = first_of_before
        self.known: dict[int, Term] = {}
        self._facts_at: dict[Term, Fact | None] = dict(reversed(after.controls))
        self._loop_of: dict[Term, Loop] = {loop.trip: loop for loop in after.loops}
        self._after = after
        self._pending: list[Term] = []
        self._is_relating = False
        self.is_shallow = False  # operands that are computed are either the same term, or taken to differ
        self._top = FALSE

    def is_impossible(self, condition: Term, facts: Fact | None) -> bool:
        while facts is not None and condition is not FALSE:
            self.budget.spend(1)
            condition = self.choices.both(condition, facts.condition)
            facts = facts.earlier
        return condition is FALSE or (not self._is_relating and self._with_atoms_related(condition) is FALSE)

    def _with_atoms_related(self, condition: Term) -> Term:
        """Two atoms that compare the same things have the same outcome, wherever their operands are equal."""
        choices = self.choices
        atoms = in_order({node.args[0].id: node.args[0] for node in choices.nodes(condition) if node.kind == CHOICE})
        self._is_relating = True
        for position, newer in enumerate(atoms if len(atoms) <= _MAX_RELATED_ATOMS else []):
            for older in atoms[:position]:
                if newer.head.family == older.head.family and newer.args and condition is not FALSE:
                    unequal = self.at_a_glance(newer, older)
                    if unequal is not TRUE and newer.id < self.first_of_before:
                        unequal = choices.either(unequal, self.at_a_glance(older, newer))  # Both are AFTER's.
                    if unequal is not TRUE:
                        at_odds = choices.unequal(choices.truth(newer), choices.truth(older))
                        condition = choices.without(condition, choices.without(at_odds, unequal))
        self._is_relating = False
        return condition

    def agree(self, old: Term, new: Term, path: Term, facts: Fact | None) -> bool:
        return old is new or self.is_impossible(self.choices.both(self.between(old, new), path), facts)

    def at_a_glance(self, old: Term, new: Term) -> Term:
        """For terms that may be unrelated, on which no more than a little work should be spent."""
        return self.between(old, new, _TWIN_WORK if old.sketch == new.sketch else _GLANCE_WORK)

    def between(self, old: Term, new: Term, work: int = MAX_WORK) -> Term:
        floor = self.budget.left - work
        outer = self._pending
        pending = self._pending = []
        self._top = old
        found = self._known(old, new)
        while pending:
            if self.budget.left < floor:
                found = TRUE
                break
            self.budget.spend(_STEP_COST)
            size = len(pending)
            old, new = pending[-2], pending[-1]
            found = self.known.get(old.id << ID_BITS | new.id) or self._compare(old, new)
            if found is not None:
                self.known[old.id << ID_BITS | new.id] = found
                del pending[size - 2 :]
        self._pending = outer
        assert found is not None
        return found

    def _known(self, old: Term, new: Term) -> Term | None:
        """None if that is yet to be worked out. The callers then return None too, and are called again."""
        if old is new or (old.is_undefined and self._is_free(old)):
            return FALSE
        if old.kind == CONSTANT and new.kind == CONSTANT:
            return TRUE
        if self.is_shallow and old is not self._top and not only_holds(old) and not only_holds(new):
            return TRUE
        found = self.known.get(old.id << ID_BITS | new.id)
        if found is None:
            self._pending.append(old)
            self._pending.append(new)
        return found

    def _is_free(self, term: Term) -> bool:
        """Whether BEFORE leaves it undefined."""
        while term.is_undefined and term.args:
            term = term.args[0]
        return term.is_undefined and term.id >= self.first_of_before

    def _may_go(self, world: Term) -> bool:
        """Whether it is a plain write of an undefined value."""
        return world.kind == WRITE and world.head.traits & ORDERED == 0 and self._is_free(world.args[2])

    def _compare(self, old: Term, new: Term) -> Term | None:
        if old.is_bool != new.is_bool:
            return self._known(self.choices.truth(old), self.choices.truth(new))
        if old.kind == SEALED or new.kind == SEALED:
            return self._known(old.args[0] if old.kind == SEALED else old, new.args[0] if new.kind == SEALED else new)
        if old.kind == CHOICE or new.kind == CHOICE:
            return self._by_cases(old, new)
        if old.kind == ROUNDED:
            is_alike = new.kind == ROUNDED and is_refined(old.head, new.head)
            return self._known(old.args[0], new.args[0] if is_alike else new)
        if new.head is not old.head:
            exact = self.algebra.precision.exact(new, op.TypeFloat) if is_relaxed_float(old) else new
            if exact is not new:
                return self._known(old, exact)
        if old.kind == PACK or new.kind == PACK:
            return self._by_parts(old, new)
        if self._may_go(old) and not (new.kind == WRITE and new.args[1] is old.args[1]):
            return self._known(old.args[0], new)
        if not old.args or len(old.args) != len(new.args) or not is_refined(old.head, new.head):
            return self._unlike(old, new)
        if old.head.traits & (NEEDS_QUAD | NEEDS_GROUP):
            return self._together(old, new)
        if old.kind == STEP and old.args[0] is new.args[0] and _must_be_in_bounds(old):
            unequal = self._as_valid_indices(old.args[1], new.args[1], pointee(old.args[0]).count)
            if unequal is not None:
                return unequal
        if old.kind == SUM:
            return self._by_summands(old, new)
        news = new.args
        if old.head.traits & ~new.head.traits & RELAXED and old.head.opcode in FLOAT_OPERATIONS:
            news = self.algebra.precision.absorbed(old.head, news)
        return self._in_any_order(old.args, news) if old.head.traits & COMMUTES else self._each(old.args, news)

    def _as_valid_indices(self, old: Term, new: Term, count: int) -> Term | None:
        """Given that BEFORE's is in bounds, AFTER may mask it, or take for it the one constant that is left."""
        integers = self.algebra.integers
        if is_operation(new, op.BitwiseAnd) and new.args[0].kind == CONSTANT:
            needed = (1 << ((count - 1).bit_length() if count > 0 else 31)) - 1
            if new is integers.bitwise(op.BitwiseAnd, 32, [old, self.algebra.table.index(needed)]):
                return FALSE
        if new.kind != CONSTANT or not new.value < count <= _MAX_CASES or old.kind == CHOICE:
            return None
        unequal = FALSE
        for other in range(count):
            unequal = unequal if other == new.value else self.choices.either(unequal, integers.equals(old, other))
        return unequal

    def _by_cases(self, old: Term, new: Term) -> Term | None:
        top = old if old.rank.level >= new.rank.level else new
        yes = self._known(arm_of(old, top, 1), arm_of(new, top, 1))
        no = None if yes is None else self._known(arm_of(old, top, 2), arm_of(new, top, 2))
        if yes is None or no is None:
            return None
        atom = top.args[0]
        if self._is_free(atom):
            return self.choices.both(yes, no)
        return self.choices.like(top, yes, no)

    def _by_parts(self, old: Term, new: Term) -> Term | None:
        if old.kind == new.kind:
            return self._each(old.args, new.args) if len(old.args) == len(new.args) else TRUE
        other = new if old.kind == PACK else old
        count = len((old if old.kind == PACK else new).args)
        if count == 0 or not other.args or (other.kind == READ and pointee(other.args[1]).count != count):
            return TRUE
        composites = self.algebra.composites
        return self._each([composites.at(old, n) for n in range(count)], [composites.at(new, n) for n in range(count)])

    def _each(self, olds: list[Term], news: list[Term]) -> Term | None:
        total = FALSE
        is_complete = True
        for index in range(len(olds) - 1, -1, -1):
            found = self._known(olds[index], news[index])
            if found is None and len(olds) <= _FEW_OPERANDS:
                return None
            if found is None:
                is_complete = False
            elif is_complete:
                total = self.choices.either(total, found)
                if total is TRUE:
                    return TRUE
        return total if is_complete else None

    def _in_any_order(self, olds: list[Term], news: list[Term]) -> Term | None:
        if len(olds) != 2:
            return self._by_matching([(FALSE, each) for each in olds], [(FALSE, each) for each in news])
        crossed = [news[1], news[0]]
        is_crossed = olds[0].sketch == news[1].sketch or olds[1].sketch == news[0].sketch
        is_crossed = is_crossed and olds[0] is not news[0] and olds[1] is not news[1]
        first = self._each(olds, crossed if is_crossed else news)
        is_sure = olds[0].sketch != olds[1].sketch and (olds[0].sketch in (news[0].sketch, news[1].sketch))
        if first is None or first is FALSE or (is_sure and first is not TRUE):
            return first
        second = self._each(olds, news if is_crossed else crossed)
        return None if second is None else self.choices.both(first, second)

    def _by_summands(self, old: Term, new: Term) -> Term | None:
        olds = list(zip(old.args[1::2], old.args[2::2], strict=True))
        news = list(zip(new.args[1::2], new.args[2::2], strict=True))
        found = self._by_matching(olds, news) if old.args[0] is new.args[0] else TRUE
        return self._unlike(old, new) if found is TRUE else found

    def _by_matching(self, olds: list[tuple[Term, Term]], news: list[tuple[Term, Term]]) -> Term | None:
        """Pair off terms that have the same tag, the likeliest first."""
        self.budget.spend(len(olds))
        free, unpaired = news[:], list[tuple[Term, Term]]()
        for each in olds:
            if each in free:
                free.remove(each)  # Just one, since a product may repeat a factor.
            else:
                unpaired.append(each)
        total = FALSE
        for tag, old in unpaired:
            best, least = -1, TRUE
            for number, (other_tag, new) in enumerate(free):
                found = self._known(old, new) if other_tag is tag else TRUE
                if found is None:
                    return None
                if found is not TRUE and (best < 0 or found is FALSE or old.sketch == new.sketch):
                    best, least = number, found
                if found is FALSE:
                    break
            if best < 0:
                return TRUE
            del free[best]
            total = self.choices.either(total, least)
        return total

    def _together(self, old: Term, new: Term) -> Term | None:
        """A derivative may gain neighbours, or go under a uniform branch. Anything else keeps its invocations."""
        old_path, old_trip, old_is_met = old.args[-1].args
        new_path, new_trip, new_is_met = new.args[-1].args
        needs_group = old.head.traits & NEEDS_GROUP != 0
        facts = self._facts_at.get(new.args[-1])
        if old_is_met is TRUE and new_is_met is FALSE:
            return TRUE
        if old_trip is not new_trip and (needs_group or not self._may_leave(new, new_trip, old_trip)):
            return TRUE
        lost = self.choices.unequal(old_path, new_path) if needs_group else self.choices.without(old_path, new_path)
        if self.is_impossible(lost, facts):
            lost = FALSE
        elif needs_group or not is_uniform(new_path, old_path, self._loop_of.get(new_trip), self._after, self.choices):
            return TRUE
        # An event's world is each invocation's own, and so is the choice of an image to sample.
        own = 1 if old.kind == EVENT or op.ImageSampleImplicitLod <= old.head.opcode <= op.ImageQueryLod else 0
        shared = self._each(old.args[own:-1], new.args[own:-1])
        if shared is None:
            return None
        if not self.is_impossible(self.choices.both(shared, self.choices.without(old_path, lost)), facts):
            return TRUE
        found = self._each(old.args[:own], new.args[:own])
        return None if found is None else self.choices.either(found, lost)

    def _may_leave(self, derivative: Term, outer_trip: Term, inner_trip: Term) -> bool:
        """Only if no trip changes its operands, since neighbours may leave a loop on different trips."""
        outer, left = self._loop_of.get(outer_trip), self._loop_of.get(inner_trip)
        if left is None:
            return outer_trip is FALSE and inner_trip is not FALSE  # A loop without a twin has symbols of its own.
        while left.parent is not outer:
            if left.parent is None:
                return False
            left = left.parent
        return all(arg.newest < left.trip.id for arg in derivative.args[:-1])

    def _unlike(self, old: Term, new: Term) -> Term | None:
        """Terms of different forms may be equal by a test that was made, or case by case."""
        if self.is_shallow:
            return TRUE
        tested = self.algebra.integers.known_equality(old, new)
        if tested is not None:
            return self.choices.negation(tested)
        exact = self._with_exact_operands(old)
        if exact is not old:
            return self._known(exact, new)
        algebra, depth = self.algebra, _MAX_SPLIT_DEPTH
        lookup = lookup_in(old)
        if lookup is not None:
            # BEFORE is undefined unless its index is one of these.
            return self._each(at_each_index(algebra, old, lookup), at_each_index(algebra, new, lookup))
        choice = choice_in(algebra, old, depth) or choice_in(algebra, new, 1)
        if choice is None:
            return TRUE
        yes = self._known(assuming(algebra, old, choice, 1, depth), assuming(algebra, new, choice, 1, 1))
        if yes is None:
            return None
        no = self._known(assuming(algebra, old, choice, 2, depth), assuming(algebra, new, choice, 2, 1))
        return None if no is None else self.choices.like(choice, yes, no)

    def _with_exact_operands(self, old: Term) -> Term:
        """Where AFTER doesn't round a value, what is made of it may have another normal form."""
        if old.kind != LANEWISE and old.kind != SUM and old.kind != OPERATION:
            return old
        args = [self.algebra.precision.unrounded(arg) for arg in old.args]
        return old if args == old.args else self.algebra.rebuild(old, args)


def _must_be_in_bounds(step: Term) -> bool:
    """Whether it picks a descriptor or a part of the push constants. No robustness defines those out of bounds."""
    region = region_of(step)
    if region.storage == StorageClass.PushConstant:
        return pointee(step.args[0]).kind == ARRAY
    return region.descriptor_depth > 0 and step.args[0].kind == ROOT
