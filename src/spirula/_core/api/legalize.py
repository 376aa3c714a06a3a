"""`spirula.legalize`, and the step that other commands share with it."""

from __future__ import annotations

from spirula._core.hints import Iterable, Unpack
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.needs import needs_legalizing
from spirula._core.legalize.options import Change, Options
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target
from spirula._core.pipeline.steps import read_unvalidated, read_well_formed, work_on
from spirula._core.validate.gate import errors_in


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
    debug_values: bool = True,
    preserve_bindings: bool = False,
    skip_validation: bool = False,
    verify: bool = False,
    **target_options: Unpack[TargetOptions],
) -> bytes:
    """Make a module's pointers and handles legal, without inlining. One that is legal already comes back unchanged.

    `opaque` names functions whose signatures must stay. `allow_copies` lets their arguments be copied in and out even
    where that may change results. Debug info gives a pointer parameter's values or, without `debug_values`, its
    address. `preserve_bindings` keeps the resources that nothing uses. `verify` tests that the result
    behaves as the source does.
    """
    with ApiCall():
        target = make_target(target_options)
        options = Options(
            [opaque] if isinstance(opaque, str) else list(opaque),
            allow_copies=allow_copies,
            debug_values=debug_values,
            preserves_resources=preserve_bindings,
        )
        legal = legalize_source(source, target, options, skip_validation=skip_validation, verify=verify)
        legal.module.release()
        return legal.binary


def legalize_source(
    source: Source, target: Target, options: Options, *, skip_validation: bool, verify: bool
) -> Legalized:
    return work_on(
        source,
        target,
        lambda binary: legalize_binary(binary, target, options, skip_validation=skip_validation, verify=verify),
    )


def legalize_binary(
    binary: bytes,
    target: Target,
    options: Options | None = None,
    *,
    skip_validation: bool = False,
    verify: bool = False,
) -> Legalized:
    """For a legal module this costs little more than one reading and one validation."""
    options = options or Options()
    module = read_unvalidated(binary, target) if skip_validation else read_well_formed(binary)
    target = without_pointer_relaxations(target)
    errors = [] if skip_validation else errors_in(module, target)
    if not errors and not skip_validation and not needs_legalizing(module, target):
        if options.opaque:
            from spirula._core.legalize.signatures import opaque_functions

            opaque_functions(module, options)  # A misspelt name is a mistake even when it has no effect.
        return Legalized(binary, module, [])
    from spirula._core.legalize.driver import repair, repair_unchecked

    if skip_validation:
        legal = Legalized(*repair_unchecked(binary, module, target, options))
    else:
        legal = Legalized(*repair(binary, module, target, options, errors))
    if verify:
        from spirula._core.api.verify import require_same_behaviour

        require_same_behaviour(binary, legal.binary, target, lambda hook: hook("legalize", legal.module))
    return legal


def without_pointer_relaxations(target: Target) -> Target:
    """These flags describe the input, and legalization is what they wait for."""
    if not target.relax_logical_pointer:
        return target
    flags = {name: getattr(target, name) for name in TargetOptions.__optional_keys__ if name != "target_env"}
    return Target(target.env, **{**flags, "relax_logical_pointer": False, "before_hlsl_legalization": False})
