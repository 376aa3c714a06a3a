"""The executors behind `-j` and `--scheduler`."""

from __future__ import annotations

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from spirula._core.errors import SpirulaError, UsageError

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class LocalPool(Executor):
    """Worker processes, each with a pipe of its own, and replaced when it dies.

    ProcessPoolExecutor's workers share one pipe, so the death of one breaks the pool, or hangs it if that was in the
    middle of a reply. Workers write no files, so shutting down just kills them.
    """

    def __init__(self, size: int) -> None:
        # A forked worker has Spirula imported already. That is safe only on Linux, and before there are threads.
        self._workers = [_Worker("fork" if sys.platform == "linux" else "spawn") for _ in range(size)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)
        self._is_closing = False

    def submit(
        self, fn: Callable[_Parameters, _Result], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
    ) -> Future[_Result]:
        return self._threads.submit(self._call, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:  # noqa: FBT001, FBT002
        self._is_closing = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.process.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()

    def _call(self, task: Callable[[], _Result]) -> _Result:
        worker = self._idle.get()
        try:
            if worker.pipe.closed and not self._is_closing:
                worker = _Worker("spawn")
                self._workers.append(worker)
            return worker.call(task)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, start_method: str) -> None:
        context: Any = multiprocessing.get_context(start_method)
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, self.pipe), daemon=True)
        self.process.start()
        far_end.close()

    def call(self, task: Callable[[], _Result]) -> _Result:
        try:
            self.pipe.send(task)
            result: _Result = self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise ChildProcessError(f"its process ended with status {self.process.exitcode}") from None
        return result

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Connection, parents_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent deals with it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parents_end.close()  # so that the pipe ends when the parent does
    gc.freeze()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(pipe.recv()())


@contextmanager
def dask_cluster(address: str) -> Iterator[Executor]:
    try:
        distributed = __import__("distributed")
    except ImportError:
        raise UsageError("--scheduler needs Dask: pip install 'spirula[dask]'") from None
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        advice = "start it, or leave --scheduler out to work on this machine"
        raise SpirulaError(f"can't reach the Dask scheduler at {address}: {error}; {advice}") from None
    with client:
        if not client.nthreads():
            print(f"note: {address} has no workers yet; waiting for one", file=sys.stderr)
        yield client.get_executor(pure=False)
