"""Which run-time indices into arrays of descriptors may come to differ between invocations.

An index that goes through a choice is only as uniform as the choice. Indices that different instructions make are kept
apart by tags, but one instruction that runs several times makes several indices too.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.constructs import Constructs
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst


@final
class Repetition:
    """Tells whether an invocation may run an instruction more than once."""

    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._constructs: dict[Function, Constructs] = {}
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
        return self._repeated.get(block.function, True) or self._loop_of(block) is not None

    def leaves_loop(self, start: Block, end: Block) -> bool:
        """Whether a value that is made in one block is outside its loop in the other."""
        loop = self._loop_of(start)
        if loop is None:
            return False
        dominators = self._constructs[start.function].dominators
        return dominators.dominates(loop.insts[-2].merge_block, end)

    def _loop_of(self, block: Block) -> Block | None:
        function = block.function
        if function not in self._constructs:
            self._constructs[function] = Constructs(function)
        return block if block.is_loop_header else self._constructs[function].around(block).loop
