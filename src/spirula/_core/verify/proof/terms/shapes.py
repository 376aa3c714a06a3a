"""Types as both modules can share them, and the regions of memory that pointers lead into."""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.verify.proof.terms.table import Term

ATOM: Final = 0  # a scalar, a pointer, a handle, or anything else without parts
VECTOR: Final = 1  # or a matrix
STRUCT: Final = 2
ARRAY: Final = 3  # or anything else with elements whose number isn't a literal

MAX_SPREAD: Final = 256  # the scalars in an array that is still kept element by element


@final
class Shape:
    """A type without its layout. Types that are otherwise alike have one shape."""

    def __init__(self, kind: int, opcode: int) -> None:
        self.kind = kind
        self.opcode = opcode
        self.parts: list[Shape] = []  # of a struct; otherwise just the element
        self.member_traits: list[int] = []
        self.count = -1
        self.length: Term | None = None  # None for a runtime array
        self.width = 0  # of a scalar or an address
        self.scalars = 1  # or anything above MAX_SPREAD
        self.depth = 0
        self.is_ordered = False  # some member is volatile or coherent
        self.has_relaxed = False  # some member has relaxed precision
        self.has_query = False  # it is or holds a ray query
        self.rounding = 0  # for a number of 32 bits, the opcode of its ROUNDED terms

    def part(self, index: int) -> Shape:
        return self.parts[index if self.kind == STRUCT else 0]

    def traits_of(self, index: int) -> int:
        return self.member_traits[index] if self.kind == STRUCT else 0


# The kinds of region.
CELL: Final = 0  # only this invocation's code sees it, so it is simply a value
READ_ONLY: Final = 1
SEPARATE: Final = 2  # others see it, and it overlaps nothing
BUFFER: Final = 3  # may overlap any buffer, physical address or image
WORKGROUP_BLOCK: Final = 4  # overlaps the other blocks
ANYWHERE: Final = 5  # may overlap all but cells and what is read-only
IGNORED: Final = 6  # shared memory of BEFORE that AFTER lacks: what is written there is no effect


@final
class Region:
    """A variable, or whatever is reached through an address."""

    def __init__(self, kind: int, storage: int) -> None:
        self.kind = kind
        self.storage = storage
        self.cell = -1
        self.is_constant = False  # a cell that is NonWritable
        self.is_descriptor = False
        self.descriptor_depth = 0  # how many leading indices choose the descriptor
        self.is_restrict = False
        self.is_uniform = False  # all invocations of a subgroup read the same at one address
        self.is_changing = False  # a built-in input that an event may change
