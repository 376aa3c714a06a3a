"""Constants, specialization constants and OpUndef."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, op
from spirula._core.grammar.opset import SPEC_CONSTANTS, VARIABLES, OpSet
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics import contents
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.wording import kind_of

FAMILY: Final[Family] = Family("Constants")
_TYPE: Final = FAMILY.rule("constant-type", "A constant has a type that its instruction can make.")
_UNSIZED: Final = FAMILY.rule(
    "constant-runtime-array", "A composite constant isn't a runtime array.", spec_only=True, stops_passes=True
)
_COUNT: Final = FAMILY.rule("constituent-count", "A composite constant has one constituent for each part of its type.")
_UNUSUAL_COUNT: Final = FAMILY.rule(
    "constituent-count-unchecked",
    "`constituent-count` also holds for an array whose length isn't a 32-bit integer.",
    spec_only=True,
    stops_passes=True,
)
_CONSTITUENT: Final = FAMILY.rule("constituent", "A constituent is a constant of its part's type.")
_DATA: Final = FAMILY.rule(
    "constant-data", "Constant data is an array of integers with no ArrayStride, in as many words as it fills."
)
_OPERATION: Final = FAMILY.rule(
    "spec-operation", "OpSpecConstantOp applies an operation that the module may specialize."
)
_OPERAND: Final = FAMILY.rule("spec-operand", "The operands of OpSpecConstantOp are constants.")
_UNDEF: Final = FAMILY.rule("undef-type", "OpUndef and OpPoisonKHR aren't void.")
_UNDEF_HANDLE: Final = FAMILY.rule(
    "undef-handle",
    "In Vulkan, OpUndef makes no image, sampler or acceleration structure.",
    "OpUndef-12464",
    spec_only=True,
)

_ANYWHERE: Final = OpSet(
    op.SConvert, op.UConvert, op.FConvert, op.SNegate, op.Not, op.IAdd, op.ISub, op.IMul, op.UDiv, op.SDiv, op.UMod,
    op.SRem, op.SMod, op.ShiftRightLogical, op.ShiftRightArithmetic, op.ShiftLeftLogical, op.BitwiseOr, op.BitwiseXor,
    op.BitwiseAnd, op.VectorShuffle, op.CompositeExtract, op.CompositeInsert, op.LogicalOr, op.LogicalAnd,
    op.LogicalNot, op.LogicalEqual, op.LogicalNotEqual, op.Select, op.IEqual, op.INotEqual, op.ULessThan, op.SLessThan,
    op.UGreaterThan, op.SGreaterThan, op.ULessThanEqual, op.SLessThanEqual, op.UGreaterThanEqual, op.SGreaterThanEqual,
    op.CooperativeMatrixLengthKHR, op.CooperativeMatrixLengthNV,
)  # fmt: skip
_IN_KERNELS: Final = OpSet(
    op.ConvertFToS, op.ConvertSToF, op.ConvertFToU, op.ConvertUToF, op.ConvertPtrToU, op.ConvertUToPtr,
    op.GenericCastToPtr, op.PtrCastToGeneric, op.Bitcast, op.FNegate, op.FAdd, op.FSub, op.FMul, op.FDiv, op.FRem,
    op.FMod, op.AccessChain, op.InBoundsAccessChain, op.PtrAccessChain, op.InBoundsPtrAccessChain,
    op.UntypedAccessChainKHR, op.UntypedInBoundsAccessChainKHR, op.UntypedPtrAccessChainKHR,
    op.UntypedInBoundsPtrAccessChainKHR,
)  # fmt: skip
_MAX_CONSTITUENTS: Final = 65532  # in one instruction
_LIKE_CONSTANTS: Final = OpSet(op.Undef, op.PoisonKHR, op.GraphConstantARM)
_SIZED_BY_CONSTANT: Final = OpSet(op.TypeArray, op.TypeVectorIdEXT)
_COOPERATIVE_MATRICES: Final = OpSet(op.TypeCooperativeMatrixKHR, op.TypeCooperativeMatrixNV)


def _report_type(context: Context, inst: Inst) -> None:
    context.report(_TYPE, inst, f"{opcode_name(inst.op)} can't make a {quoted(inst.type)}", RESULT_TYPE)


def _check_boolean(context: Context, inst: Inst) -> None:
    if inst.type.op != op.TypeBool:
        _report_type(context, inst)


def _check_sampler(context: Context, inst: Inst) -> None:
    if inst.type.op != op.TypeSampler:
        _report_type(context, inst)


def _check_null(context: Context, inst: Inst) -> None:
    found = context.contents(inst.type)
    if found & contents.NO_NULL:
        is_pointer = found & contents.PHYSICAL_POINTER != 0
        help = "a physical pointer has no null constant; convert 0 with OpConvertUToPtr" if is_pointer else ""
        may_hold_query = found & contents.OPAQUE != 0 and context.has(Capability.RayQueryKHR)
        is_cleared = may_hold_query and inst.type.op == op.TypeStruct and is_from_hlsl(context.module)  # by `(S)0`
        message = f"OpConstantNull can't make a {quoted(inst.type)}"
        context.report(_TYPE, inst, message, RESULT_TYPE, help=help, fixable=is_cleared)


def _check_undef(context: Context, inst: Inst) -> None:
    if inst.type.op == op.TypeVoid:
        context.report(_UNDEF, inst, "an undefined value can't be void", RESULT_TYPE)
    elif context.is_vulkan and (inst.type.is_handle or inst.type.op == op.TypeTensorARM):
        context.report(_UNDEF_HANDLE, inst, f"a {quoted(inst.type)} can't be undefined", RESULT_TYPE)


def _check_composite(context: Context, inst: Inst) -> None:
    whole = inst.type
    is_replicated = inst.op == op.ConstantCompositeReplicateEXT or inst.op == op.SpecConstantCompositeReplicateEXT
    if whole.op == op.TypeTensorARM and len(whole.args) == 3:
        if is_replicated:  # The others have rules of their own.
            check_constituent(context, inst, 0, whole.element)
        return
    if whole.op in _SIZED_BY_CONSTANT:
        count = whole.length.value if whole.length.op == op.Constant else -1
    else:
        count = 1 if whole.op in _COOPERATIVE_MATRICES else whole.part_count
        if whole.op == op.TypeRuntimeArray:
            context.report(_UNSIZED, inst, "a constant can't be a runtime array", RESULT_TYPE)
            return
        if count < 0:
            _report_type(context, inst)
            return
    is_continued = context.has(Capability.LongCompositesINTEL) and len(inst.args) == _MAX_CONSTITUENTS
    if not is_replicated and not is_continued and 0 <= count != len(inst.args):
        rule = _UNUSUAL_COUNT if whole.op == op.TypeArray and whole.length.type.width != 32 else _COUNT
        context.report(rule, inst, f"a {quoted(whole)} has {count} part{'s' * (count != 1)}, not {len(inst.args)}")
        if rule is _COUNT:
            return
    is_struct = whole.op == op.TypeStruct
    for part in range(
        count if is_replicated and is_struct else min(len(inst.args), count) if is_struct else len(inst.args)
    ):
        if not check_constituent(context, inst, 0 if is_replicated else part, whole.part(part)):
            return


def check_constituent(context: Context, inst: Inst, index: int, expected: Inst) -> bool:
    part = inst.args[index]
    if not part.is_constant and part.op not in _LIKE_CONSTANTS:
        message = f"{quoted(part)} is {kind_of(part)}, not a constant"
    elif part.type is not expected:
        message = (
            f"{quoted(part)} is a {quoted(part.type)}, but this part of {quoted(inst.type)} is a {quoted(expected)}"
        )
    elif part.op in SPEC_CONSTANTS and inst.op not in SPEC_CONSTANTS:
        message = f"{quoted(part)} can be specialized, so the composite must be an OpSpecConstantComposite"
    else:
        return True
    context.report(_CONSTITUENT, inst, message, index)
    return False


def _check_data(context: Context, inst: Inst) -> None:
    array = inst.type
    if array.op != op.TypeArray or array.element.op != op.TypeInt:
        context.report(_DATA, inst, f"{quoted(array)} is no array of integers", RESULT_TYPE)
    elif array.has_decoration(Decoration.ArrayStride):
        context.report(_DATA, inst, f"constant data is packed, so {quoted(array)} can't have ArrayStride", RESULT_TYPE)
    elif not inst.args:
        context.report(_DATA, inst, f"{quoted(inst)} has no data")
    elif array.length.op == op.Constant:
        words = (array.length.value * array.element.width + 31) // 32
        if words != len(inst.args):
            context.report(_DATA, inst, f"the word count for a {quoted(array)} is {words}, not {len(inst.args)}")


def _missing_for_operation(context: Context, code: int) -> str:
    if code == op.UConvert and context.version < VERSION_1_4:
        is_allowed = context.has(Capability.Kernel) or context.has_extension("SPV_AMD_gpu_shader_int16")
        return "" if is_allowed else "before SPIR-V 1.4 without the capability Kernel"
    if code == op.QuantizeToF16:
        return "" if context.has(Capability.Shader) else "without the capability Shader"
    if code in _IN_KERNELS:
        return "" if context.has(Capability.Kernel) else "without the capability Kernel"
    return "" if code in _ANYWHERE else "in any module"


def _check_operation(context: Context, inst: Inst) -> None:
    """The driver then has the operation's own checks judge the types."""
    code = inst.args[0].value
    missing = _missing_for_operation(context, code)
    if missing:
        context.report(_OPERATION, inst, f"{opcode_name(code)} can't be specialized {missing}", 0)
        return
    for index in range(1, len(inst.args)):
        arg = inst.args[index]
        is_address = arg.op in VARIABLES and code in _IN_KERNELS
        if not (arg.is_literal or arg.is_constant or arg.op in _LIKE_CONSTANTS or arg.is_type or is_address):
            context.report(_OPERAND, inst, f"{quoted(arg)} is {kind_of(arg)}, not a constant", index)
            return


FAMILY.on(_check_boolean, op.ConstantTrue, op.ConstantFalse, op.SpecConstantTrue, op.SpecConstantFalse)
FAMILY.on(_check_sampler, op.ConstantSampler)
FAMILY.on(_check_null, op.ConstantNull)
FAMILY.on(_check_undef, op.Undef, op.PoisonKHR)
FAMILY.on(
    _check_composite,
    op.ConstantComposite,
    op.SpecConstantComposite,
    op.ConstantCompositeReplicateEXT,
    op.SpecConstantCompositeReplicateEXT,
)
FAMILY.on(_check_data, op.ConstantDataKHR, op.SpecConstantDataKHR)
FAMILY.on(_check_operation, op.SpecConstantOp)
