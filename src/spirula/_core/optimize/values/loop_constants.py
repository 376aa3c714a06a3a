"""Conditional constant propagation, for the constants that only show if a loop is given the benefit of the doubt.

    x = 1;  while (...) { if (x != 1) x = 2; }       →       (x is 1)

Every block is taken to be unreachable and every value to be constant until shown otherwise. Value numbering finds all
other constants, so this only replaces the scalar phis of loop headers and leaves the consequences to it.
"""

from __future__ import annotations

from spirula._core.grammar import glsl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import edges_of
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import target_for
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.semantics.operations import is_evaluable

# In place of a constant's bits.
_UNSEEN: Final = -1
_VARYING: Final = -2
_MAX_SWEEPS: Final = 8
_ACCUMULATING: Final = OpSet(op.IAdd, op.ISub, op.FAdd, op.FSub, op.Load, glsl.Fma, glsl.FMin, glsl.FMax)


def propagate_loop_constants(work: FunctionWork) -> int:
    context, function = work.context, work.function
    candidates = [
        phi for block in function.blocks if block.is_loop_header for phi in block.phis() if _may_be_constant(phi)
    ]
    if not candidates:
        return DONE
    solver = _Solver(context, function)
    for _ in range(_MAX_SWEEPS):
        is_settled = solver.sweep()
        candidates = [phi for phi in candidates if solver.value_of(phi) != _VARYING]
        if is_settled or not candidates:
            break
    else:
        return DONE
    for phi in candidates:
        if solver.value_of(phi) >= 0:
            phi.replace_with(context.module.constants.scalar(phi.type, solver.value_of(phi)))
    if candidates:
        function.sweep()
    return DONE


def _may_be_constant(phi: Inst) -> bool:
    """Counters, sums and extremes are by far the commonest, and are not worth a try."""
    if not phi.type.is_scalar or not any(value.is_known_scalar for value in phi.args):
        return False
    return not any(value.op in _ACCUMULATING for value in phi.args)


@final
class _Solver:
    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.function = function
        self.seen = context.module.fresh_mark()  # the slot has the value
        self.runs = context.module.fresh_mark()  # on a label, whose slot is _UNSEEN, _VARYING or its selector's bits
        function.entry.label.mark, function.entry.label.slot = self.runs, _UNSEEN
        self.is_settled = False

    def value_of(self, inst: Inst) -> int:
        if inst.mark == self.seen:
            return inst.slot
        if inst.block is None or inst.op == op.FunctionParameter:
            return inst.value if inst.is_known_scalar else _VARYING
        return _UNSEEN

    def sweep(self) -> bool:
        self.is_settled = True
        for block in self.function.blocks:
            if block.label.mark == self.runs:
                for inst in block.insts:
                    if inst.mark != self.seen or inst.slot != _VARYING:
                        self.lower(inst, self.compute(inst) if inst.type.is_scalar else _VARYING)
                self.follow_edges(block)
        return self.is_settled

    def lower(self, inst: Inst, value: int) -> None:
        old = self.value_of(inst)
        if value != old and value != _UNSEEN:
            inst.mark, inst.slot = self.seen, value if old == _UNSEEN else _VARYING
            self.is_settled = False

    def compute(self, inst: Inst) -> int:
        if inst.op == op.Phi:
            found = _UNSEEN
            for incoming, source in edges_of(inst):
                if self.is_taken(source, inst.parent):
                    found = _meet(found, self.value_of(incoming))
            return found
        if inst.op == op.Select:
            condition = self.value_of(inst.condition)
            if condition >= 0:
                return self.value_of(inst.if_true if condition else inst.if_false)
            return _meet(self.value_of(inst.if_true), self.value_of(inst.if_false))
        if not is_evaluable(inst.op):
            return _VARYING
        for arg in inst.args:
            if not arg.type.is_scalar or self.value_of(arg) < 0:
                return self.despite_varying(inst)
        if not self.context.is_plain_data(inst.type):
            return _VARYING
        value = self.context.floats.evaluate(inst, [self.value_of(arg) for arg in inst.args])
        return value if isinstance(value, int) and value >= 0 else _VARYING

    def despite_varying(self, inst: Inst) -> int:
        if inst.op == op.IMul or inst.op == op.BitwiseAnd or inst.op == op.LogicalAnd or inst.op == op.LogicalOr:
            absorbing = 1 if inst.op == op.LogicalOr else 0
            if self.value_of(inst.args[0]) == absorbing or self.value_of(inst.args[1]) == absorbing:
                return absorbing
        return _VARYING

    def is_taken(self, source: Block, target: Block) -> bool:
        selector = source.label.slot
        if source.label.mark != self.runs or selector == _UNSEEN:
            return False
        return selector == _VARYING or target_for(source.terminator, selector) is target

    def follow_edges(self, block: Block) -> None:
        branch, old = block.terminator, block.label.slot
        is_choice = branch.op == op.BranchConditional or branch.op == op.Switch
        selector = self.value_of(branch.condition) if is_choice else _VARYING
        if old == _VARYING or (selector == old and old != _UNSEEN):
            return
        self.is_settled = False
        if old == _UNSEEN and selector >= 0:
            block.label.slot = selector
            self.reach(target_for(branch, selector).label)
        else:
            block.label.slot = _VARYING
            for successor in block.successors:
                self.reach(successor.label)

    def reach(self, label: Inst) -> None:
        if label.mark != self.runs:
            label.mark, label.slot = self.runs, _UNSEEN


def _meet(first: int, second: int) -> int:
    if first == _UNSEEN or second == _UNSEEN:
        return second if first == _UNSEEN else first
    return first if first == second else _VARYING
