"""Remove what no effect depends on: instructions, parts of composites, stores to unread locals, whole constructs.

    %v = OpCompositeInsert %a %u 0
    %w = OpPhi %v ...                   →     %w = OpPhi %u ...
    %x = OpCompositeExtract %w 1              %x = OpCompositeExtract %w 1

Everything is dead until something live needs it. A selection or loop is live if anything in it is, and then so are
all the ways out of it. Debug instructions keep nothing alive: they are told that their value is gone.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import debug, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final, i32
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import debug_kind, is_debug
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.values.lanes import UNDEFINED_LANE
from spirula._core.optimize.work import DONE, MORE_VALUES, FunctionWork
from spirula._core.semantics.effects import ENDS, SYNCHRONIZES, VOLATILE, WRITES, is_always_pure
from spirula._core.semantics.values import has_uncounted_operand

_TRACKED_PARTS: Final = 28
ALL_PARTS: Final = (1 << (_TRACKED_PARTS + 1)) - 1
_EFFECTS: Final = 1 << _TRACKED_PARTS  # by itself: the instruction must run, but its result may be unused
OBSERVABLE: Final = WRITES | VOLATILE | SYNCHRONIZES | ENDS
# Any bits at all are harmless in a component of these.
_LANEWISE: Final = OpSet(op.FAdd, op.FSub, op.FMul, op.FDiv, op.FNegate, op.VectorTimesScalar)
_BY_PARTS: Final = _LANEWISE.plus(op.Phi, op.CompositeInsert, op.CompositeConstruct, op.VectorShuffle)
_CROSSING: Final = OpSet(op.FunctionCall, op.FunctionParameter)
_CONTROL: Final = OpSet(op.Branch, op.BranchConditional, op.Switch, op.SelectionMerge, op.LoopMerge, op.Unreachable)


def remove_dead_code(work: FunctionWork) -> int:
    """Operands that became undefined are something for value numbering to build on."""
    constructs = work.constructs() if work.context.is_structured else None
    return MORE_VALUES if _remove(work.context, work.function, constructs) else DONE


def remove_dead_instructions(context: Context, function: Function) -> None:
    """The same, but every branch stays. So the blocks may be in any order, and some of them unreachable."""
    _remove(context, function, None)


def _remove(context: Context, function: Function, constructs: Constructs | None) -> bool:
    liveness = Liveness(context, function, constructs, context.module.fresh_mark(), None)
    liveness.find_all_roots()
    liveness.drain()
    return liveness.sweep_all()


class Outside:
    """What lies beyond a function, for an analysis of the whole program. Without one, all of it is needed."""

    def holds_back(self, store: Inst) -> bool:
        """Whether a store to memory that isn't local may wait until it is known to be read."""
        return False

    def follow(self, inst: Inst, parts: int) -> bool:
        """Is told of each live instruction and parameter, and says whether it has taken care of the operands."""
        return False


@final
class Liveness:
    """A live instruction has `mark == live`, and in `slot` a bit for each of its parts that is needed."""

    def __init__(
        self, context: Context, function: Function, constructs: Constructs | None, live: i32, outside: Outside | None
    ) -> None:
        self.context: Final = context
        self.function: Final = function
        self.live: Final = live
        self.outside: Final = outside
        self.pending: Final[list[Inst]] = []
        self.stores: dict[Inst, list[Inst]] = {}  # by local variable
        self.constructs: Final = constructs
        self.branches: dict[Block, list[Inst]] = {}  # by header: those that must stay if the construct does
        self.has_more = False

    def find_all_roots(self) -> None:
        for block in self.function.blocks:
            self.find_roots(block)

    def drain(self) -> None:
        while self.pending:
            self.propagate(self.pending.pop())

    def sweep_all(self) -> bool:
        cut = False
        for block in self.function.blocks:
            cut = self.sweep(block) or cut
        if self.has_more:
            self.function.sweep()
        if cut:
            remove_unreachable(self.context, self.function)
        return self.has_more

    def find_roots(self, block: Block) -> None:
        for inst in block.insts:
            if is_always_pure(inst.op) or inst.op in _CONTROL:
                continue
            effects = self.context.effects(inst)
            if effects & OBSERVABLE == 0:
                continue
            is_plain_write = effects & OBSERVABLE == WRITES and (inst.op == op.Store or inst.op == op.CopyMemory)
            root = root_of(inst.pointer) if is_plain_write else inst
            if root.is_local_variable:
                self.stores.setdefault(root, []).append(inst)
            elif self.outside is None or not is_plain_write or not self.outside.holds_back(inst):
                self.need(inst, _EFFECTS)
        if self.constructs is None:
            self.need(block.terminator, ALL_PARTS)
            return
        nesting = self.constructs.around(block)
        header = nesting.header
        if header is None:
            if block.merge is None:
                self.need(block.terminator, ALL_PARTS)
        elif block.merge is None or _leaves(block, header):
            self.branches.setdefault(header, []).append(block.terminator)
        if nesting.breakable is not header:
            self.note_exit(block, nesting.breakable)
        if nesting.loop is not nesting.breakable:
            self.note_exit(block, nesting.loop)

    def note_exit(self, block: Block, header: Block | None) -> None:
        if header is not None and _leaves(block, header):
            self.branches.setdefault(header, []).append(block.terminator)

    def need(self, inst: Inst, parts: int) -> None:
        if inst.block is None or parts == 0:
            return
        if parts != ALL_PARTS and inst.op not in _BY_PARTS and (self.outside is None or inst.op not in _CROSSING):
            parts = ALL_PARTS
        if inst.mark != self.live:
            inst.mark, inst.slot = self.live, parts
            self.pending.append(inst)
        elif parts & ~inst.slot:
            inst.slot |= parts
            self.pending.append(inst)

    def propagate(self, inst: Inst) -> None:
        code, block = inst.op, inst.parent
        if code == op.Label:
            self.need_block(block)
            return
        is_followed = self.outside is not None and self.outside.follow(inst, _value_parts(inst.slot))
        if code == op.Function or code == op.FunctionParameter:
            return
        if block.label.mark != self.live:
            self.need(block.label, ALL_PARTS)
        if is_followed:
            return
        if code == op.CompositeExtract:
            self.need(inst.composite, _bit(inst.args[1].value))
        elif code == op.Phi:
            for arg in inst.args:
                if arg.op == op.Label:
                    self.need(arg.parent.terminator, ALL_PARTS)
                else:
                    self.need(arg, inst.slot)
        elif code in _BY_PARTS and self.has_numbered_parts(inst):
            self.propagate_parts(inst, inst.slot)
        else:
            for arg in inst.args:
                if arg.block is not None and arg.op != op.Label:
                    self.need(arg, ALL_PARTS)
            if code == op.Variable:
                for store in self.stores.get(inst, []):
                    self.need(store, ALL_PARTS)
            elif inst.type is NOTHING and inst is block.terminator and block.merge is not None:
                self.need(block.declaration, ALL_PARTS)
                for branch in self.branches.get(block, []):
                    self.need(branch, ALL_PARTS)

    def has_numbered_parts(self, inst: Inst) -> bool:
        is_plain = inst.type.part_count > 0 and self.context.is_plain_data(inst.type)
        return is_plain and (inst.type.op != op.TypeVector or not has_uncounted_operand(inst.args))

    def need_block(self, block: Block) -> None:
        if block.is_loop_header:
            self.need(block.terminator, ALL_PARTS)
        header = None if self.constructs is None else self.constructs.around(block).header
        if header is not None:
            self.need(header.terminator, ALL_PARTS)

    def propagate_parts(self, inst: Inst, parts: int) -> None:
        code = inst.op
        if code == op.CompositeInsert:
            bit = _bit(inst.args[2].value)
            overwrites = len(inst.args) == 3 and bit != ALL_PARTS
            self.need(inst.inserted, ALL_PARTS if parts & bit else 0)
            self.need(inst.composite, _within(parts & ~bit, inst.type) if overwrites else parts)
        elif code == op.VectorShuffle:
            left = inst.args[0].type.lanes
            for index in range(len(inst.args) - 2):
                lane = inst.args[2 + index].value
                if parts & _bit(index) and lane != UNDEFINED_LANE:
                    self.need(inst.args[0 if lane < left else 1], _bit(lane if lane < left else lane - left))
        elif code == op.CompositeConstruct:
            first = 0
            for arg in inst.args:
                if inst.type.op == op.TypeVector and arg.type.op == op.TypeVector:
                    is_tracked = first + arg.type.lanes <= _TRACKED_PARTS
                    self.need(arg, _within(parts >> first, arg.type) if is_tracked else ALL_PARTS)
                    first += arg.type.lanes
                else:
                    self.need(arg, ALL_PARTS if parts & _bit(first) else 0)
                    first += 1
        else:
            for arg in inst.args:
                self.need(arg, parts if arg.type is inst.type else ALL_PARTS)

    def sweep(self, block: Block) -> bool:
        """Whether the block was the header of a dead construct."""
        is_cut = block.merge is not None and block.terminator.mark != self.live
        insts, kept = block.insts, 0
        for inst in insts:
            if inst.mark == self.live:
                stays = inst.op not in _BY_PARTS or self.drop_dead_parts(inst)
            else:
                stays = inst.op in _CONTROL or (is_debug(inst) and self.keeps_debug(inst))
            if stays:
                insts[kept] = inst
                kept += 1
        while len(insts) > kept:
            insts.pop()
        if is_cut:
            block.jump_to(block.merge_block)
            block.drop_merge()
        return is_cut

    def is_gone(self, value: Inst) -> bool:
        block = value.block
        return block is not None and value.mark != self.live and block is not block.function.header

    def drop_dead_parts(self, inst: Inst) -> bool:
        """Stop using what only fed unneeded parts. False if that leaves nothing for the instruction to do."""
        args = inst.args
        for index in range(len(args)):
            if args[index].op != op.Label and self.is_gone(args[index]):
                args[index] = self.context.module.constants.undef(args[index].type)
                self.has_more = True
        if (
            inst.op == op.CompositeInsert
            and inst.slot & _bit(args[2].value) == 0
            and self.context.is_plain_data(inst.type)
        ):
            inst.replace_with(inst.composite)
            self.has_more = True
            return False
        return True

    def keeps_debug(self, inst: Inst) -> bool:
        kind = debug_kind(inst)
        if kind != debug.DebugDeclare and kind != debug.DebugValue:
            return True
        if any(self.is_gone(index) for index in inst.args[3:]):
            return False
        value = inst.args[1]
        has_parts = value.op in _BY_PARTS or value.op in _CROSSING
        is_partial = value.mark == self.live and has_parts and _within(~value.slot, value.type) != 0
        if not self.is_gone(value) and not is_partial:
            return True
        if kind == debug.DebugDeclare or value.type.is_pointer or not self.context.is_plain_data(value.type):
            return False
        inst.args[1] = self.context.module.constants.undef(value.type)
        return True


def _leaves(block: Block, header: Block) -> bool:
    for successor in block.successors:
        if successor is header.merge_block or (header.is_loop_header and successor is header.continue_block):
            return True
    return False


def _value_parts(parts: int) -> int:
    return parts if parts == ALL_PARTS else parts & ~_EFFECTS


def _bit(index: int) -> int:
    return 1 << index if index < _TRACKED_PARTS else ALL_PARTS


def _within(parts: int, of_type: Inst) -> int:
    count = of_type.part_count
    return parts & ((1 << count) - 1 if 0 < count <= _TRACKED_PARTS else ALL_PARTS)
