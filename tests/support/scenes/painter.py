"""Draws or dispatches with tagged modules, and returns the pixels and all that the shaders may have written."""

import ctypes
import functools
import math
import random
import struct
import sys

from support.scenes.declarations import (
    COMBINED_IMAGE,
    INPUT,
    OUTPUT,
    PUSH_CONSTANT,
    SAMPLED_IMAGE,
    STAGE_BITS,
    STORAGE_BUFFER,
    STORAGE_IMAGE,
    UNIFORM_BUFFER,
    Module,
    UnsupportedError,
    number,
    with_sets_from,
)
from support.vkdraw import BLANK, GENERAL_LAYOUT, TRIANGLE_LIST, _DrawingDevice
from support.vkrun import Worker, serve

SIZE, VERTICES, TEXELS, SETS = 16, 48, 4, 8
ALL_STAGES, PATCH_LIST, COMPUTE = 0x3F, 10, 5
FORMATS = {"I": 107, "i": 108, "f": 109}  # R32G32B32A32, by struct code
ALL_LAYERS = (1, 0, 1, 0, 0xFFFFFFFF)


class _Painter(_DrawingDevice):
    def dispatch(self, job, create):
        """The `originals` decide the attributes, push constants and outputs, which an optimizer may drop."""
        self.make, self.seed, self.results = create, job["seed"], {}
        codes = [bytes.fromhex(code) for code in job["stages"]]
        if job["own_sets"]:
            codes[-1] = with_sets_from(codes[-1], SETS // 2)
        stages, originals = list(map(Module, codes)), [Module(bytes.fromhex(code)) for code in job["originals"]]
        is_compute = stages[0].model == COMPUTE
        pool = create("CommandPool", self.pack("IPII", 39, 0, 0, 0))
        self.cmd = self.get("AllocateCommandBuffers", self.device, self.pack("IPQII", 40, 0, pool, 0, 1))
        self.call("BeginCommandBuffer", self.cmd, self.pack("IPIP", 42, 0, 1, 0))
        layout = self.bind(stages, originals, int(is_compute))
        if is_compute:
            shader = {"spirv": codes[0].hex(), "spec": {}, "entry": stages[0].entry.decode()}
            self.call("CmdBindPipeline", self.cmd, 1, self.pipeline(shader, layout, create))
            self.call("CmdDispatch", self.cmd, 1, 1, 1)
        else:
            self.render(stages, originals[0].locations(INPUT), originals[-1].locations(OUTPUT), layout)
        mapped = {name: (code, *read()) for name, (code, read) in self.results.items()}
        self.call("EndCommandBuffer", self.cmd)
        self.call(
            "QueueSubmit", self.queue, 1, self.pack("IPIPPIPIP", 4, 0, 0, 0, 0, 1, self.pack("P", self.cmd), 0, 0), 0
        )
        self.call("QueueWaitIdle", self.queue)
        return {name: [code, ctypes.string_at(at, size).hex()] for name, (code, at, size) in mapped.items()}

    def filled(self, data):
        """A buffer for any use, and its mapping."""
        handle = self.make("Buffer", self.pack("IPIQIIIP", 12, 0, 0, len(data), 0xB3, 0, 0, 0))
        memory = self.make("Memory", self.pack("IPQI", 5, 0, len(data) + 256, 0))
        self.call("BindBufferMemory", self.device, handle, memory, 0)
        mapped = self.get("MapMemory", self.device, memory, 0, len(data), 0)
        ctypes.memmove(mapped, data, len(data))
        return handle, mapped

    def image(self, view_type, code, side, usage):
        """An image, its view, and its layers, width, height and depth."""
        dimensions = {0: 1, 4: 1, 2: 3}.get(view_type, 2)
        extent = [side if n < dimensions else 1 for n in range(3)]
        layers, flags = 6 if view_type >= 3 else 1, 0x10 if view_type in (3, 6) else 0
        fields = flags, dimensions - 1, FORMATS[code], *extent, 1, layers, 1, 0, usage, 0, 0, 0, 0
        image = self.make("Image", self.pack("IP13IPI", 14, 0, *fields))
        self.back(image, self.make)
        self.barrier(self.cmd, image, 0, ALL_LAYERS)
        info = self.pack("IPIQII16x5I", 15, 0, 0, image, view_type, FORMATS[code], 1, 0, 1, 0, layers)
        return image, self.make("ImageView", info), (layers, *extent)

    def region(self, shape):
        return self.pack("16x4I12x3I", 1, 0, 0, *shape)

    def copied_out(self, image, shape):
        buffer, mapped = self.filled(bytes(size := 16 * math.prod(shape)))
        self.barrier(self.cmd, image, GENERAL_LAYOUT, ALL_LAYERS)
        self.call("CmdCopyImageToBuffer", self.cmd, image, GENERAL_LAYOUT, buffer, 1, self.region(shape))
        return mapped, size

    def descriptor(self, sharing, element):
        """The image info and the buffer info for one element of what these modules and resources have at a binding."""
        view, sampler = 0, 0
        for module, resource in sharing:
            name = f"{resource.origin}[{resource.first_element + element}]"
            rng = random.Random(f"{self.seed} {name}")
            if resource.kind in (UNIFORM_BUFFER, STORAGE_BUFFER):
                module.fill(data := bytearray(), rng, resource.type)
                buffer, mapped = self.filled(bytes(data))
                if resource.kind == STORAGE_BUFFER:
                    self.results[name] = "f", functools.partial(tuple, [mapped, len(data) & ~3])
                return 0, self.pack("3Q", buffer, 0, len(data))
            filtering, wrapping = rng.randrange(2), rng.randrange(3)
            if resource.image and not view:
                view_type, code = resource.image
                image, view, shape = self.image(view_type, code, TEXELS, 0xF)
                values = [number(rng, code) for _ in range(4 * math.prod(shape))]
                source, _ = self.filled(struct.pack(f"{len(values)}{code}", *values))
                self.call("CmdCopyBufferToImage", self.cmd, source, image, GENERAL_LAYOUT, 1, self.region(shape))
                self.barrier(self.cmd, image, GENERAL_LAYOUT, ALL_LAYERS)
                if resource.kind == STORAGE_IMAGE:
                    self.results[name] = code, functools.partial(self.copied_out, image, shape)
            if not resource.image or not sampler:
                info = self.pack("IPI6I36x", 31, 0, 0, filtering, filtering, 0, *[wrapping] * 3)
                sampler = self.make("Sampler", info)
        return self.pack("QQI0P", sampler, view, GENERAL_LAYOUT), 0

    def bind(self, stages, originals, bind_point):
        """Binds descriptors and push constants, and returns the pipeline layout."""
        pack, places = self.pack, {}
        for module in stages:
            for resource in module.resources():
                places.setdefault(resource.place, []).append((module, resource))
        rows = {place: _layout_row([each for _, each in sharing]) for place, sharing in places.items()}
        if any(group >= SETS for group, _ in rows):
            raise UnsupportedError("too many sets")
        sizes = [(kind, sum(count for _, count in rows.values()) + 1) for kind in range(8)]
        pool = self.make("DescriptorPool", pack("IPIIIP", 33, 0, 0, SETS, len(sizes), self.array("II", sizes)))
        layouts, sets = [], []
        for wanted in range(SETS):
            own = [(at, *row, ALL_STAGES, 0) for (group, at), row in rows.items() if group == wanted]
            layouts.append(
                self.make("DescriptorSetLayout", pack("IPIIP", 32, 0, 0, len(own), self.array("IIIIP", own)))
            )
            info = pack("IPQIP", 34, 0, pool, 1, pack("Q", layouts[-1]))
            sets.append(self.get("AllocateDescriptorSets", self.device, info))
        for (group, at), (kind, count) in rows.items():
            for element in range(count):
                infos = self.descriptor(places[group, at], element)
                write = pack("IPQ4IPPP", 35, 0, sets[group], at, element, 1, kind, *infos, 0)
                self.call("UpdateDescriptorSets", self.device, 1, write, 0, 0)
        push = bytearray(256)
        for module in originals:
            for _, storage, type_ in module.variables:
                if storage == PUSH_CONSTANT:
                    module.fill(push, random.Random(self.seed), type_)
        info = pack("IPIIPIP", 30, 0, 0, SETS, pack(f"{SETS}Q", *layouts), 1, pack("3I", ALL_STAGES, 0, 256))
        layout = self.make("PipelineLayout", info)
        self.call("CmdBindDescriptorSets", self.cmd, bind_point, layout, 0, SETS, pack(f"{SETS}Q", *sets), 0, 0)
        self.call("CmdPushConstants", self.cmd, layout, ALL_STAGES, 0, 256, self.blob(bytes(push)))
        return layout

    def render(self, stages, attributes, outputs, layout):
        pack, rng = self.pack, random.Random(self.seed)
        rows = [(location, 0, FORMATS[code], 16 * n) for n, (location, code) in enumerate(attributes.items())]
        values = [_attribute(rng, *each) for _ in range(VERTICES) for each in attributes.items()]
        self.call(
            "CmdBindVertexBuffers", self.cmd, 0, 1, pack("Q", self.filled(b"".join(values) or b"none")[0]), pack("Q", 0)
        )
        count = max(outputs, default=-1) + 1
        has_patches = any(module.model == 1 for module in stages)
        states = (
            pack("IPIIPIP", 19, 0, 0, 1, pack("3I", 0, 16 * len(rows), 0), len(rows), self.array("4I", rows)),
            pack("IPIII", 20, 0, 0, PATCH_LIST if has_patches else TRIANGLE_LIST, 0),
            pack("IPII", 21, 0, 0, 3),
            *self.raster_states((SIZE, SIZE), count),
        )
        formats = pack(f"{count}I", *(FORMATS.get(outputs.get(n), 0) for n in range(count)))
        shaders = [self.stage(STAGE_BITS[each.model], each.code, self.make, each.entry) for each in stages]
        head = (
            28,
            pack("IPIIPII", 1000044002, 0, 0, count, formats, 0, 0),
            0,
            len(stages),
            self.array("IPIIQPP", shaders),
        )
        pipeline = self.make("GraphicsPipeline", 0, 1, pack("IPIIP9PQQIQi", *head, *states, layout, 0, 0, 0, -1))
        views = [0] * count
        for location, code in outputs.items():
            image, views[location], shape = self.image(1, code, SIZE, 0x11)
            self.results[f"output {location}"] = code, functools.partial(self.copied_out, image, shape)
        cleared = [(1000044001, 0, view, GENERAL_LAYOUT, 0, 0, 0, 1, 0, *[BLANK] * 4) for view in views]
        info = pack(
            "IP8IPPP", 1000044000, 0, 0, 0, 0, SIZE, SIZE, 1, 0, count, self.array("IPQIIQ3I4I0P", cleared), 0, 0
        )
        self.call("CmdBeginRendering", self.cmd, info)
        self.call("CmdBindPipeline", self.cmd, 0, pipeline)
        self.call("CmdDraw", self.cmd, VERTICES, 1, 0, 0)
        self.call("CmdEndRendering", self.cmd)


def _layout_row(resources):
    """The type and count of the binding that these share."""
    kinds = {each.kind for each in resources}
    if len(kinds) > 1 and max(kinds) > SAMPLED_IMAGE:
        raise UnsupportedError("a binding with two types")
    return kinds.pop() if len(kinds) == 1 else COMBINED_IMAGE, max(each.count for each in resources)


def _attribute(rng, location, code):
    """Location 0 is usually the position, so it is spread over the whole view."""
    if (location, code) == (0, "f"):
        return struct.pack("4f", rng.uniform(-2, 1), rng.uniform(-2, 1), rng.random(), 1)
    return struct.pack(f"4{code}", *[number(rng, code) for _ in range(4)])


class Painter(Worker):
    def __init__(self, timeout=60):
        super().__init__([sys.executable, "-m", "support.scenes.painter"], {}, timeout)

    def paint(self, stages, originals=None, *, own_sets=False, seed=0):
        """The numbers of each output and storage resource, with None where nothing was drawn."""
        job = {"stages": [each.hex() for each in stages], "originals": [each.hex() for each in originals or stages]}
        reply = self.ask({**job, "own_sets": own_sets, "seed": seed})
        if "unsupported" in reply:
            raise UnsupportedError(reply["unsupported"])
        return {name: _numbers(code, bytes.fromhex(data)) for name, (code, data) in reply.items()}


def _numbers(code, data):
    words, values = (struct.unpack(f"{len(data) // 4}{each}", data) for each in ("I", code))
    return [None if word == BLANK else value for word, value in zip(words, values, strict=True)]


def share_that_differs(before, after, tolerance=0.0):
    """Of the numbers that either has drawn or holds. A resource that one of them doesn't use is left out."""
    pairs = [pair for name in before.keys() & after.keys() for pair in zip(before[name], after[name], strict=True)]
    drawn = [pair for pair in pairs if pair != (None, None)]
    return sum(not _are_close(*pair, tolerance) for pair in drawn) / max(1, len(drawn))


def _are_close(first, second, tolerance):
    if first is None or second is None:
        return False
    return (math.isnan(first) and math.isnan(second)) or math.isclose(
        first, second, rel_tol=tolerance, abs_tol=tolerance
    )


def variety(picture):
    """How many different numbers it has. A comparison says nothing unless there are some."""
    return len({repr(value) for values in picture.values() for value in values if value is not None})


def _answer(open_device, job):
    try:
        return open_device().run(job)
    except UnsupportedError as error:
        return {"unsupported": str(error)}


if __name__ == "__main__":
    serve(functools.partial(_answer, functools.cache(_Painter)))
