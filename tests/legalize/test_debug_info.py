"""A clone has its own description, and a parameter still describes the right memory."""

import re

import pytest

import spirula
from support import oracles, sketches

SETS = {"shader": "NonSemantic.Shader.DebugInfo.100", "opencl": "OpenCL.DebugInfo.100"}


def program(flavour, arguments):
    """`bump(cell)`, called with the given arguments, which may be `%a`, `%b` and `%either`."""
    is_shader = flavour == "shader"
    one, two, size, flags = ("%u1", "%u2", "%u4", "%u3") if is_shader else ("1", "2", "4", "FlagIsPublic")
    where = f"%source {two} {one}"
    defined = "" if is_shader else "%bump"
    calls = [f"%call{n} = OpFunctionCall %void %bump {argument}" for n, argument in enumerate(arguments)]
    return f"""OpExtension "SPV_KHR_non_semantic_info"
        %dbg = OpExtInstImport "{SETS[flavour]}"
        %file = OpString "tally.src"
        %name = OpString "bump"
        %Pair = OpTypeStruct %uint %uint
        %source = OpExtInst %void %dbg DebugSource %file
        %unit = OpExtInst %void %dbg DebugCompilationUnit {one} {size} %source {"%u5" if is_shader else "HLSL"}
        %type = OpExtInst %void %dbg DebugTypeBasic %name %u32 {"%u6 %u0" if is_shader else "Unsigned"}
        %signature = OpExtInst %void %dbg DebugTypeFunction {flags} %void %type
        %about = OpExtInst %void %dbg DebugFunction %name %signature {where} %unit %name {flags} {two} {defined}
        %block = OpExtInst %void %dbg DebugLexicalBlock {where} %about
        %variable = OpExtInst %void %dbg DebugLocalVariable %name %type {where} %block {flags} {one}
        %plain = OpExtInst %void %dbg DebugExpression
        %bump = function %void DontInline (%cell: %Function_uint)
        %scope = OpExtInst %void %dbg DebugScope %block
        {"%defined = OpExtInst %void %dbg DebugFunctionDefinition %about %bump" if is_shader else ""}
        %declared = OpExtInst %void %dbg DebugDeclare %variable %cell %plain
        OpLine %file 3 1
        OpStore %cell %u5
        OpReturn
        end
        %main = function %void ()
        %pair = OpVariable %Function_Pair Function
        %word = read 0
        %flag = OpINotEqual %bool %word %u0
        %a = OpAccessChain %Function_uint %pair %u0
        %b = OpAccessChain %Function_uint %pair %u1
        %either = OpSelect %Function_uint %flag %a %b
        {chr(10).join(calls)}
        OpReturn
        end"""


def operands(text, instruction):
    return [line.split() for line in re.findall(rf" {instruction} (.*)", text)]


def result_ids(text, instruction):
    return re.findall(rf"(%\w+) = OpExtInst .* {instruction} ", text)


@pytest.mark.parametrize("flavour", SETS)
def test_each_clone_describes_its_own_chain(legalized, flavour):
    text = legalized(program(flavour, ["%a", "%b"]), debug_values=False).text
    functions, blocks = result_ids(text, "DebugFunction"), result_ids(text, "DebugLexicalBlock")
    assert len(functions) == 2
    assert [block[-1] for block in operands(text, "DebugLexicalBlock")] == functions
    assert [scope[0] for scope in operands(text, "DebugScope")] == blocks
    assert [variable[5] for variable in operands(text, "DebugLocalVariable")] == blocks
    described = operands(text, "DebugFunctionDefinition" if flavour == "shader" else "DebugFunction")
    assert [each[-1] for each in described] == ["%bump", "%bump_1"]
    values = operands(text, "DebugValue")
    assert [value[0] for value in values] == result_ids(text, "DebugLocalVariable")
    for member, (_, chain, expression) in enumerate(values):
        assert re.search(rf"{chain} = OpAccessChain \S+ \S+ %uint_{member}\n", text)
        assert re.search(rf"{expression} = .* DebugExpression {result_ids(text, 'DebugOperation')[0]}\n", text)
    assert operands(text, "DebugOperation") == [["%uint_0" if flavour == "shader" else "Deref"]]
    assert text.count("OpLine") == 2


@pytest.mark.parametrize(("argument", "options"), [("%a", {}), ("%either", {"debug_values": False})])
def test_values_follow_each_write(legalized, argument, options):
    text = legalized(program("shader", [argument]), **options).text
    events = re.findall("DebugValue|OpStore", text)
    assert (events[0], events[-1], events.count("DebugValue")) == ("DebugValue", "DebugValue", 2)
    assert "DebugOperation" not in text


def test_debug_values_read_a_buffer_only_after_the_shader_has_written_it(legalized):
    in_buffer = "%at = OpAccessChain %StorageBuffer_uint %io %u0 %u0\n%word = OpLoad %uint %at"
    text = legalized(program("shader", ["%at"]).replace("%word = read 0", in_buffer)).text
    body = text[text.index("%bump = OpFunction") :].partition("OpFunctionEnd")[0]
    assert re.findall("OpLoad|DebugValue|OpStore", body) == ["OpStore", "OpLoad", "DebugValue"]


FAULTS = {
    "wrong operand": (r"DebugLine %\w+", "DebugLine %uint_0"),
    "undefined id": (r"DebugTypeBasic %\w+", "DebugTypeBasic %nothing"),
    "no extension": (r'OpExtension "SPV_KHR_non_semantic_info"', ""),
    "name of nothing": ("OpName %main", "OpName %nothing"),
    "name of no member": (r"(OpMemberName %\w+) 0", r"\1 9"),
}


@pytest.mark.parametrize(
    ("fault", "switch"),
    [(fault, "strip_debug") for fault in FAULTS] + [(fault, "strip_nonsemantic") for fault in list(FAULTS)[:3]],
)
def test_invalid_debug_info_is_no_error_if_it_is_to_be_stripped(fault, switch):
    env = "vulkan1.2"
    source = "#version 450\nlayout(binding = 0) buffer B { uint x; };\nvoid main() { x += 1; }\n"
    text = oracles.disassemble(oracles.glslang(source, "comp", env, "-gV"))
    faulty = oracles.assemble(re.sub(*FAULTS[fault], text), env)
    assert oracles.validate(faulty, env)
    with pytest.raises(spirula.InputError):
        spirula.build(faulty, target_env=env)
    built = spirula.build(faulty, target_env=env, **{switch: True}).binary
    for output in (built, spirula.optimize(faulty, target_env=env, **{switch: True})):
        assert oracles.validate(output, env) is None
        assert "OpIAdd" in oracles.disassemble(output)


@pytest.mark.parametrize("about", ["%defined", "%declared"])
def test_a_note_may_mention_a_debug_instruction(about):
    note = f"%note = OpExtInst %void %notes 1 {about}\nOpStore %cell %u5"
    text = program("shader", ["%a", "%either"]).replace("OpStore %cell %u5", note)
    module = sketches.assemble('%notes = OpExtInstImport "NonSemantic.Notes"\n' + text)
    assert oracles.validate(spirula.legalize(module, target_env="vulkan1.2"), "vulkan1.2") is None
