"""Conversions between numbers and pointers."""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, Capability, CooperativeMatrixUse, Decoration, op
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import VERSION_1_5
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.instructions.faults import expect_storage_class, type_at, wrong_type
from spirula._core.validate.instructions.pointers import is_logical_pointer
from spirula._core.validate.instructions.shapes import (
    UNKNOWN,
    component_of,
    differ,
    is_cooperative_matrix,
    is_int32,
    is_number,
    is_vector,
    lanes_of,
    same_extent,
    same_lanes,
    scalar_of,
    transposed_extent,
    use_of,
    width_of,
)
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare
from spirula._core.validate.module.overlooked import OVERLOOKED_TYPE

FAMILY: Final[Family] = Family("Conversions")
_TYPE: Final = FAMILY.rule(
    "conversion-type", "A conversion takes and gives the kinds of value in its name, alike in size."
)
_NO_CHANGE: Final = FAMILY.rule(
    "conversion-width", "A width conversion changes the width.", help="use the value as it is, or OpBitcast it"
)
_BITCAST: Final = FAMILY.rule("bitcast", "OpBitcast reinterprets numbers or pointers with the same number of bits.")
_POINTER: Final = FAMILY.rule(
    "pointer-conversion",
    "Only physical pointers convert to and from integers, and casts to and from Generic keep the pointee.",
    "PhysicalStorageBuffer64-04710",
)

_ACCUMULATOR: Final = CooperativeMatrixUse.MatrixAccumulatorKHR
_SPECIFIC: Final = "pointer:Workgroup/CrossWorkgroup/Function/CodeSectionINTEL"
_NUMERIC: Final = [
    op.ConvertFToU,
    op.ConvertFToS,
    op.ConvertSToF,
    op.ConvertUToF,
    op.UConvert,
    op.SConvert,
    op.FConvert,
]

# fmt: off
declare(FAMILY, _TYPE, [
    ("uint scalar/vector/cooperative <- float scalar/vector/cooperative", [op.ConvertFToU]),
    ("int scalar/vector/cooperative <- float scalar/vector/cooperative", [op.ConvertFToS]),
    ("float scalar/vector/cooperative <- int scalar/vector/cooperative", [op.ConvertSToF, op.ConvertUToF]),
    ("uint scalar/vector/cooperative <- int scalar/vector/cooperative", [op.UConvert]),
    ("int scalar/vector/cooperative <- int scalar/vector/cooperative", [op.SConvert]),
    ("float scalar/vector/cooperative <- float scalar/vector/cooperative", [op.FConvert]),
    ("float32 scalar/vector <- type=result", [op.QuantizeToF16]),
    ("int scalar/vector <- int scalar/vector lanes=result", [op.SatConvertSToU, op.SatConvertUToS]),
    ("TypeAccelerationStructureKHR <- uint32/64[1/2]", [op.ConvertUToAccelerationStructureKHR]),
])
declare(FAMILY, _POINTER, [
    ("uint scalar/vector <- _", [op.ConvertPtrToU]),
    ("_ <- int scalar/vector", [op.ConvertUToPtr]),
    (f"pointer:Generic <- {_SPECIFIC}", [op.PtrCastToGeneric]),
    (f"{_SPECIFIC} <- pointer:Generic", [op.GenericCastToPtr, op.GenericCastToPtrExplicit]),
])
# fmt: on


def _check_numeric(context: Context, inst: Inst) -> None:
    result, source = inst.type, inst.args[0].type
    if inst.annotations and is_transposing(inst):
        if not check_transposition(context, _TYPE, inst):
            return
    elif not same_lanes(result, source) and not _may_change_use(context, result, source):
        wrong_type(context, _TYPE, inst, 0, f"of the same size as {quoted(result)}")
        return
    if (result.op == op.TypeVectorIdEXT) != (source.op == op.TypeVectorIdEXT):
        wrong_type(context, _TYPE, inst, 0, f"an {opcode_name(result.op)}, as the result is")
    elif inst.op == op.FConvert:
        if component_of(result) is component_of(source):
            wrong_type(context, _NO_CHANGE, inst, 0, "of another width or encoding than the result")
    elif (inst.op == op.UConvert or inst.op == op.SConvert) and width_of(result) == width_of(source):
        wrong_type(context, _NO_CHANGE, inst, 0, "of another width than the result")


def _may_change_use(context: Context, result: Inst, source: Inst) -> bool:
    if not same_extent(result, source):
        return False
    if context.has(Capability.CooperativeMatrixConversionsEXT):
        return use_of(source) == _ACCUMULATOR or (use_of(result) == _ACCUMULATOR and use_of(source) < _ACCUMULATOR)
    return context.has(Capability.CooperativeMatrixConversionsNV) and use_of(source) == _ACCUMULATOR


def is_transposing(conversion: Inst) -> bool:
    return conversion.type.op == op.TypeCooperativeMatrixKHR and conversion.has_decoration(
        Decoration.CooperativeMatrixTransposeEXT
    )


def check_transposition(context: Context, rule: Rule, inst: Inst) -> bool:
    """Whether the instruction turns an accumulator into a transposed A or B matrix."""
    result, source = inst.type, inst.args[0].type
    if not transposed_extent(result, source):
        wrong_type(context, rule, inst, 0, f"a matrix whose scope and size give {quoted(result)} when transposed")
    elif differ(use_of(source), _ACCUMULATOR):
        wrong_type(context, rule, inst, 0, "a matrix whose use is MatrixAccumulatorKHR")
    elif use_of(result) >= _ACCUMULATOR or result.args[-1] is source.args[-1]:
        wrong_type(context, rule, inst, RESULT_TYPE, "a matrix whose use is MatrixAKHR or MatrixBKHR")
    else:
        return True
    return False


def _check_address(context: Context, inst: Inst) -> None:
    pointer, number = (0, RESULT_TYPE) if inst.op == op.ConvertPtrToU else (RESULT_TYPE, 0)
    pointers, numbers = type_at(inst, pointer), type_at(inst, number)
    is_physical = context.addressing_model != AddressingModel.Logical and scalar_of(pointers).is_pointer
    if not is_physical or is_logical_pointer(context, scalar_of(pointers)):
        wrong_type(context, _POINTER, inst, pointer, "a physical pointer", vuid=NO_VUID)
    elif context.is_vulkan and width_of(numbers) != 64:
        wrong_type(context, _POINTER, inst, number, "a 64-bit integer")
    elif lanes_of(pointers) != lanes_of(numbers):
        # Where there can be vectors of pointers, spirv-val lets one give a scalar.
        is_tolerated = context.has(Capability.MaskedGatherScatterINTEL) and not is_vector(inst.type)
        wanted = f"of the same size as {quoted(pointers)}"
        wrong_type(context, STRICT_OPERAND if is_tolerated else _POINTER, inst, number, wanted, vuid=NO_VUID)


def _check_generic_cast(context: Context, cast: Inst) -> None:
    result, source = cast.type, cast.args[0].type
    if result.op == source.op and result.pointee is not source.pointee:
        wrong_type(context, _POINTER, cast, 0, f"a pointer to {quoted(result.pointee)}", vuid=NO_VUID)
    elif cast.op == op.GenericCastToPtrExplicit:
        expect_storage_class(context, _POINTER, cast, RESULT_TYPE, [cast.args[1].value], vuid=NO_VUID)


def _check_acceleration_address(context: Context, inst: Inst) -> None:
    source = inst.args[0].type
    if width_of(source) * lanes_of(source) != 64:
        wrong_type(context, _TYPE, inst, 0, "a 64-bit integer, or a vector of two 32-bit ones")


def _check_bitcast(context: Context, cast: Inst) -> None:
    result, source = cast.type, cast.args[0].type
    for operand in (RESULT_TYPE, 0):
        of_type = type_at(cast, operand)
        if not of_type.is_pointer and (of_type.op == op.TypeMatrix or not is_number(component_of(of_type))):
            is_skipped = of_type.op == op.TypeVectorIdEXT and of_type.element.op == op.TypeBool and result is source
            rule = OVERLOOKED_TYPE if is_skipped else _BITCAST
            wrong_type(context, rule, cast, operand, "a pointer, or a numeric scalar or vector")
            return
    if is_cooperative_matrix(result) or is_cooperative_matrix(source):
        if not same_lanes(result, source):
            wrong_type(context, _BITCAST, cast, 0, f"of the same size as {quoted(result)}")
        elif width_of(result) != width_of(source):
            wrong_type(context, STRICT_OPERAND, cast, 0, f"of the same width as {quoted(result)}")
    elif (result.op == op.TypeVectorIdEXT) != (source.op == op.TypeVectorIdEXT) and not context.has(
        Capability.LongVectorEXT
    ):
        wrong_type(context, _BITCAST, cast, 0, "a cooperative vector exactly if the result is one")
    elif result.is_pointer and source.is_pointer:
        expect_storage_class(context, STRICT_OPERAND, cast, 0, [result.storage_class])
    elif result.is_pointer or source.is_pointer:
        _check_pointer_bits(context, cast, 0 if result.is_pointer else RESULT_TYPE)
    elif lanes_of(result) == UNKNOWN or lanes_of(source) == UNKNOWN:
        if lanes_of(result) != lanes_of(source):
            wrong_type(context, _BITCAST, cast, 0, f"as large as {quoted(result)} however it is specialized")
    else:
        bits = lanes_of(result) * width_of(result)
        if bits != lanes_of(source) * width_of(source):
            wrong_type(context, _BITCAST, cast, 0, f"{bits} bits in all, as {quoted(result)} is")


def _check_pointer_bits(context: Context, cast: Inst, operand: int) -> None:
    number = type_at(cast, operand)
    if context.version >= VERSION_1_5 or context.has_extension("SPV_KHR_physical_storage_buffer"):
        if number.op != op.TypeInt and not (is_vector(number) and is_int32(number.element)):
            wrong_type(context, _BITCAST, cast, operand, "a pointer, an integer or a vector of 32-bit integers")
    elif number.op != op.TypeInt:
        wrong_type(context, _BITCAST, cast, operand, "a pointer or an integer scalar")


FAMILY.on(_check_numeric, *_NUMERIC)
FAMILY.on(_check_address, op.ConvertPtrToU, op.ConvertUToPtr)
FAMILY.on(_check_generic_cast, op.PtrCastToGeneric, op.GenericCastToPtr, op.GenericCastToPtrExplicit)
FAMILY.on(_check_acceleration_address, op.ConvertUToAccelerationStructureKHR)
FAMILY.on(_check_bitcast, op.Bitcast)
