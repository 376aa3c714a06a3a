"""The kinds of descriptor that an entry point takes from the heaps, which only its instructions tell."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import CHAINS, UNTYPED_CHAINS, VARIABLES
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.reflect.bindings import Bindings
from spirula._core.reflect.document import Row, named
from spirula._core.reflect.type_table import TypeTable
from spirula._core.semantics.decorations import BLOCK_DECORATIONS


def heap_descriptors(module: Module, function: Function, bindings: Bindings, types: TypeTable) -> list[Row]:
    """One row for each image type, block and other kind, in the order of their first use."""
    functions = CallGraph(module).reachable_from([function])
    insts = [inst for each in functions for block in each.blocks for inst in block.insts]
    views: dict[Inst, list[Inst]] = {}  # the blocks that an untyped pointer is taken for
    for inst in insts:
        if inst.op in UNTYPED_CHAINS or inst.op == op.UntypedArrayLengthKHR:
            if any(map(inst.args[0].has_decoration, BLOCK_DECORATIONS)):
                views.setdefault(inst.args[1], []).append(inst.args[0])
    taken: dict[tuple[int, Inst], None] = {}
    for inst in insts:
        if inst.op == op.BufferPointerEXT:
            for block_type in views.get(inst, [inst.type.pointee]):
                taken[inst.type.storage_class, block_type] = None
        elif inst.op == op.UntypedImageTexelPointerEXT and _is_in_heap(inst.args[1]):
            taken[StorageClass.UniformConstant, inst.args[0]] = None
        elif inst.op == op.Load and (inst.type.is_handle or inst.type.op == op.TypeTensorARM):
            if _is_in_heap(inst.pointer):
                taken[StorageClass.UniformConstant, inst.type] = None
    return [
        {
            "heap": "SamplerHeapEXT" if element.op == op.TypeSampler else "ResourceHeapEXT",
            "type": named(bindings.descriptor_type(storage, element, NOTHING)),
            "image": bindings.image(element) if element.op == op.TypeImage else None,
            "data_type": types.index(element) if element.op == op.TypeStruct else None,
        }
        for storage, element in taken
    ]


def _is_in_heap(pointer: Inst) -> bool:
    """Where the variable is out of sight, as behind a parameter, an untyped pointer counts as a heap's."""
    seen: set[Inst] = set()
    while (pointer.op in CHAINS or pointer.op == op.CopyObject) and pointer not in seen:
        seen.add(pointer)
        pointer = pointer.base
    if pointer.op in VARIABLES:
        return pointer.has_decoration(Decoration.BuiltIn)
    return pointer.type.op == op.TypeUntypedPointerKHR
