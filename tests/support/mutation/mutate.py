"""The changes. Each keeps the module decodable where it can, so that it tests a rule and not the parser.

A change returns what replaces the chosen instruction, or a dictionary of such replacements by position.
"""

import functools
import re
from collections import defaultdict

from spirula._core.grammar import op, specs
from spirula._core.grammar.opset import TYPES
from support.mutation.stream import Instruction, Word, parse

_ENUMS = (specs.VALUE_ENUM, specs.BIT_ENUM)
_NUMBERS = (specs.INTEGER, specs.TYPED_NUMBER)
_SMALL_NUMBERS = (0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 12, 16, 32, 64, 72, 264, 0xFFFFFFFF)
_DECORATIONS = (op.Decorate, op.MemberDecorate, op.DecorateId)
_BRANCHES = (op.Branch, op.BranchConditional, op.Switch, op.SelectionMerge, op.LoopMerge)
# Vendors' additions are most of the grammar, and nearly all of them only fail for want of their capability.
_VENDOR = re.compile(r"(INTEL|ALTERA|QCOM|ARM|AMDX|VALVE)(Mask)?$")


class Mutator:
    """Makes mutants of one module. With `only`, a pattern, it changes just the instructions so named."""

    def __init__(self, binary, only=""):
        self.header, self.instructions = parse(binary)
        self.encoded = [inst.encode() for inst in self.instructions]
        self.position = {inst.result: at for at, inst in enumerate(self.instructions) if inst.result}
        self.function_start, start = [], 0
        for at, inst in enumerate(self.instructions):
            start = at if inst.opcode == op.Function else start
            self.function_start.append(start)
        self._only = only

    @functools.cached_property
    def sites(self):
        sites = {}
        for change, (_, applies) in _CHANGES.items():
            by_name = defaultdict(list)
            for at, inst in enumerate(self.instructions):
                if applies(inst) and (not self._only or re.search(self._only, inst.spec.name)):
                    by_name[inst.spec.name].append(at)
            if by_name:
                sites[change] = list(by_name.values())
        return sites

    def mutant(self, random):
        """A changed binary, and what was done to which instruction."""
        edits, description = self.change(random)
        return self.edited(edits), description

    def change(self, random):
        """Replacements by position, and what they do to which instruction."""
        while True:
            (change,) = random.choices(list(self.sites), [_CHANGES[change][0] for change in self.sites])
            # Choosing the opcode first gives rare instructions the same attention as loads.
            at = random.choice(random.choice(self.sites[change]))
            edits = change(self, at, random)
            edits = edits if isinstance(edits, dict) else {at: edits}
            if any(_encode(replacement) != self.encoded[place] for place, replacement in edits.items()):
                what = change.__name__.replace("_", " ")
                return edits, f"{what} at {self.instructions[at].spec.name} (#{at + 1})"

    def edited(self, edits):
        return self.header + b"".join(_encode(edits[at]) if at in edits else old for at, old in enumerate(self.encoded))

    def change_operand(self, at, random):
        inst = self.instructions[at]
        index = random.choice([index for index, word in enumerate(inst.operands) if word.is_id])
        word = inst.operands[index]
        return [inst.with_operands(index, index + 1, [word._replace(value=self._other_id(word.value, at, random))])]

    def change_type(self, at, random):
        inst = self.instructions[at]
        return [inst._replace(type=self._other_id(inst.type, at, random))]

    def change_opcode(self, at, random):
        inst = self.instructions[at]
        if specs.is_extended(inst.spec.opcode):
            known_set = specs.extended_set_of(inst.spec.opcode)
            others = [spec for spec in _lookalikes(inst.spec) if specs.extended_set_of(spec.opcode) is known_set]
            number = random.choice(others).opcode - known_set.base
            return [inst.with_operands(1, 2, [inst.operands[1]._replace(value=number)])]
        others = _lookalikes(inst.spec)
        related = [spec for spec in others if spec.group == inst.spec.group]
        return [inst._replace(opcode=random.choice(related if random.random() < 0.7 else others).opcode)]

    def change_number(self, at, random):
        inst = self.instructions[at]
        index = random.choice([index for index, word in enumerate(inst.operands) if word.kind.category in _NUMBERS])
        word = inst.operands[index]
        nearby = (word.value + random.choice((-4, -1, 1, 4))) & 0xFFFFFFFF
        value = random.choice((nearby, word.value ^ 1 << random.randrange(16), *random.choices(_SMALL_NUMBERS, k=2)))
        return [inst.with_operands(index, index + 1, [word._replace(value=value)])]

    def change_enumerant(self, at, random):
        inst = self.instructions[at]
        index = random.choice([index for index, word in enumerate(inst.operands) if word.kind.category in _ENUMS])
        word = inst.operands[index]
        chosen = _any_enumerant(word.kind, random)
        if word.kind.category == specs.VALUE_ENUM:
            old = word.kind.enumerant(word.value)
            if [p.kind for p in old.parameters] == [p.kind for p in chosen.parameters]:
                return [inst.with_operands(index, index + 1, [word._replace(value=chosen.value)])]
            stop = len(inst.operands) if old.parameters else index + 1
            return [inst.with_operands(index, stop, self._enumerant_words(word.kind, chosen, at, random))]
        earlier = specs.set_bits(word.value & (chosen.value - 1))
        start = index + 1 + sum(len(word.kind.enumerant(bit).parameters) for bit in earlier)
        if word.value & chosen.value:
            inst = inst.with_operands(start, start + len(chosen.parameters), [])
        else:
            inst = inst.with_operands(start, start, self._enumerant_words(word.kind, chosen, at, random)[1:])
        return [inst.with_operands(index, index + 1, [word._replace(value=word.value ^ chosen.value)])]

    def change_capability(self, at, random):
        return self.change_enumerant(at, random) if random.random() < 0.5 else []

    def change_storage_class(self, at, random):
        return self.change_enumerant(at, random)

    def move_to_storage_class(self, at, random):
        """Every mention of a storage class at once, since changing a single one nearly always fails the same way."""
        old = self.instructions[at].operands[0]
        new = old._replace(value=_any_enumerant(old.kind, random).value)
        return {
            place: [inst._replace(operands=tuple(new if word == old else word for word in inst.operands))]
            for place, inst in enumerate(self.instructions)
            if old in inst.operands
        }

    def change_execution_model(self, at, random):
        return self.change_enumerant(at, random)

    def change_decoration(self, at, random):
        return self.change_enumerant(at, random)

    def change_branch_target(self, at, random):
        inst = self.instructions[at]
        labels = [other.result for other in self._in_function(at) if other.opcode == op.Label]
        index = random.choice([i for i, word in enumerate(inst.operands) if word.is_id and word.value in labels])
        return [inst.with_operands(index, index + 1, [inst.operands[index]._replace(value=random.choice(labels))])]

    def add_decoration(self, at, random):
        target = self.instructions[self.position[random.choice(list(self.position))]]
        kind = specs.operand_kind("Decoration")
        words = [Word(target.result, specs.operand_kind("IdRef"))]
        opcode = op.Decorate
        if target.opcode == op.TypeStruct and target.operands and random.random() < 0.6:
            opcode = op.MemberDecorate
            words.append(self._number(random.randrange(len(target.operands))))
        words += self._enumerant_words(kind, _any_enumerant(kind, random), at, random)
        return [self.instructions[at], Instruction(opcode, specs.instruction(opcode), 0, 0, tuple(words))]

    def add_operand(self, at, random):
        inst = self.instructions[at]
        kind = inst.spec.operands[-1].kind
        words = [word for part in kind.parts or [inst.spec.operands[-1]] for word in self._words(part.kind, at, random)]
        return [inst._replace(operands=(*inst.operands, *words))]

    def drop_operand(self, at, random):
        inst = self.instructions[at]
        return [inst._replace(operands=inst.operands[: -(len(inst.spec.operands[-1].kind.parts) or 1)])]

    def drop_instruction(self, at, random):
        return []

    def repeat_instruction(self, at, random):
        return [self.instructions[at]] * 2

    def swap_operands(self, at, random):
        inst = self.instructions[at]
        operands = list(inst.operands)
        first, second = random.sample([index for index, word in enumerate(operands) if word.is_id], 2)
        operands[first], operands[second] = operands[second], operands[first]
        return [inst._replace(operands=tuple(operands))]

    def move_instruction(self, at, random):
        reach = random.choice((2, 8, 40, len(self.instructions)))
        place = random.randint(max(0, at - reach), min(len(self.instructions) - 1, at + reach))
        return {} if place == at else {at: [], place: [self.instructions[at], self.instructions[place]]}

    def _in_function(self, at):
        start = self.function_start[at]
        return [inst for inst, owner in zip(self.instructions, self.function_start, strict=True) if owner == start]

    def _other_id(self, old, at, random):
        """Mostly an id of the same sort that is defined earlier, now and then any id at all."""
        roll = random.random()
        if roll < 0.08 or old not in self.position:
            return random.choice(list(self.position))
        definition = self.instructions[self.position[old]]
        limit = max(at, self.position[old])
        visible = [
            self.instructions[place]
            for place in self.position.values()
            if place < limit and self.function_start[place] in (0, self.function_start[limit])
        ]
        if roll < 0.45 or not (definition.type or definition.opcode in TYPES):
            alike = [inst for inst in visible if self._sort(inst) == self._sort(definition)]
        else:
            alike = [inst for inst in visible if bool(inst.type) == bool(definition.type)]
            alike = alike if definition.type else [inst for inst in alike if inst.opcode in TYPES]
        if not alike:
            return random.choice(list(self.position))
        # Choosing the type first keeps the many integer constants from crowding out the rest.
        wanted = random.choice(list(dict.fromkeys(inst.type for inst in alike)))
        return random.choice([inst.result for inst in alike if inst.type == wanted])

    def _sort(self, inst):
        if not inst.type:
            return inst.opcode
        of_type = self.instructions[self.position[inst.type]].opcode
        return ("value", of_type, inst.opcode == op.Function)

    def _enumerant_words(self, kind, enumerant, at, random):
        words = [Word(enumerant.value, kind)]
        for parameter in enumerant.parameters:
            words += self._words(parameter.kind, at, random)
        return words

    def _words(self, kind, at, random):
        if kind.category in _ENUMS:
            return self._enumerant_words(kind, _any_enumerant(kind, random), at, random)
        if kind.category == specs.ID:
            constants = [inst.result for inst in self.instructions if inst.opcode == op.Constant]
            return [Word(self._other_id(random.choice(constants or [0]), at, random), kind)]
        return [Word(ord("x"), kind) if kind.category == specs.STRING else self._number(random.choice(_SMALL_NUMBERS))]

    def _number(self, value):
        return Word(value, specs.operand_kind("LiteralInteger"))


def _encode(instructions):
    return b"".join(inst.encode() for inst in instructions)


def _any_enumerant(kind, random):
    return random.choice(_enumerants(kind, random.random() < 0.1))


@functools.cache
def _enumerants(kind, with_vendors):
    every = [kind.enumerant(value) for value in kind.values()]
    return [enumerant for enumerant in every if with_vendors or not _VENDOR.search(enumerant.name)] or every


def _shape(spec):
    operands = tuple((operand.kind.category, operand.quantifier) for operand in spec.operands)
    return specs.is_extended(spec.opcode), spec.has_type, spec.has_result, operands


@functools.cache
def _lookalikes(spec):
    every = [specs.instruction(opcode) for opcode in specs.all_opcodes()]
    return [
        other for other in every if _shape(other) == _shape(spec) and (other is spec or not _VENDOR.search(other.name))
    ]


def _has(*categories):
    return lambda inst: any(word.kind.category in categories for word in inst.operands)


def _is(*opcodes):
    return lambda inst: inst.opcode in opcodes


def _has_optional_tail(inst):
    return bool(inst.spec.operands) and inst.spec.operands[-1].quantifier != specs.ONE


# Each change's weight, and where it applies.
_CHANGES = {
    Mutator.change_operand: (30, _has(specs.ID)),
    Mutator.change_type: (12, lambda inst: inst.type),
    Mutator.change_opcode: (12, lambda inst: True),
    Mutator.change_number: (7, _has(*_NUMBERS)),
    Mutator.change_enumerant: (7, _has(*_ENUMS)),
    Mutator.change_capability: (3, _is(op.Capability)),
    Mutator.change_storage_class: (2, _is(op.TypePointer, op.Variable, op.TypeUntypedPointerKHR)),
    Mutator.move_to_storage_class: (3, _is(op.TypePointer, op.TypeUntypedPointerKHR)),
    Mutator.change_execution_model: (2, _is(op.EntryPoint)),
    Mutator.change_decoration: (3, _is(*_DECORATIONS)),
    Mutator.change_branch_target: (3, _is(*_BRANCHES)),
    Mutator.add_decoration: (4, _is(*_DECORATIONS)),
    Mutator.add_operand: (3, _has_optional_tail),
    Mutator.drop_operand: (2, lambda inst: _has_optional_tail(inst) and inst.operands),
    Mutator.drop_instruction: (5, lambda inst: True),
    Mutator.repeat_instruction: (1, lambda inst: not inst.result),
    Mutator.swap_operands: (2, lambda inst: sum(word.is_id for word in inst.operands) > 1),
    Mutator.move_instruction: (4, lambda inst: True),
}
