"""Sampling, gathering and asking for the level of detail: really on an image that was given, else by a stand-in."""

from __future__ import annotations

import math

from spirula._core.grammar import ImageOperands, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final
from spirula._core.interpret.faults import MISSING_INPUT, UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import QUAD, Sampler
from spirula._core.interpret.instructions.derivatives import made_up_slope, numbers_of, quad_values, slopes
from spirula._core.interpret.instructions.images import (
    SECOND_GRADIENT,
    Operands,
    image_handle,
    image_of,
    optional_operands,
    signed_lanes,
    texel_result,
)
from spirula._core.interpret.instructions.outside import Question
from spirula._core.interpret.memory import Handle
from spirula._core.interpret.noise import mix
from spirula._core.interpret.sampling import Lookup, Texture
from spirula._core.interpret.state import Invocation
from spirula._core.interpret.texels import CHANNELS
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import divide, from_float, to_float
from spirula._core.semantics.images import (
    COMPARING,
    EXPLICIT_FORMS,
    EXPLICIT_LOD,
    GATHERS,
    IMPLICIT_LOD,
    PROJECTIVE,
    ImageType,
)
from spirula._core.semantics.values import Value, first_undefined, part_of

_IMPLICIT: Final[OpSet] = IMPLICIT_LOD.plus(op.ImageQueryLod)
_DERIVATIVES: Final = [op.DPdx, op.DPdy]
OPCODES: Final[list[int]] = _IMPLICIT.opcodes + EXPLICIT_LOD.opcodes + GATHERS.opcodes


def sample(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    run = invocation.run
    quad: list[Value] = []
    if run.has_quads and inst.op in _IMPLICIT:
        shared = quad_values(invocation, values[1])
        if shared is None:
            return 0
        quad = shared
    handle = image_handle(invocation, values[0])
    if run.inputs.is_simulated and handle.key not in run.inputs.pictures:
        return _stand_in(invocation, inst, values, quad)
    texture = _texture(invocation, handle)
    undefined = first_undefined([values[1:], quad])
    texel = [undefined] * CHANNELS if undefined else _sampled(texture, inst, values, quad)
    return texel_result(inst, handle.image_type.element, texel or [run.program.undefined(inst)] * CHANNELS)


def _stand_in(invocation: Invocation, inst: Inst, values: list[Value], quad: list[Value]) -> Value:
    """An implicit level of detail asks the same as explicit gradients that are the coordinate's derivatives."""
    question = Question(invocation, inst, EXPLICIT_FORMS.get(inst.op))
    for index, arg in enumerate(inst.args):
        if arg.is_literal:
            break
        question.add(index, arg.type, values[index])
    for role, (of_type, value) in optional_operands(inst, values).items():
        question.add(mix(role, 0), of_type, value)
    if inst.op in _IMPLICIT:
        question.undefined = question.undefined or first_undefined(quad)
        gradients = [] if question.undefined else _implied_gradients(invocation, inst, values[1], quad)
        scalar = inst.args[1].type.scalar
        for role, lanes in zip([mix(ImageOperands.Grad, 0), mix(SECOND_GRADIENT, 0)], gradients, strict=False):
            for index, lane in enumerate(lanes):
                question.add(role if len(lanes) == 1 else mix(role, index), scalar, lane)
    return question.answer(inst.type)


def _implied_gradients(invocation: Invocation, inst: Inst, coordinate: Value, quad: list[Value]) -> list[list[Value]]:
    """What OpDPdx and OpDPdy give for the coordinate, without its layer and after any projection."""
    scalar = inst.args[1].type.scalar
    points = [[from_float(each, scalar.width) for each in _lookup(inst, at).point] for at in quad or [coordinate]]
    if not quad:
        return [[made_up_slope(invocation, inst, code, scalar, each) for each in points[0]] for code in _DERIVATIVES]
    numbers = [[to_float(each, scalar.width) for each in point] for point in points]
    across_and_down = slopes(numbers, invocation.place.lane % QUAD)
    return [[from_float(each, scalar.width) for each in slope] for slope in across_and_down]


def _texture(invocation: Invocation, handle: Handle) -> Texture:
    run = invocation.run
    image_of(invocation, handle, handle.image_type)
    sampler = run.inputs.samplers.get(handle.sampler)
    if sampler is None and not run.inputs.is_simulated:
        help = 'give it as an input, such as {"filter": "linear"}'
        raise Fault(MISSING_INPUT, f"sampler {handle.sampler} was not given", help)
    levels = [run.resources.image(handle, level) for level in range(run.inputs.level_count(handle.key))]
    return Texture(levels, sampler or Sampler())


def _sampled(texture: Texture, inst: Inst, values: list[Value], quad: list[Value]) -> list[int]:
    """Nothing if an operand is no finite number."""
    optional = optional_operands(inst, values)
    lookup = _lookup(inst, values[1])
    if inst.op in COMPARING:
        lookup.reference = divide(numbers_of(inst.args[2].type, values[2])[0], _divisor(inst, values[1]))
    if ImageOperands.Offset in optional:
        of_type, value = optional[ImageOperands.Offset]
        lookup.offset = signed_lanes(of_type, value)
    if not all(math.isfinite(number) for number in lookup.point + [lookup.layer]):
        return []
    if inst.op in GATHERS:
        return _gathered(texture, lookup, 0 if inst.op in COMPARING else values[2], optional)
    detail = texture.biased(_base_detail(texture, inst, lookup, optional, quad) + _number(optional, ImageOperands.Bias))
    if math.isnan(detail):
        return []
    clamped = texture.clamped(detail, _number(optional, ImageOperands.MinLod))
    if inst.op != op.ImageQueryLod:
        return texture.sample(lookup, clamped)
    return [from_float(number, inst.type.scalar.width) for number in [texture.level(clamped), detail]]


def _lookup(inst: Inst, coordinate: Value) -> Lookup:
    image_type = ImageType(inst.args[0].type.element)
    numbers = numbers_of(inst.args[1].type, coordinate)
    count = image_type.axes
    divisor = _divisor(inst, coordinate)
    layer = numbers[count] if image_type.layers and len(numbers) > count else 0.0
    return Lookup([divide(number, divisor) for number in numbers[:count]], layer)


def _divisor(inst: Inst, coordinate: Value) -> float:
    if inst.args[1].type.scalar.op != op.TypeFloat:
        raise Fault(UNSUPPORTED, "can't sample at integer coordinates")
    if inst.op not in PROJECTIVE:
        return 1.0
    return numbers_of(inst.args[1].type, coordinate)[ImageType(inst.args[0].type.element).axes]


def _number(optional: Operands, role: int) -> float:
    return numbers_of(optional[role][0], optional[role][1])[0] if role in optional else 0.0


def _base_detail(texture: Texture, inst: Inst, lookup: Lookup, optional: Operands, quad: list[Value]) -> float:
    if ImageOperands.Lod in optional:
        return _number(optional, ImageOperands.Lod)
    if ImageOperands.Grad in optional:
        gradients = [numbers_of(optional[role][0], optional[role][1]) for role in [ImageOperands.Grad, SECOND_GRADIENT]]
    else:
        gradients = slopes([_lookup(inst, each).point for each in quad] or [lookup.point] * QUAD, 0)
    return texture.scale(lookup, gradients)


def _gathered(texture: Texture, lookup: Lookup, channel: int, optional: Operands) -> list[int]:
    if ImageOperands.Bias in optional or ImageOperands.Lod in optional:
        raise Fault(UNSUPPORTED, "can't gather from any level but the first")
    if channel >= CHANNELS:
        raise Fault(UNDEFINED_BEHAVIOUR, f"a texel has no component {channel} to gather")
    if ImageOperands.Offsets not in optional:
        return texture.gather(lookup, channel)
    of_type, offsets = optional[ImageOperands.Offsets]
    texel: list[int] = []
    for index in range(CHANNELS):
        lookup.offset = signed_lanes(of_type.element, part_of(offsets, of_type, index))
        texel.append(texture.gather(lookup, channel)[-1])
    return texel
