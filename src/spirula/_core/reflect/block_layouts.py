"""Whether two stages read the bytes of one block alike.

A stage may declare only some members, or view a buffer in its own way. So only members that overlap are compared, and
it is a certain fault only if one of them has the name of a member that the other stage puts elsewhere.
"""

from __future__ import annotations

from spirula._core.errors import printable
from spirula._core.hints import Final, final
from spirula._core.reflect.document import Row
from spirula._core.reflect.merged_types import MergedTypes

IRRELEVANT_TO_LAYOUT: Final = ("name", "size")


@final
class BlockMember:
    def __init__(self, row: Row, shape: int | None) -> None:
        self.name: Final[str] = row["name"] or ""
        self.start: Final[int] = row["offset"]
        self.end: Final[int] = self.start + max(1, row["size"] or 0)
        self.layout: Final = f"{self.start} {shape} {row['matrix_stride']} {row['row_major']}"

    def __str__(self) -> str:
        return f"{f'`{printable(self.name)}`' if self.name else 'a member'} at offset {self.start}"


@final
class Blocks:
    """The blocks of one stage. All stages share `shapes`."""

    def __init__(self, data_types: list[Row], shapes: MergedTypes) -> None:
        self._rows: Final = data_types
        self._shapes: Final = shapes.add([_without_length(row) for row in data_types])

    def members(self, index: int | None) -> list[BlockMember]:
        """By offset."""
        rows: list[Row] = [] if index is None else self._rows[index].get("members", [])
        members = [BlockMember(row, self._shapes[row["data_type"]]) for row in rows if row["offset"] is not None]
        return sorted(members, key=lambda member: member.start)


def _without_length(row: Row) -> Row:
    """An array may be declared shorter than it is."""
    is_array = row["kind"] in ("array", "runtime_array")
    return {"kind": "array", "element": row["element"], "stride": row["stride"]} if is_array else row


def disagreement(ours: list[BlockMember], theirs: list[BlockMember]) -> tuple[BlockMember, BlockMember, bool] | None:
    """Two members that are laid out differently, and whether that is certainly a fault."""
    our_names, their_names = {each.name: each for each in ours}, {each.name: each for each in theirs}
    doubtful: tuple[BlockMember, BlockMember, bool] | None = None
    left = right = 0
    while left < len(ours) and right < len(theirs):
        one, other = ours[left], theirs[right]
        if one.start < other.end and other.start < one.end:
            for name in (one.name, other.name):
                if name and name in our_names and name in their_names:
                    if our_names[name].layout != their_names[name].layout:
                        return our_names[name], their_names[name], True
            if doubtful is None and one.layout != other.layout:
                doubtful = one, other, False
        if one.end <= other.end:
            left += 1
        else:
            right += 1
    return doubtful
