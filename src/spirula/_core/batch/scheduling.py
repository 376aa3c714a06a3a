"""Runs many small jobs, in this process or on an executor, and gives their results in order.

Jobs carry their input and return their output, so workers need no shared disk, and one that dies leaves nothing behind.
"""

from __future__ import annotations

from spirula._core.errors import SpirulaError
from spirula._core.hints import TYPE_CHECKING, Any, Callable, Iterable, Iterator
from spirula._core.pipeline.boundary import ApiCall

if TYPE_CHECKING:
    from collections.abc import Generator
    from concurrent.futures import Executor, Future
    from typing import TypeVar

    Result = TypeVar("Result")

Job = bytes | SpirulaError
"""A module, or the reason why it couldn't be read."""
_Work = Callable[[bytes], Any]

# A chunk is big enough to hide the cost of sending it, and small enough that workers finish together.
_CHUNK_BYTES = 96 * 1024
_CHUNK_JOBS = 32
_BYTES_IN_FLIGHT = 64 * 1024 * 1024
_OTHER_CODE = "a worker runs other code than this Spirula; install the same there, and restart it"


def run_jobs(
    work: Callable[[bytes], Result], jobs: Iterable[Job], executor: Executor | None
) -> Generator[Result | SpirulaError]:
    """One result for each job, or the error that it raised. `work` must be picklable."""
    if executor is None:
        return (_attempt(work, job) for job in jobs)
    return _Dispatcher(work, executor).results(jobs)


def _attempt(work: Callable[[bytes], Result], job: Job) -> Result | SpirulaError:
    if isinstance(job, SpirulaError):
        return job
    try:
        with ApiCall():
            return work(job)
    except SpirulaError as error:
        return error.with_traceback(None)  # Its frames would keep the whole IR alive.
    except MemoryError:
        return SpirulaError("out of memory; use fewer workers with -j, or free some")


def _run_chunk(work: _Work, jobs: list[Job], stamp: bytes) -> tuple[list[Any], bytes]:
    """The results, and the digest of this worker's source unless it runs the caller's very files."""
    from spirula._core.batch import installed_code

    source = b"" if stamp == installed_code.STAMP else installed_code.source_digest()
    return [_attempt(work, job) for job in jobs], source


def _size(job: Job) -> int:
    return len(job) if isinstance(job, bytes) else 0


def _chunks(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    chunk: list[Job] = []
    size = 0
    for job in jobs:
        chunk.append(job)
        size += _size(job)
        if size >= _CHUNK_BYTES or len(chunk) == _CHUNK_JOBS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


class _Chunk:
    """Jobs that have been submitted together."""

    def __init__(self, work: _Work, jobs: list[Job], executor: Executor) -> None:
        from spirula._core.batch import installed_code  # It looks at every installed file, which only workers repay.

        self._source_digest = installed_code.source_digest
        self.jobs = jobs
        self.size = sum(map(_size, jobs))
        self.future: Future[tuple[list[Any], bytes]] | None = None
        self.fault: Exception | None = None
        try:
            self.future = executor.submit(_run_chunk, work, jobs, installed_code.STAMP)
        except Exception as fault:  # Each kind of executor has its own way to say that it is broken.
            self.fault = fault

    def wait(self) -> list[Any] | None:
        """The results; None if the executor lost them."""
        if self.future is None:
            return None
        try:
            results, source = self.future.result()
        except Exception as fault:
            self.fault = fault
            return None
        if source and source != self._source_digest():
            return [SpirulaError(_OTHER_CODE) for _ in results]
        return results


class _Dispatcher:
    """Sends jobs to an executor in chunks, and finds out which job is to blame when a worker is lost."""

    def __init__(self, work: _Work, executor: Executor) -> None:
        self._work = work
        self._executor = executor
        self._in_flight: list[_Chunk] = []
        self._bytes_in_flight = 0

    def results(self, jobs: Iterable[Job]) -> Generator[Any]:
        try:
            for group in _chunks(jobs):
                self._in_flight.append(self._submit(group))
                self._bytes_in_flight += self._in_flight[-1].size
                while self._bytes_in_flight > _BYTES_IN_FLIGHT and len(self._in_flight) > 1:
                    yield from self._finish_oldest()
            while self._in_flight:
                yield from self._finish_oldest()
        finally:
            for chunk in self._in_flight:
                if chunk.future:
                    chunk.future.cancel()

    def _submit(self, jobs: list[Job]) -> _Chunk:
        return _Chunk(self._work, jobs, self._executor)

    def _finish_oldest(self) -> list[Any]:
        oldest = self._in_flight.pop(0)
        self._bytes_in_flight -= oldest.size
        results = oldest.wait()
        if results is not None:
            return results
        # A dying worker may take the whole pool with it. Only a job that is lost while it runs alone is to blame.
        survived = [chunk.wait() is not None for chunk in self._in_flight]
        results = [self._run_alone(job) for job in oldest.jobs]
        self._in_flight = [
            chunk if ok else self._submit(chunk.jobs) for chunk, ok in zip(self._in_flight, survived, strict=True)
        ]
        return results

    def _run_alone(self, job: Job) -> Any:
        chunk = self._submit([job])
        results = chunk.wait()
        advice = "see whether it fails with -j1 too, which needs least memory"
        return results[0] if results else SpirulaError(f"no worker finished this file: {chunk.fault!r}; {advice}")
