"""Making up input values: mostly small and ordinary, with some from the edges and from the module's own constants."""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, BuiltIn, op
from spirula._core.hints import Final, final
from spirula._core.interpret.noise import Noise
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import (
    fraction_bits,
    from_float,
    infinity_bits,
    is_finite,
    nan_bits,
    sign_bit,
    to_float,
)
from spirula._core.semantics.values import mask, signed, width_of

_ROUND_NUMBERS: Final = [0.0, 1.0, -1.0, 0.5, 2.0, 0.25, -0.5, 3.0, 10.0, 100.0]
LONG_ARRAY: Final = 1 << 22  # room for an element for each invocation of a far workgroup
COUNTED_ARRAY: Final = 1 << 10  # for a shader that asks for the length, and may well loop over it


def asks_length(inst: Inst) -> bool:
    return inst.op == op.ArrayLength or inst.op == op.UntypedArrayLengthKHR


@final
class Hints:
    """The numbers that some modules mention, which their branches are likely to test for."""

    def __init__(self, modules: list[Module]) -> None:
        self.integers = [0, 1]
        self.floats = [0.0, 1.0]
        self.has_addresses = modules[0].addressing_model == AddressingModel.PhysicalStorageBuffer64
        self.asks_lengths = False
        self.favourites: list[tuple[int, int]] = []  # widths and bits
        for inst in [inst for module in modules for inst in module.instructions()]:
            if inst.op == op.Constant or inst.op == op.SpecConstant:
                width = width_of(inst.type)
                if inst.type.op == op.TypeInt and width:
                    self.integers.append(signed(inst.value, width))
                elif width and is_finite(inst.value, width):
                    self.floats.append(to_float(inst.value, width))
            elif inst.op == op.Switch:
                self.integers.extend([arg.value for arg in inst.args if arg.is_literal])
            elif asks_length(inst):
                self.asks_lengths = True


@final
class Chooser:
    """One input's taste in values. A tame one keeps integers very small, so that indices stay in bounds."""

    def __init__(self, noise: Noise, hints: Hints, *, is_tame: bool) -> None:
        self.noise = noise
        self._hints = hints
        self._lowest = noise.pick([0, 0, 1])
        self._span = noise.pick([1, 2, 2, 3] if is_tame else [2, 3, 4, 4, 8, 16, 64])
        self._hint_percent = 0 if is_tame else noise.pick([0, 5, 20, 50])
        self._edge_percent = 0 if is_tame else noise.pick([0, 0, 0, 5, 30])
        self._wild_percent = 0 if is_tame else noise.pick([0, 0, 0, 10, 90])
        self._round_percent = noise.pick([0, 0, 10, 50])
        self._scale = float(noise.pick([1, 1, 1, 2, 2, 8, 50]))
        self._is_positive = noise.chance(40)
        self.varying_percent = noise.pick([10, 50, 100])  # of the scalars of a port, between neighbours
        self.array_length = noise.pick([1, 3, 8, 17, 64, 300, COUNTED_ARRAY]) if hints.asks_lengths else LONG_ARRAY

    def scalar(self, of_type: Inst) -> int:
        if of_type.op == op.TypeBool:
            return self.noise.below(2)
        if of_type.op == op.TypeVectorIdEXT:  # Memory holds it as one number.
            return self.scalar(of_type.element)
        if of_type.is_pointer or (of_type.width == 64 and of_type.op == op.TypeInt and self._is_address()):
            return (1 + self.noise.below(64)) << 32
        favourites = self._hints.favourites
        if favourites and self.noise.chance(self._hint_percent // 2):
            width, bits = favourites[self.noise.below(len(favourites))]
            if width == of_type.width:
                return bits
        if of_type.op == op.TypeInt:
            return self._integer(of_type.width) & mask(of_type.width)
        return self._float(of_type.width) if width_of(of_type) else self.noise.bits(of_type.width)

    def port_scalar(self, built_in: int, component: int, of_type: Inst) -> int:
        """A pixel lies on the screen, and no counter that the device gives is negative."""
        if built_in == BuiltIn.FragCoord:
            number = self.noise.below(self._span) + 0.5 if component < 2 else self.noise.between(0.0, 1.0)
            return from_float(number, of_type.width)
        bits = self.scalar(of_type)
        return bits & mask(of_type.width - 1) if built_in >= 0 and of_type.op == op.TypeInt else bits

    def _is_address(self) -> bool:
        return self._hints.has_addresses and self.noise.chance(90)

    def _integer(self, width: int) -> int:
        noise = self.noise
        if noise.chance(self._hint_percent):
            return noise.pick(self._hints.integers) + noise.pick([0, 0, 0, 1, -1])
        if noise.chance(self._edge_percent):
            half = 1 << (width - 1)
            return noise.pick([0, -1, -2, -7, half, half - 1, half + 1, width, width - 1, 255, 256, 65535, 65536])
        return noise.bits(width) if noise.chance(self._wild_percent) else self._lowest + noise.below(self._span)

    def _float(self, width: int) -> int:
        noise = self.noise
        if noise.chance(self._edge_percent // 2):
            infinity = infinity_bits(width)
            size = noise.pick([0, 0, 1, 1 << fraction_bits(width), infinity - 1, infinity, nan_bits(width)])
            return size | sign_bit(width) * noise.below(2)
        if noise.chance(self._hint_percent):
            number = self._hints.floats[noise.below(len(self._hints.floats))]
            return from_float(number if noise.chance(50) else number * noise.between(0.8, 1.2), width)
        if noise.chance(self._round_percent):
            return from_float(_ROUND_NUMBERS[noise.below(len(_ROUND_NUMBERS))], width)
        return from_float(noise.between(0.0 if self._is_positive else -self._scale, self._scale), width)
