"""Remove the values that only feed themselves, through calls or through memory that no other shader sees.

    for (...) tap(p, best, inout colour);         →     for (...) tap(p, best);
    use(best);                                          (and `tap` no longer fetches what it added to `colour`)

This is dead code elimination over all the functions at once. An argument is needed only if its parameter is, a result
only if some call needs it, and a store to a Workgroup or Private variable only if something live reads the variable.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.control.dead_code import ALL_PARTS, Liveness, Outside
from spirula._core.optimize.control.exits import returning_blocks
from spirula._core.optimize.memory.privates import internal_variables
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.effects import VOLATILE, WRITES


def remove_dead_values(work: ModuleWork) -> None:
    context, program = work.context, work.program
    if not context.is_structured or context.regions.locals_can_escape or any(each.blocks for each in program.opaque):
        return
    variables = internal_variables(context)
    if variables or any(_may_return_dead_value(work, function) for function in work.module.functions):
        _Program(work, variables).run()


def _may_return_dead_value(work: ModuleWork, function: Function) -> bool:
    """From a call that is needed for something else. Any other call goes whole."""
    calls = work.program.graph.call_sites[function]
    if not calls or function.return_type.op == op.TypeVoid:
        return False
    return function.return_type.op == op.TypeStruct or work.context.effects(calls[0]) & (WRITES | VOLATILE) != 0


@final
class _Program(Outside):
    def __init__(self, work: ModuleWork, variables: list[Inst]) -> None:
        self.work: Final = work
        self.context: Final = work.context
        self.program: Final = work.program
        self.live: Final = work.module.fresh_mark()
        self.stores: Final[dict[Inst, list[Inst]]] = {variable: [] for variable in variables}  # until it is needed
        self.results: Final[dict[Function, int]] = {}  # the parts that some call needs
        self.functions: Final[dict[Function, Liveness]] = {}
        self.waiting: Final[list[Liveness]] = []

    def run(self) -> None:
        for function in self.work.open_functions():
            self.functions[function] = Liveness(self.context, function, Constructs(function.blocks), self.live, self)
        for liveness in self.functions.values():
            liveness.find_all_roots()
            self.waiting.append(liveness)
        while self.waiting:
            self.waiting.pop().drain()
        changed = [function for function in self.functions if self.cut_dead_operands(function)]
        for function, liveness in self.functions.items():
            size = function.instruction_count()
            if liveness.sweep_all() or function.instruction_count() < size:
                changed.append(function)
        if changed:
            self.work.revisit(changed)
            self.program.refresh(changed)

    def cut_dead_operands(self, function: Function) -> bool:
        is_cut = False
        for inst in self.program.graph.calls[function]:
            if inst.mark == self.live and self.is_followed(inst.callee):
                for position, parameter in enumerate(inst.callee.parameters):
                    if parameter.mark != self.live and self.context.is_plain_data(parameter.type):
                        is_cut = self.cut(inst, 1 + position) or is_cut
        if self.hides_result(function) and function not in self.results:
            for block in returning_blocks(function):
                is_cut = self.cut(block.terminator, 0) or is_cut
        return is_cut

    def cut(self, user: Inst, position: int) -> bool:
        value = user.args[position]
        user.args[position] = self.work.module.constants.undef(value.type)
        return value.op != op.Undef

    def is_followed(self, function: Function) -> bool:
        return self.program.can_change_signature(function)

    def hides_result(self, function: Function) -> bool:
        result = function.return_type
        return result.op != op.TypeVoid and self.is_followed(function) and self.context.is_plain_data(result)

    def need(self, user: Inst, value: Inst, parts: int) -> None:
        liveness = self.functions[user.parent.function]
        if not liveness.pending:
            self.waiting.append(liveness)
        liveness.need(value, parts)

    def holds_back(self, store: Inst) -> bool:
        stores = self.stores.get(root_of(store.pointer))
        if stores is not None:
            stores.append(store)
        return stores is not None

    def follow(self, inst: Inst, parts: int) -> bool:
        for arg in inst.args:
            if arg.op == op.Variable:
                for store in self.stores.pop(arg, []):
                    self.need(store, store, ALL_PARTS)
        function = inst.parent.function
        if inst.op == op.FunctionParameter and self.is_followed(function):
            position = 1 + function.parameters.index(inst)
            for call in self.program.graph.call_sites[function]:
                if call.mark == self.live:
                    self.need(call, call.args[position], parts)
        elif inst.op == op.FunctionCall and self.is_followed(inst.callee):
            self.follow_call(inst, parts)
            return True
        return inst.op == op.ReturnValue and self.hides_result(function)

    def follow_call(self, call: Inst, parts: int) -> None:
        callee = call.callee
        for parameter, argument in zip(callee.parameters, call.arguments, strict=True):
            if not self.context.is_plain_data(parameter.type):
                self.need(call, argument, ALL_PARTS)
            elif parameter.mark == self.live:
                self.need(call, argument, parameter.slot)
        known = self.results.get(callee, 0)
        if parts & ~known and self.hides_result(callee):
            self.results[callee] = known | parts
            for block in returning_blocks(callee):
                self.need(block.terminator, block.terminator.returned, known | parts)
