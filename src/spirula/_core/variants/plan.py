"""An ubershader, prepared for making variants. Nothing here changes afterwards, so threads may share it.

A variant keeps the ubershader's ids. What it learns, it holds in lists by `Group.index`, `Node.slot` and
`Stretch.index`.
"""

from __future__ import annotations

from spirula._core.analysis.float_modes import FloatRules
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING
from spirula._core.semantics.values import Value

# The kinds of node. From FOLD on they are *choices*, whose users may be given another id.
FIXED: Final = 0
SPEC: Final = 1  # a specialization constant or expression, which keeps its id when it is frozen
FOLD: Final = 2  # an operation whose operands may all become known
SELECT: Final = 3
AND: Final = 4
OR: Final = 5
PHI: Final = 6  # one that may be left with a single value

UNKNOWN_SLOT: Final = 0  # shared by the nodes that never have a value


@final
class Group:
    """Instructions that are kept or dropped together, with their names and decorations."""

    def __init__(self, index: int) -> None:
        self.index: Final = index
        self.needs: list[Group] = []
        self.choices: list[Node] = []  # among the operands; it needs whatever stands in for them
        self.phi: Phi | None = None
        self.spec: Node | None = None
        self.routine: Routine | None = None


@final
class Node:
    """A value that a variant decides on, or an operand of one. Folds that are bound to be equal share a slot."""

    def __init__(self, kind: int, number: int, group: Group, slot: int) -> None:
        self.kind: Final = kind
        self.id: Final = number
        self.group: Final = group
        self.slot: Final = slot
        self.inst = NOTHING  # for its opcode, its literals and its types
        self.operands: list[Node] = []
        self.type_group = group
        self.spec_id_group: Group | None = None


@final
class Edge:
    """One of a phi's values. `label` is the block of `source` that it comes from in the ubershader."""

    def __init__(self, value: Node, source: Stretch, label: int, *, is_back: bool) -> None:
        self.value: Final = value
        self.source: Final = source
        self.is_back: Final = is_back
        self.label: Final = label


@final
class Phi:
    """One at the start of a stretch, which is written afresh for the edges that remain."""

    def __init__(self, node: Node, stretch: Stretch, edges: list[Edge]) -> None:
        self.node: Final = node
        self.stretch: Final = stretch
        self.edges: Final = edges


@final
class Site:
    """Where in a span a choice is an operand, in words."""

    def __init__(self, offset: int, node: Node) -> None:
        self.offset: Final = offset
        self.node: Final = node


@final
class Span:
    """The bytes of neighbouring instructions of one group."""

    def __init__(self, group: Group, data: bytes) -> None:
        self.group: Final = group
        self.index: Final = group.index
        self.data: Final = data
        self.phi: Phi | None = None  # if that is all there is in it
        self.spec: Node | None = None  # likewise
        self.sites: list[Site] = []
        self.label_sites: list[int] = []  # where a phi names the block in which the span starts
        self.last_label = 0


@final
class Stretch:
    """Blocks that are entered at the first and left at the last, with no branch in between that a variant decides."""

    def __init__(self, index: int, label: int, roots: Group, label_group: Group) -> None:
        self.index: Final = index
        self.label: Final = label
        self.roots: Final = roots  # what has effects
        self.label_group: Final = label_group
        self.opening = b""  # the label, after its line marker
        self.choices: list[Node] = []
        self.spans: list[Span] = []
        self.may_join = False  # its predecessor's block
        self.ends_switch = False

        # A last branch stands apart from the spans, unless it is a back edge.
        self.branch: Span | None = None
        self.targets: list[Stretch] = []
        self.selector: Node | None = None
        self.cases: dict[int, Stretch] = {}
        self.default: Stretch | None = None  # None unless the selector may become known
        self.declaration = b""  # the merge instruction before the branch
        self.merge: Stretch | None = None
        self.continuation: Stretch | None = None  # of a loop
        self.loop: Stretch | None = None  # of a continuation
        self.is_switch = False
        self.leaves: Stretch | None = None  # the header of the `if` to whose merge block it may branch


@final
class Routine:
    """A function. `trailing` are the declarations that follow it."""

    def __init__(self, group: Group, opening: bytes) -> None:
        self.group: Final = group
        self.opening: Final = opening
        self.stretches: list[Stretch] = []
        self.trailing: list[Span] = []


@final
class Entry:
    """An entry point's operands up to its interface list, and that list."""

    def __init__(self, opcode: int, operands: bytes, interface: list[Node]) -> None:
        self.opcode: Final = opcode
        self.operands: Final = operands
        self.interface: Final = interface


@final
class Plan:
    def __init__(self, floats: FloatRules, bound: int, *, freezes_all: bool) -> None:
        self.floats: Final = floats
        self.bound: Final = bound
        self.freezes_all: Final = freezes_all
        self.opening = b""  # all before the entry points
        self.entries: list[Entry] = []
        self.declarations: list[Span] = []
        self.routines: list[Routine] = []
        self.roots = Group(0)
        self.group_count = 0
        self.stretch_count = 0
        self.values: list[Value | None] = [None]  # by slot, of the plain constants
        self.specs: list[Node] = []
        self.constants: dict[tuple[int, ...], Node] = {}  # by their type's id, and their bits or their lanes' ids
        self.sizes: list[Node] = []  # see `constraints.py`
        self.constrained: list[Node] = []
        self.computed: list[Node] = []
