"""Take away the constructs that make no choice: a selection with one arm, a loop that never repeats.

    loop { a; if (c) { b; break; } d; break; }      →      a; if (c) { b; } else { d; }

Such a construct is still needed for its breaks. It can go if they are all on its *spine*, the blocks that are in it
and in nothing nested, or in the first nested `if`: the first block that branches then takes over the merge block.
Otherwise a loop at least becomes a switch with only a default, which needs no continue target.
"""

from __future__ import annotations

from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.block_roles import BlockRoles


def last_on_spine(header: Block, goal: Block) -> Block | None:
    """The block of a loop's spine that branches to `goal`, if there is one."""
    exit_block = header.insts[-2].merge_block
    block = header
    while True:
        merge = block.merge
        onward = [target for target in block.targets() if target is not exit_block]
        if merge is not None and block is not header:
            onward = [merge.merge_block]
        elif onward == [goal]:
            return block
        if len(onward) != 1 or onward[0].index <= block.index:
            return None
        block = onward[0]


def dissolve_constructs(context: Context, function: Function) -> bool:
    if not any(_may_be_idle(block) for block in function.blocks):
        return False
    shape = BlockRoles(function)
    idle = [block for block in function.blocks if _is_idle(block, shape)]
    # One-armed selections go first: they aren't valid, and they hide the breaks of the others.
    one_armed = [block for block in idle if not block.is_loop_header and block.terminator.op == op.Branch]
    kept = [header for header in one_armed or idle if not _Dissolver(shape).dissolve(header)]
    if len(kept) < len(one_armed or idle):
        return True
    return _turn_loops_into_switches(context, function, [header for header in kept if header.is_loop_header])


def _may_be_idle(block: Block) -> bool:
    merge = block.merge
    if merge is None:
        return False
    if merge.op == op.LoopMerge:
        return len(merge.continue_block.insts) == 1
    return len(block.terminator.args) <= 2


def _is_idle(block: Block, shape: BlockRoles) -> bool:
    if not _may_be_idle(block):
        return False
    return not block.is_loop_header or shape.source_count[block.insts[-2].continue_block.index] == 0


@final
class _Dissolver:
    def __init__(self, shape: BlockRoles) -> None:
        self.shape = shape
        self.breaks = 0
        self.heir: Block | None = None

    def dissolve(self, header: Block) -> bool:
        merge = header.insts[-2]
        goal = merge.merge_block
        if not self.walk(self.step(header, goal), goal, None) or self.breaks != self.shape.entries(goal):
            return False
        del header.insts[-2]
        if header.terminator.op == op.Switch:
            header.terminator.op, header.terminator.args = op.Branch, header.terminator.args[1:]
        heir = self.heir
        self.shape.merged_by[goal.index] = heir
        if heir is not None:
            own = heir.merge
            if own is None:
                own = Inst(op.SelectionMerge, NOTHING, [goal.label, literal(0)])
                own.loc = heir.terminator.loc
                heir.insert(len(heir.insts) - 1, [own])
            else:
                self.shape.merged_by[own.merge_block.index] = None
                own.args[0] = goal.label
        return True

    def step(self, block: Block, goal: Block) -> list[Block]:
        """Count a break from this block, and give the targets that stay on the spine."""
        targets = block.targets()
        if goal in targets:
            self.breaks += 1
            if self.heir is None and len(targets) > 1:
                self.heir = block
        return [target for target in targets if target.index > block.index and not self.shape.is_exit(target)]

    def walk(self, onward: list[Block], goal: Block, inside: Block | None) -> bool:
        """Follow the spine, of the construct itself or of one arm of the `if` at `inside`."""
        while len(onward) == 1:
            block = onward[0]
            merge = block.merge
            if merge is None:
                onward = self.step(block, goal)
                continue
            if inside is None and self.heir is None and self.can_inherit(block, merge):
                before = self.breaks
                arms = self.step(block, goal)
                self.heir = block
                if not all(self.walk([arm], goal, block) for arm in arms):
                    return False
                if self.breaks == before:
                    self.heir = None
            onward = [merge.merge_block]
        return not onward

    def can_inherit(self, block: Block, merge: Inst) -> bool:
        """Whether this is an `if` whose own merge block would do as an ordinary block."""
        if merge.op != op.SelectionMerge or block.terminator.op != op.BranchConditional:
            return False
        if merge.merge_block.is_loop_header:
            return False
        index = merge.merge_block.index
        if self.shape.source_count[index] != 1:
            return self.shape.source_count[index] == 0
        source = self.shape.source[index]
        return source is block or source.terminator.op == op.Branch


def _turn_loops_into_switches(context: Context, function: Function, headers: list[Block]) -> bool:
    headers = [header for header in headers if header.terminator.op == op.Branch]
    if not headers:
        return False
    constructs = Constructs(function)
    changed = False
    for header in headers:
        merge, branch = header.insts[-2], header.terminator
        breaks = [source for source in constructs.cfg.predecessors(merge.merge_block) if source is not header]
        # A break out of a nested switch can only be one out of a loop.
        if all(
            constructs.around(source).breakable is header and source.terminator.op != op.Switch for source in breaks
        ):
            merge.op, merge.args = op.SelectionMerge, [merge.args[0], literal(0)]
            branch.op, branch.args = op.Switch, [context.module.constants.uint(0), branch.args[0]]
            changed = True
    return changed
