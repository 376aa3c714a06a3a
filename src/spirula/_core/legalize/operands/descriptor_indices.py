"""Making the indices into arrays of descriptors constants, for the rewrite that gives each element its own binding.

    maps[i]          ->          switch (i) { case 0: maps[0]; case 1: maps[1]; }

The optimizer is lent these, since the means are the legalizer's. Nothing is inlined.
"""

from __future__ import annotations

from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.control.candidates import Candidates, sized_array_indices
from spirula._core.legalize.operands.folding import fold_operands
from spirula._core.legalize.options import Options
from spirula._core.rewrite.non_uniform import spread_non_uniform


def switch_on_indices(module: Module) -> None:
    functions = dict.fromkeys([chain.parent.function for chain in _chains(module)])
    if functions:
        spread_non_uniform(module)
        for function in functions:
            Candidates(module, function, set(), None).rewrite([])
        spread_non_uniform(module)  # An access may also have an operand from a run-time array.


def fold_indices(module: Module, opaque: list[str]) -> None:
    """Unroll the loops and clone the functions that an index depends on."""

    def unsettled() -> list[Inst]:
        return [index for chain in _chains(module) for index in sized_array_indices(chain)]

    if unsettled():
        fold_operands(module, Options(opaque), unsettled, "an index", [])


def _chains(module: Module) -> list[Inst]:
    return [inst for inst in module.instructions() if sized_array_indices(inst)]
