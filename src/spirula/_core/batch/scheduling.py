"""Runs many small jobs, in this process or on an executor, and gives their results in order.

Jobs carry their input and return their output, so workers need no shared disk, and one that dies leaves nothing behind.
"""

from __future__ import annotations

from spirula._core.errors import SpirulaError
from spirula._core.hints import TYPE_CHECKING, Callable, Iterable
from spirula._core.pipeline.boundary import ApiCall

if TYPE_CHECKING:
    from collections.abc import Generator
    from concurrent.futures import Executor

    from spirula._core.batch.dispatching import Result

Job = bytes | SpirulaError
"""A module, or the reason why it couldn't be read."""


def run_jobs(
    work: Callable[[bytes], Result], jobs: Iterable[Job], executor: Executor | None
) -> Generator[Result | SpirulaError]:
    """One result for each job, or the error that it raised. `work` must be picklable."""
    if executor is None:
        return (attempt(work, job) for job in jobs)
    from spirula._core.batch.dispatching import Dispatcher

    return Dispatcher(work, executor).results(jobs)


def attempt(work: Callable[[bytes], Result], job: Job) -> Result | SpirulaError:
    if isinstance(job, SpirulaError):
        return job
    try:
        with ApiCall():
            return work(job)
    except SpirulaError as error:
        return error.with_traceback(None)  # Its frames would keep the whole IR alive.
    except MemoryError:
        return SpirulaError("out of memory")
