"""Which run-time indices into arrays of descriptors may come to differ between invocations.

An index that goes through a choice is only as uniform as the choice. Indices that different instructions make are kept
apart by tags, but one instruction that runs several times makes several indices too.

The author has promised that each index is uniform where it is made, which no analysis could prove of one that is read
from memory. So this only asks whether carrying it elsewhere can break that promise.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.constructs import Constructs, constructs_of
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst


@final
class Repetition:
    """Tells whether an invocation may run an instruction more than once."""

    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._constructs: dict[Function, Constructs] = {}
        self._dominators: dict[Function, Dominators] = {}
        self._repeated: dict[Function, bool] = {}

    def repeats(self, inst: Inst) -> bool:
        if not self._repeated:
            for function in reversed(self._graph.bottom_up):
                calls = self._graph.call_sites[function]
                is_shared = len(calls) > 1 or function.is_exported
                self._repeated[function] = is_shared or any(self._repeats(call) for call in calls)
        return self._repeats(inst)

    def _repeats(self, inst: Inst) -> bool:
        block = inst.parent
        return self._repeated.get(block.function, True) or self._constructs_of(block).innermost_loop(block) is not None

    def leaves_loop(self, start: Block, end: Block) -> bool:
        """Whether a value that is made in one block is outside its loop in the other."""
        loop = self._constructs_of(start).innermost_loop(start)
        return loop is not None and self._dominates(loop.merge_block, end)

    def follows_on_same_trip(self, start: Block, end: Block) -> bool:
        """Whether the invocations that run one block together have all just run the other together."""
        return start is end or (self._dominates(start, end) and not self.leaves_loop(start, end))

    def _dominates(self, above: Block, below: Block) -> bool:
        function = above.function
        if function not in self._dominators:
            self._dominators[function] = Dominators(Cfg(function, structural=True))
        return self._dominators[function].dominates(above, below)

    def _constructs_of(self, block: Block) -> Constructs:
        function = block.function
        if function not in self._constructs:
            self._constructs[function] = constructs_of(function)
        return self._constructs[function]
