"""A binary as a list of words."""

from __future__ import annotations

import sys
from array import array

from spirula._core.errors import InputError
from spirula._core.grammar.specs import core_instruction
from spirula._core.hints import Final

MAGIC: Final = 0x07230203
HEADER_WORDS: Final = 5
MAX_INSTRUCTION_WORDS: Final = 0xFFFF
_LITTLE_MAGIC: Final = b"\x03\x02\x23\x07"
_BIG_MAGIC: Final = b"\x07\x23\x02\x03"


def is_binary(data: bytes) -> bool:
    return data.startswith((_LITTLE_MAGIC, _BIG_MAGIC))


def little_endian(data: bytes) -> bytes:
    """The binary with little-endian words, once its header is seen to be whole."""
    if not is_binary(data):
        raise InputError("not a SPIR-V binary: it doesn't start with the magic number 0x07230203")
    if len(data) < 4 * HEADER_WORDS:
        raise InputError(f"truncated SPIR-V: {len(data)} bytes is less than a header")
    if len(data) % 4:
        raise InputError(f"truncated SPIR-V: {len(data)} bytes is not a whole number of words")
    if data.startswith(_LITTLE_MAGIC):
        return data
    swapped = array("I", data)
    swapped.byteswap()
    return swapped.tobytes()


def to_words(data: bytes) -> list[int]:
    """The words of little-endian bytes."""
    words = array("I", data)
    if sys.byteorder == "big":
        words.byteswap()
    return words.tolist()


def to_bytes(words: list[int]) -> bytes:
    packed = array("I", words)
    if sys.byteorder == "big":
        packed.byteswap()
    return packed.tobytes()


def instruction_error(words: list[int], start: int, message: str) -> InputError:
    spec = core_instruction(words[start] & 0xFFFF)
    what = "the instruction" if spec is None else spec.name
    return InputError(f"malformed SPIR-V: {what} at word {start} {message}")
