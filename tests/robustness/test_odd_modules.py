"""Odd but valid modules, each with the options under which a pass once failed on it."""

import pytest

import spirula
from support import oracles, rulefiles
from support.mutation.probes.outline import module

NOTES = '<OpExtInstImport "NonSemantic.Notes">'
CASES = {
    "decorated label": (
        {"notes": 'OpDecorateString %entry UserTypeGOOGLE "buffer"'},
        {},
    ),
    "variable behind a note": (
        {
            "types": f"%first = OpExtInst <void> {NOTES} 1 <OpVariable <OpTypePointer Private <u32>> Private>",
            "body": f"%second = OpExtInst <void> {NOTES} 2 %first",
        },
        {"level": "O0", "passes": ["interfaces"]},
    ),
}


def built(parts, options):
    made = module(lambda name, choices: "spv1.5" if name == "env" else choices[0], **parts)
    assert oracles.validate(made.binary, made.env) is None
    return spirula.build(made.binary, **options).binary


@pytest.mark.parametrize("name", CASES)
def test_output_is_valid(name):
    assert oracles.validate(built(*CASES[name])) is None


def test_wrong_semantics_that_only_folding_shows_are_the_fault_of_the_input():
    body = "OpMemoryBarrier <OpConstant <u32> 2> <OpCopyObject <u32> <OpConstant <u32> 6>>"
    with pytest.raises(spirula.InputError, match="memory-order"):
        built({"body": body, "model": "Kernel"}, {})


@pytest.mark.parametrize(
    ("word", "options"),
    [("Graph.DebugInfo", {"strip_debug": True}), ("OpConditionalCapability", {"skip_validation": True})],
)
def test_rule_case_builds(word, options):
    case = next(case for case in rulefiles.load() if case.name.endswith(":twin") and word in case.text)
    assert oracles.validate(spirula.build(case.binary, **options, **case.options).binary, case.env) is None
