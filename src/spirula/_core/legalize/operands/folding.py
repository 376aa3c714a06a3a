"""Running the optimizer until each operand that must be a constant is one, and inlining only as the last resort."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.operands.constants import clear_way, variable_operands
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
    _fold_operands(module, target, options, changes)
    for _round in range(_MAX_INLINING_ROUNDS):
        if not _inline_for_operands(module, target, options, changes):
            break
        _fold_operands(module, target, options, changes)
    return True


def _fold_operands(module: Module, target: Target, options: Options, changes: list[Change]) -> None:
    from spirula._core.optimize import options as sweep
    from spirula._core.optimize.driver import optimize_module

    sweeps = [sweep.MEMORY, sweep.VALUES, sweep.CONTROL, sweep.UNROLL, sweep.DEAD_CODE, sweep.SIGNATURES]
    folding = sweep.Options("O0", sweeps, opaque=options.opaque)
    folding.needs_constants = True
    idle_rounds = 0
    for _round in range(_MAX_FOLDING_ROUNDS):
        optimize_module(module, folding)
        operands = [operand for _, operand in variable_operands(module, target)]
        fixed = fixed_functions(module, opaque_functions(module, options))
        idle_rounds = 0 if clear_way(module, operands, fixed, changes) else idle_rounds + 1
        # A constant may have more calls to go down than one run of the optimizer takes it.
        if not operands or (idle_rounds > 1 and not any(each.op == op.FunctionParameter for each in operands)):
            return


def _inline_for_operands(module: Module, target: Target, options: Options, changes: list[Change]) -> bool:
    """Returns whether any function was inlined."""
    from spirula._core.optimize import options as sweep
    from spirula._core.optimize.driver import optimize_module

    operands = [operand for _, operand in variable_operands(module, target)]
    wanted = functions_in_the_way(module, operands) if operands else []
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
        changes.append(Change("constant", f"inlined {name}", "an operand that must be a constant passes through it"))
    return bool(inlined)
