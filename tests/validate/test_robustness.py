"""Several faults at once crash no rule and no message."""

import random
import struct

import spirula
from support import rulefiles


def corrupted(binary, rng):
    """Up to four operands replaced by other ids, or instructions moved or dropped."""
    words = list(struct.unpack(f"<{len(binary) // 4}I", binary))
    header, insts, at = words[:5], [], 5
    while at < len(words):
        insts.append(words[at : at + (words[at] >> 16)])
        at += len(insts[-1])
    for _ in range(rng.randint(2, 4)):
        index = rng.randrange(len(insts))
        if rng.random() < 0.15:
            insts.insert(max(0, index + rng.randint(-4, 4)), insts.pop(index))
        elif len(insts[index]) > 1:
            insts[index][rng.randrange(1, len(insts[index]))] = rng.randrange(1, header[3])
    words = header + [word for inst in insts for word in inst]
    return struct.pack(f"<{len(words)}I", *words)


def test_corrupted_modules_get_a_verdict():
    rng = random.Random(1)
    rules = set()
    for twin in [case for case in rulefiles.load() if case.name.endswith(":twin")]:
        binary = twin.binary
        for _ in range(15):
            verdict = spirula.validate(corrupted(binary, rng), strict=True, **twin.options)
            rules.update(error.rule for error in verdict.errors)
    assert len(rules) > 30
