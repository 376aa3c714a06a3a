"""The 8- and 16-bit types that a module may only store and convert, and the floats that have no arithmetic."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, StorageClass, op
from spirula._core.grammar.opset import VARIABLES, OpSet
from spirula._core.grammar.specs import extended_set_of, instruction, is_extended, spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.capabilities import NO_CAPABILITY, storage_capability
from spirula._core.semantics.contents import BRAIN_FLOAT, FLOAT16, INT8, INT16, MICROSCALING, SMALL_FLOAT
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.faults import wrong_type
from spirula._core.validate.instructions.shapes import is_cooperative_matrix, is_number, is_vector
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("8- and 16-bit types")
_STORAGE: Final = FAMILY.rule(
    "narrow-storage",
    "Without Int8, Int16 or Float16, such a type is kept only in a storage class that has its storage capability.",
    help="declare that capability, or keep the value in 32 bits",
)
_USE: Final = FAMILY.rule(
    "narrow-use",
    "Without Int8, Int16 or Float16, such a value is only loaded, stored, copied and converted in width.",
    help="convert it to 32 bits first, or declare the capability for its arithmetic",
)
_ENCODED: Final = FAMILY.rule(
    "encoded-float-use",
    "BFloat16 and floats of up to 8 bits are moved and converted, not computed with, and are no inputs or outputs in "
    "Vulkan.",
    "OpTypeFloat-10370 OpTypeFloat-10823",
    help="convert it to an IEEE float first",
)
_ENCODED_UNLISTED: Final = FAMILY.rule(
    "encoded-float-unlisted",
    "`encoded-float-use` also holds for an input or output that no entry point lists.",
    "OpTypeFloat-10370 OpTypeFloat-10823",
    spec_only=True,
)

_TAKE_NARROW: Final = OpSet(op.Store, op.CopyObject, op.FConvert, op.UConvert, op.SConvert)
_HAVE_POINTEES: Final = VARIABLES.plus(op.CopyMemory)
_REFUSE_NARROW_RESULT: Final = ["Constant-Creation", "Composite", "Conversion"]
_NO_ENCODED_FLOATS: Final = ["Arithmetic", "Relational_and_Logical", "Derivative", "Atomic", "Non-Uniform", "Group"]
_IEEE_SETS: Final = ["GLSL.std.450", "OpenCL.std"]
_FIRST_FROM_EXTENSIONS: Final = 4096  # of the opcodes
_TAKE_ENCODED_FLOATS: Final = OpSet(
    op.Select,
    op.GroupBroadcast,
    op.GroupNonUniformFMax,
    op.GroupFAdd,
    op.GroupFMin,
    op.GroupFMax,
    op.AtomicStore,
    op.CooperativeMatrixReduceEXT,
    op.CooperativeMatrixMulAddKHR,
    op.BFloat16MulAddQCOM,
    op.FDot2MixAcc32VALVE,
    op.FDot2MixAcc16VALVE,
    op.FDot4MixAcc32VALVE,
)


def _storage_only(context: Context) -> int:
    found = context.all_contents & (INT8 | INT16 | FLOAT16)
    if not found or not context.has(Capability.Shader):
        return 0
    for content, capability in ((INT8, Capability.Int8), (INT16, Capability.Int16), (FLOAT16, Capability.Float16)):
        if context.has(capability):
            found &= ~content
    return found


def _check_narrow_types(context: Context) -> None:
    limited = _storage_only(context)
    if limited:
        for inst in context.module.instructions():
            if not _may_be_narrow(inst, limited) or not context.is_sound(inst):
                continue
            if inst.op in VARIABLES:
                _check_variable(context, inst, limited)
            elif not _check_operands(context, inst, limited):
                _check_result(context, inst, limited)


def _may_be_narrow(inst: Inst, limited: int) -> bool:
    """A quick look, since a sound type has its contents in `slot`."""
    for arg in inst.args:
        if arg.type.slot & limited:
            return True
    return inst.type.slot & limited != 0 or inst.op in _HAVE_POINTEES


def _check_variable(context: Context, variable: Inst, limited: int) -> None:
    held, storage_class = variable.data_type, variable.storage_class
    while held.op == op.TypePointer and held.pointee.position < held.position:
        held, storage_class = held.pointee, held.storage_class
    found = context.contents(held) & limited
    for width, contents in ((8, INT8), (16, INT16 | FLOAT16)):
        if found & contents:
            block = held.element if held.is_array else held
            is_buffer = storage_class == StorageClass.Uniform and block.has_decoration(Decoration.BufferBlock)
            needed = storage_capability(StorageClass.StorageBuffer if is_buffer else storage_class, width)
            if not context.has(needed):
                where = f"{width}-bit types in {spell('StorageClass', storage_class)}"
                name = (
                    ("Int8" if width == 8 else "Int16 or Float16")
                    if needed == NO_CAPABILITY
                    else spell("Capability", needed)
                )
                context.report(
                    _STORAGE, variable, f"{quoted(variable)} keeps {where}, which needs the capability {name}"
                )
                return


def _check_operands(context: Context, inst: Inst, limited: int) -> bool:
    """Whether there is a fault."""
    for index, operand in enumerate(inst.args):
        of_type = operand.type.pointee if inst.op == op.CopyMemory else operand.type
        if not context.contents(of_type) & limited:
            continue
        if inst.op not in _TAKE_NARROW or (inst.op == op.Store and not _is_loadable(of_type)):
            message = f"{opcode_name(inst.op)} can't take {quoted(of_type)}, which has a storage-only type"
            context.report(_USE, inst, message, index)
            return True
    return False


def _check_result(context: Context, inst: Inst, limited: int) -> None:
    if context.contents(inst.type) & limited and inst.op not in _TAKE_NARROW:
        if inst.op == op.Load:
            is_refused = not _is_loadable(inst.type)
        else:
            is_refused = inst.op == op.Undef or instruction(inst.op).group in _REFUSE_NARROW_RESULT
        if is_refused:
            message = f"{opcode_name(inst.op)} can't give {quoted(inst.type)}, which has a storage-only type"
            context.report(_USE, inst, message, RESULT_TYPE)


def _is_loadable(of_type: Inst) -> bool:
    return is_number(of_type) or is_vector(of_type) or of_type.op == op.TypeMatrix


def _check_encoded_floats(context: Context) -> None:
    if context.all_contents & (BRAIN_FLOAT | SMALL_FLOAT):
        for inst in context.module.instructions():
            if not context.is_sound(inst):
                continue
            if inst.op in VARIABLES:
                _check_encoded_variable(context, inst)
            elif _computes(inst):
                for value in [inst, *inst.args]:
                    if _lacks_arithmetic(context, inst, value.type):
                        message = f"{opcode_name(inst.op)} doesn't work on the encoding of {quoted(value.type)}"
                        context.report(_ENCODED, inst, message, vuid=NO_VUID)
                        break


def _lacks_arithmetic(context: Context, inst: Inst, of_type: Inst) -> bool:
    found = context.contents(of_type)
    if is_extended(inst.op) and (found & MICROSCALING or is_cooperative_matrix(of_type)):
        return False
    return found & (SMALL_FLOAT if inst.op == op.Dot else BRAIN_FLOAT | SMALL_FLOAT) != 0


def _computes(inst: Inst) -> bool:
    if is_extended(inst.op):
        return extended_set_of(inst.op).name in _IEEE_SETS
    group = instruction(inst.op).group
    if inst.op >= _FIRST_FROM_EXTENSIONS and (group == "Group" or group == "Non-Uniform"):
        return inst.op == op.GroupNonUniformRotateKHR
    return inst.op not in _TAKE_ENCODED_FLOATS and group in _NO_ENCODED_FLOATS


def _check_encoded_variable(context: Context, variable: Inst) -> None:
    found = context.contents(variable.data_type) & (BRAIN_FLOAT | SMALL_FLOAT)
    is_interface = variable.storage_class == StorageClass.Input or variable.storage_class == StorageClass.Output
    if found and is_interface and context.is_vulkan:
        is_listed = any(variable in entry.inst.args for entry in context.module.entry_points)
        message = f"{quoted(variable)} is an input or output, so it can't hold BFloat16 or floats of up to 8 bits"
        vuid = "OpTypeFloat-10370" if found & BRAIN_FLOAT else "OpTypeFloat-10823"
        context.report(_ENCODED if is_listed else _ENCODED_UNLISTED, variable, message, vuid=vuid)


def _check_brain_factors(context: Context, inst: Inst) -> None:
    for operand in (0, 1):
        factor = inst.args[operand].type
        if not is_number(factor) or not context.contents(factor) & BRAIN_FLOAT:
            wrong_type(context, STRICT_OPERAND, inst, operand, "a BFloat16 scalar")


declare(FAMILY, STRICT_OPERAND, [("float32 <- _, _, type=result", [op.BFloat16MulAddQCOM])])
FAMILY.on(_check_brain_factors, op.BFloat16MulAddQCOM)
FAMILY.after(_check_narrow_types)
FAMILY.after(_check_encoded_floats)
