"""A reflection as tables for people."""

from __future__ import annotations

from collections.abc import Sequence

from spirula._core.errors import printable
from spirula._core.reflect.document import Row

_MAX_DEPTH = 8
_MAX_COLUMN = 48  # A longer cell pushes its own row aside, not the whole column.
_SCALAR_WIDTHS = {("float", 32): "float", ("float", 64): "double", ("float", 16): "half"}
_CAVEATS = {
    "access_assumed": "some pointers couldn't be traced, so everything used is taken as read and written",
    "locations_cut_short": "there are too many locations to list them all",
    "several_push_blocks": "several push constant blocks are used, which Vulkan forbids; the range covers them all",
}


def module_text(document: Row) -> str:
    return _ModuleText(document).text()


def pipeline_text(document: Row) -> str:
    lines = _table(
        "stages", "stage entry file", [[row["stage"], row["name"], row["file"]] for row in document["stages"]]
    )
    for layout in document["descriptor_sets"]:
        rows = [
            [row["binding"], _descriptor(row), _count(row), _access(row), ", ".join(row["stages"]), row["name"]]
            for row in layout["bindings"]
        ]
        lines += _table(f"set {layout['set']}", "binding type count access stages name", rows) or [
            "",
            f"set {layout['set']}: empty",
        ]
    ranges = [[row["offset"], row["size"], ", ".join(row["stages"])] for row in document["push_constant_ranges"]]
    lines += _table("push constant ranges", "offset size stages", ranges)
    for key in ("conflicts", "warnings"):
        lines += _table(key, "", [[row["kind"], row["message"]] for row in document[key]])
    return _joined(lines[1:] or ["no entry points"])


class _ModuleText:
    def __init__(self, document: Row) -> None:
        self._document = document
        self._types: list[Row] = document["data_types"]

    def text(self) -> str:
        document = self._document
        lines = [f"SPIR-V {document['spirv_version']}"]
        lines += [f"{key}: {', '.join(document[key])}" for key in ("capabilities", "extensions") if document[key]]
        for entry in document["entry_points"]:
            lines += ["", f"{entry['stage']} entry point `{entry['name']}`"]
            lines += [line and f"  {line}" for line in self._entry_point(entry)]
        if not document["entry_points"]:
            lines += ["", "no entry points"]
        lines += self._bindings("declared but unused", document["unused_bindings"])
        constants = [
            [row["id"], self._type(row["data_type"]), row["default"], row["value"], row["name"]]
            for row in document["spec_constants"]
        ]
        lines += _table("specialization constants", "id type default value name", constants)
        for index, row in enumerate(self._types):
            if row["kind"] == "struct":
                size = "" if row["size"] is None else f", {row['size']} bytes"
                members = [self._member(position, member) for position, member in enumerate(row["members"])]
                lines += _table(f"struct {self._type(index)}{size}", "offset size type name notes", members)
        return _joined(lines)

    def _entry_point(self, entry: Row) -> list[str]:
        lines = [f"note: {_CAVEATS[caveat]}" for caveat in entry["caveats"]]
        if entry["local_size"]:
            sizes = zip(entry["local_size"], entry["local_size_spec_ids"], strict=True)
            axes = [_cell(size) + ("" if spec_id is None else f" (constant {spec_id})") for size, spec_id in sizes]
            lines.append(f"local size: {' x '.join(axes)}")
        if entry["shared_memory_size"] != 0:
            lines.append(f"shared memory: {_cell(entry['shared_memory_size'])} bytes")
        modes = [mode for mode in entry["execution_modes"] if mode["name"] not in ("LocalSize", "LocalSizeId")]
        if modes:
            lines.append(
                "modes: " + ", ".join(" ".join(map(_cell, [mode["name"], *mode["operands"]])) for mode in modes)
            )
        for key in ("push_constants", "shader_record"):
            if entry[key]:
                lines.append(f"{key.replace('_', ' ')}: {self._constant_block(entry[key])}")
        for block in entry["push_constant_banks"]:
            lines.append(f"push constants in bank {block['bank']}: {self._constant_block(block)}")
        lines += _table(
            "arguments", "type name", [[self._type(row["data_type"]), row["name"]] for row in entry["arguments"]]
        )
        if entry["descriptor_heaps"]:
            lines.append(f"descriptor heaps: {', '.join(entry['descriptor_heaps'])}")
        for key in ("inputs", "outputs"):
            if built_ins := entry[f"built_in_{key}"]:
                names = [row["built_in"] + ("" if row["used"] else " (unused)") for row in built_ins]
                lines.append(f"built-in {key}: {', '.join(names)}")
        lines += self._bindings("bindings", entry["bindings"])
        taken = [
            [row["heap"], row["type"], self._type(row["data_type"]) if row["data_type"] is not None else _image(row)]
            for row in entry["heap_descriptors"]
        ]
        lines += _table("taken from heaps", "heap type notes", taken)
        references = [
            [self._type(row["data_type"]), _access(row), self._used(row)] for row in entry["buffer_references"]
        ]
        lines += _table("buffer references", "type access notes", references)
        for key in ("inputs", "outputs"):
            lines += _table(key, "location format name notes", [_attribute(row) for row in entry[key]])
        payloads = [
            [row["kind"], row["location"], row["size"], self._type(row["data_type"]), row["name"]]
            for row in entry["payloads"]
        ]
        return lines + _table("payloads", "kind location size type name", payloads)

    def _constant_block(self, block: Row) -> str:
        accessed = block["accessed"]
        notes = [f"{self._type(block['data_type'])} at offset {_cell(block['offset'])}, size {_cell(block['size'])}"]
        if accessed and (accessed["offset"], accessed["size"]) != (block["offset"], block["size"]):
            notes.append(f"accessed at offset {accessed['offset']}, size {accessed['size']}")
        return "; ".join(filter(None, [*notes, self._used(block)]))

    def _bindings(self, title: str, bindings: list[Row]) -> list[str]:
        rows: list[list[object]] = []
        for binding in bindings:
            variables = binding["variables"]
            name, notes = (binding["name"], self._notes(variables[0])) if len(variables) == 1 else ("", "")
            place = [binding["set"], binding["binding"]]
            rows.append([*place, _descriptor(binding), _count(binding), _access(binding), name, notes])
            for row in variables if len(variables) > 1 else []:
                rows.append(
                    ["", "", f"  {_cell(row['type'])}", _count(row), _access(row), row["name"], self._notes(row)]
                )
        return _table(title, "set binding type count access name notes", rows)

    def _notes(self, variable: Row) -> str:
        notes = [] if variable["data_type"] is None else [self._type(variable["data_type"]), self._used(variable)]
        notes.append(_image(variable))
        if variable["depth_comparison"]:
            notes.append("depth comparison")
        if variable["samplers"]:
            notes.append(f"sampled with {', '.join(map(_resource, variable['samplers']))}")
        if variable["input_attachment_index"] is not None:
            notes.append(f"attachment {variable['input_attachment_index']}")
        if variable["location"] is not None:
            notes.append(f"location {variable['location']}")
        if variable["counter_buffer"]:
            notes.append(f"counter {_resource(variable['counter_buffer'])}")
        return "; ".join(filter(None, notes))

    def _used(self, holder: Row) -> str:
        paths = holder["used_members"]
        if not paths:
            return ""
        members = self._innermost(holder["data_type"]).get("members", [])
        if len(paths) == len(members) and all(len(path) == 1 for path in paths):
            return ""
        return "uses " + ", ".join(self._path(holder["data_type"], path) for path in paths)

    def _path(self, index: int, path: list[int]) -> str:
        names = []
        for position in path:
            member = self._innermost(index)["members"][position]
            names.append(member["name"] or str(position))
            index = member["data_type"]
        return ".".join(names)

    def _innermost(self, index: int) -> Row:
        row = self._types[index]
        while row["kind"] in ("array", "runtime_array"):
            row = self._types[row["element"]]
        return row

    def _member(self, position: int, member: Row) -> list[object]:
        row = self._types[member["data_type"]]
        notes = [f"stride {row['stride']}"] if row.get("stride") else []
        if member["matrix_stride"] is not None:
            notes.append(f"{'row' if member['row_major'] else 'column'} stride {member['matrix_stride']}")
        name = member["name"] or str(position)
        return [member["offset"], member["size"], self._type(member["data_type"]), name, ", ".join(notes)]

    def _type(self, index: int | None, depth: int = 0) -> str:
        if index is None or depth > _MAX_DEPTH:
            return "untyped" if index is None else "..."
        row = self._types[index]
        kind: str = row["kind"]
        if kind in ("struct", "opaque"):
            return str(row["name"] or f"#{index}")
        if "element" not in row:
            width = row.get("width", 32)
            return row.get("encoding") or _SCALAR_WIDTHS.get((kind, width), kind if width == 32 else f"{kind}{width}_t")
        element = self._type(row["element"], depth + 1)
        if kind == "pointer":
            return f"{element}*"
        length = "" if kind == "runtime_array" else _cell(row["length"])
        if kind == "vector":
            return f"{element}{length}"
        if kind == "matrix":  # columns by rows, as in GLSL
            return f"{element[:-1]}{length}x{element[-1]}"
        base, bracket, inner = element.partition("[") if "element" in self._types[row["element"]] else (element, "", "")
        return f"{base}[{length}]{bracket}{inner}"


def _attribute(row: Row) -> list[object]:
    location = _cell(row["location"]) + (f".{row['component']}" if row["component"] else "")
    notes = [row[key] for key in ("interpolation", "sampling") if row[key] not in ("smooth", "center")]
    notes += [key for key in ("patch", "per_primitive") if row[key]]
    notes += [f"{key} {row[key]}" for key in ("index", "vertices", "semantic") if row[key]]
    return [location, row["format"], row["name"], ", ".join(notes + ([] if row["used"] else ["unused"]))]


def _descriptor(binding: Row) -> str:
    return (
        f"MUTABLE_EXT ({', '.join(binding['types'])})" if binding["type"] == "MUTABLE_EXT" else _cell(binding["type"])
    )


def _resource(reference: Row) -> str:
    return f"{reference['name'] or ''}@{_cell(reference['set'])}.{_cell(reference['binding'])}"


def _image(holder: Row) -> str:
    image = holder["image"]
    if image is None:
        return ""
    flags = [flag for flag in ("arrayed", "multisampled", "depth") if image[flag]]
    return " ".join(filter(None, [image["dim"], *flags, image["format"]]))


def _count(row: Row) -> object:
    return "unbounded" if row["count"] is None else row["count"]


def _access(row: Row) -> str:
    return ", ".join(key for key in ("read", "written", "atomic") if row[key]) or "-"


def _cell(value: object) -> str:
    return "-" if value is None else str(value).lower() if isinstance(value, bool) else printable(str(value))


def _table(title: str, headings: str, rows: Sequence[Sequence[object]]) -> list[str]:
    if not rows:
        return []
    cells = [[_cell(value) for value in row] for row in rows]
    if headings:
        has_notes = any(row[-1] for row in cells)
        cells.insert(0, [heading if has_notes or heading != "notes" else "" for heading in headings.split()])
    widths = [min(max(map(len, column)), _MAX_COLUMN) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    return ["", title, *(f"  {line}" for line in lines)]


def _joined(lines: list[str]) -> str:
    return "\n".join(map(printable, lines))
