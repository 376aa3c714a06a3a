"""Seeded pairs of vertex shaders that share an invariant expression: `python -m support.generators.invariantgen`.

The depth pass calls each helper once. The colour pass calls them again for other outputs, so the optimizer inlines
and learns different things in the two. Both must still draw the same bits on lavapipe.

Lavapipe itself is not quite invariant. A pair is put down to it, and counted apart, if it differs as glslang wrote it,
or after sweeps that work within one function and so leave both modules with the very same helpers.
"""

import argparse
import collections
import random
import struct
import sys

import spirula
from support import oracles, vkdraw

ENV = "vulkan1.2"
CONTROLS = {"unoptimized", "same helpers"}
SPEC = {0: 1.25, 1: 0.7, 2: 3, 3: True}
WORDS = list(struct.unpack("16I", struct.pack("16f", *[0.11 + 0.057 * n for n in range(16)])))
_HEAD = """#version 450
layout(constant_id = 0) const float scale = 1.25;
layout(constant_id = 1) const float angle = 0.7;
layout(constant_id = 2) const int count = 3;
layout(constant_id = 3) const bool enabled = true;
layout(binding = 0) buffer Data { vec4 given; float scratch[]; };
layout(location = 4) out vec4 other;
struct Pair { float first, second; };
float carried;
"""
# How the output is declared and written, and what the fragment shader shows of it.
_OUTPUTS = [
    (
        "invariant gl_Position;",
        "gl_Position = vec4(corner * r.w, r.z / (r.z + r.x + r.y) * r.w, r.w);",
        "",
        "gl_FragCoord",
    ),
    (
        "layout(location = 0) invariant flat out vec4 seen;",
        "seen = r;",
        "layout(location = 0) flat in vec4 seen;",
        "seen",
    ),
    (
        "layout(location = 0) out Block { flat vec4 loose; invariant flat vec4 seen; } block;",
        "block.loose = vec4(1); block.seen = r;",
        "layout(location = 0) in Block { flat vec4 loose; flat vec4 seen; } block;",
        "block.seen",
    ),
    (
        # Lavapipe takes no notice of Invariant on a member in an array of blocks, so this is a plain array.
        "layout(location = 0) invariant flat out vec4 seen[2];",
        "seen[0] = vec4(1); seen[1] = r;",
        "layout(location = 0) flat in vec4 seen[2];",
        "seen[1]",
    ),
]
# Each takes positive numbers of moderate size to another, so that nothing is undefined.
_FORMS = [
    "({} + {})", "({} * {} + 0.3)", "({} / ({} + 0.4) + 0.2)", "({} / 3.0 + 0.1)", "(({} + 100.1) - 100.0)",
    "({} * 1.7 * 0.3 + 0.1)", "(({} * {}) * unit + 0.37)", "(-({} * -0.9) / unit)", "tan(fract({}) + 0.2)",
    "(sin({}) + 1.3)", "(cos({}) + 1.4)", "exp(-min({}, 2.0))", "log({} + 1.5)", "pow(min({}, 4.0), 0.83)", "sqrt({})",
    "inversesqrt({})", "atan({}, {})", "normalize(vec3({}, {}, 3.0)).x", "length(vec2({}, {}))", "mix({}, {}, 0.3)",
    "fma({}, 0.77, {})", "dot(vec3({}, {}, 0.3), vec3(0.1, 0.7, 0.9))", "(smoothstep(0.0, 9.0, {}) + 0.3)",
    "(mod({}, 0.7) + 0.3)", "(mat2({}, 0.3, 0.1, {}) * vec2(0.7, 0.9)).y", "({} > 1.1 ? {} : 0.6)",
    "(unpackHalf2x16(packHalf2x16(vec2(min({}, 9.0)))).x + 0.1)", "(2.0 * unit + floor({}))",
]  # fmt: skip
_STATEMENTS = [
    "x = {varying};",
    "k = {fixed};",
    "x = x * {fixed} + 0.2;",
    "if ({fixed} > 1.0) x = {varying}; else k = {fixed};",
    "if (enabled && x > 0.9) {{ x = {varying}; }}",
    "if ({varying} > 2.5) return {varying};",
    "for (int i = 0; i < 2; i++) {{ x += sin(k + float(i)) * 0.1 + 0.1; {extra} }}",
    "for (int i = 0; i < count; i++) {{ k = sqrt({fixed}); if (x > 3.0) break; x += k * 0.3; }}",
    "for (float t = 0.0; t < min(k, 1.0); t += 0.3) x = sqrt(x + t);",
    "carried = {fixed}; x = x * carried + 0.1;",
    "{{ float table[3] = float[]({fixed}, {fixed}, {varying}); x += table[gl_VertexIndex % 3]; }}",
    "{{ Pair pair = Pair({fixed}, x); x = pair.second / pair.first; }}",
    "scratch[gl_VertexIndex] = {fixed}; x *= scratch[gl_VertexIndex];",
    "{{ float whole; x += modf({fixed}, whole); k = whole + 0.6; }}",
]


def _expression(rng, leaves, depth):
    if depth == 0:
        return rng.choice(leaves)
    form = rng.choice(_FORMS)
    return form.format(*[_expression(rng, leaves, rng.randrange(depth)) for _ in range(form.count("{}"))])


def _helper(rng, number, callee):
    """`k` and `unit` are constants wherever the helper is inlined."""
    lines = [f"float helper{number}(float x, float k, float unit, out float side) {{", "side = tan(fract(k) + 0.1);"]
    for _ in range(rng.randint(3, 6)):
        fixed = _expression(rng, ["k", "k", "scale", "angle", "carried"], 2)
        varying = _expression(rng, ["x", "x", "k", "given.y", "scale"], 2)
        lines.append(rng.choice(_STATEMENTS).format(fixed=fixed, varying=varying, extra="EXTRA(x)"))
        lines.append("x = clamp(x, 0.01, 30.0); k = clamp(k, 0.01, 30.0);")
    if callee is not None:
        lines.append(f"{{ float inner; x = helper{callee}(x, k, unit, inner); x += inner; }}")
    return "\n".join([*lines, f"return {_expression(rng, ['k'], 2)} * x;", "}"])


def sources(seed):
    """The vertex shader, which is the colour pass if COLOR is defined, and the fragment shader."""
    rng = random.Random(seed)
    declaration, store, received, shown = _OUTPUTS[seed % len(_OUTPUTS)]
    is_nested = rng.random() < 0.5
    helpers = [_helper(rng, 0, None), _helper(rng, 1, 0 if is_nested else None), _helper(rng, 2, None)]
    called = [1, 2] if is_nested else [0, 1, 2]

    def call(number, side):
        return (
            f"helper{number}(x, {rng.choice([f'{rng.uniform(0.3, 1.9):.3f}', 'angle', 'scale * 0.9'])}, UNIT, {side})"
        )

    shared = [f"r[{3 - n}] = {call(number, 'side')}; r.x += side;" for n, number in enumerate(called)]
    others = [f"other[{n}] = {call(number, 'unused').replace('UNIT', '1.5')};" for n, number in enumerate(called)]
    vertex = f"""{_HEAD}{declaration}
#define UNIT 1.0
#ifdef COLOR
#define EXTRA(x) other.w += exp(x) * cos(x * other.w) / (x + 2.0) + log(x + 3.0) * sin(x + other.z);
#else
#define EXTRA(x)
#endif
{chr(10).join(helpers)}
void main() {{
vec2 corner = vec2(gl_VertexIndex % 3 == 1, gl_VertexIndex % 3 == 2) * 1.7 - 0.9;
float x = given.x + 0.37 * float(gl_VertexIndex % 3), unit = 1.0, side, unused;
vec4 r = vec4({_expression(rng, ["scale", "angle"], 2)});
other = vec4(0.5);
carried = {rng.uniform(0.3, 1.9):.3f};
gl_Position = vec4(corner, 0.5, 1.0);
{chr(10).join(shared)}
{store}
#ifdef COLOR
{chr(10).join(others)}
#endif
}}
"""
    return (
        vertex,
        f"#version 450\n{received}\nlayout(location = 0) out vec4 color;\nvoid main() {{ color = {shown}; }}\n",
    )


def compile_passes(vertex):
    return oracles.glslang(vertex, "vert", ENV), oracles.glslang(vertex, "vert", ENV, "-DCOLOR")


def optimized_pairs(depth, colour):
    """By the way in which they were optimized."""

    def both(**options):
        return [spirula.optimize(module, target_env=ENV, **options) for module in (depth, colour)]

    def specialized(module, spec, **how):
        text = oracles.disassemble(module)
        declared = {number: value for number, value in spec.items() if f"SpecId {number}" in text}
        return spirula.Specializer(module, target_env=ENV).specialize(declared, **how)

    return {
        "same helpers": both(level="O0", passes=["values"]),
        "-O": both(),
        "-Os": both(level="Os"),
        "--fast-math": both(fast_math=True),
        "--inline": [
            spirula.optimize(depth, target_env=ENV, inline="all"),
            spirula.optimize(colour, target_env=ENV, inline="none"),
        ],
        # What isn't frozen keeps its default, which is the same value.
        "Specializer": [specialized(depth, SPEC), specialized(colour, {0: SPEC[0]})],
        "prune_only": [specialized(depth, SPEC, prune_only=True), specialized(colour, {0: SPEC[0]})],
    }


def disagreements(vertex, fragment):
    """The ways of optimizing under which the two passes draw different bits."""
    given = compile_passes(vertex)
    pairs = {"unoptimized": given, **optimized_pairs(*given)}
    modules = list(dict.fromkeys(module for pair in pairs.values() for module in pair))
    for module in modules:
        assert oracles.validate(module, ENV) is None, oracles.validate(module, ENV)
    drawn = dict(zip(modules, vkdraw.pictures(modules, oracles.glslang(fragment, "frag", ENV), WORDS), strict=True))
    assert all(set(pixels) != {vkdraw.BLANK} for pixels in drawn.values()), "no pixel is covered"
    return [way for way, (depth, colour) in pairs.items() if drawn[depth] != drawn[colour]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200, help="how many pairs")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    tally = collections.Counter()
    for seed in range(arguments.seed, arguments.seed + arguments.n):
        if ways := disagreements(*sources(seed)):
            print(f"pair {seed} differs: {', '.join(ways)}", flush=True)
        tally.update(["lavapipe's fault"] if CONTROLS.intersection(ways) else ways or ["agree"])
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.items()))
    return int(tally["agree"] + tally["lavapipe's fault"] < arguments.n)


if __name__ == "__main__":
    sys.exit(main())
