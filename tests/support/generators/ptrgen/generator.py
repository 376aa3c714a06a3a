"""Make random program trees."""

from __future__ import annotations

import contextlib
import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from support.generators.ptrgen.evaluator import (
    ARITHMETIC,
    ATOMICS,
    COMPARISONS,
    LOGIC,
)
from support.generators.ptrgen.program import (
    BOOL,
    I32,
    MAX_CALL_DEPTH,
    PUSH,
    SPEC,
    TRACE,
    U32,
    VOID,
    Array,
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
    Op,
    Program,
    Ptr,
    Route,
    Statement,
    Store,
    Struct,
    T,
    Type,
    arith,
    chain,
    explicit,
    extract,
    load,
    members,
    mix,
    parts,
    pointee,
    pointers_in,
    shape,
    space_of,
    u32,
    word_routes,
)


@dataclass
class Scope:
    """Where statements are being added, and what they can see."""

    function: Function
    call_depth: int
    block: Block
    names: list[Name]
    carried: list[Name] | None = None  # by the innermost loop
    nesting: int = 0


class Generator:
    """Builds one random program.

    Lifetimes follow one rule: only `outer` pointers may be returned or stored through an `outer`
    pointer. So that no callee can break it, a pointer to pointers that is not `outer` is always local.
    """

    def __init__(self, rng: random.Random, level: int, size: int, dont_inline: float) -> None:
        self.rng, self.level, self.dont_inline = rng, level, dont_inline
        self.fuel = rng.randint(max(1, size // 4), size)
        self.numbers = itertools.count(1)
        self.finished: dict[Function, tuple[int, int]] = {}  # its call depth and its fuel when inlined
        self.program = Program(
            env=self.pick({"vulkan1.1": 1, "vulkan1.2": 3, "vulkan1.3": 1}),
            aliased=level > 0 and self.chance(0.5),
            spec=self.data(U32),
        )
        self.types: list[Type] = [U32, Array(U32, rng.choice([2, 4]), "vector")]
        for _ in range(rng.randint(2, 5)):
            self.add_type()
        self.globals = self.add_globals()
        self.locals: set[Name] = set()
        self.holders = self.holder_types() if level >= 3 else []
        main = Function("main")
        self.scope = Scope(main, 0, main.body, list(self.globals))
        self.fill_main()
        self.program.functions = [*self.finished, main][:: rng.choice([1, -1])]

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, weights: dict[T, float]) -> T:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def name(self, stem: str, t: Type, outer: bool = False) -> Name:
        return Name(f"{stem}{next(self.numbers)}", t, outer)

    def data(self, t: Type) -> Any:
        if t == U32:
            return self.rng.getrandbits(self.rng.choice([4, 8, 32]))
        return tuple(map(self.data, members(t)))

    # Types and globals

    def add_type(self) -> None:
        small = [U32, *(t for t in self.types if len(word_routes(t)) <= 4)]
        if self.chance(0.4):
            self.types.append(Array(self.rng.choice(small), self.rng.randint(2, 3)))
            return
        fields = tuple(self.rng.choices(small, k=self.rng.randint(1, 3)))
        for _ in range(self.rng.randint(1, 2)):
            self.types.append(Struct(f"S{next(self.numbers)}", fields))

    def add_globals(self) -> list[Name]:
        variables = self.program.variables
        variables.update({TRACE: (0,) * 8, PUSH: self.data(pointee(PUSH.type))})
        spaces = ["StorageBuffer", *(space for space in ("Private", "Workgroup") if self.chance(0.7))]
        for space in spaces:
            shared = self.rng.choice(self.types[2:])
            for _ in range(2):
                t = self.rng.choice([shared, Array(shared, 2), Struct(f"S{next(self.numbers)}", (U32, shared))])
                if space == "StorageBuffer":
                    tail = [Array(self.rng.choice(self.types), 3, "runtime")] if self.chance(0.4) else []
                    t = Struct(f"Buffer{next(self.numbers)}", tuple(map(explicit, [t, *tail])), True, block=True)
                variables[self.name(space.lower(), Ptr(space, t), True)] = (
                    None if space == "Workgroup" else self.data(t)
                )
        return [name for name in variables if name not in (TRACE, PUSH)]

    def holder_types(self) -> list[Type]:
        """Pointers to data, and structs of them."""

        def pointer() -> Ptr:
            if self.chance(0.4):
                return Ptr("Function", self.rng.choice([U32, *self.types]))
            root = self.rng.choice(self.globals)
            return Ptr(space_of(root), self.part(pointee(root.type))[1])

        a, b = pointer(), pointer()
        view = Struct("View", self.rng.choice([(a, U32), (U32, a, b), (a, a)]))
        return [a, b, view, view, Struct("Nest", (U32 if self.chance(0.5) else b, view))]

    def part(self, t: Type, accept: Callable[[Type], object] = bool) -> tuple[Route, Type]:
        """A part of `t`, with each acceptable type equally likely."""
        found = [(route, part) for route, part in parts(t) if accept(part)]
        chosen = self.rng.choice(list(dict.fromkeys(part for _, part in found)))
        return self.rng.choice([entry for entry in found if entry[1] == chosen])

    # Pointers

    def sources(self) -> list[tuple[Expr, bool]]:
        """Each pointer in reach and whether it is outer; more copies make it likelier."""
        found: list[tuple[Expr, bool]] = []
        for name in self.scope.names:
            stored = isinstance(name.type, Ptr)
            if stored:
                found += [(name, name.outer)] * (1 if name in self.globals else 2 if name in self.locals else 5)
            for route, t in parts(pointee(name.type) if stored else name.type):
                if isinstance(t, Ptr):
                    found += [(load(chain(name, *map(u32, route))) if stored else extract(name, route), name.outer)] * 3
        return found

    def bases(self, want: Ptr, outer: bool) -> list[Expr]:
        """The pointers from which a `want` with that lifetime can be derived."""
        strict = want.space == "Function" and (outer or pointers_in(want.to))
        return [base for base, lasts in self.sources() if self.leads(base, want) and (not strict or lasts == outer)]

    def leads(self, base: Expr, want: Ptr) -> bool:
        return space_of(base) == want.space and any(t == want.to for _, t in parts(pointee(base.type)))

    def can_outlive(self, types: Iterable[Type]) -> bool:
        return all(self.bases(pointer, True) for t in types for pointer in pointers_in(t))

    def descend(self, base: Expr, accept: Callable[[Type], object], depth: int) -> Expr:
        t, signed = pointee(base.type), self.chance(0.2)
        code = self.pick({"AccessChain": 4, "InBoundsAccessChain": 1})
        indices: list[Expr] = []
        for step in self.part(t, accept)[0]:
            if indices and self.chance(0.25):
                base, indices = chain(base, *indices, code=code), []
            index: Expr = Const(I32 if signed else U32, step)
            if isinstance(t, Array) and depth >= 0 and self.chance(0.55):
                index = arith("UMod", self.word(depth - 1), t.length)
                index = Op("Bitcast", I32, [index]) if signed else index
            indices.append(index)
            t = members(t)[step]
        return chain(base, *indices, code=code)

    def place(self, accept: Callable[[Type], object], depth: int) -> Expr | None:
        """A pointer to any object of an acceptable type."""
        bases = [base for base, _ in self.sources() if any(accept(t) for _, t in parts(pointee(base.type)))]
        return self.descend(self.rng.choice(bases), accept, depth) if bases else None

    def word_place(self, depth: int) -> Expr:
        place = self.place(lambda t: t == U32, depth)
        assert place
        return place

    def pointer_type(self) -> Ptr:
        base, _ = self.rng.choice(self.sources())
        return Ptr(space_of(base), self.part(pointee(base.type))[1])

    def pointer(self, want: Ptr, outer: bool, depth: int) -> Expr:
        if self.level >= 2 and depth > 0 and self.chance(0.15):
            return self.select(want, outer, depth)
        bases = self.bases(want, outer)
        if want.space == "Function" and not outer and (not bases or self.chance(0.1)):
            wrappers = [t for t in self.types + self.holders if any(part == want.to for _, part in parts(t))]
            bases = [self.declare(self.rng.choice(wrappers or [want.to]))]
        result = self.descend(self.rng.choice(bases), lambda t: t == want.to, depth)
        return Op("CopyObject", want, [result]) if self.chance(0.04) else result

    # Values

    def select(self, t: Type, outer: bool, depth: int) -> Expr:
        return Op("Select", t, [self.condition(), self.value(t, outer, depth - 1), self.value(t, outer, depth - 1)])

    def word(self, depth: int = 2) -> Expr:
        if depth > 0 and self.chance(0.6):
            if self.chance(0.08):
                return self.select(U32, False, depth)
            code = self.rng.choice([*ARITHMETIC, *["IAdd", "ISub", "BitwiseXor"] * 3])
            a, b = self.word(depth - 1), self.word(depth - 1)
            if code.startswith("Shift"):
                b = arith("BitwiseAnd", b, 7)
            elif code in ("UDiv", "UMod"):
                b = arith("BitwiseOr", arith("BitwiseAnd", b, 255), 1)
            return arith(code, a, b)
        values = [name for name in self.scope.names if word_routes(name.type)]
        match self.pick({"load": 6, "name": 4 * bool(values), "const": 1.5, "push": 1, "spec": 0.3}):
            case "load":
                return load(self.word_place(depth))
            case "name":
                name = self.rng.choice(values)
                return extract(name, self.rng.choice(word_routes(name.type)))
            case "const":
                return u32(self.data(U32))
            case "push":
                return load(chain(PUSH, u32(self.rng.randrange(2))))
        return SPEC

    def condition(self) -> Expr:
        if self.chance(0.1):
            return Op(self.rng.choice(list(LOGIC)), BOOL, [self.condition(), self.condition()])
        if self.chance(0.3):
            return Op("ULessThan", BOOL, [self.word(0), self.word(0)])
        return Op(self.rng.choice(list(COMPARISONS)), BOOL, [arith("UMod", self.word(0), 3), u32(1)])

    def value(self, t: Type, outer: bool = False, depth: int = 1) -> Expr:
        if t == U32:
            return self.word(depth)
        if isinstance(t, Ptr):
            return self.pointer(t, outer, depth)
        names = [n for n in self.scope.names if n.type == t and (n.outer or not outer)]
        if names and self.chance(0.4):
            return self.rng.choice(names)
        if depth > 0 and self.chance(0.15):
            route, inner = self.part(t, lambda part: part != t)
            return Op("CompositeInsert", t, [self.value(inner, outer, 0), self.value(t, outer, 0)], route)
        if pointers_in(t):
            if (bases := self.bases(Ptr("Function", t), outer or self.chance(0.5))) and self.chance(0.5):
                return load(self.descend(self.rng.choice(bases), lambda part: part == t, 0))
        elif self.chance(0.55) and (place := self.place(lambda part: shape(part) == shape(t), depth)):
            return self.convert(load(place), t)
        elif self.chance(0.5):
            return Const(t, self.data(t) if self.chance(0.85) else self.zero(t))
        return Op("CompositeConstruct", t, [self.value(member, outer, depth - 1) for member in members(t)])

    def zero(self, t: Type) -> Any:
        return 0 if t == U32 else tuple(map(self.zero, members(t)))

    def convert(self, value: Expr, t: Type) -> Expr:
        """The value as the isomorphic type `t`."""
        if value.type == t:
            return value
        if self.program.env != "vulkan1.1" and self.chance(0.4):
            return Op("CopyLogical", t, [value])
        whole = self.let(value)
        return Op("CompositeConstruct", t, [self.convert(extract(whole, (n,)), m) for n, m in enumerate(members(t))])

    def digest(self, value: Expr) -> Expr:
        """One word that depends on every word in the value or behind its pointers."""
        whole = self.let(value)
        words = [extract(whole, route) for route in word_routes(value.type)]
        words += [self.digest(load(extract(whole, route))) for route, t in parts(value.type) if isinstance(t, Ptr)]
        result = words[0]
        for word in words[1:]:
            result = mix(result, word)
        return result

    # Statements

    def add(self, statement: Statement, *names: Name) -> None:
        self.scope.block.statements.append(statement)
        self.scope.names += names

    def let(self, value: Expr, outer: bool = False, visible: bool = False) -> Name:
        if isinstance(value, Name):
            return value
        name = self.name("x", value.type, outer)
        self.add(Let(name, value), *[name] * visible)
        return name

    def declare(self, t: Type) -> Name:
        value, name = self.value(t, depth=0), self.name("v", Ptr("Function", t))
        self.locals.add(name)
        self.add(Declare(name, value, isinstance(value, Const) and not self.scope.nesting and self.chance(0.5)), name)
        return name

    def observe(self, word: Expr, slot: int = 0) -> None:
        target = self.let(chain(TRACE, u32(slot)))
        self.add(Store(target, mix(load(target), word)))

    def value_type(self, pointers: bool) -> Type:
        match self.pick({"word": 3, "data": 1.5, "pointer": 5 * pointers, "holder": 3 * bool(self.holders)}):
            case "word":
                return U32
            case "data":
                return self.rng.choice(self.types)
            case "pointer":
                return self.pointer_type()
        return self.rng.choice(self.holders)

    def slot(self) -> Name:
        """A name for a value that is yet to be chosen."""
        t = self.value_type(self.level >= 2)
        return self.name("x", t, self.can_outlive([t]) and self.chance(0.5))

    def statement(self) -> None:
        self.fuel -= 1
        nest = self.scope.nesting < 3
        weights: dict[Callable[[], object], float] = {
            self.update: 5,
            self.assign: 1.5 + 2 * bool(self.holders),
            self.define: 2,
            self.atomic: 1.2,
            self.call: 3 * (self.scope.call_depth < MAX_CALL_DEPTH),
            self.branch: 2.2 * nest,
            self.loop: 1.2 * nest,
            lambda: self.observe(self.word(1)): 1,
            lambda: self.declare(self.rng.choice(self.types + self.holders)): 1,
        }
        self.pick(weights)()

    def update(self) -> None:
        target = self.let(self.word_place(1))
        self.add(Store(target, mix(load(target), self.word(1)) if self.chance(0.7) else self.word()))

    def assign(self) -> None:
        sources = self.sources()
        holders = [source for source in sources if pointers_in(pointee(source[0].type))]
        base, outer = self.rng.choice(holders if holders and self.chance(0.6) else sources)
        target = self.descend(base, bool, 1)
        t = pointee(target.type)
        if not outer or self.can_outlive([t]):
            self.add(Store(target, self.value(t, outer and bool(pointers_in(t))), self.chance(0.5)))

    def define(self) -> None:
        name = self.slot() if self.level >= 2 else self.name("x", self.value_type(True))
        if self.level == 0 and isinstance(name.type, Ptr):
            self.let(self.word_place(1), visible=True)
        else:
            self.add(Let(name, self.value(name.type, name.outer, 2)), name)

    def atomic(self) -> None:
        scopes = {"StorageBuffer": 1, "Workgroup": 2}
        base = self.rng.choice([base for base, _ in self.sources() if space_of(base) in scopes])
        operands = [self.descend(base, lambda t: t == U32, 1), u32(scopes[space_of(base)]), u32(0), self.word(1)]
        self.let(Op(self.rng.choice(list(ATOMICS)), U32, operands), visible=True)

    @contextlib.contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outside, self.scope = self.scope, scope
        yield
        self.scope = outside

    def statements(self, low: int, high: int) -> None:
        for n in range(self.rng.randint(low, high)):
            if self.fuel > 0:
                self.statement()
            elif n < low:
                self.update()

    def nested(self, how: Exit, slots: Sequence[Name], *extra: Name, **changes: Any) -> Block:
        scope = self.scope
        inner = replace(scope, block=Block(), names=[*scope.names, *extra], nesting=scope.nesting + 1, **changes)
        with self.inside(inner):
            self.statements(*((1, 4) if extra else (0, 2)))
            self.leave(how, slots)
        return inner.block

    def leave(self, how: Exit, slots: Sequence[Name] = ()) -> None:
        if how == "return":
            result = self.scope.function.result
            slots = [Name("", result, bool(pointers_in(result)))] * (result != VOID)
        elif how != "merge":
            slots = (self.scope.carried or []) if how != "fall" else []
        self.scope.block.values = [self.value(slot.type, slot.outer) for slot in slots]
        self.scope.block.exit = how

    def branch(self, all_return: bool = False) -> None:
        cases = self.rng.sample(range(4), self.rng.randint(1, 3)) if self.chance(0.3) else None
        selector = arith("BitwiseAnd", self.word(1), 3) if cases else self.condition()
        results = [] if all_return else [self.slot() for _ in range(self.rng.randint(0, 2))]
        jump, in_callee = 1.5 * (self.scope.carried is not None), self.scope.call_depth > 0
        count = len(cases or [1]) + 1
        merging = self.rng.randrange(count)
        arms = []
        for n in range(count):
            falls = bool(cases) and n < count - 1
            how: Exit = self.pick({"merge": 3, "fall": falls, "return": in_callee, "break": jump, "continue": jump})
            arms.append(self.nested("return" if all_return else "merge" if n == merging else how, results))
        self.add(Branch(selector, cases, arms, results), *results)
        self.use(results)

    def loop(self) -> None:
        trips = u32(self.rng.randint(1, 4)) if self.chance(0.4) else arith("UMod", self.word(0), 5)
        counter, carried = self.name("i", U32), [self.slot() for _ in range(self.rng.randint(0, 2))]
        initial = [self.value(slot.type, slot.outer) for slot in carried]
        body = self.nested("continue", [], counter, *carried, carried=carried)
        results = [self.name("x", slot.type, slot.outer) for slot in carried]
        self.add(Loop(counter, trips, self.chance(0.3), carried, initial, body, results), *results)
        self.use(results)

    def use(self, names: Iterable[Name]) -> None:
        """Make the names matter: write through the pointers and observe the rest."""
        for name in names:
            if isinstance(name.type, Ptr) and word_routes(name.type.to) and self.chance(0.7):
                target = self.let(self.descend(name, lambda t: t == U32, 0))
                self.add(Store(target, mix(load(target), self.word(0))))
            elif self.chance(0.7):
                self.observe(self.digest(name))

    # Functions

    def parameter_types(self) -> list[Type]:
        types: list[Type] = []
        for _ in range(self.rng.randint(1, 4)):
            earlier = [t for t in types if isinstance(t, Ptr)]
            if self.level == 0:
                t = self.value_type(False)
                types.append(Ptr("Function", t) if self.chance(0.5) else t)
            elif earlier and self.chance(0.35):
                other = self.rng.choice(earlier)
                types.append(Ptr(other.space, self.part(other.to)[1]))
            elif self.holders and self.chance(0.25):
                types.append(Ptr("Function", self.rng.choice(self.holders)))
            else:
                types.append(self.value_type(True) if types else self.pointer_type())
        return types

    def argument(self, t: Type, outer: bool, earlier: list[Expr]) -> Expr:
        if not isinstance(t, Ptr):
            return self.value(t, outer)
        if self.level == 0:
            whole = {*self.locals, *self.scope.function.params}.difference(a for a in earlier if isinstance(a, Name))
            variables = [name for name in self.scope.names if name.type == t and name in whole]
            return self.rng.choice(variables) if variables else self.declare(t.to)
        aliases = [arg for arg in earlier if isinstance(arg.type, Ptr) and self.leads(arg, t)]
        if aliases and self.chance(0.5):
            return self.descend(self.rng.choice(aliases), lambda part: part == t.to, 1)
        return self.let(self.pointer(t, outer, 1))

    def call(self) -> None:
        callable_ = [f for f, (depth, _) in self.finished.items() if depth > self.scope.call_depth]
        if callable_ and self.chance(0.55):
            function = self.rng.choice(callable_)
            self.fuel -= self.finished[function][1] // 2
        else:
            function = self.function()
        outer = self.can_outlive(p.type for p in function.params) and self.chance(0.6)
        args: list[Expr] = []
        for param in function.params:
            args.append(self.argument(param.type, outer, args))
        result = self.name("x", function.result, outer)
        visible = [result] * (function.result != VOID)
        self.add(Let(result, Call(function, function.result, args)), *visible)
        self.use(visible)

    def function(self) -> Function:
        fuel, depth = self.fuel, self.scope.call_depth + 1
        params = [self.name("p", t, True) for t in self.parameter_types()]
        function = Function(f"fn{next(self.numbers)}_", params, dont_inline=self.chance(self.dont_inline))
        with self.inside(Scope(function, depth, function.body, [*self.globals, *params])):
            if self.chance(0.7) and self.can_outlive([result := self.value_type(self.level >= 2)]):
                function.result = result
            if self.chance(0.7):
                self.observe(self.word(0))
            self.use(params)
            self.statements(0, 2)
            if depth < MAX_CALL_DEPTH and self.fuel > 0 and self.chance(0.55):
                self.fuel -= 1
                self.call()
            self.statements(1, 3)
            self.observe_locals(0.7)
            if self.chance(0.15):
                self.branch(all_return=True)
                function.body.exit = "unreachable"
            else:
                self.leave("return")
        self.finished[function] = depth, fuel - self.fuel + 2
        return function

    def observe_locals(self, probability: float) -> None:
        for statement in list(self.scope.block.statements):
            if isinstance(statement, Declare) and self.chance(probability):
                self.observe(self.digest(statement.name), 1)

    def fill_main(self) -> None:
        for name in self.globals:
            if space_of(name) == "Workgroup":
                self.add(Store(name, Const(pointee(name.type), self.data(pointee(name.type)))))
        for t in [*self.rng.choices(self.types[2:], k=2), *self.holders[2:3]]:
            self.declare(t)
        while self.fuel > 0:
            self.fuel -= 1
            self.call()
            self.statements(0, 4)
        self.observe_locals(1)
        for slot, name in enumerate((n for n in self.globals if space_of(n) != "StorageBuffer"), 2):
            self.observe(self.digest(name), slot)


def tree_program(depth: int, seed: int, dont_inline: float) -> Program:
    """`depth` levels that each call the next twice with access chains, then a leaf."""
    rng = random.Random(seed)
    row_type = Array(U32, 4)
    grid = Name("grid", Ptr("Function", Array(row_type, 2)))
    program = Program(variables={TRACE: (0,) * 8, PUSH: (rng.getrandbits(32), rng.getrandbits(32))})
    for level in range(depth, -1, -1):
        types: dict[str, Type] = {"row": Ptr("Function", row_type), "cell": Ptr("Function", U32), "salt": U32}
        row, cell, salt = params = [Name(f"{stem}{level}", t) for stem, t in types.items()]
        body: list[Statement] = [Store(cell, mix(load(cell), salt))]
        for side, callee in enumerate(program.functions[-1:] * 2):
            index = arith("UMod", arith("ShiftRightLogical", load(cell), 3 + side), 4)
            call = Call(callee, VOID, [row, chain(row, index), mix(salt, u32(side + 1))])
            body.append(Let(Name(f"call{level}_{side}", VOID), call))
        program.functions.append(Function(f"level{level}_", params, VOID, Block(body), rng.random() < dont_inline))
    first, second = (load(chain(PUSH, u32(n))) for n in range(2))
    row_pointer = chain(grid, arith("UMod", first, 2))
    call = Call(program.functions[-1], VOID, [row_pointer, chain(row_pointer, u32(0)), second])
    body = [Declare(grid, Const(pointee(grid.type), ((1, 2, 3, 4), (5, 6, 7, 8)))), Let(Name("call", VOID), call)]
    body += [Store(chain(TRACE, u32(n)), load(chain(grid, u32(n // 4), u32(n % 4)))) for n in range(8)]
    program.functions.append(Function("main", body=Block(body)))
    return program
