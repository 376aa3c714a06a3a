"""The module-scope variables that an entry point uses statically: anywhere in its call tree, dead branches included."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst

_WALKS_BEFORE_SUMMARIES: Final = 8
_MAX_SUMMARY: Final = 64


@final
class StaticUse:
    def __init__(self, graph: CallGraph, direct: dict[Function, dict[Inst, Inst]] | None = None) -> None:
        """`direct` has the answers of that method, where the caller already knows them."""
        self.graph = graph
        self.counts_debug_info = False  # as an interface list must
        self._direct = {} if direct is None else direct
        self._summaries: dict[Function, dict[Inst, Inst]] = {}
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
        """The same for the function's whole call tree. Don't change the answer."""
        callees = self.graph.callees[function]
        if not callees:
            return self.direct(function)
        # Entry points are often thin wrappers around the same callees, whose tree is then walked once.
        below = self._below.get(tuple(callees))
        if below is None:
            if len(self._below) == _WALKS_BEFORE_SUMMARIES:
                self._summarize()
            below = self._below[tuple(callees)] = self._walk(callees)
        return {**below, **self.direct(function)}

    def _walk(self, roots: list[Function]) -> dict[Inst, Inst]:
        found: dict[Inst, Inst] = {}
        seen = set(roots)
        pending = roots[:]
        index = 0
        while index < len(pending):
            function = pending[index]
            index += 1
            if function in self._summaries:
                found.update(self._summaries[function])
                continue
            found.update(self.direct(function))
            for callee in self.graph.callees[function]:
                if callee not in seen:
                    seen.add(callee)
                    pending.append(callee)
        return found

    def _summarize(self) -> None:
        """Keep the answer for each call tree with few variables, so that many entry points needn't each walk it."""
        for function in self.graph.bottom_up:
            callees = self.graph.callees[function]
            if all(callee in self._summaries for callee in callees):
                summary = {**self._walk(callees), **self.direct(function)}
                if len(summary) <= _MAX_SUMMARY:
                    self._summaries[function] = summary
