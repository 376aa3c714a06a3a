"""Stepping one invocation until it ends or has to wait for others."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.interpret import program
from spirula._core.interpret.faults import Fault
from spirula._core.interpret.instructions.operations import operation_for, unsupported
from spirula._core.interpret.instructions.pointers import access_chain
from spirula._core.interpret.program import Edge, Step
from spirula._core.interpret.state import FINISHED, RUNNING, Frame, Invocation
from spirula._core.interpret.typed import describe_value
from spirula._core.ir.describe import format_inst, name_of
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.operations import evaluate
from spirula._core.semantics.values import UNDEF, Value


def advance(invocation: Invocation) -> None:
    try:
        while invocation.status == RUNNING:
            _advance_frame(invocation, invocation.frames[-1])
    except Fault as fault:
        raise invocation.locate(fault) from None


def _advance_frame(invocation: Invocation, frame: Frame) -> None:
    """Until a call, a return or a wait."""
    run = invocation.run
    steps, registers = frame.routine.steps, frame.registers
    watchers = run.watchers
    while True:
        step = steps[frame.next]
        frame.next += 1
        kind, inst = step.kind, step.inst
        for watcher in watchers:
            watcher.before(invocation, frame, step)
        if kind <= program.PARTIAL:
            values = frame.operands(step)
            result = evaluate(inst, values) if run.precision.is_plain else run.precision.evaluate(inst, values)
            if result is None:
                raise unsupported(inst)
            registers[step.result] = _blamed(invocation, inst, result) if kind == program.PARTIAL else result
            if kind == program.COMPARISON:
                run.compared[inst] = values[0], values[1]
        elif kind == program.LOAD:
            pointer = invocation.pointer(registers[step.operands[0]], inst.pointer.type, inst.type)
            registers[step.result] = invocation.load(pointer)
        elif kind == program.STORE:
            pointer = invocation.pointer(registers[step.operands[0]], inst.pointer.type, inst.stored.type)
            invocation.store(pointer, registers[step.operands[1]])
        elif kind == program.CHAIN:
            registers[step.result] = access_chain(invocation, inst, frame.operands(step))
        elif kind == program.BRANCH:
            _follow(invocation, frame, _chosen_edge(invocation, frame, step))
        elif kind == program.VARIABLE:
            pointer = registers[step.result] = invocation.new_variable(inst, inst.data_type)
            if step.operands:
                pointer.store(registers[step.operands[0]])
        elif kind == program.OTHER:
            registers[step.result] = operation_for(inst.op)(invocation, inst, frame.operands(step))
        else:
            if run.trace is not None:
                trace(invocation, inst, None)
            if kind == program.CALL:
                invocation.call(inst.callee, frame.operands(step))
            else:
                _return(invocation, registers[step.operands[0]] if step.operands else 0)
            for watcher in watchers:
                watcher.after(invocation, frame, step)
            return
        if invocation.status != RUNNING:
            if invocation.status == FINISHED and run.trace is not None:
                trace(invocation, inst, None)
            return
        for watcher in watchers:
            watcher.after(invocation, frame, step)
        if run.trace is not None:
            trace(invocation, inst, registers[step.result])


def _blamed(invocation: Invocation, inst: Inst, result: Value) -> Value:
    """The result, with `inst` as the origin of what it leaves undefined."""
    if isinstance(result, list):
        return [_blamed(invocation, inst, part) for part in result]
    return invocation.run.program.undefined(inst) if result == UNDEF else result


def _chosen_edge(invocation: Invocation, frame: Frame, step: Step) -> Edge:
    if not step.operands:
        return step.edges[0]
    selector: int = frame.registers[step.operands[0]]
    if selector < 0:
        raise invocation.run.program.undefined_use(selector, "the branch depends on an undefined value")
    return step.edge_for(selector)


def _follow(invocation: Invocation, frame: Frame, edge: Edge) -> None:
    registers = frame.registers
    invocation.reach(edge.block)
    if edge.sources:
        values = [registers[source] for source in edge.sources]  # Phis all read before any of them writes.
        for index in range(len(values)):
            registers[edge.targets[index]] = values[index]
    if edge.counter >= 0:
        iteration: int = registers[edge.counter]
        registers[edge.counter] = iteration + 1 if edge.repeats else 0
    frame.next = edge.start


def _return(invocation: Invocation, value: Value) -> None:
    if len(invocation.frames) > 1:
        invocation.frames.pop()
        caller = invocation.frames[-1]
        caller.registers[caller.step.result] = value
        return
    invocation.status = FINISHED
    function = invocation.frames[0].routine.function
    if function.return_type.op != op.TypeVoid:
        invocation.store(invocation.variable(function.inst), value)


def trace(invocation: Invocation, inst: Inst, result: Value | None) -> None:
    report = invocation.run.trace
    if report is not None and not invocation.place.is_helper:
        place = ",".join([str(coordinate) for coordinate in invocation.place.overall])
        line = f"[{place}] {name_of(inst.parent.function.inst)}: {format_inst(inst)}"
        has_result = result is not None and inst.type is not NOTHING and inst.type.op != op.TypeVoid
        report(
            f"{line}  ; {describe_value(invocation.run.program.shapes.in_slots(inst.type), result)}"
            if has_result
            else line
        )
