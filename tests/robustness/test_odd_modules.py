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
    "rounding mode": (
        {
            "body": "OpStore <OpVariable <OpTypePointer Output <f16>> Output @Location 0> "
            "<OpFConvert <f16> <OpConstant <f32> 1> @FPRoundingMode RTE>",
            "capabilities": "StorageBuffer16BitAccess",
            "model": "Fragment",
        },
        {"target_env": "vulkan1.2"},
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


HIDDEN_FAULTS = {
    "memory-order": {
        "body": "OpMemoryBarrier <OpConstant <u32> 2> <OpCopyObject <u32> <OpConstant <u32> 6>>",
        "model": "Kernel",
    },
    "mesh-interface": {
        "uses": "<OpVariable <OpTypePointer Output <f32>> Output @Location 0>",
        "entries": 'OpEntryPoint Vertex %other "other"',
        "model": "MeshEXT",
    },
    "overlooked-type": {"notes": "OpDecorateId %entry AlignmentId <OpConstant <u32> 4>", "model": "Kernel"},
}


@pytest.mark.parametrize("rule", HIDDEN_FAULTS)
def test_fault_that_spirv_val_cannot_see_is_blamed_on_the_input(rule):
    with pytest.raises(spirula.InputError, match=rule):
        built(HIDDEN_FAULTS[rule], {"entry": "main"})


@pytest.mark.parametrize(
    ("word", "options"),
    [("Graph.DebugInfo", {"strip_debug": True}), ("OpConditionalCapability", {"skip_validation": True})],
)
def test_rule_case_builds(word, options):
    case = next(case for case in rulefiles.load() if case.name.endswith(":twin") and word in case.text)
    assert oracles.validate(spirula.build(case.binary, **options, **case.options).binary, case.env) is None
