"""A binary written out as numbers: a C array or a bare list, of words or of bytes."""

from __future__ import annotations

import re

from spirula._core.errors import InputError
from spirula._core.formats.words import little_endian, truncated

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_ITEM = re.compile(r"[^\s,]+")
_LIST_END = re.compile(r"[}\])]|\Z")
_SUFFIX = r"(?:[uU](?:8|32)?[lL]?)?"
_NUMBER = re.compile(rf"(0?[xX])?([0-9a-fA-F]+){_SUFFIX}")


def _magic_pattern(*items: str) -> re.Pattern[str]:
    return re.compile(r"(?<!\w)" + r"[\s,]+".join(item + _SUFFIX for item in items) + r"(?!\w)")


_HEX = "(?:0?[xX])?0?"
# How the magic number looks, the bytes in each number, and the base of numbers without a prefix.
_FORMS = (
    (_magic_pattern(f"{_HEX}(?:7230203|3022307)"), 4, 16),
    (_magic_pattern("119734787"), 4, 10),
    (_magic_pattern(*[_HEX + byte for byte in ("3", "2", "23", "7")]), 1, 16),
    (_magic_pattern(*[_HEX + byte for byte in ("7", "23", "2", "3")]), 1, 16),
    (_magic_pattern("3", "2", "35", "7"), 1, 10),
)


def binary_from_numbers(text: str) -> bytes | None:
    """The binary that the text lists, or None if no list in it starts with the magic number."""
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), text)
    for magic, size, base in _FORMS:
        found = magic.search(text)
        if found is None or text[: found.start()].rstrip()[-1:] not in ("", "{", "[", "("):
            continue
        end = next(_LIST_END.finditer(text, found.start())).start()
        if magic.search(text, end):
            raise InputError("this file lists more than one SPIR-V module; put each in a file of its own")
        if end == len(text) and text[: found.start()].strip():
            raise truncated("the array has no closing bracket")
        return little_endian(b"".join(_encode(item, size, base) for item in _ITEM.finditer(text, found.start(), end)))
    return None


def _encode(item: re.Match[str], size: int, base: int) -> bytes:
    number = _NUMBER.fullmatch(item[0])
    try:
        if number is not None:
            return int(number[2], 16 if number[1] else base).to_bytes(size, "little")
    except (ValueError, OverflowError):
        pass
    line = item.string.count("\n", 0, item.start()) + 1
    unit = "word" if size == 4 else "byte"
    raise InputError(f"line {line} of this list of SPIR-V {unit}s has `{item[0][:40]}`, which is no {unit}")
