import json
import re
import subprocess

import pytest

from spirula._core.cli.commands import load_command
from support import oracles
from support.commands import spirula

SCALAR_LAYOUT = """#version 450
#extension GL_EXT_scalar_block_layout : require
layout(scalar, binding = 0) buffer Data { vec3 points[]; };
void main() { points[1] = points[0]; }
"""


def test_valid_is_silent(shader):
    assert spirula("val", stdin=shader) == (0, b"", "")


def test_batch_goes_on_after_bad_files(folder, shader, invalid):
    folder({"in/a.spv": invalid, "in/b.spv": b"junk", "in/deep/c.spv": shader, "in/notes.txt": "hello"})
    done = spirula("val", "in", "absent.spv")
    assert (done.status, done.out) == (1, "")
    assert re.findall(r"^(\S+): error", done.err, re.M) == ["in/a.spv", "in/b.spv", "absent.spv"]
    assert done.err.endswith("Checked 4 modules for spv1.6: 1 valid, 3 invalid.\n")


def test_json(folder, shader, invalid):
    folder({"good.spv": shader, "bad.spv": invalid})
    done = spirula("val", "--json", "good.spv", "bad.spv", "absent.spv")
    assert (done.status, done.err) == (1, "")
    good, bad, absent = json.loads(done.out)
    assert good == {"version": 1, "file": "good.spv", "valid": True, "errors": [], "warnings": []}
    assert (bad["file"], bad["valid"], absent["valid"]) == ("bad.spv", False, False)
    assert bad["errors"][0]["rule"]
    assert "OpFMul" in bad["errors"][0]["listing"][-1]


def test_gnu_format_points_at_the_source(folder, invalid):
    text = oracles.disassemble(invalid).replace("OpSource", '%file = OpString "scale.comp"\nOpSource', 1)
    located = re.sub(r"(%\w+ = OpFMul)", r"OpLine %file 12 5\n\1", text)
    folder({"located.spv": oracles.assemble(located, "vulkan1.2"), "plain.spv": invalid})
    first, second = spirula("val", "--format=gnu", "located.spv", "plain.spv").err.splitlines()
    assert first.startswith("scale.comp:12:5: error: ")
    assert "located.spv" in first
    assert second.startswith("plain.spv:1:1: error: ")


@pytest.mark.parametrize(
    "flags", ["", "--scalar-block-layout", "--relax-block-layout", "--skip-block-layout --max-id-bound 9"]
)
def test_flags_give_the_verdict_of_spirv_val(flags):
    module = oracles.glslang(SCALAR_LAYOUT)
    words = ["--target-env", "vulkan1.2", *flags.split(), "-"]
    peer = subprocess.run([oracles.tool("spirv-val"), *words], input=module, capture_output=True)
    assert spirula("val", *words, stdin=module).status == peer.returncode


@pytest.mark.parametrize("name", ["val", "opt", "as", "dis", "link"])
def test_each_flag_of_the_peer_is_taken_or_refused_with_a_reason(name):
    usage = subprocess.run([oracles.tool(f"spirv-{name}"), "--help"], capture_output=True, text=True).stdout
    flags = set(re.findall(r"^  (?:-h, )?(--?[A-Za-z][\w-]*)", usage, re.M))
    command = load_command(name)
    assert len(flags) > 3
    assert flags - command.by_name.keys() - command.refusals.keys() == set()


def test_workers_give_the_same_report(folder, shader, invalid):
    folder({f"in/{number:02}.spv": invalid if number % 9 == 0 else shader for number in range(70)})
    assert spirula("val", "in", "-j2") == spirula("val", "in", "-j1")
