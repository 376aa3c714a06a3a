"""The control flow of one function, as the rules ask about it."""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.hints import final
from spirula._core.ir.nodes import Block, Function


@final
class Flow:
    """Structural dominance implies dominance, so the plain dominator tree is only built when that isn't enough."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.structural = Cfg(function, True)
        self.structural_dominators = Dominators(self.structural)
        self._dominators: Dominators | None = None

    @property
    def dominators(self) -> Dominators:
        if self._dominators is None:
            self._dominators = Dominators(Cfg(self.function))
        return self._dominators

    def is_available(self, definition: Block, use: Block) -> bool:
        """Whether every execution that reaches `use` has been through `definition`."""
        if self.structural_dominators.dominates(definition, use):
            return True
        return self.dominators.dominates(definition, use) or not self.dominators.cfg.is_reachable(use)

    def predecessors(self, block: Block) -> list[Block]:
        """The blocks that branch to this one, each once."""
        return [source for source in self.structural.predecessors(block) if _branches(source, block)]


def _branches(source: Block, target: Block) -> bool:
    """Whether a structural edge is also a real one."""
    merge = source.merge
    if merge is None or target.label not in merge.args:
        return True
    return target.label in source.terminator.args
