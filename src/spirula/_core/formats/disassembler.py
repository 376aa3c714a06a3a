"""Words to assembly, one instruction at a time. `listing` lays the instructions out.

Every word is kept. Where the usual spelling would lose bits, as with rubbish after a string's end or above a short
number, the rest of the instruction is written in the assembler's `!word` form.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.formats import numbers
from spirula._core.formats.id_names import IdNames
from spirula._core.formats.numbers import NumberType
from spirula._core.formats.stream import Stream
from spirula._core.formats.words import HEADER_WORDS, instruction_error
from spirula._core.grammar import op, specs
from spirula._core.grammar.cursor import OperandCursor
from spirula._core.grammar.specs import ExtendedSet, InstructionSpec, OperandKind
from spirula._core.grammar.unknown import parameters_if_plain, unreadable
from spirula._core.hints import Final, final
from spirula._core.ir.strings import decode_text

_SMALL_NUMBERS: Final = [str(number) for number in range(64)]


@final
class Disassembler:
    """Instructions must be spelled in their order. `result` is the last one's result id, or 0."""

    def __init__(self, stream: Stream, names: IdNames) -> None:
        self.stream = stream
        self.words = stream.words
        self.names = names
        self.cursor = OperandCursor()
        self.number_types: dict[int, NumberType] = {}
        self.value_types: dict[int, int] = {}
        self.typed_up_to = HEADER_WORDS  # `value_types` has the instructions before this word
        self.imports: dict[int, ExtendedSet | None] = {}  # None for a set that the grammar lacks
        self.start = 0
        self.at = 0
        self.end = 0
        self.result = 0
        self.tokens: list[str] = []
        self.is_bare = False

    def error(self, message: str) -> InputError:
        return instruction_error(self.stream.data, self.start, message)

    def spell(self, start: int) -> list[str]:
        """The opcode and the operands, without the result. The list is good until the next call."""
        code = self.words[start] & 0xFFFF
        self.start, self.at, self.end = start, start + 1, start + (self.words[start] >> 16)
        self.result = 0
        self.is_bare = False
        spec = specs.core_instruction(code)
        if spec is None:
            raise self.error(unreadable("opcode", code))
        tokens = self.tokens
        while tokens:  # Unlike `clear`, this keeps the list's storage.
            tokens.pop()
        tokens.append(spec.name)
        if spec.has_type:
            tokens.append(self.names.of(self.id()))
        if spec.has_result:
            self.result = self.id()
        if spec.required_operands <= self.end - self.at <= spec.leading_ids:
            while self.at < self.end:
                tokens.append(self.names.of(self.id()))
        else:
            self.operands(spec)
        if code == op.TypeInt or code == op.TypeFloat or code == op.ExtInstImport:
            self.declare(code)
        return tokens

    def spell_as_unknown(self, start: int) -> list[str]:
        count = self.words[start] >> 16
        self.result = 0
        operands = [str(word) for word in self.words[start + 1 : start + count]]
        return [f"OpUnknown({self.words[start] & 0xFFFF}, {count})"] + operands

    def declare(self, code: int) -> None:
        if code == op.TypeInt or code == op.TypeFloat:
            operands = self.words[self.start + 2 : self.end]
            declared = numbers.integer_type(operands) if code == op.TypeInt else numbers.float_type(operands)
            if declared is None:
                self.number_types.pop(self.result, None)
            else:
                self.number_types[self.result] = declared
        else:
            name = decode_text(self.stream.string(self.start + 2, self.end) or b"")
            self.imports[self.result] = specs.extended_set_named(name)

    def word(self) -> int:
        if self.at >= self.end:
            raise self.error("has too few operands")
        self.at += 1
        return self.words[self.at - 1]

    def id(self) -> int:
        number = self.word()
        if number == 0:
            raise self.error("has the id 0")
        return number

    def operands(self, spec: InstructionSpec) -> None:
        cursor = self.cursor
        cursor.start(spec.operands)
        while self.at < self.end:
            operand = cursor.advance()
            if operand is None:
                raise self.error("has too many operands")
            if operand.kind.category == specs.ID:
                self.tokens.append(self.names.of(self.id()))
                continue
            first = self.at
            text = self.literal(spec.opcode, operand.kind)
            if self.is_bare:
                self.tokens.extend([f"!0x{word:08x}" for word in self.words[first : self.at]])
            else:
                self.tokens.append(text)
        missing = cursor.missing()
        if missing is not None:
            raise self.error(f"lacks its {missing.name or missing.kind.name} operand")

    def literal(self, code: int, kind: OperandKind) -> str:
        category = kind.category
        if category == specs.STRING:
            return self.string()
        if category == specs.TYPED_NUMBER:
            return self.number(self.literal_type(self.words[self.start + 1]))
        if category == specs.FLOAT:
            return self.number(numbers.FLOAT32)
        if code == op.Switch:
            return self.number(self.literal_type(self.type_of(self.words[self.start + 1])))
        word = self.word()
        if category == specs.VALUE_ENUM or category == specs.BIT_ENUM:
            if not self.cursor.accept_enumerant(kind, word):
                self.expect_unknown(code, kind, word)
            if word == 0 and kind.enumerant(0) is None:
                self.is_bare = True
            return kind.spell(word)
        if category == specs.EXTENDED_NUMBER:
            return self.extended_instruction(self.words[self.at - 2], word)
        if category == specs.SPEC_OPCODE:
            operation = specs.core_instruction(word)
            if operation is None or not operation.has_type:
                raise self.error(f"has the opcode {word}, which is no operation")
            self.cursor.insert(operation.operands)
            return operation.name[2:]
        return _SMALL_NUMBERS[word] if word < len(_SMALL_NUMBERS) else str(word)

    def expect_unknown(self, code: int, kind: OperandKind, value: int) -> None:
        parameters = parameters_if_plain(kind, code, self.end - self.at)
        if parameters is None:
            raise self.error(unreadable(kind.name, value))
        self.cursor.insert(parameters)
        self.is_bare = True

    def string(self) -> str:
        data = self.stream.string(self.at, self.end)
        if data is None:
            raise self.error("has a string with no end")
        self.at += len(data) // 4 + 1
        if self.words[self.at - 1] >> 8 * (len(data) % 4):
            self.is_bare = True
        escaped = decode_text(data).replace("\\", "\\\\").replace('"', '\\"')
        return f'"{escaped}"'

    def type_of(self, value: int) -> int:
        """The type of a value defined before this instruction, or 0. Only a switch asks, so it is found on demand."""
        words, at = self.words, self.typed_up_to
        while at < self.start:
            spec = specs.core_instruction(words[at] & 0xFFFF)
            if spec is not None and spec.has_type and words[at] >> 16 > 2:
                self.value_types[words[at + 2]] = words[at + 1]
            at += words[at] >> 16
        self.typed_up_to = at
        return self.value_types.get(value, 0)

    def literal_type(self, type_id: int) -> NumberType:
        found = self.number_types.get(type_id)
        if found is None:
            raise self.error("has a literal whose type is no integer or float type declared before it")
        return found

    def number(self, of_type: NumberType) -> str:
        if self.at + of_type.words > self.end:
            raise self.error(f"has too few words for a {of_type.width}-bit number")
        bits = self.stream.number(self.at, of_type)
        self.at += of_type.words
        if of_type.width % 32 and self.words[self.at - 1] != of_type.padded(bits) >> 32 * (of_type.words - 1):
            self.is_bare = True
        return numbers.spell_number(bits, of_type)

    def extended_instruction(self, imported: int, number: int) -> str:
        if imported not in self.imports:
            raise self.error(f"names id {imported} as its set, which is no OpExtInstImport")
        known_set = self.imports[imported]
        if known_set is None or known_set.name == "NonSemantic.DebugBreak":  # spirv-as has no name for the latter.
            return str(number)
        spec = known_set.instruction(number)
        if known_set.is_non_semantic:  # All of its operands are ids, and a later version of the set may have more.
            return str(number) if spec is None or self.end - self.at < spec.required_operands else spec.name
        if spec is None:
            raise self.error(f"has the number {number}, which Spirula doesn't know in the set {known_set.name!r}")
        self.cursor.start(spec.operands)
        return spec.name
