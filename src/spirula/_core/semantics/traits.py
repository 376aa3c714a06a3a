"""What passes ask about an opcode. Its effects are in `effects.py`, and what it does to an operand in `accesses.py`."""

from __future__ import annotations

from spirula._core.grammar import Decoration, glsl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.operations import is_evaluable

COMMUTATIVE: Final[OpSet] = OpSet(
    *[op.IAdd, op.IMul, op.FAdd, op.FMul, op.Dot, op.BitwiseAnd, op.BitwiseOr, op.BitwiseXor, op.IEqual, op.INotEqual],
    *[op.LogicalAnd, op.LogicalOr, op.LogicalEqual, op.LogicalNotEqual, op.FOrdEqual, op.FUnordEqual],
    *[op.FOrdNotEqual, op.FUnordNotEqual, glsl.UMin, glsl.UMax, glsl.SMin, glsl.SMax],
)
# Some operands make their behaviour undefined, so they must not run where the shader wouldn't have run them.
MAY_FAIL: Final[OpSet] = OpSet(
    *[op.UDiv, op.SDiv, op.UMod, op.SMod, op.SRem, op.ConvertFToU, op.ConvertFToS],
    *[op.VectorExtractDynamic, op.VectorInsertDynamic],
)
# Those, and the ones for which some operands only leave the result undefined.
NOT_TOTAL: Final[OpSet] = MAY_FAIL.plus(
    *[op.FRem, op.FMod, op.ShiftLeftLogical, op.ShiftRightLogical, op.ShiftRightArithmetic, op.BitFieldInsert],
    *[op.BitFieldSExtract, op.BitFieldUExtract, glsl.Pow, glsl.Atan2, glsl.FClamp, glsl.NClamp, glsl.UClamp],
    *[glsl.SClamp, glsl.SmoothStep, glsl.Ldexp, glsl.MatrixInverse],
)
# They only rename registers or modify an operand, so a device needs no instruction for them.
FREE: Final[OpSet] = OpSet(
    *[op.CompositeExtract, op.CompositeConstruct, op.CompositeInsert, op.VectorShuffle, op.CopyObject, op.CopyLogical],
    *[op.AccessChain, op.InBoundsAccessChain, op.SampledImage, op.Image],
    *[op.Bitcast, op.Transpose, op.FNegate, glsl.FAbs],
)
# A device needs several instructions for each component, or a slow one.
SLOW: Final[OpSet] = OpSet(
    op.FDiv, op.FMod, op.FRem, *range(glsl.Sin, glsl.InverseSqrt + 1), glsl.SmoothStep, glsl.Refract
)
INTEGER_DIVISIONS: Final[OpSet] = OpSet(op.UDiv, op.SDiv, op.UMod, op.SMod, op.SRem)
GEOMETRIC: Final[OpSet] = OpSet(glsl.Length, glsl.Distance, glsl.Normalize, glsl.Cross, glsl.Reflect, glsl.FaceForward)
# Loads and stores, of a value or of a cooperative matrix or vector.
DEREFERENCES: Final[OpSet] = OpSet(
    *[op.Load, op.CooperativeMatrixLoadKHR, op.CooperativeMatrixLoadNV, op.CooperativeMatrixLoadTensorNV],
    *[op.Store, op.CooperativeMatrixStoreKHR, op.CooperativeMatrixStoreNV, op.CooperativeMatrixStoreTensorNV],
    *[op.CooperativeVectorLoadNV, op.CooperativeVectorStoreNV],
)
INTERPOLATIONS: Final[OpSet] = OpSet(glsl.InterpolateAtCentroid, glsl.InterpolateAtSample, glsl.InterpolateAtOffset)
# Each invocation gets the value of a different one, whereas a broadcast gives them all the same.
EXCHANGES: Final[OpSet] = OpSet(
    *[op.GroupNonUniformShuffle, op.GroupNonUniformShuffleXor, op.GroupNonUniformShuffleUp],
    *[op.GroupNonUniformShuffleDown, op.GroupNonUniformQuadBroadcast, op.GroupNonUniformQuadSwap],
    op.GroupNonUniformRotateKHR,
)


def is_speculatable(inst: Inst) -> bool:
    """Whether it is a plain computation that does no harm if it runs where the shader wouldn't have run it."""
    if not is_evaluable(inst.op) or inst.op in MAY_FAIL:
        return False
    return not inst.has_decoration(Decoration.NoSignedWrap) and not inst.has_decoration(Decoration.NoUnsignedWrap)
