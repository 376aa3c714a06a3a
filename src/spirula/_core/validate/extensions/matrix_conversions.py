"""Qualcomm's conversions between cooperative matrices and the arrays that hold a row or a column each."""

from __future__ import annotations

from spirula._core.grammar import CooperativeMatrixUse, Scope, op
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.contents import BRAIN_FLOAT
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import type_at, wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import (
    UNKNOWN,
    columns_of,
    differ,
    is_int32,
    known_value,
    rows_of,
    scope_of,
    use_of,
)
from spirula._core.validate.instructions.signatures import STRICT_OPERAND

FAMILY: Final[Family] = Family("Cooperative matrix conversions")
_ARRAY: Final = FAMILY.rule(
    "array-conversion",
    "Arrays that are cast or cut hold 32-bit integers, or 16- or 32-bit floats. A cast keeps the size, and a cut the "
    "element type.",
)
_MATRIX: Final = FAMILY.rule(
    "matrix-conversion",
    "A matrix that converts to or from arrays has Subgroup scope and a fixed use. An array holds one of its rows, or "
    "a column of a B matrix, as it is or packed in words. In A and B matrices that is 256 bits.",
)

_ELEMENTS: Final = "an array of 32-bit integers, or of 16- or 32-bit floats"
_FACTOR_BITS: Final = 256


def _is_plain_number(context: Context, element: Inst, integer_width: int) -> bool:
    if element.op == op.TypeFloat:
        return element.width in (16, 32) and not context.contents(element) & BRAIN_FLOAT
    return element.op == op.TypeInt and element.width == integer_width


def _check_arrays(context: Context, inst: Inst) -> None:
    for operand in (RESULT_TYPE, 0):
        array = type_at(inst, operand)
        if array.op != op.TypeArray or not _is_plain_number(context, array.element, 32):
            wrong_type(context, _ARRAY, inst, operand, _ELEMENTS)
            return


def _bits(array: Inst) -> int:
    length = known_value(array.length)
    return UNKNOWN if length == UNKNOWN else length * array.element.width


def _check_cast(context: Context, cast: Inst) -> None:
    if differ(_bits(cast.type), _bits(cast.args[0].type)):
        wrong_type(context, _ARRAY, cast, 0, f"as large as {quoted(cast.type)}")


def _check_cut(context: Context, cut: Inst) -> None:
    source, start = cut.args[0].type, cut.args[1]
    if source.element is not cut.type.element:
        wrong_type(context, _ARRAY, cut, 0, f"an array of {quoted(cut.type.element)}")
    elif not is_int32(start.type):
        # spirv-val looks into vectors, arrays and images.
        is_tolerated = start.type.op != op.TypeStruct and any(is_int32(part) for part in start.type.args[:1])
        wrong_type(context, STRICT_OPERAND if is_tolerated else _ARRAY, cut, 1, "a 32-bit integer")
    elif 0 <= source.part_count < max(known_value(start), 0) + cut.type.part_count:
        wrong_operand(context, STRICT_OPERAND, cut, 1, f"leave room for {quoted(cut.type)} in {quoted(source)}")


def _line_length(matrix: Inst) -> int:
    return rows_of(matrix) if use_of(matrix) == CooperativeMatrixUse.MatrixBKHR else columns_of(matrix)


def _matrix_demand(context: Context, matrix: Inst) -> str:
    """What follows "must be", or nothing for a matrix that can be converted."""
    if matrix.op != op.TypeCooperativeMatrixKHR or differ(scope_of(matrix), Scope.Subgroup):
        return "an OpTypeCooperativeMatrixKHR of Subgroup scope"
    if not 0 <= use_of(matrix) <= CooperativeMatrixUse.MatrixAccumulatorKHR:
        return "a matrix whose use is fixed as A, B or accumulator"
    is_factor = use_of(matrix) != CooperativeMatrixUse.MatrixAccumulatorKHR
    integer_width = 8 if is_factor else 32
    if not _is_plain_number(context, matrix.element, integer_width):
        return f"a matrix of {integer_width}-bit integers, or of 16- or 32-bit floats"
    if is_factor and differ(_line_length(matrix), _FACTOR_BITS // matrix.element.width):
        return f"an A matrix whose rows have {_FACTOR_BITS} bits, or a B matrix whose columns do"
    return ""


def _check_conversion(context: Context, inst: Inst) -> None:
    is_construct = inst.op == op.CompositeConstructCoopMatQCOM
    matrix_at, array_at = (RESULT_TYPE, 0) if is_construct else (0, RESULT_TYPE)
    matrix, array = type_at(inst, matrix_at), type_at(inst, array_at)
    demand = _matrix_demand(context, matrix)
    if demand:
        wrong_type(context, _MATRIX, inst, matrix_at, demand)
        return
    if array.op != op.TypeArray:
        wrong_type(context, _MATRIX, inst, array_at, "an array")
        return
    is_factor = use_of(matrix) != CooperativeMatrixUse.MatrixAccumulatorKHR
    length, line = known_value(array.length), _line_length(matrix)
    words = _FACTOR_BITS // 32 if is_factor else UNKNOWN if line == UNKNOWN else line * matrix.element.width // 32
    is_packed = is_int32(array.element) and not array.element.is_signed
    has_elements = is_packed or array.element is matrix.element
    needs_fixed_line = is_factor and line == UNKNOWN and length != UNKNOWN and not is_packed
    if has_elements and not needs_fixed_line and not differ(length, words if is_packed else line):
        return
    # spirv-val lets a word stand for each element of a new matrix, and passes over a result that can be specialized.
    is_tolerated = (
        (is_packed and length == line) if is_construct else (length == UNKNOWN or (line == UNKNOWN and not is_factor))
    )
    wanted = f"an array that holds one row or column of {quoted(matrix)}, as it is or packed in unsigned words"
    wrong_type(context, STRICT_OPERAND if is_tolerated else _MATRIX, inst, array_at, wanted)


FAMILY.on(_check_arrays, op.BitCastArrayQCOM, op.ExtractSubArrayQCOM)
FAMILY.on(_check_cast, op.BitCastArrayQCOM)
FAMILY.on(_check_cut, op.ExtractSubArrayQCOM)
FAMILY.on(_check_conversion, op.CompositeConstructCoopMatQCOM, op.CompositeExtractCoopMatQCOM)
