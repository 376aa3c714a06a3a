"""The trials that a campaign starts from."""

import random
import re

from support import cases, oracles, rulefiles
from support.fuzzing.trial import pack
from support.generators import cfggen, kernelgen, loopgen, merges, rust, unknown, variantgen
from support.mutation import seeds
from support.mutation.peer import Peer
from support.mutation.probes.catalogue import PROBES
from support.mutation.probes.walk import walk

MAX_BYTES = 6000
_RUST_SKETCHES = [
    sketch
    for plain in map(rust.call_tree, range(4))
    for sketch in (
        plain,
        plain.replace("\nabort", "\nat 3 1\npush\nat 9 2\nabort").replace(
            "%bad = r", "at 5 1\npush\npop\nnowhere\n%bad = r"
        ),
    )
]


def case_trials():
    return [pack(case.module, case.env) for case in cases.load(".")]


def own_trials():
    """Every module that the tests keep, and generated programs."""
    generated = [cases.generated(level, seed, 6) for level in range(4) for seed in range(8)]
    generated += [cases.graph(level, seed, 10, has_merges=seed % 2 == 1) for level in range(1, 5) for seed in range(10)]
    examples = sorted((cases.ROOT / "examples" / "shaders").iterdir())
    return [
        *case_trials(),
        *[pack(cfggen.program(seed), cfggen.ENV) for seed in range(60)],
        *[pack(kernelgen.program(seed), kernelgen.ENV) for seed in range(30)],
        *[pack(merges.without(cfggen.program(seed), cfggen.ENV), cfggen.ENV) for seed in range(20)],
        *[pack(_ubershader(maker, seed), variantgen.ENV) for maker in (cfggen, loopgen) for seed in range(20)],
        *[pack(rust.assemble(sketch), "vulkan1.2") for sketch in _RUST_SKETCHES],
        *[pack(unknown.assemble(unknown.module(**parts)), "vulkan1.2") for parts, _ in unknown.CASES.values()],
        *[pack(case.module, case.env) for case in generated],
        *[pack(seed.binary, seed.env, seed.flags) for seed in seeds.own()],
        *[pack(case.binary, case.env, case.flags) for case in rulefiles.load()[::20]],
        *_probed(),
        *[pack(path.read_bytes(), "vulkan1.2") for path in examples],
    ]


def _probed():
    """Valid modules that no front end would make."""
    with Peer() as peer:
        for probe, subjects in PROBES.values():
            for subject in random.Random(0).sample(subjects, min(len(subjects), 40)):
                walked = walk(probe, subject, 40, random.Random(0), peer)
                for module in [module for module, verdict in walked if verdict is None][-2:]:
                    yield pack(module.binary, module.env, module.flags)


def _ubershader(maker, seed):
    return variantgen.ubershader(oracles.disassemble(maker.program(seed), indent=False), random.Random(seed))[0]


def trials_in(folder):
    return [pack(seed.binary, seed.env, seed.flags) for seed in seeds.find(folder, "vulkan1.3", MAX_BYTES)]


def by_opcode(trials):
    """For each opcode, the trials that have it."""
    groups = {}
    for data in trials:
        at, opcodes = 21, {}
        while data[1:5] == b"\x03\x02\x23\x07" and (length := int.from_bytes(data[at + 2 : at + 4], "little")):
            opcodes[data[at : at + 2]] = None
            at += 4 * length
        for opcode in opcodes:
            groups.setdefault(opcode, []).append(data)
    return list(groups.values())


def by_extension(trials):
    """For each extension and instruction set, the trials that name it."""
    groups = {}
    for data in trials:
        for name in dict.fromkeys(re.findall(rb"SPV_\w+|(?:NonSemantic|OpenCL)\.[\w.]+|DebugInfo", data)):
            groups.setdefault(name, []).append(data)
    return list(groups.values())
