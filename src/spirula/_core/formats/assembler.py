"""Assembly text to words, in the Khronos syntax. It encodes what is written, valid or not.

    %sum = OpIAdd %int %a %b        0x00050080 1 2 3 4

Ids are numbered in the order of their words. `!5` is the word 5 wherever it stands; the grammar then no longer says
what follows, so the rest of that instruction may only be ids, numbers, strings and more such words.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.formats import numbers
from spirula._core.formats.numbers import NumberType
from spirula._core.formats.tokens import BANG, END, PERCENT, QUOTE, Spelling, Tokens, quote
from spirula._core.formats.words import HEADER_WORDS, MAGIC, MAX_INSTRUCTION_WORDS, WordBuffer, to_words
from spirula._core.grammar import op, specs
from spirula._core.grammar.cursor import OperandCursor
from spirula._core.grammar.specs import InstructionSpec, Operand, OperandKind
from spirula._core.hints import Final, final, i32, i64
from spirula._core.ir.strings import decode_text, encode_text

# The registered number of the Khronos assembler, so that a build gives the same bytes with either.
_GENERATOR: Final = 7 << 16
_MAX_WORD: Final = 0xFFFFFFFF
_UNKNOWN: Final = "OpUnknown("
_MAX_UNKNOWN_TOKENS: Final = 6
_INTEGER: Final[OperandKind] = specs.operand_kind("LiteralInteger")


def assemble_text(text: str, version: int, file: str | None = None, *, preserve_numeric_ids: bool = False) -> bytes:
    assembler = _Assembler(Tokens(encode_text(text), file))
    if preserve_numeric_ids:
        assembler.reserve_numeric_ids()
    return assembler.assemble(version)


def assemble_with_names(text: str, version: int) -> tuple[bytes, dict[int, str], dict[int, int]]:
    """The binary with the text's numeric ids, what the text calls each other id, and the line of each first word."""
    tokens = Tokens(encode_text(text), None)
    assembler = _Assembler(tokens)
    ids = assembler.reserve_numeric_ids()
    first_tokens: dict[int, int] = {}
    assembler.first_tokens = first_tokens
    binary = assembler.assemble(version)
    spelled = [((each.same_id or each).number, tokens.text_of(each)[1:]) for each in ids]
    names: dict[int, str] = {number: name for number, name in spelled if not name.isdigit()}
    return binary, names, dict(zip(first_tokens, tokens.lines(list(first_tokens.values())), strict=True))


@final
class _Assembler:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens: Final = tokens
        self.words: Final = WordBuffer()
        self.reserved: dict[int, Spelling] = {}
        self.next_id: i64 = 1
        self.cursor: Final = OperandCursor()
        self.opcode_at: i64 = 0  # the token that names the current instruction
        self.result_declares: NumberType | None = None  # what its result type does
        self.first_id: Spelling | None = None  # among its operands, which says what a switch or an OpExtInst takes
        self.first_tokens: dict[int, int] | None = None  # of each instruction, by its first word

    def reserve_numeric_ids(self) -> list[Spelling]:
        """Returns every id, numeric or not."""
        tokens = self.tokens
        ids: dict[Spelling, None] = {}
        while tokens.first != END:
            if tokens.first == PERCENT and (spelling := tokens.spelling()) not in ids:
                ids[spelling] = None
                number = numbers.parse_unsigned(tokens.text[1:])
                if 0 <= number < _MAX_WORD and self.reserved.setdefault(number, spelling) is spelling:
                    spelling.number = number
                else:
                    spelling.same_id = self.reserved.get(number)
            tokens.advance()
        tokens.go_to(0)
        return list(ids)

    def assemble(self, version: int) -> bytes:
        tokens = self.tokens
        for word in (MAGIC, version, _GENERATOR, 0, 0):
            self.words.append(word)
        while tokens.first != END:
            if self.first_tokens is not None:
                self.first_tokens[self.words.count] = tokens.start
            if tokens.first == BANG:
                self.plain_operands()
            else:
                self.instruction()
        self.words.put(3, max(self.next_id, i64(max(self.reserved) if self.reserved else 0) + 1))
        return self.words.to_bytes()

    def error(self, message: str, help: str | None = None) -> InputError:
        return self.tokens.error(self.tokens.start, message, help)

    def at_instruction_end(self) -> bool:
        tokens = self.tokens
        return tokens.is_assigned if tokens.first == PERCENT else tokens.first == END or tokens.is_opcode

    def instruction(self) -> None:
        tokens, words = self.tokens, self.words
        result: Spelling | None = None
        if tokens.first == PERCENT and tokens.is_assigned:
            result = self.id_spelling()
            tokens.advance()
            tokens.advance()
        spec = self.opcode(tokens.spelling())
        if spec is None or spec.has_result != (result is not None):
            if result is not None or not tokens.text.startswith(_UNKNOWN):
                raise self.no_instruction(spec, result)
            self.unknown_instruction()
            return
        self.opcode_at = tokens.start
        tokens.advance()
        start = words.leave_gap()
        self.result_declares = None
        is_described = True
        if spec.has_type:
            if self.at_instruction_end():
                raise tokens.error(self.opcode_at, f"{spec.name} lacks its result type")
            is_described = tokens.first != BANG
            if is_described:
                self.result_declares = self.id_operand().declares
                tokens.advance()
            else:
                self.plain_operand()
        if result is not None:
            self.write_id(result)
        if is_described:
            self.operands(spec)
        else:
            self.plain_operands()
        count = words.count - start
        if count > MAX_INSTRUCTION_WORDS:
            message = f"this {spec.name} takes {count} words, and the limit is {MAX_INSTRUCTION_WORDS}"
            raise tokens.error(self.opcode_at, message)
        words.put(start, count << 16 | i64(spec.opcode))
        if result is not None:
            self.define(result, spec.opcode, start)

    def opcode(self, spelling: Spelling) -> InstructionSpec | None:
        if spelling.spec is None:
            spelling.spec = specs.core_instruction_named(self.tokens.text)
        return spelling.spec

    def no_instruction(self, spec: InstructionSpec | None, result: Spelling | None) -> InputError:
        tokens, token = self.tokens, self.tokens.text
        if spec is not None and result is not None:
            return self.error(f"{token} has no result", f"remove `{tokens.text_of(result)} =`")
        if spec is not None:
            return self.error(f"{token} needs a result id", f"write `%name = {token} ...`")
        if tokens.first == END:
            return tokens.error(tokens.previous, "an instruction must follow `=`")
        if result is not None or tokens.is_opcode:
            names = [specs.instruction(code).name for code in specs.all_opcodes() if specs.core_instruction(code)]
            return self.error(f"{quote(token)} is no instruction that Spirula knows", _suggestion(token, names))
        hint: str | None = None
        if token.startswith(("//", "#")):
            hint = "a comment starts with `;`"
        elif token.startswith("|"):
            hint = "write a mask without spaces, as in `Volatile|Aligned`"
        elif token.startswith("%") and ("=" in token or tokens.text_at(tokens.after(tokens.start)).startswith("=")):
            hint = "put a space on each side of `=`"
        elif self.words.count > HEADER_WORDS:
            hint = f"the {tokens.text_at(self.opcode_at)} before it takes no more operands"
        return self.error(f"expected an instruction, found {quote(token)}", hint)

    def define(self, result: Spelling, code: i32, start: i64) -> None:
        result.type_declares = self.result_declares
        if code == op.TypeInt:
            result.declares = numbers.integer_type(to_words(self.words.to_bytes(start + 2)))
        elif code == op.TypeFloat:
            result.declares = numbers.float_type(to_words(self.words.to_bytes(start + 2)))
        elif code == op.ExtInstImport:
            name = decode_text(self.words.to_bytes(start + 2).partition(b"\0")[0])
            result.import_name = name
            result.extended_set = specs.extended_set_named(name)

    def id_spelling(self) -> Spelling:
        tokens = self.tokens
        if tokens.first != PERCENT:
            raise self.error(f"expected an id, such as `%name`, found {quote(tokens.text)}")
        spelling = tokens.spelling()
        if spelling.number >= 0:
            return spelling
        if spelling.same_id is None and not tokens.is_id:
            raise self.error(f"{quote(tokens.text)} is no id: after the `%` come letters, digits and underscores")
        return spelling.same_id or spelling

    def id_operand(self) -> Spelling:
        spelling = self.id_spelling()
        self.write_id(spelling)
        return spelling

    def write_id(self, spelling: Spelling) -> None:
        if spelling.number < 0:
            while self.reserved and self.next_id in self.reserved:
                self.next_id += 1
            spelling.number = self.next_id
            self.next_id += 1
        self.words.append(spelling.number)

    def operands(self, spec: InstructionSpec) -> None:
        # Most instructions are ids alone, which need no cursor.
        tokens = self.tokens
        taken: i64 = 0
        while taken < spec.leading_ids and tokens.first == PERCENT and not tokens.is_assigned:
            operand_id = self.id_operand()
            if taken == 0:
                self.first_id = operand_id
            tokens.advance()
            taken += 1
        if taken >= spec.required_operands and self.at_instruction_end():
            return
        cursor = self.cursor
        repeats_last = spec.leading_ids == specs.UNBOUNDED
        cursor.start(spec.operands, min(taken, i64(len(spec.operands)) - 1) if repeats_last else taken)
        while not self.at_instruction_end():
            operand = cursor.advance()
            if operand is None:
                return
            if tokens.first == BANG:
                self.plain_operands()
                return
            if operand.kind.category == specs.ID:
                self.id_operand()
            else:
                self.literal(spec, operand)
            tokens.advance()
        missing = cursor.missing()
        if missing is not None:
            raise tokens.error(self.opcode_at, f"{spec.name} lacks its {missing.name or missing.kind.name} operand")

    def literal(self, spec: InstructionSpec, operand: Operand) -> None:
        category = operand.kind.category
        if category == specs.VALUE_ENUM or category == specs.BIT_ENUM:
            self.enumerant(operand.kind)
        elif category == specs.STRING:
            self.string()
        elif category == specs.TYPED_NUMBER:
            self.number(self.literal_type(self.result_declares, "result type must be an integer or float type"))
        elif category == specs.FLOAT:
            self.number(numbers.FLOAT32)
        elif category == specs.EXTENDED_NUMBER:
            self.extended_instruction()
        elif category == specs.SPEC_OPCODE:
            self.spec_operation()
        elif spec.opcode == op.Switch:
            of_selector = None if self.first_id is None else self.first_id.type_declares
            self.number(self.literal_type(of_selector, "selector must be an integer"))
        else:
            self.integer()

    def literal_type(self, declared: NumberType | None, rule: str) -> NumberType:
        if declared is None:
            opcode = self.tokens.text_at(self.opcode_at)
            message = f"the literal's size is unknown: {opcode}'s {rule}, defined before it"
            raise self.tokens.error(self.tokens.after(self.opcode_at), message)
        return declared

    def integer(self) -> None:
        spelling = self.tokens.spelling()
        if spelling.kind is not _INTEGER:
            spelling.number = self.parse(self.tokens.text, numbers.UINT32)
            spelling.kind = _INTEGER
        self.words.append(spelling.number)

    def number(self, of_type: NumberType) -> None:
        bits = of_type.padded(self.parse(self.tokens.text, of_type))
        for index in range(of_type.words):
            self.words.append(bits >> 32 * index & _MAX_WORD)

    def parse(self, text: str, of_type: NumberType) -> int:
        try:
            return numbers.parse_number(text, of_type)
        except ValueError as error:
            raise self.error(f"{quote(self.tokens.text)} {error}") from None

    def string(self) -> None:
        if self.tokens.first != QUOTE:
            raise self.error(f"expected a string in quotation marks, found {quote(self.tokens.text)}")
        self.words.append_string(self.tokens.string())

    def enumerant(self, kind: OperandKind) -> None:
        spelling = self.tokens.spelling()
        if spelling.kind is not kind:
            token, value = self.tokens.text, 0
            for name in token.split("|") if kind.category == specs.BIT_ENUM else [token]:
                value |= self.value_of(kind, name)
            spelling.kind, spelling.number = kind, value
        self.words.append(spelling.number)
        self.cursor.accept_enumerant(kind, spelling.number)

    def value_of(self, kind: OperandKind, name: str) -> int:
        found = kind.enumerant_named(name)
        if found is None:
            names = [kind.spell(value) for value in kind.values()]
            hint = f"use its name, or `!{name}` for the bare word" if name.isdigit() else _suggestion(name, names)
            hint = hint or "if it is newer than Spirula, write its number as a bare word, such as `!7100`"
            raise self.error(f"{quote(name)} is no {kind.name} that Spirula knows", hint)
        return found.value

    def extended_instruction(self) -> None:
        token, imported = self.tokens.text, self.first_id
        if imported is None or imported.import_name is None:
            raise self.tokens.error(self.tokens.previous, "the set must be an OpExtInstImport, defined before this")
        known_set = imported.extended_set
        spec = None if known_set is None else known_set.instruction_named(token)
        if known_set is not None and spec is not None:
            self.words.append(i64(spec.opcode) - known_set.base)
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
        token = self.tokens.text
        operation = specs.core_instruction_named("Op" + token)
        if operation is None or not operation.has_type:
            hint = f"write it as `{token[2:]}`" if self.tokens.is_opcode else None
            raise self.error(f"{quote(token)} is no operation for OpSpecConstantOp", hint)
        self.words.append(i64(operation.opcode))
        self.cursor.insert(operation.operands)

    def plain_operands(self) -> None:
        while not self.at_instruction_end():
            self.plain_operand()

    def plain_operand(self) -> None:
        """An operand whose spelling alone says how to encode it."""
        token, first = self.tokens.text, self.tokens.first
        if first == PERCENT:
            self.id_operand()
        elif first == QUOTE:
            self.string()
        elif first == BANG:
            self.words.append(self.parse(token[1:], numbers.UINT32))
        elif token[0].isalpha():
            raise self.error(f"only ids, numbers and strings can follow a bare word, and not {quote(token)}")
        else:
            self.number(numbers.FLOAT32 if "." in token else numbers.INT32 if token[0] == "-" else numbers.UINT32)
        self.tokens.advance()

    def unknown_instruction(self) -> None:
        """`OpUnknown(opcode, word count)`, and then its operands."""
        self.opcode_at = self.tokens.start
        head = ""
        for _ in range(_MAX_UNKNOWN_TOKENS):
            if not head.endswith(")"):
                head += self.tokens.text
                self.tokens.advance()
        code_text, _, count_text = head[len(_UNKNOWN) : -1].partition(",")
        code, count = numbers.parse_unsigned(code_text), numbers.parse_unsigned(count_text)
        if not head.endswith(")") or not 0 <= code <= 0xFFFF or not 0 < count <= MAX_INSTRUCTION_WORDS:
            raise self.tokens.error(self.opcode_at, "expected `OpUnknown(opcode, word count)`")
        end = self.words.count + count
        self.words.append(count << 16 | code)
        while self.words.count < end and not self.at_instruction_end():
            self.plain_operand()
        if self.words.count != end:
            message = f"this instruction has {count + self.words.count - end} words, and says that it has {count}"
            raise self.tokens.error(self.opcode_at, message)


def _suggestion(name: str, known: list[str]) -> str | None:
    from difflib import get_close_matches

    close = get_close_matches(name[:100], known, 1)
    return f"did you mean `{close[0]}`?" if close else None
