"""Who calls whom."""

from __future__ import annotations

from spirula._core.grammar import Capability, FunctionControl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst

_TAKES_CALLBACK: Final = OpSet(
    op.CooperativeMatrixPerElementOpEXT, op.CooperativeMatrixReduceEXT, op.CooperativeMatrixLoadTensorNV
)
_CALLBACK_CAPABILITIES: Final = [
    Capability.CooperativeMatrixPerElementOperationsEXT,
    Capability.CooperativeMatrixReductionsEXT,
    Capability.CooperativeMatrixBlockLoadsNV,
    Capability.CooperativeMatrixDecodeVectorNV,  # which implies the one above
]


@final
class CallGraph:
    """`calls` are the OpFunctionCalls in a function and `call_sites` those to it. `callees` has no repeats.

    `bottom_up` has every function after those that it calls, apart from `recursive_calls`, which close the cycles.
    A call to something that is no function is left out. A function that a cooperative matrix instruction calls back is
    among the `callees`, and comes first in `bottom_up`, though it has no call site.

    `known_calls` spares the search of those functions that haven't changed since an earlier graph.
    """

    def __init__(self, module: Module, known_calls: dict[Function, list[Inst]] | None = None) -> None:
        self.calls: dict[Function, list[Inst]] = {}
        self.callees: dict[Function, list[Function]] = {}
        self.call_sites: dict[Function, list[Inst]] = {function: [] for function in module.functions}
        self.bottom_up: list[Function] = []
        self.recursive_calls: list[Inst] = []
        self._callbacks: dict[Function, list[Function]] = {}
        has_callbacks = any(inst.capability in _CALLBACK_CAPABILITIES for inst in module.capabilities)
        for function in module.functions:
            known = None if known_calls is None else known_calls.get(function)
            self._add_calls(function, calls_in(function) if known is None else known)
            if has_callbacks:
                self._add_callbacks(function)
        finished: dict[Function, bool] = {}
        for function in module.functions:
            if function in finished:
                continue
            if self.callees[function]:
                self._search(function, finished)
            else:
                finished[function] = True
                self.bottom_up.append(function)

    def reachable_from(self, roots: list[Function]) -> list[Function]:
        """The roots and all that they call, each once."""
        seen = dict.fromkeys(roots)
        found = list(seen)
        index = 0
        while index < len(found):
            for callee in self.callees[found[index]]:
                if callee not in seen:
                    seen[callee] = None
                    found.append(callee)
            index += 1
        return found

    def called_back_by(self, function: Function) -> list[Function]:
        return self._callbacks.get(function, [])

    def _add_calls(self, function: Function, calls: list[Inst]) -> None:
        self.calls[function] = calls
        callees: list[Function] = []
        for call in calls:
            sites = self.call_sites[call.callee]
            if not sites or sites[-1].parent.function is not function:
                callees.append(call.callee)
            sites.append(call)
        self.callees[function] = callees

    def _add_callbacks(self, function: Function) -> None:
        found: list[Function] = []
        for block in function.blocks:
            for inst in block.insts:
                if inst.op in _TAKES_CALLBACK:
                    found += [arg.parent.function for arg in inst.args if arg.op == op.Function]
        self._callbacks[function] = found
        self.callees[function] = list(dict.fromkeys(self.callees[function] + found))

    def _search(self, root: Function, finished: dict[Function, bool]) -> None:
        stack, progress = [root], [0]
        finished[root] = False
        while stack:
            calls = self.calls[stack[-1]]
            if progress[-1] >= len(calls):
                callbacks = self._callbacks.get(stack[-1])
                if callbacks is not None and progress[-1] < len(calls) + len(callbacks):
                    callback = callbacks[progress[-1] - len(calls)]
                    progress[-1] += 1
                    if callback not in finished:
                        finished[callback] = False
                        stack.append(callback)
                        progress.append(0)
                    continue
                progress.pop()
                finished[stack[-1]] = True
                self.bottom_up.append(stack.pop())
                continue
            call = calls[progress[-1]]
            progress[-1] += 1
            if call.callee not in finished:
                finished[call.callee] = False
                stack.append(call.callee)
                progress.append(0)
            elif not finished[call.callee]:
                self.recursive_calls.append(call)


def calls_in(function: Function) -> list[Inst]:
    calls: list[Inst] = []
    for block in function.blocks:
        for inst in block.insts:
            if inst.op == op.FunctionCall and inst.args[0].op == op.Function:
                calls.append(inst)
    return calls


def is_stub(module: Module, function: Function) -> bool:
    """A DontInline function of a library whose body only returns. A later stage gives it its real body."""
    if not function.control & FunctionControl.DontInline or len(function.blocks) != 1:
        return False
    if Capability.Linkage not in module.declared_capabilities():
        return False
    last = function.entry.terminator
    if last.op != op.Return and not (last.op == op.ReturnValue and last.returned.block is not function.header):
        return False
    return all(inst is last or is_debug(inst) or inst.op == op.Undef for inst in function.entry.insts)
