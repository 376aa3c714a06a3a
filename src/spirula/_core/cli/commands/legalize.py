"""`spirula legalize`."""

from __future__ import annotations

from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import LEGALIZING, OUTPUT, SKIP_VALIDATION, TARGET, VERIFYING, legalizer_options
from spirula._core.cli.streams import source, write_output
from spirula._core.cli.terminal import say
from spirula._core.pipeline.boundary import ApiCall
from spirula._core.pipeline.legalization import Legalization
from spirula._core.pipeline.steps import work_on


def run(arguments: Arguments) -> None:
    with ApiCall():
        legalization = Legalization(legalizer_options(arguments))
        result = work_on(source(arguments.inputs[0]), legalization.target, legalization.run)
    write_output(arguments.text("-o"), result.binary)
    is_explaining = arguments.flag("--explain")
    for change in result.changes:
        if change.is_warning:
            say(str(change), "warning")
        elif is_explaining:
            say(str(change))
    for warning in result.assurance.warnings:
        say(warning, "warning")
    if is_explaining and not result.changes:
        say(f"The module is already legal for {legalization.target.env}.")


COMMAND = Command(
    run,
    "IN",
    [
        OUTPUT,
        Option("--explain", help="List each change and its reason, on standard error."),
        *LEGALIZING,
        Option("--preserve-bindings", help="Keep resources that nothing uses."),
        *VERIFYING,
        SKIP_VALIDATION,
        *TARGET,
    ],
    details="Functions are cloned, never inlined. A module that is legal already comes out unchanged.",
)
