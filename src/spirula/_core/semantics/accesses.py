"""What an instruction does to the memory or the resource that an operand names."""

from __future__ import annotations

from spirula._core.grammar import glsl, op, specs
from spirula._core.hints import Final
from spirula._core.semantics.effects import READS, WRITES, effects_of_opcode
from spirula._core.semantics.images import COMPARING

# Kinds of access.
QUERIED: Final = 1  # only for a size, a format or the like
READ: Final = 2
WRITTEN: Final = 4
ATOMIC: Final = 8
COMPARED: Final = 16  # sampled with a depth reference

# fmt: off
_ROWS: Final[list[tuple[int, list[int]]]] = [
    (QUERIED, [*range(op.ImageQueryFormat, op.ImageQuerySamples + 1), op.TensorQuerySizeARM]),
    (QUERIED, [op.ArrayLength, op.UntypedArrayLengthKHR, op.UntypedPrefetchKHR]),
    (READ, [glsl.InterpolateAtCentroid, glsl.InterpolateAtSample, glsl.InterpolateAtOffset]),
    (READ, [op.CooperativeMatrixLoadNV, op.CooperativeMatrixLoadTensorNV, op.CooperativeVectorLoadNV]),
    (READ, [op.CooperativeVectorMatrixMulNV, op.CooperativeVectorMatrixMulAddNV, op.SubgroupBlockReadINTEL]),
    (READ, [op.Subgroup2DBlockLoadINTEL, op.Subgroup2DBlockLoadTransformINTEL, op.Subgroup2DBlockLoadTransposeINTEL]),
    (READ | COMPARED, COMPARING.opcodes),
    (WRITTEN, [op.ImageWrite, op.TensorWriteARM, glsl.Modf, glsl.Frexp, op.CooperativeVectorStoreNV]),
    (WRITTEN, [op.CooperativeMatrixStoreKHR, op.CooperativeMatrixStoreNV, op.CooperativeMatrixStoreTensorNV]),
    (WRITTEN, [op.SubgroupBlockWriteINTEL, op.Subgroup2DBlockStoreINTEL]),
    (WRITTEN, [op.SubgroupImageBlockWriteINTEL, op.SubgroupImageMediaBlockWriteINTEL]),
    (READ | ATOMIC, [op.AtomicLoad]),
    (WRITTEN | ATOMIC, [op.AtomicStore, op.AtomicFlagClear]),
    (READ | WRITTEN | ATOMIC, [op.CooperativeVectorOuterProductAccumulateNV]),
    (READ | WRITTEN | ATOMIC, [op.CooperativeVectorReduceSumAccumulateNV]),
]
# fmt: on
_listed: Final = {opcode: access for access, opcodes in _ROWS for opcode in opcodes}


def known_access(opcode: int) -> int:
    """What it is sure to do, or 0. OpLoad, OpStore and copies are left to the caller, which knows their operands."""
    access = _listed.get(opcode)
    if access is None:
        access = _listed[opcode] = _look_up(opcode)
    return access


def access_by(opcode: int, *, is_pointer: bool) -> int:
    """What it may do through a pointer operand, or else through a handle."""
    access = known_access(opcode)
    if access or not is_pointer:
        return access or READ
    found = effects_of_opcode(opcode)
    return (READ if found & READS else 0) | (WRITTEN if found & WRITES else 0)


def _look_up(opcode: int) -> int:
    spec = specs.find_instruction(opcode)
    if spec is not None and spec.name == "InterpolateAtVertexAMD":  # Its set has no constants of its own.
        return READ
    return READ | WRITTEN | ATOMIC if spec is not None and spec.group == "Atomic" else 0
