"""The seeds of the mutation test; `make mutation` runs it."""

import pytest

from support import oracles
from support.mutation import seeds
from support.mutation.campaign import our_verdict


@pytest.mark.parametrize("path", seeds.own_paths(), ids=lambda path: path.name)
def test_seed_is_valid(path):
    seed = seeds.load(path)
    assert oracles.validate(seed.binary, seed.env, *seed.flags) is None
    assert our_verdict(seed) is None
