"""Assembly text, token by token. The text stays bytes, and an object is made only for each new spelling."""

from __future__ import annotations

from librt.strings import read_i8, read_i32_le, read_i64_le

from spirula._core.errors import Diagnostic, InputError, printable
from spirula._core.formats.numbers import NumberType
from spirula._core.grammar.specs import ExtendedSet, InstructionSpec, OperandKind
from spirula._core.hints import Final, final, i64
from spirula._core.ir.strings import decode_text, encode_text

# A token's first character says what kind it is.
END: Final = 0x20  # follows the last token
BANG: Final = 0x21
QUOTE: Final = 0x22
PERCENT: Final = 0x25
_SEMICOLON: Final = 0x3B
_EQUALS: Final = 0x3D
_BACKSLASH: Final = 0x5C
_FOUR_SPACES: Final = 0x20202020
_PADDING: Final = bytes(8)  # so that eight bytes can be read at any token
_MAX_PROBES: Final = 8
_EXCERPT_MARGIN: Final = 60
_VERSION_COMMENT: Final = "; Version: 1."


@final
class Spelling:
    """All the tokens that are written alike, and what the assembler has found them to mean."""

    def __init__(self, start: i64, length: i64, head: i64, tail: i64) -> None:
        self.start: Final = start  # of the first
        self.length: Final = length
        self.head: Final = head  # its first and last eight bytes
        self.tail: Final = tail
        self.number: i64 = -1  # as an id, or as a value of `kind`
        self.kind: OperandKind | None = None
        self.spec: InstructionSpec | None = None
        self.same_id: Spelling | None = None  # `%7`, for `%07`, if ids keep their numbers
        # What later literals need to know of an id.
        self.type_declares: NumberType | None = None
        self.declares: NumberType | None = None
        self.import_name: str | None = None
        self.extended_set: ExtendedSet | None = None


_NO_SPELLINGS: Final[list[Spelling | None]] = [None]


@final
class Tokens:
    """The current token lies from `start` to `end`. Other tokens are known by their starts."""

    def __init__(self, text: bytes, file: str | None, start: i64 = 0) -> None:
        size = 64
        while size < len(text) // 16:
            size *= 2
        self._file: Final = file
        self._data: Final = text + _PADDING
        self._length: Final[i64] = len(text)
        self._spellings: Final = _NO_SPELLINGS * size
        self._last_slot: Final[i64] = size - 1
        self._crowded_out: Final[dict[bytes, Spelling]] = {}
        self.start: i64 = 0
        self.end: i64 = 0
        self.first: i64 = END
        self.previous: i64 = 0
        self._next_start: i64 = 0
        self._next_end: i64 = 0
        self.go_to(start)

    def go_to(self, start: i64) -> None:
        self._next_end = start
        self.advance()
        self.advance()

    def advance(self) -> None:
        data, at = self._data, self._next_end
        self.previous, self.start, self.end = self.start, self._next_start, at
        self.first = i64(read_i8(data, self.start)) if self.start < self._length else i64(END)
        char = i64(read_i8(data, at))
        while char == 0x20 or 0x09 <= char <= 0x0D:
            at += 1
            char = i64(read_i8(data, at))
            while char == 0x20 and read_i32_le(data, at) == _FOUR_SPACES:
                at += 4
                char = i64(read_i8(data, at))
        self._next_start = at
        while char > QUOTE and char != _SEMICOLON:
            at += 1
            char = i64(read_i8(data, at))
        self._next_end = at
        if char != 0x20 and not 0x09 <= char <= 0x0D:
            self._scan_unusual()

    def _scan_unusual(self) -> None:
        """The next token again, minding comments, strings, the end, and the spaces that aren't ASCII."""
        data, at = self._data, self._next_start
        while at < self._length and (data[at] == _SEMICOLON or self._space_at(at)):
            at = self._line_end(at) if data[at] == _SEMICOLON else at + self._space_at(at)
        self._next_start = at
        if data[at] == QUOTE:
            self._next_end = self._string_end(at)
            return
        while at < self._length and data[at] != QUOTE and data[at] != _SEMICOLON and not self._space_at(at):
            at += 1
        self._next_end = at

    def _space_at(self, at: i64) -> i64:
        """The length of the white-space character that starts here, or 0."""
        byte = read_i8(self._data, at)
        if byte >= 0:
            return 1 if 0x09 <= byte <= 0x0D or 0x1C <= byte <= 0x20 else 0
        char = decode_text(self._data[at : at + 3])[0]
        return len(encode_text(char)) if char.isspace() else 0

    def _line_end(self, at: i64) -> i64:
        while at < self._length and read_i8(self._data, at) != 0x0A:
            at += 1
        return at

    def _string_end(self, start: i64) -> i64:
        at = start + 1
        while at < self._length:
            char = read_i8(self._data, at)
            if char == QUOTE:
                return at + 1
            at += 1 + i64(char == _BACKSLASH)
        raise self._error_at(start, start + 1, "this string has no closing quotation mark", None)

    # The current token

    @property
    def text(self) -> str:
        return decode_text(self._data[self.start : self.end])

    @property
    def is_assigned(self) -> bool:
        """Whether `=` follows."""
        return self._next_end - self._next_start == 1 and read_i8(self._data, self._next_start) == _EQUALS

    @property
    def is_opcode(self) -> bool:
        """Whether it starts with `Op` and a capital."""
        data, start = self._data, self.start
        return self.first == 0x4F and read_i8(data, start + 1) == 0x70 and 0x41 <= read_i8(data, start + 2) <= 0x5A

    @property
    def is_id(self) -> bool:
        """Whether letters, digits and underscores follow the percent sign."""
        for at in range(self.start + 1, self.end):
            char = read_i8(self._data, at)
            if not (0x30 <= char <= 0x39 or 0x61 <= char <= 0x7A or char == 0x5F or 0x41 <= char <= 0x5A):
                return ("_" + self.text[1:]).isidentifier()
        return self.end - self.start > 1

    def string(self) -> bytes:
        """What stands between the quotation marks. A backslash keeps the next character as it is."""
        data, piece = self._data, self.start + 1
        pieces: list[bytes] = []
        for at in range(piece, self.end - 1):
            char = read_i8(data, at)
            if char == 0:
                raise self.error(self.start, "a string can't hold a zero byte")
            if char == _BACKSLASH and (at > piece or not pieces):
                pieces.append(data[piece:at])
                piece = at + 1
        last = data[piece : self.end - 1]
        return b"".join(pieces) + last if pieces else last

    def spelling(self) -> Spelling:
        data, start, length = self._data, self.start, self.end - self.start
        head = read_i64_le(data, start)
        tail: i64 = 0
        if length > 8:
            tail = read_i64_le(data, self.end - 8)
        elif length < 8:
            head &= (1 << 8 * length) - 1
        mixed = head ^ tail >> 3
        slot = ((mixed ^ mixed >> 31) & 0x7FFFFFFF) * 0x9E3779B1 >> 24
        for probe in range(i64(_MAX_PROBES)):
            index = (slot + probe) & self._last_slot
            known = self._spellings[index]
            if known is None:
                known = self._spellings[index] = Spelling(start, length, head, tail)
                return known
            if known.head == head and known.tail == tail and known.length == length:
                if length <= 16 or self._has_middle_of(known):
                    return known
        return self._crowded_out.setdefault(data[start : self.end], Spelling(start, length, head, tail))

    def _has_middle_of(self, other: Spelling) -> bool:
        for offset in range(i64(8), other.length - 8, 8):
            if read_i64_le(self._data, self.start + offset) != read_i64_le(self._data, other.start + offset):
                return False
        return True

    # For messages

    def text_of(self, spelling: Spelling) -> str:
        return decode_text(self._data[spelling.start : spelling.start + spelling.length])

    def text_at(self, start: i64) -> str:
        return self._other(start).text

    def after(self, start: i64) -> i64:
        """The token that follows."""
        return self._other(start)._next_start

    def _other(self, start: i64) -> Tokens:
        return Tokens(self._data[: self._length], self._file, start)

    def lines(self, starts: list[int]) -> list[int]:
        """The line of each of these tokens, which are in order."""
        lines: list[int] = []
        line, counted = 1, 0
        for start in starts:
            line, counted = line + self._data.count(b"\n", counted, start), start
            lines.append(line)
        return lines

    def error(self, start: i64, message: str, help: str | None = None) -> InputError:
        return self._error_at(start, self._other(start).end, message, help)

    def _error_at(self, start: i64, end: i64, message: str, help: str | None) -> InputError:
        text = decode_text(self._data[: self._length]) + "\n"
        offset, length = len(decode_text(self._data[:start])), len(decode_text(self._data[start:end]))
        line_start = text.rfind("\n", 0, offset) + 1
        line, column = text.count("\n", 0, offset) + 1, offset - line_start + 1
        stop = min(text.index("\n", offset), offset + 2 * _EXCERPT_MARGIN)
        before = _shown(text[max(line_start, offset - _EXCERPT_MARGIN) : offset].lstrip())
        culprit = _shown(text[offset : min(offset + length, stop)])
        diagnostic = Diagnostic(
            "assembly-syntax",
            message,
            file=self._file,
            line=line,
            column=column,
            listing=(before + _shown(text[offset:stop].rstrip()),),
            span=(len(before), len(culprit)),
            help=help,
        )
        return InputError(f"can't assemble line {line}, column {column}", (diagnostic,))


def _shown(text: str) -> str:
    return printable(text.replace("\t", " "))


@final
class Opening:
    """What the text's first lines show: whether it is assembly, and the SPIR-V version that a comment gives, or 0."""

    def __init__(self, text: str) -> None:
        self.version = 0
        line = ""
        at = 0
        while at < len(text) and not line:
            stop = text.find("\n", at) + 1 or len(text)
            line = text[at:stop].strip()
            at = stop
            if line.startswith(_VERSION_COMMENT) and not self.version:
                minor = line[len(_VERSION_COMMENT) :]
                if minor and minor[0] in "0123456" and not minor[1:2].isdigit():
                    self.version = 0x10000 | int(minor[0]) << 8
            if line.startswith(";"):
                line = ""
        is_instruction = (line.startswith("Op") and "A" <= line[2:3] <= "Z") or (line.startswith("%") and "=" in line)
        is_bare_header = not line and self.version != 0
        is_bare_word = line.startswith("!") and line[1:2].isdigit()
        self.is_assembly = (is_bare_header or is_instruction or is_bare_word) and text.find("\0", 0, at + 2) < 0


def quote(token: str) -> str:
    """A token as a message shows it."""
    if token.startswith('"'):
        return "a string"
    return f"`{token}`" if len(token) <= _EXCERPT_MARGIN else f"`{token[:_EXCERPT_MARGIN]}...`"
