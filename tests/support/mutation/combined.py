"""Puts several independent faults in one module, and counts those that are no longer reported.

A fault is a mutant that can be decoded and gets exactly one error. Its subjects are the ids that it changes, decorates
or is blamed on. Two faults are independent if neither involves a subject of the other, however indirectly.
"""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

from spirula._core.errors import InputError
from spirula._core.formats.reader import read_module
from spirula._core.ir.describe import explain
from spirula._core.pipeline.boundary import make_target
from spirula._core.validate.driver import find_problems
from support.mutation.mutate import Mutator
from support.rulefiles import target_options

_DRAWS_PER_FAULT = 6
_USES_PER_FAULT = 3


class Fault(NamedTuple):
    edits: dict
    description: str
    rule: str
    subjects: frozenset
    involved: frozenset

    def is_independent_of(self, other):
        shares_ids = self.subjects & other.involved or other.subjects & self.involved
        return not shares_ids and self.edits.keys().isdisjoint(other.edits)


class Combinations:
    """Up to `count` modules with `size` faults each, spread evenly over the seeds."""

    def __init__(self, seeds, count, size, number):
        self.size = size
        self.counts = Counter()
        self.lost = defaultdict(list)  # by rule, the modules in which such a fault went unreported
        share = max(_USES_PER_FAULT, -(-count // len(seeds)))
        for seed in random.Random(number).sample(seeds, len(seeds)):
            if self.counts["modules"] < count:
                self._combine(seed, share, random.Random(f"{number} {seed.name}"))

    @property
    def reported(self):
        return 1 - self.counts["lost"] / max(1, self.counts["modules"] * self.size)

    def summary(self):
        counts = self.counts
        return (
            f"{counts['modules']} modules with {self.size} independent faults each: {self.reported:.1%} of the faults "
            f"reported ({counts['lost']} lost); {counts['excess']} modules with more errors than faults"
        )

    def _combine(self, seed, count, generator):
        mutator = Mutator(seed.binary)
        target = make_target(target_options(seed.env, seed.flags))
        wanted = max(2 * self.size, count * self.size // _USES_PER_FAULT)
        faults = []
        for _ in range(wanted * _DRAWS_PER_FAULT):
            if len(faults) < wanted and (fault := _draw_fault(mutator, target, generator)):
                faults.append(fault)
        for _ in range(count):
            chosen = []
            for fault in generator.sample(faults, len(faults)):
                if len(chosen) < self.size and all(map(fault.is_independent_of, chosen)):
                    chosen.append(fault)
            if len(chosen) == self.size:
                binary = mutator.edited({at: edit for fault in chosen for at, edit in fault.edits.items()})
                self._judge(seed._replace(binary=binary), target, chosen)

    def _judge(self, mutant, target, faults):
        found = [error.rule for error in _errors(mutant.binary, target)]
        self.counts["modules"] += 1
        self.counts["excess"] += len(found) > len(faults)
        told = "; ".join(f"{fault.description} [{fault.rule}]" for fault in faults)
        for rule in (Counter(fault.rule for fault in faults) - Counter(found)).elements():
            self.counts["lost"] += 1
            self.lost[rule].append(mutant._replace(name=f"{mutant.name}: {told} -> {' '.join(found)}"))


def _errors(binary, target):
    try:
        problems = find_problems(read_module(binary), target)
    except InputError:
        return []
    for problem in problems:
        explain(problem)  # which must not crash either
    return [problem for problem in problems if not problem.is_tolerated and not problem.is_echo]


def _draw_fault(mutator, target, generator):
    edits, description = mutator.change(generator)
    errors = _errors(mutator.edited(edits), target)
    if len(errors) != 1:
        return None
    changed = [inst for at, replacement in edits.items() for inst in {mutator.instructions[at]} ^ set(replacement)]
    subjects = {inst.result or _decorated(inst) for inst in changed}
    named = [number for inst in changed for number in _ids(inst)]
    if blamed := errors[0].inst:
        subjects.add(blamed.id)
        named += [each.id for each in (blamed.type, *blamed.args) if not each.is_literal]
    involved = _closure(mutator, [*subjects, *named])
    return Fault(edits, description, errors[0].rule, frozenset(subjects - {0}), frozenset(involved))


def _decorated(inst):
    return inst.operands[0].value if "Decorate" in inst.spec.name else 0


def _ids(inst):
    return [inst.type, *(word.value for word in inst.operands if word.is_id)]


def _closure(mutator, pending):
    found = set()
    while pending:
        number = pending.pop()
        if number not in found:
            found.add(number)
            if number in mutator.position:
                pending += _ids(mutator.instructions[mutator.position[number]])
    return found
