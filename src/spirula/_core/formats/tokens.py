"""Assembly text as a list of tokens. Their positions are worked out only for an error."""

from __future__ import annotations

from spirula._core.errors import Diagnostic, InputError, printable
from spirula._core.hints import Final, final, i64

END: Final = " "  # follows the last token, and is no token itself
_EXCERPT_MARGIN: Final = 60
_VERSION_COMMENT: Final = "; Version: 1."


@final
class Tokens:
    """A string's token is a quotation mark and then its contents, unescaped."""

    def __init__(self, text: str, file: str | None, *, is_locating: bool = False) -> None:
        self.text = text
        self.file = file
        self.items: list[str] = []
        # If locating, for each string and each stretch between strings and comments: its first token and its offset.
        self._is_locating = is_locating
        self._first_tokens: list[int] = []
        self._offsets: list[int] = []
        self._scan()
        self.items += [END, END]

    def _scan(self) -> None:
        text = self.text
        at = 0
        quote = comment = -1
        while at < len(text):
            if quote < at:
                quote = self._find('"', at)
            if comment < at:
                comment = self._find(";", at)
            stop = min(quote, comment)
            self._mark(at)
            self.items.extend(text[at:stop].split())
            at = self._string(stop) if quote < comment else self._find("\n", stop)

    def _find(self, char: str, start: int) -> int:
        found = self.text.find(char, start)
        return len(self.text) if found < 0 else found

    def _mark(self, offset: int) -> None:
        if self._is_locating:
            self._first_tokens.append(len(self.items))
            self._offsets.append(offset)

    def _string(self, start: int) -> int:
        """Take the string that opens here, and return where it stops. A backslash keeps the next character as it is."""
        text = self.text
        self._mark(start)
        pieces: list[str] = []
        piece = start
        at = start + 1
        close = -1
        while True:
            if close < at:
                close = text.find('"', at)
            if close < 0:
                raise self._error_at(start, 1, "this string has no closing quotation mark", None)
            escape = text.find("\\", at, close)
            if escape < 0:
                break
            pieces.append(text[piece:escape])
            piece, at = escape + 1, escape + 2
        self.items.append("".join(pieces) + text[piece:close] if pieces else text[piece:close])
        return close + 1

    def lines(self) -> list[int]:
        """The line that each token starts on. The tokens must be locating."""
        lines: list[int] = []
        line, counted = 1, 0
        for offset, end in zip(self._offsets, [*self._first_tokens[1:], len(self.items) - 2], strict=False):
            for token in self.items[len(lines) : end]:
                start = self.text.index(token[0], offset)
                line += self.text.count("\n", counted, start)
                lines.append(line)
                counted, offset = start, start + len(token)
        return lines

    def error(self, index: int, message: str, help: str | None = None) -> InputError:
        if not self._is_locating:
            return Tokens(self.text, self.file, is_locating=True).error(index, message, help)
        stretch = len(self._first_tokens) - 1
        while self._first_tokens[stretch] > index:
            stretch -= 1
        offset = self._offsets[stretch]
        for earlier in self.items[self._first_tokens[stretch] : index]:
            offset = self.text.index(earlier, offset) + len(earlier)
        token = self.items[index]
        return self._error_at(self.text.index(token[0], offset), len(token) + int(token[0] == '"'), message, help)

    def _error_at(self, offset: int, length: int, message: str, help: str | None) -> InputError:
        text = self.text
        line_start = text.rfind("\n", 0, offset) + 1
        line, column = text.count("\n", 0, offset) + 1, offset - line_start + 1
        stop = min(self._find("\n", offset), offset + 2 * _EXCERPT_MARGIN)
        before = _shown(text[max(line_start, offset - _EXCERPT_MARGIN) : offset].lstrip())
        culprit = _shown(text[offset : min(offset + length, stop)])
        diagnostic = Diagnostic(
            "assembly-syntax",
            message,
            file=self.file,
            line=line,
            column=column,
            listing=(before + _shown(text[offset:stop].rstrip()),),
            span=(len(before), len(culprit)),
            help=help,
        )
        return InputError(f"can't assemble line {line}, column {column}", (diagnostic,))


def _shown(text: str) -> str:
    return printable(text.replace("\t", " "))


def is_opcode(token: str) -> bool:
    return len(token) > 2 and ord(token[0]) == 0x4F and ord(token[1]) == 0x70 and 0x41 <= ord(token[2]) <= 0x5A


def is_id(token: str) -> bool:
    """Whether letters, digits and underscores follow the percent sign."""
    for index in range(i64(1), i64(len(token))):
        char: i64 = ord(token[index])
        if not (0x30 <= char <= 0x39 or 0x61 <= char <= 0x7A or char == 0x5F or 0x41 <= char <= 0x5A):
            return ("_" + token[1:]).isidentifier()
    return len(token) > 1


def id_number(token: str) -> i64:
    """The 12 of `%12`, or -1 if the token is spelled in any other way or is long."""
    length: i64 = len(token)
    if not 1 < length < 10 or not 0x30 < ord(token[1]) <= 0x39 or ord(token[0]) != 0x25:
        return -1
    number: i64 = 0
    for index in range(i64(1), length):
        digit = i64(ord(token[index])) - 0x30
        if not 0 <= digit <= 9:
            return -1
        number = 10 * number + digit
    return number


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
        is_instruction = is_opcode(line) or (line.startswith("%") and "=" in line)
        is_bare_header = not line and self.version != 0
        is_bare_word = line.startswith("!") and line[1:2].isdigit()
        self.is_assembly = (is_bare_header or is_instruction or is_bare_word) and text.find("\0", 0, at + 2) < 0


def quote(token: str) -> str:
    """A token as a message shows it."""
    if token.startswith('"'):
        return "a string"
    return f"`{token}`" if len(token) <= _EXCERPT_MARGIN else f"`{token[:_EXCERPT_MARGIN]}...`"
