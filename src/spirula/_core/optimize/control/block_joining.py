"""Join blocks that always run together, and skip those that only pass control on.

    %a = OpLabel  ...  OpBranch %b
    %b = OpLabel  ...                   →     %a = OpLabel  ...  ...

A merge block is where invocations come together again. So a predecessor may take over that part only if nothing in it
depends on which invocations run it: a loop's break block runs once for each trip on which some leave.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.block_roles import BlockRoles
from spirula._core.rewrite.values import substitute


def straighten(context: Context, function: Function, shape: BlockRoles) -> bool:
    """`shape` describes the function, and is used up."""
    changed = False
    while len(function.blocks) > 1:
        if changed:
            shape = BlockRoles(function)
        if _join_blocks(context, function, shape):
            changed, shape = True, BlockRoles(function)
        if not _skip_empty_blocks(context, function, shape):
            break
        changed = True
    return changed


def _drop_dead_blocks(function: Function) -> bool:
    """Updates only the instructions that can name a label."""
    if not any(block.label.is_dead for block in function.blocks):
        return False
    function.set_blocks([block for block in function.blocks if not block.label.is_dead])
    for block in function.blocks:
        for phi in block.insts:
            if phi.op != op.Phi:
                break
            phi.resolve_args()
        for index in range(block.body_end, len(block.insts)):
            block.insts[index].resolve_args()
    return True


def _join_blocks(context: Context, function: Function, shape: BlockRoles) -> bool:
    had_phis = False
    for block in function.blocks:
        while not block.label.is_dead and block.terminator.op == op.Branch:
            following = block.terminator.args[0].resolved().parent
            if not _can_join(context, shape, block, following):
                break
            had_phis = had_phis or following.insts[0].op == op.Phi
            _join(shape, block, following)
    joined_any = _drop_dead_blocks(function)
    if had_phis:
        function.sweep()
    return joined_any


def _can_join(context: Context, shape: BlockRoles, block: Block, following: Block) -> bool:
    if shape.source_count[following.index] != 1 or following.index <= block.index:
        return False
    if block.is_loop_header:
        if following.merge is not None or following.terminator.op not in (op.Branch, op.BranchConditional):
            return False
        is_whole_continue = shape.continued_by[following.index] is block and block in following.targets()
        return not shape.is_exit(following) or (is_whole_continue and shape.continued_by[block.index] is None)
    if not shape.is_exit(following):
        return True
    source = shape.source[block.index].label.resolved().parent
    if not shape.is_ordinary(block) or source.terminator.op != op.BranchConditional:
        return False
    if shape.continued_by[following.index] is not None:
        return True
    return not any(context.depends_on_place(inst) for inst in block.insts)


def _join(shape: BlockRoles, block: Block, following: Block) -> None:
    merge = block.merge
    block.insts.pop()
    if merge is not None:
        block.insts.pop()
    for inst in following.insts:
        if inst.op == op.Phi:
            substitute(inst, inst.args[0].resolved())
        else:
            block.append(inst)
    if merge is not None:
        block.insts.insert(len(block.insts) - 1, merge)
    following.label.replace_with(block.label)
    shape.merged_by[block.index] = shape.merged_by[block.index] or shape.merged_by[following.index]
    shape.continued_by[block.index] = shape.continued_by[block.index] or shape.continued_by[following.index]


def _skip_empty_blocks(context: Context, function: Function, shape: BlockRoles) -> bool:
    for block in function.blocks:
        branch = block.terminator
        if branch.op != op.BranchConditional and branch.op != op.Switch:
            continue
        for arg in branch.args:
            if arg.op == op.Label and _passes_on_to(context, shape, block, arg.parent) is not None:
                _skip_empty_targets(context, shape, block)
                break
        _drop_needless_merge(shape, block)
    return _drop_dead_blocks(function)


def _skip_empty_targets(context: Context, shape: BlockRoles, block: Block) -> None:
    branch = block.terminator
    reached = dict.fromkeys(block.targets(), False)  # True for one that stands in for a skipped block, and so must stay
    skipped: dict[Block, Block] = {}
    for empty in list(reached):
        target = None if reached[empty] else _passes_on_to(context, shape, block, empty)
        has_no_phis = target is not None and target.insts[0].op != op.Phi
        if target is not None and (target not in reached or (has_no_phis and branch.op == op.Switch)):
            shape.source_count[target.index] -= target in reached
            reached[target] = True
            skipped[empty] = target
            empty.label.replace_with(block.label)
    if skipped:
        branch.args = [skipped.get(arg.parent, arg.parent).label if arg.op == op.Label else arg for arg in branch.args]


def _passes_on_to(context: Context, shape: BlockRoles, source: Block, block: Block) -> Block | None:
    """The target of an empty block, if `source` may go there directly."""
    if block.terminator.op != op.Branch or not shape.is_ordinary(block):
        return None
    for index in range(len(block.insts) - 1):
        if not is_debug(block.insts[index]):
            return None
    target = block.terminator.args[0].parent
    if target.index <= block.index or target.label.is_dead:
        return None
    if not context.is_structured:
        return target
    if source.terminator.op == op.Switch:
        return target if shape.merged_by[target.index] is source else None
    return target if shape.is_exit(target) else None


def _drop_needless_merge(shape: BlockRoles, block: Block) -> None:
    """`if (c) break;` and `if (c) continue;` are valid as bare conditional branches."""
    merge = block.merge
    if merge is None or merge.op != op.SelectionMerge or block.terminator.op != op.BranchConditional:
        return
    end, if_true, if_false = merge.merge_block, block.terminator.args[1].parent, block.terminator.args[2].parent
    other = if_false if if_true is end else if_true
    if (if_true is end) != (if_false is end) and shape.entries(end) == 1 and shape.is_exit(other):
        shape.merged_by[end.index] = None
        del block.insts[-2]
