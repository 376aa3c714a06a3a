"""Declarations of scalar, composite, pointer and function types."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, FPEncoding, StorageClass, op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import TYPES, OpSet
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, i64
from spirula._core.ir.describe import quoted
from spirula._core.ir.interning import identity_key
from spirula._core.ir.nodes import WHOLE, Inst
from spirula._core.semantics import contents
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.engine.wording import any_of, kind_of

FAMILY: Final[Family] = Family("Types")
_DUPLICATE: Final = FAMILY.rule(
    "duplicate-type",
    "Only aggregates and pointers may be declared twice alike.",
    help="use the first declaration, and remove this one",
)
_SCALAR: Final = FAMILY.rule("scalar-type", "A number type has a width, signedness and encoding that exist.")
_SIGNEDNESS: Final = FAMILY.rule(
    "signedness", "An integer of 8, 16 or 64 bits also has a signedness of 0 or 1, and 0 in a kernel.", spec_only=True
)
_WIDTH: Final = FAMILY.rule("scalar-capability", "A width other than 32 bits has its capability.", spoils=False)
_VECTOR: Final = FAMILY.rule("vector-type", "A vector has 2 to 4 scalars, or more by capability.", "None-12295")
_MATRIX: Final = FAMILY.rule("matrix-type", "A matrix has 2 to 4 columns, which are float vectors.")
_PART: Final = FAMILY.rule("part-type", "Elements, members, pointees and parameters are types that data can have.")
_LENGTH: Final = FAMILY.rule(
    "array-length",
    "An array's length is a positive integer constant.",
    help="give the array a length of at least 1, as an integer constant",
)
_BLOCK_ARRAY: Final = FAMILY.rule(
    "block-array-stride", "An array of blocks has no ArrayStride.", fixable=True, spoils=False
)
_RUNTIME_ARRAY: Final = FAMILY.rule(
    "runtime-array-place",
    "In Vulkan, a runtime array within a type is the last member of a block.",
    "OpTypeRuntimeArray-04680",
    spoils=False,
    help="give the array a length, or make it the last member of a storage buffer",
)
_STRUCT_LIMIT: Final = FAMILY.rule(
    "struct-limit",
    "A struct is within `--max-struct-members` and `--max-struct-depth`.",
    spoils=False,
    help="split the struct, or raise the limit's `--max-` flag if the driver takes more",
)
_NESTED_BLOCK: Final = FAMILY.rule(
    "nested-block",
    "A block contains no other block.",
    spoils=False,
    help="use a struct without the Block decoration as the member",
)
_BUILT_IN_STRUCT: Final = FAMILY.rule(
    "built-in-struct",
    "A struct with a built-in member has only those, and is in no other struct.",
    spoils=False,
    help="move the built-ins to a block or to variables of their own",
)
_OPAQUE_MEMBER: Final = FAMILY.rule(
    "opaque-member",
    "In Vulkan, a struct contains no image, sampler or other opaque type.",
    "None-04667 DescriptorHeapEXT-11482",
    fixable=True,
)
_RAY_MEMBER: Final = FAMILY.rule(
    "opaque-ray-member",
    "In Vulkan, a struct contains no acceleration structure, ray query or hit object.",
    "None-04667",
    spec_only=True,
    help="keep it in a variable of its own",
)
_STORAGE_CLASS: Final = FAMILY.rule(
    "storage-class-environment",
    "Vulkan has the pointer's storage class.",
    "None-04643 OpTypeUntypedPointerKHR-11417",
    spoils=False,
    help="choose the `--target-env` that the module was compiled for",
)
_LONG_VECTOR: Final = FAMILY.rule(
    "long-vector-storage",
    "`long-vector-variable` also holds for a pointer type that no variable has.",
    "Type-12297",
    spec_only=True,
)
_FORWARD_POINTER: Final = FAMILY.rule(
    "forward-pointer", "OpTypeForwardPointer announces a pointer to a struct.", "OpTypeForwardPointer-04711"
)
_PARAMETERS: Final = FAMILY.rule(
    "parameter-limit",
    "A function has at most `--max-function-args` parameters.",
    spoils=False,
    help="pass a struct, or raise `--max-function-args` if the driver takes more",
)

_KEY_LIMIT: Final = 1 << 22
_MAY_REPEAT: Final = OpSet(
    op.TypeStruct, op.TypeArray, op.TypeRuntimeArray, op.TypeNodePayloadArrayAMDX, op.TypePointer,
    op.TypeUntypedPointerKHR, op.TypeStructContinuedINTEL,
)  # fmt: skip
_RAY_TYPES: Final = OpSet(op.TypeAccelerationStructureKHR, op.TypeRayQueryKHR, op.TypeHitObjectNV, op.TypeHitObjectEXT)
_STORAGE_16: Final = [
    Capability.StorageBuffer16BitAccess, Capability.UniformAndStorageBuffer16BitAccess,
    Capability.StoragePushConstant16, Capability.StorageInputOutput16,
    Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR,
]  # fmt: skip
_STORAGE_8: Final = [
    Capability.StorageBuffer8BitAccess, Capability.UniformAndStorageBuffer8BitAccess, Capability.StoragePushConstant8,
    Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR,
]  # fmt: skip
_INTEGER_WIDTHS: Final = {
    4: [Capability.Int4TypeINTEL],
    8: [Capability.Int8] + _STORAGE_8,
    16: [Capability.Int16] + _STORAGE_16,
    64: [Capability.Int64],
}
_FLOAT_WIDTHS: Final = {16: [Capability.Float16, Capability.Float16Buffer] + _STORAGE_16, 64: [Capability.Float64]}
_ENCODED_WIDTHS: Final = {
    FPEncoding.BFloat16KHR: 16,
    FPEncoding.Float6E2M3EXT: 6,
    FPEncoding.Float6E3M2EXT: 6,
    FPEncoding.Float4E2M1EXT: 4,
}
_NOT_IN_VULKAN: Final = OpSet(
    StorageClass.CrossWorkgroup, StorageClass.Generic, StorageClass.AtomicCounter, StorageClass.CodeSectionINTEL,
    StorageClass.DeviceOnlyALTERA, StorageClass.HostOnlyALTERA,
)  # fmt: skip
WITH_LONG_VECTORS: Final[list[int]] = [
    StorageClass.Function, StorageClass.Private, StorageClass.Uniform, StorageClass.Workgroup,
    StorageClass.StorageBuffer, StorageClass.PhysicalStorageBuffer, StorageClass.PushConstant,
    StorageClass.ShaderRecordBufferKHR,
]  # fmt: skip
_IN_HEAPS: Final = [StorageClass.Image, StorageClass.UniformConstant]
_UNTYPED_IN_VULKAN: Final = [
    StorageClass.Image, StorageClass.UniformConstant, StorageClass.Workgroup, StorageClass.StorageBuffer,
    StorageClass.Uniform, StorageClass.PushConstant, StorageClass.PhysicalStorageBuffer,
]  # fmt: skip


def _shape_key(inst: Inst) -> object:
    """Most types have up to two small operands, which fit in a number with the opcode."""
    if len(inst.args) > 2:
        return identity_key(inst)
    key = i64(inst.op)
    weight: i64 = tables.OP_LIMIT
    for arg in inst.args:
        number: int = arg.value if arg.is_literal else int(arg.id)
        if number >= _KEY_LIMIT - 1:
            return identity_key(inst)
        key += (i64(number) + 1) * weight
        weight *= _KEY_LIMIT
    return key


def _record_type(context: Context, inst: Inst) -> None:
    context.record_contents(inst)
    if inst.op not in _MAY_REPEAT:
        first = context.unique_types.setdefault(_shape_key(inst), inst)
        if first is not inst and not context.has_extension("SPV_VALIDATOR_ignore_type_decl_unique"):
            context.report(_DUPLICATE, inst, f"this declares {quoted(first)} again").context = [first]


def _check_integer(context: Context, inst: Inst) -> None:
    width, signedness = inst.width, inst.args[1].value
    is_arbitrary = width > 0 and context.has(Capability.ArbitraryPrecisionIntegersALTERA)
    if width != 32 and width not in _INTEGER_WIDTHS and not is_arbitrary:
        context.report(_SCALAR, inst, f"there are no {width}-bit integers", 0)
    elif signedness > 1 or (signedness and context.has(Capability.Kernel)):
        rule = _SCALAR if width == 32 else _SIGNEDNESS
        context.report(rule, inst, "signedness is 0 or 1, and always 0 in a kernel", 1)
    if (
        width in _INTEGER_WIDTHS
        and not is_arbitrary
        and not (width == 16 and context.has_extension("SPV_AMD_gpu_shader_int16"))
    ):
        _check_width(context, inst, _INTEGER_WIDTHS[width])


def _check_float(context: Context, inst: Inst) -> None:
    width = inst.width
    if len(inst.args) > 1:
        encoding = inst.args[1].value
        if width != _ENCODED_WIDTHS.get(encoding, 8):
            context.report(_SCALAR, inst, f"{spell('FPEncoding', encoding)} isn't {width} bits wide", 0)
    elif width != 32 and width not in _FLOAT_WIDTHS:
        context.report(_SCALAR, inst, f"there are no {width}-bit IEEE 754 floats", 0)
    elif width != 32:
        extensions = ("SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch")
        if width != 16 or not any(context.has_extension(name) for name in extensions):
            _check_width(context, inst, _FLOAT_WIDTHS[width])


def _check_width(context: Context, inst: Inst, capabilities: list[int]) -> None:
    if not any(context.has(capability) for capability in capabilities):
        needed = spell("Capability", capabilities[0])
        message = (
            f"the {inst.width}-bit {'integer' if inst.op == op.TypeInt else 'float'} type needs the capability {needed}"
        )
        context.report(_WIDTH, inst, message, 0, help=f"add `OpCapability {needed}`")


def _check_vector(context: Context, inst: Inst) -> None:
    component, lanes = inst.element, inst.lanes
    if not component.is_scalar and not (
        component.op == op.TypePointer and context.has(Capability.MaskedGatherScatterINTEL)
    ):
        context.report(_VECTOR, inst, f"{quoted(component)} is no scalar type", 0, vuid=NO_VUID)
    elif not 2 <= lanes <= 4:
        is_any = context.has(Capability.LongVectorEXT) or context.has(Capability.VectorAnyINTEL)
        if not (lanes > 0 and is_any) and not ((lanes == 8 or lanes == 16) and context.has(Capability.Vector16)):
            context.report(_VECTOR, inst, f"the declared capabilities don't allow a vector of {lanes}", 1)


def _check_matrix(context: Context, inst: Inst) -> None:
    column = inst.element
    if column.op != op.TypeVector or column.scalar.op != op.TypeFloat:
        context.report(_MATRIX, inst, f"{quoted(column)} is no float vector type", 0)
    elif not 2 <= inst.part_count <= 4:
        context.report(_MATRIX, inst, f"a matrix has 2 to 4 columns, not {inst.part_count}", 1)


def _check_part(context: Context, inst: Inst, index: int, *, may_be_void: bool = False) -> bool:
    part = inst.args[index]
    is_code = part.op == op.TypeFunction and not (inst.is_pointer and context.has(Capability.FunctionPointersINTEL))
    if not part.is_type or is_code:
        context.report(_PART, inst, f"{quoted(part)} is {kind_of(part)}, not a type of data", index)
    elif part.op == op.TypeVoid and not may_be_void:
        context.report(_PART, inst, "no data can be void", index)
    elif part.position >= inst.position and (part is inst or not part.is_pointer):
        context.spoil(inst)  # its OpTypeForwardPointer is at fault
    else:
        return True
    return False


def _check_array(context: Context, inst: Inst) -> None:
    if not _check_part(context, inst, 0) or (inst.op == op.TypeArray and not _check_length(context, inst)):
        return
    element = inst.element
    if context.is_vulkan and element.op == op.TypeRuntimeArray:
        context.report(_RUNTIME_ARRAY, inst, "an array's elements can't be runtime arrays", 0)
    elif inst.annotations and contents.is_block(element) and context.has(Capability.Shader):
        stride = inst.decoration(Decoration.ArrayStride) or inst.decoration(Decoration.ArrayStrideIdEXT)
        if stride is not None:
            message = f"an array of the block {quoted(element)} is one of descriptors, and has no stride"
            context.report(_BLOCK_ARRAY, inst, message, annotation=stride)


def _check_length(context: Context, array: Inst) -> bool:
    length = array.length
    if not length.is_constant or length.type.op != op.TypeInt:
        context.report(_LENGTH, array, f"{quoted(length)} is no integer constant", 1)
        return False
    is_negative = length.type.is_signed and length.value >> (length.type.width - 1) != 0
    if length.is_known_scalar and (length.value == 0 or is_negative):
        context.report(_LENGTH, array, "an array has at least one element", 1)
        return False
    return True


def _check_struct(context: Context, struct: Inst) -> None:
    members = struct.members
    depth = held = 0
    for index in range(len(members)):
        if not _check_part(context, struct, index):
            return
        member = members[index]
        if not member.is_scalar and member.op != op.TypeVector:
            held |= context.contents(member)
            depth = max(depth, context.struct_depths.get(member, 0))
            _check_member(context, struct, index)
    context.struct_depths[struct] = depth + 1
    target = context.target
    if len(members) > target.limit("struct-members"):
        message = f"{quoted(struct)} has {len(members)} members; the limit is {target.limit('struct-members')}"
        context.report(_STRUCT_LIMIT, struct, message)
    elif depth == target.limit("struct-depth"):
        context.report(_STRUCT_LIMIT, struct, f"structs are nested more than {depth} deep")
    if held & contents.BLOCK and contents.is_block(struct):
        context.report(_NESTED_BLOCK, struct, f"the block {quoted(struct)} contains another block")
    if held & contents.OPAQUE and context.is_vulkan and not context.handles_are_values:
        _check_opaque_members(context, struct)
    if context.contents(struct) & contents.BUILT_IN:
        built_ins = {each.member for each in struct.annotations if each.kind == Decoration.BuiltIn} - {WHOLE}
        if 0 < len(built_ins) < len(members):
            context.report(_BUILT_IN_STRUCT, struct, f"{quoted(struct)} mixes built-in members with others")


def _check_member(context: Context, struct: Inst, index: int) -> None:
    member = struct.members[index]
    if member.op == op.TypeRuntimeArray and context.is_vulkan:
        if index + 1 < len(struct.members):
            context.report(_RUNTIME_ARRAY, struct, "only a struct's last member may be a runtime array", index)
        elif not contents.is_block(struct):
            context.report(_RUNTIME_ARRAY, struct, f"{quoted(struct)} has a runtime array, but is no block", index)
    elif context.contents(member) & contents.BUILT_IN and contents.has_built_in_members(member):
        context.report(_BUILT_IN_STRUCT, struct, f"{quoted(member)} has built-ins, so it can't be a member", index)


def _check_opaque_members(context: Context, struct: Inst) -> None:
    for index, member in enumerate(struct.members):
        if context.contents(member) & contents.OPAQUE:
            leaf = contents.without_arrays(member)
            if leaf.op == op.TypeStruct:
                continue  # which has been judged already
            if leaf.op in _RAY_TYPES:
                if not context.has(Capability.DescriptorHeapEXT):
                    context.report(_RAY_MEMBER, struct, f"{quoted(struct)} contains the opaque {quoted(leaf)}", index)
                continue
            if not context.has(Capability.DescriptorHeapEXT):
                context.report(_OPAQUE_MEMBER, struct, f"{quoted(struct)} contains the opaque {quoted(leaf)}", index)
            elif leaf.op == op.TypeSampledImage or (not leaf.is_handle and leaf.op != op.TypeBufferEXT):
                message = f"{quoted(struct)} contains {quoted(leaf)}, which is opaque and no descriptor"
                context.report(_OPAQUE_MEMBER, struct, message, index, vuid="DescriptorHeapEXT-11482")
            else:
                continue
            return


def _check_pointer(context: Context, inst: Inst) -> None:
    if not _check_part(context, inst, 1, may_be_void=True) or not context.is_vulkan:
        return
    if inst.storage_class in _NOT_IN_VULKAN:
        context.report(_STORAGE_CLASS, inst, f"Vulkan has no {spell('StorageClass', inst.storage_class)} memory", 0)
    elif context.contents(inst.pointee) & contents.LONG_VECTOR and inst.storage_class not in WITH_LONG_VECTORS:
        message = f"{spell('StorageClass', inst.storage_class)} memory has no vectors of more than four components"
        context.report(_LONG_VECTOR, inst, message, 1)


def _check_untyped_pointer(context: Context, inst: Inst) -> None:
    if not context.is_vulkan:
        return
    if inst.storage_class not in _UNTYPED_IN_VULKAN:
        message = f"in Vulkan, untyped pointers are for {any_of('StorageClass', _UNTYPED_IN_VULKAN)} memory"
    elif inst.storage_class == StorageClass.Workgroup and not context.has(Capability.WorkgroupMemoryExplicitLayoutKHR):
        message = "untyped Workgroup pointers need the capability WorkgroupMemoryExplicitLayoutKHR"
    elif inst.storage_class in _IN_HEAPS and not context.has(Capability.DescriptorHeapEXT):
        message = "untyped pointers to descriptors and texels need the capability DescriptorHeapEXT"
    else:
        return
    context.report(_STORAGE_CLASS, inst, message, 0, vuid="OpTypeUntypedPointerKHR-11417")


def _check_forward_pointer(context: Context, inst: Inst) -> None:
    pointer, storage_class = inst.args[0], inst.args[1].value
    if not pointer.is_pointer:
        context.report(_FORWARD_POINTER, inst, f"{quoted(pointer)} is no pointer type", 0, vuid=NO_VUID)
    elif pointer.storage_class != storage_class:
        message = f"{quoted(pointer)} points to {spell('StorageClass', pointer.storage_class)} memory"
        context.report(_FORWARD_POINTER, inst, message, 1, vuid=NO_VUID)
    elif pointer.pointee.op != op.TypeStruct:
        context.report(_FORWARD_POINTER, inst, f"{quoted(pointer)} doesn't point to a struct", 0, vuid=NO_VUID)
    elif context.is_vulkan and storage_class != StorageClass.PhysicalStorageBuffer:
        context.report(_FORWARD_POINTER, inst, "in Vulkan, only PhysicalStorageBuffer pointers are declared forward", 1)
    elif context.unique_types.setdefault(pointer, inst) is not inst:
        context.report(_FORWARD_POINTER, inst, f"{quoted(pointer)} is announced twice", 0, vuid=NO_VUID)
    else:
        return
    # The types that use it early may go round in a circle.
    context.spoil(pointer)


def _check_function_type(context: Context, inst: Inst) -> None:
    for index in range(len(inst.args)):
        if not _check_part(context, inst, index, may_be_void=index == 0):
            return
    limit = context.target.limit("function-args")
    if len(inst.args) - 1 > limit:
        context.report(_PARAMETERS, inst, f"the type has {len(inst.args) - 1} parameters; the limit is {limit}")


FAMILY.on(_record_type, *TYPES.opcodes)
FAMILY.on(_check_integer, op.TypeInt)
FAMILY.on(_check_float, op.TypeFloat)
FAMILY.on(_check_vector, op.TypeVector)
FAMILY.on(_check_matrix, op.TypeMatrix)
FAMILY.on(_check_array, op.TypeArray, op.TypeRuntimeArray)
FAMILY.on(_check_struct, op.TypeStruct)
FAMILY.on(_check_pointer, op.TypePointer)
FAMILY.on(_check_untyped_pointer, op.TypeUntypedPointerKHR)
FAMILY.on(_check_forward_pointer, op.TypeForwardPointer)
FAMILY.on(_check_function_type, op.TypeFunction)
