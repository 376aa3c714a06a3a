"""Seeded GLSL compute shaders full of what the loop and branch passes look for.

They have flags that are tested later, optionals, counted loops with `break` and `continue`, work that a loop doesn't
change, arms that start alike, values that only a branch uses, and arrays indexed by counters. Subgroup sums show who
runs a block together.
"""

import random

from support import oracles

ENV = "vulkan1.3"
_LANES = 4
_WORDS = 16  # for each invocation
_HEAD = f"""#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = {_LANES}) in;
layout(binding = 0) buffer Io {{ uint io[]; }};
layout(binding = 1) uniform Table {{ uvec4 table[4]; }};
struct Option {{ uint tag; uint value; }};
#define WORD(n) io[gl_LocalInvocationIndex * {_WORDS}u + (n)]
"""
_CHANGING, _FIXED = ["a", "b", "c"], ["p", "q"]


class _Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0
        self.counters = []
        self.uses_subgroups = seed % 3 == 0

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def fixed(self, depth=2):
        """The same on every trip, unless the loop writes the word."""
        pick = self.random.choice
        if depth == 0:
            return pick([*_FIXED, f"{self.random.randrange(9)}u", f"WORD({pick([2, 3])})", "table[p & 3u].y"])
        left, right = self.fixed(depth - 1), self.fixed(depth - 1)
        return pick([f"({left} * {right})", f"({left} + {right})", f"({left} / ({right} | 1u))", f"({left} ^ {right})"])

    def value(self):
        pick = self.random.choice
        return pick([*_CHANGING, *self.counters, self.fixed(1), self.fixed(), f"t[{pick(self.counters or 'a')} & 3u]"])

    def condition(self):
        return f"({self.value()} + {self.random.choice(_CHANGING)}) % {self.random.choice([2, 3, 5])}u == 0u"

    def work(self):
        pick = self.random.choice
        target = pick([*_CHANGING * 2, f"WORD({pick([3, 8, 9])})", f"t[{pick(self.counters or '1')} & 3u]"])
        value = f"subgroupAdd({self.value()})" if self.uses_subgroups and pick("ab") == "a" else self.value()
        return f"{target} = {target} * 3u + {value};"

    def block(self, depth, exits):
        return " ".join(self.statement(depth, exits) for _ in range(self.random.randrange(1, 4)))

    def statement(self, depth, exits):
        if depth == 0:
            leaves = exits and self.random.random() < 0.4
            work = self.random.choice(["", self.work()])
            return f"if ({self.condition()}) {{ {work} {self.random.choice(exits)}; }}" if leaves else self.work()
        kinds = [self.flag, self.early, self.optional, self.counted, self.counted, self.strided, self.until_done]
        kind = self.random.choice([*kinds, self.arms, None, None])
        return kind(depth - 1, exits) if kind else self.statement(0, exits)

    def setting(self, flag, depth, exits):
        if depth == 0 or self.random.random() < 0.3:
            return f"{self.statement(0, exits)} {flag} = {self.random.choice(['true', 'false', 'false'])};"
        otherwise = self.random.choice(["", self.setting(flag, depth - 1, exits)])
        return f"if ({self.condition()}) {{ {self.setting(flag, depth - 1, exits)} }} else {{ {otherwise} }}"

    def flag(self, depth, exits):
        flag = self.fresh("flag")
        action = self.random.choice([self.block(depth, []), self.block(depth, exits), *[f"{way};" for way in exits]])
        otherwise = self.random.choice(["", self.work()])
        return f"bool {flag} = false; {self.setting(flag, 2, exits)} if ({flag}) {{ {action} }} else {{ {otherwise} }}"

    def optional(self, depth, exits):
        name = self.fresh("option")
        made = f"Option {name} = Option(0u, 0u); if ({self.condition()}) {name} = Option(1u, a);"
        inner = [way for way in exits if way != "break"] + ["break"]
        ending = self.random.choice(["break;", "break;", ""])
        cases = f"case 1u: b += {name}.value; {self.block(depth, inner)} {ending} default: {self.work()}"
        return f"{made} switch ({name}.tag) {{ {cases} }}"

    def loop_body(self, counter, depth, exits):
        self.counters.append(counter)
        ways = self.random.choice([[], ["break"], ["continue"], ["break", "continue"], ["break", "return"]])
        body = self.block(depth, ways)
        self.counters.pop()
        return body

    def counted(self, depth, exits):
        counter, hint = self.fresh("i"), self.random.choice(["", "[[unroll]]"])
        count = self.random.choice(["0u", "2u", "3u", "(q & 3u)", "(WORD(4) & 3u)"])
        body = self.loop_body(counter, depth, exits)
        if self.random.random() < 0.25:
            return f"uint {counter} = 0u; {hint} do {{ {body} }} while (++{counter} < {count}); c += {counter};"
        return f"uint {counter} = 0u; {hint} for (; {counter} < {count}; {counter}++) {{ {body} }} c += {counter};"

    def strided(self, depth, exits):
        """It may go round once, twice or, by wrapping, backwards."""
        counter, step = self.fresh("i"), self.random.choice(["2u", "3u", "3u", "64u", "0xFFFFFFFFu"])
        body = self.loop_body(counter, depth, exits)
        return f"uint {counter} = a & 3u; for (; {counter} < 3u; {counter} += {step}) {{ {body} }} c += {counter};"

    def early(self, depth, exits):
        """A value is computed long before the only branch that uses it."""
        name, operation = self.fresh("early"), self.random.choice("+*")
        chain = f" {operation} ".join(self.value() for _ in range(3))
        use = f"{{ {self.block(depth, exits)} b += {name}; }}"
        return f"uint {name} = ({chain}) / (b | 1u); {self.block(depth, exits)} if ({self.condition()}) {use}"

    def until_done(self, depth, exits):
        counter, more = self.fresh("i"), self.fresh("more")
        body = f"{counter}++; {more} = true; {self.loop_body(counter, depth, exits)}"
        trip = f"if ({counter} < (p & 3u)) {{ {body} }} else {{ {self.work()} {more} = false; }}"
        return f"uint {counter} = 0u; bool {more}; do {{ {trip} }} while ({more});"

    def arms(self, depth, exits):
        start = f"a += {self.fixed()} * b;"
        return f"if ({self.condition()}) {{ {start} {self.block(depth, exits)} }} else {{ {start} {self.work()} }}"


def source(seed):
    writer = _Writer(seed)
    start = "uint a = WORD(0), b = WORD(1), c = 1u, p = WORD(5), q = WORD(6); uint t[4] = {1u, 2u, 3u, 4u};"
    body = writer.block(3, [])
    end = "WORD(10) = a; WORD(11) = b; WORD(12) = c; WORD(13) = t[0] + 3u * t[1] + 5u * t[2] + 7u * t[3];"
    return f"{_HEAD}void main() [[maximally_reconverges]] {{ {start} {body} {end} }}"


def program(seed):
    return oracles.glslang(source(seed), "comp", ENV)


def buffers(seed):
    rng = random.Random(seed)
    return {"0.0": [rng.randrange(16) for _ in range(_LANES * _WORDS)], "0.1": [rng.randrange(99) for _ in range(16)]}
