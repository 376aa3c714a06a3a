"""Making the built-ins that change while a shader runs Volatile, as Vulkan demands.

    OpDecorate %lane BuiltIn SubgroupLocalInvocationId      ->      ... and OpDecorate %lane Volatile

The Vulkan memory model has no such decoration, so there the loads say it, in the functions that the stage reaches. An
entry point that shares the variable or the function only loses the right to merge those loads.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import BuiltIn, Capability, Decoration, ExecutionModel, MemoryAccess, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import EntryPoint, Module
from spirula._core.ir.nodes import Inst, literal
from spirula._core.ir.operands import second_mask_position
from spirula._core.legalize.options import Change
from spirula._core.semantics.built_ins import built_ins_of, needs_volatile


def lacking_volatile(module: Module) -> dict[Inst, Inst]:
    """The variables, or else the loads and copies, that must be Volatile and aren't. Each has its variable."""
    changing = {entry: variables for entry in module.entry_points if (variables := _changing(module, entry))}
    if not changing or not _declares(module, Capability.VulkanMemoryModel):
        return {
            variable: variable
            for variables in changing.values()
            for variable in variables
            if not variable.has_decoration(Decoration.Volatile)
        }
    graph = CallGraph(module)
    entries: dict[Inst, list[EntryPoint]] = {}
    for entry, variables in changing.items():
        for variable in variables:
            entries.setdefault(variable, []).append(entry)
    found: dict[Inst, Inst] = {}
    for variable, readers in entries.items():
        pointers = {variable}
        for function in graph.reachable_from([entry.function for entry in readers]):
            for inst in [inst for block in function.blocks for inst in block.insts]:
                if (inst.op in ACCESS_CHAINS or inst.op == op.CopyObject) and inst.base in pointers:
                    pointers.add(inst)
                elif _reads(inst, pointers) and not _is_volatile(inst):
                    found[inst] = variable
    return found


def add_volatile(module: Module, changes: list[Change]) -> None:
    lacking = lacking_volatile(module)
    for inst, variable in lacking.items():
        if inst is variable:
            inst.decorate(Decoration.Volatile)
        else:
            position = _mask_position(inst)
            mask = inst.args[position].value if position < len(inst.args) else 0
            inst.args[position : position + 1] = [literal(mask | MemoryAccess.Volatile)]
    for variable in dict.fromkeys(lacking.values()):
        changes.append(Change("qualifier", f"made {quoted(variable)} Volatile", "it can change while the shader runs"))


def _changing(module: Module, entry: EntryPoint) -> list[Inst]:
    model = entry.model
    if model == ExecutionModel.Fragment:
        if not _declares(module, Capability.DemoteToHelperInvocation):
            return []
    elif not needs_volatile(BuiltIn.SubgroupSize, model):
        return []
    inputs = [each for each in entry.interface if each.op == op.Variable and each.storage_class == StorageClass.Input]
    return [each for each in inputs if any(needs_volatile(built_in, model) for built_in in built_ins_of(each))]


def _declares(module: Module, capability: int) -> bool:
    return capability in module.declared_capabilities()


def _reads(inst: Inst, pointers: set[Inst]) -> bool:
    return (inst.op == op.Load and inst.pointer in pointers) or (inst.op == op.CopyMemory and inst.source in pointers)


def _mask_position(read: Inst) -> int:
    """A copy's last mask is for its source, or for both of its pointers."""
    if read.op == op.Load:
        return 1
    second = 2 + second_mask_position(read.args[2:])
    return second if second < len(read.args) else 2


def _is_volatile(read: Inst) -> bool:
    position = _mask_position(read)
    return position < len(read.args) and read.args[position].value & MemoryAccess.Volatile != 0
