"""The control flow of one function, as the rules ask about it."""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function

_NEARBY: Final = 8


@final
class Flow:
    """Structural dominance implies dominance, so the plain dominator tree is only built when that isn't enough."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.structural = Cfg(function, structural=True)
        self.structural_dominators = Dominators(self.structural)
        self._dominators: Dominators | None = None

    @property
    def dominators(self) -> Dominators:
        if self._dominators is None:
            self._dominators = Dominators(Cfg(self.function))
        return self._dominators

    def is_available(self, definition: Block, use: Block) -> bool:
        """Whether every execution that reaches `use` has been through `definition`."""
        if self.structural_dominators.dominates(definition, use) or self._guards_join(definition, use):
            return True
        return self.dominators.dominates(definition, use) or not self.dominators.cfg.is_reachable(use)

    def _guards_join(self, definition: Block, use: Block) -> bool:
        """The usual other case: only a header's edge to its continue target or merge block passes the definition by."""
        dominators, join = self.structural_dominators, use
        for _ in range(_NEARBY):
            above = dominators.immediate(join)
            if above is None:
                break
            if dominators.dominates(above, definition):
                return not self.structural.has_more_predecessors(join, _NEARBY) and all(
                    dominators.dominates(definition, source) or _only_declares(source, join)
                    for source in self.structural.predecessors(join)
                )
            join = above
        return False

    def predecessors(self, block: Block) -> list[Block]:
        """The blocks that branch to this one, each once."""
        return [source for source in self.structural.predecessors(block) if _branches(source, block)]


def _only_declares(header: Block, join: Block) -> bool:
    """False also for a wide switch, whose cases would be searched again for every use."""
    return len(header.terminator.args) <= _NEARBY and not _branches(header, join)


def _branches(source: Block, target: Block) -> bool:
    """Whether a structural edge is also a real one."""
    merge = source.merge
    if merge is None or (merge.args[0] is not target.label and merge.args[1] is not target.label):
        return True
    return any(arg is target.label for arg in source.terminator.args)
