"""Every extension that the grammar has is among the rule cases, and its valid modules get through every command."""

import re
import subprocess
import sys

import pytest

import spirula
from spirula._core.grammar import specs
from spirula._core.grammar.generated import tables
from support import oracles, rulefiles
from support.mutation.campaign import Tally
from support.mutation.seeds import Seed

TWINS = [case for case in rulefiles.load(rulefiles.FOLDER / "by-extension") if case.name.endswith(":twin")]


def declared(chosen):
    return {name for case in chosen for name in re.findall(r'OpExtension "(\w+)"', case.text)}


def test_every_extension_has_a_valid_module_and_a_broken_one():
    known = set(tables.EXTENSIONS.split())
    assert sorted(known - declared(case for case in rulefiles.load() if not case.rules)) == []
    assert sorted(known - declared(case for case in rulefiles.load() if case.rules)) == []


def with_each_operand_wrong(case, tried):
    """In turn, each value that an extension's instruction takes, and its result, becomes an empty struct."""
    head, code = re.split(r"^(?=%\w+ = OpFunction )", case.text, maxsplit=1, flags=re.M)
    head += "%odd_type = OpTypeStruct\n%odd = OpUndef %odd_type\n"
    for line in code.splitlines():
        words = line.split()
        at = 2 * (words[1:2] == ["="])
        if not words or specs.opcode_named(words[at]) < 4096 or words[at] in tried:
            continue
        tried.add(words[at])
        for index in [index for index in range(at + 1, len(words)) if words[index].startswith("%")]:
            wrong = " ".join([*words[:index], "%odd_type" if at and index == 3 else "%odd", *words[index + 1 :]])
            binary = oracles.assemble(head + code.replace(line, wrong, 1), case.assembled_for)
            yield Seed(wrong, binary, case.env, case.flags)


def test_verdicts_agree_on_each_operand_of_each_instruction():
    tried = set()
    cases = [case for case in rulefiles.load() if case.name.endswith(":twin") and "= OpFunction " in case.text]
    tally = Tally(wrong for case in cases for wrong in with_each_operand_wrong(case, tried))
    assert [(kind, each.mutant.name, each.message) for kind, found in tally.groups() for each in found] == []
    assert len(tried) > 250 and tally.counts["invalid"] > 500


@pytest.mark.parametrize("case", TWINS, ids=lambda case: case.name)
def test_commands_keep_it_valid(case):
    binary = case.binary
    text = spirula.disassemble(binary)
    assert text == oracles.disassemble(binary)
    assert spirula.assemble(text) == oracles.assemble(text, case.assembled_for)
    assert len(spirula.reflect(binary).entry_points) == len(re.findall(r"Op(Conditional)?EntryPoint", text))
    for output in (spirula.optimize(binary, **case.options), spirula.build(binary, **case.options).binary):
        assert oracles.validate(output, case.env) is None
        assert oracles.disassemble(output).count("OpGraph") == text.count("OpGraph")


@pytest.mark.parametrize(("extension", "loaded"), [("SPV_KHR_fma", ""), ("SPV_KHR_ray_query", "rays")])
def test_only_the_families_that_a_module_needs_are_loaded(extension, loaded):
    case = next(case for case in TWINS if f'OpExtension "{extension}"' in case.text and "Tracing" not in case.text)
    script = """import sys, spirula
assert spirula.validate(sys.stdin.buffer.read()).valid
print(*[name.split(".")[-1] for name in sys.modules if ".extensions." in name and "loading" not in name], end="")"""
    result = subprocess.run([sys.executable, "-c", script], input=case.binary, capture_output=True, check=True)
    assert result.stdout.decode() == loaded


def test_a_frozen_workgroup_size_still_comes_before_its_matrices():
    [case] = [case for case in TWINS if "LocalSizeId %width" in case.text]
    frozen = spirula.optimize(case.binary, spec={0: 32}, **case.options)
    assert "OpSpecConstant" not in oracles.disassemble(frozen)
    assert oracles.validate(frozen, case.env) is None


@pytest.mark.parametrize("line", ['LinkageAttributes "f" WeakAMD', "IntrinsicSAMSUNG 7"])
def test_a_function_that_may_be_replaced_is_still_called(line):
    assert "OpFunctionCall" in oracles.disassemble(spirula.optimize(calling(line), inline="all"))
    assert "OpFunctionCall" not in oracles.disassemble(spirula.optimize(calling("RelaxedPrecision"), inline="all"))


def test_an_export_wins_over_a_weak_definition():
    strong = oracles.assemble(f"""
        OpCapability Shader
        OpCapability Linkage
        OpMemoryModel Logical GLSL450
        OpDecorate %f LinkageAttributes "f" Export
        {TYPES}
        {returning(22)}""")
    linked = spirula.link([calling('LinkageAttributes "f" WeakAMD'), strong])
    assert oracles.validate(linked) is None
    text = oracles.disassemble(spirula.optimize(linked))
    assert ("uint_22" in text, "uint_11" in text, "Weak" in text) == (True, False, False)


TYPES = "%void = OpTypeVoid\n%uint = OpTypeInt 32 0\n%gives = OpTypeFunction %uint"


def returning(number):
    return f"""%value = OpConstant %uint {number}
        %f = OpFunction %uint None %gives
        %start = OpLabel
        OpReturnValue %value
        OpFunctionEnd"""


def calling(decoration):
    return oracles.assemble(f"""
        OpCapability Shader
        OpCapability WeakLinkageAMD
        OpCapability IntrinsicSAMSUNG
        OpExtension "SPV_AMD_weak_linkage"
        OpExtension "SPV_SAMSUNG_intrinsic"
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main "main" %out
        OpDecorate %out Location 0
        OpDecorate %f {decoration}
        {TYPES}
        %fn = OpTypeFunction %void
        %to_uint = OpTypePointer Output %uint
        %out = OpVariable %to_uint Output
        {returning(11)}
        %main = OpFunction %void None %fn
        %entry = OpLabel
        %result = OpFunctionCall %uint %f
        OpStore %out %result
        OpReturn
        OpFunctionEnd""")
