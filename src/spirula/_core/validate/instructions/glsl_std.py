"""GLSL.std.450."""

from __future__ import annotations

from spirula._core.grammar import ExecutionModel, glsl, op
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import check_half_float, wrong_type
from spirula._core.validate.instructions.patterns import pattern_of
from spirula._core.validate.instructions.shapes import columns_of, rows_of, same_lanes, scalar_of, width_of
from spirula._core.validate.instructions.signatures import declare
from spirula._core.validate.instructions.stages import limit_to

FAMILY: Final[Family] = Family("GLSL.std.450")
_TYPE: Final = FAMILY.rule("glsl-std-type", "A GLSL.std.450 instruction has the types that its description gives.")
_INTERPOLANT: Final = FAMILY.rule(
    "interpolant",
    "What is interpolated is a pointer to an input of the result's type.",
    help="pass the input variable itself, or a part of it",
)

_RESERVED: Final = FAMILY.rule("reserved-glsl-std", "IMix is reserved, and never valid.")

_INTERPOLATIONS: Final = [glsl.InterpolateAtCentroid, glsl.InterpolateAtSample, glsl.InterpolateAtOffset]

# fmt: off
declare(FAMILY, _TYPE, [
    ("float scalar/vector <- type=result...",
     [glsl.Round, glsl.RoundEven, glsl.Trunc, glsl.FAbs, glsl.FSign, glsl.Floor, glsl.Ceil, glsl.Fract, glsl.Sqrt,
      glsl.InverseSqrt, glsl.FMin, glsl.FMax, glsl.FClamp, glsl.FMix, glsl.Step, glsl.SmoothStep, glsl.Fma,
      glsl.Normalize, glsl.FaceForward, glsl.Reflect, glsl.NMin, glsl.NMax, glsl.NClamp]),
    ("float16/32 scalar/vector <- type=result...", list(range(glsl.Radians, glsl.Log2 + 1))),
    ("int scalar/vector <- int scalar/vector lanes=result width=result...",
     [glsl.SAbs, glsl.SSign, glsl.UMin, glsl.SMin, glsl.UMax, glsl.SMax, glsl.UClamp, glsl.SClamp, glsl.FindILsb]),
    ("int32 scalar/vector <- int scalar/vector lanes=result width=result", [glsl.FindSMsb, glsl.FindUMsb]),
    ("float <- matrix component=result", [glsl.Determinant]),
    ("matrix <- type=result", [glsl.MatrixInverse]),
    ("float scalar/vector <- type=result, pointer type=result", [glsl.Modf]),
    ("float scalar/vector <- type=result, pointer int16/32 scalar/vector lanes=result", [glsl.Frexp]),
    ("TypeStruct <- float scalar/vector", [glsl.ModfStruct, glsl.FrexpStruct]),
    ("float scalar/vector <- type=result, int scalar/vector lanes=result", [glsl.Ldexp]),
    ("int32 <- float32[4]", [glsl.PackSnorm4x8, glsl.PackUnorm4x8]),
    ("int32 <- float32[2]", [glsl.PackSnorm2x16, glsl.PackUnorm2x16, glsl.PackHalf2x16]),
    ("float64 <- int32[2]", [glsl.PackDouble2x32]),
    ("float32[4] <- int32", [glsl.UnpackSnorm4x8, glsl.UnpackUnorm4x8]),
    ("float32[2] <- int32", [glsl.UnpackSnorm2x16, glsl.UnpackUnorm2x16, glsl.UnpackHalf2x16]),
    ("int32[2] <- float64", [glsl.UnpackDouble2x32]),
    ("float <- float scalar/vector component=result, float scalar/vector component=result lanes=operand0",
     [glsl.Length, glsl.Distance]),
    ("float[3] <- type=result, type=result", [glsl.Cross]),
    ("float scalar/vector <- type=result, type=result, float", [glsl.Refract]),
    ("float16/32 scalar/vector <- _, int32", [glsl.InterpolateAtCentroid, glsl.InterpolateAtSample]),
    ("float16/32 scalar/vector <- _, float16/32[2]", [glsl.InterpolateAtOffset]),
])
# fmt: on


def _check_square(context: Context, inst: Inst) -> None:
    matrix = inst.args[0].type
    if rows_of(matrix) != columns_of(matrix):
        wrong_type(context, _TYPE, inst, 0, "a square matrix")


def _is_exponent(context: Context, of_type: Inst) -> bool:
    if width_of(of_type) == 16:
        return scalar_of(of_type).op == op.TypeInt and context.has_extension("SPV_AMD_gpu_shader_int16")
    return scalar_of(of_type).op == op.TypeInt and width_of(of_type) == 32


def _check_exponent(context: Context, frexp: Inst) -> None:
    pointer = frexp.args[1].type
    if not _is_exponent(context, pointer.pointee):
        wrong_type(context, _TYPE, frexp, 1, "a typed pointer to 32-bit integers")


def _check_whole_part(context: Context, modf: Inst) -> None:
    if modf.args[1].type.op != op.TypePointer:
        wrong_type(context, _TYPE, modf, 1, "a typed pointer")


def _check_parts(context: Context, inst: Inst) -> None:
    members, whole = inst.type.members, inst.args[0].type
    if len(members) == 2 and members[0] is whole:
        if inst.op == glsl.ModfStruct and members[1] is whole:
            return
        if inst.op == glsl.FrexpStruct and _is_exponent(context, members[1]) and same_lanes(members[1], whole):
            return
    second = "another" if inst.op == glsl.ModfStruct else "as many 32-bit integers"
    wrong_type(context, _TYPE, inst, RESULT_TYPE, f"a struct of a {quoted(whole)} and {second}")


def _check_interpolant(context: Context, inst: Inst) -> None:
    check_half_float(context, _TYPE, inst, RESULT_TYPE)
    if inst.op == glsl.InterpolateAtOffset:
        check_half_float(context, _TYPE, inst, 1)
    interpolant = inst.args[0]
    # HLSL front ends pass the loaded value.
    is_loaded = interpolant.op == op.Load
    if is_loaded and context.target.before_hlsl_legalization and not interpolant.type.is_pointer:
        interpolant = interpolant.pointer
    pattern = pattern_of("pointer:Input type=result")
    if not pattern.accepts(inst, interpolant):
        wrong_type(context, _INTERPOLANT, inst, 0, pattern.describe(inst), fixable=is_loaded)


def _refuse(context: Context, inst: Inst) -> None:
    context.report(_RESERVED, inst, f"{opcode_name(inst.op)} is reserved", help="use OpSelect")


FAMILY.on(_refuse, glsl.IMix)
FAMILY.on(_check_square, glsl.Determinant, glsl.MatrixInverse)
FAMILY.on(_check_whole_part, glsl.Modf)
FAMILY.on(_check_exponent, glsl.Frexp)
FAMILY.on(_check_parts, glsl.ModfStruct, glsl.FrexpStruct)
FAMILY.on(_check_interpolant, *_INTERPOLATIONS)
limit_to(FAMILY, [ExecutionModel.Fragment], *_INTERPOLATIONS)
