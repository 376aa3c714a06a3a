"""The optimizer's flags, which `opt` and `build` share."""

from __future__ import annotations

from spirula._core.cli.options import Arguments, Option
from spirula._core.cli.rewrite_flags import REWRITING, rewrite_options
from spirula._core.cli.shared import VERIFYING, legalizer_options
from spirula._core.optimize.options import INLINE_MODES
from spirula._core.pipeline.keywords import BuildOptions

GROUP = "Optimizer"
LEVELS = {"-O": "Optimize for speed.", "-Os": "Optimize for size.", "-O0": "Do only what other flags ask for."}
_SWITCHES = {
    "--fast-math": "Allow the float rewrites that Vulkan allows, not only those that are exact.",
    "--strip-debug": "Remove names, source text and line numbers.",
    "--strip-nonsemantic": "Remove non-semantic instructions and HLSL's reflection decorations.",
    "--preserve-bindings": "Keep resources that nothing uses.",
    "--preserve-interface": "Keep the variables of the entry points' interface lists that nothing uses.",
    "--preserve-spec-constants": "Keep specialization constants that nothing uses.",
}

OPTIMIZING = [
    *[Option(name, help=help, group=GROUP) for name, help in LEVELS.items()],
    Option(
        "--inline",
        choices=INLINE_MODES,
        help="Inline where it pays (the default), everywhere, or nowhere. DontInline is always obeyed.",
        group=GROUP,
    ),
    Option("--entry", value="NAME", help="Keep only this entry point.", group=GROUP),
    Option(
        "--spec",
        value="ID=VALUE",
        help="Freeze a specialization constant, by SpecId or name. May be repeated.",
        group=GROUP,
    ),
    Option("--disable", value="PASS", help="Leave out this pass or sweep. May be repeated.", group=GROUP),
    *[Option(name, help=help, group=GROUP) for name, help in _SWITCHES.items()],
    *VERIFYING,
    *REWRITING,
]


def optimizer_options(arguments: Arguments) -> BuildOptions:
    """The keywords for `OPTIMIZING`, where they were given, and `legalizer_options`."""
    options: dict[str, object] = {
        **{name[2:].replace("-", "_"): arguments.flag(name) for name in _SWITCHES},
        "level": arguments.last_of(*LEVELS)[1:],
        "inline": arguments.text("--inline"),
        "spec": arguments.pairs("--spec"),
        "disable": arguments.texts("--disable"),
        **rewrite_options(arguments),
    }
    given = {**{name: value for name, value in options.items() if value}, **legalizer_options(arguments)}
    if arguments.flag("--entry"):
        given["entry"] = arguments.text("--entry")
    return given  # type: ignore[return-value]  # The keys are BuildOptions' by construction.
