"""The steps that the public functions share: load, check, and write only what is valid."""

from __future__ import annotations

from spirula._core.errors import InputError, InternalError, SpirulaError
from spirula._core.formats.reader import read_module
from spirula._core.formats.words import is_binary, little_endian
from spirula._core.hints import TYPE_CHECKING, Callable
from spirula._core.ir.describe import input_error
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import Source, read_source, source_path

if TYPE_CHECKING:
    from typing import TypeVar

    _Result = TypeVar("_Result")

_CIRCULAR_RULES = ("forward-reference", "dominance", "foreign-id", "not-a-type", "not-a-value", "phi-predecessors")


def load_binary(
    source: Source, target: Target, *, force_version: bool = False, preserve_numeric_ids: bool = False
) -> bytes:
    """The source as a little-endian binary. Assembly with no version in its header comment gets the target's."""
    data = read_source(source)
    if is_binary(data):
        return little_endian(data)
    from spirula._core.formats.detection import binary_from_text

    return binary_from_text(
        data,
        source_path(source),
        target.spirv_version,
        force_version=force_version,
        preserve_numeric_ids=preserve_numeric_ids,
    )


def work_on(source: Source, target: Target, work: Callable[[bytes], _Result]) -> _Result:
    """`work` on the source's binary. If it finds fault with assembly, it is repeated to say so in the text's names."""
    data = read_source(source)
    if is_binary(data):
        return work(little_endian(data))
    from spirula._core.formats.detection import binary_from_text, in_own_names

    binary = binary_from_text(
        data, source_path(source), target.spirv_version, force_version=False, preserve_numeric_ids=False
    )
    try:
        return work(binary)
    except InputError as error:
        raise in_own_names(error, data, target.spirv_version, work) from None


def read_well_formed(binary: bytes) -> Module:
    """The least that any pass needs, even when validation is skipped."""
    module = read_module(binary)
    if module.problems:
        raise input_error("the module is malformed", module.problems)
    return module


def read_unvalidated(binary: bytes, target: Target) -> Module:
    """For `skip_validation`. A pass that trips can be explained afterwards, but not one that never ends."""
    from spirula._core.analysis.forward_uses import has_forward_use

    module = read_well_formed(binary)
    if has_forward_use(module):
        errors = _errors_of(binary, target)
        if errors := [problem for problem in errors if problem.rule in _CIRCULAR_RULES]:
            raise _too_broken(target, errors)
    return module


def _errors_of(binary: bytes, target: Target) -> list[Problem]:
    from spirula._core.validate.gate import errors_in  # Some commands never validate, and start sooner.

    return errors_in(read_module(binary), target)


def _too_broken(target: Target, errors: list[Problem]) -> InputError:
    return input_error(f"the module is not valid for {target.env}, and too broken to skip validation", errors)


class Unvalidated:
    """Passes trust their input. If one trips over a module whose validation was skipped, its errors are the cause.

    With `legalizes`, the errors that legalization mends are no excuse.
    """

    def __init__(self, binaries: list[bytes], target: Target, *, legalizes: bool) -> None:
        self._binaries = binaries
        self._target = target
        self._legalizes = legalizes

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: object) -> None:
        is_crash = isinstance(error, Exception) and not isinstance(error, SpirulaError | MemoryError)
        if is_crash or isinstance(error, InternalError):
            for binary in self._binaries:
                errors = _errors_of(binary, self._target)
                if errors := [problem for problem in errors if not (self._legalizes and problem.is_fixable)]:
                    raise _too_broken(self._target, errors) from None
