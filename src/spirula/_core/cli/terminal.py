"""Messages for people. Whatever came from a module or a file name is escaped here, and colour is added after that."""

from __future__ import annotations

import os
import stat
import sys

from spirula._core.errors import Diagnostic, InputError, InternalError, SpirulaError, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

BOLD = "1"
DIM = "2"
RED = "1;31"
GREEN = "1;32"
YELLOW = "1;33"
BLUE = "1;34"
_SEVERITY_STYLES = {"error": RED, "warning": YELLOW, "note": BLUE}


def understands_escapes(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return os.environ.get("FORCE_COLOR", "0") not in ("", "0") or understands_escapes(stream)


def paint(text: str, style: str, stream: TextIO) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if text and wants_colour(stream) else text


def is_terminal(path: str) -> bool:
    """Whether output to this path may reach a terminal: standard output if it is one, or a device."""
    if path in ("", "-"):
        return sys.stdout.isatty()
    try:
        return stat.S_ISCHR(os.stat(path).st_mode)
    except (OSError, ValueError):
        return False


def for_terminal(text: str) -> str:
    """Lines with a module's text in them, keeping only line breaks and tabs of all that a terminal acts on."""
    lines = text.replace("\r\n", "\n").split("\n")
    return "\n".join(line if line.isprintable() else "\t".join(map(printable, line.split("\t"))) for line in lines)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(message: str, severity: str = "", file: str = "") -> None:
    """One message on standard error: `FILE: SEVERITY: MESSAGE`."""
    label = severity and paint(severity, _SEVERITY_STYLES[severity], sys.stderr) + ": "
    print(_file_prefix(file) + label + "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def show_diagnostic(diagnostic: Diagnostic, file: str = "") -> None:
    first, *rest = str(diagnostic).split("\n")
    label, _, message = first.partition(": ")
    style = _SEVERITY_STYLES.get(diagnostic.severity, BOLD)
    lines = [f"{_file_prefix(file)}{paint(label, style, sys.stderr)}: {paint(message, BOLD, sys.stderr)}"]
    for line in rest:
        margin, text = line[:5], line[5:]
        is_underline = not text.strip(" ^")
        lines.append(paint(margin, BLUE, sys.stderr) + (paint(text, style, sys.stderr) if is_underline else text))
    print("\n".join(lines), file=sys.stderr)


def show_error(error: SpirulaError, file: str = "", *, among_many: bool = False) -> None:
    """`file` is the input that was being worked on. If it is one `among_many`, each finding names it."""
    if not isinstance(error, InputError):
        say(str(error), "error", file)
        if isinstance(error, InternalError) and os.environ.get("SPIRULA_TRACEBACK"):
            import traceback

            say("".join(traceback.format_exception(error)))
        elif isinstance(error, InternalError):
            say("Please report it with the input and the command. SPIRULA_TRACEBACK=1 shows where.", "note")
        return
    for diagnostic in error.args[1]:
        show_diagnostic(diagnostic, file if among_many else "")
    say(printable(error.message), "error", "" if f" {file}:" in error.message else file)


def _file_prefix(file: str) -> str:
    return file and paint(printable(file), BOLD, sys.stderr) + ": "
