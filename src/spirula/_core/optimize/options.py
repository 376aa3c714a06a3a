"""What the user asked of the optimizer."""

from __future__ import annotations

from spirula._core.errors import UsageError
from spirula._core.hints import TYPE_CHECKING, Callable, Final, final

if TYPE_CHECKING:
    from spirula._core.ir.module import Module

# A sweep is a group of passes that users can ask for by one name.
INLINE: Final = "inline"
MEMORY: Final = "memory"
VALUES: Final = "values"
CONTROL: Final = "control"
UNROLL: Final = "unroll"
LOOP_INVARIANTS: Final = "loop-invariants"
DEAD_CODE: Final = "dead-code"
SIGNATURES: Final = "signatures"
CONSTANTS: Final = "constants"
GLOBALS: Final = "globals"
INTERFACES: Final = "interfaces"
CAPABILITIES: Final = "capabilities"
SWEEPS: Final = [
    *[INLINE, MEMORY, VALUES, CONTROL, UNROLL, LOOP_INVARIANTS, DEAD_CODE, SIGNATURES],
    *[CONSTANTS, GLOBALS, INTERFACES, CAPABILITIES],
]
DEAD_VARIABLES: Final = "dead-variables"
DEAD_CONSTANTS: Final = "dead-constants"
SPLIT_ARRAYS: Final = "descriptor-array-scalar-replacement"
SPLIT_STRUCTS: Final = "descriptor-composite-scalar-replacement"
SPLIT_BOTH: Final = "descriptor-scalar-replacement"
SWITCH_ON_INDICES: Final = "replace-desc-array-access-using-var-index"
LEVELS: Final = ["O0", "O", "Os"]
INLINE_MODES: Final = ["auto", "all", "none"]


@final
class Options:
    """`passes` adds sweeps, or single passes, to those of the level; they run in the optimizer's own order.

    `frozen` holds the bits of the specialization constants to freeze and `defaults` new defaults, both by SpecId.
    `illegal_pointers` says that the module may break the logical pointer rules, as the relax flags let it.
    """

    def __init__(
        self,
        level: str = "O",
        passes: list[str] | None = None,
        *,
        inline: str = "auto",
        entry: str | None = None,
        opaque: list[str] | None = None,
        disable: list[str] | None = None,
    ) -> None:
        _require_one_of("optimization level", level, LEVELS)
        _require_one_of("inlining mode", inline, INLINE_MODES)
        passes, disable = _spelled_out(passes or []), _spelled_out(disable or [])
        for name in [*passes, *disable]:
            _require_one_of("pass", name, SWEEPS if name in SWEEPS else SWEEPS + _pass_names())
        sweeps = set(passes)
        if level != "O0":
            sweeps.update(SWEEPS)
        if inline == "all":
            sweeps.add(INLINE)
        elif inline == "none":
            sweeps -= {INLINE, "inliner"}
        self.disabled = disable
        self.sweeps = sweeps = sweeps.difference(self.disabled)
        self.collects_everything = (GLOBALS in sweeps or entry is not None) and "dead-globals" not in self.disabled
        self.for_size = level == "Os"
        self.inline_all = inline == "all"
        self.entry = entry
        self.opaque = opaque or []
        # Each of these is set by the keyword of its name (`Switches` in pipeline/keywords.py).
        self.fast_math = False
        self.strip_debug = False
        self.strip_nonsemantic = False
        self.freeze_spec_constants = False
        self.preserve_bindings = False
        self.preserve_interface = False
        self.preserve_spec_constants = False

        self.rebind: dict[str, tuple[int, int]] = {}  # to a set and a binding, from a name or "SET.BINDING"
        self.switch_descriptorset: dict[int, int] = {}
        self.convert_to_sampled_image: list[tuple[int, int]] = []
        self.keep_outputs: list[int] | None = None  # the locations that the next stage declares, if it is known
        self.read_components: list[int] | None = None  # of those, the ones that it reads, as 4 * location + component
        self.pipeline_slots: list[tuple[int, int, bool]] = []  # all stages' sets and bindings, and which are samplers
        self.lent: dict[str, Callable[[Module], None]] = {}  # the passes that are the legalizer's work, by name
        self.keeps_names = False  # of declarations, under `strip_debug`, for a caller that removes them later
        self.frozen: dict[int, int] = {}
        self.defaults: dict[int, int] = {}
        self.illegal_pointers = False
        self.may_store_handles = False  # in variables, as a module may before it is legalized
        self.is_non_uniform_spread = False  # every access that needs the decoration is known to have it
        self.needs_constants = False  # the module is only legal once some operands are constants

    @property
    def inlines(self) -> bool:
        return (INLINE in self.sweeps or "inliner" in self.sweeps) and "inliner" not in self.disabled

    @property
    def freezes(self) -> bool:
        return self.freeze_spec_constants or len(self.frozen) > 0

    @property
    def specializes(self) -> bool:
        return self.freezes or len(self.defaults) > 0


def _spelled_out(names: list[str]) -> list[str]:
    return [each for name in names for each in ([SPLIT_STRUCTS, SPLIT_ARRAYS] if name == SPLIT_BOTH else [name])]


def _pass_names() -> list[str]:
    from spirula._core.optimize.passes import all_passes  # which imports this module

    return [row.name for row in all_passes() if row.can_be_asked_for]


def _require_one_of(what: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise UsageError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")
