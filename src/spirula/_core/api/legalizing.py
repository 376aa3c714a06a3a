"""`spirula.legalize`, and the step that other commands share with it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack

from spirula._core.api.boundary import ApiCall, Source, TargetOptions, make_target
from spirula._core.api.pipeline import errors_in, load_binary, read_well_formed, write_checked
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.options import Change, Options


class Legalized:
    """A legal module: its binary, that binary as read (and validated, unless that was skipped), and what was done."""

    def __init__(self, binary: bytes, module: Module, changes: list[Change]) -> None:
        self.binary = binary
        self.module = module
        self.changes = changes


def legalize(
    source: Source,
    *,
    opaque: Iterable[str] = (),
    allow_copies: bool = False,
    skip_validation: bool = False,
    **target_options: Unpack[TargetOptions],
) -> bytes:
    """Make a module legal without inlining. One that is legal already comes back unchanged."""
    with ApiCall():
        target = make_target(target_options)
        options = Options(list(opaque), allow_copies)
        return legalize_binary(load_binary(source, target), target, options, skip_validation=skip_validation).binary


def legalize_binary(
    binary: bytes, target: Target, options: Options | None = None, *, skip_validation: bool = False
) -> Legalized:
    """For a legal module this costs one reading and one validation."""
    module = read_well_formed(binary)
    if not errors_in(module, target):
        return Legalized(binary, module, [])
    from spirula._core.legalize.driver import legalize_in_place

    changes = legalize_in_place(module, target, options or Options())
    return Legalized(*write_checked(module, target), changes)
