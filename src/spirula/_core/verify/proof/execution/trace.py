"""What running one module on terms leaves behind."""

from __future__ import annotations

from spirula._core.grammar.generated import tables
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.nodes import Inst
from spirula._core.verify.proof.terms.table import FALSE, Term

# What an instruction may take for granted. These are the opcodes of a hazard's subject, with its operands.
IN_BOUNDS: Final = tables.OP_LIMIT  # index, length
ACCESSIBLE: Final = IN_BOUNDS + 1  # a descriptor, or a pointer made from an address
ALIGNED: Final = IN_BOUNDS + 2  # pointer, alignment
COMPUTABLE: Final = IN_BOUNDS + 3  # a divisor with a signed dividend, a shift's amount, or a conversion or query
NO_OVERFLOW: Final = IN_BOUNDS + 4  # the instruction as an operation
AGREED: Final = IN_BOUNDS + 5  # a value that all who run it together must hold alike, and the scope of that
DECORATED: Final = IN_BOUNDS + 6  # any other promise, such as Restrict, and the value that it is about
TESTABLE: Final = (IN_BOUNDS, ACCESSIBLE, COMPUTABLE)  # A test notices when one of these is broken.

# How an access is marked NonUniform.
UNMARKED: Final = 0
MARKED_NEARBY: Final = 1  # on what its operand is made from, which some drivers take as enough
MARKED_AFAR: Final = 2  # on a value that its index depends on

NO_COUNT: Final = -1
Position = tuple[int, int, int, int, int]  # how long the lists of a trace are


@final
class Fact:
    """What is known of a loop's trips or of its end, from here on; and the facts before it."""

    def __init__(self, condition: Term, earlier: Fact | None) -> None:
        self.condition = condition
        self.earlier = earlier


@final
class Carried:
    """A scalar, an opaque array or the world, as a loop changes it."""

    def __init__(self, symbol: Term, initial: Term) -> None:
        self.symbol = symbol
        self.initial = initial
        self.next = symbol


@final
class Loop:
    """`trip` is a symbol that only tells which trip an invocation is on. It is the loop's first."""

    def __init__(self, header: Block, parent: Loop | None, path: Term, trip: Term) -> None:
        self.header = header
        self.parent = parent
        self.path = path
        self.trip = trip
        self.repeats = FALSE  # the path to the next trip
        self.carried: list[Carried] = []
        self.count = NO_COUNT  # how often it repeats, at most
        self.facts_before: Fact | None = None
        self.facts_inside: Fact | None = None
        self.hazards_before = 0

    def holds(self, other: Loop | None) -> bool:
        while other is not None and other is not self:
            other = other.parent
        return other is self


@final
class Hazard:
    """Behaviour is undefined unless `subject` holds on `path`, on every trip of `loop`."""

    def __init__(self, subject: Term, path: Term, loop: Loop | None, facts: Fact | None, inst: Inst) -> None:
        self.subject = subject
        self.path = path
        self.loop = loop
        self.facts = facts
        self.inst = inst
        self.marking = UNMARKED


@final
class Trace:
    """`world` is the chain of all effects, the last of which hands over the outputs."""

    def __init__(self) -> None:
        self.world = FALSE
        self.returns = FALSE  # the path to the entry point's return
        self.facts: Fact | None = None  # at the end
        self.invariants: list[Term] = []  # what is stored in outputs that are Invariant
        self.loops: list[Loop] = []  # outer ones first
        self.hazards: list[Hazard] = []
        self.controls: list[tuple[Term, Fact | None]] = []
        self.writes: list[Term] = []  # pointers, and events that clobber
        self.meetings: list[Term] = []  # the opcode of each barrier and subgroup operation, on its CONTROL
        self.live: set[Block] = set()
        self.has_search = False
        self.missing_volatile: Inst | None = None

    def position(self) -> Position:
        return len(self.loops), len(self.hazards), len(self.controls), len(self.writes), len(self.meetings)

    def rewind(self, position: Position) -> None:
        """Forget a trip that was only a trial."""
        del self.loops[position[0] :]
        del self.hazards[position[1] :]
        del self.controls[position[2] :]
        del self.writes[position[3] :]
        del self.meetings[position[4] :]
