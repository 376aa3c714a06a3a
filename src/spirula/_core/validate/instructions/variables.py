"""Variables: their storage classes, initializers and contents."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import HANDLE_TYPES, VARIABLES, OpSet
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.contents import (
    BOOLEAN,
    BUFFER_POINTER,
    COOPERATIVE_MATRIX,
    LONG_VECTOR,
    OTHER_POINTER,
    RUNTIME_ARRAY,
    SPECIALIZED_ARRAY,
    SPECIALIZED_VECTOR,
    VECTOR_ID,
    WORKGROUP_POINTER,
    has_built_in_members,
    is_block,
    is_heap,
    without_arrays,
)
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES, LAID_OUT_CLASSES, STAGE_CLASSES
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Limit
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.pointers import has_logical_pointers
from spirula._core.validate.instructions.scopes import COMPUTE_MODELS, RAY_MODELS
from spirula._core.validate.module.overlooked import OVERLOOKED, OVERLOOKED_TYPE
from spirula._core.validate.module.types import WITH_LONG_VECTORS

FAMILY: Final[Family] = Family("Variables")
_TYPE: Final = FAMILY.rule(
    "variable-type",
    "A variable is a pointer into its storage class, and an untyped one names its data type where it needs one.",
    "OpUntypedVariableKHR-11167 OpUntypedVariableKHR-11347",
)
_STORAGE_CLASS: Final = FAMILY.rule(
    "variable-storage-class",
    "Variables in functions, and only those, are in Function. None is in Generic or PhysicalStorageBuffer.",
)
_INITIALIZER: Final = FAMILY.rule(
    "variable-initializer",
    "An initializer is a constant or global variable of the variable's type, in a storage class that takes one.",
    "OpVariable-04651 OpVariable-04734",
    help="store the value at the start of the entry point instead",
)
_CONTENTS: Final = FAMILY.rule(
    "variable-contents",
    "Booleans and cooperative matrices and vectors stay out of memory that others can see. In Vulkan, UniformConstant "
    "holds only handles, and buffers and push constants only structs.",
    "UniformConstant-04655 Uniform-06807 PushConstant-06808 Input-07290",
    spoils=False,
    help="keep a Boolean as an integer, put plain uniforms in a block, and keep cooperative types in local variables",
)
_HOLDS_POINTER: Final = FAMILY.rule(
    "variable-holds-pointer",
    "A variable holds a logical pointer only if that may be a variable pointer, and only in Function or Private.",
    fixable=True,
)
_RUNTIME_ARRAY: Final = FAMILY.rule(
    "runtime-array-variable",
    "In Vulkan, a run-time array ends a buffer block or is an array of descriptors.",
    "OpTypeRuntimeArray-04680",
    spoils=False,
    help="give the array a length, or put it at the end of a storage buffer",
)
_LONG_VECTOR: Final = FAMILY.rule(
    "long-vector-variable",
    "In Vulkan, long vectors are only in buffers and a shader's own memory, and those in buffers have a fixed size.",
    "Type-12297 Function-12294",
    spoils=False,
)
_SPECIALIZED_ARRAY: Final = FAMILY.rule(
    "specialized-array",
    "In Vulkan, an array whose length can be specialized is part of another type only in a shader's own memory.",
    "Function-04681",
    spec_only=True,
    help="give it its greatest length, or make it the run-time array of a storage buffer",
)
_STAGE: Final = FAMILY.rule(
    "storage-class-stage",
    "A storage class is used only in the stages that have it.",
    "None-04644 None-04645 None-08720 RayPayloadKHR-04698 IncomingRayPayloadKHR-04699 HitAttributeKHR-04701 "
    "CallableDataKHR-04704 IncomingCallableDataKHR-04705 ShaderRecordBufferKHR-07119",
    help="keep the variable out of the functions that this entry point calls",
)

_POINTERS: Final = BUFFER_POINTER | WORKGROUP_POINTER | OTHER_POINTER
_HOLD_BOOLEANS: Final = [
    StorageClass.Function, StorageClass.Private, StorageClass.Workgroup, StorageClass.CrossWorkgroup,
    StorageClass.UniformConstant, StorageClass.RayPayloadKHR, StorageClass.IncomingRayPayloadKHR,
    StorageClass.HitAttributeKHR, StorageClass.CallableDataKHR, StorageClass.IncomingCallableDataKHR,
    StorageClass.TaskPayloadWorkgroupEXT, StorageClass.HitObjectAttributeNV, StorageClass.HitObjectAttributeEXT,
    StorageClass.NodePayloadAMDX,
]  # fmt: skip
_NEVER_INITIALIZED: Final = [
    StorageClass.Input, StorageClass.TaskPayloadWorkgroupEXT, StorageClass.HitObjectAttributeNV,
    StorageClass.HitObjectAttributeEXT,
]  # fmt: skip
_INITIALIZED_IN_VULKAN: Final = [
    StorageClass.Function,
    StorageClass.Private,
    StorageClass.Output,
    StorageClass.Workgroup,
]
_SHARED_WITH_HOST: Final = LAID_OUT_CLASSES + [StorageClass.ShaderRecordBufferKHR]
_TRACING_MODELS: Final = [ExecutionModel.RayGenerationKHR, ExecutionModel.ClosestHitKHR, ExecutionModel.MissKHR]
_HIT_MODELS: Final = [ExecutionModel.AnyHitKHR, ExecutionModel.ClosestHitKHR]
# A storage class, the models that have it, and its VUID.
_STAGES: Final[list[tuple[int, list[int], str]]] = [
    (StorageClass.RayPayloadKHR, _TRACING_MODELS, "RayPayloadKHR-04698"),
    (StorageClass.IncomingRayPayloadKHR, [*_HIT_MODELS, ExecutionModel.MissKHR], "IncomingRayPayloadKHR-04699"),
    (StorageClass.HitAttributeKHR, [ExecutionModel.IntersectionKHR, *_HIT_MODELS], "HitAttributeKHR-04701"),
    (StorageClass.CallableDataKHR, [*_TRACING_MODELS, ExecutionModel.CallableKHR], "CallableDataKHR-04704"),
    (StorageClass.IncomingCallableDataKHR, [ExecutionModel.CallableKHR], "IncomingCallableDataKHR-04705"),
    (StorageClass.ShaderRecordBufferKHR, RAY_MODELS, "ShaderRecordBufferKHR-07119"),
    (StorageClass.TaskPayloadWorkgroupEXT, [ExecutionModel.TaskEXT, ExecutionModel.MeshEXT], NO_VUID),
    (StorageClass.HitObjectAttributeNV, _TRACING_MODELS, NO_VUID),
    (StorageClass.HitObjectAttributeEXT, _TRACING_MODELS, NO_VUID),
]
_LIMITS: Final = {
    storage_class: Limit(_STAGE, models, what="this storage class", vuid=vuid)
    for storage_class, models, vuid in _STAGES
}
_VULKAN_LIMITS: Final = {
    **_LIMITS,
    StorageClass.Output: Limit(
        _STAGE, excluded=[ExecutionModel.GLCompute, *RAY_MODELS], what="an Output variable", vuid="None-04644"
    ),
    StorageClass.Workgroup: Limit(_STAGE, COMPUTE_MODELS, what="Workgroup memory", vuid="None-04645"),
    StorageClass.TileImageEXT: Limit(_STAGE, [ExecutionModel.Fragment], what="a tile image", vuid="None-08720"),
}
_OVERLOOKED_LIMITS: Final = {
    storage_class: Limit(OVERLOOKED_TYPE, limit.models, excluded=limit.excluded, what=limit.what)
    for storage_class, limit in _VULKAN_LIMITS.items()
}
_PLACELESS: Final = OpSet(op.Undef, op.PoisonKHR, op.ConstantNull)


def _check_variable(context: Context, variable: Inst) -> None:
    if not _check_pointer(context, variable):
        return
    storage_class = variable.storage_class
    if (storage_class == StorageClass.Function) != (variable.block is not None):
        where = "outside a function can't" if variable.block is None else "in a function must"
        context.report(_STORAGE_CLASS, variable, f"a variable {where} have the storage class Function", 0)
        return
    if storage_class == StorageClass.Generic or storage_class == StorageClass.PhysicalStorageBuffer:
        context.report(_STORAGE_CLASS, variable, f"no variable can be in {spell('StorageClass', storage_class)}", 0)
        return
    initializer = variable.initializer
    if initializer is not None:
        _check_initializer(context, variable, initializer)
    held = variable.data_type
    contents = 0 if held.op == op.TypeFloat or held.op == op.TypeInt else context.contents(held)
    if contents & _POINTERS and has_logical_pointers(context) and not context.target.relax_logical_pointer:
        _check_held_pointer(context, variable, contents)
    if storage_class != StorageClass.Function and storage_class != StorageClass.Private:
        _check_visible_contents(context, variable, contents)
        if context.is_vulkan and held is not NOTHING:
            _check_vulkan_resource(context, variable, held)
            if contents & (LONG_VECTOR | SPECIALIZED_VECTOR) and context.has(Capability.LongVectorEXT):
                _check_long_vectors(context, variable, contents)
            if contents & SPECIALIZED_ARRAY:
                _check_specialized_arrays(context, variable, held)
    if contents & RUNTIME_ARRAY and context.is_vulkan:
        _check_runtime_array(context, variable, held)


def _check_pointer(context: Context, variable: Inst) -> bool:
    pointer, storage_class = variable.type, variable.storage_class
    wanted = op.TypePointer if variable.op == op.Variable else op.TypeUntypedPointerKHR
    if pointer.op != wanted or pointer.storage_class != storage_class:
        kind = f"an {opcode_name(wanted)} into {spell('StorageClass', storage_class)}"
        wrong_type(context, _TYPE, variable, RESULT_TYPE, kind, vuid=NO_VUID)
    elif variable.op == op.Variable or (variable.data_type.is_type and variable.data_type.op != op.TypeFunction):
        return True
    elif variable.data_type is not NOTHING:
        wrong_operand(context, _TYPE, variable, 1, "be a type of data", vuid=NO_VUID)
    elif storage_class in (StorageClass.Function, StorageClass.Private, StorageClass.Workgroup) or (
        context.is_vulkan and storage_class != StorageClass.UniformConstant
    ):
        context.report(_TYPE, variable, f"a variable in {spell('StorageClass', storage_class)} needs a data type")
    elif context.is_vulkan and not is_heap(variable):
        message = "a variable without a data type must be the sampler heap or the resource heap"
        context.report(_TYPE, variable, message, vuid="OpUntypedVariableKHR-11347")
    else:
        return True
    return False


def _check_initializer(context: Context, variable: Inst, initializer: Inst) -> None:
    operand, storage_class = len(variable.args) - 1, variable.storage_class
    is_constant = initializer.is_constant or initializer.op == op.GraphConstantARM
    if not is_constant and not (initializer.op in VARIABLES and initializer.block is None):
        wrong_operand(context, _INITIALIZER, variable, operand, "be a constant or a global variable", vuid=NO_VUID)
    elif initializer.type is not variable.data_type:
        wrong_type(context, _INITIALIZER, variable, operand, f"of type {quoted(variable.data_type)}", vuid=NO_VUID)
    elif storage_class in _NEVER_INITIALIZED or (context.is_vulkan and storage_class not in _INITIALIZED_IN_VULKAN):
        message = f"a variable in {spell('StorageClass', storage_class)} can't have an initializer"
        context.report(_INITIALIZER, variable, message, operand)
    elif context.is_vulkan and storage_class == StorageClass.Workgroup and initializer.op != op.ConstantNull:
        message = "Vulkan initializes Workgroup memory only with OpConstantNull"
        context.report(_INITIALIZER, variable, message, operand, vuid="OpVariable-04734")


def _check_held_pointer(context: Context, variable: Inst, contents: int) -> None:
    if contents & OTHER_POINTER:
        why = "only those into StorageBuffer or Workgroup can be kept"
    elif contents & BUFFER_POINTER and not context.has(Capability.VariablePointersStorageBuffer):
        why = "that needs the capability VariablePointersStorageBuffer"
    elif contents & WORKGROUP_POINTER and not context.has(Capability.VariablePointers):
        why = "that needs the capability VariablePointers"
    elif variable.storage_class != StorageClass.Function and variable.storage_class != StorageClass.Private:
        why = "only Function and Private variables can"
    else:
        return
    context.report(_HOLDS_POINTER, variable, f"{quoted(variable)} holds a logical pointer; {why}", RESULT_TYPE)


def _check_visible_contents(context: Context, variable: Inst, contents: int) -> None:
    storage_class = variable.storage_class
    vuid = NO_VUID
    if contents & COOPERATIVE_MATRIX:
        what = "a cooperative matrix"
    elif contents & VECTOR_ID and context.is_vulkan and not context.has(Capability.LongVectorEXT):
        what = "a cooperative vector"
    elif not contents & BOOLEAN or storage_class in _HOLD_BOOLEANS:
        return
    elif storage_class != StorageClass.Input and storage_class != StorageClass.Output:
        what = "a Boolean, which has no size or layout"
    elif _is_built_in(variable):
        return
    else:
        what, vuid = "a Boolean unless it is a built-in", "Input-07290"
    message = f"{quoted(variable)} is in {spell('StorageClass', storage_class)}, so it can't hold {what}"
    is_overlooked = "Boolean" in what and without_arrays(variable.data_type).op == op.TypeVectorIdEXT
    context.report(OVERLOOKED if is_overlooked else _CONTENTS, variable, message, RESULT_TYPE, vuid=vuid)


def _check_long_vectors(context: Context, variable: Inst, contents: int) -> None:
    storage_class = variable.storage_class
    if contents & LONG_VECTOR and storage_class not in WITH_LONG_VECTORS:
        what, vuid = "of more than four components", "Type-12297"
    elif contents & SPECIALIZED_VECTOR and storage_class in _SHARED_WITH_HOST:
        what, vuid = "whose size is a specialization constant", "Function-12294"
    else:
        return
    message = f"{quoted(variable)} is in {spell('StorageClass', storage_class)}, so it can't hold a vector {what}"
    context.report(_LONG_VECTOR, variable, message, RESULT_TYPE, vuid=vuid, help="use an array")


def _check_specialized_arrays(context: Context, variable: Inst, held: Inst) -> None:
    storage_class = variable.storage_class
    inner = held.element if held.is_array else held
    if storage_class in STAGE_CLASSES and held.is_array and inner.is_array:
        inner = inner.element  # The outer one may be over the vertices.
    is_own = storage_class == StorageClass.Workgroup and not is_block(held)
    if context.contents(inner) & SPECIALIZED_ARRAY and not is_own:
        message = f"{quoted(variable)} holds an array whose length can be specialized, but its layout is fixed"
        context.report(_SPECIALIZED_ARRAY, variable, message, RESULT_TYPE)


def _is_built_in(variable: Inst) -> bool:
    return variable.has_decoration(Decoration.BuiltIn) or has_built_in_members(without_arrays(variable.data_type))


def _check_vulkan_resource(context: Context, variable: Inst, held: Inst) -> None:
    storage_class = variable.storage_class
    element = held.element if held.is_array else held
    if storage_class == StorageClass.UniformConstant:
        if element.op in HANDLE_TYPES or element.op == op.TypeTensorARM:
            return
        wanted, vuid = "an image, sampler or acceleration structure, or an array of them", "UniformConstant-04655"
    elif storage_class == StorageClass.PushConstant and held.op != op.TypeStruct:
        wanted, vuid = "a struct", "PushConstant-06808"
    elif storage_class in DESCRIPTOR_CLASSES and element.op != op.TypeStruct:
        wanted, vuid = "a struct or an array of structs", "Uniform-06807"
    else:
        return
    message = f"a {spell('StorageClass', storage_class)} variable must hold {wanted}, not {quoted(held)}"
    context.report(_CONTENTS, variable, message, RESULT_TYPE, vuid=vuid)


def _check_runtime_array(context: Context, variable: Inst, held: Inst) -> None:
    storage_class = variable.storage_class
    if held.op == op.TypeRuntimeArray:
        if not context.has(Capability.RuntimeDescriptorArray):
            fault = "is a run-time array of descriptors, which needs the capability RuntimeDescriptorArray"
        elif storage_class not in DESCRIPTOR_CLASSES:
            fault = "is a run-time array, which only descriptors can form"
        else:
            return
    elif held.op != op.TypeStruct or not any(member.op == op.TypeRuntimeArray for member in held.members):
        return
    elif storage_class == StorageClass.StorageBuffer:
        if held.has_decoration(Decoration.Block):
            return
        fault = "ends with a run-time array, so its struct must be a Block"
    elif storage_class == StorageClass.Uniform:
        return
    else:
        fault = "ends with a run-time array, which only a buffer can"
    context.report(_RUNTIME_ARRAY, variable, f"{quoted(variable)} {fault}", RESULT_TYPE)


def _check_stages(context: Context) -> None:
    limits = _VULKAN_LIMITS if context.is_vulkan else _LIMITS
    for uses in context.direct_uses.values():
        for variable, user in uses.items():
            limit = limits.get(variable.storage_class)
            if (
                limit is not None
                and user.block is not None
                and context.is_sound(variable)
                and (variable.op == op.Variable or variable.storage_class not in _LIMITS)
                and not is_non_semantic(user)
            ):
                context.restrict(user, limit)
    if context.has_placeless_pointers or _can_hold_pointers(context):
        for function in context.module.functions:
            for block in function.blocks:
                for inst in block.insts:
                    _restrict_pointers(context, inst, limits)


def _can_hold_pointers(context: Context) -> bool:
    """Memory that nothing has written then gives a pointer too."""
    is_relaxed = context.target.relax_logical_pointer
    return is_relaxed or context.has(Capability.VariablePointers) or not has_logical_pointers(context)


def _restrict_pointers(context: Context, inst: Inst, limits: dict[int, Limit]) -> None:
    """A pointer that comes from no variable uses its storage class too. spirv-val sees only the types of results."""
    if inst.type.op == op.TypePointer and inst.type.storage_class in limits:
        context.restrict(inst, limits[inst.type.storage_class])
    elif not is_non_semantic(inst):
        for arg in inst.args:
            if arg.op in _PLACELESS and arg.type.is_pointer and arg.type.storage_class in limits:
                context.restrict(inst, _OVERLOOKED_LIMITS[arg.type.storage_class])


def _note_placeless(context: Context, inst: Inst) -> None:
    if inst.type.is_pointer and inst.type.storage_class in _VULKAN_LIMITS:
        context.has_placeless_pointers = True


FAMILY.on(_check_variable, *VARIABLES.opcodes)
FAMILY.on(_note_placeless, *_PLACELESS.opcodes)
FAMILY.after(_check_stages)
