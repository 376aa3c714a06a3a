"""A block's bytes, sixteen to a row: which member has them, whether it is used, and what is padding."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from spirula._core.reflect.document import Row
from spirula._core.report.markup import Content, Markup, tag

_ROW = 16
_MOST_SPANS = 160
_DEEPEST = 8
_MOST_ELEMENTS_DRAWN = 4
_POINTER_SIZE = 8


class _Span(NamedTuple):
    start: int
    size: int
    style: str
    name: str
    type: str


def type_name(types: list[Row], index: int | None, depth: int = 0) -> str:
    if index is None or depth > _DEEPEST:
        return "…"
    row = types[index]
    kind = row["kind"]
    if kind in ("int", "uint", "float"):
        return f"{kind}{'' if row['width'] == 32 else row['width']}"
    if "element" not in row:
        return str(row.get("name") or kind)
    element = type_name(types, row["element"], depth + 1)
    if kind == "vector":
        return f"{element}{'x' * element[-1].isdigit()}{row['length']}"
    if kind == "matrix":
        return f"{row['length']} \N{MULTIPLICATION SIGN} {element}"
    return f"{element}*" if kind == "pointer" else f"{element}[{row.get('length') or ''}]"


def byte_map(types: list[Row], index: int, used_members: list[list[int]]) -> Content:
    """None if the type has no explicit layout."""
    layout = _Spans(types, used_members)
    layout.add(index, 0, "", (), {}, 0)
    if not layout.spans:
        return None
    rows: dict[int, list[Markup]] = {}
    for span in _with_padding(sorted(layout.spans)):
        for row, cell in _cells(span):
            rows.setdefault(row, []).append(cell)
    lines = [tag("div.bytes", tag("span.offset", str(row * _ROW)), cells) for row, cells in sorted(rows.items())]
    return tag("div.map", lines, tag("p.quiet", layout.ending) if layout.ending else None)


class _Spans:
    """Flattens a type. Of a long array only the first element is taken apart, and depth and number are bounded."""

    def __init__(self, types: list[Row], used_members: list[list[int]]) -> None:
        self._types = types
        self._used = {tuple(path) for path in used_members}
        self._partly_used = {path[:length] for path in self._used for length in range(len(path))}
        self._budget = _MOST_SPANS * _DEEPEST
        self.spans: list[_Span] = []
        self.ending = ""

    def add(self, index: int, start: int, name: str, path: tuple[int, ...], member: Row, depth: int) -> None:
        """`path` has the struct members passed on the way, and `member` is the last of them."""
        self._budget -= 1
        if self._budget < 0 or len(self.spans) >= _MOST_SPANS:
            self.ending = "The rest isn't drawn."
            return
        row = self._types[index]
        if row["kind"] == "struct" and depth < _DEEPEST:
            for number, inner in enumerate(row["members"]):
                if inner["offset"] is not None:
                    own = inner["name"] or (f"_{number}" if len(row["members"]) > 1 else "")
                    label = ".".join(filter(None, (name, own)))
                    self.add(inner["data_type"], start + inner["offset"], label, (*path, number), inner, depth + 1)
        elif row["kind"] in ("array", "runtime_array") and row["stride"] and depth < _DEEPEST:
            self._add_array(row, start, name, path, member, depth)
        elif row["kind"] == "matrix" and member.get("matrix_stride"):
            self._add_matrix(index, start, name, path, member)
        else:
            self._leaf(start, self._size(row), name, type_name(self._types, index), path)

    def _add_array(self, row: Row, start: int, name: str, path: tuple[int, ...], member: Row, depth: int) -> None:
        length, stride = row.get("length"), row["stride"]
        drawn = length if length is not None and length <= _MOST_ELEMENTS_DRAWN else 1
        for number in range(drawn):
            self.add(row["element"], start + number * stride, f"{name}[{number}]", path, member, depth + 1)
        rest = f"{name}[1…{'' if length is None else length - 1}]"
        if drawn != length:
            self._leaf(start + stride, stride * ((length or 2) - 1), rest, f"stride {stride}", path)

    def _add_matrix(self, index: int, start: int, name: str, path: tuple[int, ...], member: Row) -> None:
        matrix, stride = self._types[index], member["matrix_stride"]
        column = self._types[matrix["element"]]
        lines, length = (
            (column["length"], matrix["length"]) if member["row_major"] else (matrix["length"], column["length"])
        )
        size = length * self._size(self._types[column["element"]])
        if size == stride:
            self._leaf(start, size * lines, name, type_name(self._types, index), path)
            return
        for line in range(lines):
            self._leaf(start + line * stride, size, name, f"{'row' if member['row_major'] else 'column'} {line}", path)

    def _size(self, row: Row) -> int:
        if row["kind"] == "vector":
            return int(row["length"] or 0) * self._size(self._types[row["element"]])
        if row["kind"] in ("array", "runtime_array"):
            return int(row["stride"] or 0) * int(row.get("length") or 1)
        return _POINTER_SIZE if row["kind"] == "pointer" else int(row.get("size") or row.get("width", 32) // 8)

    def _leaf(self, start: int, size: int, name: str, type: str, path: tuple[int, ...]) -> None:
        is_used = path in self._partly_used or any(path[:length] in self._used for length in range(len(path) + 1))
        if size and not self.ending:
            self.spans.append(_Span(start, size, "used" if is_used else "unused", name, type))


def _with_padding(spans: list[_Span]) -> Iterator[_Span]:
    end = 0
    for span in spans:
        if span.start > end:
            yield _Span(end, span.start - end, "padding", "", "padding")
        yield span
        end = max(end, span.start + span.size)


def _cells(span: _Span) -> Iterator[tuple[int, Markup]]:
    """A span is cut where rows end, and all the rows that it fills are drawn as one."""
    start, end = span.start, span.start + span.size
    hint = (
        f"{span.name} {span.type}: {span.size:,} bytes at offset {span.start:,}{', unused' * (span.style == 'unused')}"
    )
    while start < end:
        column = start % _ROW
        is_folded = column == 0 and end - start >= 2 * _ROW
        size = (end - start) // _ROW * _ROW if is_folded else min(end - start, _ROW - column)
        label: Content = [span.name, " ", tag("i", span.type, f" ({span.size:,} bytes)" * is_folded)]
        yield (
            start // _ROW,
            tag(
                f"span.{span.style}{'.folded' * is_folded}",
                label if start == span.start or is_folded else None,
                style=f"grid-column:{column + 2}/span {min(size, _ROW)}",
                title=hint.strip(),
            ),
        )
        start += size
