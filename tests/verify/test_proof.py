"""The prover: what it must prove, and beside each such pair a near one that it must not."""

import collections
import re

import pytest

import spirula
from support import cases, oracles, sketches
from support.proving import judge_generated, proof_of

ENV = "vulkan1.3"
EXTENSIONS = """#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_buffer_reference : require
"""
HEADS = {
    "comp": """layout(local_size_x = 8) in;
layout(binding = 1) buffer Other { float real[4]; uint other[]; } second[4];
layout(binding = 2) coherent buffer Flag { uint flag; };
layout(binding = 3) uniform Table { uvec4 table[4]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Link { uint a; uint b; uint rows[4]; };
layout(push_constant) uniform Push { uint n; uint m; float x; float y; Link link; };
layout(constant_id = 0) const uint size = 4;
uint once; bool is_set = false;
shared uint tile[8]; shared uint spare[8];
#define t gl_LocalInvocationIndex
void keep(inout uint a, uint b) { if (b > 3u) return; a += b; }
""",
    "frag": """layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;
layout(binding = 1) uniform sampler2D image; layout(push_constant) uniform Push { uint n; };
""",
}

# BEFORE; an AFTER that is proved; one that isn't; and words from the reason why not.
COMPUTE = {
    "sums": ("io[0] = (n + 1u) * 2u - m + n;", "io[0] = 3u * n + 2u - m;", "io[0] = 3u * n + 2u + m;", "effects"),
    "products": (
        "io[0] = (n * 2u) * (m * t) * n;",
        "io[0] = n * n * (t * m * 2u);",
        "io[0] = n * m * (t * m * 2u);",
        "effects",
    ),
    "one bit": (
        "if ((n & 4u) == 4u) io[0] = 1u;",
        "if ((n & 4u) != 0u) io[0] = 1u;",
        "if ((n & 6u) != 0u) io[0] = 1u;",
        "effects",
    ),
    "float signs": (
        "second[0].real[0] = -x * -2.0 - y;",
        "second[0].real[0] = x * 2.0 + -y;",
        "second[0].real[0] = x * 2.0 - y + 0.0;",
        "effects",
    ),
    "NaN": ("if (x >= y) io[0] = 1u;", "if (y <= x) io[0] = 1u;", "if (!(x < y)) io[0] = 1u;", "effects"),
    "arithmetic on a flag": (
        "int kept = n > m ? -1 : 1; if (float(kept) < 0.0) io[0] = 1u;",
        "if (n > m) io[0] = 1u;",
        "int kept = n > m ? -1 : 1; if (float(kept) < 2.0) io[0] = 1u;",
        "effects",
    ),
    "a static that is set on its first use": (
        "for (uint i = 0u; i < n; i++) if (io[i] > 3u) { if (!is_set) { once = 5u; is_set = true; } io[i] *= once; }",
        "for (uint i = 0u; i < n; i++) if (io[i] > 3u) io[i] *= 5u;",
        "for (uint i = 0u; i < n; i++) if (io[i] > 3u) io[i] *= 6u;",
        "effects",
    ),
    "a shift of zero": (
        "uint zero = 0u; io[0] = zero >> n;",
        "uint zero = 0u; io[0] = zero << (m & 31u);",
        "uint zero = 0u; io[0] = zero >> m;",
        "isn't defined",
    ),
    "a shift of what may be zero": (
        "io[0] = m > 2u ? 0u : t >> n;",
        "io[0] = m <= 2u ? t >> n : 0u;",
        "io[0] = (m > 2u ? 0u : t) >> n;",
        "effects",
    ),
    "a switch on a sum of flags": (
        "uint v; switch (uint(n > 2u) + 2u * uint(m > 2u)) { case 0u: case 1u: v = t; break; case 2u: case 3u: v = n; }"
        "io[0] = v;",
        "io[0] = m > 2u ? n : t;",
        "io[0] = n > 2u ? n : t;",
        "effects",
    ),
    "a count of conditions": (
        "uint c = 0u; for (uint i = 0u; i < 6u; i++) if (table[0].x > i) c++; if (c == 6u) io[0] = 1u;",
        f"if ({' && '.join(f'table[0].x > {i}u' for i in range(6))}) io[0] = 1u;",
        f"if ({' && '.join(f'table[0].x > {i}u' for i in range(1, 5))}) io[0] = 1u;",
        "effects",
    ),
    "an array that a loop carries in parts": (
        "float a[4] = second[0].real; for (int i = 0; i < n; i++) if (a[1] > x) a = second[i].real; flag = uint(a[1]);",
        "float a = second[0].real[1]; for (int i = 0; i < n; i++) if (a > x) a = second[i].real[1]; flag = uint(a);",
        "float a = second[0].real[1]; for (int i = 0; i < n; i++) if (a > x) a = second[i].real[2]; flag = uint(a);",
        "effects",
    ),
    "branches and selects": (
        "uint v = 1u; if (n > 2u) { if (m > 2u) v = t; } io[0] = v;",
        "io[0] = m > 2u && n > 2u ? t : 1u;",
        "io[0] = m > 2u || n > 2u ? t : 1u;",
        "effects",
    ),
    "flags": (
        "uint f = 0u; if (n > m) f = 2u; if (f == 2u) io[0] = f + n;",
        "if (n > m) io[0] = n + 2u;",
        "if (n >= m) io[0] = n + 2u;",
        "effects",
    ),
    "a choice that the path settles": (
        "if (t > 2u) io[0] = n & m & t;",
        "uint v = 7u; if (t > 2u) v = n & m; v &= t; if (t > 2u) io[0] = v;",
        "uint v = 7u; if (t > 3u) v = n & m; v &= t; if (t > 2u) io[0] = v;",
        "effects",
    ),
    "switches": (
        "switch (n) { case 1u: io[0] = 5u; break; case 2u: io[0] = 6u; }",
        "if (n == 2u) io[0] = 6u; else if (n == 1u) io[0] = 5u;",
        "if (n == 2u) io[0] = 6u; else io[0] = 5u;",
        "effects",
    ),
    "calls": (
        "uint v = n; keep(v, m); io[0] = v;",
        "io[0] = m > 3u ? n : n + m;",
        "io[0] = n + m;",
        "effects",
    ),
    "undefined values": (
        "uint v; if (n > 0u) v = m; io[0] = v * t;",
        "io[0] = m * t;",
        "uint v; if (n > 1u) v = m; io[0] = v * t;",
        "effects",
    ),
    "overlapping buffers": (
        "uint v = io[0]; io[1] = 1u; second[0].other[0] = v; io[2] = io[0];",
        "io[1] = 1u; second[0].other[0] = io[0]; io[2] = io[0];",
        "uint v = io[0]; io[1] = 1u; second[0].other[0] = v; io[2] = v;",
        "may overlap",
    ),
    "overwritten stores": (
        "io[0] = 1u; io[1] = 2u; io[0] = 3u; barrier(); io[0] = 4u;",
        "io[1] = 2u; io[0] = 3u; barrier(); io[0] = 4u;",
        "io[1] = 2u; barrier(); io[0] = 4u;",
        "effects",
    ),
    "addresses": (
        "link.a = 1u; link.b = 2u; io[0] = link.a; io[1] = link.a;",
        "link.a = 1u; link.b = 2u; io[0] = 1u; io[1] = link.a;",
        "link.a = 1u; link.b = 2u; io[0] = 1u; io[1] = 1u;",
        "effects",
    ),
    "barriers": (
        "tile[t] = n; io[1] = tile[t]; barrier(); io[0] = tile[t];",
        "tile[t] = n; io[1] = n; barrier(); io[0] = tile[t];",
        "tile[t] = n; io[1] = n; barrier(); io[0] = n;",
        "effects",
    ),
    "a barrier in both arms": (
        "barrier(); if (t > 2u) io[0] = 1u; else io[1] = 1u;",
        "barrier(); if (t <= 2u) io[1] = 1u; else io[0] = 1u;",
        "if (t > 2u) { barrier(); io[0] = 1u; } else { barrier(); io[1] = 1u; }",
        "other invocations",
    ),
    "unread shared memory": (
        "spare[t] += 1u; tile[t] = n; barrier(); io[0] = tile[0];",
        "tile[t] = n; barrier(); io[0] = tile[0];",
        "barrier(); io[0] = tile[0];",
        "effects",
    ),
    "shared memory that only feeds itself": (
        "spare[t] = n; tile[t] = m; io[0] = spare[t];",
        "io[0] = n;",
        "io[0] = m;",
        "effects",
    ),
    "buffers across a barrier": (
        "uint v = second[0].other[0], w = io[t]; io[8u + t] = 1u; barrier(); tile[t] = v; io[0] = tile[0];",
        "uint v = second[0].other[0]; io[8u + t] = 1u; barrier(); tile[t] = v; io[0] = tile[0];",
        "io[8u + t] = 1u; barrier(); tile[t] = second[0].other[0]; io[0] = tile[0];",
        "barrier",
    ),
    "atomics": ("atomicAdd(io[0], 1u + n);", "atomicAdd(io[0], n + 1u);", "io[0] += n + 1u;", "atomic"),
    "coherent loads": ("io[0] = flag + flag;", "uint v = flag; io[0] = v + flag;", "io[0] = flag * 2u;", "volatile"),
    "loops": (
        "uint a = 0u, b = 0u, c = 0u; for (uint i = 0u; i < n; i++) { a += i; b += 2u * i; c += a; } io[0] = a - b;",
        "uint b = 0u, a = 0u, i = 0u; while (i < n) { b += i + i; a += i++; } io[0] = a - b;",
        "uint b = 0u, a = 0u, i = 0u; while (i < n) { b += i + i; a += i++; } io[0] = b - a;",
        "effects",
    ),
    "a difference on a late trip": (
        "uint s = 0u; for (uint i = 0u; i < n; i++) s += i; io[0] = s;",
        "uint s = 0u; for (uint i = 0u; n > i; ++i) s = i + s; io[0] = s;",
        "uint s = 0u; for (uint i = 0u; i < n; i++) s += i == 9999u ? 0u : i; io[0] = s;",
        "effects",
    ),
    "values that part late": (
        "uint a = 0u, b = 0u, c = 0u; for (uint i = 0u; i < n; i++) { a = b; b = c; c = i; } io[0] = a;",
        "uint c = 0u, b = 0u, a = 0u; for (uint i = 0u; i < n; i++) { a = b; b = c; c = i; } io[0] = a;",
        "uint a = 0u, b = 0u, c = 0u; for (uint i = 0u; i < n; i++) { a = b; b = c; c = i; } io[0] = 0u;",
        "effects",
    ),
    "a loop that may not end": (
        "uint v = n; while (v != m) v += 2u; io[0] = 1u;",
        "io[0] = 1u;",
        "uint v = n; while (v != m) v += 4u; io[0] = 1u;",
        "no twin",
    ),
    "unrolling": (
        "uint i = 0u; for (; i < 2u; i++) if (io[i] == n) break; io[3] = i;",
        "uint i = 0u; if (io[0] != n) { i = 1u; if (io[1] != n) i = 2u; } io[3] = i;",
        "uint i = 0u; if (io[0] != n) i = 1u; io[3] = i;",
        "effects",
    ),
    "a step past the limit": (
        "for (uint i = n; i < 4u; i += 4u) io[i] = 1u; for (uint i = m; i < 4u; i += 3u) io[i] = 2u;",
        "if (n < 4u) io[n] = 1u; for (uint i = m; i < 4u; i += 3u) io[i] = 2u;",
        "if (n < 4u) io[n] = 1u; if (m < 4u) io[m] = 2u;",
        "effects",
    ),
    "a hoisted load": (
        "for (uint i = 0u; i < n; i++) second[0].other[i] = table[m].x;",
        "uint v; if (0u < n) v = table[m].x; for (uint i = 0u; i < n; i++) second[0].other[i] = v;",
        "uint v = table[m].x; for (uint i = 0u; i < n; i++) second[0].other[i] = v;",
        "out of bounds",
    ),
    "a load past a loop's stores": (
        "for (uint i = 0u; i < n; i++) { io[i] = io[0] + tile[0]; }",
        "uint v = tile[0]; for (uint i = 0u; i < n; i++) { io[i] = io[0] + v; }",
        "uint v; if (0u < n) v = io[0]; for (uint i = 0u; i < n; i++) { io[i] = v + tile[0]; }",
        "effects",
    ),
    "a promise of the last trip only": (
        "uint i = 0u; while (io[i] != 0u) i++; io[0] = table[i].x;",
        "uint i = 0u; while (io[i] != 0u) ++i; uint v = table[i].x; io[0] = v;",
        "uint i = 0u, v; do { v = table[i].x; if (io[i] == 0u) break; i++; } while (true); io[0] = v;",
        "out of bounds",
    ),
    "division": (
        "if (m != 0u) io[0] = n / m + n / 3u;",
        "uint v = n / 3u; if (m != 0u) io[0] = n / m + v;",
        "uint v = n / m; if (m != 0u) io[0] = v + n / 3u;",
        "divide",
    ),
    "unbound descriptors": (
        "if (n > 0u) io[0] = second[3].other[0] + m;",
        "uint v = m; if (n > 0u) io[0] = second[3].other[0] + v;",
        "uint v = floatBitsToUint(second[3].real[0]); if (n > 0u) io[0] = second[3].other[0] + m;",
        "descriptor",
    ),
    "copied arrays": (
        "uvec4 copy[4] = table; io[0] = copy[n].y;",
        "io[0] = table[n].y;",
        "io[0] = table[n].z;",
        "effects",
    ),
    "tables of results": (
        "uint a[3] = uint[](table[0].x * m, table[1].x * m, table[2].x * m); io[0] = a[n] + table[n].y;",
        "io[0] = table[n].x * m + table[n].y;",
        "io[0] = table[n & 1u].x * m + table[n].y;",
        "effects",
    ),
    "a part of what an address leads to": (
        "uint copy[4] = link.rows; io[0] = copy[n];",
        "io[0] = link.rows[n];",
        "uint v = link.rows[m]; io[0] = link.rows[n];",
        "address",
    ),
    "local arrays": (
        "uint a[size]; a[n] = 1u; a[n + 1u] = 2u; a[m] = a[n]; io[0] = a[n];",
        "uint a[size]; a[n] = 1u; a[n + 1u] = 2u; a[m] = 1u; io[0] = a[n];",
        "io[0] = 2u;",
        "effects",
    ),
    "specialization constants": ("io[0] = size * 2u;", "io[0] = size + size;", "io[0] = 8u;", "effects"),
    "NonUniform": (
        "io[t] = second[nonuniformEXT(t & 3u)].other[0];",
        "uint i = 3u & t; io[t] = second[nonuniformEXT(i)].other[0];",
        "io[t] = second[t & 3u].other[0];",
        "NonUniform",
    ),
    "a waterfall's break block": (
        "for (;;) { uint i = subgroupBroadcastFirst(t); if (i == t) { io[t] = second[i].other[0]; break; } }",
        "uint v; for (;;) { uint i = subgroupBroadcastFirst(t); if (t == i) { v = second[i].other[0]; break; } }"
        "io[t] = v;",
        "uint i; for (;;) { i = subgroupBroadcastFirst(t); if (i == t) break; } io[t] = second[i].other[0];",
        "uniform",
    ),
    "a reduction in a break block": (
        "uint v; for (uint i = 0u; ; i++) if (i == t) { v = subgroupAdd(1u); break; } io[t] = v;",
        "uint v, i = 0u; while (true) { if (t == i) { v = subgroupAdd(1u); break; } i++; } io[t] = v;",
        "for (uint i = 0u; ; i++) if (i == t) break; io[t] = subgroupAdd(1u);",
        "other invocations",
    ),
    "operands in other invocations": (
        "uint v = subgroupAdd(t > 2u ? n : m); if (t > 2u) io[t] = v;",
        "uint v = subgroupAdd(t <= 2u ? m : n); if (t > 2u) io[t] = v;",
        "uint v = subgroupAdd(n); if (t > 2u) io[t] = v;",
        "effects",
    ),
    "precise": (
        "precise float v = x * y + x; second[0].real[0] = v;",
        "precise float v = x + y * x; second[0].real[0] = v;",
        "second[0].real[0] = x * y + x;",
        "precise",
    ),
    "relaxed precision": (
        "mediump float v = x; second[0].real[0] = v; second[0].real[1] = y;",
        "second[0].real[0] = x; second[0].real[1] = y;",
        "mediump float v = y; second[0].real[0] = x; second[0].real[1] = v;",
        "precision",
    ),
}
FRAGMENT = {
    "derivatives": (
        "vec4 s = texture(image, uv); if (n > 0u && uv.x < 0.5) color = s;",
        "if (n > 0u) { vec4 s = texture(image, uv); if (uv.x < 0.5) color = s; }",
        "if (n > 0u && uv.x < 0.5) color = texture(image, uv);",
        "other invocations",
    ),
    "discard": (
        "color = vec4(1); if (uv.x < 0.5) discard;",
        "if (0.5 > uv.x) discard; color = vec4(1);",
        "color = vec4(1);",
        "effects",
    ),
}


def shader(body, stage="comp", head=None):
    return sketches.glsl(f"{EXTENSIONS}{head or HEADS[stage]}void main() {{ {body} }}", stage, ENV)


@pytest.mark.parametrize("name", [*COMPUTE, *FRAGMENT])
def test_a_right_rewrite_is_proved_and_a_wrong_one_is_not(name):
    *bodies, words = (COMPUTE | FRAGMENT)[name]
    before, right, wrong = (shader(body, "comp" if name in COMPUTE else "frag") for body in bodies)
    assert proof_of(before, right).reason == ""
    assert proof_of(before, spirula.optimize(before, target_env=ENV)).reason == ""
    refusal = proof_of(before, wrong)
    assert words in refusal.reason
    assert refusal.mismatch is None


def edited(module, pattern, replacement):
    text, count = re.subn(pattern, replacement, oracles.disassemble(module), count=1)
    assert count
    return oracles.assemble(text, ENV)


@pytest.mark.parametrize(
    ("pattern", "replacement", "expected"),
    [
        ("OpDecorate %uv", r"OpDecorate %uv Centroid\n\g<0>", ("`uv` (Input, Location 0)", "lacks Centroid")),
        ("%color Location 0", "%color Location 1", ("`color` (Output, Location 1)", "lacks it")),
        ("OriginUpperLeft", r"\g<0>\nOpExecutionMode %main EarlyFragmentTests", ("the execution modes", "lacks Early")),
        ("OriginUpperLeft", r"\g<0>\nOpExecutionMode %main RoundingModeRTZ 32", ("the execution modes", "lacks Round")),
    ],
)
def test_another_interface_is_a_certain_difference(pattern, replacement, expected):
    before = shader("color = vec4(uv, 0, 1);", "frag")
    mismatch = proof_of(before, edited(before, pattern, replacement)).mismatch
    assert mismatch.place == expected[0]
    assert mismatch.before.startswith(expected[1])


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        ("ArrayStride 4", "ArrayStride 8"),
        ("%second Binding 1", "%second Binding 5"),
        ("OpDecorate %second", r"OpDecorate %second Restrict\n\g<0>"),
        ("%copy AliasedPointer", "%copy RestrictPointer"),
        ("Aligned 4", "Aligned 16"),
        ("%size SpecId 0", "%size SpecId 1"),
        ("(%size = OpSpecConstant %uint) 4", r"\1 5"),
    ],
)
def test_another_declaration_is_not_proved(pattern, replacement):
    before = shader("Link copy = link; io[0] = second[0].other[size] + copy.b; second[0].real[1] = x;")
    assert proof_of(before, before).is_proved
    assert not proof_of(before, edited(before, pattern, replacement)).is_proved


def test_an_array_may_not_be_loaded_at_less_precision():
    before = shader("float copy[4] = second[0].real; second[1].real[0] = copy[1];")
    load = re.search(r"(%\w+) = OpLoad %_arr_float", oracles.disassemble(before))[1]
    relaxed = edited(before, "OpDecorate %second", rf"OpDecorate {load} RelaxedPrecision\n\g<0>")
    assert "less precision" in proof_of(before, relaxed).reason


def test_the_alignment_of_a_local_is_no_promise():
    before = shader("uint a[2]; a[n] = 1u; a[m] = 2u; io[0] = a[t];")
    assert proof_of(before, edited(before, "OpStore %\\d+ %uint_2", r"\g<0> Aligned 8")).is_proved


@pytest.mark.parametrize("stated", ["Aligned 2", "Aligned 4", ""])
def test_a_kernel_may_not_assume_even_the_alignment_of_a_type(stated):
    def kernel(operands):
        text = f"""OpCapability Addresses
            OpCapability Kernel
            OpMemoryModel Physical32 OpenCL
            OpEntryPoint Kernel %main "main"
            %void = OpTypeVoid
            %uint = OpTypeInt 32 0
            %one = OpConstant %uint 1
            %Pointer = OpTypePointer CrossWorkgroup %uint
            %Main = OpTypeFunction %void %Pointer
            %main = OpFunction %void None %Main
            %out = OpFunctionParameter %Pointer
            %entry = OpLabel
            OpStore %out %one {operands}
            OpReturn
            OpFunctionEnd"""
        return oracles.assemble(text, "spv1.2")

    assert proof_of(kernel(stated), kernel("Aligned 1")).is_proved
    assert "alignment" in proof_of(kernel("Aligned 1"), kernel(stated)).reason


def test_a_static_may_become_a_local():
    body = COMPUTE["a static that is set on its first use"][0]
    assert proof_of(shader(body), shader(f"uint once; bool is_set = false; {body}")).reason == ""


def test_only_one_of_two_loops_with_a_count_may_be_unrolled():
    """The other is too much work to unroll in both modules."""
    inner = "for (uint i = 0u; i < 200u; i++) { v = f9(v); io[i] = v; }"
    head = HEADS["comp"] + "uint f0(uint v) { return v * v + n; }"
    head += "".join(f"uint f{k + 1}(uint v) {{ return f{k}(f{k}(v)); }}" for k in range(9))
    before = shader(f"uint v = m; for (uint i = 0u; i < 200u; i++) v ^= v >> 3; {inner}", head=head)
    assert proof_of(before, shader(f"uint v = m; {'v ^= v >> 3;' * 200} {inner}", head=head)).reason == ""


def test_a_search_for_a_descriptor_may_be_optimized_but_not_dropped():
    sketch = f"""OpCapability ShaderNonUniform
        OpCapability RuntimeDescriptorArray
        {sketches.bound("%pages")}
        OpDecorate %marked NonUniform
        %Pages = OpTypeRuntimeArray %Io
        %pages = OpVariable %StorageBuffer_Pages StorageBuffer
        %main = function %void ()
        %marked = read 0
        %index = OpIAdd %uint %marked %u1
        %word = OpAccessChain %StorageBuffer_uint %pages %index %u0 %u0
        %value = OpLoad %uint %word
        write 1 %value
        OpReturn
        end"""
    searching = spirula.legalize(sketches.assemble(sketch, ENV), target_env=ENV)
    assert oracles.disassemble(searching).count("OpLoopMerge") > 1
    assert proof_of(searching, spirula.optimize(searching, target_env=ENV)).reason == ""
    unmarked = sketch.replace("OpDecorate %marked NonUniform", "")
    assert not proof_of(searching, sketches.assemble(unmarked, ENV)).is_proved


def test_pinned_constants_have_their_values():
    before, after = shader("io[0] = size * 2u;"), shader("io[0] = 14u;")
    assert proof_of(before, after, {0: 7}).is_proved
    assert not proof_of(before, after, {0: 4}).is_proved


@pytest.mark.parametrize("qualifier", ["", "invariant gl_Position;"])
def test_an_inexact_fold_may_not_feed_an_invariant_output(qualifier):
    head = f"{qualifier} layout(location = 0) out float shade;\n"
    before = shader("float a = 2.0, b = 4.0; gl_Position = vec4(sqrt(b)); shade = sqrt(a + a);", "vert", head)
    assert proof_of(before, shader("float b = 4.0; gl_Position = vec4(sqrt(b)); shade = 2.0;", "vert", head)).is_proved
    folded = proof_of(before, shader("gl_Position = vec4(2.0); shade = 2.0;", "vert", head))
    assert folded.reason == ("an Invariant output is computed in another way" if qualifier else "")


def test_float_modes_stop_inexact_folds():
    before = shader("float a = 1.0, b = 3.0; second[0].real[0] = a / b;")
    after = shader("second[0].real[0] = 1.0 / 3.0;")
    assert proof_of(before, after).is_proved
    mode = "LocalSize(Id)? .*", r"\g<0>\nOpExecutionMode %main RoundingModeRTZ 32"
    assert not proof_of(edited(before, *mode), edited(after, *mode)).is_proved


def test_leads_name_the_constant_the_condition_and_the_input():
    proof = proof_of(shader("io[0] = n < 77u ? 1u : 2u;"), shader("io[0] = n < 123456u ? 1u : 2u;"))
    assert {(32, 77), (32, 123456)} <= set(proof.constants)
    assert [each.args[1].value for each in proof.after.conditions] == [123456]
    assert proof.before.inputs[0].data_type.name == "Push"
    assert not proof.is_beyond_testing


def test_most_outputs_of_the_optimizer_cases_are_proved():
    plain = [
        case for case in cases.load("opt") if not case.options and "OpEntryPoint" in oracles.disassemble(case.module)
    ]
    unproved = [
        case.name
        for case in plain
        if not proof_of(case.module, spirula.optimize(case.module, target_env=case.env)).is_proved
    ]
    assert len(unproved) <= len(plain) // 10, unproved


@pytest.mark.parametrize("kind", ["glsl", "control", "pointers"])
def test_no_planted_fault_that_changes_a_result_is_proved(kind, runner):
    counts = collections.Counter()
    assert [wrong for seed in range(8) for wrong in judge_generated(kind, seed, runner, counts, rounds=2)] == []
    assert counts["faults not proved"] >= 8


def call_chain(depth, calls):
    lines = ["%f0 = function %void ()", "write 0 %u1", "OpReturn", "end"]
    for level in range(1, depth + 1):
        body = [f"%c{level}_{each} = OpFunctionCall %void %f{level - 1}" for each in range(calls)]
        lines += [f"%f{level} = function %void ()", *body, "OpReturn", "end"]
    lines += ["%main = function %void ()", f"%c = OpFunctionCall %void %f{depth}", "OpReturn", "end"]
    return sketches.assemble("\n".join(lines), ENV)


@pytest.mark.parametrize(("depth", "calls", "words"), [(3000, 1, "nest more than"), (60, 2, "too long")])
def test_it_gives_up_past_its_limits(depth, calls, words):
    module = call_chain(depth, calls)
    assert words in proof_of(module, module).reason


def test_choices_between_large_choices_do_not_multiply():
    """The selectors are tested first, so their conditions lie below those of the values."""
    first = "".join(f"if (table[{k}].x == 1u) io[{k}] = 1u;" for k in range(4))
    values = "".join(
        f"uint v{k} = n;" + "".join(f"if (second[0].other[{k}] == {j}u) v{k} = m * {40 * k + j}u;" for j in range(40))
        for k in range(4)
    )
    choice = "".join(f"if (table[{k}].x == 1u) v = v{k};" for k in range(4))
    before, wrong = (shader(f"{first} {values} uint v = t; {choice} io[9] = v + {k}u;") for k in (1, 2))
    assert proof_of(before, spirula.optimize(before, target_env=ENV)).reason == ""
    assert "effects" in proof_of(before, wrong).reason


def test_long_chains_need_no_deep_recursion():
    steps = "".join(f"if (n > {k}u) v = v * m + {k}u; a[v & 3u] = v;" for k in range(300))
    before = shader(f"uint v, a[4]; if (t > 0u) v = m; {steps} io[0] = a[1];")
    assert proof_of(before, shader(f"uint v = m, a[4]; {steps} io[0] = a[1];")).is_proved
