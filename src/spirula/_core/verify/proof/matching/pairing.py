"""Pairing each loop of AFTER with one of BEFORE, by induction over their trips.

Two loops are twins if they are entered on the same paths, paired symbols start equal, and, given that they are equal
as a trip begins, both loops repeat or neither does and the symbols are equal again. A symbol of BEFORE without a twin
stays unknown, and so does all that a loop without a twin computes. Such a loop is taken to end.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.verify.proof.execution.trace import Carried, Loop, Trace
from spirula._core.verify.proof.matching.leads import descent
from spirula._core.verify.proof.matching.likeness import colours, ingredients, inner_nexts
from spirula._core.verify.proof.matching.translation import Translation, live_terms
from spirula._core.verify.proof.terms.table import TRUE, Term

_MAX_GUESSES: Final = 3
_MAX_LESSONS: Final = 4
_TAUGHT_SCORE: Final = 10_000
_MAX_RETREATS: Final = 3  # guesses that only leave out what was wrong


def _by_parent(loops: list[Loop]) -> dict[Loop | None, list[Loop]]:
    children: dict[Loop | None, list[Loop]] = {}
    for loop in loops:
        children.setdefault(loop.parent, []).append(loop)
    return children


@final
class Pairing:
    def __init__(self, before: Trace, after: Trace, translation: Translation) -> None:
        self.twins: dict[Loop, Loop] = {}  # by AFTER's loop
        # Why the most promising attempts failed: a term of BEFORE, the one that it should equal, and on what path.
        self.failures: dict[Loop, tuple[Term, Term, Term]] = {}
        self.refusals: dict[Term, tuple[Term, Term, Term]] = {}  # the same for BEFORE's symbols that have no twin
        self._wrong_paths: dict[Loop, tuple[Term, Term, Term]] = {}
        self._before = before
        self._after = after
        self._translation = translation
        self.differences = translation.differences
        self._choices = translation.choices
        self._children = _by_parent(before.loops)
        self._twin_children = _by_parent(after.loops)
        self._live = translation.live | live_terms(before, self.differences.budget) if after.loops else set()
        self._is_lenient = False
        self._taught: dict[Carried, Carried] = {}
        self._confusions: list[tuple[Term, Term]] = []
        self._colours: dict[Loop, dict[Term, list[int]]] = {}

    def pair_within(self, old_parent: Loop | None, new_parent: Loop | None) -> Loop | None:
        """Returns the first loop of AFTER that finds no twin, if any."""
        olds = self._children.get(old_parent, [])
        start = 0
        for new in self._twin_children.get(new_parent, []):
            # A loop of BEFORE that is dead may run just like the twin, so one that computes all the same goes first.
            found = self._find_twin(olds, start, new, len([each for each in new.carried if each.symbol in self._live]))
            if found == len(olds):
                found = self._find_twin(olds, start, new, 0)
            if found < len(olds):
                start = found + 1
            elif not self._is_lenient:
                if new in self._wrong_paths:
                    self.failures.setdefault(new, self._wrong_paths[new])
                return new
        return None

    def pair_all_that_can_be(self) -> None:
        """For when the loops are known to end alike, and only some results matter."""
        self._is_lenient = True
        self.pair_within(None, None)

    def _find_twin(self, olds: list[Loop], position: int, new: Loop, least_pairs: int) -> int:
        while position < len(olds) and not self._pair(olds[position], new, least_pairs):
            position += 1
        return position

    def _pair(self, old: Loop, new: Loop, least_pairs: int) -> bool:
        translation, differences = self._translation, self.differences
        if len(self._children.get(old, [])) < len(self._twin_children.get(new, [])) and not self._is_lenient:
            return False
        position = translation.position()
        if differences.is_impossible(self._choices.unequal(translation.of(old.path), new.path), new.facts_before):
            starts = self._equal_starts(old, new)
            guesses_left = _MAX_GUESSES + (0 if least_pairs else _MAX_RETREATS)
            while guesses_left:
                guess = self._guess(old, new, starts)
                if len(guess) < least_pairs:
                    break
                inside = translation.position()
                wrong = self._refuted(old, new, guess)
                if wrong is None:
                    self.twins[new] = old
                    self.failures.pop(new, None)
                    return True
                translation.rewind(inside)
                if self._learn({each: guess[each] for each in wrong} or guess):
                    continue
                for carried in wrong:
                    starts[carried].remove(guess[carried])
                    if not least_pairs and guesses_left <= _MAX_RETREATS + 1:
                        del starts[carried]
                guesses_left = guesses_left - 1 if wrong else 0
        else:
            self._wrong_paths.setdefault(new, (translation.of(old.path), new.path, TRUE))
        translation.rewind(position)
        return False

    def _learn(self, suspects: dict[Carried, Carried]) -> bool:
        """Where two terms parted at two symbols, the second is a likelier twin than the first. Whether that is news."""
        owners = {twin.symbol: carried for carried, twin in suspects.items()}
        own = {each.symbol: each for each in suspects.values()}
        lessons = len(self._taught)
        for taken, expected in self._confusions[:]:
            if taken in owners and expected in own:
                self._taught.setdefault(owners[taken], own[expected])
                # The wrong guess may be an outer loop's.
                exact = self.differences.algebra.precision.unrounded
                self._confusions.append((exact(own[taken].initial), exact(own[expected].initial)))
        return len(self._taught) > lessons

    def _equal_starts(self, old: Loop, new: Loop) -> dict[Carried, list[Carried]]:
        twins = [each for each in new.carried if each.symbol in self._live]
        starts: dict[Carried, list[Carried]] = {}
        for carried in old.carried:
            if carried.symbol in self._live:
                self.differences.budget.spend(len(twins))
                initial = self._translation.of(carried.initial)
                starts[carried] = [each for each in twins if each.initial is initial] or [
                    each for each in twins if self.differences.agree(initial, each.initial, new.path, new.facts_before)
                ]
        return starts

    def _guess(self, old: Loop, new: Loop, starts: dict[Carried, list[Carried]]) -> dict[Carried, Carried]:
        """One to one, the likeliest pairs first."""
        pairs = [(carried, twin) for carried, twins in starts.items() for twin in twins]
        if len(pairs) == len({carried for carried, _ in pairs}) == len({twin for _, twin in pairs}):
            return dict(pairs)
        self.differences.budget.spend(10 * len(pairs))
        mine, theirs = self._colours_of(old, self._before), self._colours_of(new, self._after)
        budget = self.differences.budget
        nexts = inner_nexts(old, self._before.loops) | inner_nexts(new, self._after.loops)
        made_of = {each: ingredients(each, old, nexts, budget) for each in starts}
        made_of.update({each: ingredients(each, new, nexts, budget) for each in new.carried})
        scores = [
            _score(mine[carried.symbol], theirs[twin.symbol], made_of[carried], made_of[twin])
            + (_TAUGHT_SCORE if self._taught.get(carried) is twin else 0)
            for carried, twin in pairs
        ]
        guess: dict[Carried, Carried] = {}
        taken: set[Carried] = set()
        for _, number in sorted([(-score, number) for number, score in enumerate(scores)]):
            carried, twin = pairs[number]
            if carried not in guess and twin not in taken:
                guess[carried] = twin
                taken.add(twin)
        return guess

    def _colours_of(self, loop: Loop, trace: Trace) -> dict[Term, list[int]]:
        if loop not in self._colours:
            self._colours[loop] = colours(loop, trace.loops, self.differences.budget)
        return self._colours[loop]

    def _refuted(self, old: Loop, new: Loop, guess: dict[Carried, Carried]) -> list[Carried] | None:
        """None if the induction goes through. Otherwise the symbols that may be paired wrongly."""
        translation, differences = self._translation, self.differences
        translation.rename(old.trip, new.trip)
        for carried, twin in guess.items():
            translation.rename(carried.symbol, twin.symbol)
        inner = self.pair_within(old, new)
        if inner is not None:
            if inner in self.failures:
                self.failures[new] = self.failures[inner]
            return []
        repeats = translation.of(old.repeats)
        wrong: list[Carried] = []
        for carried, twin in guess.items():
            following = translation.of(carried.next)
            if not differences.agree(following, twin.next, new.repeats, new.facts_inside):
                self.failures.setdefault(new, (following, twin.next, new.repeats))
                self.refusals.setdefault(carried.symbol, (following, twin.next, new.repeats))
                if len(wrong) < _MAX_LESSONS:
                    self._confusions.append(descent(following, twin.next, new.repeats, differences)[-1])
                wrong.append(carried)
        if not differences.is_impossible(self._choices.unequal(repeats, new.repeats), new.facts_inside):
            self.failures.setdefault(new, (repeats, new.repeats, TRUE))
            return wrong
        return wrong or None


def _score(mine: list[int], theirs: list[int], my_parts: set[int], their_parts: set[int]) -> int:
    shared = len([1 for position, colour in enumerate(mine) if colour == theirs[position]])
    return 100 * shared + 1000 * len(my_parts & their_parts) // len(my_parts | their_parts)
