"""The texels of an image: those that were given or, in a simulated world, made up, under those that were written."""

from __future__ import annotations

from spirula._core.grammar import Dim, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import OUT_OF_BOUNDS, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import Picture
from spirula._core.interpret.memory import Region
from spirula._core.interpret.noise import mix, mix_text, unit
from spirula._core.interpret.shapes import MemoryShape
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import from_float, is_finite, is_nan, sign_bit, to_float
from spirula._core.semantics.packing import from_normalized, to_normalized
from spirula._core.semantics.values import UNDEF, Value, mask, signed, width_of

CHANNELS: Final = 4
FACES: Final = 6
_COORDINATE_BITS: Final = 32


def coordinate_count(image_type: Inst) -> int:
    """How many coordinates name a texel. A cube's face and layer share the third; a sample is counted as the last."""
    dim = image_type.args[1].value
    count = 1 if dim == Dim._1D or dim == Dim.Buffer else 3 if dim == Dim._3D or dim == Dim.Cube else 2
    return count + (image_type.args[3].value != 0 and dim != Dim.Cube) + (image_type.args[4].value != 0)


def filtered_axes(image_type: Inst) -> int:
    """The leading coordinates, along which levels shrink and samples blend."""
    dim = image_type.args[1].value
    return 1 if dim == Dim._1D or dim == Dim.Buffer else 3 if dim == Dim._3D else 2


def kind_of(image_type: Inst) -> str:
    """What two views must share to see the same texels. Bindless shaders put every kind on one binding."""
    scalar = image_type.element
    numbers = f"{scalar.op} {width_of(scalar)} {scalar.is_signed}"
    return f"{numbers} {coordinate_count(image_type)} {image_type.args[4].value}"


def same_coordinates(first: Inst, second: Inst) -> bool:
    return coordinate_count(first) == coordinate_count(second) and first.args[4].value == second.args[4].value


def require_texel_type(image_type: Inst) -> None:
    """A kernel's images have void, and the format that the host chose says what is in them."""
    if not width_of(image_type.element):
        raise Fault(UNSUPPORTED, f"can't access the texels of an image of {quoted(image_type.element)}")


def format_of(image_type: Inst) -> str:
    return spell("ImageFormat", image_type.args[6].value)


def channel_widths(format_name: str) -> list[int]:
    """The bits of each channel; none if the format is unknown."""
    if format_name == "R11fG11fB10f":
        return [11, 11, 10]
    if format_name.startswith("Rgb10"):
        return [10, 10, 10, 2]
    digits = "".join([character for character in format_name if character.isdigit()])
    return [int(digits)] * format_name.index(digits) if digits else []


def stored_channel(bits: int, scalar: Inst, format_name: str, width: int) -> int:
    """What reading gives after writing `bits` to a channel."""
    if bits < 0 or width >= scalar.width:
        return bits
    if scalar.op == op.TypeInt:
        is_unsigned = format_name.endswith("ui")
        kept = bits & mask(width) if is_unsigned else signed(bits & mask(width), width) & mask(scalar.width)
        return bits if kept == bits else UNDEF
    number = to_float(bits, scalar.width)
    if format_name.endswith("f"):
        half = from_float(number, 16)
        if width < 16 and not is_nan(half, 16):  # a half without its sign and its last digits
            half = 0 if half & sign_bit(16) else half & ~mask(15 - width) if is_finite(half, 16) else half
        return from_float(to_float(half, 16), scalar.width)
    is_signed = format_name.endswith("Snorm")
    return from_float(
        from_normalized(max(to_normalized(number, width, is_signed=is_signed), 0), width, is_signed=is_signed),
        scalar.width,
    )


@final
class Image(Region):
    """An offset packs the coordinates and the channel. Without a picture, the image has no bounds and no format."""

    def __init__(self, key: str, image_type: Inst, picture: Picture | None, world: int) -> None:
        super().__init__(image_type, is_visible=True)
        self.key = key
        self.size = [] if picture is None else picture.size
        self.picture = picture
        self.scalar = image_type.element
        self.written: dict[int, int] = {}
        self.format_name = format_of(image_type) if picture is None else picture.format_name
        self.widths = channel_widths(self.format_name)
        self._seed = mix_text(max(world, 0), key)

    @property
    def is_normalized(self) -> bool:
        return self.format_name[-1].isdigit()

    def texel(self, coordinates: list[int]) -> list[int]:
        offset = self.offset_of(coordinates)
        return [self.channel(offset + channel) for channel in range(CHANNELS)]

    def padded(self, texel: list[int]) -> list[int]:
        """Without the channels that the format lacks."""
        return [bits if self._has(channel) else self._absent(channel) for channel, bits in enumerate(texel)]

    def _has(self, channel: int) -> bool:
        return not self.widths or channel < len(self.widths)

    def _absent(self, channel: int) -> int:
        return 0 if channel < 3 else from_float(1.0, self.scalar.width) if self.scalar.op == op.TypeFloat else 1

    def offset_of(self, coordinates: list[int]) -> int:
        picture = self.picture
        offset = 0
        for axis in range(len(coordinates) - 1, -1, -1):
            if picture is not None and not 0 <= coordinates[axis] < picture.size[axis]:
                raise Fault(OUT_OF_BOUNDS, f"texel {coordinates} is outside image {self.key}, of size {picture.size}")
            offset = offset << _COORDINATE_BITS | coordinates[axis] & mask(_COORDINATE_BITS)
        return offset * CHANNELS

    def coordinates_of(self, offset: int) -> list[int]:
        packed = offset // CHANNELS
        axes = range(coordinate_count(self.variable))
        return [signed(packed >> _COORDINATE_BITS * axis & mask(_COORDINATE_BITS), _COORDINATE_BITS) for axis in axes]

    def channel(self, offset: int) -> int:
        channel = offset % CHANNELS
        if not self._has(channel):
            return self._absent(channel)
        if offset in self.written:
            return self.written[offset]
        picture = self.picture
        coordinates = self.coordinates_of(offset)
        if picture is not None:
            index = 0
            for axis in range(len(coordinates) - 1, -1, -1):
                index = index * picture.size[axis] + coordinates[axis]
            return picture.texels[index][channel]
        hashed = mix(self._seed, channel)
        for coordinate in coordinates:
            hashed = mix(hashed, coordinate)
        # Images hold colours, but also positions, whole-numbered tags and packed bits.
        style = (self._seed >> 8) % 4
        if self.scalar.op != op.TypeFloat:
            small = hashed % 6 - (2 if self.scalar.is_signed else 0)
            return (hashed ^ hashed << 2 if style == 0 else small) & mask(self.scalar.width)
        number = float(hashed % 3) if style == 0 else 4.0 * unit(hashed) - 2.0 if style == 1 else unit(hashed)
        return from_float(number, self.scalar.width)

    def set_channel(self, offset: int, bits: int) -> None:
        channel = offset % CHANNELS
        if not self.widths or (self.picture is None and channel < len(self.widths)):
            self.written[offset] = bits
        elif channel < len(self.widths):
            self.written[offset] = stored_channel(bits, self.scalar, self.format_name, self.widths[channel])

    def read(self, offset: int, leaf: MemoryShape) -> Value:
        return self.channel(offset)

    def write(self, offset: int, leaf: MemoryShape, value: Value) -> None:
        self.set_channel(offset, value)
