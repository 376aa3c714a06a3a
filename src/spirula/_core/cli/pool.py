"""The executors behind `-j` and `--scheduler`."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from spirula._core.errors import SpirulaError, UsageError

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_MOST_WORKERS_ON_WINDOWS = 61


class RestartingPool(Executor):
    """A process pool that replaces itself after a worker is killed, so that the rest of a batch still gets done."""

    def __init__(self, workers: int) -> None:
        self._workers = min(workers, _MOST_WORKERS_ON_WINDOWS) if os.name == "nt" else workers
        self._pool = self._start()

    def submit(
        self, fn: Callable[_Parameters, _Result], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
    ) -> Future[_Result]:
        try:
            return self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = self._start()
            return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def _start(self) -> ProcessPoolExecutor:
        # A forked worker starts with Spirula already imported. Only Linux forks safely.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
        return ProcessPoolExecutor(self._workers, context, _prepare_worker)


@contextmanager
def local_pool(workers: int) -> Iterator[Executor]:
    others = multiprocessing.active_children()
    pool = RestartingPool(workers)
    try:
        yield pool
    except BaseException:
        for worker in multiprocessing.active_children():  # They write no files, so nothing is lost.
            if worker not in others:
                worker.kill()
        pool.shutdown(wait=False)
        raise
    pool.shutdown()


@contextmanager
def dask_cluster(address: str) -> Iterator[Executor]:
    try:
        distributed = __import__("distributed")
    except ImportError:
        raise UsageError("--scheduler needs Dask: pip install 'spirula[dask]'") from None
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SpirulaError(f"can't reach the Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            print(f"note: {address} has no workers yet; waiting for one", file=sys.stderr)
        yield client.get_executor(pure=False)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent deals with it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.freeze()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
