"""Questions about numeric types. Each is safe to ask of any type, and counts OpTypeVectorIdEXT as a vector."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.nodes import NOTHING, Inst

UNKNOWN: Final = -1  # a size or value that specialization decides


def known_value(constant: Inst) -> int:
    return constant.value if constant.is_known_scalar else UNKNOWN


def differ(first: int, second: int) -> bool:
    return first != second and first != UNKNOWN and second != UNKNOWN


def is_vector(of_type: Inst) -> bool:
    return of_type.op == op.TypeVector or of_type.op == op.TypeVectorIdEXT


def is_cooperative_matrix(of_type: Inst) -> bool:
    return of_type.op == op.TypeCooperativeMatrixKHR or of_type.op == op.TypeCooperativeMatrixNV


def is_number(of_type: Inst) -> bool:
    return of_type.op == op.TypeInt or of_type.op == op.TypeFloat


def is_int32(of_type: Inst) -> bool:
    return of_type.op == op.TypeInt and of_type.width == 32


def scalar_of(of_type: Inst) -> Inst:
    """The component type of a vector; any other type itself."""
    return of_type.element if is_vector(of_type) else of_type


def component_of(of_type: Inst) -> Inst:
    """The scalar type of a scalar, vector or any kind of matrix; NOTHING for other types."""
    if of_type.is_scalar:
        return of_type
    if is_vector(of_type) or is_cooperative_matrix(of_type):
        return of_type.element
    return of_type.element.element if of_type.op == op.TypeMatrix else NOTHING


def width_of(of_type: Inst) -> int:
    """The width of the components, or 0 if they aren't numbers."""
    component = component_of(of_type)
    return component.width if is_number(component) else 0


def lanes_of(of_type: Inst) -> int:
    return known_value(of_type.length) if of_type.op == op.TypeVectorIdEXT else of_type.lanes


def _parameter(matrix: Inst, index: int) -> int:
    """Of a cooperative matrix. As in spirv-val, one that isn't 32 bits wide agrees with any other."""
    value = matrix.args[index]
    return known_value(value) if is_int32(value.type) else UNKNOWN


def scope_of(matrix: Inst) -> int:
    return _parameter(matrix, 1)


def rows_of(matrix: Inst) -> int:
    return lanes_of(matrix.element) if matrix.op == op.TypeMatrix else _parameter(matrix, 2)


def columns_of(matrix: Inst) -> int:
    return matrix.part_count if matrix.op == op.TypeMatrix else _parameter(matrix, 3)


def use_of(matrix: Inst) -> int:
    return _parameter(matrix, 4) if matrix.op == op.TypeCooperativeMatrixKHR else UNKNOWN


def same_extent(first: Inst, second: Inst) -> bool:
    """Whether both are cooperative matrices of one kind, scope and size."""
    if first.op != second.op or not is_cooperative_matrix(first) or differ(scope_of(first), scope_of(second)):
        return False
    return not differ(rows_of(first), rows_of(second)) and not differ(columns_of(first), columns_of(second))


def transposed_extent(first: Inst, second: Inst) -> bool:
    """Like `same_extent`, with the rows of one for the columns of the other."""
    if first.op != second.op or not is_cooperative_matrix(first) or differ(scope_of(first), scope_of(second)):
        return False
    return not differ(rows_of(first), columns_of(second)) and not differ(columns_of(first), rows_of(second))


def same_lanes(first: Inst, second: Inst) -> bool:
    """Whether two types can have the same number and arrangement of components."""
    if is_cooperative_matrix(first) or is_cooperative_matrix(second):
        return same_extent(first, second) and not differ(use_of(first), use_of(second))
    return not differ(lanes_of(first), lanes_of(second))


def same_size(first: Inst, second: Inst) -> bool:
    """Like `same_lanes`, but a vector size that specialization decides matches only another such."""
    return same_lanes(first, second) and (is_cooperative_matrix(first) or lanes_of(first) == lanes_of(second))


def part_type(composite: Inst, index: int) -> Inst:
    """The type of a part; NOTHING if the type has no parts, or is a struct without this member."""
    code = composite.op
    if code == op.TypeStruct:
        return composite.members[index] if index < len(composite.members) else NOTHING
    if code == op.TypeVector or composite.is_array or code == op.TypeMatrix or code == op.TypeVectorIdEXT:
        return composite.element
    return composite.element if is_cooperative_matrix(composite) or code == op.TypeNodePayloadArrayAMDX else NOTHING
