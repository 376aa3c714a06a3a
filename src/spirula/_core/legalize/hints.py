"""Dropping a hint that Vulkan doesn't have. clang marks reference parameters with it, and it changes no result.

OpCapability Addresses
OpDecorate %out MaxByteOffset 4    ->    (nothing)
"""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.legalize.options import Change
from spirula._core.legalize.trace.survey import has_logical_pointers

_HINTS: Final = [Decoration.MaxByteOffset, Decoration.MaxByteOffsetId]


def drop_address_hints(module: Module, changes: list[Change]) -> None:
    """Whatever else needs the capability is then refused for the lack of it."""
    if Capability.Addresses not in module.declared_capabilities() or not has_logical_pointers(module):
        return
    for inst in module.instructions():
        for hint in _HINTS:
            inst.undecorate(hint)
    module.capabilities = [inst for inst in module.capabilities if inst.capability != Capability.Addresses]
    message = "dropped the capability Addresses, with any MaxByteOffset"
    changes.append(Change("unused-declaration", message, "Vulkan has neither"))
