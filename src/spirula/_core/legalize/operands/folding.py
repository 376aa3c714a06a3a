"""Running the optimizer until each operand is what it must be, and inlining only as the last resort.

Some must be constants, and an interpolant must be an input.
"""

from __future__ import annotations

from spirula._core.grammar import FunctionControl, op
from spirula._core.hints import Callable
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.target import Target
from spirula._core.legalize.operands.constants import clear_way, variable_operands
from spirula._core.legalize.operands.copies import carry_constants
from spirula._core.legalize.operands.interpolants import (
    interpolate_inputs,
    interpolated_values,
    load_interpolated_copies,
)
from spirula._core.legalize.operands.last_resort import functions_in_the_way, hint_inlining
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions

_MAX_FOLDING_ROUNDS = 16
_MAX_INLINING_ROUNDS = 8


def make_operands_constant(module: Module, target: Target, options: Options, changes: list[Change]) -> bool:
    """Returns whether any was computed."""
    computed = variable_operands(module, target)
    if not computed:
        return False
    reason = "an operand that must be a constant is computed"
    changes.append(Change("constant", "propagated constants", reason, computed[0][0]))
    what = "an operand that must be a constant"
    _settle(module, options, lambda: [operand for _, operand in variable_operands(module, target)], what, changes)
    return True


def make_interpolants_inputs(module: Module, options: Options, changes: list[Change]) -> None:
    def unsettled() -> list[Inst]:
        interpolate_inputs(module, options, changes)
        return [inst.args[0] for inst in interpolated_values(module)]

    load_interpolated_copies(module)
    if unsettled():
        _settle(module, options, unsettled, "an interpolant", changes)


def fold(module: Module, options: Options) -> None:
    from spirula._core.optimize import options as sweep
    from spirula._core.optimize.driver import optimize_module

    sweeps = [sweep.MEMORY, sweep.VALUES, sweep.CONTROL, sweep.UNROLL, sweep.DEAD_CODE, sweep.SIGNATURES]
    folding = sweep.Options("O0", sweeps, opaque=options.opaque)
    folding.needs_constants = True
    optimize_module(module, folding)
    if carry_constants(module, options):
        optimize_module(module, folding)


def inline(module: Module, wanted: list[Function], options: Options, reason: str, changes: list[Change]) -> bool:
    """Returns whether any function was inlined."""
    from spirula._core.optimize import options as sweep
    from spirula._core.optimize.driver import optimize_module

    wanted = [function for function in wanted if not function.control & FunctionControl.DontInline]
    if not wanted:
        return False
    names = [quoted(function.inst) for function in wanted]
    masks = hint_inlining(module, wanted)
    optimize_module(module, sweep.Options("O0", [sweep.INLINE], opaque=options.opaque))
    for function, mask in masks.items():
        function.inst.args[0] = mask
    left = set(module.functions)
    inlined = [name for name, function in zip(names, wanted, strict=True) if function not in left]
    for name in inlined:
        changes.append(Change("inline", f"inlined {name}", reason))
    return bool(inlined)


def _settle(
    module: Module, options: Options, unsettled: Callable[[], list[Inst]], what: str, changes: list[Change]
) -> None:
    """`unsettled` gives the operands that are still wrong, and `what` says what they are."""
    operands = fold_operands(module, options, unsettled, what, changes)
    for _round in range(_MAX_INLINING_ROUNDS):
        wanted = functions_in_the_way(module, operands) if operands else []
        if not inline(module, wanted, options, f"{what} passes through it", changes):
            break
        operands = fold_operands(module, options, unsettled, what, changes)


def fold_operands(
    module: Module, options: Options, unsettled: Callable[[], list[Inst]], what: str, changes: list[Change]
) -> list[Inst]:
    idle_rounds = 0
    for _round in range(_MAX_FOLDING_ROUNDS):
        fold(module, options)
        operands = unsettled()
        fixed = fixed_functions(module, opaque_functions(module, options))
        idle_rounds = 0 if clear_way(module, operands, fixed, what, changes) else idle_rounds + 1
        # A constant may have more calls to go down than one run of the optimizer takes it.
        if not operands or (idle_rounds > 1 and not any(each.op == op.FunctionParameter for each in operands)):
            break
    return unsettled()
