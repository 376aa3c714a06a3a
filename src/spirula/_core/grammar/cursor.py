"""Walks the operands that an instruction expects, which depend on the enumerants met on the way."""

from __future__ import annotations

from typing import final

from spirula._core.grammar.specs import BIT_ENUM, MANY, ONE, PAIR, Operand, OperandKind


@final
class OperandCursor:
    def __init__(self) -> None:
        self._pending: list[Operand] = []  # the next operand is last

    def start(self, operands: list[Operand]) -> None:
        if self._pending:
            self._pending = []
        self.insert(operands)

    def insert(self, operands: list[Operand]) -> None:
        """Expect these before whatever was expected next."""
        for index in range(len(operands) - 1, -1, -1):
            self._pending.append(operands[index])

    def advance(self) -> Operand | None:
        """The description of the next operand, or None if there can't be another. Pairs come part by part."""
        pending = self._pending
        if not pending:
            return None
        operand = pending[-1]
        if operand.quantifier != MANY:
            pending.pop()
        if operand.kind.category == PAIR:
            pending.append(operand.kind.parts[1])
            return operand.kind.parts[0]
        return operand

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
        if self._pending and self._pending[-1].quantifier == ONE:
            return self._pending[-1]
        return None

    def _accept(self, kind: OperandKind, value: int) -> bool:
        enumerant = kind.enumerant(value)
        if enumerant is None:
            return False
        self.insert(enumerant.parameters)
        return True
