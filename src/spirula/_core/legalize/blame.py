"""Whose fault it is when a module can't be legalized: the input's, or ours.

A *doubtful* error is one that the validator doesn't promise that legalizing mends. It may still vanish, with the
pointer or the unused code that has it. If legalizing then fails, that error is the likely cause, and it is reported as
the input has it, since only there are the ids those that the user knows.
"""

from __future__ import annotations

from types import TracebackType

from spirula._core.analysis.twins import differing_parts
from spirula._core.errors import InputError, InternalError, SpirulaError, UsageError
from spirula._core.formats.reader import read_module
from spirula._core.grammar import op
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.describe import explain, input_error
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.trace.survey import is_about_references
from spirula._core.legalize.types.conversion import can_convert
from spirula._core.validate.code import control_flow, structured
from spirula._core.validate.gate import errors_in, refuse_growth
from spirula._core.validate.module import reading, structure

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
_STAGE_RULES = {
    "derivative-stage",
    "derivative-group",
    "instruction-stage",
    "scope-stage",
    "attachment-stage",
    "storage-class-stage",
    "discard-model",
    "built-in-stage",
    "barrier",
    "workgroup-size",  # DXC declares derivative groups for a derivative in dead code too.
}
_PASSING_RULES = ("pointer-argument-type", "return-type", "phi-type", "load-type", "store-type")
_MAY_FOLD_AWAY = _STAGE_RULES | {"scope-operand", "semantics-operand", "interpolant"}


def refuse_hopeless(module: Module, target: Target, errors: list[Problem]) -> None:
    """Stop before any step runs, for an error that has nothing to do with legalizing."""
    meaningless = [] if is_from_hlsl(module) else list(filter(_has_no_meaning, errors))
    for problem in meaningless:
        problem.help = ""  # It would say to legalize.
    if hopeless := _hopeless(module, _doubtful(errors)) or meaningless:
        raise input_error(f"the module is not valid for {target.env}", hopeless)


def refuse_remaining(target: Target, errors: list[Problem], remaining: list[Problem]) -> None:
    """The input had `errors`, and what the steps made of it has `remaining`."""
    old_rules = {problem.rule for problem in errors}
    new = [problem for problem in remaining if problem.rule not in old_rules]
    refuse_growth(new)
    for problem in new:
        if problem.rule in _OUR_FAULTS:
            raise InternalError(f"this is a bug in Spirula: its output would be invalid\n{explain(problem)}")
    for problem in remaining:
        if problem.is_fixable:
            problem.help = ""  # It would say to legalize.
    if remaining:
        raise input_error(f"the module is not valid for {target.env}, even when legalized", remaining)


def is_structural(problem: Problem) -> bool:
    call = problem.inst
    if problem.rule == "call-signature" and call is not None:
        return len(call.args) != len(call.callee.signature.args)
    return problem.rule in _STRUCTURAL_RULES


def are_about_stages(problems: list[Problem]) -> bool:
    """Whether there are some, and each is of code that an entry point of the wrong stage reaches."""
    return bool(problems) and all(problem.rule in _STAGE_RULES for problem in problems)


def may_fold_away(problems: list[Problem]) -> bool:
    return all(problem.rule in _MAY_FOLD_AWAY for problem in problems)


def passes_other_data(problem: Problem) -> bool:
    """Whether a pointer is handed on as one to something other than its own data, or a twin of that."""
    return bool(_mistaken_parts(problem))


def _mistaken_parts(problem: Problem) -> list[tuple[Inst, Inst]]:
    """Where what a pointer points to differs from what its receiver declares."""
    inst = problem.inst
    if inst is None or not problem.is_fixable or problem.rule not in _PASSING_RULES:
        return []
    if inst.op == op.FunctionCall:
        given, declared = inst.args[problem.operand].type, inst.callee.signature.args[problem.operand]
    elif inst.op == op.ReturnValue:
        given, declared = inst.returned.type, inst.parent.function.return_type
    elif inst.op == op.Phi:
        given, declared = inst.args[problem.operand].type, inst.type
    elif inst.op == op.Store:
        given, declared = inst.stored.type, inst.pointer.type.pointee
    elif inst.op == op.Load:
        given, declared = inst.pointer.type.pointee, inst.type
    else:
        return []
    return differing_parts(given.pointee, declared.pointee)


def _has_no_meaning(problem: Problem) -> bool:
    """Whether it takes data for another kind, such as a struct for a float. Tracing would drop that path in silence."""
    return not all(_are_of_one_kind(one, other) for one, other in _mistaken_parts(problem))


def _are_of_one_kind(one: Inst, other: Inst) -> bool:
    if one.is_handle:
        return one.op == other.op
    return (one.is_pointer and other.is_pointer) or (one.is_array and other.is_array) or can_convert(one, other)


class BlamingInput:
    """Replaces a failure within it by the input's doubtful errors, where they explain it.

    `errors` are the input's, or None if it wasn't validated.
    """

    def __init__(self, binary: bytes, target: Target, errors: list[Problem] | None) -> None:
        self._binary = binary
        self._target = target
        self._errors = errors

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        if not isinstance(error, Exception) or not self._may_explain(error):
            return
        # The steps have used up the module that `_errors` point into.
        errors = errors_in(read_module(self._binary), self._target)
        doubtful = _doubtful(errors) or list(filter(passes_other_data, errors))
        if doubtful:
            causes = _repeated_in(error, doubtful) or doubtful
            raise input_error(f"the module is not valid for {self._target.env}", causes) from None

    def _may_explain(self, failure: Exception) -> bool:
        if isinstance(failure, UsageError | MemoryError):
            return False
        if self._errors is None:
            return not isinstance(failure, SpirulaError)
        doubtful = _doubtful(self._errors)
        if isinstance(failure, InputError):
            return bool(_repeated_in(failure, doubtful))
        return bool(doubtful) or any(problem.rule in _PASSING_RULES for problem in self._errors)


def _doubtful(errors: list[Problem]) -> list[Problem]:
    return [problem for problem in errors if not problem.is_fixable]


def _repeated_in(failure: Exception, problems: list[Problem]) -> list[Problem]:
    rules = {diagnostic.rule for diagnostic in failure.diagnostics} if isinstance(failure, InputError) else set()
    return [problem for problem in problems if problem.rule in rules]


def _hopeless(module: Module, doubtful: list[Problem]) -> list[Problem]:
    if any(map(is_structural, doubtful)):
        return doubtful
    if not doubtful or is_from_hlsl(module):  # DXC counts on legalizing to remove any fault in unused code.
        return []
    unrelated = [problem for problem in doubtful if problem.inst is None or not is_about_references(problem.inst)]
    return [] if may_fold_away(unrelated) else unrelated
