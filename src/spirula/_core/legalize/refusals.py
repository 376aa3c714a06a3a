"""Errors for what can't be legalized, which follow the pointer from its origin to its use."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import source_position
from spirula._core.ir.describe import input_error, name_of, opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import Problem
from spirula._core.legalize.trace.instances import Instance
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import STAND_IN, Root, TracedPlace

_MAX_STEPS: Final = 12


def refusal(
    known: Knowledge, instance: Instance, use: Inst, operand: int, root: Root, rule: str, message: str, help: str
) -> InputError:
    """The error for an operand of `use` that points into `root`."""
    problem = Problem(rule, message, use, operand, help=help)
    steps = _trace(known, instance, use.args[operand], root)
    if len(steps) > _MAX_STEPS:
        steps = steps[: _MAX_STEPS // 2] + steps[-_MAX_STEPS // 2 :]
    problem.context = steps
    problem.notes = [_note(step, "it comes from" if step is steps[0] else "then it passes through") for step in steps]
    return input_error("the module can't be legalized", [problem])


def plain_refusal(inst: Inst, rule: str, message: str, help: str) -> InputError:
    return input_error("the module can't be legalized", [Problem(rule, message, inst, help=help)])


def place_name(instance: Instance, place: TracedPlace) -> str:
    """The place in the user's names, as the first call to reach this instance has it."""
    root = place.root
    while root.kind == STAND_IN:
        caller, call = instance.first_caller, instance.first_call
        if caller is None or call is None:
            break
        binding = caller.calls.get(call)
        if binding is None or root in binding.copies.values():
            break
        root = binding.origins.get(root, root)
        instance = caller
    return f"`{'a local' if root.value is NOTHING else name_of(root.value)}{place.describe()}`"


def _note(step: Inst, lead: str) -> str:
    file, line, _ = source_position(step.loc)
    what = f"an {opcode_name(step.op)}"
    if step.op == op.FunctionCall:
        what = f"a call to {quoted(step.callee.inst)}"
    elif step.op == op.Variable or step.op == op.FunctionParameter:
        what = f"the {'variable' if step.op == op.Variable else 'parameter'} {quoted(step)}"
    function = "" if step.block is None else f" in {quoted(step.block.function.inst)}"
    return f"{lead} {what}{function}{f' at {file}:{line}' if file else ''}"


def _trace(known: Knowledge, instance: Instance, value: Inst, root: Root) -> list[Inst]:
    """One way by which a pointer into `root` reaches `value`, starting at its origin."""
    steps: list[Inst] = []
    seen: set[tuple[Instance, Inst]] = set()
    while value is not NOTHING and (instance, value) not in seen:
        seen.add((instance, value))
        steps.append(value)
        caller, call = instance.first_caller, instance.first_call
        binding = instance.calls.get(value)
        if value is root.value:
            break
        if value.op == op.FunctionParameter and caller is not None and call is not None:
            steps.append(call)
            if call in caller.calls:
                root = caller.calls[call].origins.get(root, root)
            instance, value = caller, call.arguments[instance.function.parameters.index(value)]
        elif binding is not None and binding.callee is not None and root not in binding.origins.values():
            instance = binding.callee
            value = _operand_with(known, instance, _with_opcode(known, instance, op.ReturnValue), root, seen)
        elif value.op == op.Load:
            instance, value = _stored_value(known, instance, root, seen, steps)
        else:
            value = _operand_with(known, instance, [value], root, seen)
    if root.value is not NOTHING and root.value not in steps:
        steps.append(root.value)
    steps.reverse()
    return steps


def _stored_value(
    known: Knowledge, start: Instance, root: Root, seen: set[tuple[Instance, Inst]], steps: list[Inst]
) -> tuple[Instance, Inst]:
    """Looks for the store in this instance and its callers, and adds it to the steps."""
    instance: Instance | None = start
    while instance is not None:
        for store in _with_opcode(known, instance, op.Store):
            if _has(known, instance, store.stored, root) and (instance, store.stored) not in seen:
                steps.append(store)
                return instance, store.stored
        instance = instance.first_caller
    return start, NOTHING


def _with_opcode(known: Knowledge, instance: Instance, opcode: int) -> list[Inst]:
    return [inst for inst in known.steps[instance.function] if inst.op == opcode]


def _operand_with(
    known: Knowledge, instance: Instance, users: list[Inst], root: Root, seen: set[tuple[Instance, Inst]]
) -> Inst:
    for user in users:
        for arg in user.args:
            if (instance, arg) not in seen and _has(known, instance, arg, root):
                return arg
    return NOTHING


def _has(known: Knowledge, instance: Instance, value: Inst, root: Root) -> bool:
    if value.op == op.Function or not known.is_tracked(instance, value):
        return False
    return any(place.root is root for targets in known.fact(instance, value) for place in targets.places)
