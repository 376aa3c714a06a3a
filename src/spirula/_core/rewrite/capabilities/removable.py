"""The capabilities and extensions whose need can be decided from use. All others stay, as do those of a newer grammar.

Left out on purpose are those that mean something just by being declared (Shader, Kernel, Addresses, VulkanMemoryModel,
BindlessTextureNV, TileShadingQCOM, Shader64BitIndexingEXT), and those of OpenCL, OpenGL and single vendors that loosen
the rules of other instructions.
"""

from __future__ import annotations

from spirula._core.grammar import Capability as C
from spirula._core.hints import Final

# fmt: off
# DXC declares these in every module, and leaves it to its optimizer to drop them.
SPECULATIVE: Final[list[int]] = [
    C.MinLod, C.StorageImageReadWithoutFormat, C.StorageImageWriteWithoutFormat, C.InterpolationFunction,
    C.FragmentShaderSampleInterlockEXT, C.FragmentShaderPixelInterlockEXT, C.FragmentShaderShadingRateInterlockEXT,
    C.ComputeDerivativeGroupQuadsKHR, C.ComputeDerivativeGroupLinearKHR, C.RayQueryKHR, C.RayTracingKHR,
    C.VulkanMemoryModelDeviceScope, C.GroupNonUniformPartitionedEXT, C.QuadControlKHR, C.DescriptorHeapEXT,
]

STORAGE_8: Final[list[int]] = [
    C.StorageBuffer8BitAccess, C.UniformAndStorageBuffer8BitAccess, C.StoragePushConstant8,
    C.WorkgroupMemoryExplicitLayout8BitAccessKHR,
]
STORAGE_16: Final[list[int]] = [
    C.StorageBuffer16BitAccess, C.UniformAndStorageBuffer16BitAccess, C.StoragePushConstant16, C.StorageInputOutput16,
    C.WorkgroupMemoryExplicitLayout16BitAccessKHR,
]
VARIABLE_POINTERS: Final[list[int]] = [C.VariablePointers, C.VariablePointersStorageBuffer]
# For each kind of descriptor, the capability for divergent indices and that for run-time ones.
INDEXING: Final[dict[int, int]] = {
    C.UniformBufferArrayNonUniformIndexing: C.UniformBufferArrayDynamicIndexing,
    C.SampledImageArrayNonUniformIndexing: C.SampledImageArrayDynamicIndexing,
    C.StorageBufferArrayNonUniformIndexing: C.StorageBufferArrayDynamicIndexing,
    C.StorageImageArrayNonUniformIndexing: C.StorageImageArrayDynamicIndexing,
    C.InputAttachmentArrayNonUniformIndexing: C.InputAttachmentArrayDynamicIndexing,
    C.UniformTexelBufferArrayNonUniformIndexing: C.UniformTexelBufferArrayDynamicIndexing,
    C.StorageTexelBufferArrayNonUniformIndexing: C.StorageTexelBufferArrayDynamicIndexing,
}
# Ray flags are run-time values, and what a ray may hit is up to the pipeline, so any use of rays may need these.
WITH_RAYS: Final[list[int]] = [
    C.RayTraversalPrimitiveCullingKHR, C.RayTracingOpacityMicromapEXT, C.RayTracingMotionBlurNV,
    C.RayTracingSpheresGeometryNV, C.RayTracingLinearSweptSpheresGeometryNV, C.RayTracingDisplacementMicromapNV,
    C.RayTracingClusterAccelerationStructureNV,
]
# These add types and operations to cooperative matrices.
WITH_MATRICES: Final[list[int]] = [
    C.BFloat16CooperativeMatrixKHR, C.Float8CooperativeMatrixEXT, C.CooperativeMatrixConversionsNV,
    C.CooperativeMatrixConversionsEXT,
]
DOT_PRODUCT_INPUTS: Final[list[int]] = [C.DotProductInputAll, C.DotProductInput4x8Bit, C.DotProductInput4x8BitPacked]

# Where the grammar offers a choice, these give way to any other that stays. That is safe because each is also
# required outright wherever no other would do. The rest stay if they are among the choices.
REPLACEABLE: Final[list[int]] = [
    *SPECULATIVE, *STORAGE_8, *STORAGE_16, *VARIABLE_POINTERS,
    C.Geometry, C.Tessellation, C.MeshShadingEXT, C.MeshShadingNV, C.RayTracingNV, C.DisplacementMicromapNV,
    C.ShaderLayer, C.ShaderViewportIndex, C.ShaderViewportIndexLayerEXT,
    C.GroupNonUniformArithmetic, C.GroupNonUniformBallot, C.GroupNonUniformClustered,
    C.AtomicFloat16AddEXT, C.AtomicFloat32AddEXT, C.AtomicFloat64AddEXT, C.AtomicFloat16VectorNV,
    C.AtomicFloat16MinMaxEXT, C.AtomicFloat32MinMaxEXT, C.AtomicFloat64MinMaxEXT,
]
# `declarations.py` and `instructions.py` add to what the grammar says of these.
_WITH_RULES: Final[list[int]] = [
    *INDEXING, *INDEXING.values(), *WITH_RAYS, *WITH_MATRICES, *DOT_PRODUCT_INPUTS,
    C.Int8, C.Int16, C.Int64, C.Float16, C.Float64, C.Vector16, C.Int64Atomics, C.BFloat16DotProductKHR,
    C.Sampled1D, C.Image1D, C.SampledRect, C.ImageRect, C.SampledBuffer, C.ImageBuffer, C.SampledCubeArray,
    C.ImageCubeArray, C.StorageImageMultisample, C.ImageMSArray, C.Int64ImageEXT, C.ImageGatherExtended,
    C.GeometryPointSize, C.TessellationPointSize, C.TransformFeedback, C.Linkage, C.PhysicalStorageBufferAddresses,
    C.RuntimeDescriptorArray, C.WorkgroupMemoryExplicitLayoutKHR, C.ShaderNonUniform,
    C.GroupNonUniform, C.SubgroupBallotKHR, C.SubgroupVoteKHR,
]
# An opcode or an enumerant that lists one of these is the only reason to have it.
_SHOWN_BY_GRAMMAR: Final[list[int]] = [
    C.Matrix, C.Groups, C.Pipes, C.PipeStorage, C.DeviceEnqueue, C.NamedBarrier, C.GenericPointer,
    C.ClipDistance, C.CullDistance, C.SampleRateShading, C.InputAttachment, C.SparseResidency, C.ImageQuery,
    C.StorageImageExtendedFormats, C.DerivativeControl, C.GeometryStreams, C.MultiViewport, C.UniformDecoration,
    C.GroupNonUniformVote, C.GroupNonUniformShuffle, C.GroupNonUniformShuffleRelative, C.GroupNonUniformQuad,
    C.GroupNonUniformRotateKHR, C.GroupUniformArithmeticKHR, C.DrawParameters, C.DeviceGroup, C.MultiView,
    C.DenormPreserve, C.DenormFlushToZero, C.SignedZeroInfNanPreserve, C.RoundingModeRTE, C.RoundingModeRTZ,
    C.FloatControls2, C.FMAKHR, C.DotProduct, C.BitInstructions, C.BFloat16TypeKHR, C.Float8EXT,
    C.FragmentShadingRateKHR, C.FragmentBarycentricKHR, C.FragmentDensityEXT, C.FragmentFullyCoveredEXT,
    C.SampleMaskPostDepthCoverage, C.StencilExportEXT, C.DemoteToHelperInvocation, C.ShaderClockKHR,
    C.TileImageColorReadAccessEXT, C.TileImageDepthReadAccessEXT, C.TileImageStencilReadAccessEXT,
    C.RayTracingPositionFetchKHR, C.RayQueryPositionFetchKHR, C.RayCullMaskKHR,
    C.ShaderInvocationReorderEXT, C.ShaderInvocationReorderNV,
    C.UntypedPointersKHR, C.RawAccessChainsNV, C.ExpectAssumeKHR, C.ReplicatedCompositesEXT, C.ArithmeticFenceEXT,
    C.AbortKHR, C.ConstantDataKHR, C.PoisonFreezeKHR,
    C.CooperativeMatrixKHR, C.CooperativeMatrixNV, C.CooperativeMatrixReductionsEXT, C.TensorAddressingNV,
    C.CooperativeMatrixPerElementOperationsEXT, C.CooperativeMatrixTensorAddressingNV,
    C.CooperativeMatrixBlockLoadsNV, C.CooperativeVectorNV, C.CooperativeVectorTrainingNV,
    C.SampleMaskOverrideCoverageNV, C.GeometryShaderPassthroughNV, C.ShaderViewportMaskNV, C.ShaderStereoViewNV,
    C.PerViewAttributesNV, C.ImageFootprintNV, C.ShaderSMBuiltinsNV, C.CoreBuiltinsARM, C.FragmentMaskAMD,
    C.TextureSampleWeightedQCOM, C.TextureBoxFilterQCOM, C.TextureBlockMatchQCOM, C.TextureBlockMatch2QCOM,
]
CAPABILITIES: Final[dict[int, None]] = dict.fromkeys(REPLACEABLE + _WITH_RULES + _SHOWN_BY_GRAMMAR)

# The extensions of the capabilities above can go too. These have none, and add only opcodes, enumerants or a set.
PLAIN_EXTENSIONS: Final[list[str]] = [
    "SPV_KHR_terminate_invocation", "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_maximal_reconvergence", "SPV_KHR_subgroup_uniform_control_flow", "SPV_GOOGLE_decorate_string",
    "SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_user_type", "SPV_AMD_gcn_shader", "SPV_AMD_shader_trinary_minmax",
    "SPV_AMD_shader_explicit_vertex_parameter", "SPV_AMD_shader_early_and_late_fragment_tests",
]
# fmt: on
