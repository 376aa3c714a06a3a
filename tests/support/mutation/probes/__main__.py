"""Compare Spirula's verdicts with spirv-val's on generated modules, and list the disagreements by message."""

import argparse
import random
import re
import sys

from support.mutation import report
from support.mutation.campaign import Tally
from support.mutation.peer import Peer
from support.mutation.probes.catalogue import PROBES
from support.mutation.probes.walk import walk


def main():
    parser = argparse.ArgumentParser(prog="python -m support.mutation.probes", description=__doc__)
    parser.add_argument("probes", nargs="*", default=list(PROBES), help=f"some of: {' '.join(PROBES)}")
    parser.add_argument("-n", "--count", type=int, default=20_000, help="how many modules for each probe")
    parser.add_argument("--seed", type=int, default=0, help="for the random numbers")
    parser.add_argument("--subjects", default="", metavar="REGEX", help="probe only the subjects so named")
    report.add_arguments(parser)
    args = parser.parse_args()
    tally = Tally([])
    with Peer() as peer:
        for name in args.probes:
            probe, subjects = PROBES[name]
            subjects = [subject for subject in subjects if re.search(args.subjects, subject)]
            for subject in subjects:
                generator = random.Random(f"{args.seed} {subject}")
                for module, verdict in walk(probe, subject, args.count // len(subjects), generator, peer):
                    tally.compare(module._replace(name=f"{name} {subject}"), verdict)
    return report.show(tally, args)


if __name__ == "__main__":
    sys.exit(main())
