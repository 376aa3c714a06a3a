"""The sweeps over one function, repeated while one of them gives another more to do."""

from __future__ import annotations

from typing import Final, final

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.ir.nodes import Function
from spirula._core.optimize import options
from spirula._core.optimize.context import Context
from spirula._core.optimize.copies import propagate_copies
from spirula._core.optimize.dead_code import remove_dead_code
from spirula._core.optimize.dead_stores import remove_dead_stores
from spirula._core.optimize.loop_constants import propagate_loop_constants
from spirula._core.optimize.loops import unroll_loops
from spirula._core.optimize.numbering import number_values
from spirula._core.optimize.prune import prune
from spirula._core.optimize.selects import convert_branches
from spirula._core.optimize.straighten import straighten
from spirula._core.rewrite.promote import promote_variables
from spirula._core.rewrite.split import expand_local_copies, split_aggregates

_MAX_ROUNDS: Final = 8


def simplify(context: Context, function: Function) -> None:
    """The function has no unreachable code, and its blocks are in structural order; both hold afterwards too."""
    simplifier = _Simplifier(context, function)
    if options.MEMORY in simplifier.sweeps:
        expand_local_copies(context.module, function)
    for _ in range(_MAX_ROUNDS):
        if not simplifier.round():
            break


@final
class _Simplifier:
    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.function = function
        self.sweeps = context.options.sweeps
        self._dominators: Dominators | None = None
        # A kernel's merge instructions are hints that promise no structure, so its control flow is left as it is.
        self.may_reshape = context.is_structured or all(block.merge is None for block in function.blocks)

    def dominators(self) -> Dominators:
        if self._dominators is None:
            self._dominators = Dominators(Cfg(self.function))
        return self._dominators

    def done(self, sweep: str) -> None:
        self.context.report(sweep)

    def round(self) -> bool:
        context, function, sweeps = self.context, self.function, self.sweeps
        again = False
        if options.MEMORY in sweeps and function.entry.body_start:
            split_aggregates(context.module, function)
            promoted = promote_variables(context.module, function, self.dominators(), context.contents)
            # What was promoted may have been the index into what is left.
            again = promoted and function.entry.body_start > 0
            self.done(options.MEMORY)
        if options.VALUES in sweeps:
            if len(function.blocks) > 1:
                propagate_loop_constants(context, function)
            again = number_values(context, function, self.dominators(), self.may_reshape) or again
        if len(function.blocks) > 1 and self.may_reshape and (options.VALUES in sweeps or options.CONTROL in sweeps):
            if prune(context, function, self.dominators().cfg):
                self._dominators, again = None, True
        if options.VALUES in sweeps:
            self.done(options.VALUES)
        if options.MEMORY in sweeps and function.entry.body_start:
            again = propagate_copies(context, function, self.dominators()) or again
            self.done(options.MEMORY)
        if options.DEAD_CODE in sweeps:
            remove_dead_stores(context, function)
            blocks = function.blocks
            again = remove_dead_code(context, function) or again
            if function.blocks is not blocks:
                self._dominators = None
            self.done(options.DEAD_CODE)
        if len(function.blocks) > 1 and self.may_reshape:
            again = self.reshape() or again
        return again

    def reshape(self) -> bool:
        context, function = self.context, self.function
        again = False
        if options.CONTROL in self.sweeps:
            again = convert_branches(context, function)
            if straighten(context, function) or again:
                function.blocks = Cfg(function, True).order
                self._dominators = None
            self.done(options.CONTROL)
        has_loop = context.is_structured and any(block.is_loop_header for block in function.blocks)
        if options.UNROLL in self.sweeps and has_loop:
            if unroll_loops(context, function, self.dominators().cfg):
                prune(context, function, Cfg(function))
                self._dominators, again = None, True
            self.done(options.UNROLL)
        return again
