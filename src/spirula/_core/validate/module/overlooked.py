"""The odd corners of other rules, where spirv-val doesn't apply them. Any family may report these."""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.ir.problem import Problem
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import Rule

FAMILY: Final[Family] = Family("Corners")
OVERLOOKED: Final[Rule] = FAMILY.rule(
    "overlooked",
    "The other rules also hold for untyped variables, vectors whose size is an id, and more that spirv-val skips.",
    spec_only=True,
)
OVERLOOKED_TYPE: Final[Rule] = FAMILY.rule(
    "overlooked-type",
    "Types also suit their instructions in such corners, as in a specialized access chain.",
    spec_only=True,
    stops_passes=True,
)


def tolerate(context: Context, problem: Problem) -> None:
    """Turn an error that has been reported into an `overlooked-type`."""
    problem.rule, problem.is_tolerated = OVERLOOKED_TYPE.name, not context.target.strict
