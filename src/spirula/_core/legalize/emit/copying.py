"""When an argument can be copied into a temporary before a call, and back after it, without changing anything.

    %part = OpAccessChain %ptr %local %1            %part = OpAccessChain %ptr %local %1
    OpFunctionCall %void %f %part            ->     OpCopyMemory %temporary %part
                                                    OpFunctionCall %void %f %temporary
                                                    OpCopyMemory %part %temporary

That is exact if nothing but this argument can reach the memory during the call, and the callee neither keeps the
pointer nor moves it along. A callee that ends the invocation does no harm, since the memory ends with it.
"""

from __future__ import annotations

from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import NULL, Targets, TracedPlace, may_overlap

ONLY_READ: Final = 0
WRITTEN: Final = 1
OTHERWISE_USED: Final = 2


@final
class Copying:
    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self._uses: dict[Inst, int] = {}
        self._namers: dict[Inst, list[Function]] = {}
        self._is_surveyed = False

    def use_of(self, parameter: Inst) -> int:
        """The most that a function with a body, or any of its callees, does with a pointer parameter."""
        self._survey()
        return self._uses.get(parameter, OTHERWISE_USED)

    def obstacle(self, argument: Targets, others: list[Targets], *, sees_callee: bool) -> str:
        """Why the memory of this argument may be reached in another way during the call; empty if it can't be."""
        for place in argument.places:
            root = place.root
            if root.kind == NULL:
                continue
            if root.storage_class != StorageClass.Function and not (sees_callee and self._is_unshared_private(place)):
                return f"other code can reach {spell('StorageClass', root.storage_class)} memory during the call"
            if any(may_overlap(place, other) for targets in others for other in targets.places):
                return "it may overlap another argument"
        return ""

    def _is_unshared_private(self, place: TracedPlace) -> bool:
        """Whether only an uncalled function names the variable, so that callees have just their arguments."""
        if place.root.storage_class != StorageClass.Private or place.root.is_foreign or self.known.global_holders:
            return False
        self._survey()
        namers = self._namers.get(place.root.value, [])
        return len(namers) == 1 and not self.known.graph.call_sites[namers[0]]

    def _survey(self) -> None:
        if self._is_surveyed:
            return
        self._is_surveyed = True
        static_use = StaticUse(self.known.graph)
        for function in self.known.graph.bottom_up:
            for variable in static_use.direct(function):
                self._namers.setdefault(variable, []).append(function)
            if function not in self.known.opaque:
                self._uses.update(self._uses_in(function))

    def _uses_in(self, function: Function) -> dict[Inst, int]:
        uses = {parameter: ONLY_READ for parameter in function.parameters if parameter.type.is_pointer}
        derived_from = {parameter: parameter for parameter in uses}
        phis: list[Inst] = []
        for block in function.blocks if uses else []:
            for inst in block.insts:
                if inst.op == op.Phi:
                    phis.append(inst)
                for position, arg in enumerate(inst.args):
                    parameter = derived_from.get(arg)
                    if parameter is None or is_debug(inst):
                        continue
                    if inst.op in ACCESS_CHAINS or inst.op == op.CopyObject:
                        derived_from[inst] = parameter
                    else:
                        uses[parameter] = max(uses[parameter], self._use_by(inst, position))
        for phi in phis:
            for arg in phi.args:
                if arg in derived_from:
                    uses[derived_from[arg]] = OTHERWISE_USED
        return uses

    def _use_by(self, inst: Inst, position: int) -> int:
        code = inst.op
        if code == op.Load or (code == op.CopyMemory and position == 1):
            return ONLY_READ
        if (code == op.Store or code == op.CopyMemory) and position == 0:
            return WRITTEN
        if code == op.FunctionCall:
            return self._uses.get(inst.callee.parameters[position - 1], OTHERWISE_USED)
        return OTHERWISE_USED
