"""The keywords of `legalize`, `optimize` and `build`. The manual describes them.

A new switch of the optimizer is a line in `Switches`, and an attribute of that name in the optimizer's `Options`.
Any other keyword is a line here, and a line where `Optimization` or `Legalization` reads it.
"""

from __future__ import annotations

from spirula._core.hints import Any, Iterable, Literal, Mapping, TypedDict, cast
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import TargetOptions, make_target, unknown_option

SpecValues = Mapping[Any, bool | int | float | str]
"""Values for specialization constants, by SpecId or by name."""

_PLAIN_VALUES = (str, int)


class SharedOptions(TargetOptions, total=False):
    """What all three take, and what asks for no optimizing by itself."""

    opaque: Iterable[str]
    skip_validation: bool
    verify: bool
    allow_unverified: bool


class LegalizeOptions(SharedOptions, total=False):
    allow_copies: bool
    debug_values: bool
    preserve_bindings: bool


class Switches(TypedDict, total=False):
    fast_math: bool
    strip_debug: bool
    strip_nonsemantic: bool
    freeze_spec_constants: bool
    preserve_bindings: bool
    preserve_interface: bool
    preserve_spec_constants: bool


class OptimizeOptions(SharedOptions, Switches, total=False):
    level: Literal["O0", "O", "Os"]
    passes: Iterable[str]
    inline: Literal["auto", "all", "none"]
    entry: str | None
    spec: SpecValues | None
    spec_defaults: SpecValues | None
    disable: Iterable[str]
    rebind: Mapping[str, str]
    switch_descriptorset: Mapping[int, int]
    keep_outputs: Iterable[int]
    convert_to_sampled_image: Iterable[str]


class BuildOptions(OptimizeOptions, LegalizeOptions, total=False):
    """The keywords of `optimize` and of `legalize`."""


def checked(given: Mapping[str, object], allowed: frozenset[str]) -> BuildOptions:
    """A copy of a caller's keywords that can be used twice, pickled and compared."""
    if not allowed.issuperset(given):
        raise unknown_option(given, allowed)
    return cast(BuildOptions, {name: _settled(value) for name, value in given.items()})


def _settled(value: object) -> object:
    if isinstance(value, _PLAIN_VALUES) or not isinstance(value, Iterable):
        return value
    if isinstance(value, Mapping):
        return dict(value)
    return sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)


def target_in(keywords: BuildOptions) -> Target:
    own = {name: value for name, value in keywords.items() if name in TargetOptions.__optional_keys__}
    return make_target(cast(TargetOptions, own))


def names_in(given: Iterable[object]) -> list[str]:
    """One name may stand for a list of them."""
    return [given] if isinstance(given, str) else [str(name) for name in given]
