"""Refusing the types that are short to declare and too large to take apart."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.hints import Final
from spirula._core.ir.describe import input_error, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import Problem

_MAX_PARTS: Final = 100_000
_MAX_WORD: Final = 0xFFFFFFFF


def check_part_count(whole: Inst, count: int) -> None:
    """`count` is how many parts of a type or a variable, at every depth, are known so far to need work of their own."""
    if count > _MAX_PARTS:
        raise _too_large(whole, f"{quoted(whole)} would have to be taken apart into more than {_MAX_PARTS:,} parts")


def check_descriptor_number(variable: Inst, number: int) -> None:
    if number > _MAX_WORD:
        raise _too_large(variable, f"{quoted(variable)} has more descriptors than 32 bits can number")


def _too_large(inst: Inst, message: str) -> InputError:
    problem = Problem("too-many-parts", message, inst, help="use shorter arrays")
    return input_error("the module can't be legalized", [problem])
