"""The rewrites that an engine asks for, beside spirv-opt's and on lavapipe."""

import json
import lzma
import random
import re
import struct

import pytest

import spirula
from support import oracles, sketches
from support.commands import spirula as command

TEXTURED = """#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2D layers[3];
layout(binding = 4) uniform Tint { vec4 tint; };
layout(set = 1, binding = 0) uniform sampler2DShadow shadow;
vec4 tap(sampler2D map, vec2 at) { return texture(map, at) + vec4(textureSize(map, 0), 0, 0); }
void main() { color = tap(albedo, uv) * tint + tap(layers[2], uv) + texture(shadow, uv.xyx) + %s; }
"""
SEPARATE = """#version 450
layout(location = 0) out vec4 color;
layout(binding = 2) uniform texture2D map;
layout(binding = 2) uniform sampler linear;
layout(binding = 3) uniform texture2D other;
void main() { color = texture(sampler2D(%s, linear), gl_FragCoord.xy); }
"""
BUFFERS = """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Result { uint result[]; };
layout(binding = 1) buffer Part { uint word; } parts[3];
layout(binding = 5) buffer Scale { uint scale; };
void main() { result[0] = parts[0].word * scale + parts[%s].word; }
"""
STORAGE_IMAGE = "#version 450\nlayout(binding = 2, r32f) uniform image2D target; void main() {}"
WEIGHTS = """#version 450
layout(location = 0) in vec4 weights[8];
void main() { gl_Position = weights[0] + weights[2]; }
"""


def ours(module, *flags):
    done = command("opt", *flags, "-o", "-", stdin=module)
    assert done.status == 0, done.err
    assert oracles.validate(done.data, "vulkan1.2") is None
    return done.data


def interface(module):
    (entry,) = json.loads(spirula.reflect(module).to_json())["entry_points"]
    bindings = sorted((each["set"], each["binding"], each["type"], each["count"]) for each in entry["bindings"])
    listing = oracles.disassemble(module)
    return bindings, re.findall(r"OpVariable (\S+) Input", listing), listing.count(" Binding ")


@pytest.mark.parametrize(
    ("source", "stage", "flags"),
    [
        (TEXTURED % "0", "frag", "--split-combined-image-sampler"),
        (TEXTURED % "0", "frag", "--split-combined-image-sampler --resolve-binding-conflicts"),
        (TEXTURED % "0", "frag", "--switch-descriptorset=0:3"),
        (TEXTURED.replace("tap(layers", "texture(layers") % "0", "frag", "--descriptor-scalar-replacement"),
        (BUFFERS % "2", "comp", "--descriptor-array-scalar-replacement"),
        (SEPARATE % "map", "frag", "--convert-to-sampled-image=0:2"),
        (SEPARATE % "map", "frag", "--resolve-binding-conflicts"),
        (WEIGHTS, "vert", "--eliminate-dead-input-components"),
    ],
    ids=lambda text: text if "\n" not in text else "",
)
def test_the_interface_is_the_peer_s(source, stage, flags):
    module = oracles.glslang(source, stage, "vulkan1.1")
    expected = interface(oracles.optimize(module, "vulkan1.1", *flags.split()))
    found = interface(ours(module, *flags.split()))
    assert found[:2] == expected[:2] and found != interface(module)
    assert found[2] == expected[2] - ("--convert" in flags)  # spirv-opt still declares the sampler


@pytest.mark.parametrize("debug", [[], ["-gVS"]])
@pytest.mark.parametrize("others", ["", "-O --inline=none", "-Os"])
def test_splitting_needs_no_inlining_and_keeps_non_uniform(others, debug):
    module = oracles.glslang(TEXTURED % "texture(layers[nonuniformEXT(which)], uv)", "frag", "vulkan1.2", *debug)
    listing = oracles.disassemble(ours(module, "--split-combined-image-sampler", *others.split()))
    marked = set(re.findall(r"OpDecorate (\S+) NonUniform", listing))
    joined = re.findall(r"(\S+) = OpSampledImage \S+ (\S+) (\S+)", listing)
    assert sum(marked.issuperset(each) for each in joined) == 1
    assert others == "-Os" or "OpFunctionCall" in listing


def test_combining_undoes_splitting():
    module = oracles.glslang(TEXTURED.replace("tap(layers", "texture(layers") % "texture(layers[which], uv)", "frag")
    split = ours(module, "--split-combined-image-sampler")
    assert spirula.verify(module, ours(split, "--convert-to-sampled-image=0:0 0:1 1:0"))


@pytest.mark.parametrize("debug", [[], ["-gVS"]])
def test_elements_are_read_at_their_own_bindings(runner, debug):
    module = ours(oracles.glslang(BUFFERS % "2", "comp", "vulkan1.2", *debug), "--descriptor-scalar-replacement")
    assert runner.run(module, buffers={"0.0": [0], "0.1": [7], "0.3": [2], "0.5": [10]})["0.0"] == [72]


def test_a_passed_array_is_split_without_inlining():
    source = TEXTURED.replace("void main", "vec4 two(sampler2D all[3]) { return tap(all[1], uv); }\nvoid main")
    split = ours(oracles.glslang(source % "two(layers)", "frag", "vulkan1.1"), "--descriptor-scalar-replacement")
    assert [each[:2] for each in interface(split)[0]] == [(0, 0), (0, 2), (0, 3), (0, 4), (1, 0)]


def test_rebinding_swaps_and_goes_by_name(runner):
    module = oracles.glslang(BUFFERS % "2")
    flags = ["--rebind=0.0=0.5", "--rebind=Scale=0.0", "--rebind=parts=1.4", "--rebind=absent=3.3", "--strip-debug"]
    moved = ours(module, *flags, "--descriptor-scalar-replacement", "-O", "--verify")
    assert runner.run(moved, buffers={"0.5": [0], "1.4": [7], "1.6": [2], "0.0": [10]})["0.5"] == [72]


@pytest.mark.parametrize("prune_only", [False, True])
def test_a_specializer_rewrites_once(runner, prune_only):
    source = (BUFFERS % "last").replace("void main", "layout(constant_id = 0) const int last = 1;\nvoid main")
    keywords = {"rebind": {"0.0": "0.5", "0.5": "0.0"}, "passes": ["descriptor-scalar-replacement"]}
    variant = spirula.Specializer(oracles.glslang(source), **keywords).specialize({0: 2}, prune_only=prune_only)
    assert runner.run(variant, buffers={"0.5": [0], "0.1": [7], "0.3": [2], "0.0": [10]})["0.5"] == [72]


def test_build_and_python_take_rewrites(tmp_path):
    module = oracles.glslang(TEXTURED % "0", "frag")
    (tmp_path / "a.spv").write_bytes(module)
    flags = ["--split-combined-image-sampler", "--rebind=albedo=2.7", "--switch-descriptorset=1:3"]
    flags.append("--resolve-binding-conflicts")
    assert command("build", str(tmp_path / "a.spv"), "-o", str(tmp_path / "out"), *flags).status == 0
    keywords = {"passes": [flags[0][2:], flags[-1][2:]], "rebind": {"albedo": "2.7"}, "switch_descriptorset": {1: 3}}
    assert (tmp_path / "out/a.spv").read_bytes() == spirula.build(module, **keywords).binary
    (entry,) = json.loads((tmp_path / "out/a.json").read_text())["entry_points"]
    places = {each["name"]: (each["set"], each["binding"]) for each in entry["bindings"]}
    assert (places["albedo_image"], places["albedo_sampler"], places["shadow_image"]) == ((2, 7), (2, 8), (3, 0))


@pytest.mark.parametrize(
    ("source", "stage", "flag", "status", "message"),
    [
        (BUFFERS % "scale", "comp", "--descriptor-scalar-replacement", 1, "which element of `parts`"),
        (STORAGE_IMAGE, "comp", "--convert-to-sampled-image=0:2", 1, "`target` is a storage image"),
        (WEIGHTS, "vert", "--rebind=a=1", 2, "write SET.BINDING"),
        (WEIGHTS, "vert", "--rebind=a=1.4294967296", 2, "write SET.BINDING"),
        (WEIGHTS, "vert", "--switch-descriptorset=1", 2, "write FROM:TO"),
        (WEIGHTS, "vert", "--disable=nothing", 2, "unknown pass 'nothing'"),
    ],
    ids=lambda text: text if "\n" not in str(text) else "",
)
def test_what_cannot_be_done_is_named(source, stage, flag, status, message):
    done = command("opt", flag, "-o", "-", stdin=oracles.glslang(source, stage))
    assert (done.status, done.data) == (status, b"") and message in done.err


def test_halves_round_but_precise_values_do_not(runner):
    module = sketches.glsl("""void main() {
        float x = uintBitsToFloat(io[0]), sum = 0.0;
        for (uint i = 0u; i < io[1]; i++) sum += (mat2(x) * vec2(1.0)).x;
        precise float exact = float(gl_NumWorkGroups.x) + 2048.0;
        io[0] = floatBitsToUint(sum + 2048.0);
        io[1] = floatBitsToUint(exact);
    }""")
    for level in ("-O0", "-O"):
        halved = ours(module, level, "--relax-float-ops", "--convert-relaxed-to-half")
        words = runner.run(halved, buffers={"0.0": [0x3FA00000, 3]})["0.0"]  # 1.25, three times
        assert struct.unpack("2f", struct.pack("2I", *words)) == (2052.0, 2049.0)


def test_canonical_ids_compress_better_and_change_nothing_else():
    rng = random.Random(0)
    terms = [[f"{rng.choice('*+^-|&')} io[{rng.randrange(9)}]" for _ in range(rng.randrange(9))] for _ in range(120)]
    steps = [f"io[{rng.randrange(9)}] = 3u {' '.join(each)};" for each in terms]
    variants = [sketches.glsl(f"void main() {{ {' '.join(steps[:n] + steps[n + 1 :])} }}") for n in range(12)]
    variants = [ours(module, "--compact-ids", "--strip-debug") for module in variants]
    canonical = [ours(module, "--canonicalize-ids") for module in variants]
    assert [ours(module, "--compact-ids") for module in canonical] == variants
    assert len(lzma.compress(b"".join(canonical))) < len(lzma.compress(b"".join(variants)))


def test_a_disabled_pass_is_left_out():
    module = sketches.glsl("void main() { uint x = io[0]; if (x > 3u) x = 5u; io[1] = x; }")
    assert "OpSelect " in oracles.disassemble(ours(module, "-O"))
    listing = oracles.disassemble(ours(module, "--disable=selects"))
    assert "OpSelect " not in listing and "OpPhi" in listing


def test_remove_dont_inline():
    module = sketches.glsl("uint next(uint x) { return x + 1u; } void main() { io[0] = next(io[1]); }")
    marked = oracles.assemble(
        oracles.disassemble(module).replace("OpFunction %uint None", "OpFunction %uint DontInline"), "vulkan1.2"
    )
    assert "OpFunctionCall" in oracles.disassemble(ours(marked, "-O"))
    assert "OpFunctionCall" not in oracles.disassemble(ours(marked, "-O", "--remove-dont-inline"))


def places(module, entry=0):
    rows = spirula.reflect(module).entry_points[entry].bindings
    return {each.name: f"{row.set}.{row.binding}" for row in rows for each in row.variables}


def test_sets_switch_in_turn_and_python_swaps():
    module = oracles.glslang(TEXTURED % "0", "frag")
    for pairs in ("0:1 1:0", "0:9 1:0 9:1", "0:2 1:0 0:3"):
        flags = [f"--switch-descriptorset={pair}" for pair in pairs.split()]
        assert places(ours(module, *flags)) == places(oracles.optimize(module, "vulkan1.2", *flags))
    swapped = places(spirula.optimize(module, switch_descriptorset={0: 1, 1: 0}))
    assert (swapped["albedo"], swapped["shadow"]) == ("1.0", "0.0")


def test_a_new_collision_is_warned_of():
    module = oracles.glslang(TEXTURED % "0", "frag")
    assert spirula.build(module, rebind={"albedo": "0.3"}).warnings == ()
    (warning,) = spirula.build(module, rebind={"albedo": "0.3"}, passes=["descriptor-scalar-replacement"]).warnings
    assert "`albedo` and `layers[2]` now share binding 0.3" in warning.replace(
        "`layers[2]` and `albedo`", "`albedo` and `layers[2]`"
    )
    assert spirula.build(oracles.glslang(SEPARATE % "map", "frag"), rebind={"0.2": "0.7"}).warnings == ()


def test_a_binding_that_one_entry_point_pushes_on_does_not_land_on_another_s():
    source = SEPARATE.replace("void main", "layout(binding = 4) uniform texture2D last;\nvoid main")
    source = source.replace("texture(sampler2D(%s, linear), gl_FragCoord.xy)", "%s")
    fetch = "texelFetch(%s, ivec2(0), 0)"
    values = f"texture(sampler2D(map, linear), vec2(0)) + {fetch % 'other'}", f"{fetch % 'other'} + {fetch % 'last'}"
    source = source.replace("\n", "\n#extension GL_EXT_samplerless_texture_functions : require\n", 1)
    modules = [
        oracles.glslang(source % value, "frag", "vulkan1.1", "-e", name, "--source-entrypoint", "main")
        for name, value in zip("ab", values, strict=True)
    ]
    resolved = ours(spirula.link(modules), "--resolve-binding-conflicts")
    assert places(resolved) == {"map": "0.2", "linear": "0.3", "other": "0.4"}
    assert places(resolved, 1) == {"other": "0.4", "last": "0.5"}


def fragment(declarations, value):
    source = f"#version 450\n{declarations}\nlayout(location = 0) out vec4 o; void main() {{ o = vec4({value}); }}"
    return oracles.glslang(source, "frag", "vulkan1.1")


def test_each_attachment_of_an_array_keeps_its_index():
    module = fragment("layout(binding = 0, input_attachment_index = 1) uniform subpassInput g[3];", "subpassLoad(g[2])")
    (row,) = spirula.reflect(ours(module, "--descriptor-scalar-replacement")).entry_points[0].bindings
    assert (row.binding, row.variables[0].input_attachment_index) == (2, 3)


def test_each_buffer_of_an_array_keeps_its_counter():
    blocks = "layout(binding = 4) buffer C { float n; } counts[2]; layout(binding = 0) buffer L { float x; } lists[2];"
    listing = oracles.disassemble(fragment(blocks, "counts[1].n + lists[1].x + lists[0].x"))
    listing = listing.replace("OpDecorate %o", "OpDecorateId %lists CounterBuffer %counts\nOpDecorate %o")
    listing = listing.replace(
        "OpCapability Shader", 'OpCapability Shader\nOpExtension "SPV_GOOGLE_hlsl_functionality1"'
    )
    split = ours(oracles.assemble(listing, "vulkan1.1"), "--descriptor-scalar-replacement")
    counters = [row.variables[0].counter_buffer for row in spirula.reflect(split).entry_points[0].bindings]
    assert [each and each.binding for each in counters] == [None, 5, None]


def test_a_texel_buffer_gets_no_sampler():
    module = fragment(
        "layout(binding = 0) uniform samplerBuffer t; vec4 f(samplerBuffer b) { return texelFetch(b, 1); }", "f(t)"
    )
    assert interface(ours(module, "--split-combined-image-sampler"))[0] == [(0, 0, "UNIFORM_TEXEL_BUFFER", 1)]


def test_a_texture_that_is_compared_can_be_combined():
    pair = "layout(binding = 0) uniform texture2D depth; layout(binding = 0) uniform samplerShadow less;"
    module = fragment(
        pair, "texture(sampler2D(depth, less), vec2(1)) * texture(sampler2DShadow(depth, less), gl_FragCoord.xyz)"
    )
    assert places(ours(module, "--convert-to-sampled-image=0:0")) == {"depth": "0.0"}


def test_verify_says_no_more_than_it_checked(tmp_path):
    module = oracles.glslang(BUFFERS % "2")
    assert spirula.build(module, verify=True, rebind={"absent": "1.1"}, passes=["canonicalize-ids"]).verdict == "proved"
    assert spirula.build(module, verify=True, rebind={"Scale": "1.1"}).verdict == "proved before rewrites"
    (tmp_path / "a.spv").write_bytes(module)
    flags = tmp_path / "a.spv", "-o", tmp_path / "out", "--verify", "--descriptor-scalar-replacement"
    for _ in range(2):
        assert "1 proved before rewrites" in command("build", *flags).err
    assert "not verified" in command("opt", *flags[:2], tmp_path / "b.spv", *flags[3:]).err


def test_a_kernel_is_not_relaxed():
    kernel = oracles.assemble("""OpCapability Addresses\nOpCapability Kernel\nOpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "main"\n%void = OpTypeVoid\n%float = OpTypeFloat 32
        %type = OpTypeFunction %void %float\n%main = OpFunction %void None %type\n%x = OpFunctionParameter %float
        %start = OpLabel\n%square = OpFMul %float %x %x\nOpReturn\nOpFunctionEnd""")
    assert oracles.validate(spirula.optimize(kernel, level="O0", passes=["relax-float-ops"])) is None


def test_a_switch_is_only_for_what_cannot_be_folded():
    source = TEXTURED.replace("void main", "vec4 layer(int at) { return texture(layers[at], uv); }\nvoid main")
    module = oracles.glslang(source % "layer(0) + layer(2)", "frag", "vulkan1.1")
    found = places(ours(module, "--replace-desc-array-access-using-var-index", "--descriptor-scalar-replacement"))
    assert [name for name in found if name and "[" in name] == ["layers[0]", "layers[2]"]


STRUCT = """OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint Fragment %main "main" %color
OpExecutionMode %main OriginUpperLeft\nOpDecorate %color Location 0
OpDecorate %material DescriptorSet 0\nOpDecorate %material Binding 3
%void = OpTypeVoid\n%action = OpTypeFunction %void\n%float = OpTypeFloat 32\n%v4 = OpTypeVector %float 4
%int = OpTypeInt 32 1\n%1 = OpConstant %int 1\n%2 = OpConstant %int 2\n%Image = OpTypeImage %float 2D 0 0 0 1 Unknown
%v2 = OpTypeVector %int 2\n%at = OpConstantNull %v2\n%Maps = OpTypeArray %Image %2
%Material = OpTypeStruct %Image %Maps
%to_material = OpTypePointer UniformConstant %Material\n%to_image = OpTypePointer UniformConstant %Image
%out = OpTypePointer Output %v4\n%material = OpVariable %to_material UniformConstant\n%color = OpVariable %out Output
%main = OpFunction %void None %action\n%start = OpLabel\n%pointer = OpAccessChain %to_image %material %1 %1
%map = OpLoad %Image %pointer\n%texel = OpImageFetch %v4 %map %at\nOpStore %color %texel\nOpReturn\nOpFunctionEnd"""


@pytest.mark.parametrize("name", ["descriptor-scalar-replacement", "descriptor-composite-scalar-replacement"])
def test_a_struct_of_resources_is_split_as_by_the_peer(name):
    module = oracles.assemble(STRUCT, "spv1.3")
    expected = interface(oracles.optimize(module, "spv1.3", f"--{name}"))[0]
    results = (
        ours(module, f"--{name}"),
        spirula.optimize(module, passes=[name]),
        spirula.build(module, passes=[name]).binary,
    )
    assert [interface(each)[0] for each in results] == [expected] * 3 and expected != interface(module)[0]


@pytest.mark.parametrize("name", ["material", "Material"])
def test_a_struct_of_resources_moves_by_name_though_legalizing_splits_it(name):
    named = 'OpName %material "material"\nOpName %Material "Material"\nOpDecorate %color'
    module = oracles.assemble(STRUCT.replace("OpDecorate %color", named), "spv1.3")
    built = spirula.build(module, target_env="vulkan1.1", rebind={name: "2.10"})
    assert places(built.binary) == {"material.1": "2.11"}
    flags = f"--rebind={name}=2.10", "--descriptor-composite-scalar-replacement"
    assert places(ours(module, *flags)) == places(ours(module, *flags, "--legalize-hlsl")) == places(built.binary)


def test_a_sampler_collides_with_anything_but_a_texture():
    declared = """layout(binding = 0) uniform texture2D map; layout(binding = 1) uniform sampler linear;
        layout(binding = 2) uniform Tint { vec4 tint; } block;"""
    module = fragment(declared, "texture(sampler2D(map, linear), block.tint.xy)")
    assert spirula.build(module, rebind={"linear": "0.0"}).warnings == ()
    (warning,) = spirula.build(module, rebind={"linear": "0.2"}).warnings
    assert "`linear`" in warning and "`block`" in warning
    assert spirula.build(module, rebind={"linear": "0.2"}, passes=["resolve-binding-conflicts"]).warnings == ()


def test_a_collision_with_a_resource_that_is_only_listed_is_warned_of():
    source = (TEXTURED % "0").replace("tap(layers[2], uv)", "0")
    module = oracles.glslang(source, "frag", "vulkan1.2")
    passes = ["split-combined-image-sampler", "resolve-binding-conflicts"]
    assert spirula.build(module, passes=passes).warnings == ()
    (warning,) = spirula.build(module, passes=passes, preserve_bindings=True).warnings
    assert "`albedo_sampler`" in warning and "now share binding 0.1" in warning


def test_a_switch_around_a_sample_does_not_stop_verification():
    module = oracles.glslang(TEXTURED % "texture(layers[int(tint.x)], uv)", "frag", "vulkan1.1")
    built = spirula.build(module, verify=True, passes=["replace-desc-array-access-using-var-index"])
    assert built.verdict == "proved before rewrites" and "OpSwitch" in oracles.disassemble(built.binary)


def test_a_rewrite_is_not_skipped_in_silence():
    listing = oracles.disassemble(oracles.glslang(TEXTURED % "0", "frag"))
    listing = listing.replace("OpCapability Shader", "OpCapability Shader\nOpCapability LongCompositesINTEL")
    listing = re.sub(r"\S+ = OpExtInstImport", r'OpExtension "SPV_INTEL_long_composites"\n\g<0>', listing)
    continued = "%long = OpConstantComposite %v2float %float_0 %float_0\nOpConstantCompositeContinuedINTEL\n"
    module = oracles.assemble(listing.replace("%main = OpFunction", continued + "%main = OpFunction"))
    assert spirula.optimize(module)
    with pytest.raises(spirula.InputError, match="split-combined-image-sampler can't"):
        spirula.optimize(module, passes=["split-combined-image-sampler"])


def test_halves_keep_a_vector_of_one_lane():
    source = oracles.assemble(
        """OpCapability Shader
        OpCapability LongVectorEXT
        OpExtension "SPV_EXT_long_vector"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %made RelaxedPrecision
        %void = OpTypeVoid
        %Main = OpTypeFunction %void
        %float = OpTypeFloat 32
        %one = OpConstant %float 1
        %single = OpTypeVector %float 1
        %main = OpFunction %void None %Main
        %entry = OpLabel
        %made = OpCompositeConstruct %single %one
        OpReturn
        OpFunctionEnd""",
        "spv1.6",
    )
    output = spirula.optimize(source, level="O0", passes=["convert-relaxed-to-half"], target_env="spv1.6")
    assert "OpCompositeConstruct %v1half" in oracles.disassemble(output)


def test_a_combined_sampler_that_is_no_resource_is_not_split():
    sketch = "%given = OpVariable %Input_Combined Input\n%main = function %void ()\nOpReturn\nend"
    with pytest.raises(spirula.InputError, match="is no resource"):
        spirula.optimize(sketches.assemble(sketch), level="O0", passes=["split-combined-image-sampler"])
