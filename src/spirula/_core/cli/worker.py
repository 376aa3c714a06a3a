"""`spirula --persistent_worker`: Bazel's JSON worker protocol on standard input and output, one object a line.

    {"arguments": ["val", "a.spv"], "requestId": 7}     →     {"exitCode": 0, "output": "", "requestId": 7}

Requests run in this process, one after another. The protocol moves to descriptors of its own first, so whatever a
command or one of its processes prints ends up in `output`.
"""

from __future__ import annotations

import codecs
import errno
import gc
import io
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from typing import Any, BinaryIO

from spirula._core.cli.streams import TextOnly
from spirula._core.errors import UsageError, printable

MAX_REQUEST_BYTES = 64 << 20


def serve(run: Callable[[list[str]], int], startup: list[str], interrupted: int) -> int:
    """Answers with what `run` makes of `startup` and a request's arguments, until the input ends or Ctrl-C."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as responses, _Capture() as capture:
        _keep_private([requests.fileno(), responses.fileno()])
        gc.enable()
        for line in _lines(requests):
            number = 0
            try:
                request = _decoded(line)
                number = _field(request, "requestId", 0)
                if _field(request, "cancel", default=False):
                    continue  # The request that it names has had its answer.
                status, output = _carry_out(request, run, startup), capture.take()
            except UsageError as error:
                status, output = error.exit_status, f"error: bad request: {printable(str(error))}\n"
            responses.write(json.dumps({"exitCode": status, "output": output, "requestId": number}).encode() + b"\n")
            responses.flush()
            if status == interrupted:
                return status
    return 0


def _lines(requests: BinaryIO) -> Iterator[bytes]:
    """One for each request. One that is too long is cut just past the limit, and an indented one after its `{`."""
    is_in_object = False
    while line := requests.readline(MAX_REQUEST_BYTES + 1):
        rest = line
        while len(rest) > MAX_REQUEST_BYTES and not rest.endswith(b"\n"):
            rest = requests.readline(MAX_REQUEST_BYTES + 1)
        text = line.removeprefix(codecs.BOM_UTF8).rstrip()
        if is_in_object and line.startswith((b" ", b"\t", b"}")):
            is_in_object = not line.startswith(b"}")
        elif text:
            is_in_object = text == b"{"
            yield line


def _decoded(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_REQUEST_BYTES:
        raise UsageError(f"it is longer than the limit of {MAX_REQUEST_BYTES >> 20} MiB")
    try:
        request = json.loads(line.decode("utf-8-sig").rstrip())
    except (ValueError, RecursionError) as error:
        raise UsageError(f"a request is JSON in UTF-8 on one line, and this is not: {error}") from None
    if not isinstance(request, dict):
        raise UsageError("the line is not a JSON object")
    return request


def _field(request: dict[str, Any], key: str, default: Any) -> Any:
    """As in protobuf, a key that is missing or null has its default."""
    value = request.get(key)
    if value is not None and type(value) is not type(default):
        raise UsageError(f"`{key}` takes {type(default).__name__}, not {type(value).__name__}")
    return default if value is None else value


def _carry_out(request: dict[str, Any], run: Callable[[list[str]], int], startup: list[str]) -> int:
    arguments, folder = _field(request, "arguments", []), _field(request, "sandboxDir", "")
    if not all(map(_is_word, [*arguments, folder])):
        raise UsageError("`arguments` and `sandboxDir` take only strings that a command line can hold")
    if not folder:
        return run(startup + arguments)
    try:
        with chdir(folder):
            return run(startup + arguments)
    except OSError as error:
        raise UsageError(f"can't work in {folder}: {error.strerror}") from None


def _is_word(value: object) -> bool:
    try:
        return isinstance(value, str) and b"\0" not in os.fsencode(value)
    except UnicodeEncodeError:
        return False


class _Capture:
    """Leaves no standard input, and sends standard output and error to one nameless file, down to their descriptors."""

    def __enter__(self) -> _Capture:
        self._log = os.dup(2)
        self._file = tempfile.TemporaryFile(buffering=0)
        self._streams = sys.stdin, sys.stdout, sys.stderr
        _make_null(0)
        self._redirect()
        sys.stdin = None
        sys.stdout, sys.stderr = (
            TextOnly(io.FileIO(number, "w", closefd=False), "utf-8", "backslashreplace", write_through=True)
            for number in (1, 2)
        )
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdin, sys.stdout, sys.stderr = self._streams
        os.dup2(self._log, 2)
        os.close(self._log)
        self._file.close()

    def take(self) -> str:
        """What has been printed since the last call."""
        self._file.seek(0)
        printed = self._file.readall()
        if printed:
            self._file.seek(0)
            self._file.truncate()
        self._redirect()  # A command that can't write abandons its standard output.
        return printed.decode("utf-8", "backslashreplace")

    def _redirect(self) -> None:
        for number in (1, 2):
            os.dup2(self._file.fileno(), number)


def _keep_private(descriptors: list[int]) -> None:
    """A forked process would inherit these, and a path such as /dev/fd/3 would open them again."""
    null = os.stat(os.devnull)
    streams = [found for found in map(os.fstat, descriptors) if found.st_ino and not os.path.samestat(found, null)]

    def refuse_streams(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int) and _is_among(arguments[0], streams):
            raise PermissionError(errno.EACCES, "it is a stream of the worker's protocol", arguments[0])

    def forget() -> None:
        for descriptor in descriptors:
            _make_null(descriptor)

    sys.addaudithook(refuse_streams)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=forget)


def _is_among(path: str, files: list[os.stat_result]) -> bool:
    with suppress(OSError, ValueError):
        found = os.stat(path)
        return any(os.path.samestat(found, file) for file in files)
    return False


def _make_null(descriptor: int) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, descriptor)
    os.close(null)
