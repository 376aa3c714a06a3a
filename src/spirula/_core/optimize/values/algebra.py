"""Fold operations on constants, and apply the rules of `rules.py`.

    %a = OpIAdd %x %uint_1
    %b = OpIAdd %a %uint_2      →     %b = OpIAdd %x %uint_3

An operation whose result the specification leaves undefined is not folded, so the hardware still decides it.
"""

from __future__ import annotations

from spirula._core.analysis.contents import COOPERATIVE, LOGICAL, STORAGE_ONLY
from spirula._core.analysis.float_modes import EXACT, UNTOUCHABLE
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.values import patterns
from spirula._core.optimize.values.patterns import Rule, Term, rules_for
from spirula._core.semantics import floats
from spirula._core.semantics.constants import make_constant
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.traits import COMMUTATIVE
from spirula._core.semantics.values import Value, is_defined, lanes_of, mask, width_of

KNOWN_CONSTANTS: Final = OpSet(
    op.Constant,
    op.ConstantTrue,
    op.ConstantFalse,
    op.ConstantComposite,
    op.ConstantNull,
    op.ConstantCompositeReplicateEXT,
)
NOT_A_SPLAT: Final = -1
_MAX_VARIABLES: Final = 6
_RELAXED_RANGE: Final = 16384.0


def splat_bits(constant: Inst) -> int:
    """The bits that a constant scalar or vector has in every component."""
    if constant.op == op.ConstantComposite and constant.type.op == op.TypeVector:
        first = constant.args[0]
        for lane in constant.args:
            if not lane.is_known_scalar or lane.value != first.value:
                return NOT_A_SPLAT
        return first.value
    is_null = constant.op == op.ConstantNull and constant.type.scalar.is_scalar
    return constant.value if is_null or constant.is_known_scalar else NOT_A_SPLAT


def fold(context: Context, inst: Inst) -> Inst | None:
    """The constant that an operation on constants gives."""
    for arg in inst.args:
        if arg.block is not None or (not arg.is_literal and arg.op not in KNOWN_CONSTANTS):
            return None
    if not is_evaluable(inst.op) or context.contents.of(inst.type) & (LOGICAL | STORAGE_ONLY | COOPERATIVE):
        return None
    values: list[Value] = []
    for arg in inst.args:
        if not arg.is_literal:
            value = context.values.of(arg)
            if value is None:
                return None
            values.append(value)
    result = context.floats.evaluate(inst, values)
    if result is None or not is_defined(result):
        return None
    return make_constant(context.module, inst.type, result)


@final
class Matcher:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.bound = [NOTHING] * _MAX_VARIABLES
        self.trail = [0] * _MAX_VARIABLES  # the variables in the order in which they were bound
        self.bound_count = 0
        self.root = NOTHING
        self.assumes = EXACT

    def rewrite(self, inst: Inst) -> Inst | None:
        """A value that can replace `inst`, or `inst` itself changed in place, or None if no rule applies."""
        rules = rules_for(inst.op)
        if not rules:
            return None
        args = inst.args
        first, middle, last = args[0], args[len(args) // 2], args[-1]
        has_global = first.block is None or middle.block is None or last.block is None
        has_constant = has_global and (
            first.op in KNOWN_CONSTANTS or middle.op in KNOWN_CONSTANTS or last.op in KNOWN_CONSTANTS
        )
        has_repeat = first is last or (middle is last and len(args) == 3)
        allowed = self.context.floats.allowed(inst)
        if allowed == UNTOUCHABLE:
            return None
        self.root = inst
        first_bits = splat_bits(first) if has_constant else NOT_A_SPLAT
        last_bits = splat_bits(last) if has_constant else NOT_A_SPLAT
        is_single = has_constant and last.type.scalar.op == op.TypeFloat and last.type.scalar.width == 32
        for rule in rules:
            wanted = rule.needs_opcode
            if wanted and wanted != first.op and wanted != middle.op and wanted != last.op:
                continue
            if (rule.needs_constant and not has_constant) or (rule.needs_repeat and not has_repeat):
                continue
            bits = rule.needs_single if is_single else rule.needs_bits
            if bits >= 0 and bits != first_bits and bits != last_bits and len(args) <= 2:
                continue
            self.assumes = rule.assumes
            if rule.assumes & ~allowed == 0 and self.matches_root(rule.pattern, inst):
                result = self.replace(rule, inst)
                self.unbind(0)
                if result is not None:
                    return result
        return None

    def unbind(self, keep: int) -> None:
        while self.bound_count > keep:
            self.bound_count -= 1
            self.bound[self.trail[self.bound_count]] = NOTHING

    def matches_root(self, term: Term, inst: Inst) -> bool:
        if self.matches_operands(term, inst, NO_TERM, NOTHING, swapped=False):
            return True
        return inst.op in COMMUTATIVE and self.matches_operands(term, inst, NO_TERM, NOTHING, swapped=True)

    def matches_operands(self, term: Term, inst: Inst, then_term: Term, then_value: Inst, *, swapped: bool) -> bool:
        """`then_term` must match too, which lets a nested commutative operation try its other order."""
        keep = self.bound_count
        count = len(term.operands)
        index = 0
        while index < count:
            operand = term.operands[index]
            value = inst.args[count - 1 - index if swapped else index]
            if operand.kind == patterns.OPERATION and index + 1 < count:
                index += 1
                following = inst.args[count - 1 - index if swapped else index]
                is_match = self.matches_nested(operand, value, term.operands[index], following)
            else:
                is_match = self.matches(operand, value)
            if not is_match:
                self.unbind(keep)
                return False
            index += 1
        if then_term is NO_TERM or self.matches(then_term, then_value):
            return True
        self.unbind(keep)
        return False

    def matches_nested(self, term: Term, value: Inst, then_term: Term, then_value: Inst) -> bool:
        if value.op != term.number or not self.may_look_inside(value):
            return False
        if self.matches_operands(term, value, then_term, then_value, swapped=False):
            return True
        return value.op in COMMUTATIVE and self.matches_operands(term, value, then_term, then_value, swapped=True)

    def may_look_inside(self, inner: Inst) -> bool:
        allowed = self.context.floats.allowed(inner)
        if allowed == UNTOUCHABLE or self.assumes & ~allowed:
            return False
        if not inner.annotations and not self.root.annotations:
            return True
        if inner.has_decoration(Decoration.NonUniform) and not self.root.has_decoration(Decoration.NonUniform):
            return False
        # The root takes over the inner operation, which must not get looser by that.
        if inner.decoration_value(Decoration.FPFastMathMode) != self.root.decoration_value(Decoration.FPFastMathMode):
            return False
        is_relaxed = inner.has_decoration(Decoration.RelaxedPrecision)
        if is_relaxed == self.root.has_decoration(Decoration.RelaxedPrecision):
            return True
        # Nor may a comparison be made again more precisely, since the two could contradict each other.
        is_comparison = inner.type.scalar.op == op.TypeBool and inner.args[0].type.scalar.op != op.TypeBool
        return is_relaxed and not is_comparison

    def matches(self, term: Term, value: Inst) -> bool:
        kind = term.kind
        if kind == patterns.OPERATION:
            return self.matches_nested(term, value, NO_TERM, NOTHING)
        if kind != patterns.ANY_VALUE and value.op not in KNOWN_CONSTANTS:
            return False
        if kind == patterns.ANY_VALUE or kind == patterns.ANY_CONSTANT:
            if self.bound[term.number] is NOTHING:
                self.bound[term.number] = value
                self.trail[self.bound_count] = term.number
                self.bound_count += 1
            return self.bound[term.number] is value
        bits = splat_bits(value)
        return bits != NOT_A_SPLAT and bits == _bits_of(term, value.type.scalar)

    def replace(self, rule: Rule, inst: Inst) -> Inst | None:
        term = rule.replacement
        if self.context.contents.of(inst.type) & COOPERATIVE and term.kind != patterns.ANY_VALUE:
            return None
        if term.kind != patterns.OPERATION:
            value = self.build(term, inst.type)
            if value is None or value.type is inst.type:
                return value
            if value.type.scalar.op != op.TypeInt or value.type.lanes != inst.type.lanes:
                return None
            return _become(inst, op.Bitcast, [value])
        args = self.build_operands(term)
        if args is None:
            return None
        # A scalar condition may select vectors, but can't stand for a vector of conditions.
        if term.number == op.LogicalNot and args[0].type is not inst.type:
            return None
        return _become(inst, term.number, args)

    def build_operands(self, term: Term) -> list[Inst] | None:
        like = self.root.type
        for operand in term.operands:
            if operand.kind == patterns.ANY_VALUE or operand.kind == patterns.ANY_CONSTANT:
                like = self.bound[operand.number].type
        args: list[Inst] = []
        for operand in term.operands:
            arg = self.build(operand, like)
            if arg is None:
                return None
            args.append(arg)
        return args

    def build(self, term: Term, literal_type: Inst) -> Inst | None:
        if term.kind == patterns.ANY_VALUE or term.kind == patterns.ANY_CONSTANT:
            return self.bound[term.number]
        if term.kind != patterns.OPERATION:
            bits = _bits_of(term, literal_type.scalar)
            return None if bits == NOT_A_SPLAT else self.context.module.constants.splat(literal_type, bits)
        args = self.build_operands(term)
        if args is None:
            return None
        compares = term.number == op.IEqual or term.number == op.INotEqual
        constant = fold(self.context, Inst(term.number, self.root.type if compares else args[0].type, args))
        return constant if constant is None or self.assumes == EXACT or self.is_ordinary(constant) else None

    def is_ordinary(self, constant: Inst) -> bool:
        """Regrouping must not make a constant that overflows or that a GPU may flush to zero."""
        width = constant.type.scalar.width
        lanes = lanes_of(self.context.values.of(constant))
        if self.root.has_decoration(Decoration.RelaxedPrecision):
            numbers = [abs(floats.to_float(bits, width)) for bits in lanes]
            return all(number == 0.0 or 1.0 / _RELAXED_RANGE <= number <= _RELAXED_RANGE for number in numbers)
        return all(floats.is_finite(bits, width) and floats.flushed(bits, width) == bits for bits in lanes)


NO_TERM: Final = Term(patterns.OPERATION, "", 0)


def _bits_of(term: Term, scalar: Inst) -> int:
    width = width_of(scalar)
    if term.kind == patterns.BOOLEAN:
        return term.number if scalar.op == op.TypeBool else NOT_A_SPLAT
    if width == 0 or scalar.op != (op.TypeFloat if term.kind == patterns.REAL else op.TypeInt):
        return NOT_A_SPLAT
    if term.kind == patterns.INTEGER:
        return term.number & mask(width)
    if width not in term.bits_by_width:
        term.bits_by_width[width] = floats.from_float(term.real, width)
    return term.bits_by_width[width]


def _become(inst: Inst, opcode: int, args: list[Inst]) -> Inst:
    inst.op, inst.args = opcode, args
    inst.undecorate(Decoration.NoSignedWrap)
    inst.undecorate(Decoration.NoUnsignedWrap)
    return inst
