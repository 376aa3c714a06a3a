"""Remove the branches that are never taken, and the blocks that only they reach.

    OpSelectionMerge %end None
    OpBranchConditional %true %yes %no      →     OpBranch %yes

Structured control flow needs some unreachable blocks to stay, as merge blocks and continue targets; those are emptied.
Afterwards the blocks are in structural order, which the other sweeps rely on.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, block_order
from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import op
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.idle_constructs import dissolve_constructs, last_on_spine
from spirula._core.rewrite.values import placeholder


def taken_target(block: Block, cfg: Cfg) -> Block | None:
    """The only way that a conditional branch or a switch can go, if it has others that `prune` can remove."""
    branch = block.terminator
    if branch.op == op.BranchConditional:
        if branch.args[1] is branch.args[2]:
            return branch.args[1].parent
        return target_for(branch, branch.condition.value) if branch.condition.is_known_scalar else None
    if branch.op != op.Switch or len(branch.args) == 2:
        return None
    if len(cfg.successors(block)) == 1:
        return branch.args[1].parent
    if not branch.condition.is_known_scalar or _has_conditional_fallthrough(block, cfg):
        return None
    return target_for(branch, branch.condition.value)


def target_for(branch: Inst, selector: int) -> Block:
    """Where a conditional branch or a switch goes if its condition has these bits."""
    if branch.op == op.BranchConditional:
        return branch.args[1 if selector else 2].parent
    width = branch.condition.type.width
    for index in range(2, len(branch.args), 2):
        if branch.args[index].value & ((1 << width) - 1) == selector:
            return branch.args[index + 1].parent
    return branch.args[1].parent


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
    branch = block.terminator
    if branch.op == op.Switch and block.merge is not None:
        # Breaks may still need the construct.
        branch.args = [context.module.constants.uint(0), target.label]
        return True
    for other in cfg.successors(block):
        is_back_edge = other is not target and other.index <= block.index and other.is_loop_header
        if is_back_edge and not _detach_continue(context, other, cfg):
            return False
    # A selection header is left with a plain branch, which `dissolve_constructs` always mends.
    branch.op, branch.args = op.Branch, [target.label]
    return True


def _detach_continue(context: Context, header: Block, cfg: Cfg) -> bool:
    """Make the continue construct the end of the body, if nothing jumps to it, and give the loop an unreachable one."""
    merge = header.insts[-2]
    target = merge.continue_block
    if target is not header:
        sources = cfg.predecessors(target)
        if len(sources) != 1 or sources[0] is not last_on_spine(header, target):
            return False
        if any(other is not target and other is not merge.merge_block for other in sources[0].targets()):
            return False
    latch = header.function.new_block()
    Builder(context.module, latch, merge.loc).branch(header)
    header.function.blocks.append(latch)
    merge.args[1] = latch.label
    return True


def remove_unreachable(context: Context, function: Function, edges_changed: bool = False) -> bool:
    """Whether there was any such code. Also puts the blocks in structural order, and makes phis agree with edges."""
    if len(function.blocks) < 2:
        return False
    if not context.is_structured:
        return _keep_reachable(context, function, edges_changed)
    if not edges_changed:
        order = block_order(function, True)
        if len(order) == len(function.blocks) and _all_run(context, order):
            function.set_blocks(order)
            return False
    reachable = block_order(function, False)
    has_unreachable = len(reachable) < len(function.blocks)
    if has_unreachable:
        _empty_needed_blocks(function, reachable)
    function.set_blocks(block_order(function, True))
    if edges_changed or has_unreachable:
        _match_phis_to_edges(context, function, reachable)
    return has_unreachable


def _keep_reachable(context: Context, function: Function, edges_changed: bool) -> bool:
    """A kernel's merge instructions may name any block, so they have no say in the order and keep no block alive."""
    order = block_order(function, False)
    has_unreachable = len(order) < len(function.blocks)
    if has_unreachable:
        reachable = dict.fromkeys([block.label for block in order])
        for block in order:
            merge = block.merge
            if merge is not None and any(arg.op == op.Label and arg not in reachable for arg in merge.args):
                del block.insts[-2]
    function.set_blocks(order)
    if edges_changed or has_unreachable:
        _match_phis_to_edges(context, function, order)
    return has_unreachable


def _all_run(context: Context, order: list[Block]) -> bool:
    """Whether a branch from an earlier block leads to each."""
    reached = order[0].label.mark = context.module.fresh_mark()
    for block in order:
        if block.label.mark != reached:
            return False
        for arg in block.terminator.args:
            if arg.op == op.Label:
                arg.mark = reached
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
            constructs = constructs or Constructs(function)
            new_targets.append((merge.merge_block, _onward_from(merge.merge_block, constructs)))
    for block, target in new_targets:
        block.insts = []
        block.append(Inst(op.Unreachable, NOTHING, []) if target is None else Inst(op.Branch, NOTHING, [target.label]))


def _onward_from(merge_block: Block, constructs: Constructs) -> Block | None:
    """In a continue construct every path must reach the back edge, even one that is never taken."""
    nesting = constructs.around(merge_block)
    if not nesting.under_continue or nesting.header is None:
        return None
    merge = nesting.header.insts[-2]
    if merge.op == op.SelectionMerge:
        return merge.merge_block
    return nesting.header if nesting.in_continue else merge.continue_block


def _match_phis_to_edges(context: Context, function: Function, reachable: list[Block]) -> None:
    sources_of: dict[Block, list[Block]] = {}
    for block in function.blocks:
        for arg in block.terminator.args:
            if arg.op == op.Label and arg.parent.insts[0].op == op.Phi:
                sources_of.setdefault(arg.parent, []).append(block)
    runs = context.module.fresh_mark()
    for block in reachable:
        block.label.mark = runs
    for block, sources in sources_of.items():
        for phi in block.phis():
            phi.args = _operands_for(context, phi, sources, runs)


def _operands_for(context: Context, phi: Inst, sources: list[Block], runs: int) -> list[Inst]:
    wanted = 1  # in a label's slot, until the phi has a value for it
    for index in range(1, len(phi.args), 2):
        phi.args[index].slot = 0
    for source in sources:
        source.label.slot = wanted
    args: list[Inst] = []
    for index in range(0, len(phi.args), 2):
        label = phi.args[index + 1]
        if label.mark == runs and label.slot == wanted:
            label.slot = 0
            args.append(phi.args[index])
            args.append(label)
    for source in sources:
        if source.label.slot == wanted:
            source.label.slot = 0
            args.append(placeholder(context.module, phi.type))
            args.append(source.label)
    return args
