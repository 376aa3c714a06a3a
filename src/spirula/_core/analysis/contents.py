"""What the contents of a type (`semantics/contents.py`) mean to passes, given the module's capabilities."""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, Capability, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics import contents

LOGICAL: Final = 1  # a logical pointer, a handle or another opaque object: it can't pass through a phi or a select
ADDRESS: Final = 2
STORAGE_ONLY: Final = 4  # an 8- or 16-bit number that the module may load, store and convert, but no more
ARRAY: Final = 8
COOPERATIVE: Final = 16  # a cooperative matrix or vector, whatever its components are
VOLATILE_MEMBER: Final = 32
COHERENT_MEMBER: Final = 64
INVARIANT_MEMBER: Final = 128
LAID_OUT: Final = 256  # an offset or a stride, which Vulkan forbids in a local variable
BUILT_IN_MEMBER: Final = 512  # Vulkan forbids even a pointer type for a local variable of it
UNSTORABLE: Final = LOGICAL | STORAGE_ONLY | BUILT_IN_MEMBER  # what no new local variable may hold

_COMPOSITES: Final = OpSet(op.TypeVector, op.TypeMatrix, op.TypeArray, op.TypeRuntimeArray, op.TypeStruct)


@final
class Contents:
    def __init__(self, module: Module) -> None:
        enabled, model = module.enabled_capabilities(), module.addressing_model
        pointers = contents.BUFFER_POINTER | contents.WORKGROUP_POINTER | contents.OTHER_POINTER
        addresses = pointers if model == AddressingModel.Physical32 or model == AddressingModel.Physical64 else 0
        storage_only = contents.SMALL_FLOAT | contents.BRAIN_FLOAT
        storage_only |= 0 if Capability.Int8 in enabled else contents.INT8 | contents.ODD_INTEGER
        storage_only |= 0 if Capability.Int16 in enabled else contents.INT16
        storage_only |= 0 if Capability.Float16 in enabled else contents.FLOAT16
        self._logical: Final = contents.OPAQUE | contents.TENSOR | contents.UNKNOWN_TYPE | (pointers & ~addresses)
        self._addresses: Final = contents.PHYSICAL_POINTER | addresses
        self._storage_only: Final = storage_only
        self._known: Final[dict[Inst, int]] = {}

    def of(self, root: Inst) -> int:
        """A mask of the constants above."""
        if _is_of_plain_numbers(root):
            return 0
        found = self._known.get(root)
        return self._find_parts_first(root) if found is None else found

    def _find_parts_first(self, root: Inst) -> int:
        known, stack = self._known, [root]
        while stack:
            whole, depth = stack[-1], len(stack)
            if whole in known:
                stack.pop()
                continue
            parts = whole.members if whole.op == op.TypeStruct else [whole.element] if whole.op in _COMPOSITES else []
            found = 0
            for part in parts:
                of_part = 0 if _is_of_plain_numbers(part) else known.get(part)
                if of_part is None:
                    stack.append(part)
                else:
                    found |= of_part
            if len(stack) == depth:
                known[stack.pop()] = found | self._meaning(contents.own_contents(whole))
        return known[root]

    def _meaning(self, held: int) -> int:
        return (
            (LOGICAL if held & self._logical else 0)
            | (ADDRESS if held & self._addresses else 0)
            | (STORAGE_ONLY if held & self._storage_only else 0)
            | (ARRAY if held & contents.ARRAY else 0)
            | (COOPERATIVE if held & (contents.COOPERATIVE_MATRIX | contents.VECTOR_ID) else 0)
            | (VOLATILE_MEMBER if held & contents.VOLATILE else 0)
            | (COHERENT_MEMBER if held & contents.COHERENT else 0)
            | (INVARIANT_MEMBER if held & contents.INVARIANT else 0)
            | (LAID_OUT if held & (contents.EXPLICIT_LAYOUT | contents.BLOCK) else 0)
            | (BUILT_IN_MEMBER if held & contents.BUILT_IN else 0)
        )


def _is_of_plain_numbers(of_type: Inst) -> bool:
    scalar = of_type.element.scalar if of_type.op == op.TypeMatrix else of_type.scalar
    return scalar.op == op.TypeBool or ((scalar.op == op.TypeFloat or scalar.op == op.TypeInt) and scalar.width >= 32)
