"""Logical pointers: which instructions may take and give them, and what variable pointers may point to.

Phis, calls and returns have their own rules. Legalization removes every fault here.
"""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, Capability, StorageClass, op
from spirula._core.grammar.specs import extended_base, spell
from spirula._core.hints import Final, i64
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.pointer_sources import MAKE_POINTERS, MAKE_VARIABLE_POINTERS
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import Rule
from spirula._core.validate.instructions.faults import type_at, wrong_type

FAMILY: Final[Family] = Family("Logical pointers")
_USE: Final = FAMILY.rule(
    "logical-pointer",
    "A logical pointer is only accessed, indexed, copied and passed. With variable pointers, one into StorageBuffer or "
    "Workgroup can also be selected, offset, compared, kept in a variable or null.",
    fixable=True,
)
_UNTYPED_STORE: Final = FAMILY.rule(
    "logical-pointer-untyped",
    "`logical-pointer` also holds for what is stored through an untyped pointer.",
    spec_only=True,
    stops_passes=True,
)

# The instructions that their own rules let take or give a pointer, but that may not have a logical one.
_NEVER: Final = [
    op.CompositeConstruct, op.CompositeConstructReplicateEXT, op.CompositeExtract, op.CompositeInsert, op.Bitcast,
    op.InBoundsPtrAccessChain, op.UntypedInBoundsPtrAccessChainKHR, op.ConstantComposite, op.SpecConstantComposite,
    op.PtrCastToGeneric, op.GenericCastToPtr, op.GenericCastToPtrExplicit, op.FreezeKHR,
    op.GroupNonUniformQuadAllKHR, op.GroupNonUniformQuadAnyKHR, op.GroupNonUniformPartitionEXT, op.SubgroupAllKHR,
    op.SubgroupAnyKHR, op.SubgroupAllEqualKHR, op.SubgroupBallotKHR, op.SubgroupFirstInvocationKHR,
    op.SubgroupReadInvocationKHR, op.PoisonKHR, op.TraceNV, op.ExecuteCallableNV, op.UntypedGroupAsyncCopyKHR,
    op.UntypedPrefetchKHR, op.BFloat16MulAddQCOM, *range(op.GroupIAddNonUniformAMD, op.GroupSMaxNonUniformAMD + 1),
    *range(op.GroupIMulKHR, op.GroupLogicalXorKHR + 1), *range(op.EnqueueMarker, op.BuildNDRange + 1), op.SizeOf,
    op.GetKernelLocalSizeForSubgroupCount, op.GetKernelMaxNumSubgroups, op.GroupBroadcast, op.GenericPtrMemSemantics,
    op.ArithmeticFenceEXT, op.ConstantCompositeReplicateEXT, op.SpecConstantCompositeReplicateEXT,
    op.SaveMemoryINTEL, op.RestoreMemoryINTEL, op.AsmCallINTEL, op.FunctionPointerCallINTEL,
    op.LifetimeStart, op.LifetimeStop, op.ConditionalCopyObjectINTEL, op.CompositeConstructContinuedINTEL,
]  # fmt: skip
_IF_VARIABLE: Final = [op.Select, op.PtrAccessChain, op.UntypedPtrAccessChainKHR, op.ConstantNull]
_AMD_SETS: Final = [
    ("gcn_shader", 3), ("shader_ballot", 4), ("shader_explicit_vertex_parameter", 1), ("shader_trinary_minmax", 9),
]  # fmt: skip
_COMPARISONS: Final = [op.PtrEqual, op.PtrNotEqual, op.PtrDiff]


def is_logical_pointer(context: Context, of_type: Inst) -> bool:
    if not of_type.is_pointer or of_type.storage_class == StorageClass.PhysicalStorageBuffer:
        return False
    return has_logical_pointers(context)


def has_logical_pointers(context: Context) -> bool:
    model = context.addressing_model
    return model == AddressingModel.Logical or model == AddressingModel.PhysicalStorageBuffer64


def lacks_variable_pointers(context: Context) -> bool:
    """Whether the module has neither physical nor variable pointers."""
    is_logical = context.addressing_model == AddressingModel.Logical
    return is_logical and not context.has(Capability.VariablePointersStorageBuffer)


def can_vary(context: Context, pointer: Inst) -> bool:
    """Whether the module may have variable pointers of this type."""
    if pointer.storage_class == StorageClass.StorageBuffer:
        return context.has(Capability.VariablePointersStorageBuffer)
    return pointer.storage_class == StorageClass.Workgroup and context.has(Capability.VariablePointers)


def check_dereference(context: Context, rule: Rule, inst: Inst, operand: int) -> bool:
    """Whether the operand is a pointer at all. `rule` is for when it isn't."""
    pointer = inst.args[operand]
    if not pointer.type.is_pointer:
        wrong_type(context, rule, inst, operand, "a pointer")
        return False
    if pointer.op not in MAKE_POINTERS and context.addressing_model == AddressingModel.Logical:
        is_allowed = pointer.op in MAKE_VARIABLE_POINTERS and context.has(Capability.VariablePointersStorageBuffer)
        # Otherwise the instruction that made the pointer has been reported.
        is_news = context.target.relax_logical_pointer or pointer.op == op.Undef or pointer.op == op.SpecConstantOp
        if not is_allowed and (is_news or not context.problems):
            message = f"{opcode_name(inst.op)} can't go through a logical pointer from {opcode_name(pointer.op)}"
            context.report(_USE, inst, message, operand)
    return True


def is_restricted(context: Context, of_type: Inst) -> bool:
    return is_logical_pointer(context, of_type) and not context.target.relax_logical_pointer


def check_no_logical_pointers(context: Context, inst: Inst) -> None:
    if inst.type.is_pointer and is_restricted(context, inst.type):
        context.report(_USE, inst, f"{opcode_name(inst.op)} can't give a logical pointer", RESULT_TYPE)
        return
    args = inst.args
    for operand in range(i64(len(args))):
        if args[operand].type.is_pointer and is_restricted(context, args[operand].type):
            message = f"{opcode_name(inst.op)} can't take the logical pointer {quoted(args[operand])}"
            context.report(_USE, inst, message, operand)
            return


def check_varying(context: Context, inst: Inst, operand: int) -> None:
    """The operand or result is treated as a value, which only a variable pointer may be."""
    pointer = type_at(inst, operand)
    if is_restricted(context, pointer) and not can_vary(context, pointer):
        if context.problems and context.problems[-1].inst is inst:
            return
        verb = "give" if operand == RESULT_TYPE else "store" if inst.op == op.Store else "take"
        message = f"{opcode_name(inst.op)} can't {verb} a pointer into {spell('StorageClass', pointer.storage_class)}"
        if pointer.storage_class == StorageClass.StorageBuffer:
            message += " without the capability VariablePointersStorageBuffer"
        elif pointer.storage_class == StorageClass.Workgroup:
            message += " without the capability VariablePointers"
        is_untyped = inst.op == op.Store and inst.pointer.type.op == op.TypeUntypedPointerKHR
        context.report(_UNTYPED_STORE if is_untyped else _USE, inst, message, operand)


def _check_result(context: Context, inst: Inst) -> None:
    if inst.type.is_pointer:
        check_varying(context, inst, RESULT_TYPE)


def _check_comparison(context: Context, inst: Inst) -> None:
    check_varying(context, inst, 0)


def _check_unknown_result(context: Context, inst: Inst) -> None:
    """A non-semantic instruction, or one of AMD's, may take any pointer, but gives none."""
    is_unknown = inst.op == op.ExtInst and not is_non_semantic(inst)
    if is_restricted(context, inst.type) and not is_unknown:
        context.report(_USE, inst, f"{opcode_name(inst.op)} can't give a logical pointer", RESULT_TYPE)


def _amd_opcodes() -> list[int]:
    opcodes: list[int] = []
    for name, count in _AMD_SETS:
        base = extended_base("SPV_AMD_" + name)
        opcodes += range(base + 1, base + count + 1)
    return opcodes


FAMILY.on(_check_unknown_result, op.NodePayloadArrayLengthAMDX, op.FinishWritingNodePayloadAMDX)
FAMILY.on(_check_unknown_result, op.ExtInst, op.ExtInstWithForwardRefsKHR, *_amd_opcodes())
FAMILY.on(check_no_logical_pointers, *_NEVER)
FAMILY.on(_check_result, *_IF_VARIABLE)
FAMILY.on(_check_comparison, *_COMPARISONS)
