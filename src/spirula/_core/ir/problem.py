"""A finding that still points into the IR. `describe.explain` turns it into a `Diagnostic` for users."""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Annotation, Inst

NO_OPERAND: Final = -1
RESULT_TYPE: Final = -2


@final
class Problem:
    """`operand` indexes `inst.args`. With `annotation`, the problem is with that decoration of `inst`."""

    def __init__(
        self,
        rule: str,
        message: str,
        inst: Inst | None = None,
        operand: int = NO_OPERAND,
        *,
        help: str = "",
        vuid: str = "",
        is_warning: bool = False,
        annotation: Annotation | None = None,
    ) -> None:
        self.rule = rule
        self.message = message
        self.inst = inst
        self.operand = operand
        self.help = help
        self.vuid = vuid
        self.is_warning = is_warning
        self.annotation = annotation
        self.is_tolerated = False  # an error to the passes, but only a warning in a verdict
        self.is_echo = False  # of another error, in whose notes it is told
        self.is_fixable = False  # by legalization
        self.context: list[Inst] = []  # listed before `inst`; by default, the marked operand's definition
        self.place: Inst | None = None  # whose source position to give, if not that of `inst`
        self.notes: list[str] = []
