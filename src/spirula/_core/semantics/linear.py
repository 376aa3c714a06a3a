"""Operations that mix the components of float vectors and matrices. They work in doubles and round at the end."""

from __future__ import annotations

from spirula._core.grammar import glsl, op
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import divide, from_float, square_root, to_float
from spirula._core.semantics.values import UNDEF, Value, filled, first_undefined, lanes_of

OPERATIONS: Final[list[int]] = [
    op.Dot, op.MatrixTimesScalar, op.VectorTimesMatrix, op.MatrixTimesVector, op.MatrixTimesMatrix, op.OuterProduct,
    glsl.Determinant, glsl.MatrixInverse, glsl.Length, glsl.Distance, glsl.Cross, glsl.Normalize, glsl.FaceForward,
    glsl.Reflect, glsl.Refract,
]  # fmt: skip


def transposed(columns: list[list[int]]) -> list[list[int]]:
    return [[column[row] for column in columns] for row in range(len(columns[0]))]


def linear(opcode: int, result_type: Inst, args: list[Inst], values: list[Value], width: int) -> Value:
    # In a product, an undefined component spoils only the results that it enters.
    if opcode == op.Dot:
        return _dot_bits(values[0], values[1], width)
    if opcode == op.MatrixTimesVector:
        return _dot_each(transposed(values[0]), values[1], width)
    if opcode == op.VectorTimesMatrix:
        return _dot_each(values[1], values[0], width)
    if opcode == op.MatrixTimesMatrix:
        rows = transposed(values[0])
        return [_dot_each(rows, column, width) for column in values[1]]
    if opcode == op.MatrixTimesScalar:
        return [_scale_bits(column, values[1], width) for column in values[0]]
    if opcode == op.OuterProduct:
        return [_scale_bits(values[0], factor, width) for factor in values[1]]
    undefined = first_undefined(values)
    if undefined:
        return filled(result_type, undefined)
    if opcode == glsl.Determinant or opcode == glsl.MatrixInverse:
        matrix = [_decoded(column, width) for column in values[0]]
        determinant = _determinant(matrix)
        if opcode == glsl.Determinant:
            return from_float(determinant, width)
        return _inverse(matrix, determinant, width) if determinant != 0.0 else filled(result_type, UNDEF)
    operands = [_decoded(values[index], args[index].type.scalar.width) for index in range(len(args))]
    lanes = [from_float(lane, width) for lane in _geometric(opcode, operands)]
    return lanes if result_type.op == op.TypeVector else lanes[0]


def _decoded(value: Value, width: int) -> list[float]:
    return [to_float(bits, width) for bits in lanes_of(value)]


def _dot_bits(left: list[int], right: list[int], width: int) -> int:
    total = -0.0
    for index in range(len(left)):
        a, b = left[index], right[index]
        if a < 0 or b < 0:
            return min(a, b)
        total += to_float(a, width) * to_float(b, width)
    return from_float(total, width)


def _dot_each(vectors: list[list[int]], other: list[int], width: int) -> list[int]:
    return [_dot_bits(vector, other, width) for vector in vectors]


def _scale_bits(vector: list[int], factor: int, width: int) -> list[int]:
    return [_dot_bits([lane], [factor], width) for lane in vector]


def _dot(left: list[float], right: list[float]) -> float:
    total = -0.0  # Not `sum`, which rounds differently from one Python version to the next.
    for index in range(len(left)):
        total += left[index] * right[index]
    return total


def _geometric(opcode: int, operands: list[list[float]]) -> list[float]:
    x = operands[0]
    if opcode == glsl.Length or opcode == glsl.Normalize:
        length = square_root(_dot(x, x))
        return [length] if opcode == glsl.Length else [divide(lane, length) for lane in x]
    y = operands[1]
    indices = range(len(x))
    if opcode == glsl.Distance:
        offset = [x[i] - y[i] for i in indices]
        return [square_root(_dot(offset, offset))]
    if opcode == glsl.Cross:
        return [x[1] * y[2] - y[1] * x[2], x[2] * y[0] - y[2] * x[0], x[0] * y[1] - y[0] * x[1]]
    if opcode == glsl.FaceForward:
        return x if _dot(operands[2], y) < 0.0 else [-lane for lane in x]
    cosine = _dot(x, y)
    if opcode == glsl.Reflect:
        return [x[i] - 2.0 * cosine * y[i] for i in indices]
    eta = operands[2][0]
    k = 1.0 - eta * eta * (1.0 - cosine * cosine)
    return [0.0 if k < 0.0 else eta * x[i] - (eta * cosine + square_root(k)) * y[i] for i in indices]


def _cofactor(matrix: list[list[float]], column: int, row: int) -> float:
    minor = _determinant([other[:row] + other[row + 1 :] for other in matrix[:column] + matrix[column + 1 :]])
    return -minor if (column + row) & 1 else minor


def _determinant(matrix: list[list[float]]) -> float:
    if len(matrix) == 1:
        return matrix[0][0]
    if len(matrix) == 2:
        return matrix[0][0] * matrix[1][1] - matrix[1][0] * matrix[0][1]
    return _dot(matrix[0], [_cofactor(matrix, 0, row) for row in range(len(matrix))])


def _inverse(matrix: list[list[float]], determinant: float, width: int) -> list[list[int]]:
    size = len(matrix)
    return [
        [from_float(_cofactor(matrix, row, column) / determinant, width) for row in range(size)]
        for column in range(size)
    ]
