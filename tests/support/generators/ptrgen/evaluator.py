"""Run a program's tree with by-reference semantics, for its expected values."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from support.generators.ptrgen.program import (
    MASK,
    MAX_CALL_DEPTH,
    SPEC,
    TRACE,
    Block,
    Branch,
    Call,
    Const,
    Declare,
    Exit,
    Expr,
    Function,
    Let,
    Loop,
    Name,
    Program,
    Ptr,
    Route,
    Store,
    members,
    pointers_in,
)

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "IAdd": operator.add,
    "ISub": operator.sub,
    "IMul": operator.mul,
    "BitwiseXor": operator.xor,
    "BitwiseAnd": operator.and_,
    "BitwiseOr": operator.or_,
    "ShiftLeftLogical": operator.lshift,
    "ShiftRightLogical": operator.rshift,
    "UDiv": operator.floordiv,
    "UMod": operator.mod,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "ULessThan": operator.lt,
    "UGreaterThanEqual": operator.ge,
    "IEqual": operator.eq,
    "INotEqual": operator.ne,
}
LOGIC: dict[str, Callable[[int, int], int]] = {"LogicalAnd": operator.and_, "LogicalOr": operator.or_}
ATOMICS: dict[str, Callable[[int, int], int]] = {
    "AtomicIAdd": operator.add,
    "AtomicISub": operator.sub,
    "AtomicXor": operator.xor,
    "AtomicUMax": max,
    "AtomicUMin": min,
    "AtomicExchange": lambda _, new: new,
}
BINARY = ARITHMETIC | COMPARISONS | LOGIC
# A program of each level executes at least one of these.
HALLMARKS = [
    {"call"},
    {"interior-argument"},
    {"pointer-select", "pointer-phi", "pointer-loop", "pointer-return"},
    {"pointer-load", "pointer-field"},
]


class TooLong(Exception):
    """The program runs for more steps than allowed."""


def inserted(whole: Any, route: Route, part: Any) -> Any:
    if not route:
        return part
    n = route[0]
    return (*whole[:n], inserted(whole[n], route[1:], part), *whole[n + 1 :])


def extracted(whole: Any, route: Route) -> Any:
    assert whole is not None, "read of uninitialized or expired memory"
    return extracted(whole[route[0]], route[1:]) if route else whole


@dataclass(eq=False)
class Cell:
    value: Any


@dataclass(frozen=True)
class Ref:
    cell: Cell
    route: Route = ()

    def load(self) -> Any:
        return extracted(self.cell.value, self.route)

    def store(self, value: Any) -> None:
        self.cell.value = inserted(self.cell.value, self.route, value)

    def overlaps(self, other: Ref) -> bool:
        return self.cell is other.cell and all(map(operator.eq, self.route, other.route))


@dataclass
class Frame:
    function: Function
    values: dict[str, Any]
    cells: dict[str, Cell] = field(default_factory=dict)


class Evaluator:
    """Runs a program. Words are ints, composites are tuples and pointers are `Ref`s."""

    def __init__(self, program: Program, steps: float) -> None:
        self.globals: dict[str, Any] = {name.id: Ref(Cell(value)) for name, value in program.variables.items()}
        self.globals[SPEC.id] = program.spec
        self.steps = steps
        self.stack: list[Frame] = []
        self.features: set[str] = set()
        self.observable: set[Function] = set()  # those that wrote to the trace
        self.call(next(f for f in program.functions if f.name == "main"), [])

    def note(self, feature: str, happened: object) -> None:
        if happened:
            self.features.add(feature)

    def bind(self, names: Sequence[Name], values: Sequence[Any]) -> None:
        self.stack[-1].values.update(zip((name.id for name in names), values, strict=True))

    def call(self, function: Function, args: list[Any]) -> Any:
        refs = [arg for arg in args if isinstance(arg, Ref)]
        self.note("call", self.stack)
        self.note("deepest-call", len(self.stack) == MAX_CALL_DEPTH)
        self.note("interior-argument", any(ref.route for ref in refs))
        self.note("aliasing-arguments", any(a.overlaps(b) for a, b in itertools.combinations(refs, 2)))
        self.note("pointer-return", pointers_in(function.result))
        self.note("pointers-by-value", any(pointers_in(p.type) and members(p.type) for p in function.params))
        self.note("pointers-by-reference", any(pointers_in(q.to) for p in function.params for q in pointers_in(p.type)))
        self.stack.append(Frame(function, dict(self.globals)))
        self.bind(function.params, args)
        how, values = self.block(function.body)
        assert how == "return"
        for cell in self.stack.pop().cells.values():
            cell.value = None
        return values[0] if values else None

    def expr(self, e: Expr) -> Any:
        if isinstance(e, Const):
            return e.value
        if isinstance(e, Name):
            return self.stack[-1].values[e.id]
        args = [self.expr(arg) for arg in e.args]
        if isinstance(e, Call):
            return self.call(e.function, args)
        match e.code:
            case "Load":
                self.note("pointer-load", pointers_in(e.type))
                return args[0].load()
            case "AccessChain" | "InBoundsAccessChain":
                return Ref(args[0].cell, (*args[0].route, *args[1:]))
            case "CompositeExtract":
                self.note("pointer-field", pointers_in(e.type))
                return extracted(args[0], e.route)
            case "CompositeInsert":
                return inserted(args[1], e.route, args[0])
            case "CompositeConstruct":
                return tuple(args)
            case "CopyObject" | "CopyLogical" | "Bitcast":
                return args[0]
            case "Select":
                self.note("pointer-select", isinstance(e.type, Ptr) and args[1].cell is not args[2].cell)
                return args[1] if args[0] else args[2]
            case code if code in ATOMICS:
                target, _scope, _semantics, operand = args
                frame, old = self.stack[-1], target.load()
                passed = (frame.values[p.id] for p in frame.function.params if isinstance(p.type, Ptr))
                self.note("atomic-on-argument", any(map(target.overlaps, passed)))
                target.store(ATOMICS[code](old, operand) & MASK)
                return old
        return BINARY[e.code](*args) & MASK

    def block(self, block: Block) -> tuple[Exit, list[Any]]:
        frame = self.stack[-1]
        for s in block.statements:
            self.steps -= 1
            if self.steps < 0:
                raise TooLong
            match s:
                case Let():
                    self.bind([s.name], [self.expr(s.value)])
                case Declare():
                    cell = frame.cells.setdefault(s.name.id, Cell(None))
                    cell.value = self.expr(s.value)
                    self.bind([s.name], [Ref(cell)])
                case Store():
                    target = self.expr(s.target)
                    target.store(self.expr(s.value))
                    foreign = target.cell not in frame.cells.values()
                    self.note("pointer-store-through-argument", foreign and pointers_in(s.value.type))
                    if target.cell is self.globals[TRACE.id].cell:
                        self.observable.add(frame.function)
                case Branch() | Loop():
                    how, values = self.branch(s) if isinstance(s, Branch) else self.loop(s)
                    if how != "merge":
                        return how, values
                    self.note("pointer-phi", any(isinstance(value, Ref) for value in values))
                    self.bind(s.results, values)
        return block.exit, [self.expr(value) for value in block.values]

    def branch(self, s: Branch) -> tuple[Exit, list[Any]]:
        selector = self.expr(s.selector)
        arm = [*([1] if s.cases is None else s.cases), selector].index(selector)
        while (outcome := self.block(s.arms[arm]))[0] == "fall":
            arm += 1
        return outcome

    def loop(self, s: Loop) -> tuple[Exit, list[Any]]:
        values = [self.expr(value) for value in s.initial]
        for n in range(max(self.expr(s.trips), int(s.test_last))):
            self.note("pointer-loop", n and any(isinstance(value, Ref) for value in values))
            self.bind([s.counter, *s.carried], [n, *values])
            how, values = self.block(s.body)
            if how == "return":
                return how, values
            if how == "break":
                break
        return "merge", values
