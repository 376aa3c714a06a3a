"""Seeded GLSL compute shaders with one defined result, for comparing a module with its optimized form.

Vulkan lets a driver round float arithmetic loosely, and the optimizer folds constants to the nearest value. So that
the words can be compared exactly, every float here is a small whole number or a half: expressions are shallow, and
are brought back into range wherever they are stored. Zero's sign is dropped on output.
"""

import random

from support import oracles

ENV = "vulkan1.2"
_LANES = 4
_WORDS = 32  # for each invocation; the first eight are its input

_INTEGERS = {"uint": "u", "int": "i", "uint8_t": "u8", "int8_t": "i8", "uint16_t": "u16", "int16_t": "i16"}
_INTEGERS |= {"uint64_t": "u64", "int64_t": "i64"}
_PREFIXES = {**_INTEGERS, "float": "", "double": "d", "bool": "b"}
_VECTORS = {f"{prefix}vec{n}": (scalar, n) for scalar, prefix in _PREFIXES.items() for n in (2, 3, 4)}
_MATRICES = {"mat2": ("vec2", 2), "mat3": ("vec3", 3), "mat2x3": ("vec3", 2), "mat3x2": ("vec2", 3)}
_ARRAYS = {"uint[4]": ("uint", 4), "vec2[3]": ("vec2", 3), "Pair[2]": ("Pair", 2)}
_STRUCTS = {"Pair": {"a": "int", "b": "vec3"}, "Nest": {"p": "Pair", "t": "uint[4]", "m": "mat2", "c": "bool"}}
_SEQUENCES = _VECTORS | _MATRICES | _ARRAYS
_COMMON = ["uint", "uint", "int", "float", "float", "bool", "vec2", "vec3", "vec4", "uvec2", "ivec3", "uvec4"]
_TYPES = [*_COMMON * 3, *_PREFIXES, *_MATRICES, *_ARRAYS, *_STRUCTS, "u8vec2", "i16vec3", "i64vec2", "bvec3", "dvec2"]
_EDGES = [0, 0, 1, 1, 2, 3, 5, 8, -1, -1, -2, 127, 128, 255, 32768, 0x7FFFFFFF, -0x80000000]

_HEAD = f"""#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = {_LANES}) in;
layout(binding = 0) buffer Io {{ uint io[]; }};
layout(constant_id = 0) const uint SPEC = 3u;
struct Pair {{ int a; vec3 b; }};
struct Nest {{ Pair p; uint t[4]; mat2 m; bool c; }};
shared uint board[{_LANES}];
uint total = 1u;
#define LANE gl_LocalInvocationIndex
#define WORD(n) io[LANE * {_WORDS}u + (n)]
"""


def _scalar(of):
    return _VECTORS[of][0] if of in _VECTORS else of


def _lanes(of):
    return _VECTORS[of][1] if of in _VECTORS else 1


def _shaped(scalar, lanes):
    return scalar if lanes == 1 else f"{_PREFIXES[scalar]}vec{lanes}"


def _width(of):
    return int(_PREFIXES[_scalar(of)][1:] or 32)


def _parts(of):
    """Each part's selector and type."""
    if of in _STRUCTS:
        return [(f".{name}", part) for name, part in _STRUCTS[of].items()]
    return [(f"[{n}]", _SEQUENCES[of][0]) for n in range(_SEQUENCES[of][1])] if of in _SEQUENCES else []


class _Generator:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.count = 0
        self.variables = [("total", "uint", True)]
        self.functions = []
        self.constant_share = self.rng.choice([0.1, 0.3, 0.8])
        self.result = None

    def chance(self, share):
        return self.rng.random() < share

    def pick(self, *options):
        return self.rng.choice(options)

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    # Expressions

    def constant(self, of):
        if of == "bool":
            return self.pick("true", "false")
        if of in ("float", "double"):
            return f"{of}({self.pick(0, 1, 1, -1, 2, 3, -2, 0.5, -1.5)})"
        if of in _INTEGERS:
            return f"{of}({self.rng.choice(_EDGES) & 0xFFFFFFFF}u)"
        if of in _VECTORS and self.chance(0.5):
            return f"{of}({self.constant(_scalar(of))})"
        return f"{of}({', '.join(self.constant(part) for _, part in _parts(of))})"

    def place(self, wanted=None, writable=False):
        """A variable or a part of one, and its type."""
        for _ in range(12):
            text, of, can_write = self.rng.choice(self.variables[-8:] if self.chance(0.6) else self.variables)
            while of != wanted and _parts(of) and (wanted or self.chance(0.5)):
                if of in _VECTORS and self.chance(0.4):
                    lanes = self.rng.sample("xyzw"[: _lanes(of)], self.rng.randint(1, _lanes(of)))
                    text, of = f"{text}.{''.join(lanes)}", _shaped(_scalar(of), len(lanes))
                    break
                selector, part = self.rng.choice(_parts(of))
                if of in _SEQUENCES and self.chance(0.25):
                    selector = f"[{self.index()} % {_SEQUENCES[of][1]}u]"
                text, of = text + selector, part
            if wanted in (None, of) and (can_write or not writable):
                return text, of
        return None, None

    def index(self):
        return self.pick("LANE", "total", "SPEC", *[name for name, of, _ in self.variables if of == "uint"])

    def leaf(self, of):
        if self.chance(self.constant_share):
            return self.constant(of)
        if text := self.place(of)[0]:
            return text
        if _parts(of):
            return f"{of}({', '.join(self.leaf(part) for _, part in _parts(of))})"
        word = self.pick(f"WORD({self.rng.randrange(8)}u)", "board[LANE]", self.index())
        return f"({word} % 3u == 0u)" if of == "bool" else f"{of}({word if of in _INTEGERS else word + ' % 5u'})"

    def stored(self, of, depth=2):
        """An expression that may be kept: its floats are halves from -4 to 4."""
        if _scalar(of) in ("float", "double"):
            return f"clamp(floor({self.expression(of, depth)} * 2.0) * 0.5, -4.0, 4.0)" if depth else self.leaf(of)
        if of in _MATRICES and self.chance(0.5):
            count, product = _MATRICES[of][1], self.matrix(of)
            return f"{of}({', '.join(f'clamp(floor({product}[{n}]), -4.0, 4.0)' for n in range(count))})"
        if _scalar(of) in _PREFIXES:
            return self.expression(of, depth + 1)
        if self.chance(0.3):
            return f"({self.expression('bool', 1)} ? {self.leaf(of)} : {self.leaf(of)})"
        return f"{of}({', '.join(self.stored(part, 1) for _, part in _parts(of))})" if depth > 1 else self.leaf(of)

    def matrix(self, of):
        column, count = _MATRICES[of]
        flipped = next(name for name, shape in _MATRICES.items() if shape == (f"vec{count}", _lanes(column)))
        return self.pick(
            f"({self.leaf(of)} * {self.leaf(f'mat{count}')})",
            f"({self.leaf(of)} {self.pick('+', '-')} {self.leaf(of)} * {self.leaf('float')})",
            f"transpose({self.leaf(flipped)})",
            f"outerProduct({self.leaf(column)}, {self.leaf(f'vec{count}')})",
        )

    def expression(self, of, depth):
        if depth <= 0 or self.chance(0.12):
            return self.leaf(of)
        scalar, lanes = _scalar(of), _lanes(of)
        if lanes > 1 and self.chance(0.25):
            size = self.rng.randint(2, 4)
            if self.chance(0.5):
                chosen = "".join(self.rng.choices("xyzw"[:size], k=lanes))
                return f"({self.expression(_shaped(scalar, size), depth - 1)}).{chosen}"
            first = self.rng.randrange(1, lanes)
            return f"{of}({', '.join(self.expression(_shaped(scalar, n), depth - 1) for n in (first, lanes - first))})"
        if self.chance(0.1):
            one, other = self.expression(of, depth - 1), self.expression(of, depth - 1)
            if self.chance(0.5):
                return f"mix({one}, {other}, {self.expression(_shaped('bool', lanes), depth - 1)})"
            return f"({self.expression('bool', depth - 1)} ? {one} : {other})"
        make = self.boolean if scalar == "bool" else self.integer if scalar in _INTEGERS else self.real
        form, types = make(of, lanes)
        # Real operands are at most two deep, which keeps every product exact.
        depths = [min(depth - 1, 1) if _scalar(each) in ("float", "double") else depth - 1 for each in types]
        operands = [self.expression(each, n * (each not in _MATRICES)) for each, n in zip(types, depths, strict=True)]
        return f"{of}({form.format(*operands)})"

    def boolean(self, of, lanes):
        other = _shaped(self.pick("uint", "int", "float", *_INTEGERS), lanes)
        if lanes > 1:
            compare = self.pick("lessThan", "greaterThanEqual", "equal", "notEqual")
            return self.pick((compare + "({0}, {1})", [other] * 2), ("not({0})", [of]), ("equal({0}, {1})", [of] * 2))
        compare = "{0} " + self.pick("<", "<=", ">", ">=", "==", "!=") + " {1}"
        logic = "{0} " + self.pick("&&", "||", "^^", "==") + " {1}"
        reduce = (self.pick("any({0})", "all({0})"), ["bvec3"])
        return self.pick(*[(compare, [other] * 2)] * 3, (logic, [of] * 2), ("!{0}", [of]), reduce)

    def integer(self, of, lanes):
        width, other = _width(of), _shaped(self.rng.choice(list(_INTEGERS)), lanes)
        binary = ("{0} " + self.pick(*"++--**&|^") + " {1}", [of, of])
        forms = [*[binary] * 6, (self.pick("-({0})", "~{0}"), [of]), ("{0}", [other]), ("{0}", [other])]
        forms += [("{0} " + self.pick("<<", ">>") + f" ({{1}} & {width - 1}u)", [of, _shaped("uint", lanes)])]
        forms += [(self.pick("min", "max") + "({0}, {1})", [of, of]), ("{0}", [_shaped("bool", lanes)])]
        forms += [
            (self.pick("({0} + {1}) - {1}", "({0} ^ {1}) ^ {0}", "{0} * {1} + {0}", "({0} | {1}) & {0}"), [of, of])
        ]
        forms += [(_shaped("int", lanes) + "({0})", [_shaped("float", lanes)])]
        divisor = f"(({{1}} & {of}(7)) + {of}(1))"
        if _scalar(of).startswith("u"):
            forms += [("{0} " + self.pick("/", "%") + divisor, [of, of])]
        else:
            forms += [("{0} / " + divisor, [of, of]), (self.pick("abs({0})", "sign({0})"), [of])]
        if width == 32:
            counts = self.pick("bitCount({0})", "findLSB({0})", "findMSB({0})", "bitfieldReverse({0})")
            field = f"{self.rng.randrange(16)}, {self.rng.randrange(1, 17)})"
            forms += [(counts, [of]), ("bitfieldExtract({0}, " + field, [of])]
            forms += [("bitfieldInsert({0}, {1}, " + field, [of, of])]
        if of == "uint":
            forms += [("pack32({0})", ["u8vec4"]), ("unpack32({0}).y", ["uint64_t"]), ("pack32({0})", ["u16vec2"])]
        return self.rng.choice(forms)

    def real(self, of, lanes):
        scalar = _scalar(of)
        binary = ("{0} " + self.pick(*"+-*") + " {1}", [of, self.pick(of, of, scalar)])
        unary = self.pick("abs", "sign", "floor", "ceil", "trunc", "roundEven", "fract", "-") + "({0})"
        forms = [
            *[binary] * 4,
            (unary, [of]),
            (unary, [of]),
            (self.pick("min", "max", "step") + "({0}, {1})", [of] * 2),
        ]
        forms += [("{0} & 7u", [_shaped("uint", lanes)]), ("({0} & 7) - 4", [_shaped("int", lanes)])]
        forms += [("fma({0}, {1}, {2})", [of] * 3), ("mix({0}, {1}, " + self.pick("0.0", "0.5", "1.0") + ")", [of] * 2)]
        forms += [("{0}", [_shaped(self.pick("float", "double"), lanes)])]
        if of == "float":
            forms += [("dot({0}, {1})", [self.pick("vec2", "vec3")] * 2), ("determinant({0})", ["mat2"])]
        for name, (column, count) in _MATRICES.items():
            forms += [("{0} * {1}", [name, f"vec{count}"])] * (of == column)
            forms += [("{0} * {1}", [column, name])] * (of == f"vec{count}")
        return self.rng.choice(forms + [("cross({0}, {1})", [of] * 2)] * (of == "vec3"))

    # Statements

    def declare(self, of, value):
        self.variables.append((self.fresh(), of, True))
        return f"{of} {self.variables[-1][0]} = {value};"

    def digest(self, text, of):
        """A uint expression that depends on some of a value's parts."""
        if _parts(of):
            parts = self.rng.sample(_parts(of), self.rng.randint(1, min(3, len(_parts(of)))))
            return " + ".join(
                f"{2 * n + 1}u * ({self.digest(text + key, part)})" for n, (key, part) in enumerate(parts)
            )
        if of in ("float", "double"):
            return f"uint(int({text} * 2.0))"
        return f"uint({text}) ^ uint({text} >> 32)" if of in _INTEGERS and _width(of) == 64 else f"uint({text})"

    def observe(self):
        digest = self.digest(*self.place())
        word = f"WORD({self.rng.randrange(_WORDS - 1)}u)"
        if self.chance(0.25):
            return f"{word} = {[name for name, of, _ in self.variables if of == 'uint'][-1]};"
        target = self.pick(word, word, "board[LANE]", f"WORD({self.index()} % 16u)")
        return self.pick(*[f"total = total * 31u + ({digest});"] * 3, f"{target} = {digest};", f"{target} += {digest};")

    def assign(self):
        text, of = self.place(writable=True)
        if of is not None and _scalar(of) in _INTEGERS and self.chance(0.3):
            return self.pick(f"{text} {self.pick(*'+-*^')}= {self.stored(of)};", f"{text}++;")
        return f"{text} = {self.stored(of)};" if text else self.observe()

    def call(self):
        name, result, parameters = self.rng.choice(self.functions)
        lines, arguments = [], []
        for direction, of in parameters:
            text = self.stored(of, 1) if "out" not in direction else self.place(of, writable=True)[0]
            # An index that the call may change would leave the order of evaluation to matter.
            if text is None or ("out" in direction and "%" in text):
                lines.append(self.declare(of, self.leaf(of)))
                text = self.variables[-1][0]
            arguments.append(text)
        call = f"{name}({', '.join(arguments)})"
        return " ".join([*lines, f"{call};" if result == "void" or self.chance(0.15) else self.declare(result, call)])

    def block(self, depth, exits, most=3):
        outer = len(self.variables)
        lines = [self.statement(depth, exits) for _ in range(self.rng.randint(1, most))]
        if exits and self.chance(0.2):
            lines.append(self.exit(exits))
        del self.variables[outer:]
        return "{\n" + "\n".join(lines) + "\n}"

    def exit(self, exits):
        word = self.rng.choice(exits)
        return f"return {self.stored(self.result, 1)};" if word == "return" and self.result != "void" else f"{word};"

    def statement(self, depth, exits):
        roll = self.rng.random()
        if depth > 0 and roll < 0.3:
            return self.pick(self.branch, self.branch, self.loop, self.loop, self.switch)(depth - 1, exits)
        if exits and roll < 0.36:
            return f"if ({self.expression('bool', 2)}) {self.exit(exits)}"
        if self.functions and roll < 0.52:
            return self.call()
        of = self.rng.choice(_TYPES)
        return self.pick(lambda: self.declare(of, self.stored(of)), self.assign, self.observe)()

    def branch(self, depth, exits):
        text = f"if ({self.expression('bool', 2)}) {self.block(depth, exits)}"
        return text + (f" else {self.block(depth, exits)}" if self.chance(0.5) else "")

    def loop(self, depth, exits):
        limit = self.pick("0u", "1u", "2u", "3u", "4u", f"({self.index()} % 4u)")
        name, end = self.fresh(), self.fresh()
        self.variables.append((name, "uint", False))
        body = self.block(depth, [*exits, "break", "continue"] if self.chance(0.6) else [])
        self.variables.pop()
        hint = self.pick("", "", "[[unroll]]", "[[unroll]]", "[[dont_unroll]]")
        form = self.pick(
            f"for (; {name} < {end}; {name}++) {body}",
            f"for (; {name} < {end} && total % 7u != 0u; {name}++, total += 2u) {body}",
            f"while ({name}++ < {end}) {body}",
            f"do {body} while (++{name} < {end});",
            f"do {body} while (false);",
            f"while (true) {{ if (++{name} > {end}) break; {body} }}",
        )
        return f"uint {name} = 0u, {end} = {limit}; {hint} {form}"

    def switch(self, depth, exits):
        labels = [f"case {n}u:" for n in self.rng.sample(range(4), self.rng.randint(1, 3))]
        labels += ["default:"] * self.chance(0.7)
        self.rng.shuffle(labels)
        cases = [f"{label} {self.block(depth, [*exits, 'break'], 2)} {self.pick('break;', '')}" for label in labels]
        return f"switch ({self.expression('uint', 1)} % 4u) {{\n" + "\n".join(cases) + "\n}"

    def function(self):
        outer = len(self.variables)
        name, self.result = self.fresh(), self.pick("void", self.rng.choice(_TYPES), self.rng.choice(_COMMON))
        parameters, declared, lines = [], [], []
        for _ in range(self.rng.randrange(4)):
            direction, of = self.pick("in", "in", "const in", "out", "inout"), self.rng.choice(_TYPES)
            own = self.fresh()
            lines += [f"{own} = {self.leaf(of)};"] * (direction == "out")
            parameters.append((direction, of))
            declared.append(f"{direction} {of} {own}")
            self.variables.append((own, of, direction != "const in"))
        lines += [self.statement(2, ["return"]) for _ in range(self.rng.randint(1, 4))] + [self.exit(["return"])]
        del self.variables[outer:]
        self.functions.append((name, self.result, parameters))
        return f"{self.result} {name}({', '.join(declared)}) {{\n" + "\n".join(lines) + "\n}"

    def source(self):
        parts = [self.declare(of, self.constant(of)) for of in self.rng.sample(_TYPES, self.rng.randrange(3))]
        parts += [self.function() for _ in range(self.rng.randrange(4))]
        parts.append("void main() {\nboard[LANE] = WORD(0u);")
        for _ in range(self.rng.randint(4, 9)):
            parts.append(self.statement(2, []))
            if self.chance(0.08):
                parts.append(f"barrier(); total += board[(LANE + 1u) % {_LANES}u]; barrier();")
        parts += [f"total = total * 31u + ({self.digest(name, of)});" for name, of, _ in self.variables[-6:]]
        return "\n".join([_HEAD, *parts, f"WORD({_WORDS - 1}u) = total;", "}"])


def source(seed):
    return _Generator(seed).source()


def program(seed, *flags):
    return oracles.glslang(source(seed), "comp", ENV, *flags)


def buffers(seed):
    rng = random.Random(seed)
    words = [rng.choice([rng.randrange(8), rng.getrandbits(32), rng.choice(_EDGES)]) for _ in range(_LANES * _WORDS)]
    return {"0.0": [word & 0xFFFFFFFF for word in words]}
