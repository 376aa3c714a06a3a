"""The image operands: levels of detail, offsets, samples and the memory model's."""

from __future__ import annotations

from spirula._core.grammar import Capability, Dim, ImageFormat, ImageOperands, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.images import (
    EXPLICIT_LOD,
    FETCHES,
    GATHERS,
    IMPLICIT_LOD,
    READS_AND_WRITES,
    SAMPLED,
    ImageType,
)
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.patterns import pattern_of
from spirula._core.validate.instructions.pointers import is_restricted
from spirula._core.validate.instructions.scopes import check_memory_scope
from spirula._core.validate.instructions.shapes import component_of
from spirula._core.validate.instructions.signatures import STRICT_OPERAND

FAMILY: Final[Family] = Family("Image operands")
_USE: Final = FAMILY.rule(
    "image-operand",
    "An image operand suits the instruction, the image and the other operands. A multisampled image has a Sample.",
)
_VARYING_OFFSET: Final = FAMILY.rule(
    "image-offset",
    "In Vulkan, only gathers take an offset that is no constant, unless the device has maintenance8.",
    "VUID-RuntimeSpirv-Offset-10213",
    fixable=True,
)
_STORAGE_OFFSET: Final = FAMILY.rule(
    "storage-image-offset", "In Vulkan, only an image for sampling is given an offset.", "Offset-04865", spec_only=True
)
_EXTENSION: Final = FAMILY.rule(
    "texel-extension",
    "SignExtend and ZeroExtend suit the texel's type. In Vulkan they, or else that type, suit the image's format.",
    "Image-04965",
)
_TYPE: Final = FAMILY.rule("image-operand-type", "An image operand has the type that the image's dimensions call for.")

_CHECKED_OFFSETS: Final = ImageOperands.ConstOffset | ImageOperands.Offset | ImageOperands.ConstOffsets
_OFFSETS: Final = _CHECKED_OFFSETS | ImageOperands.Offsets
_LEVELS: Final = ImageOperands.Bias | ImageOperands.Lod | ImageOperands.MinLod
_COLOR_GATHERS: Final = (op.ImageGather, op.ImageSparseGather)
_CHOOSE_LEVEL: Final = ImageOperands.Bias | ImageOperands.Lod | ImageOperands.Grad
_ORDERED: Final = ImageOperands.MakeTexelAvailable | ImageOperands.MakeTexelVisible
_EXTENSIONS: Final = ImageOperands.SignExtend | ImageOperands.ZeroExtend
_WITH_VALUES: Final = _OFFSETS | _LEVELS | _ORDERED | ImageOperands.Grad | ImageOperands.Sample
# By the number of axes.
_GRADIENT: Final = ["", "float32", "float32[2]", "float32[3]"]
_OFFSET: Final = ["", "int32", "int32[2]", "int32[3]"]
_CONSTANT_OFFSET: Final = ["", "constant int32", "constant int32[2]", "constant int32[3]"]


def check_image_operands(context: Context, inst: Inst, first: int, image: ImageType, texel: Inst) -> None:
    """`first` indexes the mask, which may be absent. `texel` is the type that is read or written."""
    mask = inst.args[first].value if first < len(inst.args) else 0
    if image.is_multisampled and not mask & ImageOperands.Sample:
        context.report(_USE, inst, "a multisampled image needs the image operand Sample", 0)
        return
    if ImageFormat.Rgba32i <= image.format <= ImageFormat.R64i and context.is_vulkan and not mask & _EXTENSIONS:
        _check_signedness(context, inst, image)
    position, remaining = first + 1, mask
    while remaining:
        bit = remaining & -remaining
        remaining ^= bit
        fault = _misuse(context, inst, image, mask, bit)
        if fault:
            context.report(_USE, inst, f"the image operand {spell('ImageOperands', bit)} {fault}", first)
            return
        if bit & _CHECKED_OFFSETS and context.is_vulkan and image.sampled != SAMPLED:
            message = f"Vulkan has no {spell('ImageOperands', bit)} for a storage image"
            context.report(_STORAGE_OFFSET, inst, message, position, help="add it to the coordinate")
        if bit == ImageOperands.Offset and context.is_vulkan and inst.op not in GATHERS:
            _check_varying_offset(context, inst, position)
        elif bit & _EXTENSIONS:
            _check_extension(context, inst, first, image, texel, bit)
        if bit & _WITH_VALUES:
            for _ in range(2 if bit == ImageOperands.Grad else 1):
                _check_value(context, inst, position, image, bit)
                position += 1


def _misuse(context: Context, inst: Inst, image: ImageType, mask: int, bit: int) -> str:
    if not _suits_instruction(context, inst.op, mask, bit):
        if inst.op in _COLOR_GATHERS and (bit == ImageOperands.Bias or bit == ImageOperands.Lod):
            return f"on {opcode_name(inst.op)} needs the capability ImageGatherBiasLodAMD"
        return f"is not for {opcode_name(inst.op)}{' without Grad' if bit == ImageOperands.MinLod else ''}"
    rivals = mask & (_OFFSETS if bit & _OFFSETS else _CHOOSE_LEVEL if bit & _CHOOSE_LEVEL else 0) & ~bit
    if rivals:
        return f"can't be combined with {spell('ImageOperands', rivals)}"
    if (bit & _LEVELS and not image.can_have_levels) or (bit & _CHECKED_OFFSETS and image.dim == Dim.Cube):
        return f"is not for a {spell('Dim', image.dim)} image"
    if bit & _LEVELS and image.is_multisampled:
        return "is not for a multisampled image"
    if bit == ImageOperands.Sample and not image.is_multisampled:
        return "is only for a multisampled image"
    if bit & _ORDERED and not mask & ImageOperands.NonPrivateTexel:
        return "needs NonPrivateTexel"
    if bit == ImageOperands.ConstOffset and context.is_opencl:
        return "is not in OpenCL"
    return ""


def _suits_instruction(context: Context, opcode: int, mask: int, bit: int) -> bool:
    if bit == ImageOperands.Bias:
        return opcode in IMPLICIT_LOD or _is_levelled_gather(context, opcode)
    if bit == ImageOperands.Lod:
        if opcode in READS_AND_WRITES:
            return context.has(Capability.ImageReadWriteLodAMD) or context.has(Capability.ImageMipmap)
        return opcode in EXPLICIT_LOD or opcode in FETCHES or _is_levelled_gather(context, opcode)
    if bit == ImageOperands.Grad:
        return opcode in EXPLICIT_LOD
    if bit == ImageOperands.ConstOffsets:
        return opcode in GATHERS
    if bit == ImageOperands.Sample:
        return opcode in FETCHES or opcode in READS_AND_WRITES
    if bit == ImageOperands.MinLod:
        return opcode in IMPLICIT_LOD or mask & ImageOperands.Grad != 0
    if bit == ImageOperands.MakeTexelAvailable:
        return opcode == op.ImageWrite
    return bit != ImageOperands.MakeTexelVisible or opcode == op.ImageRead or opcode == op.ImageSparseRead


def _is_levelled_gather(context: Context, opcode: int) -> bool:
    return opcode in _COLOR_GATHERS and context.has(Capability.ImageGatherBiasLodAMD)


def _check_varying_offset(context: Context, inst: Inst, position: int) -> None:
    if not context.target.before_hlsl_legalization and not context.target.allow_offset_texture_operand:
        message = "Vulkan has Offset only for gathers; use ConstOffset, or pass --allow-offset-texture-operand"
        context.report(_VARYING_OFFSET, inst, message, position)


def _check_signedness(context: Context, inst: Inst, image: ImageType) -> None:
    is_signed = image.format < ImageFormat.Rgba32ui or image.format == ImageFormat.R64i
    if image.texel.op == op.TypeInt and image.texel.is_signed != is_signed:
        message = f"the format {spell('ImageFormat', image.format)} doesn't hold {quoted(image.texel)} texels"
        remedy = f"change the format or the sampled type, or add {'SignExtend' if is_signed else 'ZeroExtend'}"
        context.report(_EXTENSION, inst, message, 0, help=remedy)


def _check_extension(context: Context, inst: Inst, operand: int, image: ImageType, texel: Inst, bit: int) -> None:
    component, name, image_format = component_of(texel), spell("ImageOperands", bit), spell("ImageFormat", image.format)
    is_zero = bit == ImageOperands.ZeroExtend
    if context.is_vulkan and image_format.endswith("i") and image_format.endswith("ui") != is_zero:
        context.report(_EXTENSION, inst, f"{name} contradicts the image's format, {image_format}", operand)
    elif component.op != op.TypeInt or (is_zero and component.is_signed):
        message = f"{name} is for {'unsigned' if is_zero else 'integer'} texels, not {quoted(texel)}"
        context.report(_EXTENSION if texel is inst.type else STRICT_OPERAND, inst, message, operand, vuid=NO_VUID)


def _check_value(context: Context, inst: Inst, position: int, image: ImageType, bit: int) -> None:
    if bit & _ORDERED:
        check_memory_scope(context, inst, position)
        return
    pattern = pattern_of(_wanted(inst.op, image, bit))
    value = inst.args[position]
    if bit == ImageOperands.Offsets and not is_restricted(context, value.type):
        if inst.op not in GATHERS or image.dim == Dim.Cube or not pattern.accepts(inst, value):
            message = (
                f"the image operand Offsets is {pattern.describe(inst)}, for a gather from an image that is no Cube"
            )
            context.report(STRICT_OPERAND, inst, message, position)
    elif not pattern.accepts(inst, value):
        message = f"the image operand {spell('ImageOperands', bit)} must be {pattern.describe(inst)}"
        is_late = bit & (ImageOperands.ConstOffset | ImageOperands.ConstOffsets) != 0 and not value.is_constant
        is_late = is_late and without_arrays(value.type).scalar.op == op.TypeInt
        context.report(_TYPE, inst, f"{message}; {quoted(value)} is a {quoted(value.type)}", position, fixable=is_late)


def _wanted(opcode: int, image: ImageType, bit: int) -> str:
    if bit == ImageOperands.Sample or (bit == ImageOperands.Lod and (opcode in FETCHES or opcode in READS_AND_WRITES)):
        return "int32"
    if bit & _LEVELS:
        return "float32"
    if bit == ImageOperands.ConstOffsets:
        return "constant array:4 int32[2]"
    if bit == ImageOperands.Offsets:
        return "array:4 int32[2]"
    if bit == ImageOperands.Grad:
        return _GRADIENT[image.axes]
    return _OFFSET[image.axes] if bit == ImageOperands.Offset else _CONSTANT_OFFSET[image.axes]
