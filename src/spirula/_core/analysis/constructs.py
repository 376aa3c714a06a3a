"""How the selections and loops of a function nest."""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function


@final
class Nesting:
    """The headers of the innermost constructs around a block. A header is not inside its own construct."""

    def __init__(self) -> None:
        self.header: Block | None = None
        self.loop: Block | None = None
        self.breakable: Block | None = None  # a loop or a switch
        self.in_continue = False  # of `loop`
        self.under_continue = False  # of any loop
        self.depth = 0


_OUTERMOST: Final = Nesting()


@final
class Constructs:
    def __init__(self, function: Function) -> None:
        self.cfg = Cfg(function, True)
        self.dominators = Dominators(self.cfg)
        self._around = [_OUTERMOST] * len(function.blocks)
        for block in self.cfg.order:
            above = self.dominators.immediate(block)
            if above is not None:
                self._around[block.index] = _nesting_below(above, self._around[above.index], block)

    def around(self, block: Block) -> Nesting:
        return self._around[block.index]


def nestings(blocks: list[Block]) -> list[Nesting]:
    """The nesting of each block, for blocks that are in structural order. That needs no dominators."""
    found: list[Nesting] = []
    current = _OUTERMOST
    for block in blocks:
        block.index = len(found)
        header = current.header
        if header is not None:
            merge = header.insts[-2]
            if merge.args[0] is block.label:
                current = found[header.index]
            elif merge.op == op.LoopMerge and merge.args[1] is block.label:
                current = _inside(header, found[header.index], True)
        found.append(current)
        own = block.merge
        if own is not None:
            current = _inside(block, current, own.args[1] is block.label)
    return found


def _nesting_below(header: Block, outer: Nesting, block: Block) -> Nesting:
    merge = header.merge
    if merge is None or merge.merge_block is block:
        return outer
    return _inside(header, outer, merge.args[1] is block.label or merge.args[1] is header.label)


def _inside(header: Block, outer: Nesting, is_continue: bool) -> Nesting:
    merge = header.insts[-2]
    is_loop = merge.op == op.LoopMerge
    inner = Nesting()
    inner.header = header
    inner.loop = header if is_loop else outer.loop
    inner.breakable = header if is_loop or header.terminator.op == op.Switch else outer.breakable
    inner.in_continue = is_continue if is_loop else outer.in_continue
    inner.under_continue = inner.in_continue or outer.under_continue
    inner.depth = outer.depth + 1
    return inner
