"""A reference while it is being rewritten, and the integers that stand for it at run time.

Between instructions that the rewriting sees together, a reference is a `Reference`. Where it goes through a phi, a
call or a return it is *words*: its place's tag, if there is a choice, then its indices. In memory and in aggregates it
is a *token*: the same, padded to one size for the whole module. Indices are counted from the last, so that the index
which an access chain has just added is in the same word for every place.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.legalize.emit.cursor import Cursor
from spirula._core.legalize.trace.carriers import is_aggregate
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import Fact, Targets, TracedPlace

_MAX_LANES: Final = 4


@final
class Choice:
    """The reference points to `place`, with these run-time indices, when its selector equals `case`."""

    def __init__(self, place: TracedPlace, case: int, indices: list[Inst]) -> None:
        self.place = place
        self.case = case
        self.indices = indices


@final
class Reference:
    """With fewer than two choices the selector means nothing. With none, the reference is null or undefined."""

    def __init__(self, choices: list[Choice], selector: Inst = NOTHING) -> None:
        self.choices = choices
        self.selector = selector


@final
class Tokens:
    """The types that carriers become, for tokens with room for `slots` indices."""

    def __init__(self, known: Knowledge, slots: int) -> None:
        self.known = known
        self.module: Module = known.module
        self.width = slots + 1
        self._word_types: dict[int, Inst] = {}
        self._lowered: dict[Inst, Inst] = {}
        self._constants: dict[Inst, Inst] = {}
        for aggregate in known.carriers.aggregates:
            twin = self._lowered[aggregate] = aggregate.copy()
            twin.args = [self.lowered(arg) for arg in aggregate.args]
            self.module.globals.append(twin)
        for inst in self.module.globals[:]:
            if inst.is_constant and known.carriers.cells(inst.type):
                self.constant(inst)

    def word_type(self, count: int) -> Inst:
        found = self._word_types.get(count)
        if found is None:
            types = self.module.types
            if count <= _MAX_LANES:
                found = types.vector(types.integer(), count) if count else types.void()
            else:
                found = types.new_array(types.integer(), self.module.constants.uint(count))
            self._word_types[count] = found
        return found

    def lowered(self, of_type: Inst) -> Inst:
        """The type with a token for each reference."""
        cells = self.known.carriers.cells(of_type)
        if not cells:
            return of_type
        return self._lowered[of_type] if is_aggregate(of_type) else self.word_type(cells * self.width)

    def constant(self, value: Inst) -> Inst:
        """A module-scope value of a carrier type, as data."""
        if not self.known.carriers.cells(value.type):
            return value
        found = self._constants.get(value)
        if found is None:
            constants, lowered = self.module.constants, self.lowered(value.type)
            if value.op in VARIABLES:
                places = self.known.places
                tag = constants.uint(places.tag(places.whole(places.root(value))))
                padding = [constants.uint(0)] * (self.width - 1)
                found = constants.composite(lowered, [tag, *padding]) if padding else tag
            elif is_aggregate(value.type) and value.args:
                found = Inst(value.op, lowered, [self.constant(part) for part in value.args])
                self.module.globals.append(found)
            else:
                found = constants.null(lowered)
            self._constants[value] = found
        return found


@final
class Encoder:
    """Turns the references of one value (two for a sampled image, else one) into integers, and back."""

    def __init__(self, cursor: Cursor, tokens: Tokens) -> None:
        self.cursor = cursor
        self.tokens = tokens
        self.places = tokens.known.places

    def to_words(self, references: list[Reference], fact: Fact) -> list[Inst]:
        words: list[Inst] = []
        for reference, targets in zip(references, fact, strict=True):
            if len(targets.places) > 1:
                words.append(self.tag(reference))
            words.extend(self._indices(reference, targets.slots))
        return words

    def from_words(self, words: list[Inst], fact: Fact) -> list[Reference]:
        references: list[Reference] = []
        start = 0
        for targets in fact:
            end = start + targets.word_count
            tag = words[start] if len(targets.places) > 1 else NOTHING
            references.append(self._decoded(targets, tag, words[end - targets.slots : end]))
            start = end
        return references

    def to_token(self, references: list[Reference]) -> Inst:
        words: list[Inst] = []
        for reference in references:
            words.append(self.tag(reference))
            words.extend(self._indices(reference, self.tokens.width - 1))
        return self.pack(words)

    def padded(self, words: list[Inst]) -> Inst:
        """The token for the words of one reference that has a tag."""
        return self.pack(words + [self.cursor.constant(0)] * (self.tokens.width - len(words)))

    def from_token(self, token: Inst, fact: Fact) -> list[Reference]:
        width = self.tokens.width
        references: list[Reference] = []
        for number, targets in enumerate(fact):
            tag = self.word(token, number * width) if len(targets.places) > 1 else NOTHING
            indices = [self.word(token, number * width + 1 + slot) for slot in range(targets.slots)]
            references.append(self._decoded(targets, tag, indices))
        return references

    def pack(self, words: list[Inst]) -> Inst:
        return words[0] if len(words) == 1 else self.construct(self.tokens.word_type(len(words)), words)

    def construct(self, of_type: Inst, parts: list[Inst]) -> Inst:
        if all(part.is_known_scalar or part.op == op.ConstantComposite for part in parts):
            return self.cursor.module.constants.composite(of_type, parts)
        return self.cursor.compute(op.CompositeConstruct, of_type, parts)

    def word(self, packed: Inst, index: int) -> Inst:
        if packed.type.is_scalar:
            return packed
        if packed.op == op.CompositeConstruct or packed.op == op.ConstantComposite:
            return packed.args[index]
        return self.cursor.compute(op.CompositeExtract, self.cursor.uint, [packed, literal(index)])

    def tag(self, reference: Reference) -> Inst:
        cursor, choices = self.cursor, reference.choices
        tags = [self.places.tag(choice.place) for choice in choices]
        if len(choices) < 2:
            return cursor.constant(tags[0] if choices else 0)
        shift = tags[0] - choices[0].case
        if all(tags[index] - choices[index].case == shift for index in range(len(choices))):
            return cursor.add(reference.selector, cursor.constant(shift))
        return self.by_choice(reference, [cursor.constant(tag) for tag in tags])

    def by_choice(self, reference: Reference, values: list[Inst]) -> Inst:
        return self.cursor.pick(reference.selector, [choice.case for choice in reference.choices], values)

    def _indices(self, reference: Reference, slots: int) -> list[Inst]:
        words: list[Inst] = []
        for slot in range(slots):
            holding = [choice for choice in reference.choices if len(choice.indices) > slot]
            converted: dict[Inst, Inst] = {}
            for choice in holding:
                index = choice.indices[-1 - slot]
                if index not in converted:
                    converted[index] = self.cursor.as_uint(index)
            values = [converted[choice.indices[-1 - slot]] for choice in holding] or [self.cursor.constant(0)]
            words.append(self.cursor.pick(reference.selector, [choice.case for choice in holding], values))
        return words

    def _decoded(self, targets: Targets, tag: Inst, last_first: list[Inst]) -> Reference:
        choices: list[Choice] = []
        for place in targets.places:
            indices = last_first[: place.slots]
            indices.reverse()
            choices.append(Choice(place, 0 if tag is NOTHING else self.places.tag(place), indices))
        return Reference(choices, tag)


def word_count(fact: Fact) -> int:
    return sum([targets.word_count for targets in fact])
