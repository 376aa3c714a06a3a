"""Hundreds of random pointer programs, each validated and run on lavapipe. `make test-legalize` runs them."""

import pytest

import spirula
from support import cases

COUNT = 500


@pytest.mark.parametrize("seed", range(COUNT))
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("make", [cases.generated, cases.with_untyped_pointers])
def test_program(runner, make, level, seed):
    case = make(level, seed)
    case.check(lambda module: spirula.legalize(module, target_env=case.env), runner)
