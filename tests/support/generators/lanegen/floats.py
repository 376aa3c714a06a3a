"""Float operations whose bits an execution mode decides, with operands for which it decides all of them.

Operands are positive, because the sign of a flushed zero is open. None is denormal, because a device may or may not
flush an operand; only unpacking must.
"""

from __future__ import annotations

import math
import random
import struct
from collections.abc import Sequence

Modes = Sequence[tuple[str, int]]

# Adding this to a small float leaves no bits for its fraction.
ROUNDER = 12582912.0
MODE_SETS = (
    (("RoundingModeRTZ", 16),),
    (("RoundingModeRTZ", 32),),
    (("RoundingModeRTZ", 16), ("RoundingModeRTE", 32)),
    (("RoundingModeRTE", 16), ("DenormPreserve", 16)),
    (("RoundingModeRTE", 16), ("DenormFlushToZero", 16)),
    (("RoundingModeRTZ", 16), ("DenormFlushToZero", 16), ("DenormFlushToZero", 32)),
    (("RoundingModeRTE", 32), ("DenormFlushToZero", 32)),
    (("RoundingModeRTE", 32), ("FPFastMathDefault", 16)),
    (("RoundingModeRTE", 32), ("FPFastMathDefault", 32)),
)
# The bits of the significand, and the exponents of the least and the greatest normal number.
_FORMATS = {16: (11, -14, 15), 32: (24, -126, 127)}


def bits_of(value: float) -> int:
    return struct.unpack("I", struct.pack("f", value))[0]


def float_of(bits: int) -> float:
    return struct.unpack("f", struct.pack("I", bits))[0]


def _rounded(exact: float, width: int, modes: Modes) -> float:
    digits, least, greatest = _FORMATS[width]
    truncates = ("RoundingModeRTZ", width) in modes
    unit = 2.0 ** (max(math.frexp(exact)[1] - 1, least) - digits + 1)
    value = (math.floor if truncates else round)(exact / unit) * unit
    largest = (2 - 2.0 ** (1 - digits)) * 2.0**greatest
    if value > largest:
        return largest if truncates else math.inf
    return 0.0 if value < 2.0**least and ("DenormFlushToZero", width) in modes else value


def _half_bits(value: float) -> int:
    return struct.unpack("H", struct.pack("e", value))[0]


def _half_of(bits: int) -> float:
    return struct.unpack("e", struct.pack("H", bits))[0]


# A double holds each of these sums and products exactly.
OPERATIONS = {
    "add": lambda modes, a, b: bits_of(_rounded(float_of(a) + float_of(b), 32, modes)),
    "multiply": lambda modes, a, b: bits_of(_rounded(float_of(a) * float_of(b), 32, modes)),
    "narrow": lambda modes, a: _half_bits(_rounded(float_of(a), 16, modes)) * 0x10001,  # twice, to fill a word
    "pack": lambda modes, a: _half_bits(_rounded(float_of(a), 16, modes)),
    "unpack": lambda modes, a: bits_of(_rounded(_half_of(a), 16, modes)),
    "round": lambda modes, a: bits_of(_rounded(float_of(a) + ROUNDER, 32, modes) - ROUNDER),
}


def probes(rng: random.Random, modes: Modes) -> list[tuple[str, list[int]]]:
    """Operations that `modes` define, each with the bits of its operands."""

    def near(*exponents: int) -> int:
        return bits_of(rng.uniform(1, 1.9) * 2.0 ** rng.choice(exponents))

    found = []
    for mode, width in modes:
        if mode.startswith("Rounding") and width == 16:
            found += [("narrow", [near(-3, 5, 16)]), ("pack", [near(-3, 5, 15)])]
        elif mode.startswith("Rounding"):
            found += [("add", [near(0, 3), near(-4, 1)]), ("multiply", [near(0, 3), near(-4, 1)])]
        elif mode.startswith("Denorm") and width == 16:
            found += [("unpack", [rng.randrange(1, 0x400)]), ("narrow", [near(-17, -20)])]
        elif mode.startswith("Denorm"):
            found += [("multiply", [near(-70), near(-65)])]
        elif width == 32:  # Lavapipe regroups floats if only halves have a default, though that leaves them no flags.
            found += [("round", [near(1, 4)])] * 3
    return found


def is_for_run_time(operation: str, modes: Modes) -> bool:
    """Whether the operand must vary. Lavapipe folds a packing to nearest in any mode, and folding hides regrouping."""
    return operation == "round" or (operation == "pack" and ("RoundingModeRTZ", 16) in modes)
