"""Each case is legalized, validated by spirv-val and, where it has values, run on lavapipe."""

import pytest

import spirula
from support import cases
from support.commands import spirula as command

GENERATED = [cases.generated(level, seed) for level in (1, 2, 3) for seed in range(6)]


@pytest.mark.parametrize("case", [*cases.load("legalize"), *GENERATED, cases.generated(3, 22), cases.tree(5)], ids=str)
def test_case(case, runner):
    output = case.check(lambda module: spirula.legalize(module, target_env=case.env), runner)
    assert spirula.legalize(output, target_env=case.env) == output


@pytest.mark.parametrize("case", cases.load("legalize"), ids=str)
def test_case_through_opt(case, runner):
    flags = ["opt", "-O", "--legalize-hlsl", "--target-env", case.env, "-", "-o", "-"]
    if "keeps" in case.expected:
        flags.append("--inline=none")
    case.check(lambda module: command(*flags, stdin=module).data, runner)
