"""Output of real front ends, and the faults that are typical of it."""

import re

import pytest

import spirula
from support import judge, oracles, sketches

ENV = "vulkan1.1"
RESOURCES = """Texture2D<float4> day : register(t0);
Texture2D<float4> night : register(t1);
SamplerState linear_sampler : register(s2);
"""


def legalized_hlsl(source, stage="frag"):
    raw = oracles.glslang(source, stage, ENV, "-D", "-Od", "-e", "main")
    assert oracles.validate(raw, ENV)
    output = spirula.legalize(raw, target_env=ENV)
    assert oracles.validate(output, ENV) is None
    return oracles.disassemble(output)


def test_texture_returned_from_a_branch_and_kept_in_a_struct():
    text = legalized_hlsl(f"""{RESOURCES}
        struct Material {{ Texture2D<float4> map; float scale; }};
        Texture2D<float4> pick(bool dark) {{ if (dark) return night; return day; }}
        float4 shade(Material m, float2 uv) {{ return m.map.Sample(linear_sampler, uv) * m.scale; }}
        float4 main(float2 uv : UV) : SV_Target {{
            Material m;
            m.map = pick(uv.x > 0.5);
            m.scale = 2;
            return shade(m, uv);
        }}""")
    assert {"pick", "shade"} <= {name.split("(")[0] for name in re.findall(r'OpName %\w+ "(.*)"', text)}
    assert len(re.findall("OpImageSampleExplicitLod .* Grad", text)) == 2


def offsets_in(text):
    names = re.findall(r"ConstOffset %\w+ (%\w+)", text)
    return sorted(re.search(rf"{name} = OpConstantComposite %v2int (.*)", text)[1] for name in names)


SAMPLE_AT = f"""OpCapability ImageGatherExtended
    {sketches.bound("%texture")}
    %texture = OpVariable %UniformConstant_Combined UniformConstant
    %uv = OpConstantNull %v2float
    %sample_at = function %uint DontInline (%held: %Function_int)
    %step = OpLoad %int %held
    %offset = OpCompositeConstruct %v2int %step %i7
    %both = OpLoad %Combined %texture
    %texel = OpImageSampleExplicitLod %v4float %both %uv Lod|Offset %f0 %offset
    %red = OpCompositeExtract %float %texel 0
    %bits = OpBitcast %uint %red
    OpReturnValue %bits
    end"""


def test_offset_becomes_constant_through_a_loop_and_a_call(legalized):
    result = legalized(f"""{SAMPLE_AT}
        %main = function %void ()
        %argument = OpVariable %Function_int Function
        OpBranch %loop
        %loop = OpLabel
        %n = OpPhi %int %i0 %main_entry %next %body
        %sum = OpPhi %uint %u0 %main_entry %total %body
        %more = OpSLessThan %bool %n %i3
        OpLoopMerge %done %body None
        OpBranchConditional %more %body %done
        %body = OpLabel
        OpStore %argument %n
        %got = OpFunctionCall %uint %sample_at %argument
        %total = OpIAdd %uint %sum %got
        %next = OpIAdd %int %n %i1
        OpBranch %loop
        %done = OpLabel
        write 0 %sum
        OpReturn
        end""")
    assert offsets_in(result.text) == [f"%int_{n} %int_7" for n in range(3)]
    assert result.text.count("OpFunctionCall") == 3


def test_offset_from_a_buffer_is_the_inputs_fault(refused):
    error = refused(f"""{SAMPLE_AT}
        %main = function %void ()
        %argument = OpVariable %Function_int Function
        %word = read 0
        %n = OpBitcast %int %word
        OpStore %argument %n
        %got = OpFunctionCall %uint %sample_at %argument
        write 0 %got
        OpReturn
        end""")
    assert "Offset" in error.message


@pytest.mark.parametrize(
    ("helpers", "offset"),
    [
        ("int2 step(int i) { return int2(i, 7); }", "step(n)"),
        (
            "void step(int i, out int2 o) { o = int2(i, 7); } int2 get(int i) { int2 o; step(i, o); return o; }",
            "get(n)",
        ),
        ("static int2 o; void set(int i) { o = int2(i, 7); } int2 get(int i) { set(i); return o; }", "get(n)"),
    ],
    ids=["result", "out", "private"],
)
def test_offset_that_comes_out_of_a_function(helpers, offset):
    text = legalized_hlsl(f"""{RESOURCES} {helpers}
        float4 bystander(float4 c) {{ return c * c; }}
        float4 main(float2 uv : UV) : SV_Target {{
            float4 sum = 0;
            for (int n = 0; n < 2; n++) sum += day.Sample(linear_sampler, uv, {offset});
            return bystander(sum);
        }}""")
    offsets = re.findall(r"ConstOffset (%\w+)", text)
    values = [re.search(rf"{name} = OpConstantComposite %v2int (.*)", text)[1] for name in offsets]
    assert values == ["%int_0 %int_7", "%int_1 %int_7"]
    assert re.search(r"%bystander\w* = OpFunction %v4float None", text)


def array_of_buffers(source):
    return f"""{source}
        {sketches.bound("%one", "%two")}
        %one = OpVariable %StorageBuffer_Io StorageBuffer
        %two = OpVariable %StorageBuffer_Io StorageBuffer
        %List = OpTypeArray %Io %u2
        %Owner = OpTypeStruct %StorageBuffer_List
        %main = function %void ()
        %owner = OpVariable %Function_Owner Function
        %list = OpAccessChain %Function_StorageBuffer_List %owner %u0
        %array = OpLoad %StorageBuffer_List %list
        %first = OpAccessChain %StorageBuffer_Io %array %u0
        OpStore %first %one
        %second = OpAccessChain %StorageBuffer_Io %array %u1
        OpStore %second %two
        %index = read 0
        %at = OpAccessChain %StorageBuffer_uint %array %index %u0 %u0
        %value = OpLoad %uint %at
        write 0 %value
        OpReturn
        end"""


def test_local_array_of_buffers_as_dxc_declares_it(legalized, refused):
    result = legalized(array_of_buffers("OpSource HLSL 600"))
    assert [result.run([index], b1=[5], b2=[6]) for index in (0, 1)] == [[5], [6]]
    assert refused(array_of_buffers("")).rule == "pointee-mismatch"


def test_boolean_member_of_a_copied_constant_buffer(legalized):
    result = legalized("""OpSource HLSL 600
        %Flags = OpTypeStruct %uint
        %main = function %void ()
        %copy = OpVariable %Function_Flags Function
        %word = read 0
        %flags = OpCompositeConstruct %Flags %word
        OpStore %copy %flags
        %at = OpAccessChain %Function_bool %copy %u0
        %loaded = OpLoad %bool %at
        %extracted = OpCompositeExtract %bool %flags 0
        %both = OpLogicalAnd %bool %loaded %extracted
        %value = OpSelect %uint %both %u7 %u3
        write 0 %value
        OpReturn
        end""")
    assert [result.run([word]) for word in (0, 2)] == [[3], [7]]


def with_unused_faults(source):
    return f"""{source}
        OpCapability RayQueryKHR
        OpExtension "SPV_KHR_ray_query"
        %idle = function %uint ()
        %wrong = OpIAdd %uint %u1 %f1
        OpReturnValue %wrong
        end
        %main = function %void ()
        %ignored = OpFunctionCall %uint %idle
        write 0 %u5
        OpReturn
        end"""


def test_only_hlsl_may_have_faults_in_unused_code(legalized, refused):
    result = legalized(with_unused_faults("OpSource HLSL 600"))
    assert result.run([0]) == [5]
    assert judge.declarations(result.text) == {"OpCapability Shader"}
    assert refused(with_unused_faults("")).rule == "arithmetic-type"


@pytest.mark.parametrize("storage", ["Input", "Output"])
def test_offsets_come_off_stage_variables(legalized, storage):
    result = legalized(
        f"""OpMemberDecorate %Varying 0 Offset 0
        OpDecorate %varying Location 0
        %Varying = OpTypeStruct %float
        %varying = OpVariable %{storage}_Varying {storage}
        %main = function %void ()
        OpReturn
        end""",
        model="Fragment",
    )
    assert "Offset" not in result.text


@pytest.mark.parametrize(("ending", "in_callee"), [("OpReturn", []), ("OpKill", ["OpEnd"])])
def test_critical_sections_become_one(ending, in_callee):
    section = "OpBeginInvocationInterlockEXT\nwrite 0 %u1\nOpEndInvocationInterlockEXT"
    raw = sketches.assemble(f"""OpCapability FragmentShaderPixelInterlockEXT
        OpExtension "SPV_EXT_fragment_shader_interlock"
        OpEntryPoint Fragment %main "main" %io
        OpExecutionMode %main OriginUpperLeft
        OpExecutionMode %main PixelInterlockOrderedEXT
        OpSource HLSL 600
        %body = function %void ()
        {section}
        {section}
        {ending}
        end
        %main = function %void ()
        %call = OpFunctionCall %void %body
        OpReturn
        end""")
    output = spirula.legalize(raw, target_env="vulkan1.2")
    assert oracles.validate(output, "vulkan1.2") is None
    assert re.findall("OpBegin|OpEnd|OpFunctionCall", oracles.disassemble(output)) == [
        *in_callee,
        "OpBegin",
        "OpFunctionCall",
        "OpEnd",
    ]


def test_nested_array_of_descriptors_is_flattened(legalized):
    result = legalized(f"""{sketches.bound("%pages")}
        %Row = OpTypeArray %Io %u3
        %Grid = OpTypeArray %Row %u2
        %pages = OpVariable %StorageBuffer_Grid StorageBuffer
        %last_of = function %uint DontInline (%row: %StorageBuffer_Row)
        %at = OpAccessChain %StorageBuffer_uint %row %i2 %u0 %u0
        %value = OpLoad %uint %at
        OpReturnValue %value
        end
        %main = function %void ()
        %n = read 0
        %chosen = OpAccessChain %StorageBuffer_Row %pages %n
        %got = OpFunctionCall %uint %last_of %chosen
        write 0 %got
        OpReturn
        end""")
    pages = {f"b1_{n}": [10 + n] for n in range(6)}
    assert [result.run([row], **pages) for row in (0, 1)] == [[12], [15]]


@pytest.mark.parametrize("env", ["spv1.3", ENV])
def test_input_struct_loses_its_offsets(env):
    source = """#version 450
        struct Light { vec4 color; };
        layout(location = 0) in Light light;
        layout(location = 0) out vec4 color;
        void main() { color = light.color; }"""
    listing = oracles.disassemble(oracles.glslang(source, "frag", ENV))
    raw = oracles.assemble(listing.replace("%void = ", "OpMemberDecorate %Light 0 Offset 0\n%void = "), env)
    assert "Offset" in oracles.validate(raw, env)
    assert oracles.validate(spirula.legalize(raw, target_env=env), env) is None


def test_interpolant_that_is_computed_is_refused():
    source = "float2 main(float2 uv : UV) : SV_Target { return EvaluateAttributeAtCentroid(uv * 2); }"
    with pytest.raises(spirula.InputError, match="interpolant"):
        legalized_hlsl(source)


def test_derivative_that_a_vertex_shader_may_run_is_refused():
    source = """float edge(float a, bool soft) { if (soft) return fwidth(a); return 0.5; }
        float4 main(float4 p : P) : SV_Position { return p * edge(p.x, false) * edge(p.y, %s); }"""
    assert "OpFwidth" not in legalized_hlsl(source % "false", "vert")
    with pytest.raises(spirula.InputError, match="derivative-stage"):
        legalized_hlsl(source % "p.w > 0", "vert")


def test_booleans_that_dxc_mistypes_beside_a_buffer(legalized):
    result = legalized("""OpSource HLSL 600
        OpDecorate %flag SpecId 0
        %flag = OpSpecConstantTrue %bool
        %flags = OpConstantComposite %v2bool %flag %false
        %main = function %void ()
        %held = OpVariable %Function_v3uint Function
        %bits = read 0
        %number = OpBitcast %float %bits
        %is_nan = OpIsNan %uint %number
        %answer = OpSelect %uint %is_nan %u7 %u8
        write 0 %answer
        %old = OpCompositeConstruct %v3uint %u0 %u1 %u1
        %new = OpVectorShuffle %v3bool %old %flags 3 4 2
        OpStore %held %new
        %stored = OpLoad %v3uint %held
        %x = OpCompositeExtract %uint %stored 0
        %y = OpCompositeExtract %uint %stored 1
        write 1 %x
        write 2 %y
        OpReturn
        end""")
    assert [result.run([word, 9, 9]) for word in (0x7FC00000, 0)] == [[7, 1, 0], [8, 1, 0]]
