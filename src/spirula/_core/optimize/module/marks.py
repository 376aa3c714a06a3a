"""Marks that protect values from the other passes. Few modules need them, so their analyses are loaded on demand."""

from __future__ import annotations

from spirula._core.analysis.descriptors import may_have_non_uniform
from spirula._core.analysis.float_modes import needs_pins
from spirula._core.grammar import Decoration
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.work import ModuleWork


def mark_non_uniform_accesses(work: ModuleWork) -> None:
    """A mark on an index could be lost with the variable or the parameter that carries it."""
    if may_have_non_uniform(work.module):
        from spirula._core.rewrite.non_uniform import spread_non_uniform

        spread_non_uniform(work.module)


def pin_invariants(work: ModuleWork) -> None:
    if not work.has_pins and needs_pins(work.module):
        from spirula._core.analysis import invariance

        work.has_pins = True
        invariance.pin_invariants(work.module, work.context.regions, work.open_functions())
        merges = [block.merge for function in work.module.functions for block in function.blocks]
        work.has_pinned_loops = any(merge and merge.has_decoration(Decoration.Invariant) for merge in merges)


def unpin_invariants(work: ModuleWork) -> None:
    take_pins(work)
    work.has_pins = False


def take_pins(work: ModuleWork) -> list[Inst]:
    """A module can't be written with them."""
    if not work.has_pins:
        return []
    from spirula._core.analysis import invariance

    return invariance.unpin_invariants(work.module)


def restore_pins(pinned: list[Inst]) -> None:
    for inst in pinned:
        inst.decorate(Decoration.Invariant)
