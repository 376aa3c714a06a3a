"""An entry point's part of the page, from the module's reflection."""

from __future__ import annotations

from collections.abc import Iterator

from spirula._core.reflect.document import Row
from spirula._core.report.bytemap import byte_map, type_name
from spirula._core.report.markup import Content, Markup, table, tag

_LEGEND = tag("span.legend", [[tag(f"span.{style}"), style] for style in ("used", "unused", "padding")])


def entry_point(entry: Row, types: list[Row]) -> Markup:
    facts = [entry["stage"].replace("_", " ")]
    if entry["local_size"]:
        facts.append("workgroup " + " \N{MULTIPLICATION SIGN} ".join(str(n or "?") for n in entry["local_size"]))
    if entry["shared_memory_size"]:
        facts.append(f"{entry['shared_memory_size']:,} bytes shared")
    blocks = list(_blocks(entry, types))
    return tag(
        "div.entry-point",
        tag("h3", "Entry point ", tag("code", entry["name"]), [tag("span.chip", fact) for fact in facts]),
        _bindings(entry["bindings"]),
        tag("div.pair", _locations("Input", entry["inputs"]), _locations("Output", entry["outputs"])),
        [tag("h4", "Blocks", _LEGEND), tag("div.pair", blocks)] if blocks else None,
    )


def _bindings(bindings: list[Row]) -> Markup:
    if not bindings:
        return tag("p.quiet", "No bindings.")
    return table(
        ["#Set", "#Binding", "Name", "Descriptor type", "#Count", "Access"],
        (
            [
                _or_dash(binding["set"]),
                _or_dash(binding["binding"]),
                tag("code", ", ".join(filter(None, (row["name"] for row in binding["variables"]))) or binding["name"]),
                _or_dash(binding["type"]),
                "unbounded" if binding["count"] is None else binding["count"],
                _or_dash(", ".join(access for access in ("read", "written", "atomic") if binding[access]) or None),
            ]
            for binding in bindings
        ),
    )


def _locations(heading: str, rows: list[Row]) -> Content:
    cells = [[_or_dash(row["location"]), tag("code", row["name"]), _or_dash(row["format"])] for row in rows]
    return table(["#Location", heading, "Format"], cells) if rows else None


def _blocks(entry: Row, types: list[Row]) -> Iterator[Markup]:
    blocks = [(key.replace("_", " "), entry[key]) for key in ("push_constants", "shader_record") if entry[key]]
    for binding in entry["bindings"]:
        place = f"set {_or_dash(binding['set'])}, binding {_or_dash(binding['binding'])}"
        blocks += [(place, variable) for variable in binding["variables"]]
    blocks += [("buffer reference", block) for block in entry["buffer_references"]]
    for place, block in blocks:
        index = block["data_type"]
        if index is not None and (picture := byte_map(types, index, block["used_members"])):
            size = types[index].get("size")
            caption = tag("code", block.get("name") or type_name(types, index))
            yield tag(
                "figure", tag("figcaption", caption, tag("i", place, (size and f", {size:,} bytes") or None)), picture
            )


def _or_dash(value: str | int | None) -> str | int:
    return "\N{EN DASH}" if value is None else value
