"""Debug info that is invalid needn't stop the work, if the user has asked for it to be removed anyway.

It may be too broken to read, so it is taken out of the words. That keeps every id, for the messages that may follow.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.formats.reader import read_module
from spirula._core.formats.stream import Stream
from spirula._core.formats.words import HEADER_WORDS, WordBuffer
from spirula._core.grammar import SourceLanguage, debug, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import core_instruction
from spirula._core.hints import Final, final
from spirula._core.ir.target import Target
from spirula._core.pipeline.keywords import BuildOptions
from spirula._core.validate.gate import errors_in

_SOURCES: Final = OpSet(op.Source, op.SourceContinued, op.SourceExtension, op.ModuleProcessed, op.Line, op.NoLine)
_BEFORE_SOURCES: Final = OpSet(op.MemoryModel, op.EntryPoint, op.ExecutionMode, op.ExecutionModeId)
_UNREADABLE: Final = "unreadable"


def without_faulty_debug(binary: bytes, target: Target, keywords: BuildOptions) -> bytes | None:
    """None unless an error goes with what is to be stripped. Sound names stay for now, for messages and options."""
    stripped = _Stripper(Stream(binary), keywords).stripped()
    if stripped == binary:
        return None
    before, after = _broken_rules(binary, target), _broken_rules(stripped, target)
    return stripped if any(after.count(rule) < before.count(rule) for rule in set(before)) else None


def _broken_rules(binary: bytes, target: Target) -> list[str]:
    try:
        return [problem.rule for problem in errors_in(read_module(binary), target)]
    except InputError:
        return [_UNREADABLE]


@final
class _Stripper:
    """An instruction is a list of its words here, padded with zeros where it is too short for a question."""

    def __init__(self, stream: Stream, keywords: BuildOptions) -> None:
        self._stream: Final = stream
        self._strips_debug: Final = bool(keywords.get("strip_debug"))
        self._strips_non_semantic: Final = bool(keywords.get("strip_nonsemantic"))
        self._sets: Final[dict[int, bytes]] = {}
        self._constants: Final[dict[int, int]] = {}
        self._gone: Final[set[int]] = set()
        self._member_counts: Final[dict[int, int]] = {}  # of every id that stays
        self._language = 0

    def stripped(self) -> bytes:
        stream = self._stream
        kept = [start for start in stream.starts if self._stays(start, self._words(start))]
        kept = [start for start in kept if not self._is_loose_name(self._words(start))]
        preamble_end = max([start for start in kept if stream.words[start] & 0xFFFF in _BEFORE_SOURCES], default=-1)
        result = WordBuffer()
        result.append_run(stream.data[: 4 * HEADER_WORDS])
        for start in kept:
            result.append_run(stream.data[4 * start : 4 * (start + (stream.words[start] >> 16))])
            if start == preamble_end and self._language == SourceLanguage.HLSL:  # Legalizing goes by this.
                for word in (3 << 16 | op.Source, self._language, 0):
                    result.append(word)
        return result.to_bytes()

    def _words(self, start: int) -> list[int]:
        return self._stream.words[start : start + (self._stream.words[start] >> 16)] + [0] * 8

    def _stays(self, start: int, words: list[int]) -> bool:
        code, count = words[0] & 0xFFFF, words[0] >> 16
        spec = core_instruction(code)
        result = 0 if spec is None or not spec.has_result else words[2 if spec.has_type else 1]
        goes = False
        if code in _SOURCES:
            goes = self._strips_debug
            self._language = words[1] if goes and code == op.Source else self._language
        elif code == op.Constant:
            self._constants[result] = words[3]
        elif code == op.ExtInstImport:
            name = self._sets[result] = self._stream.string(start + 2, start + count) or b""
            is_non_semantic = self._strips_non_semantic and name.startswith(b"NonSemantic.")
            goes = is_non_semantic or (self._strips_debug and b"DebugInfo" in name)
        elif code == op.ExtInst or code == op.ExtInstWithForwardRefsKHR:
            goes = self._extended_goes(words)
        if goes:
            self._gone.add(result)
        else:
            self._member_counts[result] = count - 2 if code == op.TypeStruct else 0
        return not goes

    def _extended_goes(self, words: list[int]) -> bool:
        name = self._sets.get(words[3], b"")
        has_only_ids = name.startswith(b"NonSemantic.")
        if words[3] in self._gone and b"DebugInfo" in name and debug.BASE + words[4] == debug.DebugCompilationUnit:
            self._language = self._constants.get(words[8], 0) if has_only_ids else words[8]
        return words[3] in self._gone or (has_only_ids and not self._gone.isdisjoint(words[5 : words[0] >> 16]))

    def _is_loose_name(self, words: list[int]) -> bool:
        code = words[0] & 0xFFFF
        if code == op.MemberName:
            return self._strips_debug and words[2] >= self._member_counts.get(words[1], 0)
        is_undefined = self._strips_debug and words[1] not in self._member_counts
        return code == op.Name and (is_undefined or words[1] in self._gone)
