"""The examples in the README and the manual run, and their links lead somewhere."""

import re
import runpy
import shlex
import shutil
import subprocess

import pytest

import spirula
from support import cases, commands, oracles

PAGES = [cases.ROOT / "README.md", *sorted((cases.ROOT / "docs").glob("*.md"))]
BLOCKS = {
    page: re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S) for page in PAGES
}
# The files that the examples speak of, and what stands in for them.
MODULES = {
    "shader.spv": "mesh.frag",
    "camera.spv": "mesh.vert",
    "raw.spv": "blur.comp",
    "blur.spv": "blur.comp",
    "histogram.spv": "histogram.comp",
    "particles.spv": "particles.comp",
    "mesh.vert.spv": "mesh.vert",
    "mesh.frag.spv": "mesh.frag",
}
DOUBLE = """#version 450
layout(binding = 0) buffer Words { uint words[]; };
void main() { words[gl_GlobalInvocationID.x] *= 2; }
"""


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    shutil.copytree(cases.ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for name, example in MODULES.items():
        (tmp_path / name).write_bytes(spirula.assemble(f"examples/shaders/{example}.spvasm"))
    (tmp_path / "double.spv").write_bytes(oracles.glslang(DOUBLE, "comp", "vulkan1.2"))
    shutil.copy("mesh.vert.spv", "main.spv")
    shutil.copy("mesh.frag.spv", "lighting.spv")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCKS[page]], ids=lambda page: page.name)
def test_examples_run(page, workspace):
    python = "\n".join(text for language, text in BLOCKS[page] if language == "python")
    for line in "".join(text for language, text in BLOCKS[page] if language == "sh").splitlines():
        program, *words = shlex.split(line, comments=True)
        if program == "spirula":
            result = commands.spirula(*words)
            assert result.status == 0, f"{line}\n{result.err}"
        elif program == "glslang":
            subprocess.run([oracles.tool(program), *words], check=True, capture_output=True)
    (workspace / "example.py").write_text(python, encoding="utf-8")
    runpy.run_path("example.py", run_name="__main__")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_public_name_is_documented():
    page = (cases.ROOT / "docs" / "python-api.md").read_text(encoding="utf-8")
    assert [name for name in spirula.__all__ if f"`{name}" not in page] == []
