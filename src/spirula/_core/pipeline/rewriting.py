"""Which keywords ask for rewrites. Those are meant to change a module's behaviour, and must happen exactly once."""

from __future__ import annotations

from spirula._core.hints import cast
from spirula._core.optimize.options import SPLIT_BOTH, SPLIT_STRUCTS, SWITCH_ON_INDICES
from spirula._core.optimize.passes import REWRITES
from spirula._core.pipeline.keywords import BuildOptions, names_in

MOVES = frozenset(["rebind", "switch_descriptorset", "keep_outputs"])  # done before optimizing, unlike the others
REWRITE_KEYWORDS = MOVES | {"convert_to_sampled_image"}


def without(keywords: BuildOptions, names: frozenset[str]) -> BuildOptions:
    return cast(BuildOptions, {name: value for name, value in keywords.items() if name not in names})


def without_rewrites(keywords: BuildOptions, keep: frozenset[str] = frozenset()) -> BuildOptions:
    kept = without(keywords, REWRITE_KEYWORDS - keep)
    # A switch on an index is only right if the index is uniform where it must be, which no verifier can know.
    rewrites = {row.name for row in REWRITES} | {SPLIT_STRUCTS, SPLIT_BOTH, SWITCH_ON_INDICES}
    if not rewrites.isdisjoint(passes := names_in(kept.get("passes", ()))):
        kept["passes"] = [name for name in passes if name not in rewrites]
    return kept
