"""Check `build` on generated programs for many invocations. Run it with `tests` on PYTHONPATH."""

import argparse
import collections
import sys
from pathlib import Path

from support import oracles
from support.generators.lanegen import generator, reducer
from support.generators.lanegen.check import Trial
from support.vkrun import Runner


def reduced(trial, failure):
    """A trial of a smaller program that fails the same check in the same form and mode."""

    def fails(program):
        try:
            found = Trial(program, trial.runner).failure(failure.form, failure.mode)
        except oracles.OracleError:
            return False
        return found is not None and found.reason.split(":")[0] == failure.reason.split(":")[0]

    reducer.reduce(trial.program, fails)
    return Trial(trial.program, trial.runner)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=3000, help="how many programs (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--save", type=Path, default=Path("out/lanes"), help="for failures (default: %(default)s)")
    parser.add_argument("--reduce", action="store_true", help="shrink a failing program before saving it")
    arguments = parser.parse_args()
    tally = collections.Counter()
    with Runner(20) as runner:
        for seed in range(arguments.seed, arguments.seed + arguments.n):
            trial = Trial(generator.generate(seed), runner)
            if failures := trial.failures():
                tally["wrong"] += 1
                print(*(f"seed {seed}, {failure}" for failure in failures), sep="\n", flush=True)
                if arguments.reduce:
                    trial = reduced(trial, failures[0])
                    failures = trial.failures()
                trial.save(arguments.save / str(seed), failures)
            elif trial.driver_is_right:
                tally["right"] += 1
            else:
                tally["only validated"] += 1
                print(f"seed {seed}: only validated, since lavapipe is wrong about the input", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.items()))
    if tally["wrong"]:
        print(f"The files of each failure are in {arguments.save}/SEED.")
    return int(tally["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
