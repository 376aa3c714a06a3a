"""Giving each branch its merge, and pointing each jump at the merge that it has to go through.

    if (a) goto x;                            switch (0) { default:
    if (b) goto x;                 →            if (!a) { if (!b) { g(); break; } }
    g(); goto end;                              f();
    x: f();  end:                             }

A merge either is a follower, where all who entered the construct and are still on their way meet, or is empty, or is
an arm that nothing else reaches. So the choice among those changes nobody's company.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.structure.declared import Declared
from spirula._core.legalize.structure.joins import Joins
from spirula._core.legalize.structure.rewiring import Flag, Rewiring
from spirula._core.legalize.structure.scopes import Scope, Scopes


@final
class SelectionWriter:
    """A block's *drain* is where its code goes to fall off the end of its scope: the merge of the construct that it
    stands in. It has none in a construct that other code follows.
    """

    def __init__(self, rewiring: Rewiring, declared: Declared, joins: Joins, scopes: Scopes) -> None:
        self._rewiring: Final = rewiring
        self._declared: Final = declared
        self._joins: Final = joins
        self._scopes: Final = scopes
        self._flag: Final = Flag(rewiring)
        self._drains: Final[dict[Block, Block | None]] = {}

    def run(self) -> None:
        for block in self._joins.dominators.order:
            drain = self._drains.get(block)
            if block.is_loop_header:
                for arm in self._joins.arms[block]:
                    self._drains[arm] = self._scopes.around[arm].gate
                self._drains[block.merge_block] = drain
            elif not self._joins.is_finished(block):
                block.drop_merge()
                self._write(block, drain)

    def _write(self, block: Block, drain: Block | None) -> None:
        scopes, branch = self._scopes, block.terminator
        scope, jumps = scopes.at_branch(block), scopes.jumps(block)
        opened = scopes.opened.get(block, [])
        for own in opened:
            self._place_follower(own, drain)
            drain = own.gate
            if own.is_switch and own.switch is not own:
                self._open_breakable(branch.parent, own)
        if branch.op == op.Branch and jumps:
            self._write_jump(block, scope, drain)
        elif branch.op == op.Branch:
            self._drains[branch.target] = drain
        elif branch.op == op.Switch:
            self._write_switch(branch.parent, self._joins.arms[block], jumps, scope)
        else:
            end = scope.gate if opened and not scope.is_switch else None
            self._write_conditional(branch.parent, jumps, scope, drain, end)

    def _place_follower(self, scope: Scope, drain: Block | None) -> None:
        follower = scope.follower
        assert follower is not None and scope.parent is not None
        self._drains[follower] = drain
        if scope.stands_for is not None and scope.is_used:
            self._write_jump(follower, scope.parent, drain)
        if not scope.is_crossed and not scope.loop_jumps:
            return
        ways = {target: target for target in scope.loop_jumps}
        if scope.is_used:
            ways[follower] = follower
        scope.gate = self._rewiring.new_block()
        self._flag.dispatch(scope.gate, ways, scope.outer_breakable.gate if scope.is_crossed else None)

    def _open_breakable(self, block: Block, scope: Scope) -> None:
        module = self._rewiring.module
        inside = self._rewiring.split_ending(block)
        block.set_terminator(op.Switch, [module.constants.uint(0), inside.label])
        assert scope.gate is not None
        self._declared.end_selection(block, scope.gate)

    def _write_jump(self, block: Block, scope: Scope, drain: Block | None) -> None:
        aim = self._scopes.aim(scope, block.terminator.target)
        if self._scopes.needs_flag(scope, aim):
            self._flag.set(block, aim)
        block.jump_to(self._way(scope, aim, drain))

    def _way(self, scope: Scope, aim: Block, drain: Block | None) -> Block:
        return drain if drain is not None and aim is scope.follower else self._scopes.break_target(scope, aim)

    def _stub(self, target: Block, scope: Scope, drain: Block | None) -> Block:
        """A block that makes the jump, where the branch itself can't."""
        stub = self._rewiring.forwarder(target)
        self._write_jump(stub, scope, drain)
        return stub

    def _write_switch(self, header: Block, arms: list[Block], jumps: list[Block], scope: Scope) -> None:
        gate = scope.gate
        assert gate is not None
        for arm in arms:
            self._drains[arm] = self._scopes.around[arm].gate
        ways: dict[Block, Block] = {}
        for target in jumps:
            is_plain = self._scopes.aim(scope, target) is gate and not self._scopes.needs_flag(scope, gate)
            ways[target] = gate if is_plain else self._stub(target, scope, gate)
        header.redirect(ways)
        self._declared.end_selection(header, gate)
        if any(arm in self._joins.fallen_into for arm in arms):
            _order_cases(header, self._joins.fallen_into)

    def _write_conditional(
        self, header: Block, jumps: list[Block], scope: Scope, drain: Block | None, end: Block | None
    ) -> None:
        """`end` is the follower that can be this branch's merge, if there is one."""
        scopes, targets = self._scopes, list(header.successors)
        aims = {target: scopes.aim(scope, target) for target in jumps}
        flagged = [target for target in jumps if scopes.needs_flag(scope, aims[target])]
        falling = [
            target
            for target in targets
            if drain is not None and (aims[target] is scope.follower if target in aims else target in scopes.falling)
        ]
        # Where a break can do it, only the outermost branch gets an empty merge.
        if end is None and drain is not None and len(falling) == 2:
            if drain is scope.gate or not scope.can_jump_to_end:
                end = self._rewiring.forwarder(drain)
        last = None if end is not None else self._last_arm(falling if len(falling) == 1 else targets, jumps)
        only_breaks = all(target is last or target in aims for target in targets)
        must_fall = last in aims and last in falling and not scope.can_jump_to_end
        has_merge = must_fall or not only_breaks or len(flagged) > 1 or header.terminator in self._declared.selections
        ways: dict[Block, Block] = {}
        for target in targets:
            own_drain = drain if target is last else end if last is None else None
            if target not in aims:
                self._drains[target] = own_drain
            elif (target is last and has_merge) or len(flagged) > 1:
                ways[target] = self._stub(target, scope, own_drain)
            else:
                ways[target] = self._way(scope, aims[target], None if target is last else own_drain)
                if target in flagged:
                    self._flag.set(header, aims[target])
        header.redirect(ways)
        if last is not None and has_merge:
            end = ways.get(last, last)
        if end is not None:
            self._declared.end_selection(header, end)

    def _last_arm(self, targets: list[Block], jumps: list[Block]) -> Block:
        """The one to come after the construct: the larger, which keeps the nesting shallow."""
        sizes = [0 if target in jumps else self._joins.size[target] for target in targets]
        return targets[0] if sizes[0] > sizes[-1] else targets[-1]


def _order_cases(header: Block, fallen_into: dict[Block, Block]) -> None:
    """A case must be listed right before the one that it falls into."""
    switch = header.terminator
    values: dict[Block, list[Inst]] = {target: [] for target in switch.targets()}
    for index in range(2, len(switch.args), 2):
        values[switch.args[index + 1].parent] += switch.args[index : index + 2]
    later = {fallen_into[target] for target in values if target in fallen_into}
    args = switch.args[:2]
    for first in values:
        case = None if first in later else first
        while case is not None:
            args += values[case]
            case = fallen_into.get(case)
    header.set_terminator(op.Switch, args)
