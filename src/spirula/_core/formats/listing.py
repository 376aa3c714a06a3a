"""A binary as assembly text, laid out as the Khronos disassembler does it."""

from __future__ import annotations

from librt.strings import StringWriter

from spirula._core.errors import InputError
from spirula._core.formats.disassembler import Disassembler
from spirula._core.formats.generators import generator_name
from spirula._core.formats.id_names import IdNames
from spirula._core.formats.stream import Stream
from spirula._core.grammar import op, specs
from spirula._core.grammar.opset import TYPES
from spirula._core.hints import Final, final
from spirula._core.ir.strings import encode_text

_NEWLINE: Final = 0x0A
_SPACE: Final = 0x20
_OPCODE_COLUMN: Final = 15
_PADDINGS: Final = [" " * width for width in range(_OPCODE_COLUMN + 1)]
_COMMENT_COLUMN: Final = 50
_MAX_COMMENT_COLUMN: Final = 256
_MAX_NESTING: Final = 200
_UNKNOWN_NOTE: Final = "  ; note: ID bound may be incorrect after reassembly"


@final
class Style:
    """The flags of `spirula dis`."""

    def __init__(
        self,
        *,
        raw_id: bool = False,
        header: bool = True,
        indent: bool = True,
        nested_indent: bool = False,
        offsets: bool = False,
        comment: bool = False,
        handle_unknown_opcodes: bool = False,
    ) -> None:
        self.raw_id = raw_id
        self.header = header
        self.indent = indent
        self.nested_indent = nested_indent
        self.offsets = offsets
        self.comment = comment
        self.handle_unknown_opcodes = handle_unknown_opcodes


def list_binary(binary: bytes, style: Style) -> str:
    listing = Listing(binary, style)
    text = StringWriter()
    if style.header:
        text.write(_header(listing.stream.words))
    if style.comment or style.offsets or style.nested_indent:
        for line in listing.with_remarks(listing.instructions()):
            text.write(line)
            text.append(_NEWLINE)
    else:
        for start in listing.stream.starts:
            listing.write_instruction(start, text)
            text.append(_NEWLINE)
    return text.getvalue()


def _header(words: list[int]) -> str:
    return (
        "; SPIR-V\n"
        f"; Version: {words[1] >> 16 & 0xFF}.{words[1] >> 8 & 0xFF}\n"
        f"; Generator: {generator_name(words[2] >> 16)}; {words[2] & 0xFFFF}\n"
        f"; Bound: {words[3]}\n"
        f"; Schema: {words[4]}\n"
    )


@final
class Listing:
    def __init__(self, binary: bytes, style: Style) -> None:
        self.stream = Stream(binary)
        self.words = self.stream.words
        self.style = style
        self.names = IdNames(self.stream, is_friendly=not style.raw_id)
        self._disassembler = Disassembler(self.stream, self.names)
        self._margin = _PADDINGS[_OPCODE_COLUMN if style.indent else 0]
        self._block_levels: dict[int, int] = {}
        self._level = -1  # of the current block, or -1 outside any
        self._merge_step = 0
        self._decorations: dict[int, list[str]] = {}
        self._remarks: dict[int, list[str]] = {}  # by the instruction's first word

    def instructions(self) -> list[str]:
        """The text of each of `stream.starts`."""
        lines: list[str] = []
        for start in self.stream.starts:
            line = StringWriter()
            self.write_instruction(start, line)
            lines.append(line.getvalue())
        return lines

    def write_instruction(self, start: int, text: StringWriter) -> None:
        """The instructions must be written in their order."""
        style, disassembler = self.style, self._disassembler
        try:
            tokens = disassembler.spell(start)
        except InputError:
            if not style.handle_unknown_opcodes:
                raise
            text.write(self._margin + " ".join(disassembler.spell_as_unknown(start)) + _UNKNOWN_NOTE)
            return
        if style.comment:
            self._remark_on(start, tokens, disassembler.result)
        if disassembler.result:
            name = self.names.of(disassembler.result)
            text.write(_PADDINGS[max(len(self._margin) - 3 - len(name), 0)])
            text.write(name)
            text.write(" = ")
        else:
            text.write(self._margin)
        if style.nested_indent:
            text.write("  " * min(self._nesting(start), _MAX_NESTING))
        text.write(tokens[0])
        for index in range(1, len(tokens)):
            text.append(_SPACE)
            text.write(tokens[index])

    def _nesting(self, start: int) -> int:
        """A construct's blocks stand two levels inside its header, and its continue target one."""
        words, levels = self.words, self._block_levels
        code = words[start] & 0xFFFF
        if code == op.Label:
            self._level = levels.setdefault(words[start + 1], 0)
            self._merge_step = 0
            return self._level
        if code == op.FunctionEnd:
            self._level = -1
        elif code == op.SelectionMerge or code == op.LoopMerge:
            self._merge_step = 2
            levels.setdefault(words[start + 1], self._level)
            if code == op.LoopMerge:
                levels.setdefault(words[start + 2], self._level + 1)
        elif code == op.Branch or code == op.BranchConditional or code == op.Switch:
            for target in self._targets(start):
                levels.setdefault(target, self._level + (self._merge_step if code == op.Branch else 2))
        return self._level + 1

    def _targets(self, start: int) -> list[int]:
        code, end = self.words[start] & 0xFFFF, start + (self.words[start] >> 16)
        if code == op.Switch:
            return self.words[start + 2 : end : 2]
        return self.words[start + 1 : end] if code == op.Branch else self.words[start + 2 : start + 4]

    def _remark_on(self, start: int, tokens: list[str], result: int) -> None:
        code = self.words[start] & 0xFFFF
        if code == op.Name:
            self._remarks[start] = [f"id %{self.words[start + 1]}"]
        elif code == op.Decorate:
            # A line break in a string would end the comment.
            self._decorations.setdefault(self.words[start + 1], []).append(" ".join(tokens[2:]).replace("\n", " "))
        elif result in self._decorations:
            self._remarks[start] = self._decorations.pop(result)

    def with_remarks(self, instructions: list[str]) -> list[str]:
        """The instructions with headings between them, and comments that line up with those just above."""
        lines: list[str] = []
        headings: set[str] = set()
        column = 0
        for start, text in zip(self.stream.starts, instructions, strict=True):
            heading = self._heading(start) if self.style.comment else ""
            if heading and heading not in headings:
                headings.add(heading)
                gap = ["", ""] if self.style.nested_indent and heading.startswith("Function ") else [""]
                lines += gap + [f"{self._margin}; {heading}"]
            if self.style.nested_indent and self.words[start] & 0xFFFF == op.Label:
                lines.append("")
            remarks = ([f"0x{4 * start:08x}"] if self.style.offsets else []) + self._remarks.get(start, [])
            if remarks:
                width = len(encode_text(text))
                column = (max(width + 2, min(column, _MAX_COMMENT_COLUMN), _COMMENT_COLUMN) + 3) // 4 * 4
                text = f"{text}{' ' * (column - width)}; {', '.join(remarks)}"
            else:
                column = 0
            lines.append(text)
        return lines

    def _heading(self, start: int) -> str:
        code = self.words[start] & 0xFFFF
        spec = specs.core_instruction(code)
        if spec is None:
            return ""
        if code == op.Function and self.words[start] >> 16 > 2:
            return f"Function {self.names.of(self.words[start + 2])[1:]}"
        if code in TYPES:
            return "Types, variables and constants"
        return "Debug Information" if spec.group == "Debug" else "Annotations" if spec.group == "Annotation" else ""
