"""Cooperative matrices, and the tensor layouts that address them."""

from __future__ import annotations

from spirula._core.grammar import (
    Capability,
    CooperativeMatrixLayout,
    CooperativeMatrixReduce,
    CooperativeMatrixUse,
    StorageClass,
    TensorAddressingOperands,
    op,
)
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.conversions import check_transposition, is_transposing
from spirula._core.validate.instructions.faults import (
    expect_storage_class,
    expect_type,
    type_at,
    wrong_operand,
    wrong_type,
)
from spirula._core.validate.instructions.memory_operands import (
    READ,
    WRITE,
    after_memory_operands,
    check_memory_operands,
)
from spirula._core.validate.instructions.pointers import check_dereference
from spirula._core.validate.instructions.shapes import (
    UNKNOWN,
    columns_of,
    differ,
    is_cooperative_matrix,
    is_int32,
    is_vector,
    known_value,
    lanes_of,
    rows_of,
    same_extent,
    scope_of,
    transposed_extent,
    use_of,
)
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare, expect

FAMILY: Final[Family] = Family("Cooperative matrices")
_TYPE: Final = FAMILY.rule(
    "cooperative-matrix-type", "A cooperative matrix instruction has the types that it describes."
)
_SHAPE: Final = FAMILY.rule(
    "cooperative-matrix-shape",
    "The matrices of one instruction agree in scope, and have the sizes and uses that it needs.",
)
_MEMORY: Final = FAMILY.rule(
    "cooperative-matrix-memory",
    "A matrix is loaded from and stored to a buffer or workgroup memory, with a stride if its layout has one.",
    "Pointer-08973",
)
_CALLBACK: Final = FAMILY.rule(
    "cooperative-matrix-function", "A function that combines, maps or decodes elements has the signature for it."
)
_TENSOR: Final = FAMILY.rule(
    "tensor-addressing", "A tensor layout or view is given a 32-bit integer for each dimension."
)

_KHR: Final = "TypeCooperativeMatrixKHR"
_NV: Final = "TypeCooperativeMatrixNV"
_SHARED_MEMORY: Final = [StorageClass.Workgroup, StorageClass.StorageBuffer, StorageClass.PhysicalStorageBuffer]
_BLOCKED: Final = [
    CooperativeMatrixLayout.RowBlockedInterleavedARM,
    CooperativeMatrixLayout.ColumnBlockedInterleavedARM,
]
_A: Final = CooperativeMatrixUse.MatrixAKHR
_B: Final = CooperativeMatrixUse.MatrixBKHR
_ACCUMULATOR: Final = CooperativeMatrixUse.MatrixAccumulatorKHR
_SET_LAYOUT: Final = [
    op.TensorLayoutSetDimensionNV, op.TensorLayoutSetStrideNV, op.TensorLayoutSetBlockSizeNV, op.TensorLayoutSliceNV,
]  # fmt: skip
_SET_VIEW: Final = [op.TensorViewSetDimensionNV, op.TensorViewSetStrideNV]

# fmt: off
declare(FAMILY, _TYPE, [
    (f"{_KHR} <- pointer number scalar/vector, constant int (strictly int32), int", [op.CooperativeMatrixLoadKHR]),
    (f"<- pointer number scalar/vector, {_KHR}, constant int (strictly int32), int", [op.CooperativeMatrixStoreKHR]),
    (f"{_KHR} <- {_KHR}...", [op.CooperativeMatrixMulAddKHR]),
    (f"{_NV} <- pointer number scalar/vector, int, constant bool", [op.CooperativeMatrixLoadNV]),
    (f"<- pointer number scalar/vector, {_NV}, int, constant bool", [op.CooperativeMatrixStoreNV]),
    (f"{_NV} <- {_NV}...", [op.CooperativeMatrixMulAddNV]),
    ("uint32 <-", [op.CooperativeMatrixLengthKHR, op.CooperativeMatrixLengthNV]),
    (f"{_KHR} <- {_KHR} component=result", [op.CooperativeMatrixReduceEXT]),
    (f"{_KHR} <- {_KHR}", [op.CooperativeMatrixConvertUseEXT]),
    (f"int32[2] <- {_KHR}, int32", [op.CooperativeMatrixGetCoordinateEXT]),
    (f"{_KHR} <- {_KHR} (strictly component=result)", [op.CooperativeMatrixTransposeNV]),
    (f"{_KHR} <- type=result", [op.CooperativeMatrixPerElementOpEXT]),
    (f"{_KHR} <- pointer, type=result, TypeTensorLayoutNV", [op.CooperativeMatrixLoadTensorNV]),
    (f"<- pointer, {_KHR}, TypeTensorLayoutNV", [op.CooperativeMatrixStoreTensorNV]),
])
declare(FAMILY, _TENSOR, [
    ("TypeTensorLayoutNV <- type=result, int32...",
     [op.CreateTensorLayoutNV, op.TensorLayoutSetClampValueNV, *_SET_LAYOUT]),
    ("TypeTensorViewNV <- type=result, int32...", [op.CreateTensorViewNV, op.TensorViewSetClipNV, *_SET_VIEW]),
])
# fmt: on


def _check_access(context: Context, inst: Inst, mask: int) -> None:
    pointer = inst.pointer.type
    check_dereference(context, _MEMORY, inst, 0)
    is_khr = inst.op == op.CooperativeMatrixLoadKHR or inst.op == op.CooperativeMatrixStoreKHR
    if (is_khr and not context.is_vulkan) or expect_storage_class(context, _MEMORY, inst, 0, _SHARED_MEMORY):
        if mask < len(inst.args):
            check_memory_operands(
                context, inst, mask, pointer, pointer.pointee, WRITE if inst.type is NOTHING else READ
            )


def _check_load_or_store(context: Context, inst: Inst) -> None:
    layout = 2 if inst.type is NOTHING else 1
    is_khr = inst.op == op.CooperativeMatrixLoadKHR or inst.op == op.CooperativeMatrixStoreKHR
    order = known_value(inst.args[layout])
    if is_khr and len(inst.args) == layout + 1 and 0 <= order <= CooperativeMatrixLayout.ColumnMajorKHR:
        context.report(_MEMORY, inst, f"{spell('CooperativeMatrixLayout', order)} needs a stride", layout, vuid=NO_VUID)
    elif not is_khr or order not in _BLOCKED or _check_blocked_layout(context, inst, layout):
        _check_access(context, inst, layout + 2)


def _check_blocked_layout(context: Context, inst: Inst, layout: int) -> bool:
    """Arm's blocks have 4 rows of 16 bytes, and the stride says how many of them are interleaved."""
    name = spell("CooperativeMatrixLayout", inst.args[layout].value)
    stride = inst.args[layout + 1] if layout + 1 < len(inst.args) else NOTHING
    if not context.has(Capability.CooperativeMatrixLayoutsARM):
        fault = "the capability CooperativeMatrixLayoutsARM"
    elif not stride.is_constant or known_value(stride) not in (1, 2, 4, UNKNOWN):
        fault = "a constant stride of 1, 2 or 4"
    else:
        matrix = inst.args[1].type if inst.type is NOTHING else inst.type
        blocks = max(known_value(stride), 1)
        by_rows = inst.args[layout].value == CooperativeMatrixLayout.RowBlockedInterleavedARM
        rows, columns = 4 * (1 if by_rows else blocks), max(128 // matrix.element.width, 1) * (blocks if by_rows else 1)
        fits = max(rows_of(matrix), 0) % rows == 0 and max(columns_of(matrix), 0) % columns == 0
        if fits or not stride.is_known_scalar:
            return True
        fault = f"a multiple of {rows} rows and of {columns} columns here"
    context.report(_MEMORY, inst, f"{name} needs {fault}", layout, vuid=NO_VUID)
    return False


def _check_elementwise_product(context: Context, product: Inst) -> None:
    if product.type.op == op.TypeCooperativeMatrixNV:
        wrong_type(context, _TYPE, product, RESULT_TYPE, "anything but an OpTypeCooperativeMatrixNV")


def _check_length(context: Context, length: Inst) -> None:
    wanted = op.TypeCooperativeMatrixKHR if length.op == op.CooperativeMatrixLengthKHR else op.TypeCooperativeMatrixNV
    if length.args[0].op != wanted:
        wrong_operand(context, _TYPE, length, 0, f"be an {opcode_name(wanted)}")


def _expect_use(context: Context, inst: Inst, operand: int, use: int) -> bool:
    if differ(use_of(type_at(inst, operand)), use):
        wrong_type(context, _SHAPE, inst, operand, f"a matrix whose use is {spell('CooperativeMatrixUse', use)}")
        return False
    return True


def _check_multiply_add(context: Context, inst: Inst) -> None:
    a, b, c, result = inst.args[0].type, inst.args[1].type, inst.args[2].type, inst.type
    agreements = [
        ("scope", [scope_of(a), scope_of(b), scope_of(c), scope_of(result)]),
        ("rows", [rows_of(a), rows_of(c), rows_of(result)]),
        ("columns", [columns_of(b), columns_of(c), columns_of(result)]),
        ("inner size", [columns_of(a), rows_of(b)]),
    ]
    for what, values in agreements:
        if len({value for value in values if value != UNKNOWN}) > 1:
            context.report(_SHAPE, inst, f"the matrices of {opcode_name(inst.op)} disagree about the {what}")
            return
    for operand, use in ((0, _A), (1, _B), (2, _ACCUMULATOR)):
        if not _expect_use(context, inst, operand, use):
            return
        if inst.op == op.CooperativeMatrixMulAddKHR and use_of(type_at(inst, operand)) == UNKNOWN:
            wrong_type(context, _SHAPE, inst, operand, "a matrix whose use can't be specialized")
            return
    if differ(use_of(result), _ACCUMULATOR):
        wrong_type(context, STRICT_OPERAND, inst, RESULT_TYPE, "a matrix whose use is MatrixAccumulatorKHR")


def _check_change_of_use(context: Context, inst: Inst) -> None:
    made, given = inst.type.element, inst.args[0].type.element
    if made is not given and not (made.op == op.TypeInt and given.op == op.TypeInt and made.width == given.width):
        wrong_type(context, _TYPE, inst, 0, f"a matrix with the component type of {quoted(inst.type)}")
    elif is_transposing(inst):
        check_transposition(context, _SHAPE, inst)
    elif not context.has(Capability.CooperativeMatrixConversionsEXT) or not _enters_accumulator(inst):
        _check_conversion(context, inst)


def _enters_accumulator(inst: Inst) -> bool:
    result, source = inst.type, inst.args[0].type
    if not same_extent(result, source) or result.args[-1] is source.args[-1]:
        return False
    return use_of(source) in (_A, _B, UNKNOWN) and not differ(use_of(result), _ACCUMULATOR)


def _check_conversion(context: Context, inst: Inst) -> None:
    result, source = inst.type, inst.args[0].type
    is_transpose = inst.op == op.CooperativeMatrixTransposeNV
    fits = transposed_extent(result, source) if is_transpose else same_extent(result, source)
    if not fits:
        wrong_type(context, _SHAPE, inst, 0, f"a matrix whose scope and size give {quoted(result)}")
    elif not _expect_use(context, inst, 0, _ACCUMULATOR):
        return
    elif use_of(result) not in (_A, _B, UNKNOWN) or result.args[-1] is source.args[-1]:
        wrong_type(context, _SHAPE, inst, RESULT_TYPE, "a matrix whose use is MatrixAKHR or MatrixBKHR")
    elif is_transpose:
        _expect_use(context, inst, RESULT_TYPE, _B)


def _check_reduction(context: Context, inst: Inst) -> None:
    result, source, mask = inst.type, inst.args[0].type, inst.args[1].value
    if not _expect_use(context, inst, RESULT_TYPE, _ACCUMULATOR) or not _expect_use(context, inst, 0, _ACCUMULATOR):
        return
    if mask & CooperativeMatrixReduce._2x2:
        fits = mask == CooperativeMatrixReduce._2x2 and _is_half(rows_of(result), rows_of(source))
        fits = fits and _is_half(columns_of(result), columns_of(source))
    elif mask == CooperativeMatrixReduce.Row:
        fits = not differ(rows_of(result), rows_of(source))
    elif mask == CooperativeMatrixReduce.Column:
        fits = not differ(columns_of(result), columns_of(source))
    else:
        fits = mask != 0
    if not fits or differ(scope_of(result), scope_of(source)):
        how = spell("CooperativeMatrixReduce", mask)
        context.report(_SHAPE, inst, f"reducing {quoted(source)} by {how} doesn't give {quoted(result)}", 1)
    elif _parameters(inst.args[2], result.element) != [result.element, result.element]:
        wrong_operand(context, _CALLBACK, inst, 2, f"be a function from two {quoted(result.element)} to one")


def _is_half(half: int, whole: int) -> bool:
    return half == UNKNOWN or whole == UNKNOWN or 2 * half == whole


def _parameters(function: Inst, result: Inst) -> list[Inst]:
    """The parameter types of a function that returns `result`; none for anything else."""
    if function.op != op.Function or function.type is not result or function.args[1].op != op.TypeFunction:
        return []
    return function.args[1].parameter_types


def _check_per_element(context: Context, inst: Inst) -> None:
    element = inst.type.element
    taken = _parameters(inst.args[1], element)
    if len(taken) != len(inst.args) + 1 or not is_int32(taken[0]) or not is_int32(taken[1]) or taken[2] is not element:
        demand = f"be a function from a row, a column, a {quoted(element)} and the operands to a {quoted(element)}"
        wrong_operand(context, _CALLBACK, inst, 1, demand)
        return
    for operand in range(2, len(inst.args)):
        given = inst.args[operand].type
        if is_cooperative_matrix(given) and given.element is taken[operand + 1]:
            continue  # the function gets one element of it
        if not expect_type(context, _CALLBACK, inst, operand, taken[operand + 1]):
            return


def _check_tensor_access(context: Context, inst: Inst) -> None:
    _check_access(context, inst, 3)
    mask = after_memory_operands(inst, 3)
    addressing = inst.args[mask].value
    if addressing & TensorAddressingOperands.TensorView:
        expect(context, _TYPE, inst, mask + 1, "TypeTensorViewNV")
    has_scalar = addressing & TensorAddressingOperands.DecodeFunc != 0
    has_vector = addressing & TensorAddressingOperands.DecodeVectorFunc != 0
    if not has_scalar and not has_vector:
        return
    last = len(inst.args) - 1
    if inst.type is NOTHING:
        context.report(_CALLBACK, inst, "only a load can have a function that decodes", mask)
    elif not has_scalar:
        context.report(_CALLBACK, inst, "a DecodeVectorFunc comes with a DecodeFunc", mask)
    elif (
        _check_decoder(context, inst, last - 1 if has_vector else last, inst.type.element, "an element") and has_vector
    ):
        group = inst.args[last].type
        is_group = is_vector(group) and group.element is inst.type.element and lanes_of(group) in (2, 4, 8, UNKNOWN)
        _check_decoder(context, inst, last, group if is_group else NOTHING, "a vector of 2, 4 or 8 elements")


def _check_decoder(context: Context, load: Inst, operand: int, result: Inst, gives: str) -> bool:
    if _is_decoder(_parameters(load.args[operand], result), known_value(load.args[2].type.args[0])):
        return True
    demand = f"be a function from a PhysicalStorageBuffer pointer and two arrays of coordinates to {gives}"
    wrong_operand(context, _CALLBACK, load, operand, demand)
    return False


def _is_decoder(taken: list[Inst], dimensions: int) -> bool:
    if len(taken) < 3 or not taken[0].is_pointer or taken[0].storage_class != StorageClass.PhysicalStorageBuffer:
        return False
    return all(each.op == op.TypeArray and not differ(known_value(each.length), dimensions) for each in taken[1:3])


def _check_dimensions(context: Context, inst: Inst) -> None:
    dimensions = known_value(inst.type.args[0])
    wanted = dimensions * (2 if inst.op == op.TensorLayoutSliceNV else 1)
    if dimensions != UNKNOWN and len(inst.args) - 1 != wanted:
        context.report(_TENSOR, inst, f"{opcode_name(inst.op)} takes {wanted} values here, not {len(inst.args) - 1}")


FAMILY.on(
    _check_load_or_store,
    op.CooperativeMatrixLoadKHR,
    op.CooperativeMatrixStoreKHR,
    op.CooperativeMatrixLoadNV,
    op.CooperativeMatrixStoreNV,
)
FAMILY.on(_check_elementwise_product, op.FMul, op.IMul)
FAMILY.on(_check_length, op.CooperativeMatrixLengthKHR, op.CooperativeMatrixLengthNV)
FAMILY.on(_check_multiply_add, op.CooperativeMatrixMulAddKHR, op.CooperativeMatrixMulAddNV)
FAMILY.on(_check_change_of_use, op.CooperativeMatrixConvertUseEXT)
FAMILY.on(_check_conversion, op.CooperativeMatrixTransposeNV)
FAMILY.on(_check_reduction, op.CooperativeMatrixReduceEXT)
FAMILY.on(_check_per_element, op.CooperativeMatrixPerElementOpEXT)
FAMILY.on(_check_tensor_access, op.CooperativeMatrixLoadTensorNV, op.CooperativeMatrixStoreTensorNV)
FAMILY.on(_check_dimensions, *_SET_LAYOUT, *_SET_VIEW)
