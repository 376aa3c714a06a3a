"""What `build` and `val` share: their inputs, where the work runs, and the progress bar."""

from __future__ import annotations

import gc
import os
import sys
import time

from spirula._core.batch.discovery import Input, find_inputs
from spirula._core.cli.options import Arguments, Option
from spirula._core.cli.streams import input_name, source
from spirula._core.cli.terminal import understands_escapes
from spirula._core.errors import UsageError
from spirula._core.pipeline.boundary import read_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from concurrent.futures import Executor
    from contextlib import AbstractContextManager
else:
    import _signal as signal  # `signal` only adds enums, which are slow to import.

BATCH = [
    Option("-j", "--jobs", value="N", help="Use N processes. The default is all cores, if there is enough work."),
    Option("--scheduler", value="ADDRESS", help="Run on this Dask cluster. Its workers need Spirula, but no files."),
    Option("-q", "--quiet", help="Print only errors: no progress, summary, notes or warnings."),
]
FOLDERS = (
    "A folder is searched at every depth for .spv, .spirv and .spvasm files, and for binaries under any other name. "
    "Hidden entries, backups and links to folders are left out. One bad file doesn't stop the rest."
)
_REDRAW_SECONDS = 0.1
_BAR_CELLS = 24


def gather_inputs(arguments: Arguments, avoid: str | None = None) -> list[Input]:
    found: list[Input] = []
    for path in arguments.inputs:
        if path == "-":
            found.append(Input(input_name(path), "stdin", read_source(source(path))))
        else:
            found += find_inputs([path], avoid)
    return found


def choose_executor(
    arguments: Arguments, inputs: list[Input], bytes_per_worker: int
) -> AbstractContextManager[Executor | None]:
    """By default there is a worker for each `bytes_per_worker` of input, which is about what repays starting one."""
    workers = arguments.number("-j", 0, least=1)
    if workers and arguments.flag("--scheduler"):
        raise UsageError("-j and --scheduler can't be used together; a scheduler has its own workers, so leave -j out")
    if len(inputs) > 1 and not gc.isenabled():
        gc.freeze()
        gc.enable()
    if inputs and arguments.flag("--scheduler"):
        from spirula._core.batch.pool import dask_cluster

        return dask_cluster(arguments.text("--scheduler"))
    workers = min(len(inputs), workers or min(_cores(), sum(module.size() for module in inputs) // bytes_per_worker))
    if workers < 2:
        return _ThisProcess()
    from spirula._core.batch.pool import LocalPool

    return LocalPool(workers)


class _ThisProcess:
    """No executor. Importing `contextlib` for this would cost as much as building a small shader."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


class OrderlyTermination:
    """Makes SIGTERM and SIGHUP unwind as Ctrl-C does, which removes temporary files and records finished work."""

    def __enter__(self) -> None:
        numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        self._previous = {
            number: signal.signal(number, lambda number, _: sys.exit(128 + number))
            for number in numbers
            if signal.getsignal(number) != signal.SIG_IGN  # as under `nohup`
        }

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Progress:
    """A bar on a terminal's last line, once the work has taken long enough to wonder. `erase` it before printing."""

    def __init__(self, total: int, *, is_wanted: bool) -> None:
        self._total = total
        self._done = 0
        self._is_shown = is_wanted and total > 1 and understands_escapes(sys.stderr)
        self._is_drawn = False
        self._drawn_at = time.monotonic()

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        self.erase()

    def advance(self) -> None:
        self._done += 1
        if self._is_shown and time.monotonic() - self._drawn_at >= _REDRAW_SECONDS:
            bar = "#" * (_BAR_CELLS * self._done // self._total)
            self._draw(f"[{bar:.<{_BAR_CELLS}}] {self._done:,}/{self._total:,}")
            self._drawn_at = time.monotonic()

    def erase(self) -> None:
        if self._is_drawn:
            self._draw("")

    def _draw(self, text: str) -> None:
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
        self._is_drawn = bool(text)
