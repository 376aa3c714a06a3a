"""Compare Spirula's verdicts with spirv-val's on mutants, and list the disagreements by message."""

import argparse
import re
import sys
from pathlib import Path

from support import oracles
from support.mutation import report, seeds
from support.mutation.campaign import Tally, mutants
from support.mutation.combined import Combinations


def main():
    parser = argparse.ArgumentParser(prog="python -m support.mutation", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="seeds or folders of .spv files; by default, our own")
    parser.add_argument("-n", "--count", type=int, default=50_000, help="how many mutants; 0 judges the files as is")
    parser.add_argument("--seed", type=int, default=0, help="for the random numbers")
    parser.add_argument("--faults", type=int, default=1, help="put so many in each mutant, and count the unreported")
    parser.add_argument("--named", default="", metavar="REGEX", help="use only the seeds so named")
    parser.add_argument("--only", default="", metavar="REGEX", help="change only the instructions so named")
    report.add_arguments(parser)
    parser.add_argument("--target-env", default="vulkan1.3", help="for binaries that no index.json describes")
    parser.add_argument("--max-bytes", type=int, default=20_000, help="leave out larger binaries")
    args = parser.parse_args()

    found = [seed for path in args.paths for seed in seeds.find(path, args.target_env, args.max_bytes)]
    found = [seed for seed in (found if args.paths else seeds.own()) if re.search(args.named, seed.name)]
    if not found:
        parser.error("found no seeds")
    if args.count:
        valid = [seed for seed in found if oracles.validate(seed.binary, seed.env, *seed.flags) is None]
        if args.faults > 1:
            return _report_lost(Combinations(valid, args.count, args.faults, args.seed), args)
        tally = Tally(mutants(valid, args.count, args.seed, args.only))
    else:
        tally = Tally(found)
    return report.show(tally, args)


def _report_lost(combinations, args):
    if args.save:
        report.save([mutant for lost in combinations.lost.values() for mutant in lost], args.save)
    for rule, lost in sorted(combinations.lost.items(), key=lambda pair: -len(pair[1])):
        if re.search(args.grep, rule):
            print(f"{len(lost)} lost: {rule}", *[mutant.name for mutant in lost[: args.examples]], sep="\n    ")
    print(combinations.summary())
    return 0


if __name__ == "__main__":
    sys.exit(main())
