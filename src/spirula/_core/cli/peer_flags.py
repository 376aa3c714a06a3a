"""spirv-opt's pass flags, each mapped to what does that job here, and its `-Oconfig` files."""

from __future__ import annotations

from spirula._core.cli.options import Option
from spirula._core.errors import UsageError
from spirula._core.optimize import options as sweep
from spirula._core.optimize.pass_kinds import Pass
from spirula._core.optimize.passes import all_passes

GROUP = "Passes, as spirv-opt names them (N is ignored)"
LEGALIZE = "legalize"
INLINE_ALL = "inline-all"

_TIDYING = (sweep.MEMORY, sweep.VALUES, sweep.CONTROL, sweep.DEAD_CODE, sweep.GLOBALS, sweep.INTERFACES)
# The flags that ask for no row of the pass table: what to do, the explanation, and their names.
_OTHERS: list[tuple[tuple[str, ...], str, str]] = [
    (
        (LEGALIZE, *_TIDYING),
        f"Take illegal input and legalize it, without inlining. Then run these sweeps: {', '.join(_TIDYING)}.",
        "legalize-hlsl",
    ),
    (
        (LEGALIZE,),
        "Take illegal input and legalize it.",
        "fix-storage-class fix-func-call-param fix-opextinst-opcodes interp-fixup interpolate-fixup "
        "legalize-multidim-array dedupe-interlock-invocation spread-volatile-semantics",
    ),
    ((INLINE_ALL,), "The same as --inline=all.", "inline-entry-points-exhaustive"),
    ((), "Number the ids without gaps, as every output has them.", "compact-ids"),
    ((), "Write decorations without groups, as every output has them.", "flatten-decorations"),
]
_WITH_NUMBER = (
    "scalar-replacement",
    "reduce-load-size",
    "loop-fission",
    "loop-fusion",
    "loop-peeling-threshold",
    "loop-unroll-partial",
)


def _flags_of_passes() -> list[tuple[tuple[str, ...], str, str]]:
    rows = all_passes()
    sweeps_by_flag: dict[str, tuple[str, ...]] = {}
    for row in rows:
        for flag in row.flags.split():
            sweeps_by_flag[flag] = (*sweeps_by_flag.get(flag, ()), row.sweeps[0])
    helps = {sweeps: _help_for(sweeps, rows) for sweeps in dict.fromkeys(sweeps_by_flag.values())}
    whole = [(sweeps, helps[sweeps], flag) for flag, sweeps in sweeps_by_flag.items()]
    return sorted(whole) + [((row.name,), row.summary, row.own_flags) for row in rows if row.own_flags]


def _help_for(sweeps: tuple[str, ...], rows: list[Pass]) -> str:
    asked = set(sweeps)
    names = [row.name for row in rows if not asked.isdisjoint(row.sweeps)]
    return f"The {' and '.join(sweeps)} {'sweeps' if sweeps[1:] else 'sweep'}: {', '.join(names)}."


ACTIONS = {
    Option(f"--{name}", help=help, value="N" * (name in _WITH_NUMBER), optional=True, group=GROUP): actions
    for actions, help, names in [*_OTHERS, *_flags_of_passes()]
    for name in names.split()
}

REFUSALS = {
    "--amd-ext-to-khr": "AMD's instructions are kept as they are; use the KHR forms in the source",
    "--convert-to-untyped": "untyped pointers need a device feature; ask the front end for them",
    "--graphics-robust-access": "no index is clamped; enable robustBufferAccess on the device",
    "--modify-maximal-reconvergence": "the mode changes what a shader means, so set it in the source",
    "--replace-invalid-opcode": "a made-up value would hide an error; `spirula val` names the instruction",
    "--struct-packing": "the host's structs would no longer match; set the layout in the source",
    "--upgrade-memory-model": "the memory model is kept; ask the front end for Vulkan's",
    "--workaround-1209": "it hides a fault of old drivers; try --disable on the pass that meets yours",
}


def expand_config_files(words: list[str]) -> list[str]:
    """Puts the flags of each `-Oconfig=FILE` in its place."""
    expanded: list[str] = []
    pending = words[::-1]
    while pending and pending[-1] != "--":
        word = pending.pop()
        if word.startswith("-Oconfig="):
            expanded += _read_config(word.partition("=")[2])
        elif word == "-Oconfig" and pending:
            expanded += _read_config(pending.pop())
        else:
            expanded.append(word)
    return expanded + pending[::-1]


def _read_config(path: str) -> list[str]:
    import shlex

    from spirula._core.formats.detection import text_of_file

    try:
        with open(path, "rb") as file:
            data = file.read()
        text = text_of_file(data)
        words = shlex.split(text, comments=True)
    except (OSError, ValueError) as error:
        raise UsageError(f"can't read -Oconfig={path}: {getattr(error, 'strerror', error)}") from None
    if any(word.startswith("-Oconfig") for word in words):
        raise UsageError(f"{path} has a -Oconfig of its own; these files can't be nested")
    return words
