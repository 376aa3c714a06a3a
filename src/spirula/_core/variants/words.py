"""A variant's bytes: runs that are copied whole, the words that are changed in them, and a few new instructions."""

from __future__ import annotations

from spirula._core.formats.decoder import padded_bits
from spirula._core.grammar import op
from spirula._core.hints import Final, final, i64
from spirula._core.ir.nodes import Inst

_SHORT: Final = 32  # words
_BLANKS: Final = [bytes(4 * count) for count in range(_SHORT)]


@final
class Words:
    def __init__(self) -> None:
        self.data = bytearray()
        self.size: i64 = 0  # in bytes, as all offsets are

    def copy(self, run: bytes) -> i64:
        """Returns where the run starts."""
        start = self.size
        self.data += run
        self.size = start + len(run)
        return start

    def put(self, offset: i64, word: i64) -> None:
        data = self.data
        data[offset] = word & 0xFF
        data[offset + 1] = word >> 8 & 0xFF
        data[offset + 2] = word >> 16 & 0xFF
        data[offset + 3] = word >> 24

    def put_pair(self, offset: i64, first: i64, second: i64) -> None:
        self.put(offset, first)
        self.put(offset + 4, second)

    def open(self, opcode: i64, operand_words: i64) -> i64:
        """Add an instruction, and return where its operands are to be `put`."""
        count = operand_words + 1
        start = self.copy(_BLANKS[count] if count < _SHORT else bytes(4 * count))
        self.put(start, count << 16 | opcode)
        return start + 4

    def add(self, opcode: int, operands: list[int]) -> None:
        offset = self.open(opcode, len(operands))
        for operand in operands:
            self.put(offset, operand)
            offset += 4

    def add_scalar(self, of_type: Inst, number: int, bits: int) -> None:
        if of_type.op == op.TypeBool:
            self.add(op.ConstantTrue if bits else op.ConstantFalse, [of_type.id, number])
        else:
            padded = padded_bits(bits, of_type)
            literal = [padded >> shift & 0xFFFFFFFF for shift in range(0, of_type.width, 32)]
            self.add(op.Constant, [of_type.id, number] + literal)

    def add_composite(self, of_type: Inst, number: int, parts: list[int]) -> None:
        self.add(op.ConstantComposite, [of_type.id, number] + parts)
