"""Valve's dot products of narrow floats, which accumulate in the same or a wider type."""

from __future__ import annotations

from spirula._core.grammar import Capability, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import BRAIN_FLOAT, MICROSCALING
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import wrong_type
from spirula._core.validate.instructions.shapes import lanes_of
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Mixed-precision dot products")
_DOT_PRODUCT: Final = FAMILY.rule(
    "mixed-dot-product",
    "A mixed dot product takes two vectors of like 16-bit floats, or two vectors of 8-bit floats. Each kind of "
    "input has a capability.",
)

# fmt: off
declare(FAMILY, _DOT_PRODUCT, [
    ("float32 <- float16 vector (strictly float[2]), float16 vector component=operand0 (strictly float[2]), "
     "type=result", [op.FDot2MixAcc32VALVE]),
    ("float16 <- float vector component=result (strictly float[2]), float vector component=result (strictly float[2]), "
     "type=result", [op.FDot2MixAcc16VALVE]),
    ("float32 <- float8 vector (strictly float[4]), float8 vector (strictly float[4]), type=result",
     [op.FDot4MixAcc32VALVE]),
])
# fmt: on


def _check_capability(context: Context, dot: Inst) -> None:
    source = dot.args[0].type
    if context.contents(source) & BRAIN_FLOAT:
        needed = Capability.DotProductBFloat16AccVALVE
    elif dot.op == op.FDot2MixAcc32VALVE:
        needed = Capability.DotProductFloat16AccFloat32VALVE
    else:
        needed = Capability.DotProductFloat16AccFloat16VALVE
    if not context.has(needed):
        message = f"this dot product of {quoted(source)} needs the capability {spell('Capability', needed)}"
        context.report(_DOT_PRODUCT, dot, message, 0)


def _check_lanes(context: Context, dot: Inst) -> None:
    """spirv-val lets one of the two have another size."""
    lanes = 4 if dot.op == op.FDot4MixAcc32VALVE else 2
    if lanes_of(dot.args[0].type) != lanes and lanes_of(dot.args[1].type) != lanes:
        wrong_type(context, _DOT_PRODUCT, dot, 0, f"a vector of {lanes} components")


def _check_encodings(context: Context, dot: Inst) -> None:
    for operand in (0, 1):
        if context.contents(dot.args[operand].type) & MICROSCALING:
            wrong_type(context, STRICT_OPERAND, dot, operand, "a vector of Float8E4M3EXT or Float8E5M2EXT")
            return


FAMILY.on(_check_capability, op.FDot2MixAcc32VALVE, op.FDot2MixAcc16VALVE)
FAMILY.on(_check_lanes, op.FDot2MixAcc32VALVE, op.FDot2MixAcc16VALVE, op.FDot4MixAcc32VALVE)
FAMILY.on(_check_encodings, op.FDot4MixAcc32VALVE)
