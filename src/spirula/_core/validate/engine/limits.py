"""Checks what instructions ask of the entry points that reach them (`Context.restrict`)."""

from __future__ import annotations

from spirula._core.grammar.specs import spell
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.rule import Limit
from spirula._core.validate.engine.wording import any_of


def check_limits(context: Context) -> None:
    if not context.limited or not context.entries:
        return
    below = context.limited if len(context.module.functions) == 1 else _limits_of_call_trees(context)
    searched: dict[Limit, set[Function]] = {}
    for entry in context.entries:
        limits = below.get(entry.function)
        if limits is not None:
            for limit, insts in limits.items():
                demand = _unmet_demand(entry, limit)
                if not demand:
                    continue
                # One change mends every use of a missing mode, or of a scope or a storage class.
                is_own_fault = not limit.what and not demand.startswith("needs")
                seen = searched.setdefault(limit, set())
                for inst in _every_use(context, entry, limit, seen) if is_own_fault else insts[:1]:
                    _report(context, entry, limit, inst, demand)


def _limits_of_call_trees(context: Context) -> dict[Function, dict[Limit, list[Inst]]]:
    """Each with its uses in one function. There are few distinct limits, so handing them up to callers is linear."""
    graph = context.call_graph
    below: dict[Function, dict[Limit, list[Inst]]] = {}
    for function in graph.bottom_up:
        limits: dict[Limit, list[Inst]] = {}
        for callee in graph.callees[function]:
            # As in spirv-val, a function that is only called back, by a matrix instruction, has no limits.
            if callee in below and graph.call_sites[callee]:
                limits.update(below[callee])
        if function in context.limited:
            limits.update(context.limited[function])
        if limits:
            below[function] = limits
    return below


def _every_use(context: Context, entry: Entry, limit: Limit, seen: set[Function]) -> list[Inst]:
    """In the entry point's call tree, but for the functions that have been seen from another."""
    graph = context.call_graph
    uses: list[Inst] = []
    pending = [entry.function]
    while pending:
        function = pending.pop()
        if function not in seen:
            seen.add(function)
            uses += context.limited.get(function, {}).get(limit, [])
            pending += [callee for callee in reversed(graph.callees[function]) if graph.call_sites[callee]]
    return uses


def _unmet_demand(entry: Entry, limit: Limit) -> str:
    """Empty if the entry point is within the limit."""
    if limit.models and entry.model not in limit.models:
        return f"is only for {any_of('ExecutionModel', limit.models)} entry points"
    if entry.model in limit.excluded:
        return f"is not for {any_of('ExecutionModel', limit.excluded)} entry points"
    if limit.excluded_modes and any(mode in entry.modes for mode in limit.excluded_modes):
        return f"is not for entry points with the execution mode {any_of('ExecutionMode', limit.excluded_modes)}"
    needs_mode = bool(limit.modes) and (not limit.modes_in or entry.model in limit.modes_in)
    if needs_mode and not any(mode in entry.modes for mode in limit.modes):
        return f"needs the execution mode {any_of('ExecutionMode', limit.modes)}"
    return ""


def _report(context: Context, entry: Entry, limit: Limit, inst: Inst, demand: str) -> None:
    reached = f"the {spell('ExecutionModel', entry.model)} entry point `{entry.name}` reaches it"
    context.report(limit.rule, inst, f"{limit.what or opcode_name(inst.op)} {demand}; {reached}", vuid=limit.vuid)
