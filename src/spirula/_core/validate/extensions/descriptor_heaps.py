"""SPV_EXT_descriptor_heap: the heaps, and the buffers in them. Their layouts are judged with all others."""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import HEAPS
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family

FAMILY: Final[Family] = Family("Descriptor heaps")
_HEAP: Final = FAMILY.rule(
    "descriptor-heap",
    "In Vulkan, a heap is a whole variable. Of the buffers in one, only storage buffers can be NonWritable.",
)


def _check_buffer_pointer(context: Context, inst: Inst) -> None:
    annotation = inst.decoration(Decoration.NonWritable)
    if annotation is not None and inst.type.storage_class == StorageClass.Uniform:
        context.report(_HEAP, inst, "NonWritable is not for a uniform buffer", annotation=annotation)


def _check_members(context: Context, struct: Inst) -> None:
    for annotation in struct.annotations:
        if annotation.kind == Decoration.BuiltIn and annotation.value in HEAPS and context.is_vulkan:
            message = f"{spell('BuiltIn', annotation.value)} can't be a member of a struct"
            context.report(_HEAP, struct, message, annotation=annotation)


FAMILY.on(_check_buffer_pointer, op.BufferPointerEXT)
FAMILY.on(_check_members, op.TypeStruct)
