"""Choosing what to inline when a constant operand comes through a result, an `out` parameter or a Private variable.

Clones only carry constants down into a callee. Functions marked DontInline stay, even if the module is then refused.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.uses import Uses
from spirula._core.grammar import FunctionControl, op
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst, literal
from spirula._core.semantics.storage import LOCAL_CLASSES


def functions_in_the_way(module: Module, operands: list[Inst]) -> list[Function]:
    """Those that the operands' values pass into or out of."""
    graph = CallGraph(module)
    uses = Uses(module.functions)
    found: dict[Function, None] = {}
    seen = dict.fromkeys(operands)
    pending = operands[:]
    while pending:
        value = pending.pop()
        if value.op == op.FunctionCall:
            found[value.callee] = None
        elif value.op == op.FunctionParameter:
            found[value.parent.function] = None
        elif value.op == op.Variable and value.block is None:
            found.update(dict.fromkeys([user.parent.function for user in uses.of(value)]))
        for source in value.args + (uses.of(value) if _is_own_variable(value) else []):
            is_traced = source.block is not None or _is_own_variable(source)
            if is_traced and source not in seen and source.op not in (op.Label, op.Function):
                seen[source] = None
                pending.append(source)
    return [each for each in found if graph.call_sites[each]]


def _is_own_variable(inst: Inst) -> bool:
    return inst.op == op.Variable and inst.storage_class in LOCAL_CLASSES


def hint_inlining(module: Module, wanted: list[Function]) -> dict[Function, Inst]:
    """Ask for these to be inlined, and no others. Returns the control masks to put back."""
    masks = {function: function.inst.args[0] for function in module.functions}
    for function in module.functions:
        function.inst.args[0] = literal(function.control & ~FunctionControl.Inline | FunctionControl.DontInline)
    for function in wanted:
        function.inst.args[0] = literal(masks[function].value | FunctionControl.Inline)
    return masks
