"""What every public function does on the way in and out."""

from __future__ import annotations

import gc
import os
from types import TracebackType
from typing import TypedDict

from spirula._core.errors import InputError, InternalError, SpirulaError, UsageError
from spirula._core.ir.target import Target

Source = bytes | bytearray | memoryview | str | os.PathLike[str]
"""A module's contents, binary or assembly, or the path of a file with them."""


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
    strict: bool
    limits: dict[str, int] | None


def make_target(options: TargetOptions) -> Target:
    if unknown := sorted(options.keys() - TargetOptions.__optional_keys__):
        raise UsageError(f"unknown option {unknown[0]!r}")
    flags = {name: bool(value) for name, value in options.items() if name not in ("target_env", "limits")}
    return Target(options.get("target_env"), limits=options.get("limits"), **flags)


def read_source(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    try:
        with open(os.fspath(source), "rb") as file:
            return file.read()
    except OSError as error:
        raise InputError(f"can't read {os.fspath(source)}: {error.strerror}") from None


class ApiCall:
    """Pauses the cyclic collector, which would walk the growing IR again and again, and owns up to our own bugs."""

    def __enter__(self) -> None:
        self._was_collecting = gc.isenabled()
        if self._was_collecting:  # Otherwise a call on another thread paused it, and may already have resumed it.
            gc.disable()

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        if self._was_collecting:
            gc.enable()
        if isinstance(error, Exception) and not isinstance(error, SpirulaError | MemoryError):
            raise InternalError(f"this is a bug in Spirula: {error!r}") from error
