"""The few instructions that a variant writes afresh."""

from __future__ import annotations

from spirula._core.formats.decoder import padded_bits
from spirula._core.formats.words import WordBuffer
from spirula._core.grammar import op
from spirula._core.hints import i64
from spirula._core.ir.nodes import Inst


def begin(words: WordBuffer, opcode: i64, operand_words: i64) -> None:
    words.append((operand_words + 1) << 16 | opcode)


def add(words: WordBuffer, opcode: int, operands: list[int]) -> None:
    begin(words, opcode, len(operands))
    for operand in operands:
        words.append(operand)


def add_scalar(words: WordBuffer, of_type: Inst, number: int, bits: int) -> None:
    if of_type.op == op.TypeBool:
        add(words, op.ConstantTrue if bits else op.ConstantFalse, [of_type.id, number])
    else:
        padded = padded_bits(bits, of_type)
        literal = [padded >> shift & 0xFFFFFFFF for shift in range(0, of_type.width, 32)]
        add(words, op.Constant, [of_type.id, number] + literal)


def add_composite(words: WordBuffer, of_type: Inst, number: int, parts: list[int]) -> None:
    add(words, op.ConstantComposite, [of_type.id, number] + parts)
