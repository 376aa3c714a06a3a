"""Draw one triangle on lavapipe, with a storage buffer at set 0, binding 0, and an output of four 32-bit floats."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from support import oracles
from support.vkrun import STORAGE_BUFFER, Buffers, _Device

VERTEX_STAGE, FRAGMENT_STAGE = 0x1, 0x10
TRIANGLE_LIST, FOUR_FLOATS, GENERAL_LAYOUT, TEXTURE = 3, 109, 1, 1
BLANK = 0x7FC0DEAD  # a NaN that no shader computes
COVER_SCREEN = """#version 450
void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); }
"""


class _DrawingDevice(_Device):
    def stage(self, kind: int, code: bytes, create: Callable[..., int], entry: bytes = b"main") -> tuple[int, ...]:
        module = create("ShaderModule", self.pack("IPINP", 16, 0, 0, len(code), self.blob(code)))
        return 18, 0, 0, kind, module, self.blob(entry), 0

    def raster_states(self, size: Sequence[int], outputs: int) -> tuple[int, ...]:
        pack = self.pack
        return (
            pack("IPIIPIP", 22, 0, 0, 1, pack("6f", 0, 0, *size, 0, 1), 1, pack("2i2I", 0, 0, *size)),
            pack("IPI6I4f", 23, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1),  # depth clamped, filled, not culled
            pack("IPIIIfPII", 24, 0, 0, 1, 0, 0, 0, 0, 0),  # one sample
            0,
            pack("IP4IP16x", 26, 0, 0, 0, 0, outputs, self.array("28xI", [(0xF,)] * outputs)),  # no blending
            0,
        )

    def graphics_pipeline(self, job: Mapping[str, Any], layout: int, create: Callable[..., int]) -> int:
        pack, size = self.pack, job["size"]
        stages = [
            self.stage(VERTEX_STAGE, bytes.fromhex(job["vertex"]), create),
            self.stage(FRAGMENT_STAGE, bytes.fromhex(job["fragment"]), create),
        ]
        states = (
            pack("IPIIPIP", 19, 0, 0, 0, 0, 0, 0),  # no vertex input
            pack("IPIII", 20, 0, 0, TRIANGLE_LIST, 0),
            0,
            *self.raster_states(size, 1),
        )
        formats = pack("IPIIPII", 1000044002, 0, 0, 1, pack("I", FOUR_FLOATS), 0, 0)
        info = pack("IPIIP9PQQIQi", 28, formats, 0, 2, self.array("IPIIQPP", stages), *states, layout, 0, 0, 0, -1)
        return self.get("CreateGraphicsPipelines", self.device, 0, 1, info, 0)

    def target(self, size: Sequence[int], create: Callable[..., int]) -> tuple[int, int]:
        """An image to draw to and copy from, and its view."""
        image = create("Image", self.pack("IP13IPI", 14, 0, 0, 1, FOUR_FLOATS, *size, 1, 1, 1, 1, 0, 0x11, 0, 0, 0, 0))
        self.back(image, create)
        return image, create("ImageView", self.pack("IPIQII16x5I", 15, 0, 0, image, 1, FOUR_FLOATS, 1, 0, 1, 0, 1))

    def back(self, image: int, create: Callable[..., int]) -> None:
        self.call("GetImageMemoryRequirements", self.device, image, out := self.blob(bytes(24)))
        memory = create("Memory", self.pack("IPQI", 5, 0, self.unpack("Q", out)[0], 0))
        self.call("BindImageMemory", self.device, image, memory, 0)

    def barrier(self, cmd: int, image: int, old_layout: int, part: Sequence[int] = (1, 0, 1, 0, 1)) -> None:
        """Wait for all earlier work, and leave the image in the general layout."""
        everything, access, ignored = 0x10000, 0x18000, 0xFFFFFFFF
        change = 45, 0, access, access, old_layout, GENERAL_LAYOUT, ignored, ignored, image, *part
        self.call("CmdPipelineBarrier", cmd, everything, everything, 0, 0, 0, 0, 0, 1, self.pack("IP6IQ5I0P", *change))

    def texture(self, job: Mapping[str, Any], cmd: int, create: Callable[..., int]) -> int:
        """The VkDescriptorImageInfo for binding 1, or 0."""
        return 0

    def dispatch(self, job: Mapping[str, Any], create: Callable[..., int]) -> Buffers:
        pack, call, device, size, words = self.pack, self.call, self.device, job["size"], job["words"]
        pool = create("CommandPool", pack("IPII", 39, 0, 0, 0))
        cmd = self.get("AllocateCommandBuffers", device, pack("IPQII", 40, 0, pool, 0, 1))
        call("BeginCommandBuffer", cmd, pack("IPIP", 42, 0, 1, 0))
        pool = create("DescriptorPool", pack("IPIIIP", 33, 0, 0, 1, 2, pack("4I", STORAGE_BUFFER, 1, TEXTURE, 1)))
        kinds = enumerate([STORAGE_BUFFER, TEXTURE])
        bindings = self.array("IIIIP", [(at, kind, 1, VERTEX_STAGE | FRAGMENT_STAGE, 0) for at, kind in kinds])
        layouts = pack("Q", create("DescriptorSetLayout", pack("IPIIP", 32, 0, 0, 2, bindings)))
        descriptors = self.get("AllocateDescriptorSets", device, pack("IPQIP", 34, 0, pool, 1, layouts))
        handle, mapped = self.buffer(words, create)
        view = pack("3Q", handle, 0, 4 * len(words))
        write = pack("IPQIIIIPPP", 35, 0, descriptors, 0, 0, 1, STORAGE_BUFFER, 0, view, 0)
        call("UpdateDescriptorSets", device, 1, write, 0, 0)
        if texture := self.texture(job, cmd, create):
            write = pack("IPQIIIIPPP", 35, 0, descriptors, 1, 0, 1, TEXTURE, texture, 0, 0)
            call("UpdateDescriptorSets", device, 1, write, 0, 0)
        layout = create("PipelineLayout", pack("IPIIPIP", 30, 0, 0, 1, layouts, 0, 0))
        pipeline = self.graphics_pipeline(job, layout, create)
        image, image_view = self.target(size, create)
        count = 4 * size[0] * size[1]
        copy, pixels = self.buffer([0] * count, create)

        self.barrier(cmd, image, 0)
        cleared = pack("IPQIIQ3I4I0P", 1000044001, 0, image_view, GENERAL_LAYOUT, 0, 0, 0, 1, 0, *[BLANK] * 4)
        call("CmdBeginRendering", cmd, pack("IP8IPPP", 1000044000, 0, 0, 0, 0, *size, 1, 0, 1, cleared, 0, 0))
        call("CmdBindPipeline", cmd, 0, pipeline)
        call("CmdBindDescriptorSets", cmd, 0, layout, 0, 1, pack("Q", descriptors), 0, 0)
        call("CmdDraw", cmd, 3, 1, 0, 0)
        call("CmdEndRendering", cmd)
        self.barrier(cmd, image, GENERAL_LAYOUT)
        call("CmdCopyImageToBuffer", cmd, image, GENERAL_LAYOUT, copy, 1, pack("16x4I12x3I", 1, 0, 0, 1, *size, 1))
        call("EndCommandBuffer", cmd)
        call("QueueSubmit", self.queue, 1, pack("IPIPPIPIP", 4, 0, 0, 0, 0, 1, pack("P", cmd), 0, 0), 0)
        call("QueueWaitIdle", self.queue)
        call("DestroyPipeline", device, pipeline, 0)
        return {"0.0": list(self.unpack(f"{len(words)}I", mapped)), "pixels": list(self.unpack(f"{count}I", pixels))}


def _draw_each(vertices: Sequence[bytes], fragment: bytes, size: tuple[int, int], words: list[int]) -> list[Buffers]:
    """The driver runs in a process of its own."""
    jobs = [{"vertex": vertex.hex(), "fragment": fragment.hex(), "size": size, "words": words} for vertex in vertices]
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).resolve().parents[1])}
    command, text = [sys.executable, "-m", "support.vkdraw"], json.dumps(jobs)
    done = subprocess.run(command, input=text, env=env, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return list(json.loads(done.stdout))


def draw(fragment: bytes, width: int, words: list[int]) -> list[int]:
    """The buffer after the shader has run for each pixel of a row."""
    return _draw_each([oracles.glslang(COVER_SCREEN, "vert")], fragment, (width, 1), words)[0]["0.0"]


def pictures(vertices: Sequence[bytes], fragment: bytes, words: list[int]) -> list[list[int]]:
    """For each vertex shader, the bits of 16 by 16 pixels. Those that its triangle misses are BLANK."""
    return [drawn["pixels"] for drawn in _draw_each(vertices, fragment, (16, 16), words)]


if __name__ == "__main__":
    lavapipe = _DrawingDevice()
    print(json.dumps([lavapipe.run(job) for job in json.load(sys.stdin)]))
