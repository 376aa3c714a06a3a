"""The flags that several commands take, and their translation to the API's keywords."""

from __future__ import annotations

from spirula._core.cli.options import Arguments, Option
from spirula._core.errors import UsageError
from spirula._core.hints import TYPE_CHECKING, cast
from spirula._core.ir.target import DEFAULT_ENV, environment_names
from spirula._core.pipeline.boundary import MAX_DESCRIPTOR_BYTES, TargetOptions, is_descriptor_layout

if TYPE_CHECKING:
    from spirula._core.pipeline.keywords import BuildOptions

TARGET_GROUP = "Target"
_RELAXATIONS = {
    "--relax-block-layout": "Allow VK_KHR_relaxed_block_layout, as Vulkan 1.1 and later do.",
    "--uniform-buffer-standard-layout": "Allow std430 layout in uniform buffers.",
    "--scalar-block-layout": "Allow scalar layout in buffers and push constants.",
    "--workgroup-scalar-block-layout": "Allow scalar layout in Workgroup blocks.",
    "--skip-block-layout": "Don't check the layout of blocks.",
    "--relax-logical-pointer": "Allow variables and return values that hold logical pointers.",
    "--relax-struct-store": "Allow a store of one struct type to another with the same layout.",
    "--before-hlsl-legalization": "Allow what HLSL front ends leave for legalization to fix.",
    "--allow-localsizeid": "Allow LocalSizeId in any environment.",
    "--allow-offset-texture-operand": "Allow the Offset image operand on any image instruction.",
    "--allow-vulkan-32-bit-bitwise": "Allow bit instructions on integers that aren't 32 bits wide.",
    "--strict": "Treat as errors what the specification forbids and spirv-val lets pass.",
}
_DESCRIPTORS = {
    "--buffer-descriptor-layout": "a buffer or an acceleration structure",
    "--image-descriptor-layout": "an image",
    "--sampler-descriptor-layout": "a sampler",
    "--tensor-descriptor-layout": "a tensor",
}
_LIMITS = (
    "struct-members",
    "struct-depth",
    "local-variables",
    "global-variables",
    "switch-branches",
    "function-args",
    "control-flow-nesting-depth",
    "access-chain-indexes",
    "id-bound",
)
_OTHER_SPELLINGS = {"struct-depth": ["--max-struct_depth"]}  # the only one that spirv-val 2026.4 really takes

TARGET = [
    Option(
        "--target-env",
        value="ENV",
        choices=environment_names(),
        help=f"Whose rules apply: vulkan1.0 to vulkan1.4, vulkan1.1spv1.4, spv1.0 to spv1.6, opencl1.2 to opencl2.2 "
        f"(with or without `embedded` at the end), or opengl4.0 to opengl4.5. The default is {DEFAULT_ENV}.",
        group=TARGET_GROUP,
    ),
    *[Option(name, help=help, group=TARGET_GROUP) for name, help in _RELAXATIONS.items()],
    *[
        Option(name, value="SIZE:ALIGN", help=f"The bytes that {what} takes in a descriptor heap.", group=TARGET_GROUP)
        for name, what in _DESCRIPTORS.items()
    ],
    *[
        Option(
            f"--max-{limit}",
            *_OTHER_SPELLINGS.get(limit, ()),
            value="N",
            help="Replace one of the specification's limits.",
            group=TARGET_GROUP,
        )
        for limit in _LIMITS
    ],
]
OUTPUT = Option("-o", "--output", value="OUT", required=True, help="The file to write, or - for standard output.")
OPTIONAL_OUTPUT = Option("-o", "--output", value="OUT", help="The file to write. The default is standard output.")
OUTPUT_OR_OUT_SPV = Option(
    "-o", "--output", value="OUT", help="The file to write, or - for standard output. The default is out.spv."
)
SKIP_VALIDATION = Option("--skip-validation", help="Check neither the input nor the output.")
NEVER_VALIDATING = Option("--skip-validation", help="Taken so that commands can share flags; this one never validates.")
VERIFYING = [
    Option("--verify", help="Write the output only if it is proved or tested to behave as the input does."),
    Option("--allow-unverified", help="With --verify, also write an output whose verdict is unknown, with a warning."),
]
JSON = Option("--json", help="Print JSON.")
SPEC = Option("--spec", value="ID=VALUE", help="Set a specialization constant, by SpecId or name. May be repeated.")
LEGALIZING = [
    Option(
        "--opaque",
        value="FUNCTION",
        help="Keep this function's signature, because its body will be replaced. May be repeated.",
    ),
    Option(
        "--allow-copies",
        help="Copy arguments in and out of imported, stub and opaque functions even where that may change results.",
    ),
    Option("--debug-values", help="In debug info, give a pointer parameter's value after each write. The default."),
    Option("--no-debug-values", help="Give its address instead, on which SwiftShader and spirv-opt crash."),
]


def legalizer_options(arguments: Arguments) -> BuildOptions:
    """The keywords for `LEGALIZING`, `TARGET`, `--preserve-bindings`, `--skip-validation` and `VERIFYING`."""
    keywords: BuildOptions = {
        "opaque": arguments.texts("--opaque"),
        "allow_copies": arguments.flag("--allow-copies"),
        "debug_values": arguments.last_of("--debug-values", "--no-debug-values") != "--no-debug-values",
        "preserve_bindings": arguments.flag("--preserve-bindings"),
        "skip_validation": arguments.flag("--skip-validation"),
        "verify": arguments.flag("--verify"),
        "allow_unverified": arguments.flag("--allow-unverified"),
    }
    return cast("BuildOptions", {**target_options(arguments), **keywords})


def target_options(arguments: Arguments) -> TargetOptions:
    """The `TARGET` flags as keywords, to pass on with `**`."""
    options: dict[str, object] = {name[2:].replace("-", "_"): True for name in _RELAXATIONS if arguments.flag(name)}
    if arguments.flag("--target-env"):
        options["target_env"] = arguments.text("--target-env")
    for name in _DESCRIPTORS:
        if arguments.flag(name):
            options[name[2:].replace("-", "_")] = _descriptor_layout(name, arguments.text(name))
    if limits := [limit for limit in _LIMITS if arguments.flag(f"--max-{limit}")]:
        options["limits"] = {limit: arguments.number(f"--max-{limit}", 0) for limit in limits}
    return options  # type: ignore[return-value]  # The keys are TargetOptions' by construction.


def _descriptor_layout(flag: str, text: str) -> tuple[int, ...]:
    try:
        numbers = tuple(map(int, text.split(":")))
    except ValueError:
        numbers = ()
    if not is_descriptor_layout(numbers):
        raise UsageError(
            f"{flag} takes SIZE:ALIGN, as in 32:16, each from 1 to {MAX_DESCRIPTOR_BYTES} bytes, not {text!r}"
        )
    return numbers
