"""Interpolating the input itself, where a front end interpolates a copy of it.

    float2 copy = uv;  InterpolateAtCentroid(copy.yx)    ->    InterpolateAtCentroid(&uv).yx

In HLSL an entry point's inputs are parameters, so the interpolant arrives as a value. Once the optimizer has taken it
out of its variables, each of its components is followed back to the input that it was loaded from. If one was
computed, or may come from two inputs, it has no meaning, and is left for the validator to refuse.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import Capability, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import TypeAlias
from spirula._core.ir.builder import Builder, type_at
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import values_of
from spirula._core.legalize.options import Change
from spirula._core.semantics.storage import LOCAL_CLASSES
from spirula._core.semantics.traits import INTERPOLATIONS

Part: TypeAlias = tuple[Inst, tuple[int, ...]]
"""A value, and the path to one scalar in it."""


def load_interpolated_copies(module: Module) -> None:
    """A pointer to a copy becomes its value, so that the copy is a variable like any other."""
    for block in dict.fromkeys([inst.parent for inst in _interpolations(module) if _points_to_copy(inst)]):
        for inst in block.take():
            if inst.op in INTERPOLATIONS and _points_to_copy(inst):
                inst.args[0] = Builder(module, block, inst.loc).load(inst.args[0])
            block.keep(inst)


def interpolated_values(module: Module) -> list[Inst]:
    """The interpolations that have a value where a pointer to an input belongs."""
    return [inst for inst in _interpolations(module) if inst.args[0].type is inst.type]


def interpolate_inputs(module: Module, changes: list[Change]) -> None:
    """Mends those whose inputs are known."""
    interpolations = interpolated_values(module)
    if not interpolations:
        return
    graph = CallGraph(module)
    known: dict[Inst, list[list[Inst]]] = {}
    for inst in interpolations:
        paths: list[tuple[int, ...]] = [()] if inst.type.is_scalar else [(lane,) for lane in range(inst.type.lanes)]
        lanes = [_input_of(module, graph, (inst.args[0], path)) for path in paths]
        if all(lanes):
            known[inst] = lanes
    blocks = dict.fromkeys([inst.parent for inst in known])
    for block in blocks:
        for inst in block.take():
            if inst in known:
                message = f"interpolated {quoted(known[inst][0][0])} itself"
                changes.append(Change("interpolant", message, "a copy of an input can't be interpolated", inst))
                inst.replace_with(_interpolated(Builder(module, block, inst.loc), inst, known[inst]))
            block.append(inst)
    for function in dict.fromkeys([block.function for block in blocks]):
        function.sweep()


def _interpolations(module: Module) -> list[Inst]:
    if Capability.InterpolationFunction not in module.declared_capabilities():
        return []
    blocks = [block for function in module.functions for block in function.blocks]
    return [inst for block in blocks for inst in block.insts if inst.op in INTERPOLATIONS]


def _points_to_copy(inst: Inst) -> bool:
    given = inst.args[0].type
    return given.pointee is inst.type and given.storage_class in LOCAL_CLASSES


def _input_of(module: Module, graph: CallGraph, start: Part) -> list[Inst]:
    """The Input variable that a scalar was loaded from, and the indices that lead to it. Empty if there is none."""
    found: list[Inst] = []
    is_merged = False
    seen = {start}
    pending = [start]
    while pending:
        value, path = pending.pop()
        sources = _sources(graph, value, path)
        is_merged = is_merged or value.op == op.Phi or value.op == op.FunctionParameter
        if not sources:
            place = _place_of(value.pointer) if value.op == op.Load else []
            loaded = place + [module.constants.uint(step) for step in path]
            if not place or (found and _key(found) != _key(loaded)):
                return []
            found = loaded
        pending += [source for source in sources if source not in seen]
        seen.update(sources)
    # Past a phi or a call, a computed index is out of reach, or has a newer value.
    return [] if is_merged and not all(index.is_constant for index in found[1:]) else found


def _sources(graph: CallGraph, value: Inst, path: tuple[int, ...]) -> list[Part]:
    """What a scalar may be a copy of."""
    code = value.op
    if code == op.CopyObject or code == op.CopyLogical:
        return [(value.args[0], path)]
    if code == op.Phi:
        return [(each, path) for each in values_of(value)]
    if code == op.FunctionParameter and not value.parent.function.is_exported:
        position = value.parent.function.parameters.index(value)
        return [(call.arguments[position], path) for call in graph.call_sites[value.parent.function]]
    if code == op.CompositeExtract:
        return [(value.composite, tuple([index.value for index in value.indices]) + path)]
    if code == op.CompositeInsert:
        written = tuple([index.value for index in value.indices])
        return [(value.inserted, path[len(written) :]) if path[: len(written)] == written else (value.composite, path)]
    if code == op.VectorShuffle:
        return _lane_among(value.args[:2], value.indices[path[0]].value)
    if code == op.CompositeConstruct and path:
        is_vector = value.type.op == op.TypeVector
        return _lane_among(value.args, path[0]) if is_vector else [(value.args[path[0]], path[1:])]
    return []


def _lane_among(values: list[Inst], lane: int) -> list[Part]:
    for value in values:
        if lane < value.type.lanes:
            return [(value, tuple([] if value.type.is_scalar else [lane]))]
        lane -= value.type.lanes
    return []


def _place_of(pointer: Inst) -> list[Inst]:
    indices: list[Inst] = []
    while pointer.op in ACCESS_CHAINS:
        indices = pointer.indices + indices
        pointer = pointer.base
    return [pointer, *indices] if pointer.op == op.Variable and pointer.storage_class == StorageClass.Input else []


def _key(place: list[Inst]) -> tuple[Inst | int, ...]:
    return tuple([step.value if step.is_known_scalar else step for step in place])


def _interpolated(out: Builder, old: Inst, lanes: list[list[Inst]]) -> Inst:
    """Each vector is interpolated whole, and once."""
    wholes: dict[tuple[Inst | int, ...], Inst] = {}
    picks: list[tuple[Inst, list[int]]] = []
    for place in lanes:
        is_lane = len(place) > 1 and place[-1].is_known_scalar and _type_of(place[:-1]).op == op.TypeVector
        whole = place[:-1] if is_lane else place
        if _key(whole) not in wholes:
            new = wholes[_key(whole)] = old.copy()
            new.args = [out.access_chain(whole[0], whole[1:]), *old.args[1:]]
            new.type, new.loc = _type_of(whole), old.loc
            out.block.append(new)
        picks.append((wholes[_key(whole)], [place[-1].value] if is_lane else []))
    first = picks[0][0]
    if first.type is old.type and picks == [(first, [lane]) for lane in range(len(picks))]:
        return first
    parts = [out.extract(value, path) for value, path in picks]
    return parts[0] if old.type.is_scalar else out.construct(old.type, parts)


def _type_of(place: list[Inst]) -> Inst:
    return type_at(place[0].data_type, place[1:])
