"""Structured control flow: constructs nest, and are entered and left only in the allowed ways.

Each header has a structural edge to its merge block and its continue target, so where it dominates them it is their
immediate dominator. One walk down the dominator tree then finds the innermost construct of every block, and each branch
is judged by the constructs at its two ends. That is linear however deep the nesting.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import NO_OPERAND
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.flow import Flow
from spirula._core.validate.engine.rule import Rule

FAMILY: Final[Family] = Family("Structured control flow")
_MERGE_BLOCK: Final = FAMILY.rule(
    "merge-block",
    "A merge block belongs to one header, and is neither that header nor its continue target.",
    fixable=True,
)
_DEAD_MERGE: Final = FAMILY.rule(
    "merge-block-unreachable",
    "Even a selection that nothing reaches isn't its own merge block.",
    spec_only=True,
    fixable=True,
    stops_passes=True,
)
_HEADER: Final = FAMILY.rule(
    "header-dominance", "A header dominates its merge block, continue target and cases.", fixable=True
)
_CONTINUE_AT_ENTRY: Final = FAMILY.rule(
    "continue-at-entry",
    "Even a loop that never repeats doesn't have the function's first block as its continue target.",
    spec_only=True,
    fixable=True,
    stops_passes=True,
)
_BACK_EDGE: Final = FAMILY.rule(
    "back-edge", "Back edges go to loop headers, one to each, from the continue construct.", fixable=True
)
_CONTINUE: Final = FAMILY.rule(
    "continue-construct", "Every path through a continue construct reaches its back edge.", fixable=True
)
_BRANCH: Final = FAMILY.rule(
    "unstructured-branch",
    "A construct is entered at its header, and left by its merge, a break or a continue.",
    fixable=True,
)
_SELECTION: Final = FAMILY.rule(
    "unstructured-selection",
    "A branch that diverges has a merge instruction.",
    fixable=True,
)
_FALL_THROUGH: Final = FAMILY.rule(
    "case-fall-through",
    "A case falls through only to the next case in the switch's list.",
    fixable=True,
)
_DEPTH: Final = FAMILY.rule(
    "nesting-limit",
    "Constructs nest at most `--max-control-flow-nesting-depth` deep.",
    help="move inner code into a function, or raise `--max-control-flow-nesting-depth` if the driver takes more",
)

_FUNCTION: Final = 0
_IF: Final = 1
_SWITCH: Final = 2
_CASE: Final = 3
_LOOP: Final = 4
_CONTINUING: Final = 5
_NAMES: Final = ["function", "selection", "switch", "case", "loop", "continue construct"]


@final
class _Construct:
    """`merge` is that of the header instruction, also for a case or a continue construct."""

    def __init__(self, kind: int, first: Block, merge: Inst | None, parent: _Construct | None) -> None:
        self.kind = kind
        self.first = first
        self.merge = merge
        self.parent = parent
        self.loop: Inst | None = None  # the OpLoopMerge of the innermost loop, unless in its continue construct
        self.switch: Inst | None = None  # the merge of the innermost switch within that loop
        self.in_continue = False  # of any loop
        self.depth = 0
        if parent is not None:
            self.loop = merge if kind == _LOOP else None if kind == _CONTINUING else parent.loop
            self.switch = merge if kind == _SWITCH else None if kind >= _LOOP else parent.switch
            self.in_continue = parent.in_continue or kind == _CONTINUING
            self.depth = parent.depth + (0 if kind == _CASE or kind == _CONTINUING else 1)

    def describe(self) -> str:
        return f"the {_NAMES[self.kind]} that starts at {quoted(self.first.label)}"


def check_structured(context: Context, flow: Flow) -> None:
    """One wrong edge upsets everything that dominance says, so only a function's first fault is reported."""
    checker = _Checker(context, flow)
    _ = (
        checker.check_merge_blocks()
        and checker.find_constructs()
        and checker.check_loops()
        and checker.check_branches()
    )


@final
class _Checker:
    """Each step returns whether it found nothing wrong."""

    def __init__(self, context: Context, flow: Flow) -> None:
        self.context = context
        self.blocks = flow.function.blocks
        self.cfg = flow.structural
        self.order = flow.structural.order
        self.dominators = flow.structural_dominators
        outermost = _Construct(_FUNCTION, self.blocks[0], None, None)
        # By block index: the innermost construct that holds a block, without and with the one that it heads.
        self.around = [outermost] * len(self.blocks)
        self.within = self.around[:]
        self.rank = [0] * len(self.blocks)
        self.is_case = [False] * len(self.blocks)
        self.is_expected = [False] * len(self.blocks)  # a merge block, continue target or earlier target
        self.back_edges: dict[Block, Block] = {}
        self.fall_through: dict[Block, Block] = {}

    def fail(self, rule: Rule, inst: Inst, message: str, label: Inst | None = None) -> bool:
        self.context.report(rule, inst, message, NO_OPERAND if label is None else inst.args.index(label))
        return False

    def check_merge_blocks(self) -> bool:
        is_merge = [False] * len(self.blocks)
        for block in self.blocks:
            merge = block.merge
            if merge is not None:
                end = merge.merge_block
                if is_merge[end.index]:
                    return self.fail(
                        _MERGE_BLOCK, merge, f"{quoted(end.label)} already merges another header", end.label
                    )
                if end is block or (merge.op == op.LoopMerge and end is merge.continue_block):
                    role = "header" if end is block else "continue target"
                    rule = _MERGE_BLOCK if merge.op == op.LoopMerge or self.cfg.is_reachable(block) else _DEAD_MERGE
                    self.fail(rule, merge, f"{quoted(end.label)} is also the {role}", end.label)
                    if rule is _MERGE_BLOCK:
                        return False
                is_merge[end.index] = True
        return True

    def find_constructs(self) -> bool:
        limit = self.context.target.limit("control-flow-nesting-depth")
        for rank, block in enumerate(self.order):
            self.rank[block.index] = rank
            above = self.dominators.immediate(block)
            construct = self.around[0] if above is None else self.construct_below(above, block)
            self.around[block.index] = construct
            if construct.depth > limit:
                return self.fail(_DEPTH, block.label, f"control flow is nested more than {limit} deep")
            merge = block.merge
            if merge is not None:
                if not self.check_header(block, merge):
                    return False
                kind = _LOOP if merge.op == op.LoopMerge else _SWITCH if block.terminator.op == op.Switch else _IF
                construct = _Construct(kind, block, merge, construct)
            self.within[block.index] = construct
        return True

    def construct_below(self, above: Block, block: Block) -> _Construct:
        merge, inner = above.merge, self.within[above.index]
        if merge is None:
            return inner
        if merge.merge_block is block:
            return self.around[above.index]
        if inner.kind == _LOOP and merge.continue_block is block:
            return _Construct(_CONTINUING, block, merge, inner)
        return _Construct(_CASE, block, merge, inner) if inner.kind == _SWITCH and self.is_case[block.index] else inner

    def check_header(self, header: Block, merge: Inst) -> bool:
        if not self.owns(header, merge, merge.merge_block, "merge block"):
            return False
        if merge.op == op.LoopMerge:
            if merge.continue_block is self.blocks[0] and header is not self.blocks[0] and not self.repeats(header):
                message = f"the continue target {quoted(self.blocks[0].label)} is the function's first block"
                return self.fail(_CONTINUE_AT_ENTRY, merge, message, self.blocks[0].label)
            return merge.continue_block is header or self.owns(header, merge, merge.continue_block, "continue target")
        if header.terminator.op == op.Switch:
            for case in header.terminator.targets():
                self.is_case[case.index] = True
                if not self.owns(header, header.terminator, case, "case"):
                    return False
        return True

    def repeats(self, header: Block) -> bool:
        return any(header in block.successors for block in self.order[self.rank[header.index] :])

    def owns(self, header: Block, inst: Inst, block: Block, role: str) -> bool:
        if self.dominators.immediate(block) is header:
            return True
        message = f"the {role} {quoted(block.label)} can be reached without passing its header {quoted(header.label)}"
        return self.fail(_HEADER, inst, message, block.label)

    def check_loops(self) -> bool:
        for block in self.order:
            for label in block.terminator.args:
                is_back_edge = label.op == op.Label and self.rank[label.parent.index] <= self.rank[block.index]
                if is_back_edge and not self.check_back_edge(block, label.parent):
                    return False
        for block in self.order:
            if block.is_loop_header and not self.check_loop(block):
                return False
        return len(self.order) == len(self.blocks) or self.check_unreachable_loops()

    def check_unreachable_loops(self) -> bool:
        """Of all the rules, only those that tie a cycle to a loop header reach into dead code."""
        dead = [block for block in self.blocks if not self.cfg.is_reachable(block)]
        for block in dead:
            if block.is_loop_header and self.cfg.is_reachable(block.continue_block):
                target = block.declaration.args[1]
                return self.fail(
                    _HEADER, block.declaration, f"{quoted(target)} is reachable, but its loop isn't", target
                )
        is_open: dict[Block, bool] = {}
        for root in [block for block in dead if not self.cfg.predecessors(block)] + dead:
            path, waiting = [root], [] if root in is_open else [self.cfg.successors(root)[::-1]]
            is_open.setdefault(root, True)
            while waiting:
                if not waiting[-1]:
                    waiting.pop()
                    is_open[path.pop()] = False
                    continue
                block = waiting[-1].pop()
                if block not in is_open and not self.cfg.is_reachable(block):
                    is_open[block] = True
                    path.append(block)
                    waiting.append(self.cfg.successors(block)[::-1])
                elif is_open.get(block) and not block.is_loop_header and block.label in path[-1].terminator.args:
                    return self.check_back_edge(path[-1], block)
        return True

    def check_branches(self) -> bool:
        for block in self.order:
            branch = block.terminator
            has_successor = False
            for label in branch.args:
                if label.op == op.Label:
                    has_successor = True
                    if not self.check_edge(block, label.parent):
                        return False
            if not has_successor and self.within[block.index].in_continue:
                return self.fail(
                    _CONTINUE, branch, "this ends a path through a continue construct before its back edge"
                )
            if not self.check_divergence(block, branch):
                return False
        for block in self.order:
            if self.fall_through and block.terminator.op == op.Switch and not self.check_case_order(block.terminator):
                return False
        return True

    def check_edge(self, source: Block, target: Block) -> bool:
        if self.rank[target.index] <= self.rank[source.index]:
            return True  # a back edge
        here, there = self.within[source.index], self.around[target.index]
        merge, loop, switch = here.merge, here.loop, here.switch
        if there is here or (there.kind == _CASE and there.parent is here and here.first is source):
            return True
        if merge is not None and merge.merge_block is target:
            if here.kind == _CONTINUING and merge.parent.label not in source.terminator.args:
                message = "only the block with the back edge may leave a continue construct"
                return self.fail(_CONTINUE, source.terminator, message, target.label)
            return True
        if loop is not None and (loop.merge_block is target or loop.continue_block is target):
            return True
        if switch is not None and switch.merge_block is target:
            return True
        if here.kind == _CASE and there.kind == _CASE and there.first is target and there.parent is here.parent:
            if self.fall_through.setdefault(here.first, target) is target:
                return True
            message = f"{here.describe()} falls through to two other cases"
            return self.fail(_FALL_THROUGH, source.terminator, message, target.label)
        if there.depth > here.depth:
            message = f"this branch enters {there.describe()} elsewhere than at its header"
        else:
            message = f"this branch leaves {here.describe()}, but not by its merge block, a break or a continue"
        return self.fail(_BRANCH, source.terminator, message, target.label)

    def check_back_edge(self, source: Block, header: Block) -> bool:
        branch, merge, here = source.terminator, header.merge, self.within[source.index]
        if merge is None or merge.op != op.LoopMerge:
            message = f"this branches back to {quoted(header.label)}, which has no OpLoopMerge"
        elif self.back_edges.setdefault(header, source) is not source:
            message = f"the loop at {quoted(header.label)} has more than one back edge"
        elif here.merge is merge and (
            here.kind == _CONTINUING or (source is header and merge.continue_block is header)
        ):
            return True
        else:
            message = f"this branches back to {quoted(header.label)}, but not from the end of its continue construct"
        return self.fail(_BACK_EDGE, branch, message, header.label)

    def check_loop(self, header: Block) -> bool:
        latch = self.back_edges.get(header)
        if latch is None:
            return self.fail(_BACK_EDGE, header.declaration, f"the loop at {quoted(header.label)} has no back edge")
        for target in latch.successors:
            if target is not header and target is not header.merge_block:
                message = "the block with the back edge may otherwise only branch to the loop's merge block"
                return self.fail(_CONTINUE, latch.terminator, message, target.label)
        return True

    def check_divergence(self, block: Block, branch: Inst) -> bool:
        merge, expected = block.merge, self.is_expected
        if merge is not None:
            expected[merge.merge_block.index] = True
            if merge.op == op.LoopMerge:
                expected[merge.continue_block.index] = True
        if branch.op != op.BranchConditional and branch.op != op.Switch:
            return True
        new_targets = 0
        for label in branch.args:
            if label.op == op.Label and not expected[label.parent.index]:
                expected[label.parent.index] = True
                new_targets += 1
        if (merge is None or merge.op == op.LoopMerge) and (new_targets > 1 or branch.op == op.Switch):
            return self.fail(_SELECTION, branch, "this branch diverges, but declares no merge block")
        return True

    def check_case_order(self, switch: Inst) -> bool:
        targets = switch.targets()
        default, cases = targets[0], targets[1:]
        is_default_listed = default in cases
        fallen_into: dict[Block, Block] = {}
        for index in range(len(targets)):
            case = targets[index]
            following = self.fall_through.get(case)
            if following is None or case is switch.parent.merge_block:
                continue
            if fallen_into.setdefault(following, case) is not case:
                return self.fail(_FALL_THROUGH, switch, f"two cases fall through to {quoted(following.label)}")
            if following is default and not is_default_listed:
                following = self.fall_through.get(default)
            listed = targets[index + 1] if index + 1 < len(targets) else None
            if index > 0 and following is not None and listed is not case and listed is not following:
                message = (
                    f"case {quoted(case.label)} falls through to {quoted(following.label)}, which isn't listed next"
                )
                return self.fail(_FALL_THROUGH, switch, message, case.label)
        return True
