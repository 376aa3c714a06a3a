"""Terms, and the table that keeps one object for each.

A scalar is only bits: the operation says whether they are a float, so a bitcast is no operation. A boolean is always
`TRUE`, `FALSE` or a decision diagram over atoms. Operands are older than their users, so ids give a topological order.
"""

from __future__ import annotations

from spirula._core.hints import TYPE_CHECKING, Final, final
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.verify.proof.budget import TOO_LONG, Budget, GiveUpError

if TYPE_CHECKING:
    from spirula._core.verify.proof.terms.shapes import Region, Shape

# The kinds of term, with their operands.
CONSTANT: Final = 0  # its bits are in `value`
UNDEFINED: Final = 1  # in BEFORE any value that suits the proof, in AFTER any value at all
SYMBOL: Final = 2  # what a loop carries: its value as the current trip began or, after the loop, the last trip
CHOICE: Final = 3  # atom, if true, if false
PACK: Final = 4  # the parts of a composite
PART: Final = 5  # composite, index
UPDATE: Final = 6  # array, index, element
SUM: Final = 7  # constant, then factor and term for each summand
LANEWISE: Final = 8  # an instruction on one component of each operand
OPERATION: Final = 9  # any other instruction, or a fact such as "this index is below that length"
ROOT: Final = 10  # a pointer to a whole variable; with an operand, to what lies at that address
STEP: Final = 11  # pointer, index
READ: Final = 12  # world, pointer
WRITE: Final = 13  # world, pointer, value; the result is the next world
EVENT: Final = 14  # world, operands; the result is the next world
CONTROL: Final = 15  # path, trip, whether reconverged: which invocations run an instruction together
ROUNDED: Final = 16  # a value that may have lost precision
SEALED: Final = 17  # a large choice, as one leaf of others

# Traits of a head.
COMMUTES: Final = 1
RELAXED: Final = 2
UNFUSED: Final = 4  # NoContraction
CAREFUL: Final = 8  # folded only where every device agrees, and never rewritten
NEEDS_QUAD: Final = 16  # the last operand is a CONTROL, which may grow
NEEDS_GROUP: Final = 32  # the last operand is a CONTROL, which must stay
ORDERED: Final = 64  # a volatile or coherent access
CLOBBERS: Final = 128  # an event after which shared memory may hold anything
FOLDS: Final = 256

ID_BITS: Final = 20  # Three ids fit one machine word.
_TERM_COST: Final = 6
SKETCH_MASK: Final = (1 << 28) - 1
_NO_TERMS: Final[list[Term]] = []


@final
class Head:
    """What a term does with its operands. Heads of one `family` differ only in precision."""

    def __init__(self, kind: int, opcode: int, width: int, traits: int, family: int) -> None:
        self.kind = kind
        self.opcode = opcode
        self.width = width
        self.traits = traits
        self.family = family
        self.details: object = None
        # For folding: an instruction of this kind. Only its types and literals matter.
        self.example = NOTHING
        # For pointers.
        self.shape: Shape | None = None
        self.region: Region | None = None


@final
class Rank:
    """An atom's place in the order of all atoms. Levels are renumbered to make room, but never reordered."""

    def __init__(self, level: int, below: Rank | None) -> None:
        self.level = level
        self.below = below


UNRANKED: Final[Rank] = Rank(0, None)


@final
class Term:
    """`sketch` is a hash that overlooks conditions, undefined arms, precision and which symbol is which.

    `newest` is the id of the latest symbol in it. A choice has the `rank` of its atom, and knows its `lowest`, and
    its `size` as a tree.
    """

    def __init__(self, head: Head, args: list[Term], number: int) -> None:
        self.kind = head.kind
        self.head = head
        self.args = args
        self.id = number
        self.value = 0
        self.rank = UNRANKED
        self.lowest = UNRANKED
        self.size = 0
        self.path: Term | None = None  # where it was first computed
        self.newest = 0
        self.sketch = 0
        self.is_bool = False
        self.is_flag = self.kind == CONSTANT or self.kind == UNDEFINED  # or a choice between such
        self.is_undefined = False
        # The first instruction of each module that gave it.
        self.in_before: Inst | None = None
        self.in_after: Inst | None = None


def _boolean(value: int) -> Term:
    term = Term(Head(CONSTANT, 0, 1, 0, 0), _NO_TERMS, value)
    term.value = value
    term.sketch = 2 + value
    term.is_bool = True
    return term


FALSE: Final[Term] = _boolean(0)
TRUE: Final[Term] = _boolean(1)


def mixed(first: int, second: int) -> int:
    product = (first * 31 + second + 1) & SKETCH_MASK
    return ((product ^ (product >> 13)) * 40503001) & SKETCH_MASK


@final
class Table:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.count = 2
        self.path = TRUE  # where the instruction that is being evaluated runs
        self._families: dict[object, int] = {}
        self._heads: dict[int, Head] = {}
        self._plain: dict[int, Head] = {}
        self._terms: dict[int, list[Term]] = {}
        self._constants: dict[int, Term] = {}
        self.pack_head = self.plain(PACK, 0, 0)
        self.choice_head = self.plain(CHOICE, 0, 0)
        self._undefined_head = self.plain(UNDEFINED, 0, 0)
        self._symbol_head = self.plain(SYMBOL, 0, 0)

    def head(self, kind: int, opcode: int, width: int, traits: int, details: object) -> Head:
        """`details` is anything hashable that tells it from other heads of this opcode."""
        key = kind, opcode, width, traits & ~(RELAXED | UNFUSED | CAREFUL), details
        family = self._families.setdefault(key, len(self._families) + 1)
        found = self._heads.get(family << 9 | traits)
        if found is None:
            found = self._heads[family << 9 | traits] = Head(kind, opcode, width, traits, family)
            found.details = details
        return found

    def plain(self, kind: int, opcode: int, width: int) -> Head:
        key = (opcode << 32 | width) << 5 | kind
        found = self._plain.get(key)
        if found is None:
            found = self._plain[key] = self.head(kind, opcode, width, 0, None)
        return found

    def make(self, head: Head, args: list[Term]) -> Term:
        """The term just as it is given. It keeps the list."""
        key = head.family
        for arg in args:
            key = (key * 1000003 + arg.id) & 0xFFFFFFFFFF
        alike = self._terms.get(key)
        self.budget.spend(1 + len(args) // 4)
        if alike is not None:
            for term in alike:
                if term.head is head and _are_same(term.args, args):
                    return term
        term = self.fresh(head, args)
        if alike is None:
            self._terms[key] = [term]
        else:
            alike.append(term)
        return term

    def fresh(self, head: Head, args: list[Term]) -> Term:
        """A term that equals no other."""
        self.budget.spend(_TERM_COST)
        if self.count >> ID_BITS:
            raise GiveUpError(TOO_LONG)
        term = Term(head, args, self.count)
        term.path = self.path
        self.count += 1
        is_unordered = head.traits & COMMUTES != 0 or head.kind == SUM
        sketch = 0
        for arg in args:
            if arg.newest > term.newest:
                term.newest = arg.newest
            sketch = (sketch + arg.sketch) & SKETCH_MASK if is_unordered else mixed(sketch, arg.sketch)
        if head.kind == CHOICE:
            term.sketch = max(args[1].sketch, args[2].sketch)
        elif head.kind == PART and args[0].is_undefined:
            term.is_undefined = True
        elif head.kind == ROUNDED or head.kind == SEALED:
            term.sketch = args[0].sketch
        elif head.kind != CONTROL:
            term.sketch = mixed(sketch, head.family)
        return term

    def constant(self, width: int, bits: int) -> Term:
        if width == 1:
            return TRUE if bits else FALSE
        key = bits << 16 | width
        found = self._constants.get(key)
        if found is None:
            found = self._constants[key] = self.fresh(self.plain(CONSTANT, 0, width), _NO_TERMS)
            found.value = bits
            found.sketch = mixed(bits % SKETCH_MASK, width) >> 8  # Small, so that the other arms of a choice count.
        return found

    def index(self, number: int) -> Term:
        return self.constant(32, number)

    def undefined(self) -> Term:
        term = self.fresh(self._undefined_head, _NO_TERMS)
        term.is_undefined = True
        term.sketch = 0
        return term

    def symbol(self) -> Term:
        term = self.fresh(self._symbol_head, _NO_TERMS)
        term.newest = term.id
        term.sketch = 1
        return term

    def unknown(self) -> Term:
        """A defined value of which nothing can be proved."""
        return self.fresh(self.plain(OPERATION, 0, 0), _NO_TERMS)


def is_unknown(term: Term) -> bool:
    return term.kind == OPERATION and term.head.opcode == 0


def _are_same(first: list[Term], second: list[Term]) -> bool:
    if len(first) != len(second):
        return False
    index = 0
    while index < len(first) and first[index] is second[index]:
        index += 1
    return index == len(first)


def in_order(terms: dict[int, Term]) -> list[Term]:
    """Terms by id, operands first."""
    return [terms[number] for number in sorted(terms)]
