"""Each way of installing gives a working command outside the checkout. Slow: `make test-packaging` runs it."""

import os
import subprocess
import sys
import venv

import pytest

from support import oracles
from support.cases import ROOT

ENV = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "SPIRULA_PURE")}
FIND_EXTENSION = "import importlib.util as u; print(bool(u.find_spec('spirula__mypyc')))"


def run(*command, cwd, **variables):
    result = subprocess.run(command, cwd=cwd, env={**ENV, **variables}, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install_and_build(requirement, folder, *, compiled, **variables):
    """Install into a new venv, build the examples there, and return each output's bytes."""
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / "bin"
    run(scripts / "pip", "install", "--no-cache-dir", requirement, cwd=folder, **variables)
    assert run(scripts / "python", "-c", FIND_EXTENSION, cwd=folder).strip() == str(compiled)
    run(scripts / "spirula", "build", "--target-env=vulkan1.2", ROOT / "examples" / "shaders", "-o", "out", cwd=folder)
    for tool in ("opt", "val", "as", "dis", "link"):
        assert "--target-env" in run(scripts / f"spirula-{tool}", "--help", cwd=folder)
    return {path.name: path.read_bytes() for path in (folder / "out").iterdir() if path.suffix in (".spv", ".json")}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """An sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(dist, tmp_path_factory):
    (wheel,) = dist.glob("*.whl")
    return install_and_build(wheel, tmp_path_factory.mktemp("wheel"), compiled=True)


def test_wheel_builds_valid_modules(from_wheel):
    sources = sorted((ROOT / "examples" / "shaders").glob("*.spvasm"))
    assert sources
    for source in sources:
        assert oracles.validate(from_wheel[f"{source.stem}.spv"], "vulkan1.2") is None


def test_sdist_without_a_compiler_gives_the_same_bytes(dist, from_wheel, tmp_path):
    (sdist,) = dist.glob("*.tar.gz")
    assert install_and_build(sdist, tmp_path, compiled=False, CC="no-such-compiler") == from_wheel


def test_git_url_as_plain_python_gives_the_same_bytes(from_wheel, tmp_path):
    assert install_and_build(f"git+{ROOT.as_uri()}", tmp_path, compiled=False, SPIRULA_PURE="1") == from_wheel


def test_a_compile_error_fails_the_install(dist, tmp_path):
    (sdist,) = dist.glob("*.tar.gz")
    run("tar", "-xf", sdist, "--strip-components=1", cwd=tmp_path)
    (tmp_path / "src/spirula/_core/broken.py").write_text("answer: int = 'none'\n")
    with pytest.raises(AssertionError, match=r"broken\.py:1: error"):
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", cwd=tmp_path)
