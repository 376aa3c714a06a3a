"""`spirula.disassemble`."""

from __future__ import annotations

from spirula._core.formats.listing import Style, list_binary
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.steps import load_binary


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
