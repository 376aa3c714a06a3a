"""Long checks of `run` and `verify`. Each prints what went wrong, then its figures.

python -m support.differences pointers              `run` on generated pointer programs of each level
python -m support.differences peer FOLDER...        `verify` of each module against `spirv-opt -O`
python -m support.differences build FOLDER...       `verify --exact` of each module against `build`'s output
python -m support.differences mutants FOLDER...     `verify` of single-instruction mutants

With `--no-proofs`, they measure the test alone.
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
from spirula._core.formats.reader import read_module
from spirula._core.pipeline.verdicts import verification_of
from spirula._core.verify.driver import Verifier
from spirula._core.verify.settings import DEFAULT_TRIALS, Settings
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


def by_test(before, after, exact=False, seed=0, trials=DEFAULT_TRIALS, is_legalizing=False):
    """The `Verification` by the test alone, with no help from the prover."""
    settings = Settings({}, seed, trials, exact=exact)
    settings.proves, settings.is_legalizing = False, is_legalizing
    return verification_of(Verifier(read_module(before), read_module(after), settings).judge([]))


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
    """Each with its validity."""
    paths = [path for folder in arguments.folders for path in sorted(folder.rglob(arguments.match))]
    for path in paths[:: arguments.every]:
        binary = path.read_bytes()
        yield path, binary, oracles.validate(binary, arguments.target_env, *_flags(arguments)) is None


def _flags(arguments):
    return ["--scalar-block-layout"] * arguments.scalar_block_layout


def _target(arguments):
    return {"target_env": arguments.target_env, "scalar_block_layout": arguments.scalar_block_layout}


def _verification(arguments, before, after, exact, is_valid=True):
    if arguments.no_proofs:
        return by_test(before, after, exact, is_legalizing=not is_valid)
    try:
        return spirula.verify(before, after, exact=exact, **_target(arguments))
    except spirula.UnsupportedError as error:
        return error.verification


def check_pointers(arguments):
    for level in range(4):
        for seed in range(0, 500, arguments.every):
            assert_expected_words(cases.generated(level, seed))
    print(f"{len(range(0, 500, arguments.every))} programs of each level give the expected words")
    return True


def check_transformation(arguments):
    verdicts, seconds, reached, blocks = collections.Counter(), [], 0, 0
    is_ours = arguments.check == "build"
    for path, binary, is_valid in _modules(arguments):
        if is_ours:
            try:
                output = spirula.build(binary, **_target(arguments)).binary
            except spirula.InputError:
                continue
        elif is_valid:
            output = oracles.optimize(binary, arguments.target_env, "-O", *_flags(arguments))
        else:
            continue
        start = time.process_time()
        verification = _verification(arguments, binary, output, is_ours, is_valid)
        seconds.append(time.process_time() - start)
        verdicts[verification.verdict] += 1
        reached, blocks = reached + verification.blocks_reached, blocks + verification.blocks
        if not verification:
            print(f"{path}: {verification}", flush=True)
    print(f"{dict(verdicts)}; {reached:,} of {blocks:,} blocks ({reached / blocks:.1%})")
    print(f"CPU seconds: median {statistics.median(seconds):.3f}, most {max(seconds):.1f}")
    return verdicts["differs"] == 0 and verdicts["unknown"] <= 0.1 * len(seconds)


def check_mutants(arguments):
    """One that passes is real if an exact test with another seed and 8 times the effort shows a difference."""
    verdicts, missed = collections.Counter(), 0
    for path, binary, is_valid in _modules(arguments):
        for mutant, edit in mutants(binary, arguments.target_env, 3 * is_valid, random.Random(path.name)):
            verification = _verification(arguments, binary, mutant, exact=False)
            verdicts[verification.verdict] += 1
            if verification and by_test(binary, mutant, exact=True, seed=1, trials=512).difference:
                missed += 1
                print(f"{path}: {verification.verdict}, but real: {edit}", flush=True)
    real = verdicts["differs"] + missed
    print(f"{dict(verdicts)}; {missed} of the {real} that are known to be real pass ({missed / real:.1%})")
    return missed <= 0.02 * real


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
    parser.add_argument("--scalar-block-layout", action="store_true")
    parser.add_argument("--no-proofs", action="store_true")
    parser.add_argument("--match", default="*.spv", metavar="GLOB", help="take only the files of such a name")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth module")
    arguments = parser.parse_args()
    if arguments.check != "pointers" and not arguments.folders:
        parser.error("name a folder of modules")
    return 0 if checks[arguments.check](arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
