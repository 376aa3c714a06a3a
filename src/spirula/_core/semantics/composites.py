"""Operations that move values about without looking into them, so that parts of any type will do."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.linear import transposed
from spirula._core.semantics.values import UNDEF, Value, filled, has_uncounted_operand, lanes_of, part_of

OPERATIONS: Final[list[int]] = [
    op.CompositeExtract, op.CompositeConstruct, op.CompositeConstructReplicateEXT, op.CompositeInsert, op.Select,
    op.VectorShuffle, op.VectorExtractDynamic, op.VectorInsertDynamic, op.CopyObject, op.CopyLogical, op.Transpose,
    op.Any, op.All,
]  # fmt: skip
_LONGEST_EXPANSION: Final = 1 << 16


def rearrange(opcode: int, result_type: Inst, args: list[Inst], values: list[Value]) -> Value | None:
    if result_type.op == op.TypeVector and has_uncounted_operand(args):
        return None
    if opcode == op.CompositeExtract:
        return _extract(values[0], args)
    if opcode == op.CompositeConstruct:
        return construct(result_type, values)
    if opcode == op.VectorShuffle:
        both = lanes_of(values[0]) + lanes_of(values[1])
        return [both[index.value] if index.value < len(both) else UNDEF for index in args[2:]]
    if opcode == op.CompositeInsert:
        return _insert(values[0], values[1], result_type, args[2:])
    if opcode == op.Select:
        return _select(result_type, values[0], values[1], values[2])
    if opcode == op.CopyObject or opcode == op.CopyLogical:
        return values[0]
    if opcode == op.CompositeConstructReplicateEXT:
        return replicate(result_type, values[0])
    if opcode == op.Transpose:
        return transposed(values[0])
    if args[0].type.op != op.TypeVector:
        return None
    lanes = lanes_of(values[0])
    if opcode == op.Any or opcode == op.All:
        decisive = 1 if opcode == op.Any else 0
        return decisive if decisive in lanes else min(lanes)
    index: int = values[-1]
    if not 0 <= index < len(lanes):
        return filled(result_type, min(index, UNDEF))
    return lanes[index] if opcode == op.VectorExtractDynamic else lanes[:index] + [values[1]] + lanes[index + 1 :]


def _has_parts(of_type: Inst) -> bool:
    """False for the likes of cooperative matrices, whose parts are spread over invocations."""
    return of_type.op == op.TypeArray or of_type.part_count >= 0


def construct(of_type: Inst, parts: list[Value]) -> Value | None:
    if of_type.op != op.TypeVector:
        return parts[:] if _has_parts(of_type) else None
    lanes: list[Value] = []
    for part in parts:
        if isinstance(part, list):
            lanes.extend(part)
        else:
            lanes.append(part)
    return lanes


def replicate(of_type: Inst, part: Value) -> Value | None:
    return [part] * of_type.part_count if 0 <= of_type.part_count <= _LONGEST_EXPANSION else None


def _extract(value: Value, args: list[Inst]) -> Value | None:
    of_type = args[0].type
    for position in range(1, len(args)):
        index = args[position].value
        if not (index < len(value) if isinstance(value, list) else _has_parts(of_type)):
            return None
        value = part_of(value, of_type, index)
        of_type = of_type.part(index)
    return value


def _insert(part: Value, whole: Value, of_type: Inst, indices: list[Inst]) -> Value | None:
    result = [whole]
    parent = result
    place = 0
    for index in indices:
        old = parent[place]
        if isinstance(old, list):
            parts = old[:]
        elif 0 <= of_type.part_count <= _LONGEST_EXPANSION:
            parts = [part_of(old, of_type, each) for each in range(of_type.part_count)]
        else:
            return None
        if index.value >= len(parts):
            return None
        parent[place] = parts
        parent = parts
        place = index.value
        of_type = of_type.part(place)
    parent[place] = part
    return result[0]


def _select(result_type: Inst, condition: Value, if_true: Value, if_false: Value) -> Value:
    if isinstance(condition, list):
        lane_type = result_type.element
        return [_select(lane_type, condition[i], if_true[i], if_false[i]) for i in range(len(condition))]
    chosen: int = condition
    if chosen >= 0:
        return if_true if chosen else if_false
    return if_true if result_type.is_scalar and if_true == if_false else filled(result_type, chosen)
