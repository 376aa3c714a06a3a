"""The sweeps over one function, repeated while one of them gives another more to do."""

from __future__ import annotations

from spirula._core.analysis.alias import has_constant_path
from spirula._core.analysis.cfg import Cfg, Dominators, block_order
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst
from spirula._core.optimize import options
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.block_joining import straighten
from spirula._core.optimize.control.block_roles import BlockRoles
from spirula._core.optimize.control.dead_branches import prune
from spirula._core.optimize.control.dead_code import remove_dead_code
from spirula._core.optimize.control.selects import convert_branches
from spirula._core.optimize.control.unroll_policy import may_unroll, unroll_loops
from spirula._core.optimize.memory.copies import propagate_copies
from spirula._core.optimize.memory.dead_stores import remove_dead_stores
from spirula._core.optimize.memory.promotion import promote_variables
from spirula._core.optimize.memory.splitting import expand_local_copies, split_aggregates
from spirula._core.optimize.values.disguise import disguise_invalid_constants
from spirula._core.optimize.values.loop_constants import propagate_loop_constants
from spirula._core.optimize.values.numbering import number_values

_MAX_ROUNDS: Final = 8


def simplify(context: Context, function: Function) -> None:
    """The function has no unreachable code, and its blocks are in structural order; both hold afterwards too."""
    _Simplifier(context, function).run()
    disguise_invalid_constants(context.module, function)


@final
class _Simplifier:
    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.function = function
        self.sweeps = context.options.sweeps
        # A kernel's merge instructions are hints that promise no structure, so its control flow is left as it is.
        self.may_reshape = context.is_structured or all(block.merge is None for block in function.blocks)
        self.memory_is_due = True
        self.values_are_due = True
        self.dynamic_chains: list[Inst] = []
        self._cfg: Cfg | None = None
        self._dominators: Dominators | None = None

    def run(self) -> None:
        if options.MEMORY in self.sweeps:
            expand_local_copies(self.context.module, self.function)
        for round_number in range(_MAX_ROUNDS):
            has_variables = options.MEMORY in self.sweeps and self.function.entry.body_start > 0
            if has_variables and self.memory_is_due:
                self.promote()
            elif not self.values_are_due:
                break
            propagates_copies = has_variables and self.memory_is_due
            self.memory_is_due = self.values_are_due = False
            self.number(round_number == 0)
            if propagates_copies and propagate_copies(self.context, self.function, self.dominators()):
                self.values_are_due = True
                self.context.report(options.MEMORY)
            if options.DEAD_CODE in self.sweeps:
                self.remove_dead_code()
            if len(self.function.blocks) > 1 and self.may_reshape:
                self.reshape(round_number == 0)

    def cfg(self) -> Cfg:
        if self._cfg is None:
            self._cfg = Cfg(self.function)
        return self._cfg

    def dominators(self) -> Dominators:
        if self._dominators is None:
            self._dominators = Dominators(self.cfg())
        return self._dominators

    def promote(self) -> None:
        module = self.context.module
        self.dynamic_chains = split_aggregates(module, self.function)
        if not self.dynamic_chains:
            self.dynamic_chains = promote_variables(module, self.function, self.dominators(), self.context.contents)
        self.context.report(options.MEMORY)

    def number(self, is_first_round: bool) -> None:
        context, function = self.context, self.function
        has_branches = len(function.blocks) > 1
        if options.VALUES in self.sweeps:
            if has_branches and is_first_round:
                propagate_loop_constants(context, function)
            self.values_are_due = number_values(context, function, self.dominators(), self.may_reshape)
            if any(has_constant_path(chain) for chain in self.dynamic_chains if chain.op in ACCESS_CHAINS):
                self.memory_is_due, self.dynamic_chains = True, []
        elif options.CONTROL not in self.sweeps:
            return
        if has_branches and self.may_reshape and prune(context, function, self.cfg()):
            self.edges_were_removed()
        context.report(options.VALUES if options.VALUES in self.sweeps else options.CONTROL)

    def edges_were_removed(self) -> None:
        self._cfg = self._dominators = None
        self.values_are_due = True
        self.memory_is_due = self.memory_is_due or len(self.dynamic_chains) > 0

    def remove_dead_code(self) -> None:
        blocks = self.function.blocks
        remove_dead_stores(self.context, self.function)
        if remove_dead_code(self.context, self.function):
            self.values_are_due = True
        if self.function.blocks is not blocks:
            self._cfg = self._dominators = None
        self.context.report(options.DEAD_CODE)

    def reshape(self, is_first_round: bool) -> None:
        context, function = self.context, self.function
        if options.CONTROL in self.sweeps:
            shape = BlockRoles(function)
            converted = convert_branches(context, function, shape)
            # What the arms computed can now be shared, which saves a driver nothing that it wouldn't save itself.
            if converted and (context.options.for_size or (is_first_round and _has_constant_select(function))):
                self.values_are_due = True
            if straighten(context, function, BlockRoles(function) if converted else shape) or converted:
                function.set_blocks(block_order(function, True))
                self._cfg = self._dominators = None
            context.report(options.CONTROL)
        if options.UNROLL in self.sweeps and context.is_structured and may_unroll(context, function):
            if unroll_loops(context, function, self.cfg()):
                prune(context, function, Cfg(function))
                self.edges_were_removed()
            context.report(options.UNROLL)


def _has_constant_select(function: Function) -> bool:
    for block in function.blocks:
        for inst in block.insts:
            if inst.op == op.Select and inst.args[1].block is None and inst.args[2].block is None:
                return True
    return False
