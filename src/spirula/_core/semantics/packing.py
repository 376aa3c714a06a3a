"""Reinterpreting bits as another shape: OpBitcast, and the Pack and Unpack instructions."""

from __future__ import annotations

import math

from spirula._core.grammar import FPRoundingMode, glsl, op
from spirula._core.hints import Final
from spirula._core.semantics.floats import from_float, maximum, minimum, round_whole, to_float
from spirula._core.semantics.values import UNDEF, mask, signed

REGROUPS: Final = [op.Bitcast, glsl.PackDouble2x32, glsl.UnpackDouble2x32]
PACKS: Final[list[int]] = [
    glsl.PackSnorm4x8,
    glsl.PackUnorm4x8,
    glsl.PackSnorm2x16,
    glsl.PackUnorm2x16,
    glsl.PackHalf2x16,
]
UNPACKS: Final[list[int]] = [
    glsl.UnpackSnorm4x8, glsl.UnpackUnorm4x8, glsl.UnpackSnorm2x16, glsl.UnpackUnorm2x16, glsl.UnpackHalf2x16,
]  # fmt: skip


def regroup(lanes: list[int], width: int, new_width: int) -> list[int]:
    """The same bits in components of another width, lowest first."""
    if width == new_width:
        return lanes
    result: list[int] = []
    if width > new_width:
        for lane in lanes:
            for shift in range(0, width, new_width):
                result.append(lane if lane < 0 else (lane >> shift) & mask(new_width))
        return result
    count = new_width // width
    for start in range(0, len(lanes), count):
        group = lanes[start : start + count]
        bits = 0
        for lane in reversed(group):
            bits = bits << width | lane
        result.append(min(group) if bits < 0 else bits)
    return result


def to_normalized(x: float, width: int, *, is_signed: bool) -> int:
    if math.isnan(x):
        return UNDEF
    clamped = minimum(maximum(x, -1.0 if is_signed else 0.0), 1.0)
    return int(round_whole(clamped * float(mask(width - 1 if is_signed else width)), FPRoundingMode.RTE)) & mask(width)


def from_normalized(bits: int, width: int, *, is_signed: bool) -> float:
    if is_signed:
        return maximum(float(signed(bits, width)) / float(mask(width - 1)), -1.0)
    return float(bits) / float(mask(width))


def pack(opcode: int, lanes: list[int]) -> int:
    if min(lanes) < 0:
        return min(lanes)
    width = 32 // len(lanes)
    if opcode == glsl.PackHalf2x16:
        fields = [from_float(to_float(lane, 32), 16) for lane in lanes]
    else:
        is_signed = opcode == glsl.PackSnorm4x8 or opcode == glsl.PackSnorm2x16
        fields = [to_normalized(to_float(lane, 32), width, is_signed=is_signed) for lane in lanes]
    return regroup(fields, width, 32)[0]


def unpack(opcode: int, bits: int, count: int) -> list[int]:
    width = 32 // count
    fields = regroup([bits], 32, width)
    if bits < 0:
        return fields
    if opcode == glsl.UnpackHalf2x16:
        return [from_float(to_float(field, 16), 32) for field in fields]
    is_signed = opcode == glsl.UnpackSnorm4x8 or opcode == glsl.UnpackSnorm2x16
    return [from_float(from_normalized(field, width, is_signed=is_signed), 32) for field in fields]
