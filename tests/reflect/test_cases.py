"""The project's reflection cases."""

import pytest

import spirula
from support import cases


@pytest.mark.parametrize("case", cases.load("reflect"), ids=str)
def test_case(case):
    case.check_reflection(spirula.reflect(case.module).to_json())
