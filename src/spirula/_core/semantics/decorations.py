"""What each decoration is for. Where one may stand is for the validator to say."""

from __future__ import annotations

from spirula._core.grammar import Decoration
from spirula._core.hints import Final

OFFSETS_AND_STRIDES: Final[list[int]] = [Decoration.Offset, Decoration.ArrayStride, Decoration.MatrixStride]
LAYOUT_DECORATIONS: Final[list[int]] = [*OFFSETS_AND_STRIDES, Decoration.RowMajor, Decoration.ColMajor]
LAYOUT_BY_ID: Final[list[int]] = [Decoration.OffsetIdEXT, Decoration.ArrayStrideIdEXT]
BLOCK_DECORATIONS: Final[list[int]] = [Decoration.Block, Decoration.BufferBlock]
INTERPOLATION_DECORATIONS: Final[list[int]] = [
    Decoration.Flat,
    Decoration.NoPerspective,
    Decoration.Centroid,
    Decoration.Sample,
]
# They say that the shader may see writes that are made through another name, or by someone else.
MEMORY_QUALIFIERS: Final[list[int]] = [Decoration.Aliased, Decoration.Volatile, Decoration.Coherent]
# They don't limit how a float operation may be rewritten.
FLOAT_NEUTRAL_DECORATIONS: Final[list[int]] = [
    Decoration.RelaxedPrecision,
    Decoration.NonUniform,
    Decoration.NoSignedWrap,
    Decoration.NoUnsignedWrap,
    Decoration.Uniform,
    Decoration.UniformId,
]
# HLSL's information for tools, which drivers don't read.
REFLECTION_DECORATIONS: Final[list[int]] = [
    Decoration.UserSemantic,
    Decoration.UserTypeGOOGLE,
    Decoration.CounterBuffer,
]

# A promise lets a driver assume more, so dropping one is always right.
PROMISES: Final[list[int]] = [
    Decoration.NonWritable,
    Decoration.NonReadable,
    Decoration.Restrict,
    Decoration.RestrictPointer,
    Decoration.RelaxedPrecision,
    Decoration.Constant,
    Decoration.Uniform,
    Decoration.UniformId,
    Decoration.MaxByteOffset,
    Decoration.MaxByteOffsetId,
]
# A demand makes a driver more careful, so adding one is always right.
DEMANDS: Final[list[int]] = [
    Decoration.Coherent,
    Decoration.Volatile,
    Decoration.Aliased,
    Decoration.AliasedPointer,
    Decoration.Invariant,
    Decoration.NonUniform,
]
# These mean nothing to the code.
NOTES: Final[list[int]] = [
    Decoration.UserSemantic,
    Decoration.UserTypeGOOGLE,
    Decoration.GLSLShared,
    Decoration.GLSLPacked,
]
