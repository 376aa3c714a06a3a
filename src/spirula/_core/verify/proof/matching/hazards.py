"""Showing that AFTER takes nothing for granted that BEFORE doesn't.

An index in bounds, a bound descriptor or a divisor that isn't zero is a promise of BEFORE on the paths that use it. The
same hazard in AFTER is covered if those paths include its own. A promise made in a loop holds for the same trip of the
twin, and outside the loop for the first trip and the last.

An index that invocations must agree on is promised only among those that run one access together. So AFTER's access
must be run by no more than one of BEFORE's was, unless it is marked NonUniform or is uniform anyway.
"""

from __future__ import annotations

from spirula._core.grammar import Scope
from spirula._core.hints import final
from spirula._core.verify.proof.execution.claims import is_sure_to_fit
from spirula._core.verify.proof.execution.trace import (
    ACCESSIBLE,
    AGREED,
    IN_BOUNDS,
    MARKED_NEARBY,
    UNMARKED,
    Hazard,
    Loop,
    Trace,
)
from spirula._core.verify.proof.matching.translation import Translation
from spirula._core.verify.proof.matching.uniformity import is_uniform
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.memory import root_of
from spirula._core.verify.proof.terms.substitution import Substitution
from spirula._core.verify.proof.terms.table import FALSE, OPERATION, STEP, TRUE, Term


@final
class _Promises:
    """BEFORE's hazards of one kind, each with its place in the trace, by translated subject."""

    def __init__(self) -> None:
        self.listed: list[tuple[int, Hazard]] = []
        self.by_subject: dict[Term, list[tuple[int, Hazard]]] = {}
        self.translated = 0
        self.has_first_trips = False


@final
class Coverage:
    def __init__(self, before: Trace, after: Trace, translation: Translation, twins: dict[Loop, Loop]) -> None:
        self._after = after
        self._translation = translation
        self._differences = translation.differences
        self._choices = translation.choices
        self._twins = twins
        self._first_paths: dict[tuple[Term, Loop], Term] = {}
        self._promises: dict[int, _Promises] = {}
        for position, hazard in enumerate(before.hazards):
            kind = hazard.subject.head.opcode
            if kind not in self._promises:
                self._promises[kind] = _Promises()
            self._promises[kind].listed.append((position, hazard))

    def first_uncovered(self) -> Hazard | None:
        seen: set[tuple[Term, Term, Loop | None, int]] = set()
        for hazard in self._after.hazards:
            key = hazard.subject, hazard.path, hazard.loop, hazard.marking
            if key not in seen and not self._is_covered(hazard):
                return hazard
            seen.add(key)
        return None

    def _is_covered(self, hazard: Hazard) -> bool:
        subject = hazard.subject
        promises = self._promises.get(subject.head.opcode) or _Promises()
        if self._is_promised(hazard, promises):
            return True
        if subject.head.opcode == AGREED and subject.args[1].value == Scope.Subgroup:
            if is_uniform(subject.args[0], hazard.path, hazard.loop, self._after, self._choices):
                return True
        if subject.head.opcode == ACCESSIBLE and self._is_part_of_covered(hazard):
            return True
        if promises.has_first_trips:
            return False
        promises.has_first_trips = True
        for position, promise in promises.listed[:]:
            promises.listed += [(position, each) for each in self._on_first_trips(promise)]
        return self._is_promised(hazard, promises)

    def _is_part_of_covered(self, hazard: Hazard) -> bool:
        """BEFORE may copy all that an address leads to, where AFTER only reads a part."""
        table, step = self._choices.table, hazard.subject.args[0]
        if step.kind != STEP or not root_of(step).args:
            return False
        whole, index = step.args
        subjects = [table.make(hazard.subject.head, [whole])]
        if not is_sure_to_fit(index, pointee(whole), self._choices):
            subjects.append(table.make(table.plain(OPERATION, IN_BOUNDS, 0), [index, pointee(whole).length or whole]))
        return all(
            self._is_covered(Hazard(each, hazard.path, hazard.loop, hazard.facts, hazard.inst)) for each in subjects
        )

    def _is_promised(self, hazard: Hazard, promises: _Promises) -> bool:
        differences, subject = self._differences, hazard.subject
        for position, promise in promises.listed[promises.translated :]:
            promises.by_subject.setdefault(self._translation.of(promise.subject), []).append((position, promise))
        promises.translated = len(promises.listed)
        left = self._left_over(hazard, hazard.path, FALSE, promises.by_subject.get(subject, []))
        if left is FALSE:
            return True
        differences.budget.spend(len(promises.by_subject) // 4)
        others = [each for each in promises.by_subject if each.sketch == subject.sketch and each is not subject]
        others += [each for each in promises.by_subject if each.sketch != subject.sketch]
        for other in others:
            unequal = differences.at_a_glance(other, subject)
            if unequal is not TRUE:
                left = self._left_over(hazard, left, unequal, promises.by_subject[other])
                if left is FALSE:
                    return True
        return False

    def _left_over(self, hazard: Hazard, left: Term, unequal: Term, promises: list[tuple[int, Hazard]]) -> Term:
        """The paths among `left` that these don't cover. Their subject is the hazard's, except where `unequal`."""
        choices, kind, differences = self._choices, hazard.subject.head.opcode, self._differences
        differences.budget.spend(2 * len(promises))
        paths = [
            self._translation.of(each.path) for position, each in promises if self._applies(each, position, hazard)
        ]
        if unequal is FALSE and hazard.path in paths:
            return FALSE
        covered = [choices.without(path, unequal) for path in dict.fromkeys(paths)]
        # One promise is usually enough, and what many leave can be a large diagram.
        if any(choices.without(left, each) is FALSE for each in covered):
            return FALSE
        for each in covered:
            rest = choices.without(left, each)
            if rest is not left and differences.is_impossible(rest, hazard.facts):
                return FALSE
            left = left if kind == AGREED else rest
        return left

    def _applies(self, promise: Hazard, position: int, hazard: Hazard) -> bool:
        twin = None if hazard.loop is None else self._twins[hazard.loop]
        if hazard.subject.head.opcode == AGREED:
            if promise.marking != UNMARKED and not promise.marking == hazard.marking == MARKED_NEARBY:
                return False
            if promise.loop is not None and not promise.loop.holds(twin):
                return False
        # After a loop its symbols mean the last trip, which says nothing of the others.
        while twin is not None and not twin.holds(promise.loop):
            if position >= twin.hazards_before and max(promise.subject.newest, promise.path.newest) >= twin.trip.id:
                return False
            twin = twin.parent
        return True

    def _on_first_trips(self, promise: Hazard) -> list[Hazard]:
        """A promise that is the same on each trip, as made on the first of the loop around it, of two, and so on."""
        found: list[Hazard] = []
        path, loop = promise.path, promise.loop
        while loop is not None and promise.subject.newest < loop.trip.id:
            if (path, loop) not in self._first_paths:
                starts = {each.symbol: each.initial for each in loop.carried}
                step = Substitution(self._differences.algebra, [path], loop.trip.id)
                self._first_paths[path, loop] = step.apply(starts)[0]
            path = self._first_paths[path, loop]
            if path.newest >= loop.trip.id:
                break
            loop = loop.parent
            found.append(Hazard(promise.subject, path, loop, None, promise.inst))
            found[-1].marking = promise.marking
        return found
