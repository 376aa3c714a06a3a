"""`spirula.Specializer`."""

from __future__ import annotations

from spirula._core.hints import Any, Unpack
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.keywords import BuildOptions, OptimizeOptions, SpecValues, checked
from spirula._core.pipeline.optimization import Optimization
from spirula._core.pipeline.rewriting import MOVES, without, without_rewrites
from spirula._core.pipeline.steps import work_on
from spirula._core.pipeline.ubershader import Ubershader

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
            optimization = Optimization(without_rewrites(keywords, keep=MOVES) | _UNTIL_SPECIALIZED)
            self._binary = work_on(source, optimization.target, optimization.run)
            self._options: BuildOptions = {**without(keywords, MOVES), "spec_defaults": None}
            self._ubershader = Ubershader(self._binary, self._options)

    def __getstate__(self) -> dict[str, Any]:
        return {"_binary": self._binary, "_options": self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        with ApiCall():
            self._ubershader = Ubershader(self._binary, self._options)

    def specialize(self, spec: SpecValues, *, prune_only: bool = False) -> bytes:
        """The module with these constants frozen, by SpecId or by name, and optimized again.

        `prune_only` just folds what the constants decide and drops what is then dead, which is many times faster.
        """
        with ApiCall():
            return self._ubershader.pruned(spec) if prune_only else self._ubershader.optimized(spec)
