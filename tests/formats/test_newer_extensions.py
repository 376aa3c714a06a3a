"""The extensions that tools/newer_grammar.py adds, from text to an optimized module."""

import pytest

import spirula
from support import oracles
from support.commands import spirula as command
from support.mutation import seeds

ENCODINGS = {"Float4E2M1EXT": 4, "Float6E2M3EXT": 6, "Float6E3M2EXT": 6, "Float8UnsignedE8M0EXT": 8, "MXInt8EXT": 8}
WIDENING = """
    OpCapability Shader
    OpCapability Float4EXT
    OpCapability Float6EXT
    OpCapability Float8UnsignedE8M0EXT
    OpCapability MXInt8EXT
    OpExtension "SPV_EXT_ocp_microscaling_types"
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %out
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %out Location 0
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %float = OpTypeFloat 32
    %small = OpTypeFloat {width} {encoding}
    %pointer = OpTypePointer Output %float
    %out = OpVariable %pointer Output
    %constant = {constant}
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %wide = OpFConvert %float %constant
    OpStore %out %wide
    OpReturn
    OpFunctionEnd
"""


def constant(encoding, literal):
    return f"%t = OpTypeFloat {ENCODINGS[encoding]} {encoding}\n%c = OpConstant %t {literal}"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_value_is_listed_as_spirv_dis_lists_it_and_read_back(encoding):
    for bits in range(1 << ENCODINGS[encoding]):
        binary = oracles.assemble(constant(encoding, f"!{bits}"))
        text = spirula.disassemble(binary)
        assert text == oracles.disassemble(binary)
        assert spirula.assemble(text) == binary


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("Float4E2M1EXT", {"0.99": 1, "-0": 8, "4": 6, "6": 7, "6.5": None, "0x1p-1": 1, "0x1p+3": None}),
        ("Float6E2M3EXT", {"1.3": 10, "5": 26, "7.5": 31, "7.9": None, "1e-39": 0, "1e39": None}),
        ("Float6E3M2EXT", {"0.1": 1, "16": 28, "-28": 63, "30": None}),
        ("Float8UnsignedE8M0EXT", {"1": 127, "0x1p-127": 0, "0": None, "-1": None, "3": None, "0x1p+2000": None}),
        ("MXInt8EXT", {"-0": 0, "-1": 192, "-2": 128, "1.984375": 127, "2": None, "0.1": None, "nan": None}),
    ],
)
def test_literals(encoding, expected):
    """spirv-as is no oracle here: it reads 4 as 6 in the first encoding, and refuses -2 in the last."""
    for literal, bits in expected.items():
        if bits is None:
            with pytest.raises(spirula.SpirulaError):
                spirula.assemble(constant(encoding, literal))
        else:
            assert spirula.assemble(constant(encoding, literal))[-4] == bits, literal


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("value", ["OpConstant %small 1", "OpConstantNull %small"])
def test_encodings_are_not_taken_for_ieee(encoding, value, tmp_path):
    """Not even zero bits: in E8M0 they mean 0x1p-127."""
    binary = oracles.assemble(WIDENING.format(width=ENCODINGS[encoding], encoding=encoding, constant=value))
    assert "OpFConvert" in spirula.disassemble(spirula.optimize(binary, fast_math=True))
    (tmp_path / "in.spv").write_bytes(binary)
    assert command("run", tmp_path / "in.spv").status == 3


@pytest.mark.parametrize("level", ["-O", "-Os"])
@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("image-processing3.frag", {"OpImageGatherQCOM": 1}),
        ("microscaling.comp", {"OpBitcastExtractEXT": 2}),
        ("cooperative-maintenance.comp", {"CooperativeMatrixTransposeEXT": 2, "OpFConvert": 3, "OpFunctionEnd": 3}),
        ("cooperative-decode.comp", {"DecodeVectorFunc": 1, "OpFunctionEnd": 3}),
    ],
)
def test_glslang_output_is_built(name, kept, level, tmp_path):
    seed = seeds.load(seeds.OWN / name)
    assert spirula.disassemble(seed.binary) == oracles.disassemble(seed.binary)
    (tmp_path / "in.spv").write_bytes(seed.binary)
    assert command("build", level, "--target-env", seed.env, tmp_path / "in.spv", "-o", tmp_path / "out").status == 0
    built = (tmp_path / "out" / "in.spv").read_bytes()
    assert oracles.validate(built, seed.env) is None
    text = oracles.disassemble(built)
    assert {word: text.count(word) for word in kept} == kept
