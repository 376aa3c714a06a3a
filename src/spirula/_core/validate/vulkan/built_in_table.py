"""Vulkan's built-in variables: the type of each, and the stages that read and write it."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, op
from spirula._core.grammar import ExecutionModel as Model
from spirula._core.hints import Final, final
from spirula._core.validate.engine.models import (
    ALL,
    FRAGMENT,
    GEOMETRY,
    HIT,
    MESH,
    RASTER_PIPELINE,
    RAY_TRACING,
    TASK_OR_MESH,
    TESSELLATION,
    VERTEX,
    WITH_OBJECT,
    WITH_RAY,
    WITH_WORKGROUPS,
)

NO_ARRAY: Final = 0
ANY_LENGTH: Final = -1


@final
class BuiltInType:
    """A 32-bit or Boolean scalar; or a vector of it, a matrix of those, or an array of either."""

    def __init__(self, scalar: int, lanes: int = 1, length: int = NO_ARRAY, columns: int = 0) -> None:
        self.scalar = scalar
        self.lanes = lanes
        self.length = length
        self.columns = columns


@final
class Description:
    """The VUIDs for the stage, the storage class and the type are numbered from `first`, unless `type_vuid` says."""

    def __init__(
        self, first: int, shape: BuiltInType, inputs: list[int], outputs: list[int] | None = None, type_vuid: int = 0
    ) -> None:
        self.shape = shape
        self.inputs = inputs
        self.outputs = outputs or []
        self.model_vuid = first
        self.storage_vuid = first if inputs is ALL else first + 1
        self.type_vuid = type_vuid or self.storage_vuid + 1


_BOOL: Final = BuiltInType(op.TypeBool)
_INT: Final = BuiltInType(op.TypeInt)
_INT2: Final = BuiltInType(op.TypeInt, 2)
_INT3: Final = BuiltInType(op.TypeInt, 3)
_INT4: Final = BuiltInType(op.TypeInt, 4)
_INTS: Final = BuiltInType(op.TypeInt, 1, ANY_LENGTH)
_FLOAT: Final = BuiltInType(op.TypeFloat)
_FLOAT2: Final = BuiltInType(op.TypeFloat, 2)
_FLOAT3: Final = BuiltInType(op.TypeFloat, 3)
_FLOAT4: Final = BuiltInType(op.TypeFloat, 4)
_FLOATS: Final = BuiltInType(op.TypeFloat, 1, ANY_LENGTH)
_TRANSFORM: Final = BuiltInType(op.TypeFloat, 3, columns=4)

_NONE: Final[list[int]] = []
_CONTROL: Final = [Model.TessellationControl]
_EVALUATION: Final = [Model.TessellationEvaluation]
_MESH_EXT: Final = [Model.MeshEXT]
_MESH_NV: Final = [Model.MeshNV]
_READ_VERTICES: Final = TESSELLATION + GEOMETRY
_WRITE_VERTICES: Final = VERTEX + _READ_VERTICES + MESH
_BEFORE_RASTER: Final = VERTEX + _EVALUATION + GEOMETRY + MESH
_TILED: Final = [Model.Fragment, Model.GLCompute]

NO_DESCRIPTION: Final = Description(0, _INT, _NONE)  # stands in for a built-in that neither table has
DESCRIPTIONS: Final = {
    BuiltIn.Position: Description(4318, _FLOAT4, _READ_VERTICES, _WRITE_VERTICES, 4321),
    BuiltIn.PointSize: Description(4314, _FLOAT, _READ_VERTICES, _WRITE_VERTICES, 4317),
    BuiltIn.ClipDistance: Description(4187, _FLOATS, _READ_VERTICES + FRAGMENT, _WRITE_VERTICES, 4191),
    BuiltIn.CullDistance: Description(4196, _FLOATS, _READ_VERTICES + FRAGMENT, _WRITE_VERTICES, 4200),
    BuiltIn.PrimitiveId: Description(4330, _INT, _READ_VERTICES + FRAGMENT + WITH_OBJECT, GEOMETRY + MESH, 4337),
    BuiltIn.Layer: Description(4272, _INT, FRAGMENT, _BEFORE_RASTER, 4276),
    BuiltIn.ViewportIndex: Description(4404, _INT, FRAGMENT, _BEFORE_RASTER, 4408),
    BuiltIn.PrimitiveShadingRateKHR: Description(4484, _INT, _NONE, VERTEX + GEOMETRY + MESH),
    BuiltIn.VertexIndex: Description(4398, _INT, VERTEX),
    BuiltIn.InstanceIndex: Description(4263, _INT, VERTEX),
    BuiltIn.BaseVertex: Description(4184, _INT, VERTEX),
    BuiltIn.BaseInstance: Description(4181, _INT, VERTEX),
    BuiltIn.DrawIndex: Description(4207, _INT, VERTEX + TASK_OR_MESH),
    BuiltIn.ViewIndex: Description(4401, _INT, RASTER_PIPELINE + TASK_OR_MESH + RAY_TRACING),
    BuiltIn.DeviceIndex: Description(4205, _INT, ALL),
    BuiltIn.InvocationId: Description(4257, _INT, _CONTROL + GEOMETRY),
    BuiltIn.PatchVertices: Description(4308, _INT, TESSELLATION),
    BuiltIn.TessCoord: Description(4387, _FLOAT3, _EVALUATION),
    BuiltIn.TessLevelOuter: Description(4390, BuiltInType(op.TypeFloat, 1, 4), _EVALUATION, _CONTROL, 4393),
    BuiltIn.TessLevelInner: Description(4394, BuiltInType(op.TypeFloat, 1, 2), _EVALUATION, _CONTROL, 4397),
    BuiltIn.FragCoord: Description(4210, _FLOAT4, FRAGMENT),
    BuiltIn.FragDepth: Description(4213, _FLOAT, _NONE, FRAGMENT),
    BuiltIn.FragStencilRefEXT: Description(4223, _INT, _NONE, FRAGMENT),
    BuiltIn.FragSizeEXT: Description(4220, _INT2, FRAGMENT),
    BuiltIn.FragInvocationCountEXT: Description(4217, _INT, FRAGMENT),
    BuiltIn.FrontFacing: Description(4229, _BOOL, FRAGMENT),
    BuiltIn.FullyCoveredEXT: Description(4232, _BOOL, FRAGMENT),
    BuiltIn.HelperInvocation: Description(4239, _BOOL, FRAGMENT),
    BuiltIn.PointCoord: Description(4311, _FLOAT2, FRAGMENT),
    BuiltIn.SampleId: Description(4354, _INT, FRAGMENT),
    BuiltIn.SampleMask: Description(4357, _INTS, FRAGMENT, FRAGMENT),
    BuiltIn.SamplePosition: Description(4360, _FLOAT2, FRAGMENT),
    BuiltIn.ShadingRateKHR: Description(4490, _INT, FRAGMENT),
    BuiltIn.BaryCoordKHR: Description(4154, _FLOAT3, FRAGMENT),
    BuiltIn.BaryCoordNoPerspKHR: Description(4160, _FLOAT3, FRAGMENT),
    BuiltIn.GlobalInvocationId: Description(4236, _INT3, WITH_WORKGROUPS),
    BuiltIn.LocalInvocationId: Description(4281, _INT3, WITH_WORKGROUPS),
    BuiltIn.LocalInvocationIndex: Description(4284, _INT, WITH_WORKGROUPS),
    BuiltIn.NumWorkgroups: Description(4296, _INT3, WITH_WORKGROUPS),
    BuiltIn.WorkgroupId: Description(4422, _INT3, WITH_WORKGROUPS),
    BuiltIn.WorkgroupSize: Description(4425, _INT3, WITH_WORKGROUPS),
    BuiltIn.NumSubgroups: Description(4293, _INT, WITH_WORKGROUPS),
    BuiltIn.SubgroupId: Description(4367, _INT, WITH_WORKGROUPS),
    BuiltIn.SubgroupSize: Description(4382, _INT, ALL),
    BuiltIn.SubgroupLocalInvocationId: Description(4380, _INT, ALL),
    BuiltIn.SubgroupEqMask: Description(4370, _INT4, ALL),
    BuiltIn.SubgroupGeMask: Description(4372, _INT4, ALL),
    BuiltIn.SubgroupGtMask: Description(4374, _INT4, ALL),
    BuiltIn.SubgroupLeMask: Description(4376, _INT4, ALL),
    BuiltIn.SubgroupLtMask: Description(4378, _INT4, ALL),
    BuiltIn.CullPrimitiveEXT: Description(7034, _BOOL, _NONE, _MESH_EXT),
    BuiltIn.PrimitivePointIndicesEXT: Description(7041, _INTS, _NONE, _MESH_EXT, 7044),
    BuiltIn.PrimitiveLineIndicesEXT: Description(7047, BuiltInType(op.TypeInt, 2, ANY_LENGTH), _NONE, _MESH_EXT, 7050),
    BuiltIn.PrimitiveTriangleIndicesEXT: Description(
        7053, BuiltInType(op.TypeInt, 3, ANY_LENGTH), _NONE, _MESH_EXT, 7056
    ),
    BuiltIn.LaunchIdKHR: Description(4266, _INT3, RAY_TRACING),
    BuiltIn.LaunchSizeKHR: Description(4269, _INT3, RAY_TRACING),
    BuiltIn.WorldRayOriginKHR: Description(4431, _FLOAT3, WITH_RAY),
    BuiltIn.WorldRayDirectionKHR: Description(4428, _FLOAT3, WITH_RAY),
    BuiltIn.RayTminKHR: Description(4351, _FLOAT, WITH_RAY),
    BuiltIn.RayTmaxKHR: Description(4348, _FLOAT, WITH_RAY),
    BuiltIn.IncomingRayFlagsKHR: Description(4248, _INT, WITH_RAY),
    BuiltIn.CullMaskKHR: Description(6735, _INT, WITH_RAY),
    BuiltIn.ObjectRayOriginKHR: Description(4302, _FLOAT3, WITH_OBJECT),
    BuiltIn.ObjectRayDirectionKHR: Description(4299, _FLOAT3, WITH_OBJECT),
    BuiltIn.ObjectToWorldKHR: Description(4305, _TRANSFORM, WITH_OBJECT),
    BuiltIn.WorldToObjectKHR: Description(4434, _TRANSFORM, WITH_OBJECT),
    BuiltIn.InstanceId: Description(4254, _INT, WITH_OBJECT),
    BuiltIn.InstanceCustomIndexKHR: Description(4251, _INT, WITH_OBJECT),
    BuiltIn.RayGeometryIndexKHR: Description(4345, _INT, WITH_OBJECT),
    BuiltIn.HitKindKHR: Description(4242, _INT, HIT),
    BuiltIn.HitTNV: Description(4245, _FLOAT, HIT),
    BuiltIn.HitTriangleVertexPositionsKHR: Description(8747, BuiltInType(op.TypeFloat, 3, 3), HIT),
    BuiltIn.SMCountNV: Description(4363, _INT, ALL),
    BuiltIn.SMIDNV: Description(4365, _INT, ALL),
    BuiltIn.WarpsPerSMNV: Description(4418, _INT, ALL),
    BuiltIn.WarpIDNV: Description(4420, _INT, ALL),
    BuiltIn.CoreCountARM: Description(7595, _INT, ALL),
    BuiltIn.CoreMaxIDARM: Description(7597, _INT, ALL),
    BuiltIn.CoreIDARM: Description(7599, _INT, ALL),
    BuiltIn.WarpMaxIDARM: Description(7601, _INT, ALL),
    BuiltIn.WarpIDARM: Description(7603, _INT, ALL),
    BuiltIn.TileOffsetQCOM: Description(10626, _INT2, _TILED),
    BuiltIn.TileDimensionQCOM: Description(10629, _INT3, _TILED),
    BuiltIn.TileApronSizeQCOM: Description(10632, _INT2, _TILED),
}
# spirv-val passes over these.
VENDOR_DESCRIPTIONS: Final = {
    BuiltIn.BaryCoordNoPerspAMD: Description(4157, _FLOAT2, FRAGMENT),
    BuiltIn.BaryCoordNoPerspSampleAMD: Description(4166, _FLOAT2, FRAGMENT),
    BuiltIn.BaryCoordPullModelAMD: Description(4169, _FLOAT3, FRAGMENT),
    BuiltIn.BaryCoordSmoothAMD: Description(4172, _FLOAT2, FRAGMENT),
    BuiltIn.BaryCoordSmoothCentroidAMD: Description(4175, _FLOAT2, FRAGMENT),
    BuiltIn.BaryCoordSmoothSampleAMD: Description(4178, _FLOAT2, FRAGMENT),
    BuiltIn.CurrentRayTimeNV: Description(4942, _FLOAT, WITH_RAY),
    BuiltIn.HitIsSphereNV: Description(10513, _BOOL, HIT),
    BuiltIn.HitIsLSSNV: Description(10516, _BOOL, HIT),
    BuiltIn.HitSpherePositionNV: Description(10519, _FLOAT3, HIT),
    BuiltIn.HitSphereRadiusNV: Description(10522, _FLOAT, HIT),
    BuiltIn.HitLSSPositionsNV: Description(10525, BuiltInType(op.TypeFloat, 3, 2), HIT),
    BuiltIn.HitLSSRadiiNV: Description(10528, BuiltInType(op.TypeFloat, 1, 2), HIT),
    BuiltIn.ClusterIDNV: Description(10531, _INT, HIT),
    BuiltIn.MeshViewCountNV: Description(4287, _INT, [Model.TaskNV, Model.MeshNV]),
    BuiltIn.MeshViewIndicesNV: Description(4290, _INTS, [Model.TaskNV, Model.MeshNV]),
    BuiltIn.PrimitiveCountNV: Description(4327, _INT, _NONE, _MESH_NV),
    BuiltIn.PrimitiveIndicesNV: Description(4338, _INTS, _NONE, _MESH_NV),
    BuiltIn.TaskCountNV: Description(4384, _INT, _NONE, [Model.TaskNV]),
    BuiltIn.ViewportMaskNV: Description(4409, _INTS, _NONE, VERTEX + _EVALUATION + GEOMETRY + _MESH_NV),
}
