"""Trimming is compared with glslang, which declares what the specifications demand for each construct."""

import re

import pytest

import spirula
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar.specs import operand_kind, spell
from spirula._core.rewrite.capabilities import removable
from spirula._core.rewrite.capabilities.trimming import trim_capabilities
from support import oracles, sketches

ENV = "vulkan1.2"
OUT = "layout(location = 0) out vec4 color;"
HALVES = "EXT_shader_16bit_storage"
BYTES = "EXT_shader_8bit_storage"
TYPES = "EXT_shader_explicit_arithmetic_types"
SCOPES = "KHR_memory_scope_semantics"
DIVERGENT = "EXT_nonuniform_qualifier"
VULKAN_MODEL = "#pragma use_vulkan_memory_model\n"
IN_WORKGROUP = "gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed"
IN_DEVICE = IN_WORKGROUP.replace("Workgroup", "Device")
POINTS = "layout(points) in; layout(points, max_vertices = 1) out;"
IMAGE = "layout(binding = 1, r32ui) uniform"

# The stage, GLSL extensions, declarations and body; then what else stays if it is declared.
# fmt: off
SHADERS = {
    "nothing": ("comp", "", "", "io[0] = 1;", ""),
    "fetch": ("frag", "", f"{OUT} layout(binding = 1) uniform sampler2D t;", "color = texelFetch(t, ivec2(0), 0);", ""),
    "formatless write": ("comp", "", f"layout(binding = 2) writeonly uniform uimage2D a; {IMAGE} uimage2D b;",
        "imageStore(a, ivec2(0), imageLoad(b, ivec2(0)));", ""),
    "formatless read": ("comp", "EXT_shader_image_load_formatted",
        f"layout(binding = 2) uniform uimage2D a; {IMAGE} uimage2D b;",
        "imageStore(b, ivec2(0), imageLoad(a, ivec2(0)));", ""),
    "attachment": ("frag", "", f"{OUT} layout(binding = 1, input_attachment_index = 0) uniform subpassInputMS t;",
        "color = subpassLoad(t, 0);", ""),
    "sampled 1D": ("frag", "", f"{OUT} layout(binding = 1) uniform sampler1D t;", "color = texture(t, 0.5);", ""),
    "storage 1D": ("comp", "", f"{IMAGE} uimage1D t;", "io[0] = imageLoad(t, 0).x;", ""),
    "texel buffer": ("comp", "", f"{IMAGE} uimageBuffer t;", "io[0] = imageLoad(t, 0).x;", ""),
    "cube": ("frag", "", f"{OUT} layout(binding = 1) uniform samplerCube t;", "color = texture(t, vec3(1));", ""),
    "cubes": ("frag", "", f"{OUT} layout(binding = 1) uniform samplerCubeArray t;", "color = texture(t, vec4(1));", ""),
    "storage cubes": ("comp", "", f"{IMAGE} uimageCubeArray t;", "io[0] = imageLoad(t, ivec3(0)).x;", ""),
    "sampled samples": ("frag", "", f"{OUT} layout(binding = 1) uniform sampler2DMSArray t;",
        "color = texelFetch(t, ivec3(0), 0);", ""),
    "storage samples": ("comp", "", f"{IMAGE} uimage2DMSArray t;", "io[0] = imageLoad(t, ivec3(0), 0).x;", ""),
    "extended format": ("comp", "", "layout(binding = 1, rg8ui) uniform uimage2D t;", "io[0] = imageSize(t).x;", ""),
    "gather": ("frag", "", f"{OUT} layout(binding = 1) uniform sampler2D t;",
        "color = textureGatherOffset(t, vec2(0), ivec2(gl_FragCoord.xy));", ""),
    "halves in a buffer": ("comp", HALVES, "layout(binding = 1) buffer B { float16_t h[2]; };",
        "h[0] = h[1];", "Float16"),
    "halves in a uniform": ("comp", HALVES, "layout(binding = 1) uniform B { float16_t h; };",
        "io[0] = uint(float(h));", "Float16"),
    "halves pushed": ("comp", HALVES, "layout(push_constant) uniform B { uint16_t h; };", "io[0] = uint(h);", "Int16"),
    "halves in an input": ("frag", TYPES, f"{OUT} layout(location = 0) in f16vec4 h;", "color = vec4(h + h);", ""),
    "halves in registers": ("comp", TYPES, "", "io[0] = uint(float16_t(io[1]) * 2.0hf);", ""),
    "bytes in a buffer": ("comp", BYTES, "layout(binding = 1) buffer B { uint8_t b[2]; };", "b[0] = b[1];", "Int8"),
    "bytes pushed": ("comp", BYTES, "layout(push_constant) uniform B { uint8_t b; };", "io[0] = uint(b);", "Int8"),
    "halves by address": ("comp", f"{HALVES} EXT_buffer_reference",
        "layout(buffer_reference) buffer R { float16_t h[2]; }; layout(push_constant) uniform B { R r; };",
        "r.h[0] = r.h[1];", "Float16"),
    "shared blocks": ("comp", f"{TYPES} EXT_shared_memory_block", "shared S { uint16_t h; };",
        "h = uint16_t(io[0]);", ""),
    "shared words": ("comp", "", "shared uint s[4];", "s[io[0]] = 1;", ""),
    "wide integers": ("comp", TYPES, "layout(binding = 1) buffer B { uint64_t w; };", "w += atomicAdd(io[0], 1);", ""),
    "wide atomic": ("comp", f"{TYPES} EXT_shader_atomic_int64", "layout(binding = 1) buffer B { uint64_t w; };",
        "atomicAdd(w, 1ul);", ""),
    "wide atomic store": ("comp", f"{TYPES} {SCOPES} EXT_shader_atomic_int64",
        "layout(binding = 1) buffer B { uint64_t w; };", f"atomicStore(w, 1ul, {IN_DEVICE});", ""),
    "float atomic": ("comp", "EXT_shader_atomic_float", "layout(binding = 1) buffer B { double d; };",
        "atomicAdd(d, 1.0lf);", ""),
    "workgroup scope": ("comp", SCOPES, VULKAN_MODEL, f"atomicAdd(io[0], 1, {IN_WORKGROUP});", ""),
    "device scope": ("comp", SCOPES, VULKAN_MODEL, f"atomicAdd(io[0], 1, {IN_DEVICE});", ""),
    "device scope of a load": ("comp", SCOPES,
        VULKAN_MODEL + "layout(binding = 1) devicecoherent buffer B { uint c; };", "io[0] = c;", ""),
    "subgroup sum": ("comp", "KHR_shader_subgroup_arithmetic", "", "io[0] = subgroupAdd(io[1]);", "SUBGROUPS"),
    "cluster sum": ("comp", "KHR_shader_subgroup_clustered", "", "io[0] = subgroupClusteredAdd(io[1], 2);",
        "SUBGROUPS"),
    "ballot count": ("comp", "KHR_shader_subgroup_ballot", "", "io[0] = subgroupBallotBitCount(uvec4(io[1]));",
        "SUBGROUPS"),
    "subgroup barrier": ("comp", "KHR_shader_subgroup_basic", "", "subgroupMemoryBarrier();", "SUBGROUPS"),
    "divergent texture": ("frag", DIVERGENT, f"{OUT} layout(binding = 1) uniform sampler2D t[];",
        "color = texture(t[nonuniformEXT(int(gl_FragCoord.x))], vec2(0));",
        "SampledImageArrayDynamicIndexing DescriptorHeapEXT"),
    "divergent buffer": ("comp", DIVERGENT, "layout(binding = 1) buffer B { uint x; } b[4];",
        "b[nonuniformEXT(io[0])].x = 1;", "StorageBufferArrayDynamicIndexing DescriptorHeapEXT"),
    "constant texture": ("frag", "", f"{OUT} layout(binding = 1) uniform sampler2D t[4];",
        "color = texture(t[1], vec2(0));", "DescriptorHeapEXT"),
    "primitive id": ("frag", "", OUT, "color = vec4(gl_PrimitiveID);", ""),
    "sample id": ("frag", "", OUT, "color = vec4(gl_SampleID);", ""),
    "early layer": ("vert", "ARB_shader_viewport_layer_array", "out gl_PerVertex { vec4 gl_Position; };",
        "gl_Layer = 1;", ""),
    "point size": ("geom", "", f"{POINTS} out gl_PerVertex {{ float gl_PointSize; }};",
        "gl_PointSize = 2; EmitVertex();", ""),
    "feedback": ("vert", "", "layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out vec4 v;", "v = vec4(1);", ""),
    "ray query": ("comp", "EXT_ray_query", "layout(binding = 1) uniform accelerationStructureEXT scene;",
        "rayQueryEXT q; rayQueryInitializeEXT(q, scene, io[0], 255, vec3(0), 0, vec3(1), 1);", "RAYS"),
    "dot product": ("comp", "EXT_integer_dot_product", "", "io[0] = dotPacked4x8EXT(io[1], io[2]);",
        "DotProductInputAll DotProductInput4x8Bit"),
}
GROUPS = {
    "SUBGROUPS": "GroupNonUniform SubgroupBallotKHR SubgroupVoteKHR",
    "RAYS": " ".join(spell("Capability", capability) for capability in removable.WITH_RAYS),
}
# fmt: on


def compiled(name):
    stage, extensions, declarations, body, _ = SHADERS[name]
    lines = [f"#extension GL_{extension} : require" for extension in extensions.split()]
    return sketches.glsl("\n".join([*lines, declarations, f"void main() {{ {body} }}"]), stage, ENV)


def declared(binary, what="Capability"):
    return set(re.findall(rf'Op{what} "?(\w+)', oracles.disassemble(binary)))


def with_implied(names):
    module = read_module(oracles.assemble("\n".join(f"OpCapability {name}" for name in names), ENV))
    return {spell("Capability", capability) for capability in module.enabled_capabilities()}


def trimmed(binary):
    module = read_module(binary)
    trim_capabilities(module)
    return write_module(module)


def with_everything(binary):
    """The module with every capability that can go, and their extensions. That needn't be valid."""
    enumerants = [operand_kind("Capability").enumerant(capability) for capability in removable.CAPABILITIES]
    usable = [each for each in enumerants if with_implied([each.name]).isdisjoint(["Kernel", "Addresses"])]
    extensions = [name for each in usable for name in each.availability.extensions] + removable.PLAIN_EXTENSIONS
    lines = [f"OpCapability {each.name}" for each in usable] + [f'OpExtension "{name}"' for name in extensions]
    text = oracles.disassemble(binary, header=False, indent=False)
    own = re.findall(r"(?m)^OpCapability.*\n", text)
    return oracles.assemble("\n".join(own + lines + [re.sub(r"(?m)^OpCapability.*\n", "", text)]), ENV)


@pytest.mark.parametrize("name", SHADERS)
def test_what_glslang_declares_stays_and_the_rest_goes(name):
    binary = compiled(name)
    assert declared(trimmed(binary)) == declared(binary)
    assert declared(trimmed(binary), "Extension") == declared(binary, "Extension")
    also = [each for word in SHADERS[name][4].split() for each in GROUPS.get(word, word).split()]
    output = trimmed(with_everything(binary))
    assert with_implied(declared(output)) == with_implied([*declared(binary), *also])
    enumerants = [operand_kind("Capability").enumerant_named(each) for each in with_implied(declared(output))]
    assert declared(output, "Extension") == {name for each in enumerants for name in each.availability.extensions}


def optimized(text, env=ENV):
    binary = sketches.assemble(text, env)
    assert oracles.validate(binary, env) is None
    output = spirula.optimize(binary, target_env=env, level="O0", passes=["capabilities"])
    assert oracles.validate(output, env) is None
    return output


POINTERS = "OpCapability VariablePointers\nOpCapability VariablePointersStorageBuffer\n"
CALLEE = "%set = function %void DontInline (%p: %StorageBuffer_uint)\nOpStore %p %u7\nOpReturn\nend\n"
MAIN = """%main = function %void ()
    %x = read 0
    %is_small = OpULessThan %bool %x %u5
    %a = OpAccessChain %StorageBuffer_uint %io %u0 %u1
    %b = OpAccessChain %StorageBuffer_uint %io %u0 %u2
    {}
    OpReturn
    end"""


@pytest.mark.parametrize(
    ("functions", "kept"),
    [
        (MAIN.format("OpStore %a %u7"), ""),
        (CALLEE + MAIN.format("%call = OpFunctionCall %void %set %a"), "VariablePointersStorageBuffer"),
        (
            MAIN.format("%p = OpSelect %StorageBuffer_uint %is_small %a %b"),
            "VariablePointersStorageBuffer VariablePointers",
        ),
        (MAIN.format("%same = OpPtrEqual %bool %a %b"), "VariablePointersStorageBuffer VariablePointers"),
    ],
)
def test_variable_pointers_stay_where_a_pointer_varies(functions, kept):
    assert declared(optimized(POINTERS + functions)) == {"Shader", *kept.split()}


def test_unused_addresses_take_their_addressing_model_with_them():
    head = "OpCapability PhysicalStorageBufferAddresses\nOpMemoryModel PhysicalStorageBuffer64 GLSL450\n"
    output = optimized(head + MAIN.format("OpStore %a %u7"))
    assert declared(output) == {"Shader"}
    assert "OpMemoryModel Logical" in oracles.disassemble(output)


def test_a_scope_that_can_be_specialized_may_be_the_device():
    head = """OpCapability VulkanMemoryModel
        OpCapability VulkanMemoryModelDeviceScope
        OpCapability CooperativeMatrixNV
        OpExtension "SPV_NV_cooperative_matrix"
        OpMemoryModel Logical Vulkan
        OpDecorate %scope SpecId 0
        %scope = OpSpecConstant %uint 2
        """
    output = optimized(head + MAIN.format("%old = OpAtomicIAdd %uint %a %scope %u0 %u1"))
    assert "VulkanMemoryModelDeviceScope" in declared(output)


@pytest.mark.parametrize("storage_class", ["Input", "Output"])
def test_offsets_between_stages_keep_what_allows_them(storage_class):
    source = oracles.assemble(
        f"""OpCapability Shader
        OpCapability MeshShadingNV
        OpExtension "SPV_NV_mesh_shader"
        OpMemoryModel Logical GLSL450
        OpEntryPoint Fragment %main "main" %passed
        OpExecutionMode %main OriginUpperLeft
        OpDecorate %passed Location 0
        OpMemberDecorate %Passed 0 Offset 0
        %void = OpTypeVoid
        %Main = OpTypeFunction %void
        %float = OpTypeFloat 32
        %Passed = OpTypeStruct %float
        %Pointer = OpTypePointer {storage_class} %Passed
        %passed = OpVariable %Pointer {storage_class}
        %main = OpFunction %void None %Main
        %entry = OpLabel
        OpReturn
        OpFunctionEnd""",
        ENV,
    )
    output = spirula.optimize(source, level="O0", passes=["capabilities"], target_env=ENV)
    assert "MeshShadingNV" in declared(output)


def test_an_untyped_pointer_to_texels_keeps_the_heap():
    head = """OpCapability UntypedPointersKHR
        OpCapability DescriptorHeapEXT
        OpExtension "SPV_KHR_untyped_pointers"
        OpExtension "SPV_EXT_descriptor_heap"
        %Texel = OpTypeUntypedPointerKHR Image
        """
    assert "DescriptorHeapEXT" in declared(optimized(head + MAIN.format("OpStore %a %u7")))
