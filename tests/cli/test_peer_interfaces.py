"""Whoever swaps spirv-opt for `spirula opt` finds the interface that the same flags gave before."""

import re
from functools import cache
from pathlib import Path

import pytest

from spirula import optimize
from spirula._core.cli import peer_flags
from spirula._core.cli.commands import load_command
from support import oracles, sketches
from support.commands import spirula
from support.outside import facts

SOURCES = sorted(Path(__file__).with_name("unused").iterdir())
EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/shaders/*.spvasm"))
DEFAULTS = "--set-spec-const-default-value"
REMOVING = ["-O", "-Os", "--legalize-hlsl", "--eliminate-dead-code-aggressive"]
PRESERVING = ["--preserve-bindings", "--preserve-interface", "--preserve-spec-constants"]
PASSES = [option.names[0] for option in load_command("opt").options if option.group == peer_flags.GROUP]
# spirv-opt lists these among its passes, but takes no such flag.
INNER_PASSES = ["--interp-fixup", "--dedupe-interlock-invocation", "--remove-unused-interface-variables-pass"]
COUNTED = ["--loop-fission", "--loop-fusion", "--loop-peeling-threshold", "--loop-unroll-partial"]
VALUES = {DEFAULTS: "=1:010", **dict.fromkeys(COUNTED, "=8")}
FLAGS = [
    *[flag + VALUES.get(flag, "") for flag in PASSES if flag not in INNER_PASSES],
    *["-O", "-Os", "--strip-debug", "--strip-nonsemantic"],
    *[f"{flag} {keep}" for flag in [*REMOVING, "--eliminate-dead-const"] for keep in PRESERVING],
]
# What Spirula keeps on purpose: all that acts by being declared, and what a later link may need.
ACTIVE = re.compile(r"Output|Payload|CallableData|HitAttribute|TileImage|Sample|WorkgroupSize|Linkage|Input Location 2")


@cache
def modules():
    found = {path.name: oracles.assemble(path.read_text(), "vulkan1.2") for path in EXAMPLES}
    for path in SOURCES:
        if path.suffix == ".spvasm":
            found[path.name] = oracles.assemble(path.read_text(), "spv1.5")
            continue
        # From SPIR-V 1.4 on, an entry point lists its resources too.
        for env in ["vulkan1.2"] if path.suffix in (".mesh", ".rchit") else ["vulkan1.1", "vulkan1.2"]:
            found[f"{path.name} {env}"] = oracles.glslang(path.read_text(), path.suffix[1:], env, "--keep-uncalled")
    # The examples include raw output of front ends, which no pass flag takes.
    return {name: module for name, module in found.items() if oracles.validate(module) is None}


def ours(module, *flags):
    done = spirula("opt", *flags, "-o", "-", stdin=module)
    assert done.status == 0, done.err
    assert oracles.validate(done.data) is None
    return done.data


def theirs(module, *flags):
    return oracles.optimize(module, "spv1.6", *flags)


@pytest.mark.parametrize("flags", FLAGS)
def test_the_interface_is_the_peer_s(flags):
    assert {path.name for path in SOURCES} <= {name.split()[0] for name in modules()}
    for name, module in modules().items():
        mine, peer = facts(ours(module, *flags.split())), facts(theirs(module, *flags.split()))
        lost = peer - mine
        if name == "library.spvasm" and flags.split()[0] in REMOVING and not set(PRESERVING[:2]) & set(flags.split()):
            lost -= {("listed", "StorageBuffer Binding 0 DescriptorSet 0", "GLCompute second")}  # only `first` uses it
        assert not lost, name
        if "--preserve" not in flags:
            extra = {
                fact[1] for fact in mine - peer if fact[0] in ("declared", "listed") and not ACTIVE.search(fact[1])
            }
            needed = {"library.spvasm": {"SpecId 1"}, "workgroup-size.comp": {"SpecId 0"}}  # by an export; by the size
            assert extra <= needed.get(name.split()[0], set()), name


@pytest.mark.parametrize("flag", INNER_PASSES)
def test_inner_passes_remove_no_declaration(flag):
    for module in modules().values():
        assert {fact[0] for fact in facts(module) - facts(ours(module, flag))} <= {"listed"}


@pytest.mark.parametrize(
    ("flag", "name", "gone"),
    [
        ("--eliminate-dead-functions", "every-resource.frag vulkan1.1", "%uncalled"),
        ("--eliminate-dead-variables", "library.spvasm", '"imported"'),
        ("--eliminate-dead-const", "every-resource.frag vulkan1.1", "%unusedCount"),
    ],
)
def test_a_narrow_flag_does_its_job(flag, name, gone):
    module = modules()[name]
    listings = [oracles.disassemble(each) for each in (module, theirs(module, flag), ours(module, flag))]
    assert [gone in listing for listing in listings] == [True, False, False]


NUMBERS = """010 08 -010 +5 0x10 0X10 -0x10 0xffffffff 0x80 4294967295 -1 -0 200 1.5 1e2 2. .5 0x1p3 0x3f800000 inf nan
false False 0 1_0 0b1 2f 0.3 1.0017 70000 1e-50 1e50 0x1p+128"""


@pytest.mark.parametrize("spec_id", [*"0123456", "02", "0x2", "010"])
def test_new_defaults_are_the_peer_s(spec_id):
    """A value that spirv-opt ignores has the meaning that it has in Python, or is refused."""
    module = modules()["unused-things.vert vulkan1.2"]
    for number in NUMBERS.split():
        flag = f"{DEFAULTS}={spec_id}:{number}"
        done, expected = spirula("opt", flag, "-o", "-", stdin=module), facts(theirs(module, flag))
        if done.status != 0:
            assert (done.status, expected) == (2, facts(module)) and repr(number.lower()) in done.err
        elif facts(done.data) != expected:
            assert expected == facts(module), number
            key = int(spec_id, 8 if spec_id.isdigit() else 16)
            assert done.data == optimize(module, level="O0", spec_defaults={key: number}), number


@pytest.mark.parametrize(
    ("pair", "declaration"),
    [
        ("1:1", "%b = OpSpecConstantTrue"),
        ("1:True", "%b = OpSpecConstantTrue"),
        ("2:0x3fc00000", "%f = OpSpecConstant %float 1.5"),
        ("2:inf", "%f = OpSpecConstant %float 0x1p+128"),
        ("08:09", "%i = OpSpecConstant %int 9"),
    ],
)
def test_defaults_that_the_peer_ignores_are_taken(pair, declaration):
    module = sketches.glsl("""
        layout(constant_id = 1) const bool b = false;
        layout(constant_id = 2) const float f = 0;
        layout(constant_id = 8) const int i = 0;
        void main() { io[0] = b ? uint(f) : i; }""")
    assert declaration in oracles.disassemble(ours(module, f"{DEFAULTS}={pair}"))


def test_spec_reads_decimals():
    assert "%i = OpConstant %int 10" in oracles.disassemble(
        ours(modules()["unused-things.vert vulkan1.2"], "-O0", "--spec=0=010")
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_frozen_constant_takes_no_new_default(order):
    module, flags = modules()["unused-things.vert vulkan1.2"], [f"{DEFAULTS}=0:6", "--freeze-spec-const"][::order]
    mine, peer = (re.search("%i = .*", oracles.disassemble(opt(module, *flags)))[0] for opt in (ours, theirs))
    assert mine == peer


RETURNS = """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[]; };
uint find(uint x) {
    if (x == 0u) return 100u;
    for (uint i = 1u; i < x; i++)
        for (uint j = 1u; j <= i; j++)
            switch (i * j - x) { case 0u: return 10u * i + j; case 50u: return 50u; }
    return 7u;
}
void main() {
    for (uint i = 0u; i < 4u; i++) { if (words[i] == 9u) return; words[i] = find(words[i]); }
    words[0] += find(words[3]);
}
"""


@pytest.mark.parametrize("others", ["", "-O", "-Os --inline=none", "--ssa-rewrite --merge-blocks", "--legalize-hlsl"])
@pytest.mark.parametrize("debug", [[], ["-gVS"]])
def test_merge_return_leaves_one(runner, others, debug):
    module = oracles.glslang(RETURNS, "comp", "vulkan1.2", *debug)
    merged = ours(module, "--merge-return", "--validate-after-all", *others.split())
    for function in oracles.disassemble(merged).split("OpFunctionEnd")[:-1]:
        assert function.count("OpReturn") == 1
    for words in ([0, 6, 5, 12], [4, 9, 0, 0]):
        assert runner.run(merged, buffers={"0.0": words}) == runner.run(module, buffers={"0.0": words})


def picking(storage, held):
    """A function that returns one of two variables, or for a handle, what one of them holds."""
    result, value = (held, "OpLoad") if held == "Texture" else (f"{storage}_{held}", "OpCopyObject")
    return sketches.assemble(
        f"""OpCapability VariablePointers
        %a = OpVariable %{storage}_{held} {storage}
        %b = OpVariable %{storage}_{held} {storage}
        %pick = function %{result} (%c: %bool)
        %x = {value} %{result} %a
        %y = {value} %{result} %b
        OpSelectionMerge %no None
        OpBranchConditional %c %yes %no
        %yes = OpLabel
        OpReturnValue %x
        %no = OpLabel
        OpReturnValue %y
        end
        %main = function %void ()
        %p = OpFunctionCall %{result} %pick %true
        OpReturn
        end"""
    )


def test_merge_return_takes_variable_pointers():
    merged = ours(picking("Workgroup", "uint"), "--merge-return", "--target-env=vulkan1.2")
    assert oracles.disassemble(merged).count("OpReturnValue") == 1


def test_merge_return_says_when_it_cannot():
    done = spirula("opt", "--merge-return", "-o", "-", stdin=picking("UniformConstant", "Texture"))
    assert (done.status, done.data) == (1, b"") and "returns of `pick` can't be merged" in done.err


KILLS = """#version 450
#extension GL_EXT_terminate_invocation : require
layout(location = 0) in float x;
layout(location = 0) out float y;
float inner(float v) { if (v > x) discard; return v + 1.0; }
float outer(float v) { return inner(v); }
void main() { if (x < 0.0) discard; for (y = 0.0; y < 9.0; y = outer(y)) {} }
"""


@pytest.mark.parametrize("ending", ["discard", "terminateInvocation"])
def test_wrap_opkill_wraps_what_the_peer_does(ending):
    def killers(module):
        functions = oracles.disassemble(module).split("OpFunctionEnd")
        return [each.count("OpLabel") for each in functions if re.search("OpKill|OpTerminateInvocation", each)]

    module = oracles.glslang(KILLS.replace("discard", ending), "frag")
    wrapped = ours(module, "--wrap-opkill")
    assert killers(wrapped) == killers(theirs(module, "--wrap-opkill")) != killers(module)
    assert ours(wrapped, "--wrap-opkill") == wrapped
    assert ours(module, "--wrap-opkill", "--verify") == wrapped


IMAGES = """#version 450
#extension GL_EXT_shader_image_load_formatted : require
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) uniform image2D plain;
layout(binding = 1, r32f) uniform image2DMSArray layers;
layout(binding = 2) buffer Data { float16_t small; };
void main() { %s; }
"""


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("", ""),
        ("imageStore(plain, ivec2(0), vec4(0))", "StorageImageWriteWithoutFormat"),
        ("small = float16_t(imageLoad(plain, ivec2(0)).x)", "StorageImageReadWithoutFormat StorageBuffer16BitAccess"),
        ("imageStore(layers, ivec3(0), 0, vec4(0))", "ImageMSArray"),
    ],
)
def test_capabilities_that_types_need(code, needed):
    judged = ["ImageMSArray", "StorageBuffer16BitAccess", *[f"StorageImage{x}WithoutFormat" for x in ("Read", "Write")]]
    declared = "".join(f"OpCapability {name}\n" for name in judged)
    module = oracles.assemble(declared + oracles.disassemble(oracles.glslang(IMAGES % code)), "vulkan1.2")
    listing = oracles.disassemble(ours(module, "-O", "--target-env=vulkan1.2"))
    assert {name for name in judged if name in listing} == set(needed.split())


def test_stripping_drops_the_extensions_of_hlsl():
    module = sketches.assemble(
        """OpExtension "SPV_GOOGLE_decorate_string"
        OpExtension "SPV_GOOGLE_hlsl_functionality1"
        OpDecorateString %io UserSemantic "A"
        %main = function %void ()
        write 0 %u1
        OpReturn
        end""",
        "vulkan1.1",
    )
    assert all("GOOGLE" not in oracles.disassemble(opt(module, "--strip-nonsemantic")) for opt in (ours, theirs))
