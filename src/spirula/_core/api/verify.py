"""`spirula.verify`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from spirula._core.errors import UsageError
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target, source_path
from spirula._core.pipeline.executable import blaming_invalid, read_executable
from spirula._core.pipeline.steps import work_on
from spirula._core.pipeline.verdicts import Verification, verification_of
from spirula._core.semantics.specialization import resolve_spec
from spirula._core.verify.driver import Verifier
from spirula._core.verify.search import DEFAULT_TRIALS, Settings


def verify(
    before: Source,
    after: Source,
    *,
    entry: str | Iterable[str] = (),
    spec: Mapping[Any, Any] | None = None,
    exact: bool = False,
    seed: int = 0,
    trials: int = DEFAULT_TRIALS,
    skip_validation: bool = False,
    **target_options: Unpack[TargetOptions],
) -> Verification:
    """Test on made-up inputs whether `after` behaves as `before` does, wherever that is defined.

    All entry points and exports are tested, or those in `entry`. Specialization constants vary, except those in
    `spec`. Floats get Vulkan's tolerance unless `exact`. `trials` is how many inputs to aim for, and scales the effort.
    If no input is usable, UnsupportedError says why.
    """
    if not isinstance(seed, int) or not isinstance(trials, int) or trials < 1:
        raise UsageError("seed takes a whole number, and trials a positive one")
    with ApiCall():
        target = make_target(target_options)
        modules = [
            _read(source, target, role, skip_validation=skip_validation)
            for role, source in (("BEFORE", before), ("AFTER", after))
        ]
        settings = Settings(resolve_spec(modules[0], spec), int(seed), int(trials), exact=bool(exact))
        verifier = Verifier(modules[0], modules[1], settings)
        with blaming_invalid(modules, target):
            return verification_of(verifier, [entry] if isinstance(entry, str) else list(entry))


def _read(source: Source, target: Target, role: str, *, skip_validation: bool) -> Module:
    what = source_path(source) or role
    return work_on(
        source, target, lambda binary: read_executable(binary, target, what, skip_validation=skip_validation)
    )
