"""A hash table of instructions by what they compute."""

from __future__ import annotations

from spirula._core.hints import Final, final, i32, i64
from spirula._core.ir.nodes import NOTHING, STRING, Inst
from spirula._core.semantics.traits import COMMUTATIVE

_HASH_MASK: Final = 0xFFFFFFF  # products of hashes stay machine integers
_EMPTY: Final = [NOTHING]


@final
class ValueTable:
    """Takes over `mark` and `slot`, to number the operands."""

    def __init__(self, mark: i32, expected: int) -> None:
        size = 16
        while size < 2 * expected:
            size *= 2
        self._mark: Final = mark
        self._numbered: i64 = 0
        self._used: i64 = 0
        self._buckets = _EMPTY * size

    def exchange(self, inst: Inst) -> Inst:
        """The entry that computes the same as `inst`; if there is none, `inst` becomes one and is returned."""
        index = self._bucket_of(inst)
        found = self._buckets[index]
        if found is not NOTHING:
            return found
        self._buckets[index] = inst
        self._used += 1
        if 4 * self._used > 3 * len(self._buckets):
            self._grow()
        return inst

    def supersede(self, inst: Inst) -> None:
        """Put `inst` in place of the entry that computes the same."""
        self._buckets[self._bucket_of(inst)] = inst

    def find(self, inst: Inst) -> Inst:
        """The entry that computes the same as `inst`, or NOTHING."""
        return self._buckets[self._bucket_of(inst)]

    def _bucket_of(self, inst: Inst) -> i64:
        buckets = self._buckets
        mask: i64 = len(buckets) - 1
        index = self._hash(inst) & mask
        while buckets[index] is not NOTHING and not computes_same(buckets[index], inst):
            index = (index + 1) & mask
        return index

    def _grow(self) -> None:
        entries = [inst for inst in self._buckets if inst is not NOTHING]
        self._buckets = _EMPTY * (2 * len(self._buckets))
        for inst in entries:
            self._buckets[self._bucket_of(inst)] = inst

    def _hash(self, inst: Inst) -> i64:
        total = i64(inst.op)
        weight: i64 = 1 if inst.op in COMMUTATIVE else 1021
        for arg in inst.args:
            if arg.op >= STRING:
                number: i64 = arg.value & _HASH_MASK
            elif arg.mark == self._mark:
                number = arg.slot
            else:
                number = self._number(arg)
            total = (total * weight + number) & _HASH_MASK
        total = (total * 0x9E3779B) & 0xFFFFFFFFFFFFFF
        return total >> 20

    def _number(self, value: Inst) -> i64:
        """Scattered, so that the sums of different pairs rarely meet."""
        self._numbered = (self._numbered * 1664525 + 1013904223) & _HASH_MASK
        value.mark, value.slot = self._mark, self._numbered
        return self._numbered


def computes_same(first: Inst, second: Inst) -> bool:
    if first.op != second.op or first.type is not second.type or len(first.args) != len(second.args):
        return False
    if not same_operands(first.args, second.args):
        if first.op not in COMMUTATIVE or first.args[0] is not second.args[1] or first.args[1] is not second.args[0]:
            return False
    if len(first.annotations) != len(second.annotations):
        return False
    for annotation in first.annotations:
        other = second.decoration(annotation.kind)
        if other is None or len(other.args) != len(annotation.args):
            return False
        if other.args and not same_operands(list(other.args), list(annotation.args)):
            return False
    return True


def same_operands(first: list[Inst], second: list[Inst]) -> bool:
    for index in range(len(first)):
        one, other = first[index], second[index]
        if one is not other and not (one.is_literal and other.is_literal and one.value == other.value):
            return False
    return True
