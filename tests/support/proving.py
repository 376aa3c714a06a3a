"""The prover by itself, and its long checks. Each prints what went wrong, then its figures.

python -m support.proving outputs FOLDER...    prove `build`'s output of each module, and time that
python -m support.proving faults FOLDER...     plant faults in those outputs, and run the ones that are proved
python -m support.proving generated            both, for generated compute programs, on lavapipe
"""

import argparse
import collections
import gc
import itertools
import random
import statistics
import sys
import time
from pathlib import Path

import spirula
from spirula._core.formats.reader import read_module
from spirula._core.pipeline.verdicts import verification_of
from spirula._core.verify.driver import Verifier
from spirula._core.verify.proof.driver import prove_well_typed
from spirula._core.verify.proof.execution.variables import Subject
from spirula._core.verify.settings import Settings
from support import cases, differences, faults
from support.generators import cfggen, glslgen
from support.vkrun import RunError, Runner

_ENV = "vulkan1.3"
_TARGET = {"target_env": _ENV, "scalar_block_layout": True}
_LONG_TEST = {"exact": True, "seed": 1, "trials": 192}


def _entries(module):
    exports = {(each.name, -1): each for each in module.functions if each.is_exported}
    return {(each.name, each.model): each.function for each in module.entry_points} | exports


def _prove(before, after, pinned):
    twins = _entries(after)
    for (name, model), function in _entries(before).items():
        proof = prove_well_typed(Subject(before, function, model), Subject(after, twins[name, model], model), pinned)
        if not proof.is_proved:
            break
    return proof


def proof_of(before, after, pinned=None):
    """That of the first entry which isn't proved, if any. A fault of the prover itself is raised, not hidden."""
    return _prove(read_module(before), read_module(after), pinned or {})


def _built(arguments):
    paths = [path for folder in arguments.folders for path in sorted(folder.rglob(arguments.match))]
    for path in paths[:: arguments.every]:
        try:
            yield path, path.read_bytes(), spirula.build(path.read_bytes(), **_TARGET).binary
        except spirula.InputError:
            continue


def check_outputs(arguments):
    seconds, reasons = [], collections.Counter()
    gc.disable()  # as in any call of the API
    for path, before, after in _built(arguments):
        modules = read_module(before), read_module(after)
        start = time.process_time()
        proof = _prove(*modules, {})
        seconds.append(time.process_time() - start)
        reasons[proof.reason.partition(", at")[0] or "proved"] += 1
        if not proof.is_proved:
            print(f"{path}: {proof.reason}", flush=True)
        gc.collect(0)
    print(f"{reasons['proved']} of {len(seconds)} proved; {dict(reasons)}")
    print(f"CPU time: median {1000 * statistics.median(seconds):.1f} ms, most {max(seconds):.2f} s")
    return reasons["proved"] >= 0.85 * len(seconds)


def _planted(arguments):
    """Round after round over the modules whose own output is proved, since only there a proof could go wrong."""
    pairs = [each for each in _built(arguments) if len(each[2]) <= arguments.bytes and proof_of(*each[1:]).is_proved]
    for turn in itertools.count() if pairs else []:
        for path, before, after in random.Random(turn).sample(pairs, len(pairs)):
            rng = random.Random(f"{path.name} {turn}")
            for kind, faulty, edit in faults.planted(after, faults.KINDS, rng, _ENV, "--scalar-block-layout"):
                yield f"{path}: {kind}: {edit}", kind, before, after, faulty


def _verification(before, after):
    """As `spirula.verify` with its defaults, but for shrinking the input that shows a difference."""
    verifier = Verifier(read_module(before), read_module(after), Settings({}, exact=False))
    verifier.shrinks = False
    return verification_of(verifier.judge([]))


def check_faults(arguments):
    """A fault is real if `verify` says that it differs, or a longer exact test with another seed does."""
    counts = collections.Counter()
    for label, kind, before, after, faulty in itertools.islice(_planted(arguments), arguments.count):
        counts["planted"] += 1
        if not proof_of(before, faulty).is_proved and random.Random(label).random() >= arguments.share:
            continue
        verdict = _verification(before, faulty)
        outcome, passes = verdict.verdict, bool(verdict)
        is_real = verdict.difference is not None
        if passes:
            is_real = differences.by_test(after, faulty, **_LONG_TEST).difference is not None
        counts.update([outcome, f"{outcome} and real"] if is_real and passes else [outcome])
        counts.update([kind, "real"] if is_real else [kind])
        if passes:
            print(f"{outcome}{' AND REAL' * is_real}: {label}", flush=True)
    print(dict(sorted(counts.items())))
    return not counts["proved and real"] and counts["tested and real"] <= 0.02 * counts["real"]


def generated(kind, seed):
    """A compute program, its environment, and several sets of buffers for it."""
    if kind == "pointers":
        case = cases.generated(seed % 4, seed)
        return case.module, case.env, [case.expected["run"]["buffers"]]
    generator = {"glsl": glslgen, "control": cfggen}[kind]
    return generator.program(seed), generator.ENV, [generator.buffers(seed + 1000 * each) for each in range(4)]


def _words(runner, module, buffers):
    try:
        return runner.run(module, buffers=buffers)
    except RunError:
        return None


def _interpreted(module, buffers):
    try:
        return {key: list(words) for key, words in spirula.run(module, buffers=buffers).buffers.items()}
    except spirula.SpirulaError as error:
        return str(error)


def judge_generated(kind, seed, runner, counts, rounds=3):
    """Yields the proved faults that change lavapipe's words, unless the interpreter blames lavapipe."""
    before, env, inputs = generated(kind, seed)
    after = spirula.build(before, target_env=env).binary
    is_proved = proof_of(before, after).is_proved
    counts["outputs proved" if is_proved else "outputs not proved"] += 1
    kinds = ["value", "comparison", "effect", "convergence"] * rounds if is_proved else []
    for _, faulty, edit in faults.planted(after, kinds, random.Random(seed), env):
        is_proved = proof_of(before, faulty).is_proved
        counts["faults proved" if is_proved else "faults not proved"] += 1
        for buffers in inputs if is_proved else []:
            if _words(runner, faulty, buffers) != _words(runner, after, buffers):
                truth = _interpreted(before, buffers)
                if not isinstance(truth, str) and _interpreted(faulty, buffers) != truth:
                    yield f"{kind} {seed}: {edit}"
                    break


def check_generated(arguments):
    wrong = []
    with Runner(20) as runner:
        for kind in ["glsl", "control", "pointers"]:
            counts = collections.Counter()
            for seed in range(0, 200, arguments.every):
                wrong += judge_generated(kind, seed, runner, counts)
            print(f"{kind}: {dict(sorted(counts.items()))}", flush=True)
    print(*[f"proved AND REAL: {each}" for each in wrong], sep="\n")
    return not wrong


def main():
    checks = {"outputs": check_outputs, "faults": check_faults, "generated": check_generated}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--match", default="*.spv", metavar="GLOB")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth module")
    parser.add_argument("--count", type=int, default=5000, help="how many faults to plant")
    parser.add_argument("--share", type=float, default=1.0, help="of the faults that aren't proved, how many to test")
    parser.add_argument("--bytes", type=int, default=20_000, help="plant none in outputs larger than this")
    arguments = parser.parse_args()
    if arguments.check != "generated" and not arguments.folders:
        parser.error("name a folder of modules")
    return 0 if checks[arguments.check](arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
