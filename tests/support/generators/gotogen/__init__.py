"""Seeded compute programs with arbitrary control flow and no merge instructions.

    level 1  reducible: breaks and continues of any depth, crossing jumps, early returns, and
             switches with shared targets and fallthrough; one function, with its state in variables
    level 2  the same in SSA form, in called functions; values and access chains outlive their loops
    level 3  also irreducible: jumps into loops, and backward jumps to any block
    level 4  also illegal pointers: phis of them at every join, and choices among them that outlive their loops

The expected buffer comes from walking the graph for each of 32 invocations. Every program ends on
any input: each cycle passes a guard, which counts, and leaves forwards once the count is used up.
"""

from __future__ import annotations

import random
from dataclasses import dataclass

from support.generators.gotogen.assembly import Emitter, PointerEmitter, SsaEmitter, module
from support.generators.gotogen.graphs import GROUPS, LANES, WORDS, Function, evaluate, random_functions


@dataclass
class Program:
    functions: list[Function]
    before: list[int]
    after: list[int]
    executed: int  # how many blocks


def random_program(level: int, seed: int, size: int) -> Program:
    """The seed's first program that has a cycle, is irreducible just from level 3, and runs most of its blocks."""
    rng = random.Random(f"{level}:{seed}")
    while True:
        functions = random_functions(rng, size, level)
        cyclic = any(t <= n for f in functions for n, block in enumerate(f.blocks) for t in block.targets)
        if not cyclic or all(f.is_reducible() for f in functions) == (level >= 3):
            continue
        before, after, seen = [], [], set[tuple[str, int]]()
        for _ in range(LANES * GROUPS):
            words = [rng.getrandbits(32)] + [0] * (WORDS - 1)
            before += words
            words[0] = evaluate(functions[0], words[0], words, seen)
            after += words
        if len(seen) >= 0.8 * size and all((f.name, 0) in seen for f in functions):
            return Program(functions, before, after, len(seen))


def level_case(level: int, seed: int, size: int = 32) -> tuple[str, dict]:
    """The assembly, and what `judge.py` is to check."""
    program = random_program(level, seed, size)
    run = {"groups": [GROUPS, 1, 1], "buffers": {"0.0": program.before}, "expect": {"0.0": program.after}}
    case = {"env": "vulkan1.2", "keeps": [f.name for f in program.functions if f.dont_inline], "run": run}
    return module(program.functions, {1: Emitter, 4: PointerEmitter}.get(level, SsaEmitter)), case
