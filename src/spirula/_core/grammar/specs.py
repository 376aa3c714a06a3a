"""Descriptions of instructions, operands and enumerants, each parsed from the generated tables on first use."""

from __future__ import annotations

from spirula._core.grammar.generated import tables
from spirula._core.hints import Final, final, i32, i64

# Operand categories.
ID: Final = 0
INTEGER: Final = 1
FLOAT: Final = 2
STRING: Final = 3
TYPED_NUMBER: Final = 4  # as wide as the instruction's result type
EXTENDED_NUMBER: Final = 5  # picks an instruction of an imported set
SPEC_OPCODE: Final = 6  # picks the operation of OpSpecConstantOp
VALUE_ENUM: Final = 7
BIT_ENUM: Final = 8
PAIR: Final = 9

# Quantifiers.
ONE: Final = 0
OPTIONAL: Final = 1
MANY: Final = 2

VERSION_1_0: Final = 0x10000
NO_VERSION: Final = 0xFFFFFFFF  # as `version`: in no core version; as `last_version`: never removed
UNBOUNDED: Final = 0x10000
_FIRST_NEWER_OP: Final = 206  # after the arithmetic and the bit instructions

_CATEGORIES: Final = {
    "Id": ID,
    "ValueEnum": VALUE_ENUM,
    "BitEnum": BIT_ENUM,
    "Composite": PAIR,
    "LiteralInteger": INTEGER,
    "LiteralFloat": FLOAT,
    "LiteralString": STRING,
    "LiteralContextDependentNumber": TYPED_NUMBER,
    "LiteralExtInstInteger": EXTENDED_NUMBER,
    "LiteralSpecConstantOpInteger": SPEC_OPCODE,
}


@final
class Operand:
    def __init__(self, kind: OperandKind, quantifier: int, name: str) -> None:
        self.kind: Final = kind
        self.quantifier: Final = quantifier
        self.name = name


@final
class Availability:
    """What enables an instruction or an enumerant. For a capability, `capabilities` are the ones that it implies."""

    def __init__(self, fields: list[str]) -> None:
        self.capabilities: Final = [int(number) for number in fields[2].split()]
        self.extensions = fields[3].split()
        self.version = _version(fields[4])
        self.last_version = _version(fields[5])
        self.met_by: i64 = 0  # the validator's scratch space


@final
class Enumerant:
    def __init__(self, value: int, row: str) -> None:
        fields = row.split("|")
        self.value = value
        self.name = fields[0].partition(" ")[0]
        self.parameters: Final = _operands(fields[1])
        self.availability: Final = Availability(fields)


_SMALL_VALUES: Final = 64
_NO_ENUMERANTS: Final[list[Enumerant | None]] = [None]


@final
class OperandKind:
    def __init__(self, name: str) -> None:
        category, parts, values, rows = tables.KINDS[name]
        self.name = name
        self.category: Final[i64] = _CATEGORIES[name if category == "Literal" else category]
        self.parts = [Operand(operand_kind(part), ONE, "") for part in parts.split()]
        self._rows = dict(zip(values, rows, strict=True))
        self._by_value: dict[int, Enumerant] = {}
        self._small: Final = _NO_ENUMERANTS * _SMALL_VALUES  # the common ones again, since a list answers faster
        self._values_by_name: dict[str, int] = {}

    def enumerant(self, value: int) -> Enumerant | None:
        found = self._small[value] if 0 <= value < _SMALL_VALUES else self._by_value.get(value)
        return self._parse(value) if found is None else found

    def _parse(self, value: int) -> Enumerant | None:
        if value not in self._rows:
            return None
        found = self._by_value[value] = Enumerant(value, self._rows[value])
        if value < _SMALL_VALUES:
            self._small[value] = found
        return found

    def enumerant_named(self, name: str) -> Enumerant | None:
        return self.enumerant(self.value_named(name))

    def value_named(self, name: str) -> int:
        """Or -1."""
        if not self._values_by_name:
            self._values_by_name = _index_by_name(self._rows, 0, NO_VERSION)
        return self._values_by_name.get(name, -1)

    def values(self) -> list[int]:
        return list(self._rows)

    def spell(self, value: int) -> str:
        """The value as assembly writes it, or as a number where the grammar has no name."""
        if self.category == BIT_ENUM and value & (value - 1):
            return "|".join([self.spell(bit) for bit in set_bits(value)])
        found = self.enumerant(value)
        return str(value) if found is None else found.name


@final
class InstructionSpec:
    """One instruction of the grammar. `operands` leaves out the result type and the result."""

    def __init__(self, opcode: int, row: str) -> None:
        fields = row.split("|")
        operands = _operands(fields[1])
        has_type = len(operands) > 0 and operands[0].kind.name == "IdResultType"
        has_result = has_type or (len(operands) > 0 and operands[0].kind.name == "IdResult")
        operands = operands[int(has_type) + int(has_result) :]
        self.opcode: Final[i32] = opcode
        self.name = fields[0].partition(" ")[0]
        self.group = fields[6]
        self.availability: Final = Availability(fields)
        self.has_type = has_type
        self.has_result = has_result
        self.operands: Final = operands
        self.required_operands: Final[i64] = len([operand for operand in operands if operand.quantifier == ONE])
        # Most instructions are some ids and then some integers, which a reader can take without a cursor.
        leading_ids = _leading_words(operands, ID)
        self.leading_ids: Final[i64] = leading_ids
        self.plain_words: Final[i64] = max(leading_ids, _leading_words(operands, INTEGER))


@final
class ExtendedSet:
    """An instruction set for OpExtInstImport. Its instruction `n` has the opcode `base + n`."""

    def __init__(self, name: str, base: int) -> None:
        self.name = name
        self.base = base
        self.is_non_semantic = name.startswith("NonSemantic.")
        self._opcodes_by_name: dict[str, int] = {}

    def instruction(self, number: int) -> InstructionSpec | None:
        return find_instruction(self.base + number) if number < tables.OPS_PER_SET else None

    def instruction_named(self, name: str) -> InstructionSpec | None:
        return find_instruction(self.opcode_named(name))

    def opcode_named(self, name: str) -> int:
        """Or -1."""
        if not self._opcodes_by_name:
            self._opcodes_by_name = _index_by_name(_INSTRUCTION_ROWS, self.base, self.base + tables.OPS_PER_SET)
        return self._opcodes_by_name.get(name, -1)


_INSTRUCTION_ROWS: Final[dict[int, str]] = dict(zip(*tables.INSTRUCTIONS, strict=True))
_kinds: Final[dict[str, OperandKind]] = {}
_NO_SPECS: Final[list[InstructionSpec | None]] = [None]
_instructions: Final = _NO_SPECS * tables.OP_LIMIT
_core_opcodes_by_name: Final[dict[str, int]] = {}
_core_by_name: Final[dict[str, InstructionSpec]] = {}
EXTENDED_SETS: Final = [
    ExtendedSet(name, tables.FIRST_EXTENDED_OP + index * tables.OPS_PER_SET)
    for index, name in enumerate(tables.EXTENDED_SETS)
]


def operand_kind(name: str) -> OperandKind:
    found = _kinds.get(name)
    if found is None:
        found = _kinds[name] = OperandKind(name)
    return found


def find_instruction(opcode: int) -> InstructionSpec | None:
    if opcode < 0 or opcode >= tables.OP_LIMIT:
        return None
    found = _instructions[opcode]
    if found is None and opcode in _INSTRUCTION_ROWS:
        found = _instructions[opcode] = InstructionSpec(opcode, _INSTRUCTION_ROWS[opcode])
    return found


def core_instruction(opcode: i64) -> InstructionSpec | None:
    """The instruction that this opcode means in a binary."""
    if not 0 <= opcode < tables.FIRST_EXTENDED_OP:
        return None
    found = _instructions[opcode]
    return find_instruction(opcode) if found is None else found


def core_instruction_named(name: str) -> InstructionSpec | None:
    found = _core_by_name.get(name)
    if found is None:
        found = find_instruction(opcode_named(name))
        if found is not None:
            _core_by_name[name] = found
    return found


def opcode_named(name: str) -> int:
    """Of a core instruction, or -1."""
    found = _core_opcodes_by_name.get(name, -1)
    if found >= 0:
        return found
    # Most commands ask only for a few of the oldest instructions, and start sooner without an index of the others.
    for first, limit, sample in ((0, _FIRST_NEWER_OP, "OpNop"), (_FIRST_NEWER_OP, tables.FIRST_EXTENDED_OP, "OpPhi")):
        if name not in _core_opcodes_by_name and sample not in _core_opcodes_by_name:
            _core_opcodes_by_name.update(_index_by_name(_INSTRUCTION_ROWS, first, limit))
    return _core_opcodes_by_name.get(name, -1)


def is_known(opcode: int) -> bool:
    return opcode in _INSTRUCTION_ROWS


def instruction(opcode: i32) -> InstructionSpec:
    found = _instructions[opcode] or find_instruction(opcode)
    assert found is not None, f"opcode {opcode} is not in the grammar"
    return found


def all_opcodes() -> list[int]:
    return list(_INSTRUCTION_ROWS)


def extended_set_named(name: str) -> ExtendedSet | None:
    for candidate in EXTENDED_SETS:
        if name == candidate.name or (candidate.name.endswith(".") and name.startswith(candidate.name)):
            return candidate
    return None


def is_unknown_set(name: str) -> bool:
    """Whether the set has a meaning that the grammar lacks. A non-semantic one has none to lack."""
    return extended_set_named(name) is None and not name.startswith("NonSemantic.")


def extended_base(name: str) -> int:
    """The opcode of instruction 0 in a set that the grammar has."""
    found = extended_set_named(name)
    assert found is not None
    return found.base


def extended_set_of(opcode: int) -> ExtendedSet:
    return EXTENDED_SETS[(opcode - tables.FIRST_EXTENDED_OP) // tables.OPS_PER_SET]


def is_known_extension(name: str) -> bool:
    return " " not in name and f" {name} " in tables.EXTENSIONS


def is_extended(opcode: int) -> bool:
    return tables.FIRST_EXTENDED_OP <= opcode < tables.OP_LIMIT - tables.OPS_PER_SET


def spell(kind: str, value: int) -> str:
    """An enumerant's name, as in `spell("StorageClass", 7)`."""
    return operand_kind(kind).spell(value)


def is_unknown(kind: str, value: int) -> bool:
    """Whether the grammar lacks the enumerant, or a bit of the mask."""
    known = operand_kind(kind)
    if known.category == BIT_ENUM:
        return any(known.enumerant(bit) is None for bit in set_bits(value))
    return known.enumerant(value) is None


def set_bits(mask: int) -> list[int]:
    bits: list[int] = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def _version(text: str) -> int:
    major, dot, minor = text.partition(".")
    return int(major) << 16 | int(minor) << 8 if dot else NO_VERSION


def _operands(text: str) -> list[Operand]:
    operands: list[Operand] = []
    if text:
        for item in text.split(";"):
            kind, quantifier, name = item.split(":", 2)
            operands.append(Operand(operand_kind(kind), {"": ONE, "?": OPTIONAL, "*": MANY}[quantifier], name))
    return operands


def _leading_words(operands: list[Operand], then: int) -> int:
    """How many words from the start are sure to be ids followed by operands of the category `then`."""
    count = 0
    category = ID
    for operand in operands:
        if operand.kind.category == then:
            category = then
        if operand.kind.category != category:
            break
        if operand.quantifier == MANY:
            return UNBOUNDED
        count += 1
    return count


def _index_by_name(rows: dict[int, str], first: int, limit: int) -> dict[str, int]:
    index: dict[str, int] = {}
    for key, row in rows.items():
        if first <= key < limit:
            names = row[: row.find("|")]
            for name in names.split() if " " in names else [names]:
                index[name] = key
    return index
