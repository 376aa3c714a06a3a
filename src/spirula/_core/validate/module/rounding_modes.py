"""What the decoration FPRoundingMode may be on."""

from __future__ import annotations

from spirula._core.grammar import Capability, FPRoundingMode, StorageClass, op
from spirula._core.grammar.generated import opencl
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final
from spirula._core.ir.nodes import Annotation, Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID

FAMILY: Final[Family] = Family("Rounding modes")
_ROUNDING: Final = FAMILY.rule(
    "rounding-mode",
    "FPRoundingMode is on a conversion. In a shader it is RTE or RTZ, and the result is only stored as 16-bit floats.",
    "FPRoundingMode-04675",
)

_FLOAT_CONVERSIONS: Final = OpSet(op.ConvertFToU, op.ConvertFToS, op.ConvertSToF, op.ConvertUToF, op.FConvert)
_ROUNDED_STORAGE: Final = [
    StorageClass.StorageBuffer, StorageClass.PhysicalStorageBuffer, StorageClass.Uniform, StorageClass.PushConstant,
    StorageClass.Input, StorageClass.Output,
]  # fmt: skip


def check_rounding_mode(context: Context, inst: Inst, annotation: Annotation) -> None:
    if context.has(Capability.Shader):
        _check_in_shader(context, inst, annotation)
    else:
        _check_in_kernel(context, inst, annotation)


def _check_in_shader(context: Context, inst: Inst, annotation: Annotation) -> None:
    if context.is_vulkan and annotation.value != FPRoundingMode.RTE and annotation.value != FPRoundingMode.RTZ:
        context.report(_ROUNDING, inst, "FPRoundingMode is RTE or RTZ in Vulkan", annotation=annotation)
    elif inst.op != op.FConvert:
        context.report(
            _ROUNDING, inst, "in a shader, only OpFConvert has a rounding mode", annotation=annotation, vuid=NO_VUID
        )
    elif not all(_may_use_rounded(context, user, inst) for user in context.users(inst)):
        message = "a value with a rounding mode is only stored, as 16-bit floats, to a buffer or an output"
        context.report(_ROUNDING, inst, message, annotation=annotation, vuid=NO_VUID)


def _check_in_kernel(context: Context, inst: Inst, annotation: Annotation) -> None:
    if inst.op == op.FDiv or inst.op == opencl.sqrt:
        fault = (
            "" if context.has(Capability.RoundedDivideSqrtINTEL) else "needs the capability RoundedDivideSqrtINTEL here"
        )
    else:
        fault = "" if inst.op in _FLOAT_CONVERSIONS else "is only for conversions to or from floats"
    if fault:
        context.report(_ROUNDING, inst, f"FPRoundingMode {fault}", annotation=annotation)


def _may_use_rounded(context: Context, user: Inst, value: Inst) -> bool:
    if user.op == op.FConvert or user.type.op == op.TypeVoid or not context.is_sound(user):
        return True
    if user.op != op.Store or user.stored is not value or not user.pointer.type.is_pointer:
        return False
    scalar = value.type.scalar
    return scalar.op == op.TypeFloat and scalar.width == 16 and user.pointer.type.storage_class in _ROUNDED_STORAGE
