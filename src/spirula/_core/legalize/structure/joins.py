"""The dominator tree of a function whose loops are structured, with what comes after each branch.

A block with several ways in is a *follower* of its immediate dominator: its code comes after that block's branch and
all its arms, as in Ramsey's "Beyond Relooper". So is a merge block that the input declares. Any other block is an *arm*
of the one branch that leads to it.
"""

from __future__ import annotations

from bisect import bisect_right

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.structure.declared import Declared
from spirula._core.legalize.structure.rewiring import Flag, Rewiring

_GROUP: Final = 32  # Each follower of a block costs a level of nesting, so more than twice this many go in groups.


@final
class Joins:
    """`fallen_into` has the case that a case runs on into. `size` counts the blocks that one dominates."""

    def __init__(self, function: Function, convergent: dict[Block, Inst]) -> None:
        self.cfg: Final = Cfg(function, structural=True)
        self.dominators: Final = Dominators(self.cfg)
        self.followers: Final[dict[Block, list[Block]]] = {}
        self.arms: Final[dict[Block, list[Block]]] = {}
        self.fallen_into: Final[dict[Block, Block]] = {}
        self.size: Final[dict[Block, int]] = {}
        self._continues: Final[dict[Block, Block]] = {}  # a block's end is also the end of this earlier block
        self._is_convergent: Final[set[Block]] = set()
        for block in self.dominators.order:
            self.followers[block], self.arms[block] = [], []
            above = self.dominators.immediate(block)
            if above is not None:
                (self.followers if self._is_follower(block, above) else self.arms)[above].append(block)
        for block in reversed(self.dominators.order):
            self._summarize(block, convergent)

    def is_finished(self, block: Block) -> bool:
        """Whether the block's branch is a loop's own, which goes where it should already."""
        for target in block.successors:
            if target.is_loop_header and self.dominators.dominates(target, block):
                return True
        return block.is_loop_header or not block.successors

    def _is_follower(self, block: Block, above: Block) -> bool:
        if above.is_loop_header:
            return block is above.merge_block
        if above.merge is not None and above.merge_block is block:
            return True
        return self.cfg.has_more_predecessors(block, 2 if block.is_loop_header else 1)

    def _summarize(self, block: Block, convergent: dict[Block, Inst]) -> None:
        children = self.arms[block] + self.followers[block]
        self.size[block] = 1 + sum([self.size[child] for child in children])
        if block in convergent or not self._is_convergent.isdisjoint(children):
            self._is_convergent.add(block)
        is_switch = block.terminator.op == op.Switch
        if is_switch and len(self.followers[block]) > 1:
            self._find_fall_through(block)
        for child in self.followers[block][-1:] or ([] if is_switch else children):
            self._continues[child] = block

    def _find_fall_through(self, switch: Block) -> None:
        """A case that is also reached from the very end of one other case needs no place after the switch."""
        cases, targets = dict.fromkeys(self.arms[switch]), set(switch.successors)
        followers: list[Block] = []
        for block in self.followers[switch]:
            is_merge = not followers and block is self.followers[switch][-1]
            if switch.merge is not None:
                is_merge = is_merge or block is switch.merge_block
            # Invocations need not meet at a case, so only the input can put something convergent there.
            may_be_case = block in targets and (switch.merge is not None or block not in self._is_convergent)
            earlier = self._only_origin(block, switch) if may_be_case and not is_merge else None
            if earlier is not None and earlier in cases and earlier not in self.fallen_into:
                self.fallen_into[earlier] = block
                cases[block] = None
            else:
                followers.append(block)
        self.arms[switch], self.followers[switch] = list(cases), followers

    def _only_origin(self, case: Block, switch: Block) -> Block | None:
        origins: dict[Block, None] = {}
        for source in self.cfg.predecessors(case):
            if source is switch or self.dominators.dominates(case, source):
                continue
            if self.followers[source] or source.terminator.op == op.Switch or case not in source.successors:
                return None
            origins[self._start_of(source)] = None
        return next(iter(origins)) if len(origins) == 1 else None

    def _start_of(self, block: Block) -> Block:
        continues = self._continues
        while block in continues:
            earlier = continues[block]
            continues[block] = continues.get(earlier, earlier)
            block = continues[block]
        return block


def propose_declared_merges(function: Function, declared: Declared) -> None:
    """Put back each selection's merge that its header dominates within one loop, and that no other has claimed.

    A switch with one target was only there for its merge. Without that it is a jump, or it might enclose a back edge.
    """
    cfg = Cfg(function, structural=True)
    dominators, constructs = Dominators(cfg), Constructs(function.blocks, cfg.order)
    claimed = {arg.parent for block in cfg.order if block.is_loop_header for arg in block.declaration.args[:2]}
    for header in cfg.order:
        declaration = declared.selections.get(header.terminator)
        end = None if declaration is None else declaration.end
        is_free = end is not header and end not in claimed
        if end is not None and is_free and dominators.dominates(header, end):
            if constructs.around(end).loop is constructs.around(header).loop:
                claimed.add(end)
                declared.end_selection(header, end)
                continue
        if declaration is not None and header.terminator.op == op.Switch and len(header.successors) == 1:
            header.jump_to(header.successors[0])


def group_followers(rewiring: Rewiring, joins: Joins) -> bool:
    """Whether a block had too many. Each group then starts with a gate, which all jumps from before it go through."""
    crowded = [block for block, followers in joins.followers.items() if len(followers) > 2 * _GROUP]
    if not crowded:
        return False
    flag, position = Flag(rewiring), {block: index for index, block in enumerate(joins.dominators.order)}
    diverted: dict[Block, dict[Block, Block]] = {}
    for block in crowded:
        _make_gates(rewiring, flag, joins, block, position, diverted)
    for source, gates in diverted.items():
        flag.send(source, gates)
    return True


def _make_gates(
    rewiring: Rewiring,
    flag: Flag,
    joins: Joins,
    block: Block,
    position: dict[Block, int],
    diverted: dict[Block, dict[Block, Block]],
) -> None:
    followers = joins.followers[block]
    group_of = {follower: index // _GROUP for index, follower in enumerate(followers)}
    children = sorted([position[child] for child in [block, *followers, *joins.arms[block]]])
    gates = [rewiring.new_block() for _ in range(group_of[followers[-1]])]  # the one after each group
    ways: list[dict[Block, Block]] = [{} for _ in gates]
    farthest = [0] * len(gates)  # the last group that is jumped to from each
    for target, group in group_of.items():
        for source in joins.cfg.predecessors(target):
            if source.merge is not None and source.merge_block is target:
                source.drop_merge()
            start = group_of.get(joins.dominators.order[children[bisect_right(children, position[source]) - 1]], 0)
            if start < group and target in source.successors:
                diverted.setdefault(source, {})[target] = gates[start]
                ways[group - 1][target] = target
                farthest[start] = max(farthest[start], group)
    reach = 0
    for index, gate in enumerate(gates):
        reach = max(reach, farthest[index])
        flag.dispatch(gate, ways[index], gates[index + 1] if reach > index + 1 else None)
