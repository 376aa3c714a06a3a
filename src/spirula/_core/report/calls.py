"""The call graph as SVG: callers on the left, and each function one column beyond its deepest caller."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import name_of
from spirula._core.ir.module import Module
from spirula._core.report.markup import Content, Markup, tag

_MOST_FUNCTIONS = 120
_LONGEST_LABEL = 18
_BOX_WIDTH, _BOX_HEIGHT = 148, 40
_COLUMN, _ROW = 182, 50


def instruction_count(function: Function) -> int:
    return sum(len(block.insts) + 1 for block in function.blocks)


def call_graph(module: Module) -> Content:
    if not module.functions:
        return tag("p.quiet", "No functions.")
    graph = CallGraph(module)
    places = _arrange(graph)
    entries = {entry.target for entry in module.entry_points}
    boxes = []
    for function, place in places.items():
        edges = [_edge(place, places[callee]) for callee in graph.callees[function] if callee in places]
        boxes.append(tag("g.entry" if function.inst in entries else "g", _box(function, place), edges))
    width = max(x for x, _ in places.values()) + _BOX_WIDTH + 2
    height = max(y for _, y in places.values()) + _BOX_HEIGHT + 2
    picture = tag("svg.calls", boxes, width=width, height=height, role="img", aria_label="Call graph")
    left_out = len(module.functions) - len(places)
    return [
        tag("div.scroll", picture),
        tag("p.quiet", left_out, " deeper functions aren't drawn.") if left_out else None,
    ]


def _arrange(graph: CallGraph) -> dict[Function, tuple[int, int]]:
    """Within a column, functions follow the order of their first callers, which keeps most edges from crossing."""
    callers_first = graph.bottom_up[::-1]
    rank = {function: index for index, function in enumerate(callers_first)}
    depths = dict.fromkeys(callers_first, 0)
    for function in callers_first:
        for callee in graph.callees[function]:
            if rank[callee] > rank[function]:
                depths[callee] = max(depths[callee], depths[function] + 1)
    found = graph.reachable_from([function for function in graph.bottom_up if not depths[function]])
    rows: dict[int, int] = {}
    places = {}
    for function in sorted(found, key=depths.__getitem__)[:_MOST_FUNCTIONS]:
        row = rows[depths[function]] = rows.get(depths[function], -1) + 1
        places[function] = (1 + depths[function] * _COLUMN, 1 + row * _ROW)
    return places


def _edge(caller: tuple[int, int], callee: tuple[int, int]) -> Markup:
    x1, y1 = caller[0] + _BOX_WIDTH, caller[1] + _BOX_HEIGHT // 2
    x2, y2 = callee[0], callee[1] + _BOX_HEIGHT // 2
    bend = (_COLUMN - _BOX_WIDTH) * 2 // 3
    curve = f"M{x1} {y1}C{x1 + bend} {y1} {x2 - bend} {y2} {x2} {y2}m-5 -4l5 4l-5 4"
    return tag("path" if callee[0] - caller[0] == _COLUMN else "path.far", d=curve)


def _box(function: Function, place: tuple[int, int]) -> Content:
    x, y = place
    name = name_of(function.inst)
    label = name.partition("(")[0] or name  # glslang appends the parameter types.
    size = f"{instruction_count(function):,} instructions" if function.blocks else "imported"
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1] + "…"
    return [
        tag("title", name),
        tag("rect", x=x, y=y, width=_BOX_WIDTH, height=_BOX_HEIGHT, rx=6),
        tag("text", label, x=x + 10, y=y + 17),
        tag("text.size", size, x=x + 10, y=y + 32),
    ]
