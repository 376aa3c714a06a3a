"""Vulkan's sampling equations, in doubles: level of detail, cube faces, addressing, comparison and filtering."""

from __future__ import annotations

import math

from spirula._core.grammar import Dim, FPRoundingMode, op
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, Fault
from spirula._core.interpret.inputs import Sampler
from spirula._core.interpret.texels import CHANNELS, FACES, Image, filtered_axes
from spirula._core.semantics.elementary import log2
from spirula._core.semantics.floats import INFINITY, from_float, round_whole, to_float
from spirula._core.semantics.values import UNDEF, mask

# For each face, the axis and the sign of its s, its t and its major direction.
_FACE_AXES: Final = [[2, 1, 0], [2, 1, 0], [0, 2, 1], [0, 2, 1], [0, 1, 2], [0, 1, 2]]
_FACE_SIGNS: Final = [[-1, -1, 1], [1, -1, -1], [1, 1, 1], [1, -1, -1], [1, -1, 1], [-1, -1, -1]]
_GATHERED: Final = [[0, 1], [1, 1], [1, 0], [0, 0]]
_BORDER: Final = -1  # in place of a coordinate


@final
class Lookup:
    """Where to sample. `point` is projected already, and for a cube is a direction."""

    def __init__(self, point: list[float], layer: float) -> None:
        self.point = point
        self.layer = layer
        self.offset = [0, 0, 0]
        self.reference: float | None = None


@final
class _Tap:
    """A texel, compared if that was asked for, with its share in the result."""

    def __init__(self, weight: float, texel: list[int]) -> None:
        self.weight = weight
        self.texel = texel


@final
class Texture:
    """A given image with a sampler. Results are bits of the image's scalar type."""

    def __init__(self, levels: list[Image], sampler: Sampler) -> None:
        self._levels = levels
        self._sampler = sampler
        image_type = levels[0].variable
        self._scalar = levels[0].scalar
        self._axes = filtered_axes(image_type)
        self._is_cube = image_type.args[1].value == Dim.Cube
        size = levels[0].size
        if self._is_cube and (size[0] != size[1] or size[2] % FACES):
            raise Fault(UNDEFINED_BEHAVIOUR, f"image {levels[0].key} is a cube, so it takes square layers, six to each")

    def scale(self, lookup: Lookup, gradients: list[list[float]]) -> float:
        """The level at which one pixel covers one texel."""
        largest = 0.0
        for gradient in gradients:
            steps = _across_face(lookup.point, gradient) if self._is_cube else gradient
            total = 0.0
            for axis in range(self._axes):
                texels = steps[axis] * self._levels[0].size[axis]
                total += texels * texels
            largest = max(largest, total)
        return 0.5 * log2(largest) if largest else -INFINITY

    def biased(self, detail: float) -> float:
        return detail + self._sampler.bias

    def clamped(self, detail: float, least: float) -> float:
        return min(max(detail, self._sampler.min_lod, least), self._sampler.max_lod)

    def level(self, detail: float) -> float:
        """It has a fraction if two levels are blended."""
        level = min(max(detail, 0.0), len(self._levels) - 1.0)
        return level if self._sampler.mipmap == "linear" else float(math.ceil(level + 0.5) - 1)

    def sample(self, lookup: Lookup, detail: float) -> list[int]:
        filter_name = self._sampler.mag_filter if detail <= 0.0 else self._sampler.min_filter
        level = self.level(detail)
        upper = math.floor(level)
        taps = self._filtered(self._levels[upper], lookup, filter_name, 1.0 - (level - upper))
        if level > upper:
            taps += self._filtered(self._levels[upper + 1], lookup, filter_name, level - upper)
        return self._blended(taps)

    def gather(self, lookup: Lookup, channel: int) -> list[int]:
        image = self._levels[0]
        position, layer = self._position(image, lookup)
        first = [math.floor(each - 0.5) for each in position]
        texels = [self._texel(image, [first[0] + i, first[1] + j], layer, lookup) for i, j in _GATHERED]
        return [texel[channel] for texel in texels]

    def _filtered(self, image: Image, lookup: Lookup, filter_name: str, share: float) -> list[_Tap]:
        position, layer = self._position(image, lookup)
        if filter_name == "nearest":
            nearest = [math.floor(each) for each in position]
            if self._is_cube:
                nearest = [min(max(each, 0), image.size[0] - 1) for each in nearest]
            return [_Tap(share, self._texel(image, nearest, layer, lookup))]
        taps: list[_Tap] = []
        for corner in range(1 << self._axes):
            weight = share
            place: list[int] = []
            for axis in range(self._axes):
                first = math.floor(position[axis] - 0.5)
                fraction = position[axis] - 0.5 - first
                weight *= fraction if corner >> axis & 1 else 1.0 - fraction
                place.append(first + (corner >> axis & 1))
            if weight:
                taps.append(_Tap(weight, self._texel(image, place, layer, lookup)))
        return taps

    def _position(self, image: Image, lookup: Lookup) -> tuple[list[float], int]:
        """In texels, and the layer. A cube's faces are its layers."""
        size, point, face = image.size, lookup.point, 0
        layers = size[self._axes] // (FACES if self._is_cube else 1) if len(size) > self._axes else 1
        layer = min(max(int(round_whole(lookup.layer, FPRoundingMode.RTE)), 0), layers - 1)
        if self._is_cube:
            face = _face_of(point)
            point = _on_face(point, face)
            layer = FACES * layer + face
        scales = [1 if self._sampler.is_unnormalized else extent for extent in size]
        return [point[axis] * scales[axis] + lookup.offset[axis] for axis in range(self._axes)], layer

    def _texel(self, image: Image, place: list[int], layer: int, lookup: Lookup) -> list[int]:
        if self._is_cube:
            return self._cube_texel(image, place, layer, lookup)
        wrapped = [_wrapped(place[axis], image.size[axis], self._sampler.address[axis]) for axis in range(self._axes)]
        if _BORDER in wrapped:
            texel = image.padded([self._bits(number) for number in self._sampler.border])
        else:
            texel = image.texel(wrapped + [layer] * (len(image.size) - self._axes))
        return self._compared(image, texel, lookup.reference)

    def _cube_texel(self, image: Image, place: list[int], layer: int, lookup: Lookup) -> list[int]:
        """Past an edge lies the next face, and past a corner the mean of the three texels that meet there."""
        side = image.size[0]
        i, j = [min(max(each, 0), side - 1) for each in place]
        if i != place[0] and j != place[1]:
            meeting = [[i, j], [i, place[1]], [place[0], j]]
            texels = [self._cube_texel(image, each, layer, lookup) for each in meeting]
            return self._blended([_Tap(1 / 3, each) for each in texels]) if self._is_float() else texels[0]
        if i != place[0] or j != place[1]:
            direction = _from_face([(2 * each + 1) / side - 1.0 for each in place], layer % FACES)
            face = _face_of(direction)
            i, j = [math.floor(each * side) for each in _on_face(direction, face)]
            layer += face - layer % FACES
        return self._compared(image, image.texel([i, j, layer]), lookup.reference)

    def _compared(self, image: Image, texel: list[int], reference: float | None) -> list[int]:
        if reference is None or texel[0] < 0:
            return texel
        bound = min(max(reference, 0.0), 1.0) if image.is_normalized else reference
        depth = to_float(texel[0], self._scalar.width)
        # VkCompareOp has a bit for each of the three orders.
        passes = self._sampler.compare & (1 if bound < depth else 2 if bound == depth else 4)
        return [self._bits(1.0 if passes else 0.0)] * CHANNELS

    def _blended(self, taps: list[_Tap]) -> list[int]:
        if len(taps) == 1:
            return taps[0].texel
        if not self._is_float():
            raise Fault(UNDEFINED_BEHAVIOUR, f"image {self._levels[0].key} holds integers, which can't be filtered")
        blend: list[int] = []
        for channel in range(CHANNELS):
            total, is_defined = 0.0, True
            for tap in taps:
                is_defined = is_defined and tap.texel[channel] >= 0
                total += tap.weight * to_float(max(tap.texel[channel], 0), self._scalar.width)
            blend.append(self._bits(total) if is_defined else UNDEF)
        return blend

    def _is_float(self) -> bool:
        return self._scalar.op == op.TypeFloat

    def _bits(self, number: float) -> int:
        width = self._scalar.width
        return from_float(number, width) if self._is_float() else int(number) & mask(width)


def _wrapped(index: int, size: int, mode: str) -> int:
    if mode == "repeat":
        return index % size
    if mode == "mirrored-repeat":
        return min(index % (2 * size), 2 * size - 1 - index % (2 * size))
    if mode == "clamp-to-border":
        return index if 0 <= index < size else _BORDER
    return min(max(index, -1 - index if mode == "mirror-clamp-to-edge" else 0), size - 1)


def _face_of(direction: list[float]) -> int:
    x, y, z = [abs(each) for each in direction]
    axis = 2 if z >= x and z >= y else 1 if y >= x else 0
    return 2 * axis + (1 if direction[axis] < 0.0 else 0)


def _turned(vector: list[float], face: int) -> list[float]:
    """Along the face's s and t, and towards it."""
    return [vector[_FACE_AXES[face][index]] * _FACE_SIGNS[face][index] for index in range(3)]


def _on_face(direction: list[float], face: int) -> list[float]:
    s, t, major = _turned(direction, face)
    return [0.5 * each / major + 0.5 if major else 0.5 for each in [s, t]]


def _from_face(point: list[float], face: int) -> list[float]:
    direction = [0.0, 0.0, 0.0]
    for index, along in enumerate(point + [1.0]):
        direction[_FACE_AXES[face][index]] = along * _FACE_SIGNS[face][index]
    return direction


def _across_face(direction: list[float], gradient: list[float]) -> list[float]:
    face = _face_of(direction)
    point, step = _turned(direction, face), _turned(gradient, face)
    major = point[2]
    return [0.5 * (step[axis] - point[axis] / major * step[2]) / major if major else 0.0 for axis in range(2)]
