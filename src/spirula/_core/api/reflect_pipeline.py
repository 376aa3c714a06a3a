"""`spirula.reflect_pipeline`."""

from __future__ import annotations

import os

from spirula._core.errors import UsageError
from spirula._core.hints import Iterable, Unpack
from spirula._core.pipeline.boundary import Source, TargetOptions, make_target
from spirula._core.pipeline.keywords import SpecValues
from spirula._core.pipeline.reflection import pipeline_document, reflection_documents
from spirula._core.reflect.views import PipelineLayout


def reflect_pipeline(
    sources: Iterable[Source],
    *,
    entry_points: Iterable[str] | None = None,
    spec: SpecValues | None = None,
    **options: Unpack[TargetOptions],
) -> PipelineLayout:
    """The descriptor set layouts and push constant ranges for the modules' entry points, or for those named.

    Each value in `spec` goes to every module that has the constant. Conflicts are returned, not raised.
    """
    if isinstance(sources, str | bytes | bytearray | memoryview | os.PathLike):
        raise UsageError("reflect_pipeline takes a list of modules")
    names = [entry_points] if isinstance(entry_points, str) else list(entry_points or ())
    target = make_target(options)
    return PipelineLayout(pipeline_document(reflection_documents(sources, spec or {}, target), names, target), [])
