"""`spirula.link`."""

from __future__ import annotations

import os

from spirula._core.errors import InputError, UsageError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar import Capability
from spirula._core.hints import Iterable, Unpack
from spirula._core.ir.describe import input_error
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import OPENGL, Target
from spirula._core.link.joined import Input
from spirula._core.link.linker import link_modules
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target, source_path
from spirula._core.pipeline.steps import Unvalidated, read_unvalidated, read_well_formed, work_on
from spirula._core.validate.gate import errors_in


def link(
    sources: Iterable[Source],
    *,
    create_library: bool = False,
    allow_partial_linkage: bool = False,
    allow_pointer_mismatch: bool = False,
    use_highest_version: bool = False,
    skip_validation: bool = False,
    **options: Unpack[TargetOptions],
) -> bytes:
    """One module from several, with each import joined to the export of its name. The options are `spirula link`'s.

    The inputs and the result may have the faults that `legalize` fixes, and no others.
    """
    if isinstance(sources, str | bytes | bytearray | memoryview | os.PathLike) or not (sources := list(sources)):
        raise UsageError("link takes a list of one or more modules")
    target = make_target(options)
    # Vulkan and OpenGL have no libraries, so their rules are for the finished module alone.
    universal = make_target({**options, "target_env": None})
    unvalidated: list[bytes] = []
    with ApiCall(), Unvalidated(unvalidated, universal, legalizes=True):
        inputs = []
        for number, source in enumerate(sources, 1):
            label = source_path(source) or f"input {number}"
            binary, module = _load(source, label, target, None if skip_validation else universal)
            inputs.append(Input(label, module))
            unvalidated += [binary] if skip_validation else []
        module = link_modules(
            inputs,
            create_library=bool(create_library),
            allow_partial_linkage=bool(allow_partial_linkage),
            allow_pointer_mismatch=bool(allow_pointer_mismatch),
            use_highest_version=bool(use_highest_version),
        )
        binary = write_module(module)
        if not skip_validation:
            is_unfinished = (
                target.is_vulkan or target.api == OPENGL
            ) and Capability.Linkage in module.enabled_capabilities()
            errors = _require_legalizable(
                read_module(binary), universal if is_unfinished else target, "the linked module"
            )
            # Linking itself causes this one, by raising the version or by giving a type the other side's layout.
            if errors and all(problem.rule == "layout-forbidden" for problem in errors):
                from spirula._core.pipeline.legalization import Legalization

                return Legalization({}, target).run(binary).binary
        return binary


def _load(source: Source, label: str, target: Target, rules: Target | None) -> tuple[bytes, Module]:
    try:
        return work_on(source, target, lambda binary: _read(binary, target, rules))
    except InputError as error:
        message = error.message if f" {label}:" in error.message else f"{label}: {error.message}"
        raise InputError(message, error.args[1]) from None


def _read(binary: bytes, target: Target, rules: Target | None) -> tuple[bytes, Module]:
    if rules is None:
        return binary, read_unvalidated(binary, target)
    module = read_well_formed(binary)
    _require_legalizable(module, rules, "the module")
    return binary, module


def _require_legalizable(module: Module, target: Target, subject: str) -> list[Problem]:
    """Returns the errors, which legalization can fix."""
    errors = errors_in(module, target)
    if lasting := [problem for problem in errors if not problem.is_fixable]:
        raise input_error(f"{subject} is not valid for {target.env}", lasting)
    return errors
