"""Normal forms for integers.

    (x + 1) * 2 - y + x     is     SUM(2, 3, x, -1, y)
    x * (y * 2) * z         is     SUM(0, 2, IMul(x, y, z))
    (x & 12) & y & 6        is     BitwiseAnd(4, x, y)
    x + 1 == 3              is     the atom IEqual(2, x)

All of it is arithmetic modulo a power of two, so none of it has conditions.
"""

from __future__ import annotations

from math import gcd, prod

from spirula._core.grammar import glsl, op
from spirula._core.hints import Final, final
from spirula._core.semantics.integers import compare
from spirula._core.semantics.values import mask, signed
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    COMMUTES,
    CONSTANT,
    FALSE,
    LANEWISE,
    SUM,
    TRUE,
    Head,
    Term,
    in_order,
)

_MAX_OPERANDS: Final = 12  # A longer sum is an operand of the next, or a chain of n additions would take n * n steps.
_MAX_OPEN_ARMS: Final = 3
_MAX_SUM_NODES: Final = 160  # enough to count 16 conditions
_MAX_WINDOWS: Final = 2


def are_distinct(first: Term, second: Term) -> bool:
    """Whether two indices are sure to differ."""
    if first.kind == CONSTANT or second.kind == CONSTANT:
        return first.kind == second.kind and first.value != second.value
    if first.kind == SUM and second.kind == SUM:
        return first is not second and first.args[1:] == second.args[1:]
    total, other = (first, second) if first.kind == SUM else (second, first)
    return total.kind == SUM and len(total.args) == 3 and total.args[2] is other and total.args[1].value == 1


def is_operation(term: Term, opcode: int) -> bool:
    return term.kind == LANEWISE and term.head.opcode == opcode


def upper_bound(term: Term) -> int:
    """What an unsigned value can't exceed, by its own operation alone; or -1."""
    if term.kind == CONSTANT:
        return term.value
    if is_operation(term, op.BitwiseAnd) or is_operation(term, glsl.UMin):
        return min([arg.value for arg in term.args if arg.kind == CONSTANT], default=-1)
    return term.args[1].value - 1 if is_operation(term, op.UMod) and term.args[1].kind == CONSTANT else -1


@final
class Integers:
    def __init__(self, choices: Choices) -> None:
        self.table = choices.table
        self.choices = choices
        self._heads: dict[int, Head] = {}
        self._equalities: dict[tuple[Term, Term], Term] = {}
        self._none_so_far: dict[Term, Term] = {}
        self._windows: dict[Term, Term] = {}
        self._offsets: dict[tuple[Term, Term], list[tuple[int, Term]]] = {}

    def _make(self, opcode: int, width: int, args: list[Term]) -> Term:
        head = self._heads.get(opcode << 8 | width)
        if head is None:
            traits = 0 if opcode == op.ULessThan or opcode == op.SLessThan else COMMUTES
            head = self._heads[opcode << 8 | width] = self.table.head(LANEWISE, opcode, width, traits, None)
        return self.table.make(head, args)

    # Sums

    def add(self, width: int, first: Term, second: Term, factor: int) -> Term:
        """`first + second * factor`"""
        if first.kind == CONSTANT and second.kind == CONSTANT:
            return self.table.constant(width, (first.value + second.value * factor) & mask(width))
        return self.total(width, 0, [first, second], [1, factor])

    def total(self, width: int, constant: int, summands: list[Term], scales: list[int]) -> Term:
        terms: dict[int, Term] = {}
        factors: dict[int, int] = {}
        for position, summand in enumerate(summands):
            scale = scales[position]
            if summand.kind == CONSTANT:
                constant += summand.value * scale
            elif summand.kind == SUM and len(summand.args) <= 2 * _MAX_OPERANDS:
                constant += summand.args[0].value * scale
                for index in range(1, len(summand.args), 2):
                    term = summand.args[index + 1]
                    terms[term.id] = term
                    factors[term.id] = factors.get(term.id, 0) + summand.args[index].value * scale
            else:
                terms[summand.id] = summand
                factors[summand.id] = factors.get(summand.id, 0) + scale
        self.table.budget.spend(2 + len(terms))
        args = [self.table.constant(width, constant & mask(width))]
        for term in in_order(terms):
            factor = factors[term.id] & mask(width)
            if factor:
                args += [self.table.constant(width, factor), term]
        if len(args) == 1 or (len(args) == 3 and args[0].value == 0 and args[1].value == 1):
            return args[-1]
        return self.table.make(self.table.plain(SUM, 0, width), args)

    def product(self, width: int, operands: list[Term]) -> Term:
        scale = 1
        factors: list[Term] = []
        for operand in operands:
            common, rest = self._without_common_factor(width, operand)
            scale *= common
            if rest.kind != CONSTANT:
                factors += rest.args if is_operation(rest, op.IMul) and len(rest.args) <= _MAX_OPERANDS else [rest]
        if not factors:
            return self.table.constant(width, scale & mask(width))
        whole = factors[0] if len(factors) == 1 else self._make(op.IMul, width, sorted(factors, key=_id_of))
        return whole if scale == 1 else self.total(width, 0, [whole], [scale])

    def _without_common_factor(self, width: int, term: Term) -> tuple[int, Term]:
        """`2 * x - 6` is 2 times `x - 3`."""
        if term.kind != SUM:
            return term.value if term.kind == CONSTANT else 1, term
        numbers = [signed(each.value, width) for each in [term.args[0], *term.args[1::2]]]
        common = numbers[1] if len(numbers) == 2 and numbers[0] == 0 else gcd(*numbers)
        if common == 1:
            return 1, term
        return common, self.total(width, numbers[0] // common, term.args[2::2], [n // common for n in numbers[1:]])

    # Bits

    def bitwise(self, opcode: int, width: int, operands: list[Term]) -> Term:
        neutral = mask(width) if opcode == op.BitwiseAnd else 0
        bits = neutral
        terms: dict[int, Term] = {}
        for operand in operands:
            is_open = is_operation(operand, opcode) and len(operand.args) <= _MAX_OPERANDS
            for term in operand.args if is_open else [operand]:
                if term.kind == CONSTANT and opcode == op.BitwiseXor:
                    bits ^= term.value
                elif term.kind == CONSTANT:
                    bits = bits & term.value if opcode == op.BitwiseAnd else bits | term.value
                elif opcode == op.BitwiseXor and term.id in terms:
                    del terms[term.id]
                else:
                    terms[term.id] = term
        self.table.budget.spend(2 + len(terms))
        args = in_order(terms)
        if opcode != op.BitwiseXor:
            if bits == neutral ^ mask(width):
                return self.table.constant(width, bits)
            args = [term for term in args if not _is_absorbed(opcode, term, terms, bits)]
        if opcode == op.BitwiseOr and len(args) > 1:
            args = self._with_masks_joined(width, args)
        if bits != neutral or not args:
            args.insert(0, self.table.constant(width, bits))
        return args[0] if len(args) == 1 else self._make(opcode, width, args)

    def _with_masks_joined(self, width: int, operands: list[Term]) -> list[Term]:
        """`x & 1 | x & 2` is `x & 3`."""
        masks: dict[Term, int] = {}
        for operand in operands:
            is_masked = is_operation(operand, op.BitwiseAnd) and operand.args[0].kind == CONSTANT
            source = self.bitwise(op.BitwiseAnd, width, operand.args[1:]) if is_masked else operand
            masks[source] = masks.get(source, 0) | (operand.args[0].value if is_masked else mask(width))
        if len(masks) == len(operands):
            return operands
        joined = [self.bitwise(op.BitwiseAnd, width, [x, self.table.constant(width, masks[x])]) for x in masks]
        return in_order({term.id: term for term in joined})

    # Comparisons

    def equals(self, index: Term, number: int) -> Term:
        return self.relation(op.IEqual, 32, index, self.table.index(number))

    def relation(self, opcode: int, width: int, first: Term, second: Term) -> Term:
        """IEqual, ULessThan or SLessThan. A flag, which is a choice of constants, gives the conditions that set it."""
        if opcode == op.IEqual and (first.kind == SUM or second.kind == SUM):
            total, other = (first, second) if first.kind == SUM else (second, first)
            if other.kind == CONSTANT and len(total.args) == 3 and total.args[1].value == 1:
                first, second = total.args[2], self.add(width, other, total.args[0], -1)
        if first.kind == CONSTANT or second.kind == CONSTANT:
            first, second = self.as_flag(first), self.as_flag(second)
        flag = first if second.kind == CONSTANT else second
        if flag.kind == CHOICE and (first.kind == CONSTANT or second.kind == CONSTANT):
            arms = self.choices.leaves(flag)
            open_arms = len([arm for arm in arms if arm.kind != CONSTANT])
            results: dict[Term, Term] = {}
            for arm in arms:
                value = arm if arm.kind == CONSTANT or open_arms <= _MAX_OPEN_ARMS else flag
                results[arm] = self._relation(
                    opcode, width, value if flag is first else first, second if flag is first else value
                )
            return self.choices.replaced(flag, results)
        return self._relation(opcode, width, first, second)

    def as_flag(self, term: Term) -> Term:
        """A sum of a few flags is one too. So a switch on `a + 2 * b` is seen to have no other cases than four."""
        flags = term.args[2::2] if term.kind == SUM else []
        if not flags or not all(each.kind == CHOICE and each.is_flag for each in flags):
            return term
        choices, width, result = self.choices, term.head.width, term.args[0]
        if prod([len(choices.nodes(each)) for each in flags]) > _MAX_SUM_NODES:
            return term
        for factor, flag in zip(term.args[1::2], flags, strict=True):
            sums: dict[Term, Term] = {}
            for value in choices.leaves(flag):
                added = {each: self.add(width, each, value, factor.value) for each in choices.leaves(result)}
                sums[value] = choices.replaced(result, added)
            result = choices.replaced(flag, sums)
        return result

    def _relation(self, opcode: int, width: int, first: Term, second: Term) -> Term:
        if first.kind == CONSTANT and second.kind == CONSTANT:
            return TRUE if compare(opcode, first.value, second.value, width) else FALSE
        if opcode == op.IEqual:
            return self._is_zero(width, self.add(width, first, second, -1))
        if first is second or (opcode == op.ULessThan and second.kind == CONSTANT and second.value == 0):
            return FALSE
        found = self.choices.truth(self._make(opcode, width, [first, second]))
        if opcode == op.ULessThan and second.kind == CONSTANT:
            return self._in_its_window(width, found, first, second)
        return found

    def _in_its_window(self, width: int, test: Term, value: Term, limit: Term) -> Term:
        """`x < 4` and `x + 8 < 4` can't both hold. So each is joined to the denial of the earlier ones far from it."""
        found = self._windows.get(test)
        if found is None:
            offset = value.args[0].value if value.kind == SUM else 0
            earlier = self._offsets.setdefault((self.total(width, -offset, [value], [1]), limit), [])
            found = test
            for other, condition in earlier[-_MAX_WINDOWS:]:
                if limit.value <= (offset - other) & mask(width) <= (1 << width) - limit.value:
                    found = self.choices.without(found, condition)
            earlier.append((offset, test))
            self._windows[test] = found
        return found

    def known_equality(self, first: Term, second: Term) -> Term | None:
        """The condition that they are equal, if either module has asked."""
        return self._equalities.get((first, second)) or self._equalities.get((second, first))

    def _is_zero(self, width: int, difference: Term) -> Term:
        if difference.kind == CONSTANT:
            return FALSE if difference.value else TRUE
        if difference.kind != SUM:
            return self._equals_constant(width, difference, 0)
        args = difference.args
        if len(args) == 5 and args[0].value == 0 and args[1].value + args[3].value == 1 << width:
            if args[1].value == 1 or args[3].value == 1:
                found = self.choices.truth(self._make(op.IEqual, width, [args[2], args[4]]))
                return self._equalities.setdefault((args[2], args[4]), found)
        # The sign goes by a summand that the other module will pick too, even if its terms aren't the very same.
        leader = 1
        for index in range(3, len(args), 2):
            if args[index + 1].sketch > args[leader + 1].sketch:
                leader = index
        sign = -1 if args[leader].value >> (width - 1) else 1
        rest = self.total(width, -args[0].value * sign, [difference], [sign])
        return self._equals_constant(width, rest, -args[0].value * sign & mask(width))

    def _equals_constant(self, width: int, term: Term, bits: int) -> Term:
        """A value equals at most one constant. So each such atom is joined to the denial of the earlier ones."""
        if is_operation(term, op.BitwiseAnd) and term.args[0].kind == CONSTANT and bits:
            if bits & ~term.args[0].value:
                return FALSE
            if term.args[0].value.bit_count() == 1:
                return self.choices.negation(self._equals_constant(width, term, 0))
        constant = self.table.constant(width, bits)
        found = self._equalities.get((constant, term))
        if found is None:
            atom = self._make(op.IEqual, width, [constant, term])
            others = self._none_so_far.get(term, TRUE)
            found = self._equalities[constant, term] = self.choices.both(self.choices.truth(atom), others)
            self._none_so_far[term] = self.choices.without(others, found)
        return found


def _id_of(term: Term) -> int:
    return term.id


def _is_absorbed(opcode: int, term: Term, others: dict[int, Term], bits: int) -> bool:
    """`(x | y) & x` is `x`, and the same the other way round."""
    if not is_operation(term, op.BitwiseOr if opcode == op.BitwiseAnd else op.BitwiseAnd):
        return False
    return any(arg.id in others or (arg.kind == CONSTANT and arg.value == bits) for arg in term.args)
