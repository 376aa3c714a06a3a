"""NonUniform reaches the access, or the access is made so that it needs none."""

import re

import pytest

import spirula
from support import judge, oracles, sketches

ENV = "vulkan1.2"
LANES = [2, 0, 3, 1]
# Each gives `index`, from a marked `mine`, by a way that glslang doesn't follow.
ROUTES = {
    "parameter": ("uint get(uint i) { return pages[i].value; }", "result = get(nonuniformEXT(mine));"),
    "return": ("uint pick(uint i) { return nonuniformEXT(i); }", "result = pages[pick(mine)].value;"),
    "out": (
        "void pick(uint i, out uint o) { o = nonuniformEXT(i); }",
        "uint i; pick(mine, i); result = pages[i].value;",
    ),
    "local": ("", "uint i = nonuniformEXT(mine); result = pages[(i + 4) - 4].value;"),
    "private": ("uint kept; uint get() { return pages[kept].value; }", "kept = nonuniformEXT(mine); result = get();"),
    "struct": (
        "struct S { uint a; uint b[2]; }; uint get(S s) { return pages[s.b[1]].value; }",
        "result = get(S(0, uint[](0, nonuniformEXT(mine))));",
    ),
    "vector": ("", "uvec2 v = uvec2(0, nonuniformEXT(mine)); result = pages[v.yx.x].value;"),
    "loop": ("", "uint i = nonuniformEXT(mine); for (int n = 0; n < 2; n++) result = pages[i].value;"),
    "atomic": ("", "uint i = nonuniformEXT(mine); pages[i].value += 1; result = atomicAdd(pages[i].value, 1) - 1;"),
}
DECLARED = "OpCapability StorageBufferArrayNonUniformIndexing\n"


def compiled(functions, statements, length=4, capability=""):
    source = f"""#version 450
        #extension GL_EXT_nonuniform_qualifier : require
        #extension GL_KHR_shader_subgroup_ballot : require
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer Io {{ uint words[]; }};
        layout(binding = 1) buffer Page {{ uint value; }} pages[{length}];
        {functions}
        void main() {{
            uint mine = words[gl_LocalInvocationIndex], result;
            {statements}
            words[gl_LocalInvocationIndex] = result;
        }}"""
    return oracles.assemble(capability + oracles.disassemble(oracles.glslang(source)), ENV)


def checked(before, after):
    assert oracles.validate(after, ENV) is None
    text = oracles.disassemble(after)
    assert judge.declarations(text) <= judge.declarations(oracles.disassemble(before))
    return text


def marked_chains(text):
    marked = re.findall(r"OpDecorate (%\w+) NonUniform", text)
    return [chain in marked for chain in re.findall(r"(%\w+) = OpAccessChain \S+ %pages", text)]


def results(runner, binary, lanes, count):
    buffers = {"0.0": lanes, **{f"0.1.{page}": [1000 + page] for page in range(count)}}
    return [word - 1000 for word in runner.run(binary, buffers=buffers)["0.0"]]


@pytest.mark.parametrize("capability", ["", DECLARED], ids=["lowered", "marked"])
@pytest.mark.parametrize("route", ROUTES)
def test_the_mark_follows_the_value(runner, route, capability):
    before = compiled(*ROUTES[route], capability=capability)
    legal = spirula.legalize(before, target_env=ENV)
    text = checked(before, legal)
    assert set(marked_chains(text)) == {bool(capability)}
    assert text.count("OpFunctionCall") == oracles.disassemble(before).count("OpFunctionCall")
    assert spirula.legalize(legal, target_env=ENV) == legal
    for binary in (legal, spirula.build(before, target_env=ENV).binary):
        assert results(runner, binary, LANES, 4) == LANES


@pytest.mark.parametrize("length", [65, 300, ""])
@pytest.mark.parametrize("route", ["parameter", "loop", "atomic"])
def test_a_long_array_is_searched(runner, route, length):
    before = compiled(*ROUTES[route], length=length)
    count = length or 300
    lanes = [count - 1, 0, count - 44, 17]
    built = spirula.build(before, target_env=ENV)
    assert built.warnings == ()
    for binary in (spirula.legalize(before, target_env=ENV), built.binary):
        assert not any(marked_chains(checked(before, binary)))
        assert results(runner, binary, lanes, count) == lanes


@pytest.mark.parametrize(
    "statements",
    [
        "S s = S(nonuniformEXT(mine), words[0]); result = pages[s.b].value + s.a;",
        "uint i = nonuniformEXT(mine); result = pages[subgroupBroadcastFirst(i)].value;",
        "uint i = nonuniformEXT(mine); result = pages[words[0]].value + words[i];",
    ],
    ids=["other-member", "broadcast", "other-index"],
)
def test_what_is_not_chosen_by_the_value_stays(statements):
    before = compiled("struct S { uint a; uint b; };", statements)
    assert spirula.legalize(before, target_env=ENV) == before


def test_a_kind_that_the_front_end_marks_without_its_capability_is_marked():
    """As DXC does for buffers."""
    functions, statements = ROUTES["parameter"]
    text = oracles.disassemble(compiled(functions, statements + "result += pages[nonuniformEXT(mine)].value;"))
    before = oracles.assemble(text.replace(DECLARED, ""), ENV)
    assert marked_chains(checked(before, spirula.legalize(before, target_env=ENV))) == [True, True]


IMAGES = """#version 450
    #extension GL_EXT_nonuniform_qualifier : require
    layout(binding = 0) uniform texture2DArray maps[100];
    layout(binding = 1) uniform sampler samplers[2];
    layout(binding = 2, r32ui) uniform uimage2D counts[2];
    layout(location = 0) flat in uint mine;
    layout(location = 1) in vec3 at;
    layout(location = 0) out vec4 colour;
    vec4 shade(sampler s, uint i) {
        imageAtomicAdd(counts[i], ivec2(0), 1);
        return textureOffset(sampler2DArray(maps[i], s), at, ivec2(1));
    }
    void main() { uint i = nonuniformEXT(mine); colour = shade(samplers[i], i); }"""


def test_sampled_images_and_texel_pointers_are_marked():
    kinds = "".join(f"OpCapability {kind}ImageArrayNonUniformIndexing\n" for kind in ("Sampled", "Storage"))
    before = oracles.assemble(kinds + oracles.disassemble(oracles.glslang(IMAGES, "frag")), ENV)
    for after in (spirula.legalize(before, target_env=ENV), spirula.build(before, target_env=ENV).binary):
        text = checked(before, after)
        operands = re.findall(r"Op(?:AtomicIAdd|ImageSampleImplicitLod) \S+ (%\w+)", text)
        assert [f"OpDecorate {operand} NonUniform" in text for operand in operands] == [True, True]


def test_a_sample_in_a_search_has_gradients_from_before_it():
    before = oracles.glslang(IMAGES, "frag")
    text = checked(before, spirula.legalize(before, target_env=ENV))
    assert re.search(r"OpDPdx %v2float .*\s+.*OpDPdy %v2float [\s\S]*OpLoopMerge[\s\S]* Grad\|ConstOffset", text)
    assert "ImplicitLod" not in text
    assert "OpFunctionParameter %_ptr_UniformConstant" not in text


PAST_A_LOOP = """OpDecorate %lane BuiltIn LocalInvocationIndex
    %lane = OpVariable %Input_uint Input
    {declarations}
    %get = function %uint DontInline (%p: %{storage}_uint)
    %value = OpLoad %uint %p
    OpReturnValue %value
    end
    %main = function %void ()
    %me = OpLoad %uint %lane
    OpBranch %loop
    %loop = OpLabel
    %i = OpPhi %uint %u0 %main_entry %next %loop
    %here = OpAccessChain %{storage}_uint {chain}
    %next = OpIAdd %uint %i %u1
    %is_mine = OpIEqual %bool %i %me
    OpLoopMerge %done %loop None
    OpBranchConditional %is_mine %done %loop
    %done = OpLabel
    %got = OpFunctionCall %uint %get %here
    %slot = OpAccessChain %StorageBuffer_uint %io %u0 %me
    OpStore %slot %got
    OpReturn
    end"""
PAGES = (
    f"{sketches.bound('%pages')}\n%Pages = OpTypeArray %Io %u4\n%pages = OpVariable %StorageBuffer_Pages StorageBuffer"
)
PUSHED = """OpDecorate %Four ArrayStride 4
    OpDecorate %Push Block
    OpMemberDecorate %Push 0 Offset 0
    %Four = OpTypeArray %uint %u4
    %Push = OpTypeStruct %Four
    %push = OpVariable %PushConstant_Push PushConstant"""


def legalized_past_a_loop(**fields):
    text = sketches.assembly(PAST_A_LOOP.format(**fields)).replace("LocalSize 1", "LocalSize 4")
    return spirula.legalize(oracles.assemble(text, ENV), target_env=ENV)


def test_a_chain_that_is_made_again_after_a_divergent_exit(runner):
    legal = legalized_past_a_loop(declarations=PAGES, storage="StorageBuffer", chain="%pages %i %u0 %u0")
    assert results(runner, legal, [0] * 4, 4) == [0, 1, 2, 3]


def test_an_index_into_push_constants_stays_uniform(runner):
    legal = legalized_past_a_loop(declarations=PUSHED, storage="PushConstant", chain="%push %u0 %i")
    assert re.findall(r"%push %uint_0 (%\w+)", oracles.disassemble(legal)) == [f"%uint_{n}" for n in range(4)]
    assert runner.run(legal, push=[5, 6, 7, 8], buffers={"0.0": [0] * 4})["0.0"] == [5, 6, 7, 8]


def test_a_handle_that_is_used_on_the_trip_that_loads_it_needs_nothing():
    source = """Texture2D maps[100];
        float4 main(nointerpolation uint first : FIRST, float2 uv : UV) : SV_Target {
            float4 sum = 0;
            for (uint i = 0; i < 4; i++) {
                Texture2D map = maps[first + i];
                if (uv.x > i) sum += map.Load(0);
            }
            return sum;
        }"""
    before = oracles.glslang(source, "frag", ENV, "-D", "-Od", "-e", "main")
    assert checked(before, spirula.legalize(before, target_env=ENV)).count("OpLoopMerge") == 1


@pytest.mark.parametrize("length", [4, ""])
@pytest.mark.parametrize("route", ["parameter", "local", "struct"])
def test_in_hlsl_the_mark_alone_asks_for_non_uniform_indexing(runner, route, length):
    """DXC declares no capability for these, and its optimizer leaves them marked."""
    text = oracles.disassemble(compiled(*ROUTES[route], length=length)).replace(
        "OpSource GLSL 450", "OpSource HLSL 600"
    )
    before = oracles.assemble(text, ENV)
    built = spirula.build(before, target_env=ENV, verify=True).binary
    assert marked_chains(checked(before, built)) == [True]
    assert results(runner, built, LANES, 4) == LANES
