"""A worker that compiles modules with RADV, Mesa's driver for AMD, and reports on the machine code.

RADV needs no hardware when RADV_FORCE_FAMILY names a chip. A vertex, mesh or fragment shader is compiled alone, as a
pipeline library, so all its outputs count. Vulkan structs are packed natively for a 64-bit host.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
import struct
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from bench.interfaces import INPUT_ATTACHMENT, Interface, read_interface, text
from bench.limits import limit_memory
from support.vkrun import RunError, _Device, serve

FAMILY = "navi21"
VERTEX, FRAGMENT, COMPUTE, MESH, ALL_STAGES = 0x1, 0x10, 0x20, 0x80, 0x7FFFFFFF
STAGE_OF_MODEL = {0: VERTEX, 4: FRAGMENT, 5: COMPUTE, 5365: MESH}
CAPTURE_STATISTICS, LIBRARY = 0x40, 0x800
PRE_RASTERIZATION_PART, FRAGMENT_PART = 0x2, 0x4
# Each extension, with the sType of its feature struct if it has one.
EXTENSIONS = {
    "VK_KHR_pipeline_executable_properties": 1000269000,
    "VK_KHR_pipeline_library": None,
    "VK_EXT_graphics_pipeline_library": 1000320000,
    "VK_EXT_mesh_shader": 1000328000,
    "VK_KHR_cooperative_matrix": 1000506000,
}
CORE_FEATURES = (49, 51, 53, 1000059000)
# Offsets, by sType: robustBufferAccess, robustImageAccess, primitiveFragmentShadingRateMeshShader.
FEATURES_LEFT_OFF = {1000059000: 16, 53: 16, 1000328000: 28}
STATISTICS = {
    "Instructions": "instructions",
    "VGPRs": "registers",
    "Scratch size": "scratch",
    "Inverse Throughput": "estimated cost",
    "Latency": "estimated latency",
}


def environment(prefix: Path, library: Path) -> dict[str, str]:
    """What the worker needs, for a driver `library` that was unpacked under `prefix`."""
    return {
        "VK_DRIVER_FILES": os.pathsep.join(map(str, prefix.glob("usr/share/vulkan/icd.d/radeon_icd*.json"))),
        "LD_LIBRARY_PATH": str(library.parent),
        "RADV_FORCE_FAMILY": FAMILY,
        "RADV_DEBUG": "nocache",
        "MESA_SHADER_CACHE_DISABLE": "true",
    }


class _CompilingDevice(_Device):
    def __init__(self) -> None:
        self.lib = ctypes.CDLL("libvulkan.so.1")
        self.lib.vkGetDeviceProcAddr.restype = ctypes.c_void_p
        self.arena = []
        app = self.pack("IPPIPII", 0, 0, 0, 0, 0, 0, 1 << 22 | 3 << 12)
        instance = self.get("CreateInstance", self.pack("IPIPIPIP", 1, 0, 0, app, 0, 0, 0, 0), 0)
        gpus = self.listing("EnumeratePhysicalDevices", 8, instance)
        if not gpus:
            raise RunError("RADV offers no device")
        gpu = int.from_bytes(gpus[0], sys.byteorder)
        offered = set(map(text, self.listing("EnumerateDeviceExtensionProperties", 260, gpu, 0)))
        names = [name for name in EXTENSIONS if name in offered]
        features, unwanted = 0, []
        for s_type in [*filter(None, map(EXTENSIONS.get, names)), *CORE_FEATURES]:
            features = self.pack("IP512x", s_type, features)
            if s_type in FEATURES_LEFT_OFF:
                unwanted.append(features + FEATURES_LEFT_OFF[s_type])
        self.call("GetPhysicalDeviceFeatures2", gpu, features)
        for address in unwanted:
            ctypes.memset(address, 0, 4)
        self.device = self.open(gpu, features, names)

    def statistics(self, job: Mapping[str, Any]) -> dict[str, Any]:
        """The sums over the module's entry points."""
        self.arena.clear()
        code = bytes.fromhex(job["spirv"])
        interface = read_interface(code)
        if not interface.entry_points or any(model not in STAGE_OF_MODEL for _, model in interface.entry_points):
            return {"refusal": "the stage can't be compiled alone"}
        totals: Counter[str] = Counter()
        with contextlib.ExitStack() as stack:
            create = functools.partial(self.create, stack)
            layout = self.layout(interface, create)
            for entry, model in interface.entry_points:
                stage_job = {**job, "entry": entry}
                if (kind := STAGE_OF_MODEL[model]) == COMPUTE:
                    pipeline = self.pipeline(stage_job, layout, create, CAPTURE_STATISTICS)
                else:
                    pipeline = self.library(kind, self.shader_stage(kind, stage_job, create), layout, create)
                for figures in self.executables(pipeline):
                    totals.update(figures)
        return totals

    def layout(self, interface: Interface, create: Callable[..., int]) -> int:
        sets = []
        for number in range(max((its_set + 1 for its_set, _ in interface.bindings), default=0)):
            rows = [
                (binding, kind, count, FRAGMENT if kind == INPUT_ATTACHMENT else ALL_STAGES, 0)
                for (its_set, binding), (kind, count) in sorted(interface.bindings.items())
                if its_set == number
            ]
            info = self.pack("IPIIP", 32, 0, 0, len(rows), self.array("IIIIP", rows))
            sets.append((create("DescriptorSetLayout", info),))
        push = self.pack("3I", ALL_STAGES, 0, 256)
        return create("PipelineLayout", self.pack("IPIIPIP", 30, 0, 0, len(sets), self.array("Q", sets), 1, push))

    def library(self, kind: int, stage: Sequence[int], layout: int, create: Callable[..., int]) -> int:
        """A pipeline library with the shader, but no vertex formats or attachments to drop any of its work."""
        pack = self.pack
        part = pack("IPI", 1000320002, 0, FRAGMENT_PART if kind == FRAGMENT else PRE_RASTERIZATION_PART)
        viewport = pack("IPIIPIP", 22, 0, 0, 1, 0, 1, 0)
        rasterization = pack("IPI 6I4f", 23, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1.0)
        multisample = pack("IPIIIfPII", 24, 0, 0, 1, 0, 0, 0, 0, 0)
        depth = pack("IP96x", 25, 0)
        dynamic = pack("IPIIP", 27, 0, 0, 2, pack("2I", 0, 1))
        states = 0, 0, 0, viewport, rasterization, multisample, depth, 0, dynamic
        head = 28, part, CAPTURE_STATISTICS | LIBRARY, 1, pack("IPIIQPP", *stage)
        return create("GraphicsPipeline", 0, 1, pack("IPIIP 9P QQIQi", *head, *states, layout, 0, 0, 0, -1))

    def executables(self, pipeline: int) -> Iterator[dict[str, int]]:
        info = self.pack("IPQ", 1000269001, 0, pipeline)
        for index in range(len(self.query("Properties", info, "IPI256s256sI", 1000269002))):
            info = self.pack("IPQI", 1000269003, 0, pipeline, index)
            rows = self.query("Statistics", info, "IP256s256sIQ", 1000269004)
            values = {text(name): value for _, _, name, _, _, value in rows}
            yield {key: values[name] for name, key in STATISTICS.items()}

    def query(self, what: str, info: int, layout: str, s_type: int) -> list[tuple[Any, ...]]:
        """Call vkGetPipelineExecutable`what`KHR, which the loader doesn't export, for an array of structs."""
        name = f"vkGetPipelineExecutable{what}KHR"
        address = self.lib.vkGetDeviceProcAddr(ctypes.c_uint64(self.device), name.encode())
        function = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_uint64] * 4)(address)
        function(self.device, info, count := self.pack("I", 0), 0)
        (length,) = self.unpack("I", count)
        empty = struct.pack("I", s_type).ljust(struct.calcsize(layout), b"\0") * length
        if status := function(self.device, info, count, out := self.blob(empty)):
            raise RunError(f"{name} failed with VkResult {status}")
        return list(struct.iter_unpack(layout, ctypes.string_at(out, len(empty))))


if __name__ == "__main__":
    limit_memory()
    open_device = functools.cache(_CompilingDevice)
    serve(lambda job: open_device().statistics(job))
