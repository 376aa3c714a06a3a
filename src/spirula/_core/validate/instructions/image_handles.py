"""Combining, splitting and querying images, and pointers to texels."""

from __future__ import annotations

from spirula._core.grammar import Capability, Dim, ImageFormat, op
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.images import SAMPLED, ImageType, takes_combination
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.arithmetic import NEEDS_DERIVATIVES
from spirula._core.validate.instructions.faults import expect_type, wrong_operand, wrong_type
from spirula._core.validate.instructions.images import COORDINATE, OPERAND, TEXEL, wrong_image
from spirula._core.validate.instructions.shapes import is_vector, lanes_of, width_of
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Sampled images, queries and texel pointers")
_COMBINATION: Final = FAMILY.rule(
    "sampled-image", "A sampled image is made of a sampler and an image that can be sampled, and gives that image back."
)
_SAMPLED_USE: Final = FAMILY.rule(
    "sampled-image-use",
    "The result of OpSampledImage is used in its own block, by instructions that sample.",
    fixable=True,
)
_QUERY: Final = FAMILY.rule("image-query", "A size has a component for each axis, and one for the layers.")

_ATOMIC_FORMATS: Final = [ImageFormat.R32i, ImageFormat.R32ui, ImageFormat.R32f, ImageFormat.R64i, ImageFormat.R64ui]
_HALF_FORMATS: Final = {2: ImageFormat.Rg16f, 4: ImageFormat.Rgba16f}
_DEPTH: Final = 2  # the operand of OpTypeImage

# fmt: off
declare(FAMILY, _COMBINATION, [
    ("TypeSampledImage <- TypeImage, TypeSampler", [op.SampledImage]),
    ("TypeImage <- TypeSampledImage", [op.Image]),
])
declare(FAMILY, OPERAND, [
    ("int <- TypeImage", [op.ImageQueryFormat, op.ImageQueryOrder, op.ImageQueryLevels, op.ImageQuerySamples]),
    ("int scalar/vector <- TypeImage, int32", [op.ImageQuerySize, op.ImageQuerySizeLod]),
    ("float[2] <- TypeSampledImage, float32 scalar/vector", [op.ImageQueryLod]),
    ("pointer:Image <- pointer TypeImage, int32 scalar/vector, int", [op.ImageTexelPointer]),
    ("pointer:Image <- _, TypeUntypedPointerKHR, int32 scalar/vector, int", [op.UntypedImageTexelPointerEXT]),
])
# fmt: on


def _check_combination(context: Context, inst: Inst) -> None:
    wanted, image = inst.type.element, ImageType(inst.args[0].type)
    if image.inst is not wanted and not _alike_but_for_depth(image.inst, wanted):
        expect_type(context, _COMBINATION, inst, 0, wanted)


def _alike_but_for_depth(first: Inst, second: Inst) -> bool:
    ours, theirs = [arg.value for arg in first.args], [arg.value for arg in second.args]
    return (
        first.element is second.element and ours[:_DEPTH] + ours[_DEPTH + 1 :] == theirs[:_DEPTH] + theirs[_DEPTH + 1 :]
    )


def _check_extraction(context: Context, inst: Inst) -> None:
    expect_type(context, _COMBINATION, inst, RESULT_TYPE, inst.args[0].type.element)


def _check_sampled_uses(context: Context) -> None:
    for user, sampled in context.sampled_uses:
        if user.block is not None and sampled.block is not None and user.parent.function is sampled.parent.function:
            _check_sampled_use(context, user, sampled)


def _check_sampled_use(context: Context, user: Inst, sampled: Inst) -> None:
    if not context.is_sound(user) or not context.is_sound(sampled):
        return
    if user.block is not sampled.block:
        message = f"{quoted(sampled)} is made in another block; repeat the OpSampledImage in this one"
    elif takes_combination(user, context.capabilities):
        return
    else:
        message = f"{opcode_name(user.op)} can't take the result of OpSampledImage"
    context.report(_SAMPLED_USE, user, message, user.args.index(sampled))


def _check_query(context: Context, query: Inst) -> None:
    image, code = ImageType(query.args[0].type), query.op
    if code == op.ImageQueryFormat or code == op.ImageQueryOrder:
        if image.dim == Dim.TileImageDataEXT:
            wrong_image(context, query, "not be TileImageDataEXT")
    elif code == op.ImageQuerySamples:
        if image.dim != Dim._2D or not image.is_multisampled:
            wrong_image(context, query, "be 2D and multisampled")
    elif code == op.ImageQuerySize:
        if image.is_attachment or (image.can_have_levels and image.sampled == SAMPLED and not image.is_multisampled):
            wrong_image(context, query, "be Buffer, Rect, multisampled or for storage; others need OpImageQuerySizeLod")
    elif not image.can_have_levels or (image.is_multisampled and code == op.ImageQuerySizeLod):
        wrong_image(context, query, "be 1D, 2D, 3D or Cube, and not multisampled")
    elif context.is_vulkan and image.sampled != SAMPLED:
        wrong_image(context, query, "be for sampling (Sampled 1)", "OpImageQuerySizeLod-04659")
    elif image.is_multisampled:
        wrong_operand(context, STRICT_OPERAND, query, 0, "not be multisampled")


def _check_size(context: Context, query: Inst) -> None:
    image = ImageType(query.args[0].type)
    needed = (2 if image.dim == Dim.Cube else image.axes) + image.layers
    if lanes_of(query.type) != needed:
        wrong_type(context, _QUERY, query, RESULT_TYPE, f"{needed} components long")


def _check_lod_query(context: Context, query: Inst) -> None:
    needed, coordinate = ImageType(query.args[0].type).axes, query.args[1].type
    if 0 < lanes_of(coordinate) < needed:
        wrong_type(context, COORDINATE, query, 1, f"at least {needed} components long", vuid=NO_VUID)
    context.restrict(query, NEEDS_DERIVATIVES)


def _check_texel_pointer(context: Context, inst: Inst) -> None:
    is_typed = inst.op == op.ImageTexelPointer
    declared = inst.args[0].type.pointee if is_typed else inst.args[0]
    if declared.op != op.TypeImage:
        wrong_operand(context, OPERAND, inst, 0, "be an OpTypeImage", vuid=NO_VUID)
        return
    image, texel, sample = ImageType(declared), inst.type.pointee, inst.args[-1]
    needed = 3 if image.dim == Dim.Cube else image.axes + image.layers
    lanes = lanes_of(inst.args[-2].type)
    is_half_vector = is_vector(texel) and _is_half_vector(context, texel, image)
    if texel is not NOTHING and texel is not image.texel and not is_half_vector:
        wrong_type(context, TEXEL, inst, RESULT_TYPE, f"a pointer to {quoted(image.texel)}", vuid=NO_VUID)
    elif image.is_attachment or (image.layers and image.dim not in (Dim._1D, Dim._2D, Dim.Cube)):
        wrong_image(context, inst, "be no attachment, and 1D, 2D or Cube if it is arrayed")
    elif lanes < needed or (is_typed and lanes != needed):
        wrong_type(context, COORDINATE, inst, len(inst.args) - 2, f"{needed} components long", vuid=NO_VUID)
    elif not image.is_multisampled and not (sample.is_known_scalar and sample.value == 0):
        demand = "be the constant 0, since the image is not multisampled"
        wrong_operand(context, OPERAND, inst, len(inst.args) - 1, demand, vuid=NO_VUID)
    elif context.is_vulkan and image.format not in _ATOMIC_FORMATS and not is_half_vector:
        vuid = "OpImageTexelPointer-04658" if is_typed else "OpUntypedImageTexelPointerEXT-11416"
        wrong_image(context, inst, "have the format R32i, R32ui, R32f, R64i or R64ui", vuid)
    elif lanes != needed:
        wrong_type(context, STRICT_OPERAND, inst, len(inst.args) - 2, f"{needed} components long")
    elif not is_typed and texel is not NOTHING:
        wrong_type(context, STRICT_OPERAND, inst, RESULT_TYPE, "an untyped pointer")


def _is_half_vector(context: Context, texel: Inst, image: ImageType) -> bool:
    is_half = texel.element.op == op.TypeFloat and width_of(texel) == 16 and image.texel.op == op.TypeFloat
    return is_half and image.format == _HALF_FORMATS.get(texel.lanes) and context.has(Capability.AtomicFloat16VectorNV)


FAMILY.on(_check_combination, op.SampledImage)
FAMILY.on(_check_extraction, op.Image)
FAMILY.on(_check_query, *range(op.ImageQueryFormat, op.ImageQuerySamples + 1))
FAMILY.on(_check_size, op.ImageQuerySize, op.ImageQuerySizeLod)
FAMILY.on(_check_lod_query, op.ImageQueryLod)
FAMILY.on(_check_texel_pointer, op.ImageTexelPointer, op.UntypedImageTexelPointerEXT)
FAMILY.after(_check_sampled_uses)
