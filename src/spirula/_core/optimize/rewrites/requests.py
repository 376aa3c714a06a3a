"""The values of the keywords that ask for rewrites, checked."""

from __future__ import annotations

from spirula._core.errors import UsageError
from spirula._core.hints import Final

_LIMIT: Final = 1 << 32


def number_pair(text: str, separator: str, what: str) -> tuple[int, int]:
    first, _, second = text.partition(separator)
    if not _is_number(first) or not _is_number(second):
        raise UsageError(f"{text!r} is no {what}")
    return int(first), int(second)


def binding(text: object) -> tuple[int, int]:
    """spirv-opt writes a colon where reflection writes a dot."""
    return number_pair(str(text).replace(":", "."), ".", "binding; write SET.BINDING, such as 0.3")


def moves(given: object) -> dict[str, tuple[int, int]]:
    """By name, or by SET.BINDING without leading zeros."""
    found: dict[str, tuple[int, int]] = {}
    for old, new in _pairs(given, "rebind"):
        key = str(old)
        if not key:
            raise UsageError("a resource to rebind needs a name or SET.BINDING")
        found["{}.{}".format(*binding(key)) if key[0].isdigit() else key] = binding(new)
    return found


def set_pair(text: str) -> tuple[int, int]:
    return number_pair(text, ":", "pair of sets; write FROM:TO, such as 0:1")


def set_switches(given: object) -> dict[int, int]:
    return dict([set_pair(f"{old}:{new}") for old, new in _pairs(given, "switch_descriptorset")])


def locations(given: list[str]) -> list[int]:
    if not all(map(_is_number, given)):
        raise UsageError("keep_outputs takes a list of locations")
    return [int(text) for text in given]


def _pairs(given: object, keyword: str) -> list[tuple[object, object]]:
    if not isinstance(given, dict):
        raise UsageError(f"{keyword} takes a dict from the old place to the new")
    return list(given.items())


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 10 and int(text) < _LIMIT
