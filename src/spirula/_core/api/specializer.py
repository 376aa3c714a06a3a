"""`spirula.Specializer`."""

from __future__ import annotations

from spirula._core.formats.reader import read_module
from spirula._core.hints import Unpack
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.keywords import BuildOptions, OptimizeOptions, SpecValues, checked
from spirula._core.pipeline.optimization import Optimization
from spirula._core.pipeline.steps import work_on

_UNTIL_SPECIALIZED: BuildOptions = {
    "preserve_spec_constants": True,
    "freeze_spec_constants": False,
    "strip_debug": False,
}


class Specializer:
    """An ubershader that is validated and optimized once, and then specialized many times.

    It takes the keywords of `optimize`, can be pickled, and may be used from several threads.
    """

    def __init__(self, source: Source, **options: Unpack[OptimizeOptions]) -> None:
        with ApiCall():
            keywords = checked(options, OptimizeOptions.__optional_keys__)
            optimization = Optimization(keywords | _UNTIL_SPECIALIZED)
            self._binary = work_on(source, optimization.target, optimization.run)
        self._options: BuildOptions = {**keywords, "spec_defaults": None}

    def specialize(self, spec: SpecValues) -> bytes:
        """The module with these constants frozen, by SpecId or by name, and optimized again."""
        with ApiCall():
            optimization = Optimization({**self._options, "spec": spec})
            with optimization.trusting(self._binary):
                module = read_module(self._binary)
                optimization.apply(module)
                return optimization.finish(module, self._binary)
