"""Float modes hold for every operation on their width, in the optimizer and in the interpreter.

Lavapipe can't round toward zero, so the expected words are worked out from IEEE 754.
"""

from pathlib import Path

import pytest

import spirula
from support import oracles, sketches

ENV = "vulkan1.2"


def under(mode, declarations, code):
    """A shader that writes `%result`."""
    return sketches.assemble(f"""OpCapability Float16
    OpCapability {mode.split()[0]}
    %glsl = OpExtInstImport "GLSL.std.450"
    OpEntryPoint GLCompute %main "main" %io
    OpExecutionMode %main LocalSize 1 1 1
    OpExecutionMode %main {mode}
    %half = OpTypeFloat 16
    %Halves = OpTypeVector %half 2
    %Parts = OpTypeStruct %float %float
    {declarations}
    %main = function %void ()
    {code}
    %bits = OpBitcast %uint %result
    write 0 %bits
    OpReturn
    end""")


NARROWED = "%narrow = OpSpecConstantOp %half FConvert %k"
WIDENED = "%result = OpFConvert %float %narrow"
TWICE = "%result = OpCompositeConstruct %Halves %narrow %narrow"
# It ends on its first trip if the limit is 65504, and later if that is infinity.
COUNTED = """OpBranch %head
    %head = OpLabel
    %result = OpPhi %float %f65500 %main_entry %next %head
    %next = OpFMul %float %result %result
    %goes_on = OpFOrdLessThan %bool %next %limit
    OpLoopMerge %done %head Unroll
    OpBranchConditional %goes_on %head %done
    %done = OpLabel"""
LIMIT = "%limit = OpSpecConstantOp %float FConvert %narrow"


@pytest.mark.parametrize(
    ("mode", "declarations", "code", "expected"),
    [
        ("RoundingModeRTZ 16", f"%k = OpConstant %float 70000\n{NARROWED}", WIDENED, 0x477FE000),
        ("RoundingModeRTZ 16", f"%k = OpConstant %float 70000\n{NARROWED}\n{LIMIT}", COUNTED, 0x477FDC00),
        ("DenormFlushToZero 16", f"%k = OpConstant %float 0x1p-20\n{NARROWED}", TWICE, 0),
        ("RoundingModeRTZ 32", "", "%result = OpConvertUToF %float %u16777219", 0x4B800001),
        (
            "DenormFlushToZero 16",
            "",
            "%v = OpExtInst %v2float %glsl UnpackHalf2x16 %u5\n%result = OpCompositeExtract %float %v 0",
            0,
        ),
        (
            "DenormFlushToZero 16",
            "%k = OpConstant %float 0x1p-20\n%v = OpConstantComposite %v2float %k %f1",
            "%result = OpExtInst %uint %glsl PackHalf2x16 %v",
            0x3C000000,
        ),
        (
            "DenormFlushToZero 32",
            "%k = OpConstant %float 0x1p-140",
            "%parts = OpExtInst %Parts %glsl ModfStruct %k\n%result = OpCompositeExtract %float %parts 0",
            0,
        ),
    ],
)
def test_mode_holds(mode, declarations, code, expected):
    module = under(mode, declarations, code)
    for each in (module, spirula.optimize(module, target_env=ENV, fast_math=True)):
        assert oracles.validate(each, ENV) is None
        assert list(spirula.run(each, buffers={"0.0": [7]}).buffers["0.0"]) == [expected]


def test_fast_math_default_for_one_type_leaves_the_others_without_flags():
    text = (Path(__file__).with_name("inputs") / "fast-math-default-for-half-only.spvasm").read_text()

    def regroups(source):
        output = spirula.optimize(oracles.assemble(source, ENV), target_env=ENV, fast_math=True)
        return "OpFSub" not in oracles.disassemble(output)

    everything = text.replace("%u2 = OpConstant %uint 2", "%u2 = OpConstant %uint 0x7000F")
    assert not regroups(text)
    assert not regroups(everything.replace("%half %u0", "%half %u2"))
    assert regroups(everything.replace("%half %u0", "%float %u2"))
