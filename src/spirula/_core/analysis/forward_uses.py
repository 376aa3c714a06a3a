"""Whether a type or a value might be defined in terms of itself, which would send a pass round in circles."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst


def has_forward_use(module: Module) -> bool:
    """Of a module that comes straight from the reader. The forward references that most modules have don't count."""
    if _any_looks_ahead(module.globals):
        return True
    for function in module.functions:
        for block in function.blocks:
            if _any_looks_ahead(block.insts) or (block.has_phis and _names_false_edge(block)):
                return True
    return False


def _any_looks_ahead(insts: list[Inst]) -> bool:
    for inst in insts:
        if inst.type.position >= inst.position:
            return True
        if inst.op != op.Phi and inst.op != op.TypeForwardPointer:
            for arg in inst.args:
                if arg.position >= inst.position and arg.op != op.Label and arg.op != op.Function:
                    if inst.op != op.TypeStruct or arg.op != op.TypePointer:
                        return True
    return False


def _names_false_edge(block: Block) -> bool:
    """A phi that loses its value from outside a loop is left with only the one that it feeds itself."""
    for phi in block.phis():
        if any(arg.position >= phi.position for arg in phi.args):
            for arg in phi.args:
                if arg.op == op.Label and block.label not in arg.parent.terminator.args:
                    return True
    return False
