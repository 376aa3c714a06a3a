"""Derivatives, as differences between the four invocations of a quad.

Each invocation offers its value and waits. It is then given all four, and runs the instruction again. If one of them
isn't there, because it took another branch or has ended, all four values are undefined.
"""

from __future__ import annotations

from spirula._core.grammar import glsl, op
from spirula._core.hints import Final
from spirula._core.interpret.inputs import QUAD
from spirula._core.interpret.instructions import outside
from spirula._core.interpret.state import AT_SUBGROUP_OPERATION, Invocation
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import from_float, to_float
from spirula._core.semantics.values import Value, filled, first_undefined, lanes_of

_ACROSS: Final = [op.DPdx, op.DPdxFine, op.DPdxCoarse]
_DOWN: Final = [op.DPdy, op.DPdyFine, op.DPdyCoarse]
_COARSE: Final = [op.DPdxCoarse, op.DPdyCoarse, op.FwidthCoarse]
DIFFERENCES: Final = [*_ACROSS, *_DOWN, op.Fwidth, op.FwidthFine, op.FwidthCoarse]


def quad_values(invocation: Invocation, own: Value) -> list[Value] | None:
    """None while the invocation has to wait for them."""
    values = invocation.quad_values
    invocation.quad_values = None
    if values is None:
        invocation.offered = own
        invocation.status = AT_SUBGROUP_OPERATION
    return values


def share_offers(tangle: list[Invocation]) -> None:
    offers = {each.place.lane: each.offered for each in tangle}
    undefined = tangle[0].run.program.undefined(tangle[0].frames[-1].step.inst)
    for each in tangle:
        first = each.place.lane - each.place.lane % QUAD
        values = [offers[lane] for lane in range(first, first + QUAD) if lane in offers]
        each.quad_values = values if len(values) == QUAD else [undefined] * QUAD
        each.offered = None


def numbers_of(of_type: Inst, value: Value) -> list[float]:
    return [to_float(bits, of_type.scalar.width) for bits in lanes_of(value)]


def slopes(quad: list[list[float]], pixel: int) -> list[list[float]]:
    """Across the pixel's row and down its column."""
    pairs = [(quad[pixel & 2], quad[pixel | 1]), (quad[pixel & 1], quad[pixel | 2])]
    return [[last[lane] - first[lane] for lane in range(len(first))] for first, last in pairs]


def _value_of(of_type: Inst, numbers: list[float]) -> Value:
    lanes = [from_float(number, of_type.scalar.width) for number in numbers]
    return lanes if of_type.op == op.TypeVector else lanes[0]


def made_up_slope(invocation: Invocation, inst: Inst, opcode: int, scalar: Inst, component: Value) -> Value:
    """A derivative without a quad. It is of one component, so that a swizzle may come before or after."""
    question = outside.Question(invocation, inst, opcode)
    question.add(0, scalar, component)
    return question.answer(scalar)


def derivative(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    if not invocation.run.has_quads:
        lanes = [made_up_slope(invocation, inst, inst.op, inst.type.scalar, each) for each in lanes_of(values[0])]
        return lanes if inst.type.op == op.TypeVector else lanes[0]
    quad = quad_values(invocation, values[0])
    if quad is None or first_undefined(quad):
        return filled(inst.type, first_undefined(quad))
    pixel = 0 if inst.op in _COARSE else invocation.place.lane % QUAD
    across, down = slopes([numbers_of(inst.type, each) for each in quad], pixel)
    widths = [abs(across[lane]) + abs(down[lane]) for lane in range(len(across))]
    return _value_of(inst.type, across if inst.op in _ACROSS else down if inst.op in _DOWN else widths)


def interpolate(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """A pixel is covered whole and has one sample, and an input is linear across its quad."""
    run = invocation.run
    operand, operand_type = values[0], inst.args[0].type
    centre = invocation.load(invocation.pointer(operand, operand_type)) if operand_type.is_pointer else operand
    if run.inputs.is_simulated or not run.has_quads:
        # Each component by itself, so that a swizzle may come before or after.
        answers: list[Value] = []
        for component in centre if isinstance(centre, list) else [centre]:
            question = outside.Question(invocation, inst)
            question.add_operands(inst.args[1:], values[1:])
            question.add(len(values), inst.type.scalar, component)
            answers.append(question.answer(inst.type.scalar))
        return answers if isinstance(centre, list) else answers[0]
    if inst.op != glsl.InterpolateAtOffset:
        return centre
    quad = quad_values(invocation, centre)
    if quad is None or first_undefined([quad, values[1]]):
        return filled(inst.type, first_undefined([quad, values[1]]))
    across, down = slopes([numbers_of(inst.type, each) for each in quad], invocation.place.lane % QUAD)
    x, y = numbers_of(inst.args[1].type, values[1])
    here = numbers_of(inst.type, centre)
    return _value_of(inst.type, [here[lane] + x * across[lane] + y * down[lane] for lane in range(len(here))])
