"""The variables through which a shader reads the tile that is being drawn."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Capability, Decoration, Dim, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import without_arrays
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.shapes import part_type
from spirula._core.validate.instructions.signatures import STRICT_OPERAND
from spirula._core.validate.module.overlooked import OVERLOOKED

FAMILY: Final[Family] = Family("Tile images and attachments")
_TILE_IMAGE: Final = FAMILY.rule(
    "tile-image",
    "TileImageEXT holds only tile images, which in Vulkan each have a Location of their own.",
    "TileImageEXT-08723 None-08724",
)
_QUERY: Final = FAMILY.rule("tile-attachment-query", "A tile attachment isn't queried.", "TileAttachmentQCOM-10697")
_BUILT_IN: Final = FAMILY.rule("tile-built-in", "In Vulkan, a tile's offset, size and apron are unsigned.")

_DIM: Final = 1  # the operand of OpTypeImage
_BUILT_INS: Final = [BuiltIn.TileOffsetQCOM, BuiltIn.TileDimensionQCOM, BuiltIn.TileApronSizeQCOM]


def _check_tile_images(context: Context) -> None:
    if not context.has(Capability.TileImageColorReadAccessEXT):
        return
    for variable in context.variables:
        if variable.storage_class == StorageClass.TileImageEXT and context.is_sound(variable):
            _check_tile_image(context, variable)
    if context.is_vulkan:
        for entry in context.entries:
            _check_locations(context, entry)


def _check_tile_image(context: Context, variable: Inst) -> None:
    image = without_arrays(variable.data_type)
    if image.op != op.TypeImage or image.args[_DIM].value != Dim.TileImageDataEXT:
        message = f"{quoted(variable)} is in TileImageEXT, so it must hold images whose Dim is TileImageDataEXT"
        context.report(_TILE_IMAGE if variable.op == op.Variable else OVERLOOKED, variable, message, vuid="None-08724")
    elif context.is_vulkan and not variable.has_decoration(Decoration.Location):
        help = "give it the location of the color attachment that it reads"
        context.report(_TILE_IMAGE, variable, f"the tile image {quoted(variable)} has no Location", help=help)


def _check_locations(context: Context, entry: Entry) -> None:
    owners: dict[int, Inst] = {}
    for variable in entry.interface:
        if variable.storage_class == StorageClass.TileImageEXT and context.is_sound(variable):
            location = variable.decoration_value(Decoration.Location)
            first = owners.setdefault(location, variable)
            if first is not variable:
                message = f"the tile images {quoted(first)} and {quoted(variable)} are both at location {location}"
                context.report(_TILE_IMAGE, variable, message).context = [first]


def _check_query(context: Context, query: Inst) -> None:
    image = query.args[0]
    if image.op == op.Load and image.pointer.op == op.Variable:
        variable = image.pointer
        if variable.storage_class == StorageClass.TileAttachmentQCOM:
            rule = STRICT_OPERAND if query.op == op.ImageQueryLod else _QUERY
            context.report(rule, query, f"{opcode_name(query.op)} can't take the tile attachment {quoted(variable)}", 0)


def _check_built_in(context: Context, owner: Inst) -> None:
    for annotation in owner.annotations:
        if annotation.kind == Decoration.BuiltIn and annotation.value in _BUILT_INS and context.is_vulkan:
            held = part_type(owner, max(annotation.member, 0)) if owner.is_type else owner.data_type
            if held.scalar.is_signed:
                message = f"{spell('BuiltIn', annotation.value)} must be unsigned, not a {quoted(held)}"
                context.report(_BUILT_IN, owner, message, annotation=annotation)


FAMILY.on(_check_built_in, op.Variable, op.TypeStruct)
FAMILY.on(_check_query, *range(op.ImageQueryFormat, op.ImageQuerySamples + 1))
FAMILY.after(_check_tile_images)
