"""The families of instruction rules, in the order of their checks."""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions import (
    access_chains,
    arithmetic,
    composites,
    conversions,
    debug_info,
    debug_lines,
    glsl_std,
    groups,
    image_handles,
    image_operands,
    images,
    memory,
    memory_operands,
    miscellaneous,
    narrow,
    opencl_std,
    pointers,
    scopes,
    signatures,
    stages,
    synchronization,
    variable_pointers,
    variables,
)

INSTRUCTION_FAMILIES: Final[list[Family]] = [
    signatures.FAMILY,
    variables.FAMILY,
    memory.FAMILY,
    memory_operands.FAMILY,
    access_chains.FAMILY,
    composites.FAMILY,
    conversions.FAMILY,
    arithmetic.FAMILY,
    images.FAMILY,
    image_operands.FAMILY,
    image_handles.FAMILY,
    synchronization.FAMILY,
    scopes.FAMILY,
    groups.FAMILY,
    glsl_std.FAMILY,
    opencl_std.FAMILY,
    miscellaneous.FAMILY,
    stages.FAMILY,
    pointers.FAMILY,
    variable_pointers.FAMILY,
    narrow.FAMILY,
    debug_info.FAMILY,
    debug_lines.FAMILY,
]
