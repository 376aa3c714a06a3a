"""The image operands: levels of detail, offsets, samples and the memory model's."""

from __future__ import annotations

from typing import Final

from spirula._core.grammar import Capability, Dim, ImageOperands, op
from spirula._core.grammar.specs import spell
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.validate.context import Context
from spirula._core.validate.family import Family
from spirula._core.validate.instructions.image_types import (
    EXPLICIT_LOD,
    FETCHES,
    GATHERS,
    IMPLICIT_LOD,
    READS_AND_WRITES,
    ImageType,
)
from spirula._core.validate.instructions.patterns import Pattern
from spirula._core.validate.instructions.scopes import check_memory_scope
from spirula._core.validate.instructions.shapes import component_of
from spirula._core.validate.rule import NO_VUID

FAMILY: Final[Family] = Family("Image operands")
_USE: Final = FAMILY.rule(
    "image-operand",
    "An image operand suits the instruction, the image and the other operands. A multisampled image has a Sample.",
    "VUID-RuntimeSpirv-Offset-10213",
)
_TYPE: Final = FAMILY.rule("image-operand-type", "An image operand has the type that the image's dimensions call for.")

_OFFSETS: Final = ImageOperands.ConstOffset | ImageOperands.Offset | ImageOperands.ConstOffsets | ImageOperands.Offsets
_LEVELS: Final = ImageOperands.Bias | ImageOperands.Lod | ImageOperands.MinLod
_CHOOSE_LEVEL: Final = ImageOperands.Bias | ImageOperands.Lod | ImageOperands.Grad
_ORDERED: Final = ImageOperands.MakeTexelAvailable | ImageOperands.MakeTexelVisible
_EXTENSIONS: Final = ImageOperands.SignExtend | ImageOperands.ZeroExtend
_WITH_VALUES: Final = _OFFSETS | _LEVELS | _ORDERED | ImageOperands.Grad | ImageOperands.Sample
_patterns: Final[dict[str, Pattern]] = {}
# By the number of axes.
_GRADIENT: Final = ["", "float32", "float32[2]", "float32[3]"]
_OFFSET: Final = ["", "int32", "int32[2]", "int32[3]"]
_CONSTANT_OFFSET: Final = ["", "constant int32", "constant int32[2]", "constant int32[3]"]


def check_image_operands(context: Context, inst: Inst, first: int, image: ImageType, texel: Inst) -> None:
    """`first` indexes the mask, which may be absent. `texel` is the type that is read or written."""
    mask = inst.args[first].value if first < len(inst.args) else 0
    if image.is_multisampled and not mask & ImageOperands.Sample:
        context.report(_USE, inst, "a multisampled image needs the image operand Sample", 0, vuid=NO_VUID)
        return
    position, remaining = first + 1, mask
    while remaining:
        bit = remaining & -remaining
        remaining ^= bit
        fault = _misuse(context, inst, image, texel, mask, bit)
        if fault:
            vuid = "" if "Vulkan" in fault else NO_VUID
            context.report(_USE, inst, f"the image operand {spell('ImageOperands', bit)} {fault}", first, vuid=vuid)
            return
        if bit & _WITH_VALUES:
            for _ in range(2 if bit == ImageOperands.Grad else 1):
                _check_value(context, inst, position, image, bit)
                position += 1


def _misuse(context: Context, inst: Inst, image: ImageType, texel: Inst, mask: int, bit: int) -> str:
    if not _suits_instruction(context, inst.op, mask, bit):
        return f"is not for {opcode_name(inst.op)}{' without Grad' if bit == ImageOperands.MinLod else ''}"
    rivals = mask & (_OFFSETS if bit & _OFFSETS else _CHOOSE_LEVEL if bit & _CHOOSE_LEVEL else 0) & ~bit
    if rivals:
        return f"can't be combined with {spell('ImageOperands', rivals)}"
    if (bit & _LEVELS and not image.can_have_levels) or (bit & _OFFSETS and image.dim == Dim.Cube):
        return f"is not for a {spell('Dim', image.dim)} image"
    if bit & _LEVELS and image.is_multisampled:
        return "is not for a multisampled image"
    if bit == ImageOperands.Sample and not image.is_multisampled:
        return "is only for a multisampled image"
    if bit & _ORDERED and not mask & ImageOperands.NonPrivateTexel:
        return "needs NonPrivateTexel"
    if bit & _EXTENSIONS and component_of(texel).op != op.TypeInt:
        return f"is for integer texels, not {quoted(texel)}"
    if bit == ImageOperands.ZeroExtend and component_of(texel).is_signed:
        return f"is for unsigned texels, not {quoted(texel)}"
    if bit == ImageOperands.Offset and context.is_vulkan and inst.op not in GATHERS:
        target = context.target
        if not target.before_hlsl_legalization and not target.allow_offset_texture_operand:
            return "is only for gathers in Vulkan; use ConstOffset, or pass --allow-offset-texture-operand"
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
    is_gather = opcode == op.ImageGather or opcode == op.ImageSparseGather
    return is_gather and context.has(Capability.ImageGatherBiasLodAMD)


def _check_value(context: Context, inst: Inst, position: int, image: ImageType, bit: int) -> None:
    if bit & _ORDERED:
        check_memory_scope(context, inst, position)
        return
    text = _wanted(inst.op, image, bit)
    pattern = _patterns.get(text)
    if pattern is None:
        pattern = _patterns[text] = Pattern(text)
    value = inst.args[position]
    if not pattern.accepts(inst, value):
        message = f"the image operand {spell('ImageOperands', bit)} must be {pattern.describe(inst)}"
        context.report(_TYPE, inst, f"{message}; {quoted(value)} is a {quoted(value.type)}", position)


def _wanted(opcode: int, image: ImageType, bit: int) -> str:
    if bit == ImageOperands.Sample or (bit == ImageOperands.Lod and (opcode in FETCHES or opcode in READS_AND_WRITES)):
        return "int32"
    if bit & _LEVELS:
        return "float32"
    if bit == ImageOperands.ConstOffsets:
        return "constant array:4 int32[2]"
    if bit == ImageOperands.Offsets:
        return "_"
    if bit == ImageOperands.Grad:
        return _GRADIENT[image.axes]
    return _OFFSET[image.axes] if bit == ImageOperands.Offset else _CONSTANT_OFFSET[image.axes]
