"""Which functions break the rules that restructuring mends."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import Capability, ExecutionMode
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.validate.code import control_flow, structured
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.flow import Flow


def is_about_structure(problem: Problem) -> bool:
    families = (control_flow.FAMILY, structured.FAMILY)
    return problem.is_fixable and any(rule.name == problem.rule for family in families for rule in family.rules)


def unstructured_functions(module: Module, target: Target) -> list[Function]:
    """The module may have been changed since it was read, but its branches must name their function's blocks."""
    context = Context(module, target)
    if not context.has(Capability.Shader):
        return []
    roots = [
        mode.mode_target.parent.function
        for mode in module.execution_modes
        if mode.mode_kind == ExecutionMode.MaximallyReconvergesKHR
    ]
    reconverging = set(CallGraph(module).reachable_from(roots) if roots else [])
    found: list[Function] = []
    for function in module.functions:
        known = len(context.problems)
        if function in reconverging:
            control_flow.check_joins(context, function)
        if _is_unstructured(context, function) or any(problem.is_fixable for problem in context.problems[known:]):
            found.append(function)
    return found


def _is_unstructured(context: Context, function: Function) -> bool:
    """True for the faults that the structural rules don't look past. They report the others."""
    if not function.blocks:
        return False
    for block in function.blocks:
        merge = block.merge
        is_misplaced = merge is not None and not control_flow.merge_suits_branch(merge, block.terminator)
        if is_misplaced or function.entry in block.successors:
            return True
    structured.check_structured(context, Flow(function))
    return False
