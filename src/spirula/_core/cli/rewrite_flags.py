"""The flags for the rewrites that an engine asks for, which `opt` and `build` share."""

from __future__ import annotations

from spirula._core.cli.options import Arguments, Option
from spirula._core.optimize.options import SPLIT_BOTH
from spirula._core.optimize.passes import all_passes

GROUP = "Rewrites"
_PASSES = {
    Option(f"--{flag}", help=row.summary, group=GROUP): row.name
    for row in all_passes()
    for flag in row.rewrite_flags.split()
} | {Option(f"--{SPLIT_BOTH}", help="Split both the structs and the arrays of descriptors.", group=GROUP): SPLIT_BOTH}
REWRITING = [
    Option(
        "--rebind",
        value="OLD=SET.BINDING",
        help="Move the resource with this name, or those at this SET.BINDING, if there are any. May be repeated.",
        group=GROUP,
    ),
    Option("--switch-descriptorset", value="FROM:TO", help="Move a whole set. May be repeated.", group=GROUP),
    Option(
        "--convert-to-sampled-image",
        value='"SET:BINDING ..."',
        help="Make the image at each binding, with the sampler there if there is one, a combined image sampler.",
        group=GROUP,
    ),
    *_PASSES,
]


def rewrite_options(arguments: Arguments) -> dict[str, object]:
    return {
        "passes": [_PASSES[option] for option, _ in arguments.given if option in _PASSES],
        "rebind": arguments.pairs("--rebind"),
        "switch_descriptorset": _switched_sets(arguments.texts("--switch-descriptorset")),
        "convert_to_sampled_image": " ".join(arguments.texts("--convert-to-sampled-image")).split(),
    }


def _switched_sets(texts: list[str]) -> dict[int, int]:
    """As in spirv-opt, each switch sees the result of the one before."""
    moves: dict[int, int] = {}
    for text in texts:
        from spirula._core.optimize.rewrites.requests import set_pair

        old, new = set_pair(text)
        moves = {old: new} | {first: new if last == old else last for first, last in moves.items()}
    return moves
