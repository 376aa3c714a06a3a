"""Listing and saving the disagreements."""

import json
import re
from pathlib import Path


def add_arguments(parser):
    parser.add_argument("--grep", default="", metavar="REGEX", help="list only the disagreements with such a message")
    parser.add_argument("--examples", type=int, default=1, help="how many to show of each message")
    parser.add_argument("--save", type=Path, metavar="DIR", help="write the disagreements there, to rerun with -n 0")


def show(tally, args):
    """Returns the exit status."""
    if args.save:
        save([finding.mutant for _, findings in tally.groups() for finding in findings], args.save)
    for kind, findings in tally.groups(args.grep):
        for finding in findings[: args.examples]:
            lines = [line.strip()[:250] for line in finding.message.splitlines() if line.strip()]
            print(f"{len(findings)} {kind}: {finding.mutant.name}", *lines[:3], sep="\n    ")
    print(tally.summary())
    return 0 if tally.meets_target else 1


def save(kept, folder):
    folder.mkdir(parents=True, exist_ok=True)
    index = {}
    for mutant in kept:
        name = "-".join([str(len(index)), *re.findall(r"\w+", mutant.name.removesuffix(".spv"))])[:150] + ".spv"
        (folder / name).write_bytes(mutant.binary)
        index[name] = {"env": mutant.env, "flags": mutant.flags}
    (folder / "index.json").write_text(json.dumps(index, indent=1))
