"""Removing names from a binary. That changes no id, and can't make it invalid."""

from __future__ import annotations

from spirula._core.formats.words import word_at
from spirula._core.grammar import op
from spirula._core.hints import Final

_HEADER_WORDS: Final = 5


def without_names(binary: bytes) -> bytes:
    """Of a valid module, whose names stand together."""
    start = end = 0
    at = _HEADER_WORDS
    while 4 * at < len(binary):
        first = word_at(binary, at)
        if first & 0xFFFF == op.Name or first & 0xFFFF == op.MemberName:
            start, end = start or at, at + (first >> 16)
        elif start or first & 0xFFFF == op.Function:
            break
        at += first >> 16
    return binary[: 4 * start] + binary[4 * end :]
