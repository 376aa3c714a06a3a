"""A module as a plain list of instructions, with the grammar's kind for each operand."""

import struct
from typing import NamedTuple

from spirula._core.grammar import op, specs
from spirula._core.grammar.cursor import OperandCursor


class Word(NamedTuple):
    value: int
    kind: specs.OperandKind

    @property
    def is_id(self):
        return self.kind.category == specs.ID


class Instruction(NamedTuple):
    """`spec` describes the operands: for OpExtInst it is the extended instruction's."""

    opcode: int
    spec: specs.InstructionSpec
    type: int
    result: int
    operands: tuple[Word, ...]

    def encode(self):
        words = [word for word in (self.type, self.result) if word] + [word.value for word in self.operands]
        return struct.pack(f"<{len(words) + 1}I", (len(words) + 1) << 16 | self.opcode, *words)

    def with_operands(self, start, stop, words):
        return self._replace(operands=(*self.operands[:start], *words, *self.operands[stop:]))


def parse(binary):
    """The header and the instructions of a valid little-endian module."""
    words = struct.unpack(f"<{len(binary) // 4}I", binary)
    instructions, sets, at = [], {}, 5
    while at < len(words):
        opcode, rest = words[at] & 0xFFFF, list(words[at + 1 : at + (words[at] >> 16)])
        at += words[at] >> 16
        spec = specs.instruction(opcode)
        result_type = rest.pop(0) if spec.has_type else 0
        result = rest.pop(0) if spec.has_result else 0
        expected = spec.operands
        if opcode == op.ExtInstImport:
            sets[result] = specs.extended_set_named(struct.pack(f"<{len(rest)}I", *rest).rstrip(b"\0").decode())
        elif opcode in (op.ExtInst, op.ExtInstWithForwardRefsKHR) and sets[rest[0]]:
            extended = sets[rest[0]].instruction(rest[1])
            if extended:
                spec, expected = extended, expected[:2] + extended.operands
        instructions.append(Instruction(opcode, spec, result_type, result, _operands(expected, rest)))
    return binary[:20], instructions


def _operands(expected, values):
    cursor = OperandCursor()
    cursor.start(expected)
    words, kind, continues = [], None, False
    for value in values:
        if not continues:
            operand = cursor.advance()
            kind = operand.kind if operand else specs.operand_kind("LiteralInteger")
        words.append(Word(value, kind))
        continues = kind.category == specs.STRING and value >> 24 != 0
        if kind.category in (specs.VALUE_ENUM, specs.BIT_ENUM):
            cursor.accept_enumerant(kind, value)
        elif kind.category == specs.SPEC_OPCODE:
            cursor.insert(specs.instruction(value).operands)
    return tuple(words)
