"""spirv-opt's pass flags, each mapped to what does that job here, and its `-Oconfig` files."""

from __future__ import annotations

from spirula._core.cli.options import Option
from spirula._core.errors import UsageError
from spirula._core.optimize import options as sweep

GROUP = "Passes, as spirv-opt names them"
LEGALIZE = "legalize"
INLINE_ALL = "inline-all"

# What to do, the explanation, and the flags that ask for it.
_PASSES: list[tuple[tuple[str, ...], str, str]] = [
    (
        (LEGALIZE, sweep.MEMORY, sweep.VALUES, sweep.CONTROL, sweep.DEAD_CODE, sweep.GLOBALS, sweep.INTERFACES),
        "Take illegal input and legalize it, then tidy it with the memory, values, control, dead-code, globals and "
        "interfaces sweeps. Nothing is inlined.",
        "legalize-hlsl",
    ),
    (
        (LEGALIZE,),
        "Take illegal input and legalize it.",
        "fix-storage-class fix-func-call-param fix-opextinst-opcodes interp-fixup legalize-multidim-array "
        "dedupe-interlock-invocation spread-volatile-semantics",
    ),
    ((INLINE_ALL,), "The same as --inline=all.", "inline-entry-points-exhaustive"),
    (
        (sweep.MEMORY,),
        f"The memory sweep. {sweep.SWEEPS[sweep.MEMORY]} The sweep has its own size limit, in place of N.",
        "ssa-rewrite scalar-replacement private-to-local convert-local-access-chains copy-propagate-arrays "
        "eliminate-local-single-block eliminate-local-single-store eliminate-local-multi-store",
    ),
    (
        (sweep.VALUES,),
        f"The values sweep. {sweep.SWEEPS[sweep.VALUES]} The sweep has its own threshold, in place of N.",
        "ccp simplify-instructions redundancy-elimination local-redundancy-elimination combine-access-chains "
        "eliminate-insert-extract reduce-load-size",
    ),
    (
        (sweep.CONTROL,),
        f"The control sweep. {sweep.SWEEPS[sweep.CONTROL]}",
        "eliminate-dead-branches merge-blocks cfg-cleanup if-conversion",
    ),
    ((sweep.MERGE_RETURNS,), sweep.ON_REQUEST[sweep.MERGE_RETURNS], "merge-return"),
    ((sweep.WRAP_KILLS,), sweep.ON_REQUEST[sweep.WRAP_KILLS], "wrap-opkill"),
    ((sweep.UNROLL,), f"The unroll sweep. {sweep.SWEEPS[sweep.UNROLL]}", "loop-unroll"),
    (
        (sweep.DEAD_CODE, sweep.GLOBALS, sweep.INTERFACES),
        "The dead-code, globals and interfaces sweeps.",
        "eliminate-dead-code-aggressive",
    ),
    ((sweep.DEAD_CODE,), f"The dead-code sweep. {sweep.SWEEPS[sweep.DEAD_CODE]}", "vector-dce eliminate-dead-inserts"),
    ((sweep.DEAD_FUNCTIONS,), sweep.ON_REQUEST[sweep.DEAD_FUNCTIONS], "eliminate-dead-functions"),
    ((sweep.DEAD_VARIABLES,), sweep.ON_REQUEST[sweep.DEAD_VARIABLES], "eliminate-dead-variables"),
    ((sweep.DEAD_CONSTANTS,), sweep.ON_REQUEST[sweep.DEAD_CONSTANTS], "eliminate-dead-const"),
    (
        (sweep.MEMORY,),
        "The memory sweep, which splits local structs. A block keeps all of its members.",
        "eliminate-dead-members",
    ),
    (
        (sweep.CONSTANTS,),
        f"The constants sweep. {sweep.SWEEPS[sweep.CONSTANTS]}",
        "unify-const fold-spec-const-op-composite",
    ),
    (
        (sweep.INTERFACES,),
        f"The interfaces sweep. {sweep.SWEEPS[sweep.INTERFACES]} Outputs stay, so stages still match.",
        "remove-unused-interface-variables remove-unused-interface-variables-pass",
    ),
    ((sweep.CAPABILITIES,), f"The capabilities sweep. {sweep.SWEEPS[sweep.CAPABILITIES]}", "trim-capabilities"),
    ((), "Number the ids without gaps, as every output has them.", "compact-ids"),
]
_WITH_NUMBER = ("scalar-replacement", "reduce-load-size")

ACTIONS = {
    Option(f"--{name}", help=help, value="N" * (name in _WITH_NUMBER), optional=True, group=GROUP): actions
    for actions, help, names in _PASSES
    for name in names.split()
}

_UNSUPPORTED = {
    "Spirula has no loop transformation but --loop-unroll": (
        "loop-fission loop-fusion loop-invariant-code-motion loop-peeling loop-peeling-threshold loop-unroll-partial "
        "loop-unswitch"
    ),
    "Spirula doesn't rearrange the bindings, inputs or layouts of a legal module": (
        "convert-to-sampled-image descriptor-array-scalar-replacement descriptor-composite-scalar-replacement "
        "descriptor-scalar-replacement eliminate-dead-input-components replace-desc-array-access-using-var-index "
        "resolve-binding-conflicts split-combined-image-sampler struct-packing switch-descriptorset"
    ),
    "Spirula doesn't change what a module means or which features it is written in": (
        "amd-ext-to-khr convert-relaxed-to-half graphics-robust-access modify-maximal-reconvergence relax-float-ops "
        "replace-invalid-opcode upgrade-memory-model"
    ),
    "Spirula has no such pass": (
        "canonicalize-ids flatten-decorations remove-duplicates strength-reduction workaround-1209"
    ),
}
REFUSALS = {f"--{name}": reason for reason, names in _UNSUPPORTED.items() for name in names.split()}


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

    try:
        with open(path, "rb") as file:
            data = file.read()
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
        words = shlex.split(text, comments=True)
    except (OSError, ValueError) as error:
        raise UsageError(f"can't read -Oconfig={path}: {getattr(error, 'strerror', error)}") from None
    if any(word.startswith("-Oconfig") for word in words):
        raise UsageError(f"{path} has a -Oconfig of its own; these files can't be nested")
    return words
