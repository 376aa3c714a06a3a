"""Join blocks that always run together, and skip those that only pass control on.

    %a = OpLabel  ...  OpBranch %b
    %b = OpLabel  ...                   →     %a = OpLabel  ...  ...

A merge block is where invocations come together again. So a predecessor may take over that part only if nothing in it
depends on which invocations run it: a loop's break block runs once for each trip on which some leave.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import structural_order
from spirula._core.grammar import SelectionControl, op
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_debug
from spirula._core.optimize.context import Context
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.flow_editor import FlowEditor


def straighten(work: FunctionWork) -> int:
    context, function = work.context, work.function
    changed = False
    while len(function.blocks) > 1 and work.may_reshape():
        changed = _join_blocks(context, work.editor()) or changed
        if not _skip_empty_blocks(context, work.editor()):
            break
        changed = True
    if changed:
        function.set_blocks(structural_order(function))
    return DONE


def _join_blocks(context: Context, editor: FlowEditor) -> bool:
    for block in editor.function.blocks:
        while not block.label.is_dead and block.terminator.op == op.Branch:
            following = block.terminator.target
            if not _can_join(context, editor, block, following):
                break
            editor.join(block, following)
    return editor.finish()


def _can_join(context: Context, editor: FlowEditor, block: Block, following: Block) -> bool:
    if editor.predecessor_count(following) != 1 or following.index <= block.index:
        return False
    if block.is_loop_header:
        if following.merge is not None or following.terminator.op not in (op.Branch, op.BranchConditional):
            return False
        is_whole_continue = editor.continued_by(following) is block and block in following.successors
        return not editor.ends_construct(following) or (is_whole_continue and editor.continued_by(block) is None)
    if not editor.ends_construct(following):
        return True
    if not editor.is_ordinary(block) or editor.only_predecessor(block).terminator.op != op.BranchConditional:
        return False
    return editor.continued_by(following) is not None or not any(context.depends_on_place(inst) for inst in block.insts)


def _skip_empty_blocks(context: Context, editor: FlowEditor) -> bool:
    for block in editor.function.blocks:
        if block.terminator.op == op.BranchConditional or block.terminator.op == op.Switch:
            if any(_only_passes_on(context, editor, block, successor) for successor in block.successors):
                _skip_empty_targets(context, editor, block)
            _drop_needless_merge(context, editor, block)
    return editor.finish()


def _skip_empty_targets(context: Context, editor: FlowEditor, block: Block) -> None:
    """Two edges may only come to one block if they are a switch's, and no phi tells them apart."""
    reached = dict.fromkeys(block.terminator.targets())
    stand_ins: set[Block] = set()  # for skipped blocks, so they must stay
    skipped: list[Block] = []
    for empty in list(reached):
        if empty not in stand_ins and _only_passes_on(context, editor, block, empty):
            target = empty.terminator.target
            if target not in reached or (block.terminator.op == op.Switch and not target.has_phis):
                reached[target] = None
                stand_ins.add(target)
                skipped.append(empty)
    if skipped:
        editor.bypass(block, skipped)


def _only_passes_on(context: Context, editor: FlowEditor, source: Block, block: Block) -> bool:
    """Whether a block is empty, and `source` may go to its target directly."""
    if block.terminator.op != op.Branch or not editor.is_ordinary(block):
        return False
    for inst in block.insts:
        if inst is not block.terminator and not is_debug(inst):
            return False
    target = block.terminator.target
    if target.index <= block.index or target.label.is_dead:
        return False
    if not context.is_structured:
        return True
    return editor.merged_by(target) is source if source.terminator.op == op.Switch else editor.ends_construct(target)


def _drop_needless_merge(context: Context, editor: FlowEditor, block: Block) -> None:
    """`if (c) break;` and `if (c) continue;` are valid as bare branches, but those can't say DontFlatten."""
    if block.is_if_header and (
        context.options.for_size or not block.declaration.control & SelectionControl.DontFlatten
    ):
        end, if_true, if_false = block.merge_block, block.terminator.true_target, block.terminator.false_target
        other = if_false if if_true is end else if_true
        if (if_true is end) != (if_false is end) and editor.entry_count(end) == 1 and editor.ends_construct(other):
            editor.drop_merge(block)
