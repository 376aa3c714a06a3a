"""`spirula.optimize`."""

from __future__ import annotations

from spirula._core.hints import Unpack
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.keywords import OptimizeOptions, checked
from spirula._core.pipeline.optimization import Optimization
from spirula._core.pipeline.steps import work_on


def optimize(source: Source, **options: Unpack[OptimizeOptions]) -> bytes:
    """Optimize a valid module. The result is validated before it is returned."""
    with ApiCall():
        optimization = Optimization(checked(options, OptimizeOptions.__optional_keys__))
        return work_on(source, optimization.target, optimization.run)
