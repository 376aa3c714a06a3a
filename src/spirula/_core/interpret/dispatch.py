"""Running every invocation of a dispatch.

Workgroups run one after another. Within one, each invocation runs alone until it meets a barrier or a subgroup
operation. That is one of the schedules that Vulkan allows, and always the same one. `hazards` finds what it hides.
"""

from __future__ import annotations

from spirula._core.grammar import ExecutionModel, StorageClass, op
from spirula._core.hints import Final
from spirula._core.interpret.builtins import DispatchPosition
from spirula._core.interpret.faults import OUT_OF_BOUNDS, UNDEFINED_BEHAVIOUR, UNDEFINED_VALUE, Fault, place_of
from spirula._core.interpret.instructions.derivatives import share_offers
from spirula._core.interpret.instructions.subgroups import cooperate, progress_of
from spirula._core.interpret.interface import is_logical_pointer
from spirula._core.interpret.machine import advance, trace
from spirula._core.interpret.state import (
    AT_BARRIER,
    AT_SUBGROUP_OPERATION,
    FINISHED,
    RUNNING,
    Invocation,
    Run,
    Workgroup,
)
from spirula._core.semantics.values import Value

_MAX_GROUP_SIZE: Final = 1 << 16
_UNDEFINED: Final[list[str]] = [OUT_OF_BOUNDS, UNDEFINED_VALUE, UNDEFINED_BEHAVIOUR]


def execute(run: Run) -> Run:
    """Whatever stops the run early is left in `run.fault`."""
    inputs = run.inputs
    try:
        if inputs.only_group:
            _run_workgroup(run, inputs.only_group)
        else:
            across, down = inputs.groups[0], inputs.groups[1]
            for index in range(across * down * inputs.groups[2]):
                _run_workgroup(run, [index % across, index // across % down, index // (across * down)])
    except Fault as fault:
        run.fault = fault
    return run


def _run_workgroup(run: Run, group: list[int]) -> None:
    interface = run.interface
    if interface.group_size > _MAX_GROUP_SIZE:
        raise Fault(UNDEFINED_BEHAVIOUR, f"no device has workgroups of {interface.group_size:,} invocations")
    workgroup = Workgroup()
    subgroups: dict[int, list[Invocation]] = {}
    indices = [index for index in run.inputs.only_invocations if index < interface.group_size]
    for index in (
        list(range(run.inputs.lanes)) if run.inputs.lanes > 1 else indices or list(range(interface.group_size))
    ):
        invocation = _start(run, workgroup, DispatchPosition(interface, run.inputs, group, index))
        subgroups.setdefault(invocation.place.subgroup, []).append(invocation)
    everyone = [each for subgroup in subgroups.values() for each in subgroup]
    while True:
        for subgroup in subgroups.values():
            _run_subgroup(subgroup)
        waiting = [each for each in everyone if each.status == AT_BARRIER]
        if not waiting:
            break
        _pass_barrier(waiting)
    observed = next(each for each in everyone if each.place.is_observed)
    # A geometry shader's outputs only count when it emits them.
    if not observed.is_demoted and interface.entry.model != ExecutionModel.Geometry:
        run.outputs = [observed.datum(port) for port in interface.ports if port.is_output]


def _start(run: Run, workgroup: Workgroup, place: DispatchPosition) -> Invocation:
    invocation = Invocation(run, workgroup, place)
    if not workgroup.variables:
        # Shared blocks overlap, so their initializers must all have run before the first store.
        for variable in run.interface.variables:
            if variable.op == op.Variable and variable.storage_class == StorageClass.Workgroup:
                invocation.variable(variable)
    function = run.interface.entry.function
    arguments: list[Value] = []
    for parameter in function.parameters:
        pointer = invocation.variable(parameter)
        arguments.append(pointer if is_logical_pointer(parameter.type) else pointer.load())
    invocation.call(function, arguments)
    return invocation


def _run_subgroup(subgroup: list[Invocation]) -> None:
    """Until each invocation has ended or waits at a workgroup barrier."""
    progress: dict[Invocation, list[int]] = {}
    ready = subgroup
    while True:
        for invocation in ready:
            _advance(invocation)
            if invocation.status == AT_SUBGROUP_OPERATION:
                progress[invocation] = progress_of(invocation)
        if not progress:
            return
        earliest = min(progress.values())
        ready = [each for each in subgroup if progress.get(each) == earliest]
        ready[0].run.waits += 1
        for invocation in ready:
            del progress[invocation]
        _go_on_together(ready)


def _advance(invocation: Invocation) -> None:
    """A helper that does something undefined just stops, and so spoils the derivatives that would need it."""
    try:
        advance(invocation)
    except Fault as fault:
        if not invocation.place.is_helper or fault.rule not in _UNDEFINED:
            raise
        invocation.status = FINISHED


def _go_on_together(tangle: list[Invocation]) -> None:
    if tangle[0].offered is not None:
        share_offers(tangle)
        for invocation in tangle:
            invocation.status = RUNNING
            invocation.frames[-1].next -= 1
        return
    try:
        cooperate(tangle)
    except Fault as fault:
        raise tangle[0].locate(fault) from None
    for invocation in tangle:
        _resume(invocation)


def _pass_barrier(waiting: list[Invocation]) -> None:
    """Invocations that have ended aren't waited for, as on hardware."""
    barrier = waiting[0].frames[-1].step.inst
    for invocation in waiting:
        if invocation.frames[-1].step.inst is not barrier:
            message = f"invocation {waiting[0].place.index} waits at another barrier, in {place_of(barrier)}"
            raise invocation.locate(Fault(UNDEFINED_BEHAVIOUR, message))
        _resume(invocation)


def _resume(invocation: Invocation) -> None:
    invocation.status = RUNNING
    frame = invocation.frames[-1]
    trace(invocation, frame.step.inst, frame.registers[frame.step.result])
