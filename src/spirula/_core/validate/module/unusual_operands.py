"""Which operands may be something other than a value, or be defined after their use."""

from __future__ import annotations

from spirula._core.grammar import debug, op
from spirula._core.grammar import opencl as cl
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import TYPES, OpSet
from spirula._core.grammar.specs import extended_set_of, is_extended
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import debug_kind, is_non_semantic, is_older_debug
from spirula._core.ir.nodes import Inst
from spirula._core.validate.instructions.signatures import is_only_advised

# Their own checks, or `check_labels`, say what each operand must be.
TAKES_NON_VALUES: Final = TYPES.plus(
    op.TypeForwardPointer, op.Function, op.Line, op.Source, op.Phi, op.Branch, op.BranchConditional, op.Switch,
    op.SelectionMerge, op.LoopMerge, op.UntypedVariableKHR, op.UntypedAccessChainKHR, op.UntypedInBoundsAccessChainKHR,
    op.UntypedPtrAccessChainKHR, op.UntypedInBoundsPtrAccessChainKHR, op.UntypedArrayLengthKHR,
    op.UntypedImageTexelPointerEXT, op.UntypedVariableLengthArrayINTEL, op.CooperativeMatrixLengthKHR,
    op.CooperativeMatrixLengthNV, op.ConstantSizeOfEXT, op.AbortKHR, op.IsNodePayloadValidAMDX,
    op.AsmINTEL, op.ExecutionModeId, op.AliasDomainDeclINTEL, op.AliasScopeDeclINTEL,
)  # fmt: skip
# Which operand is a function. A tensor's load has any number of them, from this one on.
_FUNCTION_OPERAND: Final[dict[int, int]] = {
    op.FunctionCall: 0, op.EnqueueKernel: 6, op.GetKernelNDrangeSubGroupCount: 1,
    op.GetKernelNDrangeMaxSubGroupSize: 1, op.GetKernelWorkGroupSize: 0, op.GetKernelPreferredWorkGroupSizeMultiple: 0,
    op.GetKernelLocalSizeForSubgroupCount: 1, op.GetKernelMaxNumSubgroups: 0, op.CooperativeMatrixPerElementOpEXT: 1,
    op.CooperativeMatrixReduceEXT: 2, op.CooperativeMatrixLoadTensorNV: 3, op.ConstantFunctionPointerINTEL: 0,
    op.TaskSequenceCreateALTERA: 0,
}  # fmt: skip
_NAMES_ENTRY_POINT: Final = OpSet(
    op.EntryPoint, op.ConditionalEntryPointINTEL, op.ExecutionMode, op.ExecutionModeId, op.GraphEntryPointARM
)
_CONDITIONAL: Final = OpSet(op.ConditionalCapabilityINTEL, op.ConditionalExtensionINTEL)
_FIRST_FROM_EXTENSIONS: Final = 4096  # of the opcodes
_DESCRIBED_FUNCTION: Final = 9  # an operand of DebugFunction in the older sets
_UNTYPED_VALUES: Final = OpSet(
    op.ConstantStringAMDX, op.SpecConstantStringAMDX, op.AliasDomainDeclINTEL, op.AliasScopeDeclINTEL,
    op.AliasScopeListDeclINTEL,
)  # fmt: skip


def may_refer_forward(inst: Inst, index: int, announced: set[Inst]) -> bool:
    """`announced` has the pointer types that an OpTypeForwardPointer has named so far."""
    code, arg = inst.op, inst.args[index]
    if code in _NAMES_ENTRY_POINT or code in _CONDITIONAL or code == op.Phi or code == op.TypeForwardPointer:
        return True
    if inst.is_type:
        return arg in announced
    if is_older_debug(inst):
        kind = debug_kind(inst)
        return kind == debug.DebugTypeComposite or (
            kind == debug.DebugFunction and index == _DESCRIBED_FUNCTION and arg.op == op.Function
        )
    if code in _FUNCTION_OPERAND:
        return arg.op == op.Function
    return code == op.ExtInstWithForwardRefsKHR or (inst.value == 1 and is_non_semantic(inst))


def is_label_operand(inst: Inst, index: int) -> bool:
    code = inst.op
    if code == op.Phi:
        return index % 2 == 1
    if code == op.BranchConditional or code == op.Switch:
        return index > 0
    return code == op.Branch or code == op.SelectionMerge or code == op.LoopMerge


def names_debug_function(inst: Inst, index: int) -> bool:
    """In the oldest debug set, spirv-val takes anything for the function that a DebugFunction describes."""
    is_function = index == _DESCRIBED_FUNCTION and debug_kind(inst) == debug.DebugFunction
    return is_function and extended_set_of(inst.op).name == "DebugInfo"


def is_unchecked_operand(inst: Inst, index: int) -> bool:
    code, arg = inst.op, inst.args[index]
    if code == op.FunctionCall and arg.op == op.Function and inst.args[0].op == op.Function:
        signature = inst.args[0].args[1]  # spirv-val takes a function for a value of its return type
        return index < len(signature.args) and signature.args[index] is arg.type
    if arg.op == op.Function and code in _FUNCTION_OPERAND:
        return code != op.FunctionCall
    if arg.is_type or arg.op == op.Function:
        return code == op.SizeOf and arg.is_type and arg.op != op.TypeFunction
    if _FIRST_FROM_EXTENSIONS <= code < tables.FIRST_EXTENDED_OP and not inst.is_constant:
        return arg.op != op.Label and is_only_advised(code)
    if code == cl.printf:
        return index > 0
    return is_extended(code) and extended_set_of(code).name.startswith("SPV_AMD")


def may_be_non_value(inst: Inst, index: int) -> bool:
    code, arg = inst.op, inst.args[index]
    if code == op.Phi or code == op.BranchConditional or code == op.Switch:
        return is_label_operand(inst, index)
    if code in _NAMES_ENTRY_POINT or code == op.ExtInst or is_non_semantic(inst) or arg.op in _UNTYPED_VALUES:
        return arg.op != op.TypeFunction or not is_older_debug(inst)
    if arg.op == op.Function:
        place = _FUNCTION_OPERAND.get(code, -1)
        return index == place or (index > place and code == op.CooperativeMatrixLoadTensorNV)
    if arg.op == op.ExtInstImport:
        return False  # It may be stripped.
    return code in TAKES_NON_VALUES or (code == op.SpecConstantOp and inst.args[0].value in TAKES_NON_VALUES)
