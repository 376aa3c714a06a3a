"""Files as people have them: the one place that tells what an input is, by its content."""

from __future__ import annotations

from spirula._core.errors import Diagnostic, InputError, SpirulaError
from spirula._core.formats.assembler import assemble_text, assemble_with_names
from spirula._core.formats.tokens import Opening
from spirula._core.formats.words import HEADER_WORDS, to_words, truncated
from spirula._core.hints import Callable
from spirula._core.ir.strings import decode_text

_NOT_SPIRV = "not SPIR-V"
_SIGNATURES = {
    b"DXBC": "a DXIL or DXBC container; compile the shader with `dxc -spirv`",
    b"BC\xc0\xde": "LLVM bitcode (DXIL or SPIR, perhaps)",
    b"MTLB": "a Metal library",
    b"\x7fELF": "an ELF program or library",
    b"\x1f\x8b\x08\x00": "compressed with gzip; unpack it first",
    b"\x1f\x8b\x08\x08": "compressed with gzip; unpack it first",
    b"PK\x03\x04": "a zip archive; unpack it first",
}
_HLSL_MARKS = r"(?i::\s*SV_\w+)|\[\s*(numthreads|shader)\s*\(|\[\[vk::|\bcbuffer\b|:\s*register\s*\("
# The first pattern that is found decides.
_LANGUAGES = (
    (r"\A(?:\s*+;[^\n]*+)*+\s*+\Z", "text with nothing but comments in it"),
    (r"\Aversion https://git-lfs", "a Git LFS pointer; fetch the file with `git lfs pull`"),
    (r"(?i)\A\s*<(!doctype|html)", "a web page; download the raw file instead"),
    (r"(?m)^// Module Version \d+", "glslang's own listing, which no assembler reads; use the binary from `-V`"),
    (r"(?m)^target (triple|datalayout)", "LLVM or DXIL assembly; compile the shader with `dxc -spirv`"),
    (r"(?m)^[ \t]*#[ \t]*version\s+\d", "GLSL source; compile it first, as with `glslang -V`"),
    (r"<metal_stdlib>", "Metal source"),
    (r"@(vertex|fragment|compute)\b", "WGSL source; compile it first, as with `naga`"),
    (_HLSL_MARKS, "HLSL or Slang source; compile it first, with `dxc -spirv` or `slangc -target spirv`"),
    (r"\b(__)?kernel\s+void\b", "OpenCL C source; compile it first, as with `clspv`"),
    (r"\blayout\s*\(|\bgl_[A-Z]|\b[iu]?vec[234]\b", "GLSL source; compile it first, as with `glslang -V`"),
    (r"\bfloat[234]\b", "HLSL or Slang source; compile it first, with `dxc -spirv` or `slangc -target spirv`"),
)
_SNIFFED_CHARACTERS = 1 << 16
_LONGEST_NAME = 200  # more than a message shows


def binary_from_text(
    data: bytes, file: str | None, version: int, *, force_version: bool, preserve_numeric_ids: bool
) -> bytes:
    """The module in a file that is no SPIR-V binary. Assembly gets `version` unless its header comment has one."""
    text = _decode(data)
    opening = Opening(text)
    if not opening.is_assembly:
        from spirula._core.formats.word_lists import binary_from_numbers

        binary = binary_from_numbers(text)
        if binary is not None:
            return binary
        _refuse_foreign(text)
    if not force_version:
        version = opening.version or version
    return assemble_text(text, version, file, preserve_numeric_ids=preserve_numeric_ids)


def named_binary(data: bytes, version: int) -> tuple[bytes, list[int]] | None:
    """For messages only: assembly as a binary with an OpName for each of its symbolic ids. None for other text.

    With it comes the text's line for each `Inst.position`, or 0.
    """
    import struct

    from spirula._core.formats.reader import follows_names
    from spirula._core.grammar import op

    text = _decode(data)
    opening = Opening(text)
    if not opening.is_assembly:
        return None
    binary, names, line_at = assemble_with_names(text, opening.version or version)
    words, at = to_words(binary), HEADER_WORDS
    parts, lines = [binary[: 4 * at]], [0]
    while at < len(words) and words[at] >> 16 and not follows_names(words[at] & 0xFFFF):
        end = at + (words[at] >> 16)
        if words[at] != 3 << 16 | op.Name or words[at + 2 : end] != [0]:  # an empty name would hide ours
            parts.append(binary[4 * at : 4 * end])
            lines.append(line_at.get(at, 0))
        at = end
    for number, name in names.items():
        spelling = name.encode()[:_LONGEST_NAME]
        count = len(spelling) // 4 + 1
        parts.append(struct.pack(f"<II{4 * count}s", (count + 2) << 16 | op.Name, number, spelling))
    parts.append(binary[4 * at :])
    lines += [0] * len(names)
    while at < len(words) and words[at] >> 16:
        lines.append(line_at.get(at, 0))
        at += words[at] >> 16
    return b"".join(parts), lines


def in_own_names(error: InputError, data: bytes, version: int, work: Callable[[bytes], object]) -> InputError:
    """The error that `work` raised for this text, as it is for a copy with the text's names."""
    try:
        if error.args[1] and (copy := named_binary(data, version)) is not None:
            work(copy[0])
    except SpirulaError as named:
        if isinstance(named, InputError) and are_same_faults(named.diagnostics, error.diagnostics):
            return named
    return error


def are_same_faults(named: tuple[Diagnostic, ...], plain: tuple[Diagnostic, ...]) -> bool:
    """The text's own numbers can be faults that numbering afresh doesn't have, such as `%0`."""
    return sorted(each.rule for each in named) == sorted(each.rule for each in plain)


def text_of_file(data: bytes) -> str:
    """UTF-8, or what a byte order mark says, since PowerShell's `>` writes UTF-16."""
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return data.decode("utf-32")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16")
    # SPIR-V's strings can hold any bytes, and a listing has them as they are.
    return decode_text(data.removeprefix(b"\xef\xbb\xbf"))


def _decode(data: bytes) -> str:
    if data[:4] in _SIGNATURES:
        raise InputError(f"{_NOT_SPIRV}: this is {_SIGNATURES[data[:4]]}")
    if data and len(data) < 4 and (b"\x03\x02\x23".startswith(data) or b"\x07\x23\x02".startswith(data)):
        raise truncated("the file ends inside the magic number")
    try:
        text = text_of_file(data)
    except UnicodeDecodeError as error:
        encoding = error.encoding[:6].upper()
        raise InputError(
            f"{_NOT_SPIRV}: this starts as {encoding} text, but is damaged at byte {error.start}"
        ) from None
    if not text or text.isspace():
        raise InputError(f"{_NOT_SPIRV}: the file is empty; see whether the step that writes it failed")
    if text.startswith("\x03\x02\x23\x07"):
        raise InputError("this SPIR-V binary was damaged by being saved as text, as by PowerShell's `>`; use `-o FILE`")
    # Line ends were converted only if all of them are alike. Otherwise a carriage return is part of its string.
    if "\r" in text and text.count("\n") == text.count("\r\n"):
        text = text.replace("\r\n" if "\n" in text else "\r", "\n")
    return text


def _refuse_foreign(text: str) -> None:
    """Say what the text is, unless it is assembly with a mistake at its start, which the assembler will point at."""
    import re

    start = text[:_SNIFFED_CHARACTERS]
    if "\0" in start:
        if "O\0p\0" in start:
            raise InputError("this looks like UTF-16 text without a byte order mark; save it as UTF-8")
        raise InputError(f"{_NOT_SPIRV}: this is binary data that doesn't start with the magic number 0x07230203")
    if re.search(r"(?m)^[ \t]*(%\w+ = Op[A-Z]|Op(Capability|MemoryModel)\b)", start):
        return
    for pattern, what in _LANGUAGES:
        if re.search(pattern, start):
            raise InputError(f"{_NOT_SPIRV}: this is {what}")
    raise InputError(f"{_NOT_SPIRV}: this is neither a binary, assembly text nor a list of a binary's words")
