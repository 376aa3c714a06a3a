import json
import subprocess
import sys

import pytest

from support import oracles
from support.cases import ROOT

EXAMPLES = ROOT / "examples"
ENV = "vulkan1.2"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    result = subprocess.run([sys.executable, EXAMPLES / "demo.py", folder], capture_output=True, text=True, check=True)
    return folder, result.stdout


@pytest.mark.parametrize("name", ["blur.comp", "histogram.comp", "mesh.frag", "mesh.vert", "particles.comp"])
def test_each_example_comes_out_valid_smaller_and_reflected(demo, name):
    folder, printed = demo
    before = oracles.assemble((EXAMPLES / "shaders" / f"{name}.spvasm").read_text(), ENV)
    after = (folder / f"{name}.spv").read_bytes()
    assert (oracles.validate(before, ENV) is None) == (name != "blur.comp")
    assert oracles.validate(after, ENV) is None
    assert len(after) < len(before)
    assert f"{name}: {len(before):,} -> {len(after):,} bytes" in printed
    assert json.loads((folder / f"{name}.json").read_text())["entry_points"][0]["bindings"]


def test_the_illegal_example_is_explained_and_still_blurs(demo, runner):
    folder, printed = demo
    assert printed.count("was illegal:") == 1
    assert "fixed:" in printed
    one, two, four, eight = 0x3F800000, 0x40000000, 0x40800000, 0x41000000
    buffers = {"0.0": [0, 0, four, 0, 0, eight], "0.1": [0] * 6}
    result = runner.run((folder / "blur.comp.spv").read_bytes(), push=[5], buffers=buffers)
    assert result["0.1"] == [0, one, two, one, 0, 0]
