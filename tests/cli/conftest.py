import os
import shutil
import sys

import pytest

from support import cases, oracles

SHADER = """#version 450
layout(local_size_x = 1) in;
layout(constant_id = 7) const uint scale = 2u;
layout(set = 0, binding = 1) buffer Data { uint words[]; } data;
uint scaled(uint x) { uint copy = x; return copy * scale; }
void main() { data.words[0] = scaled(data.words[0]) + %du; }
"""


@pytest.fixture(scope="session")
def shaders():
    """Valid compute shaders that differ in the number that they add."""
    return [oracles.glslang(SHADER % number) for number in range(1, 5)]


@pytest.fixture(scope="session")
def shader(shaders):
    return shaders[0]


@pytest.fixture(scope="session")
def invalid(shader):
    """Wrong in a way that no legalization can mend."""
    return oracles.assemble(oracles.disassemble(shader).replace("OpIMul", "OpFMul"), "vulkan1.2")


@pytest.fixture(scope="session")
def illegal():
    return cases.named("legalize/overlapping-arguments-to-dont-inline")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory. `folder({"in/a.spv": data})` puts files in it, and returns its path."""
    monkeypatch.chdir(tmp_path)

    def fill(files=None):
        for name, data in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path

    return fill


@pytest.fixture(scope="session")
def program():
    """Finds a program that a test needs, which fails without it."""

    def find(name):
        path = shutil.which(name, path=os.path.dirname(sys.executable)) or shutil.which(name)
        assert path, f"this test needs {name} on the PATH"
        return path

    return find
