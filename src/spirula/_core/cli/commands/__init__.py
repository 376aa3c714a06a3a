"""The commands. Each is a module here that defines `COMMAND`, and is imported only when it is used."""

from __future__ import annotations

import sys

from spirula._core.cli.options import Command

SUMMARIES = {
    "build": "Legalize, optimize, validate and reflect files and folders",
    "legalize": "Make illegal pointers and handles legal, without inlining",
    "opt": "Optimize a valid module",
    "val": "Check modules, and explain every error",
    "reflect": "Show the interface of each entry point",
    "link": "Join modules, matching imports to exports",
    "as": "Turn assembly text into a binary",
    "dis": "Turn a binary into assembly text",
    "cfg": "Draw the control flow for Graphviz",
    "run": "Execute an entry point without a GPU",
    "verify": "Prove or test that two modules behave alike",
    "completion": "Print a completion script for a shell",
}


def load_command(name: str) -> Command:
    module = f"{__name__}.{'as_' if name == 'as' else name}"  # `as` is a keyword.
    __import__(module)
    command: Command = sys.modules[module].COMMAND
    return command
