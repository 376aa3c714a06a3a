"""Images, samplers, acceleration structures and arrays of descriptors."""

import math
import re

import pytest

import spirula
from support.sketches import assemble, bound

FLAG = "%word = read 0\n%flag = OpINotEqual %bool %word %u0"
TEXTURES = f"""{bound("%day", "%night", "%linear", "%nearest")}
    OpDecorate %colour Location 0
    %day = OpVariable %UniformConstant_Texture UniformConstant
    %night = OpVariable %UniformConstant_Texture UniformConstant
    %linear = OpVariable %UniformConstant_Sampler UniformConstant
    %nearest = OpVariable %UniformConstant_Sampler UniformConstant
    %colour = OpVariable %Output_v4float Output
    %uv = OpConstantNull %v2float"""
NON_UNIFORM = """OpCapability ShaderNonUniform
    OpCapability StorageBufferArrayNonUniformIndexing
    OpCapability SampledImageArrayNonUniformIndexing"""


def sampling(instruction):
    return f"""{TEXTURES}
        %main = function %void ()
        {FLAG}
        %d = OpLoad %Texture %day
        %n = OpLoad %Texture %night
        %l = OpLoad %Sampler %linear
        %s = OpLoad %Sampler %nearest
        %by_day = OpSampledImage %Combined %d %l
        %by_night = OpSampledImage %Combined %n %s
        %chosen = OpSelect %Combined %flag %by_day %by_night
        %texel = {instruction}
        OpStore %colour %texel
        OpReturn
        end"""


def divergent(sketch):
    """Each invocation has a word of its own."""
    lane = "OpDecorate %lane Location 0\nOpDecorate %lane Flat\n%lane = OpVariable %Input_uint Input\n"
    return lane + sketch.replace("%word = read 0", "%word = OpLoad %uint %lane")


@pytest.mark.parametrize("env", ["vulkan1.1", "vulkan1.2"])
def test_derivatives_are_never_taken_under_a_divergent_branch(legalized, env):
    text = legalized(divergent(sampling("OpImageSampleImplicitLod %v4float %chosen %uv")), env, "Fragment").text
    gradients = re.search(r"(%\w+) = OpDPdx .*\s+(%\w+) = OpDPdy .*\s+OpSelectionMerge", text).groups()
    assert set(re.findall(r"OpImageSampleExplicitLod .* Grad (%\w+) (%\w+)", text)) == {gradients}
    assert "ImplicitLod" not in text


@pytest.mark.parametrize("step", [0.2, 0.4, 0.7])
def test_the_gradients_choose_the_same_levels(legalized, step):
    sketch = divergent(sampling("OpImageSampleImplicitLod %v4float %chosen %at")).replace(
        "%d = OpLoad", "%at = OpLoad %v2float %place\n%d = OpLoad"
    )
    result = legalized(
        f"OpDecorate %place Location 1\n%place = OpVariable %Input_v2float Input\n{sketch}", model="Fragment"
    )
    ramp = {"size": [4, 4], "texels": [0] * 16, "levels": [[1] * 4, [2]]}
    blending = {"mipmap": "linear"}
    inputs = {"day": ramp, "night": ramp, "linear": blending, "nearest": blending, "lane": 1}
    job = {"inputs": inputs, "quad": {"place": [[0, 0], [step, 0], [0, step / 2], [step, step / 2]]}}
    level = max(math.log2(4 * step), 0)
    for module in (result.before, result.binary):
        assert spirula.run(module, **job).outputs["colour"][0] == pytest.approx(level, abs=1e-6)


@pytest.mark.parametrize(
    ("shape", "sample"),
    [("1D 0 0", "Sample"), ("2D 0 1", "Sample"), ("Cube 0 0", "Sample"), ("2D 0 0", "SampleProj")],
)
def test_verify_takes_the_right_gradients_and_no_others(shape, sample):
    sketch = divergent(sampling(f"OpImage{sample}ImplicitLod %v4float %chosen %at"))
    declarations = f"""OpCapability Sampled1D
        OpDecorate %place Location 1
        %place = OpVariable %Input_v3float Input
        %Texture = OpTypeImage %float {shape} 0 1 Unknown"""
    with_place = sketch.replace("%d = OpLoad", "%at = OpLoad %v3float %place\n%d = OpLoad")
    before = assemble(f"{declarations}\n{with_place}", model="Fragment")
    after = spirula.legalize(before, target_env="vulkan1.2")
    assert spirula.verify(before, after).verdict == "tested"
    twice_across = spirula.disassemble(after).replace("OpDPdy", "OpDPdx")
    assert spirula.verify(before, twice_across).verdict == "differs"


EXACT_ONLY_IF_UNIFORM = [
    "OpImageSampleImplicitLod %v4float %chosen %uv Bias %f1",
    "OpImageQueryLod %v2float %chosen %uv\n%wide = OpVectorShuffle %v4float %texel %texel 0 1 0 1",
]


@pytest.mark.parametrize("instruction", EXACT_ONLY_IF_UNIFORM, ids=["bias", "query"])
def test_derivatives_without_an_explicit_form_need_a_uniform_choice(legalized, instruction):
    sketch = "OpCapability ImageQuery\n" + sampling(instruction)
    if "%wide" in sketch:
        sketch = sketch.replace("%colour %texel", "%colour %wide")
    text = legalized(sketch, model="Fragment").text
    assert text.index("OpSwitch") < text.index(instruction.split()[0])
    with pytest.raises(spirula.InputError, match="use each texture before choosing"):
        legalized(divergent(sketch), model="Fragment")


def test_sampling_without_derivatives_branches(legalized):
    result = legalized(sampling("OpImageSampleExplicitLod %v4float %chosen %uv Lod %f0"), model="Fragment")
    assert "OpSwitch" in result.text


def test_a_sampled_image_is_made_again_where_it_is_used(legalized):
    result = legalized(
        f"""{TEXTURES}
        %shade = function %v4float DontInline (%both: %Combined)
        %image = OpImage %Texture %both
        %other = OpLoad %Sampler %nearest
        %again = OpSampledImage %Combined %image %other
        OpBranch %later
        %later = OpLabel
        %first = OpImageSampleImplicitLod %v4float %both %uv
        %second = OpImageSampleImplicitLod %v4float %again %uv
        %sum = OpFAdd %v4float %first %second
        OpReturnValue %sum
        end
        %main = function %void ()
        %d = OpLoad %Texture %day
        %l = OpLoad %Sampler %linear
        %pair = OpSampledImage %Combined %d %l
        %texel = OpFunctionCall %v4float %shade %pair
        OpStore %colour %texel
        OpReturn
        end""",
        model="Fragment",
    )
    assert re.findall(r"OpLoad %\w+ %(\w+)", result.text) == ["day", "linear", "day", "nearest"]


def test_each_call_names_its_own_texture(legalized):
    def call(number, texture):
        return f"""%t{number} = OpLoad %Texture {texture}
            OpStore %argument{number} %t{number}
            %r{number} = OpFunctionCall %v4float %shade %argument{number}
            OpStore %colour %r{number}"""

    calls = [call(number, texture) for number, texture in enumerate(["%day", "%night", "%day"])]
    variables = [f"%argument{number} = OpVariable %Function_Texture Function" for number in range(3)]
    callee = """
        %shade = function %v4float DontInline (%held: %Function_Texture)
        %image = OpLoad %Texture %held
        %l = OpLoad %Sampler %linear
        %pair = OpSampledImage %Combined %image %l
        %texel = OpImageSampleImplicitLod %v4float %pair %uv
        OpReturnValue %texel
        end"""
    lines = [TEXTURES, callee, "%main = function %void ()", *variables, *calls, "OpReturn", "end"]
    result = legalized("\n".join(lines), model="Fragment")
    assert result.text.count("OpFunction %v4float DontInline") == 2
    assert not re.search("OpSelect|OpSwitch|OpFunctionParameter|OpVariable .* Function", result.text)


def choice_of_buffers(first, second, capabilities=""):
    return f"""{capabilities}
        {bound("%pages")}
        %Pages = OpTypeArray %Io %u2
        %pages = OpVariable %StorageBuffer_Pages StorageBuffer
        %main = function %void ()
        {FLAG}
        %i = read 1
        %j = read 2
        %a = OpAccessChain %StorageBuffer_uint %pages {first} %u0 %u0
        %b = OpAccessChain %StorageBuffer_uint %pages {second} %u0 %u0
        %p = OpSelect %StorageBuffer_uint %flag %a %b
        %value = OpLoad %uint %p
        write 0 %value
        OpReturn
        end"""


@pytest.mark.parametrize(("first", "second"), [("%u0", "%u1"), ("%i", "%j")])
def test_descriptor_indices_are_not_merged(legalized, first, second):
    result = legalized(choice_of_buffers(first, second))
    assert "OpSwitch" in result.text
    assert [result.run([flag, 0, 1], b1_0=[5], b1_1=[6])[0] for flag in (1, 0)] == [5, 6]
    if first == "%u0":
        assert re.findall(r"%pages (%\w+) ", result.text) == ["%uint_0", "%uint_1"]


def test_merged_descriptor_indices_are_marked(legalized):
    result = legalized(choice_of_buffers("%i", "%j", NON_UNIFORM))
    assert "OpSwitch" not in result.text
    assert re.search(r"OpDecorate (%\w+) NonUniform[\s\S]*OpLoad %uint \1\b", result.text)
    assert [result.run([flag, 0, 1], b1_0=[5], b1_1=[6])[0] for flag in (1, 0)] == [5, 6]


def test_a_select_of_structs_keeps_its_mark_for_the_data_beside_the_pointers(legalized):
    result = legalized(f"""{NON_UNIFORM}
        {bound("%pages")}
        OpDecorate %chosen NonUniform
        %Pages = OpTypeArray %Io %u2
        %View = OpTypeStruct %StorageBuffer_Io %uint
        %pages = OpVariable %StorageBuffer_Pages StorageBuffer
        %main = function %void ()
        {FLAG}
        %a = OpCompositeConstruct %View %io %u0
        %b = OpCompositeConstruct %View %io %u1
        %chosen = OpSelect %View %flag %a %b
        %page = OpCompositeExtract %uint %chosen 1
        %at = OpAccessChain %StorageBuffer_uint %pages %page %u0 %u0
        %value = OpLoad %uint %at
        write 0 %value
        OpReturn
        end""")
    assert re.search(r"OpDecorate (%\w+) NonUniform[\s\S]*\1 = OpAccessChain \S+ %pages", result.text)


def test_non_uniform_reaches_the_sampled_image(legalized):
    result = legalized(
        f"""{NON_UNIFORM}
        {TEXTURES.replace("%day = OpVariable %UniformConstant_Texture", "%Many = OpTypeArray %Texture %u9 NEXT")}
        OpDecorate %index NonUniform
        %shade = function %v4float DontInline (%held: %Function_Texture)
        %image = OpLoad %Texture %held
        %l = OpLoad %Sampler %linear
        %pair = OpSampledImage %Combined %image %l
        %texel = OpImageSampleImplicitLod %v4float %pair %uv
        OpReturnValue %texel
        end
        %main = function %void ()
        %argument = OpVariable %Function_Texture Function
        %index = read 0
        %element = OpAccessChain %UniformConstant_Texture %day %index
        %t = OpLoad %Texture %element
        OpStore %argument %t
        %r = OpFunctionCall %v4float %shade %argument
        OpStore %colour %r
        OpReturn
        end""".replace("NEXT", "\n%day = OpVariable %UniformConstant_Many"),
        model="Fragment",
    )
    assert re.search(r"OpDecorate (%\w+) NonUniform[\s\S]*OpImageSampleImplicitLod %v4float \1\b", result.text)


@pytest.mark.parametrize(("index", "bindings"), [("%u1", {"maps": 5, "linear": 7}), ("%word", None)])
def test_struct_of_resources_is_split(legalized, index, bindings):
    result = legalized(
        f"""OpDecorate %materials DescriptorSet 0
        OpDecorate %materials Binding 2
        OpMemberName %Material 0 "maps"
        OpMemberName %Material 1 "linear"
        %Maps = OpTypeArray %Texture %u2
        %Material = OpTypeStruct %Maps %Sampler
        %Materials = OpTypeArray %Material %u3
        %materials = OpVariable %UniformConstant_Materials UniformConstant
        %uv = OpConstantNull %v2float
        %main = function %void ()
        %word = read 0
        %at = OpAccessChain %UniformConstant_Material %materials {index}
        %material = OpLoad %Material %at
        %image = OpCompositeExtract %Texture %material 0 1
        %sampler = OpCompositeExtract %Sampler %material 1
        %pair = OpSampledImage %Combined %image %sampler
        %texel = OpImageSampleExplicitLod %v4float %pair %uv Lod %f0
        OpReturn
        end"""
    )
    found = {name: int(number) for name, number in re.findall(r"%materials_(\w+) Binding (\d+)", result.text)}
    if bindings:
        assert found == {f"1__{name}": number for name, number in bindings.items()}
    else:
        assert sorted(found.values()) == [2, 4, 5, 7, 8, 10]


def test_texel_pointer_goes_through_a_select_and_a_call(legalized):
    result = legalized(f"""{bound("%one", "%two")}
        %Counts = OpTypeImage %uint 2D 0 0 0 2 R32ui
        %one = OpVariable %UniformConstant_Counts UniformConstant
        %two = OpVariable %UniformConstant_Counts UniformConstant
        %count = function %uint DontInline (%texel: %Image_uint)
        %old = OpAtomicIAdd %uint %texel %u1 %u0 %u1
        OpReturnValue %old
        end
        %main = function %void ()
        {FLAG}
        %xy = OpCompositeConstruct %v2uint %word %u3
        %image = OpSelect %UniformConstant_Counts %flag %one %two
        %at = OpImageTexelPointer %Image_uint %image %xy %u0
        %was = OpFunctionCall %uint %count %at
        write 0 %was
        OpReturn
        end""")
    assert sorted(re.findall(r"OpImageTexelPointer %\w+ (%\w+)", result.text)) == ["%one", "%two"]


def test_interpolation_of_a_parameter(legalized):
    result = legalized(
        f"""OpCapability InterpolationFunction
        %std = OpExtInstImport "GLSL.std.450"
        OpDecorate %near Location 0
        OpDecorate %far Location 1
        %near = OpVariable %Input_v2float Input
        %far = OpVariable %Input_v2float Input
        %centred = function %v2float DontInline (%input: %Function_v2float)
        %value = OpExtInst %v2float %std InterpolateAtCentroid %input
        OpReturnValue %value
        end
        %main = function %void ()
        {FLAG}
        %either = OpSelect %Input_v2float %flag %near %far
        %got = OpFunctionCall %v2float %centred %either
        OpReturn
        end""",
        model="Fragment",
    )
    assert re.findall(r"InterpolateAtCentroid (%\w+)", result.text) == ["%near", "%far"]
    assert "OpSwitch" not in result.text


def test_ray_is_traced_through_parameters(legalized):
    result = legalized(
        f"""OpCapability RayTracingKHR
        OpExtension "SPV_KHR_ray_tracing"
        {bound("%scene")}
        %Scene = OpTypeAccelerationStructureKHR
        %scene = OpVariable %UniformConstant_Scene UniformConstant
        %payload = OpVariable %RayPayloadKHR_v4float RayPayloadKHR
        %zero = OpConstantNull %v3float
        %trace = function %void DontInline (%held: %Function_Scene, %result: %Function_v4float)
        %where = OpLoad %Scene %held
        OpTraceRayKHR %where %u0 %u255 %u0 %u0 %u0 %zero %f0 %zero %f1 %result
        OpReturn
        end
        %main = function %void ()
        %argument = OpVariable %Function_Scene Function
        {FLAG}
        %address = OpCompositeConstruct %v2uint %word %word
        %far = OpConvertUToAccelerationStructureKHR %Scene %address
        %near = OpLoad %Scene %scene
        %either = OpSelect %Scene %flag %near %far
        OpStore %argument %either
        %call = OpFunctionCall %void %trace %argument %payload
        OpReturn
        end""",
        model="RayGenerationKHR",
    )
    assert len(re.findall(r"OpTraceRayKHR .* %payload", result.text)) == 2


PAGE = """%page = function %StorageBuffer_uint DontInline (%n: %uint)
    %first = OpAccessChain %StorageBuffer_uint %pages %n %u0 %u0
    OpReturnValue %first
    end"""
FROM_CALLS = f"""{FLAG}
    %a = OpFunctionCall %StorageBuffer_uint %page %u0
    %b = OpFunctionCall %StorageBuffer_uint %page %u1
    %p = OpSelect %StorageBuffer_uint %flag %b %a"""
FROM_LOOP = """%word = read 0
    OpBranch %loop
    %loop = OpLabel
    %i = OpPhi %uint %u0 %main_entry %next %loop
    %kept = OpPhi %StorageBuffer_uint %nowhere %main_entry %p %loop
    %here = OpAccessChain %StorageBuffer_uint %pages %i %u0 %u0
    %is_mine = OpIEqual %bool %i %word
    %p = OpSelect %StorageBuffer_uint %is_mine %here %kept
    %next = OpIAdd %uint %i %u1
    %more = OpULessThan %bool %next %u2
    OpLoopMerge %done %loop None
    OpBranchConditional %more %loop %done
    %done = OpLabel"""


def chosen_page(choice, capabilities="", length=2):
    return f"""{capabilities}
        {bound("%pages")}
        %Pages = OpTypeArray %Io %u{length}
        %pages = OpVariable %StorageBuffer_Pages StorageBuffer
        %nowhere = OpUndef %StorageBuffer_uint
        {PAGE}
        %main = function %void ()
        {choice}
        %value = OpLoad %uint %p
        write 0 %value
        OpReturn
        end"""


@pytest.mark.parametrize("capabilities", ["", "OpCapability SampledImageArrayNonUniformIndexing"])
@pytest.mark.parametrize("choice", [FROM_CALLS, FROM_LOOP], ids=["calls", "loop"])
def test_indices_that_one_chain_makes_are_merged_only_if_uniform(legalized, choice, capabilities):
    result = legalized(chosen_page(choice, capabilities))
    assert not re.search("OpSwitch|OpDecorate .* NonUniform", result.text)
    assert [result.run([flag], b1_0=[5], b1_1=[6])[0] for flag in (0, 1)] == [5, 6]
    text = legalized(divergent(chosen_page(choice, capabilities)), model="Fragment").text
    assert re.findall(r"OpAccessChain %\w+ %pages (%\w+) ", text) == ["%uint_0", "%uint_1"]
    assert not re.search("OpDecorate .* NonUniform", text)


def test_element_of_a_long_copy_of_handles_is_constant(legalized):
    sketch = f"""{bound("%many")}
        %Many = OpTypeArray %Combined %u20
        %many = OpVariable %UniformConstant_Many UniformConstant
        %uv = OpConstantNull %v2float
        %main = function %void ()
        %copy = OpVariable %Function_Many Function
        %all = OpLoad %Many %many
        OpStore %copy %all
        %word = read 0
        %at = OpAccessChain %Function_Combined %copy %word
        %both = OpLoad %Combined %at
        %texel = OpImageSampleExplicitLod %v4float %both %uv Lod %f0
        OpReturn
        end"""
    result = legalized(divergent(sketch), model="Fragment")
    assert re.findall(r"OpAccessChain %\w+ %many (%\w+)", result.text) == [f"%uint_{n}" for n in range(20)]


def test_only_the_chosen_texture_is_sampled(legalized):
    result = legalized(
        f"""{bound("%many", "%one")}
        OpDecorate %colour Location 0
        %Many = OpTypeArray %Combined %u3
        %many = OpVariable %UniformConstant_Many UniformConstant
        %one = OpVariable %UniformConstant_Combined UniformConstant
        %colour = OpVariable %Output_v4float Output
        %uv = OpConstantNull %v2float
        %main = function %void ()
        {FLAG}
        %i = read 1
        %index = OpUMod %uint %i %u3
        %element = OpAccessChain %UniformConstant_Combined %many %index
        %at = OpSelect %UniformConstant_Combined %flag %element %one
        %both = OpLoad %Combined %at
        %texel = OpImageSampleImplicitLod %v4float %both %uv
        OpStore %colour %texel
        OpReturn
        end""",
        model="Fragment",
    )
    assert result.text.index("OpSwitch") < result.text.index("OpImageSampleImplicitLod")
    assert spirula.verify(result.before, result.binary, exact=True, target_env="vulkan1.2")


def test_a_void_result_that_is_used_is_refused():
    module = assemble(
        f"""OpCapability FragmentMaskAMD
        OpExtension "SPV_AMD_shader_fragment_mask"
        {bound("%samples")}
        %Samples = OpTypeImage %float 2D 0 0 1 1 Unknown
        %samples = OpVariable %UniformConstant_Samples UniformConstant
        %corner = OpConstantNull %v2uint
        %same = function %UniformConstant_Samples (%given: %UniformConstant_Samples)
        OpReturnValue %given
        end
        %main = function %void ()
        %pointer = OpFunctionCall %UniformConstant_Samples %same %samples
        %image = OpLoad %Samples %pointer
        %mask = OpFragmentMaskFetchAMD %void %image %corner
        %texel = OpFragmentFetchAMD %v4float %image %corner %mask
        OpReturn
        end"""
    )
    with pytest.raises(spirula.InputError, match="void-operand"):
        spirula.build(module, target_env="vulkan1.2")


def test_an_atomic_on_another_type_is_the_fault_of_the_input():
    module = assemble(
        """OpDecorate %number BuiltIn LocalInvocationIndex
        %kept = OpVariable %Private_StorageBuffer_int Private
        %number = OpVariable %Input_uint Input
        %main = function %void ()
        OpStore %kept %number
        %pointer = OpLoad %StorageBuffer_int %kept
        %value = OpAtomicLoad %int %pointer %u1 %u0
        %word = OpBitcast %uint %value
        write 0 %word
        OpReturn
        end"""
    )
    with pytest.raises(spirula.InputError, match="OpAtomicLoad"):
        spirula.build(module, target_env="vulkan1.2")


def test_a_buffer_passed_as_a_texture_is_the_fault_of_the_input():
    module = assemble(
        """OpCapability ImageQuery
        %levels = function %uint (%given: %Function_Texture)
        %image = OpLoad %Texture %given
        %count = OpImageQueryLevels %uint %image
        OpReturnValue %count
        end
        %main = function %void ()
        %alias = OpVariable %Function_StorageBuffer_Io Function
        OpStore %alias %io
        %result = OpFunctionCall %uint %levels %alias
        write 1 %result
        OpReturn
        end"""
    )
    with pytest.raises(spirula.InputError, match="pointer-argument-type"):
        spirula.build(module, target_env="vulkan1.2")


def test_a_function_that_keeps_its_signature_cannot_return_where_a_pointer_is_kept():
    module = assemble(
        """OpCapability Linkage
        OpDecorate %slot LinkageAttributes "slot" Export
        %kept = OpVariable %Private_Private_uint Private
        %first = OpVariable %Private_uint Private
        %second = OpVariable %Private_uint Private
        %slot = function %Private_Private_uint ()
        OpReturnValue %kept
        end
        %main = function %void ()
        OpStore %kept %first
        %place = OpFunctionCall %Private_Private_uint %slot
        OpStore %place %second
        %chosen = OpLoad %Private_uint %kept
        OpStore %chosen %u1
        OpReturn
        end"""
    )
    with pytest.raises(spirula.InputError, match="pointer-escapes"):
        spirula.legalize(module)
