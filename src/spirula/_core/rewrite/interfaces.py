"""Keeping each entry point's interface list in step with the variables that it uses."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import BuiltIn, Decoration, StorageClass, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final
from spirula._core.ir.module import VERSION_1_4, Module
from spirula._core.ir.nodes import Inst

_OWN_CLASSES: Final = (
    StorageClass.UniformConstant,
    StorageClass.Uniform,
    StorageClass.Private,
    StorageClass.PushConstant,
    StorageClass.StorageBuffer,
    StorageClass.ShaderRecordBufferKHR,
)
# Declaring an input with these makes a fragment shader run for each sample, or a geometry shader pass it through.
_ACTIVE_DECORATIONS: Final = (Decoration.Sample, Decoration.PassthroughNV)
# The first two do that too, and on some devices the last switches coarse shading rates off.
_ACTIVE_BUILT_INS: Final = (BuiltIn.SampleId, BuiltIn.SamplePosition, BuiltIn.SampleMask)


def update_interfaces(module: Module, *, drop_unused: bool = False, keep_bindings: bool = False) -> bool:
    """List the variables that each entry point must, and unlist those that have left `module.globals`.

    Listed variables keep their order. `drop_unused` also unlists those that the entry point doesn't use, except for
    those that `matters_unused`, and with `keep_bindings` those that have a binding. Returns whether any list changed.
    """
    if not module.entry_points:
        return False
    lists_all = module.version >= VERSION_1_4
    listable = {variable: None for variable in module.variables() if lists_all or _is_stage_variable(variable)}
    static_use = StaticUse(CallGraph(module))
    static_use.counts_debug_info = True
    # A function may reach these through a note or a constant address.
    carriers = [inst for inst in module.globals if inst.op == op.ExtInst or inst.op == op.SpecConstantOp]
    carried = [arg for inst in carriers for arg in inst.args if arg in listable]
    changed = False
    for entry in module.entry_points:
        used = _with_initializers(list(static_use.variables(entry.function)))
        before = entry.interface
        listed: dict[Inst, None] = {}
        for variable in before:
            stays = not drop_unused or variable in used or matters_unused(variable) or variable in carried
            if variable in listable and (stays or (keep_bindings and variable.has_decoration(Decoration.Binding))):
                listed[variable] = None
        for variable in used:
            if variable in listable:
                listed[variable] = None
        after = list(listed)
        if after != before:
            entry.set_interface(after)
            changed = True
    return changed


def _is_stage_variable(variable: Inst) -> bool:
    return variable.storage_class == StorageClass.Input or variable.storage_class == StorageClass.Output


def matters_unused(variable: Inst) -> bool:
    """Whether an entry point that only lists the variable may still depend on it.

    Other stages see outputs and payloads, and older ray tracing finds a payload by its location. Workgroup
    blocks share their memory, so one's initializer clears the others.
    """
    if variable.storage_class == StorageClass.Input:
        return _is_active_input(variable)
    if variable.storage_class == StorageClass.Workgroup:
        return variable.data_type.has_decoration(Decoration.Block)
    return variable.storage_class not in _OWN_CLASSES


def _is_active_input(variable: Inst) -> bool:
    """The decoration may be on the variable, or on a member at any depth of arrays and structs."""
    parts = [variable, variable.data_type]
    seen: set[Inst] = set()
    while parts:
        part = parts.pop()
        for annotation in part.annotations:
            is_built_in = annotation.kind == Decoration.BuiltIn
            if annotation.kind in _ACTIVE_DECORATIONS or (is_built_in and annotation.value in _ACTIVE_BUILT_INS):
                return True
        if (part.is_array or part.op == op.TypeStruct) and part not in seen:
            seen.add(part)
            parts += [arg for arg in part.args if arg.is_type]
    return False


def _with_initializers(variables: list[Inst]) -> dict[Inst, None]:
    found: dict[Inst, None] = {}
    for first in variables:
        variable: Inst | None = first
        while variable is not None and variable.op in VARIABLES and variable not in found:
            found[variable] = None
            variable = variable.initializer
    return found
