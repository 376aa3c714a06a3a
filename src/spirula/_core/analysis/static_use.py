"""The module-scope variables that an entry point uses statically: anywhere in its call tree, dead branches included."""

from __future__ import annotations

from typing import final

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar.opset import VARIABLES
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Function, Inst


@final
class StaticUse:
    def __init__(self, graph: CallGraph, direct: dict[Function, dict[Inst, Inst]] | None = None) -> None:
        """`direct` has the answers of that method, where the caller already knows them."""
        self.graph = graph
        self.counts_debug_info = False  # as an interface list must
        self._direct = {} if direct is None else direct
        self._below: dict[tuple[Function, ...], dict[Inst, Inst]] = {}

    def direct(self, function: Function) -> dict[Inst, Inst]:
        """The variables that the function's own instructions name, each with the first instruction that does."""
        found = self._direct.get(function)
        if found is None:
            found = self._direct[function] = {}
            for block in function.blocks:
                for inst in block.insts:
                    for arg in inst.args:
                        if arg.block is None and arg.op in VARIABLES and arg not in found and self._counts(inst):
                            found[arg] = inst
        return found

    def _counts(self, user: Inst) -> bool:
        return self.counts_debug_info or not is_debug(user)

    def variables(self, function: Function) -> dict[Inst, Inst]:
        """The same for the function's whole call tree."""
        # Entry points are often thin wrappers around the same callees, whose tree is then walked once.
        callees = self.graph.callees[function]
        below = self._below.get(tuple(callees))
        if below is None:
            below = self._below[tuple(callees)] = {}
            for callee in self.graph.reachable_from(callees):
                below.update(self.direct(callee))
        return {**below, **self.direct(function)}
