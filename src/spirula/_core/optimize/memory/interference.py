"""Whether memory still holds, at one instruction, what it held at an earlier one that dominates it.

Blocks are in structural order. So whatever can run between the two stands between them, or in a loop around the later
one that the earlier one is outside of.
"""

from __future__ import annotations

from spirula._core.analysis.alias import INVOCATION, LOCAL, READ_ONLY, UNTRACKED, Region, are_disjoint
from spirula._core.analysis.descriptors import agreed_indices
from spirula._core.analysis.loops import Loop
from spirula._core.grammar import Dim, StorageClass, op
from spirula._core.grammar.opset import ENDS_INVOCATION, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.work import FunctionWork
from spirula._core.semantics.effects import READS, SYNCHRONIZES, UNKNOWN, WRITES, is_always_pure
from spirula._core.semantics.storage import BUFFER_CLASSES

_STEPS_PER_INSTRUCTION: Final = 32  # keeps the searches linear; past it, memory is taken to have changed
# The effects table makes barriers of these, for the sake of outputs.
_STAGE_CONTROLS: Final = OpSet(
    *[op.SetMeshOutputsEXT, op.EmitVertex, op.EndPrimitive, op.EmitStreamVertex, op.EndStreamPrimitive],
    *[op.DemoteToHelperInvocation, *ENDS_INVOCATION.opcodes],
)
_MAYBE_BUFFER: Final[list[int]] = [*BUFFER_CLASSES, StorageClass.Image]


@final
class Timeline:
    """It describes the function as it was when this was made. The pass needs LOOPS and UNIFORMITY."""

    def __init__(self, work: FunctionWork) -> None:
        self.work: Final = work
        self.context: Final = work.context
        self.times: Final[dict[Inst, int]] = {}
        self.writes: Final[list[Inst]] = []
        self.checked: Final[dict[Inst, int]] = {}  # by load: how far `writes` are known to leave its memory alone
        for block in work.function.blocks:
            self.times[block.label] = len(self.times)
            for inst in block.insts:
                self.times[inst] = len(self.times)
                if inst.op == op.Load:
                    self.checked[inst] = len(self.writes)
                if not is_always_pure(inst.op) and self.context.effects(inst) & (WRITES | SYNCHRONIZES):
                    self.writes.append(inst)
        self.steps_left = _STEPS_PER_INSTRUCTION * len(self.times)

    def horizon(self, earlier: Inst, later: Inst) -> int:
        """The time before which stands all that can run between the two."""
        if not self.context.is_structured:
            return self.times[later] if earlier.block is later.block else len(self.times)
        time = self.times[later]
        loop = self.work.loops().innermost(later.parent)
        while loop is not None and not loop.holds(earlier.parent):
            time, loop = self.times[loop.merge_block.label], loop.parent
        return time

    def can_repeat(self, load: Inst, later: Inst) -> bool:
        """Whether the load would be allowed just before the later instruction, and would give the same there."""
        return (
            self.context.effects(load) == READS
            and self._keeps_agreement(load, later)
            and self._is_unchanged(load, later)
        )

    def _keeps_agreement(self, load: Inst, later: Inst) -> bool:
        """Invocations that agreed on a descriptor in one trip of a loop may be among others after it."""
        indices = agreed_indices(load.pointer)
        if not indices or not self.work.loops().leaves_loop(load.parent, later.parent):
            return True
        return all(self.work.uniformity().is_uniform(index, later.parent) for index in indices)

    def _is_unchanged(self, load: Inst, later: Inst) -> bool:
        kind = self.context.regions.of(load.pointer).kind
        if kind == READ_ONLY or kind == UNTRACKED:
            return kind == READ_ONLY
        if not self.context.is_structured and load.block is not later.block:
            return False
        horizon, index = self.horizon(load, later), self.checked[load]
        while index < len(self.writes) and self.times[self.writes[index]] < horizon:
            self.steps_left -= 1
            if self.steps_left < 0 or may_change(self.context, self.writes[index], load.pointer):
                return False
            index = self.checked[load] = index + 1
        return True


def may_change(context: Context, inst: Inst, pointer: Inst) -> bool:
    """For an instruction that writes or synchronizes, and a pointer into a region that is tracked."""
    regions = context.regions
    region = regions.of(pointer)
    is_store = inst.op == op.Store or inst.op == op.CopyMemory
    for target in inst.args[:1] if is_store else inst.args:
        if target.type.is_pointer and _may_overlap(target, regions.of(target), pointer, region):
            return True
    if region.kind == LOCAL:
        return False
    if inst.op == op.ImageWrite and region is regions.buffers and _is_texel_buffer(inst.args[0]):
        return True
    if inst.op != op.FunctionCall and not context.effects(inst) & SYNCHRONIZES:
        return False
    return region is not regions.buffers or (inst.op not in _STAGE_CONTROLS and _module_writes_buffers(context))


def may_write_shared_memory(context: Context, loop: Loop) -> bool:
    """Or let another invocation's writes be seen."""
    return any(_may_write_shared(context, inst) for block in loop.blocks() for inst in block.insts)


def _may_write_shared(context: Context, inst: Inst) -> bool:
    effects = context.effects(inst)
    if inst.op == op.Store and effects == WRITES:
        return context.regions.of(inst.pointer).kind not in (LOCAL, INVOCATION)
    return effects & (WRITES | SYNCHRONIZES) != 0


def _may_overlap(target: Inst, target_region: Region, pointer: Inst, region: Region) -> bool:
    if target_region.kind == UNTRACKED:
        return region.kind != LOCAL
    return target_region is region and not are_disjoint(target, pointer)


def _is_texel_buffer(image: Inst) -> bool:
    return image.type.args[1].value == Dim.Buffer


def _module_writes_buffers(context: Context) -> bool:
    """If it doesn't, neither a callee nor another invocation can have changed one."""
    if context.writes_buffers is None:
        functions = context.module.functions
        context.writes_buffers = context.regions.is_library or any(_writes_buffers(context, each) for each in functions)
    return context.writes_buffers


def _writes_buffers(context: Context, function: Function) -> bool:
    for block in function.blocks:
        for inst in block.insts:
            if inst.op == op.FunctionCall:
                if inst.callee.inst.linkage >= 0:
                    return True
            elif not is_always_pure(inst.op) and _may_write_buffer(context, inst):
                return True
    return False


def _may_write_buffer(context: Context, inst: Inst) -> bool:
    effects = context.effects(inst)
    if not effects & (WRITES | SYNCHRONIZES) or inst.op in _STAGE_CONTROLS:
        return False
    if inst.op == op.ImageWrite:
        return _is_texel_buffer(inst.args[0])
    if effects == UNKNOWN:
        return True
    return any(arg.type.is_pointer and arg.type.storage_class in _MAYBE_BUFFER for arg in inst.args)
