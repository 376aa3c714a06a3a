import shlex
import shutil
import subprocess

from support import cases, oracles
from support.commands import PROGRAM


def test_example_builds_and_rebuilds_only_what_changed(folder, program):
    root = folder({"spirula": f'#!/bin/sh\nexec {shlex.join(PROGRAM)} "$@"\n'})
    (root / "spirula").chmod(0o755)
    sources = shutil.copytree(cases.ROOT / "examples/sources", root / "shader sources")

    def cmake(*words):
        done = subprocess.run([program("cmake"), *map(str, words)], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    tools = [f"-DSPIRULA={root / 'spirula'}", f"-DGLSLANG={oracles.tool('glslang')}", f"-DSOURCE_DIR={sources}"]
    cmake("-S", cases.ROOT / "examples/cmake", "-B", "build", *tools)
    assert "3 built" in cmake("--build", "build")
    for name in ("mesh.vert", "mesh.frag", "particles.comp"):
        assert oracles.validate((root / f"build/shaders/{name}.spv").read_bytes(), "vulkan1.2") is None
        assert (root / f"build/shaders/{name}.json").exists()
    for name in ("mesh.vert", "particles.comp"):
        (sources / name).write_text((sources / name).read_text().replace(".0", ".5"))
        assert "1 built, 2 unchanged" in cmake("--build", "build")
        assert "3 unchanged" in cmake("--build", "build")
    (root / "build/shaders/mesh.frag.spv").unlink()
    assert "1 built, 2 unchanged" in cmake("--build", "build")
