"""What the optimizer borrows to give each descriptor its own binding: split structs, and constant indices into arrays.

    maps[i]          ->          switch (i) { case 0: maps[0]; case 1: maps[1]; }

Nothing is inlined to make an index a constant.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import Callable
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.target import Target
from spirula._core.legalize.control.candidates import Candidates, sized_array_indices
from spirula._core.legalize.operands.folding import fold_operands
from spirula._core.legalize.options import Options
from spirula._core.legalize.steps import legalize_in_place
from spirula._core.optimize.options import SPLIT_STRUCTS, SWITCH_ON_INDICES
from spirula._core.rewrite.non_uniform import spread_non_uniform
from spirula._core.semantics.contents import without_arrays


def lent_passes(target: Target, opaque: list[str]) -> dict[str, Callable[[Module], None]]:
    return {
        SPLIT_STRUCTS: lambda module: _split_structs(module, target, opaque),
        "fold-indices": lambda module: _fold_indices(module, opaque),
        SWITCH_ON_INDICES: _switch_on_indices,
    }


def _split_structs(module: Module, target: Target, opaque: list[str]) -> None:
    """Such a struct is valid outside Vulkan, so a module may come here without having been legalized."""
    resources = [each for each in module.variables() if each.storage_class == StorageClass.UniformConstant]
    if any(
        without_arrays(each.data_type).op == op.TypeStruct and each.has_decoration(Decoration.Binding)
        for each in resources
    ):
        legalize_in_place(module, target, Options(opaque), [], keeps_variable_pointers=True)


def _switch_on_indices(module: Module) -> None:
    functions = dict.fromkeys([chain.parent.function for chain in _chains(module)])
    if functions:
        spread_non_uniform(module)
        for function in functions:
            Candidates(module, function, set(), None).rewrite([])
        spread_non_uniform(module)  # An access may also have an operand from a run-time array.


def _fold_indices(module: Module, opaque: list[str]) -> None:
    """Unroll the loops and clone the functions that an index depends on."""

    def unsettled() -> list[Inst]:
        return [index for chain in _chains(module) for index in sized_array_indices(chain)]

    if unsettled():
        fold_operands(module, Options(opaque), unsettled, "an index", [])


def _chains(module: Module) -> list[Inst]:
    return [inst for inst in module.instructions() if sized_array_indices(inst)]
