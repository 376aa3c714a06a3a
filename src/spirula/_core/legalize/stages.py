"""Removing an instruction of another stage from code that is dead for the entry point that reaches it.

    float edge(float a, bool pixel) { return pixel ? fwidth(a) : 0.01; }    ->    float edge() { return 0.01; }
    edge(x, false)  // in a vertex shader

Front ends share helpers between stages, and count on folding to hide that. Only the optimizer removes anything here,
so an instruction that may run stays, and is refused. Each attempt goes further than the last: folding alone, then a
callee of its own for each call on the way to the instruction, and last inlining those that aren't DontInline.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import FunctionControl
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import Problem
from spirula._core.legalize.operands.constants import separate_calls
from spirula._core.legalize.operands.folding import fold, inline
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions

_REASON = "an instruction of another stage may be dead code for its callers"


def fold_for_stages(
    module: Module, options: Options, problems: list[Problem], attempt: int, changes: list[Change]
) -> None:
    """`problems` are the module's, and all about stages. `attempt` counts from 0."""
    strays = [problem.inst for problem in problems if problem.inst is not None and problem.inst.block is not None]
    if attempt == 0:
        for stray in strays:
            reason = f"an entry point of another stage reaches an {opcode_name(stray.op)}"
            changes.append(Change("stage", "propagated constants and removed dead code", reason, stray))
    else:
        fixed = fixed_functions(module, opaque_functions(module, options))
        on_the_way = [function for function in _reaching(module, strays) if function not in fixed]
        if not separate_calls(module, on_the_way, _REASON, changes) and attempt > 1:
            wanted = [function for function in on_the_way if not function.control & FunctionControl.DontInline]
            inline(module, wanted, options, _REASON, changes)
    fold(module, options)


def _reaching(module: Module, strays: list[Inst]) -> list[Function]:
    graph = CallGraph(module)
    found = dict.fromkeys([stray.parent.function for stray in strays])
    for function in graph.bottom_up:
        if any(callee in found for callee in graph.callees[function]):
            found[function] = None
    return list(found)
