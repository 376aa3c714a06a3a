"""Compute each value once, simplifying it as it is met.

    %a = OpIAdd %x %y
    %b = OpIAdd %y %x           →     %a = OpIAdd %x %y
    %c = OpISub %a %b                 (uses of %c become uses of the constant 0)

A value is reused only where it dominates. Blocks that a constant branch cuts off are skipped and their phi operands
ignored, so constants cascade in one sweep; branch folding must then follow, to remove those edges.
"""

from __future__ import annotations

from spirula._core.analysis.alias import INVOCATION, LOCAL, READ_ONLY, UNTRACKED, Region, has_constant_path
from spirula._core.analysis.cfg import Dominators
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OFFSET_CHAINS
from spirula._core.hints import Final, final, i64
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.phis import edges_of, set_values, value_from
from spirula._core.optimize.control.dead_branches import taken_target
from spirula._core.optimize.memory.dead_stores import ends_a_lifetime
from spirula._core.optimize.memory.forwarding import KnownMemory
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.values import aggregates, lanes
from spirula._core.optimize.values.algebra import Matcher, fold
from spirula._core.optimize.values.value_table import ValueTable
from spirula._core.optimize.work import DONE, MORE_MEMORY, MORE_VALUES, FunctionWork
from spirula._core.rewrite.repair import localize_sampled_images
from spirula._core.rewrite.values import keep_precision, mark_non_uniform, substitute
from spirula._core.semantics.effects import DERIVATIVE, PURE, READS, WRITES

_MAX_REWRITES: Final = 8


def number_values(work: FunctionWork) -> int:
    """If a loop's phi went, its uses are worth another look. So is a variable whose index has become constant."""
    left = MORE_VALUES if _Numbering(work).run() else DONE
    is_freed = any(has_constant_path(chain) for chain in work.dynamic_chains if chain.op in ACCESS_CHAINS)
    return left | MORE_MEMORY if is_freed else left


@final
class _Numbering:
    def __init__(self, work: FunctionWork) -> None:
        context, function, dominators = work.context, work.function, work.dominators()
        may_reshape = work.may_reshape() and "dead-branches" not in context.options.disabled
        self.may_prune = may_reshape and (context.is_structured or _is_reducible(dominators))
        self.work: Final = work
        self.context: Final = context
        self.function: Final = function
        self.dominators: Final = dominators
        self.loops: Final = work.loops()
        self.table: Final = ValueTable(context.module.fresh_mark(), function.instruction_count())
        self.matcher: Final = Matcher(context)
        self.memory: Final = KnownMemory(context, dominators, self.loops)
        self.block = function.entry
        self.runs = [False] * len(function.blocks)
        self.only_target: dict[Block, Block] = {}
        self.true_in: dict[Inst, Block] = {}  # conditions, and a block under which they are known
        self.false_in: dict[Inst, Block] = {}
        self.opposites: dict[Inst, Inst] = {}  # by what an OpLogicalNot became: its operand
        self.selecting: set[Inst] = set()  # the conditions of selects
        self.tests_selector = False  # some branch has one of those
        self.moved_sampled_image = False
        self.has_more = False

    def run(self) -> bool:
        self.runs[0] = True
        loop_phis: list[Inst] = []
        skipped_any = False
        for block in self.function.blocks:
            skipped_any = skipped_any or not self.runs[block.index]
            if self.runs[block.index]:
                self.block = block
                self.memory.enter(block)
                self.visit_all(block.take(), loop_phis)
                self.follow_edges(block)
        for phi in loop_phis:
            phi.resolve_args()
            if self.tests_selector:
                self.use_selected_values(phi)
            value = self.only_incoming(phi)
            if value is not None:
                substitute(phi, value)
                self.has_more = True
        # Only a back edge, or a block that was skipped, can still name what was replaced.
        if self.has_more or skipped_any or not self.context.is_structured:
            self.function.sweep()
        if self.moved_sampled_image:
            localize_sampled_images(self.function)
        return self.has_more

    def visit_all(self, insts: list[Inst], loop_phis: list[Inst]) -> None:
        block = self.block
        for inst in insts:
            inst.resolve_args()
            if self.tests_selector:
                self.use_selected_values(inst)
            value = self.visit(inst)
            if value is inst:
                block.keep(inst)
                if inst.op == op.Phi and block.is_loop_header:
                    loop_phis.append(inst)
            elif value is not NOTHING:
                substitute(inst, value)
                self.moved_sampled_image = self.moved_sampled_image or value.op == op.SampledImage

    def visit(self, inst: Inst) -> Inst:
        """The value to use for `inst`: itself if it stays, or NOTHING if it goes and has no uses."""
        code = inst.op
        effects = self.context.effects(inst)
        if effects == PURE or effects == DERIVATIVE:
            if code == op.Variable or code == op.UntypedVariableKHR or is_debug(inst):
                return inst
            if code == op.LogicalNot:
                return self.visit_negation(inst)
            return self.visit_phi(inst) if code == op.Phi else self.visit_pure(inst)
        if code == op.Load and effects == READS:
            return self.visit_load(inst)
        if code == op.Store and effects == WRITES:
            return self.visit_store(inst)
        if code == op.BranchConditional:
            self.simplify_branch(inst)
        self.memory.note_effects(inst, effects)
        return inst

    def emit(self, opcode: int, result_type: Inst, args: list[Inst], like: Inst) -> Inst:
        """A pure value, simplified and numbered like any other, and added before `like` if it is new."""
        inst = Inst(opcode, result_type, args)
        inst.block, inst.loc = self.block, like.loc
        keep_precision(like, inst)
        value = self.visit(inst)
        if value is inst:
            self.block.keep(inst)
        return value

    # Pure values

    def visit_pure(self, inst: Inst) -> Inst:
        for _ in range(_MAX_REWRITES):
            simpler = self.simplify(inst)
            if simpler is None:
                break
            if simpler is not inst:
                return simpler
        return self.number(inst)

    def visit_negation(self, negation: Inst) -> Inst:
        operand = negation.args[0]
        value = self.visit_pure(negation)
        self.opposites[value] = operand
        return value

    def number(self, inst: Inst) -> Inst:
        earlier = self.table.exchange(inst)
        if earlier is inst or earlier.block is self.block:
            return earlier
        if self.can_reuse_across_blocks(earlier):
            return earlier
        self.table.supersede(inst)
        return inst

    def can_reuse_across_blocks(self, earlier: Inst) -> bool:
        if earlier.op == op.Phi:
            return False
        # Invocations may have left a loop on different trips, so a derivative or a descriptor is no good after it.
        if self.loops.leaves_loop(earlier.parent, self.block) and self.context.depends_on_place(earlier):
            return False
        return self.dominators.dominates(earlier.parent, self.block) and not self.may_have_lacked_neighbours(earlier)

    def may_have_lacked_neighbours(self, earlier: Inst) -> bool:
        """A quad may reach a block in parts, as a case that another falls into, and only meet at the merge block."""
        if not self.context.is_structured or self.context.effects(earlier) != DERIVATIVE:
            return False
        header = self.work.constructs().around(earlier.parent).header
        return header is not None and header.merge_block.index <= self.block.index

    def simplify(self, inst: Inst) -> Inst | None:
        context, code = self.context, inst.op
        if code == op.CompositeExtract:
            return aggregates.simplify_extract(context, inst)
        if code in ACCESS_CHAINS:
            return _simplify_chain(inst)
        if code == op.CompositeConstruct or code == op.CompositeInsert or code == op.VectorShuffle:
            if inst.type.op == op.TypeVector:
                return lanes.simplify_vector(context, inst)
            if code == op.CompositeConstruct:
                return aggregates.simplify_construct(context, inst)
            return aggregates.simplify_insert(context, inst) if code == op.CompositeInsert else None
        if code == op.VectorExtractDynamic or code == op.VectorInsertDynamic:
            return lanes.simplify_dynamic_index(context, inst)
        if code == op.Undef:
            return context.module.constants.undef(inst.type)
        if code == op.Nop:
            return NOTHING
        if code == op.CopyObject or code == op.CopyLogical or code == op.Bitcast:
            return aggregates.simplify_copy(inst) or fold(context, inst)
        if code == op.Image and inst.args[0].op == op.SampledImage and inst.args[0].args[0].type is inst.type:
            return inst.args[0].args[0]
        if code == op.Select:
            inst.args[0] = self.known_condition(inst.condition)
            self.selecting.add(inst.condition)
            simpler = _simplify_select(inst)
            if simpler is not None:
                return simpler
        return fold(context, inst) or self.matcher.rewrite(inst)

    def visit_phi(self, phi: Inst) -> Inst:
        return self.only_incoming(phi) or self.number(phi)

    def only_incoming(self, phi: Inst) -> Inst | None:
        block = phi.parent
        only = NOTHING
        has_undefined = False
        for position in range(0, i64(len(phi.args)), 2):
            value, source = phi.args[position], phi.args[position + 1].parent
            if value is phi or (source.index < block.index and not self.is_taken(source, block)):
                continue
            if value.op == op.Undef:
                has_undefined = True
            elif only is NOTHING or only is value:
                only = value
            else:
                return None
        if only is NOTHING:
            return self.context.module.constants.undef(phi.type) if has_undefined else None
        home = only.block
        if has_undefined and home is not None and home is not self.function.header:
            if home is block or not self.dominators.dominates(home, block):
                return None
        return only

    # Control flow

    def is_taken(self, source: Block, target: Block) -> bool:
        return self.runs[source.index] and (not self.only_target or self.only_target.get(source, target) is target)

    def known_condition(self, condition: Inst) -> Inst:
        if self.is_under(self.true_in.get(condition), self.block):
            return self.context.module.constants.true()
        return (
            self.context.module.constants.false()
            if self.is_under(self.false_in.get(condition), self.block)
            else condition
        )

    def is_under(self, block: Block | None, place: Block) -> bool:
        return block is not None and self.dominators.dominates(block, place)

    def use_selected_values(self, inst: Inst) -> None:
        """Under a branch on its condition, a select is one of its operands."""
        args = inst.args
        for position in range(i64(len(args))):
            if args[position].op != op.Select:
                continue
            arg = args[position]
            if arg.block is not None and not arg.has_decoration(Decoration.NonUniform):
                place = args[position + 1].parent if inst.op == op.Phi else self.block
                if self.is_under(self.true_in.get(arg.condition), place):
                    args[position] = arg.if_true
                elif self.is_under(self.false_in.get(arg.condition), place):
                    args[position] = arg.if_false

    def simplify_branch(self, branch: Inst) -> None:
        condition = branch.condition
        if condition.op == op.LogicalNot:
            self.block.branch_on_opposite(condition.args[0])
        elif condition in self.opposites and _takes(branch.false_target, self.opposites[condition], self.block):
            self.branch_on_operand(branch.false_target.insts[0], self.opposites[condition])
        branch.args[0] = self.known_condition(branch.condition)

    def branch_on_operand(self, phi: Inst, operand: Inst) -> None:
        """glslang writes `a || b` as `if (!a) b`, with `a` for the other way. A driver would compute both of those."""
        self.block.branch_on_opposite(operand)
        true = self.context.module.constants.true()
        set_values(phi, [true if source is self.block else value for value, source in edges_of(phi)])

    def follow_edges(self, block: Block) -> None:
        cfg = self.dominators.cfg
        only = taken_target(block, cfg) if self.may_prune else None
        if only is not None:
            self.only_target[block] = only
            self.runs[only.index] = True
            return
        branch = block.terminator
        for successor in block.successors:
            self.runs[successor.index] = True
        if branch.op == op.BranchConditional and branch.true_target is not branch.false_target:
            self.tests_selector = self.tests_selector or branch.condition in self.selecting
            if not cfg.has_more_predecessors(branch.true_target, 1):
                self.true_in[branch.condition] = branch.true_target
            if not cfg.has_more_predecessors(branch.false_target, 1):
                self.false_in[branch.condition] = branch.false_target

    # Memory

    def visit_load(self, load: Inst) -> Inst:
        pointer = load.pointer
        region = self.context.regions.of(pointer)
        if region.kind == UNTRACKED or not is_plain_access(load) or load.type is not pointer.type.pointee:
            return load
        part = self.part_of_known_whole(load, region)
        if part is not None:
            return part
        if region.kind == READ_ONLY:
            return self.number(load)
        known = self.memory.value_at(pointer, region, self.block)
        if known is not None:
            return known
        self.memory.remember(pointer, region, load, self.block)
        return load

    def part_of_known_whole(self, load: Inst, region: Region) -> Inst | None:
        chain = load.pointer
        if chain.op not in ACCESS_CHAINS or not has_constant_path(chain):
            return None
        base = chain.base
        if not self.context.is_plain_data(base.type.pointee):
            return None
        if region.kind != READ_ONLY:
            whole = self.memory.value_at(base, region, self.block)
        elif base.op == op.Variable and base.data_type.op == op.TypeVector and _is_at_most_relaxed(load):
            # Reading all of an input vector costs no more than a chain, and serves its other components too.
            whole = self.emit(op.Load, base.data_type, [base], load)
        else:
            whole = None
        if whole is None:
            return None
        path = [literal(index.value) for index in chain.indices]
        return self.emit(op.CompositeExtract, load.type, [whole] + path, load)

    def visit_store(self, store: Inst) -> Inst:
        pointer, value = store.pointer, store.stored
        region = self.context.regions.of(pointer)
        is_plain = is_plain_access(store) and value.type is pointer.type.pointee
        if is_plain and (region.kind == LOCAL or region.kind == INVOCATION):
            if self.memory.value_at(pointer, region, self.block) is value:
                return NOTHING
            if value.op == op.Undef and region.kind == LOCAL and not ends_a_lifetime(store):
                return NOTHING
        self.memory.note_write(pointer)
        # A conversion with its own rounding mode may only be stored.
        if is_plain and not value.has_decoration(Decoration.FPRoundingMode):
            self.memory.remember(pointer, region, value, self.block)
        return store


def _takes(join: Block, value: Inst, source: Block) -> bool:
    """Whether the block's first phi takes the value on one of two ways from `source`."""
    return join.has_phis and len(source.successors) == 2 and value_from(join.insts[0], source).resolved() is value


def _is_at_most_relaxed(inst: Inst) -> bool:
    return len(inst.annotations) == inst.has_decoration(Decoration.RelaxedPrecision)


def _is_reducible(dominators: Dominators) -> bool:
    """If a loop has a second way in, a block that no earlier one leads to may still run."""
    for block in dominators.cfg.blocks:
        for source in dominators.cfg.predecessors(block):
            if source.index > block.index and not dominators.dominates(block, source):
                return False
    return True


def _simplify_chain(chain: Inst) -> Inst | None:
    base = chain.base
    if len(chain.args) == 1 and base.type is chain.type:
        return base
    if base.op not in ACCESS_CHAINS and base.op not in OFFSET_CHAINS:
        return None
    if base.has_decoration(Decoration.NonUniform):
        mark_non_uniform(chain)
    in_bounds = chain.op == op.InBoundsAccessChain
    chain.op = base.op if in_bounds else op.AccessChain if base.op in ACCESS_CHAINS else op.PtrAccessChain
    chain.args = base.args + chain.indices
    return chain


def _simplify_select(select: Inst) -> Inst | None:
    if_true, if_false = select.if_true, select.if_false
    if if_true.op == op.Undef or if_false.op == op.Undef:
        return if_false if if_true.op == op.Undef else if_true
    return None
