"""Why a run stops early."""

from __future__ import annotations

from spirula._core.errors import Diagnostic, printable
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import source_position
from spirula._core.ir.describe import explain, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import Problem

OUT_OF_BOUNDS: Final = "out-of-bounds"
UNDEFINED_VALUE: Final = "undefined-value"
UNDEFINED_BEHAVIOUR: Final = "undefined-behaviour"
DATA_RACE: Final = "data-race"
DIVERGENT_INDEX: Final = "divergent-index"
STEP_LIMIT: Final = "step-limit"
MISSING_INPUT: Final = "missing-input"
UNSUPPORTED: Final = "unsupported"

_MAX_FRAMES: Final = 20


@final
class Fault(Exception):
    """Raised where the trouble is seen. The machine then adds the instruction and the calls that led to it."""

    # mypyc only finds an exception's attributes if they are declared.
    rule: str
    message: str
    help: str
    is_warning: bool
    inst: Inst | None
    invocation: int
    notes: list[str]

    def __init__(self, rule: str, message: str, help: str = "") -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.help = help
        self.is_warning = False
        self.inst = None
        self.invocation = 0
        self.notes = []

    def locate(self, inst: Inst, calls: list[Inst]) -> None:
        """`calls` has the innermost first."""
        self.inst = inst
        self.notes.extend([f"called from {place_of(call)}" for call in calls[:_MAX_FRAMES]])
        if len(calls) > _MAX_FRAMES:
            self.notes.append(f"and from {len(calls) - _MAX_FRAMES} more calls")

    def diagnostic(self) -> Diagnostic:
        problem = Problem(self.rule, self.message, self.inst, help=self.help, is_warning=self.is_warning)
        problem.notes = self.notes
        return explain(problem)


def place_of(inst: Inst) -> str:
    file, line, column = source_position(inst.loc)
    function = "the module" if inst.block is None else quoted(inst.block.function.inst)
    if not line:
        return function
    return f"{function} at {printable(file)}:{line}" + (f":{column}" if column else "")
