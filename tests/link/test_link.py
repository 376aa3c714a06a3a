import itertools
import subprocess

import pytest

import spirula
from spirula import InputError, UsageError
from support import corpus, oracles
from support.commands import spirula as command

TYPES = """
    %void = OpTypeVoid
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %v3uint = OpTypeVector %uint 3
    %0 = OpConstant %uint 0
    %1 = OpConstant %uint 1
    %2 = OpConstant %uint 2
    %7 = OpConstant %uint 7
    %local_uint = OpTypePointer Function %uint
    %buffer_uint = OpTypePointer StorageBuffer %uint
    %action = OpTypeFunction %void
    %getter = OpTypeFunction %uint
"""
BUFFER_LAYOUT = """
    OpDecorate %Words ArrayStride 4
    OpDecorate %Buffer Block
    OpMemberDecorate %Buffer 0 Offset 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
"""
BUFFER = """
    %Words = OpTypeRuntimeArray %uint
    %Buffer = OpTypeStruct %Words
    %buffer_pointer = OpTypePointer StorageBuffer %Buffer
    %buffer = OpVariable %buffer_pointer StorageBuffer
"""


def module(notes="", types="", code="", *, head="", model="Logical GLSL450", env="spv1.5"):
    text = f"OpCapability Shader OpCapability Linkage {head} OpMemoryModel {model} {notes} {TYPES} {types} {code}"
    return oracles.assemble(text, env)


def program(notes="", types="", declarations="", body="", *, name="main", listed="", **options):
    """A compute shader whose body may write through %out, the first word of binding 0."""
    listed += "" if options.get("env") == "spv1.3" else " %buffer"
    return module(
        f'OpEntryPoint GLCompute %main "{name}" {listed} OpExecutionMode %main LocalSize 1 1 1 {notes} {BUFFER_LAYOUT}',
        BUFFER + types,
        f"""{declarations} %main = OpFunction %void None %action %start = OpLabel
        {body.replace("OUT", "%out = OpAccessChain %buffer_uint %buffer %0 %0")} OpReturn OpFunctionEnd""",
        **options,
    )


def linkage(name, kind):
    return f'OpDecorate %{name} LinkageAttributes "{name}" {kind}\n'


def caller(**options):
    """Stores what `get` returns."""
    declaration = "%get = OpFunction %uint None %getter OpFunctionEnd"
    body = "%got = OpFunctionCall %uint %get OUT OpStore %out %got"
    return program(linkage("get", "Import"), "", declaration, body, **options)


def getter(value="%7", kind="Export", control="None", notes="", types="", body="", **options):
    if kind == "LinkOnceODR":
        options["head"] = 'OpExtension "SPV_KHR_linkonce_odr"'
    code = f"%get = OpFunction %uint {control} %getter %start = OpLabel {body} OpReturnValue {value} OpFunctionEnd"
    return module(notes + linkage("get", kind), types, code, **options)


def linked(*modules, env="vulkan1.2", **options):
    binary = spirula.link(modules, target_env=env, **options)
    assert oracles.validate(binary, env) is None
    return binary


def refusal(*modules, **options):
    with pytest.raises(InputError) as caught:
        spirula.link(modules, **options)
    return caught.value.diagnostics[0].rule, str(caught.value)


def words(runner, binary, count=1, **job):
    return runner.run(binary, buffers={"0.0": [0] * count}, **job)["0.0"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_call_reaches_the_export(runner, order):
    binary = linked(*[caller(), getter()][::order])
    assert words(runner, binary) == [7]
    assert "Linkage" not in oracles.disassemble(binary)


def test_a_library_links_again(runner):
    library = linked(getter(), module(), create_library=True, env="spv1.6")
    assert words(runner, linked(caller(), library)) == [7]
    assert refusal(getter())[0] == "link-no-entry-point"


def test_partial_linkage_keeps_one_import(runner):
    partial = spirula.link([caller(), caller(name="other")], allow_partial_linkage=True, target_env="vulkan1.2")
    assert oracles.validate(partial) is None
    assert oracles.disassemble(partial).count('"get" Import') == 1
    assert words(runner, linked(partial, getter()), entry="other") == [7]


def test_a_missing_export_is_named_with_the_nearest():
    near = oracles.assemble(oracles.disassemble(getter()).replace('"get"', '"gets"'), "spv1.5")
    rule, text = refusal(caller(), near)
    assert rule == "link-unresolved"
    assert "input 1 imports the function `get`" in text and "did you mean `gets`?" in text


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "weaker",
    [getter("%2", "LinkOnceODR"), getter("%2", control="DontInline"), getter("%0", control="DontInline")],
    ids=["link-once", "stub", "blank-stub"],
)
def test_an_export_replaces_a_weaker_definition(runner, weaker, order):
    binary = linked(caller(), *[weaker, getter()][::order])
    assert words(runner, binary) == [7]
    assert oracles.disassemble(binary).count("OpFunctionEnd") == 2


def test_link_once_definitions_become_one(runner):
    binary = linked(caller(), getter(kind="LinkOnceODR"), getter(kind="LinkOnceODR"))
    assert words(runner, binary) == [7]
    assert "linkonce" not in oracles.disassemble(binary)


def test_a_stub_stays_open_in_a_partial_link(runner):
    partial = spirula.link([caller(), getter("%0", control="DontInline")], allow_partial_linkage=True)
    assert words(runner, linked(partial, getter(control="DontInline"))) == [7]


@pytest.mark.parametrize("control", ["None", "DontInline"])
def test_two_exports_are_refused(control):
    rule, text = refusal(caller(), getter("%1", control=control), getter("%2", control=control))
    assert rule == "link-duplicate-export"
    assert "both input 2 and input 3" in text


def test_an_imported_variable_is_the_exported_one(runner):
    pointer = "%private = OpTypePointer Private %uint %count = OpVariable %private Private"
    main = program(
        linkage("count", "Import"), pointer, "", "%x = OpLoad %uint %count OUT OpStore %out %x", listed="%count"
    )
    assert words(runner, linked(main, module(linkage("count", "Export"), pointer + " %7"))) == [7]
    other = module(linkage("count", "Export"), pointer.replace("%uint", "%float"))
    assert "OpTypeInt 32 0` against `%float = OpTypeFloat 32" in refusal(main, other)[1]
    function = oracles.assemble(oracles.disassemble(getter()).replace('"get"', '"count"'), "spv1.5")
    assert "a variable against a function" in refusal(main, function)[1]


PAIR = "%Two = OpTypeArray %uint %2 %Pair = OpTypeStruct %uint %Two %takes_pair = OpTypeFunction %uint %Pair\n"
PAIR_LAYOUT = "OpDecorate %Two ArrayStride 4 OpMemberDecorate %Pair 0 Offset 0 OpMemberDecorate %Pair 1 Offset 4\n"


def pair_caller(notes=""):
    return program(
        notes + linkage("last", "Import"),
        PAIR + "%Twin = OpTypeStruct %uint %Two",
        "%last = OpFunction %uint None %takes_pair %p = OpFunctionParameter %Pair OpFunctionEnd",
        """%two = OpCompositeConstruct %Two %1 %7
        %twin = OpCompositeConstruct %Twin %2 %two
        %pair = OpCopyLogical %Pair %twin
        %got = OpFunctionCall %uint %last %pair OUT OpStore %out %got""",
    )


def pair_library(notes="", types=PAIR):
    code = """%last = OpFunction %uint None %takes_pair %p = OpFunctionParameter %Pair %start = OpLabel
        %x = OpCompositeExtract %uint %p 1 1 OpReturnValue %x OpFunctionEnd"""
    return module(notes + linkage("last", "Export"), types, code)


def test_only_structs_that_meet_are_merged(runner):
    binary = linked(pair_caller(), pair_library(types=PAIR + "%Apart = OpTypeStruct %uint %Two"))
    assert words(runner, binary) == [7]
    assert oracles.disassemble(binary).count("OpTypeStruct %uint %_arr_uint_uint_2") == 3


def test_a_plain_struct_takes_the_other_side_s_layout():
    text = oracles.disassemble(linked(pair_caller(), pair_library(PAIR_LAYOUT), env="spv1.6"))
    assert text.count(" 1 Offset 4") == 1


@pytest.mark.parametrize(
    ("library", "expected"),
    [
        (pair_library(PAIR_LAYOUT.replace("Offset 4", "Offset 16")), "with Offset 4 against member 1 of"),
        (pair_library(types=PAIR.replace("%uint %2", "%uint %7")), "%uint %uint_2` against"),
        (pair_library(types=PAIR.replace("Struct %uint", "Struct %float")), "against `%float = OpTypeFloat 32`"),
    ],
    ids=["offset", "length", "member"],
)
def test_a_mismatch_is_named(library, expected):
    rule, text = refusal(pair_caller(PAIR_LAYOUT), library)
    assert rule == "link-mismatch"
    assert "`last` differs between the import in input 1 and the definition in input 2: parameter 1" in text
    assert expected in text


def two_structs(kind, notes, second, body=""):
    """`f` takes two structs within a struct."""
    types = (
        f"%A = OpTypeStruct %uint %B = OpTypeStruct %uint %S = OpTypeStruct %A {second} %sig = OpTypeFunction %void %S"
    )
    code = f"%f = OpFunction %void None %sig %s = OpFunctionParameter %S {body} OpFunctionEnd"
    return module(notes + linkage("f", kind), types, code)


def test_one_plain_struct_cannot_join_two_layouts():
    laid_out = two_structs("Import", "OpMemberDecorate %A 0 Offset 0 OpMemberDecorate %B 0 Offset 4 ", "%B")
    plain = two_structs("Export", "", "%A", "%start = OpLabel OpReturn")
    assert refusal(laid_out, plain, create_library=True)[0] == "link-mismatch"


def test_a_copy_between_structs_that_become_one_stays_valid():
    body = "%start = OpLabel %a = OpCompositeExtract %A %s 0 %b = OpCopyLogical %B %a OpReturn"
    library = linked(
        two_structs("Import", "", "%A"), two_structs("Export", "", "%B", body), create_library=True, env="spv1.6"
    )
    assert "OpCopyObject" in oracles.disassemble(library)


def test_structs_that_point_to_themselves():
    def part(kind, body):
        return module(
            linkage("walk", kind) + "OpMemberDecorate %Node 0 Offset 0 OpDecorate %p Aliased",
            """OpTypeForwardPointer %link PhysicalStorageBuffer %Node = OpTypeStruct %link
            %link = OpTypePointer PhysicalStorageBuffer %Node %sig = OpTypeFunction %void %link""",
            f"%walk = OpFunction %void None %sig %p = OpFunctionParameter %link {body} OpFunctionEnd",
            head="OpCapability PhysicalStorageBufferAddresses",
            model="PhysicalStorageBuffer64 GLSL450",
        )

    parts = getter(), part("Import", ""), part("Export", "%start = OpLabel OpReturn")
    text = oracles.disassemble(linked(*parts, create_library=True, env="spv1.6"))
    assert text.count("OpTypeStruct") == text.count("OpTypeForwardPointer") == 1
    assert "OpMemoryModel PhysicalStorageBuffer64 GLSL450" in text


WRITES_SECOND_WORD = "%at = OpAccessChain %buffer_uint %buffer %0 %1 OpStore %at %2"


def test_a_shared_buffer_becomes_one_variable(runner):
    binary = linked(caller(), getter(notes=BUFFER_LAYOUT, types=BUFFER, body=WRITES_SECOND_WORD))
    assert words(runner, binary, 2) == [7, 2]
    assert oracles.disassemble(binary).count("OpVariable") == 1


def test_a_promise_that_the_other_module_breaks_is_dropped():
    reader = getter(
        "%x",
        notes=BUFFER_LAYOUT + "OpMemberDecorate %Buffer 0 NonWritable OpDecorate %buffer Coherent ",
        types=BUFFER,
        body="%at = OpAccessChain %buffer_uint %buffer %0 %1 %x = OpLoad %uint %at",
    )
    text = oracles.disassemble(linked(reader, caller()))
    assert text.count("OpVariable") == 1 and "NonWritable" not in text and "Coherent" in text


def test_two_views_of_one_buffer_are_marked_aliased(runner):
    wide = getter(notes=BUFFER_LAYOUT.replace("Stride 4", "Stride 8"), types=BUFFER, body=WRITES_SECOND_WORD)
    binary = linked(caller(), wide)
    assert words(runner, binary, 4) == [7, 0, 2, 0]
    assert oracles.disassemble(binary).count("Aliased") == 2


def test_one_binding_as_two_kinds_of_descriptor_is_refused():
    sampler = getter(
        notes='OpName %s "linear" OpDecorate %s DescriptorSet 0 OpDecorate %s Binding 0 ',
        types="%S = OpTypeSampler %P = OpTypePointer UniformConstant %S %s = OpVariable %P UniformConstant",
        body="%x = OpLoad %S %s",
    )
    rule, text = refusal(caller(), sampler)
    assert rule == "link-resource-conflict"
    assert "set 0, binding 0" in text and "`linear` of input 2" in text


def test_a_module_s_own_two_views_of_a_binding_are_left_alone():
    both = program(
        "OpDecorate %s DescriptorSet 0 OpDecorate %s Binding 0",
        "%S = OpTypeSampler %P = OpTypePointer UniformConstant %S %s = OpVariable %P UniformConstant",
        body="%x = OpLoad %S %s OUT OpStore %out %1",
        name="both",
        listed="%s",
    )
    assert oracles.disassemble(linked(program(), both)).count("OpVariable") == 2


def test_a_built_in_that_both_use_is_listed_once(runner):
    notes = "OpDecorate %id BuiltIn NumWorkgroups "
    types = "%input = OpTypePointer Input %v3uint %id = OpVariable %input Input"
    load = "%all = OpLoad %v3uint %id %x = OpCompositeExtract %uint %all 0"
    main = program(
        notes + linkage("get", "Import"),
        types,
        "%get = OpFunction %uint None %getter OpFunctionEnd",
        load + " %got = OpFunctionCall %uint %get %sum = OpIAdd %uint %x %got OUT OpStore %out %sum",
        listed="%id",
    )
    binary = linked(main, getter("%x", notes=notes, types=types, body=load))
    assert words(runner, binary, groups=(3, 1, 1)) == [6]
    assert oracles.disassemble(binary).count("NumWorkgroups") == 1


def test_unrelated_stages_keep_their_own_variables():
    source = (
        "#version 450\nlayout(location=0) in vec4 {0}; layout(location=0) out vec4 {1}; void main() {{ {1} = {0}; }}"
    )
    stages = oracles.glslang(source.format("a", "b"), "vert"), oracles.glslang(source.format("c", "d"), "frag")
    text = oracles.disassemble(linked(*stages))
    assert 'Vertex %main "main" %b %a' in text and 'Fragment %main_0 "main" %d %c' in text


COUNTER = """#version 450
layout({size}) in;
layout(binding = 0) buffer B {{ uint count; }};
void main() {{ atomicAdd(count, 1); }}
"""


def counter(name, size, *flags):
    return oracles.glslang(COUNTER.format(size=size), "comp", "vulkan1.2", "-e", name, "--sep", "main", *flags)


def test_each_entry_point_keeps_its_workgroup_size(runner):
    parts = (
        counter("four", "local_size_x = 4"),
        counter("six", "local_size_x_id = 0"),
        counter("two", "local_size_x = 2"),
    )
    binary = linked(*parts, env="vulkan1.3")
    assert [words(runner, binary, entry=name, spec={"0": 6}) for name in ("four", "six", "two")] == [[4], [6], [2]]


def test_a_specialized_size_needs_an_environment_with_local_size_id():
    rule, text = refusal(
        counter("four", "local_size_x = 4"), counter("six", "local_size_x_id = 0"), target_env="vulkan1.2"
    )
    assert "LocalSizeId" in text, rule


def test_a_layout_that_the_higher_version_forbids_comes_off(runner):
    body = "%pair = OpVariable %local_pair Function %got = OpFunctionCall %uint %get OUT OpStore %out %got"
    types = PAIR + "%local_pair = OpTypePointer Function %Pair"
    declaration = "%get = OpFunction %uint None %getter OpFunctionEnd"
    old = program(linkage("get", "Import") + PAIR_LAYOUT, types, declaration, body, env="spv1.3")
    assert words(runner, linked(old, getter(), use_highest_version=True)) == [7]


def test_workgroup_matrices_need_sized_entry_points():
    head = 'OpCapability VulkanMemoryModel OpCapability CooperativeMatrixKHR OpExtension "SPV_KHR_cooperative_matrix"'
    options = {"head": head, "model": "Logical Vulkan"}
    matrices = program(types="%Tile = OpTypeCooperativeMatrixKHR %float %2 %7 %7 %2", **options)
    code = "%f = OpFunction %void None %action %start = OpLabel OpReturn OpFunctionEnd"
    vertex = module('OpEntryPoint Vertex %f "v"', "", code, **options)
    assert refusal(matrices, vertex)[0] == "link-workgroup-size"


def test_debug_info_of_both_modules_survives(runner):
    binary = linked(counter("four", "local_size_x = 4", "-gVS"), counter("two", "local_size_x = 2", "-gVS"))
    text = oracles.disassemble(binary)
    assert text.count("DebugCompilationUnit") == 2 and text.count("Shader.DebugInfo") == 1
    assert words(runner, binary, entry="two") == [2]


def test_a_replaced_body_is_no_longer_described():
    described = getter(
        "%2",
        control="DontInline",
        head='%debug = OpExtInstImport "OpenCL.DebugInfo.100"',
        notes='%name = OpString "get" ',
        types="""%file = OpExtInst %void %debug DebugSource %name
        %unit = OpExtInst %void %debug DebugCompilationUnit 1 4 %file HLSL
        %type = OpExtInst %void %debug DebugTypeFunction None %void
        %about = OpExtInst %void %debug DebugFunction %name %type %file 1 1 %unit %name None 1 %get""",
    )
    assert "DebugInfoNone" in oracles.disassemble(linked(caller(), described, getter()))


def test_duplicate_entry_points_are_refused():
    rule, text = refusal(caller(), caller(), getter())
    assert rule == "link-duplicate-entry-point" and "GLCompute entry point named `main`" in text


def test_a_broken_entry_point_is_refused_even_without_validation():
    assert refusal(program(listed="%uint"), skip_validation=True)[0] == "link-entry-point"


def test_versions_differ_only_on_request(runner):
    assert "input 1 is SPIR-V 1.3, but input 2 is 1.5" in refusal(caller(env="spv1.3"), getter())[1]
    binary = linked(caller(env="spv1.3"), getter(), use_highest_version=True)
    assert "Version: 1.5" in oracles.disassemble(binary)
    assert words(runner, binary) == [7]


def test_memory_models_must_agree():
    library = getter(head="OpCapability VulkanMemoryModel", model="Logical Vulkan")
    assert "input 1 has the memory model GLSL450, but input 2 has Vulkan" in refusal(caller(), library)[1]


def kernel(kind, pointee, code):
    return oracles.assemble(f"""
        OpCapability Addresses OpCapability Kernel OpCapability Linkage OpMemoryModel Physical64 OpenCL
        {linkage("f", kind)} {linkage("id", "Import")} OpDecorate %id BuiltIn WorkDim
        {TYPES.replace("StorageBuffer", "Input")} %id = OpVariable %buffer_uint Input
        %pointer = OpTypePointer CrossWorkgroup {pointee} %sig = OpTypeFunction %void %pointer
        %f = OpFunction %void None %sig %p = OpFunctionParameter %pointer {code} OpFunctionEnd""")


def test_kernels_cast_mismatched_pointers_on_request_and_keep_built_in_imports():
    call = """OpFunctionEnd %g = OpFunction %void None %sig %q = OpFunctionParameter %pointer
        %start = OpLabel %call = OpFunctionCall %void %f %q OpReturn"""
    parts = kernel("Import", "%uint", call), kernel("Export", "%float", "%start = OpLabel OpReturn")
    assert refusal(*parts, create_library=True)[0] == "link-mismatch"
    text = oracles.disassemble(linked(*parts, env="spv1.6", create_library=True, allow_pointer_mismatch=True))
    assert "OpBitcast %_ptr_CrossWorkgroup_float" in text and text.count('"id" Import') == 1


def test_link_then_legalize_passes_overlapping_members_exactly(runner):
    signature = "%sig = OpTypeFunction %void %local_uint %local_uint\n"
    header = "%bump = OpFunction %void DontInline %sig %a = OpFunctionParameter %local_uint "
    header += "%b = OpFunctionParameter %local_uint "
    library = module(
        linkage("bump", "Export"),
        signature,
        header + "%start = OpLabel OpStore %a %7 %x = OpLoad %uint %b %y = OpIAdd %uint %x %1 OpStore %b %y "
        "OpReturn OpFunctionEnd",
    )
    main = program(
        linkage("bump", "Import"),
        signature + "%Pair = OpTypeStruct %uint %uint %local_pair = OpTypePointer Function %Pair",
        header + "OpFunctionEnd",
        """%pair = OpVariable %local_pair Function
        %member = OpAccessChain %local_uint %pair %1
        OpStore %member %0
        %call = OpFunctionCall %void %bump %member %member
        %got = OpLoad %uint %member OUT OpStore %out %got""",
    )
    joined = spirula.link([main, library], target_env="vulkan1.2")
    assert "memory object declaration" in oracles.validate(joined, "vulkan1.2")
    legal = spirula.legalize(joined, target_env="vulkan1.2")
    assert oracles.validate(legal, "vulkan1.2") is None
    assert words(runner, legal) == [8]


def test_corpus_modules_link_in_pairs(shared):
    modules = [binary for _, binary in corpus.valid_modules(shared)][::12]
    joined = 0
    for first, second in itertools.pairwise(modules):
        text = oracles.disassemble(second).replace('"main"', '"second"')
        parts = first, spirula.assemble(text)
        try:
            binary = spirula.link(parts)
        except InputError as error:
            assert error.diagnostics[0].rule in ("link-version", "link-memory-model", "link-duplicate-entry-point")
        else:
            assert oracles.validate(binary) is None
            joined += 1
    assert joined > 30


def test_the_command_agrees_with_spirv_link(runner, tmp_path):
    paths = [tmp_path / "main.spv", tmp_path / "lib.spvasm"]
    paths[0].write_bytes(caller())
    paths[1].write_text(oracles.disassemble(getter()))
    ours = command("link", *paths, "-o", "-", "--target-env", "vulkan1.2")
    paths[1].write_bytes(getter())
    peer = subprocess.run([oracles.tool("spirv-link"), *paths, "-o", "-"], capture_output=True, check=True)
    assert words(runner, ours.data) == words(runner, peer.stdout) == [7]


def test_a_bad_input_is_named_and_nothing_is_written(tmp_path):
    good, bad, out = tmp_path / "good.spv", tmp_path / "bad.spv", tmp_path / "out.spv"
    good.write_bytes(caller())
    bad.write_bytes(getter()[:-2])
    outcome = command("link", good, bad, "-o", out)
    assert outcome.status == 1 and "bad.spv: truncated" in outcome.err and not out.exists()


@pytest.mark.parametrize("sources", [[], "a.spv", b"\x03\x02\x23\x07"])
def test_sources_must_be_a_list(sources):
    with pytest.raises(UsageError):
        spirula.link(sources)
