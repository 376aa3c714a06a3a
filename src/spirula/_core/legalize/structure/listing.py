"""Blocks that are listed before their dominators, and merge instructions that stand too early in their blocks.

Neither changes the graph, but the validator can't see past them, so they are mended before it judges the rest.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import reachable_order
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar import op
from spirula._core.ir.blocks import Block
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.blame import is_structural
from spirula._core.legalize.needs import is_about_listing
from spirula._core.validate.gate import errors_in


def relisted(binary: bytes, target: Target, errors: list[Problem]) -> bytes | None:
    """None unless that mends all such `errors`, and the others leave the graph sound."""
    if any(is_structural(each) and not each.is_fixable and not is_about_listing(each) for each in errors):
        return None
    module = read_module(binary)
    for function in module.functions:
        for block in function.blocks:
            _put_merge_last(block)
        if function.blocks:
            function.set_blocks(list(dict.fromkeys(reachable_order(function) + function.blocks)))
    result = write_module(module)
    return None if any(map(is_about_listing, errors_in(read_module(result), target))) else result


def _put_merge_last(block: Block) -> None:
    """Of several, the last counts."""
    merges = [inst for inst in block.insts if inst.op == op.SelectionMerge or inst.op == op.LoopMerge]
    if merges:
        block.insts = [inst for inst in block.insts[:-1] if inst not in merges] + [merges[-1], block.terminator]
        block.note_ending()
