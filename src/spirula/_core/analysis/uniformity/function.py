"""Uniformity within one function: sweeps over its blocks in structural order, until nothing more diverges."""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.uniformity.sources import Sources, is_uniform_for_any_operand
from spirula._core.grammar import Capability, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, ENDS_INVOCATION
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst

_MAX_SWEEPS: Final = 24  # A function that hasn't settled by then is given up on, which keeps the time linear.


@final
class Known:
    """What is known of the module, and of the functions that have been looked at."""

    def __init__(self, module: Module, scope: int) -> None:
        self.sources = Sources(module, scope)
        self.is_structured = Capability.Shader in module.enabled_capabilities()
        self.keeps_uniformity: set[Function] = set()  # given uniform arguments, all that comes out is uniform
        self.always_returns: set[Function] = set()  # no invocation ends in it
        self.given_distinct_pointers: set[Function] = set()
        self.only_read: set[Inst] = set()  # pointer parameters


@final
class _Span:
    """The blocks from `first` up to `end` in structural order, after which parted invocations meet again.

    It is a selection, a loop, or one trip of a loop up to the continue target.
    """

    def __init__(self, parent: _Span | None, first: int, end: int, *, is_loop: bool) -> None:
        self.parent = parent
        self.first = first
        self.end = end
        self.is_loop = is_loop
        self.loop: _Span | None = None if parent is None else parent if parent.is_loop else parent.loop  # around it
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.is_divergent = False
        self.parted_at = end  # the position of the first branch that parts the invocations
        self.has_early_join = False  # as where one case falls into another
        # The innermost, among this span and those around it.
        self.divergent: _Span | None = None
        self.divergent_loop: _Span | None = None

    def holds(self, position: int) -> bool:
        return self.first <= position < self.end


@final
class _Variable:
    """It is uniform from `first` up to `end`. `home` is where a store of all of it makes earlier ones irrelevant."""

    def __init__(self, home: Block, end: int, *, is_parameter: bool = False) -> None:
        self.home = home
        self.is_parameter = is_parameter
        self.first = 0
        self.end = end


@final
class FunctionUniformity:
    """One function, given which of its parameters are divergent or point to something divergent."""

    def __init__(self, known: Known, function: Function, divergent_parameters: list[Inst]) -> None:
        cfg = Cfg(function, structural=True)
        self.known = known
        self.function = function
        self.order = cfg.order
        self.positions = {block: position for position, block in enumerate(cfg.order)}
        self.divergent = set(divergent_parameters)
        self.starts_together = False
        self.may_end = False
        self.first_loss = len(cfg.order)  # from here on, some invocations may have returned or ended
        self.has_divergent_results = False
        self.spans: list[_Span] = []
        self.around: list[_Span] = []  # by position: the innermost span
        self.ending_at: dict[Block, list[_Span]] = {}
        self.headed_by: dict[Block, _Span] = {}  # selections only
        self.variables: dict[Inst, _Variable] = {}  # by local variable or pointer parameter
        self.written: set[Inst] = set()
        self.is_settled = False
        if known.is_structured:
            self.find_spans(cfg)
            self.find_variables(Dominators(cfg))
            for _ in range(_MAX_SWEEPS):
                if not self.is_settled:
                    self.sweep()

    # Answers

    def is_uniform(self, value: Inst, at: Block) -> bool:
        if value.block is None:
            return True
        return self.is_settled and at in self.positions and self.is_uniform_at(value, self.positions[at])

    def has_uniform_control(self, block: Block) -> bool:
        position = self.positions.get(block, self.first_loss)
        is_whole = self.is_settled and self.starts_together and position < self.first_loss
        return is_whole and self.divergent_around(position) is None

    def passes_uniform(self, call: Inst, index: int) -> bool:
        position = self.positions.get(call.parent, -1)
        return position < 0 or (self.is_settled and self.is_uniform_argument(call.arguments[index], position))

    def has_uniform_results(self) -> bool:
        given = [variable for variable in self.variables.values() if variable.is_parameter]
        stay_uniform = all(variable.first == 0 and variable.end == len(self.order) for variable in given)
        return self.is_settled and stay_uniform and not self.has_divergent_results

    def unevenly_written(self) -> list[Inst]:
        """The Private variables that may be left with different values in different invocations."""
        found: list[Inst] = []
        for position, block in enumerate(self.order):
            for inst in block.insts:
                for index, arg in enumerate(inst.args):
                    is_private = arg.type.is_pointer and root_of(arg).type.storage_class == StorageClass.Private
                    if is_private and not self.only_reads(inst, index):
                        if not self.has_uniform_control(block) or not self.writes_uniform(inst, index, position):
                            found.append(root_of(arg))
        return found

    # Preparation

    def find_spans(self, cfg: Cfg) -> None:
        span = _Span(None, 0, len(self.order), is_loop=False)
        self.spans.append(span)
        for position, block in enumerate(self.order):
            while span.parent is not None and span.end <= position:
                span = span.parent
            merge = block.merge
            if block not in self.ending_at and cfg.has_more_predecessors(block, 2 if block.is_loop_header else 1):
                span.has_early_join = True
            if merge is not None and merge.op == op.LoopMerge:
                span = self.open_span(span, position, merge.merge_block, is_loop=True)
                if merge.continue_block is not block:
                    span = self.open_span(span, position, merge.continue_block, is_loop=False)
            self.around.append(span)
            if merge is not None and merge.op == op.SelectionMerge:
                span = self.headed_by[block] = self.open_span(span, position + 1, merge.merge_block, is_loop=False)

    def open_span(self, parent: _Span, first: int, end: Block, *, is_loop: bool) -> _Span:
        span = _Span(parent, first, self.positions[end], is_loop=is_loop)
        self.spans.append(span)
        self.ending_at.setdefault(end, []).append(span)
        return span

    def find_variables(self, dominators: Dominators) -> None:
        entry = self.function.entry
        shared = _Variable(entry, len(self.order), is_parameter=True)
        may_overlap = self.function not in self.known.given_distinct_pointers
        for parameter in filter(is_logical_pointer, self.function.parameters):
            self.variables[parameter] = shared if may_overlap else _Variable(entry, len(self.order), is_parameter=True)
        for block in self.order:
            for inst in block.insts:
                for arg in inst.args:
                    root = root_of(arg) if arg.type.is_pointer and not is_debug(inst) else NOTHING
                    if root.is_local_variable:
                        variable = self.variables.get(root)
                        if variable is None:
                            overwrites = inst.op == op.Store and inst.pointer is root
                            self.variables[root] = _Variable(block if overwrites else entry, len(self.order))
                        elif not dominators.dominates(variable.home, block):
                            variable.home = entry

    # Values

    def sweep(self) -> None:
        self.is_settled = True
        for span in self.spans:
            parent = span.parent
            if parent is not None:
                span.divergent = span if span.is_divergent else parent.divergent
                span.divergent_loop = span if span.is_divergent and span.is_loop else parent.divergent_loop
        for position, block in enumerate(self.order):
            for inst in block.insts:
                if inst not in self.divergent and not self.computes_uniform(inst, position):
                    self.divergent.add(inst)
                    # Every later instruction of this sweep sees that, but a loop's phi has been passed.
                    self.is_settled = self.is_settled and self.around[position].depth == 0
                self.note_writes(inst, position)
            self.follow_branch(block, position)

    def is_uniform_at(self, value: Inst, position: int) -> bool:
        block = value.block
        if value in self.divergent:
            return False
        if block is None or block not in self.positions or value.op == op.Label:
            return True
        loop = self.around[self.positions[block]].divergent_loop
        return loop is None or loop.holds(position)

    def computes_uniform(self, inst: Inst, position: int) -> bool:
        sources = self.known.sources
        if inst.type is NOTHING or is_uniform_for_any_operand(inst, sources.scope):
            return True
        if inst.op == op.Load:
            return self.points_to_uniform(inst.pointer, position) and sources.is_steady(inst)
        if inst.op == op.FunctionCall:
            return self.calls_uniformly(inst, position)
        if inst.op == op.Phi and self.joins_parted(inst.parent, position):
            return False
        return sources.follows_operands(inst) and all(self.is_uniform_at(arg, position) for arg in inst.args)

    def joins_parted(self, block: Block, position: int) -> bool:
        span = self.around[position]
        if span.has_early_join and span.is_divergent:
            return True
        return any(ending.is_divergent for ending in self.ending_at.get(block, []))

    def calls_uniformly(self, call: Inst, position: int) -> bool:
        is_kept = call.callee in self.known.keeps_uniformity
        return is_kept and all(self.is_uniform_argument(argument, position) for argument in call.arguments)

    def is_uniform_argument(self, argument: Inst, position: int) -> bool:
        if is_logical_pointer(argument):
            return self.points_to_uniform(argument, position)
        return self.is_uniform_at(argument, position)

    # Memory

    def points_to_uniform(self, pointer: Inst, position: int) -> bool:
        if not self.is_uniform_at(pointer, position):
            return False
        variable = self.variables.get(root_of(pointer))
        if variable is None:
            return self.known.sources.is_seen_alike(root_of(pointer))
        return variable.first <= position < variable.end

    def note_writes(self, inst: Inst, position: int) -> None:
        for index, arg in enumerate(inst.args):
            variable = self.variables.get(root_of(arg)) if arg.type.is_pointer else None
            if variable is None or self.only_reads(inst, index):
                continue
            self.written.add(root_of(arg))
            if self.writes_uniform(inst, index, position):
                self.note_store(variable, position)
            else:
                self.confine(variable, 0, 0)

    def only_reads(self, inst: Inst, index: int) -> bool:
        if inst.op == op.FunctionCall:
            return index == 0 or inst.callee.parameters[index - 1] in self.known.only_read
        if inst.op == op.CopyMemory:
            return index > 0
        return inst.op == op.Load or inst.op in ACCESS_CHAINS or is_debug(inst)

    def writes_uniform(self, inst: Inst, index: int, position: int) -> bool:
        """False also for a use of a pointer that isn't understood."""
        if inst.op == op.Store and index == 0:
            return self.is_uniform_at(inst.pointer, position) and self.is_uniform_at(inst.stored, position)
        if inst.op == op.CopyMemory:
            return self.is_uniform_at(inst.pointer, position) and self.points_to_uniform(inst.source, position)
        return inst.op == op.FunctionCall and self.calls_uniformly(inst, position)

    def note_store(self, variable: _Variable, position: int) -> None:
        """A store that only some invocations make is uniform among them, until they meet the others again."""
        span = self.divergent_around(position)
        if variable.is_parameter and position >= self.first_loss:
            self.has_divergent_results = True
        if span is not None:
            comes_round = span.loop is not None and not span.loop.holds(self.positions[variable.home])
            self.confine(variable, span.first, 0 if comes_round or span.has_early_join else span.end)

    def confine(self, variable: _Variable, first: int, end: int) -> None:
        if first > variable.first or end < variable.end:
            variable.first, variable.end = max(first, variable.first), min(end, variable.end)
            self.is_settled = False

    # Control

    def divergent_around(self, position: int) -> _Span | None:
        """The innermost span whose invocations may have parted on the way to a block."""
        span = self.around[position].divergent
        while span is not None and span.parent is not None and not span.is_loop and position <= span.parted_at:
            span = span.parent.divergent
        return span

    def follow_branch(self, block: Block, position: int) -> None:
        branch, divergent = block.terminator, self.divergent_around(position)
        is_choice = branch.op == op.BranchConditional or branch.op == op.Switch
        parts = is_choice and not self.is_uniform_at(branch.condition, position)
        if parts and block in self.headed_by:
            self.diverge(self.headed_by[block], position)
        for target in block.successors:
            for left in self.ending_at.get(target, []):
                if left.holds(position) and (parts or (divergent is not None and divergent.depth > left.depth)):
                    self.diverge(left, position)
        returns = branch.op == op.Return or branch.op == op.ReturnValue
        if branch.op == op.ReturnValue and (divergent is not None or not self.is_uniform_at(branch.returned, position)):
            self.has_divergent_results = True
        ends = branch.op in ENDS_INVOCATION or any(self.may_end_in(inst) for inst in block.insts)
        self.may_end = self.may_end or ends
        if (ends and branch.op not in ENDS_INVOCATION) or ((returns or ends) and divergent is not None):
            self.lose_invocations(position)

    def may_end_in(self, inst: Inst) -> bool:
        return inst.op == op.FunctionCall and inst.callee not in self.known.always_returns

    def lose_invocations(self, position: int) -> None:
        """In a loop, they are missing from the whole of the next trip."""
        span = self.around[position]
        loop = span if span.is_loop else span.loop
        while loop is not None and loop.first < self.first_loss:
            position, loop = loop.first, loop.loop
        if position < self.first_loss:
            self.first_loss, self.is_settled = position, False

    def diverge(self, span: _Span, position: int) -> None:
        if position < span.parted_at:
            span.is_divergent, span.parted_at, self.is_settled = True, position, False


def is_logical_pointer(value: Inst) -> bool:
    return value.type.is_pointer and value.type.storage_class != StorageClass.PhysicalStorageBuffer
