"""Ray queries in structs and in copies. The interpreter runs the input too, where only HLSL shares a copy."""

import re

import pytest

import spirula
from support import oracles, sketches

WALKER = f"""
OpCapability RayQueryKHR
OpExtension "SPV_KHR_ray_query"
{sketches.bound("%scene")}
%Query = OpTypeRayQueryKHR
%Scene = OpTypeAccelerationStructureKHR
%Walker = OpTypeStruct %uint %Query
%Pair = OpTypeStruct %Walker %Walker
%Row = OpTypeArray %Walker %u3
%scene = OpVariable %UniformConstant_Scene UniformConstant
%up = OpConstantComposite %v3float %f0 %f1 %f0
%kept = OpVariable %Private_Pair Private
{{declared}}
%start = function %void DontInline (%started: %Function_Walker, %mask: %uint)
%world = OpLoad %Scene %scene
%new = OpAccessChain %Function_Query %started %u1
OpRayQueryInitializeKHR %new %world %u0 %mask %up %f0 %up %f9
OpReturn
end
%ask = function %uint DontInline (%asked: %Function_Walker)
%old = OpAccessChain %Function_Query %asked %u1
%answer = OpRayQueryGetRayFlagsKHR %uint %old
OpReturnValue %answer
end
%make = function %Walker (%given: %uint)
%fresh = OpVariable %Function_Walker Function
%nothing = OpFunctionCall %void %start %fresh %given
%made = OpLoad %Walker %fresh
OpReturnValue %made
end
%main = function %void ()
%a = OpVariable %Function_Walker Function
%b = OpVariable %Function_Walker Function
%c = OpVariable %Function_Walker Function
%pair = OpVariable %Function_Pair Function
%row = OpVariable %Function_Row Function
%near = OpAccessChain %Function_Walker %pair %u0
%far = OpAccessChain %Function_Walker %pair %u1
%static = OpAccessChain %Private_Walker %kept %u1
%word = read 0
%i = OpBitwiseAnd %uint %word %u1
%some = OpAccessChain %Function_Walker %row %i
%last = OpAccessChain %Function_Walker %row %u2
{{body}}
OpReturn
end
"""
LINES = {
    r"start (\w+)": "%n# = OpFunctionCall %void %start %{0} %u#",
    r"ask (\w+)": "%n# = OpFunctionCall %uint %ask %{0}\nwrite # %n#",
    r"(\w+) = make": "%n# = OpFunctionCall %Walker %make %u#\nOpStore %{0} %n#",
    r"(\w+) = null": "OpStore %{0} %null",
    r"(\w+) = (\w+)": "%n# = OpLoad %Walker %{1}\nOpStore %{0} %n#",
    "do": "OpBranch %loop\n%loop = OpLabel\n%trip = OpPhi %uint %u0 %main_entry %u1 %loop",
    "twice": "%end = OpIEqual %bool %trip %u1\nOpLoopMerge %on %loop None\n"
    "OpBranchConditional %end %on %loop\n%on = OpLabel",
}
HLSL = "OpSource HLSL 650"


def module(program, declared=""):
    body = []
    for number, step in enumerate(program.split("; "), 1):
        pattern, match = next((each, found) for each in LINES if (found := re.fullmatch(each, step)))
        body.append(LINES[pattern].format(*match.groups()).replace("#", str(number)))
    return sketches.assemble(WALKER.format(declared=declared, body="\n".join(body)))


def legal(binary):
    """spirv-val doesn't check these rules."""
    result = spirula.legalize(binary, target_env="vulkan1.2")
    assert oracles.validate(result, "vulkan1.2") is None
    text = oracles.disassemble(result)
    [query] = re.findall(r"(%\w+) = OpTypeRayQueryKHR", text)
    return None if re.search(rf"(OpTypeStruct.*|OpLoad) {query}\b", text) else result


def assert_alike(before, after):
    verdict = spirula.verify(before, after, exact=True, target_env="vulkan1.2", trials=8)
    assert verdict, str(verdict)


@pytest.mark.parametrize("source", ["", HLSL], ids=["any", "hlsl"])
@pytest.mark.parametrize(
    "program",
    [
        "start near; start far; ask near; ask far",
        "start some; start last; ask some; ask last",
        "a = near; start a; near = a; b = far; start b; far = b; c = near; ask c; ask far",
        "a = near; start a; b = a; do; start b; twice; near = b; ask near",
        "a = some; start a; some = a; b = last; start b; last = b; ask some; ask last",
        "a = static; start a; static = a; b = static; ask b",
        "a = make; b = make; ask a; ask b",
    ],
)
def test_each_query_gets_a_variable(program, source):
    before = module(program, source)
    assert_alike(before, legal(before))


@pytest.mark.parametrize(
    "program",
    [
        "start a; b = a; start a; ask b",
        "start a; b = a; start b; ask a",
        "start a; b = a; do; ask b; start a; twice",
        "start some; last = some; start some; ask last",
        "start some; a = some; start a; b = last; last = b; ask some",
        "start static; a = static; start a",
        "a = make; do; b = a; a = make; twice; ask b",
    ],
)
def test_a_copy_that_differs_from_its_source_stays(program):
    assert legal(module(program)) is None


def test_in_hlsl_a_copy_is_the_same_query():
    same = legal(module("start a; b = a; start b; ask a", HLSL))
    assert_alike(module("start a; b = a; start a; ask a"), same)
    assert_alike(module("start a; b = a; start b; ask a", HLSL), same)
    assert spirula.verify(module("start a; b = a; start b; ask a"), same, target_env="vulkan1.2").verdict == "differs"


@pytest.mark.parametrize("name", ["a", "static", "last"])
def test_clearing_a_struct_leaves_it_its_query(name):
    cleared = legal(module(f"{name} = null; start {name}; ask {name}", f"{HLSL}\n%null = OpConstantNull %Walker"))
    assert_alike(module("b = a; start a; ask a"), cleared)


@pytest.mark.parametrize("name", ["a", "static", "last", "some"])
@pytest.mark.parametrize("copying", ["start {0}; b = {0}", "start b; {0} = b"])
def test_clearing_a_struct_that_was_copied_gives_it_a_new_query(name, copying):
    program = copying + "; {0} = null; start {0}; ask b; ask {0}"
    before = module(program.format(name), f"{HLSL}\n%null = OpConstantNull %Walker")
    assert_alike(before, legal(before))


def test_a_query_that_a_loop_makes_twice_is_refused():
    with pytest.raises(spirula.InputError, match="outlives its function"):
        legal(module("a = make; do; b = a; a = make; twice; ask b", HLSL))


@pytest.mark.parametrize("source", ["", HLSL], ids=["any", "hlsl"])
@pytest.mark.parametrize(("target", "origin"), [("%b", "%untyped"), ("%untyped", "%a")])
def test_queries_stay_in_their_structs_if_one_is_copied_through_an_untyped_pointer(source, target, origin):
    declared = f"""OpCapability UntypedPointersKHR
        OpExtension "SPV_KHR_untyped_pointers"
        {source}
        %Untyped = OpTypeUntypedPointerKHR Private
        %untyped = OpUntypedVariableKHR %Untyped Private %uint"""
    body = f"%value = OpLoad %Walker {origin}\nOpStore {target} %value"
    result = spirula.legalize(sketches.assemble(WALKER.format(declared=declared, body=body)), target_env="spv1.6")
    assert oracles.validate(result, "spv1.6") is None
    assert re.search(r"OpLoad %Walker\b", oracles.disassemble(result))
