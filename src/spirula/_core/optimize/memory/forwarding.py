"""Reuse what memory is known to hold.

    OpStore %p %a
    OpStore %q %b       →   (uses of %x become uses of %a, if %q can't overlap %p)
    %x = OpLoad %p

Blocks come in structural order, so every write on a path between two instructions is either seen between them or is
in a loop, and a loop's writes are all logged at its header.
"""

from __future__ import annotations

from spirula._core.analysis.alias import LOCAL, UNTRACKED, Region, are_disjoint, root_of
from spirula._core.analysis.cfg import Dominators
from spirula._core.analysis.loops import Loop, LoopForest
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.context import Context
from spirula._core.semantics.effects import PURE, SYNCHRONIZES, WRITES, is_always_pure

_MAX_WRITES_CHECKED: Final = 24


@final
class _Known:
    def __init__(self, value: Inst, block: Block, writes_seen: int, epoch: int) -> None:
        self.value = value
        self.block = block
        self.writes_seen = writes_seen
        self.epoch = epoch


@final
class KnownMemory:
    def __init__(self, context: Context, dominators: Dominators, loops: LoopForest) -> None:
        self.context = context
        self.loops = loops
        self.dominators = dominators
        self.known: dict[Inst, _Known] = {}
        self.epoch = 0  # changes whenever all but the LOCAL regions may have
        self.loop_writes: dict[Loop, dict[Inst, None]] = {}

    def value_at(self, pointer: Inst, region: Region, block: Block) -> Inst | None:
        known = self.known.get(pointer)
        if known is None or (region.kind != LOCAL and known.epoch != self.epoch):
            return None
        writes = region.writes
        if len(writes) - known.writes_seen > _MAX_WRITES_CHECKED or not self.dominators.dominates(known.block, block):
            return None
        for index in range(known.writes_seen, len(writes)):
            if not are_disjoint(pointer, writes[index]):
                return None
        return known.value

    def remember(self, pointer: Inst, region: Region, value: Inst, block: Block) -> None:
        if region.kind != UNTRACKED:
            self.known[pointer] = _Known(value, block, len(region.writes), self.epoch)

    def note_effects(self, inst: Inst, effects: int) -> None:
        if effects & (WRITES | SYNCHRONIZES):
            for pointer in _written(inst, effects):
                self.note_write(pointer)

    def note_write(self, pointer: Inst) -> None:
        region = None if pointer is NOTHING else self.context.regions.of(pointer)
        if region is None or region.kind == UNTRACKED:
            self.epoch += 1
        else:
            region.writes.append(pointer)

    def enter(self, block: Block) -> None:
        if not self.context.is_structured:
            if any(source.index >= block.index for source in self.dominators.cfg.predecessors(block)):
                self.known = {}
        elif self.known and block.is_loop_header:
            loop = self.loops.headed_by(block)
            if loop not in self.loop_writes:
                self.summarize_loops(loop)
            for root in self.loop_writes[loop]:
                self.note_write(root)

    def summarize_loops(self, outermost: Loop) -> None:
        """Find the roots that this loop writes to, and the same for each loop inside it."""
        found: dict[Loop, dict[Inst, None]] = {}
        for block in outermost.blocks():
            roots = found.setdefault(self.loops.innermost(block) or outermost, {})
            for inst in block.insts:
                effects = PURE if is_always_pure(inst.op) else self.context.effects(inst)
                if effects & (WRITES | SYNCHRONIZES):
                    for pointer in _written(inst, effects):
                        roots[root_of(pointer.resolved())] = None
        for loop in reversed(list(found)):
            if loop is not outermost and loop.parent is not None:
                found[loop.parent].update(found[loop])
        self.loop_writes.update(found)


def _written(inst: Inst, effects: int) -> list[Inst]:
    """The pointers that the instruction may write through; NOTHING stands for all that is not LOCAL."""
    if effects & SYNCHRONIZES == 0 and (inst.op == op.Store or inst.op == op.CopyMemory):
        return [inst.pointer]
    return [NOTHING] + [arg for arg in inst.args if arg.type.is_pointer]
