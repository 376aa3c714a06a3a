"""The shape of a type, and the traits that decorations give to what is accessed."""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.values import width_of
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.terms.shapes import ARRAY, ATOM, MAX_SPREAD, STRUCT, VECTOR, Shape
from spirula._core.verify.proof.terms.table import CONSTANT, ORDERED, RELAXED, Term

HAS_ELEMENTS: Final = OpSet(
    op.TypeVector, op.TypeMatrix, op.TypeArray, op.TypeRuntimeArray, op.TypeVectorIdEXT, op.TypeCooperativeMatrixKHR,
    op.TypeCooperativeMatrixNV,
)  # fmt: skip
_MAX_LANES: Final = 1024
_MAX_DEPTH: Final = 40


def access_traits(inst: Inst, member: int) -> int:
    traits = RELAXED if inst.has_decoration(Decoration.RelaxedPrecision, member) else 0
    is_ordered = inst.has_decoration(Decoration.Volatile, member) or inst.has_decoration(Decoration.Coherent, member)
    return traits | ORDERED if is_ordered else traits


def is_address(of_type: Inst) -> bool:
    return of_type.is_pointer and of_type.storage_class == StorageClass.PhysicalStorageBuffer


def new_shape(of_type: Inst, parts: list[Shape], length: Term | None) -> Shape:
    code = of_type.op
    if code == op.TypeStruct:
        shape = Shape(STRUCT, code)
        shape.count = len(parts)
        shape.member_traits = [access_traits(of_type, member) for member in range(shape.count)]
        shape.scalars = sum([part.scalars for part in parts])
    elif code in HAS_ELEMENTS:
        shape = Shape(VECTOR if code == op.TypeVector or code == op.TypeMatrix else ARRAY, code)
        shape.count = length.value if length is not None and length.kind == CONSTANT else -1
        shape.scalars = shape.count * parts[0].scalars if shape.count > 0 else MAX_SPREAD + 1
    else:
        shape = Shape(ATOM, code)
        shape.width = 64 if is_address(of_type) else 1 if code == op.TypeBool else 0
        shape.width = of_type.width if code == op.TypeInt or code == op.TypeFloat else shape.width
        if width_of(of_type) == 32:
            shape.rounding = code if code == op.TypeFloat else op.SConvert if of_type.is_signed else op.UConvert
    shape.parts, shape.length = parts, length
    shape.scalars = min(shape.scalars, MAX_SPREAD + 1)
    shape.depth = 1 + max([part.depth for part in parts], default=0)
    shape.is_ordered = any(part.is_ordered for part in parts) or any(each & ORDERED for each in shape.member_traits)
    shape.has_relaxed = any(part.has_relaxed for part in parts) or any(each & RELAXED for each in shape.member_traits)
    shape.has_query = code == op.TypeRayQueryKHR or any(part.has_query for part in parts)
    if shape.depth > _MAX_DEPTH or (shape.kind == VECTOR and shape.count > _MAX_LANES) or shape.width > 64:
        raise GiveUpError("a type is too deep or too wide")
    return shape
