"""Atomics and barriers."""

from __future__ import annotations

from spirula._core.grammar import Capability, ExecutionModel, MemorySemantics, Scope, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import VERSION_1_3
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.capabilities import NO_CAPABILITY, atomic_capability
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import Limit
from spirula._core.validate.instructions.faults import expect_storage_class, wrong_operand, wrong_type
from spirula._core.validate.instructions.scopes import (
    COMPUTE_MODELS,
    check_execution_scope,
    check_memory_scope,
    check_semantics,
    check_unequal_semantics,
    has_vulkan_semantics,
    scope_value,
)
from spirula._core.validate.instructions.shapes import UNKNOWN, is_vector, known_value, width_of
from spirula._core.validate.instructions.signatures import declare

FAMILY: Final[Family] = Family("Atomics and barriers")
_TYPE: Final = FAMILY.rule("atomic-type", "An atomic's pointer, values and result are of one numeric type.")
_CAPABILITY: Final = FAMILY.rule(
    "atomic-capability",
    "An atomic on a float or a 64-bit integer has its capability.",
    help="declare the capability and its extension, or use a 32-bit integer",
)
_STORAGE: Final = FAMILY.rule(
    "atomic-storage-class",
    "An atomic works on memory that the environment lets invocations share.",
    "None-04686",
    help="keep the value in a storage buffer or in workgroup memory",
)
_BARRIER: Final = FAMILY.rule(
    "barrier", "Before SPIR-V 1.3, control barriers are for stages with workgroups. Named barriers have their type."
)
_SPLIT: Final = FAMILY.rule(
    "split-barrier",
    "Split barriers are for compute shaders and kernels. In Vulkan they span a workgroup or subgroup, arriving only "
    "releases, and waiting only acquires.",
    "SplitBarrierEXT-13552 OpControlBarrierArriveEXT-13553 MemorySemantics-13556 MemorySemantics-13557",
)

_ANYWHERE: Final = [
    StorageClass.Uniform, StorageClass.StorageBuffer, StorageClass.PhysicalStorageBuffer, StorageClass.Workgroup,
    StorageClass.CrossWorkgroup, StorageClass.Generic, StorageClass.AtomicCounter, StorageClass.Image,
    StorageClass.TaskPayloadWorkgroupEXT,
]  # fmt: skip
_IN_KERNELS: Final = [*_ANYWHERE, StorageClass.Function]
_IN_VULKAN: Final = [
    StorageClass.Uniform, StorageClass.StorageBuffer, StorageClass.PhysicalStorageBuffer, StorageClass.Workgroup,
    StorageClass.Image, StorageClass.TaskPayloadWorkgroupEXT,
]  # fmt: skip
_IN_OPENCL_1: Final = [StorageClass.Function, StorageClass.Workgroup, StorageClass.CrossWorkgroup]
_IN_OPENCL_2: Final = [*_IN_OPENCL_1, StorageClass.Generic]
_EARLY_BARRIER: Final = Limit(
    _BARRIER,
    [*COMPUTE_MODELS, ExecutionModel.TessellationControl, ExecutionModel.Kernel],
    what="before SPIR-V 1.3, OpControlBarrier",
)
_SPLIT_BARRIER: Final = Limit(_SPLIT, [ExecutionModel.GLCompute, ExecutionModel.Kernel])

_COMPARING: Final = [op.AtomicCompareExchange, op.AtomicCompareExchangeWeak]
_ON_FLOATS: Final = [op.AtomicFAddEXT, op.AtomicFMinEXT, op.AtomicFMaxEXT]
_ON_INTEGERS: Final = [
    op.AtomicIIncrement, op.AtomicIDecrement, op.AtomicIAdd, op.AtomicISub, op.AtomicSMin, op.AtomicUMin, op.AtomicSMax,
    op.AtomicUMax, op.AtomicAnd, op.AtomicOr, op.AtomicXor,
]  # fmt: skip
_ON_FLAGS: Final = OpSet(op.AtomicFlagTestAndSet, op.AtomicFlagClear)
_OTHERS: Final = [op.AtomicLoad, op.AtomicStore, op.AtomicExchange, *_ON_FLAGS.opcodes]

# fmt: off
declare(FAMILY, _TYPE, [
    ("int <- pointer type=result, _, _, type=result", _ON_INTEGERS),
    ("int <- pointer type=result, _, _, _, type=result, type=result", _COMPARING),
    ("float scalar/vector <- pointer type=result, _, _, type=result", _ON_FLOATS),
    ("number scalar/vector <- pointer type=result, _, _, type=result", [op.AtomicExchange]),
    ("number <- pointer type=result", [op.AtomicLoad]),
    ("<- pointer type=operand3, _, _, number", [op.AtomicStore]),
    ("bool <- pointer int32", [op.AtomicFlagTestAndSet]),
    ("<- pointer int32", [op.AtomicFlagClear]),
])
declare(FAMILY, _BARRIER, [
    ("TypeNamedBarrier <- int32", [op.NamedBarrierInitialize]),
    ("<- TypeNamedBarrier", [op.MemoryNamedBarrier]),
])
# fmt: on


def _check_atomic(context: Context, atomic: Inst) -> None:
    if not _check_storage_class(context, atomic):
        return
    if atomic.op in _ON_FLAGS and atomic.pointer.type.op != op.TypePointer:
        wrong_type(context, _TYPE, atomic, 0, "a typed pointer")
    _check_width(context, atomic, atomic.args[3].type if atomic.op == op.AtomicStore else atomic.type)
    check_memory_scope(context, atomic, 1)
    check_semantics(context, atomic, 2, 1)
    if atomic.op in _COMPARING and context.is_sound(atomic):
        check_unequal_semantics(context, atomic, 2)
        if context.is_sound(atomic):
            check_semantics(context, atomic, 3, 1)


def _check_storage_class(context: Context, atomic: Inst) -> bool:
    if context.is_vulkan:
        allowed = _IN_VULKAN
    elif context.is_opencl:
        allowed = _IN_OPENCL_1 if context.target.api_version == 12 else _IN_OPENCL_2
    else:
        allowed = _ANYWHERE if context.has(Capability.Shader) else _IN_KERNELS
    is_private = atomic.pointer.type.storage_class in (StorageClass.Function, StorageClass.Private)
    return expect_storage_class(context, _STORAGE, atomic, 0, allowed, fixable=is_private)


def _check_width(context: Context, atomic: Inst, value: Inst) -> None:
    if is_vector(value) and (value.element.op != op.TypeFloat or width_of(value) != 16 or value.lanes not in (2, 4)):
        wrong_type(context, _TYPE, atomic, RESULT_TYPE, "a scalar, or a vector of two or four 16-bit floats")
        return
    needed = atomic_capability(atomic.op, value)
    if needed != NO_CAPABILITY and not context.has(needed):
        message = f"{opcode_name(atomic.op)} on {quoted(value)} needs the capability {spell('Capability', needed)}"
        context.report(_CAPABILITY, atomic, message)


def _check_control_barrier(context: Context, barrier: Inst) -> None:
    if context.version < VERSION_1_3:
        context.restrict(barrier, _EARLY_BARRIER)
    check_execution_scope(context, barrier, 0)
    _check_memory_barrier(context, barrier)


def _check_split_barrier(context: Context, barrier: Inst) -> None:
    context.restrict(barrier, _SPLIT_BARRIER)
    scope = scope_value(context, barrier, 0)
    if context.is_vulkan and scope != UNKNOWN and scope != Scope.Workgroup and scope != Scope.Subgroup:
        demand = f"be Workgroup or Subgroup, not {spell('Scope', scope)}"
        wrong_operand(context, _SPLIT, barrier, 0, demand, vuid="OpControlBarrierArriveEXT-13553")
    _check_memory_barrier(context, barrier)
    bits = known_value(barrier.args[2])
    if not has_vulkan_semantics(context) or bits == UNKNOWN or not context.is_sound(barrier):
        return
    if barrier.op == op.ControlBarrierArriveINTEL:
        if bits & (MemorySemantics.Acquire | MemorySemantics.AcquireRelease):
            wrong_operand(context, _SPLIT, barrier, 2, "not acquire", vuid="MemorySemantics-13556")
    elif bits & (MemorySemantics.Release | MemorySemantics.AcquireRelease):
        wrong_operand(context, _SPLIT, barrier, 2, "not release", vuid="MemorySemantics-13557")


def _check_memory_barrier(context: Context, barrier: Inst) -> None:
    scope = len(barrier.args) - 2
    check_memory_scope(context, barrier, scope)
    check_semantics(context, barrier, scope + 1, scope)


FAMILY.on(_check_atomic, *_ON_INTEGERS, *_COMPARING, *_ON_FLOATS, *_OTHERS)
FAMILY.on(_check_control_barrier, op.ControlBarrier)
FAMILY.on(_check_split_barrier, op.ControlBarrierArriveINTEL, op.ControlBarrierWaitINTEL)
FAMILY.on(_check_memory_barrier, op.MemoryBarrier, op.MemoryNamedBarrier)
