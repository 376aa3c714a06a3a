"""Hints, aborts, and what kernels have of their own: copies, pipes and device-side enqueueing."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import AccessQualifier, AddressingModel, Capability, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import (
    BOOLEAN,
    BUFFER_POINTER,
    COOPERATIVE_MATRIX,
    OPAQUE,
    OTHER_POINTER,
    TENSOR,
    WORKGROUP_POINTER,
)
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import scalar_of
from spirula._core.validate.instructions.signatures import declare

FAMILY: Final[Family] = Family("Other instructions")
_HINT: Final = FAMILY.rule(
    "hint-type", "An assumption is a Boolean; an expected or frozen value has the result's type."
)
_ABORT: Final = FAMILY.rule(
    "abort-message", "An abort's message is plain data, and matches its message type, but for decorations."
)
_KERNEL: Final = FAMILY.rule("kernel-operand", "Group copies, pipes and events have the types that they describe.")
_LIFETIME: Final = FAMILY.rule(
    "lifetime-pointer", "A lifetime is that of something in Function memory, and has a size only with Addresses."
)

_WITHOUT_BYTES: Final = (
    BOOLEAN | OPAQUE | TENSOR | COOPERATIVE_MATRIX | BUFFER_POINTER | WORKGROUP_POINTER | OTHER_POINTER
)
_PACKET: Final = "int32, int32"
_EVENTS: Final = "(strictly int32), (strictly pointer TypeDeviceEvent), (strictly pointer TypeDeviceEvent)"
_BLOCK: Final = "_, (strictly pointer), (strictly int32), (strictly int32)"
_SHARED: Final = "pointer:Workgroup/CrossWorkgroup any scalar/vector"

# fmt: off
declare(FAMILY, _HINT, [
    ("<- bool", [op.AssumeTrueKHR]),
    ("any scalar/vector <- type=result, type=result", [op.ExpectKHR]),
    ("_ <- (strictly type=result)", [op.FreezeKHR]),
])
declare(FAMILY, _KERNEL, [
    (f"TypeEvent <- _, {_SHARED}, {_SHARED}, int, int, TypeEvent", [op.GroupAsyncCopy]),
    ("(strictly TypeEvent) <- (strictly int32), (strictly pointer:Workgroup/CrossWorkgroup), "
     "(strictly pointer:Workgroup/CrossWorkgroup), (strictly int), (strictly int), "
     "(strictly int), (strictly TypeEvent)", [op.UntypedGroupAsyncCopyKHR]),
    ("<- _, int32, pointer TypeEvent", [op.GroupWaitEvents]),
    ("(strictly int32) <- (strictly pointer)", [op.SizeOf]),
    ("(strictly uint32) <- (strictly pointer:Generic)", [op.GenericPtrMemSemantics]),
    ("<- (strictly pointer:CrossWorkgroup), (strictly int)", [op.UntypedPrefetchKHR]),
    (f"int32 <- TypePipe, pointer:Generic, {_PACKET}", [op.ReadPipe, op.WritePipe]),
    (f"int32 <- TypePipe, TypeReserveId, int32, pointer:Generic, {_PACKET}",
     [op.ReservedReadPipe, op.ReservedWritePipe]),
    (f"TypeReserveId <- TypePipe, int32, {_PACKET}", [op.ReserveReadPipePackets, op.ReserveWritePipePackets]),
    (f"TypeReserveId <- _, TypePipe, int32, {_PACKET}",
     [op.GroupReserveReadPipePackets, op.GroupReserveWritePipePackets]),
    (f"<- TypePipe, TypeReserveId, {_PACKET}", [op.CommitReadPipe, op.CommitWritePipe]),
    (f"<- _, TypePipe, TypeReserveId, {_PACKET}", [op.GroupCommitReadPipe, op.GroupCommitWritePipe]),
    (f"int32 <- TypePipe, {_PACKET}", [op.GetNumPipePackets, op.GetMaxPipePackets]),
    ("bool <- TypeReserveId", [op.IsValidReserveId]),
    ("TypePipe <- (strictly TypePipeStorage)", [op.CreatePipeFromPipeStorage]),
    (f"(strictly int32) <- (strictly TypeQueue), {_EVENTS}", [op.EnqueueMarker]),
    ("(strictly int32) <- "
     f"(strictly TypeQueue), (strictly int), (strictly TypeStruct), {_EVENTS}, {_BLOCK}, (strictly int32)...",
     [op.EnqueueKernel]),
    (f"(strictly int32) <- (strictly TypeStruct), {_BLOCK}",
     [op.GetKernelNDrangeSubGroupCount, op.GetKernelNDrangeMaxSubGroupSize]),
    (f"(strictly int32) <- {_BLOCK}",
     [op.GetKernelWorkGroupSize, op.GetKernelPreferredWorkGroupSizeMultiple, op.GetKernelMaxNumSubgroups]),
    (f"(strictly int32) <- (strictly int32), {_BLOCK}", [op.GetKernelLocalSizeForSubgroupCount]),
    ("<- (strictly TypeDeviceEvent), (strictly int32), (strictly pointer:CrossWorkgroup)",
     [op.RetainEvent, op.ReleaseEvent, op.SetUserEventStatus, op.CaptureEventProfilingInfo]),
    ("(strictly TypeDeviceEvent) <-", [op.CreateUserEvent]),
    ("(strictly bool) <- (strictly TypeDeviceEvent)", [op.IsValidEvent]),
    ("(strictly TypeQueue) <-", [op.GetDefaultQueue]),
    ("(strictly TypeStruct) <- _, (strictly type=operand0), (strictly type=operand0)", [op.BuildNDRange]),
])
# fmt: on


def _check_expectation(context: Context, inst: Inst) -> None:
    if scalar_of(inst.type).op == op.TypeFloat:
        wrong_type(context, _HINT, inst, 0, "of integers or Booleans")


def _check_abort(context: Context, abort: Inst) -> None:
    wanted = abort.args[0]
    if not wanted.is_type:
        wrong_operand(context, _ABORT, abort, 0, "be a type")
    elif context.contents(wanted) & _WITHOUT_BYTES:
        wrong_operand(context, _ABORT, abort, 0, "be made of numbers and physical pointers")
    elif not are_twins(wanted, abort.args[1].type):
        wrong_type(context, _ABORT, abort, 1, f"a value with the same parts as {quoted(wanted)}")


def _check_lifetime(context: Context, inst: Inst) -> None:
    pointer = inst.args[0].type
    if pointer.op != op.TypePointer or pointer.storage_class != StorageClass.Function:
        wrong_type(context, _LIFETIME, inst, 0, "a typed pointer to Function memory")
    elif inst.args[1].value != 0 and not context.has(Capability.Addresses):
        context.report(_LIFETIME, inst, "without the capability Addresses, the size must be 0", 1)


def _check_group_copy(context: Context, copy: Inst) -> None:
    target, source = copy.args[1].type, copy.args[2].type
    if target.pointee is not source.pointee or target.storage_class == source.storage_class:
        wrong_type(context, _KERNEL, copy, 2, f"a pointer to {quoted(target.pointee)} in the other storage class")
    width = 64 if context.addressing_model == AddressingModel.Physical64 else 32
    for operand in (3, 4):
        if copy.args[operand].type.width != width:
            wrong_type(context, _KERNEL, copy, operand, f"a size_t, which has {width} bits here")


def _check_pipe_access(context: Context, inst: Inst) -> None:
    name = opcode_name(inst.op)
    operand = 1 if name.startswith("OpGroup") else 0
    found = inst.args[operand].type.args[0].value
    if "Read" in name or "Write" in name:
        wanted = AccessQualifier.ReadOnly if "Read" in name else AccessQualifier.WriteOnly
        if found != wanted:
            wrong_operand(context, _KERNEL, inst, operand, f"be {spell('AccessQualifier', wanted)}")
    elif found == AccessQualifier.ReadWrite:
        wrong_operand(context, _KERNEL, inst, operand, "be ReadOnly or WriteOnly")


FAMILY.on(_check_group_copy, op.GroupAsyncCopy)
FAMILY.on(_check_pipe_access, *range(op.ReadPipe, op.CommitWritePipe + 1))
FAMILY.on(_check_pipe_access, *range(op.GetNumPipePackets, op.GroupCommitWritePipe + 1))
FAMILY.on(_check_expectation, op.ExpectKHR)
FAMILY.on(_check_lifetime, op.LifetimeStart, op.LifetimeStop)
FAMILY.on(_check_abort, op.AbortKHR)
