"""The header, and what a module declares about itself: capabilities, extensions, memory model and sources."""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, Capability, MemoryModel, op
from spirula._core.grammar.specs import operand_kind, spell
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_non_semantic, is_older_debug
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import VERSION_1_0, VERSION_1_3, VERSION_1_4, VERSION_1_6
from spirula._core.ir.nodes import WHOLE, Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.wording import kind_of, version_text

FAMILY: Final[Family] = Family("Header and declarations")
_VERSION: Final = FAMILY.rule("module-version", "The target environment takes the module's version of SPIR-V.")
_BOUND: Final = FAMILY.rule(
    "id-bound-limit",
    "The id bound is at most `--max-id-bound`.",
    help="raise `--max-id-bound` if the driver takes more; `spirula opt` also numbers ids without gaps",
)
_GLOBALS: Final = FAMILY.rule(
    "global-variable-limit",
    "A module has at most `--max-global-variables` global variables.",
    help="raise `--max-global-variables` if the driver takes more",
)
_ENVIRONMENT: Final = FAMILY.rule("capability-environment", "The target environment has each declared capability.")
_COMPANION: Final = FAMILY.rule(
    "capability-companion",
    "A capability comes with the declarations that it needs.",
    help="add the declaration, or remove the capability",
)
_EXTENSION: Final = FAMILY.rule(
    "extension-version",
    "An extension is declared in a version of SPIR-V that it applies to.",
    help="compile for a newer target environment, or remove the OpExtension",
)
_NON_SEMANTIC: Final = FAMILY.rule(
    "non-semantic-import",
    "Before SPIR-V 1.6, non-semantic sets need SPV_KHR_non_semantic_info.",
    spoils=False,
    help='add `OpExtension "SPV_KHR_non_semantic_info"`',
)
_SET_VERSION: Final = FAMILY.rule("set-version", "An imported instruction set has a version that exists.", spoils=False)
_FORWARD_FORM: Final = FAMILY.rule(
    "forward-form",
    "OpExtInstWithForwardRefsKHR comes with its extension, and is for non-semantic instructions that refer forward.",
    help="use OpExtInst",
    spoils=False,
)
_MEMORY_MODEL: Final = FAMILY.rule("memory-model", "A module has one memory model, which suits its capabilities.")
_MODEL_ENVIRONMENT: Final = FAMILY.rule(
    "memory-model-environment",
    "The target environment has the addressing and memory models.",
    "None-04635",
    help="choose the `--target-env` that the module was compiled for",
)
_FILE: Final = FAMILY.rule("file-name", "OpLine names its file with an OpString.")
_CONTINUED: Final = FAMILY.rule("source-continued", "OpSourceContinued continues an OpSource.")
_MEMBER_NAME: Final = FAMILY.rule("member-name", "OpMemberName names a member of a struct.", spoils=False)

_EXTENSION_VERSIONS: Final = {
    "SPV_KHR_vulkan_memory_model": VERSION_1_3,
    "SPV_QCOM_cooperative_matrix_conversion": VERSION_1_3,
    "SPV_EXT_mesh_shader": VERSION_1_4,
    "SPV_EXT_shader_invocation_reorder": VERSION_1_4,
    "SPV_KHR_opacity_micromap": VERSION_1_4,
    "SPV_KHR_workgroup_memory_explicit_layout": VERSION_1_4,
    "SPV_NV_cluster_acceleration_structure": VERSION_1_4,
    "SPV_NV_linear_swept_spheres": VERSION_1_4,
    "SPV_NV_shader_invocation_reorder": VERSION_1_4,
    "SPV_QCOM_image_processing": VERSION_1_4,
    "SPV_QCOM_image_processing2": VERSION_1_4,
}
_FORWARD_EXTENSION: Final = "SPV_KHR_relaxed_extended_instruction"
_ANY_LATER: Final = 1 << 30
_SET_VERSIONS: Final = {
    "NonSemantic.Shader.DebugInfo": (100, _ANY_LATER),
    "NonSemantic.Graph.DebugInfo": (1, 1),
    "Arm.ExperimentalMLOperations": (1, 1),
}
# The capabilities that each version of an API adds. Any other needs one of its extensions to be declared.
_VULKAN_CAPABILITIES: Final = {
    10: """Matrix Shader Geometry Tessellation Float16 Float64 Int64 Int64Atomics Int16 Int8 TessellationPointSize
        GeometryPointSize ImageGatherExtended StorageImageMultisample UniformBufferArrayDynamicIndexing
        SampledImageArrayDynamicIndexing StorageBufferArrayDynamicIndexing StorageImageArrayDynamicIndexing ClipDistance
        CullDistance ImageCubeArray SampleRateShading InputAttachment SparseResidency MinLod Sampled1D Image1D
        SampledCubeArray SampledBuffer ImageBuffer ImageMSArray StorageImageExtendedFormats ImageQuery DerivativeControl
        InterpolationFunction TransformFeedback GeometryStreams StorageImageReadWithoutFormat
        StorageImageWriteWithoutFormat MultiViewport Float8EXT BFloat16TypeKHR PushConstantBanksNV""",
    11: """GroupNonUniform GroupNonUniformVote GroupNonUniformArithmetic GroupNonUniformBallot GroupNonUniformShuffle
        GroupNonUniformShuffleRelative GroupNonUniformClustered GroupNonUniformQuad DrawParameters
        StorageBuffer16BitAccess UniformAndStorageBuffer16BitAccess StoragePushConstant16 StorageInputOutput16
        DeviceGroup MultiView VariablePointersStorageBuffer VariablePointers""",
    12: """ShaderLayer ShaderViewportIndex StorageBuffer8BitAccess UniformAndStorageBuffer8BitAccess
        StoragePushConstant8 DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ
        RuntimeDescriptorArray InputAttachmentArrayDynamicIndexing UniformTexelBufferArrayDynamicIndexing
        StorageTexelBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing SampledImageArrayNonUniformIndexing
        StorageBufferArrayNonUniformIndexing StorageImageArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexing
        UniformTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexing VulkanMemoryModel
        VulkanMemoryModelDeviceScope ShaderNonUniform PhysicalStorageBufferAddresses""",
    13: "DemoteToHelperInvocation DotProductInputAll DotProductInput4x8Bit DotProductInput4x8BitPacked DotProduct",
    14: "FloatControls2",
}
_OPENCL_CAPABILITIES: Final = {
    12: "Addresses Linkage Kernel Vector16 Float16Buffer Float16 Float64 Int64 ImageBasic Int16 Int8",
    20: "Pipes Groups DeviceEnqueue GenericPointer",
    22: "SubgroupDispatch PipeStorage",
}
_WITH_OPENCL_IMAGES: Final = [
    Capability.LiteralSampler, Capability.Sampled1D, Capability.Image1D, Capability.SampledBuffer,
    Capability.ImageBuffer,
]  # fmt: skip
_names_by_environment: Final[dict[str, set[str]]] = {}


def check_header(context: Context) -> None:
    module, target = context.module, context.target
    if module.version & 0xFF0000FF or not VERSION_1_0 <= module.version <= VERSION_1_6:
        context.report(_VERSION, None, f"the header's version, {module.version:#010x}, is none that Spirula knows")
    elif module.version > target.spirv_version:
        newest = version_text(target.spirv_version)
        message = f"the module is SPIR-V {version_text(module.version)}, but {target.env} takes at most {newest}"
        context.report(_VERSION, None, message, help="choose a newer `--target-env`")
    if module.bound > target.limit("id-bound"):
        context.report(_BOUND, None, f"the id bound is {module.bound}; the limit is {target.limit('id-bound')}")
    models = [inst for inst in module.memory_model if inst.op == op.MemoryModel]
    if len(models) != 1:
        context.report(_MEMORY_MODEL, None, f"a module has one OpMemoryModel, not {len(models)}")
    if context.has(Capability.BindlessTextureNV) and len(module.memory_model) != len(models) + 1:
        context.report(_COMPANION, None, "BindlessTextureNV needs one OpSamplerImageAddressingModeNV")


def _core_capabilities(context: Context) -> set[str]:
    target = context.target
    names = _names_by_environment.get(target.env)
    if names is None:
        table = _VULKAN_CAPABILITIES if target.is_vulkan else _OPENCL_CAPABILITIES
        names = {name for version, text in table.items() if version <= target.api_version for name in text.split()}
        if target.env.endswith("embedded"):
            names.discard("Int64")
        _names_by_environment[target.env] = names
    return names


def _follows_basic_images(context: Context, inst: Inst) -> bool:
    earlier = [each for each in context.module.capabilities if each.position < inst.position]
    return any(each.capability == Capability.ImageBasic for each in earlier)


def _is_in_environment(context: Context, inst: Inst) -> bool:
    capability = inst.capability
    enumerant = operand_kind("Capability").enumerant(capability)
    if enumerant is None or enumerant.name in _core_capabilities(context):
        return True
    if context.is_opencl and _follows_basic_images(context, inst):
        is_read_write = capability == Capability.ImageReadWrite and context.target.api_version >= 20
        if is_read_write or capability in _WITH_OPENCL_IMAGES:
            return True
    return context.has_any_extension(enumerant.availability.extensions)


def _check_capability(context: Context, inst: Inst) -> None:
    capability = inst.args[0].value
    # spirv-val applies no list of capabilities to vulkan1.1spv1.4.
    has_list = (context.is_vulkan and context.target.env != "vulkan1.1spv1.4") or context.is_opencl
    needs_memory_model = context.has(Capability.Shader) and not context.has(Capability.VulkanMemoryModel)
    if has_list and not _is_in_environment(context, inst):
        message = f"{context.target.env} doesn't have the capability {spell('Capability', capability)}"
        needs = operand_kind("Capability").enumerant(capability)
        extensions = [] if needs is None else needs.availability.extensions
        remedy = f'add `OpExtension "{extensions[0]}"`' if extensions else "remove it, or choose another `--target-env`"
        if context.is_opencl and (capability == Capability.ImageReadWrite or capability in _WITH_OPENCL_IMAGES):
            remedy = "declare ImageBasic before it; ImageReadWrite also needs OpenCL 2.0"
        context.report(_ENVIRONMENT, inst, message, 0, help=remedy).is_fixable = True
    elif capability == Capability.CooperativeMatrixKHR and needs_memory_model:
        context.report(_COMPANION, inst, "in a shader, CooperativeMatrixKHR needs the capability VulkanMemoryModel")


def _check_extension(context: Context, inst: Inst) -> None:
    if context.version < VERSION_1_4 and context.version < _EXTENSION_VERSIONS.get(inst.text, 0):
        needed = version_text(_EXTENSION_VERSIONS[inst.text])
        message = f"{inst.text} needs SPIR-V {needed}; the module is {version_text(context.version)}"
        context.report(
            _EXTENSION, inst, message, 0, fixable=True, help="`spirula legalize` drops it if nothing uses it"
        )


def _check_import(context: Context, inst: Inst) -> None:
    is_enabled = context.version >= VERSION_1_6 or context.has_extension("SPV_KHR_non_semantic_info")
    if not is_enabled and inst.text.startswith("NonSemantic."):
        remedy = 'add `OpExtension "SPV_KHR_non_semantic_info"`'
        context.report(_NON_SEMANTIC, inst, "a non-semantic set needs SPIR-V 1.6 or an extension", 0, help=remedy)
    name = inst.text.rpartition(".")[0]
    if name in _SET_VERSIONS:
        first, last = _SET_VERSIONS[name]
        if not first <= set_version(inst) <= last:
            versions = (
                f"{first}" if first == last else f"{first} or later" if last == _ANY_LATER else f"{first} to {last}"
            )
            context.report(_SET_VERSION, inst, f"the name must end in a version of {name}: {versions}", 0)


def set_version(imported: Inst) -> int:
    """The number that ends the name of an imported set, or -1."""
    digits = imported.text.rpartition(".")[2]
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 10 else -1


def _check_forward_forms(context: Context) -> None:
    for inst in context.module.forward_forms:
        if not context.is_sound(inst):
            continue
        if inst.op != op.ExtInstWithForwardRefsKHR and not context.has_extension(_FORWARD_EXTENSION):
            message = f"OpExtInstWithForwardRefsKHR needs the extension {_FORWARD_EXTENSION}"
            context.report(_FORWARD_FORM, inst, message, help=f'add `OpExtension "{_FORWARD_EXTENSION}"`')
            return
        if not is_non_semantic(inst) or is_older_debug(inst):
            context.report(_FORWARD_FORM, inst, f"{opcode_name(inst.op)} isn't from a non-semantic set")
        elif not any(arg.position >= inst.position for arg in inst.args):
            context.report(_FORWARD_FORM, inst, f"no operand of {quoted(inst)} is defined later")


def _check_memory_model(context: Context, inst: Inst) -> None:
    addressing, memory = inst.args[0].value, inst.args[1].value
    is_physical = addressing == AddressingModel.Physical32 or addressing == AddressingModel.Physical64
    if memory != MemoryModel.Vulkan and context.has(Capability.VulkanMemoryModel):
        message = "the capability VulkanMemoryModel is only for the Vulkan memory model"
        context.report(
            _MEMORY_MODEL, inst, message, 1, fixable=True, help="`spirula legalize` drops it if nothing uses it"
        )
    elif (context.is_vulkan and is_physical) or (context.is_opencl and not is_physical):
        message = f"{context.target.env} doesn't have {spell('AddressingModel', addressing)} addressing"
        context.report(_MODEL_ENVIRONMENT, inst, message, 0)
    elif context.is_opencl and memory != MemoryModel.OpenCL:
        context.report(_MODEL_ENVIRONMENT, inst, f"{context.target.env} needs the OpenCL memory model", 1)


def _check_handle_width(context: Context, inst: Inst) -> None:
    if inst.args[0].value != 32 and inst.args[0].value != 64:
        context.report(_COMPANION, inst, "bindless handles are 32 or 64 bits wide", 0)
    elif inst.position < context.module.memory_model[0].position:
        context.report(_COMPANION, inst, "the width of handles comes after OpMemoryModel", help="swap the two")


def _check_continued_source(context: Context, inst: Inst) -> None:
    sources = context.module.sources
    # Positions map to indices, unless the section is out of order, which the reader has reported.
    index = inst.position - sources[0].position
    if index >= len(sources) or sources[index] is not inst:
        return
    if index == 0 or (sources[index - 1].op != op.Source and sources[index - 1].op != op.SourceContinued):
        context.report(_CONTINUED, inst, "OpSourceContinued must follow OpSource or OpSourceContinued")


def _check_line(context: Context, line: Inst) -> None:
    if line.args[0].op != op.String:
        context.report(_FILE, line, f"{quoted(line.args[0])} is {kind_of(line.args[0])}, not an OpString", 0)


def _check_member_names(context: Context) -> None:
    for inst in context.with_member_names:
        count = len(inst.members) if inst.op == op.TypeStruct else 0
        for name in inst.names:
            if name.member != WHOLE and name.member >= count and context.is_sound(inst):
                context.report(_MEMBER_NAME, inst, f"{quoted(inst)} has no member {name.member} to name `{name.text}`")


def _check_variable_count(context: Context) -> None:
    limit = context.target.limit("global-variables")
    if len(context.variables) > limit:
        context.report(
            _GLOBALS, None, f"the module has {len(context.variables)} global variables; the limit is {limit}"
        )


FAMILY.on(_check_capability, op.Capability)
FAMILY.on(_check_extension, op.Extension)
FAMILY.on(_check_import, op.ExtInstImport)
FAMILY.on(_check_memory_model, op.MemoryModel)
FAMILY.on(_check_handle_width, op.SamplerImageAddressingModeNV)
FAMILY.on(_check_continued_source, op.SourceContinued)
FAMILY.on(_check_line, op.Line)
FAMILY.after(_check_forward_forms)
FAMILY.after(_check_member_names)
FAMILY.after(_check_variable_count)
