"""The table of data types. Types refer to each other by index, so it stays as small as the module's own types."""

from __future__ import annotations

from spirula._core.analysis.layout import Layout
from spirula._core.grammar import op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.reflect.document import Row, known, named

_SEQUENCES: Final = {op.TypeVector: "vector", op.TypeVectorIdEXT: "vector", op.TypeMatrix: "matrix"}


@final
class TypeTable:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._types: list[Inst] = []
        self._indices: dict[Inst, int] = {}

    def index(self, data_type: Inst) -> int | None:
        """None for what an untyped pointer points to."""
        if data_type is NOTHING:
            return None
        found = self._indices.get(data_type)
        if found is None:
            found = self._indices[data_type] = len(self._types)
            self._types.append(data_type)
        return found

    def rows(self) -> list[Row]:
        """A row for each type that has been given an index, and for all that these refer to."""
        rows: list[Row] = []
        while len(rows) < len(self._types):
            rows.append(self._row(self._types[len(rows)]))
        return rows

    def _row(self, data_type: Inst) -> Row:
        code, layout = data_type.op, self._layout
        if not self._is_well_formed(data_type):
            raise ValueError("a vector, matrix or array is made of what it can't be")
        if code == op.TypeFloat:
            encoding = spell("FPEncoding", data_type.args[1].value) if len(data_type.args) > 1 else None
            return {"kind": "float", "width": data_type.width, "encoding": encoding}
        if code == op.TypeInt:
            return {"kind": "int" if data_type.is_signed else "uint", "width": data_type.width}
        if code == op.TypeBool:
            return {"kind": "bool"}
        if code == op.TypeStruct:
            return self._struct_row(data_type)
        if code in _SEQUENCES:
            length = known(layout.length(data_type))
            return {"kind": _SEQUENCES[code], "element": self.index(data_type.element), "length": length}
        if not data_type.is_array and not data_type.is_pointer:
            return {"kind": "opaque", "name": opcode_name(code).removeprefix("OpType")}
        stride = known(layout.array_stride(data_type))
        if code == op.TypeArray:
            length = known(layout.length(data_type))
            return {"kind": "array", "element": self.index(data_type.element), "length": length, "stride": stride}
        if code == op.TypeRuntimeArray:
            return {"kind": "runtime_array", "element": self.index(data_type.element), "stride": stride}
        storage = spell("StorageClass", data_type.storage_class)
        return {"kind": "pointer", "element": self.index(data_type.pointee), "stride": stride, "storage_class": storage}

    def _is_well_formed(self, data_type: Inst) -> bool:
        """Whoever reads the table relies on this much, though the module wasn't validated."""
        if data_type.op == op.TypeMatrix:
            return data_type.element.op == op.TypeVector
        if data_type.op in _SEQUENCES:
            return data_type.element.is_scalar or data_type.element.is_pointer
        if data_type.is_array:
            return self._layout.innermost(data_type) is not NOTHING  # An array of itself has no innermost type.
        return True

    def _struct_row(self, struct: Inst) -> Row:
        layout, names = self._layout, member_names(struct)
        members: list[Row] = []
        for member in layout.members(struct):
            members.append(
                {
                    "name": named(names[member.index]),
                    "data_type": self.index(member.type),
                    "offset": known(member.offset),
                    "size": known(layout.size(member.type, member)),
                    "matrix_stride": known(member.matrix_stride),
                    "row_major": member.row_major,
                }
            )
        return {"kind": "struct", "name": named(struct.name), "size": known(layout.size(struct)), "members": members}


def member_names(struct: Inst) -> list[str]:
    names = [""] * len(struct.members)
    for name in struct.names:
        if 0 <= name.member < len(names) and not names[name.member]:
            names[name.member] = name.text
    return names
