"""Spoiling the merges of a module, in its assembly."""

import random
import re

from support import oracles


def without(module, env, kinds="Loop|Selection", keeps=lambda: False):
    """The module without the merge instructions of these kinds, apart from those that `keeps` spares."""
    lines = oracles.disassemble(module, raw_id=True, header=False).splitlines()
    kept = [line for line in lines if not re.match(rf"\s*Op({kinds})Merge ", line) or keeps()]
    return oracles.assemble("\n".join(kept), env, preserve_numeric_ids=True)


def shuffled(module, env, seed):
    """The same graphs, with the blocks after each function's first in any order, and each merge first in its block."""
    rng, functions = random.Random(seed), []
    for function in oracles.disassemble(module, raw_id=True, header=False, indent=False).split("OpFunctionEnd"):
        parts = re.split(r"(?m)^(?=%\d+ = OpLabel)", function)
        early = r"(.* = OpLabel\n(?:.* = Op(?:Phi|Variable) .*\n)*)((?:.*\n)*)(Op\w+Merge .*\n)"
        parts[1:] = [re.sub(early, r"\1\3\2", block) for block in parts[1:]]
        functions.append("".join(parts[:2] + rng.sample(parts[2:], len(parts[2:]))))
    return oracles.assemble("OpFunctionEnd".join(functions), env, preserve_numeric_ids=True)


def with_random_merges(text, seed):
    """Assembly without merges gets some that name nearby blocks, which are right only by chance."""
    rng = random.Random(seed)
    functions = []
    for function in text.split("OpFunctionEnd"):
        labels = re.findall(r"(%\w+) = OpLabel", function)
        lines, at = [], -1
        for line in function.splitlines():
            at += "= OpLabel" in line
            if re.match(r"Op(Branch|Switch)", line) and rng.random() < 0.5:
                end, continuing = rng.choices(labels[max(0, at - 1) : at + 8], k=2)
                is_loop = rng.random() < 0.4
                lines.append(f"OpLoopMerge {end} {continuing} None" if is_loop else f"OpSelectionMerge {end} None")
            lines.append(line)
        functions.append("\n".join(lines) + "\n")
    return "OpFunctionEnd".join(functions)
