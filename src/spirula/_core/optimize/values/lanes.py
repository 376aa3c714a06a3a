"""Build each vector with one instruction from the earliest values that have its components.

    %x = OpCompositeExtract %v 0
    %y = OpCompositeExtract %v 1                →     %r = OpVectorShuffle %v %one_one 0 1 4
    %r = OpCompositeConstruct %x %y %one

One instruction replaces one, so the code never grows, and the steps in between often die.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.optimize.context import Context
from spirula._core.optimize.values.value_table import same_operands
from spirula._core.semantics.values import has_uncounted_operand

UNDEFINED_LANE: Final = 0xFFFFFFFF
_MAX_STEPS: Final = 24
_MAX_LANES: Final = 16  # Tracing is quadratic, and one insert could become an operand for each component.
_BUILDS_VECTOR: Final = OpSet(op.VectorShuffle, op.CompositeInsert, op.CompositeConstruct)
_CONSTANT: Final = -1  # in place of a lane: the source is a constant scalar
_SCALAR: Final = -2  # the source is some other scalar
_FREE: Final = -3  # undefined, so anything will do


@final
class _Lane:
    """Where a component comes from. `scalar` is a value that already holds it alone, or NOTHING."""

    def __init__(self, source: Inst, index: int, scalar: Inst) -> None:
        self.source = source
        self.index = index
        self.scalar = scalar


def simplify_vector(context: Context, inst: Inst) -> Inst | None:
    """For a construct, insert or shuffle that gives a vector. See `aggregates` for what the result means."""
    if not context.is_plain_data(inst.type) or inst.type.lanes > _MAX_LANES or has_uncounted_operand(inst.args):
        return None
    if _is_of_computed_scalars(inst):
        return None
    lanes = [_trace(context, inst, index) for index in range(inst.type.lanes)]
    vectors: list[Inst] = []
    scalars = constants = 0
    for lane in lanes:
        if lane.index >= 0 and lane.source not in vectors:
            vectors.append(lane.source)
        scalars += lane.index == _SCALAR
        constants += lane.index == _CONSTANT
    if not vectors and not scalars:
        return _constant_vector(context, inst.type, lanes) if constants else context.module.constants.undef(inst.type)
    if len(vectors) == 1 and not scalars and not constants and _misplaced(lanes, vectors[0], inst.type) == 0:
        return vectors[0]
    if not scalars and len(vectors) + min(constants, 1) <= 2:
        return _become(inst, op.VectorShuffle, _shuffle_operands(context, inst.type, lanes, vectors))
    parts = _construct_operands(context, lanes, may_use_extracts=False)
    if parts is not None:
        return _become(inst, op.CompositeConstruct, parts)
    for vector in vectors:
        if _misplaced(lanes, vector, inst.type) == 1:
            for index, lane in enumerate(lanes):
                if not _is_in_place(lane, vector, index) and lane.scalar is not NOTHING:
                    return _become(inst, op.CompositeInsert, [lane.scalar, vector, literal(index)])
    parts = _construct_operands(context, lanes, may_use_extracts=True)
    return None if parts is None else _become(inst, op.CompositeConstruct, parts)


def _is_of_computed_scalars(inst: Inst) -> bool:
    """The commonest vector, which can't be built in a better way."""
    if inst.op != op.CompositeConstruct or len(inst.args) != inst.type.lanes:
        return False
    is_any_computed = False
    for part in inst.args:
        if part.op == op.CompositeExtract or part.op == op.Undef:
            return False
        is_any_computed = is_any_computed or not part.is_known_scalar
    return is_any_computed


def _trace(context: Context, vector: Inst, index: int) -> _Lane:
    scalar = NOTHING
    for step in range(_MAX_STEPS):
        code = vector.op
        part = NOTHING
        if code == op.Undef:
            return _Lane(NOTHING, _FREE, NOTHING)
        if code == op.ConstantNull:
            part = context.module.constants.null(vector.type.element)
        elif code == op.ConstantComposite and len(vector.args) == vector.type.lanes:
            part = vector.args[index]
        elif code not in _BUILDS_VECTOR or (step > 0 and _is_opaque(vector)):
            break
        elif code == op.VectorShuffle:
            index = vector.args[2 + index].value
            if index == UNDEFINED_LANE:
                return _Lane(NOTHING, _FREE, NOTHING)
            left = vector.args[0].type.lanes
            vector, index = (vector.args[0], index) if index < left else (vector.args[1], index - left)
        elif code == op.CompositeInsert and vector.args[2].value != index:
            vector = vector.composite
        elif code == op.CompositeInsert:
            part = vector.inserted
        else:
            for part in vector.args:
                if index < part.type.lanes:
                    break
                index -= part.type.lanes
            if part.type.op == op.TypeVector:
                vector, part = part, NOTHING
        if part is NOTHING:
            continue
        if part.op == op.Undef:
            return _Lane(NOTHING, _FREE, NOTHING)
        if part.op != op.CompositeExtract or part.composite.type.op != op.TypeVector or _is_non_uniform(part):
            return _Lane(part, _CONSTANT if part.is_known_scalar else _SCALAR, part)
        scalar, vector, index = part, part.composite, part.args[1].value
    return _Lane(vector, index, scalar)


def _is_opaque(vector: Inst) -> bool:
    return has_uncounted_operand(vector.args) or _is_non_uniform(vector)


def _is_non_uniform(value: Inst) -> bool:
    """Looking through such a value would lose its decoration."""
    return len(value.annotations) > 0 and value.has_decoration(Decoration.NonUniform)


def _is_in_place(lane: _Lane, vector: Inst, index: int) -> bool:
    return lane.index == _FREE or (lane.source is vector and lane.index == index)


def _misplaced(lanes: list[_Lane], vector: Inst, of_type: Inst) -> int:
    if vector.type is not of_type:
        return len(lanes)
    count = 0
    for index in range(len(lanes)):
        count += not _is_in_place(lanes[index], vector, index)
    return count


def _constant_vector(context: Context, of_type: Inst, lanes: list[_Lane]) -> Inst:
    """The constant components in their places; the others repeat one of them."""
    filler = next(lane.source for lane in lanes if lane.index == _CONSTANT)
    parts = [lane.source if lane.index == _CONSTANT else filler for lane in lanes]
    return context.module.constants.composite(of_type, parts)


def _shuffle_operands(context: Context, of_type: Inst, lanes: list[_Lane], vectors: list[Inst]) -> list[Inst]:
    first, second = vectors[0], vectors[-1]
    if any(lane.index == _CONSTANT for lane in lanes):
        second = _constant_vector(context, of_type, lanes)
    args = [first, second]
    for index, lane in enumerate(lanes):
        if lane.index == _FREE:
            args.append(literal(min(index, first.type.lanes - 1)))
        elif lane.source is first:
            args.append(literal(lane.index))
        else:
            args.append(literal(first.type.lanes + (index if lane.index == _CONSTANT else lane.index)))
    return args


def _construct_operands(context: Context, lanes: list[_Lane], *, may_use_extracts: bool) -> list[Inst] | None:
    parts: list[Inst] = []
    index = 0
    while index < len(lanes):
        lane = lanes[index]
        if lane.index == 0 and _starts_whole_vector(lanes, index):
            parts.append(lane.source)
            index += lane.source.type.lanes
            continue
        if lane.index == _FREE:
            known = next(other.source for other in lanes if other.index != _FREE)
            parts.append(context.module.constants.undef(known.type.scalar))
        elif lane.scalar is NOTHING or (lane.index >= 0 and not may_use_extracts):
            return None
        else:
            parts.append(lane.scalar)
        index += 1
    return parts if len(parts) > 1 else None


def _starts_whole_vector(lanes: list[_Lane], start: int) -> bool:
    vector = lanes[start].source
    count = vector.type.lanes
    return start + count <= len(lanes) and all(_is_in_place(lanes[start + n], vector, n) for n in range(count))


def _become(inst: Inst, opcode: int, args: list[Inst]) -> Inst | None:
    if opcode == inst.op and len(args) == len(inst.args) and same_operands(args, inst.args):
        return None
    inst.op, inst.args = opcode, args
    return inst


def simplify_dynamic_index(context: Context, inst: Inst) -> Inst | None:
    """OpVectorExtractDynamic or OpVectorInsertDynamic, once the index is known."""
    vector, index = inst.args[0], inst.args[-1]
    if not index.is_known_scalar or vector.type.op != op.TypeVector:
        return None
    if index.value >= vector.type.lanes:  # Its behaviour is undefined, and translators refuse it even under a guard.
        if inst.op == op.VectorInsertDynamic:
            return vector
        return context.module.constants.splat(inst.type, 0) if context.is_plain_data(inst.type) else None
    if inst.op == op.VectorExtractDynamic:
        return _become(inst, op.CompositeExtract, [vector, literal(index.value)])
    return _become(inst, op.CompositeInsert, [inst.args[1], vector, literal(index.value)])
