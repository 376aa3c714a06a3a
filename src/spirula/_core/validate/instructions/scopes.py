"""Scopes and memory semantics, wherever they are operands."""

from __future__ import annotations

from spirula._core.grammar import Capability, ExecutionModel, MemoryModel, MemorySemantics, Scope, op
from spirula._core.grammar.specs import instruction, spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Limit, Rule
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import UNKNOWN, is_int32, known_value

FAMILY: Final[Family] = Family("Scopes and memory semantics")
_SCOPE: Final = FAMILY.rule("scope-operand", "A scope is a 32-bit integer that names one, and a constant in shaders.")
_EXECUTION: Final = FAMILY.rule(
    "execution-scope",
    "The execution scope is one that the instruction and the environment have.",
    "None-04636 None-04642",
    help="use Subgroup scope, or Workgroup where the instruction has it",
)
_MEMORY: Final = FAMILY.rule(
    "memory-scope",
    "The memory scope is one that the memory model and the environment have.",
    "None-04638 SubgroupVoteKHR-07951",
)
_STAGE: Final = FAMILY.rule(
    "scope-stage",
    "A scope is used only in the stages that have it.",
    "None-04637 None-07321 ExecutionModel-07320 None-04640 OpControlBarrier-04682",
    help="use Subgroup scope, or keep this out of the functions that the entry point calls",
)
_SEMANTICS: Final = FAMILY.rule(
    "semantics-operand", "Memory semantics are a 32-bit integer, a constant in shaders, whose bits are enabled."
)
_ORDER: Final = FAMILY.rule(
    "memory-order",
    "Memory semantics have at most one order, which suits the instruction and their other bits.",
    "MemorySemantics-10865 MemorySemantics-10866 MemorySemantics-10867 MemorySemantics-10868 MemorySemantics-10869 "
    "MemorySemantics-10870 MemorySemantics-10871 MemorySemantics-10872 MemorySemantics-10873 MemorySemantics-13551 "
    "None-04641",
    help="use one order that suits the access together with the memory that it orders, or neither",
)
_UNEQUAL: Final = FAMILY.rule(
    "unequal-semantics",
    "A failed compare-exchange asks for no more than a successful one, and releases nothing.",
    "UnequalMemorySemantics-10875 UnequalMemorySemantics-10876 UnequalMemorySemantics-10877 "
    "UnequalMemorySemantics-10878 UnequalMemorySemantics-10879",
    help="give Unequal at most the acquiring half of Equal",
)

RAY_MODELS: Final[list[int]] = [
    ExecutionModel.RayGenerationKHR, ExecutionModel.IntersectionKHR, ExecutionModel.AnyHitKHR,
    ExecutionModel.ClosestHitKHR, ExecutionModel.MissKHR, ExecutionModel.CallableKHR,
]  # fmt: skip
COMPUTE_MODELS: Final[list[int]] = [
    ExecutionModel.GLCompute, ExecutionModel.TaskEXT, ExecutionModel.MeshEXT, ExecutionModel.TaskNV,
    ExecutionModel.MeshNV,
]  # fmt: skip
_WORKGROUP_MODELS: Final = [*COMPUTE_MODELS, ExecutionModel.TessellationControl]
_WORKGROUP_EXECUTION: Final = Limit(_STAGE, _WORKGROUP_MODELS, what="the execution scope Workgroup", vuid="None-04637")
_WORKGROUP_MEMORY: Final = Limit(_STAGE, _WORKGROUP_MODELS, what="the memory scope Workgroup", vuid="None-07321")
_GLSL_WORKGROUP_MEMORY: Final = Limit(
    _STAGE,
    excluded=[ExecutionModel.TessellationControl],
    what="in the GLSL450 memory model, the memory scope Workgroup",
    vuid="ExecutionModel-07320",
)
_SHADER_CALL: Final = Limit(_STAGE, RAY_MODELS, what="the memory scope ShaderCallKHR", vuid="None-04640")
_WORKGROUP_BARRIER: Final = Limit(
    _STAGE, _WORKGROUP_MODELS, what="OpControlBarrier across a workgroup", vuid="OpControlBarrier-04682"
)

_ACQUIRES: Final = MemorySemantics.Acquire | MemorySemantics.AcquireRelease
_RELEASES: Final = MemorySemantics.Release | MemorySemantics.AcquireRelease
_ORDERS: Final = _ACQUIRES | _RELEASES | MemorySemantics.SequentiallyConsistent
_VULKAN_MEMORY: Final = (
    MemorySemantics.UniformMemory
    | MemorySemantics.WorkgroupMemory
    | MemorySemantics.ImageMemory
    | MemorySemantics.OutputMemory
)
_NEED_VULKAN_MODEL: Final = (
    MemorySemantics.OutputMemory
    | MemorySemantics.MakeAvailable
    | MemorySemantics.MakeVisible
    | MemorySemantics.Volatile
)


def _constant_word(context: Context, rule: Rule, inst: Inst, operand: int) -> int:
    value = inst.args[operand]
    if not is_int32(value.type):
        wrong_type(context, rule, inst, operand, "a 32-bit integer scalar")
        return UNKNOWN
    if value.is_known_scalar:
        return value.value
    if context.has(Capability.Shader) and not (value.is_constant and context.has(Capability.CooperativeMatrixNV)):
        wrong_operand(context, rule, inst, operand, "be an OpConstant in a shader")
    return UNKNOWN


def scope_value(context: Context, inst: Inst, operand: int) -> int:
    """The scope, or UNKNOWN if it isn't fixed or has been reported."""
    scope = _constant_word(context, _SCOPE, inst, operand)
    if scope > Scope.ShaderCallKHR:
        wrong_operand(context, _SCOPE, inst, operand, f"be a scope, and {scope} is none")
        return UNKNOWN
    return scope


def check_execution_scope(context: Context, inst: Inst, operand: int) -> None:
    scope = scope_value(context, inst, operand)
    if scope == UNKNOWN or scope == Scope.Subgroup:
        return
    is_non_uniform = instruction(inst.op).group == "Non-Uniform" or inst.op == op.GroupNonUniformRotateKHR
    if context.is_vulkan and is_non_uniform and context.target.api_version > 10:
        wrong_operand(
            context, _EXECUTION, inst, operand, f"be Subgroup, not {spell('Scope', scope)}", vuid="None-04642"
        )
    elif is_non_uniform and inst.op != op.GroupNonUniformRotateKHR:
        wrong_operand(context, _EXECUTION, inst, operand, f"be Subgroup, not {spell('Scope', scope)}", vuid=NO_VUID)
    elif scope != Scope.Workgroup:
        if context.is_vulkan or is_non_uniform:
            wrong_operand(context, _EXECUTION, inst, operand, f"be Workgroup or Subgroup, not {spell('Scope', scope)}")
    elif context.is_vulkan:
        context.restrict(inst, _WORKGROUP_BARRIER if inst.op == op.ControlBarrier else _WORKGROUP_EXECUTION)


def check_memory_scope(context: Context, inst: Inst, operand: int) -> None:
    scope = scope_value(context, inst, operand)
    if scope == Scope.QueueFamily:
        if not context.has(Capability.VulkanMemoryModel):
            context.report(
                _MEMORY, inst, "the scope QueueFamily needs the capability VulkanMemoryModel", operand, vuid=NO_VUID
            )
    elif scope == Scope.Device:
        if context.has(Capability.VulkanMemoryModel) and not context.has(Capability.VulkanMemoryModelDeviceScope):
            message = "in the Vulkan memory model, the scope Device needs the capability VulkanMemoryModelDeviceScope"
            context.report(_MEMORY, inst, message, operand, vuid=NO_VUID)
    elif context.is_vulkan:
        _check_vulkan_memory_scope(context, inst, operand, scope)


def _check_vulkan_memory_scope(context: Context, inst: Inst, operand: int, scope: int) -> None:
    if scope == Scope.CrossDevice:
        context.report(_MEMORY, inst, "Vulkan doesn't have the memory scope CrossDevice", operand, help="use Device")
    elif scope == Scope.Subgroup and context.target.api_version == 10:
        if not context.has(Capability.SubgroupBallotKHR) and not context.has(Capability.SubgroupVoteKHR):
            message = "in Vulkan 1.0, the memory scope Subgroup needs SubgroupBallotKHR or SubgroupVoteKHR"
            context.report(_MEMORY, inst, message, operand, vuid="SubgroupVoteKHR-07951")
    elif scope == Scope.ShaderCallKHR:
        context.restrict(inst, _SHADER_CALL)
    elif scope == Scope.Workgroup:
        context.restrict(inst, _WORKGROUP_MEMORY)
        if context.memory_model == MemoryModel.GLSL450:
            context.restrict(inst, _GLSL_WORKGROUP_MEMORY)


def check_semantics(context: Context, inst: Inst, operand: int, scope_operand: int) -> None:
    bits = _constant_word(context, _SEMANTICS, inst, operand)
    if bits == UNKNOWN:
        return
    if bits & MemorySemantics.UniformMemory and not context.has(Capability.Shader):
        context.report(_SEMANTICS, inst, "the semantics UniformMemory need the capability Shader", operand)
    elif bits & _NEED_VULKAN_MODEL and not context.has(Capability.VulkanMemoryModel):
        names = spell("MemorySemantics", bits & _NEED_VULKAN_MODEL)
        context.report(_SEMANTICS, inst, f"the semantics {names} need the capability VulkanMemoryModel", operand)
    else:
        demand, vuid = _order_fault(context, inst, bits)
        if not demand and has_vulkan_semantics(context):
            demand, vuid = _vulkan_order_fault(inst, bits, known_value(inst.args[scope_operand]))
        if demand:
            message = f"the semantics of {opcode_name(inst.op)}, {spell('MemorySemantics', bits)}, {demand}"
            context.report(_ORDER, inst, message, operand, vuid=vuid)


def has_vulkan_semantics(context: Context) -> bool:
    """The Vulkan memory model brings Vulkan's rules into any environment."""
    return context.is_vulkan or context.memory_model == MemoryModel.Vulkan


def _order_fault(context: Context, inst: Inst, bits: int) -> tuple[str, str]:
    order = bits & _ORDERS
    if order & (order - 1):
        return "have more than one memory order", "MemorySemantics-10865"
    if order == MemorySemantics.SequentiallyConsistent and has_vulkan_semantics(context):
        return "can't be sequentially consistent in Vulkan", "MemorySemantics-10866"
    if order & _ACQUIRES and (inst.op == op.AtomicStore or inst.op == op.AtomicFlagClear):
        return "can't acquire, since nothing is read", "MemorySemantics-10867"
    if order & _RELEASES and inst.op == op.AtomicLoad:
        return "can't release, since nothing is written", "MemorySemantics-10868"
    if bits & MemorySemantics.MakeAvailable and not order & _RELEASES:
        return "must release in order to make writes available", "MemorySemantics-10872"
    if bits & MemorySemantics.MakeVisible and not order & _ACQUIRES:
        return "must acquire in order to make writes visible", "MemorySemantics-10873"
    if bits & MemorySemantics.Volatile and instruction(inst.op).group != "Atomic":
        return "can't be volatile; only atomics can", "MemorySemantics-13551"
    return "", ""


def _vulkan_order_fault(inst: Inst, bits: int, scope: int) -> tuple[str, str]:
    if bits & _ORDERS:
        if not bits & _VULKAN_MEMORY:
            return "must name the memory that they order: uniform, workgroup, image or output", "MemorySemantics-10870"
        if scope == Scope.Invocation:
            return "must be relaxed at Invocation scope", "None-04641"
    elif inst.op == op.MemoryBarrier:
        return "must acquire or release", "MemorySemantics-10869"
    elif bits & _VULKAN_MEMORY:
        return "name a kind of memory, so they must acquire or release", "MemorySemantics-10871"
    return "", ""


def check_unequal_semantics(context: Context, exchange: Inst, equal_operand: int) -> None:
    operand = equal_operand + 1
    equal, unequal = known_value(exchange.args[equal_operand]), known_value(exchange.args[operand])
    if unequal == UNKNOWN:
        return
    if unequal & _RELEASES:
        demand, number = "not release, since nothing is written", 10875
    elif equal == UNKNOWN:
        return
    elif _is_stronger(unequal, equal):
        demand, number = "not have a stronger order than Equal", 10876
    elif has_vulkan_semantics(context) and unequal & _VULKAN_MEMORY & ~equal:
        demand, number = "not name memory that Equal doesn't", 10877
    elif unequal & MemorySemantics.MakeVisible & ~equal:
        demand, number = "not have MakeVisible unless Equal has", 10878
    elif (unequal ^ equal) & MemorySemantics.Volatile:
        demand, number = "be volatile exactly if Equal is", 10879
    else:
        return
    wrong_operand(context, _UNEQUAL, exchange, operand, demand, vuid=f"UnequalMemorySemantics-{number}")


def _is_stronger(unequal: int, equal: int) -> bool:
    if equal & MemorySemantics.SequentiallyConsistent:
        return False
    if unequal & MemorySemantics.SequentiallyConsistent:
        return True
    return unequal & MemorySemantics.Acquire != 0 and equal & _ORDERS == 0
