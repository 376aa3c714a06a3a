"""Cooperative vectors."""

from __future__ import annotations

from spirula._core.grammar import ComponentType, op
from spirula._core.hints import Final
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import wrong_type
from spirula._core.validate.instructions.memory_operands import READ, WRITE, check_memory_operands
from spirula._core.validate.instructions.pointers import check_dereference
from spirula._core.validate.instructions.shapes import (
    UNKNOWN,
    differ,
    is_int32,
    known_value,
    lanes_of,
    scalar_of,
)
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Cooperative vectors")
_TYPE: Final = FAMILY.rule(
    "cooperative-vector-type",
    "A cooperative vector instruction takes arrays in shared memory, 32- or 64-bit offsets and 32-bit parameters.",
)
_SIZE: Final = FAMILY.rule("cooperative-vector-size", "A matrix times a vector takes K components and gives M.")

_VECTOR: Final = "TypeVectorIdEXT"
_ARRAY: Final = "pointer:Workgroup/StorageBuffer/PhysicalStorageBuffer array number scalar/vector, int32/64"
_FIXED: Final = "constant int32"
_SHAPE: Final = f"{_FIXED}, {_FIXED}, {_FIXED}, constant bool, (strictly int32)"
_PACKED: Final = [ComponentType.SignedInt8PackedNV, ComponentType.UnsignedInt8PackedNV]

# fmt: off
declare(FAMILY, _TYPE, [
    (f"{_VECTOR} <- {_ARRAY}", [op.CooperativeVectorLoadNV]),
    (f"<- {_ARRAY}, {_VECTOR}", [op.CooperativeVectorStoreNV, op.CooperativeVectorReduceSumAccumulateNV]),
    (f"<- {_ARRAY}, {_VECTOR}, {_VECTOR} component=operand2, int32 (strictly {_FIXED}), int32 (strictly {_FIXED}), "
     "int32",
     [op.CooperativeVectorOuterProductAccumulateNV]),
    (f"{_VECTOR} <- (strictly {_VECTOR}), {_FIXED}, {_ARRAY}, {_FIXED}, {_SHAPE}", [op.CooperativeVectorMatrixMulNV]),
    (f"{_VECTOR} <- (strictly {_VECTOR}), {_FIXED}, {_ARRAY}, {_FIXED}, {_ARRAY}, {_FIXED}, {_SHAPE}",
     [op.CooperativeVectorMatrixMulAddNV]),
])
# fmt: on


def _check_access(context: Context, inst: Inst) -> None:
    check_dereference(context, _TYPE, inst, 0)
    mask, access = (2, READ) if inst.op == op.CooperativeVectorLoadNV else (3, WRITE)
    if mask < len(inst.args):
        check_memory_operands(context, inst, mask, inst.pointer.type, NOTHING, access)


def _check_product(context: Context, product: Inst) -> None:
    first = 5 if product.op == op.CooperativeVectorMatrixMulNV else 8
    for pointer in range(2, first, 3):  # the matrix, and any bias
        check_dereference(context, _TYPE, product, pointer)
    rows, columns = known_value(product.args[first]), known_value(product.args[first + 1])
    component, source = product.type.element, product.args[0].type
    interpretation = known_value(product.args[1])
    is_packed = interpretation in _PACKED
    if not is_int32(component) and not (component.op == op.TypeFloat and component.width in (16, 32)):
        wrong_type(context, _TYPE, product, RESULT_TYPE, "a vector of 32-bit integers, or of 16- or 32-bit floats")
    elif differ(lanes_of(product.type), rows):
        wrong_type(context, _SIZE, product, RESULT_TYPE, f"a vector of M = {rows} components")
    elif is_packed and (not is_int32(scalar_of(source)) or scalar_of(source).is_signed):
        wrong_type(context, STRICT_OPERAND, product, 0, "a vector of 32-bit unsigned integers, to hold packed values")
    elif interpretation != UNKNOWN and columns != UNKNOWN and source.op == op.TypeVectorIdEXT:
        lanes = lanes_of(source)
        if not is_packed and differ(lanes, columns):
            wrong_type(context, _SIZE, product, 0, f"a vector of K = {columns} components")
        elif is_packed and lanes != UNKNOWN and 4 * lanes < columns:
            wrong_type(context, STRICT_OPERAND, product, 0, f"a vector with room for K = {columns} packed bytes")


def _check_accumulation(context: Context, inst: Inst) -> None:
    check_dereference(context, _TYPE, inst, 0)


FAMILY.on(_check_accumulation, op.CooperativeVectorOuterProductAccumulateNV, op.CooperativeVectorReduceSumAccumulateNV)
FAMILY.on(_check_access, op.CooperativeVectorLoadNV, op.CooperativeVectorStoreNV)
FAMILY.on(_check_product, op.CooperativeVectorMatrixMulNV, op.CooperativeVectorMatrixMulAddNV)
