"""Assembly text, both ways."""

from __future__ import annotations

from spirula._core.api.boundary import ApiCall, Source
from spirula._core.api.pipeline import load_binary
from spirula._core.formats.listing import Style, list_binary
from spirula._core.ir.target import Target


def assemble(source: Source, *, target_env: str | None = None, preserve_numeric_ids: bool = False) -> bytes:
    """The binary of assembly text, word for word as written and not validated.

    Its SPIR-V version is the newest that `target_env` takes, else the one in the text's `; Version:` comment, else 1.6.
    With `preserve_numeric_ids`, `%7` is id 7. A source that is a binary already comes back as it is, little-endian.
    """
    with ApiCall():
        return load_binary(
            source, Target(target_env), force_version=bool(target_env), preserve_numeric_ids=preserve_numeric_ids
        )


def disassemble(
    source: Source,
    *,
    raw_id: bool = False,
    header: bool = True,
    indent: bool = True,
    nested_indent: bool = False,
    offsets: bool = False,
    comment: bool = False,
    handle_unknown_opcodes: bool = False,
    target_env: str | None = None,
) -> str:
    """A module as assembly text, valid or not. The options are the flags of `spirula dis`.

    Strings are as the module has them, control codes included. Bytes that aren't UTF-8 are lone surrogates, so save the
    text with `errors="surrogateescape"`. `target_env` only matters for a source that is assembly without a header.
    """
    style = Style(
        raw_id=bool(raw_id),
        header=bool(header),
        indent=bool(indent),
        nested_indent=bool(nested_indent),
        offsets=bool(offsets),
        comment=bool(comment),
        handle_unknown_opcodes=bool(handle_unknown_opcodes),
    )
    with ApiCall():
        return list_binary(load_binary(source, Target(target_env)), style)
