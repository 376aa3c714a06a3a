"""Finding the cycles of any graph, and giving each a single way in.

    if (c) goto b;                        flag = c ? 2 : 1;
    a: ...                      →         header: if (flag == 2) goto b;
    b: ...; if (d) goto a;                a: ...
                                          b: ...; if (d) { flag = 1; goto header; }

The search is Havlak's: a cycle is headed by its first block in a depth-first search, and inner ones are found first.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.errors import InputError
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import quoted
from spirula._core.legalize.refusals import plain_refusal
from spirula._core.legalize.structure.rewiring import Flag, Rewiring


@final
class Cycle:
    """The blocks that can reach `header` again. `first` and `size` number the cycles inside it, itself included."""

    def __init__(self, header: Block) -> None:
        self.header: Final = header
        self.parent: Cycle | None = None
        self.has_side_entries = False
        self.height = 1
        self.first = 0
        self.size = 1


@final
class Cycles:
    def __init__(self, function: Function, depth_limit: int) -> None:
        self.cfg: Final = Cfg(function)
        self.innermost: Final[dict[Block, Cycle]] = {}
        self.headed_by: Final[dict[Block, Cycle]] = {}  # inner ones first
        blocks = self.cfg.preorder
        self._leader: Final = list(range(len(blocks)))  # the header of the largest cycle so far, by preorder index
        self._last: Final = self._leader[:]  # the last descendant in the search
        self._entries: Final[list[list[int]]] = []
        for node in range(len(blocks) - 1, 0, -1):
            parent = self.cfg.search_parent[node]
            self._last[parent] = max(self._last[parent], self._last[node])
        for block in blocks:
            self._entries.append([self.cfg.preorder_index[source.index] for source in self.cfg.predecessors(block)])
        for node in range(len(blocks) - 1, 0, -1):
            latches = [source for source in self._entries[node] if node <= source <= self._last[node]]
            if latches and self._collect(node, latches).height > depth_limit:
                raise too_deep(function, depth_limit)
        self._number()

    def holds(self, cycle: Cycle | None, block: Block) -> bool:
        """None stands for the whole function."""
        if cycle is None:
            return True
        inner = self.innermost.get(block)
        return inner is not None and cycle.first <= inner.first < cycle.first + cycle.size

    def around(self, block: Block) -> Cycle | None:
        """The innermost cycle that holds the block, apart from the one that it heads."""
        cycle = self.innermost.get(block)
        return cycle.parent if cycle is not None and cycle.header is block else cycle

    def _collect(self, header: int, latches: list[int]) -> Cycle:
        blocks, last = self.cfg.preorder, self._last[header]
        cycle = self.headed_by[blocks[header]] = self.innermost[blocks[header]] = Cycle(blocks[header])
        outside = dict.fromkeys([source for source in self._entries[header] if not header <= source <= last])
        pending = latches
        while pending:
            source = pending.pop()
            if not header <= source <= last:
                cycle.has_side_entries = True
                outside[source] = None
                continue
            member = self._find(source)
            if member == header:
                continue
            self._leader[member] = header
            pending += self._entries[member]
            inner = self.innermost.setdefault(blocks[member], cycle)
            if inner is not cycle:
                inner.parent = cycle
                cycle.size += inner.size
                cycle.height = max(cycle.height, inner.height + 1)
        self._entries[header] = list(outside)
        return cycle

    def _find(self, node: int) -> int:
        leader = self._leader
        while leader[node] != node:
            leader[node] = leader[leader[node]]
            node = leader[node]
        return node

    def _number(self) -> None:
        next_free: dict[Cycle | None, int] = {None: 0}
        for cycle in reversed(list(self.headed_by.values())):
            cycle.first = next_free[cycle.parent]
            next_free[cycle.parent] = cycle.first + cycle.size
            next_free[cycle] = cycle.first + 1


def too_deep(function: Function, limit: int) -> InputError:
    message = f"the control flow of {quoted(function.inst)} would be nested more than {limit} deep"
    help = "move inner code into a function, or raise `--max-control-flow-nesting-depth` if the driver takes more"
    return plain_refusal(function.inst, "nesting-limit", message, help)


def remove_side_entries(rewiring: Rewiring, cycles: Cycles) -> bool:
    """Whether there were any. Each way into such a cycle, and each way round it, goes through a new header."""
    gates = {cycle: rewiring.new_block() for cycle in cycles.headed_by.values() if cycle.has_side_entries}
    if not gates:
        return False
    flag = Flag(rewiring)
    ways: dict[Cycle, dict[Block, Block]] = {cycle: {} for cycle in gates}
    for source in cycles.cfg.order:
        diverted: dict[Block, Block] = {}
        for target in source.successors:
            way, cycle = target, cycles.innermost.get(target)
            while cycle is not None and (cycle.header is target or not cycles.holds(cycle, source)):
                if cycle in gates:
                    ways[cycle][target] = way
                    way = diverted[target] = gates[cycle]
                cycle = None if cycles.holds(cycle, source) else cycle.parent
        if diverted:
            flag.send(source, diverted)
    for cycle, gate in gates.items():
        flag.dispatch(gate, ways[cycle])
    return True
