"""Sends jobs to an executor in chunks, and finds out which job is to blame when a worker is lost."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Generic, TypeVar

from spirula._core.batch import installed_code
from spirula._core.batch.scheduling import Job, attempt
from spirula._core.errors import SpirulaError

Result = TypeVar("Result")

# A chunk is big enough to hide the cost of sending it, and small enough that workers finish together.
_CHUNK_BYTES = 96 * 1024
_CHUNK_JOBS = 32
_BYTES_IN_FLIGHT = 64 * 1024 * 1024
_OTHER_CODE = "a worker runs other code than this Spirula; install the same there, and restart it"


def _run_chunk(
    work: Callable[[bytes], Result], jobs: list[Job], stamp: bytes
) -> tuple[list[Result | SpirulaError], bytes]:
    """The results, and the digest of this worker's source unless it runs the caller's very files."""
    source = b"" if stamp == installed_code.STAMP else installed_code.source_digest()
    return [attempt(work, job) for job in jobs], source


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
        self.future: Future[tuple[list[Result | SpirulaError], bytes]] | None = None
        self.fault: Exception | None = None
        try:
            self.future = executor.submit(_run_chunk, work, jobs, installed_code.STAMP)
        except Exception as fault:  # Each kind of executor has its own way to say that it is broken.
            self.fault = fault

    def wait(self) -> list[Result | SpirulaError] | None:
        """The results; None if the executor lost them."""
        if self.future is None:
            return None
        try:
            results, source = self.future.result()
        except Exception as fault:
            self.fault = fault
            return None
        if source and source != installed_code.source_digest():
            return [SpirulaError(_OTHER_CODE) for _ in results]
        return results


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
