"""Replace the test of a flag by the choice that set it.

    tag = c ? 1 : 0;  switch (tag) { case 1: x; }         →       if (c) x;

    if (c) { a; ok = true; } else ok = false;             →       if (c) { a; x; }
    if (ok) x;

In the second form one edge alone sets the flag so that `x` runs, and nothing with an effect lies between that edge
and `x`. So just the same invocations run `x`, after just the same instructions.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import structural_order
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import add_edge, edges_of, rename_sources, set_edges, value_from
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.control.flags import decided_target, has_constant_edge
from spirula._core.optimize.work import DONE, MORE_VALUES, FunctionWork
from spirula._core.rewrite.clone import remap_args
from spirula._core.rewrite.values import keep_precision
from spirula._core.semantics.effects import PURE

_MAX_JOINS: Final = 8
_MAX_DEPTH: Final = 256


def branch_on_selectors(work: FunctionWork) -> int:
    switches = [block for block in work.function.blocks if block.terminator.op == op.Switch and block.merge is not None]
    choices = {block: _two_ways(work, block) for block in switches} if work.context.is_structured else {}
    if not any(choices.values()):
        return DONE
    for header, targets in choices.items():
        if targets:
            _branch_inside(work, header, targets)
    remove_unreachable(work.context, work.function, edges_changed=True)
    return MORE_VALUES


def _selector(header: Block) -> Inst:
    selector = header.terminator.condition
    return selector.args[0] if selector.op == op.Bitcast else selector


def _two_ways(work: FunctionWork, header: Block) -> list[Block]:
    select = _selector(header)
    if select.op != op.Select or not select.condition.type.is_scalar or work.constructs().depth > _MAX_DEPTH:
        return []
    targets: list[Block] = []
    for value in (select.if_true, select.if_false):
        target = decided_target(work.context, header, {select: value})
        if target is None or target in targets:
            return []
        if target is not header.merge_block and work.cfg().has_more_predecessors(target, 1):
            return []  # Another case falls into it.
        targets.append(target)
    is_fallen_out_of = any(
        work.cfg().has_more_predecessors(case, 1) for case in header.successors if case is not header.merge_block
    )
    return [] if is_fallen_out_of else targets


def _branch_inside(work: FunctionWork, header: Block, targets: list[Block]) -> None:
    """The switch stays around the new `if`, for its breaks, and is dissolved if it can be."""
    function, condition = header.function, _selector(header).condition
    test, never = function.new_block(), function.new_block()
    builder = Builder(work.module, test, header.terminator.loc)
    builder.selection_merge(never)
    builder.branch_if(condition, targets[0], targets[1])
    never.append(Inst(op.Unreachable, NOTHING, []))
    header.set_terminator(op.Switch, [work.module.constants.uint(0), test.label])
    for target in targets:
        rename_sources(target, {header: test})
    function.blocks += [test, never]


def move_arms_to_flags(work: FunctionWork) -> int:
    function = work.function
    tests = [block for block in function.blocks if block.is_if_header and _tests_own_phi(block)]
    if not tests or not work.context.is_structured or work.whole.has_pins or work.constructs().depth > _MAX_DEPTH:
        return DONE
    moves: list[_Move] = []
    for test in tests:
        for arm in test.successors:
            move = _Move(work, test, arm)
            # Moves that touch the same blocks take a round each.
            if move.is_possible() and (not moves or move.first_index() > moves[-1].test.merge_block.index):
                moves.append(move)
    for move in moves:
        move.carry_out()
    if moves:
        function.set_blocks(structural_order(function))
    return MORE_VALUES if moves else DONE


def _tests_own_phi(block: Block) -> bool:
    condition = block.terminator.condition
    return condition.block is block and has_constant_edge(block) and len(block.successors) == 2


@final
class _Move:
    """`path` leads from the one edge that selects `arm` to `test`: its source, the joins on the way, and `test`."""

    def __init__(self, work: FunctionWork, test: Block, arm: Block) -> None:
        self.work: Final = work
        self.test: Final = test
        self.arm: Final = arm
        self.path: list[Block] = []
        self.values: dict[Inst, Inst] = {}  # of the phis on the path
        self.blocks: list[Block] = []  # of the arm
        self.last: Block = arm

    def first_index(self) -> int:
        return (self.work.dominators().immediate(self.test) or self.test).index

    def is_possible(self) -> bool:
        return self.find_arm() and self.find_path() and self.needs_only_phis() and self.keeps_company()

    def find_arm(self) -> bool:
        """It must be entered only from the test, and left only by one plain branch to the test's merge block."""
        work, end = self.work, self.test.merge_block
        if self.arm is end or work.cfg().has_more_predecessors(self.arm, 1) or self.arm.has_phis:
            return False
        if work.context.options.for_size and end not in self.test.successors:
            return False  # The other arm would still need the test.
        others = [block.index for block in self.test.successors if block.index > self.arm.index]
        self.blocks = work.function.blocks[self.arm.index : min([*others, end.index])]
        inside = set(self.blocks)
        if not all(inside.issuperset(work.cfg().predecessors(block)) for block in self.blocks[1:]):
            return False  # The other arm runs on into this one.
        leaving = [block for block in self.blocks if not inside.issuperset(block.successors)]
        if len(leaving) != 1 or leaving[0].terminator.op != op.Branch or leaving[0].terminator.target is not end:
            return False
        self.last = leaving[0]
        return work.constructs().around(self.last).header is self.test and work.cfg().has_more_predecessors(end, 1)

    def find_path(self) -> bool:
        context, constructs = self.work.context, self.work.constructs()
        pending = [[source, self.test] for source in self.work.cfg().predecessors(self.test)]
        while pending:
            path = pending.pop()
            values = _phi_values(path)
            target = decided_target(context, self.test, values)
            if target is None:
                join = path[0]
                if len(path) > _MAX_JOINS or not join.has_phis or join.is_loop_header or len(join.successors) != 1:
                    return False
                pending += [[source, *path] for source in self.work.cfg().predecessors(join)]
            elif target is self.arm:
                if self.path:
                    return False
                self.path, self.values = path, values
        if not self.path or self.path[0].terminator.op != op.Branch or self.path[0].merge is not None:
            return False
        # Out of a loop or a case, the arm would run with other invocations than it did.
        here, there = constructs.around(self.test), constructs.around(self.path[0])
        is_alike = here.breakable is there.breakable or self.is_only_breakable(there.breakable, here.breakable)
        is_alike = is_alike and here.in_continue == there.in_continue
        return is_alike and all(context.effects(inst) == PURE for join in self.path[1:] for inst in join.body())

    def is_only_breakable(self, inner: Block | None, outer: Block | None) -> bool:
        """A switch with only a default parts no invocations."""
        if inner is None or inner.is_loop_header or len(inner.successors) > 1:
            return False
        return self.work.constructs().around(inner).breakable is outer

    def keeps_company(self) -> bool:
        """Invocations need not come together at a plain join, so past one the arm might run for each way in."""
        work, dominators = self.work, self.work.dominators()
        if not any(work.context.depends_on_place(inst) for block in self.blocks for inst in block.insts):
            return True
        before = work.function.blocks[self.first_index() : self.test.index]
        headers = [block for block in before if block.merge is not None]
        meetings = {header.merge_block for header in headers}
        meetings.update([end for each in headers if each.is_loop_header for end in (each, each.continue_block)])
        stop = dominators.immediate(self.test)
        block: Block | None = self.path[0]
        while block is not None and block is not stop:
            if block not in meetings and work.cfg().has_more_predecessors(block, 1):
                return False
            block = dominators.immediate(block)
        return True

    def needs_only_phis(self) -> bool:
        """Of what the joins define; and what the arm defines may only go on through the merge block's phis."""
        joins, inside = set(self.path[1:]), set(self.blocks)
        used = [arg for block in self.blocks for inst in block.insts for arg in inst.args if arg.op != op.Label]
        results = [value_from(phi, self.last) for phi in self.test.merge_block.phis()]
        if any(self.values.get(arg, arg).block in joins for arg in used):
            return False
        return all(value.block not in inside or self.work.context.is_plain_data(value.type) for value in results)

    def carry_out(self) -> None:
        source, first_join, end = self.path[0], self.path[1], self.test.merge_block
        inside = set(self.blocks)
        for block in self.blocks:
            for inst in block.insts:
                remap_args(inst, self.values)
        empty = self.test.function.new_block()
        empty.append(Inst(op.Branch, NOTHING, [end.label]))
        self.test.function.blocks.append(empty)
        self.test.redirect({self.arm: empty})
        source.jump_to(self.arm)
        self.last.jump_to(first_join)
        rename_sources(first_join, {source: self.last})
        rename_sources(end, {self.last: empty})
        for phi in end.phis():
            edges = edges_of(phi)
            set_edges(phi, [(self.carry(each) if each.block in inside else each, block) for each, block in edges])

    def carry(self, value: Inst) -> Inst:
        """Take a result of the arm through the joins to the test. On their other edges nothing will use it."""
        previous = self.last
        for join in self.path[1:]:
            phi = Inst(op.Phi, value.type, [])
            keep_precision(value, phi)
            for _, source in edges_of(join.insts[0]):
                add_edge(phi, value if source is previous else self.work.module.constants.undef(value.type), source)
            join.insert_at_start([phi])
            value, previous = phi, join
        return value


def _phi_values(path: list[Block]) -> dict[Inst, Inst]:
    values: dict[Inst, Inst] = {}
    for index in range(1, len(path)):
        for phi in path[index].phis():
            value = value_from(phi, path[index - 1])
            values[phi] = values.get(value, value)
    return values
