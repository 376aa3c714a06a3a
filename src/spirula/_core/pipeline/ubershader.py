"""Making variants of one optimized module: prune its binary, and then optimize only what is left."""

from __future__ import annotations

from spirula._core.errors import InternalError
from spirula._core.formats.reader import read_module
from spirula._core.optimize.driver import optimize_module
from spirula._core.pipeline.keywords import BuildOptions, SpecValues
from spirula._core.pipeline.optimization import Optimization
from spirula._core.pipeline.rewriting import without_rewrites
from spirula._core.semantics.specialization import spec_bits, spec_constants
from spirula._core.variants.output import Variant
from spirula._core.variants.preparation import prepare


class Ubershader:
    """Nothing in it changes once it is made."""

    def __init__(self, binary: bytes, keywords: BuildOptions) -> None:
        self._binary = binary
        self._keywords = keywords
        self._rest = Optimization({**keywords, "spec": None})
        options = self._options = self._rest.options()
        options.is_non_uniform_spread = True  # by `prepare`
        # -O0 asks for no pruning, and `opaque` for names that pruning may have stripped.
        self._prunes_first = keywords.get("level") != "O0" and not (options.opaque and options.strip_debug)
        self._rewrites = without_rewrites(keywords) != keywords or "canonicalize-ids" in options.sweeps
        with self._rest.trusting(binary):
            module = read_module(binary)
            self._declared = spec_constants(module)
            module.release()
            self._plan = prepare(binary, options)

    def pruned(self, spec: SpecValues) -> bytes:
        if self._plan is None or self._rewrites:
            return self.optimized(spec)
        variant = Variant(self._plan, spec_bits(self._declared, spec or {}))
        rest = self._rest
        if not rest.skip_validation and (variant.is_in_doubt or variant.bound > rest.target.limit("id-bound")):
            try:
                self._with(spec).read_back(variant.binary, self._binary).release()
            except InternalError:
                self._blame_values(variant)
                raise
        if rest.verifies:
            self._with(spec).verify(self._binary, variant.binary)
        return variant.binary

    def optimized(self, spec: SpecValues) -> bytes:
        whole = self._with(spec)
        with whole.trusting(self._binary):
            if self._plan is None or not self._prunes_first:
                module = read_module(self._binary)
                whole.apply(module)
                return whole.finish(module, self._binary)
            variant = Variant(self._plan, spec_bits(self._declared, spec or {}))
            try:
                module = read_module(variant.binary)
                optimize_module(module, self._options)
                return whole.finish(module, self._binary)
            except InternalError:
                self._blame_values(variant)
                raise

    def _blame_values(self, variant: Variant) -> None:
        """Pruning works out more expressions than freezing does, such as `n / 0 * 0`."""
        if variant.is_in_doubt:
            self._rest.blame_values(variant.binary)

    def _with(self, spec: SpecValues) -> Optimization:
        """It can tell whether these values are to blame for an invalid result."""
        return Optimization({**self._keywords, "spec": spec}, self._rest.target)
