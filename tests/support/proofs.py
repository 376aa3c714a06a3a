"""Prove the optimizer's rewrite rules with Z3. `python -m support.proofs` tries every width and reports.

Operations are stated here afresh from the specifications, for one component. Wherever the pattern is defined and the
rule's assumptions hold, the replacement must be defined and equal. All NaNs count as one value. Rules that reassociate
or take reciprocals are false in floating point by design, so they are proved over the reals.
"""

import operator
import sys

import z3

from spirula._core.analysis import float_modes as float_rules
from spirula._core.optimize.values import patterns

INTEGER_WIDTHS = (8, 16, 32, 64)
FLOAT_WIDTHS = (16, 32, 64)
NARROW, REALS = "narrow", "reals"
QUICK_LIMIT, LONG_LIMIT = 300_000, 5_000_000  # in Z3's own steps, so the outcome is the same on every machine

_FLOAT_SORTS = {NARROW: (4, 4), 16: (5, 11), 32: (8, 24), 64: (11, 53)}
_NARROW_INTEGER_WIDTH = 4
_ORDERS = {"LessThan": "lt", "GreaterThan": "gt", "LessThanEqual": "le", "GreaterThanEqual": "ge"}
_UNSIGNED = {"lt": z3.ULT, "gt": z3.UGT, "le": z3.ULE, "ge": z3.UGE}
_FLOAT_ORDERS = {"lt": z3.fpLT, "gt": z3.fpGT, "le": z3.fpLEQ, "ge": z3.fpGEQ}
_FLOAT_TESTS = {name: _FLOAT_ORDERS[order] for name, order in _ORDERS.items()}
_FLOAT_TESTS |= {"Equal": z3.fpEQ, "NotEqual": z3.fpNEQ}

_INTEGER = {
    "IAdd": operator.add,
    "ISub": operator.sub,
    "IMul": operator.mul,
    "SNegate": operator.neg,
    "UDiv": z3.UDiv,
    "SDiv": operator.truediv,
    "UMod": z3.URem,
    "SRem": z3.SRem,
    "SMod": operator.mod,
    "BitwiseAnd": operator.and_,
    "BitwiseOr": operator.or_,
    "BitwiseXor": operator.xor,
    "Not": operator.invert,
    "ShiftLeftLogical": operator.lshift,
    "ShiftRightLogical": z3.LShR,
    "ShiftRightArithmetic": operator.rshift,
    "UMin": lambda x, y: z3.If(z3.ULT(y, x), y, x),
    "UMax": lambda x, y: z3.If(z3.ULT(x, y), y, x),
    "SMin": lambda x, y: z3.If(y < x, y, x),
    "SMax": lambda x, y: z3.If(x < y, y, x),
    "SAbs": lambda x: z3.If(x >= 0, x, -x),
}
# A difference in normal form spares the solver from comparing adders bit by bit.
_INTEGER_TESTS = {"IEqual": lambda x, y: z3.simplify(x - y, som=True) == 0}
_INTEGER_TESTS["INotEqual"] = lambda x, y: z3.Not(_INTEGER_TESTS["IEqual"](x, y))
_INTEGER_TESTS |= {f"U{name}": _UNSIGNED[order] for name, order in _ORDERS.items()}
_INTEGER_TESTS |= {f"S{name}": getattr(operator, order) for name, order in _ORDERS.items()}
_LOGICAL = {"LogicalNot": z3.Not, "LogicalAnd": z3.And, "LogicalOr": z3.Or}
_LOGICAL |= {"LogicalEqual": operator.eq, "LogicalNotEqual": operator.ne}
_FLOAT = {
    "FAdd": operator.add,
    "FSub": operator.sub,
    "FMul": operator.mul,
    "FDiv": operator.truediv,
    "FNegate": operator.neg,
    "VectorTimesScalar": operator.mul,
    "MatrixTimesScalar": operator.mul,
    "FAbs": z3.fpAbs,
    "Floor": lambda x: z3.fpRoundToIntegral(z3.RTN(), x),
    "Ceil": lambda x: z3.fpRoundToIntegral(z3.RTP(), x),
    "Trunc": lambda x: z3.fpRoundToIntegral(z3.RTZ(), x),
    "FMin": lambda x, y: z3.If(y < x, y, x),
    "FMax": lambda x, y: z3.If(x < y, y, x),
    "FMix": lambda x, y, a: x * (1 - a) + y * a,
}
z3.set_default_rounding_mode(z3.RNE())


def _float_test(name):
    is_ordered = name.startswith("FOrd")
    test = _FLOAT_TESTS[name.removeprefix("FOrd").removeprefix("FUnord")]
    return lambda x, y: z3.If(z3.Or(z3.fpIsNaN(x), z3.fpIsNaN(y)), not is_ordered, test(x, y))


# By name: the meaning, the kind of the operands, and the kind of the result.
OPERATIONS = {name: (meaning, "int", "int") for name, meaning in _INTEGER.items()}
OPERATIONS |= {name: (meaning, "int", "bool") for name, meaning in _INTEGER_TESTS.items()}
OPERATIONS |= {name: (meaning, "bool", "bool") for name, meaning in _LOGICAL.items()}
OPERATIONS |= {name: (meaning, "float", "float") for name, meaning in _FLOAT.items()}
OPERATIONS |= {o + n: (_float_test(o + n), "float", "bool") for o in ("FOrd", "FUnord") for n in _FLOAT_TESTS}


def terms(term):
    return [term, *[inner for operand in term.operands for inner in terms(operand)]]


def result_kind(term):
    """One of "int", "float" and "bool". A select of plain variables is taken to be of integers."""
    if term.text == "Select":
        kinds = [result_kind(operand) for operand in term.operands[1:]]
        return next((kind for kind in kinds if kind != "int"), "int")
    if term.kind == patterns.OPERATION:
        return OPERATIONS[term.text][2]
    return {patterns.BOOLEAN: "bool", patterns.REAL: "float"}.get(term.kind, "int")


def operand_kinds(term, kind):
    return ["bool", kind, kind] if term.text == "Select" else [OPERATIONS[term.text][1]] * len(term.operands)


def uses_floats(rule):
    return any(term.text in OPERATIONS and OPERATIONS[term.text][1] == "float" for term in terms(rule.pattern))


class _Side:
    """One side of a rule, with what must hold for it to be defined, and the floats that it takes and makes."""

    def __init__(self, term, kind, sorts):
        self.sorts, self.needs, self.floats = sorts, [z3.BoolVal(True)], []
        self.value = self.encode(term, kind)

    def encode(self, term, kind):
        sort = self.sorts[kind]
        if term.kind == patterns.OPERATION:
            args = list(map(self.encode, term.operands, operand_kinds(term, kind)))
            self.require(term.text, args)
            value = z3.If(*args) if term.text == "Select" else OPERATIONS[term.text][0](*args)
        elif term.kind in (patterns.ANY_VALUE, patterns.ANY_CONSTANT):
            value = z3.Const(term.text, sort)
        elif term.kind == patterns.REAL:
            value = z3.RealVal(term.text) if sort == z3.RealSort() else z3.FPVal(float(term.text), sort)
        else:
            value = z3.BoolVal(term.text == "true") if kind == "bool" else z3.BitVecVal(int(term.text), sort)
        assert value.sort() == sort, f"{term.text} is no {kind}"
        self.floats += [value] * z3.is_fp(value)
        return value

    def require(self, name, args):
        if name in ("UDiv", "UMod", "SDiv", "SRem", "SMod") or (name == "FDiv" and z3.is_real(args[1])):
            self.needs.append(args[1] != 0)
        if name in ("SDiv", "SRem", "SMod"):
            self.needs.append(z3.BVSDivNoOverflow(*args))
        if name.startswith("Shift"):
            self.needs.append(z3.ULT(args[1], args[0].size()))


def _query(rule, width):
    """The premises, and what follows from them if the rule is right."""
    sorts = {"bool": z3.BoolSort(), "int": z3.BitVecSort(width if width in INTEGER_WIDTHS else _NARROW_INTEGER_WIDTH)}
    if uses_floats(rule):
        sorts["float"] = z3.RealSort() if width == REALS else z3.FPSort(*_FLOAT_SORTS[width])
    before, after = (_Side(term, result_kind(rule.pattern), sorts) for term in (rule.pattern, rule.replacement))
    premises = before.needs[:]
    if rule.assumes & float_rules.NO_NAN:
        premises += [z3.Not(z3.fpIsNaN(value)) for value in before.floats]
    if rule.assumes & float_rules.NO_INFINITY:
        premises += [z3.Not(z3.fpIsInf(value)) for value in before.floats]
    same = before.value == after.value
    if z3.is_fp(before.value) and rule.assumes & float_rules.NO_SIGNED_ZERO:
        same = z3.Or(same, z3.fpEQ(before.value, after.value))
    elif z3.is_bv(before.value):
        same = _INTEGER_TESTS["IEqual"](before.value, after.value)
    return z3.And(*premises), z3.And(same, *after.needs)


def _solve(formula, limit):
    solver = z3.Solver()
    solver.set("rlimit", limit)
    solver.add(formula)
    return solver.check(), solver


def holds_at(rule, width, limit=0):
    """False if the solver runs out of steps. A rule that is wrong, or never applies, fails an assertion."""
    premises, conclusion = _query(rule, width)
    if width in (NARROW, REALS):
        assert _solve(premises, limit)[0] == z3.sat, f"{rule.text} is never defined"
    answer, solver = _solve(z3.And(premises, z3.Not(conclusion)), limit)
    assert answer != z3.sat, f"{rule.text} is refuted at {width} by {solver.model()}"
    return answer == z3.unsat


def prove(rule, limit, float_widths=FLOAT_WIDTHS):
    """Where the rule was proved: REALS, or NARROW (all values of 4-bit integers or 8-bit floats) and then widths."""
    if rule.assumes & (float_rules.REASSOCIATE | float_rules.RECIPROCAL):
        assert holds_at(rule, REALS)
        return [REALS]
    assert holds_at(rule, NARROW)
    proved = [NARROW]
    for width in float_widths if uses_floats(rule) else INTEGER_WIDTHS:
        if not holds_at(rule, width, limit):
            break
        proved.append(width)
    return proved


def main():
    rules, complete = patterns.all_rules(), 0
    for rule in rules:
        proved = prove(rule, LONG_LIMIT)
        complete += 64 in proved
        if 64 not in proved:
            print(f"{rule.text}: only {', '.join(map(str, proved))}", flush=True)
    print(f"{complete} of {len(rules)} rules are proved at every width")


if __name__ == "__main__":
    sys.exit(main())
