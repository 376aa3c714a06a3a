"""The programs' entry points: pick the command, run it, and turn whatever happens into a message and a status."""

from __future__ import annotations

import gc
import io
import os
import sys

from spirula._core.cli.commands import SUMMARIES, load_command
from spirula._core.cli.options import parse, suggestion
from spirula._core.errors import InputError, InternalError, SpirulaError, UsageError

# What shells report for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141
WORKER_FLAG = "--persistent_worker"


def main() -> int:
    return program(sys.argv[1:])


def run_command_line(words: list[str]) -> int:
    """Runs `spirula WORDS...` in this process, and returns its exit status."""
    invocation = _Invocation()
    try:
        status = invocation.run(words)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        from spirula._core.cli.streams import abandon_standard_output

        abandon_standard_output()
        return PIPE_CLOSED
    except SpirulaError as error:
        return invocation.fail(error)
    except MemoryError:
        return invocation.fail(SpirulaError("out of memory"))
    except OSError as error:
        return invocation.fail(SpirulaError(f"{error.filename}: {error.strerror}" if error.filename else str(error)))
    except Exception as error:
        bug = InternalError(f"this is a bug in Spirula: {error!r}")
        bug.__cause__ = error
        return invocation.fail(bug)


def program(words: list[str]) -> int:
    gc.disable()  # Commands that handle many modules turn it back on.
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    is_worker = WORKER_FLAG in words and "--" not in words[: words.index(WORKER_FLAG)]
    status = _serve([word for word in words if word != WORKER_FLAG]) if is_worker else run_command_line(words)
    gc.freeze()  # Spares the interpreter from taking the IR apart on its way out.
    return status


def _serve(startup: list[str]) -> int:
    from spirula._core.cli.worker import serve

    try:
        return serve(run_command_line, startup, INTERRUPTED)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        return _Invocation().fail(SpirulaError(f"the worker can't go on: {error.strerror}"))


def _with_flag_file(words: list[str]) -> list[str]:
    """Where Bazel starts no worker, it runs the command with a last word `@FILE`, which has one argument a line."""
    *before, last = words or [""]
    names_itself = before[-1:] in (["-o"], ["--output"]) or "--" in before
    if not last.startswith("@") or names_itself or os.path.lexists(last):
        return words
    from spirula._core.formats.detection import text_of_file

    with open(last[1:], "rb") as file:
        try:
            text = text_of_file(file.read()).replace("\r\n", "\n").rstrip("\n")
        except UnicodeDecodeError as error:
            raise UsageError(f"can't read {last}: {error}") from None
    return before + text.split("\n") if text else before


class _Invocation:
    """Remembers how far a command line got, which is the context of its error."""

    def __init__(self) -> None:
        self.program = "spirula"
        self.file = ""

    def run(self, words: list[str]) -> int:
        name, *rest = _with_flag_file(words) or [""]
        if name == "help" and rest:
            name, rest = rest[0], ["--help"]
        if name not in SUMMARIES:
            return _run_without_command(name)
        self.program = f"spirula {name}"
        command = load_command(name)
        arguments = parse(command, rest)
        if arguments.flag("--help") or arguments.flag("--version"):
            from spirula._core.cli.helptext import command_help, version

            print(command_help(name, command) if arguments.flag("--help") else version())
            return 0
        if len(arguments.inputs) == 1:
            from spirula._core.cli.streams import input_name

            self.file = input_name(arguments.inputs[0])
        return command.run(arguments) or 0

    def fail(self, error: SpirulaError) -> int:
        from spirula._core.cli.terminal import say, show_error

        show_error(error, self.file if isinstance(error, InputError | InternalError) else "")
        if isinstance(error, UsageError):
            say(f"`{self.program} --help` shows the usage.")
        return error.exit_status


def _run_without_command(word: str) -> int:
    from spirula._core.cli.helptext import overview, version

    if not word:
        print(overview(), file=sys.stderr)
        return UsageError.exit_status
    if word not in ("-h", "--help", "help", "--version"):
        if word.startswith("-"):
            raise UsageError(f"a command must come before {word}")
        aliases = {"optimize": "opt", "validate": "val", "assemble": "as", "disassemble": "dis"}
        raise UsageError(f"unknown command {word!r}{suggestion(aliases.get(word, word), SUMMARIES)}")
    print(version() if word == "--version" else overview())
    return 0
