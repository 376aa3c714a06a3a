"""Whether naga and SPIRV-Cross take a module. Run as a program, this is the worker that holds naga."""

from __future__ import annotations

import importlib
import re
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from bench.limits import limit_memory
from support import oracles
from support.vkrun import RunError, RunTimeoutError, instructions, serve

OP_ENTRY_POINT = 15
SUFFIX_OF_MODEL = {0: "vert", 1: "tesc", 2: "tese", 3: "geom", 4: "frag", 5: "comp", 5364: "task", 5365: "mesh"}
UNSTABLE_FEATURES = re.compile("experimental|ray|coop|mesh|passthrough")


def through_glsl(spirv_cross: Path, timeout: float, job: Mapping[str, Any]) -> dict[str, str]:
    """Translate the first entry point to GLSL, and compile that. Raises `RunError` if either step fails."""
    code = bytes.fromhex(job["spirv"])
    model = next((operands[0] for opcode, operands in instructions(code) if opcode == OP_ENTRY_POINT), None)
    if model not in SUFFIX_OF_MODEL:
        raise RunError("no stage that can be translated")
    source = f"shader.{SUFFIX_OF_MODEL[model]}"
    commands = (
        [str(spirv_cross), "in.spv", "-V", "--version", "460", "--output", source],
        [oracles.tool("glslang"), "-V", "--target-env", "vulkan1.3", source, "-o", "back.spv"],
    )
    with tempfile.TemporaryDirectory() as work:
        Path(work, "in.spv").write_bytes(code)
        for command in commands:
            _run(command, work, timeout)
    return {}


def _run(command: list[str], folder: str, timeout: float) -> None:
    try:
        subprocess.run(
            command,
            cwd=folder,
            timeout=timeout,
            capture_output=True,
            errors="replace",
            check=True,
            preexec_fn=limit_memory,
        )
    except subprocess.TimeoutExpired as error:
        raise RunTimeoutError(str(error)) from error
    except subprocess.CalledProcessError as error:
        complaint = re.search(".*(error|exception|bad_alloc).*", error.stdout + error.stderr, re.IGNORECASE)
        raise RunError(complaint[0] if complaint else f"exit {error.returncode}") from error


def naga_environment() -> dict[str, str]:
    """naga is reached through wgpu, which needs a device: lavapipe."""
    manifest = next(oracles.PREFIX.glob("share/vulkan/icd.d/lvp_icd*.json"))
    return {"VK_DRIVER_FILES": str(manifest), "LD_LIBRARY_PATH": str(oracles.PREFIX / "lib")}


def _serve() -> None:
    wgpu = importlib.import_module("wgpu")  # Only the worker needs it, and may be another Python.

    @cache
    def device() -> Any:
        adapter = wgpu.gpu.request_adapter_sync()
        features = [name for name in adapter.features if not UNSTABLE_FEATURES.search(name)]
        return adapter.request_device_sync(required_features=features)

    def answer(job: Mapping[str, Any]) -> dict[str, str]:
        try:
            device().create_shader_module(code=bytes.fromhex(job["spirv"]))
        except wgpu.GPUError as error:
            return {"refusal": " ".join(str(error).split())[-200:]}
        return {}

    serve(answer)


if __name__ == "__main__":
    _serve()
