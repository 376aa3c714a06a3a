"""Everything that a run depends on besides the module. It names nothing by id, so two modules can share it."""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.interpret.choosing import Chooser
from spirula._core.ir.nodes import Inst

# The buffers that have no descriptor.
PUSH: Final = "push"
RECORD: Final = "record"
MEMORY: Final = "memory"

DEFAULT_MAX_STEPS: Final = 10_000_000
DEFAULT_SUBGROUP_SIZE: Final = 32
NOT_SIMULATED: Final = -1
QUAD: Final = 4
COMPARISONS: Final = [
    "never", "less", "equal", "less-or-equal", "greater", "not-equal", "greater-or-equal", "always",
]  # fmt: skip


def descriptor_key(binding: str, element: int) -> str:
    """`SET.BINDING`, with `.ELEMENT` for any but the first of an array."""
    return f"{binding}.{element}" if element else binding


def level_key(image: str, level: int) -> str:
    return f"{image}, level {level}" if level else image


def lane_key(port: str, lane: int) -> str:
    """Where one of several invocations has its own values of a port. What it lacks is as in the first."""
    return f"{port}@{lane}" if lane else port


@final
class Sampler:
    """The parts of VkSamplerCreateInfo that decide a sample. `compare` is a VkCompareOp."""

    def __init__(self) -> None:
        self.mag_filter = "nearest"
        self.min_filter = "nearest"
        self.mipmap = "nearest"
        self.address = ["repeat"] * 3
        self.border = [0.0] * 4
        self.compare = COMPARISONS.index("less-or-equal")
        self.bias = 0.0
        self.min_lod = 0.0
        self.max_lod = 1000.0
        self.is_unnormalized = False


@final
class Picture:
    """A level of a given image. `size` has a number for each coordinate; `texels` go by row, with four components."""

    def __init__(self, size: list[int], texels: list[list[int]], image_type: Inst, format_name: str) -> None:
        self.size = size
        self.texels = texels
        self.type = image_type
        self.format_name = format_name


@final
class Inputs:
    """`cells` has a buffer's words under its key, and a port's scalars under its own.

    With a `chooser`, a cell or a size that is missing is made up when it is first needed, and then stays. In a stage
    without workgroups, `lanes` invocations run side by side, and those not in `only_invocations` are helpers.
    """

    def __init__(self) -> None:
        self.groups = [1, 1, 1]
        self.only_group: list[int] = []
        self.only_invocations: list[int] = []
        self.is_thinned = False  # the invocations that are left out have filled shared memory with zeros
        self.lanes = 1
        self.subgroup_size = DEFAULT_SUBGROUP_SIZE
        self.spec: dict[int, int] = {}
        self.cells: dict[str, dict[int, int]] = {}
        self.sizes: dict[str, int] = {}  # of the buffers, in bytes
        self.address_ranges: list[tuple[int, int]] = []
        self.pictures: dict[str, Picture] = {}
        self.samplers: dict[str, Sampler] = {}
        self.world = NOT_SIMULATED  # the seed of the stand-ins for the outside world
        self.chooser: Chooser | None = None
        self.chosen_types: dict[tuple[str, int], Inst] = {}  # of the cells that hold one scalar

    @property
    def is_simulated(self) -> bool:
        return self.world != NOT_SIMULATED

    def cells_of(self, key: str) -> dict[int, int]:
        cells = self.cells.get(key)
        if cells is None:
            cells = self.cells[key] = {}
        return cells

    def level_count(self, image: str) -> int:
        count = 1
        while level_key(image, count) in self.pictures:
            count += 1
        return count

    def copy(self) -> Inputs:
        """The same values, and no chooser."""
        twin = Inputs()
        twin.groups = self.groups
        twin.only_group = self.only_group
        twin.only_invocations = self.only_invocations
        twin.is_thinned = self.is_thinned
        twin.lanes = self.lanes
        twin.subgroup_size = self.subgroup_size
        twin.spec = dict(self.spec)
        twin.cells = {key: dict(cells) for key, cells in self.cells.items()}
        twin.sizes = dict(self.sizes)
        twin.address_ranges = self.address_ranges
        twin.pictures = self.pictures
        twin.samplers = self.samplers
        twin.world = self.world
        twin.chosen_types = dict(self.chosen_types)
        return twin


def runs_of_words(words: dict[int, int]) -> dict[str, list[int]]:
    """Neighbouring words together, by their first address."""
    runs: dict[str, list[int]] = {}
    current: list[int] = []
    for index in sorted(words):
        if index - 1 not in words:
            current = runs[hex(4 * index)] = []
        current.append(words[index])
    return runs
