"""Building many modules into one folder. Only the calling process touches files."""

from __future__ import annotations

import os
import sys

from spirula._core.batch.discovery import Input
from spirula._core.batch.files import write_files
from spirula._core.batch.scheduling import Job, run_jobs
from spirula._core.batch.skip_record import BuildRecord
from spirula._core.errors import DifferenceError, InputError, SpirulaError, UnsupportedError, UsageError
from spirula._core.hints import TYPE_CHECKING, Iterator, Literal
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import Source, read_source, source_path
from spirula._core.pipeline.builder import Builder, Products
from spirula._core.pipeline.record import Record
from spirula._core.pipeline.steps import load_binary

if TYPE_CHECKING:
    from collections.abc import Generator
    from concurrent.futures import Executor

_SUFFIXES = (".spv", ".json")
_VERDICTS = {DifferenceError: "differs", UnsupportedError: "unknown"}


class BuiltFile(Record):
    """What became of one input. `output` is the path of the binary, with the reflection beside it as `.json`.

    A failed input has an `error`, and its earlier outputs are untouched. Only a built one has sizes, which are those
    of the binaries, and `changes`. Those and `warnings` are as in `BuiltModule`; an unchanged input has the warnings
    and the `verdict` of the build that made its outputs. One that failed its verification has a verdict too.
    """

    input: str
    output: str
    status: Literal["built", "unchanged", "failed"]
    input_size: int = 0
    output_size: int = 0
    changes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    error: SpirulaError | None = None
    verdict: str | None = None


def named_input(name: str, source: Source) -> Input:
    if os.path.splitdrive(name)[0] or {"", ".", ".."} & set(name.replace("\\", "/").split("/")):
        raise UsageError(f"{name!r} is not a path within the output folder; use a relative one without `..`")
    path = source_path(source)
    return Input(path or name, name + _SUFFIXES[0], None if path else read_source(source))


class _Item:
    def __init__(self, source: Input, folder: str) -> None:
        self.source = source
        self.name = os.path.splitext(source.relative)[0]
        self.outputs = [os.path.join(folder, *(self.name + suffix).split("/")) for suffix in _SUFFIXES]
        self.key = b""
        self.settled: BuiltFile | None = None  # known without building

    def failure(self, error: SpirulaError) -> BuiltFile:
        return BuiltFile(self.source.path, self.outputs[0], "failed", error=error, verdict=_VERDICTS.get(type(error)))


class Batch:
    """Making one plans the work and writes no output. `pending` are the inputs that have to be built."""

    def __init__(self, inputs: list[Input], folder: str, builder: Builder, *, force: bool) -> None:
        if not os.path.isdir(folder) and (os.path.exists(folder) or folder.endswith(_SUFFIXES)):
            raise UsageError(
                f"the output of a build is a folder, and {folder} names a file; name a folder, or use `spirula opt`"
            )
        if len(inputs) > 1 and (builder.keywords.get("spec") or builder.keywords.get("entry") is not None):
            from spirula._core.batch.shared_names import require_somewhere

            require_somewhere(inputs, builder)
            builder.is_among_many = True
        self._builder = builder
        self._results: Generator[Products | SpirulaError] | None = None
        self._record = BuildRecord(folder, builder.settings)
        self._items = _without_collisions([_Item(source, folder) for source in inputs], builder.target)
        if os.path.isdir(folder):
            _protect_inputs(self._items)
        for item in self._items:
            if not force and item.settled is None and self._record.knows(item.name):
                item.settled = self._if_unchanged(item)
        self.inputs = [item.source for item in self._items]
        self.pending = [item.source for item in self._items if item.settled is None]

    def uses(self, path: str) -> bool:
        """Whether the file is one of the inputs or outputs."""
        wanted = os.path.realpath(path)
        return any(os.path.realpath(own) == wanted for item in self._items for own in (item.source.path, *item.outputs))

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, *_: object) -> None:
        """Cancels the jobs that are left, and records what was built."""
        if self._results is not None:
            self._results.close()
        self._record.save()

    def run(self, executor: Executor | None) -> Iterator[BuiltFile]:
        """One result for each of `inputs`, in order, once its outputs are written."""
        jobs = (self._job(item) for item in self._items if item.settled is None)
        self._results = results = run_jobs(self._builder.products, jobs, executor)
        for item in self._items:
            yield item.settled or self._finish(item, next(results))

    def _job(self, item: _Item) -> Job:
        content = item.source.read()
        if isinstance(content, bytes):
            item.key = self._record.key(content)
        return content

    def _if_unchanged(self, item: _Item) -> BuiltFile | None:
        if not isinstance(self._job(item), bytes):
            return None
        try:
            outputs = [read_source(path) for path in item.outputs]
        except InputError:
            return None
        remarks = self._record.recall(item.name, item.key, outputs)
        if remarks is None:
            return None
        _freshen(item)
        return BuiltFile(
            item.source.path, item.outputs[0], "unchanged", warnings=remarks[1:], verdict=remarks[0] or None
        )

    def _finish(self, item: _Item, result: Products | SpirulaError) -> BuiltFile:
        if isinstance(result, SpirulaError):
            return item.failure(result)
        contents = [result.binary, result.reflection]
        try:
            write_files(dict(zip(item.outputs, contents, strict=True)), make_folders=True)
        except SpirulaError as error:
            return item.failure(error)
        self._record.add(item.name, item.key, contents, (result.verdict or "", *result.warnings))
        sizes = result.input_size, len(result.binary)
        return BuiltFile(
            item.source.path, item.outputs[0], "built", *sizes, result.changes, result.warnings, None, result.verdict
        )


def _without_collisions(items: list[_Item], target: Target) -> list[_Item]:
    """Drops an input that was named twice. Different inputs with one output all fail, since neither has more right."""
    ignores_case = sys.platform in ("darwin", "win32")
    rivals: dict[str, list[_Item]] = {}
    kept = []
    for item in items:
        if isinstance(item.source.content, SpirulaError):
            item.settled = item.failure(item.source.content)
            kept.append(item)
            continue
        group = rivals.setdefault(item.name.casefold() if ignores_case else item.name, [])
        if not any(os.path.realpath(other.source.path) == os.path.realpath(item.source.path) for other in group[:8]):
            group.append(item)
            kept.append(item)
    for group in rivals.values():
        for item in group if len(group) > 1 else ():
            other = group[item is group[0]].source.path
            message = f"this and {other} would both be written to {item.outputs[0]}; rename one, or build them apart"
            item.settled = item.failure(_why_no_module(item.source, target) or InputError(message))
    return kept


def _why_no_module(source: Input, target: Target) -> SpirulaError | None:
    """`sky.vert` and `sky.frag` collide, but what matters is that they are GLSL."""
    content = source.read()
    if isinstance(content, SpirulaError):
        return content
    try:
        load_binary(content, target)
    except InputError as error:
        return error
    return None


def _protect_inputs(items: list[_Item]) -> None:
    """Building in place would destroy the originals, and optimize its own output on each later run."""
    sources = {_identity(item.source.path): item.source.path for item in items if item.source.content is None}
    sources.pop(None, None)
    for item in items:
        for path in item.outputs:
            if lost := sources.get(_identity(path)):
                raise UsageError(f"the build would overwrite its input {lost}; choose another output folder")


def _identity(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def _freshen(item: _Item) -> None:
    """Make and Ninja would run the command for ever while the outputs are older than the input."""
    try:
        for path in item.outputs if item.source.content is None else ():
            if os.stat(path).st_mtime_ns < os.stat(item.source.path).st_mtime_ns:
                os.utime(path)
    except OSError:
        pass
