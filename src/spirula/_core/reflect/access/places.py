"""Places in memory, and which of them a pointer or handle may stand for within one function.

A *direct* place is a root and a path of struct members; the elements of an array are not told apart. An *indirect*
place is whatever was stored somewhere, or a part of that. `Flows` finds the direct places behind each indirect one by
propagating them along stores until nothing changes. The order of the stores is ignored, so the answer may hold more
than can happen, and never less.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst

# Kinds of root.
INTERFACE: Final = 0  # a variable that the host or another stage sees, or the type behind a buffer reference
PARAMETER: Final = 1
PRIVATE: Final = 2  # a Private variable that holds pointers or handles
RESULT: Final = 3  # holds what a function returns
LOCAL: Final = 4  # holds pointers or handles for one function
INDIRECT: Final = 5

# Steps other than to a member.
CONTENT: Final = -1  # to what the pointer or handle kept here stands for
ANYWHERE: Final = -2  # to some part that the types don't tell

_MAX_STEPS: Final = 512
_MAX_CONTENT_STEPS: Final = 4


@final
class AccessedPlace:
    """Direct places are unique: the same root and `steps` give the same object."""

    def __init__(self, root: Inst, kind: int, steps: list[int]) -> None:
        self.root = root
        self.kind = kind
        self.steps = steps
        self.children: dict[int, AccessedPlace] | None = None
        self.flow: _Flow | None = None

    @property
    def is_symbolic(self) -> bool:
        """Whether only a caller can tell what this is."""
        return self.kind == PARAMETER or self.kind == PRIVATE

    def origins(self) -> list[AccessedPlace]:
        """The direct places that this one may be."""
        return [self] if self.flow is None else list(self.flow.origins)


@final
class _Flow:
    def __init__(self) -> None:
        self.origins: dict[AccessedPlace, None] = {}
        self.copies: list[_Flow] = []  # these get every origin too
        self.parts: dict[int, AccessedPlace] = {}  # by step
        self.stored: list[AccessedPlace] = []  # what is stored through this place


@final
class Flows:
    """`cells` has, for each direct place that holds a pointer or handle, the indirect place of its content."""

    def __init__(self) -> None:
        self.cells: dict[AccessedPlace, AccessedPlace] = {}
        self.is_exact = True  # false once a limit has made it lose track
        self._pending: list[tuple[_Flow, AccessedPlace]] = []

    def step(self, place: AccessedPlace, step: int) -> AccessedPlace:
        flow = place.flow
        if flow is not None:
            part = flow.parts.get(step)
            if part is None:
                part = flow.parts[step] = _indirect(place.root)
                for origin in list(flow.origins):
                    self._include(self.step(origin, step), part)
            return part
        if step == CONTENT:
            # A resource's handle stands for the variable that it was loaded from.
            return place if place.kind == INTERFACE else self._cell(place)
        return place if place.steps and place.steps[-1] == ANYWHERE else self._child(place, step)

    def follow(self, place: AccessedPlace, steps: list[int]) -> AccessedPlace:
        for step in steps:
            place = self.step(place, step)
        return place

    def store(self, holder: AccessedPlace, value: AccessedPlace) -> None:
        """Note that `holder` may hold a pointer or handle for `value`."""
        if holder.flow is not None:
            holder.flow.stored.append(value)
        for origin in holder.origins():
            self._store_directly(origin, value)

    def solve(self) -> None:
        while self._pending:
            flow, origin = self._pending.pop()
            for copy in flow.copies:
                self._add(copy, origin)
            for step, part in flow.parts.items():
                self._include(self.step(origin, step), part)
            for value in flow.stored:
                self._store_directly(origin, value)

    def _store_directly(self, holder: AccessedPlace, value: AccessedPlace) -> None:
        if holder.kind != INTERFACE:
            self._include(value, self._cell(holder))
        elif value.kind != INTERFACE or value.root is not holder.root:
            self.is_exact = False

    def _child(self, place: AccessedPlace, step: int) -> AccessedPlace:
        children = place.children
        if children is None:
            children = place.children = {}
        child = children.get(step)
        if child is None:
            if len(place.steps) >= _MAX_STEPS or (step == CONTENT and place.steps.count(step) >= _MAX_CONTENT_STEPS):
                self.is_exact = False
                return place
            child = children[step] = AccessedPlace(place.root, place.kind, place.steps + [step])
        return child

    def _cell(self, holder: AccessedPlace) -> AccessedPlace:
        cell = self.cells.get(holder)
        if cell is None:
            cell = self.cells[holder] = _indirect(holder.root)
            if holder.steps and holder.steps[-1] == ANYWHERE:
                self.is_exact = False
            elif holder.is_symbolic:
                self._include(self._child(holder, CONTENT), cell)
        return cell

    def _include(self, source: AccessedPlace, target: AccessedPlace) -> None:
        flow = target.flow
        assert flow is not None
        if source.flow is not None:
            source.flow.copies.append(flow)
        for origin in source.origins():
            self._add(flow, origin)

    def _add(self, flow: _Flow, origin: AccessedPlace) -> None:
        if origin not in flow.origins:
            flow.origins[origin] = None
            self._pending.append((flow, origin))


def root_place(root: Inst, kind: int) -> AccessedPlace:
    return AccessedPlace(root, kind, [])


def _indirect(root: Inst) -> AccessedPlace:
    place = AccessedPlace(root, INDIRECT, [])
    place.flow = _Flow()
    return place
