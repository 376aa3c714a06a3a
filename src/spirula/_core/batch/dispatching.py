"""Sends jobs to an executor in chunks, and finds out which job is to blame when a worker is lost."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Generic, TypeVar

import spirula
from spirula._core.batch.scheduling import Job, attempt
from spirula._core.errors import SpirulaError

Result = TypeVar("Result")

# A chunk is big enough to hide the cost of sending it, and small enough that workers finish together.
_CHUNK_BYTES = 96 * 1024
_CHUNK_JOBS = 32
_BYTES_IN_FLIGHT = 64 * 1024 * 1024


def _run_chunk(work: Callable[[bytes], Result], jobs: list[Job], version: str) -> list[Result | SpirulaError]:
    if version != spirula.__version__:
        return [SpirulaError(f"a worker has Spirula {spirula.__version__}; install {version} there") for _ in jobs]
    return [attempt(work, job) for job in jobs]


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


class _Chunk(Generic[Result]):
    """Jobs that have been submitted together."""

    def __init__(self, work: Callable[[bytes], Result], jobs: list[Job], executor: Executor) -> None:
        self.jobs = jobs
        self.size = sum(map(_size, jobs))
        self.future: Future[list[Result | SpirulaError]] | None = None
        self.fault: Exception | None = None
        try:
            self.future = executor.submit(_run_chunk, work, jobs, spirula.__version__)
        except Exception as fault:  # Each kind of executor has its own way to say that it is broken.
            self.fault = fault

    def wait(self) -> list[Result | SpirulaError] | None:
        """The results; None if the executor lost them."""
        try:
            return self.future.result() if self.future else None
        except Exception as fault:
            self.fault = fault
            return None


class Dispatcher(Generic[Result]):
    def __init__(self, work: Callable[[bytes], Result], executor: Executor) -> None:
        self._work = work
        self._executor = executor
        self._in_flight: deque[_Chunk[Result]] = deque()
        self._bytes_in_flight = 0

    def results(self, jobs: Iterable[Job]) -> Generator[Result | SpirulaError]:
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

    def _submit(self, jobs: list[Job]) -> _Chunk[Result]:
        return _Chunk(self._work, jobs, self._executor)

    def _finish_oldest(self) -> list[Result | SpirulaError]:
        oldest = self._in_flight.popleft()
        self._bytes_in_flight -= oldest.size
        results = oldest.wait()
        if results is not None:
            return results
        # A dying worker may take the whole pool with it. Only a job that is lost while it runs alone is to blame.
        survived = [chunk.wait() is not None for chunk in self._in_flight]
        results = [self._run_alone(job) for job in oldest.jobs]
        self._in_flight = deque(
            chunk if ok else self._submit(chunk.jobs) for chunk, ok in zip(self._in_flight, survived, strict=True)
        )
        return results

    def _run_alone(self, job: Job) -> Result | SpirulaError:
        chunk = self._submit([job])
        results = chunk.wait()
        return results[0] if results else SpirulaError(f"no worker finished this file: {chunk.fault!r}")
