"""The legalizer from end to end: refuse what is hopeless, run the steps, write the result, and validate it.

`steps.py` has the steps in order, and `blame.py` decides what to say when they fail.
"""

from __future__ import annotations

from spirula._core.errors import InputError, InternalError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.blame import (
    BlamingInput,
    are_about_stages,
    is_structural,
    refuse_hopeless,
    refuse_remaining,
)
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.steps import drop_unused_declarations, legalize_in_place
from spirula._core.legalize.trace.survey import has_variable_pointers
from spirula._core.validate.gate import errors_in

Repaired = tuple[bytes, Module, list[Change]]
_MAX_STAGE_ATTEMPTS = 64


def repair(binary: bytes, module: Module, target: Target, options: Options, errors: list[Problem]) -> Repaired:
    """`module` is `binary` as read, with these `errors`. It is used up."""
    refuse_hopeless(module, target, errors)
    with BlamingInput(binary, target, errors):
        if has_variable_pointers(module):
            if repaired := _keeping_variable_pointers(module, target, options, errors):
                return repaired
            module = read_module(binary)
        return _legalized(module, target, options, errors, keeps_variable_pointers=False)


def repair_unchecked(binary: bytes, module: Module, target: Target, options: Options) -> Repaired:
    """The steps alone, for `skip_validation`."""
    with BlamingInput(binary, target, None):
        changes = legalize_in_place(module, target, options, None, keeps_variable_pointers=True)
        result = write_module(module) if changes else binary
        return result, read_module(result), changes


def _keeping_variable_pointers(
    module: Module, target: Target, options: Options, errors: list[Problem]
) -> Repaired | None:
    """None if the module uses them as it may not. Then they have to be traced like any other pointer."""
    try:
        return _legalized(module, target, options, errors, keeps_variable_pointers=True)
    except (InputError, InternalError):
        return None


def _legalized(
    module: Module, target: Target, options: Options, errors: list[Problem], *, keeps_variable_pointers: bool
) -> Repaired:
    changes = legalize_in_place(module, target, options, errors, keeps_variable_pointers=keeps_variable_pointers)
    result, module, remaining = _written(module, target)
    may_be_unused = bool(remaining) and not are_about_stages(remaining) and not any(map(is_structural, remaining))
    if may_be_unused and is_from_hlsl(module):
        from spirula._core.legalize.dxc.unused import drop_unused  # which loads part of the optimizer

        drop_unused(module, options, changes)  # DXC leaves faults in code that nothing uses.
        drop_unused_declarations(module, changes)
        result, module, remaining = _written(module, target)
    if are_about_stages(remaining):
        result, module, remaining = _without_other_stages(result, module, target, options, remaining, changes)
    refuse_remaining(target, errors, remaining)
    return result, module, changes


def _without_other_stages(
    binary: bytes, module: Module, target: Target, options: Options, remaining: list[Problem], changes: list[Change]
) -> tuple[bytes, Module, list[Problem]]:
    from spirula._core.legalize.stages import explain_folding, fold_for_stages, help_folding

    explain_folding(remaining, changes)
    before = b""
    for _attempt in range(_MAX_STAGE_ATTEMPTS):
        is_stuck = binary == before
        if not are_about_stages(remaining) or (is_stuck and not help_folding(module, options, remaining, changes)):
            break
        before = binary
        fold_for_stages(module, options, remaining)
        drop_unused_declarations(module, changes)
        binary, module, remaining = _written(module, target)
    return binary, module, remaining


def _written(module: Module, target: Target) -> tuple[bytes, Module, list[Problem]]:
    binary = write_module(module)
    module.release()
    written = read_module(binary)
    return binary, written, errors_in(written, target)
