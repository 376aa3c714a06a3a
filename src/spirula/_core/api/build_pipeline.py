"""`spirula.build_pipeline`."""

from __future__ import annotations

import os

from spirula._core.api.build import BuiltModule
from spirula._core.batch.discovery import Input
from spirula._core.batch.stages import StageBuilder
from spirula._core.errors import UsageError
from spirula._core.hints import Iterable, Unpack
from spirula._core.pipeline.boundary import ApiCall, Source, read_source, source_path
from spirula._core.pipeline.keywords import BuildOptions
from spirula._core.reflect.views import as_reflection


def build_pipeline(sources: Iterable[Source], **options: Unpack[BuildOptions]) -> list[BuiltModule]:
    """Build the stages of one graphics pipeline, without the outputs that no later stage takes. In the order given."""
    if isinstance(sources, str | bytes | bytearray | memoryview | os.PathLike):
        raise UsageError("build_pipeline takes a list of modules")
    with ApiCall():
        named = [(source_path(each) or f"module {index}", read_source(each)) for index, each in enumerate(sources)]
        builder = StageBuilder([Input(name, name, content) for name, content in named], options)
        stages = [builder.built[content][0] for _, content in named]
        return [
            BuiltModule(each.binary, as_reflection(each.document), each.changes, each.warnings, each.verdict)
            for each in stages
        ]
