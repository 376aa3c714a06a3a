"""`spirula.build_all`."""

from __future__ import annotations

import os
from concurrent.futures import Executor

from spirula._core.batch.building import Batch, BuiltFile, named_input
from spirula._core.batch.discovery import find_inputs
from spirula._core.hints import Iterable, Mapping, Unpack
from spirula._core.pipeline.boundary import Source
from spirula._core.pipeline.builder import Builder
from spirula._core.pipeline.keywords import BuildOptions

Path = str | os.PathLike[str]


def build_all(
    inputs: Path | Iterable[Path] | Mapping[str, Source],
    folder: Path,
    *,
    executor: Executor | None = None,
    force: bool = False,
    **options: Unpack[BuildOptions],
) -> list[BuiltFile]:
    """Build files and folders into `folder`, as `spirula build` does. A bad input gives a failed result, not an error.

    A mapping names each output itself: `{"sky/low": binary}` makes `sky/low.spv` and `sky/low.json`. The work runs on
    `executor`, or else in this thread. Inputs that are unchanged since the last build are skipped, unless `force`.
    """
    builder = Builder(options)
    if isinstance(inputs, Mapping):
        found = [named_input(name, source) for name, source in inputs.items()]
    else:
        paths = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
        found = find_inputs([os.fspath(path) for path in paths], os.fspath(folder))
    with Batch(found, os.fspath(folder), builder, force=force) as batch:
        return list(batch.run(executor))
