"""Compute before a loop what is the same on every trip.

    for (j = 0; j < n; j++)                      if (0 < n) t = sqrt(a[i]);
        r = r * r + sqrt(a[i]);          →       for (j = 0; j < n; j++) r = r * r + t;

Arithmetic that can't fail may move from any block that every trip runs, and from the arms of an `if` there. A load or
a fetch may be out of bounds or unbound where the source doesn't make it, so it moves only if the first trip is sure to
reach it, if need be under a copy of the loop's own test. Just the same invocations then run it, so they still agree on
a descriptor's index.

Each result holds registers throughout the loop, so only the few that save the most are moved.
"""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY, SHARED
from spirula._core.analysis.contents import ADDRESS, COOPERATIVE, LOGICAL, STORAGE_ONLY
from spirula._core.analysis.float_modes import UNTOUCHABLE
from spirula._core.analysis.loops import Loop
from spirula._core.analysis.trip_counts import UNKNOWN_TRIPS, exit_test, in_order
from spirula._core.analysis.uses import Uses
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import rename_sources, value_from
from spirula._core.optimize.costs import MEMORY_COST, can_speculate, components, cost
from spirula._core.optimize.memory.interference import may_write_shared_memory
from spirula._core.optimize.work import DONE, MORE_VALUES, FunctionWork
from spirula._core.rewrite.clone import copy_instructions
from spirula._core.rewrite.edges import give_preheaders
from spirula._core.rewrite.values import keep_precision, substitute
from spirula._core.semantics.effects import ENDS, PURE, READS, SYNCHRONIZES, is_always_pure

_MAX_HELD_COMPONENTS: Final = 12
_DRIVERS_UNROLL: Final = 32  # trips, after which nothing is left to hoist
_MAX_STEPS: Final = 64  # instructions, for one result or one test

# How sure it is that an invocation which enters the loop runs an instruction.
_SURE: Final = 0
_PAST_THE_TEST: Final = 1
_UNSURE: Final = 2


def hoist_invariants(work: FunctionWork) -> int:
    """One level at a time: the next round takes a value out of the loop around."""
    context, function = work.context, work.function
    if context.options.for_size or not context.is_structured or not any(b.is_loop_header for b in function.blocks):
        return DONE
    plans = [plan for plan in [_Plan(work, loop) for loop in work.loops().loops] if plan.is_promising()]
    if plans:
        uses = _uses_of_invariants(work, plans)
        plans = [plan for plan in plans if plan.choose(uses)]
    if not plans:
        return DONE
    preheaders = give_preheaders(work.module, function, [plan.loop for plan in plans])
    added = {preheader: plan.carry_out(preheader) for plan, preheader in zip(plans, preheaders, strict=True)}
    function.set_blocks([block for old in function.blocks for block in [old, *added.get(old, [])]])
    function.sweep()
    return MORE_VALUES


def _uses_of_invariants(work: FunctionWork, plans: list[_Plan]) -> Uses:
    """And of the sums of one and a constant."""
    wanted = work.module.fresh_mark()
    for plan in plans:
        for inst in plan.invariant:
            inst.mark = wanted
    direct = Uses([work.function], wanted)
    sums = [user for plan in plans for inst in plan.invariant for user in direct.of(inst) if _adds_constant(user)]
    for inst in sums:
        inst.mark = wanted
    return Uses([work.function], wanted) if sums else direct


@final
class _Plan:
    def __init__(self, work: FunctionWork, loop: Loop) -> None:
        self.work: Final = work
        self.context: Final = work.context
        self.loop: Final = loop
        self.invariant: Final[dict[Inst, bool]] = {}  # in order; True if it may only run past the test
        self.test: Block | None = None  # the first way out
        self.test_steps: list[Inst] = []
        self.chosen: Final[list[Inst]] = []
        self.steps: Final[set[Inst]] = set()  # all that the chosen ones are computed from
        self.arms: Final[set[Block]] = set()  # which only some trips run
        self.writes_buffers: bool | None = None

    # What can move

    def find_invariants(self) -> None:
        """Follows the spine, the blocks that are in the loop and in no construct inside it."""
        loop, block, sureness = self.loop, self.loop.header, _SURE
        while True:
            for inst in block.insts:
                if not is_always_pure(inst.op) and self.context.effects(inst) & (ENDS | SYNCHRONIZES):
                    sureness = _UNSURE
                elif self.has_invariant_operands(inst):
                    self.consider(inst, sureness)
            onward = [successor for successor in block.successors if successor is not loop.merge_block]
            if block.merge is not None and block is not loop.header:
                onward, sureness = [block.merge_block], _UNSURE
                self.look_into_arms(block)
            elif len(block.successors) > 1:
                sureness = _PAST_THE_TEST if sureness == _SURE and self.can_repeat_test(block) else _UNSURE
            if len(onward) != 1 or onward[0].index <= block.index:
                return
            block = onward[0]

    def look_into_arms(self, header: Block) -> None:
        """At the start of each, unless it leaves the loop and so runs only once."""
        for arm in header.successors if header.is_if_header else ():
            is_inside = header.index < arm.index < header.merge_block.index and not arm.is_loop_header
            if is_inside and arm.successors and self.loop.merge_block not in arm.successors:
                self.arms.add(arm)
                for inst in arm.insts:
                    if self.has_invariant_operands(inst):
                        self.consider(inst, _UNSURE)

    def has_invariant_operands(self, inst: Inst) -> bool:
        for arg in inst.args:
            if arg.op == op.Label or (arg.op != op.Function and self.loop.defines(arg) and arg not in self.invariant):
                return False
        return True

    def consider(self, inst: Inst, sureness: int) -> None:
        if is_debug(inst) or inst.op == op.FunctionCall or self.context.floats.allowed(inst) == UNTOUCHABLE:
            return
        is_harmless = can_speculate(self.context, inst)
        if (is_harmless or sureness != _UNSURE) and self.gives_the_same(inst):
            needs_test = not is_harmless and sureness == _PAST_THE_TEST
            self.invariant[inst] = needs_test or any(self.invariant.get(arg, False) for arg in inst.args)

    def gives_the_same(self, inst: Inst) -> bool:
        effects = self.context.effects(inst)
        if inst.op != op.Load or effects != READS:
            return effects == PURE
        kind = self.context.regions.of(inst.pointer).kind
        return kind == READ_ONLY or (kind == SHARED and len(inst.args) <= 3 and not self.may_change_shared_memory())

    def may_change_shared_memory(self) -> bool:
        if self.writes_buffers is None:
            self.writes_buffers = may_write_shared_memory(self.context, self.loop)
        return self.writes_buffers

    def can_repeat_test(self, block: Block) -> bool:
        """Whether the block's branch leaves the loop, on a condition that can be worked out before it."""
        loop, branch = self.loop, block.terminator
        if branch.op != op.BranchConditional or loop.merge_block not in block.successors:
            return False
        found: dict[Inst, None] = {}
        pending = [branch.condition]
        while pending:
            inst = pending.pop()
            if inst in found or not loop.defines(inst) or (inst.op == op.Phi and inst.block is loop.header):
                continue
            is_pure = inst.op != op.Load and can_speculate(self.context, inst)
            if len(found) == _MAX_STEPS or not (is_pure or inst in self.invariant):
                return False
            found[inst] = None
            pending += inst.args
        self.test = block
        self.test_steps = in_order(found)
        return True

    # What is worth moving

    def is_promising(self) -> bool:
        self.find_invariants()
        saving = sum([cost(inst) for inst in self.invariant])
        return saving > 0 and not self.will_be_unrolled()

    def choose(self, uses: Uses) -> bool:
        results = [
            each for each in self.invariant if self.fits_registers(each) and self.is_used_by_the_rest(each, uses)
        ]
        steps = {result: self.steps_of(result) for result in results}
        savings = {result: sum([cost(step) for step in steps[result]]) for result in results}
        held = self.context.hoisted.get(self.loop.header.label, 0)
        for result in sorted(results, key=lambda each: -savings[each] // components(each.type)):
            size = components(result.type)
            least = (MEMORY_COST if self.invariant[result] else size) * (2 if result.parent in self.arms else 1)
            if savings[result] >= least and held + size <= _MAX_HELD_COMPONENTS:
                held += size
                self.chosen.append(result)
                self.steps.update(steps[result])
        self.context.hoisted[self.loop.header.label] = held
        return len(self.chosen) > 0

    def will_be_unrolled(self) -> bool:
        context = self.context
        test = exit_test(self.loop, context.values)
        return test is not None and test.count_trips(context.values, context.floats, _DRIVERS_UNROLL) != UNKNOWN_TRIPS

    def fits_registers(self, inst: Inst) -> bool:
        contents = self.context.contents.of(inst.type)
        return inst.type.scalar.is_scalar and not contents & (LOGICAL | STORAGE_ONLY | COOPERATIVE | ADDRESS)

    def is_used_by_the_rest(self, inst: Inst, uses: Uses) -> bool:
        """Adding a constant stays in the loop: it is free in an address, and lets a driver merge the loads."""
        users = [] if _adds_constant(inst) else uses.of(inst)
        users = users + [each for user in users if _adds_constant(user) for each in uses.of(user)]
        return any(user not in self.invariant and not is_debug(user) for user in users)

    def steps_of(self, result: Inst) -> list[Inst]:
        """Empty if they are too many."""
        found, pending = {result: None}, [result]
        while pending and len(found) <= _MAX_STEPS:
            for arg in pending.pop().args:
                if arg in self.invariant and arg not in found:
                    found[arg] = None
                    pending.append(arg)
        return [] if pending else list(found)

    # Moving

    def carry_out(self, preheader: Block) -> list[Block]:
        """The steps are copied, since the loop may need some of them too. Returns the new blocks."""
        steps = [inst for inst in self.invariant if inst in self.steps]
        guarded = [result for result in self.chosen if self.invariant[result]]
        copies: dict[Inst, Inst] = {}
        preheader.insert_at_end(copy_instructions([inst for inst in steps if not self.invariant[inst]], copies))
        added = self.run_past_the_test(preheader, guarded, copies) if guarded else []
        for result in self.chosen:
            substitute(result, copies[result])
        return added

    def run_past_the_test(self, preheader: Block, results: list[Inst], copies: dict[Inst, Inst]) -> list[Block]:
        assert self.test is not None
        module, header, branch = self.work.module, self.loop.header, self.test.terminator
        at_entry = {phi: value_from(phi, preheader) for phi in header.phis()}
        builder = Builder(module, preheader, preheader.take_terminator().loc)
        preheader.extend(copy_instructions(self.test_steps, at_entry))
        guarded, joined = header.function.new_block(), header.function.new_block()
        leaves_if_true = branch.true_target is self.loop.merge_block
        builder.selection_merge(joined)
        condition = at_entry.get(branch.condition, branch.condition)
        builder.branch_if(condition, joined if leaves_if_true else guarded, guarded if leaves_if_true else joined)
        steps = [inst for inst in self.invariant if inst in self.steps]
        # An OpSampledImage must stand in the block that uses it.
        guarded.extend(
            copy_instructions([inst for inst in steps if self.invariant[inst] or inst.op == op.SampledImage], copies)
        )
        builder.block = guarded
        builder.branch(joined)
        builder.block = joined
        for result in results:
            unused = module.constants.undef(result.type)
            copies[result] = builder.emit(op.Phi, result.type, [copies[result], guarded.label, unused, preheader.label])
            keep_precision(result, copies[result])
        builder.branch(header)
        rename_sources(header, {preheader: joined})
        return [guarded, joined]


def _adds_constant(inst: Inst) -> bool:
    return inst.op == op.IAdd and inst.args[1].is_known_scalar
