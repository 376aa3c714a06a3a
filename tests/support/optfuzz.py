"""Check the optimizer on generated programs: `python -m support.optfuzz KIND`, with `tests` on PYTHONPATH.

Every output must pass spirv-val, and leave the same words on lavapipe as its input does. Lavapipe has faults of its
own with odd control flow, so a difference is put down to it if the interpreter gives input and output the same words
and one of lavapipe's two answers is those words too. Such programs are counted apart. Kernels and long
vectors, which lavapipe doesn't take, are only interpreted.
"""

import argparse
import collections
import contextlib
import sys
from pathlib import Path

import spirula
from support import cases, oracles
from support.generators import callgen, cfggen, compositegen, glslgen, kernelgen, loopgen
from support.vkrun import RunError, Runner

MODES = {"O": {"level": "O"}, "Os": {"level": "Os"}, "inline-all": {"inline": "all"}}
GENERATORS = {"calls": callgen, "glsl": glslgen, "cfg": cfggen, "loops": loopgen}
INTERPRETED = {"kernel": kernelgen, "composites": compositegen}
KINDS = [*GENERATORS, *INTERPRETED, "level0", "level1", "level2", "level3"]
_PEER_FLAGS = [["-O"], ["--ssa-rewrite", "--merge-blocks"], ["-Os"], ["--merge-return", "--ssa-rewrite"]]


class DriverFault(Exception):
    """Lavapipe, not the optimizer, is wrong about this program."""


def _on_lavapipe(runner, module, buffers):
    try:
        return runner.run(module, buffers=buffers)
    except RunError as error:
        return str(error)


def _interpreted(module, buffers):
    return {key: list(words) for key, words in spirula.run(module, buffers=buffers).buffers.items()}


def check_module(module, env, buffers, runner, modes=MODES):
    """Without a runner, only validity is checked."""
    outputs = {spirula.optimize(module, target_env=env, **options): mode for mode, options in modes.items()}
    for output, mode in outputs.items():
        assert oracles.validate(output, env) is None, f"{mode}: {oracles.validate(output, env)}"
    if runner is None:
        return
    before, doubts = _on_lavapipe(runner, module, buffers), []
    for output, mode in outputs.items():
        after = _on_lavapipe(runner, output, buffers)
        if after != before or isinstance(after, str):
            truth = _interpreted(module, buffers)
            assert _interpreted(output, buffers) == truth, f"{mode}: the output computes other words"
            assert truth in (before, after) or isinstance(before, str), f"{mode}: lavapipe's words differ"
            doubts.append(f"{mode}: lavapipe is wrong about the {'output' if truth == before else 'input'}")
    if doubts:
        raise DriverFault("; ".join(doubts))


def check_generated(kind, seed, runner, through_peer=False):
    generator = GENERATORS[kind]
    module = generator.program(seed)
    if through_peer:
        # The peer gives up on a few of these, or makes them invalid; the program then goes in as it is.
        with contextlib.suppress(oracles.OracleError):
            made = oracles.optimize(module, generator.ENV, *_PEER_FLAGS[seed % len(_PEER_FLAGS)])
            module = module if oracles.validate(made, generator.ENV) else made
    check_module(module, generator.ENV, generator.buffers(seed), runner)


def check_interpreted(kind, seed):
    generator = INTERPRETED[kind]
    module, env = generator.program(seed), generator.ENV
    job = {**generator.job(seed), "max_steps": 100_000, "target_env": env}
    before = spirula.run(module, **job)
    for mode, options in MODES.items():
        output = spirula.optimize(module, target_env=env, **options)
        assert oracles.validate(output, env) is None, f"{mode}: {oracles.validate(output, env)}"
        after = spirula.run(output, **job)
        assert (after.outputs, after.buffers) == (before.outputs, before.buffers), f"{mode}: it computes other words"


def check_pointer_program(level, seed, runner):
    """Level 0 is legal and goes through `optimize`; the others go through `build`."""
    case = cases.generated(level, seed)
    outputs = {}
    for mode, options in MODES.items():
        if level == 0:
            outputs[spirula.optimize(case.module, target_env=case.env, **options)] = mode
        else:
            outputs[spirula.build(case.module, target_env=case.env, **options).binary] = mode
    for output, mode in outputs.items():
        failures = case.failures(output, runner)
        assert not failures, f"{mode}: {'; '.join(failures)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("-n", type=int, default=1000, help="how many programs")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--peer", action="store_true", help="take spirv-opt's output as the input")
    parser.add_argument("--no-run", action="store_true", help="only validate, which is much quicker (glsl and cfg)")
    parser.add_argument("--save", type=Path, help="a folder for the generated programs that fail")
    arguments = parser.parse_args()
    kind, tally = arguments.kind, collections.Counter()
    with Runner(20) as runner:
        for seed in range(arguments.seed, arguments.seed + arguments.n):
            try:
                if kind == "glsl" and oracles.validate(GENERATORS[kind].program(seed), GENERATORS[kind].ENV):
                    tally["invalid from glslang"] += 1
                    continue
                if kind in GENERATORS:
                    check_generated(kind, seed, None if arguments.no_run else runner, arguments.peer)
                elif kind in INTERPRETED:
                    check_interpreted(kind, seed)
                else:
                    check_pointer_program(int(kind[-1]), seed, runner)
                tally["right"] += 1
            except (AssertionError, DriverFault, spirula.SpirulaError) as error:
                tally["lavapipe's fault" if isinstance(error, DriverFault) else "wrong"] += 1
                print(f"{kind} {seed}: {' '.join(str(error).split())[:400]}", flush=True)
                if arguments.save and kind in GENERATORS:
                    arguments.save.mkdir(parents=True, exist_ok=True)
                    (arguments.save / f"{kind}{seed}.spv").write_bytes(GENERATORS[kind].program(seed))
    print(kind, ", ".join(f"{count} {outcome}" for outcome, count in tally.items()))
    return int(tally["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
