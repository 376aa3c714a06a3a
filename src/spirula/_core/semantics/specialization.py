"""The user's values for specialization constants, and for other scalars, as bits."""

from __future__ import annotations

import math
from collections.abc import Mapping

from spirula._core.errors import UsageError, printable
from spirula._core.grammar import Decoration, op
from spirula._core.hints import Any
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.constants import SPEC_SCALARS
from spirula._core.semantics.floats import from_exact, from_float, from_ratio, is_finite
from spirula._core.semantics.values import mask, width_of


def spec_constants(module: Module) -> dict[int, list[Inst]]:
    """The scalar specialization constants by SpecId, which several may share."""
    found: dict[int, list[Inst]] = {}
    for inst in module.globals:
        if inst.op in SPEC_SCALARS and inst.has_decoration(Decoration.SpecId):
            found.setdefault(inst.decoration_value(Decoration.SpecId), []).append(inst)
    return found


def resolve_spec(module: Module, given: Mapping[Any, Any] | None, *, raw_words: bool = False) -> dict[int, int]:
    """Bits by SpecId, from values (see `scalar_bits`) by SpecId or by name."""
    return spec_bits(spec_constants(module), given, raw_words=raw_words) if given else {}


def spec_bits(declared: dict[int, list[Inst]], given: object, *, raw_words: bool = False) -> dict[int, int]:
    """The same, from what `spec_constants` found."""
    if not isinstance(given, Mapping):
        raise UsageError(f"specialization constants go in a mapping by SpecId or name, not a {type(given).__name__}")
    bits: dict[int, int] = {}
    for key, value in given.items():
        spec_id = _spec_id(key, declared)
        what = f"specialization constant {printable(str(key))}"
        choices = {scalar_bits(value, inst.type, what, raw_words=raw_words) for inst in declared[spec_id]}
        if len(choices) > 1:
            raise UsageError(f"{what} is declared with several types; give its bits in hexadecimal, as 0x1")
        chosen = choices.pop()
        if bits.setdefault(spec_id, chosen) != chosen:
            raise UsageError(f"{what} is given two different values; give it once, by id or by name")
    return bits


def _spec_id(key: object, declared: dict[int, list[Inst]]) -> int:
    text = str(key)
    if text.isascii() and text.isdigit() and len(text) <= 10:
        matches = [int(text)] if int(text) in declared else []
    else:
        matches = [spec_id for spec_id, insts in declared.items() if text and text in [inst.name for inst in insts]]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UsageError(f"several specialization constants are named {text!r}; choose one by its id: {matches}")
    known = [f"{key} ({printable(insts[0].name)})" if insts[0].name else str(key) for key, insts in declared.items()]
    listed = ", ".join(known[:20]) + (", ..." if len(known) > 20 else "")
    raise UsageError(f"the module has no specialization constant {text!r}; it has {listed or 'none'}")


def scalar_bits(given: object, of_type: Inst, what: str, *, raw_words: bool = False) -> int:
    """The bits of a boolean, number or text for a scalar type. `what` names the value in an error.

    Hexadecimal text such as `0x3f800000` gives the bits themselves. With `raw_words`, so does any whole number that is
    not negative; without, 2 for a float means 2.0.
    """
    if not isinstance(given, str | int | float) and hasattr(given, "item"):
        given = given.item()  # a NumPy scalar
    if not isinstance(given, str | int | float):
        raise UsageError(f"{what} takes a boolean or a number, not {type(given).__name__}")
    text = str(given).strip().lower()
    whole = _whole_number(text)
    if of_type.op == op.TypeBool:
        if text == "true" or text == "false" or whole == 0 or whole == 1 or (raw_words and whole is not None):
            return 0 if text == "false" or whole == 0 else 1
        raise UsageError(f"{what} takes true or false, not {text!r}")
    width = of_type.width
    is_raw = whole is not None and not text.startswith("-") and (raw_words or text.startswith("0x"))
    if of_type.op == op.TypeInt or is_raw:
        lowest = -(1 << (width - 1)) if of_type.is_signed and not is_raw else 0
        if whole is None or not lowest <= whole <= lowest + mask(width):
            raise UsageError(f"{what} takes a whole number from {lowest} to {lowest + mask(width)}, not {text!r}")
        return whole & mask(width)
    if width_of(of_type) == 0:
        raise UsageError(f"{what} is not an IEEE float; give its bits in hexadecimal, as 0x1")
    bits = _float_bits(given, text, whole, width)
    if bits < 0 or not (is_finite(bits, width) or text.lstrip("+-") in ("inf", "infinity", "nan")):
        raise UsageError(f"{what} takes a number that fits a {width}-bit float, not {text!r}")
    return bits


def _whole_number(text: str) -> int | None:
    try:
        return int(text, 16 if text.lstrip("+-").startswith("0x") else 10)
    except ValueError:
        return None


def _float_bits(given: object, text: str, whole: int | None, width: int) -> int:
    """Negative if the text is no number. Decimal text is rounded once, not by way of a double."""
    if isinstance(given, float):
        return from_float(given, width)
    if whole:
        return from_exact(whole, 0, width)
    try:
        number = float.fromhex(text) if "0x" in text else float(text)
        if "0x" in text or number == 0.0 or math.isinf(number) or math.isnan(number):
            return from_float(number, width)
        mantissa, _, exponent = text.replace("_", "").partition("e")
        before, _, after = mantissa.partition(".")
        power = int(exponent or "0") - len(after)
        return from_ratio(int(before + after) * 10 ** max(power, 0), 10 ** max(-power, 0), width)
    except (ValueError, OverflowError):
        return -1
