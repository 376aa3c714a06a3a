"""What a user sees: the result of `spirula.validate`, and its explanations."""

import pickle

import pytest

import spirula
from support import commands, oracles, rulefiles

SHADER = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" {interface}
%file = OpString "camera.rs"
OpName %main "main_vs"
OpName %inverse "inverse"
OpName %scene "scene"
OpName %view "view"
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%zero = OpConstant %uint 0
%box = OpTypeStruct %float
%local_box = OpTypePointer Function %box
%local_float = OpTypePointer Function %float
%out_float = OpTypePointer Output %float
%color = OpVariable %out_float Output
%fn = OpTypeFunction %void
%inverse_fn = OpTypeFunction %void %local_float
%main = OpFunction %void None %fn
%entry = OpLabel
%scene = OpVariable %local_box Function
%view = OpAccessChain %local_float %scene %zero
OpLine %file 41 18
{body}
OpReturn
OpFunctionEnd
%inverse = OpFunction %void None %inverse_fn
%matrix = OpFunctionParameter %local_float
%start = OpLabel
OpReturn
OpFunctionEnd
"""


def verdict_on(body="", interface="", **options):
    binary = oracles.assemble(SHADER.format(body=body, interface=interface), "vulkan1.2")
    return spirula.validate(binary, target_env="vulkan1.2", **options)


def test_an_error_says_where_what_and_what_to_do():
    [error] = verdict_on("%none = OpFunctionCall %void %inverse %view").errors
    assert str(error).splitlines() == [
        "error[pointer-argument]: argument 1 of `inverse` points into `scene`; SPIR-V only passes whole variables",
        "  --> camera.rs:41:18, in main_vs",
        "   |  %view = OpAccessChain %_ptr_Function_float %scene %uint_0",
        "   |  %18 = OpFunctionCall %void %inverse %view",
        "   |                                      ^^^^^",
        "   = help: `spirula legalize` fixes this without inlining",
    ]


def test_legalizing_is_not_promised_beside_an_error_that_it_cannot_fix():
    errors = verdict_on("%none = OpFunctionCall %void %inverse %view\n%wrong = OpIAdd %float %zero %zero").errors
    assert errors[0].help == "mend the other errors, and then try `spirula legalize`"


def test_legalizing_is_promised_exactly_where_it_works():
    outcomes = set()
    for case in [case for case in rulefiles.load() if case.rules]:
        helps = " ".join(error.help or "" for error in spirula.validate(case.binary, **case.options).errors)
        if "spirula legalize" in helps and "drops it" not in helps:
            try:
                works = oracles.validate(spirula.legalize(case.binary, **case.options), case.env, *case.flags) is None
            except spirula.InputError:
                works = False
            assert ("fixes this" in helps) == works, case.name
            outcomes.add(works)
    assert outcomes == {True, False}


def test_independent_errors_are_all_reported_and_their_users_are_not():
    body = """
        %wrong = OpIAdd %float %zero %zero
        %user = OpIAdd %uint %wrong %zero
        %early = OpIAdd %uint %late %zero
        %late = OpIAdd %uint %nowhere %zero
        %none = OpFunctionCall %void %inverse
    """
    errors = verdict_on(body, "%color").errors
    assert len(errors) == 5
    assert {"id-undefined", "forward-reference", "call-signature", "location-missing"} < {each.rule for each in errors}
    assert [error.vuid for error in errors if error.vuid] == ["VUID-StandaloneSpirv-Location-04917"]


def test_a_problem_with_a_global_variable_points_at_its_first_use():
    body = "%value = OpUndef %float\nOpStore %color %value"
    [unplaced], [unlisted] = verdict_on(body, "%color").errors, verdict_on(body).errors
    assert (unplaced.rule, unlisted.rule) == ("location-missing", "interface-missing")
    for error in (unplaced, unlisted):
        assert (error.file, error.line, error.function) == ("camera.rs", 41, "main_vs")
    assert "first use" in unplaced.notes[-1]


def test_a_verdict_is_immutable_and_true_only_when_valid():
    valid, invalid = verdict_on(), verdict_on(interface="%color")
    assert valid and valid.valid and valid.errors == () and valid.warnings == ()
    assert not invalid and not invalid.valid
    assert pickle.loads(pickle.dumps(invalid)) == invalid
    with pytest.raises(AttributeError):
        invalid.errors = ()


def test_what_cannot_be_read_is_invalid(tmp_path):
    for source in (b"\x00\x01junk", tmp_path / "absent.spv"):
        assert not spirula.validate(source).valid


@pytest.mark.parametrize(
    "options",
    [
        {"target_env": "vulkan9"},
        {"limits": {"patience": 1}},
        {"relax": True},
        *[{"image_descriptor_layout": layout} for layout in (True, 32, "32:16", (32,), (32, 0), (32.0, 16))],
    ],
)
def test_wrong_options_raise(options):
    with pytest.raises(spirula.UsageError):
        spirula.validate(b"", **options)


def test_a_module_without_a_meaning_passes_val_but_reaches_no_pass():
    text = SHADER.format(body="", interface="").replace("%matrix = OpFunctionParameter %local_float", "")
    binary = oracles.assemble(text)
    assert [warning.rule for warning in spirula.validate(binary).warnings] == ["missing-parameter"]
    with pytest.raises(spirula.InputError, match="missing-parameter"):
        spirula.legalize(binary)


def test_errors_in_assembly_use_its_names():
    body = "%sum = OpIAdd %uint %zero %view\n%700 = OpIAdd %uint %nowhere %zero"
    text = SHADER.format(body=body, interface="").replace('OpName %view "view"', 'OpName %view ""')
    undefined, mistyped = spirula.validate(text).errors
    assert undefined.message == "`nowhere` is used but never defined"
    assert (undefined.listing[-1], undefined.function) == ("%700 = OpIAdd %uint %nowhere %zero", "main_vs")
    assert mistyped.listing == ("%view = OpAccessChain %local_float %scene %zero", "%sum = OpIAdd %uint %zero %view")


@pytest.mark.parametrize("command", ["opt", "opt --legalize-hlsl", "legalize", "build", "link", "run", "verify"])
def test_every_command_uses_the_names_of_assembly(command, tmp_path):
    path = tmp_path / "camera.spvasm"
    path.write_text(SHADER.format(body="%sum = OpIAdd %float %zero %zero", interface=""))
    rest = {"run": [], "verify": [path]}.get(command, ["-o", tmp_path / "out"])
    outcome = commands.spirula(*command.split(), path, *rest)
    assert outcome.status == 1
    assert "%sum = OpIAdd %float %zero %zero" in outcome.err


@pytest.mark.parametrize("function", [spirula.optimize, spirula.legalize, spirula.build])
def test_functions_use_the_names_of_assembly_only_in_errors(function):
    with pytest.raises(spirula.InputError, match="%sum = OpIAdd %float %zero %zero"):
        function(SHADER.format(body="%sum = OpIAdd %float %zero %zero", interface=""))
    text = SHADER.format(body="%sum = OpIAdd %uint %zero %zero", interface="")
    assert function(text) == function(oracles.assemble(text))


@pytest.mark.parametrize("number", [0, 4_000_000_000])
def test_numbers_in_assembly_add_no_errors(number):
    text = SHADER.format(body=f"%{number} = OpIAdd %float %zero %zero", interface="")
    assert [error.rule for error in spirula.validate(text).errors] == ["arithmetic-type"]


def edited(*edits):
    text = SHADER.format(body="", interface="")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


LISTED = '"main" \n'


@pytest.mark.parametrize(
    ("rule", "note", "edits"),
    [
        ("function-signature", "related: the entry point's function `main_vs` returns a `uint`",
         [("%main = OpFunction %void", "%main = OpFunction %uint")]),
        ("missing-capability", "related: `main` needs the execution mode OutputPoints",
         [("EntryPoint Vertex", "EntryPoint Geometry")]),
        ("missing-capability", "related: the result type of OpVariable must be",
         [("OpTypePointer Output", "OpTypePointer RayPayloadKHR")]),
        ("decoration-target", "related: `color` has no Location",
         [(LISTED, '"main" %color\n'), ("%void = ", "OpDecorate %float Location 0\n%void = ")]),
        ("forward-reference", "2 more errors have the same likely cause",
         [("OpLine", "".join(f"%c{n} = OpNot %uint %late\n" for n in range(3)) + "%late = OpUndef %uint\nOpLine")]),
        ("store-type", "1 more error has the same likely cause",
         [("OpLine", "%one = OpNot %uint %zero\nOpStore %view %one\nOpStore %view %one\nOpLine")]),
    ],
)  # fmt: skip
def test_one_fault_gives_one_error_that_tells_of_its_echoes(rule, note, edits):
    text = edited(*edits)
    [error] = spirula.validate(text, target_env="vulkan1.2").errors
    assert error.rule == rule
    assert any(each.startswith(note) for each in error.notes), error.notes
    with pytest.raises(spirula.InputError) as caught:
        spirula.build(text, target_env="vulkan1.2")
    assert [each.rule for each in caught.value.diagnostics] == [rule]


def test_faults_that_look_alike_stay_apart():
    text = edited(
        (LISTED, '"main" %color %depth\n'),
        ("%fn = ", "%depth = OpVariable %out_float Output\n%fn = "),
        ("OpLine", "%a = OpIAdd %float %zero %zero\n%b = OpISub %float %zero %zero\nOpLine"),
    )
    rules = [error.rule for error in spirula.validate(text, target_env="vulkan1.2").errors]
    assert rules == ["arithmetic-type", "arithmetic-type", "location-missing", "location-missing"]


def test_a_layout_that_is_wrong_in_one_place_and_forbidden_in_another_is_two_errors():
    decorations = """OpDecorate %pair ArrayStride 4
        OpDecorate %block Block
        OpDecorate %uniform DescriptorSet 0
        OpDecorate %uniform Binding 0
        OpMemberDecorate %block 0 Offset 0
        """
    declarations = """%two = OpConstant %uint 2
        %pair = OpTypeArray %float %two
        %block = OpTypeStruct %pair
        %to_block = OpTypePointer Uniform %block
        %to_pair = OpTypePointer Private %pair
        %uniform = OpVariable %to_block Uniform
        %private = OpVariable %to_pair Private
        """
    text = edited(("%void = ", decorations + "%void = "), ("%fn = ", declarations + "%fn = "))
    rules = [error.rule for error in spirula.validate(text, target_env="vulkan1.2").errors]
    assert sorted(rules) == ["layout-alignment", "layout-forbidden"]


def test_encoded_float_is_named_as_in_a_listing():
    text = """OpCapability Shader\nOpCapability Linkage\nOpCapability BFloat16TypeKHR\nOpExtension "SPV_KHR_bfloat16"
    OpMemoryModel Logical GLSL450\n%1 = OpTypeFloat 16 BFloat16KHR\n%2 = OpConstantTrue %1"""
    assert "%bfloat16 = " in spirula.disassemble(spirula.assemble(text))
    assert "`bfloat16`" in spirula.validate(text).errors[0].message


def test_errors_in_assembly_have_its_lines_unless_debug_info_has_others(tmp_path):
    text = SHADER.format(body="%wrong = OpIAdd %float %zero %zero", interface="")
    text = text.replace("%void = ", 'OpDecorate %box Flat ; "one\n\n%void = ').replace('"scene"', '"two;\nlines"')
    text = text.replace("%start = OpLabel", "%start = OpLabel %late = OpFAdd\n%uint %zero %zero")
    path = tmp_path / "a.spvasm"
    path.write_text(text)

    def line_of(part):
        return text[: text.index(part)].count("\n") + 1

    assert {(error.file, error.line) for error in spirula.validate(path).errors} == {
        ("camera.rs", 41),
        (str(path), line_of("OpDecorate")),
        (str(path), line_of("%late")),
    }
    assert f"--> line {line_of('%late')}, in inverse" in "\n".join(map(str, spirula.validate(text).errors))


def test_folded_errors_keep_their_places():
    body = "%seven = OpUndef %box\n"
    body += "".join(f"OpLine %file {line} 1\n%sum{line} = OpFNegate %float %seven\n" for line in (10, 20, 30))
    [error] = verdict_on(body).errors
    assert (error.line, error.notes[-1]) == (10, "it also shows at camera.rs:20, camera.rs:30")


@pytest.mark.parametrize("function", [spirula.validate, spirula.build, spirula.optimize, spirula.disassemble])
@pytest.mark.parametrize("source", [None, 3, [b""]])
def test_a_source_of_the_wrong_type_is_the_callers_mistake(function, source):
    with pytest.raises(spirula.UsageError, match=f"not {type(source).__name__}"):
        function(source)


def test_an_array_of_shared_blocks_is_not_said_to_be_fixable():
    text = """
        OpCapability Shader
        OpCapability WorkgroupMemoryExplicitLayoutKHR
        OpExtension "SPV_KHR_workgroup_memory_explicit_layout"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" %shared
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %block Block
        OpMemberDecorate %block 0 Offset 0
        %void = OpTypeVoid
        %fn = OpTypeFunction %void
        %uint = OpTypeInt 32 0
        %two = OpConstant %uint 2
        %block = OpTypeStruct %uint
        %blocks = OpTypeArray %block %two
        %pointer = OpTypePointer Workgroup %blocks
        %shared = OpVariable %pointer Workgroup
        %main = OpFunction %void None %fn
        %entry = OpLabel
        OpReturn
        OpFunctionEnd
    """
    [error] = spirula.validate(oracles.assemble(text, "vulkan1.3"), target_env="vulkan1.3").errors
    assert error.rule == "layout-forbidden"
    assert "legalize" not in error.help
