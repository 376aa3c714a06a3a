"""Ray tracing, ray queries and hit objects."""

from __future__ import annotations

from spirula._core.grammar import Capability, ExecutionMode, ExecutionModel, RayFlags, op
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.pointer_sources import MAKE_QUERIES
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import Limit
from spirula._core.validate.instructions.faults import wrong_operand
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare
from spirula._core.validate.instructions.stages import limit_to

FAMILY: Final[Family] = Family("Rays")
_TRACING: Final = FAMILY.rule(
    "ray-tracing-type", "A ray is described by 32-bit numbers, and its payload is a variable."
)
_QUERY: Final = FAMILY.rule(
    "ray-query-type", "A ray query instruction takes a pointer to a query, and has the types that it describes."
)
_HIT_OBJECT: Final = FAMILY.rule(
    "hit-object-type", "A hit object instruction takes a pointer to one, and has the types that it describes."
)
_REPACKING: Final = FAMILY.rule(
    "invocation-repacking",
    "Under MaximallyReconvergesKHR, no instruction may move invocations to other subgroups.",
    "MaximallyReconvergesKHR-09565",
    help="remove the execution mode from this entry point",
)

_SCENE: Final = "TypeAccelerationStructureKHR"
_RAY: Final = "float32[3], float32, float32[3], float32"
_TRACE: Final = f"{_SCENE}, int32, int32, int32, int32, int32, {_RAY}"
_HIT_TRACE: Final = f"{_SCENE}, int32, uint32, uint32, uint32, uint32, {_RAY}"
_PAYLOAD: Final = "variable:RayPayloadKHR/IncomingRayPayloadKHR"
_HINT: Final = "int32, int32"
_A_QUERY: Final = "pointer TypeRayQueryKHR"
_AN_INTERSECTION: Final = f"{_A_QUERY}, constant int32"
_EXT: Final = "pointer TypeHitObjectEXT"
_NV: Final = "pointer TypeHitObjectNV"

# fmt: off
declare(FAMILY, _TRACING, [
    (f"<- {_TRACE}, {_PAYLOAD}", [op.TraceRayKHR]),
    ("<- uint32, variable:CallableDataKHR/IncomingCallableDataKHR", [op.ExecuteCallableKHR]),
    ("bool <- float32, uint32", [op.ReportIntersectionKHR]),
])
_QUERIES: Final = [
    (f"<- {_A_QUERY}, {_SCENE}, int32, int32, {_RAY}", [op.RayQueryInitializeKHR]),
    (f"<- {_A_QUERY}, float32",
     [op.RayQueryTerminateKHR, op.RayQueryConfirmIntersectionKHR, op.RayQueryGenerateIntersectionKHR]),
    (f"bool <- {_AN_INTERSECTION}",
     [op.RayQueryProceedKHR, op.RayQueryGetIntersectionFrontFaceKHR, op.RayQueryGetIntersectionCandidateAABBOpaqueKHR,
      op.RayQueryIsSphereHitNV, op.RayQueryIsLSSHitNV]),
    (f"int32 <- {_AN_INTERSECTION}",
     [op.RayQueryGetRayFlagsKHR, op.RayQueryGetIntersectionTypeKHR, op.RayQueryGetIntersectionInstanceCustomIndexKHR,
      op.RayQueryGetIntersectionInstanceIdKHR, op.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
      op.RayQueryGetIntersectionGeometryIndexKHR, op.RayQueryGetIntersectionPrimitiveIndexKHR,
      op.RayQueryGetIntersectionClusterIdNV]),
    (f"float32 <- {_AN_INTERSECTION}",
     [op.RayQueryGetRayTMinKHR, op.RayQueryGetIntersectionTKHR, op.RayQueryGetIntersectionSphereRadiusNV,
      op.RayQueryGetIntersectionLSSHitValueNV]),
    (f"float32[2] <- {_AN_INTERSECTION}", [op.RayQueryGetIntersectionBarycentricsKHR]),
    (f"float32[3] <- {_AN_INTERSECTION}",
     [op.RayQueryGetWorldRayDirectionKHR, op.RayQueryGetWorldRayOriginKHR, op.RayQueryGetIntersectionSpherePositionNV,
      op.RayQueryGetIntersectionObjectRayDirectionKHR, op.RayQueryGetIntersectionObjectRayOriginKHR]),
    (f"matrix:4 float32[3] <- {_AN_INTERSECTION}",
     [op.RayQueryGetIntersectionObjectToWorldKHR, op.RayQueryGetIntersectionWorldToObjectKHR]),
    (f"array:3 float32[3] <- {_AN_INTERSECTION}", [op.RayQueryGetIntersectionTriangleVertexPositionsKHR]),
    (f"array:2 float[3] (strictly array float32[3]) <- {_AN_INTERSECTION}", [op.RayQueryGetIntersectionLSSPositionsNV]),
    (f"array:2 float (strictly array float32) <- {_AN_INTERSECTION}", [op.RayQueryGetIntersectionLSSRadiiNV]),
]
_HIT_OBJECTS: Final = [
    (f"<- {_EXT}, {_HIT_TRACE}, {_PAYLOAD}, {_HINT}",
     [op.HitObjectTraceRayEXT, op.HitObjectTraceReorderExecuteEXT]),
    (f"<- {_EXT}, {_HIT_TRACE}, float32, {_PAYLOAD}, {_HINT}",
     [op.HitObjectTraceRayMotionEXT, op.HitObjectTraceMotionReorderExecuteEXT]),
    (f"<- {_EXT}, {_PAYLOAD}, {_HINT}",
     [op.HitObjectRecordEmptyEXT, op.HitObjectExecuteShaderEXT, op.HitObjectReorderExecuteShaderEXT]),
    (f"<- {_EXT}, int32, uint32, {_RAY}, float32", [op.HitObjectRecordMissEXT, op.HitObjectRecordMissMotionEXT]),
    (f"<- {_EXT}, {_A_QUERY}, int32, variable:HitObjectAttributeEXT, uint32", [op.HitObjectRecordFromQueryEXT]),
    (f"<- {_EXT}, variable:HitObjectAttributeEXT", [op.HitObjectGetAttributesEXT]),
    (f"<- {_EXT}, {_HINT}", [op.HitObjectSetShaderBindingTableRecordIndexEXT, op.ReorderThreadWithHitObjectEXT]),
    (f"bool <- {_EXT}", [op.HitObjectIsEmptyEXT, op.HitObjectIsHitEXT, op.HitObjectIsMissEXT]),
    (f"int32 <- {_EXT}",
     [op.HitObjectGetRayFlagsEXT, op.HitObjectGetHitKindEXT, op.HitObjectGetPrimitiveIndexEXT,
      op.HitObjectGetGeometryIndexEXT, op.HitObjectGetInstanceIdEXT, op.HitObjectGetInstanceCustomIndexEXT,
      op.HitObjectGetShaderBindingTableRecordIndexEXT]),
    (f"int32[2] <- {_EXT}", [op.HitObjectGetShaderRecordBufferHandleEXT]),
    (f"float32 <- {_EXT}", [op.HitObjectGetCurrentTimeEXT, op.HitObjectGetRayTMinEXT, op.HitObjectGetRayTMaxEXT]),
    (f"float32[3] <- {_EXT}",
     [op.HitObjectGetObjectRayOriginEXT, op.HitObjectGetObjectRayDirectionEXT, op.HitObjectGetWorldRayOriginEXT,
      op.HitObjectGetWorldRayDirectionEXT]),
    (f"matrix:4 float32[3] <- {_EXT}", [op.HitObjectGetObjectToWorldEXT, op.HitObjectGetWorldToObjectEXT]),
    (f"array:3 float32[3] <- {_EXT}", [op.HitObjectGetIntersectionTriangleVertexPositionsEXT]),
    (f"<- {_NV}, {_HIT_TRACE}, {_PAYLOAD}", [op.HitObjectTraceRayNV]),
    (f"<- {_NV}, {_HIT_TRACE}, float32, {_PAYLOAD}", [op.HitObjectTraceRayMotionNV]),
    (f"<- {_NV}, {_PAYLOAD}", [op.HitObjectRecordEmptyNV, op.HitObjectExecuteShaderNV]),
    (f"<- {_NV}, uint32, {_RAY}, float32", [op.HitObjectRecordMissNV]),
    (f"<- {_NV}, {_SCENE}, int32, int32, int32, uint32, uint32, uint32, {_RAY}, variable:HitObjectAttributeNV",
     [op.HitObjectRecordHitNV]),
    (f"<- {_NV}, {_SCENE}, int32, int32, int32, uint32, uint32, {_RAY}, variable:HitObjectAttributeNV",
     [op.HitObjectRecordHitWithIndexNV]),
    (f"<- {_NV}, variable:HitObjectAttributeNV", [op.HitObjectGetAttributesNV]),
    (f"<- {_NV}, {_HINT}", [op.ReorderThreadWithHitObjectNV]),
    (f"bool <- {_NV}",
     [op.HitObjectIsEmptyNV, op.HitObjectIsHitNV, op.HitObjectIsMissNV, op.HitObjectIsSphereHitNV,
      op.HitObjectIsLSSHitNV]),
    (f"int32 <- {_NV}",
     [op.HitObjectGetHitKindNV, op.HitObjectGetPrimitiveIndexNV, op.HitObjectGetGeometryIndexNV,
      op.HitObjectGetInstanceIdNV, op.HitObjectGetInstanceCustomIndexNV,
      op.HitObjectGetShaderBindingTableRecordIndexNV, op.HitObjectGetClusterIdNV]),
    (f"int32[2] <- {_NV}", [op.HitObjectGetShaderRecordBufferHandleNV]),
    (f"float32 <- {_NV}",
     [op.HitObjectGetCurrentTimeNV, op.HitObjectGetRayTMinNV, op.HitObjectGetRayTMaxNV, op.HitObjectGetSphereRadiusNV]),
    (f"float32[3] <- {_NV}",
     [op.HitObjectGetObjectRayOriginNV, op.HitObjectGetObjectRayDirectionNV, op.HitObjectGetWorldRayOriginNV,
      op.HitObjectGetWorldRayDirectionNV, op.HitObjectGetSpherePositionNV]),
    (f"array:2 float[3] (strictly array float32[3]) <- {_NV}", [op.HitObjectGetLSSPositionsNV]),
    (f"array:2 float (strictly array float32) <- {_NV}", [op.HitObjectGetLSSRadiiNV]),
    (f"matrix:4 float32[3] <- {_NV}", [op.HitObjectGetObjectToWorldNV, op.HitObjectGetWorldToObjectNV]),
]
declare(FAMILY, _QUERY, _QUERIES)
declare(FAMILY, _HIT_OBJECT, _HIT_OBJECTS)
declare(FAMILY, _HIT_OBJECT, [(f"<- {_HINT}", [op.ReorderThreadWithHintEXT, op.ReorderThreadWithHintNV])])
declare(FAMILY, STRICT_OPERAND, [
    (f"<- {_TRACE}, int32", [op.TraceNV]),
    (f"<- {_TRACE}, float32, int32", [op.TraceMotionNV]),
    (f"<- {_TRACE}, float32, {_PAYLOAD}", [op.TraceRayMotionNV]),
    ("<- int32, int32", [op.ExecuteCallableNV]),
    (f"<- {_NV}, int32, {_RAY}, float32", [op.HitObjectRecordMissMotionNV]),
    (f"<- {_NV}, {_TRACE}, float32", [op.HitObjectRecordHitWithIndexMotionNV]),
    (f"<- {_NV}, {_SCENE}, int32, int32, int32, int32, int32, int32, {_RAY}, float32", [op.HitObjectRecordHitMotionNV]),
])
# fmt: on

_ON_QUERIES: Final = [opcode for _, opcodes in _QUERIES for opcode in opcodes]
_ON_HIT_OBJECTS: Final = [opcode for _, opcodes in _HIT_OBJECTS for opcode in opcodes]
# How many operands come before the optional hint and its bits.
_BEFORE_HINT: Final = {
    op.ReorderThreadWithHitObjectNV: 1,
    op.ReorderThreadWithHitObjectEXT: 1,
    op.HitObjectReorderExecuteShaderEXT: 2,
    op.HitObjectTraceReorderExecuteEXT: 12,
    op.HitObjectTraceMotionReorderExecuteEXT: 13,
}
_TRACING_MODELS: Final = [ExecutionModel.RayGenerationKHR, ExecutionModel.ClosestHitKHR, ExecutionModel.MissKHR]
_REPACK: Final = [
    op.TraceRayKHR, op.TraceRayMotionNV, op.ReportIntersectionKHR, op.ExecuteCallableKHR, op.ReorderThreadWithHintNV,
    op.ReorderThreadWithHitObjectNV, op.ReorderThreadWithHintEXT, op.ReorderThreadWithHitObjectEXT,
]  # fmt: skip
_NOT_RECONVERGING: Final = Limit(_REPACKING, excluded_modes=[ExecutionMode.MaximallyReconvergesKHR])


def _restrict_repacking(context: Context, inst: Inst) -> None:
    context.restrict(inst, _NOT_RECONVERGING)


def _check_declared(context: Context, inst: Inst) -> None:
    pointer = inst.args[0]
    if pointer.op not in MAKE_QUERIES:
        rule = _QUERY if pointer.type.pointee.op == op.TypeRayQueryKHR else STRICT_OPERAND
        wrong_operand(context, rule, inst, 0, "be a variable, a parameter or an access chain")


def _check_hint(context: Context, inst: Inst) -> None:
    if len(inst.args) == _BEFORE_HINT[inst.op] + 1:
        context.report(_HIT_OBJECT, inst, "a hint comes with its number of bits", len(inst.args) - 1)


def _check_flags(context: Context, inst: Inst) -> None:
    operand, rule = (1, _TRACING) if inst.op == op.TraceRayKHR else (2, _QUERY)
    flags = inst.args[operand]
    if (
        flags.is_known_scalar
        and flags.value & RayFlags.ForceOpacityMicromap2StateEXT
        and not context.has(Capability.RayTracingOpacityMicromapEXT)
    ):
        demand = "not force two-state micromaps without the capability RayTracingOpacityMicromapEXT"
        wrong_operand(context, rule, inst, operand, demand)


FAMILY.on(_restrict_repacking, *_REPACK)
FAMILY.on(_check_flags, op.TraceRayKHR, op.RayQueryInitializeKHR)
FAMILY.on(_check_declared, *_ON_QUERIES, *_ON_HIT_OBJECTS)
FAMILY.on(_check_hint, *_BEFORE_HINT)
limit_to(FAMILY, _TRACING_MODELS, op.TraceRayKHR, *[opcode for opcode in _ON_HIT_OBJECTS if opcode not in _BEFORE_HINT])
limit_to(
    FAMILY, [ExecutionModel.RayGenerationKHR], op.ReorderThreadWithHintEXT, op.ReorderThreadWithHintNV, *_BEFORE_HINT
)
limit_to(FAMILY, [*_TRACING_MODELS, ExecutionModel.CallableKHR], op.ExecuteCallableKHR)
limit_to(FAMILY, [ExecutionModel.IntersectionKHR], op.ReportIntersectionKHR)
limit_to(FAMILY, [ExecutionModel.AnyHitKHR], op.IgnoreIntersectionKHR, op.TerminateRayKHR)
