"""Remove the branches that are never taken, and the blocks that only they reach.

    OpSelectionMerge %end None
    OpBranchConditional %true %yes %no      →     OpBranch %yes

Structured control flow needs some unreachable blocks to stay, as merge blocks and continue targets; those are emptied.
Afterwards the blocks are in structural order, which the other passes rely on.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, reachable_order, structural_order
from spirula._core.analysis.constructs import Constructs, constructs_of
from spirula._core.analysis.loops import last_on_spine
from spirula._core.grammar import op
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.idle_constructs import dissolve_constructs
from spirula._core.optimize.options import CONTROL
from spirula._core.optimize.work import DONE, FunctionWork, ModuleWork
from spirula._core.rewrite.edges import match_phis_to_edges


def remove_idle_code(work: ModuleWork) -> None:
    """Specializing switches much of an ubershader off, which no other pass then needs to look at."""
    context, program = work.context, work.program
    prunes = work.options.freezes and CONTROL in work.options.sweeps and context.is_structured
    prunes = prunes and "dead-branches" not in work.options.disabled
    shortened: list[Function] = []
    for function in work.module.functions:
        had_unreachable = remove_unreachable(context, function)
        if (prunes and function not in program.opaque and prune(context, function, Cfg(function))) or had_unreachable:
            shortened.append(function)
    if len(work.module.functions) > 1:
        if shortened:
            program.refresh(shortened)
        program.remove_unused_functions()


def remove_dead_branches(work: FunctionWork) -> int:
    has_pruned = len(work.function.blocks) > 1 and work.may_reshape() and prune(work.context, work.function, work.cfg())
    return work.after_removing_edges() if has_pruned else DONE


def taken_target(block: Block, cfg: Cfg) -> Block | None:
    """The only way that a conditional branch or a switch can go, if it has others that `prune` can remove."""
    branch = block.terminator
    is_switch = branch.op == op.Switch and len(branch.args) > 2
    if branch.op != op.BranchConditional and not is_switch:
        return None
    if len(block.successors) == 1:
        return block.successors[0]
    if not branch.condition.is_known_scalar or (is_switch and _has_conditional_fallthrough(block, cfg)):
        return None
    return target_for(branch, branch.condition.value)


def target_for(branch: Inst, selector: int) -> Block:
    """Where a conditional branch or a switch goes if its condition has these bits."""
    if branch.op == op.BranchConditional:
        return branch.true_target if selector else branch.false_target
    width = branch.condition.type.width
    for value, target in branch.cases():
        if value & ((1 << width) - 1) == selector:
            return target
    return branch.default_target


def _has_conditional_fallthrough(header: Block, cfg: Cfg) -> bool:
    """Such a branch needs no merge block only as long as its target is a case."""
    merge = header.merge
    for case in cfg.successors(header):
        if merge is not None and case is not merge.merge_block:
            for source in cfg.predecessors(case):
                if source.index < case.index and source.terminator.op == op.BranchConditional:
                    return True
    return False


def prune(context: Context, function: Function, cfg: Cfg) -> bool:
    """`cfg` describes the function, whose blocks are in structural order."""
    changed = False
    for block in cfg.blocks:
        target = taken_target(block, cfg)
        if target is not None and _go_straight(context, block, target, cfg):
            changed = True
    if changed:
        remove_unreachable(context, function, edges_changed=True)
    while dissolve_constructs(context, function):
        remove_unreachable(context, function)
        changed = True
    return changed


def _go_straight(context: Context, block: Block, target: Block, cfg: Cfg) -> bool:
    if block.terminator.op == op.Switch and block.merge is not None:
        # Breaks may still need the construct.
        block.set_terminator(op.Switch, [context.module.constants.uint(0), target.label])
        return True
    for other in cfg.successors(block):
        is_back_edge = other is not target and other.index <= block.index and other.is_loop_header
        if is_back_edge and not _detach_continue(context, other, cfg):
            return False
    # A selection header is left with a plain branch, which `dissolve_constructs` always mends.
    block.jump_to(target)
    return True


def _detach_continue(context: Context, header: Block, cfg: Cfg) -> bool:
    """Make the continue construct the end of the body, if nothing jumps to it, and give the loop an unreachable one."""
    merge = header.declaration
    target = merge.continue_block
    if target is not header:
        sources = cfg.predecessors(target)
        if len(sources) != 1 or sources[0] is not last_on_spine(header, target):
            return False
        if any(other is not target and other is not merge.merge_block for other in sources[0].successors):
            return False
    latch = header.function.new_block()
    Builder(context.module, latch, merge.loc).branch(header)
    header.function.blocks.append(latch)
    header.set_continue_block(latch)
    return True


def remove_unreachable(context: Context, function: Function, *, edges_changed: bool = False) -> bool:
    """Whether there was any such code. Also puts the blocks in structural order, and makes phis agree with edges."""
    if len(function.blocks) < 2:
        return False
    if not context.is_structured:
        return _keep_reachable(context, function, edges_changed=edges_changed)
    if not edges_changed:
        order = structural_order(function)
        if len(order) == len(function.blocks) and _all_run(context, order):
            function.set_blocks(order)
            return False
    reachable = reachable_order(function)
    has_unreachable = len(reachable) < len(function.blocks)
    if has_unreachable:
        _empty_needed_blocks(function, reachable)
    function.set_blocks(structural_order(function))
    if edges_changed or has_unreachable:
        match_phis_to_edges(context.module, function, reachable)
    return has_unreachable


def _keep_reachable(context: Context, function: Function, *, edges_changed: bool) -> bool:
    """A kernel's merge instructions may name any block, so they have no say in the order and keep no block alive."""
    order = reachable_order(function)
    has_unreachable = len(order) < len(function.blocks)
    if has_unreachable:
        reachable = dict.fromkeys([block.label for block in order])
        for block in order:
            merge = block.merge
            if merge is not None and any(arg.op == op.Label and arg not in reachable for arg in merge.args):
                block.drop_merge()
    function.set_blocks(order)
    if edges_changed or has_unreachable:
        match_phis_to_edges(context.module, function, order)
    return has_unreachable


def _all_run(context: Context, order: list[Block]) -> bool:
    """Whether a branch from an earlier block leads to each."""
    reached = order[0].label.mark = context.module.fresh_mark()
    for block in order:
        if block.label.mark != reached:
            return False
        for successor in block.successors:
            successor.label.mark = reached
    return True


def _empty_needed_blocks(function: Function, reachable: list[Block]) -> None:
    is_reachable = [False] * len(function.blocks)
    for block in reachable:
        is_reachable[block.index] = True
    constructs: Constructs | None = None
    new_targets: list[tuple[Block, Block | None]] = []
    for header in reachable:
        merge = header.merge
        if merge is None:
            continue
        if merge.op == op.LoopMerge and not is_reachable[merge.continue_block.index]:
            new_targets.append((merge.continue_block, header))
        if not is_reachable[merge.merge_block.index]:
            constructs = constructs or constructs_of(function)
            new_targets.append((merge.merge_block, _onward_from(merge.merge_block, constructs)))
    for block, target in new_targets:
        block.clear()
        block.append(Inst(op.Unreachable, NOTHING, []) if target is None else Inst(op.Branch, NOTHING, [target.label]))


def _onward_from(merge_block: Block, constructs: Constructs) -> Block | None:
    """In a continue construct every path must reach the back edge, even one that is never taken."""
    nesting = constructs.around(merge_block)
    if not nesting.under_continue or nesting.header is None:
        return None
    merge = nesting.header.declaration
    if merge.op == op.SelectionMerge:
        return merge.merge_block
    return nesting.header if nesting.in_continue else merge.continue_block
