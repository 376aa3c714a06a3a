"""What is newer than the grammar passes through every command, if its words can be told apart.

spirv-val knows none of it, so each output is judged with known names put in the place of the unknown ones.
"""

import json
from importlib import resources

import jsonschema
import pytest

import spirula
from support import oracles
from support.commands import spirula as command
from support.generators.unknown import CASES, assemble, module


@pytest.mark.parametrize("name", CASES)
def test_it_is_kept_and_is_a_barrier(name, tmp_path):
    parts, counts = CASES[name]
    binary = assemble(module(**parts))
    assert assemble(spirula.disassemble(binary)) == binary
    verdict = spirula.validate(binary, target_env="vulkan1.2")
    assert verdict.valid
    assert {warning.rule for warning in verdict.warnings} == {"unknown-feature"}
    (tmp_path / "in.spv").write_bytes(binary)
    assert command("reflect", tmp_path / "in.spv").status == 0
    assert command("build", "--target-env", "vulkan1.2", tmp_path / "in.spv", "-o", tmp_path / "out").status == 0
    for output in (spirula.optimize(binary), (tmp_path / "out" / "in.spv").read_bytes()):
        text = spirula.disassemble(output)
        expected = {"OpCapability !0x00001edc": 1, "OpCapability Int64": 1, "SPV_NEW_thing": 1, **counts}
        assert {word: text.count(word) for word in expected} == expected


def test_a_known_instruction_that_it_may_enable_is_still_checked():
    binary = assemble(module(body="%kind = OpRayQueryGetIntersectionTypeKHR %uint %zero %zero"))
    assert [error.rule for error in spirula.validate(binary, target_env="vulkan1.2").errors] == ["ray-query-type"]


def test_a_shader_stays_structured_if_only_an_unknown_capability_says_that_it_is_one():
    early_return = """%f = OpFunction %void None %fn
        %start = OpLabel
        OpSelectionMerge %rest None
        OpSwitch %choice %rest 0 %early
        %early = OpLabel
        OpReturn
        %rest = OpLabel
        %word = OpAccessChain %to_float %buffer %zero
        OpStore %word %one
        OpReturn
        OpFunctionEnd"""
    body = "%r = OpFunctionCall %void %f\nOpStore %cell %one"
    text = module(declaration="%choice = OpSpecConstant %uint 0", body=body, function=early_return)
    output = spirula.disassemble(spirula.optimize(assemble(text.replace("OpCapability Shader", "")), inline="all"))
    known = output.replace("!0x00001edc", "Shader").replace("New.Set.1", "GLSL.std.450")
    assert "OpFunctionCall" not in known
    assert oracles.validate(oracles.assemble(known)) is None


def test_an_optimized_instruction_keeps_its_operands():
    text = spirula.disassemble(spirula.optimize(assemble(module(**CASES["instruction"][0]))))
    known = text.replace("OpCapability !0x00001edc", "").replace("New.Set.1", "GLSL.std.450")
    [line] = [line for line in known.splitlines() if "OpExtInst " in line]
    *start, number, value, string = line.split()
    assert (number, value) == ("3", "%float_1")
    assert f'{string} = OpString "text"' in text
    assert oracles.validate(oracles.assemble(known.replace(line, " ".join([*start, "Trunc", value])))) is None


def test_a_literal_that_reads_as_an_id_keeps_its_value():
    text = module(body="%r = OpExtInst %void %new 3 !77", declaration="%77 = OpConstant %uint 9")
    optimized = spirula.optimize(spirula.assemble(text, preserve_numeric_ids=True))
    [line] = [line for line in spirula.disassemble(optimized, raw_id=True).splitlines() if "OpExtInst " in line]
    assert line.endswith(" 3 %77")


def test_val_names_what_it_did_not_check():
    binary = assemble(module(**CASES["mode"][0]))
    messages = " ".join(warning.message for warning in spirula.validate(binary).warnings)
    for name in ("Capability 7900", "'SPV_NEW_thing'", "'New.Set.1'", "ExecutionMode 7902"):
        assert name in messages
    assert not spirula.validate(binary, strict=True).valid


def test_an_unknown_enumerant_needs_something_new_to_explain_it():
    text = module(**CASES["mode"][0]).replace("OpCapability !7900", "").replace('OpExtension "SPV_NEW_thing"', "")
    assert [error.rule for error in spirula.validate(assemble(text)).errors] == ["unknown-enumerant"]


def test_an_unknown_capability_may_imply_a_known_one():
    text = module(
        body="%clock = OpReadClockKHR %pair %scope",
        declaration="%pair = OpTypeVector %uint 2\n%scope = OpConstant %uint 3",
    )
    assert spirula.validate(assemble(text)).valid
    assert not spirula.validate(assemble(text.replace("OpCapability !7900", ""))).valid


@pytest.mark.parametrize(("extension", "is_valid"), [("SPV_KHR_shader_sm_builtins", True), ("SPV_KHR_other", False)])
def test_a_promoted_extension_enables_what_the_older_one_does(extension, is_valid):
    text = module().replace("!7900", "ShaderSMBuiltinsNV").replace("SPV_NEW_thing", extension)
    assert spirula.validate(assemble(text), target_env="vulkan1.2").valid == is_valid


@pytest.mark.parametrize(
    "body",
    [
        "OpUnknown(7905, 2) %one",
        "OpStore %cell %one !0x1000000 %one",
        "%r = OpExtInst %float %new 3 !900",
        "%r = OpExtInst %float %new 3 %void",
    ],
)
def test_words_that_cannot_be_told_apart_are_refused(body):
    with pytest.raises(spirula.SpirulaError, match="can't tell which words are ids"):
        spirula.optimize(assemble(module(body=body)))


def test_a_stage_is_reflected_by_its_number_and_keeps_its_place_in_a_pipeline():
    text = module(
        interface="%push",
        declaration="%to_push = OpTypePointer PushConstant %block\n%push = OpVariable %to_push PushConstant",
        body="%pushed = OpLoad %block %push\nOpStore %buffer %pushed",
    )
    without_mode = text.replace("OpExecutionMode %main LocalSize 1 1 1", "")
    newer = assemble(without_mode.replace('GLCompute %main "main"', "!7906 %main !0x6e69616d !0"))
    built = spirula.build(newer, target_env="vulkan1.2")
    assert [entry.stage for entry in built.reflection.entry_points] == ["7906"]
    layout = spirula.reflect_pipeline([newer, assemble(text)])
    assert [each.stages for each in layout.push_constant_ranges] == [("compute", "7906")]
    assert [each.stages for each in layout.descriptor_sets[0].bindings] == [("compute", "7906")]
    schema = json.loads(resources.files("spirula").joinpath("reflection.schema.json").read_text())
    for reflection in (built.reflection, layout):
        jsonschema.validate(json.loads(reflection.to_json()), schema)
