"""The types and the tree of a generated program."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

T = TypeVar("T")
Route = tuple[int, ...]
MASK = 0xFFFFFFFF
MAX_CALL_DEPTH = 4
MAX_STEPS = 5000

# Types


@dataclass(frozen=True)
class Scalar:
    name: str


@dataclass(frozen=True)
class Array:
    item: Type
    length: int
    kind: Literal["array", "vector", "runtime"] = "array"
    explicit: bool = False


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Type, ...]
    explicit: bool = False
    block: bool = False


@dataclass(frozen=True)
class Ptr:
    space: str
    to: Type


Type = Scalar | Array | Struct | Ptr
VOID, BOOL, U32, I32 = Scalar("void"), Scalar("bool"), Scalar("uint"), Scalar("int")


def members(t: Type) -> tuple[Type, ...]:
    if isinstance(t, Array):
        return (t.item,) * t.length
    return t.members if isinstance(t, Struct) else ()


def parts(t: Type, route: Route = ()) -> Iterator[tuple[Route, Type]]:
    """The object and all objects inside it, apart from blocks and runtime arrays."""
    if not (isinstance(t, Struct) and t.block) and not (isinstance(t, Array) and t.kind == "runtime"):
        yield route, t
    for n, member in enumerate(members(t)):
        yield from parts(member, (*route, n))


def word_routes(t: Type) -> list[Route]:
    return [route for route, part in parts(t) if part == U32]


def pointers_in(t: Type) -> list[Ptr]:
    return [part for _, part in parts(t) if isinstance(part, Ptr)]


def pointee(t: Type) -> Type:
    assert isinstance(t, Ptr)
    return t.to


def shape(t: Type) -> object:
    """What isomorphic types have in common."""
    if isinstance(t, Struct) or (isinstance(t, Array) and t.kind != "vector"):
        return type(t), tuple(map(shape, members(t)))
    return t


def explicit(t: Type) -> Type:
    """The twin of `t` with std430 decorations, which only buffers may have."""
    if isinstance(t, Struct) and not t.explicit:
        return Struct(f"{t.name}_std430", tuple(map(explicit, t.members)), explicit=True)
    if isinstance(t, Array) and t.kind != "vector":
        return replace(t, item=explicit(t.item), explicit=True)
    return t


def layout(t: Type) -> tuple[list[int], int, int]:
    """The std430 member offsets, size and alignment, in words."""
    offsets, end = [], 0
    alignment = t.length if isinstance(t, Array) and t.kind == "vector" else 1
    for member in members(t):
        _, size, align = layout(member)
        offsets.append(end + -end % align)
        end, alignment = offsets[-1] + size, max(alignment, align)
    return offsets, max(1, end + -end % alignment), alignment


def to_words(t: Type, value: Any) -> list[int]:
    if t == U32:
        return [value]
    offsets, size, _ = layout(t)
    words = [0] * size
    for offset, member, item in zip(offsets, members(t), value, strict=True):
        inner = to_words(member, item)
        words[offset : offset + len(inner)] = inner
    return words


# Program tree. Only the whole right side of a Let may have side effects.


@dataclass(frozen=True)
class Name:
    """A value, or the address of a variable. `outer`: its pointers outlive the current call."""

    id: str
    type: Type
    outer: bool = False


@dataclass(frozen=True)
class Const:
    type: Type
    value: Any


@dataclass(frozen=True)
class Op:
    code: str
    type: Type
    args: Sequence[Expr]
    route: Route = ()


@dataclass(frozen=True)
class Call:
    function: Function
    type: Type
    args: Sequence[Expr]


Expr = Name | Const | Op | Call


@dataclass
class Let:
    name: Name
    value: Expr


@dataclass
class Declare:
    name: Name
    value: Expr
    as_initializer: bool = False


@dataclass
class Store:
    target: Expr
    value: Expr
    as_copy: bool = False


@dataclass
class Branch:
    """An if when `cases` is None, else a switch whose last arm is the default."""

    selector: Expr
    cases: list[int] | None
    arms: list[Block]
    results: list[Name]


@dataclass
class Loop:
    counter: Name
    trips: Expr
    test_last: bool
    carried: list[Name]
    initial: list[Expr]
    body: Block
    results: list[Name]


Statement = Let | Declare | Store | Branch | Loop
Exit = Literal["merge", "fall", "break", "continue", "return", "unreachable"]


@dataclass
class Block:
    """Statements, then an exit that hands `values` to its target."""

    statements: list[Statement] = field(default_factory=list)
    exit: Exit = "return"
    values: list[Expr] = field(default_factory=list)


@dataclass(eq=False)
class Function:
    name: str
    params: list[Name] = field(default_factory=list)
    result: Type = VOID
    body: Block = field(default_factory=Block)
    dont_inline: bool = False


@dataclass
class Program:
    env: str = "vulkan1.2"
    aliased: bool = False
    spec: int = 0
    variables: dict[Name, Any] = field(default_factory=dict)  # with initial values, or None
    functions: list[Function] = field(default_factory=list)

    @property
    def buffers(self) -> dict[int, Name]:
        return dict(enumerate(name for name in self.variables if space_of(name) == "StorageBuffer"))


SPEC = Name("spec", U32)
PUSH = Name("push", Ptr("PushConstant", Struct("Push", (U32, U32), explicit=True, block=True)))
TRACE = Name("trace", Ptr("StorageBuffer", Struct("Trace", (U32,) * 8, explicit=True, block=True)))


def space_of(pointer: Expr) -> str:
    assert isinstance(pointer.type, Ptr)
    return pointer.type.space


def u32(value: int) -> Const:
    return Const(U32, value)


def arith(code: str, a: Expr, b: Expr | int) -> Op:
    return Op(code, U32, [a, u32(b) if isinstance(b, int) else b])


def load(pointer: Expr) -> Op:
    return Op("Load", pointee(pointer.type), [pointer])


def mix(a: Expr, b: Expr) -> Op:
    return arith("IAdd", arith("IMul", a, 31), b)


def extract(value: Expr, route: Route) -> Expr:
    return Op("CompositeExtract", dict(parts(value.type))[route], [value], route) if route else value


def chain(base: Expr, *indices: Expr, code: str = "AccessChain") -> Expr:
    t = pointee(base.type)
    for index in indices:
        t = members(t)[index.value if isinstance(index, Const) else 0]
    return Op(code, Ptr(space_of(base), t), [base, *indices]) if indices else base
