"""Removing an instruction of another stage from code that is dead for the entry point that reaches it.

    float edge(float a, bool pixel) { return pixel ? fwidth(a) : 0.01; }    ->    float edge() { return 0.01; }
    edge(x, false)  // in a vertex shader

Front ends share helpers between stages, and count on folding to hide that. Only the optimizer removes anything here,
so an instruction that may run stays, and is refused. Each time that folding is stuck, it gets the least help that is
new: a callee for each stage, for each set of constant arguments, or for each call, and last inlining.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import ExecutionMode, ExecutionModel, StorageClass, op
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import Problem
from spirula._core.legalize.operands.constants import separate_calls, separate_for_constants
from spirula._core.legalize.operands.folding import fold, inline
from spirula._core.legalize.operands.last_resort import functions_in_the_way
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions
from spirula._core.rewrite.interfaces import matters_unused
from spirula._core.semantics.effects import DERIVATIVE, effects

_GROUPS = [ExecutionMode.DerivativeGroupQuadsKHR, ExecutionMode.DerivativeGroupLinearKHR]
_REASON = "an instruction of another stage may be dead code for its callers"


def explain_folding(problems: list[Problem], changes: list[Change]) -> None:
    for stray in [problem.inst for problem in problems if problem.inst is not None]:
        what = quoted(stray) if stray.op == op.Variable else f"an {opcode_name(stray.op)}"
        reason = f"an entry point of another stage reaches {what}"
        if stray.op == op.ExecutionMode or stray.op == op.ExecutionModeId:
            reason = "the workgroup doesn't divide into derivative groups, which can go if no derivative is left"
        changes.append(Change("stage", "propagated constants and removed dead code", reason, stray))


def fold_for_stages(module: Module, options: Options, problems: list[Problem]) -> None:
    """`problems` are the module's, and all about stages."""
    fold(module, options)
    faulty = {problem.inst for problem in problems}
    graph = CallGraph(module)
    for mode in unfit_groups(module, problems):
        if not _derivatives(graph, mode):
            module.execution_modes.remove(mode)
    static_use = StaticUse(graph)
    for entry in module.entry_points:
        unused = faulty.difference(static_use.variables(entry.function))
        entry.set_interface([each for each in entry.interface if each not in unused or _must_stay(each, entry.model)])


def unfit_groups(module: Module, problems: list[Problem]) -> list[Inst]:
    """The modes that declare derivative groups which their workgroup doesn't divide into."""
    sizes = [problem.inst for problem in problems if problem.rule == "workgroup-size"]
    unfit = [mode.mode_target for mode in module.execution_modes if mode in sizes]
    return [mode for mode in module.execution_modes if mode.mode_target in unfit and mode.mode_kind in _GROUPS]


def _derivatives(graph: CallGraph, mode: Inst) -> list[Inst]:
    blocks = [
        block for function in graph.reachable_from([mode.mode_target.parent.function]) for block in function.blocks
    ]
    return [
        inst for block in blocks for inst in block.insts if inst.op != op.FunctionCall and effects(inst) & DERIVATIVE
    ]


def _must_stay(variable: Inst, model: int) -> bool:
    if variable.storage_class == StorageClass.Input:
        return model == ExecutionModel.Fragment and matters_unused(variable)
    return variable.storage_class == StorageClass.Output


def help_folding(module: Module, options: Options, problems: list[Problem], changes: list[Change]) -> bool:
    """Returns whether there was anything left to try."""
    fixed = fixed_functions(module, opaque_functions(module, options))
    reaching = _reaching(module, problems)
    on_the_way = [function for function in reaching if function not in fixed]
    if _separate_stages(module, on_the_way, changes) or separate_for_constants(module, on_the_way, _REASON, changes):
        return True
    tests = [
        block.terminator.args[0] for function in reaching for block in function.blocks if len(block.successors) > 1
    ]
    deciding = functions_in_the_way(module, tests)
    if separate_for_constants(module, [each for each in deciding if each not in fixed], _REASON, changes):
        return True
    return inline(module, on_the_way, options, _REASON, changes) or inline(module, deciding, options, _REASON, changes)


def _separate_stages(module: Module, functions: list[Function], changes: list[Change]) -> bool:
    count = len(changes)
    while True:
        graph = CallGraph(module)
        models: dict[Function, int] = dict.fromkeys(module.functions, 0)
        for bit, model in enumerate(dict.fromkeys([entry.model for entry in module.entry_points])):
            for function in graph.reachable_from(
                [each.function for each in module.entry_points if each.model == model]
            ):
                models[function] |= 1 << bit
        kinds: dict[Inst, object] = {call: models[each] for each, calls in graph.calls.items() for call in calls}
        if not separate_calls(module, functions, kinds, _REASON, changes):
            return len(changes) > count


def _reaching(module: Module, problems: list[Problem]) -> list[Function]:
    """The functions that reach a stray, which is an instruction or a module-scope variable."""
    graph = CallGraph(module)
    static_use = StaticUse(graph)
    strays = {problem.inst for problem in problems}
    strays.update([inst for mode in unfit_groups(module, problems) for inst in _derivatives(graph, mode)])
    homes = {stray.parent.function for stray in strays if stray is not None and stray.block is not None}
    found: dict[Function, None] = {}
    for function in graph.bottom_up:
        has_stray = function in homes or not strays.isdisjoint(static_use.direct(function))
        if has_stray or any(callee in found for callee in graph.callees[function]):
            found[function] = None
    return list(found)
