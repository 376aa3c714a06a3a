"""One table for the data types of several reflections, in which equal types have one index."""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.reflect.document import Row


@final
class MergedTypes:
    """Types count as equal if they differ only under the `ignored` keys. A pointer forgets its target."""

    def __init__(self, ignored: tuple[str, ...] = ()) -> None:
        self.rows: Final[list[Row]] = []
        self._ignored: Final = ignored
        self._indices: Final[dict[str, int]] = {}

    def add(self, data_types: list[Row]) -> dict[int | None, int | None]:
        """The new index for each old one."""
        merged: dict[int | None, int | None] = {None: None}
        for root in range(len(data_types)):
            pending = [root]
            while pending:
                index = pending[-1]
                if index not in merged:
                    merged[index] = None  # what a type that contains itself sees
                    pending += [part for part in _parts(data_types[index]) if part not in merged]
                elif merged[pending.pop()] is None:
                    merged[index] = self._index(self._renumbered(data_types[index], merged))
        return merged

    def _renumbered(self, row: Row, merged: dict[int | None, int | None]) -> Row:
        new = {key: value for key, value in row.items() if key not in self._ignored}
        for key in ("element", "data_type"):
            if key in new:
                new[key] = None if row.get("kind") == "pointer" else merged[row[key]]
        if "members" in new:
            new["members"] = [self._renumbered(member, merged) for member in row["members"]]
        return new

    def _index(self, row: Row) -> int:
        index = self._indices.setdefault(repr(row), len(self.rows))
        if index == len(self.rows):
            self.rows.append(row)
        return index


def _parts(row: Row) -> list[int]:
    if row["kind"] == "struct":
        return [member["data_type"] for member in row["members"] if member["data_type"] is not None]
    return [] if row["kind"] == "pointer" or row.get("element") is None else [row["element"]]
