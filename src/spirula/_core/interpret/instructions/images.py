"""Image instructions that take no sampler: reads, writes, fetches and size queries."""

from __future__ import annotations

from spirula._core.grammar import Dim, ImageOperands, op
from spirula._core.grammar.specs import set_bits
from spirula._core.hints import Final, TypeAlias
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, Fault
from spirula._core.interpret.instructions import outside
from spirula._core.interpret.memory import Handle, Pointer
from spirula._core.interpret.noise import mix, mix_text
from spirula._core.interpret.state import Invocation
from spirula._core.interpret.texels import (
    CHANNELS,
    FACES,
    Image,
    coordinate_count,
    require_texel_type,
    same_coordinates,
)
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import from_float, to_float
from spirula._core.semantics.values import UNDEF, Value, filled, first_undefined, lanes_of, mask, signed

Operands: TypeAlias = dict[int, tuple[Inst, Value]]

READS: Final = [op.ImageRead, op.ImageFetch, op.ImageSparseFetch, op.ImageSparseRead]
QUERIES: Final = [op.ImageQuerySize, op.ImageQuerySizeLod, op.ImageQueryLevels, op.ImageQuerySamples]
SECOND_GRADIENT: Final[int] = ImageOperands.Grad + 1
_WITH_A_VALUE: Final = (
    ImageOperands.Bias | ImageOperands.Lod | ImageOperands.Grad | ImageOperands.ConstOffset | ImageOperands.Offset
    | ImageOperands.ConstOffsets | ImageOperands.Sample | ImageOperands.MinLod | ImageOperands.MakeTexelAvailable
    | ImageOperands.MakeTexelVisible | ImageOperands.Offsets
)  # fmt: skip
_PLAIN_ROLES: Final = {
    ImageOperands.ConstOffset: ImageOperands.Offset,
    ImageOperands.ConstOffsets: ImageOperands.Offsets,
}
_RESIDENT: Final = 0


def optional_operands(inst: Inst, values: list[Value]) -> Operands:
    """Each one's type and value by its bit. Constant offsets count as plain ones."""
    found: Operands = {}
    masks = [index for index, arg in enumerate(inst.args) if arg.is_literal]
    if masks:
        position = masks[0]
        for bit in set_bits(inst.args[position].value & _WITH_A_VALUE):
            role = _PLAIN_ROLES.get(bit, bit)
            for each in [role, SECOND_GRADIENT] if role == ImageOperands.Grad else [role]:
                found[each] = inst.args[position + 1].type, values[position]
                position += 1
    return found


def handle(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """OpSampledImage and OpImage."""
    if not isinstance(values[0], Handle) or not isinstance(values[-1], Handle):
        return first_undefined(values) or UNDEF
    return Handle(values[0].key, values[1].key if inst.op == op.SampledImage else "", values[0].image_type)


def image_handle(invocation: Invocation, value: Value) -> Handle:
    if not isinstance(value, Handle):
        invocation.defined(value, "the image")
        raise Fault(UNDEFINED_BEHAVIOUR, "the image is null")
    return value


def image_of(invocation: Invocation, value: Value, image_type: Inst, level: int = 0) -> Image:
    image = invocation.run.resources.image(image_handle(invocation, value), level)
    if image.variable is not image_type and not same_coordinates(image.variable, image_type):
        message = f"image {image.key} is a {quoted(image.variable)}, but is used as a {quoted(image_type)}"
        raise Fault(UNDEFINED_BEHAVIOUR, message, "variables that share a binding must agree on its coordinates")
    return image


def signed_lanes(of_type: Inst, value: Value) -> list[int]:
    return [signed(lane, of_type.scalar.width) for lane in lanes_of(value)]


def texel_of(invocation: Invocation, inst: Inst, values: list[Value]) -> tuple[Image, int]:
    """The level and the offset that a read or a write with defined coordinates accesses."""
    optional = optional_operands(inst, values)
    level = optional[ImageOperands.Lod][1] if ImageOperands.Lod in optional else 0
    image = image_of(invocation, values[0], inst.args[0].type, level)
    return image, _texel_offset(image, inst, values, optional)


def _texel_offset(image: Image, inst: Inst, values: list[Value], optional: Operands) -> int:
    image_type = image.variable
    require_texel_type(image_type)
    coordinates = signed_lanes(inst.args[1].type, values[1]) + [0] * CHANNELS
    coordinates = coordinates[: coordinate_count(image_type) - image_type.args[4].value]
    if ImageOperands.Offset in optional:
        of_type, value = optional[ImageOperands.Offset]
        for axis, amount in enumerate(signed_lanes(of_type, value)):
            coordinates[axis] += amount
    if image_type.args[4].value:
        coordinates.append(values[2] if inst.op == op.ImageTexelPointer else optional[ImageOperands.Sample][1])
    return image.offset_of(coordinates)


def read(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    image_handle(invocation, values[0])
    undefined = first_undefined(values[1:])
    if undefined:
        return filled(inst.type, undefined)
    image, offset = texel_of(invocation, inst, values)
    code = _RESIDENT if image.picture is not None else mix(invocation.run.inputs.world, offset // CHANNELS) % 4
    return texel_result(inst, image.scalar, [image.channel(offset + lane) for lane in range(CHANNELS)], code)


def texel_result(inst: Inst, scalar: Inst, texel: list[int], residency: int = _RESIDENT) -> Value:
    """As much of a texel as the instruction returns. A sparse one returns a code before it."""
    is_sparse = inst.type.op == op.TypeStruct
    wanted = inst.type.members[1] if is_sparse else inst.type
    source = wanted.scalar if inst.op == op.ImageQueryLod else scalar
    lanes = [_resized(bits, source, wanted.scalar) for bits in texel[: wanted.lanes]]
    value: Value = lanes if wanted.op == op.TypeVector else lanes[0]
    return [residency, value] if is_sparse else value


def is_resident(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """All of a given image is."""
    if values[0] != _RESIDENT:
        return outside.pure(invocation, inst, values)
    return 1


def _resized(bits: int, source: Inst, target: Inst) -> int:
    if bits < 0 or source.width == target.width:
        return bits
    if source.op == op.TypeFloat:
        return from_float(to_float(bits, source.width), target.width)
    return (signed(bits, source.width) if source.is_signed else bits) & mask(target.width)


def write(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    invocation.defined([values[1]] + values[3:], "the texel's coordinate")
    image, offset = texel_of(invocation, inst, values)
    if not invocation.is_demoted:
        invocation.note_undefined(invocation.run.program.shapes.in_slots(inst.args[2].type), values[2])
        for lane, bits in enumerate(lanes_of(values[2])):
            image.set_channel(offset + lane, _resized(bits, inst.args[2].type.scalar, image.scalar))
    return 0


def texel_pointer(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    variable = invocation.pointer(values[0], inst.args[0].type)
    image = image_of(invocation, variable.load(), variable.shape.type)
    invocation.defined(values[1:], "the texel's coordinate")
    offset = _texel_offset(image, inst, values, {})
    return Pointer(image, offset, invocation.run.program.shapes.in_slots(inst.type.pointee))


def query(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    inputs = invocation.run.inputs
    image = image_of(invocation, values[0], inst.args[0].type)
    level: int = values[1] if inst.op == op.ImageQuerySizeLod else 0
    if level < 0:
        return filled(inst.type, level)
    if image.picture is None:
        seed = mix(mix_text(inputs.world, image.key), inst.op if inst.type.lanes == 1 else 0)
        sizes = [max((1 + mix(seed, axis) % 16) >> min(level, 8), 1) for axis in range(inst.type.lanes)]
    elif inst.op == op.ImageQueryLevels or inst.op == op.ImageQuerySamples:
        sizes = [inputs.level_count(image.key) if inst.op == op.ImageQueryLevels else image.size[-1]]
    else:
        sizes = image_of(invocation, values[0], inst.args[0].type, level).size[: inst.type.lanes]
        if image.variable.args[1].value == Dim.Cube and len(sizes) == 3:
            sizes[2] //= FACES
    return sizes if inst.type.op == op.TypeVector else sizes[0]
