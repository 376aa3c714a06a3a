"""`spirula legalize`."""

from __future__ import annotations

from spirula._core.api.legalize import legalize_source
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import (
    LEGALIZING,
    OUTPUT,
    SKIP_VALIDATION,
    TARGET,
    VERIFY,
    target_options,
    wants_debug_values,
)
from spirula._core.cli.streams import source, write_output
from spirula._core.cli.terminal import say
from spirula._core.legalize.options import Options
from spirula._core.pipeline.boundary import ApiCall, make_target


def legalize_options(arguments: Arguments) -> Options:
    return Options(
        arguments.texts("--opaque"),
        allow_copies=arguments.flag("--allow-copies"),
        debug_values=wants_debug_values(arguments),
        preserves_resources=arguments.flag("--preserve-bindings"),
    )


def run(arguments: Arguments) -> None:
    with ApiCall():
        target = make_target(target_options(arguments))
        skip_validation = arguments.flag("--skip-validation")
        result = legalize_source(
            source(arguments.inputs[0]),
            target,
            legalize_options(arguments),
            skip_validation=skip_validation,
            verify=arguments.flag("--verify"),
        )
    write_output(arguments.text("-o"), result.binary)
    is_explaining = arguments.flag("--explain")
    for change in result.changes:
        if change.is_warning:
            say(str(change), "warning")
        elif is_explaining:
            say(str(change))
    if is_explaining and not result.changes:
        say(f"The module is already legal for {target.env}.")


COMMAND = Command(
    run,
    "IN",
    [
        OUTPUT,
        Option("--explain", help="List each change and its reason, on standard error."),
        *LEGALIZING,
        Option("--preserve-bindings", help="Keep resources that nothing uses."),
        VERIFY,
        SKIP_VALIDATION,
        *TARGET,
    ],
    details="Functions are cloned, never inlined. A module that is legal already comes out unchanged.",
)
