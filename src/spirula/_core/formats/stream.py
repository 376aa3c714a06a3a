"""A binary as a plain run of instructions, for the tools that keep every word."""

from __future__ import annotations

from spirula._core.formats.numbers import NumberType
from spirula._core.formats.words import HEADER_WORDS, instruction_error, little_endian, string_at, to_words, truncated
from spirula._core.hints import final


@final
class Stream:
    """`starts` has the index of each instruction's first word."""

    def __init__(self, binary: bytes) -> None:
        self.data = little_endian(binary)
        self.words = to_words(self.data)
        self.starts: list[int] = []
        words = self.words
        at = HEADER_WORDS
        while at < len(words):
            count = words[at] >> 16
            if count == 0:
                raise instruction_error(self.data, at, "has a word count of 0")
            if at + count > len(words):
                raise truncated(f"the instruction at word {at} runs past the end of the file")
            self.starts.append(at)
            at += count

    def string(self, at: int, end: int) -> bytes | None:
        """The string that starts at this word, or None if it doesn't stop before `end`."""
        return string_at(self.data, at, end)

    def number(self, at: int, of_type: NumberType) -> int:
        """The literal that starts at this word, without what fills it up to whole words."""
        if of_type.width == 32:
            return self.words[at]
        return int.from_bytes(self.data[4 * at : 4 * (at + of_type.words)], "little") & ((1 << of_type.width) - 1)
