"""The errors that Spirula raises, and the diagnostics that they carry. Both are public and can be pickled."""

from __future__ import annotations


def printable(text: str) -> str:
    """Text from a module, with anything that a terminal would act on written as an escape."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


class Diagnostic:
    """One finding about a module. `str()` gives the full explanation.

    `file`, `line` and `column` are the place in the shader's source, where debug info gives it; in a verdict on
    assembly they are otherwise the place in that text. `listing` holds the instructions concerned, and `span` the start
    and length of the operand at fault in the last of them.
    """

    def __init__(
        self,
        rule: str,
        message: str,
        *,
        severity: str = "error",
        vuid: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        function: str | None = None,
        listing: tuple[str, ...] = (),
        span: tuple[int, int] | None = None,
        notes: tuple[str, ...] = (),
        help: str | None = None,
    ) -> None:
        self.rule = rule
        self.message = message
        self.severity = severity
        self.vuid = vuid
        self.file = file
        self.line = line
        self.column = column
        self.function = function
        self.listing = listing
        self.span = span
        self.notes = notes
        self.help = help

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Diagnostic) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"Diagnostic({self.rule!r}, {self.message!r})"

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.rule}]: {self.message}"]
        position = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        if self.line and not self.file:
            position = f"line {position}"
        place = ", ".join(part for part in (position, self.function and f"in {self.function}") if part)
        if place:
            lines.append(f"  --> {place}")
        lines += [f"   |  {text}" for text in self.listing]
        if self.span:
            lines.append(f"   |  {' ' * self.span[0]}{'^' * self.span[1]}")
        lines += [f"   = note: {note}" for note in (*self.notes, self.vuid) if note]
        if self.help:
            lines.append(f"   = help: {self.help}")
        return "\n".join(map(printable, lines))


class SpirulaError(Exception):
    """The base of every error that Spirula raises. `exit_status` is what the command would return."""

    exit_status = 1


class InputError(SpirulaError):
    """The input is wrong. `diagnostics` has at least one entry, and `str()` explains them all."""

    def __init__(self, message: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message, diagnostics)
        self.message = message
        self.diagnostics = diagnostics or (Diagnostic("unreadable-input", message),)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.args[1]), printable(self.message)])


class UsageError(SpirulaError, ValueError):
    """An option is unknown or has a value that can't be used."""

    exit_status = 2


class UnsupportedError(SpirulaError):
    """`run` or `verify` met something that it cannot execute, or a verdict is unknown.

    If that came from `verify`, its `verification` has the verdicts.
    """

    exit_status = 3
    verification: object = None


class DifferenceError(SpirulaError):
    """With `verify=True`, the output would not behave as the input does. The message names the pass at fault."""

    exit_status = 4


class InternalError(SpirulaError):
    """A bug in Spirula. No output is produced."""

    exit_status = 70
