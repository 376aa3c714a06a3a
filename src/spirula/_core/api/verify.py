"""`spirula.verify`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from spirula._core.errors import UnsupportedError, UsageError
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target, source_path
from spirula._core.pipeline.executable import Executable, blaming_invalid, read_executable
from spirula._core.pipeline.steps import work_on
from spirula._core.pipeline.verdicts import Verification, verification_of
from spirula._core.semantics.specialization import resolve_spec
from spirula._core.verify.driver import Verifier
from spirula._core.verify.settings import DEFAULT_TRIALS, UNKNOWN, Settings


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
    """Prove that `after` behaves as `before` does, wherever that is defined, or else test it on made-up inputs.

    All entry points and exports get a verdict, or those in `entry`. Specialization constants vary, except those in
    `spec`. A test gives floats Vulkan's tolerance unless `exact`; `trials` is how many inputs it aims for, and scales
    the effort. If an entry can be neither proved nor run, UnsupportedError says why, and has the `verification`.
    """
    if not isinstance(seed, int) or not isinstance(trials, int) or trials < 1:
        raise UsageError("seed takes a whole number, and trials a positive one")
    with ApiCall():
        target = make_target(target_options)
        old, new = (
            _read(source, target, role, skip_validation=skip_validation)
            for role, source in (("BEFORE", before), ("AFTER", after))
        )
        settings = Settings(resolve_spec(old.module, spec), int(seed), int(trials), exact=bool(exact))
        settings.is_legalizing = old.is_raw and not new.is_raw
        verifier = Verifier(old.module, old.module if old.binary == new.binary else new.module, settings)
        with blaming_invalid([old.module, new.module], target):
            verification = verification_of(verifier.judge([entry] if isinstance(entry, str) else list(entry)))
    for verdict in verification.verdicts:
        if verification.verdict == verdict.verdict == UNKNOWN and not verdict.inputs:
            error = UnsupportedError(str(verdict))
            error.verification = verification
            raise error
    return verification


def _read(source: Source, target: Target, role: str, *, skip_validation: bool) -> Executable:
    what = source_path(source) or role
    return work_on(
        source, target, lambda binary: read_executable(binary, target, what, skip_validation=skip_validation)
    )
