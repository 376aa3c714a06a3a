"""Host types with the same bytes as the shader's blocks, from which C, Rust and NumPy types are written.

    layout(std140) uniform B { vec3 p; float w[2]; };      struct B { float p[3]; pad[4]; B_w w[2]; }
                                                           struct B_w { float value; pad[12]; }

A host array has no stride of its own, so a struct in one is padded to the stride, and anything else that is shorter
than its stride is wrapped as the field `value`. A matrix is an array of its columns, or of its rows if it is row-major.
"""

from __future__ import annotations

from spirula._core.analysis.layout import round_up
from spirula._core.hints import Final, final
from spirula._core.reflect.document import Row

_MAX_DEPTH: Final = 64  # Deeper types become plain bytes; this also bounds the recursion below.
_MAX_SIZE: Final = 1 << 46
_MAX_NAME: Final = 120


@final
class HostType:
    """A scalar, whose `name` is as in Rust (`f32`); an array, which has an `element`; or else a struct."""

    def __init__(self, name: str, size: int, alignment: int) -> None:
        self.name = name
        self.size = size
        self.alignment = alignment
        self.element: HostType | None = None
        self.length = 0
        self.is_struct = False
        self.is_packed = False  # Natural alignment would move a field or change the size.
        self.fields: list[Field] = []
        self.tail: Field | None = None  # one element of the runtime array that follows the fields


@final
class Field:
    def __init__(self, name: str, offset: int, host_type: HostType, remark: str = "") -> None:
        self.name = name
        self.offset = offset
        self.type = host_type
        self.remark = remark
        self.is_padding = False


@final
class Names:
    """Gives out distinct ASCII identifiers that are none of the `reserved` words."""

    def __init__(self, reserved: frozenset[str]) -> None:
        self._reserved = reserved
        self._taken: dict[str, int] = {}

    def claim(self, wanted: str | None, otherwise: str) -> str:
        text = "".join([char if char.isascii() and char.isalnum() else " " for char in (wanted or "")[:_MAX_NAME]])
        stem = "_".join(text.split()) or otherwise
        if stem[0].isdigit():
            stem = "n" + stem
        name = stem + "_" if stem in self._reserved else stem
        while name in self._taken:
            self._taken[stem] = self._taken.get(stem, 1) + 1
            name = f"{stem}_{self._taken[stem]}"
        self._taken[name] = 1
        return name


@final
class HostTypes:
    """`structs` has each struct after those that it holds."""

    def __init__(self, data_types: list[Row], reserved: frozenset[str], prefix: str = "") -> None:
        self._prefix = prefix
        self.structs: list[HostType] = []
        self.names = Names(reserved)
        self._rows = data_types
        self._reserved = reserved
        self._made: dict[tuple[int, int], HostType] = {}
        self._alignments: dict[int, int] = {}

    def block(self, index: int) -> HostType | None:
        """None unless the type is a struct with a complete layout."""
        row = self._rows[index]
        if row["kind"] != "struct" or row["size"] is None or row["size"] > _MAX_SIZE:
            return None
        is_open = any(self._rows[member["data_type"]]["kind"] == "runtime_array" for member in row["members"])
        return self._struct(index, row["size"] if is_open else self._natural_size(index, 0), 0)

    def _natural_size(self, index: int, depth: int) -> int:
        return round_up(self._rows[index]["size"], self._alignment(index, depth))

    def _alignment(self, index: int, depth: int) -> int:
        if index not in self._alignments:
            row, found = self._rows[index], 1
            if row["kind"] == "struct" and depth < _MAX_DEPTH:
                for member in row["members"]:
                    found = max(found, self._alignment(member["data_type"], depth + 1))
            elif "element" in row and row["kind"] != "pointer" and depth < _MAX_DEPTH:
                found = self._alignment(row["element"], depth + 1)
            else:
                found = _scalar(row).alignment
            self._alignments[index] = found
        return self._alignments[index]

    def _struct(self, index: int, size: int, depth: int) -> HostType:
        if (index, size) in self._made:
            return self._made[index, size]
        row = self._rows[index]
        unnamed = f"{self._prefix}Struct{index}"
        name = self.names.claim(self._prefix + row["name"] if row["name"] else None, unnamed)
        struct = self._made[index, size] = HostType(name, size, 1)
        names = Names(self._reserved)
        members: list[Row] = row["members"]
        labels = [names.claim(member["name"], f"member{position}") for position, member in enumerate(members)]
        order: list[tuple[int, int, int]] = [
            (member["offset"], member["size"], at) for at, member in enumerate(members)
        ]
        order.sort()
        for rank, (offset, _, position) in enumerate(order):
            room = min(order[rank + 1][0] if rank + 1 < len(order) else size, size) - offset
            self._add_member(struct, names, labels[position], members[position], room, depth + 1)
        return self._finish(struct)

    def _add_member(self, struct: HostType, names: Names, name: str, member: Row, room: int, depth: int) -> None:
        index: int = member["data_type"]
        offset: int = member["offset"]
        row, hint = self._rows[index], f"{struct.name}_{name}"
        remark = self._remark(index, member)
        if row["kind"] == "runtime_array":
            if row["stride"] and struct.tail is None and self._is_laid_out(row["element"]):
                element = self._element(row["element"], member, row["stride"], hint, depth)
                struct.tail = Field(name, offset, element, remark)
            return
        # Under scalar layout the next member may start inside an array's last stride. That element then stands apart.
        while row["kind"] == "array" and row["length"] * row["stride"] > room > 0 and depth < _MAX_DEPTH:
            leading: int = (row["length"] - 1) * row["stride"]
            if leading >= room:
                break
            if leading > 0:
                element = self._element(row["element"], member, row["stride"], hint, depth)
                struct.fields.append(Field(name, offset, _array(element, row["length"] - 1), remark))
                name = names.claim(f"{name}_last", "")
            index, offset, room, depth = row["element"], offset + leading, room - leading, depth + 1
            row = self._rows[index]
        if room <= 0 or member["size"] == 0:
            return
        if row["kind"] == "matrix":
            vector, count = self._matrix_vectors(row, member)
            leading = (count - 1) * member["matrix_stride"]
            if 0 < leading < leading + vector.size <= room < count * member["matrix_stride"]:
                element = self._padded(vector, member["matrix_stride"], hint)
                struct.fields.append(Field(name, offset, _array(element, count - 1), remark))
                struct.fields.append(Field(names.claim(f"{name}_last", ""), offset + leading, vector))
                return
        struct.fields.append(Field(name, offset, self._fitted(index, member, room, hint, depth), remark))

    def _fitted(self, index: int, member: Row, room: int, hint: str, depth: int) -> HostType:
        """The host type of at most `room` bytes; plain bytes where there is no better one."""
        row = self._rows[index]
        if depth >= _MAX_DEPTH or (row["kind"] == "struct" and row["size"] == 0):
            return _bytes(room)
        if row["kind"] == "struct":
            return self._struct(index, min(self._natural_size(index, depth), room), depth)
        found = _scalar(row)
        if row["kind"] == "array" and row["length"] and row["stride"] and self._is_laid_out(row["element"]):
            # Strides and offsets don't follow a specialization constant, so a longer array may not fit.
            length = min(row["length"], room // row["stride"])
            found = _array(self._element(row["element"], member, row["stride"], hint, depth), length)
        elif row["kind"] == "matrix" and member["matrix_stride"]:
            vector, count = self._matrix_vectors(row, member)
            found = _array(self._padded(vector, member["matrix_stride"], hint), count)
        elif row["kind"] == "vector":
            found = _array(_scalar(self._rows[row["element"]]), row["length"] or 0)
        return found if 0 < found.size <= room else _bytes(room)

    def _element(self, index: int, member: Row, stride: int, hint: str, depth: int) -> HostType:
        if self._rows[index]["kind"] == "struct" and depth < _MAX_DEPTH:
            return self._struct(index, stride, depth + 1)
        return self._padded(self._fitted(index, member, stride, hint, depth + 1), stride, hint)

    def _padded(self, value: HostType, stride: int, hint: str) -> HostType:
        if value.size >= stride or value.size == 0:
            return value if value.size == stride else _bytes(stride)
        wrapper = HostType(self.names.claim(hint, ""), stride, 1)
        wrapper.fields.append(Field("value", 0, value))
        return self._finish(wrapper)

    def _is_laid_out(self, index: int) -> bool:
        """A struct's size doesn't vouch for the elements of its runtime array."""
        row = self._rows[index]
        return row["kind"] != "struct" or row["size"] is not None

    def _matrix_vectors(self, matrix: Row, member: Row) -> tuple[HostType, int]:
        column = self._rows[matrix["element"]]
        scalar = _scalar(self._rows[column["element"]])
        if member["row_major"]:
            return _array(scalar, matrix["length"]), column["length"]
        return _array(scalar, column["length"]), matrix["length"]

    def _remark(self, index: int, member: Row) -> str:
        row = self._rows[index]
        for _ in range(_MAX_DEPTH):
            if row["kind"] not in ("array", "runtime_array", "vector"):
                break
            row = self._rows[row["element"]]
        if row["kind"] == "matrix":
            return "row-major" if member["row_major"] else "column-major"
        if row["kind"] == "float" and (row["width"] < 32 or row["encoding"]):
            return f"bits of a {row['encoding'] or 'half float'}"
        return "device address" if row["kind"] == "pointer" else ""

    def _finish(self, struct: HostType) -> HostType:
        """Fill the gaps with padding, and find the alignment."""
        fields: list[Field] = []
        end = 0
        for field in struct.fields:
            _pad(fields, end, field.offset)
            fields.append(field)
            end = field.offset + field.type.size
            struct.alignment = max(struct.alignment, field.type.alignment)
            struct.is_packed = struct.is_packed or field.offset % field.type.alignment != 0
        _pad(fields, end, struct.size)
        struct.fields, struct.is_struct = fields, True
        if struct.is_packed or struct.size % struct.alignment != 0:
            struct.is_packed, struct.alignment = True, 1
        self.structs.append(struct)
        return struct


def block_indices(document: Row) -> list[int]:
    """The data types of all that the host fills: buffers, push constants, shader records and what they point to."""
    holders: list[Row | None] = []
    bindings: list[Row] = []
    for entry in document["entry_points"]:
        holders += [entry["push_constants"], entry["shader_record"], *entry.get("push_constant_banks", [])]
        bindings += entry["bindings"]
    for binding in bindings + document["unused_bindings"]:
        holders += binding["variables"]
    for entry in document["entry_points"]:
        holders += entry["buffer_references"] + entry.get("heap_descriptors", [])
    indices = [holder["data_type"] for holder in holders if holder is not None]
    indices += [row["element"] for row in document["data_types"] if row["kind"] == "pointer"]
    return [index for index in dict.fromkeys(indices) if index is not None]


def _scalar(row: Row) -> HostType:
    """Of no size if the type is no scalar."""
    kind = row["kind"]
    width: int = 64 if kind == "pointer" else 32 if kind == "bool" else row.get("width", 0)
    if width not in (8, 16, 32, 64):
        return HostType("", 0, 1)
    letter = "f" if kind == "float" and not row["encoding"] and width > 8 else "i" if kind == "int" else "u"
    return HostType(f"{letter}{width}", width // 8, width // 8)


def _array(element: HostType, length: int) -> HostType:
    array = HostType("", element.size * length, element.alignment)
    array.element, array.length = element, length
    return array


def _bytes(count: int) -> HostType:
    return _array(HostType("u8", 1, 1), count)


def _pad(fields: list[Field], start: int, end: int) -> None:
    if end > start:
        # No name from a module starts with an underscore once it is an identifier.
        fields.append(Field(f"_pad{start}", start, _bytes(end - start)))
        fields[-1].is_padding = True
