"""Where two declarations become one, a promise holds if both make it, and a demand if either does."""

import re
from pathlib import Path

import pytest

import spirula
from support import oracles, sketches

ORDERS = pytest.mark.parametrize("order", [1, -1])


def linked(texts, order=1, **options):
    binary = spirula.link([oracles.assemble(text, "spv1.5") for text in texts][::order], **options)
    assert oracles.validate(binary) is None
    return oracles.disassemble(binary)


def decorations(listing, target):
    found = re.findall(rf"Op(?:Member)?Decorate %{target} (?:\d+ )?(.*)", listing)
    return {each for each in found if not each.startswith(("Linkage", "DescriptorSet", "Binding"))}


def decorate(target, names):
    return "".join(f"OpDecorate %{target} {name}\n" for name in names.split(", ") if name)


def words(names):
    return set(filter(None, names.split(", ")))


@ORDERS
def test_an_importer_that_writes(order):
    texts = [Path(__file__).with_name(f"link-{side}.spvasm").read_text() for side in ("importer", "exporter")]
    assert decorations(linked(texts, order, target_env="vulkan1.2"), "particle_data") == {"Coherent", "Volatile"}


def kernel_library(notes, code):
    return f"""OpCapability Addresses OpCapability Kernel OpCapability Linkage OpMemoryModel Physical32 OpenCL
        OpName %it "it" {notes} %uint = OpTypeInt 32 0 %global = OpTypePointer CrossWorkgroup %uint
        %one = OpConstant %uint 1 %S = OpTypeStruct %uint %local = OpTypePointer Function %S
        %sig = OpTypeFunction %uint %local {code}"""


def variable(kind, names):
    notes = decorate("it", f'LinkageAttributes "it" {kind}, {names}')
    return kernel_library(notes, "%it = OpVariable %global CrossWorkgroup")


def function(kind, names="", control="None"):
    body = "" if kind == "Import" else "%start = OpLabel %x = OpIAdd %uint %one %one OpReturnValue %x"
    code = f"%f = OpFunction %uint {control} %sig %it = OpFunctionParameter %local {body} OpFunctionEnd"
    return kernel_library(f'OpDecorate %f LinkageAttributes "f" {kind} ' + decorate("it", names), code)


@ORDERS
@pytest.mark.parametrize(
    ("symbol", "imported", "exported", "expected"),
    [
        (variable, "", "Constant, Restrict", ""),
        (variable, "Constant", "", ""),
        (variable, "Constant, Volatile", "Constant", "Constant, Volatile"),
        (variable, "Aliased", "Restrict, Coherent", "Aliased, Coherent"),
        (variable, "Alignment 16", "Alignment 4", "Alignment 16"),
        (variable, "Alignment 4", "Alignment 16", "Alignment 16"),
        (function, "Aliased, Volatile", "Restrict", "Aliased, Volatile"),
        (function, "Restrict", "Restrict, FuncParamAttr NoAlias", "Restrict"),
        (function, "FuncParamAttr NoWrite, Alignment 16", "", ""),
        (function, "Alignment 4", "Alignment 16, MaxByteOffset 4", ""),
        (function, "FuncParamAttr ByVal", "FuncParamAttr NoCapture", "FuncParamAttr ByVal"),
        (function, "", "FuncParamAttr ByVal, Alignment 16", "FuncParamAttr ByVal, Alignment 16"),
    ],
)
def test_symbols_and_parameters(order, symbol, imported, exported, expected):
    listing = linked([symbol("Import", imported), symbol("Export", exported)], order, create_library=True)
    assert decorations(listing, "it") == words(expected)


@pytest.mark.parametrize(
    ("imported", "exported", "expected"),
    [
        ("None", "Const", "None"),
        ("Const", "None", "None"),
        ("Pure", "Const", "Pure"),
        ("Const", "Pure|Inline", "Inline|Pure"),
        ("Const", "Const", "Const"),
        ("DontInline", "Inline", "DontInline"),
    ],
)
def test_function_controls(imported, exported, expected):
    listing = linked([function("Import", control=imported), function("Export", control=exported)], create_library=True)
    assert re.findall(r"OpFunction %uint (\S+)", listing) == [expected]


def test_an_import_makes_no_stub_of_an_export():
    constant = function("Export").replace("%x = OpIAdd %uint %one %one OpReturnValue %x", "OpReturnValue %one")
    assert "DontInline" not in linked([function("Import", control="DontInline"), constant], create_library=True)


def stage_input(kind, names):
    return sketches.assembly(
        f"""OpCapability Linkage
        {decorate("it", f'LinkageAttributes "it" {kind}, {names}')}
        %it = OpVariable %Input_float Input
        %idle = function %void ()
        OpReturn
        end"""
    )


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ([function("Import", "FuncParamAttr Zext"), function("Export", "FuncParamAttr Sext")], "Zext and Sext"),
        ([stage_input("Import", "Location 0, Flat"), stage_input("Export", "Location 0")], "without Flat"),
        ([stage_input("Import", "Location 0"), stage_input("Export", "Location 0, Flat")], "without Flat"),
        ([stage_input("Import", "BuiltIn PointSize"), stage_input("Export", "BuiltIn FragDepth")], "BuiltIn"),
    ],
)
def test_contradictions_are_refused(texts, reason):
    with pytest.raises(spirula.InputError, match=f"differs between.*{reason}"):
        linked(texts, create_library=True)


def test_a_bare_import_takes_the_definition():
    listing = linked(
        [stage_input("Import", "Invariant"), stage_input("Export", "Location 0, Flat")], create_library=True
    )
    assert decorations(listing, "it") == {"Location 0", "Flat", "Invariant"}


def reader(name, notes, stride=4):
    """A library whose function reads binding 0."""
    return sketches.assembly(
        f"""OpCapability Linkage
        OpDecorate %{name} LinkageAttributes "{name}" Export
        OpDecorate %List ArrayStride {stride}
        OpDecorate %Data Block
        OpMemberDecorate %Data 0 Offset 0
        {decorate("data", "DescriptorSet 0, Binding 0")}
        {notes}
        %List = OpTypeRuntimeArray %uint
        %Data = OpTypeStruct %List
        %data = OpVariable %StorageBuffer_Data StorageBuffer
        %{name} = function %uint ()
        %at = OpAccessChain %StorageBuffer_uint %data %u0 %u0
        %x = OpLoad %uint %at
        OpReturnValue %x
        end"""
    )


@ORDERS
@pytest.mark.parametrize(("stride", "views", "added"), [(4, 1, set()), (8, 2, {"Aliased"})])
def test_a_library_s_descriptors_are_ready_to_be_used_together(order, stride, views, added):
    texts = [reader("a", decorate("data", "NonWritable, Restrict")), reader("b", decorate("data", "Coherent"), stride)]
    listing = linked(texts, order, create_library=True)
    variables = re.findall(r"%(\w+) = OpVariable", listing)
    assert [decorations(listing, each) for each in variables] == [{"Coherent"} | added] * views


@ORDERS
def test_a_promise_on_the_members_meets_one_on_the_variable(order):
    texts = [reader("a", "OpDecorate %data NonWritable"), reader("b", "OpMemberDecorate %Data 0 NonWritable")]
    assert decorations(linked(texts, order, create_library=True), "data") == {"NonWritable"}


def test_code_that_the_caller_s_float_modes_forbid_is_refused():
    library = sketches.assembly(
        """OpCapability Linkage
        OpDecorate %f LinkageAttributes "f" Export
        OpDecorate %y NoContraction
        %f = function %float (%x: %float)
        %y = OpFMul %float %x %x
        OpReturnValue %y
        end"""
    )
    main = """OpCapability Shader OpCapability Linkage OpCapability FloatControls2 OpExtension "SPV_KHR_float_controls2"
        OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1
        OpExecutionModeId %main FPFastMathDefault %float %flags OpDecorate %f LinkageAttributes "f" Import
        %void = OpTypeVoid %float = OpTypeFloat 32 %uint = OpTypeInt 32 0 %flags = OpConstant %uint 0x7000f
        %one = OpConstant %float 1 %action = OpTypeFunction %void %sig = OpTypeFunction %float %float
        %f = OpFunction %float None %sig %x = OpFunctionParameter %float OpFunctionEnd
        %main = OpFunction %void None %action %start = OpLabel %y = OpFunctionCall %float %f %one OpReturn
        OpFunctionEnd"""
    with pytest.raises(spirula.InputError, match="linked module is not valid") as caught:
        linked([main, library])
    assert "NoContraction" in str(caught.value)
