"""Handles that glslang passes to a parameter which points to a descriptor, though they are in no variable.

    shoot(accelerationStructureEXT(address))    ->    AccelerationStructure copy = ...; shoot(&copy)

The new local is a holder, so tracing removes it again, and the handle is made where the callee uses it.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import calls_in
from spirula._core.grammar import op
from spirula._core.ir.builder import Builder, new_local
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst


def pass_handles_in_locals(module: Module) -> None:
    if not any(each.type.pointee.is_handle for function in module.functions for each in function.parameters):
        return
    for function in module.functions:
        variables: list[Inst] = []
        for block in dict.fromkeys([call.parent for call in calls_in(function) if _loose_handles(call)]):
            for inst in block.take():
                for position in _loose_handles(inst) if inst.op == op.FunctionCall else []:
                    variables.append(_pass_in_local(Builder(module, block, inst.loc), inst, position))
                block.keep(inst)
        if variables:
            function.entry.insert(0, variables)


def _loose_handles(call: Inst) -> list[int]:
    """Their positions among the arguments."""
    positions: list[int] = []
    for position, (argument, parameter) in enumerate(zip(call.arguments, call.callee.parameters, strict=False)):
        wanted = parameter.type.pointee
        if wanted.is_handle and argument.type is wanted:
            positions.append(position)
    return positions


def _pass_in_local(out: Builder, call: Inst, position: int) -> Inst:
    argument, parameter = call.arguments[position], call.callee.parameters[position]
    local = call.args[position + 1] = new_local(out.module, argument.type)
    local.names = parameter.names
    out.store(local, argument)
    return local
