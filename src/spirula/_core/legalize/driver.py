"""Legalizing a module that has errors, and deciding whose fault it is if some remain."""

from __future__ import annotations

from spirula._core.errors import InputError, InternalError, SpirulaError, UsageError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar import op
from spirula._core.ir.describe import explain, input_error, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.dxc.unused import drop_unused
from spirula._core.legalize.needs import is_from_hlsl
from spirula._core.legalize.operands.constants import clear_way, use_constant_offsets, variable_operands
from spirula._core.legalize.operands.last_resort import functions_in_the_way, hint_inlining
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions
from spirula._core.legalize.steps import drop_unused_declarations, legalize_in_place
from spirula._core.legalize.trace.survey import has_variable_pointers, is_about_references
from spirula._core.validate.code import control_flow, structured
from spirula._core.validate.gate import errors_in, refuse_growth
from spirula._core.validate.module import reading, structure

Repaired = tuple[bytes, Module, list[Change]]

_MAX_FOLDING_ROUNDS = 16
_MAX_INLINING_ROUNDS = 8
# No pass can be trusted with a module that breaks one of these.
_STRUCTURAL_RULES = {
    rule.name for family in (reading, structure, structured, control_flow) for rule in family.FAMILY.rules
} - {"phi-type", "phi-of-handles", "return-type", "discard-model"}
# Knowing where a pointer leads can reveal a fault of the input, such as a store to read-only memory, but not these.
_OUR_FAULTS = _STRUCTURAL_RULES | {
    "function-signature",
    "call-signature",
    "phi-type",
    "return-type",
    "load-type",
    "store-type",
    "access-chain-type",
    "composite-type",
    "select-type",
    "arithmetic-type",
    "constituent",
    "duplicate-type",
}


def repair(binary: bytes, module: Module, target: Target, options: Options, errors: list[Problem]) -> Repaired:
    """`module` is `binary` as read, with these `errors`. It is used up."""
    doubtful = [problem for problem in errors if not problem.is_fixable]
    if hopeless := _hopeless(module, doubtful):
        raise input_error(f"the module is not valid for {target.env}", hopeless)
    rules = {problem.rule for problem in errors}
    try:
        if has_variable_pointers(module):
            try:
                return _attempt(module, target, options, rules, keeps_variable_pointers=True)
            except (InputError, InternalError):
                module = read_module(binary)
        return _attempt(module, target, options, rules, keeps_variable_pointers=False)
    except (UsageError, MemoryError):
        raise
    except Exception as error:
        if not doubtful or (isinstance(error, InputError) and not _repeats(error, doubtful)):
            raise
        raise _as_in_input(binary, target, error) from None


def repair_unchecked(binary: bytes, module: Module, target: Target, options: Options) -> Repaired:
    try:
        changes = _legalize(module, target, options, keeps_variable_pointers=True)
        result = write_module(module) if changes else binary
        return result, read_module(result), changes
    except (SpirulaError, MemoryError):
        raise
    except Exception as error:
        if all(problem.is_fixable for problem in errors_in(read_module(binary), target)):
            raise
        raise _as_in_input(binary, target, error) from None


def _hopeless(module: Module, problems: list[Problem]) -> list[Problem]:
    """Those that have nothing to do with legalization. DXC counts on it to remove any fault in unused code."""
    structural = [problem for problem in problems if problem.rule in _STRUCTURAL_RULES]
    if structural or not problems or is_from_hlsl(module):
        return problems if structural else []
    unrelated = [problem for problem in problems if problem.inst is None or not is_about_references(problem.inst)]
    if unrelated and all(problem.rule in ("scope-operand", "semantics-operand") for problem in unrelated):
        return []
    return unrelated


def _repeats(error: InputError, problems: list[Problem]) -> bool:
    """Whether the validator has already said this, of the input."""
    rules = {problem.rule for problem in problems}
    return any(diagnostic.rule in rules for diagnostic in error.diagnostics)


def _as_in_input(binary: bytes, target: Target, failure: Exception) -> InputError:
    """The input's own errors that explain a failure, since only they have the ids that the user knows."""
    problems = [problem for problem in errors_in(read_module(binary), target) if not problem.is_fixable]
    rules = {diagnostic.rule for diagnostic in failure.diagnostics} if isinstance(failure, InputError) else set()
    still_there = [problem for problem in problems if problem.rule in rules]
    return input_error(f"the module is not valid for {target.env}", still_there or problems)


def _attempt(
    module: Module, target: Target, options: Options, broken_rules: set[str], *, keeps_variable_pointers: bool
) -> Repaired:
    """Variable pointers are first taken to be legal. If that fails, they are traced like all others."""
    changes = _legalize(module, target, options, keeps_variable_pointers=keeps_variable_pointers)
    result, module, remaining = _written(module, target)
    if remaining and is_from_hlsl(module) and not any(problem.rule in _STRUCTURAL_RULES for problem in remaining):
        drop_unused(module, options, changes)
        changes += drop_unused_declarations(module)
        result, module, remaining = _written(module, target)
    refuse_growth([problem for problem in remaining if problem.rule not in broken_rules])
    for problem in remaining:
        if problem.rule in _OUR_FAULTS and problem.rule not in broken_rules:
            raise InternalError(f"this is a bug in Spirula: its output would be invalid\n{explain(problem)}")
        if problem.is_fixable:
            problem.help = ""
    if remaining:
        raise input_error(f"the module is not valid for {target.env}, even when legalized", remaining)
    return result, module, changes


def _legalize(module: Module, target: Target, options: Options, *, keeps_variable_pointers: bool) -> list[Change]:
    changes = legalize_in_place(module, target, options, keeps_variable_pointers=keeps_variable_pointers)
    if computed := variable_operands(module, target):
        reason = "an operand that must be a constant is computed"
        changes.append(Change("constant", "propagated constants", reason, computed[0][0]))
        _fold_operands(module, target, options, changes)
        for _round in range(_MAX_INLINING_ROUNDS):
            if not _inline_for_operands(module, target, options, changes):
                break
            _fold_operands(module, target, options, changes)
        changes += drop_unused_declarations(module)
    use_constant_offsets(module, target, changes)
    return changes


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


def _written(module: Module, target: Target) -> tuple[bytes, Module, list[Problem]]:
    binary = write_module(module)
    module.release()
    written = read_module(binary)
    return binary, written, errors_in(written, target)
