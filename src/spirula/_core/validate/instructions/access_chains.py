"""Access chains, array lengths and pointer comparisons."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import AddressingModel, Capability, Decoration, RawAccessChainOperands, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OFFSET_CHAINS, UNTYPED_CHAINS
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.contents import is_block, is_heap
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES, LAID_OUT_CLASSES
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.faults import expect_storage_class, expect_type, wrong_operand, wrong_type
from spirula._core.validate.instructions.pointers import (
    can_vary,
    is_logical_pointer,
    is_restricted,
    lacks_variable_pointers,
)
from spirula._core.validate.instructions.shapes import part_type
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare
from spirula._core.validate.module.overlooked import OVERLOOKED_TYPE

FAMILY: Final[Family] = Family("Access chains")
_MAX_COPIES: Final = 64  # to look through, which keeps the time linear
_BLOCKS: Final = FAMILY.rule(
    "untyped-block-array",
    "An untyped access chain doesn't take an array of blocks for another type, or the reverse.",
    help="give the variable's own type as the Base Type",
)
_TYPE: Final = FAMILY.rule(
    "access-chain-type", "An access chain gives a pointer to the part that it selects, in its base's storage class."
)
_INDEX: Final = FAMILY.rule(
    "access-chain-index",
    "An index is an integer that selects a part: a constant for a struct, and not a negative one through a logical "
    "pointer. Their number is within the limit.",
)
_OFFSET: Final = FAMILY.rule(
    "pointer-offset",
    "OpPtrAccessChain steps through memory that has a stride, and that variable or physical pointers can reach.",
    "Base-07650 Base-07651 Base-07652",
)
_RAW: Final = FAMILY.rule(
    "raw-access-chain", "OpRawAccessChainNV points to a scalar or vector in a buffer, with robustness that it can have."
)
_LENGTH: Final = FAMILY.rule(
    "runtime-array-length",
    "An array length is taken of the run-time array that ends a struct, and in Vulkan not in a uniform block.",
    "OpArrayLength-11805",
)
_COMPARISON: Final = FAMILY.rule(
    "pointer-comparison", "Pointers that are compared or subtracted have one type, and are variable or physical."
)
_COUNT: Final = FAMILY.rule(
    "access-chain-limit",
    "An access chain has at most `--max-access-chain-indexes` indices.",
    help="use two chains, or raise `--max-access-chain-indexes` if the driver takes more",
)

_DEFAULT_MAX_INDICES: Final = 255
_OFFSET_VUIDS: Final = {StorageClass.Workgroup: "07651", StorageClass.StorageBuffer: "07652"}
_BUFFERS: Final = "StorageBuffer/PhysicalStorageBuffer/Uniform"

# fmt: off
declare(FAMILY, _RAW, [(f"pointer:{_BUFFERS} <- (strictly pointer), int, int32, int32", [op.RawAccessChainNV])])
declare(FAMILY, _LENGTH, [
    ("uint32/64 <- pointer TypeStruct", [op.ArrayLength]),
    ("uint32/64 <- _, TypeUntypedPointerKHR", [op.UntypedArrayLengthKHR]),
])
declare(FAMILY, _COMPARISON, [
    ("bool <- pointer, pointer", [op.PtrEqual, op.PtrNotEqual]),
    ("int <- pointer, type=operand0", [op.PtrDiff]),
])
declare(FAMILY, _TYPE, [
    ("pointer:Uniform/StorageBuffer <- (strictly TypeUntypedPointerKHR)", [op.BufferPointerEXT]),
])
# fmt: on


def _check_chain(context: Context, chain: Inst) -> None:
    result, base = chain.type, chain.base.type
    if result.op != op.TypePointer:
        wrong_type(context, _TYPE, chain, RESULT_TYPE, "an OpTypePointer")
    elif base.op != op.TypePointer:
        wrong_type(context, _TYPE, chain, 0, "a typed pointer")
    else:
        selected = _selected_type(context, chain, base.pointee, 2 if chain.op in OFFSET_CHAINS else 1)
        if selected is NOTHING:
            return
        if selected is not result.pointee:
            wrong_type(
                context,
                _TYPE,
                chain,
                RESULT_TYPE,
                f"a pointer to {quoted(selected)}",
                fixable=are_twins(selected, result.pointee),
            )
        elif result.storage_class != base.storage_class:
            _wrong_storage_class(context, chain, base)
        elif base.pointee.is_array and base.storage_class in DESCRIPTOR_CLASSES:
            context.descriptor_chains.append(chain)


def _check_untyped_chain(context: Context, chain: Inst) -> None:
    result, whole, base = chain.type, chain.args[0], chain.args[1].type
    if result.op != op.TypeUntypedPointerKHR:
        wrong_type(context, _TYPE, chain, RESULT_TYPE, "an OpTypeUntypedPointerKHR")
    elif not whole.is_type or whole.is_pointer or whole.op == op.TypeFunction:
        wrong_operand(context, _TYPE, chain, 0, "be a type of data other than a pointer")
    elif not base.is_pointer:
        wrong_type(context, _TYPE, chain, 1, "a pointer")
    elif result.storage_class != base.storage_class:
        _wrong_storage_class(context, chain, base)
    else:
        source = _without_copies(context, chain.args[1])
        actual = source.data_type
        is_typed = source.type.op == op.TypePointer or (source.op == op.UntypedVariableKHR and not is_heap(source))
        if is_typed and actual is not whole and (is_block_array(whole) or is_block_array(actual)):
            wrong_operand(context, _BLOCKS, chain, 0, "be the base's own type where either is an array of blocks")
            return
        has_element = chain.op == op.UntypedPtrAccessChainKHR or chain.op == op.UntypedInBoundsPtrAccessChainKHR
        _selected_type(context, chain, whole, 3 if has_element else 2)


def _without_copies(context: Context, pointer: Inst) -> Inst:
    for _ in range(_MAX_COPIES):
        if pointer.op != op.CopyObject or not context.is_sound(pointer):
            break
        pointer = pointer.args[0]
    return pointer


def is_block_array(of_type: Inst) -> bool:
    return of_type.is_array and is_block(of_type.element)


def _wrong_storage_class(context: Context, chain: Inst, base: Inst) -> None:
    wanted = f"a pointer into {spell('StorageClass', base.storage_class)}, as its base is"
    wrong_type(context, _TYPE, chain, RESULT_TYPE, wanted, fixable=is_logical_pointer(context, base))


def _selected_type(context: Context, chain: Inst, whole: Inst, first: int) -> Inst:
    """The type that the operands from `first` on lead to, or NOTHING after a report."""
    args = chain.args
    limits = context.target.limits
    limit = limits.get("access-chain-indexes", _DEFAULT_MAX_INDICES) if limits else _DEFAULT_MAX_INDICES
    if len(args) - first > limit:
        context.report(_COUNT, chain, f"the access chain has {len(args) - first} indices, and the limit is {limit}")
        return NOTHING
    for position in range(first, len(args)):
        index = args[position]
        if index.type.op != op.TypeInt:
            wrong_type(context, _INDEX, chain, position, "an integer scalar")
            return NOTHING
        if whole.op == op.TypeStruct and not index.is_known_scalar:
            wrong_operand(context, _INDEX, chain, position, f"be an OpConstant, to pick a member of {quoted(whole)}")
            return NOTHING
        part = part_type(whole, index.value)
        if part is NOTHING:
            lacks = f"member {index.value}" if whole.op == op.TypeStruct else "parts to index"
            context.report(_INDEX, chain, f"{quoted(whole)} has no {lacks}", position)
            return NOTHING
        if index.value > 127 and _is_negative(index) and is_restricted(context, chain.type):
            wrong_operand(context, _INDEX, chain, position, "not be negative")
            return NOTHING
        whole = part
    return whole


def _is_negative(index: Inst) -> bool:
    return index.op == op.Constant and index.type.is_signed and index.value >> (index.type.width - 1) != 0


def _check_offset(context: Context, chain: Inst) -> None:
    operand = 1 if chain.op in UNTYPED_CHAINS else 0
    base, element = chain.args[operand].type, chain.args[operand + 1]
    storage_class = base.storage_class
    stepped = chain.args[0] if operand else base.pointee
    is_laid_out = storage_class in LAID_OUT_CLASSES or (
        storage_class == StorageClass.Workgroup and context.has(Capability.WorkgroupMemoryExplicitLayoutKHR)
    )
    is_in_bounds = chain.op == op.InBoundsPtrAccessChain  # of which spirv-val checks less
    rule = OVERLOOKED_TYPE if is_in_bounds else _OFFSET
    if element.type.op != op.TypeInt:
        wrong_type(context, STRICT_OPERAND if is_in_bounds else _INDEX, chain, operand + 1, "an integer scalar")
    elif is_block(stepped) and element.is_known_scalar and element.value:
        wrong_operand(context, rule, chain, operand + 1, "be 0, since the base points to a block", vuid=NO_VUID)
    elif context.has(Capability.Shader) and is_laid_out and not base.has_decoration(Decoration.ArrayStride):
        wrong_type(
            context,
            rule,
            chain,
            operand,
            "a pointer whose type has an ArrayStride",
            vuid=NO_VUID,
            fixable=is_logical_pointer(context, base),
        )
    elif context.is_vulkan and not can_vary(context, base) and storage_class != StorageClass.PhysicalStorageBuffer:
        vuid = f"Base-{_OFFSET_VUIDS.get(storage_class, '07650')}"
        wanted = "a physical pointer, or one into StorageBuffer or Workgroup with its variable pointers capability"
        wrong_type(context, rule, chain, operand, wanted, vuid=vuid, fixable=True)
    elif lacks_variable_pointers(context) and not context.target.relax_logical_pointer:
        message = f"in Logical addressing, {opcode_name(chain.op)} needs a variable pointers capability"
        context.report(_OFFSET, chain, message, vuid=NO_VUID, fixable=True)


def _check_raw_chain(context: Context, chain: Inst) -> None:
    pointee, stride = chain.type.pointee, chain.args[1]
    robustness = chain.args[4].value if len(chain.args) > 4 else 0
    if pointee is NOTHING or pointee.op == op.TypeArray or pointee.op == op.TypeMatrix or pointee.op == op.TypeStruct:
        wrong_type(context, _RAW, chain, RESULT_TYPE, "a pointer to a scalar or vector")
    elif stride.op != op.Constant:
        wrong_operand(context, _RAW, chain, 1, "be an OpConstant")
    elif robustness & RawAccessChainOperands.RobustnessPerElementNV and stride.value == 0:
        wrong_operand(context, _RAW, chain, 1, "not be 0 with RobustnessPerElementNV")
    elif robustness & (robustness - 1):
        context.report(_RAW, chain, "robustness is either per component or per element", 4)
    elif robustness and chain.type.storage_class == StorageClass.PhysicalStorageBuffer:
        context.report(_RAW, chain, "PhysicalStorageBuffer memory has no bounds to be robust against", 4)


def _check_length(context: Context, length: Inst) -> None:
    is_typed = length.op == op.ArrayLength
    pointer, member = length.args[-2].type, length.args[-1].value
    struct = pointer.pointee if is_typed else length.args[0]
    if struct.op != op.TypeStruct or not struct.members or struct.members[-1].op != op.TypeRuntimeArray:
        message = f"{quoted(struct)} is not a struct that ends with a run-time array"
        context.report(_LENGTH, length, message, 0, vuid=NO_VUID)
    elif member != len(struct.members) - 1:
        message = f"the run-time array is member {len(struct.members) - 1} of {quoted(struct)}, not member {member}"
        context.report(_LENGTH, length, message, len(length.args) - 1, vuid=NO_VUID)
    elif (
        context.is_vulkan and pointer.storage_class == StorageClass.Uniform and struct.has_decoration(Decoration.Block)
    ):
        context.report(_LENGTH, length, "Vulkan doesn't give the length of an array in a uniform block", 0)


def _check_comparison(context: Context, inst: Inst) -> None:
    first, second = inst.args[0].type, inst.args[1].type
    if first.op == op.TypePointer and second.op == op.TypePointer:
        if not expect_type(context, _COMPARISON, inst, 1, first):
            return
    elif not expect_storage_class(context, _COMPARISON, inst, 1, [first.storage_class]):
        return
    if context.addressing_model == AddressingModel.Logical:
        if not can_vary(context, first):
            wanted = "a pointer into StorageBuffer or Workgroup, with its variable pointers capability"
            wrong_type(context, _COMPARISON, inst, 0, wanted, fixable=True)
    elif first.storage_class == StorageClass.PhysicalStorageBuffer:
        message = f"{opcode_name(inst.op)} doesn't take PhysicalStorageBuffer pointers"
        context.report(_COMPARISON, inst, message, 0, help="convert them to integers")


FAMILY.on(_check_chain, *ACCESS_CHAINS.opcodes, *OFFSET_CHAINS.opcodes)
FAMILY.on(_check_untyped_chain, *UNTYPED_CHAINS.opcodes)
FAMILY.on(_check_offset, *OFFSET_CHAINS.opcodes, op.UntypedPtrAccessChainKHR, op.UntypedInBoundsPtrAccessChainKHR)
FAMILY.on(_check_raw_chain, op.RawAccessChainNV)
FAMILY.on(_check_length, op.ArrayLength, op.UntypedArrayLengthKHR)
FAMILY.on(_check_comparison, op.PtrEqual, op.PtrNotEqual, op.PtrDiff)
