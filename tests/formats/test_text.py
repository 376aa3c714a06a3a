import struct
import subprocess
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spirula
from spirula import InputError
from spirula._core.grammar import specs
from support import cases, corpus, oracles

SAMPLE = "legalize/debug-declare-in-dont-inline-callee"
FLOATS = {
    "OpTypeFloat 16": 16,
    "OpTypeFloat 32": 32,
    "OpTypeFloat 64": 64,
    "OpTypeFloat 16 BFloat16KHR": 16,
    "OpTypeFloat 8 Float8E4M3EXT": 8,
    "OpTypeFloat 8 Float8E5M2EXT": 8,
}


def assemble(text, **options):
    return spirula.assemble(text + "\n", **options)


def verdict(assembler, text, **options):
    try:
        return assembler(text, **options)
    except (InputError, oracles.OracleError):
        return None


def exact_round_trip(binary, **options):
    return spirula.assemble(spirula.disassemble(binary, raw_id=True, **options), preserve_numeric_ids=True)[20:]


def test_corpus_text_and_words_are_those_of_the_khronos_tools(shared):
    for name, binary in corpus.valid_modules(shared):
        ours, theirs = spirula.disassemble(binary), oracles.disassemble(binary)
        assert ours == theirs, name
        again = spirula.assemble(theirs)
        assert again[8:] == oracles.assemble(ours)[8:] and again[4:8] == binary[4:8], name
        assert corpus.renumbered(again) == corpus.renumbered(binary), name


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["raw_id"],
        ["offsets"],
        ["comment"],
        ["comment", "offsets", "no_indent"],
        ["nested_indent", "comment", "no_header"],
    ],
    ids=" ".join,
)
def test_layouts_are_those_of_spirv_dis(flags):
    source = """#version 450
        layout(location = 0) out vec4 colour;
        layout(binding = 0) uniform Settings { int count; float weights[2]; };
        float twice(float x) { return x * 2; }
        void main() { for (int i = 0; i < count; i++) {
            if (i > 2) colour += gl_FragCoord; else switch (i) { case 0: colour = vec4(twice(.1)); break; } } }"""
    binary = oracles.glslang(source, "frag")
    command = [oracles.tool("spirv-dis"), *["--" + flag.replace("_", "-") for flag in flags]]
    expected = subprocess.run(command, input=binary, capture_output=True, check=True).stdout.decode()
    options = {flag.removeprefix("no_"): not flag.startswith("no_") for flag in flags}
    assert spirula.disassemble(binary, **options) == expected


def test_names_of_ids_are_those_of_spirv_dis():
    built_ins = " ".join(f"OpDecorate %b{value} BuiltIn !{value}" for value in specs.operand_kind("BuiltIn").values())
    binary = oracles.assemble(f"""
        OpName %a "" OpName %b "a.b é" OpName %c "x" OpName %d "x" OpName %e "x_0" OpName %f "x" OpName %c "again"
        OpName %g "9" OpName %h "float" %nine = OpTypeSampler OpName %late "9"
        %float = OpTypeFloat 32 %odd = OpTypeInt 24 1 %n = OpConstant %odd -3 %v = OpTypeVector %float 3
        %m = OpTypeMatrix %v 2 %array = OpTypeArray %m %n %p = OpTypePointer Uniform %s %s = OpTypeStruct
        %o = OpTypeOpaque "a b" %pipe = OpTypePipe ReadOnly %q = OpTypeQueue %u = OpTypeUntypedPointerKHR Input
        %tiny = OpConstant %float -1e-5 {built_ins}""")
    assert spirula.disassemble(binary) == oracles.disassemble(binary)


@pytest.mark.parametrize(
    "text",
    [
        'OpName %a "quote \\" slash \\\\ n \\n; no comment\nsecond line é"; comment " here\nOpNop;tight',
        '!1 !0x10 3 %x "a" 1.5 -1 OpNop',
        "%r = OpIAdd !5 %a %b %s = OpIAdd %t !5 OpMemoryModel !1 OpCapability !1 2",
        "%t = OpTypeInt !32 !1 %c = OpConstant %t -1",
        'OpUnknown(999, 4) %a "a" !2 OpUnknown(0,1)',
        "OpSource GLSL 010 OpSource GLSL +5 OpSource GLSL 0X1f",
        "OpStore %a %b MakePointerAvailable|Volatile|Aligned 4 %scope",
        "%a = OpSpecConstantOp %t CompositeExtract %b 1 2 OpDecorate %a FPMaxErrorDecorationINTEL 2",
        "%t = OpTypeInt 64 1 %a = OpUndef %t OpSwitch %a %b -1 %c 0x100000000 %d",
        '%e = OpExtInstImport "NonSemantic.Any" %a = OpExtInst %t %e 13 %x %y',
        '%e = OpExtInstImport "NonSemantic.DebugPrintf" %a = OpExtInst %t %e 1 %x %b = OpExtInst %t %e DebugPrintf %x',
        '%e = OpExtInstImport "OpenCL.std" %a = OpExtInst %t %e vloadn %x %y 4',
        "OpCapability SplitBarrierEXT %r = OpCooperativeMatrixPerElementOpEXT %t %m %f",
        "%5 = OpIAdd %a %1 %b %010 = OpIAdd %8 %c %0x10",
    ],
)
@pytest.mark.parametrize("preserve", [False, True])
def test_words_are_those_of_spirv_as(text, preserve):
    assert assemble(text, preserve_numeric_ids=preserve) == oracles.assemble(text, preserve_numeric_ids=preserve)


@pytest.mark.parametrize(
    "declaration", [*list(FLOATS)[:4], *[f"OpTypeInt {w} {s}" for w in (8, 16, 32, 64) for s in (0, 1)]]
)
def test_literals_are_read_as_spirv_as_reads_them(declaration):
    literals = """0 -0 1 +1 -1 010 09 127 128 -128 -129 255 256 0xff 0x100 -0x80 0xffff 65504 65520 65536 448 449
        0x80000000 2147483648 18446744073709551615 18446744073709551616 -9223372036854775808 1. .5 . 1e 1E3 0.1 0.3
        1.00097655 1e-7 1e-40 1e-46 5e-324 3.4028235e38 1e39 1e309 inf nan 1.0f 1_0 0x1.8 0x.8p0 0x1.ep7 0x10p-3
        0x1.000003p0 0x1.006p0 0x1.8p-149 0x1p-2000 0x0p0 -0x0.0018p-126"""
    for literal in literals.split():
        text = f"%t = {declaration} %c = OpConstant %t {literal}"
        assert verdict(assemble, text) == verdict(oracles.assemble, text), literal


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("Float8E4M3EXT", {"1": 0x38, "-0.3": 0xA9, "256": 0x78, "448": 0x7E, "449": None, "0x1p9": None}),
        ("Float8E5M2EXT", {"1": 0x3C, "1e-40": 0, "57344": 0x7B, "65536": None, "0x1p16": 0x7C}),
    ],
)
def test_8_bit_floats(encoding, expected):
    """spirv-as is no oracle here: it reads 256 as 448 in the first encoding, and 1e-40 as 0.03125 in the second."""
    for literal, bits in expected.items():
        binary = verdict(assemble, f"%t = OpTypeFloat 8 {encoding} %c = OpConstant %t {literal}")
        assert (binary and binary[-4]) == bits, literal


@pytest.mark.parametrize(("declaration", "width"), FLOATS.items())
@settings(max_examples=20)
@given(seed=st.randoms(use_true_random=False))
def test_floats_are_spelled_as_spirv_dis_does_and_keep_their_bits(declaration, width, seed):
    top = 1 << width
    edges = [0, 1, top // 2, top - 1, top // 2 - 1, 0x7F800000 % top, 0x7F800001 % top, 0x7C01 % top]
    values = range(256) if width == 8 else edges + [seed.getrandbits(width) >> shift for shift in (0, 0, 0, 9, 12)]
    lines = [f"%c{i} = OpConstant %t !{v & 0xFFFFFFFF} {v >> 32 if width == 64 else ''}" for i, v in enumerate(values)]
    binary = oracles.assemble(f"%t = {declaration} {' '.join(lines)}")
    assert spirula.disassemble(binary) == oracles.disassemble(binary)
    assert spirula.assemble(spirula.disassemble(binary)) == binary


@given(st.integers(0, 0x7F7FFFFE), st.sampled_from([-1, 0, 1]))
def test_a_decimal_near_a_tie_is_rounded_once(bits, side):
    below, above = (Fraction(struct.unpack("<f", struct.pack("<I", b))[0]) for b in (bits, bits + 1))
    digits = int((below + above) / 2 * 10**200) + side
    binary = assemble(f"%t = OpTypeFloat 32 %c = OpConstant %t {digits}e-200")
    assert binary[-4:] == struct.pack("<I", bits + (side > 0 or (side == 0 and bits % 2)))


@pytest.mark.parametrize(
    "text",
    [
        "OpName %1 !0x41004142",
        "OpEntryPoint Vertex %1 !0x41004142 %2",
        "OpDecorate %1 LinkageAttributes !0x41004142 !1",
        "%1 = OpTypeInt 8 0 %2 = OpConstant %1 !0x1ff",
        "%1 = OpTypeInt 16 1 %2 = OpUndef %1 OpSwitch %2 %3 !0xffff %4 !1 %5",
        "%1 = OpTypeInt 128 1 %2 = OpConstant %1 -170141183460469231731687303715884105728",
        'OpName %1 "\udcff\udcfe \x1b[2J \r\n \r \x85 \u2028"',
        'OpName %1 "2" OpStore %1 %2',
    ],
)
def test_odd_words_survive_a_listing(text):
    binary = assemble(text)
    assert spirula.assemble(spirula.disassemble(binary, comment=True)) == binary


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(5, 2000), st.integers(0, 70) | st.integers(0, 2**32 - 1)), max_size=3))
def test_a_damaged_binary_is_refused_or_listed_word_for_word(changes):
    binary = bytearray(cases.named(SAMPLE).module)
    for index, word in changes:
        struct.pack_into("<I", binary, 20 + 4 * index % (len(binary) - 20), min(word, 2**32 - 2))
    try:
        friendly = spirula.disassemble(binary, comment=True, nested_indent=True, handle_unknown_opcodes=True)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert len(spirula.assemble(friendly)) == len(binary)
        assert exact_round_trip(binary, handle_unknown_opcodes=True) == binary[20:]


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.integers(0, 12), st.text(' \n%="\\;!|(),-.0x19OpTé\0', max_size=4))
def test_damaged_text_is_assembled_or_refused(at, length, inserted):
    text = oracles.disassemble(cases.named(SAMPLE).module)
    at %= len(text)
    damaged = text[:at] + inserted + text[at + length :]
    ours, theirs = verdict(assemble, damaged, target_env="spv1.6"), verdict(oracles.assemble, damaged)
    assert ours == theirs or theirs is None or "\0" in damaged


def test_an_unknown_opcode_is_refused_by_number_unless_asked_for():
    binary = assemble("OpUnknown(999, 3) 1 2")
    with pytest.raises(InputError, match="opcode 999"):
        spirula.disassemble(binary)
    assert exact_round_trip(binary, handle_unknown_opcodes=True) == binary[20:]


def test_names_of_nested_types_stay_bounded():
    text = "%t0 = OpTypeVoid " + " ".join(f"%t{n + 1} = OpTypeArray %t{n} %t{n}" for n in range(100))
    binary = assemble(text)
    listing = spirula.disassemble(binary)
    assert len(listing) < 10**6 and spirula.assemble(listing) == binary


@pytest.mark.parametrize(
    ("text", "env", "minor"),
    [
        ("OpNop", None, 6),
        ("; SPIR-V\n\n  ; Version: 1.3\nOpNop", None, 3),
        ("; Version: 1.3\nOpNop", "vulkan1.2", 5),
        ("OpNop\n; Version: 1.3", None, 6),
        ("; Version: 1.30\nOpNop", None, 6),
    ],
)
def test_the_version_comes_from_the_environment_or_the_header(text, env, minor):
    assert assemble(text, target_env=env)[4:8] == bytes([0, minor, 1, 0])


@pytest.mark.parametrize(
    ("text", "line", "column", "expected"),
    [
        ("OpNop\n  OpCapabilty Shader", 2, 3, "did you mean `OpCapability`?"),
        ("OpCapability shader", 1, 14, "did you mean `Shader`?"),
        ('OpName %a "x\ny" ; OpNop\n\t%b = OpIAdd %t %a 5', 3, 20, "expected an id"),
        ("%a = OpIAdd %t %b\n%c = OpTypeVoid", 1, 6, "OpIAdd lacks its Operand 2"),
        ("OpNop OpNop 5", 1, 13, "the OpNop before it takes no more operands"),
        ('OpNop\nOpName %a "open\nOpNop', 2, 11, "no closing quotation mark"),
        ("%t = OpTypeInt 8 0\n%c = OpConstant %t 256", 2, 20, "doesn't fit its type, 8-bit unsigned integer"),
        ("%c = OpConstant %t 1", 1, 17, "defined before it"),
        ("OpTypeVoid", 1, 1, "needs a result id"),
        ("%a=OpTypeVoid", 1, 1, "a space on each side"),
        ("%a =", 1, 4, "an instruction must follow"),
        ("%a.b = OpTypeVoid", 1, 1, "letters, digits and underscores"),
        ("// note\nOpCapability Shader", 1, 1, "a comment starts with `;`"),
        ('%e = OpExtInstImport "GLSL.std.450"\n%r = OpExtInst %t %e sin %x', 2, 22, "did you mean"),
        ("OpNop\n%s = OpTypeStruct" + " %a" * 65534, 2, 6, "the limit is 65535"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_has_its_line_and_column(text, line, column, expected):
    with pytest.raises(InputError) as caught:
        assemble(text)
    diagnostic = caught.value.diagnostics[0]
    assert (diagnostic.line, diagnostic.column) == (line, column)
    assert expected in str(diagnostic)
    assert diagnostic.listing[0][diagnostic.span[0]] == text.split("\n")[line - 1][column - 1]


def test_ids_that_differ_only_in_the_middle_stay_apart():
    names = [f"%same_start{'_' * padding}{middle}_same_end" for padding in (0, 3, 17) for middle in range(40)]
    text = "\n".join(f"{name} = OpTypeStruct {other}" for name, other in zip(names, reversed(names), strict=True))
    assert spirula.assemble(text)[12:] == oracles.assemble(text)[12:]


@pytest.mark.parametrize("space", ["\t", "\r\n", "\u00a0", "\u2003", ' ; é "\n', " " * 9])
def test_any_white_space_parts_tokens(space):
    words = ["OpName", "%é", '"a b;\\"c"', "%é", "=", "OpTypeInt", "32", "0"]
    expected = oracles.assemble(" ".join(words).replace("é", "e"))
    assert spirula.assemble("OpNop\n" + space.join(words))[24:] == expected[20:]
