"""The families of rules that every module gets, in the order of their checks and of the documentation."""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.validate.code import control_flow, functions, structured
from spirula._core.validate.divergence import rules as divergence
from spirula._core.validate.engine.family import Family
from spirula._core.validate.extensions import loading
from spirula._core.validate.instructions.families import INSTRUCTION_FAMILIES
from spirula._core.validate.module import (
    availability,
    constants,
    declarations,
    decorations,
    entry_points,
    execution_modes,
    opaque_types,
    overlooked,
    reading,
    rounding_modes,
    structure,
    types,
)
from spirula._core.validate.vulkan import (
    block_layout,
    built_ins,
    explicit_layout,
    interfaces,
    resources,
    transform_feedback,
)

FAMILIES: Final = [
    reading.FAMILY,
    declarations.FAMILY,
    availability.FAMILY,
    structure.FAMILY,
    types.FAMILY,
    opaque_types.FAMILY,
    constants.FAMILY,
    functions.FAMILY,
    control_flow.FAMILY,
    structured.FAMILY,
    *INSTRUCTION_FAMILIES,
    entry_points.FAMILY,
    execution_modes.FAMILY,
    decorations.FAMILY,
    rounding_modes.FAMILY,
    resources.FAMILY,
    explicit_layout.FAMILY,
    block_layout.FAMILY,
    interfaces.FAMILY,
    built_ins.FAMILY,
    transform_feedback.FAMILY,
    divergence.FAMILY,
    overlooked.FAMILY,
]


def every_family() -> list[Family]:
    """With those that only some modules need, whose checks come last."""
    return FAMILIES + loading.load()
