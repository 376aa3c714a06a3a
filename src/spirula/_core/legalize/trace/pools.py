"""Long chains of choices, whose links share one fact.

    p1 = c1 ? p0 : &v1;  p2 = c2 ? p1 : &v2;  ...  pn = cn ? pn-1 : &vn;  *pn = 0;

A fact for each link would list n² / 2 places. But only the last is used for anything but another link, so nothing is
lost if all have its places. A link is a select, a phi, or a local that is only loaded and stored, with its loads.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.trace.carriers import CarrierTypes, is_aggregate

LEAST_POOLED: Final = 64  # Shorter chains cost little, and their first links need no tags.


@final
class Pool:
    """`values` are the selects, phis and loads. The first stands for them all."""

    def __init__(self) -> None:
        self.values: Final[list[Inst]] = []
        self.outlives_block = False  # through a phi or a local


def find_pools(function: Function, steps: list[Inst], carriers: CarrierTypes) -> dict[Inst, Pool]:
    """The pool of each value and local that is in one."""
    links = _links(function, steps, carriers)
    consumers: dict[Inst, list[Inst]] = {link: [] for link in links.values()}
    for block in function.blocks:
        for inst in block.insts:
            for arg in inst.args:
                if arg in links and arg.op != op.Variable:
                    consumers[links[arg]].append(_consumer(inst, arg, links))
    leaders: dict[Inst, Inst] = {}
    for link in reversed(list(consumers)):
        fed = {_leader(leaders, consumer) for consumer in consumers[link]} - {link}
        if len(fed) == 1 and NOTHING not in fed:
            leaders[link] = fed.pop()
    pools: dict[Inst, Pool] = {}
    for inst, link in links.items():
        pool = pools.setdefault(_leader(leaders, link), Pool())
        pool.outlives_block = pool.outlives_block or inst.op != op.Select
        if inst.op != op.Variable:
            pool.values.append(inst)
    found = {inst: pools[_leader(leaders, link)] for inst, link in links.items()}
    return {inst: pool for inst, pool in found.items() if len(pool.values) >= LEAST_POOLED}


def _links(function: Function, steps: list[Inst], carriers: CarrierTypes) -> dict[Inst, Inst]:
    """Each link with itself, and each load with its local."""
    links: dict[Inst, Inst] = {}
    for inst in steps:
        is_local = inst.op == op.Variable and inst.initializer is None
        held = inst.data_type if is_local else inst.type if inst.op == op.Select or inst.op == op.Phi else NOTHING
        if carriers.cells(held) and not is_aggregate(held):
            links[inst] = inst
    for block in function.blocks:
        for inst in block.insts:
            for position, arg in enumerate(inst.args):
                if arg.op == op.Variable and arg in links and not (position == 0 and _moves_whole(inst)):
                    del links[arg]
    for inst in steps:
        if inst.op == op.Load and inst.pointer.op == op.Variable and inst.pointer in links:
            links[inst] = inst.pointer
    return links


def _moves_whole(inst: Inst) -> bool:
    if inst.op != op.Load and inst.op != op.Store:
        return False
    return (inst.type if inst.op == op.Load else inst.stored.type) is inst.pointer.data_type


def _consumer(user: Inst, value: Inst, links: dict[Inst, Inst]) -> Inst:
    """NOTHING if it is no link."""
    if user.op == op.Store:
        return links.get(user.pointer, NOTHING) if user.pointer.op == op.Variable else NOTHING
    return user if user.op != op.Load and user in links and user.type is value.type else NOTHING


def _leader(leaders: dict[Inst, Inst], link: Inst) -> Inst:
    while link in leaders:
        above = leaders[link]
        leaders[link] = leaders.get(above, above)
        link = leaders[link]
    return link
