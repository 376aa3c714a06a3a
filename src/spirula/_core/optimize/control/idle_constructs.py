"""Take away the constructs that make no choice: a selection with one arm, a loop that never repeats.

    loop { a; if (c) { b; break; } d; break; }      →      a; if (c) { b; } else { d; }

Such a construct is still needed for its breaks. It can go if they are all on its *spine*, the blocks that are in it
and in nothing nested, or in the first nested `if`: the first block that branches then takes over the merge block.
Otherwise a loop at least becomes a switch with only a default, which needs no continue target.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.analysis.constructs import constructs_of
from spirula._core.grammar import op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import literal
from spirula._core.optimize.context import Context
from spirula._core.rewrite.flow_editor import FlowEditor


def dissolve_constructs(context: Context, function: Function) -> bool:
    if not any(_may_be_idle(block) for block in function.blocks):
        return False
    editor = FlowEditor(function)
    idle = [block for block in function.blocks if _is_idle(block, editor)]
    # One-armed selections go first: they aren't valid, and they hide the breaks of the others.
    one_armed = [block for block in idle if not block.is_loop_header and block.terminator.op == op.Branch]
    kept = [header for header in one_armed or idle if not _Dissolver(editor).dissolve(header)]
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


def _is_idle(block: Block, editor: FlowEditor) -> bool:
    if not _may_be_idle(block):
        return False
    return not block.is_loop_header or editor.predecessor_count(block.continue_block) == 0


@final
class _Dissolver:
    def __init__(self, editor: FlowEditor) -> None:
        self.editor = editor
        self.breaks: set[Block] = set()  # Both arms of an `if` may lead to one.
        self.heir: Block | None = None

    def dissolve(self, header: Block) -> bool:
        goal = header.merge_block
        if not self.walk(self.step(header, goal), goal, None) or len(self.breaks) != self.editor.entry_count(goal):
            return False
        self.editor.drop_merge(header)
        if header.terminator.op == op.Switch:
            header.jump_to(header.terminator.default_target)
        if self.heir is not None:
            self.editor.merge_at(self.heir, goal)
        return True

    def step(self, block: Block, goal: Block) -> list[Block]:
        """Note a break from this block, and give the targets that stay on the spine."""
        targets = block.successors
        if goal in targets:
            self.breaks.add(block)
            if self.heir is None and len(targets) > 1:
                self.heir = block
        return [target for target in targets if target.index > block.index and not self.editor.ends_construct(target)]

    def walk(self, onward: list[Block], goal: Block, inside: Block | None) -> bool:
        """Follow the spine, of the construct itself or of one arm of the `if` at `inside`."""
        headers: set[Block] = set()
        while len(onward) == 1:
            block = onward[0]
            merge = block.merge
            if merge is None:
                onward = self.step(block, goal)
                continue
            assert block not in headers, "merge blocks lead in a circle"
            headers.add(block)
            if inside is None and self.heir is None and self.can_inherit(block):
                before = len(self.breaks)
                arms = self.step(block, goal)
                self.heir = block
                if not all(self.walk([arm], goal, block) for arm in arms):
                    return False
                if len(self.breaks) == before:
                    self.heir = None
            onward = [merge.merge_block]
        return not onward

    def can_inherit(self, block: Block) -> bool:
        """Whether this is an `if` whose own merge block would do as an ordinary block."""
        if not block.is_if_header or block.merge_block.is_loop_header:
            return False
        count = self.editor.predecessor_count(block.merge_block)
        if count != 1:
            return count == 0
        source = self.editor.only_predecessor(block.merge_block)
        return source is block or source.terminator.op == op.Branch


def _turn_loops_into_switches(context: Context, function: Function, headers: list[Block]) -> bool:
    headers = [header for header in headers if header.terminator.op == op.Branch]
    if not headers:
        return False
    constructs, cfg = constructs_of(function), Cfg(function, structural=True)
    changed = False
    for header in headers:
        merge = header.declaration
        breaks = [source for source in cfg.predecessors(merge.merge_block) if source is not header]
        # A break out of a nested switch can only be one out of a loop.
        if all(
            constructs.around(source).breakable is header and source.terminator.op != op.Switch for source in breaks
        ):
            merge.op, merge.args = op.SelectionMerge, [merge.merge_block.label, literal(0)]
            header.set_terminator(op.Switch, [context.module.constants.uint(0), header.terminator.target.label])
            changed = True
    return changed
