"""`spirula.reflect`."""

from __future__ import annotations

from spirula._core.hints import Unpack
from spirula._core.pipeline.boundary import Source, TargetOptions, make_target
from spirula._core.pipeline.keywords import SpecValues
from spirula._core.pipeline.reflection import reflection_document
from spirula._core.reflect.views import Reflection, as_reflection


def reflect(source: Source, *, spec: SpecValues | None = None, **options: Unpack[TargetOptions]) -> Reflection:
    """The interface of each entry point. The module need not be legal, and is not validated."""
    return as_reflection(reflection_document(source, spec, make_target(options)))
