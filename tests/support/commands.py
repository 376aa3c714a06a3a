"""Runs Spirula's commands as a user would type them."""

import io
import subprocess
import sys
from typing import NamedTuple
from unittest import mock

from spirula._core.cli.main import run_command_line

PROGRAM = [sys.executable, "-m", "spirula"]


class Outcome(NamedTuple):
    status: int
    data: bytes
    """Standard output."""
    err: str

    @property
    def out(self):
        return self.data.decode()


def spirula(*words, stdin=b""):
    """In this process, which saves an interpreter start."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", write_through=True) for _ in range(2))
    with mock.patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(stdin)), stdout=out, stderr=err):
        status = run_command_line([str(word) for word in words])
    return Outcome(status, out.buffer.getvalue(), err.buffer.getvalue().decode())


def spirula_process(*words, stdin=b"", **options):
    done = subprocess.run([*PROGRAM, *map(str, words)], input=stdin, capture_output=True, timeout=120, **options)
    return Outcome(done.returncode, done.stdout, done.stderr.decode())
