"""`spirula link`."""

from __future__ import annotations

from spirula._core.api.link import link
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import OUTPUT_OR_OUT_SPV, SKIP_VALIDATION, TARGET, target_options
from spirula._core.cli.streams import source, write_output


def run(arguments: Arguments) -> None:
    binary = link(
        [source(path) for path in arguments.inputs],
        create_library=arguments.flag("--create-library"),
        allow_partial_linkage=arguments.flag("--allow-partial-linkage"),
        allow_pointer_mismatch=arguments.flag("--allow-pointer-mismatch"),
        use_highest_version=arguments.flag("--use-highest-version"),
        skip_validation=arguments.flag("--skip-validation") and not arguments.flag("--verify-ids"),
        **target_options(arguments),
    )
    write_output(arguments.text("-o", "out.spv"), binary)


COMMAND = Command(
    run,
    "IN...",
    [
        OUTPUT_OR_OUT_SPV,
        Option("--create-library", help="Keep the exports, so that the output can be linked again."),
        Option("--allow-partial-linkage", help="Keep the imports and stubs that no input defines."),
        Option("--allow-pointer-mismatch", help="Cast a physical pointer argument whose pointee type differs."),
        Option("--use-highest-version", help="Take inputs of different SPIR-V versions, and write the highest."),
        Option("--verify-ids", help="Validate, as is the default, even with --skip-validation."),
        SKIP_VALIDATION,
        *TARGET,
    ],
    details="The inputs may have illegal pointers, and then so does the output: give it to `spirula legalize` or "
    "`spirula build`.",
    refusals=dict.fromkeys(
        ("--fnvar-targets", "--fnvar-architectures", "--fnvar-capabilities"), "Spirula doesn't link function variants"
    ),
)
