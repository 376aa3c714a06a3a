"""`spirula.validate`."""

from __future__ import annotations

from spirula._core.errors import Diagnostic, InputError
from spirula._core.formats.reader import read_module
from spirula._core.formats.words import is_binary
from spirula._core.hints import Callable, Unpack
from spirula._core.ir.describe import explain
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target, read_source, source_path
from spirula._core.pipeline.record import Record
from spirula._core.validate.driver import find_problems
from spirula._core.validate.engine.rule import LEGALIZE_HELP


class Validation(Record):
    """A verdict, which is true if the module is valid. Warnings don't make a module invalid."""

    errors: tuple[Diagnostic, ...]
    warnings: tuple[Diagnostic, ...]

    @property
    def valid(self) -> bool:
        return not self.errors

    def __bool__(self) -> bool:
        return self.valid


_FLAWLESS = Validation((), ())


def validate(source: Source, **options: Unpack[TargetOptions]) -> Validation:
    """Check a module against the rules of SPIR-V and of its target environment.

    A source that can't be read as SPIR-V is invalid like any other; only wrong arguments raise.
    """
    target = make_target(options)
    with ApiCall():
        try:
            data = read_source(source)
            return _judge(data, target) if is_binary(data) else _judge_text(data, source_path(source), target)
        except InputError as error:
            return Validation(error.diagnostics, ())


def _judge(binary: bytes, target: Target, describe: Callable[[Problem], Diagnostic] = explain) -> Validation:
    module = read_module(binary)
    problems = find_problems(module, target)
    if problems and any(problem.help == LEGALIZE_HELP and not problem.is_tolerated for problem in problems):
        from spirula._core.pipeline.promises import settle_help

        settle_help(binary, target, problems)
    verdict = _verdict(problems, describe)
    module.release()
    return verdict


def _judge_text(data: bytes, file: str | None, target: Target) -> Validation:
    """If there is something to report, it is found again in a copy that has the text's names and lines."""
    from spirula._core.formats.detection import are_same_faults, binary_from_text, named_binary

    verdict = _judge(
        binary_from_text(data, file, target.spirv_version, force_version=False, preserve_numeric_ids=False), target
    )
    if not verdict.errors and not verdict.warnings:
        return verdict
    try:
        copy = named_binary(data, target.spirv_version)
        if copy is None:
            return verdict
        binary, lines = copy
        named = _judge(binary, target, lambda problem: _explain_in_text(problem, file, lines))
    except InputError:
        return verdict
    return named if are_same_faults(named.errors + named.warnings, verdict.errors + verdict.warnings) else verdict


def _explain_in_text(problem: Problem, file: str | None, lines: list[int]) -> Diagnostic:
    """Without debug info, the assembly is the source."""
    diagnostic = explain(problem)
    subject = problem.annotation or problem.inst
    if diagnostic.line is None and subject is not None and subject.position < len(lines) and lines[subject.position]:
        diagnostic.file, diagnostic.line = file, lines[subject.position]
    return diagnostic


def _verdict(problems: list[Problem], describe: Callable[[Problem], Diagnostic]) -> Validation:
    if not problems:
        return _FLAWLESS
    for problem in problems:
        problem.is_warning = problem.is_tolerated
    return Validation(
        tuple([describe(problem) for problem in problems if not problem.is_warning and not problem.is_echo]),
        tuple([describe(problem) for problem in problems if problem.is_warning]),
    )
