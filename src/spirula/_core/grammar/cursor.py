"""Walks the operands that an instruction expects, which depend on the enumerants met on the way."""

from __future__ import annotations

from spirula._core.grammar.specs import BIT_ENUM, MANY, ONE, PAIR, Operand, OperandKind
from spirula._core.hints import final


@final
class OperandCursor:
    def __init__(self) -> None:
        # The grammar's own list is walked in place. Only what enumerants and pairs bring is stacked, the next one last.
        self._operands: list[Operand] = []
        self._index = 0
        self._inserted: list[Operand] = []

    def start(self, operands: list[Operand], taken: int = 0) -> None:
        self._operands = operands
        self._index = taken
        if self._inserted:
            self._inserted = []

    def insert(self, operands: list[Operand]) -> None:
        """Expect these before whatever was expected next."""
        for index in range(len(operands) - 1, -1, -1):
            self._inserted.append(operands[index])

    def advance(self) -> Operand | None:
        """The description of the next operand, or None if there can't be another. Pairs come part by part."""
        operand = self._next()
        if operand is None:
            return None
        if operand.quantifier != MANY:
            if self._inserted:
                self._inserted.pop()
            else:
                self._index += 1
        if operand.kind.category == PAIR:
            self._inserted.append(operand.kind.parts[1])
            return operand.kind.parts[0]
        return operand

    def _next(self) -> Operand | None:
        if self._inserted:
            return self._inserted[-1]
        return self._operands[self._index] if self._index < len(self._operands) else None

    def accept_enumerant(self, kind: OperandKind, value: int) -> bool:
        """Expect the parameters that this value brings. False if the grammar doesn't have the value."""
        if kind.category != BIT_ENUM:
            return self._accept(kind, value)
        if not value:
            return True
        lowest = value & -value
        return self.accept_enumerant(kind, value ^ lowest) and self._accept(kind, lowest)

    def missing(self) -> Operand | None:
        """The next operand if the instruction can't end here."""
        operand = self._next()
        return operand if operand is not None and operand.quantifier == ONE else None

    def _accept(self, kind: OperandKind, value: int) -> bool:
        enumerant = kind.enumerant(value)
        if enumerant is None:
            return False
        self.insert(enumerant.parameters)
        return True
