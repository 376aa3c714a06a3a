"""Loads, stores and copies."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins, differing_parts, have_same_shape
from spirula._core.grammar import BuiltIn, Capability, Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import CHAINS, HANDLE_TYPES, VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.capabilities import storage_capability
from spirula._core.semantics.contents import RUNTIME_ARRAY
from spirula._core.semantics.storage import READ_ONLY_CLASSES
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Limit
from spirula._core.validate.instructions.faults import expect_type, wrong_operand, wrong_type
from spirula._core.validate.instructions.memory_operands import (
    OPERANDS,
    READ,
    WRITE,
    after_memory_operands,
    check_memory_operands,
)
from spirula._core.validate.instructions.pointers import check_dereference, check_varying
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Loads, stores and copies")
_LOAD: Final = FAMILY.rule("load-type", "A load gives the type that its pointer points to, which has a fixed size.")
_STORE: Final = FAMILY.rule("store-type", "A store writes the type that its pointer points to.")
_RELAXED_STORE: Final = FAMILY.rule(
    "relaxed-store-members",
    "Under `--relax-struct-store`, the members of the two structs are laid out alike too.",
    spec_only=True,
    stops_passes=True,
)
_READ_ONLY: Final = FAMILY.rule(
    "read-only-memory",
    "Nothing is stored to inputs, uniform blocks, push constants or shader records. Only intersection shaders write "
    "hit attributes.",
    "Uniform-06925 HitAttributeKHR-04703",
    help="copy the value to a local variable, and change that",
)
_STORED_HANDLE: Final = FAMILY.rule(
    "store-handle",
    "In Vulkan, images, samplers and acceleration structures are never stored.",
    "OpTypeImage-06924",
    fixable=True,
)
_COPY: Final = FAMILY.rule("copy-memory", "A memory copy is between pointers to one type, or has a positive size.")
_MESH_OUTPUT: Final = FAMILY.rule(
    "mesh-output-read",
    "A mesh shader doesn't read its outputs.",
    "MeshEXT-07107",
    help="keep a copy of the value in a local or shared variable",
)
_DESCRIPTOR: Final = FAMILY.rule(
    "descriptor-load",
    "In Vulkan, a descriptor is loaded from a variable with a binding, or from the heap of its kind.",
    "Result-11336 Result-11337 Result-11339",
)

_READS_OUTPUT: Final = Limit(_MESH_OUTPUT, excluded=[ExecutionModel.MeshEXT], what="reading an output")
_HEAPS: Final = {
    op.TypeSampler: (BuiltIn.SamplerHeapEXT, "Result-11336"),
    op.TypeImage: (BuiltIn.ResourceHeapEXT, "Result-11337"),
    op.TypeAccelerationStructureKHR: (BuiltIn.ResourceHeapEXT, "Result-11339"),
}
_WRITES_HIT_ATTRIBUTE: Final = Limit(
    _READ_ONLY,
    excluded=[ExecutionModel.AnyHitKHR, ExecutionModel.ClosestHitKHR],
    what="writing a hit attribute",
    vuid="HitAttributeKHR-04703",
)

# fmt: off
declare(FAMILY, _COPY, [
    ("<- pointer, pointer", [op.CopyMemory]),
    ("<- pointer, pointer, int", [op.CopyMemorySized]),
])
# fmt: on


def _check_load(context: Context, load: Inst) -> None:
    pointer, loaded = load.pointer.type, load.type
    if not check_dereference(context, _LOAD, load, 0):
        return
    if pointer.op == op.TypePointer and pointer.pointee is not loaded:
        expect_type(
            context, _LOAD, load, RESULT_TYPE, pointer.pointee, fixable=_is_convertible(pointer.pointee, loaded)
        )
        return
    is_aggregate = loaded.op == op.TypeStruct or loaded.is_array
    if is_aggregate and context.contents(loaded) & RUNTIME_ARRAY and not context.target.before_hlsl_legalization:
        message = f"{quoted(loaded)} has a run-time array in it, so it can't be loaded whole"
        context.report(_LOAD, load, message, RESULT_TYPE, fixable=True)
    elif loaded.is_pointer:
        check_varying(context, load, RESULT_TYPE)
    if pointer.storage_class == StorageClass.Output:
        context.restrict(load, _READS_OUTPUT)
    elif pointer.op == op.TypeUntypedPointerKHR and loaded.op in _HEAPS and context.is_vulkan:
        _check_descriptor(context, load)
    if len(load.args) > 1 or pointer.storage_class == StorageClass.PhysicalStorageBuffer:
        check_memory_operands(context, load, 1, pointer, loaded, READ)


def _check_descriptor(context: Context, load: Inst) -> None:
    variable = root_of(context, load.pointer)
    heap, vuid = _HEAPS[load.type.op]
    is_bound = variable.has_decoration(Decoration.Binding) or variable.decoration_value(Decoration.BuiltIn) == heap
    if (variable.op == op.UntypedVariableKHR and not is_bound) or variable.op == op.BufferPointerEXT:
        message = f"{quoted(load.type)} is loaded from {quoted(variable)}, which has no binding"
        context.report(_DESCRIPTOR, load, f"{message} and isn't {spell('BuiltIn', heap)}", 0, vuid=vuid)


def _check_store(context: Context, store: Inst) -> None:
    pointer, stored = store.pointer.type, store.stored.type
    if not check_dereference(context, _STORE, store, 0):
        return
    if stored.op == op.TypeVoid:
        wrong_type(context, _STORE, store, 1, "a value")
        return
    if pointer.op == op.TypePointer and pointer.pointee is not stored:
        held = pointer.pointee
        is_relaxed = (
            context.target.relax_struct_store and held.op == op.TypeStruct and _are_laid_out_alike(held, stored)
        )
        if not is_relaxed or differing_parts(held, stored, _are_laid_out_alike):
            rule = _RELAXED_STORE if is_relaxed else _STORE
            expect_type(context, rule, store, 1, held, fixable=_is_convertible(held, stored))
            if not is_relaxed:
                return
    if stored.is_pointer:
        check_varying(context, store, 1)
    if pointer.storage_class != StorageClass.Function:
        _check_writable(context, store)
    if context.is_vulkan and not context.target.before_hlsl_legalization:
        element = stored.element if stored.is_array else stored
        if element.op in HANDLE_TYPES:
            context.report(_STORED_HANDLE, store, f"Vulkan can't store an {opcode_name(element.op)} in memory", 1)
    if len(store.args) > 2 or pointer.storage_class == StorageClass.PhysicalStorageBuffer:
        check_memory_operands(context, store, 2, pointer, stored, WRITE)


def _is_convertible(first: Inst, second: Inst) -> bool:
    """Whether legalization can bridge the two: look-alike aggregates, or pointers that follow their roots."""
    return are_twins(first, second) or (first.is_pointer and second.is_pointer)


def _check_writable(context: Context, store: Inst) -> None:
    storage_class = store.pointer.type.storage_class
    if storage_class in READ_ONLY_CLASSES:
        context.report(
            _READ_ONLY, store, f"{spell('StorageClass', storage_class)} memory is read-only", 0, vuid=NO_VUID
        )
    elif storage_class == StorageClass.HitAttributeKHR:
        context.restrict(store, _WRITES_HIT_ATTRIBUTE)
    elif storage_class == StorageClass.Uniform and context.is_vulkan:
        variable = root_of(context, store.pointer)
        block = variable.type.pointee
        if variable.op == op.Variable and (block.element if block.is_array else block).has_decoration(Decoration.Block):
            message = f"{quoted(variable)} is a uniform block, which is read-only"
            context.report(_READ_ONLY, store, message, 0, help="make it a storage buffer")


def root_of(context: Context, pointer: Inst) -> Inst:
    """Where a pointer's access chains and copies start."""
    path: list[Inst] = []
    while pointer not in context.pointer_roots:
        path.append(pointer)
        # Noting it at once ends the cycles that unreachable code can have.
        context.pointer_roots[pointer] = pointer
        if pointer.op in CHAINS or pointer.op == op.CopyObject:
            pointer = pointer.base
    root = context.pointer_roots[pointer]
    for step in path:
        context.pointer_roots[step] = root
    return root


def _are_laid_out_alike(one: Inst, other: Inst) -> bool:
    """Whether both have as many parts, and no offsets or strides that disagree. The parts may still differ."""
    if not have_same_shape(one, other):
        return False
    kind = Decoration.Offset if one.op == op.TypeStruct else Decoration.ArrayStride
    amounts = {each.member: each.value for each in one.annotations if each.kind == kind}
    for each in other.annotations:
        if each.kind == kind and amounts.get(each.member, each.value) != each.value:
            return False
    return True


def _check_copy(context: Context, copy: Inst) -> None:
    target, source = copy.pointer.type.pointee, copy.source.type.pointee
    if target is NOTHING and source is NOTHING:
        context.report(_COPY, copy, "OpCopyMemory needs a typed pointer", help="use OpCopyMemorySized")
    elif target.op == op.TypeVoid or source.op == op.TypeVoid:
        wrong_type(context, _COPY, copy, 0 if target.op == op.TypeVoid else 1, "a pointer to a value")
    elif target is not source and target is not NOTHING and source is not NOTHING:
        wrong_type(context, _COPY, copy, 1, f"a pointer to {quoted(target)}")
    else:
        _check_copy_operands(context, copy, 2)


def _check_sized_copy(context: Context, copy: Inst) -> None:
    size = copy.args[2]
    if size.is_known_scalar:
        if size.value == 0 or (size.type.is_signed and size.value >> (size.type.width - 1)):
            wrong_operand(context, _COPY, copy, 2, "be positive")
        elif context.has(Capability.Shader):
            unit = max(_smallest_access(context, copy.pointer.type), _smallest_access(context, copy.source.type))
            if size.value % unit:
                rule = _COPY if size.type.width == 32 else STRICT_OPERAND  # spirv-val looks at no other width
                wrong_operand(context, rule, copy, 2, f"be a multiple of {unit} without a capability for smaller types")
    _check_copy_operands(context, copy, 3)


def _smallest_access(context: Context, pointer: Inst) -> int:
    if context.has(Capability.Int8) or context.has(storage_capability(pointer.storage_class, 8)):
        return 1
    if context.has(Capability.Int16):
        return 2
    return 2 if context.has(storage_capability(pointer.storage_class, 16)) else 4


def _check_copy_operands(context: Context, copy: Inst, first: int) -> None:
    target, source = copy.pointer.type, copy.source.type
    second = after_memory_operands(copy, first)
    if second >= len(copy.args):
        check_memory_operands(context, copy, first, target, target.pointee, READ | WRITE)
        check_memory_operands(context, copy, first, source, source.pointee, READ | WRITE)
    elif context.version < VERSION_1_4:
        context.report(OPERANDS, copy, "separate memory operands for the source need SPIR-V 1.4", second)
    else:
        check_memory_operands(context, copy, first, target, target.pointee, WRITE)
        check_memory_operands(context, copy, second, source, source.pointee, READ)
        # spirv-val holds each set of operands to both pointers.
        check_memory_operands(context, copy, first, source, source.pointee, WRITE)
        check_memory_operands(context, copy, second, target, target.pointee, READ)


def _check_buffer_pointer(context: Context, inst: Inst) -> None:
    root = root_of(context, inst.args[0])
    if root.op == op.Load:  # spirv-val takes a descriptor for the pointer that it was loaded through
        root = root_of(context, root.pointer)
    is_elsewhere = root.op in VARIABLES and root.decoration_value(Decoration.BuiltIn) != BuiltIn.ResourceHeapEXT
    is_derived = root.op == op.BufferPointerEXT or root.op == op.UntypedImageTexelPointerEXT or root.op == op.Undef
    if is_elsewhere or is_derived or not (root.type.is_pointer or root.op == op.Load):
        wrong_operand(context, _DESCRIPTOR, inst, 0, "point into the resource heap", vuid=NO_VUID)


FAMILY.on(_check_buffer_pointer, op.BufferPointerEXT)
FAMILY.on(_check_load, op.Load)
FAMILY.on(_check_store, op.Store)
FAMILY.on(_check_copy, op.CopyMemory)
FAMILY.on(_check_sized_copy, op.CopyMemorySized)
