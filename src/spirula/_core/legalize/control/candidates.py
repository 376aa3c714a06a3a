"""Indices that may differ between invocations, where the module has no capability that allows it.

                                     for (uint page = 0; page < 100; ++page)
    value = pages[i].count     ->        if (page == i) value = pages[page].count;

Invocations that are on the same trip have the same candidate, so the index is uniform where it is used, and each
touches only the descriptor that it chose. A long array takes a loop for each digit of the index. A short one takes a
switch over constants, which the optimizer can fold. Arrays in push constants are treated alike, since no capability
covers them.
"""

from __future__ import annotations

from spirula._core.analysis.descriptors import (
    descriptor_index_positions,
    first_index_position,
    indexed_type,
    may_have_non_uniform,
    non_uniform_capability,
)
from spirula._core.analysis.uniformity.program import Uniformity
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug, is_from_hlsl, is_non_semantic
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.legalize.control.gradients import needs_neighbours, take_gradients
from spirula._core.legalize.emit.cursor import Cursor
from spirula._core.legalize.options import Change
from spirula._core.legalize.refusals import plain_refusal
from spirula._core.rewrite.non_uniform import derives_reference, lacking_non_uniform
from spirula._core.rewrite.repair import localize_sampled_images

_MAX_CASES: Final = 64
_MAX_REQUESTED_CASES: Final = 1024
_LONGEST_LOOP: Final = 256
_DIGITS: Final = [24, 16, 12, 8, 4, 0]  # where each starts. The high ones are nearly always zero, so they are wide.
_MAX_BITS: Final = 31
_KEEPS_POINTER: Final = [op.Phi, op.Select, op.ReturnValue, op.CompositeConstruct, op.CompositeInsert]

Lengths = dict[Inst, int]
"""Indices, each with the length of its array, or -1."""


def indexable_kinds(module: Module) -> set[int]:
    """The capabilities that the module declares, and those that it counts on by marking a chain or its very index.

    DXC marks an index into buffers without declaring the capability. More of the same asks nothing new of the device.
    Nor does it declare one for a mark that goes through a variable or a call, though its own optimizer keeps that mark.
    """
    insts = module.instructions() if may_have_non_uniform(module) else []
    kinds = set(module.enabled_capabilities())
    if insts and is_from_hlsl(module):
        kinds.update([_kind(inst) for inst in lacking_non_uniform(module) if descriptor_index_positions(inst)])
    for inst in insts:
        indices = [inst.args[position] for position in descriptor_index_positions(inst)]
        if indices and any(each.has_decoration(Decoration.NonUniform) for each in [inst, *indices]):
            kinds.add(_kind(inst))
    return kinds


def forbidden_indices(chain: Inst, indexable: set[int]) -> Lengths:
    """Those of an instruction's run-time indices that may not differ between invocations."""
    of_type = indexed_type(chain)
    lengths: Lengths = {}
    if of_type is NOTHING:
        return lengths
    is_pushed = chain.type.storage_class == StorageClass.PushConstant
    positions = descriptor_index_positions(chain)
    if is_pushed or (positions and _kind(chain) not in indexable):
        for position in range(first_index_position(chain), len(chain.args)):
            index = chain.args[position]
            if of_type.is_array and not index.is_constant and (is_pushed or position in positions):
                lengths[index] = of_type.part_count
            of_type = of_type.part(index.value)
    return lengths


def sized_array_indices(chain: Inst) -> Lengths:
    """The run-time indices that choose a descriptor from an array of known length."""
    lengths: Lengths = {}
    if positions := descriptor_index_positions(chain):
        of_type = indexed_type(chain)
        for position in range(first_index_position(chain), positions[-1] + 1):
            if position in positions and of_type.part_count > 0:
                index = chain.args[position]
                lengths[index] = max(of_type.part_count, lengths.get(index, 0))
            of_type = of_type.element
    return lengths


def _kind(chain: Inst) -> int:
    return non_uniform_capability(chain.type.storage_class, indexed_type(chain))


@final
class Candidates:
    """Plans the work for one function. Plan for all before rewriting any, which outdates the uniformity analysis.

    `_derived` has the pointers and handles that come from a marked chain with forbidden indices, with those indices.
    Without `uniformity`, the user has asked for a switch on each of the `sized_array_indices`, marked or not.
    """

    def __init__(self, module: Module, function: Function, indexable: set[int], uniformity: Uniformity | None) -> None:
        self._cursor = Cursor(module, function)
        self._max_cases = _MAX_REQUESTED_CASES if uniformity is None else _MAX_CASES
        self._marked: set[Inst] = set()  # the indices that may differ between invocations
        self._derived: dict[Inst, Lengths] = {}
        self._accesses: dict[Inst, Lengths] = {}
        insts = [inst for block in function.blocks for inst in block.insts]
        for inst in insts:
            if derives_reference(inst) and inst.op not in _KEEPS_POINTER:
                lengths = self._indices_of_operands(inst)
                is_marked = inst.has_decoration(Decoration.NonUniform)
                if is_marked or uniformity is None:
                    own = sized_array_indices(inst) if uniformity is None else forbidden_indices(inst, indexable)
                    lengths.update({index: max(length, lengths.get(index, length)) for index, length in own.items()})
                    self._marked.update(own if is_marked else [])
                if lengths:
                    self._derived[inst] = lengths
        for inst in insts:
            if inst not in self._derived and not is_debug(inst) and not is_non_semantic(inst):
                lengths = self._indices_of_operands(inst)
                if uniformity is not None:
                    lengths = {i: n for i, n in lengths.items() if not uniformity.is_uniform(i, inst.parent)}
                if lengths:
                    self._require_access(inst)
                    self._accesses[inst] = lengths

    def rewrite(self, changes: list[Change]) -> None:
        cursor, function = self._cursor, self._cursor.function
        for inst in self._derived:
            inst.undecorate(Decoration.NonUniform)
            cursor.spare(inst)
        if not self._accesses:
            return
        last_labels: dict[Inst, Inst] = {}
        blocks, function.blocks = function.blocks, []
        phis = [phi for block in blocks for phi in block.phis()]
        for block in blocks:
            cursor.loop_merge = block.merge if block.is_loop_header else None
            insts = block.take()
            cursor.start(block)
            for inst in insts:
                cursor.out.loc = inst.loc
                if inst.op == op.LoopMerge:
                    cursor.close_loop_header(inst)
                elif inst in self._accesses:
                    self._lower(inst, self._accesses[inst], changes)
                elif not (is_debug(inst) and self._indices_of_operands(inst)):
                    cursor.out.block.append(inst)
            last_labels[block.label] = cursor.out.block.label
        for phi in phis:
            phi.args = [last_labels.get(arg, arg) for arg in phi.args]
        function.sweep()
        localize_sampled_images(function)
        cursor.finish()

    def _indices_of_operands(self, inst: Inst) -> Lengths:
        lengths: Lengths = {}
        for arg in inst.args:
            if arg in self._derived:
                lengths.update(self._derived[arg])
        return lengths

    def _require_access(self, inst: Inst) -> None:
        if inst.op in _KEEPS_POINTER or (inst.op == op.Store and inst.stored in self._derived):
            message = f"this {opcode_name(inst.op)} hands on a descriptor that invocations may choose differently"
            help = "hand on the index instead, or declare the capability for non-uniform indexing of that array"
            raise plain_refusal(inst, "divergent-choice", message, help)

    def _lower(self, access: Inst, lengths: Lengths, changes: list[Change]) -> None:
        if needs_neighbours(access) and not self._marked.isdisjoint(lengths):
            take_gradients(self._cursor.out, [access], changes)
        count = 1
        for length in lengths.values():
            count *= length if length > 0 else self._max_cases + 1
        message = f"put an {opcode_name(access.op)} {'under a switch' if count <= self._max_cases else 'in a loop'}"
        names = " and ".join([quoted(index) for index in lengths])
        reason = f"{names} may differ between invocations, and the module has no capability that allows that"
        changes.append(Change("branch", f"{message} over the elements of an array", reason, access))
        result = self._switch(access, lengths, count) if count <= self._max_cases else self._search(access, lengths)
        if _has_result(access):
            access.replace_with(self._cursor.stand_for(access, result))

    def _switch(self, access: Inst, lengths: Lengths, count: int) -> Inst:
        cursor = self._cursor
        selector = NOTHING
        for index, length in lengths.items():
            number = cursor.as_uint(index)
            if selector is not NOTHING:
                number = cursor.add(cursor.compute(op.IMul, cursor.uint, [selector, cursor.constant(length)]), number)
            selector = number
        blocks = cursor.open_switch(selector, list(range(count)))
        incoming: list[Inst] = []
        for case in range(count):
            cursor.start(blocks[case])
            candidates: dict[Inst, Inst] = {}
            rest = case
            for index in reversed(list(lengths)):
                candidates[index] = cursor.constant(rest % lengths[index])
                rest //= lengths[index]
            incoming += [self._repeat(access, candidates), blocks[case].label]
            cursor.out.branch(blocks[-1])
        cursor.start(blocks[-1])
        return cursor.compute(op.Phi, access.type, incoming)

    def _search(self, access: Inst, lengths: Lengths) -> Inst:
        cursor = self._cursor
        loops: list[_Loop] = []
        candidates: dict[Inst, Inst] = {}
        for index, length in lengths.items():
            bits = _MAX_BITS if length < 0 else min(_MAX_BITS, max(1, (length - 1).bit_length()))
            # An index that is out of bounds, as a helper invocation's may be, must not keep a loop going.
            mask = cursor.constant((1 << bits) - 1)
            chosen = cursor.compute(op.BitwiseAnd, cursor.uint, [cursor.as_uint(index), mask])
            candidate = cursor.constant(0)
            # SwiftShader takes an index from its first lane even when that has left, so one short loop runs to its end.
            is_short = 0 < length <= _LONGEST_LOOP
            last = cursor.constant(length - 1) if is_short else chosen
            for shift in [0] if is_short else [shift for shift in _DIGITS if shift < bits]:
                loops.append(_Loop(cursor, access, candidate, chosen, last, 1 << shift))
                candidate = loops[-1].candidate
            candidates[index] = candidate
        result = self._repeat(access, candidates)
        for loop in reversed(loops):
            result = loop.close(result)
        return result

    def _repeat(self, access: Inst, candidates: dict[Inst, Inst]) -> Inst:
        """Emit the access again, with its pointers and handles made from the candidates."""
        copies: dict[Inst, Inst] = {}
        stack = [access]
        while stack:
            old = stack[-1]
            missing = [arg for arg in old.args if arg in self._derived and arg not in copies]
            if missing:
                stack.append(missing[0])
                continue
            new = copies[stack.pop()] = self._cursor.out.block.append(old.copy())
            is_chain = indexed_type(old) is not NOTHING
            new.args = [copies.get(arg, candidates.get(arg, arg) if is_chain else arg) for arg in old.args]
        return copies[access]


def _has_result(access: Inst) -> bool:
    return access.type is not NOTHING and access.type.op != op.TypeVoid


@final
class _Loop:
    """Counts from `start` to `last`. What is emitted until `close` runs on the trip whose `step` holds `chosen`."""

    def __init__(self, cursor: Cursor, access: Inst, start: Inst, chosen: Inst, last: Inst, step: int) -> None:
        out, new_block = cursor.out, cursor.function.new_block
        self._cursor = cursor
        self._type = access.type
        self._last = last
        self._boolean = cursor.module.types.boolean()
        cursor.leave_loop_header()
        before = out.block.label
        self._header = cursor.continue_in_new_block()
        self._join, self._latch, self._exit = new_block(), new_block(), new_block()
        self.candidate = out.emit(op.Phi, cursor.uint, [start, before])
        nothing_yet = cursor.module.constants.undef(access.type if _has_result(access) else cursor.uint)
        self._kept = cursor.compute(op.Phi, access.type, [nothing_yet, before])
        out.emit(op.LoopMerge, NOTHING, [self._exit.label, self._latch.label, literal(0)])
        self._test = cursor.continue_in_new_block()
        self._step = cursor.constant(step)
        distance = out.emit(op.ISub, cursor.uint, [chosen, self.candidate])
        is_found = out.emit(op.ULessThan, self._boolean, [distance, self._step])
        found = new_block()
        out.selection_merge(self._join)
        out.branch_if(is_found, found, self._join)
        cursor.start(found)

    def close(self, result: Inst) -> Inst:
        cursor, out = self._cursor, self._cursor.out
        incoming = [result, out.block.label, self._kept, self._test.label]
        out.branch(self._join)
        cursor.start(self._join)
        merged = cursor.compute(op.Phi, self._type, incoming)
        out.branch(self._latch)
        cursor.start(self._latch)
        following = out.emit(op.IAdd, cursor.uint, [self.candidate, self._step])
        self.candidate.args += [following, self._latch.label]
        self._kept.args += [merged, self._latch.label]
        # With the same test as above, a driver could join the access to the way out of the loop.
        out.branch_if(out.emit(op.ULessThan, self._boolean, [self._last, following]), self._exit, self._header)
        cursor.start(self._exit)
        return merged
