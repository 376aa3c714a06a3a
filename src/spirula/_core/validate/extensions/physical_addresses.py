"""A column of a row-major matrix is spread over its rows, so a physical pointer to it has no meaning of its own."""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import MATRIX
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.shapes import part_type

FAMILY: Final[Family] = Family("Physical addresses")
_ROW_MAJOR: Final = FAMILY.rule(
    "row-major-pointer",
    "In Vulkan, a physical pointer into a row-major matrix is only loaded from and stored to.",
    "PhysicalStorageBuffer64-04709",
    spec_only=True,
    help="pass on a pointer to the struct that holds the matrix, with the indices",
)


def _enters_row_major(chain: Inst, entered: set[Inst]) -> bool:
    """Chains that only lead up to such a matrix count too, so that those which continue them do."""
    whole = chain.base.type.pointee
    for index in chain.indices:
        if whole.op == op.TypeStruct and whole.has_decoration(Decoration.RowMajor, index.value):
            return True
        whole = part_type(whole, index.value)
    return chain.base in entered


def _check_row_major(context: Context) -> None:
    if not context.is_vulkan or not context.all_contents & MATRIX or not context.may_advise():
        return
    pointers = [each for each in context.module.globals if each.op == op.TypePointer]
    physical = [each for each in pointers if each.storage_class == StorageClass.PhysicalStorageBuffer]
    if not any(context.contents(each.pointee) & MATRIX for each in physical):
        return
    entered: set[Inst] = set()
    for inst in context.module.instructions():
        if inst.op in ACCESS_CHAINS:
            if inst.type.storage_class == StorageClass.PhysicalStorageBuffer and _enters_row_major(inst, entered):
                entered.add(inst)
        elif entered and inst.op != op.Load and not is_non_semantic(inst):
            for index in range(1 if inst.op == op.Store else 0, len(inst.args)):
                pointer = inst.args[index]
                if pointer in entered and not context.contents(pointer.type.pointee) & MATRIX:
                    message = f"{opcode_name(inst.op)} takes {quoted(pointer)}, which points into a row-major matrix"
                    context.report(_ROW_MAJOR, inst, message, index)


FAMILY.after(_check_row_major)
