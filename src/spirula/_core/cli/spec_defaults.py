"""`--set-spec-const-default-value`, whose numbers are those of spirv-opt and of assembly.

A value that means nothing to spirv-opt, such as 1 for a boolean, is read as `--spec` reads it.
"""

from __future__ import annotations

from spirula._core.cli.options import Arguments
from spirula._core.errors import UsageError
from spirula._core.grammar import op
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst

FLAG = "--set-spec-const-default-value"


def given_in(arguments: Arguments) -> dict[int, str]:
    """The text of each value, by SpecId."""
    defaults: dict[int, str] = {}
    is_frozen = False
    for option, text in arguments.given:
        is_frozen = is_frozen or option.names[0] == "--freeze-spec-const"
        if option.names[0] == FLAG and is_frozen:
            from spirula._core.cli.terminal import say

            say(f"{FLAG} changes nothing after --freeze-spec-const; put it first", "warning")
        elif option.names[0] == FLAG:
            defaults.update(map(_pair, text.split()))
    return defaults


def _pair(text: str) -> tuple[int, str]:
    from spirula._core.formats.numbers import UINT32, parse_number

    spec_id, _, value = text.partition(":")
    try:
        if value:
            return parse_number(spec_id, UINT32), value
    except ValueError:
        if spec_id.isascii() and spec_id.isdigit() and len(spec_id) <= 10:  # such as 08, which isn't octal
            return int(spec_id), value
    raise UsageError(f'{FLAG} takes pairs such as "1:100 2:0.5", not {text!r}')


def as_bits(module: Module, defaults: dict[int, str]) -> dict[int, str]:
    """The values of the constants that the module has, in the hexadecimal that `spec_defaults` takes as bits."""
    from spirula._core.semantics.specialization import spec_constants

    bits = {}
    for spec_id, constants in spec_constants(module).items():
        if spec_id in defaults:
            what = f"{FLAG} {spec_id}"
            choices = {_bits(defaults[spec_id], constant.type, what) for constant in constants}
            if len(choices) > 1:
                raise UsageError(
                    f"{what}: {defaults[spec_id]!r} means different bits in the types that share the id; use two ids"
                )
            bits[spec_id] = hex(choices.pop())
    return bits


def _bits(text: str, of_type: Inst, what: str) -> int:
    from spirula._core.semantics.specialization import scalar_bits

    bits = _as_in_assembly(text, of_type)
    return scalar_bits(text, of_type, what) if bits is None else bits


def _as_in_assembly(text: str, of_type: Inst) -> int | None:
    from spirula._core.formats.numbers import float_type, integer_type, parse_number

    if of_type.op == op.TypeBool:
        return None
    number_type = (integer_type if of_type.op == op.TypeInt else float_type)([arg.value for arg in of_type.args])
    try:
        return None if number_type is None else parse_number(text, number_type)
    except ValueError:
        return None
