"""A sweep leaves a valid module even when none of those that usually follow it runs."""

import spirula
from support import oracles, sketches


def test_inlining_leaves_no_variable_of_a_type_with_a_layout():
    binary = sketches.assemble(
        """OpMemberDecorate %Row 0 Offset 0
        %Row = OpTypeStruct %uint
        %pick = function %Row (%x: %uint)
        %row = OpCompositeConstruct %Row %x
        %is_zero = OpIEqual %bool %x %u0
        OpSelectionMerge %rest None
        OpBranchConditional %is_zero %early %rest
        %early = OpLabel
        %seven = OpCompositeConstruct %Row %u7
        OpReturnValue %seven
        %rest = OpLabel
        OpReturnValue %row
        end
        %main = function %void ()
        %given = read 0
        %picked = OpFunctionCall %Row %pick %given
        %member = OpCompositeExtract %uint %picked 0
        write 0 %member
        OpReturn
        end"""
    )
    inlined = spirula.optimize(binary, level="O0", inline="all", target_env="vulkan1.2")
    assert oracles.validate(inlined, "vulkan1.2") is None and "OpFunctionCall" not in oracles.disassemble(inlined)
    assert [spirula.run(inlined, buffers={"0.0": [x]}).buffers["0.0"] for x in (0, 3)] == [[7], [3]]
