"""The words of a binary, read and written in place: making an integer object of each would cost more."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar.specs import core_instruction
from spirula._core.hints import Final, final, i64

MAGIC: Final = 0x07230203
HEADER_WORDS: Final = 5
MAX_INSTRUCTION_WORDS: Final = 0xFFFF
_LITTLE_MAGIC: Final = b"\x03\x02\x23\x07"
_BIG_MAGIC: Final = b"\x07\x23\x02\x03"
_SHORT_STRING: Final = 64  # bytes; up to here a loop is faster than a call


def is_binary(data: bytes) -> bool:
    return data.startswith(_LITTLE_MAGIC) or data.startswith(_BIG_MAGIC)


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
    swapped = bytearray(data)
    for place in range(4):
        swapped[place::4] = data[3 - place :: 4]
    return bytes(swapped)


def word_at(data: bytes, index: i64) -> int:
    at = 4 * index
    first: i64 = data[at]
    second: i64 = data[at + 1]
    third: i64 = data[at + 2]
    fourth: i64 = data[at + 3]
    return first | second << 8 | third << 16 | fourth << 24


def to_words(data: bytes) -> list[int]:
    return [word_at(data, index) for index in range(len(data) // 4)]


def string_at(data: bytes, at: int, end: int) -> bytes | None:
    """The string that starts at this word, or None if it doesn't stop before the word `end`."""
    start = 4 * at
    for stop in range(start, min(4 * end, start + _SHORT_STRING)):
        if data[stop] == 0:
            return data[start:stop]
    stop = data.find(b"\0", start, 4 * end)
    return None if stop < 0 else data[start:stop]


@final
class WordBuffer:
    """A growing little-endian binary of `count` words."""

    def __init__(self) -> None:
        self.count = 0
        self._capacity = 0
        self._bytes: Final = bytearray()

    def append(self, word: i64) -> None:
        self.put(self.leave_gap(), word)

    def leave_gap(self) -> int:
        """The index of a word that is 0 until it is `put`."""
        index = self.count
        if index == self._capacity:
            self._reserve(1)
        self.count = index + 1
        return index

    def put(self, gap: i64, word: i64) -> None:
        at = 4 * gap
        self._bytes[at] = word & 0xFF
        self._bytes[at + 1] = word >> 8 & 0xFF
        if word >> 16:
            self._bytes[at + 2] = word >> 16 & 0xFF
            self._bytes[at + 3] = word >> 24

    def append_string(self, text: bytes) -> None:
        self.append_padded(text, len(text) // 4 + 1)

    def append_padded(self, data: bytes, count: int) -> None:
        """`count` words: the data, and zeros after it."""
        self._reserve(count)
        at = 4 * self.count
        self.count += count
        if len(data) > _SHORT_STRING:
            self._bytes[at : at + len(data)] = data
        else:
            for index in range(len(data)):
                self._bytes[at + index] = data[index]

    def _reserve(self, count: int) -> None:
        if self.count + count > self._capacity:
            more = max(count, self._capacity // 2, 512)
            self._bytes.extend(bytes(4 * more))
            self._capacity += more

    def to_bytes(self, start: int = 0) -> bytes:
        return bytes(self._bytes[4 * start : 4 * self.count])

    def with_last(self, start: int, end: int) -> bytes:
        """All the words, but with these moved to the end. They are copied only once."""
        view = memoryview(self._bytes)
        return b"".join([view[: 4 * start], view[4 * end : 4 * self.count], view[4 * start : 4 * end]])


def instruction_error(data: bytes, start: int, message: str, verdict: str = "malformed") -> InputError:
    spec = core_instruction(word_at(data, start) & 0xFFFF)
    what = "the instruction" if spec is None else spec.name
    return InputError(f"{verdict} SPIR-V: {what} at word {start} {message}")
