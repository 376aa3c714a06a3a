"""Applying an operation to terms: folding constants by `semantics`, and choosing one spelling of each value.

    x - y       is  x + -y                x >= y    is  !(x < y)        for integers
    -x * -2.0   is  x * 2.0               x > y     is  y < x           for floats too
    -x / y      is  -(x / y)              x * 1.0   is  x

Each of these is exact in IEEE arithmetic, except that one NaN may become another. Any other float operation is just a
function of its operands, of which nothing more is known.
"""

from __future__ import annotations

from spirula._core.grammar import glsl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import from_float, sign_bit
from spirula._core.semantics.operations import evaluate_operation
from spirula._core.semantics.rounding import FLOAT_OPERATIONS, component_type, is_exact
from spirula._core.semantics.traits import COMMUTATIVE
from spirula._core.semantics.values import Value, is_defined, mask
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.composites import Composites
from spirula._core.verify.proof.terms.integers import Integers, is_operation
from spirula._core.verify.proof.terms.precision import Precision
from spirula._core.verify.proof.terms.signs import is_negative, negated
from spirula._core.verify.proof.terms.table import (
    CAREFUL,
    CHOICE,
    COMMUTES,
    CONSTANT,
    FOLDS,
    LANEWISE,
    OPERATION,
    PACK,
    PART,
    RELAXED,
    ROUNDED,
    SEALED,
    STEP,
    SUM,
    Head,
    Table,
    Term,
)

_MAX_FLAG_VALUES: Final = 8
_SWAPPED: Final = 1
_DENIED: Final = 2
# Each comparison by one of a few.
_RELATIONS: Final = {
    op.IEqual: (op.IEqual, 0),
    op.INotEqual: (op.IEqual, _DENIED),
    op.ULessThan: (op.ULessThan, 0),
    op.UGreaterThan: (op.ULessThan, _SWAPPED),
    op.UGreaterThanEqual: (op.ULessThan, _DENIED),
    op.ULessThanEqual: (op.ULessThan, _SWAPPED | _DENIED),
    op.SLessThan: (op.SLessThan, 0),
    op.SGreaterThan: (op.SLessThan, _SWAPPED),
    op.SGreaterThanEqual: (op.SLessThan, _DENIED),
    op.SLessThanEqual: (op.SLessThan, _SWAPPED | _DENIED),
    op.FUnordNotEqual: (op.FOrdEqual, _DENIED),
    op.FUnordEqual: (op.FOrdNotEqual, _DENIED),
    op.FOrdGreaterThan: (op.FOrdLessThan, _SWAPPED),
    op.FUnordGreaterThanEqual: (op.FOrdLessThan, _DENIED),
    op.FUnordLessThanEqual: (op.FOrdLessThan, _SWAPPED | _DENIED),
    op.FOrdGreaterThanEqual: (op.FOrdLessThanEqual, _SWAPPED),
    op.FUnordGreaterThan: (op.FOrdLessThanEqual, _DENIED),
    op.FUnordLessThan: (op.FOrdLessThanEqual, _SWAPPED | _DENIED),
}
_LOGIC: Final = OpSet(op.LogicalAnd, op.LogicalOr, op.LogicalNot, op.LogicalEqual, op.LogicalNotEqual)
_BITWISE: Final = OpSet(op.BitwiseAnd, op.BitwiseOr, op.BitwiseXor)
SHIFTS: Final[OpSet] = OpSet(op.ShiftLeftLogical, op.ShiftRightLogical, op.ShiftRightArithmetic)
_REMAINDERS: Final = OpSet(op.UMod, op.SRem, op.SMod)
_EXTREMES: Final = OpSet(glsl.UMin, glsl.UMax, glsl.SMin, glsl.SMax, glsl.FMin, glsl.FMax)
_IDEMPOTENT: Final = OpSet(glsl.FAbs, glsl.SAbs, glsl.Floor, glsl.Ceil, glsl.Trunc)
_GIVES_TRUTH: Final = OpSet(*range(op.IsNan, op.Unordered + 1), *range(op.FOrdEqual, op.FUnordGreaterThanEqual + 1))


@final
class Algebra:
    """A LANEWISE head's width is that of its first operand."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.choices = Choices(table)
        self.integers = Integers(self.choices)
        self.composites = Composites(self.choices, self.integers)
        self.precision = Precision(self.composites)
        self.folds_flags = False  # It loses more proofs than it finds, so it is for a second try.
        self.has_met_flag = False
        self._siblings: dict[tuple[Head, int], Head] = {}

    def rebuild(self, term: Term, args: list[Term]) -> Term:
        """The same kind of term on other operands."""
        kind = term.kind
        if self.choices.is_atom(term):
            self.table.path = self.choices.truth(term)  # A new atom then gets the rank next to this one's.
        if kind == CHOICE:
            return self.composites.select(self.choices.truth(args[0]), args[1], args[2])
        if kind == LANEWISE or kind == OPERATION:
            return self.apply(term.head, args)
        if kind == SUM:
            return self.integers.total(term.head.width, args[0].value, args[2::2], [each.value for each in args[1::2]])
        if kind == ROUNDED:
            return self.precision.rounded(args[0], term.head)
        if kind == SEALED and args[0].kind != CHOICE:
            return args[0]
        if kind == PART:
            return self.composites.part(args[0], args[1])
        if kind == STEP and args[0].head is term.args[0].head:
            return self.composites.step(args[0], args[1])
        return self.table.make(term.head, args)

    def apply(self, head: Head, args: list[Term]) -> Term:
        if head.traits & RELAXED == 0 or head.opcode not in FLOAT_OPERATIONS:
            return self._applied(head, args)
        precision = self.precision
        args = precision.absorbed(head, args)
        result = self._applied(head, args)
        if result.head is head or component_type(head.example.type).op != op.TypeFloat:
            return result
        return self._loosened(result, is_sure=not _is_constant(result) or precision.all_fit(head, args))

    def _loosened(self, result: Term, *, is_sure: bool) -> Term:
        """What a relaxed operation was folded or simplified to."""
        precision = self.precision
        if result.kind == PACK:
            return self.composites.pack([self._loosened(part, is_sure=is_sure) for part in result.args])
        return (
            precision.rounded(result, precision.of_floats)
            if is_sure
            else precision.blurred(result, precision.of_floats)
        )

    def _applied(self, head: Head, args: list[Term]) -> Term:
        opcode = head.opcode
        if head.kind != LANEWISE:
            return self._folded(head, args) or self._made(head, args)
        if opcode in _LOGIC:
            return self._logic(opcode, self.choices.truth(args[0]), self.choices.truth(args[-1]))
        relation = _RELATIONS.get(opcode)
        if relation is not None:
            return self._compare(head, relation[0], relation[1], args)
        found = self._folded(head, args)
        if found is None and opcode not in FLOAT_OPERATIONS:
            found = self._integer(head, args)
        elif found is None and head.traits & CAREFUL == 0:
            found = self._on_each_constant(head, args) or self._real(head, args)
        if found is None:
            found = self._made(head, args)
        return self.choices.truth(found) if opcode in _GIVES_TRUTH else found

    def _made(self, head: Head, args: list[Term]) -> Term:
        is_swapped = head.traits & COMMUTES != 0 and args[0].id > args[1].id
        return self.table.make(head, [args[1], args[0]] if is_swapped else args)

    def _sibling(self, head: Head, opcode: int) -> Head:
        """Another operation on the same types, at the same precision."""
        if opcode == head.opcode:
            return head
        found = self._siblings.get((head, opcode))
        if found is None:
            traits = head.traits & ~COMMUTES | (COMMUTES if opcode in COMMUTATIVE else 0)
            found = self._siblings[head, opcode] = self.table.head(LANEWISE, opcode, head.width, traits, head.details)
            found.example = head.example
        return found

    def _folded(self, head: Head, args: list[Term]) -> Term | None:
        if head.traits & FOLDS == 0:
            return None
        for arg in args:
            if not _is_constant(arg):
                return None
        self.table.budget.spend(20)
        if head.traits & RELAXED and head.opcode in FLOAT_OPERATIONS and self.precision.stays_open(head, args):
            return None
        example, values = head.example, [_value(arg) for arg in args]
        result = evaluate_operation(head.opcode, example.type, example.args, values)
        if result is None or not is_defined(result):
            return None
        if head.traits & CAREFUL and not is_exact(head.opcode, example.type, example.args, values, result):
            return None
        return self._term(result, example.type)

    def _term(self, value: Value, of_type: Inst) -> Term:
        if isinstance(value, list):
            return self.composites.pack([self._term(part, of_type.part(n)) for n, part in enumerate(value)])
        return self.table.constant(1 if of_type.op == op.TypeBool else of_type.width, value)

    def _logic(self, opcode: int, first: Term, second: Term) -> Term:
        if opcode == op.LogicalNot:
            return self.choices.negation(first)
        if opcode == op.LogicalAnd:
            return self.choices.both(first, second)
        if opcode == op.LogicalOr:
            return self.choices.either(first, second)
        unequal = self.choices.unequal(first, second)
        return unequal if opcode == op.LogicalNotEqual else self.choices.negation(unequal)

    def _compare(self, head: Head, opcode: int, form: int, args: list[Term]) -> Term:
        first, second = (args[1], args[0]) if form & _SWAPPED else (args[0], args[1])
        if opcode in FLOAT_OPERATIONS:
            result = self._applied(self._sibling(head, opcode), [first, second])
        else:
            result = self.integers.relation(opcode, head.width, first, second)
        return self.choices.negation(result) if form & _DENIED else result

    def _integer(self, head: Head, args: list[Term]) -> Term | None:
        opcode, width, integers = head.opcode, head.width, self.integers
        first, last = args[0], args[-1]
        if opcode == op.IAdd or opcode == op.ISub:
            return integers.add(width, first, last, 1 if opcode == op.IAdd else -1)
        if opcode == op.IMul:
            return integers.product(width, args)
        if opcode == op.SNegate:
            return integers.total(width, 0, [first], [-1])
        if opcode in _BITWISE:
            return integers.bitwise(opcode, width, args)
        if opcode == op.Not:
            return integers.bitwise(op.BitwiseXor, width, [first, self.table.constant(width, mask(width))])
        if opcode in SHIFTS:
            if opcode == op.ShiftLeftLogical and last.kind == CONSTANT and last.value < width:
                return integers.total(width, 0, [first], [1 << last.value])
            return first if _has_bits(last, 0) or _has_bits(first, 0) else None
        if (opcode == op.UDiv or opcode == op.SDiv or opcode in _REMAINDERS) and _has_bits(last, 1):
            return self.table.constant(width, 0) if opcode in _REMAINDERS else first
        if (opcode == op.UDiv or opcode == op.SDiv or opcode in _REMAINDERS) and _has_bits(first, 0):
            return first
        if (opcode == glsl.UMin or opcode == glsl.UMax) and (_has_bits(first, 0) or _has_bits(last, 0)):
            return first if _has_bits(first, 0) == (opcode == glsl.UMin) else last
        if opcode == glsl.SAbs and first.kind == SUM and first.args[1].value >> (width - 1):
            opposite = integers.total(width, 0, [first], [-1])
            return self._repeated(head, [opposite]) or self._made(head, [opposite])
        return self._repeated(head, args)

    def _repeated(self, head: Head, args: list[Term]) -> Term | None:
        if head.opcode in _EXTREMES:
            return args[0] if args[0] is args[1] else None
        return args[0] if head.opcode in _IDEMPOTENT and is_operation(args[0], head.opcode) else None

    def _on_each_constant(self, head: Head, args: list[Term]) -> Term | None:
        """`1.0 - (p ? 0.0 : 1.0)` is `p ? 1.0 : 0.0`, as it is folded on each path where the choice is a branch."""
        varying = [arg for arg in args if arg.kind != CONSTANT]
        if len(varying) != 1 or head.traits & (FOLDS | RELAXED) != FOLDS or head.opcode == op.FNegate:
            return None
        flag = varying[0]
        leaves = self.choices.leaves(flag) if flag.kind == CHOICE and flag.is_flag else []
        if not 0 < len(leaves) <= _MAX_FLAG_VALUES:
            return None
        self.has_met_flag = True
        if not self.folds_flags:
            return None
        results: dict[Term, Term] = {}
        for leaf in leaves:
            results[leaf] = self._applied(head, [leaf if arg is flag else arg for arg in args])
        return self.choices.replaced(flag, results)

    def _real(self, head: Head, args: list[Term]) -> Term | None:
        opcode, width = head.opcode, head.width
        first, last = args[0], args[-1]
        if opcode == op.FNegate:
            return negated(self.table, width, first)
        if opcode == op.FSub:
            return self._applied(self._sibling(head, op.FAdd), [first, negated(self.table, width, last)])
        if opcode == op.FAdd:
            return first if _has_bits(last, sign_bit(width)) else last if _has_bits(first, sign_bit(width)) else None
        if opcode == glsl.FAbs and is_operation(first, op.FNegate):
            return self._repeated(head, first.args) or self._made(head, first.args)
        if opcode != op.FMul and opcode != op.FDiv:
            return self._repeated(head, args)
        left = negated(self.table, width, first) if is_negative(first, width) else first
        right = negated(self.table, width, last) if is_negative(last, width) else last
        if right.kind == CONSTANT and right.value == from_float(1.0, width):
            size = left
        elif opcode == op.FMul and left.kind == CONSTANT and left.value == from_float(1.0, width):
            size = right
        else:
            size = self._made(head, [left, right])
        return size if (left is first) == (right is last) else negated(self.table, width, size)


def _has_bits(term: Term, bits: int) -> bool:
    return term.kind == CONSTANT and term.value == bits


def _is_constant(term: Term) -> bool:
    return term.kind == CONSTANT or (term.kind == PACK and all(_is_constant(part) for part in term.args))


def _value(term: Term) -> Value:
    return [_value(part) for part in term.args] if term.kind == PACK else term.value
