"""Every rewrite rule is true. `make prove-rules` gives the solver longer, and adds 32- and 64-bit floats."""

import pytest

from spirula._core.analysis import float_modes as float_rules
from spirula._core.optimize.values import patterns
from support import proofs

FINITE = float_rules.NO_NAN | float_rules.NO_INFINITY


@pytest.mark.parametrize("rule", patterns.all_rules(), ids=lambda rule: rule.text)
def test_rule_is_true(rule):
    if proofs.uses_floats(rule):
        assert proofs.prove(rule, proofs.QUICK_LIMIT, float_widths=[16])
    else:
        assert proofs.prove(rule, proofs.LONG_LIMIT) == [proofs.NARROW, *proofs.INTEGER_WIDTHS]


@pytest.mark.parametrize(
    ("text", "assumes"),
    [
        ("ISub(x, ISub(x, y)) = SNegate(y)", float_rules.EXACT),
        ("UDiv(IMul(x, #a), #a) = x", float_rules.EXACT),
        ("BitwiseAnd(x, 255) = x", float_rules.EXACT),  # true up to 8 bits
        ("IMul(x, 0) = UDiv(0, x)", float_rules.EXACT),  # less defined
        ("LogicalNot(SLessThan(x, y)) = UGreaterThanEqual(x, y)", float_rules.EXACT),
        ("Select(LogicalNot(c), x, y) = Select(c, x, y)", float_rules.EXACT),
        ("LogicalNot(FOrdLessThan(x, y)) = FOrdGreaterThanEqual(x, y)", float_rules.EXACT),
        ("FAdd(x, 0.0) = x", FINITE),
        ("FMul(x, 0.0) = 0.0", float_rules.NO_SIGNED_ZERO),
        ("FSub(FAdd(x, y), y) = x", FINITE | float_rules.NO_SIGNED_ZERO),
        ("FSub(FSub(x, #a), #b) = FSub(x, FSub(#a, #b))", float_rules.REASSOCIATE),
    ],
)
def test_wrong_rule_is_refuted(text, assumes):
    with pytest.raises(AssertionError, match="is refuted"):
        proofs.prove(patterns.Rule(text, assumes), proofs.QUICK_LIMIT)
