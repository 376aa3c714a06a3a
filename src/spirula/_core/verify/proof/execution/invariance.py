"""What an entry point gives to its outputs that are Invariant.

An output that is a cell has its last value. The others are memory, so the writes to them get a chain of their own.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import without_arrays
from spirula._core.verify.proof.execution.state import State
from spirula._core.verify.proof.execution.variables import Roots
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.memory import root_of
from spirula._core.verify.proof.terms.shapes import STRUCT
from spirula._core.verify.proof.terms.table import STEP, Term


def _invariant_members(variable: Inst) -> list[int]:
    held = without_arrays(variable.data_type)
    return sorted([each.member for each in held.annotations if each.kind == Decoration.Invariant])


def invariant_parts(state: State, variable: Inst, value: Term) -> list[Term]:
    members = _invariant_members(variable)
    if variable.has_decoration(Decoration.Invariant) or (members and variable.data_type.is_array):
        return [value]
    return [state.composites.at(value, member) for member in members]


@final
class Invariance:
    def __init__(self, state: State, roots: Roots) -> None:
        self._state = state
        # The members that count, or none if all do.
        self._outputs: dict[Term, list[int]] = {}
        for variable, root in roots.of.items():
            if variable.storage_class == StorageClass.Output and not roots.subject.is_cell(variable):
                if variable.has_decoration(Decoration.Invariant):
                    self._outputs[root] = []
                elif _invariant_members(variable):
                    self._outputs[root] = _invariant_members(variable)
        self._cell = len(state.cells)
        if self._outputs:
            state.cells.append(state.memory.start)

    def note_store(self, pointer: Term, value: Term, condition: Term) -> None:
        members = self._outputs.get(root_of(pointer)) if self._outputs else None
        member = -1 if members is None else _outermost_member(pointer)
        if members is not None and (not members or member < 0 or member in members):
            state = self._state
            written = state.memory.write(state.cells[self._cell], pointer, value, 0, None)
            state.cells[self._cell] = state.choices.choose(condition, written, state.cells[self._cell])

    def note_event(self) -> None:
        """It may emit what has been written, which a later write then doesn't undo."""
        if self._outputs:
            self._state.cells[self._cell] = self._state.claim(op.EmitVertex, [self._state.cells[self._cell]])

    def stored(self) -> list[Term]:
        return [self._state.cells[self._cell]] if self._outputs else []


def _outermost_member(pointer: Term) -> int:
    member = -1
    while pointer.kind == STEP:
        member = pointer.args[1].value if pointee(pointer.args[0]).kind == STRUCT else member
        pointer = pointer.args[0]
    return member
