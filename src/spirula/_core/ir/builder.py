"""Making instructions."""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, Location, literal


@final
class Builder:
    """Appends to `block`, with the source location `loc`.

    To insert in the middle of a block, empty it with `Block.take`, and `keep` the old instructions
    between the new ones. That stays linear however many are inserted.
    """

    def __init__(self, module: Module, block: Block, loc: Location | None = None) -> None:
        self.module = module
        self.block = block
        self.loc = loc

    def emit(self, opcode: int, result_type: Inst, args: list[Inst]) -> Inst:
        inst = Inst(opcode, result_type, args)
        inst.loc = self.loc
        return self.block.append(inst)

    def load(self, pointer: Inst) -> Inst:
        return self.emit(op.Load, pointer.type.pointee, [pointer])

    def store(self, pointer: Inst, value: Inst) -> Inst:
        assert value.type is pointer.type.pointee
        return self.emit(op.Store, NOTHING, [pointer, value])

    def access_chain(self, base: Inst, indices: list[Inst]) -> Inst:
        if not indices:
            return base
        pointer_type = self.module.types.pointer(base.type.storage_class, type_at(base.type.pointee, indices))
        return self.emit(op.AccessChain, pointer_type, [base] + indices)

    def extract(self, composite: Inst, path: list[int]) -> Inst:
        if not path:
            return composite
        indices = [literal(index) for index in path]
        return self.emit(op.CompositeExtract, type_at(composite.type, indices), [composite] + indices)

    def insert(self, composite: Inst, path: list[int], part: Inst) -> Inst:
        if not path:
            return part
        return self.emit(op.CompositeInsert, composite.type, [part, composite] + [literal(index) for index in path])

    def construct(self, result_type: Inst, parts: list[Inst]) -> Inst:
        return self.emit(op.CompositeConstruct, result_type, parts)

    def select(self, condition: Inst, if_true: Inst, if_false: Inst) -> Inst:
        return self.emit(op.Select, if_true.type, [condition, if_true, if_false])

    def branch(self, target: Block) -> Inst:
        return self.emit(op.Branch, NOTHING, [target.label])

    def branch_if(self, condition: Inst, if_true: Block, if_false: Block) -> Inst:
        return self.emit(op.BranchConditional, NOTHING, [condition, if_true.label, if_false.label])

    def selection_merge(self, merge: Block) -> Inst:
        return self.emit(op.SelectionMerge, NOTHING, [merge.label, literal(0)])


def new_local(module: Module, data_type: Inst) -> Inst:
    """A Function variable, which the caller puts at the start of an entry block."""
    return Inst(op.Variable, module.types.pointer(StorageClass.Function, data_type), [literal(StorageClass.Function)])


def type_at(composite_type: Inst, indices: list[Inst]) -> Inst:
    """The type that literal or constant indices lead to."""
    for index in indices:
        composite_type = composite_type.part(index.value)
    return composite_type
