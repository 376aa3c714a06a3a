"""`spirula dis`."""

from __future__ import annotations

import sys

from spirula._core.api.disassemble import disassemble
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import NEVER_VALIDATING, OPTIONAL_OUTPUT, TARGET, target_options
from spirula._core.cli.streams import source, write_output
from spirula._core.cli.terminal import for_terminal, is_terminal, wants_colour

_STYLES = {"string": "32", "comment": "1;30", "result": "34", "id": "33", "number": "31"}
_TOKENS = (
    r'(?s)(?P<string>"[^"\\]*(?:\\.[^"\\]*)*")|(?P<comment>;[^\n]*)|(?P<result>%\w+(?= =))|(?P<id>%\w+)'
    r"|(?<= )(?P<number>[-!]?\d(?!D\b)[\w.+-]*)"
)


def run(arguments: Arguments) -> None:
    text = disassemble(
        source(arguments.inputs[0]),
        raw_id=arguments.flag("--raw-id"),
        header=not arguments.flag("--no-header"),
        indent=not arguments.flag("--no-indent"),
        nested_indent=arguments.flag("--nested-indent"),
        offsets=arguments.flag("--offsets"),
        comment=arguments.flag("--comment"),
        handle_unknown_opcodes=arguments.flag("--handle-unknown-opcodes"),
        target_env=target_options(arguments).get("target_env"),
    )
    output = arguments.text("-o", "-")
    choice = arguments.last_of("--color", "--no-color")
    if choice == "--color" or (not choice and output == "-" and sys.stdout.isatty() and wants_colour(sys.stdout)):
        text = _coloured(for_terminal(text))
    elif is_terminal(output):
        text = for_terminal(text)
    write_output(output, text)


def _coloured(text: str) -> str:
    import re

    return re.sub(_TOKENS, lambda token: f"\x1b[{_STYLES[token.lastgroup or '']}m{token[0]}\x1b[0m", text)


COMMAND = Command(
    run,
    "[IN]",
    [
        OPTIONAL_OUTPUT,
        Option("--raw-id", help="Show ids as numbers, not as names."),
        Option("--no-header", help="Leave out the header comment."),
        Option("--no-indent", help="Don't line the opcodes up."),
        Option("--nested-indent", help="Indent blocks by their depth in structured control flow."),
        Option("--offsets", help="Show each instruction's offset in bytes."),
        Option("--comment", help="Add headings, and show decorations beside what they decorate."),
        Option("--handle-unknown-opcodes", help="Show what can't be decoded as OpUnknown, with its words."),
        Option("--color", help="Use colour, which is the default on a terminal."),
        Option("--no-color", help="Use no colour."),
        NEVER_VALIDATING,
        *TARGET,
    ],
    details="In a file or a pipe, the text assembles to the same instructions. On a terminal or in colour, control "
    "codes in strings are shown as escapes.",
    refusals={"--reorder-blocks": "a listing keeps the module's order; `spirula cfg` draws the control flow"},
)
