"""Assembly text to words, in the Khronos syntax. It encodes what is written, valid or not.

    %sum = OpIAdd %int %a %b        0x00050080 1 2 3 4

Ids are numbered in the order of their words. `!5` is the word 5 wherever it stands; the grammar then no longer says
what follows, so the rest of that instruction may only be ids, numbers, strings and more such words.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.formats import numbers
from spirula._core.formats.numbers import NumberType
from spirula._core.formats.tokens import END, Tokens, id_number, is_id, is_opcode, quote
from spirula._core.formats.words import MAGIC, MAX_INSTRUCTION_WORDS, WordBuffer, to_words
from spirula._core.grammar import op, specs
from spirula._core.grammar.cursor import OperandCursor
from spirula._core.grammar.specs import ExtendedSet, InstructionSpec, Operand, OperandKind
from spirula._core.hints import Final, final, i64
from spirula._core.ir.strings import decode_text, encode_text

# The registered number of the Khronos assembler, so that a build gives the same bytes with either.
_GENERATOR: Final = 7 << 16
_MAX_WORD: Final = 0xFFFFFFFF
_PERCENT: Final = 0x25
_BANG: Final = 0x21
_QUOTE: Final = 0x22
_EQUALS: Final = 0x3D
_O: Final = 0x4F
_END: Final = 0x20
_UNKNOWN: Final = "OpUnknown("


def assemble_text(text: str, version: int, file: str | None = None, *, preserve_numeric_ids: bool = False) -> bytes:
    assembler = _Assembler(Tokens(text, file))
    if preserve_numeric_ids:
        assembler.reserve_numeric_ids()
    return assembler.assemble(version)


def assemble_with_names(text: str, version: int) -> tuple[bytes, dict[int, str], dict[int, int]]:
    """The binary with the text's numeric ids, what the text calls each other id, and the line of each first word."""
    assembler = _Assembler(Tokens(text, None, is_locating=True))
    assembler.reserve_numeric_ids()
    first_tokens: dict[int, int] = {}
    assembler.first_tokens = first_tokens
    binary = assembler.assemble(version)
    names = {each.number: token[1:] for token, each in assembler.named_ids.items() if not token[1:].isdigit()}
    lines = assembler.source.lines()
    return binary, names, {word: lines[token] for word, token in first_tokens.items()}


@final
class _Id:
    """An id, and what later literals need to know of it."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.declares: NumberType | None = None
        self.type: _Id | None = None
        self.import_name: str | None = None
        self.extended_set: ExtendedSet | None = None


_NO_IDS: Final[list[_Id | None]] = [None]


@final
class _Assembler:
    def __init__(self, source: Tokens) -> None:
        self.source = source
        self.tokens: Final = source.items
        self.at: i64 = 0
        self.token = self.tokens[0]
        self.first: i64 = ord(self.token[0])  # its first character, which says what kind it is
        self.words: Final = WordBuffer()
        # Most ids are spelled as numbers, and a table finds those sooner than a dictionary.
        self.numbered_ids: Final = _NO_IDS * (len(self.tokens) // 2)
        self.named_ids: Final[dict[str, _Id]] = {}
        self.reserved: dict[int, _Id] = {}
        self.next_id = 1
        self.cursor: Final = OperandCursor()
        self.integers: dict[str, int] = {}
        self.opcode_at = 0  # the token that names the current instruction
        self.result_type: _Id | None = None
        self.first_tokens: dict[int, int] | None = None  # of each instruction, by its first word

    def reserve_numeric_ids(self) -> None:
        for token in self.tokens:
            if ord(token[0]) == _PERCENT and self.find_id(token) is None:
                number = numbers.parse_unsigned(token[1:])
                if 0 <= number < _MAX_WORD:
                    self.add_id(token, self.reserved.setdefault(number, _Id(number)))

    def assemble(self, version: int) -> bytes:
        for word in (MAGIC, version, _GENERATOR, 0, 0):
            self.words.append(word)
        while self.first != _END:
            if self.first_tokens is not None:
                self.first_tokens[self.words.count] = self.at
            if self.first == _BANG:
                self.plain_operands()
            elif self.first == _O and self.token.startswith(_UNKNOWN):
                self.unknown_instruction()
            else:
                self.instruction()
        self.words.put(3, max(self.next_id, max(self.reserved, default=0) + 1))
        return self.words.to_bytes()

    def advance(self) -> None:
        self.at += 1
        token = self.token = self.tokens[self.at]
        self.first = ord(token[0])

    def error(self, message: str, help: str | None = None) -> InputError:
        return self.source.error(self.at, message, help)

    def at_instruction_end(self) -> bool:
        if self.first == _PERCENT:
            return self.is_assigned()
        return self.first == _END or (self.first == _O and is_opcode(self.token))

    def is_assigned(self) -> bool:
        following = self.tokens[self.at + 1]
        return len(following) == 1 and ord(following[0]) == _EQUALS

    def instruction(self) -> None:
        result_at: i64 = -1
        if self.first == _PERCENT and self.is_assigned():
            result_at = self.at
            self.at += 1
            self.advance()
        spec = self.opcode(has_result=result_at >= 0)
        words = self.words
        start = words.leave_gap()
        self.result_type = None
        is_described = True
        if spec.has_type:
            if self.at_instruction_end():
                raise self.source.error(self.opcode_at, f"{spec.name} lacks its result type")
            is_described = self.first != _BANG
            if is_described:
                self.result_type = self.id_operand(self.at)
                self.advance()
            else:
                self.plain_operand()
        result = self.id_operand(result_at) if result_at >= 0 else None
        if is_described:
            self.operands(spec)
        else:
            self.plain_operands()
        count = words.count - start
        if count > MAX_INSTRUCTION_WORDS:
            message = f"this {spec.name} takes {count} words, and the limit is {MAX_INSTRUCTION_WORDS}"
            raise self.source.error(self.opcode_at, message)
        words.put(start, count << 16 | spec.opcode)
        if result is not None:
            self.define(result, spec.opcode, start)

    def opcode(self, *, has_result: bool) -> InstructionSpec:
        name = self.token
        spec = specs.core_instruction_named(name)
        if spec is None:
            raise self.no_instruction(has_result=has_result)
        if spec.has_result and not has_result:
            raise self.error(f"{name} needs a result id", f"write `%name = {name} ...`")
        if has_result and not spec.has_result:
            raise self.error(f"{name} has no result", f"remove `{self.tokens[self.at - 2]} =`")
        self.opcode_at = self.at
        self.advance()
        return spec

    def no_instruction(self, *, has_result: bool) -> InputError:
        token = self.token
        if token == END:
            return self.source.error(self.at - 1, "an instruction must follow `=`")
        if has_result or is_opcode(token):
            names = [specs.instruction(code).name for code in specs.all_opcodes() if specs.core_instruction(code)]
            return self.error(f"{quote(token)} is no instruction that Spirula knows", _suggestion(token, names))
        hint: str | None = None
        if token.startswith(("//", "#")):
            hint = "a comment starts with `;`"
        elif token.startswith("|"):
            hint = "write a mask without spaces, as in `Volatile|Aligned`"
        elif token.startswith("%") and ("=" in token or self.tokens[self.at + 1].startswith("=")):
            hint = "put a space on each side of `=`"
        elif self.at:
            hint = f"the {self.tokens[self.opcode_at]} before it takes no more operands"
        return self.error(f"expected an instruction, found {quote(token)}", hint)

    def define(self, result: _Id, code: int, start: int) -> None:
        result.type = self.result_type
        if code == op.TypeInt:
            result.declares = numbers.integer_type(to_words(self.words.to_bytes(start + 2)))
        elif code == op.TypeFloat:
            result.declares = numbers.float_type(to_words(self.words.to_bytes(start + 2)))
        elif code == op.ExtInstImport:
            name = decode_text(self.words.to_bytes(start + 2).partition(b"\0")[0])
            result.import_name = name
            result.extended_set = specs.extended_set_named(name)

    def find_id(self, token: str) -> _Id | None:
        number = id_number(token)
        return self.numbered_ids[number] if 0 <= number < len(self.numbered_ids) else self.named_ids.get(token)

    def add_id(self, token: str, new: _Id) -> None:
        number = id_number(token)
        if 0 <= number < len(self.numbered_ids):
            self.numbered_ids[number] = new
        else:
            self.named_ids[token] = new

    def id_at(self, index: i64) -> _Id:
        return self.find_id(self.tokens[index]) or self.new_id(index)

    def id_operand(self, index: i64) -> _Id:
        found = self.id_at(index)
        self.words.append(found.number)
        return found

    def new_id(self, index: int) -> _Id:
        token = self.tokens[index]
        if ord(token[0]) != _PERCENT:
            raise self.source.error(index, f"expected an id, such as `%name`, found {quote(token)}")
        if not is_id(token):
            message = f"{quote(token)} is no id: after the `%` come letters, digits and underscores"
            raise self.source.error(index, message)
        while self.reserved and self.next_id in self.reserved:
            self.next_id += 1
        found = _Id(self.next_id)
        self.add_id(token, found)
        self.next_id += 1
        return found

    def operands(self, spec: InstructionSpec) -> None:
        # Most instructions are ids alone, which need no cursor.
        taken: i64 = 0
        plain = min(spec.leading_ids, spec.required_operands)
        while taken < plain and self.first == _PERCENT and not self.is_assigned():
            self.id_operand(self.at)
            self.advance()
            taken += 1
        if taken == len(spec.operands):
            return
        cursor = self.cursor
        cursor.start(spec.operands, taken)
        while not self.at_instruction_end():
            operand = cursor.advance()
            if operand is None:
                return
            if self.first == _BANG:
                self.plain_operands()
                return
            if operand.kind.category == specs.ID:
                self.id_operand(self.at)
            else:
                self.literal(spec, operand)
            self.advance()
        missing = cursor.missing()
        if missing is not None:
            raise self.source.error(
                self.opcode_at, f"{spec.name} lacks its {missing.name or missing.kind.name} operand"
            )

    def literal(self, spec: InstructionSpec, operand: Operand) -> None:
        category = operand.kind.category
        if category == specs.VALUE_ENUM or category == specs.BIT_ENUM:
            self.enumerant(operand.kind)
        elif category == specs.STRING:
            self.string()
        elif category == specs.TYPED_NUMBER:
            self.number(self.literal_type(self.result_type, "result type must be an integer or float type"))
        elif category == specs.FLOAT:
            self.number(numbers.FLOAT32)
        elif category == specs.EXTENDED_NUMBER:
            self.extended_instruction()
        elif category == specs.SPEC_OPCODE:
            self.spec_operation()
        elif spec.opcode == op.Switch:
            selector = self.id_at(self.opcode_at + 1)
            self.number(self.literal_type(selector.type, "selector must be an integer"))
        else:
            self.integer()

    def literal_type(self, of_type: _Id | None, rule: str) -> NumberType:
        if of_type is None or of_type.declares is None:
            message = f"the literal's size is unknown: {self.tokens[self.opcode_at]}'s {rule}, defined before it"
            raise self.source.error(self.opcode_at + 1, message)
        return of_type.declares

    def integer(self) -> None:
        token = self.token
        value = self.integers.get(token)
        if value is None:
            value = self.integers[token] = self.parse(token, numbers.UINT32)
        self.words.append(value)

    def number(self, of_type: NumberType) -> None:
        bits = of_type.padded(self.parse(self.token, of_type))
        for index in range(of_type.words):
            self.words.append(bits >> 32 * index & _MAX_WORD)

    def parse(self, text: str, of_type: NumberType) -> int:
        try:
            return numbers.parse_number(text, of_type)
        except ValueError as error:
            raise self.error(f"{quote(self.token)} {error}") from None

    def string(self) -> None:
        token = self.token
        if self.first != _QUOTE:
            raise self.error(f"expected a string in quotation marks, found {quote(token)}")
        if "\0" in token:
            raise self.error("a string can't hold a zero byte")
        self.words.append_string(encode_text(token[1:]))

    def enumerant(self, kind: OperandKind) -> None:
        token = self.token
        value = 0
        if kind.category == specs.BIT_ENUM and "|" in token:
            for name in token.split("|"):
                value |= self.value_of(kind, name)
        else:
            value = self.value_of(kind, token)
        self.words.append(value)
        self.cursor.accept_enumerant(kind, value)

    def value_of(self, kind: OperandKind, name: str) -> int:
        found = kind.enumerant_named(name)
        if found is None:
            names = [kind.spell(value) for value in kind.values()]
            hint = f"use its name, or `!{name}` for the bare word" if name.isdigit() else _suggestion(name, names)
            hint = hint or "if it is newer than Spirula, write its number as a bare word, such as `!7100`"
            raise self.error(f"{quote(name)} is no {kind.name} that Spirula knows", hint)
        return found.value

    def extended_instruction(self) -> None:
        token = self.token
        imported = self.id_at(self.at - 1)
        if imported.import_name is None:
            raise self.source.error(self.at - 1, "the set must be an OpExtInstImport, defined before this")
        known_set = imported.extended_set
        spec = None if known_set is None else known_set.instruction_named(token)
        if known_set is not None and spec is not None:
            self.words.append(spec.opcode - known_set.base)
            if known_set.is_non_semantic:  # More ids may follow, from a later version of the set.
                self.cursor.insert(spec.operands)
            else:
                self.cursor.start(spec.operands)
        elif (known_set is None or known_set.is_non_semantic) and numbers.parse_unsigned(token) >= 0:
            self.integer()
        else:
            names = [
                specs.instruction(code).name
                for code in specs.all_opcodes()
                if specs.is_extended(code) and specs.extended_set_of(code) is known_set
            ]
            message = f"{quote(token)} is no instruction that Spirula knows in the set {imported.import_name!r}"
            raise self.error(message, _suggestion(token, names) if known_set else "write the instruction's number")

    def spec_operation(self) -> None:
        token = self.token
        operation = specs.core_instruction_named("Op" + token)
        if operation is None or not operation.has_type:
            hint = f"write it as `{token[2:]}`" if is_opcode(token) else None
            raise self.error(f"{quote(token)} is no operation for OpSpecConstantOp", hint)
        self.words.append(operation.opcode)
        self.cursor.insert(operation.operands)

    def plain_operands(self) -> None:
        while not self.at_instruction_end():
            self.plain_operand()

    def plain_operand(self) -> None:
        """An operand whose spelling alone says how to encode it."""
        token = self.token
        first = self.first
        if first == _PERCENT:
            self.id_operand(self.at)
        elif first == _QUOTE:
            self.string()
        elif first == _BANG:
            self.words.append(self.parse(token[1:], numbers.UINT32))
        elif token[0].isalpha():
            raise self.error(f"only ids, numbers and strings can follow a bare word, and not {quote(token)}")
        else:
            self.number(numbers.FLOAT32 if "." in token else numbers.INT32 if token[0] == "-" else numbers.UINT32)
        self.advance()

    def unknown_instruction(self) -> None:
        """`OpUnknown(opcode, word count)`, and then its operands."""
        self.opcode_at = self.at
        head = self.token
        while not head.endswith(")") and self.at < self.opcode_at + 5 and self.tokens[self.at + 1] != END:
            self.advance()
            head += self.token
        code_text, _, count_text = head[len(_UNKNOWN) : -1].partition(",")
        code, count = numbers.parse_unsigned(code_text), numbers.parse_unsigned(count_text)
        if not head.endswith(")") or not 0 <= code <= 0xFFFF or not 0 < count <= MAX_INSTRUCTION_WORDS:
            raise self.source.error(self.opcode_at, "expected `OpUnknown(opcode, word count)`")
        self.advance()
        end = self.words.count + count
        self.words.append(count << 16 | code)
        while self.words.count < end and not self.at_instruction_end():
            self.plain_operand()
        if self.words.count != end:
            message = f"this instruction has {count + self.words.count - end} words, and says that it has {count}"
            raise self.source.error(self.opcode_at, message)


def _suggestion(name: str, known: list[str]) -> str | None:
    from difflib import get_close_matches

    close = get_close_matches(name[:100], known, 1)
    return f"did you mean `{close[0]}`?" if close else None
