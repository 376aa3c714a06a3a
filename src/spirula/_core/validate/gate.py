"""Letting only valid modules into a pass, and out of Spirula."""

from __future__ import annotations

from spirula._core.errors import InternalError
from spirula._core.formats.reader import read_module
from spirula._core.ir.describe import explain, input_error
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.validate.driver import find_problems


def errors_in(module: Module, target: Target) -> list[Problem]:
    return [problem for problem in find_problems(module, target, wants_warnings=False) if not problem.is_warning]


def require_valid(module: Module, target: Target) -> None:
    if errors := errors_in(module, target):
        raise input_error(f"the module is not valid for {target.env}", errors)


def read_back(binary: bytes, target: Target) -> Module:
    """The binary of a module that we changed, read again and found valid."""
    written = read_module(binary)
    if errors := errors_in(written, target):
        refuse_growth(errors)
        raise InternalError(f"this is a bug in Spirula: its output would be invalid\n{explain(errors[0])}")
    return written


def refuse_growth(errors: list[Problem]) -> None:
    """Inlining, unrolling and legalizing can take a module past a limit that it was within. That is no bug."""
    if passed := [problem for problem in errors if problem.rule.endswith("-limit")]:
        for problem in passed:
            problem.help = "raise the limit with its --max- flag; if optimizing is the cause, try --inline=none or -O0"
        raise input_error("the output would pass a limit", passed)
