"""Draw on lavapipe with a texture at binding 1, which is described as for `spirula.run`."""

import functools
import math
import struct
import sys

from support import oracles
from support.vkdraw import COVER_SCREEN, FOUR_FLOATS, GENERAL_LAYOUT, _DrawingDevice
from support.vkrun import Worker, serve

DEPTH, FOUR_WORDS = 126, 107
VIEWS = ["1D", "2D", "3D", "Cube", "1DArray", "2DArray", "CubeArray"]
FILTERS = ["nearest", "linear"]
ADDRESS_MODES = ["repeat", "mirrored-repeat", "clamp-to-edge", "clamp-to-border", "mirror-clamp-to-edge"]
COMPARISONS = ["never", "less", "equal", "less-or-equal", "greater", "not-equal", "greater-or-equal", "always"]
BORDERS = {(0, 0, 0, 0): 0, (0, 0, 0, 1): 2, (1, 1, 1, 1): 4}


def axes_of(kind):
    """Of a GLSL sampler type."""
    return 1 if "1D" in kind else 3 if "3D" in kind else 2


class _TexturingDevice(_DrawingDevice):
    def texture(self, job, cmd, create):
        kind, given = job["kind"], job["texture"]
        axes, levels = axes_of(kind), [given["texels"], *given.get("levels", [])]
        extent, layers = (given["size"][:axes] + [1, 1])[:3], math.prod(given["size"][axes:])
        texel_format = DEPTH if "Shadow" in kind else FOUR_WORDS if kind[0] == "u" else FOUR_FLOATS
        aspect, flags = (2 if "Shadow" in kind else 1), (0x10 if "Cube" in kind else 0)
        shape = flags, axes - 1, texel_format, *extent, len(levels), layers
        image = create("Image", self.pack("IP13IPI", 14, 0, *shape, 1, 0, 0x6, 0, 0, 0, 0))
        self.back(image, create)
        whole = aspect, 0, len(levels), 0, layers
        self.barrier(cmd, image, 0, whole)
        for level, texels in enumerate(levels):
            numbers = [number for texel in texels for number in texel]
            data = struct.pack(f"{len(numbers)}{'I' if kind[0] == 'u' else 'f'}", *numbers)
            staged, _ = self.buffer(list(struct.unpack(f"{len(numbers)}I", data)), create)
            region = self.pack("16x4I12x3I", aspect, level, 0, layers, *[max(each >> level, 1) for each in extent])
            self.call("CmdCopyBufferToImage", cmd, staged, image, GENERAL_LAYOUT, 1, region)
        self.barrier(cmd, image, GENERAL_LAYOUT, whole)
        view_type = VIEWS.index(kind.partition("sampler")[2].removesuffix("Shadow"))
        view = create("ImageView", self.pack("IPIQII16x5I", 15, 0, 0, image, view_type, texel_format, *whole))
        return self.pack("QQI", self.sampler(given["sampler"], kind, create), view, GENERAL_LAYOUT)

    def sampler(self, given, kind, create):
        both, address = given.get("filter", "nearest"), given.get("address", "repeat")
        filters = [given.get("mag_filter", both), given.get("min_filter", both), given.get("mipmap", "nearest")]
        modes = [address] * 3 if isinstance(address, str) else (address + address[-1:] * 2)[:3]
        is_unnormalized = given.get("unnormalized", False)
        fields = (
            *map(FILTERS.index, filters),
            *map(ADDRESS_MODES.index, modes),
            *(given.get("bias", 0), 0, 1, "Shadow" in kind, COMPARISONS.index(given.get("compare", "less-or-equal"))),
            *(given.get("min_lod", 0), given.get("max_lod", 0 if is_unnormalized else 1000)),
            *(BORDERS[tuple(given.get("border", [0] * 4))], is_unnormalized),
        )
        return create("Sampler", self.pack("IPI6IfIfIIffII", 31, 0, 0, *fields))


class Texturer(Worker):
    def __init__(self):
        super().__init__([sys.executable, "-m", "support.vktexture"], {}, 120)
        self._vertex = oracles.glslang(COVER_SCREEN, "vert").hex()

    def draw(self, fragment, size, words, kind, texture):
        """The buffer at binding 0, after the shader has run for every pixel."""
        job = {"vertex": self._vertex, "fragment": fragment.hex(), "size": size, "words": words}
        return self.ask({**job, "kind": kind, "texture": texture})["0.0"]


if __name__ == "__main__":
    open_device = functools.cache(_TexturingDevice)
    serve(lambda job: open_device().run(job))
