"""Compute an element where it is read, if a loop only fills a large local array from its counter.

    for (j = 0; j < 48; j++) a[j] = lights[j / 2].colour;
    x = a[i];                                                   →     x = lights[i / 2].colour;

A GPU keeps such an array in scratch memory. The loop has stored every element by then, and nothing else stores any, so
a read repeats just what one trip did. Dead code elimination takes the array away, and the loop if it does no more.
"""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY, root_of
from spirula._core.analysis.contents import COOPERATIVE
from spirula._core.analysis.float_modes import UNTOUCHABLE
from spirula._core.analysis.loops import Loop
from spirula._core.analysis.trip_counts import exit_test, in_order
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import value_from
from spirula._core.optimize.costs import MEMORY_COST, components, cost
from spirula._core.optimize.memory.copies import Accesses, find_accesses
from spirula._core.optimize.memory.interference import Timeline, may_write_shared_memory
from spirula._core.optimize.work import DONE, MORE_MEMORY, MORE_VALUES, FunctionWork
from spirula._core.rewrite.clone import copy_instructions
from spirula._core.rewrite.values import substitute
from spirula._core.semantics.effects import PURE, READS, TEXEL_ACCESSES
from spirula._core.semantics.unknown import may_be_volatile

_MIN_COMPONENTS: Final = 64  # A driver keeps a smaller array in registers.
_MAX_LENGTH: Final = 4096
_MAX_COST: Final = MEMORY_COST + 8  # of one element, which is about that of reading scratch memory
_MAX_STEPS: Final = 32
_MAX_READS: Final = 16
_MAX_ARRAYS: Final = 16  # in a function, since each takes a walk over its loop


def compute_elements_in_place(work: FunctionWork) -> int:
    context = work.context
    if not work.dynamic_chains or context.options.for_size or not context.is_structured:
        return DONE
    arrays = [variable for variable in work.function.variables() if _is_large_array(variable)][:_MAX_ARRAYS]
    if not arrays or context.regions.locals_can_escape:
        return DONE
    fillings = [
        _find_filling(work, array, accesses) for array, accesses in find_accesses(work.function, arrays).items()
    ]
    found = [filling for filling in fillings if filling is not None]
    timeline = Timeline(work) if found else None
    by_read = {read: each for each in found if timeline and each.can_repeat(timeline) for read in each.reads}
    for block in dict.fromkeys([read.parent for read in by_read]):
        _replace_reads(work, block, by_read)
    if not by_read:
        return DONE
    work.function.sweep()
    return MORE_VALUES | MORE_MEMORY


def _is_large_array(variable: Inst) -> bool:
    if variable.op != op.Variable or variable.data_type.op != op.TypeArray or may_be_volatile(variable):
        return False
    length, element = variable.data_type.part_count, variable.data_type.element
    return length <= _MAX_LENGTH and length * max(components(element), element.part_count) >= _MIN_COMPONENTS


@final
class _Filling:
    """`steps` compute the `value` that a trip stores, from the `counter` and from what stands before the loop."""

    def __init__(self, counter: Inst, steps: list[Inst], value: Inst, reads: list[Inst]) -> None:
        self.counter: Final = counter
        self.steps: Final = steps
        self.value: Final = value
        self.reads: Final = reads

    def can_repeat(self, timeline: Timeline) -> bool:
        return all(timeline.can_repeat(step, read) for step in self.steps if step.op == op.Load for read in self.reads)


def _find_filling(work: FunctionWork, array: Inst, accesses: Accesses) -> _Filling | None:
    reads = [read for read, _ in accesses.reads]
    store = accesses.only_store()
    if accesses.escapes or store is None or not 0 < len(reads) <= _MAX_READS:
        return None
    loop, pointer = work.loops().innermost(store.parent), store.pointer
    if loop is None or pointer.op not in ACCESS_CHAINS or pointer.base is not array or len(pointer.indices) != 1:
        return None
    counter = pointer.indices[0]
    if store.stored.type is not array.data_type.element or not _stores_each_element(work, loop, store, counter):
        return None
    if not all(_reads_one_element(read, counter) and _follows(work, loop, read) for read in reads):
        return None
    steps = _steps(work, loop, counter, store)
    return None if steps is None else _Filling(counter, steps, store.stored, reads)


def _stores_each_element(work: FunctionWork, loop: Loop, store: Inst, counter: Inst) -> bool:
    context = work.context
    test = exit_test(loop, context.values)
    if test is None or not test.is_counted or counter.op != op.Phi or counter.block is not loop.header:
        return False
    first, following = value_from(counter, loop.entries()[0]), value_from(counter, loop.latch)
    if not first.is_known_scalar or first.value != 0 or following.op != op.IAdd or counter not in following.args:
        return False
    if not any(arg.is_known_scalar and arg.value == 1 for arg in following.args) or len(loop.exits()) != 1:
        return False
    length = root_of(store.pointer).data_type.part_count
    dominators = work.dominators()
    if not dominators.dominates(store.parent, loop.latch) or length >> counter.type.width - 1:
        return False
    back_edges = length - 1 if dominators.dominates(store.parent, test.block) else length
    return test.count_trips(context.values, context.floats, length) == back_edges


def _reads_one_element(read: Inst, counter: Inst) -> bool:
    chain = read.pointer
    if chain.op not in ACCESS_CHAINS or chain.base.op != op.Variable or not chain.indices:
        return False
    part = chain.base.data_type.element
    for index in chain.indices[1:]:
        if not index.is_known_scalar or index.value >= part.part_count:
            return False
        part = part.part(index.value)
    return chain.indices[0].type.width == counter.type.width


def _follows(work: FunctionWork, loop: Loop, read: Inst) -> bool:
    """A value of a loop around both would differ between invocations after that loop, too."""
    is_after = work.dominators().dominates(loop.merge_block, read.parent)
    return is_after and (loop.parent is None or loop.parent.holds(read.parent))


def _steps(work: FunctionWork, loop: Loop, counter: Inst, store: Inst) -> list[Inst] | None:
    found: dict[Inst, None] = {}
    pending = [store.stored]
    while pending:
        inst = pending.pop()
        if inst in found or inst is counter or not loop.defines(inst):
            continue
        if len(found) == _MAX_STEPS or not _can_run_later(work, loop, inst):
            return None
        found[inst] = None
        pending += inst.args
    return in_order(found) if sum([cost(inst) for inst in found]) <= _MAX_COST else None


def _can_run_later(work: FunctionWork, loop: Loop, inst: Inst) -> bool:
    """And with another value of the counter in each invocation."""
    context = work.context
    if inst.op == op.Phi or inst.op == op.FunctionCall or context.floats.allowed(inst) == UNTOUCHABLE:
        return False
    if context.depends_on_place(inst) or inst.op in TEXEL_ACCESSES or context.contents.of(inst.type) & COOPERATIVE:
        return False
    if inst.op != op.Load or context.effects(inst) != READS:
        return context.effects(inst) == PURE
    region = context.regions.of(inst.pointer)
    if region is not context.regions.buffers:
        return region.kind == READ_ONLY
    return not may_write_shared_memory(context, loop)


def _replace_reads(work: FunctionWork, block: Block, by_read: dict[Inst, _Filling]) -> None:
    for inst in block.take():
        filling = by_read.get(inst)
        if filling is None:
            block.keep(inst)
            continue
        builder = Builder(work.module, block, inst.loc)
        index, path = inst.pointer.indices[0], [each.value for each in inst.pointer.indices[1:]]
        if index.type is not filling.counter.type:
            index = builder.emit(op.Bitcast, filling.counter.type, [index])
        copies = {filling.counter: index}
        block.extend(copy_instructions(filling.steps, copies))
        substitute(inst, builder.extract(copies.get(filling.value, filling.value), path))
