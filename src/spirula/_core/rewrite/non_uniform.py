"""Carrying NonUniform from the value that the author marked to the pointers and handles that it chooses.

    %i = OpCopyObject %uint %lane           ; NonUniform
    OpFunctionCall %void %shade %i
    ...
    %at = OpAccessChain %ptr %textures %parameter       ->     ; NonUniform
    %image = OpLoad %Texture %at                               ; NonUniform
    %both = OpSampledImage %Combined %image %sampler           ; NonUniform

Drivers look only at the operand of the access. The mark follows a value through arithmetic, phis, calls, aggregates,
and Function and Private memory, whatever the order of the stores and whichever call it came from. That can only mark
too much, which is safe: the decoration promises nothing, and asks the driver for care.
"""

from __future__ import annotations

from spirula._core.analysis.descriptors import descriptor_index_positions, may_have_non_uniform, may_name_resource
from spirula._core.analysis.uses import Uses
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS, CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.effects import PURE, effects_of_opcode
from spirula._core.semantics.storage import LOCAL_CLASSES
from spirula._core.semantics.traits import EXCHANGES

_MAX_LEAVES: Final = 1024
_COPIES: Final = OpSet(op.CopyObject, op.CopyLogical, op.Phi)
_DERIVATIONS: Final[OpSet] = CHAINS.plus(
    op.RawAccessChainNV, op.Load, op.CopyObject, op.SampledImage, op.Image, op.ImageTexelPointer, op.Phi, op.Select
)


def spread_non_uniform(module: Module) -> bool:
    """Returns whether anything was marked."""
    unmarked = lacking_non_uniform(module)
    for inst in unmarked:
        inst.decorate(Decoration.NonUniform)
    return len(unmarked) > 0


def lacking_non_uniform(module: Module) -> list[Inst]:
    """The pointers and handles that `spread_non_uniform` would mark."""
    if not may_have_non_uniform(module):
        return []
    insts = module.instructions()
    stated = [inst for inst in insts if inst.annotations and inst.has_decoration(Decoration.NonUniform)]
    chains = [inst for inst in insts if inst.op in CHAINS and descriptor_index_positions(inst)] if stated else []
    if not chains:
        return []
    users = Uses(module.functions)
    values = _MarkedValues(module, users)
    values.follow(stated)
    chosen = [
        chain
        for chain in chains
        if any(chain.args[position] in values.marks for position in descriptor_index_positions(chain))
    ]
    indexed = _derived(chains, users)
    marked = _derived(chosen + [inst for inst in stated if inst in indexed], users)
    return [inst for inst in marked if inst.op != op.Function and not inst.has_decoration(Decoration.NonUniform)]


def derives_reference(inst: Inst) -> bool:
    """Whether an instruction makes a handle, or a pointer into a resource, from another."""
    return inst.op in _DERIVATIONS and may_name_resource(inst)


def _derived(references: list[Inst], users: Uses) -> dict[Inst, None]:
    """These, and the pointers and handles that are made from them. An OpFunction stands for what it returns."""
    found = dict.fromkeys(references)
    pending = references[:]
    while pending:
        reference = pending.pop()
        for user in users.of(reference):
            for result in _receivers(user, reference):
                if result not in found and may_name_resource(result):
                    found[result] = None
                    pending.append(result)
    return found


def _receivers(user: Inst, value: Inst) -> list[Inst]:
    if user.op == op.FunctionCall:
        return [user] if value.op == op.Function else _parameters_given(user, value)
    if user.op == op.ReturnValue:
        return [user.parent.function.inst]
    return [user] if user.op in _DERIVATIONS else []


def _parameters_given(call: Inst, value: Inst) -> list[Inst]:
    pairs = zip(call.arguments, call.callee.parameters, strict=False)
    return [parameter for argument, parameter in pairs if argument is value]


def _is_own_memory(of_type: Inst) -> bool:
    return of_type.op == op.TypePointer and of_type.storage_class in LOCAL_CLASSES


@final
class _Leaves:
    """A mask has a bit for each member of a struct, at any depth. Elements share theirs, as do huge structs."""

    def __init__(self, module: Module) -> None:
        self._counts: dict[Inst, int] = {}
        self._starts: dict[Inst, list[int]] = {}
        for inst in module.globals:
            if inst.is_array:
                self._counts[inst] = self._count(inst.element)
            elif inst.op == op.TypeStruct:
                starts = [0]
                for member in inst.members:
                    starts.append(starts[-1] + self._count(member))
                if 0 < starts[-1] <= _MAX_LEAVES:
                    self._counts[inst], self._starts[inst] = starts[-1], starts

    def every(self, of_type: Inst) -> int:
        return (1 << self._count(of_type)) - 1

    def of_part(self, mask: int, whole: Inst, indices: list[Inst], part: Inst) -> int:
        start, is_shared = self._locate(whole, indices)
        if is_shared:
            return self.every(part) if mask >> start & 1 else 0
        return mask >> start & self.every(part)

    def in_whole(self, mask: int, whole: Inst, indices: list[Inst]) -> int:
        start, is_shared = self._locate(whole, indices)
        return (min(mask, 1) if is_shared else mask) << start

    def of_members(self, struct: Inst, masks: list[int]) -> int:
        starts = self._starts.get(struct)
        if starts is None:
            return self.every(struct)
        return sum([mask << start for mask, start in zip(masks, starts, strict=False)])

    def _count(self, of_type: Inst) -> int:
        return self._counts.get(of_type, 1)

    def _locate(self, whole: Inst, indices: list[Inst]) -> tuple[int, bool]:
        """The part's first bit, and whether that one stands for all of it."""
        start = 0
        for index in indices:
            if whole in self._starts and index.value < len(whole.members):
                start += self._starts[whole][index.value]
            elif not whole.is_array:
                return start, True
            whole = whole.part(index.value)
        return start, False


@final
class _MarkedValues:
    """`marks` has a mask for each marked value, and an OpFunction stands for what it returns.

    What is `_written` through a pointer goes up to its variable. It then comes down, as `_held`, to every pointer.
    """

    def __init__(self, module: Module, users: Uses) -> None:
        self.marks: dict[Inst, int] = {}
        self._held: dict[Inst, int] = {}
        self._written: dict[Inst, int] = {}
        self._leaves = _Leaves(module)
        self._users = users
        self._grown: dict[Inst, None] = {}

    def follow(self, stated: list[Inst]) -> None:
        for inst in stated:
            self._add(self.marks, inst, self._leaves.every(inst.type))
        while self._grown:
            batch, self._grown = self._grown, {}
            affected: dict[Inst, None] = {}
            for value in batch:
                if value in self._written:
                    self._write_back(value, self._written[value])
                for user in self._users.of(value):
                    affected[user] = None
            for user in affected:
                self._evaluate(user)

    def _add(self, masks: dict[Inst, int], inst: Inst, mask: int) -> None:
        known = masks.get(inst, 0)
        if mask & ~known:
            masks[inst] = known | mask
            self._grown[inst] = None

    def _write(self, pointer: Inst, mask: int) -> None:
        if _is_own_memory(pointer.type):
            self._add(self._written, pointer, mask & self._leaves.every(pointer.type.pointee))

    def _write_back(self, pointer: Inst, mask: int) -> None:
        self._add(self._held, pointer, mask)
        if pointer.op in ACCESS_CHAINS:
            self._write(pointer.base, self._leaves.in_whole(mask, pointer.base.type.pointee, pointer.indices))
        elif pointer.op == op.CopyObject:
            self._write(pointer.base, mask)
        elif pointer.op == op.FunctionParameter:
            function = pointer.parent.function
            position = function.parameters.index(pointer) + 1
            for call in self._users.of(function.inst):
                if call.op == op.FunctionCall:
                    self._write(call.args[position], mask)

    def _loaded(self, pointer: Inst) -> int:
        return self._leaves.every(pointer.type.pointee) if pointer in self.marks else self._held.get(pointer, 0)

    def _evaluate(self, inst: Inst) -> None:
        code, marks = inst.op, self.marks
        if code == op.Store:
            self._write(inst.pointer, marks.get(inst.stored, 0))
        elif code == op.CopyMemory:
            self._write(inst.pointer, self._loaded(inst.source))
        elif code == op.ReturnValue:
            self._add(marks, inst.parent.function.inst, marks.get(inst.returned, 0))
        elif code == op.FunctionCall:
            for argument, parameter in zip(inst.arguments, inst.callee.parameters, strict=False):
                self._add(marks, parameter, marks.get(argument, 0))
                self._add(self._held, parameter, self._held.get(argument, 0))
            self._add(marks, inst, marks.get(inst.callee.inst, 0))
        elif inst.type is not NOTHING:
            self._add(marks, inst, self._result(inst))
            if (code in ACCESS_CHAINS or code == op.CopyObject) and inst.base in self._held:
                whole, part = inst.base.type.pointee, inst.type.pointee
                path = [] if code == op.CopyObject else inst.indices
                self._add(self._held, inst, self._leaves.of_part(self._held[inst.base], whole, path, part))

    def _result(self, inst: Inst) -> int:
        code, leaves = inst.op, self._leaves
        if code == op.Load:
            return self._loaded(inst.pointer)
        masks = [self.marks.get(arg, 0) for arg in inst.args]
        if not any(masks):
            return 0
        if code == op.CompositeExtract:
            return leaves.of_part(masks[0], inst.composite.type, inst.indices, inst.type)
        if code == op.CompositeInsert:
            return masks[1] | leaves.in_whole(masks[0], inst.type, inst.indices)
        if code == op.CompositeConstruct and inst.type.op == op.TypeStruct:
            return leaves.of_members(inst.type, masks)
        if code in _COPIES or code == op.CompositeConstruct or (code == op.Select and not masks[0]):
            merged = 0
            for mask in masks:
                merged |= mask
            return merged
        is_computed = effects_of_opcode(code) == PURE and not inst.args[0].type.is_handle
        return leaves.every(inst.type) if is_computed or code in EXCHANGES else 0
