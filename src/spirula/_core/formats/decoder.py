"""Words to instructions, one at a time. `reader` puts them in their places."""

from __future__ import annotations

from librt.strings import read_u32_le

from spirula._core.errors import InputError
from spirula._core.formats.words import instruction_error, string_at, word_at
from spirula._core.grammar import op, specs
from spirula._core.grammar.cursor import OperandCursor
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import ExtendedSet, InstructionSpec, Operand, OperandKind
from spirula._core.grammar.unknown import parameters_if_plain, unreadable
from spirula._core.hints import Final, final, i32, i64, u32
from spirula._core.ir.nodes import NOTHING, UNDEFINED, Inst, literal, raw_string_literal, wide_literal
from spirula._core.ir.problem import Problem

_NO_IDS: Final[list[Inst | None]] = [None]
_ONE_OPERAND: Final = [NOTHING]
_SMALL_NUMBERS: Final[list[tuple[Inst, ...]]] = [(literal(number),) for number in range(65)]
_NO_OPERANDS: Final = OpSet(UNDEFINED, op.ExtInstImport, op.Label, op.TypeVoid, op.TypeFunction)
# A table of ids may be this much longer than the module has words; larger ids go in a dictionary.
_TABLE_SLACK: Final = 4096


@final
class Decoder:
    """`at` and `end` bound what is left of the current instruction."""

    def __init__(self, data: bytes, problems: list[Problem]) -> None:
        self.data: Final = data
        self.problems = problems
        self.bound = word_at(data, 3)
        self.start: i64 = 0
        self.at: i64 = 0
        self.end: i64 = 0
        self.undefined_count: i64 = 0
        self.sets: dict[Inst, ExtendedSet] = {}
        self.forward_forms: list[Inst] = []
        self._table_size: Final[i64] = min(self.bound, len(data) // 4 + _TABLE_SLACK)
        self._table: Final = _NO_IDS * self._table_size
        self._overflow: dict[int, Inst] = {}
        self._cursor = OperandCursor()

    def error(self, message: str) -> InputError:
        return instruction_error(self.data, self.start, message)

    def unknown(self, message: str) -> InputError:
        """For a number that a newer grammar may have."""
        return instruction_error(self.data, self.start, message, "too new or malformed")

    def node(self, number: i64) -> Inst:
        """The instruction with this id. Until it is defined it is UNDEFINED, and then the same object."""
        found = self._table[number] if number < self._table_size else None
        return self._new_or_large(number) if found is None else found

    def known(self, number: i64) -> Inst:
        """The same, or NOTHING if the id is new or large."""
        found = self._table[number] if number < self._table_size else None
        return NOTHING if found is None else found

    def define_as(self, number: i64, stand_in: Inst) -> bool:
        """Let an OpUndef be the value with this id. False if the id is faulty, or large."""
        if not 0 < number < self._table_size:
            return False
        found = self._table[number]
        if found is None:
            self._table[number] = stand_in
        elif found.op == UNDEFINED:
            found.op, found.type, found.mark = stand_in.op, stand_in.type, stand_in.mark
            self.undefined_count -= 1
        else:
            return False
        return True

    def undefined_nodes(self) -> list[Inst]:
        return [node for node in [*self._table, *self._overflow.values()] if node and node.op == UNDEFINED]

    def _new_or_large(self, number: i64) -> Inst:
        if number >= self._table_size and number in self._overflow:
            return self._overflow[number]
        if number == 0:
            is_extended = word_at(self.data, self.start) & 0xFFFF == op.ExtInst
            raise self.error("has the id 0" + ("; if it is debug info, compile without that" if is_extended else ""))
        node = Inst(UNDEFINED, NOTHING, NOTHING.args)
        node.id = u32(number)
        self.undefined_count += 1
        if number < self._table_size:
            self._table[number] = node
        else:
            self._overflow[number] = node
            if number >= self.bound:
                message = f"id {number} is not below the bound of {self.bound} in the module's header"
                self.problems.append(Problem("id-bound", message))
        return node

    def word(self) -> i64:
        at = self.at
        if at >= self.end:
            raise self.error("has too few operands")
        self.at = at + 1
        return i64(read_u32_le(self.data, 4 * at))

    def instruction(self, spec: InstructionSpec) -> Inst:
        result_type = self.node(self.word()) if spec.has_type else NOTHING
        inst = self._define(self.word()) if spec.has_result else Inst(spec.opcode, NOTHING, NOTHING.args)
        inst.type = result_type
        code = spec.opcode
        if code == op.ExtInst or code == op.ExtInstWithForwardRefsKHR:
            self._extended(inst, code)
        elif code == op.Constant or code == op.SpecConstant:
            inst.value = self._number(inst, code)
        elif code == op.Label and self.at == self.end:
            inst.op = code
        else:
            inst.args = self._switch_operands() if code == op.Switch else self.operands(spec)
            inst.op = code
            if code == op.ConstantTrue or code == op.SpecConstantTrue:
                inst.value = 1
        return inst

    def _define(self, number: i64) -> Inst:
        if 0 < number < self._table_size and self._table[number] is None:
            inst = self._table[number] = Inst(UNDEFINED, NOTHING, NOTHING.args)
            inst.id = u32(number)
            return inst
        inst = self.node(number)
        if inst.op == UNDEFINED:
            self.undefined_count -= 1
            return inst
        again = Inst(UNDEFINED, NOTHING, NOTHING.args)
        again.id = u32(number)
        problem = Problem("id-redefined", f"id {number} is defined more than once", again)
        problem.context = [inst]
        self.problems.append(problem)
        return again

    def operands(self, spec: InstructionSpec) -> list[Inst]:
        count = self.end - self.at
        if count < spec.required_operands or (
            count > spec.plain_words and not self._are_single_words(spec.operands, spec.plain_words)
        ):
            is_whole_phi = spec.opcode == op.Phi and count % 2 == 0
            return self._remaining_ids() if is_whole_phi else self.described_operands(spec.operands)
        # A list display allocates once, and nearly every instruction has this few operands.
        if count == 2:
            return [self._operand(spec, 0), self._operand(spec, 1)]
        if count == 1:
            return [self._operand(spec, 0)]
        if count == 3:
            return [self._operand(spec, 0), self._operand(spec, 1), self._operand(spec, 2)]
        if count == 0:
            return []
        args = _ONE_OPERAND * count
        for index in range(count):
            args[index] = self._operand(spec, index)
        return args

    def _operand(self, spec: InstructionSpec, index: i64) -> Inst:
        word = i64(read_u32_le(self.data, 4 * (self.at + index)))
        if index < spec.leading_ids or (index >= spec.plain_words and spec.operands[index].kind.category == specs.ID):
            return self.node(word)
        return literal(word)

    def _are_single_words(self, expected: list[Operand], first: i64) -> bool:
        """Whether each operand from `first` on is one word, and brings no others. Then they need no cursor."""
        count = self.end - self.at
        if count > len(expected):
            return False
        for index in range(first, count):
            kind = expected[index].kind
            if kind.category == specs.VALUE_ENUM or kind.category == specs.BIT_ENUM:
                enumerant = kind.enumerant(word_at(self.data, self.at + index))
                if enumerant is None or enumerant.parameters:
                    return False
            elif kind.category != specs.ID and kind.category != specs.INTEGER:
                return False
        return True

    def decoration_operands(self, expected: list[Operand]) -> tuple[Inst, ...]:
        if self.at == self.end and not expected:
            return ()
        is_one_literal = self.at + 1 == self.end and len(expected) == 1 and expected[0].kind.category != specs.ID
        if is_one_literal and self._are_single_words(expected, 0):
            number = word_at(self.data, self.at)
            return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else (literal(number),)
        return tuple(self.described_operands(expected))

    def described_operands(self, expected: list[Operand]) -> list[Inst]:
        cursor = self._cursor
        cursor.start(expected)
        args: list[Inst] = []
        while self.at < self.end:
            operand = cursor.advance()
            if operand is None:
                raise self.error("has too many operands")
            category = operand.kind.category
            if category == specs.STRING:
                args.append(raw_string_literal(self._string()))
                continue
            word: int = self.word()
            args.append(self.node(word) if category == specs.ID else literal(word))
            if category == specs.VALUE_ENUM or category == specs.BIT_ENUM:
                if not cursor.accept_enumerant(operand.kind, word):
                    self._expect_unknown(operand.kind, word)
            elif category == specs.SPEC_OPCODE:
                operation = specs.core_instruction(word)
                if operation is None or not operation.has_type:
                    raise self.error(f"has the opcode {word}, which is no operation")
                cursor.insert(operation.operands)
        missing = cursor.missing()
        if missing is not None:
            raise self.error(f"lacks its {missing.name or missing.kind.name} operand")
        return args

    def _expect_unknown(self, kind: OperandKind, value: int) -> None:
        parameters = parameters_if_plain(kind, word_at(self.data, self.start) & 0xFFFF, self.end - self.at)
        if parameters is None:
            raise self.unknown(unreadable(kind.name, value))
        self._cursor.insert(parameters)

    def _string(self) -> bytes:
        text = string_at(self.data, self.at, self.end)
        if text is None:
            raise self.error("has a string with no end")
        self.at += len(text) // 4 + 1
        return text

    def last_string(self) -> bytes:
        """The rest of the instruction, which must be one string."""
        text = self._string()
        if self.at < self.end:
            raise self.error("has too many operands")
        return text

    def _extended(self, inst: Inst, code: i32) -> None:
        imported = self.node(self.word())
        number: int = self.word()
        if imported.op != op.ExtInstImport:
            raise self.error(f"names id {imported.id} as its set, which is no OpExtInstImport")
        if code != op.ExtInst:
            self.forward_forms.append(inst)
        known_set = self.sets.get(imported)
        spec = None if known_set is None else known_set.instruction(number)
        if known_set is not None and spec is not None:
            if known_set.is_non_semantic and self.end - self.at >= spec.required_operands:
                # All their operands are ids, and a later version of the set may have more than the grammar knows.
                inst.args = self._remaining_ids()
            else:
                inst.args = self.operands(spec)
            inst.op = spec.opcode
            inst.value = 0 if code == op.ExtInst else 1
        elif known_set is None or known_set.is_non_semantic:
            if specs.is_unknown_set(imported.text):
                self._require_ids(imported)
            inst.args = [imported, literal(number)] + self._remaining_ids()
            inst.op = code
        else:
            raise self.unknown(f"has the number {number}, which Spirula doesn't know in the set {imported.text!r}")

    def _require_ids(self, imported: Inst) -> None:
        """The core gives an extended instruction only ids, but a few sets have literals, which show as odd ids."""
        for at in range(self.at, self.end):
            word = word_at(self.data, at)
            named = self._table[word] if word < self._table_size else self._overflow.get(word)
            if named is None or named.op in _NO_OPERANDS:
                message = f"is from the set {imported.text!r}, which Spirula doesn't know, and has the operand {word}"
                raise self.unknown(f"{message}, which names no value; so it can't tell which words are ids")

    def _remaining_ids(self) -> list[Inst]:
        args = _ONE_OPERAND * (self.end - self.at)  # A list that grows has spare room, which adds up in debug info.
        for index in range(len(args)):
            args[index] = self.node(word_at(self.data, self.at + index))
        return args

    def _number(self, constant: Inst, code: i32) -> int:
        of_type = constant.type
        if of_type.op != op.TypeInt and of_type.op != op.TypeFloat:
            raise self.error(f"has the type id {of_type.id}, which is no integer or float type declared before it")
        constant.op = code
        width = of_type.width
        count: int = self.end - self.at
        if count != (width + 31) // 32 or count == 0:
            raise self.error(f"has {count} words for a {width}-bit number")
        if width == 32:
            return self.word()
        written = int.from_bytes(self.data[4 * self.at : 4 * self.end], "little")
        bits = written & ((1 << width) - 1)
        if written != padded_bits(bits, of_type):
            how = "copies of its sign" if of_type.is_signed else "zero"
            message = f"the unused high bits of a {width}-bit literal must be {how}"
            self.problems.append(Problem("literal-high-bits", message, constant))
        return bits

    def _switch_operands(self) -> list[Inst]:
        selector = self.node(self.word())
        args = [selector, self.node(self.word())]
        if self.at < self.end and selector.type.op != op.TypeInt:
            raise self.error(f"selects on id {selector.id}, which is no integer defined before it")
        while self.at < self.end:
            low = int(self.word())
            args.append(wide_literal(low | int(self.word()) << 32) if selector.type.width > 32 else literal(low))
            args.append(self.node(self.word()))
        return args


def padded_bits(bits: int, of_type: Inst) -> int:
    """A number as it is written: filled up to whole words with its sign, if its type has one."""
    width = of_type.width
    if width % 32 and of_type.is_signed and bits >> (width - 1):
        return bits | ((1 << (-width % 32)) - 1) << width
    return bits
