"""The control-flow graph of a function and its dominator tree. Both describe the function as it was when made."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function, number_blocks

_UNSEEN: Final = -1
_NO_EDGE: Final = -1


@final
class Cfg:
    """Edges without repeats, and the reachable blocks in reverse postorder.

    A `structural` graph also has an edge from each header to its merge and continue blocks, as the rules of
    structured control flow do. Its `order` is a good layout: each construct is contiguous and precedes its merge.
    Every label that the function names must be one of its own blocks.
    """

    def __init__(self, function: Function, *, structural: bool = False) -> None:
        blocks = function.blocks
        self.blocks = blocks[:]
        # Edges are numbered, source by source. Two lists for each block would cost more than their use.
        self._sources: Final[list[int]] = []
        self._targets: Final[list[int]] = []
        self._earlier_edge: Final[list[int]] = []  # to the same target
        self._first_edge_from = [0] * (len(blocks) + 1)
        self._last_edge_to = [_NO_EDGE] * len(blocks)
        self.order: list[Block] = []
        self.preorder: list[Block] = []
        self.preorder_index = [_UNSEEN] * len(blocks)
        self.search_parent = [0] * len(blocks)  # by and as preorder index
        number_blocks(blocks)
        for block in blocks:
            self._add_edges(block, structural=structural)
            self._first_edge_from[block.index + 1] = len(self._targets)
        if blocks:
            self._search()

    def successors(self, block: Block) -> list[Block]:
        first, end = self._first_edge_from[block.index], self._first_edge_from[block.index + 1]
        return [self.blocks[self._targets[edge]] for edge in range(first, end)]

    def predecessors(self, block: Block) -> list[Block]:
        """Unreachable ones too."""
        found: list[Block] = []
        edge = self._last_edge_to[block.index]
        while edge != _NO_EDGE:
            found.append(self.blocks[self._sources[edge]])
            edge = self._earlier_edge[edge]
        found.reverse()
        return found

    def entries(self, block: Block) -> list[Block]:
        """The predecessors that stand before it. In structural order, that is all but a loop's latch."""
        return [source for source in self.predecessors(block) if source.index < block.index]

    def has_more_predecessors(self, block: Block, than: int) -> bool:
        edge = self._last_edge_to[block.index]
        while edge != _NO_EDGE and than > 0:
            edge, than = self._earlier_edge[edge], than - 1
        return edge != _NO_EDGE

    def is_reachable(self, block: Block) -> bool:
        return self.preorder_index[block.index] != _UNSEEN

    def _add_edges(self, block: Block, *, structural: bool) -> None:
        # The search takes successors from the front, which puts them at the back of the order.
        merge = block.merge if structural else None
        if merge is not None:
            self._add_edge(block.index, merge.merge_block.index)
            if merge.op == op.LoopMerge and merge.continue_block is not block:
                self._add_edge(block.index, merge.continue_block.index)
        for successor in reversed(block.successors):
            self._add_edge(block.index, successor.index)

    def _add_edge(self, source: int, target: int) -> None:
        last = self._last_edge_to[target]
        if last < self._first_edge_from[source]:
            self._last_edge_to[target] = len(self._targets)
            self._earlier_edge.append(last)
            self._sources.append(source)
            self._targets.append(target)

    def _search(self) -> None:
        next_edge = self._first_edge_from[:]
        self._discover(0, 0)
        current: int = 0
        while True:
            edge = next_edge[current]
            if edge < self._first_edge_from[current + 1]:
                next_edge[current] = edge + 1
                if self.preorder_index[self._targets[edge]] == _UNSEEN:
                    self._discover(self._targets[edge], self.preorder_index[current])
                    current = self._targets[edge]
                continue
            self.order.append(self.blocks[current])
            if current == 0:
                break
            current = self.preorder[self.search_parent[self.preorder_index[current]]].index
        self.order.reverse()

    def _discover(self, index: int, parent: int) -> None:
        self.preorder_index[index] = len(self.preorder)
        self.search_parent[len(self.preorder)] = parent
        self.preorder.append(self.blocks[index])


def structural_order(function: Function) -> list[Block]:
    """The order that passes keep blocks in: `order` of a structural `Cfg`, at a fraction of the cost."""
    return _reverse_postorder(function.blocks, structural=True)


def reachable_order(function: Function) -> list[Block]:
    """The same for a plain `Cfg`, which leaves out the merge blocks and continue targets that no branch reaches."""
    return _reverse_postorder(function.blocks, structural=False)


def _reverse_postorder(blocks: list[Block], *, structural: bool) -> list[Block]:
    number_blocks(blocks)
    if len(blocks) == 1:
        return blocks[:]
    remaining = [_UNSEEN] * len(blocks)  # how many of its successors the search has yet to look at
    order: list[Block] = []
    stack = [blocks[0]]
    remaining[0] = len(blocks[0].successors)
    while stack:
        block = stack[-1]
        successors = block.successors
        left = remaining[block.index]
        following = _unseen_exit(block, remaining) if structural and left == len(successors) else None
        while following is None and left > 0:
            left -= 1
            if remaining[successors[left].index] == _UNSEEN:
                following = successors[left]
        remaining[block.index] = left
        if following is None:
            order.append(stack.pop())
        else:
            remaining[following.index] = len(following.successors)
            stack.append(following)
    order.reverse()
    return order


def _unseen_exit(header: Block, remaining: list[int]) -> Block | None:
    merge = header.merge
    if merge is None:
        return None
    if remaining[merge.merge_block.index] == _UNSEEN:
        return merge.merge_block
    return (
        merge.continue_block if merge.op == op.LoopMerge and remaining[merge.continue_block.index] == _UNSEEN else None
    )


@final
class Dominators:
    """The dominator tree of the reachable blocks, by the semi-NCA algorithm."""

    def __init__(self, cfg: Cfg) -> None:
        self.cfg: Final = cfg
        self._immediate = _immediate_dominators(cfg)
        # Numbered so that the blocks which one dominates are the `size` blocks from its `first`.
        count: int = len(cfg.preorder)
        self._size = [1] * count
        self._first = [0] * count
        self._depth = [0] * count
        self.order = cfg.preorder[:]  # a preorder of the tree, with siblings as in `cfg.order`
        for node in range(count - 1, 0, -1):
            parent = self._immediate[node]
            self._size[parent] = self._size[parent] + self._size[node]
        next_free = [1] * count
        for block in cfg.order:
            node = cfg.preorder_index[block.index]
            if node:
                parent = self._immediate[node]
                first = self._first[node] = next_free[parent]
                next_free[parent] = first + self._size[node]
                next_free[node] = first + 1
                self._depth[node] = self._depth[parent] + 1
                self.order[first] = block

    def immediate(self, block: Block) -> Block | None:
        """None for the entry and for unreachable blocks."""
        node = self.cfg.preorder_index[block.index]
        return self.cfg.preorder[self._immediate[node]] if node > 0 else None

    def depth(self, block: Block) -> int:
        """How many blocks strictly dominate a reachable block."""
        return self._depth[self.cfg.preorder_index[block.index]]

    def dominates(self, above: Block, below: Block) -> bool:
        """Every block dominates itself. An unreachable block has no other relation."""
        if above is below:
            return True
        upper, lower = self.cfg.preorder_index[above.index], self.cfg.preorder_index[below.index]
        if upper == _UNSEEN or lower == _UNSEEN:
            return False
        return 0 <= self._first[lower] - self._first[upper] < self._size[upper]


def _immediate_dominators(cfg: Cfg) -> list[int]:
    """By and as preorder index."""
    count: int = len(cfg.preorder)
    immediate = cfg.search_parent[:]
    ancestor = cfg.search_parent[:]
    semi = [node for node in range(count)]  # noqa: C416 - compiled, this makes no range object
    lowest = semi[:]
    path: list[int] = []
    for node in range(count - 1, 0, -1):
        edge = cfg._last_edge_to[cfg.preorder[node].index]
        while edge != _NO_EDGE:
            other = cfg.preorder_index[cfg._sources[edge]]
            edge = cfg._earlier_edge[edge]
            if other == _UNSEEN:
                continue
            if other > node:
                step = other
                while ancestor[step] > node:
                    path.append(step)
                    step = ancestor[step]
                while path:
                    below = path.pop()
                    lowest[below] = min(lowest[below], lowest[step])
                    ancestor[below] = ancestor[step]
                    step = below
                other = lowest[other]
            semi[node] = min(semi[node], other)
        lowest[node] = semi[node]
    for node in range(1, count):
        while immediate[node] > semi[node]:
            immediate[node] = immediate[immediate[node]]
    return immediate
