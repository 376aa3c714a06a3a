"""Says that legalization fixes an error only after trying it."""

from __future__ import annotations

from spirula._core.errors import InputError, SpirulaError
from spirula._core.hints import Final
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.pipeline.legalization import Legalization
from spirula._core.validate.engine.rule import LEGALIZE_HELP

_PROMISE: Final = "`spirula legalize` fixes this without inlining"
_AFTER_OTHERS: Final = "mend the other errors, and then try `spirula legalize`"


def settle_help(binary: bytes, target: Target, problems: list[Problem]) -> None:
    """Replace each suggestion to legalize by what comes of it."""
    help = _outcome(binary, target, problems)
    for problem in problems:
        if problem.help == LEGALIZE_HELP and not problem.is_tolerated:
            problem.help = help


def _outcome(binary: bytes, target: Target, problems: list[Problem]) -> str:
    if not all(problem.is_fixable or problem.is_warning for problem in problems):
        return _AFTER_OTHERS
    try:
        Legalization({}, target).run(binary)
    except InputError as refusal:
        reasons = [each for each in refusal.diagnostics if each.help != LEGALIZE_HELP]
        if reasons and reasons[0].help:
            return f"`spirula legalize` stops at this module: {reasons[0].message}; {reasons[0].help}"
    except SpirulaError:
        pass
    else:
        return _PROMISE
    return "change this in the source, since `spirula legalize` can't in this module"
