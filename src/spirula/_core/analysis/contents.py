"""What a type holds, at any depth."""

from __future__ import annotations

from spirula._core.analysis.layout import LAYOUT_DECORATIONS
from spirula._core.grammar import AddressingModel, Capability, Decoration, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst

LOGICAL: Final = 1  # a logical pointer, a handle or another opaque object: it can't pass through a phi or a select
ADDRESS: Final = 2
STORAGE_ONLY: Final = 4  # an 8- or 16-bit number that the module may load, store and convert, but no more
ARRAY: Final = 8
UNSIZED: Final = 16  # a runtime array
COOPERATIVE: Final = 32  # a cooperative matrix or vector
VOLATILE_MEMBER: Final = 64
COHERENT_MEMBER: Final = 128
LAID_OUT: Final = 256  # an offset or a stride, which Vulkan forbids in a local variable

_COMPOSITES: Final = OpSet(op.TypeVector, op.TypeMatrix, op.TypeArray, op.TypeRuntimeArray, op.TypeStruct)
_LAYOUT: Final = [*LAYOUT_DECORATIONS, Decoration.Block]
_COOPERATIVE: Final = OpSet(op.TypeCooperativeMatrixKHR, op.TypeCooperativeMatrixNV, op.TypeVectorIdEXT)


@final
class Contents:
    def __init__(self, module: Module) -> None:
        enabled = module.enabled_capabilities()
        self._has_int8 = Capability.Int8 in enabled
        self._has_int16 = Capability.Int16 in enabled
        self._has_float16 = Capability.Float16 in enabled
        model = module.addressing_model
        self._pointers_are_addresses = model == AddressingModel.Physical32 or model == AddressingModel.Physical64
        self._known: dict[Inst, int] = {}

    def of(self, root: Inst) -> int:
        """A mask of the constants above."""
        if root.op not in _COMPOSITES:
            return self._of_leaf(root)
        if root.op == op.TypeVector:
            return self._of_leaf(root.element)
        known = self._known
        stack = [] if root in known else [root]
        while stack:
            composite = stack.pop()
            if composite in known:
                continue
            parts = composite.members if composite.op == op.TypeStruct else [composite.element]
            waiting = [part for part in parts if part.op in _COMPOSITES and part not in known]
            if waiting:
                stack.append(composite)
                stack.extend(waiting)
                continue
            found = _own_contents(composite)
            for part in parts:
                found |= known[part] if part.op in _COMPOSITES else self._of_leaf(part)
            known[composite] = found
        return known[root]

    def _of_leaf(self, leaf: Inst) -> int:
        if leaf.op == op.TypeInt:
            is_full = leaf.width >= 32 or (self._has_int16 if leaf.width == 16 else self._has_int8)
            return 0 if is_full else STORAGE_ONLY
        if leaf.op == op.TypeFloat:
            is_full = leaf.width >= 32 or (self._has_float16 and len(leaf.args) == 1)
            return 0 if is_full else STORAGE_ONLY
        if leaf.is_pointer:
            is_address = self._pointers_are_addresses or leaf.storage_class == StorageClass.PhysicalStorageBuffer
            return ADDRESS if is_address else LOGICAL
        if leaf.op == op.TypeBool or leaf.op == op.TypeVoid:
            return 0
        return COOPERATIVE if leaf.op in _COOPERATIVE else LOGICAL


def _own_contents(composite: Inst) -> int:
    found = ARRAY if composite.is_array else 0
    if composite.op == op.TypeRuntimeArray:
        found |= UNSIZED
    for annotation in composite.annotations:
        if annotation.kind == Decoration.Volatile:
            found |= VOLATILE_MEMBER
        elif annotation.kind == Decoration.Coherent:
            found |= COHERENT_MEMBER
        elif annotation.kind in _LAYOUT:
            found |= LAID_OUT
    return found
