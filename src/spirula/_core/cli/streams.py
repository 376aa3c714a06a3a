"""A command's inputs and outputs, where `-` is the standard stream."""

from __future__ import annotations

import io
import os
import sys

from spirula._core.batch.files import write_file
from spirula._core.errors import SpirulaError, UsageError
from spirula._core.pipeline.boundary import MAX_INPUT_BYTES, Source


class TextOnly(io.TextIOWrapper):
    """A standard stream of the persistent worker, whose contents become a JSON string."""

    def is_named(self, path: str) -> bool:
        """As by /dev/stdout."""
        return os.path.exists(path) and os.path.samestat(os.stat(path), os.fstat(self.fileno()))


def source(path: str) -> Source:
    """What to hand to the API for an input on the command line."""
    if path != "-":
        return path
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError("no input: name a file, or pipe one in")
    return sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)  # enough for the API to refuse a pipe that never ends


def input_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def write_output(path: str, data: bytes | str) -> None:
    """Writes a file atomically, or standard output for `-` or "". Text is written as UTF-8."""
    is_binary = isinstance(data, bytes)
    content = data if isinstance(data, bytes) else data.encode("utf-8", "surrogateescape")
    if path not in ("", "-") and not (isinstance(sys.stdout, TextOnly) and sys.stdout.is_named(path)):
        write_file(path, content)
    elif is_binary and isinstance(sys.stdout, TextOnly):
        raise UsageError("a worker's response can't hold a binary: name a file with -o")
    elif is_binary and sys.stdout.isatty():
        raise UsageError("a binary won't be written to a terminal: name a file with -o, or redirect the output")
    else:
        _write_standard_output(content)


def write_json(value: object, path: str = "-") -> None:
    import json

    write_output(path, json.dumps(value, indent=2) + "\n")


def _write_standard_output(content: bytes) -> None:
    try:
        sys.stdout.flush()
        rest = memoryview(content)
        while rest:  # Unbuffered, as under PYTHONUNBUFFERED, a write may be partial.
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        abandon_standard_output()
        raise SpirulaError(f"can't write to standard output: {error.strerror}") from None


def abandon_standard_output() -> None:
    """Otherwise the interpreter tries again to flush it on the way out, and complains."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
