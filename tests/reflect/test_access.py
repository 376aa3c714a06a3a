"""What is read and written, traced through calls, variables and structs, on legal and illegal modules."""

import pytest

import spirula
from support import cases, oracles

PRELUDE = """
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %a "a"
    OpName %b "b"
    OpName %c "c"
    OpDecorate %Pair Block
    OpMemberDecorate %Pair 0 Offset 0
    OpMemberDecorate %Pair 1 Offset 4
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %yes = OpSpecConstantTrue %bool
    %n0 = OpConstant %uint 0
    %n1 = OpConstant %uint 1
    %Pair = OpTypeStruct %uint %uint
    %PairPtr = OpTypePointer StorageBuffer %Pair
    %WordPtr = OpTypePointer StorageBuffer %uint
    %Two = OpTypeStruct %PairPtr %PairPtr
    %TwoSlot = OpTypePointer Function %Two
    %Slot = OpTypePointer Function %PairPtr
    %GlobalSlot = OpTypePointer Private %PairPtr
    %a = OpVariable %PairPtr StorageBuffer
    %b = OpVariable %PairPtr StorageBuffer
    %c = OpVariable %PairPtr StorageBuffer
    %chosen = OpVariable %GlobalSlot Private
    %preset = OpVariable %GlobalSlot Private %c
    %Action = OpTypeFunction %void
"""


def function(name, result, parameters, body):
    """Its type and its text. `parameters` maps names to types."""
    declared = "".join(f"%{key} = OpFunctionParameter %{kind}\n" for key, kind in parameters.items())
    ending = ("OpReturn" if result == "void" else "") + "\nOpFunctionEnd\n"
    return (
        f"%{name}_type = OpTypeFunction %{result} {' '.join('%' + kind for kind in parameters.values())}\n",
        f"%{name} = OpFunction %{result} None %{name}_type\n{declared}%{name}_0 = OpLabel\n{body}\n{ending}",
    )


HELPERS = [
    function("get", "void", {"gp": "PairPtr"}, "%g1 = OpAccessChain %WordPtr %gp %n0\n%g2 = OpLoad %uint %g1"),
    function("put", "void", {"pp": "PairPtr"}, "%p1 = OpAccessChain %WordPtr %pp %n1\nOpStore %p1 %n0"),
    function("same", "PairPtr", {"sp": "PairPtr"}, "OpReturnValue %sp"),
    function("aim", "void", {"slot": "Slot", "at": "PairPtr"}, "OpStore %slot %at"),
    function("choose", "void", {"cp": "PairPtr"}, "OpStore %chosen %cp"),
    function("put_chosen", "void", {}, "%c1 = OpLoad %PairPtr %chosen\n%c2 = OpFunctionCall %void %put %c1"),
    function("flip", "Two", {"two": "Two"}, """%f0 = OpCompositeExtract %PairPtr %two 0
        %f1 = OpCompositeExtract %PairPtr %two 1
        %f2 = OpCompositeConstruct %Two %f1 %f0
        OpReturnValue %f2"""),
]  # fmt: skip
GET, PUT, BOTH, NEITHER = ("r", ((0,),)), ("w", ((1,),)), ("rw", ((0,), (1,))), ("", ())
USE = "\n%u1 = OpFunctionCall %void %get %x\n%u2 = OpFunctionCall %void %put %y"
PROGRAMS = {
    "calls don't mix": (
        "%x = OpFunctionCall %PairPtr %same %a\n%y = OpFunctionCall %PairPtr %same %b",
        {"a": GET, "b": PUT},
    ),
    "select": (
        "%x = OpSelect %PairPtr %yes %a %b\n%y = OpSelect %PairPtr %yes %b %c",
        {"a": GET, "b": BOTH, "c": PUT},
    ),
    "phis that swap in a loop": (
        """OpBranch %loop
        %loop = OpLabel
        %x = OpPhi %PairPtr %a %start %other %loop
        %other = OpPhi %PairPtr %b %start %x %loop
        OpLoopMerge %end %loop None
        OpBranchConditional %yes %loop %end
        %end = OpLabel
        %y = OpCopyObject %PairPtr %c""",
        {"a": GET, "b": GET, "c": PUT},
    ),
    "variable assigned twice": (
        """%v = OpVariable %Slot Function
        OpStore %v %a
        %x = OpLoad %PairPtr %v
        OpStore %v %b
        %y = OpLoad %PairPtr %v""",
        {"a": GET, "b": PUT},
    ),
    "variable changed by a callee": (
        """%v = OpVariable %Slot Function
        %w = OpVariable %Slot Function %c
        %r = OpFunctionCall %void %aim %v %a
        %x = OpLoad %PairPtr %v
        %y = OpLoad %PairPtr %w""",
        {"a": GET, "c": PUT},
    ),
    "store through a selected variable": (
        """%v = OpVariable %Slot Function
        %w = OpVariable %Slot Function
        OpStore %v %a
        %either = OpSelect %Slot %yes %v %w
        OpStore %either %b
        %x = OpLoad %PairPtr %v
        %y = OpLoad %PairPtr %w""",
        {"a": GET, "b": BOTH},
    ),
    "private variables": (
        """%r = OpFunctionCall %void %choose %a
        %s = OpFunctionCall %void %put_chosen
        %x = OpLoad %PairPtr %preset
        %y = OpCopyObject %PairPtr %b""",
        {"a": PUT, "b": PUT, "c": GET},
    ),
    "struct fields": (
        """%v = OpVariable %TwoSlot Function
        %w = OpVariable %TwoSlot Function
        %made = OpCompositeConstruct %Two %a %c
        %changed = OpCompositeInsert %Two %b %made 1
        %flipped = OpFunctionCall %Two %flip %changed
        OpStore %v %flipped
        OpCopyMemory %w %v
        %first = OpAccessChain %Slot %w %n0
        %x = OpLoad %PairPtr %first
        %whole = OpLoad %Two %w
        %y = OpCompositeExtract %PairPtr %whole 1""",
        {"a": PUT, "b": GET, "c": NEITHER},
    ),
}


def module_of(body, helpers=HELPERS, types=""):
    signatures, functions = map("".join, zip(*helpers, strict=True))
    main = f"%main = OpFunction %void None %Action\n%start = OpLabel\n{body}\nOpReturn\nOpFunctionEnd"
    return oracles.assemble(PRELUDE + types + signatures + functions + main)


def flags(row):
    return "r" * row.read + "w" * row.written + "a" * row.atomic


def variables(entry):
    return {variable.name: variable for row in entry.bindings for variable in row.variables}


@pytest.mark.parametrize("name", PROGRAMS)
def test_pointers_are_traced(name):
    body, expected = PROGRAMS[name]
    (entry,) = spirula.reflect(module_of(body + USE)).entry_points
    assert {key: (flags(row), row.used_members) for key, row in variables(entry).items()} == expected
    assert not entry.caveats


def test_a_lost_pointer_is_taken_as_any_access():
    """Each level passes on both members, so the paths double."""
    types = "%T0 = OpTypeStruct %uint %uint\n%P0 = OpTypePointer Function %T0\n"
    helpers = [function("h0", "void", {"x0": "P0"}, "%l = OpLoad %T0 %x0")]
    for n in range(1, 40):
        types += f"%T{n} = OpTypeStruct %T{n - 1} %T{n - 1}\n%P{n} = OpTypePointer Function %T{n}\n"
        calls = [
            f"%m{n}_{k} = OpAccessChain %P{n - 1} %x{n} %n{k}\n%r{n}_{k} = OpFunctionCall %void %h{n - 1} %m{n}_{k}"
            for k in (0, 1)
        ]
        helpers.append(function(f"h{n}", "void", {f"x{n}": f"P{n}"}, "\n".join(calls)))
    body = "%v = OpVariable %P39 Function\n%r = OpFunctionCall %void %h39 %v\n%got = OpLoad %Pair %a"
    (entry,) = spirula.reflect(module_of(body, helpers, types)).entry_points
    assert entry.caveats == ("access_assumed",)
    assert {key: flags(row) for key, row in variables(entry).items()} == {"a": "rwa"}


def test_entry_points_that_share_a_callee_keep_their_own_access():
    other = function("other", "void", {}, "%o1 = OpFunctionCall %void %put %b\n%o2 = OpFunctionCall %void %get %a")
    text = oracles.disassemble(module_of("%r = OpFunctionCall %void %put %a", [*HELPERS, other]), raw_id=True)
    second = [line.split()[0] for line in text.splitlines() if " OpFunction " in line][-2]
    text = text.replace("OpExecutionMode", f'OpEntryPoint GLCompute {second} "other"\nOpExecutionMode')
    reflection = spirula.reflect(oracles.assemble(text))
    found = [{key: flags(row) for key, row in variables(entry).items()} for entry in reflection.entry_points]
    assert found == [{"a": "w"}, {"a": "r", "b": "w"}]
    assert [row.name for row in reflection.unused_bindings] == ["c"]


@pytest.mark.parametrize("level", range(4))
def test_what_a_random_program_changes_is_reported_as_written(level):
    changed = 0
    for seed in range(8):
        case = cases.generated(level, seed)
        (entry,) = spirula.reflect(case.module).entry_points
        written = {f"{row.set}.{row.binding}" for row in entry.bindings if row.written}
        runs = case.expected["run"]
        for run in runs if isinstance(runs, list) else [runs]:
            for key, words in run["expect"].items():
                if words != run["buffers"][key]:
                    changed += 1
                    assert ".".join(key.split(".")[:2]) in written
        assert not entry.caveats
    assert changed


def test_access_comes_from_instructions_not_decorations():
    source = """#version 450
        layout(binding = 0) buffer A { uint x; } only_read;
        layout(binding = 1) buffer B { uint x; uint y[]; } measured;
        layout(binding = 2) buffer C { uint x; } counted;
        layout(binding = 3, r32ui) uniform uimage2D bumped;
        layout(binding = 4, rgba8_snorm) uniform image2DArray painted;
        layout(binding = 5, r11f_g11f_b10f) uniform imageBuffer sized;
        void main() {
            uint n = atomicAdd(counted.x, only_read.x + measured.y.length()) + imageAtomicAdd(bumped, ivec2(0), 1u);
            imageStore(painted, ivec3(n), vec4(imageSize(sized)));
        }"""
    found = variables(spirula.reflect(oracles.glslang(source)).entry_points[0])
    assert {key: (row.type, flags(row), row.image and row.image.format) for key, row in found.items()} == {
        "only_read": ("STORAGE_BUFFER", "r", None),
        "measured": ("STORAGE_BUFFER", "", None),
        "counted": ("STORAGE_BUFFER", "rwa", None),
        "bumped": ("STORAGE_IMAGE", "rwa", "R32_UINT"),
        "painted": ("STORAGE_IMAGE", "w", "R8G8B8A8_SNORM"),
        "sized": ("STORAGE_TEXEL_BUFFER", "", "B10G11R11_UFLOAT_PACK32"),
    }
    assert found["measured"].used_members == ((1,),)
    assert found["painted"].image.arrayed


@pytest.mark.parametrize("is_legalized", [False, True])
def test_samplers_stay_with_their_images(is_legalized):
    source = """
        Texture2D albedo : register(t0); Texture2D normals : register(t1); Texture2D shadows : register(t2);
        SamplerState smooth : register(s3); SamplerState blocky : register(s4);
        SamplerComparisonState nearer : register(s5);
        struct Map { Texture2D image; SamplerState how; };
        float4 look(Map map) { return map.image.Sample(map.how, float2(0, 0)); }
        float lit(Texture2D image, SamplerComparisonState how) { return image.SampleCmp(how, float2(0, 0), 0.5); }
        float4 main() : SV_Target {
            Map first; first.image = albedo; first.how = smooth;
            Map second; second.image = normals; second.how = blocky;
            return look(first) + look(second) * lit(shadows, nearer);
        }"""
    binary = oracles.glslang(source, "frag", "vulkan1.1", "-D", "-e", "main", "-Od")
    binary = oracles.optimize(binary, "vulkan1.1", "--legalize-hlsl") if is_legalized else binary
    found = variables(spirula.reflect(binary).entry_points[0])
    pairs = {key: [sampler.name for sampler in row.samplers] for key, row in found.items() if row.image}
    assert pairs == {"albedo": ["smooth"], "normals": ["blocky"], "shadows": ["nearer"]}
    assert [key for key, row in found.items() if row.depth_comparison] == ["shadows", "nearer"]
    assert {flags(row) for row in found.values()} == {"r"}


def test_members_are_followed_through_nested_structs_and_buffer_references():
    source = """#version 450
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; uint unused; uint value; };
        struct Light { vec4 colour; float range; float angle; };
        layout(push_constant) uniform Push { vec4 tint; Node head; Light lights[2]; mat2 spare; };
        void main() { head.next.value = uint(lights[gl_WorkGroupID.x].range); }"""
    (entry,) = spirula.reflect(oracles.glslang(source)).entry_points
    push, (node,) = entry.push_constants, entry.buffer_references
    assert (push.offset, push.size, push.used_members) == (0, 112, ((1,), (2, 1)))
    assert (push.accessed.offset, push.accessed.size) == (16, 68)
    assert (flags(node), node.used_members) == ("rw", ((0,), (2,)))
    assert node.data_type.members[0].data_type.element == node.data_type


def test_a_function_that_an_instruction_calls_back_counts():
    source = """#version 450
        #extension GL_KHR_memory_scope_semantics : require
        #extension GL_KHR_cooperative_matrix : require
        #extension GL_NV_cooperative_matrix2 : require
        layout(binding = 0) buffer Out { float values[]; } results;
        float keep(const in uint row, const in uint col, const in float value) { return results.values[row] = value; }
        void main() {
            coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator> m;
            coopMatPerElementNV(m, m, keep);
        }"""
    assert flags(spirula.reflect(oracles.glslang(source, "comp", "vulkan1.3")).entry_points[0].bindings[0]) == "w"
