"""Legalizing a module that has errors, and deciding whose fault it is if some remain."""

from __future__ import annotations

from spirula._core.api.pipeline import errors_in
from spirula._core.errors import InputError, InternalError, SpirulaError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar import SourceLanguage, op
from spirula._core.ir.describe import explain, input_error
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.driver import legalize_in_place
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.survey import has_variable_pointers

Repaired = tuple[bytes, Module, list[Change]]


def repair(binary: bytes, module: Module, target: Target, options: Options, errors: list[Problem]) -> Repaired:
    """`module` is `binary` as read, with these `errors`. It is used up."""
    others = [problem for problem in errors if not problem.is_fixable]
    broken = input_error(f"the module is not valid for {target.env}", others) if others else None
    # DXC leaves faults in code that nothing uses, and counts on legalization to remove it.
    if broken is not None and not _is_from_hlsl(module):
        raise broken
    try:
        return _checked(binary, module, target, options, {problem.rule for problem in errors})
    except Exception as error:
        if broken is None or (isinstance(error, SpirulaError | MemoryError) and not isinstance(error, InternalError)):
            raise
        raise broken from None


def repair_unchecked(binary: bytes, module: Module, target: Target, options: Options) -> Repaired:
    try:
        changes = legalize_in_place(module, target, options)
        result = write_module(module) if changes else binary
        return result, read_module(result), changes
    except (SpirulaError, MemoryError):
        raise
    except Exception:
        if others := [problem for problem in errors_in(read_module(binary), target) if not problem.is_fixable]:
            raise input_error("the module is too broken to legalize", others) from None
        raise


def _checked(binary: bytes, module: Module, target: Target, options: Options, broken_rules: set[str]) -> Repaired:
    """Variable pointers are first taken to be legal. If that fails, they are traced like all others."""
    if has_variable_pointers(module):
        try:
            return _attempt(module, target, options, broken_rules, keeps_variable_pointers=True)
        except (InputError, InternalError):
            module = read_module(binary)
    return _attempt(module, target, options, broken_rules, keeps_variable_pointers=False)


def _attempt(
    module: Module, target: Target, options: Options, broken_rules: set[str], *, keeps_variable_pointers: bool
) -> Repaired:
    changes = legalize_in_place(module, target, options, keeps_variable_pointers)
    result = write_module(module)
    module = read_module(result)
    remaining = errors_in(module, target)
    if not remaining:
        return result, module, changes
    if any(problem.rule in broken_rules for problem in remaining):
        raise input_error(f"legalizing doesn't make the module valid for {target.env}", remaining)
    raise InternalError(f"this is a bug in Spirula: its output would be invalid\n{explain(remaining[0])}")


def _is_from_hlsl(module: Module) -> bool:
    return any(inst.op == op.Source and inst.args[0].value == SourceLanguage.HLSL for inst in module.sources)
