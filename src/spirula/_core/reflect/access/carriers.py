"""Where a type holds logical pointers or handles, which only modules that need legalizing put in structs and arrays."""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst

MAX_PATHS: Final = 1024

_NO_PATHS: Final[list[list[int]]] = []
_ITSELF: Final[list[list[int]]] = [[]]


def is_reference(data_type: Inst) -> bool:
    """A logical pointer, or the handle of a resource."""
    if data_type.is_pointer:
        return data_type.storage_class != StorageClass.PhysicalStorageBuffer
    return data_type.is_handle or data_type.op == op.TypeTensorARM


@final
class ReferencePaths:
    def __init__(self) -> None:
        self._paths: dict[Inst, list[list[int]]] = {}

    def paths(self, data_type: Inst) -> list[list[int]]:
        """The path of struct members to each reference in the type. A list of MAX_PATHS is cut short."""
        if not _is_aggregate(data_type):
            return _ITSELF if is_reference(data_type) else _NO_PATHS
        if data_type not in self._paths:
            self._find_parts_first(data_type)
        return self._paths[data_type]

    def _find_parts_first(self, root: Inst) -> None:
        pending = [(root, False)]
        while pending:
            aggregate, has_parts = pending.pop()
            if has_parts:
                self._paths[aggregate] = self._combine(aggregate)
            elif aggregate not in self._paths:
                self._paths[aggregate] = _NO_PATHS  # what a type that contains itself sees
                pending.append((aggregate, True))
                pending.extend([(part, False) for part in aggregate.args if _is_aggregate(part)])

    def _combine(self, aggregate: Inst) -> list[list[int]]:
        if aggregate.is_array:
            return self.paths(aggregate.element)
        found: list[list[int]] = []
        for index, member_type in enumerate(aggregate.members):
            for path in self.paths(member_type):
                if len(found) == MAX_PATHS:
                    return found
                found.append([index] + path)
        return found


def _is_aggregate(data_type: Inst) -> bool:
    return data_type.op == op.TypeStruct or data_type.is_array
