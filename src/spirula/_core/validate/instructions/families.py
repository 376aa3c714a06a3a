"""The families of instruction rules, in the order of their checks."""

from __future__ import annotations

from typing import Final

from spirula._core.validate.instructions import (
    access_chains,
    arithmetic,
    composites,
    conversions,
    memory,
    memory_operands,
    narrow,
    pointers,
    scopes,
    signatures,
    synchronization,
    variable_pointers,
    variables,
)

INSTRUCTION_FAMILIES: Final = [
    signatures.FAMILY,
    variables.FAMILY,
    memory.FAMILY,
    memory_operands.FAMILY,
    access_chains.FAMILY,
    composites.FAMILY,
    conversions.FAMILY,
    arithmetic.FAMILY,
    synchronization.FAMILY,
    scopes.FAMILY,
    pointers.FAMILY,
    variable_pointers.FAMILY,
    narrow.FAMILY,
]
