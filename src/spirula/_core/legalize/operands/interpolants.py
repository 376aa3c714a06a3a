"""Interpolating the input itself, where a front end interpolates a copy of it.

    float2 copy = uv;  InterpolateAtCentroid(copy.yx)    ->    InterpolateAtCentroid(&uv).yx

In HLSL an entry point's inputs are parameters, so the interpolant arrives as a value. Once the optimizer has taken it
out of its variables, each of its components is followed back to the input that it was loaded from. If one was
computed, or may come from two inputs, it has no meaning, and is left for the validator to refuse.
"""

from __future__ import annotations

from spirula._core.grammar import Capability, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.ir.builder import Builder, type_at
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.operands.copies import Copies, Part, scalars_of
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
    known: dict[Inst, list[list[Inst]]] = {}
    for inst in interpolations:
        lanes = [_input_of(module, copies, part) for part in scalars_of(inst.args[0])]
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


def _input_of(module: Module, copies: Copies, start: Part) -> list[Inst]:
    """The Input variable that a scalar was loaded from, and the indices that lead to it. Empty if there is none."""
    found: list[Inst] = []
    is_merged = False
    seen = {start}
    pending = [start]
    while pending:
        value, path = pending.pop()
        sources = copies.sources(value, path)
        is_merged = is_merged or value.op in (op.Phi, op.FunctionParameter, op.FunctionCall)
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
