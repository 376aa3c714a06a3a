"""Each rule has a module that triggers it and a valid twin, and spirv-val agrees about both."""

import pytest

import spirula
from spirula._core.validate.families import every_family
from support import oracles, rulefiles

RULES = [rule for family in every_family() for rule in family.rules]
SPEC_ONLY = {rule.name for rule in RULES if rule.spec_only}


@pytest.mark.parametrize("case", rulefiles.load(), ids=lambda case: case.name)
def test_case(case):
    binary = case.binary
    peer = oracles.validate(binary, case.env, *case.flags)
    assert (peer is not None) == bool(case.rules - SPEC_ONLY), f"spirv-val says: {peer}"
    verdict = spirula.validate(binary, **case.options)
    found = "\n".join([*map(str, verdict.errors + verdict.warnings), f"spirv-val says: {peer}"])
    assert {error.rule for error in verdict.errors} == case.rules - SPEC_ONLY, found
    assert {warning.rule for warning in verdict.warnings} >= case.rules & SPEC_ONLY, found
    if not case.rules:
        assert not verdict.warnings, found
    elif case.rules <= SPEC_ONLY:
        assert {error.rule for error in spirula.validate(binary, strict=True, **case.options).errors} == case.rules


def test_every_rule_has_a_trigger():
    triggered = {rule for case in rulefiles.load() for rule in case.rules}
    assert sorted({rule.name for rule in RULES} - triggered - rulefiles.TRIGGERED_IN_BINARY) == []


def test_rule_names_are_unique():
    names = [rule.name for rule in RULES]
    assert sorted({name for name in names if names.count(name) > 1}) == []
