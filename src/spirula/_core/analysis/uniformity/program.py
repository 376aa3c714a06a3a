"""Uniformity analysis: whether the invocations that run a block together all hold the same value there.

    for (i = 0; ; i++) {          `i` is uniform in the loop, since the invocations that are
        use(i);                   still in it are all on the same trip
        if (i == lane) break;
    }
    use(i);                       and divergent here, since they left on different trips

So uniformity belongs to a value at a place. Invocations part at a branch on a divergent condition, and meet again at
the end of the construct that the branch heads or leaves; such a construct is *divergent*. Local variables are followed
too, so a front end's raw output gets about the same answers as its SSA form.

Everything is taken to be uniform until shown otherwise. A "yes" is certain, and a "no" only means that it may not be.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.uniformity.function import FunctionUniformity, Known, is_logical_pointer
from spirula._core.grammar import Scope, StorageClass
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst

_MAX_ROUNDS: Final = 3


@final
class Uniformity:
    """Within a subgroup, as Vulkan asks of a descriptor index, or with `Scope.Workgroup` a workgroup or a draw.

    It describes the functions as they are now. Without a call graph each is looked at by itself when it is asked
    about, and nothing is assumed of its callees or, unless it is an entry point, of its callers.
    """

    def __init__(self, module: Module, graph: CallGraph | None, scope: int = Scope.Subgroup) -> None:
        self._known = Known(module, scope)
        self._entries = {entry.function for entry in module.entry_points}
        self._variables = [variable for variable in module.variables() if variable.linkage < 0]
        self._graph = graph
        self._facts: dict[Function, FunctionUniformity] = {}

    def is_uniform(self, value: Inst, at: Block) -> bool:
        return self._facts_of(at.function).is_uniform(value, at)

    def has_uniform_control(self, block: Block) -> bool:
        """Whether all the invocations in scope run the block together, if any does."""
        return self._facts_of(block.function).has_uniform_control(block)

    def forget(self, function: Function) -> None:
        """Without a call graph, a function that has changed can be looked at again."""
        assert self._graph is None
        self._facts.pop(function, None)

    def _facts_of(self, function: Function) -> FunctionUniformity:
        if self._graph is not None and not self._facts:
            self._solve(self._graph)
        if function not in self._facts:
            self._facts[function] = FunctionUniformity(self._known, function, function.parameters)
            self._facts[function].starts_together = function in self._entries
        return self._facts[function]

    def _solve(self, graph: CallGraph) -> None:
        """A Private variable is uniform as long as every store to it is; finding one that isn't means starting over."""
        private = self._known.sources.uniform_private
        private.update([each for each in self._variables if each.storage_class == StorageClass.Private])
        for _ in range(_MAX_ROUNDS):
            self._solve_functions(graph)
            divergent = [each for facts in self._facts.values() for each in facts.unevenly_written()]
            if private.isdisjoint(divergent):
                return
            private.difference_update(divergent)
        private.clear()
        self._solve_functions(graph)

    def _solve_functions(self, graph: CallGraph) -> None:
        """Callees first for what each function keeps uniform, then callers first for what it is really given."""
        self._known.keeps_uniformity.clear()
        functions = [function for function in graph.bottom_up if function.blocks]
        for function in functions:
            if not function.is_exported and all(map(_has_distinct_pointers, graph.call_sites[function])):
                self._known.given_distinct_pointers.add(function)
            facts = self._facts[function] = FunctionUniformity(self._known, function, [])
            if facts.has_uniform_results():
                self._known.keeps_uniformity.add(function)
            if facts.is_settled and not facts.may_end:
                self._known.always_returns.add(function)
            if facts.is_settled:
                self._known.only_read.update([each for each in function.parameters if each not in facts.written])
        recursive = {call.callee for call in graph.recursive_calls}
        called_back = {callee for caller in functions for callee in graph.called_back_by(caller)}
        for function in reversed(functions):
            calls = graph.call_sites[function]
            is_open = function.is_exported or function in recursive or function in called_back
            divergent = function.parameters if is_open or not calls else self._given_divergent(function, calls)
            if divergent:
                self._facts[function] = FunctionUniformity(self._known, function, divergent)
            is_called_evenly = all(self.has_uniform_control(call.parent) for call in calls)
            self._facts[function].starts_together = is_called_evenly and not is_open

    def _given_divergent(self, function: Function, calls: list[Inst]) -> list[Inst]:
        return [
            parameter
            for index, parameter in enumerate(function.parameters)
            if not all(self._facts[call.parent.function].passes_uniform(call, index) for call in calls)
        ]


def _has_distinct_pointers(call: Inst) -> bool:
    roots = [root_of(argument) for argument in call.arguments if is_logical_pointer(argument)]
    return len(set(roots)) == len(roots) and len([root for root in roots if not root.is_local_variable]) < 2
