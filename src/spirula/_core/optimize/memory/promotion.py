"""Turn local variables into SSA values.

    OpStore %v %a                                    %w = OpCompositeInsert %x %a 1
    %p = OpAccessChain %v %uint_1;  OpStore %p %x  →
    %r = OpLoad %v                                   (uses of %r become uses of %w)

A variable qualifies when it is only loaded and stored, whole or through constant indices (or any index into a
vector), so nothing else can see it. One that holds a logical pointer or a handle qualifies only if it needs no phi.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Dominators
from spirula._core.analysis.contents import COOPERATIVE, LAID_OUT, LOGICAL, Contents
from spirula._core.grammar import Decoration, MemoryAccess, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import add_edge, set_values, values_of
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.debug_variables import declares_storage, describe_value
from spirula._core.rewrite.repair import localize_sampled_images
from spirula._core.rewrite.values import keep_precision, substitute
from spirula._core.semantics.unknown import may_be_volatile

_HARMLESS_ACCESS: Final = MemoryAccess.Aligned | MemoryAccess.Nontemporal
# A variable may have this many phis beyond a few for each store, and a function some to spare. Past that it stays in
# memory, or n variables that live through n nested loops would need n² / 2.
_FREE_PHIS: Final = 32


def is_plain_access(inst: Inst) -> bool:
    """A load or store whose memory operands ask for nothing that removing it would lose."""
    first = 1 if inst.op == op.Load else 2
    return len(inst.args) <= first or inst.args[first].value & ~_HARMLESS_ACCESS == 0


def promote_locals(work: FunctionWork) -> int:
    # With such chains, splitting has just found that every variable must stay.
    if not work.dynamic_chains and work.function.entry.body_start > 0:
        work.dynamic_chains = promote_variables(work.module, work.function, work.dominators(), work.context.contents)
    return DONE


def promote_variables(module: Module, function: Function, dominators: Dominators, contents: Contents) -> list[Inst]:
    """Returns the access chains whose indices kept a variable in memory. They may become constant later."""
    promoter = _Promoter(module, function, dominators, contents)
    promoter.run()
    return promoter.dynamic_chains


@final
class _Local:
    def __init__(self, variable: Inst) -> None:
        self.variable = variable
        self.qualifies = not may_be_volatile(variable) and variable.data_type.op != op.TypeVoid
        self.is_accessed = False
        self.is_read = False
        self.writers: list[Block] = []
        # The block that overwrites the variable before any other access, if it dominates them all.
        self.home: Block | None = None
        self.declarations: tuple[Inst, ...] = ()
        self.current = variable.initializer or NOTHING


@final
class _Promoter:
    def __init__(self, module: Module, function: Function, dominators: Dominators, contents: Contents) -> None:
        self.module = module
        self.function = function
        self.dominators = dominators
        self.cfg = dominators.cfg
        self.contents = contents
        self.locals: list[_Local] = []
        self.pointer_mark = module.fresh_mark()  # on variables and chains into them; the slot indexes `locals`
        self.unused_phi_mark = module.fresh_mark()  # likewise
        self.used_phi_mark = module.fresh_mark()
        self.phis: dict[Block, list[Inst]] = {}
        self.given_phis: list[Inst] = []
        self.used_phis: list[Inst] = []
        self.frontiers: list[list[Block]] = []
        self.changed_locals: list[_Local] = []
        self.earlier_values: list[Inst] = []
        self.dynamic_chains: list[Inst] = []
        self.moved_sampled_image = False
        self.spare_phis = 4 * len(function.blocks)

    def run(self) -> None:
        self.find_accesses()
        visited = [-1] * len(self.function.blocks)
        no_blocks: list[Block] = []  # Renaming is when the most memory is in use, so what it doesn't need goes first.
        for index in range(len(self.locals)):
            if self.locals[index].qualifies:
                self.place_phis(index, visited)
            self.locals[index].writers = no_blocks
        self.frontiers = []
        if any(local.qualifies for local in self.locals):
            self.rename()
            self.insert_used_phis()
            self.resolve_late_uses()
        if self.moved_sampled_image:
            localize_sampled_images(self.function)

    # Which variables qualify

    def find_accesses(self) -> None:
        for block in self.dominators.order:
            for inst in block.insts:
                if inst.op == op.Variable:
                    inst.mark, inst.slot = self.pointer_mark, len(self.locals)
                    self.locals.append(_Local(inst))
                elif inst.op == op.Phi:
                    self.given_phis.append(inst)
                for index, arg in enumerate(inst.args):
                    if arg.mark == self.pointer_mark:
                        self.note_use(inst, index, block)
        self.disqualify_operands(self.given_phis)
        for block in self.function.blocks:
            if not self.cfg.is_reachable(block):
                self.disqualify_operands(block.insts)

    def disqualify_operands(self, insts: list[Inst]) -> None:
        for inst in insts:
            for arg in inst.args:
                if arg.mark == self.pointer_mark:
                    self.locals[arg.slot].qualifies = False

    def note_use(self, inst: Inst, index: int, block: Block) -> None:
        pointer = inst.args[index]
        local = self.locals[pointer.slot]
        if index == 0 and (inst.op == op.Load or inst.op == op.Store) and is_plain_access(inst):
            overwrites = inst.op == op.Store and pointer is local.variable
            if not local.is_accessed:
                local.is_accessed = True
                local.home = block if overwrites else None
            elif local.home is not None and not self.dominators.dominates(local.home, block):
                local.home = None
            local.is_read = local.is_read or not overwrites
            if inst.op == op.Store and (not local.writers or local.writers[-1] is not block):
                local.writers.append(block)
        elif index == 0 and inst.op in ACCESS_CHAINS and _has_usable_indices(inst):
            inst.mark, inst.slot = self.pointer_mark, pointer.slot
        elif is_debug(inst):
            if pointer is local.variable and declares_storage(inst):
                local.declarations += (inst,)
        elif inst.op != op.LifetimeStart and inst.op != op.LifetimeStop:
            local.qualifies = False
            if inst.op in ACCESS_CHAINS:
                self.dynamic_chains.append(inst)

    # Phis

    def place_phis(self, index: int, visited: list[int]) -> None:
        local = self.locals[index]
        data_type = local.variable.data_type
        blocks = self.merge_points(local, index, visited) if local.is_read else []
        if not local.qualifies:
            return
        if self.contents.of(data_type) & LOGICAL and local.is_read:
            is_defined = local.home is not None or local.current is not NOTHING
            local.qualifies = is_defined and not blocks
        elif self.contents.of(data_type) & COOPERATIVE and data_type.op != op.TypeCooperativeMatrixKHR:
            local.qualifies = not blocks or self.contents.of(data_type) & LAID_OUT != 0
        if local.qualifies:
            for block in blocks:
                phi = Inst(op.Phi, data_type, [])
                phi.mark, phi.slot, phi.block = self.unused_phi_mark, index, block
                if local.variable.has_decoration(Decoration.RelaxedPrecision):
                    phi.decorate(Decoration.RelaxedPrecision)
                self.phis.setdefault(block, []).append(phi)

    def merge_points(self, local: _Local, stamp: int, visited: list[int]) -> list[Block]:
        """The iterated dominance frontier of the writers, as far as the variable can be live."""
        home = local.home
        found: list[Block] = []
        if len(self.function.blocks) == 1 or (home is not None and len(local.writers) == 1):
            return found
        if not self.frontiers:
            self.frontiers = _dominance_frontiers(self.dominators)
        # A local can't have a buffer's layout, so one that has must go whatever that costs.
        allowed = _FREE_PHIS + 4 * len(local.writers)
        is_optional = not self.contents.of(local.variable.data_type) & LAID_OUT
        pending = local.writers[:]
        while pending:
            if is_optional and len(found) > allowed + self.spare_phis:
                local.qualifies = False
                break
            for block in self.frontiers[pending.pop().index]:
                if visited[block.index] != stamp:
                    visited[block.index] = stamp
                    if home is None or (block is not home and self.dominators.dominates(home, block)):
                        found.append(block)
                        pending.append(block)
        self.spare_phis = max(0, self.spare_phis - max(0, len(found) - allowed))
        return found

    def insert_used_phis(self) -> None:
        while self.used_phis:
            phi = self.used_phis.pop()
            set_values(phi, [self.used(value, phi.type) for value in values_of(phi)])
        for block, phis in self.phis.items():
            used = [phi for phi in phis if phi.mark == self.used_phi_mark]
            descriptions: list[Inst] = []
            for phi in used:
                for predecessor in self.cfg.predecessors(block):
                    if not self.cfg.is_reachable(predecessor):
                        add_edge(phi, self.module.constants.undef(phi.type), predecessor)
            for phi in phis:
                for declaration in self.locals[phi.slot].declarations:
                    value = phi if phi.mark == self.used_phi_mark else self.module.constants.undef(phi.type)
                    descriptions.append(describe_value(self.module, declaration, value, block.terminator))
            block.insert_at_start(used + descriptions)

    def used(self, value: Inst, of_type: Inst) -> Inst:
        if value is NOTHING:
            return self.module.constants.undef(of_type)
        if value.mark == self.unused_phi_mark:
            value.mark = self.used_phi_mark
            self.used_phis.append(value)
        elif value.op == op.SampledImage:
            self.moved_sampled_image = True
        return value

    # Renaming

    def rename(self) -> None:
        log_sizes: list[int] = []  # how much of the undo log belongs to each dominator of the current block
        for block in self.dominators.order:
            depth = self.dominators.depth(block)
            while len(log_sizes) > depth:
                size = log_sizes.pop()
                while len(self.changed_locals) > size:
                    self.changed_locals.pop().current = self.earlier_values.pop()
            log_sizes.append(len(self.changed_locals))
            if self.phis and block in self.phis:
                for phi in self.phis[block]:
                    self.assign(self.locals[phi.slot], phi)
            self.rewrite_block(block)
            if self.phis:
                self.feed_phis(block)

    def feed_phis(self, block: Block) -> None:
        for successor in block.successors:
            if successor in self.phis:
                for phi in self.phis[successor]:
                    add_edge(phi, self.locals[phi.slot].current, block)

    def resolve_late_uses(self) -> None:
        """Renaming has met every other use after the load that it replaced."""
        for block in self.function.blocks:
            if not self.cfg.is_reachable(block):
                block.sweep()
        for phi in self.given_phis:
            phi.resolve_args()

    def assign(self, local: _Local, value: Inst) -> None:
        self.changed_locals.append(local)
        self.earlier_values.append(local.current)
        local.current = value

    def promoted(self, pointer: Inst) -> _Local | None:
        if pointer.mark == self.pointer_mark and self.locals[pointer.slot].qualifies:
            return self.locals[pointer.slot]
        return None

    def rewrite_block(self, block: Block) -> None:
        builder = Builder(self.module, block)
        insts = block.take()
        for inst in insts:
            if self.promoted(inst) is not None:
                continue  # Its indices stay as they were judged: one that turns out constant may be out of range.
            inst.resolve_args()
            position = 1 if is_debug(inst) else 0
            local = self.promoted(inst.args[position]) if len(inst.args) > position else None
            builder.loc = inst.loc
            if local is None:
                block.keep(inst)
            elif inst.op == op.Load:
                substitute(inst, self.read(builder, local, inst))
            elif inst.op == op.Store:
                self.write(builder, local, inst)
            elif local.current is not NOTHING and inst in local.declarations:
                value = local.current
                if value.mark != self.unused_phi_mark:
                    block.append(describe_value(self.module, inst, value, inst))

    def read(self, builder: Builder, local: _Local, load: Inst) -> Inst:
        whole = self.used(local.current, local.variable.data_type)
        if load.pointer is local.variable:
            return whole
        path, lane = _path_of(load.pointer)
        part = builder.extract(whole, path)
        if lane is not None:
            part = builder.emit(op.VectorExtractDynamic, part.type.element, [part, lane])
        if part is not whole:
            keep_precision(load, part)
        return part

    def write(self, builder: Builder, local: _Local, store: Inst) -> None:
        value = store.stored
        if store.pointer is not local.variable:
            whole = self.used(local.current, local.variable.data_type)
            path, lane = _path_of(store.pointer)
            if lane is not None:
                vector = builder.extract(whole, path)
                value = builder.emit(op.VectorInsertDynamic, vector.type, [vector, value, lane])
            value = builder.insert(whole, path, value)
            if value is not store.stored:
                keep_precision(local.variable, value)
        self.assign(local, value)
        for declaration in local.declarations:
            builder.block.append(describe_value(self.module, declaration, value, store))


def _has_usable_indices(chain: Inst) -> bool:
    composite = chain.base.type.pointee
    for position in range(1, len(chain.args)):
        index = chain.args[position]
        in_range = index.is_known_scalar and index.value < composite.part_count
        if not in_range and (composite.op != op.TypeVector or index.is_known_scalar):
            return False
        composite = composite.part(index.value)
    return composite is chain.type.pointee


def _path_of(pointer: Inst) -> tuple[list[int], Inst | None]:
    """The constant indices from the variable, and a last one into a vector if that isn't constant."""
    path: list[int] = []
    lane: Inst | None = None
    while pointer.op != op.Variable:
        for position in range(len(pointer.args) - 1, 0, -1):
            index = pointer.args[position]
            if index.is_known_scalar:
                path.append(index.value)
            else:
                lane = index.resolved()
        pointer = pointer.base
    path.reverse()
    return path, lane


def _dominance_frontiers(dominators: Dominators) -> list[list[Block]]:
    """Enough of them to iterate. A block in a loop lacks what it would find through that loop's header."""
    cfg = dominators.cfg
    empty: list[Block] = []
    frontiers = [empty] * len(cfg.blocks)
    headers: list[Block | None] = [None] * len(cfg.blocks)  # one in the block's frontier that also dominates it
    for block in reversed(cfg.order):
        if not cfg.has_more_predecessors(block, 1):
            continue
        stop = dominators.immediate(block)
        for predecessor in cfg.predecessors(block):
            runner = predecessor if cfg.is_reachable(predecessor) else None
            is_back_edge = dominators.dominates(block, predecessor)
            while runner is not None and runner is not stop:
                header = headers[runner.index]
                if header is not None and header is not block and is_back_edge and dominators.dominates(block, header):
                    runner = header
                elif is_back_edge and runner is not block:
                    headers[runner.index] = block
                frontier = frontiers[runner.index]
                if frontier is empty:
                    frontiers[runner.index] = [block]
                elif frontier[-1] is block:
                    break
                else:
                    frontier.append(block)
                runner = dominators.immediate(runner)
    return frontiers
