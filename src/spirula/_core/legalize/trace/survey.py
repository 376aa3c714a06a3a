"""Which references a module may use freely, and whether it has any that it uses as it may not."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import AddressingModel, Capability, StorageClass, op
from spirula._core.grammar.opset import (
    ACCESS_CHAINS,
    OFFSET_CHAINS,
    UNDEFINED_VALUES,
    UNTYPED_OFFSET_CHAINS,
    VARIABLES,
    OpSet,
)
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.target import Target
from spirula._core.legalize.options import Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions
from spirula._core.legalize.trace.carriers import CarrierTypes, is_aggregate
from spirula._core.legalize.trace.knowledge import COMPARISONS
from spirula._core.legalize.types.conversion import is_stored_as
from spirula._core.semantics.storage import PASSABLE_CLASSES

_CANNOT_MAKE_REFERENCE: Final = OpSet(
    op.Phi,
    op.Select,
    op.FunctionCall,
    *UNDEFINED_VALUES.opcodes,
    op.ConstantNull,
    op.Bitcast,
    op.ConvertUToPtr,
    op.CompositeExtract,
    *OFFSET_CHAINS.opcodes,
    *UNTYPED_OFFSET_CHAINS.opcodes,
)


def has_logical_pointers(module: Module) -> bool:
    return module.addressing_model not in (AddressingModel.Physical32, AddressingModel.Physical64)


def has_variable_pointers(module: Module) -> bool:
    return Capability.VariablePointersStorageBuffer in module.enabled_capabilities()


def find_carriers(
    module: Module, target: Target, fixed: list[Function], *, keeps_variable_pointers: bool
) -> CarrierTypes:
    capabilities = module.enabled_capabilities()
    native = [StorageClass.PhysicalStorageBuffer, StorageClass.CodeSectionINTEL]
    if keeps_variable_pointers and Capability.VariablePointersStorageBuffer in capabilities:
        native.append(StorageClass.StorageBuffer)
    if keeps_variable_pointers and Capability.VariablePointers in capabilities:
        native.append(StorageClass.Workgroup)
    carriers = CarrierTypes(module, native, tracks_handles=Capability.BindlessTextureNV not in capabilities)
    if target.is_vulkan or not any(_shares_holders(carriers, function) for function in fixed):
        return carriers
    # Outside Vulkan a variable may hold a handle, and a library that says so in a signature must go on doing it.
    return CarrierTypes(module, native, tracks_handles=False)


def moves_handles(module: Module) -> bool:
    """Whether a module that is valid has handles that tracing would take out of variables, structs or results."""
    if not has_logical_pointers(module):
        return False
    fixed = fixed_functions(module, opaque_functions(module, Options()))
    return has_illegal_references(module, find_carriers(module, Target(), fixed, keeps_variable_pointers=True))


def _shares_holders(carriers: CarrierTypes, function: Function) -> bool:
    types = [parameter.type for parameter in function.parameters]
    if carriers.cells(function.return_type):
        return True
    return any(carriers.is_holder(each) or (is_aggregate(each) and carriers.cells(each)) for each in types)


def is_about_references(inst: Inst) -> bool:
    """Whether an error in this instruction could be one that tracing references removes."""
    if inst.op == op.TypeForwardPointer:
        return True
    pending = [inst.type, *[arg.type for arg in inst.args]]
    seen: set[Inst] = set()
    while pending:
        of_type = pending.pop()
        if of_type.is_pointer or of_type.is_handle:
            return True
        if is_aggregate(of_type) and of_type not in seen:
            seen.add(of_type)
            pending.extend(of_type.args)
    return False


def has_illegal_references(module: Module, carriers: CarrierTypes) -> bool:
    if any(carriers.has_struct(aggregate) for aggregate in carriers.aggregates):
        return True
    if any(_is_illegal(inst, carriers) for inst in module.globals):
        return True
    for function in module.functions:
        for block in function.blocks:
            for inst in block.insts:
                if _is_illegal(inst, carriers):
                    return True
        if carriers.cells(function.return_type) or any(carriers.is_holder(each.type) for each in function.parameters):
            return True
    return False


def _is_illegal(inst: Inst, carriers: CarrierTypes) -> bool:
    code = inst.op
    if carriers.cells(inst.type) and (code in _CANNOT_MAKE_REFERENCE or is_aggregate(inst.type)):
        return True
    if code == op.Variable:
        return carriers.is_holder(inst.type)
    if code in ACCESS_CHAINS or code == op.CopyObject:
        base = inst.base.type
        if inst.type.is_pointer and base.is_pointer and inst.type.storage_class != base.storage_class:
            return True
        return code != op.CopyObject and _points_to_twin(inst)
    if code == op.Load:
        is_pointer = inst.type.is_pointer and carriers.cells(inst.type) > 0
        return is_pointer or _needs_conversion(inst.type, inst.pointer)
    if code == op.Store:
        return carriers.cells(inst.stored.type) > 0 or _needs_conversion(inst.stored.type, inst.pointer)
    if code == op.CopyMemory:
        return _needs_conversion(inst.source.type.pointee, inst.pointer)
    if code == op.FunctionCall:
        pairs = zip(inst.arguments, inst.callee.parameters, strict=False)
        return any(_is_illegal_argument(argument, parameter, carriers) for argument, parameter in pairs)
    if code in COMPARISONS or code == op.ConvertPtrToU or code == op.Bitcast:
        return carriers.cells(inst.args[0].type) > 0
    return any(arg.op == op.SampledImage and arg.block is not inst.block for arg in inst.args)


def _points_to_twin(chain: Inst) -> bool:
    declared, actual = chain.type.pointee, chain.base.type.pointee
    if not is_aggregate(declared) and declared.scalar.op != op.TypeBool:
        return False
    for index in chain.indices:
        if not actual.is_array and not (actual.op == op.TypeStruct and index.value < len(actual.members)):
            return False
        actual = actual.part(index.value)
    return is_stored_as(declared, actual)


def _needs_conversion(value_type: Inst, pointer: Inst) -> bool:
    held = pointer.type.pointee
    if held is value_type:
        return False
    return (held.is_handle and held.op == value_type.op) or are_twins(held, value_type)


def _is_illegal_argument(argument: Inst, parameter: Inst, carriers: CarrierTypes) -> bool:
    given = argument.type
    if not given.is_pointer or not parameter.type.is_pointer:
        return argument.op == op.SampledImage or (given.is_handle and given is not parameter.type)
    if not carriers.cells(given) and not carriers.cells(parameter.type):
        return given.storage_class != parameter.type.storage_class
    if given is not parameter.type or given.storage_class not in PASSABLE_CLASSES:
        return True
    is_declaration = argument.op in VARIABLES or argument.op == op.FunctionParameter
    return not (is_declaration or given.storage_class == StorageClass.UniformConstant)
