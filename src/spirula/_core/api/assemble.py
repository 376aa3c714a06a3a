"""`spirula.assemble`."""

from __future__ import annotations

from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.steps import load_binary


def assemble(source: Source, *, target_env: str | None = None, preserve_numeric_ids: bool = False) -> bytes:
    """The binary of assembly text, word for word as written and not validated.

    Its SPIR-V version is the newest that `target_env` takes, else the one in the text's `; Version:` comment, else 1.6.
    With `preserve_numeric_ids`, `%7` is id 7. A source that is a binary already comes back as it is, little-endian.
    """
    with ApiCall():
        return load_binary(
            source, Target(target_env), force_version=bool(target_env), preserve_numeric_ids=preserve_numeric_ids
        )
