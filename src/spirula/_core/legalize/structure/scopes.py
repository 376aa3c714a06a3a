"""How each forward jump gets to its target.

A *scope* is the code before a follower, from which that follower is jumped to. SPIR-V has three ways to leave one:

    fall off its end        if (a) { if (b) f(); } next:
    break                   switch (0) { default: if (a) { if (b) break; f(); } g(); } next:
    break with a flag       the same from within an inner switch, after which a gate breaks again

A scope gets the first of these that serves all its jumps. A loop's own break and continue work from anywhere in it.
But naga takes a break out of a loop for one out of the switch around it, so that breaks out of each switch first,
unless the input declares them all. And Mesa miscompiles a continue from within two switches, so that breaks out of all
but one.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.legalize.structure.cycles import too_deep
from spirula._core.legalize.structure.joins import Joins
from spirula._core.legalize.structure.rewiring import Rewiring

_LONGEST_RUN: Final = 100  # Each `else if` on the way to a scope's end nests once more. Past this many, they break.


@final
class Scope:
    """`follower` is None in a function's outermost scope and in a continue construct, which have no end to fall off."""

    def __init__(self, parent: Scope | None, follower: Block | None) -> None:
        self.parent: Final = parent  # None at a loop, which no other jump leaves
        self.follower: Final = follower
        self.depth = 0
        self.gate = follower  # where a jump to the follower goes first
        self.is_switch = False  # whether a switch ends with it, so that a break comes here
        self.is_declared = False  # the switch has a valid merge in the input
        self.is_used = False  # by a jump to its follower
        self.is_crossed = False  # by a break that goes further
        self.loop_jumps: dict[
            Block, None
        ] = {}  # the loop's merge or continue target, if a break goes on to it from here
        self.continuing: Block | None = None if parent is None else parent.continuing  # the loop's continue target
        self.leaving: Block | None = None if parent is None else parent.leaving  # the loop's merge block
        self.breakable: Scope | None = None  # the innermost `is_switch`, itself included
        # A switch that nothing follows gets an empty follower, which `stands_for` that of the scope around it.
        self.stands_for: Block | None = None
        self.switch: Scope | None = None  # the innermost that a switch of the input ends with

    @property
    def needs_flag(self) -> bool:
        return int(self.is_used) + int(self.is_crossed) + len(self.loop_jumps) > 1

    @property
    def is_in_switch(self) -> bool:
        return self.parent is not None and self.parent.breakable is not None

    @property
    def can_jump_to_end(self) -> bool:
        return self.is_switch or self.parent is None

    @property
    def outer_breakable(self) -> Scope:
        assert self.parent is not None and self.parent.breakable is not None
        return self.parent.breakable


@final
class Scopes:
    """`opened` are a block's own scopes, outermost first. `falling` are the blocks from whose code some jump leads to
    the end of the scope that they are in.
    """

    def __init__(self, rewiring: Rewiring, joins: Joins, depth_limit: int) -> None:
        self._rewiring: Final = rewiring
        self._joins: Final = joins
        self._depth_limit: Final = depth_limit
        self.around: Final = {rewiring.function.entry: Scope(None, None)}
        self.opened: Final[dict[Block, list[Scope]]] = {}
        self.falling: Final[set[Block]] = set()
        self._run: Final[dict[Block, int]] = {}
        self._homes: Final[dict[Block, Scope]] = {}  # by follower
        self._all: Final[list[Scope]] = []
        self._breaks: Final[list[tuple[Scope, Block]]] = []  # and continues
        for block in joins.dominators.order:
            self._open(block)
        for block in reversed(joins.dominators.order):
            self._note_jumps(block)
        for scope in self._all:
            scope.breakable = scope if scope.is_switch else None if scope.parent is None else scope.parent.breakable
        self._left: Final[set[Scope]] = set()  # on the way out of a loop
        for start, aim in self._breaks:
            path = self._path(start, aim)
            self._left.update(path if aim is start.leaving else [])
            for crossed in path[:-1]:
                crossed.is_crossed = True
            if path and aim not in self._homes:
                path[-1].loop_jumps[aim] = None

    def switches_left_for_loops(self) -> list[Block]:
        """The input's switches that have no valid merge, and that a jump out of a loop starts in."""
        ends = {block: opened[-1] for block, opened in self.opened.items() if block.terminator.op == op.Switch}
        return [block for block, scope in ends.items() if scope in self._left and not scope.is_declared]

    def at_branch(self, block: Block) -> Scope:
        return self.opened[block][-1] if block in self.opened else self.around[block]

    def jumps(self, block: Block) -> list[Block]:
        """The successors that are not its arms."""
        arms = set(self._joins.arms.get(block, []))
        return [target for target in block.successors if target not in arms]

    def aim(self, scope: Scope, target: Block) -> Block:
        """The follower that a jump makes for."""
        switch = scope.switch
        if switch is None or switch.follower is None or switch.stands_for is not target:
            return target
        return switch.follower if scope is switch or target in self._homes else target

    def needs_flag(self, start: Scope, aim: Block) -> bool:
        return any(scope.needs_flag for scope in self._path(start, aim))

    def break_target(self, start: Scope, aim: Block) -> Block:
        path = self._path(start, aim)
        assert path or aim not in self._homes
        return (path[0].gate or aim) if path else aim

    def _path(self, start: Scope, aim: Block) -> list[Scope]:
        """The switches whose gates a jump goes through, from the inside."""
        home, scope = self._homes.get(aim), start.breakable
        path: list[Scope] = []
        if home is not None and home.is_switch:
            while scope is not None and scope is not home:
                path.append(scope)
                scope = scope.outer_breakable
            path.append(home)
        elif aim is start.continuing:
            while scope is not None and scope.is_in_switch:
                path.append(scope)
                scope = scope.outer_breakable
        elif aim is start.leaving:
            while scope is not None:
                path.append(scope)
                scope = scope.outer_breakable if scope.is_in_switch else None
            return [] if all(each.is_declared for each in path) else path
        return path

    def _open(self, block: Block) -> None:
        joins, scope, run = self._joins, self.around[block], self._run.get(block, 0)
        followers = joins.followers[block]
        if followers:
            self._run[followers[-1]] = run
        if block.is_loop_header:
            self.around[block.merge_block] = scope
            for arm in joins.arms[block]:
                inner = self.around[arm] = Scope(None, None if arm is block.continue_block else block.continue_block)
                inner.depth, inner.continuing, inner.leaving = scope.depth + 1, block.continue_block, block.merge_block
            return
        is_switch = block.terminator.op == op.Switch
        stands_for = scope.stands_for or scope.follower
        is_followed = bool(followers)
        if is_switch and not is_followed:
            followers = [self._rewiring.dead_end()]
        for follower in reversed(followers):
            self.around[follower] = scope
            scope = self._new_scope(scope, follower, scope.depth + 1)
            self.opened.setdefault(block, []).append(scope)
        if is_switch:
            scope.is_switch, scope.switch, scope.stands_for = True, scope, None if is_followed else stands_for
            scope.is_declared = block.merge is not None
        for arm in joins.arms[block]:
            following = joins.fallen_into.get(arm)
            self.around[arm] = scope if following is None else self._new_scope(scope, following, scope.depth)
            self._run[arm] = 0 if followers else run + len(block.successors) - 1

    def _new_scope(self, parent: Scope, follower: Block, depth: int) -> Scope:
        if depth > self._depth_limit:
            raise too_deep(self._rewiring.function, self._depth_limit)
        scope = self._homes[follower] = Scope(parent, follower)
        scope.depth, scope.switch = depth, parent.switch
        self._all.append(scope)
        return scope

    def _note_jumps(self, block: Block) -> None:
        scope, falls = self.at_branch(block), False
        for target in [] if self._joins.is_finished(block) else self.jumps(block):
            aim = self.aim(scope, target)
            falls = falls or aim is scope.follower
            home = self._homes.get(aim)
            if home is not None:
                home.is_used = True
                if home is not scope or self._is_too_far(block, home):
                    home.is_switch = True
                    self._breaks.append((scope, aim))
            elif aim is scope.continuing or aim is scope.leaving:
                self._breaks.append((scope, aim))
        if block.is_loop_header:
            falls = block.merge_block in self.falling
        elif block in self.opened:
            if scope.is_used and scope.follower is not None and scope.stands_for is not None:
                scope.follower.jump_to(scope.stands_for)
                self._note_jumps(scope.follower)  # which opens no scope
            falls = self.opened[block][0].follower in self.falling
        else:
            falls = falls or not self.falling.isdisjoint(self._joins.arms.get(block, []))
        if falls:
            self.falling.add(block)

    def _is_too_far(self, block: Block, home: Scope) -> bool:
        is_case = home.parent is not None and home.parent.depth == home.depth
        return not is_case and block not in self.opened and self._run.get(block, 0) > _LONGEST_RUN
