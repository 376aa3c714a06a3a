"""Flattening arrays of arrays of descriptors, which Vulkan doesn't have.

    uniform sampler2D maps[2][3];  maps[i][j]     ->     uniform sampler2D maps[6];  maps[i * 3 + j]

This follows the rewriting of pointers, after which such a variable is only ever the base of access chains.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.emit.cursor import Cursor
from spirula._core.legalize.options import Change
from spirula._core.legalize.types.sizes import check_descriptor_number
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES


def nested_descriptor_arrays(module: Module) -> list[Inst]:
    resources = [
        each for each in module.variables() if each.op == op.Variable and each.storage_class in DESCRIPTOR_CLASSES
    ]
    return [each for each in resources if len(_lengths(each.data_type)) > 1 and min(_lengths(each.data_type)[1:]) > 0]


def flatten_descriptor_arrays(module: Module, changes: list[Change]) -> None:
    shapes: dict[Inst, list[int]] = {}
    for variable in nested_descriptor_arrays(module):
        lengths = shapes[variable] = _lengths(variable.data_type)
        element, count = variable.data_type, 1
        for length in lengths:
            element, count = element.element, count * length
        check_descriptor_number(variable, abs(count))
        if count > 0:
            flat = module.types.new_array(element, module.constants.uint(count))
        else:
            flat = Inst(op.TypeRuntimeArray, element.type, [element])
            module.globals.append(flat)
        variable.type = module.types.pointer(variable.storage_class, flat)
        changes.append(Change("flatten", f"flattened {quoted(variable)}", "arrays of descriptors have one dimension"))
    for function in module.functions if shapes else []:
        _flatten_chains(module, function, shapes)


def _lengths(of_type: Inst) -> list[int]:
    lengths: list[int] = []
    while of_type.is_array:
        lengths.append(of_type.part_count)
        of_type = of_type.element
    return lengths


def _flatten_chains(module: Module, function: Function, shapes: dict[Inst, list[int]]) -> None:
    """A chain that stops short of a descriptor is dropped, and its indices go to the chains that continue it."""
    cursor = Cursor(module, function)
    short: set[Inst] = set()
    for block in function.blocks:
        old = block.take()
        cursor.out.block = block
        for inst in old:
            if inst.op in ACCESS_CHAINS and (inst.base in short or inst.base in shapes):
                if inst.base.has_decoration(Decoration.NonUniform):
                    inst.decorate(Decoration.NonUniform)
                inst.args = (inst.base.args if inst.base in short else [inst.base]) + inst.indices
                lengths = shapes[inst.base]
                if len(inst.indices) < len(lengths):
                    short.add(inst)
                    continue
                cursor.out.loc = inst.loc
                inst.args[1 : 1 + len(lengths)] = [_flat_index(cursor, inst.indices, lengths)]
            if not (is_debug(inst) and any(arg in short for arg in inst.args)):
                block.append(inst)


def _flat_index(cursor: Cursor, indices: list[Inst], lengths: list[int]) -> Inst:
    flat = cursor.as_uint(indices[0])
    for depth in range(1, len(lengths)):
        if flat.is_known_scalar:
            flat = cursor.constant(flat.value * lengths[depth])
        else:
            flat = cursor.compute(op.IMul, cursor.uint, [flat, cursor.constant(lengths[depth])])
        flat = cursor.add(flat, cursor.as_uint(indices[depth]))
    return flat
