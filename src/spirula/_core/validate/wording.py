"""Phrases that messages share."""

from __future__ import annotations

from spirula._core.grammar.specs import spell


def alternatives(names: list[str]) -> str:
    """As in "a, b or c"."""
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} or {names[-1]}"


def any_of(kind: str, values: list[int]) -> str:
    """Enumerants as alternatives, as in "Input or Output"."""
    return alternatives([spell(kind, value) for value in values])


def version_text(version: int) -> str:
    return f"{version >> 16 & 0xFF}.{version >> 8 & 0xFF}"
