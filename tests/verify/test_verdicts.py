"""The four verdicts, as Python, the command and its JSON give them."""

import json

import pytest

import spirula
from support import commands, oracles, sketches

COMPUTE = """#version 460
layout(binding = 0) buffer B { uint words[4]; float numbers[4]; };
uint hashed(uint x) { for (int i = 0; i < 3; i++) x = (x ^ x >> 15) * 0x2c1b3c6du + 1; return x; }
void main() { %s }"""
LOCKED = "if (hashed(words[0]) == 0x12345678u) { %s }"
MANY_BLOCKS = "".join(f"if (words[1] == {n}) words[2] += {n};" for n in range(8))
BUSY = MANY_BLOCKS * 2
PAIRS = {
    "proved": ("words[0] = words[1] * 2;", "words[0] = words[1] + words[1];"),
    "tested": ("numbers[0] = numbers[1] / 3;", "numbers[0] = numbers[1] * (1.0 / 3);"),
    "unknown": (LOCKED % f"{MANY_BLOCKS} words[3] = 1;", LOCKED % f"{MANY_BLOCKS} words[3] = 2;"),
    "differs": ("words[0] = 1;", "words[0] = 2;"),
}
STATUSES = {"proved": 0, "tested": 0, "unknown": 3, "differs": 4}


def compiled(*bodies):
    return [oracles.glslang(COMPUTE % body) for body in bodies]


def command(tmp_path, modules, *flags):
    paths = [tmp_path / "before.spv", tmp_path / "after.spv"]
    for path, module in zip(paths, modules, strict=True):
        path.write_bytes(module)
    return commands.spirula("verify", *paths, *flags)


@pytest.mark.parametrize("verdict", PAIRS)
def test_each_verdict_has_its_status(verdict, tmp_path):
    modules = compiled(*PAIRS[verdict])
    verification = spirula.verify(*modules, trials=16)
    assert (verification.verdict, verification.proved) == (verdict, verdict == "proved")
    assert bool(verification) == (STATUSES[verdict] == 0)
    shown = command(tmp_path, modules, "--trials", 16)
    assert shown.status == STATUSES[verdict]
    assert verdict.removesuffix("s") in shown.out
    stored = json.loads(command(tmp_path, modules, "--trials", 16, "--json").out)
    assert stored.keys() >= {"version", "difference", "inputs", "discarded", "blocks_reached", "blocks", "notes"}
    assert (stored["version"], stored["verdict"], stored["proved"]) == (1, verdict, verification.proved)
    (own,) = stored["verdicts"]
    assert (own["entry"], own["verdict"], own["difference"]) == ("main", verdict, stored["difference"])
    assert (own["reason"] is not None, own["unproved"] is None) == (verdict == "unknown", verdict == "proved")


def test_too_few_blocks_are_no_test():
    (verdict,) = spirula.verify(*compiled(*PAIRS["unknown"]), trials=8).verdicts
    assert "under 80%" in verdict.reason
    assert 0 < verdict.blocks_reached < 0.8 * verdict.blocks


def test_blocks_that_cant_run_dont_count():
    before, after = (f"bool never = false; if (never) {{ {BUSY} }} {body}" for body in PAIRS["tested"])
    verification = spirula.verify(*compiled(before, after))
    assert (verification.verdict, verification.blocks_reached) == ("tested", verification.blocks)


def test_missing_the_unproved_code_is_no_test():
    before, after = (BUSY + LOCKED % f"words[3] = words[2] * {factor};" for factor in (3, 5))
    (verdict,) = spirula.verify(*compiled(before, after), trials=8).verdicts
    assert verdict.blocks_reached >= 0.8 * verdict.blocks
    assert "none of the code that couldn't be proved" in verdict.reason


def test_a_tolerance_that_excuses_anything_is_no_test():
    modules = compiled(*(f"numbers[0] = fract(sin(numbers[1]) * 43758.5) {sign} 0.25;" for sign in "+-"))
    assert "magnifies rounding errors" in spirula.verify(*modules, trials=16).verdicts[0].reason
    assert spirula.verify(*modules, exact=True).verdict == "differs"


def test_deleted_rays_behind_a_lock_never_pass():
    source = """#version 460
    #extension GL_EXT_ray_tracing : require
    layout(binding = 0) uniform accelerationStructureEXT scene; layout(location = 0) rayPayloadEXT vec3 payload;
    layout(push_constant) uniform P { uint key; };
    void main() { if (%s) { payload = vec3(1); %s } }"""
    ray = "traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 9, 0);"
    for lock, verdict in [("(key >> 4) + 9 == 70000", "differs"), ("key * key == 0x2c1b3c69u", "unknown")]:
        before, after = (oracles.glslang(source % (lock, body), "rgen") for body in (ray, ""))
        assert spirula.verify(before, after, trials=8).verdict in (verdict, "differs")


def test_discards_have_their_causes():
    before, after = (f"words[words[0] + 2] = 1 << words[1]; {body}" for body in PAIRS["tested"])
    verification = spirula.verify(*compiled(before, after))
    assert verification.verdicts[0].discards == {"out-of-bounds": verification.discarded}
    assert f"discarded: {verification.discarded} out-of-bounds" in str(verification)


def test_no_usable_input_is_never_a_pass(tmp_path):
    modules = compiled(*(f"words[words[0] | 4] = 0; {body}" for body in PAIRS["tested"]))
    with pytest.raises(spirula.UnsupportedError, match="is outside the 4 elements") as caught:
        spirula.verify(*modules)
    assert caught.value.verification.verdict == "unknown"
    done = command(tmp_path, modules, "--json")
    assert (done.status, json.loads(done.out)["verdict"]) == (3, "unknown")


def test_each_entry_point_has_its_own_verdict():
    def linked(side):
        modules = [
            oracles.glslang(COMPUTE % bodies[side], "comp", "vulkan1.2", "-e", name, "--source-entrypoint", "main")
            for name, bodies in reversed(PAIRS.items())
        ]
        return spirula.link(modules, target_env="vulkan1.2")

    before, after = linked(0), linked(1)
    verification = spirula.verify(before, after, trials=8)
    assert {each.entry: each.verdict for each in verification.verdicts} == {name: name for name in PAIRS}
    assert (verification.verdict, verification.difference.entry) == ("differs", "differs")
    assert spirula.verify(before, after, trials=8, entry=["proved", "unknown"]).verdict == "unknown"
    assert spirula.verify(before, after, trials=8, entry=["proved", "tested"]).verdict == "tested"


@pytest.mark.parametrize(("target", "is_lost"), [("%done", False), ("%write", True)])
def test_an_output_that_is_not_listed_is_lost_only_if_it_is_written(target, is_lost):
    sketch = f"""OpDecorate %colour Location 0
        %colour = OpVariable %Output_float Output
        %main = function %void ()
        OpBranch {target}
        %write = OpLabel
        OpStore %colour %f1
        OpBranch %done
        %done = OpLabel
        OpReturn
        end"""
    before = sketches.assembly(sketch, "Fragment").replace('"main" %colour', '"main"')
    after = sketches.assemble("%main = function %void ()\nOpReturn\nend", model="Fragment")
    assert (spirula.verify(spirula.assemble(before), after).verdict == "differs") == is_lost
