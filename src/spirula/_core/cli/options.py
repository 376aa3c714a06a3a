"""Declarations of commands and their flags, and the parser for them.

Help, shell completion and the manual's tables come from the same declarations. argparse would cost a whole
interpreter start to import, and loses the order of pass flags.
"""

from __future__ import annotations

from spirula._core.errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence


class Option:
    """A flag under all of its spellings. With `value`, the placeholder that help shows, or `choices`, it takes one.

    A value follows `=` or is the next argument; after a one-letter flag it may also be attached, as in `-j4`. An
    `optional` value can only follow `=`. `group` is its heading in help. Neighbours with one `help` share a row.
    """

    def __init__(
        self,
        *names: str,
        help: str,
        value: str = "",
        choices: Sequence[str] = (),
        optional: bool = False,
        required: bool = False,
        group: str = "Options",
    ) -> None:
        self.names = names
        self.help = help
        self.value = value or "|".join(choices)
        self.choices = choices
        self.optional = optional
        self.required = required
        self.group = group


class Command:
    """`inputs` spells the positional arguments: "IN", "BEFORE AFTER", "IN..." (one or more), or with brackets around
    what may be left out, in which case standard input is read. `run` returns the exit status, or None for 0.

    `expand` may rewrite the arguments before they are parsed. `refusals` explains flags that we know and don't support,
    and `why_not` any more that would be slow to list.
    """

    def __init__(
        self,
        run: Callable[[Arguments], int | None],
        inputs: str,
        options: Sequence[Option],
        *,
        details: str = "",
        expand: Callable[[list[str]], list[str]] | None = None,
        refusals: dict[str, str] | None = None,
        why_not: Callable[[str], str] = lambda _: "",
    ) -> None:
        self.run = run
        self.inputs = inputs
        self.options = [*options, HELP, VERSION]
        self.details = details
        self.expand = expand
        self.refusals = refusals or {}
        self.why_not = why_not
        self.by_name = {name: option for option in self.options for name in option.names}


class Arguments:
    """A parsed command line. Ask for a flag by any of its spellings; where it is repeated, the last one counts."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self.inputs: list[str] = []
        self.given: list[tuple[Option, str]] = []  # in order, with "" for no value
        self._values: dict[Option, list[str]] = {}

    def add(self, option: Option, value: str) -> None:
        self.given.append((option, value))
        self._values.setdefault(option, []).append(value)

    def texts(self, name: str) -> list[str]:
        return [*self._values.get(self._command.by_name[name], ())]

    def flag(self, name: str) -> bool:
        return self._command.by_name[name] in self._values

    def text(self, name: str, default: str = "") -> str:
        values = self.texts(name)
        return values[-1] if values else default

    def number(self, name: str, default: int, *, least: int = 0) -> int:
        if not self.flag(name):
            return default
        text = self.text(name)
        try:
            number = int(text, 16 if text.lower().startswith("0x") else 10)
        except ValueError:
            number = least - 1
        if number < least:
            raise UsageError(f"{name} takes a whole number of at least {least}, not {text!r}")
        return number

    def pairs(self, name: str) -> dict[str, str]:
        """The values of a repeated `--flag KEY=VALUE`."""
        pairs = {}
        for text in self.texts(name):
            key, equals, value = text.partition("=")
            if not key or not equals:
                raise UsageError(f"{name} takes {self._command.by_name[name].value}, not {text!r}")
            pairs[key] = value
        return pairs

    def last_of(self, *names: str) -> str:
        """Which of these rival flags came last, by its first spelling; "" if none was given."""
        return next((option.names[0] for option, _ in reversed(self.given) if option.names[0] in names), "")


HELP = Option("-h", "--help", help="Show this help.")
VERSION = Option("--version", help="Show the version, and whether this install is compiled.")


def parse(command: Command, words: list[str]) -> Arguments:
    arguments = Arguments(command)
    pending = (command.expand(words) if command.expand else words)[::-1]
    while pending:
        word = pending.pop()
        if word == "--":
            arguments.inputs += reversed(pending)
            break
        if word == "-" or not word.startswith("-"):
            arguments.inputs.append(word)
            continue
        option, value = _take_option(command, word, pending)
        arguments.add(option, value)
        if option is HELP or option is VERSION:
            return arguments
    _check_inputs(command, arguments)
    for option in command.options:
        if option.required and not arguments.flag(option.names[0]):
            raise UsageError(f"{option.names[0]} {option.value} is required")
    return arguments


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about a word that isn't known."""
    from difflib import get_close_matches

    by_stem = {name.lstrip("-"): name for name in known}
    close = get_close_matches(word.lstrip("-"), by_stem, n=1, cutoff=0.7)
    return f"; did you mean {by_stem[close[0]]}?" if close else ""


def _take_option(command: Command, word: str, pending: list[str]) -> tuple[Option, str]:
    name, equals, value = word.partition("=")
    option = command.by_name.get(name)
    if option is None:
        option = command.by_name.get(word[:2])
        # `-os` is more likely a slip for `-Os` than an output named `s`, so only numbers may be attached.
        if option is not None and option.value and word[2:].isdigit():
            return option, word[2:]
        if reason := command.refusals.get(name) or command.why_not(name):
            raise UsageError(f"{name} is not supported: {reason}")
        raise UsageError(f"unknown flag {name}{suggestion(name, command.by_name)}")
    if not option.value:
        if equals:
            raise UsageError(f"{name} takes no value")
        return option, ""
    if not equals:
        if option.optional:
            return option, ""
        if not pending or pending[-1] in command.by_name:
            raise UsageError(f"{name} needs a value: {option.value}")
        value = pending.pop()
    if not value and (option.required or option.names[0] == "-o"):  # An unset variable in a build file, most likely.
        raise UsageError(f"{name} needs a value: {option.value}")
    if option.choices and value not in option.choices:
        raise UsageError(f"{name} can't be {value!r}; choose from {', '.join(option.choices)}")
    return option, value


def _check_inputs(command: Command, arguments: Arguments) -> None:
    names = command.inputs.split()
    needed = [name for name in names if not name.startswith("[")]
    inputs = arguments.inputs
    if len(inputs) < len(needed):
        raise UsageError(f"{needed[len(inputs)].rstrip('.')} is missing")
    if len(inputs) > len(names) and "..." not in command.inputs:
        raise UsageError(f"unexpected argument {inputs[len(names)]!r}: this command takes only {command.inputs}")
    if inputs.count("-") > 1:
        raise UsageError("standard input can be read only once")
    if names and not inputs:
        inputs.append("-")
