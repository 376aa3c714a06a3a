"""A trial's inputs as the keywords of `spirula.run`."""

from __future__ import annotations

import math

from spirula._core.interpret.faults import MISSING_INPUT, UNSUPPORTED
from spirula._core.interpret.inputs import (
    DEFAULT_SUBGROUP_SIZE,
    MEMORY,
    NOT_SIMULATED,
    PUSH,
    Inputs,
    lane_key,
    runs_of_words,
)
from spirula._core.interpret.interface import Port
from spirula._core.interpret.shapes import LEAF, MemoryShape
from spirula._core.interpret.typed import scalar_to_user
from spirula._core.semantics.values import Value
from spirula._core.verify.comparison import Comparison, Trial


def run_keywords(comparison: Comparison, trial: Trial) -> dict[str, object]:
    inputs = trial.inputs
    ports: dict[str, object] = {}
    quad: dict[str, object] = {}
    for outcome in (trial.after, trial.before):
        for port in [port for port in outcome.run.interface.ports if port.is_input] if outcome.steps else []:
            first = inputs.cells_of(port.key)
            lanes = [
                {**first, **inputs.cells_of(lane_key(port.key, port.lane_of(lane)))} for lane in range(inputs.lanes)
            ]
            if any(cells != first for cells in lanes):
                quad[port.key] = [_port_value(port, cells) for cells in lanes]
            elif any(first.values()):
                ports[port.key] = _port_value(port, first)
    buffers = {key: [inputs.cells_of(key).get(at, 0) for at in range(size // 4)] for key, size in inputs.sizes.items()}
    keywords: dict[str, object] = {
        "groups": inputs.groups if inputs.only_group else None,
        "only_group": inputs.only_group,
        "only_invocations": inputs.only_invocations,
        "subgroup_size": inputs.subgroup_size if inputs.subgroup_size != DEFAULT_SUBGROUP_SIZE else None,
        "spec": {str(spec_id): hex(bits) for spec_id, bits in inputs.spec.items()},
        "push": buffers.pop(PUSH, None),
        "buffers": buffers,
        "memory": runs_of_words(inputs.cells_of(MEMORY)),
        "inputs": ports,
        "quad": quad,
    }
    keywords = {name: value for name, value in keywords.items() if value}
    if ports or inputs.spec or inputs.lanes > 1 or trial.hazard is not None or _needs_simulation(comparison, trial):
        keywords["simulate"] = inputs.world
    return keywords


def _needs_simulation(comparison: Comparison, trial: Trial) -> bool:
    plain: Inputs = trial.inputs.copy()
    plain.world = NOT_SIMULATED
    for subject, original in ((comparison.before, trial.before), (comparison.after, trial.after)):
        outcome = subject.run(plain, original.steps + 1)
        fault = outcome.fault
        if fault is not None and (original.fault is None or fault.rule == MISSING_INPUT or fault.rule == UNSUPPORTED):
            return True
        if fault is None and (outcome.run.interface.entry.function.parameters or not subject.entry.has_workgroups):
            return True
        if fault is None and any(outcome.at(spot) < 0 for spot in outcome.memory_spots() + outcome.data_spots()):
            return True
    return False


def _port_value(port: Port, cells: dict[int, int]) -> object:
    scalars = [cells.get(index, 0) for index in range(len(port.leaves) - 1, -1, -1)]
    return _nested(port.shape, scalars)


def _nested(shape: MemoryShape, reversed_scalars: list[Value]) -> object:
    if shape.kind != LEAF:
        return [_nested(shape.part(index), reversed_scalars) for index in range(shape.count)]
    bits = reversed_scalars.pop()
    number = scalar_to_user(shape.type, bits)
    return hex(bits) if isinstance(number, float) and not math.isfinite(number) else number
