"""Checks on what the optimizer does to shader debug info, made on spirv-dis's text."""

import re

import spirula
from support import oracles

_LOCATION = re.compile(r"Op(No)?Line\b|OpExtInst \S+ \S+ Debug")


def _instructions(module):
    """Each as its result, or None, and its other words."""
    text = re.sub(
        r'"(?:[^"\\]|\\.)*"',
        lambda match: re.sub(r"\s", "_", match[0]),
        oracles.disassemble(module, raw_id=True, header=False),
        flags=re.S,
    )
    rows = [line.split() for line in text.splitlines()]
    return [(row[0], row[2:]) if row[1:2] == ["="] else (None, row) for row in rows]


def code_of(module):
    """The functions' instructions, without debug info, and with ids numbered in order of appearance."""
    insts = _instructions(module)
    start = next(n for n, (_, words) in enumerate(insts) if words[0] == "OpFunction")
    constants = {result: words for result, words in insts[:start] if words[0].startswith(("OpConstant", "OpUndef"))}
    numbers = {}

    def spell(word):
        if word in constants:
            return f"({' '.join(map(spell, constants[word]))})"
        return numbers.setdefault(word, f"%{len(numbers)}") if word.startswith("%") else word

    kept = [[result or "", *words] for result, words in insts[start:] if not _LOCATION.match(" ".join(words))]
    return [" ".join(map(spell, words)) for words in kept]


def check_same_code(module, **options):
    """Having debug info must not change the code."""
    plain = spirula.optimize(module, **{**options, "level": "O0", "inline": "none", "strip_debug": True})
    described, expected = (code_of(spirula.optimize(each, **options)) for each in (module, plain))
    differences = [pair for pair in zip(described, expected, strict=False) if pair[0] != pair[1]]
    assert described == expected, f"{len(described)} instructions, not {len(expected)}: {differences[:1]}"


def described_stores(module, source):
    """For each store by a line `... = NAME;`, whether NAME's DebugValues are "true", "unknown" or "false" there."""
    insts = _instructions(module)
    defined = dict(insts)
    blocks, sources, stores, line = {}, {}, [], 0
    for result, words in insts:
        kind = words[3] if words[0] == "OpExtInst" else words[0]
        if kind == "OpLabel":
            label, line = result, 0
            blocks[label] = []
        elif kind == "DebugLine":
            line = int(defined[words[5]][2])
        elif kind == "DebugValue":
            blocks[label].append((defined[defined[words[4]][4]][1].strip('"'), words[5]))
        elif kind in ("OpBranch", "OpBranchConditional", "OpSwitch"):
            for target in words[1:]:
                sources.setdefault(target, []).append(label)
        elif kind == "OpStore" and (
            match := re.fullmatch(r"\s*(?:io|WORD)\S+ = (\w+);", source.splitlines()[line - 1])
        ):
            stores.append((line, match[1], words[2], label, len(blocks[label])))
    verdicts = []
    for line, name, stored, label, position in stores:
        reaching, pending, seen = set(), [(label, position)], set()
        while pending:
            label, position = pending.pop()
            values = [value for described, value in blocks[label][:position] if described == name]
            reaching.update(values[-1:])
            if not values and label not in seen:
                seen.add(label)
                pending += [(each, None) for each in sources.get(label, [])]
        known = {value for value in reaching if defined[value][0] != "OpUndef"}
        verdicts.append((line, "false" if known - {stored} else "true" if known else "unknown"))
    return verdicts
