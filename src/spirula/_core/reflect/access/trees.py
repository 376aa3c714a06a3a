"""One entry point's accesses, gathered by variable into trees of the members that they touch."""

from __future__ import annotations

from spirula._core.analysis.layout import NO_MEMBER, UNKNOWN, Layout, Member
from spirula._core.grammar import op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.reflect.access.usage import Usage
from spirula._core.semantics.accesses import ATOMIC, READ, WRITTEN


@final
class Accessed:
    """How a variable or member is accessed: `access` anywhere within it, and `is_whole` if not member by member."""

    def __init__(self, access: int) -> None:
        self.access = access
        self.is_whole = access != 0
        self.members: dict[int, Accessed] = {}

    def member(self, index: int) -> Accessed:
        return self if self.is_whole else self.members.get(index, _UNTOUCHED)


_UNTOUCHED: Final = Accessed(0)
_ANY_WAY: Final = Accessed(READ | WRITTEN | ATOMIC)


@final
class Accesses:
    def __init__(self, usage: Usage, layout: Layout) -> None:
        self.usage = usage
        self._layout = layout
        self._roots: dict[Inst, Accessed] = {}
        for place, access in usage.accesses.items():
            self._add(place.root, place.steps, access)

    def of(self, root: Inst) -> Accessed:
        return self._roots.get(root, _UNTOUCHED) if self.usage.is_exact else _ANY_WAY

    def referenced_types(self) -> list[Inst]:
        """The types that are accessed through buffer references."""
        return [root for root in self._roots if root.op not in VARIABLES]

    def used_members(self, root: Inst) -> list[list[int]]:
        """The paths of the members that are used as a whole, in order. Arrays take no step."""
        top = self.of(root)
        if top.is_whole:
            block = self._layout.innermost(_data_type(root))
            return [[index] for index in range(len(block.members))] if block.op == op.TypeStruct else []
        paths: list[list[int]] = []
        start: list[int] = []
        pending = [(top, start)]
        while pending:
            accessed, path = pending.pop()
            if accessed.is_whole:
                paths.append(path)
            else:
                for index in sorted(accessed.members, reverse=True):
                    pending.append((accessed.members[index], path + [index]))
        return paths

    def _add(self, root: Inst, steps: list[int], access: int) -> None:
        accessed = self._roots.get(root)
        if accessed is None:
            accessed = self._roots[root] = Accessed(0)
        accessed.access |= access
        data_type = _data_type(root)
        for step in steps:
            data_type = self._layout.innermost(data_type)
            if data_type.op != op.TypeStruct or not 0 <= step < len(data_type.members):
                break
            member = accessed.members.get(step)
            if member is None:
                member = accessed.members[step] = Accessed(0)
            accessed, data_type = member, data_type.members[step]
            accessed.access |= access
        accessed.is_whole = True


def byte_range(layout: Layout, block: Inst, paths: list[list[int]]) -> tuple[int, int]:
    """The start and the end of the members at these paths, in all elements of the arrays on the way; or UNKNOWN."""
    lowest, highest = UNKNOWN, UNKNOWN
    for path in paths:
        data_type, start, last_start = block, 0, 0
        member: Member = NO_MEMBER
        for index in path:
            if data_type.is_array:
                element = layout.innermost(data_type)
                whole, last = layout.extent(data_type), layout.extent(element)
                if whole < last or last == UNKNOWN:
                    return UNKNOWN, UNKNOWN
                data_type, last_start = element, last_start + whole - last
            member = layout.members(data_type)[index]
            if member.offset == UNKNOWN:
                return UNKNOWN, UNKNOWN
            data_type, start, last_start = member.type, start + member.offset, last_start + member.offset
        size = layout.size(data_type, member)
        if size == UNKNOWN:
            return UNKNOWN, UNKNOWN
        lowest, highest = start if lowest == UNKNOWN else min(lowest, start), max(highest, last_start + size)
    return lowest, highest


def _data_type(root: Inst) -> Inst:
    return root.data_type if root.op in VARIABLES else root
