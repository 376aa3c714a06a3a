"""What an instruction does besides computing its result from its operands.

An instruction that this table doesn't know gets every effect, so it is a barrier where it stands.
"""

from __future__ import annotations

from spirula._core.grammar import ImageOperands, MemoryAccess, glsl, op, specs
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import CHAINS, ENDS_INVOCATION, OpSet
from spirula._core.hints import Final, i32, i64
from spirula._core.ir.nodes import LITERAL, Inst

PURE: Final = 0
READS: Final = 1  # memory, through a pointer or an image
WRITES: Final = 2
DERIVATIVE: Final = 4  # needs its neighbours active, so it can't move under a branch
CONVERGENT: Final = 8  # depends on which invocations run it, so it can't be moved or merged
VOLATILE: Final = 16  # stays even if its result is unused
SYNCHRONIZES: Final = 32  # other invocations or shaders may read or write memory here
ENDS: Final = 64  # may end the invocation
UNKNOWN: Final = 127

_ATOMIC: Final = READS | WRITES | VOLATILE | SYNCHRONIZES
_ORDERED_ACCESS: Final = MemoryAccess.MakePointerAvailable | MemoryAccess.MakePointerVisible
_ORDERED_TEXEL: Final = ImageOperands.MakeTexelAvailable | ImageOperands.MakeTexelVisible
_CHANGING_TEXEL: Final = _ORDERED_TEXEL | ImageOperands.VolatileTexel | ImageOperands.NonPrivateTexel
TEXEL_ACCESSES: Final = OpSet(
    *range(op.ImageSampleImplicitLod, op.ImageWrite + 1),
    *range(op.ImageSparseSampleImplicitLod, op.ImageSparseDrefGather + 1),
    op.ImageSparseRead,
)
_BY_GROUP: Final = {
    "Arithmetic": PURE,
    "Bit": PURE,
    "Composite": PURE,
    "Conversion": PURE,
    "Relational_and_Logical": PURE,
    "Constant-Creation": PURE,
    "Derivative": DERIVATIVE,
    "Non-Uniform": CONVERGENT,
    "Atomic": _ATOMIC,
    "Barrier": _ATOMIC | CONVERGENT,
}
_BY_OPCODE: Final[list[tuple[int, list[int]]]] = [
    (PURE, CHAINS.opcodes),
    (PURE, [op.Nop, op.Undef, op.Phi, op.Variable, op.UntypedVariableKHR, op.ArrayLength, op.UntypedArrayLengthKHR]),
    (PURE, [op.ImageTexelPointer, op.RawAccessChainNV, op.PtrEqual, op.PtrNotEqual, op.PtrDiff, op.SizeOf]),
    (PURE, [op.CooperativeMatrixLengthKHR, op.ConvertUToAccelerationStructureKHR, op.ExpectKHR]),
    (PURE, [op.SampledImage, op.Image, op.ImageSparseTexelsResident, op.ImageFetch, op.ImageSparseFetch]),
    (PURE, [op.ImageSampleExplicitLod, op.ImageSampleDrefExplicitLod, op.ImageSampleProjExplicitLod]),
    (PURE, [op.ImageSampleProjDrefExplicitLod, op.ImageSparseSampleExplicitLod, op.ImageSparseSampleDrefExplicitLod]),
    (PURE, [op.ImageQueryFormat, op.ImageQueryOrder, op.ImageQuerySizeLod, op.ImageQuerySize, op.ImageQueryLevels]),
    (PURE, [op.ImageQuerySamples]),
    (DERIVATIVE, [op.ImageSampleImplicitLod, op.ImageSampleDrefImplicitLod, op.ImageSampleProjImplicitLod]),
    (DERIVATIVE, [op.ImageSampleProjDrefImplicitLod, op.ImageSparseSampleImplicitLod, op.ImageQueryLod]),
    (DERIVATIVE, [op.ImageSparseSampleDrefImplicitLod]),
    # With a bias, a gather takes implicit derivatives.
    (DERIVATIVE, [op.ImageGather, op.ImageDrefGather, op.ImageSparseGather, op.ImageSparseDrefGather]),
    (DERIVATIVE, [glsl.InterpolateAtCentroid, glsl.InterpolateAtSample, glsl.InterpolateAtOffset]),
    (READS, [op.Load, op.ImageRead, op.ImageSparseRead, op.IsHelperInvocationEXT]),
    (WRITES, [op.Store, op.ImageWrite, glsl.Modf, glsl.Frexp]),
    (READS | WRITES, [op.CopyMemory, op.CopyMemorySized]),
    (READS | CONVERGENT, [op.CooperativeMatrixLoadKHR]),
    (WRITES | CONVERGENT, [op.CooperativeMatrixStoreKHR]),
    (CONVERGENT, [op.CooperativeMatrixMulAddKHR, op.SubgroupBallotKHR, op.SubgroupFirstInvocationKHR]),
    (CONVERGENT, [op.SubgroupAllKHR, op.SubgroupAnyKHR, op.SubgroupAllEqualKHR, op.SubgroupReadInvocationKHR]),
    (CONVERGENT, [op.CooperativeMatrixGetCoordinateEXT]),
    (READS | VOLATILE, [op.ReadClockKHR]),
    (READS | WRITES | VOLATILE, [op.RayQueryInitializeKHR, op.RayQueryProceedKHR, op.RayQueryTerminateKHR]),
    (READS | WRITES | VOLATILE, [op.RayQueryConfirmIntersectionKHR, op.RayQueryGenerateIntersectionKHR]),
    (VOLATILE, [op.Branch, op.BranchConditional, op.Switch, op.Return, op.ReturnValue, op.Unreachable]),
    (VOLATILE, [op.SelectionMerge, op.LoopMerge]),
    (READS | VOLATILE | SYNCHRONIZES | ENDS, ENDS_INVOCATION.opcodes),
]
_PURE_SETS: Final = ["GLSL.std.450", "SPV_AMD_shader_trinary_minmax"]
# What the grammar calls the pointer operands of OpenCL.std.
_OPENCL_POINTERS: Final = ["p", "ptr", "iptr", "exp", "signp", "quo", "cosval", "format"]
_NOT_LOOKED_UP: Final = 255
_OF_TEXELS: Final = 128  # beside the effects in the table: the opcode is one of TEXEL_ACCESSES
_table: Final = bytearray([_NOT_LOOKED_UP]) * tables.OP_LIMIT


def _row(opcode: i32) -> i64:
    found: i64 = _table[opcode]
    if found == _NOT_LOOKED_UP:
        found = _table[opcode] = _look_up(opcode) | (_OF_TEXELS if opcode in TEXEL_ACCESSES else 0)
    return found


def effects_of_opcode(opcode: i32) -> int:
    return _row(opcode) & UNKNOWN


def effects(inst: Inst) -> int:
    """The opcode's effects and those that its memory or image operands add. Decorations are not looked at."""
    found = _row(inst.op)
    if found & _OF_TEXELS:
        return found & UNKNOWN | _added_by_image_operands(inst)
    if found == UNKNOWN or found & (READS | WRITES) == 0:
        return found
    is_alignment = False
    for arg in inst.args:
        if arg.op == LITERAL:
            if not is_alignment:
                found |= _added_by(arg.value, MemoryAccess.Volatile, _ORDERED_ACCESS)
            is_alignment = not is_alignment and arg.value & MemoryAccess.Aligned != 0
    return found


def is_always_pure(opcode: i32) -> bool:
    """Whatever its operands and their decorations are."""
    return _row(opcode) == PURE


def _added_by_image_operands(inst: Inst) -> int:
    for arg in inst.args:
        if arg.op == LITERAL:
            added = _added_by(arg.value, ImageOperands.VolatileTexel, _ORDERED_TEXEL)
            # Another invocation may write a texel that isn't private, even one of a texture.
            return added | READS if inst.op != op.ImageWrite and arg.value & _CHANGING_TEXEL else added
    return PURE


def _added_by(mask: int, volatile: int, ordered: int) -> int:
    return (VOLATILE if mask & volatile else 0) | (SYNCHRONIZES if mask & ordered else 0)


def _look_up(opcode: int) -> int:
    for found, opcodes in _BY_OPCODE:
        if opcode in opcodes:
            return found
    spec = specs.find_instruction(opcode)
    if spec is None:
        return UNKNOWN
    if specs.is_extended(opcode):
        return _of_extended(spec, specs.extended_set_of(opcode).name)
    if spec.name.startswith("OpRayQueryGet"):
        return READS
    if "Coop" in spec.name or "Continued" in spec.name:
        return UNKNOWN
    return _BY_GROUP.get(spec.group, UNKNOWN)


def _of_extended(spec: specs.InstructionSpec, set_name: str) -> int:
    if set_name == "OpenCL.std":
        takes_pointer = not spec.name.endswith(("length", "normalize")) and any(
            operand.name in _OPENCL_POINTERS for operand in spec.operands
        )
        return UNKNOWN if takes_pointer else PURE
    if "DebugInfo" in set_name:
        return PURE
    return PURE if set_name in _PURE_SETS else UNKNOWN
