"""`spirula as`."""

from __future__ import annotations

from spirula._core.api.assemble import assemble
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import NEVER_VALIDATING, OUTPUT_OR_OUT_SPV, TARGET, target_options
from spirula._core.cli.streams import source, write_output


def run(arguments: Arguments) -> None:
    binary = assemble(
        source(arguments.inputs[0]),
        target_env=target_options(arguments).get("target_env"),
        preserve_numeric_ids=arguments.flag("--preserve-numeric-ids"),
    )
    write_output(arguments.text("-o", "out.spv"), binary)


COMMAND = Command(
    run,
    "[IN]",
    [
        OUTPUT_OR_OUT_SPV,
        Option("--preserve-numeric-ids", help="Make %7 the id 7. Other names get the numbers that are left."),
        NEVER_VALIDATING,
        *TARGET,
    ],
    details="The output is what the text says, valid or not. Its SPIR-V version is the newest that --target-env takes, "
    "else the one in the text's `; Version:` comment, else 1.6.",
)
