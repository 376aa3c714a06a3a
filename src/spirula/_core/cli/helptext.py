"""`--help` and `--version`, from the declarations."""

from __future__ import annotations

import sys
from itertools import groupby
from textwrap import fill, wrap

import spirula
from spirula._core.cli.commands import SUMMARIES
from spirula._core.cli.options import Command, Option

_WIDTH = 100
_HELP_COLUMN = 32


def version() -> str:
    from spirula._core.formats import words

    kind = "pure Python" if (words.__file__ or "").endswith(".py") else "compiled"
    return f"spirula {spirula.__version__} ({kind}, Python {sys.version.split()[0]})"


def overview() -> str:
    return "\n".join(
        [
            "Legalize, optimize, validate, link, run and reflect SPIR-V.",
            "",
            "Usage: spirula COMMAND [OPTIONS] INPUT...",
            "",
            "Commands:",
            *[f"  {name:<12}{summary}" for name, summary in SUMMARIES.items()],
            "",
            "An input is a binary or assembly text, and - is standard input or output.",
            "With --persistent_worker, command lines come as lines of JSON, in Bazel's worker protocol.",
            "To start:  spirula build shaders -o built --target-env vulkan1.3",
            "For more:  spirula COMMAND --help",
        ]
    )


def usage(name: str, command: Command) -> str:
    required = [f"{option.names[0]} {option.value}" for option in command.options if option.required]
    return " ".join(["spirula", name, "[OPTIONS]", command.inputs, *required])


def option_rows(command: Command) -> dict[str, list[tuple[list[str], str]]]:
    """Under each heading, rows of spellings and what they do."""
    groups: dict[str, list[tuple[list[str], str]]] = {}
    for (group, help), options in groupby(command.options, lambda option: (option.group, option.help)):
        groups.setdefault(group, []).append(([name for option in options for name in _spellings(option)], help))
    return groups


def command_help(name: str, command: Command) -> str:
    lines = [f"{SUMMARIES[name]}.", "", f"Usage: {usage(name, command)}"]
    for paragraph in filter(None, command.details.split("\n\n")):
        lines += ["", paragraph if paragraph.startswith("  ") else fill(paragraph, _WIDTH, break_on_hyphens=False)]
    for group, rows in option_rows(command).items():
        lines += ["", f"{group}:"]
        for spellings, help in rows:
            lines += _row(spellings, help)
    return "\n".join(lines)


def _spellings(option: Option) -> list[str]:
    value = option.value and (f"[={option.value}]" if option.optional else f" {option.value}")
    return [*option.names[:-1], option.names[-1] + value]


def _row(spellings: list[str], help: str) -> list[str]:
    unbreakable = ", ".join(spelling.replace(" ", "\0") for spelling in spellings)
    left = ["  " + line.replace("\0", " ") for line in wrap(unbreakable, _WIDTH - 2, break_on_hyphens=False)]
    right = [" " * _HELP_COLUMN + line for line in wrap(help, _WIDTH - _HELP_COLUMN, break_on_hyphens=False)]
    if len(left) == 1 and len(left[0]) + 2 <= _HELP_COLUMN:
        return [left[0] + right[0][len(left[0]) :], *right[1:]]
    return left + right
