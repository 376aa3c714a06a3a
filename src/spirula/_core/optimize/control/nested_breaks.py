"""Take a break out of the `if`s around it, where it leaves a switch that has only a default.

    switch (0) { default:                          f = false;
        if (a) { x; if (b) break; }        →       if (a) { x; f = b; }
        y; }                                       if (!f) y;

Inlining makes such a switch for early returns. RADV turns it into a loop, and keeps that if a break is under two
conditions. With all the breaks lifted, pruning dissolves the switch, so jump threading can't put them back.

The invocations that leave only pass the tests of their flags, and the others run each block together as before.
A driver may unroll the loop around once the switch is gone, so nothing changes if a loop feeds an Invariant output.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import add_edge, edges_of, set_edges
from spirula._core.optimize.control.dead_branches import prune, remove_unreachable
from spirula._core.optimize.work import DONE, MORE_MEMORY, MORE_VALUES, FunctionWork
from spirula._core.rewrite.edges import intercept
from spirula._core.rewrite.repair import can_restore_dominance, restore_dominance
from spirula._core.rewrite.values import keep_precision, placeholder

_MAX_FLAGS: Final = 32  # for one switch
_MIN_SIZE: Final = 12  # instructions
_MAX_COUNTED_BLOCKS: Final = 16


def lift_nested_breaks(work: FunctionWork) -> int:
    context, function = work.context, work.function
    if context.options.for_size or not context.is_structured or work.whole.has_pinned_loops:
        return DONE
    plans = {block: _ifs_to_leave(work, block) for block in function.blocks if _has_only_default(block)}
    if not any(plans.values()) or not can_restore_dominance(function, context.contents):
        return DONE
    entries = {header: work.cfg().entries(header.merge_block) for plan in plans.values() for header in plan}
    parents = {header: work.constructs().around(header).header for header in entries}
    for switch, plan in plans.items():
        for header in sorted(plan, key=lambda block: -block.index):
            test = _leave_by_flag(work.module, header, entries[header], plan[header], switch.merge_block)
            parent = parents[header]
            if parent is not None and parent is not switch:
                plan[parent].append(test)
    remove_unreachable(context, function)
    restore_dominance(work.module, function, context.contents)
    prune(context, function, work.cfg())
    return MORE_VALUES | MORE_MEMORY


def _has_only_default(block: Block) -> bool:
    return block.terminator.op == op.Switch and block.merge is not None and len(block.successors) == 1


def _ifs_to_leave(work: FunctionWork, switch: Block) -> dict[Block, list[Block]]:
    """The header of each `if` that holds a break, with those that no inner one holds. Empty unless that pays."""
    found: dict[Block, list[Block]] = {}
    pays = False
    for source in work.cfg().entries(switch.merge_block):
        headers = _headers_around(work, source, switch)
        for header in headers:
            found.setdefault(header, [])
        if len(found) > _MAX_FLAGS:
            return {}
        if headers:
            found[headers[0]].append(source)
            conditions = len(headers) + (source.merge is None and len(source.successors) > 1)
            pays = pays or (conditions > 1 and _is_long(headers[-1], switch.merge_block))
    return found if pays else {}


def _headers_around(work: FunctionWork, source: Block, switch: Block) -> list[Block]:
    """From the innermost on, and no more than it takes to pass the limit."""
    headers: list[Block] = []
    header = source if source.merge is not None else work.constructs().around(source).header
    while header is not None and header is not switch and len(headers) <= _MAX_FLAGS:
        headers.append(header)
        header = work.constructs().around(header).header
    return headers


def _is_long(header: Block, end: Block) -> bool:
    """Whether more follows the header than a driver would flatten."""
    following = header.function.blocks[header.index + 1 : min(end.index, header.index + _MAX_COUNTED_BLOCKS)]
    return len([inst for block in following for inst in block.body() if not is_debug(inst)]) >= _MIN_SIZE


def _leave_by_flag(module: Module, header: Block, entries: list[Block], breaks: list[Block], end: Block) -> Block:
    """Give the `if` a new merge block, which the breaks go to and which breaks in their place. Returns it."""
    rest = header.merge_block
    test = intercept(module, rest, entries)
    header.set_merge_block(test)
    header.function.blocks.append(test)
    is_set = dict.fromkeys(entries, module.constants.false())
    for source in breaks:
        if source in is_set:
            is_set[source] = _replace_by_condition(module, source, end, test)
            continue
        is_set[source] = module.constants.true()
        source.redirect({end: test})
        for phi in test.phis():
            add_edge(phi, placeholder(module, phi.type), source)
    flag = Inst(op.Phi, module.types.boolean(), [])
    set_edges(flag, [(value, source) for source, value in is_set.items()])
    test.insert_at_start([flag] + [_carry(module, phi, breaks, list(is_set), test) for phi in end.phis()])
    Builder(module, test, test.take_terminator().loc).branch_if(flag, end, rest)
    return test


def _replace_by_condition(module: Module, source: Block, end: Block, test: Block) -> Inst:
    """For a branch both of whose ways now lead to `test`. Returns whether it would have gone to `end`."""
    branch = source.terminator
    condition = branch.condition
    if branch.false_target is end:
        condition = Inst(op.LogicalNot, condition.type, [condition])
        condition.loc = branch.loc
        source.insert_at_end([condition])
    source.jump_to(test)
    return condition


def _carry(module: Module, phi: Inst, breaks: list[Block], sources: list[Block], test: Block) -> Inst:
    """A phi for `test`, from which this one then takes what the breaks gave it."""
    values = {source: value for value, source in edges_of(phi)}
    leaving = {source: values.pop(source) for source in breaks}
    carrier = Inst(op.Phi, phi.type, [])
    keep_precision(phi, carrier)
    set_edges(carrier, [(leaving.get(source) or placeholder(module, phi.type), source) for source in sources])
    set_edges(phi, [(value, source) for source, value in values.items()] + [(carrier, test)])
    return carrier
