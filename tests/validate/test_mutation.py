"""A slice of the mutation test; `make mutation` runs it in full."""

import pytest

from spirula._core.validate.driver import find_problems
from support import oracles
from support.mutation import campaign, combined, seeds
from support.mutation.campaign import MISSED, REJECTED, Tally, mutants, our_errors
from support.mutation.combined import Combinations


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
    assert 0 < tally.cascading < 0.08, tally.summary()


def test_independent_faults_are_reported_together():
    shaders = [seeds.load(path) for path in seeds.own_paths()]
    combinations = Combinations(shaders, count=100, size=5, number=0)
    assert combinations.counts["modules"] > 50
    assert combinations.reported > 0.95, combinations.summary()


def test_combinations_notice_lost_faults(monkeypatch):
    monkeypatch.setattr(combined, "find_problems", lambda module, target: find_problems(module, target)[:1])
    assert Combinations([seeds.load(seeds.OWN / "atomics.comp")], count=10, size=2, number=0).reported <= 0.5


def test_tally_notices_disagreement(monkeypatch):
    candidates = list(mutants([seeds.load(seeds.OWN / "atomics.comp")], count=40, number=0))
    for verdict, kind, all_of in [([], MISSED, "invalid"), (["rule: refused"], REJECTED, "valid")]:
        monkeypatch.setattr(campaign, "our_errors", lambda mutant, verdict=verdict: verdict)
        tally = Tally(candidates)
        assert tally.counts[kind] == tally.counts[all_of] > 0
        assert not tally.meets_target
