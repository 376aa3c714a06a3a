"""Runs mutants through both validators, and sorts the disagreements."""

import itertools
import random
import re
import traceback
from collections import Counter, defaultdict
from typing import NamedTuple

from spirula._core.errors import InputError
from spirula._core.formats.reader import read_module
from spirula._core.ir.describe import explain
from spirula._core.pipeline.boundary import make_target
from spirula._core.validate.driver import find_problems
from support.mutation.mutate import Mutator
from support.mutation.peer import NO_VERDICT, Peer
from support.mutation.seeds import Seed
from support.rulefiles import target_options

MISSED, REJECTED, CRASHED = "missed", "wrongly rejected", "crashed"
_BATCH = 200


class Finding(NamedTuple):
    mutant: Seed
    message: str


def our_errors(mutant):
    """The errors that a user is shown. Every message is rendered, since that must not crash either."""
    target = make_target(target_options(mutant.env, mutant.flags))
    try:
        problems = find_problems(read_module(mutant.binary), target)
    except InputError as error:
        return [f"unreadable: {error}"]
    diagnostics = [(problem, explain(problem)) for problem in problems]
    errors = [each for problem, each in diagnostics if not problem.is_tolerated and not problem.is_echo]
    return ["\n".join([f"{each.rule}: {each.message}", *each.listing]) for each in errors]


def mutants(seeds, count, number, only=""):
    """`count` mutants, spread evenly over the seeds. The same `number` gives the same ones."""
    if len(seeds) > count:
        seeds = random.Random(number).sample(seeds, count)
    mutators = [(seed, Mutator(seed.binary, only)) for seed in seeds]
    mutators = [(seed, mutator) for seed, mutator in mutators if mutator.sites]
    for index, (seed, mutator) in enumerate(mutators):
        generator = random.Random(f"{number} {seed.name}")
        for _ in range(len(range(index, count, len(mutators)))):
            binary, change = mutator.mutant(generator)
            yield seed._replace(name=f"{seed.name}: {change}", binary=binary)


class Tally:
    def __init__(self, candidates):
        self.counts = Counter()
        self.findings = {kind: defaultdict(list) for kind in (CRASHED, REJECTED, MISSED)}
        with Peer() as peer:
            candidates = iter(candidates)
            while batch := list(itertools.islice(candidates, _BATCH)):
                for mutant, theirs in zip(batch, peer.verdicts(batch), strict=True):
                    self.compare(mutant, theirs)

    @property
    def caught(self):
        return 1 - self.counts[MISSED] / max(1, self.counts["invalid"])

    @property
    def cascading(self):
        """The share of the invalid mutants that get more than one error."""
        return self.counts["cascades"] / max(1, self.counts["invalid"])

    @property
    def meets_target(self):
        return self.caught >= 0.99 and not self.counts[REJECTED] and not self.counts[CRASHED]

    def summary(self):
        counts = self.counts
        return (
            f"{counts['mutants']} mutants: {counts['invalid']} invalid, of which {self.caught:.2%} caught "
            f"({counts[MISSED]} missed) and {self.cascading:.1%} with several errors; "
            f"{counts['valid']} valid, of which {counts[REJECTED]} rejected; "
            f"{counts[CRASHED]} crashed Spirula, {counts['unjudged']} crashed spirv-val"
        )

    def groups(self, pattern=""):
        """(kind, findings) for each kind of message, commonest first."""
        for kind, groups in self.findings.items():
            for findings in sorted(groups.values(), key=len, reverse=True):
                if re.search(pattern, findings[0].message):
                    yield kind, findings

    def compare(self, mutant, theirs):
        self.counts["mutants"] += 1
        try:
            ours = our_errors(mutant)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            self._note(CRASHED, mutant, f"{frame.name} in {frame.filename}:{frame.lineno}: {error!r}")
            return
        if theirs is NO_VERDICT:
            self.counts["unjudged"] += 1
            return
        self.counts["valid" if theirs is None else "invalid"] += 1
        self.counts["cascades"] += theirs is not None and len(ours) > 1
        if theirs is not None and not ours:
            self._note(MISSED, mutant, theirs)
        elif theirs is None and ours:
            self._note(REJECTED, mutant, ours[0])

    def _note(self, kind, mutant, message):
        self.counts[kind] += 1
        gist = re.sub(r"'[^']*'|`[^`]*`|\b\d+\b|\bOp[A-Z]\w+|: [A-Z]\w+( .*)?$", "_", message.partition("\n")[0])
        self.findings[kind][gist].append(Finding(mutant, message.strip()))
