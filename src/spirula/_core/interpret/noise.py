"""Hashes and seeded numbers that are the same on every platform and in every Python version."""

from __future__ import annotations

from spirula._core.hints import Final, final

_BITS: Final = 30  # so that a product of two is still a machine word
_MASK: Final = (1 << _BITS) - 1


def mix(seed: int, number: int) -> int:
    state = (seed * 0x2545F491 + (number & _MASK) + 0x1E3779B9) & _MASK
    state = ((state ^ state >> 15) * 0x2C1B3C6D) & _MASK
    state = ((state ^ state >> 13) * 0x297A2D39) & _MASK
    return state ^ state >> 15


def mix_text(seed: int, text: str) -> int:
    for character in text:
        seed = mix(seed, ord(character))
    return seed


def unit(hashed: int) -> float:
    """From 0 up to 1."""
    return float(hashed) / float(_MASK + 1)


@final
class Noise:
    def __init__(self, seed: int) -> None:
        self._seed = mix(0, seed)
        self._drawn = 0

    def next(self) -> int:
        self._drawn += 1
        return mix(mix(self._seed, self._drawn), self._seed)

    def below(self, limit: int) -> int:
        return self.next() % limit

    def pick(self, choices: list[int]) -> int:
        return choices[self.below(len(choices))]

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * unit(self.next())

    def bits(self, width: int) -> int:
        return (self.next() << 60 | self.next() << 30 | self.next()) & ((1 << width) - 1)
