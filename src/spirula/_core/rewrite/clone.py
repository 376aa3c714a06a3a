"""Copying blocks and functions."""

from __future__ import annotations

from spirula._core.grammar import Decoration, debug
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst


def clone_blocks(blocks: list[Block], into: Function, copies: dict[Inst, Inst]) -> list[Block]:
    """Copies of the blocks, which the caller puts into `into.blocks`.

    Operands are replaced through `copies`, which gains an entry for each label and instruction.
    """
    clones: list[Block] = []
    for block in blocks:
        clone = Block(into, block.label.copy())
        copies[block.label] = clone.label
        for inst in block.insts:
            copies[inst] = clone.append(inst.copy())
        clones.append(clone)
    for clone in clones:
        for inst in clone.insts:
            remap_args(inst, copies)
    return clones


def copy_instructions(insts: list[Inst], copies: dict[Inst, Inst]) -> list[Inst]:
    """The same for instructions that each come after their operands. The copies are in no block."""
    for inst in insts:
        copies[inst] = inst.copy()
        remap_args(copies[inst], copies)
    return [copies[inst] for inst in insts]


def remap_args(inst: Inst, copies: dict[Inst, Inst]) -> None:
    """Replace the function-local operands that have a copy."""
    args = inst.args
    for index in range(len(args)):
        if args[index].block is not None:
            args[index] = copies.get(args[index], args[index])


def clone_function(function: Function, copies: dict[Inst, Inst]) -> Function:
    """A copy without linkage, which the caller adds to the module. It shares the original's debug description."""
    clone = Function(function.inst.copy())
    clone.inst.undecorate(Decoration.LinkageAttributes)
    for parameter in function.parameters:
        copies[parameter] = clone.header.append(parameter.copy())
    clone.blocks = clone_blocks(function.blocks, clone, copies)
    for block in clone.blocks:
        for inst in block.insts:
            if inst.op == debug.DebugFunctionDefinition:
                inst.args[1] = clone.inst
    return clone


def set_return_type(function: Function, result: Inst) -> None:
    """What was promised of the old result goes with it. `update_signature` must follow."""
    if result is not function.return_type:
        function.inst.type = result
        for kind in (Decoration.RelaxedPrecision, Decoration.FuncParamAttr, Decoration.Uniform, Decoration.UniformId):
            function.inst.undecorate(kind)


def update_signature(module: Module, function: Function) -> None:
    """Give the function the type that its parameters and result now have."""
    parameter_types = [parameter.type for parameter in function.parameters]
    function.inst.args[1] = module.types.function(function.return_type, parameter_types)
