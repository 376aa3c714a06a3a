"""Source lines for problems with global variables and their types, which front ends give no line of their own."""

from __future__ import annotations

from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context


def point_at_first_uses(context: Context) -> None:
    first_uses: dict[Inst, Inst] = {}
    for uses in context.direct_uses.values():
        for variable, user in uses.items():
            if _has_line(user):
                first_uses.setdefault(variable, user)
    for problem in context.problems:
        subject = problem.place or problem.inst
        if subject is not None and subject in first_uses and not _has_line(subject):
            problem.place = first_uses[subject]
            problem.notes.append(f"the line is that of the first use of {quoted(subject)}")


def _has_line(inst: Inst) -> bool:
    loc = inst.loc
    return loc is not None and (loc.line is not None or loc.debug_line is not None)
