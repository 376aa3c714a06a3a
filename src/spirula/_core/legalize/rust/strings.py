"""rust-gpu's UserTypeGOOGLE strings, as `custom_decorations.rs` of its code generator defines them.

`Llib.rs:3:1-4:9` is the location of a definition, and `Z` starts the words of a deferred error.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Annotation, Inst, Location, raw_string_literal
from spirula._core.ir.strings import encode_text
from spirula._core.legalize.rust.instructions import line_at

_MOST_DIGITS: Final = 9  # so that the number fits a word


def take_strings(module: Module) -> dict[Inst, list[str]]:
    """Remove them. The locations become OpLines, and the deferred errors are returned."""
    files = {inst.text: inst for inst in module.sources if inst.op == op.String}
    deferred: dict[Inst, list[str]] = {}
    for inst in module.instructions():
        kept: list[Annotation] = []
        for annotation in inst.annotations:
            is_string = annotation.kind == Decoration.UserTypeGOOGLE and len(annotation.args) == 1
            text = annotation.args[0].text if is_string else ""
            location = _location(module, text[1:], files) if text.startswith("L") else None
            if location is not None:
                inst.loc = inst.loc or location
            elif text.startswith("Z"):
                deferred.setdefault(inst, []).append(text[1:])
            else:
                kept.append(annotation)
        inst.annotations = tuple(kept)
    return deferred


def _location(module: Module, text: str, files: dict[str, Inst]) -> Location | None:
    """A file's name may have colons and dashes, so the text is read from its end."""
    parts = text.rpartition("-")[0].rsplit(":", 2)
    numbers = [part for part in parts[1:] if part.isascii() and part.isdigit() and len(part) <= _MOST_DIGITS]
    if len(numbers) != 2:
        return None
    if parts[0] not in files:
        files[parts[0]] = Inst(op.String, NOTHING, [raw_string_literal(encode_text(parts[0]))])
        module.sources.append(files[parts[0]])
    return line_at(files[parts[0]], int(numbers[0]), int(numbers[1]))
