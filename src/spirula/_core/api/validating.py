"""`spirula.validate`."""

from __future__ import annotations

from typing import NamedTuple, Unpack

from spirula._core.api.boundary import ApiCall, Source, TargetOptions, make_target
from spirula._core.api.pipeline import load_binary
from spirula._core.errors import Diagnostic, InputError
from spirula._core.formats.reader import read_module
from spirula._core.ir.describe import explain
from spirula._core.ir.problem import Problem
from spirula._core.validate.driver import find_problems


class Validation(NamedTuple):
    """A verdict, which is true if the module is valid. Warnings don't make a module invalid."""

    errors: tuple[Diagnostic, ...]
    warnings: tuple[Diagnostic, ...]

    @property
    def valid(self) -> bool:
        return not self.errors

    def __bool__(self) -> bool:
        return self.valid


def validate(source: Source, **options: Unpack[TargetOptions]) -> Validation:
    """Check a module against the rules of SPIR-V and of its target environment.

    A source that can't be read as SPIR-V is invalid like any other; only wrong options raise.
    """
    target = make_target(options)
    with ApiCall():
        try:
            module = read_module(load_binary(source, target))
        except InputError as error:
            return Validation(error.diagnostics, ())
        verdict = _verdict(find_problems(module, target))
        module.release()
        del module  # while the collector is still paused
        return verdict


def _verdict(problems: list[Problem]) -> Validation:
    for problem in problems:
        problem.is_warning = problem.is_tolerated
    return Validation(
        tuple([explain(problem) for problem in problems if not problem.is_warning]),
        tuple([explain(problem) for problem in problems if problem.is_warning]),
    )
