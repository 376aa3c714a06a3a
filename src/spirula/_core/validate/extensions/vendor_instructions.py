"""The vendors' instructions that need no family of their own, of which spirv-val checks only a few."""

from __future__ import annotations

from spirula._core.grammar import MemoryAccess, op
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.memory_operands import READ, WRITE, check_memory_operands
from spirula._core.validate.instructions.pointers import check_dereference, check_no_logical_pointers
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Other vendors' instructions")
_PREDICATED: Final = FAMILY.rule(
    "predicated-access", "A predicated load or store moves numbers of its pointer's type, and isn't Volatile."
)
_FUNCTION_POINTER: Final = FAMILY.rule(
    "function-pointer", "A constant function pointer points to the type of the function that it names."
)

_SURFACE: Final = "int32, int32, int32, int32[2]"
_BLOCK: Final = "constant int32, constant int32, constant int32, constant int32"
_MICROMAP: Final = "TypeAccelerationStructureKHR, int32, int32, int32, int32[2]"

# fmt: off
declare(FAMILY, _PREDICATED, [
    ("number scalar/vector <- pointer type=result, bool, type=result", [op.PredicatedLoadINTEL]),
    ("<- pointer type=operand1, number scalar/vector, bool", [op.PredicatedStoreINTEL]),
])
_UNCHECKED: Final = [
    ("int32 <- TypeImage, int scalar/vector", [op.FragmentMaskFetchAMD]),
    ("number[4] <- TypeImage, int scalar/vector, int32", [op.FragmentFetchAMD]),
    ("<- int32, int32", [op.WritePackedPrimitiveIndices4x8NV]),
    ("TypeStruct <- TypeSampledImage, float vector, int, bool", [op.ImageSampleFootprintNV]),
    ("float32[3] <- " + _MICROMAP, [op.FetchMicroTriangleVertexPositionNV]),
    ("float32[2] <- " + _MICROMAP, [op.FetchMicroTriangleVertexBarycentricNV]),
    ("TypeImage <- int[1/2]", [op.ConvertUToImageNV, op.ConvertHandleToImageINTEL]),
    ("TypeSampler <- int[1/2]", [op.ConvertUToSamplerNV, op.ConvertHandleToSamplerINTEL]),
    ("TypeSampledImage <- int[1/2]", [op.ConvertUToSampledImageNV, op.ConvertHandleToSampledImageINTEL]),
    ("int[1/2] <- TypeImage", [op.ConvertImageToUNV]),
    ("int[1/2] <- TypeSampler", [op.ConvertSamplerToUNV]),
    ("int[1/2] <- TypeSampledImage", [op.ConvertSampledImageToUNV]),
    ("number scalar/vector <- type=result, int32", [op.SubgroupShuffleINTEL, op.SubgroupShuffleXorINTEL]),
    ("number scalar/vector <- type=result, type=result, int32",
     [op.SubgroupShuffleDownINTEL, op.SubgroupShuffleUpINTEL]),
    ("number scalar/vector <- pointer", [op.SubgroupBlockReadINTEL]),
    ("<- pointer, number scalar/vector", [op.SubgroupBlockWriteINTEL]),
    ("number scalar/vector <- TypeImage, int32[2]",
     [op.SubgroupImageBlockReadINTEL, op.SubgroupImageMediaBlockReadINTEL]),
    ("<- TypeImage, int32[2]", [op.SubgroupImageBlockWriteINTEL, op.SubgroupImageMediaBlockWriteINTEL]),
    ("<- pointer:CrossWorkgroup, int32", [op.SubgroupBlockPrefetchINTEL]),
    (f"<- {_BLOCK}, pointer:CrossWorkgroup, {_SURFACE}, pointer:Function",
     [op.Subgroup2DBlockLoadINTEL, op.Subgroup2DBlockLoadTransformINTEL, op.Subgroup2DBlockLoadTransposeINTEL,
      op.Subgroup2DBlockPrefetchINTEL]),
    (f"<- {_BLOCK}, pointer:Function, pointer:CrossWorkgroup, {_SURFACE}", [op.Subgroup2DBlockStoreINTEL]),
    ("number scalar/vector <- constant int32, number scalar/vector, number scalar/vector, number scalar/vector",
     [op.SubgroupMatrixMultiplyAccumulateINTEL]),
    ("int scalar/vector <- int scalar/vector lanes=result...",
     list(range(op.UCountLeadingZerosINTEL, op.UMul32x16INTEL + 1))),
    ("int scalar/vector <- type=result, type=result, type=result, constant int32", [op.BitwiseFunctionINTEL]),
    ("int16 scalar/vector <- float32 scalar/vector lanes=result", [op.ConvertFToBF16INTEL]),
    ("float32 scalar/vector <- int16 scalar/vector lanes=result", [op.ConvertBF16ToFINTEL]),
    ("float32 scalar/vector <- type=result", [op.RoundFToTF32INTEL]),
    ("_ <- TypeVector lanes=result, _, bool vector lanes=result", [op.MaskedGatherINTEL]),
    ("<- TypeVector, TypeVector lanes=operand0, _, bool vector lanes=operand0", [op.MaskedScatterINTEL]),
    ("pointer:Function <- int", [op.VariableLengthArrayINTEL]),
    ("<- TypePipe, pointer:Generic, int32, int32", [op.ReadPipeBlockingALTERA, op.WritePipeBlockingALTERA]),
    ("_ <- type=result", [op.FPGARegALTERA]),
    ("pointer:CrossWorkgroup <- pointer:DeviceOnlyALTERA/HostOnlyALTERA", [op.PtrCastToCrossWorkgroupALTERA]),
    ("pointer:DeviceOnlyALTERA/HostOnlyALTERA <- pointer:CrossWorkgroup", [op.CrossWorkgroupCastToPtrALTERA]),
]
declare(FAMILY, STRICT_OPERAND, _UNCHECKED)
# fmt: on


def _check_predicated(context: Context, inst: Inst) -> None:
    is_load, mask = inst.op == op.PredicatedLoadINTEL, 3
    check_dereference(context, _PREDICATED, inst, 0)
    if mask < len(inst.args) and inst.args[mask].value & MemoryAccess.Volatile:
        context.report(_PREDICATED, inst, f"{opcode_name(inst.op)} can't be Volatile", mask)
    else:
        moved = inst.type if is_load else inst.args[1].type
        check_memory_operands(context, inst, mask, inst.pointer.type, moved, READ if is_load else WRITE)


def _check_function_pointer(context: Context, inst: Inst) -> None:
    function = inst.args[0]
    if function.op != op.Function:
        wrong_operand(context, _FUNCTION_POINTER, inst, 0, "be a function")
    elif inst.type.op != op.TypeUntypedPointerKHR and inst.type.pointee is not function.args[1]:
        wrong_type(context, _FUNCTION_POINTER, inst, RESULT_TYPE, f"a pointer to the type of {quoted(function)}")


FAMILY.on(_check_predicated, op.PredicatedLoadINTEL, op.PredicatedStoreINTEL)
FAMILY.on(_check_function_pointer, op.ConstantFunctionPointerINTEL)
FAMILY.on(check_no_logical_pointers, *[opcode for _, opcodes in _UNCHECKED for opcode in opcodes])
FAMILY.on(check_no_logical_pointers, *range(op.VmeImageINTEL, op.SubgroupAvcSicGetInterRawSadsINTEL + 1))
FAMILY.on(check_no_logical_pointers, *range(op.ArbitraryFloatSinCosPiALTERA, op.ArbitraryFloatPowNINTEL + 1))
FAMILY.on(check_no_logical_pointers, *range(op.FixedSqrtALTERA, op.FixedExpALTERA + 1))
