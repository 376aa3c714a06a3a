"""The tree of a program, and the buffers that every program has.

    binding 0  io         one page: an invocation's input, and then its result
    binding 1  tables[]   uniform buffers of ROW_COUNT uvec4 rows
    binding 2  shelves[]  read-only storage buffers of the same shape
    binding 3  pages[]    storage buffers
    binding 4  spares[]   two more, so that a choice can be between variables

A page has SHARED_WORDS that are only read, and then one word for each invocation, which only that one touches.
Expressions have no side effects, so their order doesn't matter.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

LANES = 4  # A workgroup this small is one subgroup on every CPU driver.
GROUPS = 4
SHARED_WORDS = 4
ROW_COUNT = 3
SPEC_VALUE = 2
TABLE_ARRAYS = ("tables", "shelves")
PAGE_ARRAYS = ("pages", "spares")
BINDINGS = ("io", *TABLE_ARRAYS, *PAGE_ARRAYS)


class Type(Enum):
    UINT = "uint"
    MARKED = "marked"  # a descriptor index that its author called NonUniform
    PAGE = "page"  # a reference to a storage buffer
    ROWS = "rows"  # a local copy of a table
    HOLDER = "holder"  # a struct of HOLDER_FIELDS


HOLDER_FIELDS = (Type.UINT, Type.MARKED, Type.PAGE)


@dataclass(frozen=True)
class Constant:
    value: int | bool


@dataclass(frozen=True)
class Input:
    name: str  # "lane", "invocation", or "spec" for the specialization constant


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type


@dataclass(frozen=True)
class Field:
    holder: Variable
    type: Type


@dataclass(frozen=True)
class Binary:
    operator: str  # as in GLSL
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Select:
    """Both sides are variables or constants, so it doesn't matter whether a front end branches."""

    condition: Expression
    yes: Expression
    no: Expression


@dataclass(frozen=True)
class Subgroup:
    operation: str  # as in GLSL, less "subgroup"
    operand: Expression | None


@dataclass(frozen=True)
class Mark:
    """HLSL's NonUniformResourceIndex."""

    index: Expression
    type = Type.MARKED


@dataclass(frozen=True)
class Descriptor:
    """The index is either marked, or the same for all lanes that get here together. Only `io` has none."""

    array: str
    index: Expression | None = None


@dataclass(frozen=True)
class Rows:
    """All of a table's rows."""

    table: Descriptor


@dataclass(frozen=True)
class Cell:
    rows: Rows | Variable
    row: Expression
    column: int


@dataclass(frozen=True)
class Word:
    page: Expression
    at: Expression


@dataclass(frozen=True)
class Length:
    page: Expression


@dataclass(frozen=True)
class FloatProbe:
    """One of `floats.OPERATIONS`, from bits to bits."""

    operation: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class SpecHalf:
    """The "narrow" probe of a constant, as an OpSpecConstantOp."""

    bits: int


Expression = (
    Constant | Input | Variable | Field | Binary | Select | Subgroup | Mark
    | Descriptor | Rows | Cell | Word | Length | FloatProbe | SpecHalf
)  # fmt: skip

IO = Descriptor("io")
OWN_WORD = Binary("+", Input("invocation"), Constant(SHARED_WORDS))


def is_marked(index: Expression | None) -> bool:
    return isinstance(index, Variable | Field | Mark) and index.type is Type.MARKED


@dataclass
class Assign:
    target: Variable | Field | Word
    value: Expression


@dataclass
class Call:
    target: Variable | None
    function: Function
    arguments: list[Expression]


@dataclass
class If:
    condition: Expression
    then: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)


@dataclass
class Case:
    """A case that doesn't end in a jump falls through. The default has no labels."""

    labels: list[int]
    body: list[Statement]


@dataclass
class Switch:
    selector: Expression
    cases: list[Case]


@dataclass
class Loop:
    """`for (; test; step) body`, or `do body while (step, again)`, or neither test."""

    body: list[Statement]
    test: Expression | None = None
    step: Assign | None = None
    again: Expression | None = None
    control: str = "None"  # or "Unroll" or "DontUnroll"


@dataclass
class Jump:
    keyword: str  # "break" or "continue"


@dataclass
class Return:
    value: Expression | None


Statement = Assign | Call | If | Switch | Loop | Jump | Return


@dataclass
class Parameter:
    variable: Variable
    passing: str  # "in", "inout", or "uniform" for an "in" that callers keep the same across lanes


@dataclass(eq=False)
class Function:
    name: str
    result: Type | None
    parameters: list[Parameter]
    dont_inline: bool = False
    locals: list[Variable] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)


@dataclass
class Program:
    span: int  # the length of every descriptor array but `spares`
    has_marks: bool
    declares_indexing: bool  # whether the raw form has the non-uniform indexing capabilities, which DXC leaves out
    marks_accesses: bool  # whether the raw form repeats a mark on the access that it is written in, as DXC does
    reconverges: bool  # MaximallyReconvergesKHR
    float_modes: tuple[tuple[str, int], ...]  # execution modes, each with its width
    globals: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)  # callees first, and the entry point last
    buffers: dict[str, list[int]] = field(default_factory=dict)

    def length(self, array: str) -> int:
        return 2 if array == "spares" else self.span


def buffer_key(array: str, element: int) -> str:
    return f"0.{BINDINGS.index(array)}.{element}"
