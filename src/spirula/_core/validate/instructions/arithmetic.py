"""Arithmetic, bit, relational and derivative instructions."""

from __future__ import annotations

from spirula._core.grammar import Capability, ExecutionMode, ExecutionModel, op
from spirula._core.grammar.opset import HANDLE_TYPES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.contents import BRAIN_FLOAT
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import Limit
from spirula._core.validate.instructions.faults import check_half_float, wrong_type
from spirula._core.validate.instructions.pointers import lacks_variable_pointers
from spirula._core.validate.instructions.shapes import (
    columns_of,
    differ,
    is_cooperative_matrix,
    is_vector,
    lanes_of,
    rows_of,
    scalar_of,
    width_of,
)
from spirula._core.validate.instructions.signatures import declare

FAMILY: Final[Family] = Family("Arithmetic, bits, relations and derivatives")
_ARITHMETIC: Final = FAMILY.rule("arithmetic-type", "Arithmetic has operands and a result of the types that it takes.")
_MATRIX_SIZE: Final = FAMILY.rule("matrix-size", "The rows and columns of a product's factors and result agree.")
_DOT_PRODUCT: Final = FAMILY.rule(
    "integer-dot-product",
    "An integer dot product takes two like vectors, or two packed words, into a result as wide. "
    "Each kind of input has a capability.",
)
_BITS: Final = FAMILY.rule("bit-type", "A bit instruction has integer operands that fit its result.")
_BIT_WIDTH: Final = FAMILY.rule(
    "bit-width",
    "In Vulkan, bit counts, reversals and fields work on 32-bit integers.",
    "VUID-RuntimeSpirv-None-10824",
    help="convert the value to 32 bits, or pass --allow-vulkan-32-bit-bitwise if the device has maintenance9",
)
_RELATION: Final = FAMILY.rule("relation-type", "A comparison or logical operation gives a Boolean for each component.")
_SELECT: Final = FAMILY.rule("select-type", "OpSelect picks between two values of its result type by a Boolean.")
_DERIVATIVE: Final = FAMILY.rule(
    "derivative-type",
    "A derivative takes and gives the same 32-bit float type, or a 16-bit one with SPV_AMD_gpu_shader_half_float.",
    help="convert the value to 32-bit floats first",
)
_DERIVATIVE_STAGE: Final = FAMILY.rule(
    "derivative-stage",
    "Derivatives, explicit or implicit, are for fragment shaders, and for compute, task and mesh shaders with a "
    "derivative group mode.",
    help="outside fragment shaders, sample with an explicit level of detail",
)
_DERIVATIVE_GROUP: Final = FAMILY.rule(
    "derivative-group",
    "Explicit derivatives in workgroups need a derivative group mode even without SPV_KHR_compute_shader_derivatives.",
    spec_only=True,
    help="declare a derivative group: `layout(derivative_group_quadsNV) in` in GLSL, or DerivativeGroupQuadsKHR",
)

_WORKGROUP_MODELS: Final = [ExecutionModel.GLCompute, ExecutionModel.MeshEXT, ExecutionModel.TaskEXT]
_GROUP_MODES: Final = [ExecutionMode.DerivativeGroupQuadsKHR, ExecutionMode.DerivativeGroupLinearKHR]
_MODELS: Final = [ExecutionModel.Fragment, *_WORKGROUP_MODELS]
NEEDS_DERIVATIVES: Final[Limit] = Limit(_DERIVATIVE_STAGE, _MODELS, modes=_GROUP_MODES, modes_in=_WORKGROUP_MODELS)
_NEEDS_MODEL: Final = Limit(_DERIVATIVE_STAGE, _MODELS)
_NEEDS_GROUP: Final = Limit(_DERIVATIVE_GROUP, modes=_GROUP_MODES, modes_in=_WORKGROUP_MODELS)
_DERIVATIVES: Final = [
    op.DPdx, op.DPdy, op.Fwidth, op.DPdxFine, op.DPdyFine, op.FwidthFine, op.DPdxCoarse, op.DPdyCoarse, op.FwidthCoarse,
]  # fmt: skip
_INTEGER_DOTS: Final = [op.SDot, op.UDot, op.SUDot, op.SDotAccSat, op.UDotAccSat, op.SUDotAccSat]
_EXTENDED: Final = [op.IAddCarry, op.ISubBorrow, op.UMulExtended, op.SMulExtended]

# `patterns.py` lists the terms of a signature.
_FLOATS: Final = "float scalar/vector/cooperative"
_INTEGERS: Final = "int scalar/vector/cooperative"
_UNSIGNED: Final = "uint scalar/vector/cooperative"
# What an operand shares with the result. An integer may differ from it in signedness.
_SAME_COMPONENTS: Final = "lanes=result component=result"
_SAME_SIZE: Final = "lanes=result width=result"
_LIKE_BITS: Final = f"int scalar/vector {_SAME_SIZE}"
# Of cooperative operands spirv-val checks less than the specification demands, and not the same for each instruction.
_STRICTLY_SAME: Final = "(strictly component=result)"
_STRICTLY_INTEGERS: Final = f"(strictly {_INTEGERS} width=result)"

# fmt: off
declare(FAMILY, _ARITHMETIC, [
    (f"{_FLOATS} <- {_FLOATS} {_SAME_COMPONENTS} unchecked-kind:NV unchecked-component:KHR {_STRICTLY_SAME}...",
     [op.FNegate, op.FAdd, op.FSub, op.FDiv]),
    (f"{_FLOATS} <- {_FLOATS} {_SAME_COMPONENTS} unchecked-kind:NV {_STRICTLY_SAME}...", [op.FMul]),
    ("float scalar/vector <- type=result...", [op.FRem, op.FMod, op.FmaKHR]),
    (f"{_INTEGERS} <- {_INTEGERS} {_SAME_SIZE} unchecked-kind:NV {_STRICTLY_INTEGERS}...",
     [op.SNegate, op.IAdd, op.ISub, op.SDiv]),
    (f"{_INTEGERS} <- {_INTEGERS} {_SAME_SIZE} unchecked-kind:NV/KHR {_STRICTLY_INTEGERS}...", [op.IMul]),
    (f"{_UNSIGNED} <- {_UNSIGNED} {_SAME_COMPONENTS} unchecked-component:KHR {_STRICTLY_SAME}...", [op.UDiv]),
    ("uint scalar/vector <- type=result, type=result", [op.UMod]),
    (f"int scalar/vector <- {_LIKE_BITS}...", [op.SRem, op.SMod]),
    ("float <- float vector component=result, float vector component=result lanes=operand0", [op.Dot]),
    ("float vector <- type=result, float component=result", [op.VectorTimesScalar]),
    ("_ <- type=result, number component=result", [op.MatrixTimesScalar]),
    ("float vector <- float vector component=result, matrix component=result", [op.VectorTimesMatrix]),
    ("float vector <- matrix type=result, float vector component=result", [op.MatrixTimesVector]),
    ("matrix <- matrix component=result, matrix component=result", [op.MatrixTimesMatrix]),
    ("matrix <- float vector component=result, float vector component=result", [op.OuterProduct]),
    ("TypeStruct <- int scalar/vector, type=operand0", [op.SMulExtended]),
    ("TypeStruct <- uint scalar/vector, type=operand0", [op.IAddCarry, op.ISubBorrow, op.UMulExtended]),
    ("(strictly float scalar/vector) <- (strictly type=result)", [op.ArithmeticFenceEXT]),
])
declare(FAMILY, _DOT_PRODUCT, [
    ("int <- int scalar/vector, int scalar/vector lanes=operand0 width=operand0, type=result",
     [op.SDot, op.SDotAccSat, op.SUDot, op.SUDotAccSat]),
    ("uint <- "
     "int scalar/vector, int scalar/vector lanes=operand0 width=operand0 (strictly type=operand0), type=result",
     [op.UDot, op.UDotAccSat]),
])
declare(FAMILY, _BITS, [
    (f"int scalar/vector <- {_LIKE_BITS}, int scalar/vector lanes=result",
     [op.ShiftRightLogical, op.ShiftRightArithmetic, op.ShiftLeftLogical]),
    (f"int scalar/vector <- {_LIKE_BITS}...", [op.BitwiseOr, op.BitwiseXor, op.BitwiseAnd, op.Not]),
    ("int scalar/vector <- type=result, type=result, int, int", [op.BitFieldInsert]),
    ("int scalar/vector <- type=result, int, int", [op.BitFieldSExtract, op.BitFieldUExtract, op.BitReverse]),
    ("int scalar/vector <- int scalar/vector lanes=result", [op.BitCount]),
])
declare(FAMILY, _RELATION, [
    ("bool <- bool vector", [op.Any, op.All]),
    ("bool scalar/vector <- type=result...",
     [op.LogicalEqual, op.LogicalNotEqual, op.LogicalOr, op.LogicalAnd, op.LogicalNot]),
    ("bool scalar/vector <- int scalar/vector lanes=result, int scalar/vector lanes=result width=operand0",
     [op.IEqual, op.INotEqual, op.UGreaterThan, op.SGreaterThan, op.UGreaterThanEqual, op.SGreaterThanEqual,
      op.ULessThan, op.SLessThan, op.ULessThanEqual, op.SLessThanEqual]),
    ("bool scalar/vector <- float scalar/vector lanes=result, type=operand0",
     [op.IsNan, op.IsInf, op.IsFinite, op.IsNormal, op.SignBitSet, op.LessOrGreater, op.Ordered, op.Unordered,
      op.FOrdEqual, op.FUnordEqual, op.FOrdNotEqual, op.FUnordNotEqual, op.FOrdLessThan, op.FUnordLessThan,
      op.FOrdGreaterThan, op.FUnordGreaterThan, op.FOrdLessThanEqual, op.FUnordLessThanEqual,
      op.FOrdGreaterThanEqual, op.FUnordGreaterThanEqual]),
])
declare(FAMILY, _SELECT, [("_ <- bool scalar/vector, type=result, type=result", [op.Select])])
declare(FAMILY, _DERIVATIVE, [("float16/32 scalar/vector <- type=result", _DERIVATIVES)])
# fmt: on


def _check_dot(context: Context, dot: Inst) -> None:
    if lanes_of(dot.args[0].type) != lanes_of(dot.args[1].type):
        wrong_type(context, _ARITHMETIC, dot, 1, f"as long as {quoted(dot.args[0].type)}")
    if (
        dot.type.width == 16
        and context.contents(dot.type) & BRAIN_FLOAT
        and not context.has(Capability.BFloat16DotProductKHR)
    ):
        context.report(_ARITHMETIC, dot, "OpDot of BFloat16 values needs the capability BFloat16DotProductKHR")


def _check_scaled_matrix(context: Context, product: Inst) -> None:
    if product.type.op != op.TypeMatrix and not is_cooperative_matrix(product.type):
        wrong_type(context, _ARITHMETIC, product, RESULT_TYPE, "a matrix")


def _check_product(context: Context, product: Inst) -> None:
    result, left, right = product.type, product.args[0].type, product.args[1].type
    if product.op == op.VectorTimesMatrix:
        fits = not differ(lanes_of(left), rows_of(right)) and not differ(lanes_of(result), columns_of(right))
    elif product.op == op.MatrixTimesVector:
        fits = not differ(lanes_of(right), columns_of(left))
    elif product.op == op.OuterProduct:
        fits = left is result.element and not differ(lanes_of(right), columns_of(result))
    else:
        fits = left.element is result.element and columns_of(left) == rows_of(right)
        fits = fits and columns_of(right) == columns_of(result)
    if not fits:
        context.report(_MATRIX_SIZE, product, f"{quoted(left)} times {quoted(right)} doesn't give {quoted(result)}")


def _check_two_results(context: Context, inst: Inst) -> None:
    members, wanted = inst.type.members, inst.args[0].type
    if len(members) != 2 or members[0] is not wanted or members[1] is not wanted:
        wrong_type(context, _ARITHMETIC, inst, RESULT_TYPE, f"a struct with two members of type {quoted(wanted)}")


def _check_integer_dot(context: Context, dot: Inst) -> None:
    first, second = dot.args[0].type, dot.args[1].type
    is_packed = dot.args[-1].is_literal
    is_mixed = dot.op == op.SUDot or dot.op == op.SUDotAccSat
    is_unsigned = dot.op == op.UDot or dot.op == op.UDotAccSat
    if not is_vector(first):
        if first.width != 32 or not is_packed:
            wrong_type(context, _DOT_PRODUCT, dot, 0, "a vector, or a 32-bit integer with a packed vector format")
        elif dot.type.width < 8:
            wrong_type(context, _DOT_PRODUCT, dot, RESULT_TYPE, "at least 8 bits wide")
    elif dot.type.width < width_of(first):
        wrong_type(context, _DOT_PRODUCT, dot, RESULT_TYPE, f"as wide as the components of {quoted(first)}")
    elif is_unsigned and scalar_of(first).is_signed:
        wrong_type(context, _DOT_PRODUCT, dot, 0, "a vector of unsigned integers")
    elif (is_mixed or is_unsigned) and scalar_of(second).is_signed:
        wrong_type(context, _DOT_PRODUCT, dot, 1, "a vector of unsigned integers")


def _check_dot_input(context: Context, dot: Inst) -> None:
    source = dot.args[0].type
    if not is_vector(source):
        needed = Capability.DotProductInput4x8BitPacked
    elif lanes_of(source) == 4 and width_of(source) == 8 and not context.has(Capability.DotProductInputAll):
        needed = Capability.DotProductInput4x8Bit
    else:
        needed = Capability.DotProductInputAll
    if not context.has(needed):
        message = f"a dot product of {quoted(source)} needs the capability {spell('Capability', needed)}"
        context.report(_DOT_PRODUCT, dot, message, 0)


def _check_bit_width(context: Context, inst: Inst) -> None:
    if context.is_vulkan and width_of(inst.args[0].type) != 32 and not context.target.allow_vulkan_32_bit_bitwise:
        wrong_type(context, _BIT_WIDTH, inst, 0, "of 32-bit integers")


def _check_select(context: Context, select: Inst) -> None:
    result, condition = select.type, select.condition.type
    if result.is_pointer:
        if lacks_variable_pointers(context):
            message = (
                "selecting between pointers needs the capability VariablePointers or VariablePointersStorageBuffer"
            )
            context.report(_SELECT, select, message, fixable=True)
    elif result.op in HANDLE_TYPES:
        if result.op == op.TypeAccelerationStructureKHR or not context.has(Capability.BindlessTextureNV):
            wrong_type(context, _SELECT, select, RESULT_TYPE, "plain data or a pointer", fixable=True)
    elif not result.is_scalar and not is_vector(result):
        is_composite = result.op == op.TypeStruct or result.op == op.TypeArray or result.op == op.TypeMatrix
        if not is_composite or context.version < VERSION_1_4:
            wrong_type(context, _SELECT, select, RESULT_TYPE, "a scalar, a vector or, from SPIR-V 1.4, a composite")
            return
    if (is_vector(condition) or context.version < VERSION_1_4) and lanes_of(condition) != lanes_of(result):
        wrong_type(context, _SELECT, select, 0, f"a Boolean for each component of {quoted(result)}")


def _check_derivative(context: Context, inst: Inst) -> None:
    check_half_float(context, _DERIVATIVE, inst, RESULT_TYPE)
    if context.has_extension("SPV_KHR_compute_shader_derivatives"):
        context.restrict(inst, NEEDS_DERIVATIVES)
    else:
        context.restrict(inst, _NEEDS_MODEL)
        context.restrict(inst, _NEEDS_GROUP)


FAMILY.on(_check_dot, op.Dot)
FAMILY.on(_check_scaled_matrix, op.MatrixTimesScalar)
FAMILY.on(_check_product, op.VectorTimesMatrix, op.MatrixTimesVector, op.MatrixTimesMatrix, op.OuterProduct)
FAMILY.on(_check_two_results, *_EXTENDED)
FAMILY.on(_check_integer_dot, *_INTEGER_DOTS)
FAMILY.on(_check_dot_input, *_INTEGER_DOTS)
FAMILY.on(_check_bit_width, op.BitFieldInsert, op.BitFieldSExtract, op.BitFieldUExtract, op.BitReverse, op.BitCount)
FAMILY.on(_check_select, op.Select)
FAMILY.on(_check_derivative, *_DERIVATIVES)
