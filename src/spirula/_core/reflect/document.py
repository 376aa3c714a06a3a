"""The plain values that a reflection is made of, and their JSON text.

The standard library's encoder would cost more to import, and with indentation to run, than all of reflection.
"""

from __future__ import annotations

from spirula._core.hints import Any, Final

Row = dict[str, Any]
"""A JSON object."""

VERSION: Final = 1

_ESCAPES: Final = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def known(number: int) -> int | None:
    return None if number < 0 else number


def named(text: str) -> str | None:
    return text or None


def to_json(document: Row) -> str:
    """ASCII text in which an object that holds no other stands on one line. A document's depth is fixed."""
    pieces: list[str] = []
    _write(document, "\n", pieces)
    pieces.append("\n")
    return "".join(pieces)


def _write(value: object, margin: str, pieces: list[str]) -> None:
    if value is None:
        pieces.append("null")
    elif isinstance(value, bool):
        pieces.append("true" if value else "false")
    elif isinstance(value, str):
        _write_text(value, pieces)
    elif isinstance(value, dict):
        _write_object(value, margin, pieces)
    elif isinstance(value, list):
        _write_list(value, margin, pieces)
    else:
        pieces.append(repr(value))


def _write_object(row: Row, margin: str, pieces: list[str]) -> None:
    is_tall = False
    for value in row.values():
        is_tall = is_tall or _has_objects(value)
    inner = margin + "  " if is_tall else margin
    before = "{" + inner + '"' if is_tall else '{"'
    between = "," + inner + '"' if is_tall else ', "'
    for key, value in row.items():
        pieces.append(before)
        pieces.append(key)
        pieces.append('": ')
        _write(value, inner, pieces)
        before = between
    pieces.append(margin + "}" if is_tall else "}")


def _write_list(items: list[object], margin: str, pieces: list[str]) -> None:
    if not items:
        pieces.append("[]")
        return
    is_tall = isinstance(items[0], dict)
    inner = margin + "  " if is_tall else margin
    before = "[" + inner if is_tall else "["
    between = "," + inner if is_tall else ", "
    for item in items:
        pieces.append(before)
        _write(item, inner, pieces)
        before = between
    pieces.append(margin + "]" if is_tall else "]")


def _has_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and len(value) > 0 and isinstance(value[0], dict))


def _write_text(text: str, pieces: list[str]) -> None:
    pieces.append('"')
    for index in range(len(text)):
        code = ord(text[index])
        if code < 0x20 or code > 0x7E or code == 0x22 or code == 0x5C:
            text = "".join([_escaped(char) for char in text])
            break
    pieces.append(text)
    pieces.append('"')


def _escaped(char: str) -> str:
    code = ord(char)
    if char in _ESCAPES:
        return _ESCAPES[char]
    if 0x20 <= code <= 0x7E:
        return char
    if 0xD800 <= code <= 0xDFFF:  # a byte that wasn't UTF-8; strict parsers refuse a lone surrogate
        return "\\ufffd"
    if code > 0xFFFF:
        return f"\\u{0xD7C0 + (code >> 10):04x}\\u{0xDC00 + (code & 0x3FF):04x}"
    return f"\\u{code:04x}"
