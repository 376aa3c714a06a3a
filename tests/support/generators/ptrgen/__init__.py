"""Generate random compute programs that use pointers, as cases for the judge.

    level 0  legal SPIR-V: nested and isomorphic types, loops, switches, early returns, calls
    level 1  also access chains as arguments, aliasing, atomics through parameters, DontInline
    level 2  also OpSelect and OpPhi of pointers, and functions that return pointers
    level 3  also pointers in local variables and struct fields, passed by value and by reference

The expected buffers come from evaluating the program's tree with by-reference semantics.
Programs have one invocation, and no pointer outlives its variable on any path. Above level 0,
half of them declare their aliasing with Aliased; the rest leave it out, as front ends do.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import random
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from support.generators.ptrgen.emitter import Emitter
from support.generators.ptrgen.evaluator import (
    HALLMARKS,
    Evaluator,
    TooLong,
)
from support.generators.ptrgen.generator import Generator, tree_program
from support.generators.ptrgen.program import (
    MAX_STEPS,
    PUSH,
    Function,
    Name,
    Program,
    pointee,
    to_words,
)


def random_program(level: int, seed: int, size: int, dont_inline: float) -> tuple[Program, Evaluator]:
    """The seed's first program that ends soon enough and executes what its level adds."""
    rng = random.Random(f"{level}:{seed}")
    while True:
        program = Generator(rng, level, size, dont_inline).program
        with contextlib.suppress(TooLong):
            outcome = Evaluator(program, MAX_STEPS)
            if all(outcome.features & HALLMARKS[n] for n in (min(level, 1), level)):
                return program, outcome


def render(program: Program, outcome: Evaluator, observable: Iterable[Function]) -> tuple[str, dict[str, Any]]:
    """The assembly and the expectations of a case."""

    def buffers(value: Callable[[Name], Any]) -> dict[str, list[int]]:
        return {f"0.{n}": to_words(pointee(name.type), value(name)) for n, name in program.buffers.items()}

    run = {
        "entry": "main",
        "groups": [1, 1, 1],
        "push": list(program.variables[PUSH]),
        "spec": {"0": program.spec},
        "buffers": buffers(program.variables.get),
        "expect": buffers(lambda name: outcome.globals[name.id].load()),
    }
    case = {"env": program.env, "keeps": sorted(f.name for f in observable if f.dont_inline), "run": run}
    return f"; executes: {' '.join(sorted(outcome.features))}\n{Emitter(program).module()}", case


def level_case(level: int, seed: int, size: int = 40, dont_inline: float | None = None) -> tuple[str, dict[str, Any]]:
    share = (0.4 if level else 0) if dont_inline is None else dont_inline
    program, outcome = random_program(level, seed, size, share)
    return render(program, outcome, outcome.observable)


def tree_case(depth: int, seed: int, dont_inline: float | None = None) -> tuple[str, dict[str, Any]]:
    program = tree_program(depth, seed, dont_inline or 0)
    return render(program, Evaluator(program, float("inf")), program.functions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, help="cases go to OUT/KIND")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--level", type=int, choices=range(4))
    mode.add_argument("--tree", type=int, choices=range(21), metavar="DEPTH", help="a call tree with 2^DEPTH leaves")
    parser.add_argument("--seed", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument("--count", type=int, default=1, help="how many seeds (default: 1)")
    parser.add_argument("--size", type=int, default=40, help="rough limit on random statements (default: 40)")
    parser.add_argument("--kind", choices=["legalize", "opt"], help="default: opt for level 0, else legalize")
    parser.add_argument(
        "--dont-inline",
        type=float,
        metavar="SHARE",
        help="share of DontInline functions; changes nothing else (default: 0.4 for levels 1 to 3, else 0)",
    )
    args = parser.parse_args()
    if args.size < 1:
        parser.error("--size must be positive")
    folder = args.out / (args.kind or ("opt" if args.level == 0 else "legalize"))
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.seed, args.seed + args.count):
        if args.tree is None:
            stem = f"level{args.level}_{seed:04}"
            text, case = level_case(args.level, seed, args.size, args.dont_inline)
        else:
            stem = f"tree{args.tree}_{seed:04}"
            text, case = tree_case(args.tree, seed, args.dont_inline)
        (folder / f"{stem}.spvasm").write_text(text)
        (folder / f"{stem}.json").write_text(json.dumps(case) + "\n")
