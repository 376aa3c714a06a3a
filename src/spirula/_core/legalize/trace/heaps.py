"""Handles and buffer pointers that come from a descriptor heap.

    %slot = OpUntypedAccessChainKHR %pointer %images %heap %i
    %image = OpLoad %Image %slot

No variable stands behind one, but it can be made again anywhere from its indices, as an element of an array of
descriptors can. So all accesses of one shape are one root, and a choice between them is only a choice of indices.
With a heap, those may differ between invocations.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import UNTYPED_ACCESS_CHAINS
from spirula._core.hints import TypeAlias
from spirula._core.ir.nodes import Inst

Shape: TypeAlias = tuple[Inst | int, ...]


def heap_chains(inst: Inst) -> list[Inst]:
    """The chains that lead from a heap to what this instruction takes from it, in order. Empty for any other."""
    if inst.op != op.BufferPointerEXT and not (inst.op == op.Load and inst.type.is_handle):
        return []
    chains: list[Inst] = []
    pointer = inst.args[0]
    while pointer.op in UNTYPED_ACCESS_CHAINS:
        chains.append(pointer)
        pointer = pointer.base
    return chains[::-1] if pointer.op == op.UntypedVariableKHR and pointer.block is None else []


def element_positions(chain: Inst) -> list[int]:
    """Which operands choose an element. The others choose members, and are constants."""
    positions: list[int] = []
    of_type = chain.args[0]
    for position in range(2, len(chain.args)):
        if of_type.op != op.TypeStruct:
            positions.append(position)
        of_type = of_type.part(chain.args[position].value)
    return positions


def heap_indices(access: Inst) -> list[Inst]:
    return [chain.args[position] for chain in heap_chains(access) for position in element_positions(chain)]


def shape_of(access: Inst) -> Shape:
    """All that tells two accesses apart, but for their indices."""
    chains = heap_chains(access)
    shape: list[Inst | int] = [access.type, chains[0].base, *[operand.value for operand in access.args[1:]]]
    for annotation in access.annotations:
        shape += [annotation.kind, *annotation.args]
    for chain in chains:
        elements = element_positions(chain)
        shape += [chain.op, chain.args[0]]
        shape += [-1 if position in elements else chain.args[position].value for position in range(2, len(chain.args))]
    return tuple(shape)
