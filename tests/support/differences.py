"""Long checks of `run` and `verify`. Each prints what went wrong, then its figures.

python -m support.differences pointers              `run` on generated pointer programs of each level
python -m support.differences peer FOLDER...        `verify` of each module against `spirv-opt -O`
python -m support.differences build FOLDER...       `build` with `verify=True`, timed
python -m support.differences mutants FOLDER...     `verify` of single-instruction mutants
"""

import argparse
import collections
import random
import re
import statistics
import sys
import time
from pathlib import Path

import spirula
from support import cases, oracles
from support.running import assert_expected_words

_RIVALS = [
    "OpFAdd OpFSub OpFMul OpFDiv",
    "OpIAdd OpISub OpIMul OpSDiv OpUDiv OpSMod OpUMod OpBitwiseAnd OpBitwiseOr OpBitwiseXor",
    "OpShiftLeftLogical OpShiftRightLogical OpShiftRightArithmetic",
    "OpFOrdLessThan OpFOrdGreaterThan OpFOrdLessThanEqual OpFOrdGreaterThanEqual OpFOrdEqual OpFUnordNotEqual",
    "OpIEqual OpINotEqual OpSLessThan OpSLessThanEqual OpSGreaterThan OpSGreaterThanEqual OpULessThan",
    "OpLogicalAnd OpLogicalOr",
    "OpConvertSToF OpConvertUToF",
    "OpFNegate OpCopyObject",
    "FMin FMax Pow Step",
    "Sin Cos Sqrt FAbs Floor Fract Normalize Exp Log2",
    "Cross Reflect",
]
_COMMUTES = {"OpFAdd", "OpFMul", "OpIAdd", "OpIMul", "OpDot", "OpIEqual", "OpINotEqual", "OpBitwiseAnd"}
_SWAPS = re.compile(r"= (Op\w+ %\d+|OpExtInst %\d+ %\d+ \w+) (%\d+) (%\d+)( %\d+| \d.*)?$")


def wrong_lines(line, constants, rng):
    words = line.split()
    for rivals in map(str.split, _RIVALS):
        for index, word in enumerate(words):
            if word in rivals:
                yield " ".join(
                    [*words[:index], rng.choice([each for each in rivals if each != word]), *words[index + 1 :]]
                )
    if (match := _SWAPS.search(line)) and match[2] != match[3] and not _COMMUTES.intersection(words):
        yield line[: match.start(2)] + f"{match[3]} {match[2]}" + line[match.end(3) :]
    if words[0] in ("OpStore", "OpImageWrite", "OpEmitVertex"):
        yield ""
    if words[0] == "OpBranchConditional":
        yield " ".join([*words[:2], words[3], words[2]])
    if words[2:3] in (["OpCompositeExtract"], ["OpVectorShuffle"]):
        yield " ".join([*words[:-1], str(int(words[-1]) ^ 1)])
    for index, word in enumerate(words):
        if word in constants:
            yield " ".join([*words[:index], rng.choice(constants[word]), *words[index + 1 :]])


def mutants(binary, env, count, rng):
    """Up to `count` valid modules that differ in one instruction of a function, each with the old and the new line."""
    lines = oracles.disassemble(binary, raw_id=True).splitlines()
    by_type = collections.defaultdict(list)
    constants = {}
    for words in map(str.split, lines):
        if words[2:3] == ["OpConstant"]:
            constants[words[0]] = by_type[words[3]]
            by_type[words[3]].append(words[0])
    first = next(index for index, line in enumerate(lines) if "= OpFunction " in line)
    edits = [(at, new) for at in range(first, len(lines)) for new in wrong_lines(lines[at], constants, rng)]
    rng.shuffle(edits)
    for at, new in edits:
        if count and new.split() != lines[at].split():
            version = f"spv1.{binary[5]}"
            mutant = oracles.assemble(
                "\n".join([*lines[:at], new, *lines[at + 1 :]]), version, preserve_numeric_ids=True
            )
            if oracles.validate(mutant, env) is None:
                count -= 1
                yield mutant, f"{lines[at].strip()} -> {new.strip() or 'nothing'}"


def _modules(arguments):
    for path in [path for folder in arguments.folders for path in sorted(folder.rglob("*.spv"))][:: arguments.every]:
        binary = path.read_bytes()
        if oracles.validate(binary, arguments.target_env) is None:
            yield path, binary


def _outcome(path, check):
    try:
        verdict = check()
    except (spirula.UnsupportedError, spirula.DifferenceError) as error:
        print(f"{path}: {error}", flush=True)
        return "no verdict" if isinstance(error, spirula.UnsupportedError) else "different"
    if not verdict:
        print(f"{path}: {verdict}", flush=True)
    return "same" if verdict else "different"


def check_pointers(arguments):
    for level in range(4):
        for seed in range(0, 500, arguments.every):
            assert_expected_words(cases.generated(level, seed))
    print(f"{len(range(0, 500, arguments.every))} programs of each level give the expected words")
    return True


def check_transformation(arguments):
    env, outcomes, seconds = arguments.target_env, collections.Counter(), []
    for path, binary in _modules(arguments):
        peer = arguments.check == "peer" and oracles.optimize(binary, env, "-O")

        def check(binary=binary, peer=peer):
            return (
                spirula.verify(binary, peer, target_env=env)
                if peer
                else spirula.build(binary, target_env=env, verify=True)
            )

        start = time.process_time()
        outcomes[_outcome(path, check)] += 1
        seconds.append(time.process_time() - start)
    print(f"{dict(outcomes)}; CPU seconds: median {statistics.median(seconds):.3f}, most {max(seconds):.1f}")
    return outcomes["different"] == 0 and outcomes["same"] >= 0.9 * len(seconds)


def check_mutants(arguments):
    """A mutant counts as changing a result if an exact search with another seed and 8 times the effort shows it."""
    env, caught, missed, alike = arguments.target_env, 0, 0, 0
    for path, binary in _modules(arguments):
        for mutant, edit in mutants(binary, env, 3, random.Random(path.name)):
            try:
                if not spirula.verify(binary, mutant, target_env=env):
                    caught += 1
                elif spirula.verify(binary, mutant, target_env=env, exact=True, seed=1, trials=512):
                    alike += 1
                    print(f"{path}: no change seen: {edit}", flush=True)
                else:
                    missed += 1
                    print(f"{path}: missed: {edit}", flush=True)
            except spirula.UnsupportedError:
                break
    print(f"{caught} caught, {missed} missed ({caught / (caught + missed):.1%}); {alike} more seem to change nothing")
    return caught >= 0.9 * (caught + missed)


def main():
    checks = {
        "pointers": check_pointers,
        "peer": check_transformation,
        "build": check_transformation,
        "mutants": check_mutants,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--target-env", default="vulkan1.3")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth module")
    arguments = parser.parse_args()
    if arguments.check != "pointers" and not arguments.folders:
        parser.error("name a folder of modules")
    return 0 if checks[arguments.check](arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
