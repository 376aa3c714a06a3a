"""Restructuring the functions of a shader whose merges are missing or wrong. The others stay as they are.

No block is copied, and none of the input's is changed but for its ending. Every stage puts only new blocks on edges, so
an invocation runs the input's blocks in the input's order. A stage costs one step for each block and edge, and for each
construct that an edge leaves or enters, which the limit on nesting bounds.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import structural_order
from spirula._core.analysis.contents import Contents
from spirula._core.grammar import op
from spirula._core.ir.blocks import Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.options import Change
from spirula._core.legalize.structure.convergence import Convergence
from spirula._core.legalize.structure.cycles import Cycles, remove_side_entries
from spirula._core.legalize.structure.declared import Declared
from spirula._core.legalize.structure.joins import Joins, group_followers, propose_declared_merges
from spirula._core.legalize.structure.loop_extents import LoopExtents
from spirula._core.legalize.structure.loop_shapes import LoopShaper
from spirula._core.legalize.structure.rewiring import Rewiring, is_short_switch
from spirula._core.legalize.structure.scopes import Scopes
from spirula._core.legalize.structure.selections import SelectionWriter
from spirula._core.optimize.translators.references import localize_in
from spirula._core.rewrite.edges import put_before
from spirula._core.rewrite.repair import restore_dominance
from spirula._core.validate.code.unstructured import unstructured_functions


def restructure(module: Module, target: Target, changes: list[Change]) -> None:
    functions = unstructured_functions(module, target)
    if not functions:
        return
    convergence, contents = Convergence(module), Contents(module)
    for function in functions:
        rewiring, declared = Rewiring(module, function), Declared(module, function)
        _add_merges(rewiring, declared, convergence, target.limit("control-flow-nesting-depth"))
        function.set_blocks(structural_order(function))
        _separate_loop_headers(module, function)
        _drop_cases_of_defaults(function)
        rewiring.finish()
        restore_dominance(module, function, contents)
        localize_in(function)
        changes.append(_summary(function, rewiring.flagged))
        convergence.explain(function, declared.kept, changes)


def _add_merges(rewiring: Rewiring, declared: Declared, convergence: Convergence, depth_limit: int) -> None:
    function = rewiring.function

    # Loops: one way in, then their extents, then one way round and one way out.
    cycles = Cycles(function, depth_limit)
    if remove_side_entries(rewiring, cycles):
        cycles = Cycles(function, depth_limit)
    if cycles.headed_by or declared.loops:
        LoopShaper(rewiring, declared, LoopExtents(cycles, declared, convergence.first)).run()

    # What is left in each loop has no cycles.
    if declared.selections:
        propose_declared_merges(function, declared)
    joins = Joins(function, convergence.first)
    if group_followers(rewiring, joins):
        joins = Joins(function, convergence.first)
    blocks = function.blocks[:]
    scopes = Scopes(rewiring, joins, depth_limit)
    if short := [block for block in scopes.switches_left_for_loops() if is_short_switch(block)]:
        function.set_blocks(blocks)  # Scopes adds some.
        for block in short:
            rewiring.compare_instead(block)  # Leaving the loop from a switch would take a flag.
        joins = Joins(function, convergence.first)
        scopes = Scopes(rewiring, joins, depth_limit)
    SelectionWriter(rewiring, declared, joins, scopes).run()


def _separate_loop_headers(module: Module, function: Function) -> None:
    """naga takes a back edge to a merge block for a way out of the construct that ends there."""
    ends = {block.merge_block for block in function.blocks if block.merge is not None}
    preheaders = {block: function.new_block() for block in function.blocks if block.is_loop_header and block in ends}
    for header, preheader in preheaders.items():
        Builder(module, preheader).branch(header)
    for block in function.blocks:
        ways = {each: preheaders[each] for each in block.successors if each in preheaders and each.index > block.index}
        if ways:
            block.redirect(ways)
    put_before(function, {header: [preheader] for header, preheader in preheaders.items()})


def _drop_cases_of_defaults(function: Function) -> None:
    """They say nothing, and naga miscompiles a switch that has one."""
    for block in function.blocks:
        args = block.terminator.args
        if block.terminator.op == op.Switch and args[1] in args[2:]:
            cases = [args[index : index + 2] for index in range(2, len(args), 2) if args[index + 1] is not args[1]]
            block.set_terminator(op.Switch, args[:2] + [operand for case in cases for operand in case])


def _summary(function: Function, flagged: int) -> Change:
    flags = f", with a flag on {flagged:,} of its jumps" if flagged else ""
    return Change("structure", f"restructured {quoted(function.inst)}{flags}", "its merges were missing or wrong")
