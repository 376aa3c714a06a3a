"""Interpolating the input itself, where a front end interpolates a copy of it.

    float2 copy = uv;  InterpolateAtCentroid(copy.yx)    ->    InterpolateAtCentroid(&uv).yx

In HLSL an entry point's inputs are parameters, so the interpolant arrives as a value. Once the optimizer has taken it
out of its variables, each of its components is followed back to the input that it was loaded from. If it may come
from several, each is interpolated, which has no effects, and the choice is made among the results. If one was computed,
it has no meaning, and is left for the validator to refuse.
"""

from __future__ import annotations

from spirula._core.grammar import Capability, op
from spirula._core.ir.builder import Builder, type_at
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.operands.copies import Copies, scalars_of
from spirula._core.legalize.operands.inputs import Inputs, Place, key_of
from spirula._core.legalize.options import Change, Options
from spirula._core.semantics.storage import LOCAL_CLASSES
from spirula._core.semantics.traits import INTERPOLATIONS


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


def interpolate_inputs(module: Module, options: Options, changes: list[Change]) -> None:
    """Mends those whose inputs are known."""
    _interpolate_whole_vectors(module)
    interpolations = interpolated_values(module)
    if not interpolations:
        return
    copies = Copies(module, options)
    known: dict[Inst, list[Inputs]] = {}
    for inst in interpolations:
        lanes = [Inputs(module, copies, part) for part in scalars_of(inst.args[0])]
        if all(lane.places for lane in lanes):
            known[inst] = lanes
    twins: dict[Inst, list[Inst]] = {}
    tags = {inst: [lane.tag(twins) for lane in lanes] for inst, lanes in known.items()}
    blocks = dict.fromkeys([inst.parent for inst in [*known, *twins]])
    for block in blocks:
        for inst in block.take():
            if inst in known:
                names = dict.fromkeys([quoted(place[0]) for lane in known[inst] for place in lane.places])
                message = f"interpolated {' and '.join(names)} {'itself' if len(names) == 1 else 'themselves'}"
                changes.append(Change("interpolant", message, "a copy of an input can't be interpolated", inst))
                inst.replace_with(_chosen(Builder(module, block, inst.loc), inst, known[inst], tags[inst]))
            block.append(inst)
            block.extend(twins.get(inst, []))
    for function in dict.fromkeys([block.function for block in blocks]):
        function.sweep()


def _interpolate_whole_vectors(module: Module) -> None:
    """A component that is chosen at run time is chosen from the result instead."""
    picking = {inst: None for inst in interpolated_values(module) if inst.args[0].op == op.VectorExtractDynamic}
    for block in dict.fromkeys([inst.parent for inst in picking]):
        for inst in block.take():
            if inst in picking:
                vector, index = inst.args[0].args
                whole = Builder(module, block, inst.loc).emit(inst.op, vector.type, [vector, *inst.args[1:]])
                inst.op, inst.args = op.VectorExtractDynamic, [whole, index]
            block.keep(inst)


def _interpolations(module: Module) -> list[Inst]:
    if Capability.InterpolationFunction not in module.declared_capabilities():
        return []
    blocks = [block for function in module.functions for block in function.blocks]
    return [inst for block in blocks for inst in block.insts if inst.op in INTERPOLATIONS]


def _points_to_copy(inst: Inst) -> bool:
    given = inst.args[0].type
    return given.pointee is inst.type and given.storage_class in LOCAL_CLASSES


def _chosen(out: Builder, old: Inst, lanes: list[Inputs], tags: list[Inst]) -> Inst:
    types, constants = out.module.types, out.module.constants
    result = _interpolated(out, old, [lane.places[0] for lane in lanes])
    for number in range(1, max([len(lane.places) for lane in lanes])):
        other = _interpolated(out, old, [lane.places[min(number, len(lane.places) - 1)] for lane in lanes])
        tests = [out.emit(op.IEqual, types.boolean(), [tag, constants.uint(number)]) for tag in tags]
        test = tests[0] if old.type.is_scalar else out.construct(types.vector(types.boolean(), len(tests)), tests)
        result = out.select(test, other, result)
    return result


def _interpolated(out: Builder, old: Inst, lanes: list[Place]) -> Inst:
    """Each vector is interpolated whole, and once."""
    wholes: dict[tuple[Inst | int, ...], Inst] = {}
    picks: list[tuple[Inst, list[int]]] = []
    for place in lanes:
        is_lane = len(place) > 1 and place[-1].is_known_scalar and _type_of(place[:-1]).op == op.TypeVector
        whole = place[:-1] if is_lane else place
        if key_of(whole) not in wholes:
            new = wholes[key_of(whole)] = old.copy()
            new.args = [out.access_chain(whole[0], whole[1:]), *old.args[1:]]
            new.type, new.loc = _type_of(whole), old.loc
            out.block.append(new)
        picks.append((wholes[key_of(whole)], [place[-1].value] if is_lane else []))
    first = picks[0][0]
    if first.type is old.type and picks == [(first, [lane]) for lane in range(len(picks))]:
        return first
    parts = [out.extract(value, path) for value, path in picks]
    return parts[0] if old.type.is_scalar else out.construct(old.type, parts)


def _type_of(place: Place) -> Inst:
    return type_at(place[0].data_type, place[1:])
