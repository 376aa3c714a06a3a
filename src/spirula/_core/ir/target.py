"""The environment that a module is meant for, and the rules that the user has relaxed."""

from __future__ import annotations

from spirula._core.errors import UsageError
from spirula._core.hints import Final, final

UNIVERSAL: Final = "spv"
VULKAN: Final = "vulkan"
OPENCL: Final = "opencl"
OPENGL: Final = "opengl"
DEFAULT_ENV: Final = "spv1.6"

# The specification's universal limits, by the name of the flag that replaces each, less `--max-`.
DEFAULT_LIMITS: Final = {
    "struct-members": 16383,
    "struct-depth": 255,
    "local-variables": 524287,
    "global-variables": 65535,
    "switch-branches": 16383,
    "function-args": 255,
    "control-flow-nesting-depth": 1023,
    "access-chain-indexes": 255,
    "id-bound": 0x3FFFFF,
}

# The API, its version (1.2 is 12), and the minor number of the newest SPIR-V 1.x that it takes.
_ENVIRONMENTS: Final[dict[str, tuple[str, int, int]]] = {
    **{f"spv1.{minor}": (UNIVERSAL, 10 + minor, minor) for minor in range(7)},
    "vulkan1.0": (VULKAN, 10, 0),
    "vulkan1.1": (VULKAN, 11, 3),
    "vulkan1.1spv1.4": (VULKAN, 11, 4),
    "vulkan1.2": (VULKAN, 12, 5),
    "vulkan1.3": (VULKAN, 13, 6),
    "vulkan1.4": (VULKAN, 14, 6),
    **{
        f"opencl{number // 10}.{number % 10}{profile}": (OPENCL, number, 2 if number == 22 else 0)
        for number in (12, 20, 21, 22)
        for profile in ("", "embedded")
    },
    **{f"opengl4.{minor}": (OPENGL, 40 + minor, 0) for minor in (0, 1, 2, 3, 5)},
}


@final
class Target:
    """The flags are spirv-val's, with underscores. A descriptor layout is a size and an alignment, in bytes."""

    def __init__(
        self,
        env: str | None = None,
        *,
        relax_block_layout: bool = False,
        uniform_buffer_standard_layout: bool = False,
        scalar_block_layout: bool = False,
        workgroup_scalar_block_layout: bool = False,
        skip_block_layout: bool = False,
        relax_logical_pointer: bool = False,
        relax_struct_store: bool = False,
        before_hlsl_legalization: bool = False,
        allow_localsizeid: bool = False,
        allow_offset_texture_operand: bool = False,
        allow_vulkan_32_bit_bitwise: bool = False,
        buffer_descriptor_layout: tuple[int, int] | None = None,
        image_descriptor_layout: tuple[int, int] | None = None,
        sampler_descriptor_layout: tuple[int, int] | None = None,
        tensor_descriptor_layout: tuple[int, int] | None = None,
        strict: bool = False,
        limits: dict[str, int] | None = None,
    ) -> None:
        name = env or DEFAULT_ENV
        if name not in _ENVIRONMENTS:
            raise UsageError(f"unknown target environment {name!r}; choose from {', '.join(_ENVIRONMENTS)}")
        api, api_version, minor = _ENVIRONMENTS[name]
        self.env = name
        self.api = api
        self.api_version = api_version
        self.is_vulkan = api == VULKAN
        self.spirv_version = 0x10000 | minor << 8
        self.relax_block_layout = relax_block_layout
        self.uniform_buffer_standard_layout = uniform_buffer_standard_layout
        self.scalar_block_layout = scalar_block_layout
        self.workgroup_scalar_block_layout = workgroup_scalar_block_layout
        self.skip_block_layout = skip_block_layout
        self.relax_logical_pointer = relax_logical_pointer or before_hlsl_legalization
        self.relax_struct_store = relax_struct_store
        self.before_hlsl_legalization = before_hlsl_legalization
        self.allow_localsizeid = allow_localsizeid
        self.allow_offset_texture_operand = allow_offset_texture_operand
        self.allow_vulkan_32_bit_bitwise = allow_vulkan_32_bit_bitwise
        self.buffer_descriptor_layout = buffer_descriptor_layout
        self.image_descriptor_layout = image_descriptor_layout
        self.sampler_descriptor_layout = sampler_descriptor_layout
        self.tensor_descriptor_layout = tensor_descriptor_layout
        self.strict = strict
        self.limits = limits or {}  # by flag name without `--max-`, as in {"struct-members": 100}
        for limit in self.limits:
            if limit not in DEFAULT_LIMITS:
                raise UsageError(f"unknown limit {limit!r}; choose from {', '.join(DEFAULT_LIMITS)}")

    def limit(self, name: str) -> int:
        return self.limits[name] if self.limits and name in self.limits else DEFAULT_LIMITS[name]


def environment_names() -> list[str]:
    return list(_ENVIRONMENTS)
