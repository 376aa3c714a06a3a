"""Thousands of random graphs, each restructured, validated and run on lavapipe. `make test-graphs` runs them."""

import pytest

import spirula
from support import cases

COUNT = 500


@pytest.mark.parametrize("seed", range(COUNT))
@pytest.mark.parametrize(("level", "has_merges"), [(1, False), (2, False), (3, False), (4, False), (3, True)])
def test_graph(runner, level, has_merges, seed):
    case = cases.graph(level, seed, has_merges=has_merges)
    case.check(lambda module: spirula.legalize(module, target_env=case.env), runner)
    case.check(lambda module: spirula.build(module, target_env=case.env).binary, runner)
