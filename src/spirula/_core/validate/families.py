"""Every family of rules, in the order of their checks and of the documentation."""

from __future__ import annotations

from typing import Final

from spirula._core.validate import reading

FAMILIES: Final = [
    reading.FAMILY,
]
