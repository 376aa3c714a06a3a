"""Each case is legalized, validated by spirv-val and, where it has values, run on lavapipe."""

import pytest

import spirula
from support import cases
from support.commands import spirula as command

GENERATED = [cases.generated(level, seed) for level in (1, 2, 3) for seed in range(6)]


def check_legalizing(case, runner, **options):
    output = case.check(lambda module: spirula.legalize(module, target_env=case.env, **options), runner)
    assert spirula.legalize(output, target_env=case.env, **options) == output


@pytest.mark.parametrize("case", cases.load("legalize"), ids=str)
def test_case(case, runner):
    check_legalizing(case, runner, **case.options)


@pytest.mark.parametrize("case", [*GENERATED, cases.generated(3, 22), cases.tree(5)], ids=str)
def test_generated_program(case, runner):
    check_legalizing(case, runner)


@pytest.mark.parametrize("case", [case for case in cases.load("legalize") if not case.options], ids=str)
def test_case_through_opt(case, runner):
    flags = ["opt", "-O", "--legalize-hlsl", "--target-env", case.env, "-", "-o", "-"]
    if case.expected["keeps"]:
        flags.append("--inline=none")
    case.check(lambda module: command(*flags, stdin=module).data, runner)
