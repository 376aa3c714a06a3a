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


def descriptor_key(binding: str, element: int) -> str:
    """`SET.BINDING`, with `.ELEMENT` for any but the first of an array."""
    return f"{binding}.{element}" if element else binding


@final
class Picture:
    """A given image. `size` has a number for each coordinate; `texels` go by row, with four components each."""

    def __init__(self, size: list[int], texels: list[list[int]], image_type: Inst, format_name: str) -> None:
        self.size = size
        self.texels = texels
        self.type = image_type
        self.format_name = format_name


@final
class Inputs:
    """`cells` has a buffer's words under its key, and a port's scalars under its own.

    With a `chooser`, a cell or a size that is missing is made up when it is first needed, and then stays.
    """

    def __init__(self) -> None:
        self.groups = [1, 1, 1]
        self.only_group: list[int] = []
        self.only_invocations: list[int] = []
        self.subgroup_size = DEFAULT_SUBGROUP_SIZE
        self.spec: dict[int, int] = {}
        self.cells: dict[str, dict[int, int]] = {}
        self.sizes: dict[str, int] = {}  # of the buffers, in bytes
        self.address_ranges: list[tuple[int, int]] = []
        self.pictures: dict[str, Picture] = {}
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

    def copy(self) -> Inputs:
        """The same values, and no chooser."""
        twin = Inputs()
        twin.groups = self.groups
        twin.only_group = self.only_group
        twin.only_invocations = self.only_invocations
        twin.subgroup_size = self.subgroup_size
        twin.spec = dict(self.spec)
        twin.cells = {key: dict(cells) for key, cells in self.cells.items()}
        twin.sizes = dict(self.sizes)
        twin.address_ranges = self.address_ranges
        twin.pictures = self.pictures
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
