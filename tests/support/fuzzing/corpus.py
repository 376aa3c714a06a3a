"""The trials that a campaign starts from."""

from support import cases, cfggen, optcases, rulefiles
from support.fuzzing.trial import pack
from support.mutation import seeds

MAX_BYTES = 6000


def case_trials():
    return [pack(case.module, case.env) for case in cases.load(".")]


def own_trials():
    """Every module that the tests keep, and generated programs."""
    generated = [cases.generated(level, seed, 6) for level in range(4) for seed in range(8)]
    optimized = map(optcases.OptCase, sorted((cases.ROOT / "tests" / "optimize" / "cases").iterdir()))
    examples = sorted((cases.ROOT / "examples" / "shaders").iterdir())
    return [
        *case_trials(),
        *[pack(cfggen.program(seed), cfggen.ENV) for seed in range(60)],
        *[pack(case.module, case.env) for case in (*generated, *optimized)],
        *[pack(seed.binary, seed.env, seed.flags) for seed in seeds.own()],
        *[pack(case.binary, case.env, case.flags) for case in rulefiles.load()[::20]],
        *[pack(path.read_bytes(), "vulkan1.2") for path in examples],
    ]


def trials_in(folder):
    return [pack(seed.binary, seed.env, seed.flags) for seed in seeds.find(folder, "vulkan1.3", MAX_BYTES)]
