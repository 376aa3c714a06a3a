"""A slice of the mutation test; `make mutation` runs it in full."""

import pytest

from support import oracles
from support.mutation import campaign, seeds
from support.mutation.campaign import MISSED, REJECTED, Tally, mutants, our_errors


@pytest.mark.parametrize("path", seeds.own_paths(), ids=lambda path: path.name)
def test_seed_is_valid(path):
    seed = seeds.load(path)
    assert oracles.validate(seed.binary, seed.env, *seed.flags) is None
    assert our_errors(seed) == []


def test_verdicts_on_mutants_agree():
    tally = Tally(mutants(seeds.own(), count=1000, number=0))
    found = [f"{kind}: {findings[0].mutant.name}: {findings[0].message}" for kind, findings in tally.groups()]
    assert tally.meets_target, "\n".join([tally.summary(), *found])
    assert min(tally.counts["valid"], tally.counts["invalid"]) > 100
    assert 0 < tally.cascading < 0.09, tally.summary()


def test_tally_notices_disagreement(monkeypatch):
    candidates = list(mutants([seeds.load(seeds.OWN / "atomics.comp")], count=40, number=0))
    for verdict, kind, all_of in [([], MISSED, "invalid"), (["rule: refused"], REJECTED, "valid")]:
        monkeypatch.setattr(campaign, "our_errors", lambda mutant, verdict=verdict: verdict)
        tally = Tally(candidates)
        assert tally.counts[kind] == tally.counts[all_of] > 0
        assert not tally.meets_target
