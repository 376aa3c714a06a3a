"""What the user asked of the optimizer."""

from __future__ import annotations

from spirula._core.errors import UsageError
from spirula._core.hints import Final, final

INLINE: Final = "inline"
MEMORY: Final = "memory"
VALUES: Final = "values"
CONTROL: Final = "control"
UNROLL: Final = "unroll"
DEAD_CODE: Final = "dead-code"
SIGNATURES: Final = "signatures"
CONSTANTS: Final = "constants"
GLOBALS: Final = "globals"
INTERFACES: Final = "interfaces"
CAPABILITIES: Final = "capabilities"
SWEEPS: Final = {
    INLINE: "Inline calls.",
    MEMORY: "Split aggregates, promote variables to SSA, make Private variables local, and propagate array copies.",
    VALUES: "Propagate and fold constants, number values, apply the rewrite rules, and forward loads.",
    CONTROL: "Remove dead branches, merge blocks, and turn small branches into selects.",
    UNROLL: "Unroll loops.",
    DEAD_CODE: "Remove dead instructions, stores, components, branches and loops.",
    SIGNATURES: "Turn pointer parameters into values, and remove dead parameters and results.",
    CONSTANTS: "Merge duplicate constants, and fold specialization expressions whose operands are fixed.",
    GLOBALS: "Remove dead functions, variables, types and constants.",
    INTERFACES: "Remove unused variables from the entry points' interface lists.",
    CAPABILITIES: "Remove unused capabilities, extensions and imports.",
}
DEAD_FUNCTIONS: Final = "dead-functions"
DEAD_VARIABLES: Final = "dead-variables"
DEAD_CONSTANTS: Final = "dead-constants"
WRAP_KILLS: Final = "wrap-kills"
MERGE_RETURNS: Final = "merge-returns"
# No level has these. The first three are parts of the globals sweep.
ON_REQUEST: Final = {
    DEAD_FUNCTIONS: "Remove dead functions, and nothing else.",
    DEAD_VARIABLES: "Remove the module-scope variables that nothing uses or lists, and nothing else.",
    DEAD_CONSTANTS: "Remove unused constants, specialization constants among them, and nothing else.",
    WRAP_KILLS: "Move each OpKill or OpTerminateInvocation that a continue construct can reach to its own function.",
    MERGE_RETURNS: "Leave each function one return.",
}
LEVELS: Final = ["O0", "O", "Os"]
INLINE_MODES: Final = ["auto", "all", "none"]


@final
class Options:
    """`passes` adds sweeps to those of the level; they run in the optimizer's own order.

    `frozen` holds the bits of the specialization constants to freeze and `defaults` new defaults, both by SpecId.
    `illegal_pointers` says that the module may break the logical pointer rules, as the relax flags let it.
    """

    def __init__(
        self,
        level: str = "O",
        passes: list[str] | None = None,
        *,
        inline: str = "auto",
        fast_math: bool = False,
        strip_debug: bool = False,
        strip_nonsemantic: bool = False,
        entry: str | None = None,
        freeze_spec_constants: bool = False,
        preserve_bindings: bool = False,
        preserve_interface: bool = False,
        preserve_spec_constants: bool = False,
        opaque: list[str] | None = None,
    ) -> None:
        _require_one_of("optimization level", level, LEVELS)
        _require_one_of("inlining mode", inline, INLINE_MODES)
        for name in passes or []:
            _require_one_of("pass", name, [*SWEEPS, *ON_REQUEST])
        sweeps = set(passes or [])
        if level != "O0":
            sweeps.update(SWEEPS)
        if inline == "all":
            sweeps.add(INLINE)
        elif inline == "none":
            sweeps.discard(INLINE)
        self.sweeps = sweeps
        self.collects_everything = GLOBALS in sweeps or entry is not None
        self.for_size = level == "Os"
        self.inline_all = inline == "all"
        self.fast_math = fast_math
        self.strip_debug = strip_debug
        self.strip_nonsemantic = strip_nonsemantic
        self.entry = entry
        self.freeze_spec_constants = freeze_spec_constants
        self.preserve_bindings = preserve_bindings
        self.preserve_interface = preserve_interface
        self.preserve_spec_constants = preserve_spec_constants
        self.opaque = opaque or []
        self.frozen: dict[int, int] = {}
        self.defaults: dict[int, int] = {}
        self.illegal_pointers = False
        self.needs_constants = False  # the module is only legal once some operands are constants


def _require_one_of(what: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise UsageError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")
