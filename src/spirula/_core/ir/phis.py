"""Reading and editing phis. A phi has an *edge* for each predecessor of its block: a value and its source."""

from __future__ import annotations

from spirula._core.hints import TypeAlias
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import NOTHING, Inst

Edge: TypeAlias = tuple[Inst, Block]


def edges_of(phi: Inst) -> list[Edge]:
    args = phi.args
    return [(args[index], args[index + 1].parent) for index in range(0, len(args), 2)]


def values_of(phi: Inst) -> list[Inst]:
    return phi.args[::2]


def value_from(phi: Inst, source: Block) -> Inst:
    """NOTHING if the phi has no edge from that block."""
    args = phi.args
    for index in range(1, len(args), 2):
        if args[index] is source.label:
            return args[index - 1]
    return NOTHING


def add_edge(phi: Inst, value: Inst, source: Block) -> None:
    phi.args.append(value)
    phi.args.append(source.label)


def set_edges(phi: Inst, edges: list[Edge]) -> None:
    phi.args = []
    for value, source in edges:
        add_edge(phi, value, source)


def set_values(phi: Inst, values: list[Inst]) -> None:
    phi.args[::2] = values


def rename_sources(block: Block, sources: dict[Block, Block]) -> None:
    """What came to the block's phis from each key now comes from its value."""
    if block.has_phis:
        for phi in block.phis():
            set_edges(phi, [(value, sources.get(source, source)) for value, source in edges_of(phi)])
