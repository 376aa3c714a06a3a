import pytest

import spirula
from spirula._core.formats.reader import read_module

SOURCE = """
OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpName %3 "halve"
OpName %6 "x"
OpDecorate %7 RelaxedPrecision
%1 = OpTypeFloat 32
%2 = OpTypeFunction %1 %1
%10 = OpTypePointer Function %1
%11 = OpConstant %1 0.5
%3 = OpFunction %1 None %2
%4 = OpFunctionParameter %1
%5 = OpLabel
%6 = OpVariable %10 Function
OpStore %6 %4
OpBranch %9
%9 = OpLabel
%7 = OpLoad %1 %6
%8 = OpFMul %1 %7 %11
OpReturnValue %8
OpFunctionEnd
"""


@pytest.fixture
def module():
    return read_module(spirula.assemble(SOURCE, preserve_numeric_ids=True))
