"""Checks what instructions ask of the entry points that reach them (`Context.restrict`)."""

from __future__ import annotations

from spirula._core.grammar.specs import spell
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import Function, Inst
from spirula._core.validate.context import Context, Entry
from spirula._core.validate.rule import Limit
from spirula._core.validate.wording import any_of


def check_limits(context: Context) -> None:
    if not context.limited or not context.entries:
        return
    below = context.limited if len(context.module.functions) == 1 else _limits_of_call_trees(context)
    for entry in context.entries:
        limits = below.get(entry.function)
        if limits is not None:
            for limit, inst in limits.items():
                _check_limit(context, entry, limit, inst)


def _limits_of_call_trees(context: Context) -> dict[Function, dict[Limit, Inst]]:
    """There are few distinct limits, so handing each function's up to its callers is linear."""
    graph = context.call_graph
    below: dict[Function, dict[Limit, Inst]] = {}
    for function in graph.bottom_up:
        limits: dict[Limit, Inst] = {}
        for callee in graph.callees[function]:
            # As in spirv-val, a function that is only called back, by a matrix instruction, has no limits.
            if callee in below and graph.call_sites[callee]:
                limits.update(below[callee])
        if function in context.limited:
            limits.update(context.limited[function])
        if limits:
            below[function] = limits
    return below


def _check_limit(context: Context, entry: Entry, limit: Limit, inst: Inst) -> None:
    if limit.models and entry.model not in limit.models:
        demand = f"is only for {any_of('ExecutionModel', limit.models)} entry points"
    elif entry.model in limit.excluded:
        demand = f"is not for {any_of('ExecutionModel', limit.excluded)} entry points"
    elif limit.excluded_modes and any(mode in entry.modes for mode in limit.excluded_modes):
        demand = f"is not for entry points with the execution mode {any_of('ExecutionMode', limit.excluded_modes)}"
    elif limit.modes and (not limit.modes_in or entry.model in limit.modes_in):
        if any(mode in entry.modes for mode in limit.modes):
            return
        demand = f"needs the execution mode {any_of('ExecutionMode', limit.modes)}"
    else:
        return
    reached = f"the {spell('ExecutionModel', entry.model)} entry point `{entry.name}` reaches it"
    context.report(limit.rule, inst, f"{limit.what or opcode_name(inst.op)} {demand}; {reached}", vuid=limit.vuid)
