"""What every public function does on the way in and out."""

from __future__ import annotations

import gc
import io
import os

from spirula._core.errors import InputError, InternalError, SpirulaError, UsageError
from spirula._core.hints import Any, Iterable, TypedDict
from spirula._core.ir.target import Target

Source = bytes | bytearray | memoryview | str | os.PathLike[str]
"""A module's contents, binary or assembly, or the path of a file with them. A `str` with a line break is assembly."""

MAX_INPUT_BYTES = 256 << 20
MAX_DESCRIPTOR_BYTES = 0xFFFFFFFF
_CONTENTS = (bytes, bytearray, memoryview)
_plain_targets: dict[str | None, Target] = {}


class TargetOptions(TypedDict, total=False):
    """The keywords that every function takes to describe the target; spirv-val's flags, with underscores."""

    target_env: str | None
    relax_block_layout: bool
    uniform_buffer_standard_layout: bool
    scalar_block_layout: bool
    workgroup_scalar_block_layout: bool
    skip_block_layout: bool
    relax_logical_pointer: bool
    relax_struct_store: bool
    before_hlsl_legalization: bool
    allow_localsizeid: bool
    allow_offset_texture_operand: bool
    allow_vulkan_32_bit_bitwise: bool
    buffer_descriptor_layout: tuple[int, int] | None
    image_descriptor_layout: tuple[int, int] | None
    sampler_descriptor_layout: tuple[int, int] | None
    tensor_descriptor_layout: tuple[int, int] | None
    strict: bool
    limits: dict[str, int] | None


def unknown_option(given: Iterable[str], known: frozenset[str]) -> UsageError:
    from difflib import get_close_matches

    name = min(set(given) - known)
    close = get_close_matches(name, sorted(known), 1)
    advice = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(sorted(known))}"
    return UsageError(f"unknown option {name!r}; {advice}")


def make_target(options: TargetOptions) -> Target:
    if len(options) == ("target_env" in options):  # The rest would be a twentieth of reflecting a small shader.
        env = options.get("target_env")
        return _plain_targets.get(env) or _plain_targets.setdefault(env, Target(env))
    if not TargetOptions.__optional_keys__.issuperset(options):
        raise unknown_option(options, TargetOptions.__optional_keys__)
    flags: dict[str, Any] = {
        name: _descriptor_layout(name, value) if name.endswith("_descriptor_layout") else bool(value)
        for name, value in options.items()
        if name not in ("target_env", "limits")
    }
    return Target(options.get("target_env"), limits=options.get("limits"), **flags)


def _descriptor_layout(name: str, value: object) -> tuple[int, int] | None:
    if value is None:
        return None
    if not isinstance(value, tuple | list) or not is_descriptor_layout(tuple(value)):
        raise UsageError(f"{name} takes (size, alignment), each from 1 to {MAX_DESCRIPTOR_BYTES} bytes, not {value!r}")
    return value[0], value[1]


def is_descriptor_layout(numbers: tuple[object, ...]) -> bool:
    return len(numbers) == 2 and all(type(number) is int and 0 < number <= MAX_DESCRIPTOR_BYTES for number in numbers)


def source_path(source: Source) -> str | None:
    """The file that the source names, or None if it is the contents themselves."""
    if isinstance(source, _CONTENTS) or (isinstance(source, str) and "\n" in source):
        return None
    try:
        return os.fspath(source)
    except TypeError:
        raise UsageError(f"a module is given as bytes, assembly text or a path, not {type(source).__name__}") from None


def read_source(source: Source) -> bytes:
    if isinstance(source, _CONTENTS):
        data = bytes(source)
    elif (path := source_path(source)) is not None:
        data = _read_file(path)
    else:
        try:
            data = os.fspath(source).encode("utf-8", "surrogateescape")
        except UnicodeEncodeError as error:
            raise InputError(f"the text has a lone surrogate at index {error.start}") from None
    _check_size(len(data))
    return data


def _read_file(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            _check_size(size)
            # A pipe has no size, and maybe no end.
            return file.readall() if size else io.BufferedReader(file).read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"can't read {path}: {error}") from None


def _check_size(size: int) -> None:
    if size > MAX_INPUT_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_INPUT_BYTES >> 20} MiB")


class ApiCall:
    """Pauses the cyclic collector, which would walk the growing IR again and again, and owns up to our own bugs."""

    def __enter__(self) -> None:
        self._was_collecting = gc.isenabled()
        if self._was_collecting:  # Otherwise a call on another thread paused it, and may already have resumed it.
            gc.disable()

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: object) -> None:
        if self._was_collecting:
            gc.enable()
        if isinstance(error, Exception) and not isinstance(error, SpirulaError | MemoryError):
            raise InternalError(f"this is a bug in Spirula: {error!r}") from error
