"""Declarations of image types, and of the cooperative and tensor types that constants parameterize."""

from __future__ import annotations

from spirula._core.grammar import Capability, Dim, FPEncoding, ImageFormat, Scope, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import is_unknown, spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_6
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.contents import BRAIN_FLOAT, MICROSCALING, SMALL_FLOAT
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.signatures import STRICT_OPERAND

FAMILY: Final[Family] = Family("Image, cooperative and tensor types")
_IMAGE: Final = FAMILY.rule(
    "image-type", "An image type's operands are in range, and suit its Dim and the capabilities."
)
_IMAGE_ENVIRONMENT: Final = FAMILY.rule(
    "image-type-environment",
    "The target environment has this kind of image.",
    "OpTypeImage-04656 OpTypeImage-04657 OpTypeImage-06214 OpTypeImage-09638 OpTypeImage-10694",
    spoils=False,
    help="declare another kind of image, or choose the `--target-env` that the module was compiled for",
)
_FORMAT: Final = FAMILY.rule(
    "image-format-type",
    "In Vulkan, an image's format has its sampled type.",
    "Image-04965",
    spoils=False,
    help="declare a format with the image's component type, or Unknown",
)
_SAMPLED_IMAGE: Final = FAMILY.rule(
    "sampled-image-type", "A sampled image type holds an image type that can be sampled.", "OpTypeSampledImage-06671"
)
_COOPERATIVE: Final = FAMILY.rule(
    "cooperative-type",
    "A cooperative matrix or vector has numbers, and integer constants for its shape.",
    "Scope-12243",
)
_HEAP: Final = FAMILY.rule(
    "descriptor-type",
    "A buffer descriptor has a buffer's storage class, and OpConstantSizeOfEXT measures a descriptor.",
)
_WIDE_TEXELS: Final = FAMILY.rule(
    "image-64-bit",
    "An image of 64-bit integers has the capability Int64ImageEXT.",
    spec_only=True,
    help="add `OpCapability Int64ImageEXT` and its extension",
)
_TENSOR: Final = FAMILY.rule("tensor-type", "A tensor, tensor layout or tensor view has constant operands in range.")

# The operands of OpTypeImage.
_DIM: Final = 1
_DEPTH: Final = 2
_ARRAYED: Final = 3
_MULTISAMPLED: Final = 4
_SAMPLED: Final = 5
_IMAGE_FORMAT: Final = 6
_RANGES: Final = [(_DEPTH, "Depth", 2), (_ARRAYED, "Arrayed", 1), (_MULTISAMPLED, "MS", 1), (_SAMPLED, "Sampled", 2)]
_DESCRIPTOR_TYPES: Final = OpSet(
    op.TypeImage, op.TypeSampler, op.TypeAccelerationStructureKHR, op.TypeBufferEXT, op.TypeTensorARM
)
_MAX_TENSOR_DIMENSIONS: Final = 5
_LAST_CLAMP_MODE: Final = 4


def _check_image(context: Context, image: Inst) -> None:
    args = image.args
    texel, dim, sampled = args[0], args[_DIM].value, args[_SAMPLED].value
    for index, name, most in _RANGES:
        if args[index].value > most:
            context.report(_IMAGE, image, f"{name} is at most {most}", index)
            return
    if texel.op != op.TypeVoid and texel.op != op.TypeInt and texel.op != op.TypeFloat:
        context.report(_IMAGE, image, f"the sampled type {quoted(texel)} is neither a number type nor void", 0)
    elif dim == Dim.SubpassData or dim == Dim.TileImageDataEXT:
        _check_attachment(context, image)
    elif args[_MULTISAMPLED].value and sampled == 2 and not context.has(Capability.StorageImageMultisample):
        context.report(_IMAGE, image, "a multisampled storage image needs StorageImageMultisample", _MULTISAMPLED)
    if texel.op == op.TypeInt and texel.width == 64 and not context.has(Capability.Int64ImageEXT):
        context.report(_WIDE_TEXELS, image, "64-bit texels need the capability Int64ImageEXT", 0)
    if context.is_vulkan and context.is_sound(image):
        _check_vulkan_image(context, image)
    elif context.is_opencl and context.is_sound(image):
        _check_opencl_image(context, image)


def _check_attachment(context: Context, image: Inst) -> None:
    args = image.args
    dim = spell("Dim", args[_DIM].value)
    if args[_SAMPLED].value != 2:
        context.report(_IMAGE, image, f"a {dim} image has Sampled 2", _SAMPLED, vuid="OpTypeImage-06214")
    elif args[_IMAGE_FORMAT].value != ImageFormat.Unknown:
        context.report(_IMAGE, image, f"a {dim} image has the format Unknown", _IMAGE_FORMAT)
    elif args[_DIM].value == Dim.TileImageDataEXT and (
        args[0].op == op.TypeVoid or args[_DEPTH].value or args[_ARRAYED].value
    ):
        context.report(_IMAGE, image, f"a {dim} image has a sampled type, and is neither Depth nor Arrayed")


def _check_vulkan_image(context: Context, image: Inst) -> None:
    args = image.args
    texel, dim = args[0], args[_DIM].value
    if texel.op == op.TypeVoid or not (texel.width == 32 or (texel.width == 64 and texel.op == op.TypeInt)):
        message = f"Vulkan's texels are 32-bit numbers or 64-bit integers, not {quoted(texel)}"
        context.report(_IMAGE_ENVIRONMENT, image, message, 0)
    elif args[_SAMPLED].value == 0:
        context.report(_IMAGE_ENVIRONMENT, image, "in Vulkan, Sampled is 1 or 2", _SAMPLED, vuid="OpTypeImage-04657")
    elif dim == Dim.SubpassData and args[_ARRAYED].value:
        context.report(_IMAGE_ENVIRONMENT, image, "a subpass input isn't arrayed", _ARRAYED, vuid="OpTypeImage-06214")
    elif dim == Dim.Rect:
        context.report(_IMAGE_ENVIRONMENT, image, "Vulkan has no Rect images", _DIM, vuid="OpTypeImage-09638")
    elif not _format_suits(args[_IMAGE_FORMAT].value, texel):
        message = f"the format {spell('ImageFormat', args[_IMAGE_FORMAT].value)} doesn't hold {quoted(texel)} texels"
        context.report(_FORMAT, image, message, _IMAGE_FORMAT)


def _format_suits(image_format: int, texel: Inst) -> bool:
    if image_format == ImageFormat.Unknown or is_unknown("ImageFormat", image_format):
        return True
    # The formats are numbered floats first, then integers, then 64-bit integers.
    if image_format < ImageFormat.Rgba32i:
        return texel.op == op.TypeFloat
    return texel.op == op.TypeInt and texel.width == (32 if image_format < ImageFormat.R64ui else 64)


def _check_opencl_image(context: Context, image: Inst) -> None:
    args = image.args
    if args[0].op != op.TypeVoid:
        context.report(_IMAGE_ENVIRONMENT, image, "in OpenCL, the sampled type is void", 0)
    elif args[_ARRAYED].value and args[_DIM].value > Dim._2D:
        context.report(_IMAGE_ENVIRONMENT, image, "in OpenCL, only 1D and 2D images are arrayed", _ARRAYED)
    elif args[_MULTISAMPLED].value or args[_SAMPLED].value or len(args) == _IMAGE_FORMAT + 1:
        context.report(_IMAGE_ENVIRONMENT, image, "in OpenCL, an image has MS 0, Sampled 0 and an access qualifier")


def _check_sampled_image(context: Context, inst: Inst) -> None:
    image = inst.element
    if image.op != op.TypeImage:
        context.report(_SAMPLED_IMAGE, inst, f"{quoted(image)} is no image type", 0, vuid=NO_VUID)
    elif image.args[_SAMPLED].value == 2:
        context.report(_SAMPLED_IMAGE, inst, f"{quoted(image)} is a storage image or an attachment", 0)
    elif image.args[_DIM].value == Dim.Buffer and context.version >= VERSION_1_6:
        context.report(_SAMPLED_IMAGE, inst, "from SPIR-V 1.6, a Buffer image takes no sampler", 0, vuid=NO_VUID)


def _is_integer_constant(value: Inst) -> bool:
    return value.is_constant and value.type.op == op.TypeInt


def _check_cooperative(context: Context, inst: Inst) -> None:
    component = inst.element
    may_be_boolean = inst.op == op.TypeVectorIdEXT and context.has(Capability.LongVectorEXT)
    if not component.is_scalar or (component.op == op.TypeBool and not may_be_boolean):
        context.report(_COOPERATIVE, inst, f"{quoted(component)} is no number type", 0, vuid=NO_VUID)
        return
    for index in range(1, len(inst.args)):
        if not _is_integer_constant(inst.args[index]):
            context.report(
                _COOPERATIVE, inst, f"{quoted(inst.args[index])} is no integer constant", index, vuid=NO_VUID
            )
            return
    first = inst.args[1]
    if inst.op == op.TypeVectorIdEXT:
        if first.is_known_scalar and first.value == 0:
            context.report(_COOPERATIVE, inst, "a vector has at least one component", 1, vuid=NO_VUID)
        elif first.type.width != 32:
            context.report(_COOPERATIVE, inst, f"{quoted(first)} is no 32-bit integer", 1, vuid=NO_VUID)
    elif _needs_matrix_capability(context, component) and not context.has(_matrix_capability(component)):
        message = f"a matrix of {quoted(component)} needs {spell('Capability', _matrix_capability(component))}"
        context.report(_COOPERATIVE, inst, message, 0, vuid=NO_VUID)
    elif not _may_be_matrix_scope(first):
        context.report(_COOPERATIVE, inst, "a cooperative matrix has Workgroup or Subgroup scope", 1)
    elif any(parameter.type.width != 32 for parameter in inst.args[1:]):
        context.report(STRICT_OPERAND, inst, "a cooperative matrix is described by 32-bit integers")


def _may_be_matrix_scope(scope: Inst) -> bool:
    return not scope.is_known_scalar or scope.value == Scope.Workgroup or scope.value == Scope.Subgroup


def _needs_matrix_capability(context: Context, component: Inst) -> bool:
    """No capability exists for matrices of microscaling types, and spirv-val asks for none."""
    found = context.contents(component)
    return found & (BRAIN_FLOAT | SMALL_FLOAT) != 0 and not found & MICROSCALING


def _matrix_capability(encoded: Inst) -> int:
    is_brain = encoded.args[1].value == FPEncoding.BFloat16KHR
    return Capability.BFloat16CooperativeMatrixKHR if is_brain else Capability.Float8CooperativeMatrixEXT


def _check_buffer(context: Context, inst: Inst) -> None:
    if inst.storage_class != StorageClass.Uniform and inst.storage_class != StorageClass.StorageBuffer:
        context.report(_HEAP, inst, "a buffer descriptor is for Uniform or StorageBuffer memory", 0)


def _check_descriptor_size(context: Context, inst: Inst) -> None:
    descriptor = inst.args[0]
    if inst.type.op != op.TypeInt or inst.type.width < 32:
        context.report(_HEAP, inst, "a descriptor's size is a 32- or 64-bit integer", RESULT_TYPE)
    elif descriptor.op not in _DESCRIPTOR_TYPES:
        context.report(_HEAP, inst, f"{quoted(descriptor)} is no descriptor type", 0)


def _check_count(context: Context, inst: Inst, index: int, least: int, most: int) -> bool:
    value = inst.args[index]
    if not (value.is_constant or value.op == op.Undef) or value.type.op != op.TypeInt or value.type.width != 32:
        context.report(_TENSOR, inst, f"{quoted(value)} is no 32-bit integer constant", index)
    elif value.is_known_scalar and not least <= value.value <= most:
        context.report(_TENSOR, inst, f"{quoted(value)} isn't between {least} and {most}", index)
    return context.is_sound(inst)


def _check_tensor_layout(context: Context, inst: Inst) -> None:
    if _check_count(context, inst, 0, 1, _MAX_TENSOR_DIMENSIONS):
        _check_count(context, inst, 1, 0, _LAST_CLAMP_MODE)


def _check_tensor_view(context: Context, inst: Inst) -> None:
    if not _check_count(context, inst, 0, 1, _MAX_TENSOR_DIMENSIONS):
        return
    dimensions, order = inst.args[0], inst.args[2:]
    if not (inst.args[1].is_constant or inst.args[1].op == op.Undef) or inst.args[1].type.op != op.TypeBool:
        context.report(_TENSOR, inst, f"{quoted(inst.args[1])} is no Boolean constant", 1)
    elif all(_check_count(context, inst, index, 0, len(order) - 1) for index in range(2, len(inst.args))):
        known = [each.value for each in order if each.is_known_scalar]
        if len(set(known)) < len(known) or (dimensions.is_known_scalar and dimensions.value != len(order)):
            context.report(_TENSOR, inst, "the last operands must name each dimension once")


def _check_tensor(context: Context, inst: Inst) -> None:
    args = inst.args
    if not inst.element.is_scalar:
        context.report(_TENSOR, inst, f"{quoted(inst.element)} is no scalar type", 0)
    elif len(args) > 1 and (not _is_integer_constant(args[1]) or (args[1].is_known_scalar and args[1].value == 0)):
        context.report(_TENSOR, inst, "a tensor's rank is a positive integer constant", 1)
    elif len(args) > 2:
        shape = args[2]
        is_list = shape.is_constant and shape.type.op == op.TypeArray and shape.type.element.op == op.TypeInt
        if not is_list or (args[1].is_known_scalar and 0 <= shape.type.part_count != args[1].value):
            context.report(_TENSOR, inst, "a tensor's shape is a constant array with an integer for each dimension", 2)
        elif any(size.is_known_scalar and size.value == 0 for size in shape.args):
            context.report(_TENSOR, inst, "no dimension of a tensor is empty", 2)


FAMILY.on(_check_image, op.TypeImage)
FAMILY.on(_check_sampled_image, op.TypeSampledImage)
FAMILY.on(_check_cooperative, op.TypeCooperativeMatrixKHR, op.TypeCooperativeMatrixNV, op.TypeVectorIdEXT)
FAMILY.on(_check_buffer, op.TypeBufferEXT)
FAMILY.on(_check_descriptor_size, op.ConstantSizeOfEXT)
FAMILY.on(_check_tensor_layout, op.TypeTensorLayoutNV)
FAMILY.on(_check_tensor_view, op.TypeTensorViewNV)
FAMILY.on(_check_tensor, op.TypeTensorARM)
