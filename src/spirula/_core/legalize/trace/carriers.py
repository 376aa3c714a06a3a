"""Which types are, or contain, something that must be traced back to a variable.

A *reference* is a logical pointer, typed or not, or a handle (an image, a sampler, an acceleration structure). A
*carrier* is a reference or an aggregate with one inside. A carrier has numbered *cells*, one for each reference; a
sampled image has two, for its image and its sampler. The elements of a long array share their cells.
"""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst

ANY_ELEMENT: Final = -1
MAX_CELLS: Final = 4096
_MAX_SPREAD_CELLS: Final = 16
_HOLDING_CLASSES: Final = [StorageClass.Function, StorageClass.Private, StorageClass.Workgroup]


@final
class CarrierTypes:
    """Pointers of the `native` storage classes are legal wherever they go, so they count as plain data."""

    def __init__(self, module: Module, native: list[int], *, tracks_handles: bool) -> None:
        self.aggregates: list[Inst] = []  # each after its parts
        self._native = native
        self._tracks_handles = tracks_handles
        self._cells: dict[Inst, int] = {}
        self._member_offsets: dict[Inst, list[int]] = {}
        self._with_struct: dict[Inst, None] = {}
        for inst in module.globals:
            if inst.op == op.TypeStruct:
                self._add_struct(inst)
            elif inst.is_array and self.cells(inst.element):
                self.aggregates.append(inst)
                self._cells[inst] = self.cells(inst.element) * (inst.part_count if self.is_spread(inst) else 1)
                if inst.element in self._with_struct:
                    self._with_struct[inst] = None

    def cells(self, of_type: Inst) -> int:
        code = of_type.op
        if code == op.TypePointer or code == op.TypeUntypedPointerKHR:
            return 0 if of_type.storage_class in self._native else 1
        if code == op.TypeStruct or code == op.TypeArray or code == op.TypeRuntimeArray:
            return self._cells.get(of_type, 0)
        if self._tracks_handles and of_type.is_handle:
            return 2 if code == op.TypeSampledImage else 1
        return 0

    def is_spread(self, array: Inst) -> bool:
        """Whether each element has cells of its own."""
        return array.op == op.TypeArray and 0 < array.part_count * self.cells(array.element) <= _MAX_SPREAD_CELLS

    def offsets(self, aggregate: Inst, index: int) -> list[int]:
        """Where the cells of a part start. `ANY_ELEMENT` may have several answers."""
        if not self.cells(aggregate):
            return [0]
        if aggregate.op == op.TypeStruct:
            return [self._member_offsets[aggregate][index]]
        if not self.is_spread(aggregate):
            return [0]
        size = self.cells(aggregate.element)
        if 0 <= index < aggregate.part_count:
            return [index * size]
        return [element * size for element in range(aggregate.part_count)]

    def is_holder(self, pointer_type: Inst) -> bool:
        """Whether a variable of this type keeps references that the shader put there."""
        return self.cells(pointer_type.pointee) > 0 and pointer_type.storage_class in _HOLDING_CLASSES

    def has_struct(self, of_type: Inst) -> bool:
        """Whether a carrier is a struct, or an array of them."""
        return of_type in self._with_struct

    def _add_struct(self, struct: Inst) -> None:
        offsets: list[int] = []
        total = 0
        for member in struct.members:
            offsets.append(total)
            total += self.cells(member)
        if total:
            self.aggregates.append(struct)
            self._cells[struct] = total
            self._member_offsets[struct] = offsets
            self._with_struct[struct] = None


def is_untyped(of_type: Inst) -> bool:
    return of_type.op == op.TypeUntypedPointerKHR


def is_aggregate(of_type: Inst) -> bool:
    return of_type.op == op.TypeStruct or of_type.is_array


def is_loadable(of_type: Inst) -> bool:
    while of_type.op == op.TypeStruct and of_type.members:
        of_type = of_type.members[-1]
    is_data = is_aggregate(of_type) or of_type.scalar.is_scalar or of_type.op == op.TypeMatrix
    return is_data and of_type.op != op.TypeRuntimeArray
