"""Sampling, fetching, reading and writing texels."""

from __future__ import annotations

from spirula._core.grammar import Capability, Dim, ExecutionModel, ImageFormat, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.images import (
    COMPARING,
    EXPLICIT_LOD,
    FETCHES,
    GATHERS,
    IMPLICIT_LOD,
    PROJECTIVE,
    READS_AND_WRITES,
    SAMPLED,
    SPARSE,
    STORAGE,
    ImageType,
)
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Limit, Rule
from spirula._core.validate.instructions.arithmetic import NEEDS_DERIVATIVES
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.image_operands import check_image_operands
from spirula._core.validate.instructions.shapes import is_number, lanes_of, scalar_of
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Images")
OPERAND: Final[Rule] = FAMILY.rule(
    "image-argument",
    "An image instruction takes an image or sampled image, and numbers of the right kinds.",
    "OpImageGather-04664",
)
KIND: Final[Rule] = FAMILY.rule(
    "image-kind",
    "The image has the dimensions, samples, use and format that the instruction works on, with their capabilities.",
    "OpImage-04777 OpImageQuerySizeLod-04659 OpImageTexelPointer-04658 OpUntypedImageTexelPointerEXT-11416",
    help="change the image's declaration, or use the instruction that suits it",
)
COORDINATE: Final[Rule] = FAMILY.rule(
    "image-coordinate",
    "A coordinate has a component for each axis, layer and projection. It is zero for an input attachment.",
    "SubpassData-04660",
)
TEXEL: Final[Rule] = FAMILY.rule(
    "texel-type",
    "A texel has the image's sampled type: four of them, or one for a depth comparison. A sparse one follows its code.",
    "Result-04780",
)
_STAGE: Final = FAMILY.rule(
    "attachment-stage",
    "Only fragment shaders read input attachments and tile images.",
    help="keep it out of the functions that this entry point calls",
)

_READS_ATTACHMENT: Final = Limit(_STAGE, [ExecutionModel.Fragment], what="reading an attachment")
_STORAGE_CAPABILITIES: Final = {
    Dim._1D: Capability.Image1D,
    Dim.Rect: Capability.ImageRect,
    Dim.Buffer: Capability.ImageBuffer,
}
_SAMPLES: Final = [*IMPLICIT_LOD.opcodes, *EXPLICIT_LOD.opcodes]
_MAY_TAKE_INTEGERS: Final = [op.ImageSampleExplicitLod, op.ImageSparseSampleExplicitLod]
_TILE_READS: Final = [op.ColorAttachmentReadEXT, op.DepthAttachmentReadEXT, op.StencilAttachmentReadEXT]

# fmt: off
declare(FAMILY, OPERAND, [
    ("_ <- TypeSampledImage, number32 scalar/vector", _MAY_TAKE_INTEGERS),
    ("_ <- TypeSampledImage, float32 scalar/vector",
     [opcode for opcode in _SAMPLES if opcode not in COMPARING and opcode not in _MAY_TAKE_INTEGERS]),
    ("_ <- TypeSampledImage, float32 scalar/vector, float32", COMPARING.opcodes),
    ("_ <- TypeSampledImage, float32 scalar/vector, int32, int32",
     [op.ImageGather, op.ImageSparseGather, op.ImageGatherQCOM]),
    ("_ <- TypeImage, int32 scalar/vector", FETCHES.opcodes),
    ("_ <- TypeImage, number32 scalar/vector", [op.ImageRead, op.ImageSparseRead]),
    ("<- TypeImage, number32 scalar/vector, number scalar/vector", [op.ImageWrite]),
    ("bool <- int", [op.ImageSparseTexelsResident]),
    ("number scalar/vector <- TypeImage, int32", [op.ColorAttachmentReadEXT]),
    ("float32 <- int32", [op.DepthAttachmentReadEXT]),
    ("int32 <- int32", [op.StencilAttachmentReadEXT]),
])
# fmt: on


def wrong_image(context: Context, inst: Inst, demand: str, vuid: str = NO_VUID) -> None:
    context.report(KIND, inst, f"the image of {opcode_name(inst.op)} must {demand}", 0, vuid=vuid)


def _texel_type(context: Context, inst: Inst) -> Inst:
    """What is read or written, or NOTHING after a report."""
    if inst.op == op.ImageWrite:
        return inst.args[2].type
    if inst.op not in SPARSE:
        return inst.type
    if inst.type.op == op.TypeStruct and len(inst.type.members) == 2 and inst.type.members[0].op == op.TypeInt:
        return inst.type.members[1]
    wrong_type(context, TEXEL, inst, RESULT_TYPE, "a struct of an integer residency code and a texel", vuid=NO_VUID)
    return NOTHING


def _check_texel(context: Context, inst: Inst, image: ImageType, texel: Inst) -> bool:
    is_depth = inst.op in COMPARING and inst.op not in GATHERS
    is_read = inst.op == op.ImageRead or inst.op == op.ImageSparseRead
    if is_depth:
        lanes = 1
    elif is_read and context.is_opencl:
        lanes = 1 if image.inst.args[2].value else 4
    elif inst.op == op.ImageWrite or (is_read and not context.is_vulkan):
        lanes = lanes_of(texel)
    else:
        lanes = 4
    component = scalar_of(texel)
    is_any_type = image.texel.op == op.TypeVoid and inst.op not in COMPARING
    if is_read and context.is_opencl and lanes == 1 and component.op != op.TypeFloat:
        wrong_type(context, TEXEL, inst, RESULT_TYPE, "a float, since the image holds depths")
        return False
    if is_number(component) and lanes_of(texel) == lanes and (component is image.texel or is_any_type):
        return True
    wanted = "numbers" if is_any_type else quoted(image.texel)
    message = f"the texel of {opcode_name(inst.op)} must be {lanes} of {wanted}, not {quoted(texel)}"
    vuid = "" if is_read and lanes_of(texel) != lanes else NO_VUID
    context.report(TEXEL, inst, message, 2 if inst.op == op.ImageWrite else RESULT_TYPE, vuid=vuid)
    return False


def _check_access(context: Context, inst: Inst) -> None:
    image, texel = ImageType(inst.args[0].type), _texel_type(context, inst)
    if texel is NOTHING or not _check_texel(context, inst, image, texel):
        return
    if inst.op in READS_AND_WRITES:
        _check_storage(context, inst, image)
    elif inst.op in FETCHES:
        _check_fetch(context, inst, image)
    else:
        _check_sample(context, inst, image)
    needed = image.axes + image.layers + (1 if inst.op in PROJECTIVE else 0)
    if image.dim == Dim.Cube and inst.op in READS_AND_WRITES:
        needed = 3  # the third counts faces and layers together
    if context.is_sound(inst):
        if 0 < lanes_of(inst.args[1].type) < needed:
            wrong_type(context, COORDINATE, inst, 1, f"at least {needed} components long", vuid=NO_VUID)
        else:
            has_third = inst.op in COMPARING or inst.op in GATHERS or inst.op == op.ImageWrite
            mask = 4 if inst.op == op.ImageGatherQCOM else 3 if has_third else 2
            check_image_operands(context, inst, mask, image, texel)


def _check_sample(context: Context, inst: Inst, image: ImageType) -> None:
    if image.is_multisampled:
        wrong_image(context, inst, "not be multisampled")
    elif inst.op in PROJECTIVE and (image.layers or image.dim == Dim.Cube or image.dim > Dim.Rect):
        wrong_image(context, inst, "be 1D, 2D, 3D or Rect, and not arrayed")
    elif inst.op in GATHERS and image.dim != Dim._2D and image.dim != Dim.Cube and image.dim != Dim.Rect:
        wrong_image(context, inst, "be 2D, Cube or Rect")
    elif inst.op in COMPARING:
        if context.is_vulkan and image.dim == Dim._3D:
            wrong_image(context, inst, "not be 3D in Vulkan", "OpImage-04777")
    elif inst.op in GATHERS:
        if context.is_vulkan and not inst.args[2].is_constant:
            wrong_operand(context, OPERAND, inst, 2, "be a constant in Vulkan")
    elif scalar_of(inst.args[1].type).op == op.TypeInt and not context.has(Capability.Kernel):
        wrong_type(context, STRICT_OPERAND, inst, 1, "of floats, except in kernels")
    if inst.op in IMPLICIT_LOD:
        context.restrict(inst, NEEDS_DERIVATIVES)


def _check_fetch(context: Context, fetch: Inst, image: ImageType) -> None:
    if image.dim == Dim.Cube or image.sampled != SAMPLED:
        wrong_image(context, fetch, "be for sampling (Sampled 1), and no Cube")


def _check_storage(context: Context, inst: Inst, image: ImageType) -> None:
    is_write = inst.op == op.ImageWrite
    if image.sampled == SAMPLED:
        wrong_image(context, inst, "be a storage image (Sampled 0 or 2)")
    elif image.is_attachment:
        if inst.op != op.ImageRead or image.dim != Dim.SubpassData:
            wrong_image(context, inst, f"not be {spell('Dim', image.dim)}")
        context.restrict(inst, _READS_ATTACHMENT)
    elif image.sampled == STORAGE:
        if image.dim in _STORAGE_CAPABILITIES:
            _require(context, inst, _STORAGE_CAPABILITIES[image.dim])
        if image.layers and image.dim == Dim.Cube:
            _require(context, inst, Capability.ImageCubeArray)
        if image.layers and image.is_multisampled:
            _require(context, inst, Capability.ImageMSArray)
    if image.dim == Dim.SubpassData and not _is_zero(inst.args[1]):
        demand = "be the constant (0, 0) for an input attachment"
        wrong_operand(context, COORDINATE, inst, 1, demand, vuid="SubpassData-04660")
    if context.is_vulkan and image.format == ImageFormat.Unknown and not image.is_attachment:
        _require(
            context,
            inst,
            Capability.StorageImageWriteWithoutFormat if is_write else Capability.StorageImageReadWithoutFormat,
        )
    if is_write and context.is_opencl and len(inst.args) > 3 and not context.has(Capability.ImageMipmap):
        context.report(OPERAND, inst, "in OpenCL, OpImageWrite has no image operands", 3, vuid=NO_VUID)


def _is_zero(coordinate: Inst) -> bool:
    if coordinate.op == op.ConstantComposite:
        return all(part.is_known_scalar and part.value == 0 for part in coordinate.args)
    return coordinate.op == op.ConstantNull


def _require(context: Context, inst: Inst, capability: int) -> None:
    if not context.has(capability):
        message = f"{opcode_name(inst.op)} on this image needs the capability {spell('Capability', capability)}"
        context.report(KIND, inst, message, 0, vuid=NO_VUID)


def _check_tile_read(context: Context, read: Inst) -> None:
    context.restrict(read, _READS_ATTACHMENT)
    if read.op == op.ColorAttachmentReadEXT:
        image = ImageType(read.args[0].type)
        if image.dim != Dim.TileImageDataEXT:
            wrong_image(context, read, "be TileImageDataEXT")
        elif scalar_of(read.type) is not image.texel:
            wrong_type(context, TEXEL, read, RESULT_TYPE, f"a scalar or vector of {quoted(image.texel)}", vuid=NO_VUID)


FAMILY.on(_check_access, *_SAMPLES, *GATHERS.opcodes, *FETCHES.opcodes, *READS_AND_WRITES.opcodes)
FAMILY.on(_check_tile_read, *_TILE_READS)
