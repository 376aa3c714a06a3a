"""The words of a binary, read and written in place: making an integer object of each would cost more."""

from __future__ import annotations

from librt.strings import BytesWriter, read_u32_le, write_u32_le

from spirula._core.errors import InputError
from spirula._core.grammar.specs import core_instruction
from spirula._core.hints import Final, final, i64, u8, u32

MAGIC: Final = 0x07230203
HEADER_WORDS: Final = 5
MAX_INSTRUCTION_WORDS: Final = 0xFFFF
_LITTLE_MAGIC: Final = b"\x03\x02\x23\x07"
_BIG_MAGIC: Final = b"\x07\x23\x02\x03"
_REMAKE: Final = "; compile or copy the file again"


def is_binary(data: bytes) -> bool:
    return data.startswith(_LITTLE_MAGIC) or data.startswith(_BIG_MAGIC)


def truncated(how: str) -> InputError:
    return InputError(f"truncated SPIR-V: {how}{_REMAKE}")


def little_endian(data: bytes) -> bytes:
    """The binary with little-endian words, once its header is seen to be whole."""
    if not is_binary(data):
        raise InputError("not a SPIR-V binary: it doesn't start with the magic number 0x07230203")
    if len(data) < 4 * HEADER_WORDS:
        raise truncated(f"{len(data)} bytes is less than a header")
    if len(data) % 4:
        raise truncated(f"{len(data)} bytes is not a whole number of words")
    if data.startswith(_LITTLE_MAGIC):
        return data
    swapped = bytearray(data)
    for place in range(4):
        swapped[place::4] = data[3 - place :: 4]
    return bytes(swapped)


def word_at(data: bytes, index: i64) -> int:
    return int(read_u32_le(data, 4 * index))


def to_words(data: bytes) -> list[int]:
    words = [0] * (len(data) // 4)
    for index in range(i64(len(words))):
        words[index] = int(read_u32_le(data, 4 * index))
    return words


def string_at(data: bytes, at: i64, end: i64) -> bytes | None:
    """The string that starts at this word, or None if it doesn't stop before the word `end`."""
    for index in range(at, end):
        word = i64(read_u32_le(data, 4 * index))
        if (word - 0x01010101) & ~word & 0x80808080:  # One of its bytes is zero.
            stop = 4 * index
            while word & 0xFF:
                word, stop = word >> 8, stop + 1
            return data[4 * at : stop]
    return None


@final
class WordBuffer:
    """A growing little-endian binary of `count` words."""

    def __init__(self) -> None:
        self._bytes: Final = BytesWriter()

    @property
    def count(self) -> i64:
        return len(self._bytes) >> 2

    def append(self, word: i64) -> None:
        write_u32_le(self._bytes, u32(word))

    def leave_gap(self) -> i64:
        """The index of a word that is 0 until it is `put`."""
        write_u32_le(self._bytes, 0)
        return (len(self._bytes) >> 2) - 1

    def put(self, gap: i64, word: i64) -> None:
        at = 4 * gap
        self._bytes[at] = u8(word & 0xFF)
        self._bytes[at + 1] = u8(word >> 8 & 0xFF)
        self._bytes[at + 2] = u8(word >> 16 & 0xFF)
        self._bytes[at + 3] = u8(word >> 24)

    def append_run(self, data: bytes) -> i64:
        """Whole words. Returns the index of the first."""
        start = len(self._bytes) >> 2
        self._bytes.write(data)
        return start

    def append_string(self, text: bytes) -> None:
        self.append_padded(text, len(text) // 4 + 1)

    def append_padded(self, data: bytes, count: int) -> None:
        """`count` words: the data, and zeros after it."""
        self._bytes.write(data)
        for _ in range(4 * count - len(data)):
            self._bytes.append(0)

    def to_bytes(self, start: int = 0) -> bytes:
        if start == 0:
            return self._bytes.getvalue()
        return bytes([self._bytes[at] for at in range(4 * start, len(self._bytes))])


def instruction_error(data: bytes, start: int, message: str, verdict: str = "malformed") -> InputError:
    spec = core_instruction(word_at(data, start) & 0xFFFF)
    what = "the instruction" if spec is None else spec.name
    return InputError(f"{verdict} SPIR-V: {what} at word {start} {message}" + (_REMAKE * (verdict == "malformed")))
