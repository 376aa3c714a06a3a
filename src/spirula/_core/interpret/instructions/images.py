"""Image instructions. Reads, writes, fetches and size queries work on given images; sampling is only simulated."""

from __future__ import annotations

from spirula._core.grammar import Dim, ImageOperands, op
from spirula._core.grammar.specs import set_bits
from spirula._core.hints import Final
from spirula._core.interpret.faults import OUT_OF_BOUNDS, UNDEFINED_BEHAVIOUR, Fault
from spirula._core.interpret.instructions.outside import Question
from spirula._core.interpret.memory import Handle, Pointer
from spirula._core.interpret.noise import mix, mix_text
from spirula._core.interpret.state import Invocation
from spirula._core.interpret.texels import CHANNELS, Image, coordinate_count, require_texel_type, same_coordinates
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import from_float, to_float
from spirula._core.semantics.values import UNDEF, Value, filled, first_undefined, lanes_of, mask, signed

SAMPLES: Final = [
    op.ImageSampleImplicitLod, op.ImageSampleExplicitLod, op.ImageSampleDrefImplicitLod, op.ImageSampleDrefExplicitLod,
    op.ImageSampleProjImplicitLod, op.ImageSampleProjExplicitLod, op.ImageSampleProjDrefImplicitLod,
    op.ImageSampleProjDrefExplicitLod, op.ImageGather, op.ImageDrefGather, op.ImageSparseSampleImplicitLod,
    op.ImageSparseSampleExplicitLod, op.ImageSparseSampleDrefImplicitLod, op.ImageSparseSampleDrefExplicitLod,
    op.ImageSparseGather, op.ImageSparseDrefGather, op.ImageSparseFetch, op.ImageSparseRead, op.ImageQueryLod,
]  # fmt: skip
QUERIES: Final = [op.ImageQuerySize, op.ImageQuerySizeLod, op.ImageQueryLevels, op.ImageQuerySamples]
_WITH_A_VALUE: Final = (
    ImageOperands.Bias | ImageOperands.Lod | ImageOperands.Grad | ImageOperands.ConstOffset | ImageOperands.Offset
    | ImageOperands.ConstOffsets | ImageOperands.Sample | ImageOperands.MinLod | ImageOperands.MakeTexelAvailable
    | ImageOperands.MakeTexelVisible | ImageOperands.Offsets
)  # fmt: skip
_SECOND_GRADIENT: Final = ImageOperands.Grad + 1
_FACES: Final = 6


def _optional_operands(inst: Inst, values: list[Value]) -> dict[int, tuple[Inst, Value]]:
    """Each one's type and value by its bit. A constant offset counts as a plain one."""
    found: dict[int, tuple[Inst, Value]] = {}
    masks = [index for index, arg in enumerate(inst.args) if arg.is_literal]
    if masks:
        position = masks[0]
        for bit in set_bits(inst.args[position].value & _WITH_A_VALUE):
            role = ImageOperands.Offset if bit == ImageOperands.ConstOffset else bit
            for each in [role, _SECOND_GRADIENT] if role == ImageOperands.Grad else [role]:
                found[each] = inst.args[position + 1].type, values[position]
                position += 1
    return found


def handle(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """OpSampledImage and OpImage."""
    if not isinstance(values[0], Handle) or not isinstance(values[-1], Handle):
        return first_undefined(values) or UNDEF
    return Handle(values[0].key, values[1].key if inst.op == op.SampledImage else "")


def sample(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    question = Question(invocation, inst)
    invocation.defined(values[0], "the image")
    for index, arg in enumerate(inst.args):
        if arg.is_literal:
            break
        question.add(index, arg.type, values[index])
    for role, (of_type, value) in _optional_operands(inst, values).items():
        question.add(mix(role, 0), of_type, value)
    return question.answer(inst.type)


def _image(invocation: Invocation, value: Value, image_type: Inst) -> Image:
    key: str = invocation.defined(value, "the image").key
    image = invocation.run.resources.image(key, image_type)
    if image.variable is not image_type and not same_coordinates(image.variable, image_type):
        message = f"image {key} is a {quoted(image.variable)}, but is used as a {quoted(image_type)}"
        raise Fault(UNDEFINED_BEHAVIOUR, message, "variables that share a binding must agree on its coordinates")
    return image


def _signed_lanes(of_type: Inst, value: Value) -> list[int]:
    return [signed(lane, of_type.scalar.width) for lane in lanes_of(value)]


def _texel_offset(image: Image, inst: Inst, values: list[Value]) -> int:
    optional = _optional_operands(inst, values)
    image_type = image.variable
    require_texel_type(image_type)
    coordinates = _signed_lanes(inst.args[1].type, values[1]) + [0] * CHANNELS
    coordinates = coordinates[: coordinate_count(image_type) - image_type.args[4].value]
    if ImageOperands.Offset in optional:
        of_type, value = optional[ImageOperands.Offset]
        for axis, amount in enumerate(_signed_lanes(of_type, value)):
            coordinates[axis] += amount
    if image_type.args[4].value:
        coordinates.append(values[2] if inst.op == op.ImageTexelPointer else optional[ImageOperands.Sample][1])
    return image.offset_of(coordinates)


def _level(image: Image, level: int) -> int:
    if level and image.picture is not None:
        raise Fault(OUT_OF_BOUNDS, f"image {image.key} has no level {level}")
    return level


def read(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """OpImageRead and OpImageFetch."""
    image = _image(invocation, values[0], inst.args[0].type)
    undefined = first_undefined(values[1:])
    if undefined:
        return filled(inst.type, undefined)
    lod = _optional_operands(inst, values).get(ImageOperands.Lod)
    if lod is not None and _level(image, lod[1]):
        return sample(invocation, inst, values)
    offset = _texel_offset(image, inst, values)
    lanes = [_resized(image.channel(offset + lane), image.scalar, inst.type.scalar) for lane in range(inst.type.lanes)]
    return lanes if inst.type.op == op.TypeVector else lanes[0]


def _resized(bits: int, source: Inst, target: Inst) -> int:
    if bits < 0 or source.width == target.width:
        return bits
    if source.op == op.TypeFloat:
        return from_float(to_float(bits, source.width), target.width)
    return (signed(bits, source.width) if source.is_signed else bits) & mask(target.width)


def write(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    image = _image(invocation, values[0], inst.args[0].type)
    invocation.defined([values[1]] + values[3:], "the texel's coordinate")
    offset = _texel_offset(image, inst, values)
    if not invocation.is_demoted:
        invocation.note_undefined(invocation.run.program.shapes.in_slots(inst.args[2].type), values[2])
        for lane, bits in enumerate(lanes_of(values[2])):
            image.set_channel(offset + lane, _resized(bits, inst.args[2].type.scalar, image.scalar))
    return 0


def texel_pointer(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    variable = invocation.pointer(values[0], inst.args[0].type)
    image = _image(invocation, variable.load(), variable.shape.type)
    invocation.defined(values[1:], "the texel's coordinate")
    return Pointer(image, _texel_offset(image, inst, values), invocation.run.program.shapes.in_slots(inst.type.pointee))


def query(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    image = _image(invocation, values[0], inst.args[0].type)
    level: int = values[1] if inst.op == op.ImageQuerySizeLod else 0
    if level < 0:
        return filled(inst.type, level)
    picture = image.picture
    if picture is None:
        seed = mix(mix_text(invocation.run.inputs.world, image.key), inst.op if inst.type.lanes == 1 else 0)
        sizes = [max((1 + mix(seed, axis) % 16) >> min(level, 8), 1) for axis in range(inst.type.lanes)]
    elif inst.op == op.ImageQueryLevels or inst.op == op.ImageQuerySamples:
        sizes = [1 if inst.op == op.ImageQueryLevels else picture.size[-1]]
    else:
        _level(image, level)
        sizes = picture.size[: inst.type.lanes]
        if image.variable.args[1].value == Dim.Cube and len(sizes) == 3:
            sizes[2] //= _FACES
    return sizes if inst.type.op == op.TypeVector else sizes[0]
