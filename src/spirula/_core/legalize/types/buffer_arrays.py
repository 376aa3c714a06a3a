"""Giving a local array of buffers, as DXC declares it, somewhere to keep its elements.

DXC makes it one pointer to an array of buffers, never sets that, and assigns an element by a store through it.

    %list = OpVariable ptr<ptr<Buffer[2]>>            %list = OpVariable ptr<ptr<Buffer>[2]>
    OpStore &(*%list)[0] %buffer                ->    OpStore &%list[0] %buffer
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.ir.builder import Builder
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.options import Change
from spirula._core.legalize.types.sizes import check_part_count


def mend_buffer_arrays(module: Module, changes: list[Change]) -> None:
    blocks = [block for function in module.functions for block in function.blocks]
    lists: dict[Inst, Inst] = {}  # for the type of a pointer to an array, that of an array of pointers
    for store in [inst for block in blocks for inst in block.insts if _assigns_element(inst)]:
        array = store.pointer.base
        if array.type not in lists:
            lists[array.type] = module.types.new_array(store.stored.type, array.type.pointee.length)
            reason = "its elements are assigned one by one"
            changes.append(Change("composite", f"made {quoted(array.pointer)} an array of pointers", reason, store))
    if not lists:
        return
    ordered: dict[Inst, None] = {}
    for inst in module.globals:
        ordered.update(dict.fromkeys([inst, lists.get(inst, inst)]))
        if inst.op == op.TypePointer or inst.op == op.TypeStruct:
            inst.args = [lists.get(arg, arg) for arg in inst.args]
    module.set_globals(list(ordered))
    slots: dict[Inst, Inst] = {}
    loads: dict[Inst, None] = {}
    for block in blocks:
        old = block.take()
        for inst in old:
            out = Builder(module, block, inst.loc)
            if inst.op == op.Load and inst.type in lists:
                inst.type = lists[inst.type]
                loads[inst] = None
            elif inst.op in ACCESS_CHAINS and inst.base in loads and inst.indices:
                holder, element = inst.base.pointer, inst.base.type.element
                slot_type = module.types.pointer(holder.type.storage_class, element)
                slots[inst] = out.emit(op.AccessChain, slot_type, [holder, inst.indices[0]])
                inst.args = [out.load(slots[inst]), *inst.indices[1:]]
            elif inst.op == op.Store and inst.pointer in slots and inst.stored.type is inst.pointer.type:
                inst.args[0] = slots[inst.pointer]
            elif inst.op == op.Store and inst.stored.type in lists:
                inst.args[1] = _pointers_to_elements(out, inst.stored, lists[inst.stored.type])
            block.append(inst)


def _assigns_element(inst: Inst) -> bool:
    if inst.op != op.Store or inst.stored.type is not inst.pointer.type or inst.pointer.op not in ACCESS_CHAINS:
        return False
    array = inst.pointer.base
    held = array.type.pointee
    return array.op == op.Load and len(inst.pointer.indices) == 1 and held.op == op.TypeArray and held.part_count > 0


def _pointers_to_elements(out: Builder, array: Inst, of_type: Inst) -> Inst:
    check_part_count(array.type.pointee, of_type.part_count)
    indices = [out.module.constants.uint(index) for index in range(of_type.part_count)]
    return out.construct(of_type, [out.emit(op.AccessChain, of_type.element, [array, index]) for index in indices])
