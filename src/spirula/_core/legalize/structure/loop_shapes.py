"""Giving each loop one back edge, one merge block that all its exits go through, and its OpLoopMerge.

    loop { loop { if (a) goto far; if (b) break; } f(); }        loop {
    far:                                                    →      loop { if (a) { flag = 1; break; }
                                                                          if (b) { flag = 2; break; } }
                                                                   if (flag == 1) break;
                                                                   f(); }

A gate tests only for the targets right outside its loop and passes the rest on, so each is tested for once.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.legalize.structure.declared import Declared
from spirula._core.legalize.structure.loop_extents import LoopExtent, LoopExtents
from spirula._core.legalize.structure.rewiring import Flag, Rewiring


@final
class LoopShaper:
    def __init__(self, rewiring: Rewiring, declared: Declared, extents: LoopExtents) -> None:
        self._rewiring: Final = rewiring
        self._declared: Final = declared
        self._extents: Final = extents
        self._flag: Final = Flag(rewiring)
        self._selection_ends: Final = {declaration.end for declaration in declared.selections.values()}
        self._merges: Final[dict[LoopExtent, Block]] = {}
        self._continues: Final[dict[LoopExtent, Block]] = {}
        self._new_latches: Final[dict[Block, Block]] = {}  # by header

    def run(self) -> None:
        loops = list(self._extents.loops.values())
        for loop in loops:
            self._continues[loop] = self._continue_target(loop)
        for loop in loops:
            self._merges[loop] = self._merge_block(loop)
        for block, loop in self._extents.innermost.items():
            self._redirect(block, loop)
        for loop in loops:
            self._declare(loop)

    def _continue_target(self, loop: LoopExtent) -> Block:
        extents, header = self._extents, loop.header
        latches = [block for block in extents.cfg.predecessors(header) if extents.dominators.dominates(header, block)]
        if len(latches) != 1 or not self._can_be_latch(loop, latches[0]):
            self._new_latches[header] = self._rewiring.forwarder(header)
            return self._new_latches[header]
        named = None if loop.declaration is None else loop.declaration.continuing
        return named if named is not None and self._only_continues(loop, named, latches[0]) else latches[0]

    def _can_be_latch(self, loop: LoopExtent, block: Block) -> bool:
        if self._extents.innermost[block] is not loop or block.terminator.op == op.Switch:
            return False
        if block.terminator in self._declared.selections:
            return False
        if block in self._selection_ends and (loop.declaration is None or loop.declaration.continuing is None):
            return False
        return all(target is loop.header or target in loop.exits for target in block.successors)

    def _only_continues(self, loop: LoopExtent, first: Block, latch: Block) -> bool:
        """Whether every path from `first` leads to the latch, and nothing joins them on the way."""
        extents = self._extents
        around = extents.loops[first].parent if first in extents.loops else extents.innermost.get(first)
        if around is not loop:
            return False
        seen, pending = {first}, [first]
        while pending:
            block = pending.pop()
            if not extents.cycles.holds(loop.cycle, block) or not extents.dominators.dominates(first, block):
                return False
            for target in () if block is latch else block.successors:
                if target not in seen:
                    seen.add(target)
                    pending.append(target)
        return True

    def _merge_block(self, loop: LoopExtent) -> Block:
        if not loop.exits:
            return self._rewiring.dead_end()
        if len(loop.exits) > 1:
            return self._gate(loop)
        target, parent = next(iter(loop.exits)), loop.parent
        is_shared = parent is not None and (
            target in parent.exits or target is parent.header or target is self._continues[parent]
        )
        if not is_shared and loop.exits[target] == self._extents.entry_count[target.index]:
            return target
        block = self._rewiring.forwarder(target)
        if parent is not None:
            self._redirect(block, parent)
        return block

    def _gate(self, loop: LoopExtent) -> Block:
        gate, parent = self._rewiring.new_block(), loop.parent
        near = [target for target in loop.exits if parent is None or target not in parent.exits]
        ways = {target: self._way_round(target, parent) for target in near}
        self._flag.dispatch(gate, ways, self._merges[parent] if parent and len(near) < len(loop.exits) else None)
        return gate

    def _way_round(self, target: Block, loop: LoopExtent | None) -> Block:
        return self._new_latches.get(target, target) if loop is not None and target is loop.header else target

    def _redirect(self, block: Block, loop: LoopExtent) -> None:
        leaving = {target: self._merges[loop] for target in block.successors if target in loop.exits}
        if loop.header in self._new_latches and loop.header in block.successors:
            block.redirect({loop.header: self._new_latches[loop.header]})
        if leaving and len(loop.exits) > 1:
            self._flag.send(block, leaving)
        elif leaving:
            block.redirect(leaving)

    def _declare(self, loop: LoopExtent) -> None:
        header, merge = loop.header, self._merges[loop]
        branch = header.terminator
        only_tests = branch.op == op.BranchConditional and merge in header.successors
        if branch.op != op.Branch and (not only_tests or branch in self._declared.selections):
            self._rewiring.split_ending(header)
        self._declared.end_loop(header, merge, self._continues[loop])
        if loop.declaration is not None:
            self._declared.kept.add(header.declaration)
