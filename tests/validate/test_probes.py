"""Random control flow, layouts, locations and built-ins get spirv-val's verdict."""

import random

import pytest

import spirula
from support import oracles
from support.generators import rule_probes
from support.mutation.campaign import Tally
from support.mutation.peer import Peer
from support.mutation.probes.catalogue import PROBES
from support.mutation.probes.walk import walk
from support.rulefiles import target_options


@pytest.mark.parametrize("name", ["control_flow", "block_layout", "locations", "built_ins"])
def test_verdicts_match(name):
    verdicts = set()
    for seed in range(300):
        text, env, flags = getattr(rule_probes, name)(random.Random(seed))
        binary = oracles.assemble(text, env)
        peer = oracles.validate(binary, env, *flags)
        verdict = spirula.validate(binary, **target_options(env, flags))
        assert verdict.valid == (peer is None), f"seed {seed}: {peer or verdict.errors[0]}\n{text}"
        verdicts.add(verdict.valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("name", "subject"),
    [
        ("capabilities", "ImageReadWrite"), ("modes", "LocalSize"), ("decorations", "Component"),
        ("built-ins", "FragDepth"), ("variables", "Input"), ("interfaces", "Geometry"), ("layouts", "Uniform"),
        ("declarations", "OpTypeImage"), ("operations", "OpAtomicIAdd"), ("images", "OpImageFetch"),
        ("pointers", "StorageBuffer"), ("graphs", "3"), ("heaps", "SamplerHeapEXT"), ("meshes", "Position"),
        ("tensors", "OpConstantComposite"),
    ],
)  # fmt: skip
def test_verdicts_match_along_a_walk(name, subject):
    tally = Tally([])
    with Peer() as peer:
        for module, verdict in walk(PROBES[name][0], subject, 120, random.Random(0), peer):
            tally.compare(module, verdict)
    assert [findings[0].message for _, findings in tally.groups()] == []
    assert min(tally.counts["valid"], tally.counts["invalid"]) > 0
