"""Run a fragment shader on lavapipe, once for each pixel of a row, with one storage buffer at set 0, binding 0."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from support import oracles
from support.vkrun import STORAGE_BUFFER, Buffers, _Device

VERTEX_STAGE, FRAGMENT_STAGE = 0x1, 0x10
TRIANGLE_LIST = 3
COVER_SCREEN = """#version 450
void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); }
"""


class _DrawingDevice(_Device):
    def stage(self, kind: int, code: bytes, create: Callable[..., int]) -> tuple[int, ...]:
        module = create("ShaderModule", self.pack("IPINP", 16, 0, 0, len(code), self.blob(code)))
        return 18, 0, 0, kind, module, self.blob(b"main"), 0

    def graphics_pipeline(
        self, job: Mapping[str, Any], layout: int, render_pass: int, create: Callable[..., int]
    ) -> int:
        pack, width = self.pack, job["width"]
        stages = [
            self.stage(VERTEX_STAGE, oracles.glslang(COVER_SCREEN, "vert"), create),
            self.stage(FRAGMENT_STAGE, bytes.fromhex(job["spirv"]), create),
        ]
        states = (
            pack("IPIIPIP", 19, 0, 0, 0, 0, 0, 0),  # no vertex input
            pack("IPIII", 20, 0, 0, TRIANGLE_LIST, 0),
            0,
            pack("IPIIPIP", 22, 0, 0, 1, pack("6f", 0, 0, width, 1, 0, 1), 1, pack("2i2I", 0, 0, width, 1)),
            pack("IPI6I4f", 23, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1),  # filled, not culled
            pack("IPIIIfPII", 24, 0, 0, 1, 0, 0, 0, 0, 0),  # one sample
        )
        stage_list = self.array("IPIIQPP", stages)
        info = pack("IPIIP9PQQIQi", 28, 0, 0, 2, stage_list, *states, 0, 0, 0, layout, render_pass, 0, 0, -1)
        return self.get("CreateGraphicsPipelines", self.device, 0, 1, info, 0)

    def dispatch(self, job: Mapping[str, Any], create: Callable[..., int]) -> Buffers:
        pack, call, device, width, words = self.pack, self.call, self.device, job["width"], job["words"]
        pool = create("DescriptorPool", pack("IPIIIP", 33, 0, 0, 1, 1, pack("2I", STORAGE_BUFFER, 1)))
        binding = pack("IIIIP", 0, STORAGE_BUFFER, 1, FRAGMENT_STAGE, 0)
        layouts = pack("Q", create("DescriptorSetLayout", pack("IPIIP", 32, 0, 0, 1, binding)))
        descriptors = self.get("AllocateDescriptorSets", device, pack("IPQIP", 34, 0, pool, 1, layouts))
        handle, mapped = self.buffer(words, create)
        view = pack("3Q", handle, 0, 4 * len(words))
        write = pack("IPQIIIIPPP", 35, 0, descriptors, 0, 0, 1, STORAGE_BUFFER, 0, view, 0)
        call("UpdateDescriptorSets", device, 1, write, 0, 0)
        layout = create("PipelineLayout", pack("IPIIPIP", 30, 0, 0, 1, layouts, 0, 0))
        render_pass = create("RenderPass", pack("IPIIPIPIP", 38, 0, 0, 0, 0, 1, self.blob(bytes(72)), 0, 0))
        framebuffer = create("Framebuffer", pack("IPIQIP3I", 37, 0, 0, render_pass, 0, 0, width, 1, 1))
        pipeline = self.graphics_pipeline(job, layout, render_pass, create)

        pool = create("CommandPool", pack("IPII", 39, 0, 0, 0))
        cmd = self.get("AllocateCommandBuffers", device, pack("IPQII", 40, 0, pool, 0, 1))
        call("BeginCommandBuffer", cmd, pack("IPIP", 42, 0, 1, 0))
        call("CmdBeginRenderPass", cmd, pack("IPQQ2i2IIP", 43, 0, render_pass, framebuffer, 0, 0, width, 1, 0, 0), 0)
        call("CmdBindPipeline", cmd, 0, pipeline)
        call("CmdBindDescriptorSets", cmd, 0, layout, 0, 1, pack("Q", descriptors), 0, 0)
        call("CmdDraw", cmd, 3, 1, 0, 0)
        call("CmdEndRenderPass", cmd)
        call("EndCommandBuffer", cmd)
        call("QueueSubmit", self.queue, 1, pack("IPIPPIPIP", 4, 0, 0, 0, 0, 1, pack("P", cmd), 0, 0), 0)
        call("QueueWaitIdle", self.queue)
        call("DestroyPipeline", device, pipeline, 0)
        return {"0.0": list(self.unpack(f"{len(words)}I", mapped))}


def draw(spirv: bytes, width: int, words: list[int]) -> list[int]:
    """The buffer after the draw. The driver runs in a process of its own."""
    job = json.dumps({"spirv": spirv.hex(), "width": width, "words": words})
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).resolve().parents[1])}
    command = [sys.executable, "-m", "support.vkdraw"]
    done = subprocess.run(command, input=job, env=env, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 0, done.stderr
    return list(json.loads(done.stdout)["0.0"])


if __name__ == "__main__":
    print(json.dumps(_DrawingDevice().run(json.load(sys.stdin))))
