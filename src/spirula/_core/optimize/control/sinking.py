"""Compute a value in the only branch that uses it.

    t = texelFetch(s, p, 0);                 if (c) {
    if (c) r = t * k;               →            t = texelFetch(s, p, 0);  r = t * k;
                                             }

Fewer invocations then run it, so it may be something that can fail, and those that do still agree on a descriptor's
index. Nothing enters or leaves a loop, and a fetch passes no write, which may be to another view of its texture. What a
derivative or a subgroup operation reads stays, so that the invocations which skip the branch still have it.

Loads stay too. Under the branch they would have to wait for its condition, and not be fetched along with it.
"""

from __future__ import annotations

from spirula._core.analysis.contents import COOPERATIVE
from spirula._core.analysis.float_modes import UNTOUCHABLE
from spirula._core.grammar import StorageClass, debug, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import debug_kind, is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import edges_of
from spirula._core.optimize.costs import components, cost
from spirula._core.optimize.variation import BY_INVOCATION, Variation
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.repair import localize_sampled_images
from spirula._core.semantics.effects import (
    CONVERGENT,
    DERIVATIVE,
    PURE,
    READS,
    SYNCHRONIZES,
    TEXEL_ACCESSES,
    WRITES,
    is_always_pure,
)
from spirula._core.semantics.storage import BUFFER_CLASSES
from spirula._core.semantics.traits import FREE

_MIN_SAVING: Final = 6
_SAVING_FOR_EACH_COMPONENT: Final = 4  # that is held for longer
_MAX_STEPS: Final = 32  # outwards, for one use

# In a value's `slot`, in place of the index of the arm that holds all its uses.
_STAYS: Final = 0
_READ_BY_OTHERS: Final = -1


def sink_into_branches(work: FunctionWork) -> int:
    context, blocks = work.context, work.function.blocks
    if context.options.for_size or not context.is_structured or not any(map(_is_selection, blocks)):
        return DONE
    finder = _Finder(work)
    moves = finder.find_moves()
    groups = [group for group in _groups(moves) if _saving(group) >= _MIN_SAVING]
    if groups:
        _carry_out(work, {inst: moves[inst] for inst in _worth_moving(work, moves, groups)}, finder.descriptions)
    return DONE


def _is_selection(block: Block) -> bool:
    return len(block.successors) > 1 and not block.is_loop_header


@final
class _Finder:
    """An *arm* is a block that only a conditional branch leads to, with all that it dominates."""

    def __init__(self, work: FunctionWork) -> None:
        self.context: Final = work.context
        self.blocks: Final = work.function.blocks
        self.dominators: Final = work.dominators()
        self.loops: Final = work.loops()
        self.used: Final = work.module.fresh_mark()
        self.next_write = len(self.blocks)  # the index of the nearest block on that may write an image or a buffer
        self.descriptions: Final[list[Inst]] = []  # the debug instructions
        self.arms: Final[list[Block]] = []  # the innermost, for each block; the entry stands for none
        for block in self.blocks:
            above = self.dominators.immediate(block)
            self.arms.append(block if above is None or self.is_arm(block, above) else self.arms[above.index])

    def is_arm(self, block: Block, above: Block) -> bool:
        if len(above.successors) < 2 or self.dominators.cfg.has_more_predecessors(block, 1):
            return False
        return self.loops.innermost(above) is self.loops.innermost(block)

    def arm_around(self, arm: Block) -> Block:
        above = self.dominators.immediate(arm)
        return self.blocks[0] if above is None else self.arms[above.index]

    def find_moves(self) -> dict[Inst, Block]:
        """Users come before their operands."""
        for block in self.blocks:
            if block.has_phis:
                for phi in block.phis():
                    for value, source in edges_of(phi):
                        if value.block is not None:
                            self.note_use(value, source)
        moves: dict[Inst, Block] = {}
        for block in reversed(self.blocks):
            for inst in reversed(block.insts):
                if is_debug(inst):
                    self.descriptions.append(inst)
                elif inst.op != op.Phi:
                    self.visit(inst, block, moves)
        return moves

    def visit(self, inst: Inst, block: Block, moves: dict[Inst, Block]) -> None:
        wanted = inst.slot if inst.mark == self.used else _STAYS
        effects = PURE if wanted <= block.index and is_always_pure(inst.op) else self.context.effects(inst)
        place = self.place_for(block, self.blocks[wanted]) if wanted > block.index else block
        if place is not block and self.can_move(inst, effects, place):
            moves[inst] = place
        else:
            place = block
        if effects & (WRITES | SYNCHRONIZES) and not _is_private_store(inst):
            self.next_write = block.index
        is_exchanged = effects & (DERIVATIVE | CONVERGENT) != 0 or (wanted == _READ_BY_OTHERS and inst.op in FREE)
        for arg in inst.args:
            if arg.block is None:
                continue
            if is_exchanged:
                arg.mark, arg.slot = self.used, _READ_BY_OTHERS
            elif arg.mark != self.used or arg.slot > _STAYS:
                self.note_use(arg, place)

    def note_use(self, value: Inst, user: Block) -> None:
        arm = self.blocks[value.slot] if value.mark == self.used else self.arms[user.index]
        value.mark, value.slot = self.used, _STAYS
        home, steps = value.parent, 0
        while arm.index > home.index and home is not user and steps < _MAX_STEPS:
            if self.dominators.dominates(arm, user):
                value.slot = arm.index
                return
            arm, steps = self.arm_around(arm), steps + 1

    def place_for(self, home: Block, arm: Block) -> Block:
        """The innermost arm around this one that is in just the same loops as `home`, or else `home`."""
        for _ in range(_MAX_STEPS):
            if arm.index <= home.index:
                break
            if self.loops.innermost(arm) is self.loops.innermost(home):
                return arm
            arm = self.arm_around(arm)
        return home

    def can_move(self, inst: Inst, effects: int, place: Block) -> bool:
        if (inst.op in TEXEL_ACCESSES or inst.op == op.FunctionCall) and self.next_write < place.index:
            return False
        if self.context.contents.of(inst.type) & COOPERATIVE:
            return False  # All invocations must make it together.
        if inst.op == op.Load:
            return effects == READS and inst.pointer.type.storage_class == StorageClass.UniformConstant
        is_variable = inst.op == op.Variable or inst.op == op.UntypedVariableKHR
        return effects == PURE and not is_variable and self.context.floats.allowed(inst) != UNTOUCHABLE


def _is_private_store(inst: Inst) -> bool:
    return inst.op == op.Store and inst.pointer.type.storage_class not in BUFFER_CLASSES


def _groups(moves: dict[Inst, Block]) -> list[list[Inst]]:
    """Those that operands link move together or not at all."""
    linked: dict[Inst, list[Inst]] = {inst: [] for inst in moves}
    for inst in moves:
        for arg in inst.args:
            if arg in linked:
                linked[inst].append(arg)
                linked[arg].append(inst)
    groups: list[list[Inst]] = []
    for first in moves:
        group, pending = [], [first]
        while pending:
            inst = pending.pop()
            if inst in linked:
                group.append(inst)
                pending += linked.pop(inst)
        if group:
            groups.append(group)
    return groups


def _saving(group: list[Inst]) -> int:
    return sum([cost(inst) for inst in group])


def _worth_moving(work: FunctionWork, moves: dict[Inst, Block], groups: list[list[Inst]]) -> list[Inst]:
    """Up to the branch, a group's operands then hold registers in place of its results. In the order of the code."""
    last_use = _last_uses(work, moves, groups)
    variation = Variation(work.context, work.loops())
    chosen: set[Inst] = set()
    for group in groups:
        operands: dict[Inst, None] = {}
        for inst in group:
            for arg in inst.args:
                if arg not in moves and last_use.get(arg, 0) < moves[inst].index:
                    # Of a composite, a driver keeps only the parts that are used.
                    operands[inst if inst.op == op.CompositeExtract else arg] = None
        results = [inst for inst in group if inst in last_use]
        growth = _registers(variation, list(operands)) - _registers(variation, results)
        if growth * _SAVING_FOR_EACH_COMPONENT <= _saving(group):
            chosen.update(group)
    return [inst for inst in reversed(moves) if inst in chosen]


def _last_uses(work: FunctionWork, moves: dict[Inst, Block], groups: list[list[Inst]]) -> dict[Inst, int]:
    """For the groups' instructions and operands: the index of the last block in which what stays uses each."""
    wanted = work.module.fresh_mark()
    for group in groups:
        for inst in group:
            for value in [inst, *inst.args]:
                if value.block is not None:
                    value.mark = wanted
    found: dict[Inst, int] = {}
    for block in work.function.blocks:
        for inst in block.insts:
            for arg in inst.args:
                if arg.mark == wanted and inst not in moves and not is_debug(inst):
                    found[arg] = block.index
    return found


def _registers(variation: Variation, values: list[Inst]) -> int:
    """A value that the whole subgroup shares needs none of each invocation's."""
    held = [value for value in values if value.block is not None and not value.type.is_pointer]
    return sum([components(each.type) for each in held if variation.of(each, each.parent) & BY_INVOCATION])


def _carry_out(work: FunctionWork, moves: dict[Inst, Block], descriptions: list[Inst]) -> None:
    arriving: dict[Block, list[Inst]] = {}
    for inst, arm in moves.items():
        arriving.setdefault(arm, []).append(inst)
    leaving = dict.fromkeys([*moves, *[inst for inst in descriptions if not _can_stay(work, inst, moves)]])
    for block in dict.fromkeys([inst.parent for inst in leaving]):
        block.insts = [inst for inst in block.insts if inst not in leaving]
    for arm, insts in arriving.items():
        arm.insert_at_start(insts)
    if any(arg.op == op.SampledImage and arg.block is not inst.block for inst in moves for arg in inst.args):
        localize_sampled_images(work.function)


def _can_stay(work: FunctionWork, inst: Inst, moves: dict[Inst, Block]) -> bool:
    """A debug instruction is told that its value isn't there yet."""
    for position, arg in enumerate(inst.args):
        if arg in moves and not work.dominators().dominates(moves[arg], inst.parent):
            if debug_kind(inst) != debug.DebugValue or position != 1 or not work.context.is_plain_data(arg.type):
                return False
            inst.args[1] = work.module.constants.undef(arg.type)
    return True
