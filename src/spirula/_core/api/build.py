"""`spirula.build`."""

from __future__ import annotations

from spirula._core.hints import Unpack
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.builder import Builder
from spirula._core.pipeline.keywords import BuildOptions
from spirula._core.pipeline.record import Record
from spirula._core.pipeline.steps import work_on
from spirula._core.reflect.views import Reflection, as_reflection


class BuiltModule(Record):
    """A valid module and its reflection. `changes` has a line for each thing that was legalized, with the reason.

    `warnings` are those of the changes that may alter what the shader does, which only `allow_copies` permits, and
    name each entry point that `allow_unverified` let through. With `verify`, `verdict` is the worst of their verdicts.
    """

    binary: bytes
    reflection: Reflection
    changes: tuple[str, ...]
    warnings: tuple[str, ...]
    verdict: str | None = None


def build(source: Source, **options: Unpack[BuildOptions]) -> BuiltModule:
    """Legalize, optimize, validate and reflect a module. The keywords are those of `optimize` and `legalize`."""
    with ApiCall():
        builder = Builder(options)
        built = work_on(source, builder.target, builder.build)
        return BuiltModule(built.binary, as_reflection(built.document), built.changes, built.warnings, built.verdict)
