"""Seeded GLSL compute shaders that copy arrays out of memory and hand them, members and constants to functions.

Writes to the originals fall anywhere between the copies and their reads, and some results are never used.
"""

import random

from support import oracles

ENV = "vulkan1.2"
_HEAD = """#version 460
struct Item { uint n; bool on; };
struct Set { uint rows[4]; Item items[2]; uint count; };
layout(binding = 0) buffer Io { uint io[]; };
layout(binding = 1) buffer Table { Set sets[2]; };
shared uint cells[4];
uint own[4];
"""
_SIGNATURE = "(Set given, inout Set kept, inout uint a, uint b, uint mode)"


class _Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.callees = []
        self.names = 0
        self.sets = []

    def value(self):
        pick, whole = self.random.choice, self.random.choice(self.sets)
        index = pick(["a", "b", "mode", "1u", "2u"])
        item = f"{whole}.items[{index} & 1u]"
        reads = [f"{name}[{index} & 3u]" for name in ("rows", "rows", f"{whole}.rows", f"{whole}.rows", "cells")]
        return pick(["a", "b", "mode", f"{whole}.count", f"({item}.on ? {item}.n : 3u)", *reads])

    def original(self):
        return f"sets[{self.random.choice(['0', '1', 'b & 1u'])}]"

    def statement(self, depth):
        pick, value = self.random.choice, self.value
        self.names += 1
        trip = f"i{self.names}"
        simple = [
            lambda: f"{pick('ab')} = {pick('ab')} * 3u + {value()};",
            lambda: f"{pick('ab')} += {value()} ^ {value()};",
            lambda: f"io[{4 + self.random.randrange(4)}] += {value()};",
            lambda: f"rows = {pick([f'{self.original()}.rows', 'cells', 'own', f'{pick(self.sets)}.rows'])};",
            lambda: f"{pick(self.sets)} = {self.original()};",
            lambda: f"{pick([f'{self.original()}.rows', 'cells', 'own'])}[{pick('ab1')} & 3u] = {value()};",
            lambda: f"{pick(self.sets)}.{pick(['count', 'rows[1]', 'items[0].n'])} += {value()};",
        ]
        calls = [lambda: f"{pick(['b += ', ''])}{self.call()};"] * 3 if self.callees else []
        nested = [
            lambda: f"if ({pick(['mode == 1u', 'mode < 2u', 'a > b'])}) {{ {self.statements(depth - 1)} }}",
            lambda: f"for (uint {trip} = 0; {trip} < io[0]; {trip}++) {{ {self.statements(depth - 1)} }}",
            lambda: f"if (mode == {self.random.randrange(3)}u) return {value()};",
        ]
        return pick(simple + calls + (nested if depth else []))()

    def call(self):
        pick = self.random.choice
        given = pick([self.original(), *self.sets])
        return f"{pick(self.callees)}({given}, local, {pick('ab')}, {self.value()}, {pick(['0u', '1u', '2u', 'mode'])})"

    def statements(self, depth):
        return " ".join(self.statement(depth) for _ in range(self.random.randint(1, 2 + 2 * depth)))

    def function(self, name):
        self.sets = self.random.choice([["given"], ["kept"], ["local"], ["given", "kept", "local"]])
        start = f"Set local = {self.original()}; uint rows[4] = {self.original()}.rows;"
        text = f"uint {name}{_SIGNATURE} {{ {start} {self.statements(2)} return {self.value()}; }}\n"
        self.callees.append(name)
        return text


def source(seed):
    writer = _Writer(seed)
    functions = "".join(writer.function(f"f{number}") for number in range(3))
    return f"""{_HEAD}{functions}
void main() {{
    for (uint i = 0; i < 4; i++) cells[i] = own[i] = io[i] + i;
    Set kept = sets[0];
    uint a = io[1], unused = io[2];
    io[8] = f2(sets[1], kept, a, io[2], io[3]);
    io[9] = f{seed % 3}(sets[0], kept, unused, a, {seed % 2}u) + kept.count + kept.rows[1];
}}
"""


def program(seed):
    """Before SPIR-V 1.4, glslang copies part by part."""
    return oracles.glslang(source(seed), "comp", "vulkan1.1" if seed % 2 else ENV)


def buffers(seed):
    words = random.Random(seed)
    return {"0.0": [2, *(words.randrange(4) for _ in range(11))], "0.1": [words.randrange(5) for _ in range(18)]}
