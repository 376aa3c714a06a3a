"""`spirula.legalize`."""

from __future__ import annotations

from spirula._core.hints import Unpack
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.keywords import LegalizeOptions, checked
from spirula._core.pipeline.legalization import Legalization
from spirula._core.pipeline.steps import work_on


def legalize(source: Source, **options: Unpack[LegalizeOptions]) -> bytes:
    """Make a module's pointers and handles legal, without inlining. One that is legal already comes back unchanged.

    `opaque` names functions whose signatures must stay. `allow_copies` lets their arguments be copied in and out even
    where that may change results. Debug info gives a pointer parameter's values or, without `debug_values`, its
    address. `preserve_bindings` keeps the resources that nothing uses. `verify` checks that the result behaves as the
    source does, and `allow_unverified` returns it even if that is unknown.
    """
    with ApiCall():
        legalization = Legalization(checked(options, LegalizeOptions.__optional_keys__))
        legal = work_on(source, legalization.target, legalization.run)
        legal.module.release()
        return legal.binary
