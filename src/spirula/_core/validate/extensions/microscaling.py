"""The floats of SPV_EXT_ocp_microscaling_types, and the instruction that takes them out of wider numbers."""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.contents import MICROSCALING, SUB_BYTE_FLOAT
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.faults import wrong_type
from spirula._core.validate.instructions.shapes import component_of, width_of
from spirula._core.validate.instructions.signatures import declare

FAMILY: Final[Family] = Family("Microscaling types")
_EXTRACT: Final = FAMILY.rule(
    "bitcast-extract",
    "OpBitcastExtractEXT takes numbers out of as many wider ones: in Vulkan, 4- or 6-bit floats out of integers.",
    "Result-12468 Base-12469",
)
_CONVERSION: Final = FAMILY.rule(
    "microscaling-conversion",
    "In Vulkan, a microscaling type is converted only to another kind of float, and nothing is converted to one.",
    "OpConvertFToU-12465 OpFConvert-12466 OpFConvert-12467",
    help="read it with OpFConvert, and make it from its bits with OpBitcast or OpBitcastExtractEXT",
)
_VARIABLE: Final = FAMILY.rule(
    "sub-byte-variable",
    "A variable with 4- or 6-bit floats is in Function or Private memory.",
    spoils=False,
    help="keep them in integers, and take them out with OpBitcastExtractEXT",
)
_ADDRESS: Final = FAMILY.rule(
    "sub-byte-variable-address", "No physical pointer points to 4- or 6-bit floats, even if unused.", spec_only=True
)
_ACCESS: Final = FAMILY.rule(
    "sub-byte-access",
    "4- and 6-bit floats are loaded and stored only in Function or Private memory, whatever the pointer comes from.",
    spec_only=True,
)

declare(FAMILY, _EXTRACT, [("number scalar/vector <- number scalar/vector lanes=result, int", [op.BitcastExtractEXT])])


def _check_extract(context: Context, inst: Inst) -> None:
    base = inst.args[0].type
    if context.is_vulkan and not context.contents(inst.type) & SUB_BYTE_FLOAT:
        wrong_type(context, _EXTRACT, inst, RESULT_TYPE, "a 4- or 6-bit float scalar or vector", vuid="Result-12468")
    elif context.is_vulkan and component_of(base).op != op.TypeInt:
        wrong_type(context, _EXTRACT, inst, 0, "an integer scalar or vector", vuid="Base-12469")
    elif width_of(base) <= width_of(inst.type):
        wrong_type(context, _EXTRACT, inst, 0, f"wider than {quoted(inst.type)}", vuid=NO_VUID)


def _check_conversion(context: Context, inst: Inst) -> None:
    if not context.all_contents & MICROSCALING or not context.is_vulkan:
        return
    vuid = "OpFConvert-12466" if inst.op == op.FConvert else "OpConvertFToU-12465"
    if context.contents(inst.type) & MICROSCALING:
        if inst.op == op.FConvert and context.contents(inst.args[0].type) & MICROSCALING:
            vuid = "OpFConvert-12467"
        message = f"in Vulkan, {opcode_name(inst.op)} can't give {quoted(inst.type)}"
        context.report(_CONVERSION, inst, message, RESULT_TYPE, vuid=vuid)
    elif inst.op != op.FConvert and context.contents(inst.args[0].type) & MICROSCALING:
        message = f"in Vulkan, {opcode_name(inst.op)} can't take {quoted(inst.args[0].type)}"
        context.report(_CONVERSION, inst, message, 0, vuid=vuid)


def _check_storage(context: Context) -> None:
    if not context.all_contents & SUB_BYTE_FLOAT:
        return
    count = len(context.problems)
    for inst in context.module.instructions():
        if inst.op in VARIABLES and context.is_sound(inst):
            held, storage_class = inst.data_type, inst.storage_class
            while held.op == op.TypePointer and held.pointee.position < held.position:
                held, storage_class = held.pointee, held.storage_class
            if _is_misplaced(context, held, storage_class):
                where = spell("StorageClass", storage_class)
                context.report(_VARIABLE, inst, f"{quoted(inst)} keeps 4- or 6-bit floats in {where} memory")
        elif (inst.op == op.Load or inst.op == op.Store) and inst.pointer.type.is_pointer:
            accessed = inst.type if inst.op == op.Load else inst.args[1].type
            if _is_misplaced(context, accessed, inst.pointer.type.storage_class):
                where = spell("StorageClass", inst.pointer.type.storage_class)
                context.report(_ACCESS, inst, f"{where} memory can't hold {quoted(accessed)}", 0)
    if len(context.problems) == count:
        _check_addresses(context)


def _check_addresses(context: Context) -> None:
    for inst in context.module.globals:
        if inst.op == op.TypePointer and inst.storage_class == StorageClass.PhysicalStorageBuffer:
            if _is_misplaced(context, inst.pointee, inst.storage_class):
                context.report(_ADDRESS, inst, f"{quoted(inst)} points to 4- or 6-bit floats, which no buffer may hold")


def _is_misplaced(context: Context, data_type: Inst, storage_class: int) -> bool:
    is_own = storage_class == StorageClass.Function or storage_class == StorageClass.Private
    return not is_own and context.contents(data_type) & SUB_BYTE_FLOAT != 0


FAMILY.on(_check_extract, op.BitcastExtractEXT)
FAMILY.on(_check_conversion, op.FConvert, op.ConvertFToU, op.ConvertFToS, op.ConvertUToF, op.ConvertSToF)
FAMILY.after(_check_storage)
