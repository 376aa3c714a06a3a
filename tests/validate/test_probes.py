"""Random control flow, layouts, locations and built-ins get spirv-val's verdict."""

import random

import pytest

import spirula
from support import oracles
from support.generators import rule_probes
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
